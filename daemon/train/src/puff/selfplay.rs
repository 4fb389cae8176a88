//! A game of the nets against themselves, and what each of its positions should have been valued at.

use spielwerk_engine::puff::{Chances, Glance, net::Nets};
use spielwerk_games::{
    Game, Rng,
    puff::{Dice, Move, Phase, Position, Puff},
};

/// One throw in so many is played with a clouded judgement, so that the nets also know what they pass over.
const STRAY_RARITY: usize = 8;
/// The most by which that misjudges a play, in points.
const STRAY_ERROR: f64 = 0.4;
/// Nets that know nothing yet may hit each other for ever.
const MAX_THROWS: usize = 1000;

/// A position before a throw, with its viewer's chances.
pub(super) struct Sample {
    pub(super) position: Position,
    pub(super) target: Chances,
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
    Sifting,
    Straying(&'a mut Rng),
}

struct Player<'a> {
    game: &'a Puff,
    glance: Glance<'a>,
    moves: Vec<Move>,
}

pub(super) fn play(game: &Puff, nets: &Nets, throws: Throws, lambda: f64, mut rng: Rng) -> Vec<Sample> {
    let mut player = Player { game, glance: Glance::new(nets), moves: Vec::new() };
    let mut position = player.first_position(&mut rng);
    // With each sample, what the nets made of the next position, unless a stray play led there.
    let mut course: Vec<(Sample, Option<Chances>)> = Vec::new();
    while position.phase() != Phase::Lost && course.len() < MAX_THROWS {
        position = position.before_throw();
        let possible = || game.throws(position.viewer());
        let drawn = rng.weighted(possible().map(|(_, probability)| probability));
        let (fallen, _) = possible().nth(drawn).expect("one of them was drawn");
        let care = if throws == Throws::All { Care::Full } else { Care::Sifting };
        let (mut next, seen) = player.after(&position, fallen, care);
        let mut target = seen;
        if throws == Throws::All {
            target = Chances::default();
            for (dice, probability) in possible() {
                target.add(
                    if dice == fallen { seen } else { player.after(&position, dice, Care::Sifting).1 },
                    probability,
                );
            }
        }
        let best = next;
        if rng.below(STRAY_RARITY) == 0 {
            next = player.after(&position, fallen, Care::Straying(&mut rng)).0;
        }
        course.push((Sample { position, target }, (next == best).then_some(seen)));
        position = next;
    }
    for at in (1..course.len()).rev() {
        let (later, viewer) = (course[at].0.target, course[at].0.position.viewer());
        if let (sample, Some(seen)) = &mut course[at - 1] {
            sample.target.add(later.turned_if(viewer != sample.position.viewer()), lambda);
            sample.target.add(*seen, -lambda);
        }
    }
    course.into_iter().map(|(sample, _)| sample).collect()
}

impl Player<'_> {
    /// An opening throw is thrown anew, so that the nets also learn the doubles that it cannot show.
    fn first_position(&mut self, rng: &mut Rng) -> Position {
        let start = self.game.start();
        if start.phase() != Phase::Start {
            return start;
        }
        self.generate(&start);
        let drawn = rng.weighted(self.moves.iter().map(|mv| self.game.probability(&start, mv)));
        self.game.play(&start, &self.moves[drawn])
    }

    fn generate(&mut self, position: &Position) {
        self.moves.clear();
        self.game.generate(position, &mut self.moves).expect("no throw has that many plays");
    }

    /// The position after the throw and its underside are played for the most points, with the thrower's chances.
    fn after(&mut self, position: &Position, dice: Dice, mut care: Care<'_>) -> (Position, Chances) {
        let gammons = self.game.options().gammons;
        let mut position = self.game.play(position, &Move::Throw(dice));
        loop {
            self.generate(&position);
            if matches!(care, Care::Sifting) {
                self.glance.sift(self.game, &position, &mut self.moves);
            }
            let worth = |chances: &Chances| match &mut care {
                Care::Straying(rng) => chances.points(gammons) + STRAY_ERROR * rng.unit(),
                _ => chances.points(gammons),
            };
            let (played, chances) = self.glance.best(self.game, &position, &self.moves, worth);
            if !matches!(played.phase(), Phase::PlayAgain(_)) {
                return (played, chances);
            }
            position = played;
        }
    }
}
