//! Writes the bear-off table, so that no search has to wait for it.

#[path = "../src/puff/bear_off/index.rs"]
mod index;
mod solver;

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    let steps = solver::steps();
    for (name, goal) in [("last_stone", 0), ("first_stone", index::WITH_ONE_OFF - 1)] {
        let (mut starts, mut rows) = (0u32.to_le_bytes().to_vec(), Vec::new());
        for row in solver::solve(&steps, goal) {
            let first = row.iter().position(|&chance| chance > 0.0).expect("the chances sum to 1");
            let last = row.iter().rposition(|&chance| chance > 0.0).expect("the chances sum to 1");
            rows.push(first as u8);
            rows.extend(row[first..=last].iter().flat_map(|chance| chance.to_le_bytes()));
            starts.extend((rows.len() as u32).to_le_bytes());
        }
        fs::write(folder.join(format!("{name}.starts")), starts)?;
        fs::write(folder.join(format!("{name}.rows")), rows)?;
    }
    Ok(())
}
