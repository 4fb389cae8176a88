use spielwerk_games::{Rng, duell::FAMILY, options::Settings};

const START: &str = "W:We1=K,a1=21:Be8=K,i8=24";

/// Only the two dice move, so each move shows the face that the die's last route has turned up.
#[test]
fn a_long_game_without_its_corners_is_settled_move_by_move() {
    let (mut state, mut rng) = ((FAMILY.open)(&Settings::new(), Some(START)).unwrap(), Rng::new(1, 0));
    let (mut short, mut ambiguous) = (Vec::new(), 0);
    while state.ply() < 1000 {
        state.play_on();
        let text = state.move_text(state.random_move(&mut rng));
        let ends = format!("{}-{}", &text[..2], &text[text.len() - 2..]);
        let is_ambiguous = state.find_move(&ends).is_err();
        // The last moves must leave nothing open.
        if text.contains('x') || ["e1", "e8"].contains(&&text[..2]) || is_ambiguous && state.ply() > 980 {
            continue;
        }
        ambiguous += usize::from(is_ambiguous);
        state.play_text(&text).unwrap();
        short.push(ends);
    }
    let read = (FAMILY.formats[0].read)(&format!("[FEN \"{START}\"] {}", short.join(" "))).next().unwrap().unwrap();
    assert!(ambiguous > 300, "{ambiguous}");
    assert_eq!((read.state.ply(), read.state.position()), (1000, state.position()));
}
