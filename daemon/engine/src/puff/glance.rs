//! The nets at work: the chances of one position after another, and the play that looks best.

use spielwerk_games::{
    Color, Game,
    puff::{Board, Move, Phase, Position, Puff},
};

use super::{
    bear_off::BearOff,
    chances::Chances,
    net::{Accumulator, HIDDEN, Inputs, Nets, OUTPUTS, Sieve, Sifting, Vectors, widest},
};

/// In points. It spares a quarter of the evaluations, and the play that is found is 0.0004 worse on average.
const SIEVE_MARGIN: f32 = 0.1;

/// One thread's use of the nets. It is fastest when each position is much like the one before.
pub struct Glance<'a> {
    nets: &'a Nets,
    bear_off: Option<&'static BearOff>,
    gammons: bool,
    accumulators: [Accumulator<HIDDEN>; 2],
    siftings: [Sifting; 2],
    /// The places of the best plays so far, each with the sieve's guess for the side that did not make it.
    guesses: Vec<(f32, usize)>,
}

impl<'a> Glance<'a> {
    /// For training: the nets alone, with gammons whether or not they count.
    pub fn new(nets: &'a Nets) -> Self {
        Self::with(nets, None, true)
    }

    pub(super) fn with(nets: &'a Nets, bear_off: Option<&'static BearOff>, gammons: bool) -> Self {
        let siftings = nets.sieves.each_ref().map(Sieve::empty_board);
        Self { nets, bear_off, gammons, accumulators: Default::default(), siftings, guesses: Vec::new() }
    }

    /// This side's chances, with the position's viewer about to throw.
    pub(super) fn chances_for(&mut self, side: Color, position: &Position) -> Chances {
        let board = position.board();
        let mut chances = match self.bear_off {
            _ if position.phase() == Phase::Lost => Chances::certain_loss(board.own.degree_of_loss()),
            Some(table) if BearOff::covers(board) => table.chances(board),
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
            Phase::Doubled => self.chances_for(viewer, &position.before_throw()),
            Phase::Start => Color::BOTH.into_iter().fold(Chances::default(), |mut either, first| {
                either.add(self.chances_for(viewer, &position.facing(first)), 0.5);
                either
            }),
            _ => self.chances_for(viewer, position),
        }
    }

    /// Keeps the few plays that look best to the sieve: two of two or three, three of up to seven, and so on. Of
    /// those it drops any that look worse than the best by over the [`SIEVE_MARGIN`].
    pub fn sift(&mut self, game: &Puff, position: &Position, plays: &mut Vec<Move>) {
        let kept = 1 + plays.len().ilog2() as usize;
        if plays.len() == 1 || self.bear_off.is_some() && BearOff::covers(position.board()) {
            return;
        }
        self.guesses.clear();
        widest(
            #[inline(always)]
            |vectors| {
                for (at, play) in plays.iter().enumerate() {
                    let played = game.play(position, play);
                    let index = Nets::index_for(played.board());
                    let guess = match self.nets.sieves[index].guess(vectors, &mut self.siftings[index], &played) {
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
        let close = self.guesses.iter().take_while(|(guess, _)| *guess <= self.guesses[0].0 + SIEVE_MARGIN);
        close.for_each(|&(_, at)| plays.push(plays[at]));
        plays.drain(..all);
    }

    /// Of these plays, the position after the first that `worth` likes best, with the mover's chances.
    pub fn best(
        &mut self,
        game: &Puff,
        position: &Position,
        plays: &[Move],
        mut worth: impl FnMut(&Chances) -> f64,
    ) -> (Position, Chances) {
        let mut best = (f64::NEG_INFINITY, *position, Chances::default());
        for play in plays {
            let played = game.play(position, play);
            let chances = self.chances_for(position.viewer(), &played);
            let score = worth(&chances);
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
        let odds = self.nets.nets[index].run(vectors, &mut self.accumulators[index], &Inputs::of(position)).odds;
        let possible = possible_outputs(board);
        let odds = |output: usize| f64::from(odds[output] * f32::from(possible[output]));
        let degrees = |first: f64, gammon: f64, backgammon: f64| [first, first * gammon, first * gammon * backgammon];
        Chances { wins: degrees(odds(0), odds(1), odds(2)), losses: degrees(1.0 - odds(0), odds(3), odds(4)) }
    }
}

/// A stone that is off rules out a gammon, and in a race so does leaving the enemy's home a backgammon.
#[inline(always)]
pub fn possible_outputs(board: Board) -> [bool; OUTPUTS] {
    let (contact, won, lost) = (board.has_contact(), board.other.degree_of_loss(), board.own.degree_of_loss());
    [true, won > 1, won > 2 - u32::from(contact), lost > 1, lost > 2 - u32::from(contact)]
}
