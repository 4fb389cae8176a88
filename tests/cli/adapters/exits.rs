//! How every adapter starts and ends.

use super::{Adapter, assert_has, next_of};
use crate::support::{Server, run};

/// Each adapter on standard input, and the start of an endless search.
const ENDLESS: [(&str, &str); 4] = [
    ("xboard", "new\nanalyze"),
    ("hub", "level infinite\ngo analyze"),
    ("ugi", "go infinite"),
    ("ubgi", "position gnubgid 4HPwATDgc/ABMA\ndice 4 3\ngo trials 16000000"),
];

fn search(adapter: &mut Adapter, lines: &str) {
    adapter.send(lines);
    let progress = next_of(&adapter.lines).unwrap();
    assert!(progress.starts_with("info ") || progress.starts_with(|c: char| c.is_ascii_digit()), "{progress}");
}

#[test]
fn they_end_with_their_input_or_at_quit_even_in_a_search() {
    let mut adapters = Vec::new();
    for (name, endless) in ENDLESS {
        let [mut closed, mut told] = [(); 2].map(|()| Adapter::start(name));
        search(&mut closed, endless);
        closed.input = None;
        search(&mut told, endless);
        told.send("quit");
        adapters.extend([closed, told]);
    }
    adapters.iter_mut().for_each(|adapter| assert_eq!(adapter.ending(), (Some(0), String::new())));
}

#[test]
fn they_use_a_remote_daemon_and_end_when_it_goes() {
    let server = Server::start(&["--token", "secret"]);
    run(&["adapter", "ugi", "--connect", &server.address]).refused("token");
    let remote = |name| Adapter::start(&format!("{name} --connect {} --token secret", server.address));
    let mut adapters = vec![remote("gnubg --port 0"), remote("ugi")];
    assert_has(&next_of(&adapters[0].errors).unwrap(), "listening on 127.0.0.1:");
    assert_eq!(adapters[1].ask("isready"), "readyok");
    for (name, endless) in ENDLESS {
        adapters.push(remote(name));
        search(adapters.last_mut().unwrap(), endless);
    }
    drop(server);
    for mut adapter in adapters {
        let (code, errors) = adapter.ending();
        assert_eq!(code, Some(1));
        assert_has(&errors, "lost the connection to the daemon");
    }
}

#[test]
fn a_bad_command_line_is_refused_before_the_peer_is_heard() {
    run(&["adapter", "hub", "--bot", "clasic"]).refused("classic");
    run(&["adapter", "ugi", "--option", "level=99"]).refused("level");
    run(&["adapter", "ugi", "--game", "chess"]).refused("chess");
    run(&["adapter", "gnubg", "--port", "0", "--rule", "jacobi=true"]).refused("jacoby");
    run(&["adapter", "xboard", "--position", "B:Wa1=K:Bi8=K"]).refused("the side that usually moves first");
    run(&["adapter", "xboard", "--game", "puff"]).refused("`puff` is not supported in XBoard");
    run(&["adapter", "xboard", "--launch", "--game", "checkers", "--rule", "order=8"]).refused("14x14, not 16x16");
}

#[test]
fn an_endless_line_ends_the_adapter() {
    let mut adapter = Adapter::start("ugi");
    // It may end before all of this is written.
    let _ = adapter.input.as_mut().unwrap().write_all(&vec![b'x'; 5 << 20]);
    assert_eq!(adapter.ending(), (Some(1), "error: the peer sent a line of more than 4 MiB".to_owned()));
}
