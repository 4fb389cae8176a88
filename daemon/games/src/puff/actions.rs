use super::{
    BAR, Board, Dice, Move, Phase, Position, Puff,
    step::{Cursor, Step},
};
use crate::{Actions, Color, Game};

/// The actions before this one are steps.
const END_OF_PLAY: usize = 6 * BAR as usize;
const CUBE_ACTIONS: [Move; 6] = [Move::NoDouble, Move::Double, Move::Take, Move::Drop, Move::Beaver, Move::Raccoon];

/// As [`Dice::all`], for looking up.
const THROWS: [Dice; 21] = {
    let (mut throws, mut index) = ([Dice { high: 1, low: 1 }; 21], 1);
    while index < throws.len() {
        let Dice { high, low } = throws[index - 1];
        throws[index] = if low == high { Dice { high: high + 1, low: 1 } } else { Dice { high, low: low + 1 } };
        index += 1;
    }
    throws
};

/// A packed move has a byte for each step, the first one highest. A cube action is a step from beyond the bar.
#[inline(always)]
fn step(packed: u32, index: usize) -> Step {
    let byte = (packed << (8 * index) >> 24) as u8;
    Step { from: byte >> 3, die: byte & 7 }
}

#[inline(always)]
fn step_count(packed: u32) -> usize {
    4 - packed.trailing_zeros() as usize / 8
}

impl Puff {
    #[inline(always)]
    fn after_steps(&self, position: &Position, packed: u32, count: usize) -> Cursor {
        let mut cursor = Cursor::new(position.board);
        for index in 0..count {
            cursor = cursor.after(self.options(), step(packed, index));
        }
        cursor
    }

    /// The mover's board after the first steps of a play, and the higher die, the lower die and the dice that are left.
    #[inline(always)]
    fn midway(&self, position: &Position, begun: Option<(u32, usize)>) -> (Board, [u8; 3]) {
        let Some(hand) = self.hand(position) else { return (position.board, [0; 3]) };
        let Some((packed, made)) = begun else { return (position.board, [hand.high, hand.low, hand.count]) };
        let left = hand.high + hand.low - step(packed, 0).die;
        (self.after_steps(position, packed, made).board, [left, left, hand.count - made as u8])
    }
}

/// An action is one step, 6 × (its point - 1) + its die - 1, or the end of a short play, or a cube action.
impl Actions for Puff {
    type Packed = u32;

    #[inline(always)]
    fn pack(&self, mv: &Move) -> u32 {
        if let Move::Play(play) = mv {
            return play.steps.first_highest();
        }
        let place = CUBE_ACTIONS.iter().position(|action| action == mv).expect("a player plays or handles the cube");
        (u32::from(BAR + 1) << 3 | (place as u32 + 2)) << 24
    }

    #[inline(always)]
    fn unpack(&self, position: &Position, packed: u32) -> Move {
        match self.hand(position) {
            Some(hand) => Move::Play(hand.play(&self.after_steps(position, packed, step_count(packed)))),
            None => CUBE_ACTIONS[usize::from(step(packed, 0).die) - 2],
        }
    }

    fn action_count(&self) -> usize {
        END_OF_PLAY + 1 + CUBE_ACTIONS.len() - if self.options().beavers { 0 } else { 2 }
    }

    #[inline(always)]
    fn length(&self, packed: u32) -> usize {
        step_count(packed).max(1)
    }

    #[inline(always)]
    fn action(&self, _: &Position, packed: u32, made: usize) -> usize {
        let Step { from, die } = step(packed, made);
        if die == 0 { END_OF_PLAY } else { usize::from(6 * from + die - 7) }
    }

    #[inline(always)]
    fn quick_throw(&self, position: &Position, fraction: f64) -> Option<(usize, Move)> {
        if position.phase != Phase::Throw {
            return None;
        }
        // Counting takes no branch that the dice could decide.
        let (mut sum, mut passed, mut possible) = (0.0, 0, 0);
        for dice in THROWS {
            let probability = self.probability(position, &Move::Throw(dice));
            sum += probability;
            passed += usize::from(sum <= fraction);
            possible += usize::from((sum <= fraction) & (probability > 0.0));
        }
        THROWS.get(passed).map(|&dice| (possible, Move::Throw(dice)))
    }

    fn observation_size(&self) -> usize {
        44
    }

    #[inline(always)]
    fn observe(&self, position: &Position, begun: Option<(u32, usize)>, viewer: Color, zeros: &mut [i8]) {
        let (board, dice) = self.midway(position, begun);
        let Board { own, other } = if viewer == position.side { board } else { board.flipped() };
        let ([own, other], sides) = ([own.counts(), other.counts()], [viewer as usize, !viewer as usize]);
        let (points, rest) = zeros.split_at_mut(usize::from(BAR) - 1);
        let bar = usize::from(BAR);
        for (point, stones) in (1..bar).zip(points) {
            *stones = own[point] as i8 - other[bar - point] as i8;
        }
        let away = sides.map(|side| (self.options().match_length as u8).saturating_sub(position.score[side]));
        let owner = position.owner.map_or(0, |owner| if owner == viewer { 1 } else { -1 });
        let generals = position.general.map_or([[0; 2]; 2], |all| sides.map(|side| [all[side].high, all[side].low]));
        #[rustfmt::skip]
        let numbers = [
            own[bar], other[bar], own[0], other[0], dice[0], dice[1], dice[2],
            position.turned, owner as u8, position.phase.offers(),
            away[0], away[1], position.crawford.into(),
            matches!(position.phase, Phase::PlayAgain(_)).into(),
            position.pasch[sides[0]].into(), position.pasch[sides[1]].into(),
            generals[0][0], generals[0][1], generals[1][0], generals[1][1],
        ];
        rest.copy_from_slice(&numbers.map(|number| number as i8));
    }
}
