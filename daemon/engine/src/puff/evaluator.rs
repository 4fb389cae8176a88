//! The nets at work: the chances of one position after another, and the play that looks best.

use spielwerk_games::{
    Color, Game,
    puff::{Move, Phase, Position, Puff},
};

use super::{
    bear_off,
    cache::Cache,
    chances::Chances,
    move_filter::MoveFilter,
    net::{Accumulator, Inputs, NETS, Nets, OUTPUTS, Vectors, WIDE, possible_outputs, widest},
    two_sided::Solved,
};

/// One thread's use of the nets. It is fastest when each position is much like the one before.
pub struct Evaluator<'a> {
    nets: &'a Nets,
    has_bear_off_table: bool,
    gammons: bool,
    accumulators: [Accumulator<WIDE>; NETS],
    filter: MoveFilter<'a>,
    /// It changes nothing but the time, and has no room at first.
    pub(super) cache: Cache,
}

impl<'a> Evaluator<'a> {
    /// For training: the nets alone, with gammons whether or not they count.
    pub fn new(nets: &'a Nets) -> Self {
        Self::with(nets, false, true)
    }

    pub(super) fn with(nets: &'a Nets, has_bear_off_table: bool, gammons: bool) -> Self {
        let (accumulators, cache) = Default::default();
        Self { nets, has_bear_off_table, gammons, accumulators, filter: MoveFilter::new(nets), cache }
    }

    /// This side's chances, with the position's viewer about to throw.
    pub(super) fn chances_for(&mut self, side: Color, position: &Position) -> Chances {
        let board = position.board();
        let mut chances = match position.phase() {
            Phase::Lost => Chances::certain_loss(board.own.degree_of_loss()),
            _ if self.has_bear_off_table && bear_off::covers(board) => {
                Solved::of(board).map_or_else(|| bear_off::chances(board), Solved::chances)
            }
            _ => widest(
                #[inline(always)]
                |vectors| self.by_net(vectors, position),
            ),
        };
        if !self.gammons {
            chances = Chances { wins: [chances.wins[0], 0.0, 0.0], losses: [chances.losses[0], 0.0, 0.0] };
        }
        chances.turned_if(side != position.viewer())
    }

    /// The viewer's chances, also where it is not the next to throw.
    pub(super) fn chances_at_any_turn(&mut self, position: &Position) -> Chances {
        let viewer = position.viewer();
        match position.phase() {
            Phase::Doubled | Phase::Raccooned => self.chances_for(viewer, &position.before_throw()),
            Phase::Start => Color::BOTH.into_iter().fold(Chances::default(), |mut either, first| {
                either.add(self.chances_for(viewer, &position.facing(first)), 0.5);
                either
            }),
            _ => self.chances_for(viewer, position),
        }
    }

    /// Keeps only the few plays that deserve a closer look.
    pub fn filter_moves(&mut self, game: &Puff, position: &Position, plays: &mut Vec<Move>) {
        if plays.len() > 1 && !(self.has_bear_off_table && bear_off::covers(position.board())) {
            self.filter.apply(game, position, plays);
        }
    }

    /// Of these plays, the position after the first that `worth` likes best, with the mover's chances.
    pub fn best(
        &mut self,
        game: &Puff,
        position: &Position,
        plays: &[Move],
        mut worth: impl FnMut(&Position, &Chances) -> f64,
    ) -> (Position, Chances) {
        let mut best = (f64::NEG_INFINITY, *position, Chances::default());
        for play in plays {
            let played = game.play(position, play);
            let chances = self.chances_for(position.viewer(), &played);
            let score = worth(&played, &chances);
            if score > best.0 {
                best = (score, played, chances);
            }
        }
        (best.1, best.2)
    }

    #[inline(always)]
    fn by_net(&mut self, vectors: Vectors, position: &Position) -> Chances {
        let board = position.board();
        let index = Nets::index_for(board);
        let odds = self.cache.get_or(
            position,
            #[inline(always)]
            || {
                let odds = self.nets.nets[index].run(vectors, &mut self.accumulators[index], &Inputs::of(position));
                *odds.first_chunk::<OUTPUTS>().expect("the vector has room for all")
            },
        );
        let possible = possible_outputs(board);
        let odds = |output: usize| f64::from(odds[output] * f32::from(possible[output]));
        let degrees = |first: f64, gammon: f64, backgammon: f64| [first, first * gammon, first * gammon * backgammon];
        Chances { wins: degrees(odds(0), odds(1), odds(2)), losses: degrees(1.0 - odds(0), odds(3), odds(4)) }
    }
}
