//! The evaluation of the magazine article.

use spielwerk_games::{
    Color, Game, MAX_MOVES,
    checkers::{Board, Checkers, Position, Word},
    options::{Kind, OptionSpec, Options},
};

use super::planes::Planes;
use crate::{
    Evaluation,
    alphabeta::{Evaluator, Score, heuristic},
    bot::terms_by_color,
    training::{ClassicTuning, Conditions, Guess},
};

const TERMS: [(&str, f64, &str); 5] = [
    ("men", 1.0, "the weight of a man"),
    ("kings", 2.0, "the weight of a king"),
    ("mobility", 0.5, "the weight of a legal move"),
    ("advance", 0.5, "the weight of a row that a piece has advanced"),
    ("centre", 0.25, "the weight of a piece in the centre"),
];

pub(super) const TUNING: ClassicTuning = ClassicTuning {
    guesses: &[
        Guess::weight("men", 1.0),
        Guess::weight("kings", 2.0),
        Guess::weight("mobility", 0.5),
        Guess::weight("advance", 0.5),
        Guess::weight("centre", 0.25),
    ],
    conditions: Conditions::depth(4, 4),
    games: 50_000,
};

pub(super) fn weight_options() -> [OptionSpec; 5] {
    TERMS.map(|(name, weight, about)| OptionSpec::new(name, Kind::Number { min: -100.0, max: 100.0 }, weight, about))
}

pub(super) struct Classic<B: Board> {
    game: Checkers<B>,
    weights: [f64; 5],
    advance: [Planes<B::Word>; 2],
    centre: B::Word,
}

impl<B: Board> Classic<B> {
    pub(super) fn new(game: Checkers<B>, options: &Options) -> Self {
        let (board, order) = (game.board(), game.board().order());
        let central = |line| (order - order / 2..order + order / 2).contains(&line);
        let centre = board.mask(|row, column| central(row) && central(column));
        Self { game, weights: TERMS.map(|(name, ..)| options.number(name)), advance: Planes::advance(board), centre }
    }

    #[inline(always)]
    fn counts(&self, position: &Position<B::Word>, color: Color) -> [i32; 5] {
        let (board, pieces) = (self.game.board(), position.pieces(color));
        let (men, kings) = (pieces & !position.kings(), (pieces & position.kings()).count() as i32);
        let on_turn = if color == position.side() { *position } else { position.passed() };
        let mobility = self.game.count_moves(&on_turn, &mut Vec::new()).unwrap_or(MAX_MOVES);
        let advance = self.advance[color as usize].sum(board, men) + kings * (board.size() as i32 - 1);
        [men.count() as i32, kings, mobility as i32, advance, (pieces & self.centre).count() as i32]
    }

    #[inline(always)]
    fn balance(&self, position: &Position<B::Word>) -> f64 {
        let (own, foe) = (self.counts(position, position.side()), self.counts(position, !position.side()));
        (0..TERMS.len()).fold(0.0, |sum, term| sum + self.weights[term] * f64::from(own[term] - foe[term]))
    }
}

impl<B: Board> Evaluator<Checkers<B>> for Classic<B> {
    type Cache = ();

    const UNIT: Score = 1_000;

    fn cache(&self) {}

    #[inline(always)]
    fn evaluate(&self, (): &mut (), position: &Position<B::Word>) -> Score {
        heuristic((self.balance(position) * f64::from(Self::UNIT)).round() as i64)
    }

    fn explain(&self, position: &Position<B::Word>) -> Evaluation {
        let terms = terms_by_color(|color| TERMS.map(|(name, ..)| name).into_iter().zip(self.counts(position, color)));
        Evaluation { score: self.balance(position), terms }
    }
}
