//! The hand-written evaluation. It walks no route: every term is a table of one die and one king.

use spielwerk_games::{
    Color,
    duell::{Duell, Piece, Position, Square},
};

use crate::{
    Evaluation,
    alphabeta::{Evaluator, Score},
    bot::terms_by_color,
};

const TERMS: [&str; 5] = ["material", "centre", "pressure", "shelter", "race"];
const TEMPO: i32 = 12;
/// What a die is worth for being this many steps from the enemy king, beyond or short of the number that it shows. At
/// 0 it is aimed at the king, and at 1 at the squares that the king flees to.
const AIM: [i32; 4] = [14, 10, 4, 2];
/// What a die is worth for its nearness to the enemy king, and to its own.
const SIEGE: [i32; 8] = [0, 10, 12, 10, 7, 4, 2, 1];
const SHELTER: [i32; 4] = [0, 10, 6, 2];
/// What a king is worth by its steps from the goal, with no enemy dice left to stop it.
const RACE: [i32; 13] = [0, 400, 290, 210, 150, 100, 60, 30, 10, 0, 0, 0, 0];
/// What a king risks for each rank that it has left home and each enemy die beyond the third.
const EXPOSURE: i32 = 3;

pub(super) struct Handwritten {
    game: Duell,
    centre: [i8; 256],
    /// Each square's file and rank.
    places: [(u8, u8); 256],
    /// By the top face and the steps to the enemy king.
    pressure: [[i8; 32]; 8],
    shelter: [i8; 32],
}

impl Handwritten {
    pub(super) fn new(game: Duell) -> Self {
        let (mut centre, mut places) = ([0; 256], [(0, 0); 256]);
        for (file, rank) in (0..9).flat_map(|file| (0..game.ranks()).map(move |rank| (file, rank))) {
            let index = Square::new(file, rank).index();
            centre[index] = 2 * (file.min(8 - file).min(3) + rank.min(game.ranks() - 1 - rank).min(2)) as i8;
            places[index] = (file, rank);
        }
        let at = |table: &[i32], index: usize| table.get(index).copied().unwrap_or(0) as i8;
        let pressure =
            std::array::from_fn(|top| std::array::from_fn(|steps| at(&AIM, steps.abs_diff(top)) + at(&SIEGE, steps)));
        Self { game, centre, places, pressure, shelter: std::array::from_fn(|steps| at(&SHELTER, steps)) }
    }

    #[inline(always)]
    fn steps(&self, from: Square, to: Square) -> usize {
        let (from, to) = (self.places[from.index()], self.places[to.index()]);
        usize::from(from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) % 32
    }

    /// The values of [`TERMS`], in hundredths of a die.
    #[inline(always)]
    fn terms(&self, position: &Position, color: Color) -> [i32; TERMS.len()] {
        let king_of = |color| position.king(color).map_or(self.game.home(color), Piece::square);
        let (king, enemy_king) = (king_of(color), king_of(!color));
        let (dice, enemies) = (position.dice(color), position.dice(!color).len() as i32);
        let (mut centre, mut pressure, mut shelter) = (0, 0, 0);
        for die in dice {
            centre += i32::from(self.centre[die.square().index()]);
            pressure += i32::from(self.pressure[die.faces().top() as usize][self.steps(die.square(), enemy_king)]);
            shelter += i32::from(self.shelter[self.steps(die.square(), king)]);
        }
        // The fewer dice the enemy has, the more each own one counts, so the side that is ahead likes to exchange.
        let material = dice.len() as i32 * 100 + (dice.len() as i32 - enemies).max(0) * (8 - enemies) * 6;
        let to_go = self.steps(king, self.game.home(!color)).min(RACE.len() - 1);
        let from_home = i32::from(king.rank().abs_diff(self.game.home(color).rank()));
        let race = RACE[to_go] * (10 - enemies) * (10 - enemies) / 100 - EXPOSURE * from_home * (enemies - 3).max(0);
        [material, centre, pressure, shelter * enemies / 8, race]
    }
}

impl Evaluator<Duell> for Handwritten {
    type Cache = ();

    const UNIT: Score = 100;

    fn cache(&self) {}

    #[inline(always)]
    fn evaluate(&self, (): &mut (), position: &Position) -> Score {
        let (own, foe) = (self.terms(position, position.side()), self.terms(position, !position.side()));
        own.iter().sum::<i32>() - foe.iter().sum::<i32>() + TEMPO
    }

    fn explain(&self, position: &Position) -> Evaluation {
        let terms = terms_by_color(|color| TERMS.into_iter().zip(self.terms(position, color)));
        Evaluation { score: f64::from(self.evaluate(&mut (), position)) / f64::from(Self::UNIT), terms }
    }
}
