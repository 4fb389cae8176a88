//! `--watch` and `--serve`.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Stdio,
};

use serde_json::Value;

use super::class::{Class, names, script};
use crate::support::{Process, Ran, eventually};

#[test]
fn changes_are_taken_as_they_arrive_but_never_half_a_copy() {
    let class = Class::new();
    class.enter("ann", "");
    let mut command = class.league_command("--games 2 --bot random --watch --settle 300 --serve 0");
    let mut league = Process(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    let mut news = BufReader::new(league.0.stderr.take().unwrap()).lines().map_while(Result::ok);
    let mut hear = |words: &str| news.find(|line| line.contains(words)).unwrap_or_else(|| panic!("no `{words}`"));
    let address = hear("listening on http://127.0.0.1:").replace("listening on http://", "");
    hear("waiting for changes");
    Ran::of(&mut class.league_command("--games 2")).refused("in use by another run");

    // A copy that has paused for longer than the time to settle.
    fs::create_dir(class.path("bob")).unwrap();
    let (mut file, text) = (File::create(class.path("bob/bot")).unwrap(), script("# bob"));
    file.write_all(&text.as_bytes()[..40]).unwrap();
    fs::rename(class.path("bob"), class.path("entries/bob")).unwrap();
    hear("bob is still being written");
    file.write_all(&text.as_bytes()[40..]).unwrap();
    drop(file);
    hear("entered: bob (program, version 1)");
    hear("waiting for changes");
    assert_eq!(class.season().game_count(), Ok(6));

    class.write("next/bot", script("# improved"));
    fs::rename(class.path("next/bot"), class.path("entries/bob/bot")).unwrap();
    hear("entered: bob (program, version 2)");
    eventually(|| class.season().game_count() == Ok(10));
    fs::remove_dir_all(class.path("entries/ann")).unwrap();
    hear("withdrawn: ann");

    let (mut page, mut socket) = (String::new(), TcpStream::connect(&address).unwrap());
    write!(socket, "GET / HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n").unwrap();
    socket.read_to_string(&mut page).unwrap();
    assert!(page.starts_with("HTTP/1.1 200"), "{page}");

    league.signal("INT");
    let result: Value = serde_json::from_reader(league.0.stdout.take().unwrap()).unwrap();
    assert_eq!((names(&result["standings"]), &result["played"]), (vec!["bob", "random"], &10.into()));
    assert!(league.0.wait().unwrap().success());
}
