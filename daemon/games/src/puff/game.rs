//! The course of a game: who throws, plays and doubles when, and what it is worth.

use super::{
    dice::{Dice, Loading},
    hand::{Hand, Play},
    moves::Move,
    plays,
    position::{MAX_CUBE, Phase, Position},
    rules::{Doubles, Layout, Order, RollAgain, Rules, Start, Underside, Variant},
    stones::{BAR, Board, STONES, Stones},
};
use crate::{Color, Error, Game, MatchScore, Outcome, Stakes, TooManyMoves, cpu::accelerated, mix};

/// Of the 1,296 ways for both sides to throw two dice, those whose sums differ.
const UNTIED_THROWS: f64 = 1150.0;

/// One set of rules of the family.
#[derive(Clone, Debug, PartialEq)]
pub struct Puff {
    variant: Variant,
    rules: Rules,
    /// By colour and throw.
    probabilities: [[f64; 21]; 2],
}

impl Puff {
    pub(super) fn new(variant: Variant, rules: Rules) -> Result<Self, Error> {
        rules.check()?;
        let probabilities = rules.loaded.map(|loading| loading.unwrap_or(Loading::FAIR).probabilities());
        Ok(Self { variant, rules, probabilities })
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn options(&self) -> &Rules {
        &self.rules
    }

    /// The side's possible throws, with their probabilities.
    pub fn throws(&self, side: Color) -> impl Iterator<Item = (Dice, f64)> {
        Dice::all().zip(self.probabilities[side as usize]).filter(|&(_, probability)| probability > 0.0)
    }

    /// Whether the cube may be turned at all in this game.
    #[inline(always)]
    pub fn has_live_cube(&self, position: &Position) -> bool {
        self.rules.cube && !position.crawford && self.rules.match_length != 1
    }

    /// Whether the offer of a cube that shows this value may be answered with a beaver or a raccoon.
    pub fn allows_beaver(&self, value: u32) -> bool {
        self.rules.beavers && 4 * value <= MAX_CUBE
    }

    /// 1, 2 for a gammon or 3 for a backgammon, once the other side has borne off. Cube and Jacoby rule aside.
    pub fn degree_of_loss(&self, loser: Stones) -> u32 {
        if self.rules.gammons { loser.degree_of_loss() } else { 1 }
    }

    /// The position with its side about to begin a turn.
    #[inline(always)]
    pub(super) fn begin_turn(&self, position: Position) -> Position {
        let may_double =
            self.has_live_cube(&position) && position.owner != Some(!position.side) && position.cube().value < MAX_CUBE;
        Position { phase: if may_double { Phase::MayDouble } else { Phase::Throw }, ..position }
    }

    /// Whether a throw that was played in full is followed by its underside, or by itself as a Generalpasch.
    #[inline(always)]
    pub(super) fn has_second_part(&self, position: &Position, dice: Dice) -> bool {
        match dice.is_double() {
            true => !matches!(self.rules.doubles, Doubles::Four | Doubles::Two),
            false => position.general.is_some_and(|general| general[position.side as usize] == dice),
        }
    }

    /// The dice that are to be played now, if any.
    #[inline(always)]
    pub(super) fn hand(&self, position: &Position) -> Option<Hand> {
        let (dice, again) = match position.phase {
            Phase::Play(dice) => (dice, false),
            Phase::PlayAgain(dice) => (dice, true),
            _ => return None,
        };
        let (rules, double) = (&self.rules, dice.is_double());
        let is_long = match rules.doubles {
            Doubles::Growing => position.pasch[position.side as usize],
            doubles => matches!(doubles, Doubles::Long | Doubles::Four),
        };
        let (high, low) = if again && double { (7 - dice.high, 7 - dice.low) } else { (dice.high, dice.low) };
        let may_stop = again && rules.underside == Underside::Optional;
        Some(Hand {
            high,
            low,
            count: if double && is_long { 4 } else { 2 },
            order: if may_stop && rules.order == Order::Full { Order::Free } else { rules.order },
            may_stop,
            rewards_all: !again && self.has_second_part(position, dice)
                || double && rules.roll_again == RollAgain::Finished,
        })
    }

    #[inline(always)]
    fn after_play(&self, position: &Position, play: &Play) -> Position {
        let (Phase::Play(dice) | Phase::PlayAgain(dice)) = position.phase else {
            unreachable!("a play follows a throw")
        };
        let mut next = Position { board: play.board, ..*position };
        if play.earns_more && position.phase == Phase::Play(dice) && self.has_second_part(position, dice) {
            return Position { phase: Phase::PlayAgain(dice), ..next };
        }
        next.pasch[next.side as usize] |= dice.is_double() && self.rules.doubles == Doubles::Growing;
        if play.board.own.off() == STONES {
            Position { phase: Phase::Lost, ..next.handed_over() }
        } else if dice.is_double() && (self.rules.roll_again == RollAgain::Always || play.earns_more) {
            Position { phase: Phase::Throw, ..next }
        } else {
            self.begin_turn(next.handed_over())
        }
    }

    fn starting_throws(&self, moves: &mut Vec<Move>) {
        if self.rules.start == Start::Opening {
            let unequal = || Dice::all().filter(|dice| !dice.is_double());
            moves.extend(
                Color::BOTH.into_iter().flat_map(|color| unequal().map(move |dice| Move::Opening(color, dice))),
            );
        } else if self.rules.general_pasch {
            let pairs = Dice::all().flat_map(|white| Dice::all().map(move |black| [white, black]));
            moves.extend(pairs.filter(|[white, black]| white.sum() != black.sum()).map(Move::Generals));
        } else {
            moves.extend(Color::BOTH.map(Move::Begins));
        }
    }

    /// The start of a game at this score.
    pub(super) fn start_at(&self, score: [u8; 2], crawford: bool) -> Position {
        let stones = match self.rules.setup {
            Layout::Empty => Stones::new([(BAR, STONES)]),
            Layout::Standard => Stones::new([(24, 2), (13, 5), (8, 3), (6, 5)]),
            Layout::Nackgammon => Stones::new([(24, 2), (23, 2), (13, 4), (8, 3), (6, 4)]),
        };
        let start = Position {
            board: Board { own: stones, other: stones },
            side: Color::White,
            phase: Phase::Start,
            pasch: [false; 2],
            general: None,
            turned: 0,
            owner: None,
            score,
            crawford,
        };
        match self.rules.start {
            Start::White => self.begin_turn(start),
            Start::Black => self.begin_turn(start.handed_over()),
            Start::Throw | Start::Opening => start,
        }
    }
}

impl Game for Puff {
    type Position = Position;
    type Move = Move;

    fn start(&self) -> Position {
        self.start_at([0; 2], false)
    }

    fn side(&self, position: &Position) -> Option<Color> {
        (position.phase != Phase::Start).then_some(position.side)
    }

    fn is_chance(&self, position: &Position) -> bool {
        matches!(position.phase, Phase::Start | Phase::Throw)
    }

    fn generate(&self, position: &Position, moves: &mut Vec<Move>) -> Result<(), TooManyMoves> {
        match position.phase {
            Phase::Start => self.starting_throws(moves),
            Phase::MayDouble => moves.extend([Move::NoDouble, Move::Double]),
            Phase::Doubled | Phase::Beavered => {
                let again = if position.phase == Phase::Doubled { Move::Beaver } else { Move::Raccoon };
                moves.extend([Move::Take, Move::Drop]);
                moves.extend(self.allows_beaver(position.cube().value).then_some(again));
            }
            Phase::Raccooned => moves.extend([Move::Take, Move::Drop]),
            Phase::Throw => moves.extend(self.throws(position.side).map(|(dice, _)| Move::Throw(dice))),
            Phase::Play(_) | Phase::PlayAgain(_) | Phase::Lost => accelerated(
                #[inline(always)]
                || {
                    if let Some(hand) = self.hand(position) {
                        plays::generate(&self.rules, position.board, hand, moves);
                    }
                },
            ),
        }
        Ok(())
    }

    #[inline(always)]
    fn play(&self, position: &Position, mv: &Move) -> Position {
        match *mv {
            Move::Play(ref play) => self.after_play(position, play),
            Move::Throw(dice) => Position { phase: Phase::Play(dice), ..*position },
            Move::Begins(color) => self.begin_turn(position.facing(color)),
            Move::Generals([white, black]) => {
                let first = if white.sum() > black.sum() { Color::White } else { Color::Black };
                self.begin_turn(Position { general: Some([white, black]), ..position.facing(first) })
            }
            Move::Opening(color, dice) => Position { phase: Phase::Play(dice), ..position.facing(color) },
            Move::Double => Position { phase: Phase::Doubled, ..position.handed_over() },
            Move::NoDouble => position.before_throw(),
            Move::Take => position.taken().before_throw(),
            Move::Beaver => Position { phase: Phase::Beavered, ..position.taken().handed_over() },
            Move::Raccoon => Position { phase: Phase::Raccooned, ..position.taken().handed_over() },
            Move::Drop => Position { phase: Phase::Lost, ..*position },
        }
    }

    fn probability(&self, position: &Position, mv: &Move) -> f64 {
        match mv {
            Move::Throw(dice) => self.probabilities[position.side as usize][dice.index()],
            Move::Begins(_) => 0.5,
            Move::Generals([white, black]) => f64::from(white.ways() * black.ways()) / UNTIED_THROWS,
            Move::Opening(..) => 1.0 / 30.0,
            _ => 1.0,
        }
    }

    fn outcome(&self, position: &Position) -> Outcome {
        let (degree, reason) = match self.degree_of_loss(position.board.own) {
            _ if !position.is_borne_off() => (1, "drop"),
            degree if degree == 1 || self.rules.jacoby && position.owner.is_none() => (1, "borne_off"),
            2 => (2, "gammon"),
            _ => (3, "backgammon"),
        };
        Outcome { points: degree * position.cube().value, ..Outcome::win(!position.side, reason) }
    }

    fn hash(&self, position: &Position) -> u64 {
        let Position { board, side, phase, pasch, general, turned, owner, score, crawford } = *position;
        let throw = |dice: Dice| dice.index() as u8 + 1;
        let phase = match phase {
            Phase::Start => 0,
            Phase::MayDouble => 1,
            Phase::Doubled => 2,
            Phase::Throw => 3,
            Phase::Lost => 4,
            Phase::Beavered => 5,
            Phase::Raccooned => 6,
            Phase::Play(dice) => 32 + throw(dice),
            Phase::PlayAgain(dice) => 64 + throw(dice),
        };
        let flags = [side == Color::Black, pasch[0], pasch[1], crawford].iter().fold(0, |all, &on| all << 1 | on as u8);
        let [white, black] = general.map_or([0; 2], |general| general.map(throw));
        let owner = owner.map_or(2, |owner| owner as u8);
        let rest = u64::from_le_bytes([phase, flags, white, black, turned, owner, score[0], score[1]]);
        board.own.words().into_iter().chain(board.other.words()).fold(mix(0, rest), mix)
    }

    fn stakes(&self, position: &Position, outcome: Option<&Outcome>) -> Stakes {
        let [white, black] = Color::BOTH.map(|color| {
            let won = outcome.filter(|outcome| outcome.winner == Some(color)).map_or(0, |outcome| outcome.points);
            won.saturating_add(position.score[color as usize].into())
        });
        let length = self.rules.match_length;
        Stakes {
            cube: self.rules.cube.then(|| position.cube()),
            score: (length > 0).then_some(MatchScore { length, white, black, crawford: position.crawford }),
        }
    }

    fn most_points_lost(&self, position: &Position, loser: Color) -> u32 {
        let degree = match self.degree_of_loss(position.stones(loser)) {
            _ if self.rules.jacoby && position.owner.is_none() => 1,
            // A stone that is hit goes back into the winner's home.
            2 if position.board.has_contact() => 3,
            degree => degree,
        };
        degree * position.cube().value
    }

    fn next_game(&self, position: &Position, outcome: &Outcome) -> Option<Position> {
        let MatchScore { length, white, black, crawford } = self.stakes(position, Some(outcome)).score?;
        let score = (white.max(black) < length).then_some([white as u8, black as u8])?;
        let at_match_point = |score: [u8; 2]| score.contains(&(length as u8 - 1));
        let crawford_now = at_match_point(score) && !at_match_point(position.score);
        Some(self.start_at(score, crawford_now || crawford && score == position.score))
    }
}
