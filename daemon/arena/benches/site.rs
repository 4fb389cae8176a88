//! What a league's site costs, for 100 entries. Arguments: the games, and a folder to keep the season in.

#[path = "../tests/season/mod.rs"]
mod season;

use std::{env, fs, path::PathBuf, time::Instant};

use spielwerk_arena::league::site::Site;

use self::season::Generated;

const RATINGS: usize = 200;

fn main() {
    let mut arguments = env::args().skip(1).filter(|argument| argument != "--bench");
    let games = arguments.next().map_or(1_000_000, |games| games.parse().expect("a number of games"));
    let scratch = tempfile::tempdir().unwrap();
    let out = arguments.next().map_or(scratch.path().to_owned(), PathBuf::from);
    fs::create_dir_all(&out).unwrap();
    let mut season = Generated::new(&out, &Vec::from_iter((1..=100).map(|entry| format!("entry {entry}"))), 1);
    (0..RATINGS).for_each(|_| season.grow(games / RATINGS));

    let refresh = |what: &str, site: &mut Site, season: &Generated| {
        let (began, cpu) = (Instant::now(), cpu_seconds());
        site.refresh(&season.store).unwrap();
        println!("{what}: {:.2} s, of which CPU {:.2} s", began.elapsed().as_secs_f64(), cpu_seconds() - cpu);
    };
    let mut site = Site::new(&out).unwrap();
    refresh(&format!("all {games} games at once"), &mut site, &season);
    season.grow(100);
    refresh("100 more games", &mut site, &season);
    season.grow(100);
    refresh("100 more after a restart", &mut Site::new(&out).unwrap(), &season);
}

/// This thread's, on Linux.
fn cpu_seconds() -> f64 {
    let nanoseconds = |text: String| text.split(' ').next()?.parse::<f64>().ok();
    fs::read_to_string("/proc/thread-self/schedstat").ok().and_then(nanoseconds).map_or(f64::NAN, |time| time / 1e9)
}
