//! A game of the nets against themselves, and what each of its positions should have been valued at.

use spielwerk_engine::puff::{Chances, Evaluator, net::Nets};
use spielwerk_games::{
    Game as _, Rng,
    puff::{Dice, Move, Phase, Position, Puff},
};

use super::{
    record::{self, Example, Game},
    starts,
};

/// One throw in so many is played with a clouded judgement, so that the nets also know what they pass over.
const STRAY_RARITY: usize = 8;
/// The most by which that misjudges a play, in points.
const STRAY_ERROR: f64 = 0.4;
/// Nets that know nothing yet may hit each other for ever.
const MAX_THROWS: usize = 1000;
/// A game from a disputed position is broken off after so many throws, when it is no longer about that position.
const DISPUTED_THROWS: usize = 24;

/// Where a game begins.
#[derive(Clone, Copy)]
pub(super) enum Start {
    Usual,
    /// At a position that is [drawn](starts::varied).
    Varied,
    Disputed(Position),
}

/// A game, and the position in it where the nets were furthest from the search of its throws.
pub(super) struct Played {
    pub(super) game: Game,
    /// With the difference in points.
    pub(super) disputed: (f64, Position),
}

/// Which throws a position's target is taken from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Throws {
    /// The one that fell: quick, but mostly luck.
    Fallen,
    /// All 21, each by its probability.
    All,
}

/// How a play is chosen.
enum Care<'a> {
    Full,
    Filtered,
    Straying(&'a mut Rng),
}

struct Player<'a> {
    game: &'a Puff,
    evaluator: Evaluator<'a>,
    legal: Vec<Move>,
    candidates: Vec<Move>,
}

pub(super) fn play(game: &Puff, nets: &Nets, start: Start, throws: Throws, lambda: f64, mut rng: Rng) -> Played {
    let mut player = Player { game, evaluator: Evaluator::new(nets), legal: Vec::new(), candidates: Vec::new() };
    let mut moves = Vec::new();
    let first = player.first_position(&mut rng, &mut moves).before_throw();
    let (mut position, most_throws) = match start {
        Start::Usual => (first, MAX_THROWS),
        Start::Varied => (starts::varied(game, &first, &mut rng), MAX_THROWS),
        Start::Disputed(position) => (position, DISPUTED_THROWS),
    };
    if position != first {
        moves = record::set_up(game, &position);
    }
    let mut disputed = (0.0, position);
    // With each example, what the nets made of the next position, unless a stray play led there.
    let mut course: Vec<(Example, Option<Chances>)> = Vec::new();
    while position.phase() != Phase::Lost && course.len() < most_throws {
        position = position.before_throw();
        let possible = || game.throws(position.viewer());
        let drawn = rng.weighted(possible().map(|(_, probability)| probability));
        let (fallen, _) = possible().nth(drawn).expect("one of them was drawn");
        moves.push(drawn as u16);
        let (care, thrown) = (if throws == Throws::All { Care::Full } else { Care::Filtered }, moves.len());
        let (mut next, seen) = player.after(&position, fallen, care, Some(&mut moves));
        let mut target = seen;
        if throws == Throws::All {
            target = Chances::default();
            for (dice, probability) in possible() {
                let chances = if dice == fallen { seen } else { player.after(&position, dice, Care::Filtered, None).1 };
                target.add(chances, probability);
            }
        }
        if let Some((before, Some(seen))) = course.last() {
            let points = |chances: Chances| chances.points(game.options().gammons);
            let gap = (points(target) - points(seen.turned_if(before.position.viewer() != position.viewer()))).abs();
            if gap > disputed.0 {
                disputed = (gap, position);
            }
        }
        let best = next;
        if rng.below(STRAY_RARITY) == 0 {
            moves.truncate(thrown);
            next = player.after(&position, fallen, Care::Straying(&mut rng), Some(&mut moves)).0;
        }
        course.push((Example { position, target }, (next == best).then_some(seen)));
        position = next;
    }
    for at in (1..course.len()).rev() {
        let (later, viewer) = (course[at].0.target, course[at].0.position.viewer());
        if let (example, Some(seen)) = &mut course[at - 1] {
            example.target.add(later.turned_if(viewer != example.position.viewer()), lambda);
            example.target.add(*seen, -lambda);
        }
    }
    Played { game: Game::new(moves, course.into_iter().map(|(example, _)| example.target)), disputed }
}

impl Player<'_> {
    /// An opening throw is thrown anew, so that the nets also learn the doubles that it cannot show.
    fn first_position(&mut self, rng: &mut Rng, moves: &mut Vec<u16>) -> Position {
        let start = self.game.start();
        if start.phase() != Phase::Start {
            return start;
        }
        self.generate(&start);
        let drawn = rng.weighted(self.legal.iter().map(|mv| self.game.probability(&start, mv)));
        moves.push(drawn as u16);
        self.game.play(&start, &self.legal[drawn])
    }

    fn generate(&mut self, position: &Position) {
        self.legal.clear();
        self.game.generate(position, &mut self.legal).expect("no throw has that many plays");
    }

    /// The position after the throw and its underside are played for the most points, with the thrower's chances. The
    /// plays are appended to `moves`.
    fn after(
        &mut self,
        position: &Position,
        dice: Dice,
        mut care: Care<'_>,
        mut moves: Option<&mut Vec<u16>>,
    ) -> (Position, Chances) {
        let (game, gammons) = (self.game, self.game.options().gammons);
        let mut position = game.play(position, &Move::Throw(dice));
        loop {
            self.generate(&position);
            self.candidates.clone_from(&self.legal);
            if matches!(care, Care::Filtered) {
                self.evaluator.filter_moves(game, &position, &mut self.candidates);
            }
            let worth = |_: &Position, chances: &Chances| match &mut care {
                Care::Straying(rng) => chances.points(gammons) + STRAY_ERROR * rng.unit(),
                _ => chances.points(gammons),
            };
            let (played, chances) = self.evaluator.best(game, &position, &self.candidates, worth);
            if let Some(moves) = &mut moves {
                let index = self.legal.iter().position(|play| game.play(&position, play) == played);
                moves.push(index.expect("the best play is a legal one") as u16);
            }
            if !matches!(played.phase(), Phase::PlayAgain(_)) {
                return (played, chances);
            }
            position = played;
        }
    }
}
