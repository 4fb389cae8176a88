//! Plays whatever looks best after one move, and after the captures that it forces.

use spielwerk_bot::{Bot, Call, Cursor, Line, Manifest, Player, Result, Turn};

struct Greedy;

impl Bot for Greedy {
    fn manifest() -> Manifest {
        Manifest::new("greedy").version(env!("CARGO_PKG_VERSION")).about("plays whatever looks best after one move")
    }

    fn new(_: &Call) -> Result<Self> {
        Ok(Self)
    }

    fn choose(&mut self, call: &Call, cursor: &mut Cursor, me: Player) -> Result<usize> {
        let mut moves: Vec<(usize, f64)> =
            (0..cursor.child_count()).map(|child| (child, value(cursor, child, me))).collect();
        moves.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        call.report(1, moves.iter().map(|&(child, score)| Line::new([child], score)));
        Ok(moves[0].0)
    }
}

/// What a child is worth to `me`, once the opponent has made any reply that is forced.
fn value(cursor: &mut Cursor, child: usize, me: Player) -> f64 {
    cursor.push(child);
    let worth = match cursor.turn() {
        Turn::Player(player) if player != me && !cursor.is_quiet() => {
            (0..cursor.child_count()).map(|reply| value(cursor, reply, me)).fold(f64::MAX, f64::min)
        }
        _ => cursor.evaluate(me),
    };
    cursor.pop();
    worth
}

spielwerk_bot::export!(Greedy);
