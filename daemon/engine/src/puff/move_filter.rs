//! The move filter: the pruning nets pick the few plays that the large nets should look at.

use spielwerk_games::{
    Game,
    puff::{Move, Phase, Position, Puff},
};

use super::net::{NETS, Nets, PruningAccumulator, PruningNet, widest};

/// In points. It spares a quarter of the evaluations, and the play that is found is 0.0004 worse on average.
const MARGIN: f32 = 0.1;

pub(super) struct MoveFilter<'a> {
    nets: &'a [PruningNet; NETS],
    accumulators: [PruningAccumulator; NETS],
    /// The places of the best plays so far, each with the guess for the side that did not make it.
    guesses: Vec<(f32, usize)>,
}

impl<'a> MoveFilter<'a> {
    pub(super) fn new(nets: &'a Nets) -> Self {
        let nets = &nets.pruning;
        Self { nets, accumulators: nets.each_ref().map(PruningNet::empty_board), guesses: Vec::new() }
    }

    /// Keeps two of two or three plays, three of up to seven, and so on, but none that looks worse than the best by
    /// over the [`MARGIN`].
    pub(super) fn apply(&mut self, game: &Puff, position: &Position, plays: &mut Vec<Move>) {
        let kept = 1 + plays.len().ilog2() as usize;
        self.guesses.clear();
        widest(
            #[inline(always)]
            |vectors| {
                for (at, play) in plays.iter().enumerate() {
                    let played = game.play(position, play);
                    let index = Nets::index_for(played.board());
                    let guess = match self.nets[index].guess(vectors, &mut self.accumulators[index], &played) {
                        _ if played.phase() == Phase::Lost => f32::NEG_INFINITY,
                        guess if played.viewer() == position.viewer() => -guess,
                        guess => guess,
                    };
                    if self.guesses.len() < kept || guess < self.guesses[kept - 1].0 {
                        self.guesses.truncate(kept - 1);
                        let mut place = self.guesses.len();
                        self.guesses.push((guess, at));
                        while place > 0 && self.guesses[place - 1].0 > guess {
                            self.guesses.swap(place - 1, place);
                            place -= 1;
                        }
                    }
                }
            },
        );
        let all = plays.len();
        let close = self.guesses.iter().take_while(|(guess, _)| *guess <= self.guesses[0].0 + MARGIN);
        close.for_each(|&(_, at)| plays.push(plays[at]));
        plays.drain(..all);
    }
}
