//! The search policy of Duell.

use spielwerk_games::{
    Game,
    duell::{Duell, Move, Position, Square},
};

use crate::alphabeta::{Score, SearchPolicy, Tension};

#[derive(Clone)]
pub(super) struct Policy(pub(super) Duell);

impl SearchPolicy for Policy {
    type Game = Duell;

    #[inline(always)]
    fn game(&self) -> &Duell {
        &self.0
    }

    fn history_size(&self) -> usize {
        2 * 2 * Square::COUNT * Square::COUNT
    }

    /// The colour, both ends, and which of the two ways the piece takes.
    #[inline(always)]
    fn history_index(&self, position: &Position, mv: &Move) -> usize {
        let way = usize::from(mv.from.index().abs_diff(mv.corner.index()) > 6);
        ((position.side() as usize * Square::COUNT + mv.from.index()) * Square::COUNT + mv.to.index()) * 2 + way
    }

    /// In hundredths of a die.
    #[inline(always)]
    fn gain(&self, position: &Position, mv: &Move) -> Score {
        let scores = mv.to == self.0.home(!position.side()) && self.0.may_score(mv.faces);
        [0, 100, 10_000][mv.victim as usize] + if scores { 10_000 } else { 0 }
    }

    #[inline(always)]
    fn tension(&self, position: &Position) -> Tension {
        if self.0.is_decided(position) {
            Tension::Forced
        } else if self.0.can_win(position, position.side()) {
            Tension::Winning
        } else if self.0.can_win(position, !position.side()) {
            Tension::Forced
        } else {
            Tension::Quiet
        }
    }

    /// A threat is parried by moving the king, by taking the piece, by blocking it, or by occupying its goal.
    #[inline(always)]
    fn keep_evasions(&self, position: &Position, moves: &mut Vec<Move>, first: usize) {
        let Some((piece, target, routes)) = self.0.threat(position) else { return };
        let (view, mut kept) = (self.0.view(piece), first);
        for index in first..moves.len() {
            let mv = moves[index];
            moves[kept] = mv;
            let meets = (mv.from == target) | (mv.to == target) | (mv.to == piece.square());
            kept += usize::from(meets | (routes & !view.passing(mv.to) == 0));
        }
        // A lost game still needs a move.
        moves.truncate(kept.max(first + 1));
    }

    /// A die that lands as far from the enemy king as it shows.
    #[inline(always)]
    fn threatens(&self, position: &Position, mv: &Move) -> bool {
        mv.to.distance(position.slots(!position.side())[8].square()) == mv.faces.top()
    }

    #[inline(always)]
    fn hangs(&self, position: &Position, mv: &Move) -> bool {
        let after = self.0.play(position, mv);
        self.0.covers(&after, after.side(), mv.to)
            && (mv.faces.is_king() || !self.0.covers(&after, position.side(), mv.to))
    }

    #[inline(always)]
    fn generate_noisy(&self, position: &Position, moves: &mut Vec<Move>) {
        self.0.generate_captures(position, moves);
    }

    /// With few dice left, having to move can lose.
    #[inline(always)]
    fn null_move(&self, position: &Position) -> Option<Position> {
        (position.dice(position.side()).len() >= 2).then(|| position.passed())
    }
}

#[cfg(test)]
mod tests {
    use spielwerk_games::{Rng, duell::FAMILY, options::settings};

    use super::*;

    #[test]
    fn only_moves_that_lose_at_once_are_left_out_under_a_threat() {
        let (mut rng, mut left_out) = (Rng::new(1, 0), 0);
        for rules in [("ranks", 9.into()), ("king_captures", false.into()), ("goal", "any".into())] {
            let start = (FAMILY.open)(&settings([rules]), None).unwrap();
            let policy = Policy(*start.typed::<Duell>().game());
            for mut state in std::iter::repeat_n(start, 100) {
                while state.outcome().is_none() {
                    let history = state.typed::<Duell>();
                    if policy.tension(history.current()) == Tension::Forced {
                        let mut kept = history.legal().to_vec();
                        policy.keep_evasions(history.current(), &mut kept, 0);
                        assert!(!kept.is_empty() && kept.iter().all(|mv| history.legal().contains(mv)));
                        for mv in history.legal().iter().filter(|mv| !kept.contains(mv)) {
                            let after = policy.0.play(history.current(), mv);
                            assert_eq!(policy.tension(&after), Tension::Winning, "{mv:?} in {}", state.position());
                            left_out += 1;
                        }
                    }
                    state.play(state.random_move(&mut rng)).unwrap();
                }
            }
        }
        assert!(left_out > 1000, "{left_out}");
    }
}
