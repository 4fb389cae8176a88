//! Lists the page's files, so that they are embedded without being named one by one.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=page");
    let mut entries = Vec::new();
    list("", &mut entries)?;
    entries.sort();
    let out = env::var_os("OUT_DIR").expect("cargo names the folder");
    fs::write(Path::new(&out).join("files.rs"), format!("&[{}]", entries.join(",\n")))
}

fn list(folder: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(format!("page{folder}"))? {
        let entry = entry?;
        let route = format!("{folder}/{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            list(&route, entries)?;
        } else {
            entries.push(format!(
                r#"({route:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/page", {route:?})))"#
            ));
        }
    }
    Ok(())
}
