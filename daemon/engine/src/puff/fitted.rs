//! Chances from the tuned classic scores and the race, by logistic regression.

use spielwerk_games::{
    options::{Settings, settings},
    puff::{BAR, Board, Position, Puff, STONES, Variant, descending, mirrored},
};

use super::{
    chances::{Chances, Evaluator},
    values::Values,
};

const SIDE_INPUTS: usize = 23;
pub(super) const INPUTS: usize = 2 * SIDE_INPUTS + 2;
const _: () = assert!(INPUTS.is_multiple_of(8));

/// For races and for contact, a row for each of the [`odds`](Fitted::odds). They are written by `fitting.rs`.
pub(super) type Weights = [[[f32; INPUTS]; 5]; 2];

pub(super) struct Fitted {
    pub(super) values: Values,
    pub(super) weights: Weights,
}

/// What the race needs to know of one side, in pips with those that bearing off wastes.
struct Distances {
    to_win: f32,
    to_save_gammon: f32,
    to_save_backgammon: f32,
}

impl Fitted {
    pub(super) fn shipped(variant: Variant) -> Self {
        let text = match variant {
            Variant::Puff => include_str!("fitted/puff.json"),
            Variant::Backgammon => include_str!("fitted/backgammon.json"),
        };
        let rows: [[Vec<f32>; 5]; 2] = serde_json::from_str(text).expect("the weights are whole");
        let weights = rows.map(|rows| rows.map(|row| row.try_into().expect("a row has a weight for each input")));
        Self { values: Values::tuned(variant), weights }
    }

    pub(super) fn inputs(&self, game: &Puff, board: Board) -> [f32; INPUTS] {
        let mut inputs = [1.0; INPUTS];
        let (own, other) = (distances(board), distances(board.flipped()));
        // The throw is worth half of its pips.
        inputs[1] = lead(own.to_win - 2.0, other.to_win + 2.0);
        let sides = [(board, &own, &other), (board.flipped(), &other, &own)];
        for (inputs, (board, own, other)) in inputs[2..].chunks_exact_mut(SIDE_INPUTS).zip(sides) {
            inputs.copy_from_slice(&self.side_inputs(game, board, own, other));
        }
        inputs
    }

    fn side_inputs(&self, game: &Puff, board: Board, own: &Distances, other: &Distances) -> [f32; SIDE_INPUTS] {
        let bands = board.own.bands();
        let singles = board.own.occupied() & !bands & !(1 << BAR);
        let enemies = mirrored(board.other.occupied());
        let in_reach = (1..=6).fold(0, |points, die| points | enemies << die);
        let shots = (singles & in_reach).count_ones() as f32;
        let in_far_reach = (in_reach << 5) & !in_reach;
        let at_risk: u8 = descending(singles & in_reach).map(|point| BAR - point).sum();
        let holds = |points: u32| (bands & points).count_ones() as f32;
        let home_board = (bands & 0b111_1110).count_ones() as f32 / 6.0;
        let enemys_board = (board.other.bands() & 0b111_1110).count_ones() as f32 / 6.0;
        // The most bands among six points in a row that the enemy's rearmost stone has yet to pass.
        let rearmost = enemies.trailing_zeros().min(BAR.into());
        let wall = (1..=7).map(|gap| (bands >> (rearmost + gap).min(31) & 0b11_1111).count_ones()).max().unwrap_or(0);
        [
            self.values.score(game.options(), board) as f32 / 100.0,
            own.to_win / 100.0,
            lead(own.to_win, other.to_save_gammon),
            lead(own.to_win, other.to_save_backgammon),
            f32::from(board.own.off()) / f32::from(STONES),
            shots / 2.0,
            shots * enemys_board,
            home_board,
            home_board * home_board * f32::from(board.other.on(BAR).min(3)),
            (wall * wall) as f32 / 25.0,
            f32::from(bands >> 18 != 0),
            f32::from(bands >> 18 & 0b1101 != 0),
            (singles & in_far_reach).count_ones() as f32 / 2.0,
            f32::from(at_risk) / 25.0,
            f32::from(board.own.on(BAR).min(4)) / 2.0,
            holds(1 << 4),
            holds(1 << 5),
            holds(1 << 6),
            holds(0b11 << 7),
            holds(0b1111 << 9) / 2.0,
            holds(0b1_1111 << 13) / 2.0,
            f32::from((19..=BAR).map(|point| board.own.on(point)).sum::<u8>()) / 5.0,
            f32::from(2 * board.own.on(1) + board.own.on(2)) / 8.0,
        ]
    }

    /// Of a win; of a gammon given a win, and a backgammon given a gammon; and of those two for a loss.
    pub(super) fn odds(&self, board: Board, inputs: &[f32; INPUTS], gammons: bool) -> [f32; 5] {
        let contact = board.has_contact();
        let is_possible = |output: usize| {
            let loser = if output <= 2 { board.other } else { board.own };
            output == 0 || gammons && loser.off() == 0 && (output % 2 == 1 || contact || loser.occupied() >> 19 != 0)
        };
        let logistic = |weights: &[f32; INPUTS]| {
            // Eight sums side by side can use vector instructions, and still add up in the same order everywhere.
            let mut sums = [0.0; 8];
            for (weights, inputs) in weights.as_chunks::<8>().0.iter().zip(inputs.as_chunks::<8>().0) {
                sums = std::array::from_fn(|lane| sums[lane] + weights[lane] * inputs[lane]);
            }
            let sum: f32 = sums.iter().sum();
            // Beyond this the result would round to certainty, and plays could no longer be told apart.
            1.0 / (1.0 + libm::expf(-sum.clamp(-15.0, 15.0)))
        };
        let weights = &self.weights[usize::from(contact)];
        std::array::from_fn(|output| if is_possible(output) { logistic(&weights[output]) } else { 0.0 })
    }
}

fn distances(board: Board) -> Distances {
    let (mut pips, mut to_home, mut to_outfield) = (0, 0, 0);
    for (point, count) in board.own.stacks().map(|(point, count)| (u32::from(point), u32::from(count))) {
        pips += point * count;
        to_home += if point > 6 { (point - 5) * count } else { 0 };
        to_outfield += point.saturating_sub(18) * count;
    }
    let (pips, stones) = (pips as f32, f32::from(STONES - board.own.off()));
    // A few low stones take as many throws as any others.
    let (by_pips, by_stones) = (pips + 6.0, 3.5 * stones + 3.0);
    let (more, less) = (by_pips.max(by_stones), by_pips.min(by_stones));
    Distances {
        to_win: more + less * less / (8.0 * more),
        to_save_gammon: to_home as f32 + 7.0,
        to_save_backgammon: to_outfield as f32 + 3.0,
    }
}

/// How far the first distance is the shorter one, roughly in standard deviations.
fn lead(own: f32, other: f32) -> f32 {
    (other - own) / (1.5 * (own + other).sqrt())
}

impl Evaluator for Fitted {
    fn chances(&self, game: &Puff, position: &Position) -> Chances {
        let board = position.board();
        let odds = self.odds(board, &self.inputs(game, board), game.options().gammons).map(f64::from);
        let degrees = |first: f64, gammon: f64, backgammon: f64| [first, first * gammon, first * gammon * backgammon];
        Chances { wins: degrees(odds[0], odds[1], odds[2]), losses: degrees(1.0 - odds[0], odds[3], odds[4]) }
    }

    fn terms(&self, game: &Puff, position: &Position) -> Settings {
        let board = position.board();
        settings([
            ("classic", self.values.score(game.options(), board).into()),
            ("opponent_classic", self.values.score(game.options(), board.flipped()).into()),
            ("pips", board.own.pips().into()),
            ("opponent_pips", board.other.pips().into()),
        ])
    }
}
