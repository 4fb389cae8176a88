//! The evaluation of Roland Studer's program: his counts, weighted, and his two steering values.

use serde_json::Value;
use spielwerk_games::{
    Color,
    duell::{Duell, Move, Position, Victim},
    options::{Kind, OptionSpec, Options},
};

use super::studer::{DIE_COUNTS, KING_COUNTS, Survey};
use crate::{
    Evaluation,
    alphabeta::{Evaluator, Score},
    bot::terms_by_color,
};

const FACTORS: [(&str, i32, &str); 20] = [
    ("a", 5, "for each undefended enemy die that a die reaches"),
    ("b", 1, "for each defended enemy die that a die reaches"),
    ("c", 6, "for each free route of a die to the enemy king"),
    ("d", 3, "for each own piece that reaches a die"),
    ("e", -4, "for each enemy piece that reaches a die"),
    ("f", 2, "for each own die that a die reaches"),
    ("r", 5, "for each undefended enemy die that the king reaches"),
    ("s", 1, "for each defended enemy die that the king reaches"),
    ("t", -60, "for each free enemy route to the king"),
    ("u", 2, "for each own die that the king reaches"),
    ("v", -30, "for each enemy route to the king that only an enemy piece blocks"),
    ("w", -20, "for each enemy route to the king that only an own piece blocks"),
    ("capture_potential", 40, "for each enemy die taken"),
    ("attack_potential", 40, "for being to move and reaching an undefended die"),
    ("defence_potential", 40, "for reaching an undefended die while the enemy has its attack potential"),
    ("opening_rank", -30, "in the opening, for each rank that the king has left home"),
    ("endgame_file", -10, "in the endgame, for each file between the king and its goal"),
    ("endgame_rank", -10, "in the endgame, for each rank between the king and its goal"),
    ("duel_penalty", 1000, "taken from a move that leaves the own king attacked"),
    ("capture_bias", 0, "added to a move that captures"),
];
const PHASES: [(&str, i32, &str); 2] = [
    ("opening_dice", 12, "the opening lasts while this many dice remain"),
    ("endgame_dice", 6, "the endgame begins when this many dice remain"),
];
const TOTALS: [&str; 5] = ["dice", "king", "potentials", "position", "total"];

pub(super) fn options() -> impl Iterator<Item = OptionSpec> {
    let spec =
        |min, max| move |(name, default, about)| OptionSpec::new(name, Kind::Integer { min, max }, default, about);
    FACTORS.into_iter().map(spec(-10_000, 10_000)).chain(PHASES.into_iter().map(spec(0, 17)))
}

/// Studer's steering values: the bonus of a move, given the position after it.
pub(super) fn steering(game: Duell, options: &Options) -> impl Fn(&Move, &Position) -> Score + use<> {
    let [capture_bias, duel_penalty] = ["capture_bias", "duel_penalty"].map(|name| options.integer::<Score>(name));
    move |mv, after| {
        let (captures, in_duel) = (mv.victim != Victim::None, game.attacks_king(after, after.side()));
        Score::from(captures) * capture_bias - Score::from(in_duel) * duel_penalty
    }
}

pub(super) struct Classic {
    game: Duell,
    die_factors: [i32; 6],
    king_factors: [i32; 6],
    potential_factors: [i32; 3],
    opening_rank: i32,
    endgame_file: i32,
    endgame_rank: i32,
    opening_dice: usize,
    endgame_dice: usize,
}

/// One side's counts a to f and r to w, summed over its pieces.
struct Counts {
    dice: [i32; 6],
    king: [i32; 6],
}

impl Counts {
    #[inline(always)]
    fn new(survey: &Survey, color: Color) -> Self {
        let dice =
            survey.dice(color).fold([0; 6], |sum, (_, counts)| std::array::from_fn(|term| sum[term] + counts[term]));
        Self { dice, king: survey.king(color).map_or([0; 6], |(_, counts)| counts) }
    }

    fn reaches_undefended(&self) -> bool {
        self.dice[0] + self.king[0] > 0
    }
}

#[inline(always)]
fn weighted<const N: usize>(counts: [i32; N], factors: [i32; N]) -> i32 {
    counts.into_iter().zip(factors).map(|(count, factor)| count * factor).sum()
}

impl Classic {
    pub(super) fn new(game: Duell, options: &Options) -> Self {
        let factor = |name: &str| options.integer(name);
        Self {
            game,
            die_factors: DIE_COUNTS.map(factor),
            king_factors: KING_COUNTS.map(factor),
            potential_factors: ["capture_potential", "attack_potential", "defence_potential"].map(factor),
            opening_rank: factor("opening_rank"),
            endgame_file: factor("endgame_file"),
            endgame_rank: factor("endgame_rank"),
            opening_dice: options.integer("opening_dice"),
            endgame_dice: options.integer("endgame_dice"),
        }
    }

    /// The values of [`TOTALS`].
    #[inline(always)]
    fn totals(&self, position: &Position, counts: &[Counts; 2], color: Color) -> [i32; 5] {
        let (own, mover) = (&counts[color as usize], &counts[position.side() as usize]);
        let threatens = own.reaches_undefended() && mover.reaches_undefended();
        let (attack, defence) = (threatens && color == position.side(), threatens && color != position.side());
        let taken = 8 - position.dice(!color).len() as i32;
        let potentials = weighted([taken, attack.into(), defence.into()], self.potential_factors);
        let (dice, king) = (weighted(own.dice, self.die_factors), weighted(own.king, self.king_factors));
        let placement = self.placement(position, color);
        [dice, king, potentials, placement, dice + king + potentials + placement]
    }

    #[inline(always)]
    fn placement(&self, position: &Position, color: Color) -> i32 {
        let Some(king) = position.king(color).map(|king| king.square()) else { return 0 };
        let (home, goal) = (self.game.home(color), self.game.home(!color));
        let apart = |one: u8, other: u8| i32::from(one.abs_diff(other));
        match position.dice(color).len() + position.dice(!color).len() {
            dice if dice >= self.opening_dice => self.opening_rank * apart(king.rank(), home.rank()),
            dice if dice <= self.endgame_dice => {
                self.endgame_file * apart(king.file(), goal.file())
                    + self.endgame_rank * apart(king.rank(), goal.rank())
            }
            _ => 0,
        }
    }
}

impl Evaluator<Duell> for Classic {
    type Cache = ();

    const UNIT: Score = 1;

    fn cache(&self) {}

    #[inline(always)]
    fn evaluate(&self, (): &mut (), position: &Position) -> Score {
        let survey = Survey::new(&self.game, position);
        let counts = [Counts::new(&survey, Color::White), Counts::new(&survey, Color::Black)];
        self.totals(position, &counts, position.side())[4] - self.totals(position, &counts, !position.side())[4]
    }

    fn explain(&self, position: &Position) -> Evaluation {
        let survey = Survey::new(&self.game, position);
        let counts = Color::BOTH.map(|color| Counts::new(&survey, color));
        let mut terms = terms_by_color(|color| {
            let Counts { dice, king } = counts[color as usize];
            let values = dice.into_iter().chain(king).chain(self.totals(position, &counts, color));
            DIE_COUNTS.into_iter().chain(KING_COUNTS).chain(TOTALS).zip(values)
        });
        let rows = Color::BOTH.into_iter().flat_map(|color| {
            let dice = survey.dice(color).map(|(piece, counts)| (piece, DIE_COUNTS, counts));
            dice.chain(survey.king(color).map(|(piece, counts)| (piece, KING_COUNTS, counts)))
        });
        let pieces = rows.map(|(piece, names, counts)| {
            (piece.square().to_string(), Value::from_iter(names.into_iter().zip(counts)))
        });
        terms.insert("pieces".to_owned(), pieces.collect());
        Evaluation { score: self.evaluate(&mut (), position).into(), terms }
    }
}
