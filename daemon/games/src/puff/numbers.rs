use super::{BAR, Position, Puff};
use crate::{Color, Numbers, numbers::sign};

impl Numbers for Puff {
    fn numbers(&self, position: &Position, numbers: &mut Vec<i32>) {
        let [white, black] = Color::BOTH.map(|color| position.stones(color));
        numbers.extend((1..BAR).map(|point| i32::from(white.on(point)) - i32::from(black.on(BAR - point))));
        numbers.extend([white.on(BAR), black.on(BAR), white.off(), black.off()].map(i32::from));
        numbers.extend(self.hand(position).map_or([0; 3], |hand| [hand.high, hand.low, hand.count].map(i32::from)));
        let cube = position.cube();
        numbers.extend([cube.value as i32, cube.owner.map_or(0, sign), position.phase.offers().into()]);
        numbers.extend([position.score[0], position.score[1], position.crawford.into()].map(i32::from));
    }
}
