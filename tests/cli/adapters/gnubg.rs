use std::net::{Shutdown, TcpStream};

use super::{Adapter, assert_has, lines_of, next_of};

fn connected(flags: &str) -> (Adapter, TcpStream) {
    let mut adapter = Adapter::start(&format!("gnubg --port 0 --depth 1{flags}"));
    let socket = TcpStream::connect(next_of(&adapter.errors).unwrap().strip_prefix("listening on ").unwrap()).unwrap();
    adapter.input = Some(Box::new(socket.try_clone().unwrap()));
    adapter.lines = lines_of(socket.try_clone().unwrap());
    (adapter, socket)
}

/// A request of a money game, after the NUL that ended the one before. Player 1 is positive.
fn board(stacks: &[(usize, i32)], turn: i32, dice: &str, doubled: u8, off: [i32; 2]) -> String {
    let stack = |place| stacks.iter().find(|(at, _)| *at == place).map_or(0, |&(_, stack)| stack);
    let places = String::from_iter((0..26).map(|place| format!("{}:", stack(place))));
    let [one, zero] = off;
    format!("\0board:You:gnubg:0:0:0:{places}{turn}:{dice}:{dice}:1:1:1:{doubled}:1:-1:0:25:{one}:{zero}:0:0:0:0:0:1")
}

#[test]
fn it_plays_doubles_and_drops_in_either_seat() {
    let (mut gnubg, socket) = connected(" --play-on");
    for (seat, own, other) in [(1, 4, 19), (-1, 21, 6)] {
        let off = if seat == 1 { [13, 9] } else { [9, 13] };
        let ahead = [(own, 2 * seat), (other, -6 * seat)];
        assert_eq!(gnubg.ask(&board(&ahead, seat, "5:6", 0, off)), "4/off 4/off");
        assert_eq!(gnubg.ask(&board(&ahead, -seat, "0:0", 0, off)), "roll");
        assert_eq!(gnubg.ask(&board(&ahead, seat, "0:0", 1, off)), "drop");
        assert_eq!(gnubg.ask(&board(&ahead, -seat, "0:0", 1, off)), "take");
    }
    assert_eq!(gnubg.ask(&board(&[(2, 1), (3, 1), (24, -1)], 1, "0:0", 0, [13, 14])), "double");
    assert_eq!(gnubg.ask(&board(&[(25, 1), (19, -2)], 1, "6:6", 0, [14, 13])), "");
    assert_eq!(gnubg.ask("hello"), "Error: expected a board, not `hello`");
    socket.shutdown(Shutdown::Both).unwrap();
    assert_eq!(gnubg.ending(), (Some(0), String::new()));
}

#[test]
fn a_board_that_cannot_be_played_ends_it_rather_than_forfeit_a_turn() {
    let hypergammon = board(&[(24, 3), (1, -3)], 1, "3:1", 0, [0, 0]);
    for (line, words) in [(hypergammon.as_str(), "6 checkers"), ("board:a:b:0", "53 fields")] {
        let (mut gnubg, _socket) = connected("");
        gnubg.send(line);
        let (code, errors) = gnubg.ending();
        assert_eq!(code, Some(2));
        assert_has(&errors, words);
    }
}

#[test]
fn a_beaver_is_taken_in_either_seat() {
    let (mut gnubg, _socket) = connected("");
    for (seat, cube) in [(1, ":2:0:1:1:1:-1:"), (-1, ":2:1:0:1:1:-1:")] {
        let double = board(&[(4, 2), (21, -2)], seat, "0:0", 1, [13, 13]);
        assert_eq!(gnubg.ask(&double.replace(":1:1:1:1:1:-1:", cube)), "take");
    }
}

#[test]
fn money_games_have_the_jacoby_rule_as_in_gnubg() {
    // A gammon is nearly sure. Without the rule that is too good to double.
    let winning = board(&[(2, 3), (1, 2), (7, -8), (8, -7)], 1, "0:0", 0, [10, 0]);
    for (flags, answer) in [("", "double"), (" --rule jacoby=true", "double"), (" --rule jacoby=false", "roll")] {
        assert_eq!(connected(flags).0.ask(&winning), answer, "{flags}");
    }
}

#[test]
fn a_certain_loss_is_resigned_once_for_what_it_is_worth() {
    let (mut gnubg, _socket) = connected("");
    let single = board(&[(6, 6), (24, -1)], 1, "2:1", 0, [9, 14]);
    assert_eq!(gnubg.ask(&single), "resign 1");
    assert_has(&gnubg.ask(&single), "6/");
    // In the next game the cube has been turned, so a gammon counts.
    let gammon = board(&[(13, -15), (1, 1)], -1, "2:1", 0, [14, 0]).replace(":2:1:1:1:1:0:", ":2:1:4:0:1:0:");
    assert_eq!(gnubg.ask(&gammon), "resign 2");
}
