//! Resigning inside GNU Backgammon, which sends the same board again if the opponent declines.

use spielwerk_protocol::Decision;

#[derive(Default)]
pub(super) struct Resignation {
    /// Of the last board: whether we are player 1, who is White, and the cube's value.
    is_white: bool,
    cube: u32,
    /// What has been offered in this game: 1 for a single game, up to 3 for a backgammon.
    offered: u32,
    /// The checkers that were off on the last board. Their number only falls when a new game begins.
    borne_off: u32,
}

impl Resignation {
    /// Notes a board, and says whether its answer may be a resignation. That to a double may not.
    pub(super) fn hear(&mut self, board: &str) -> bool {
        let fields = Vec::from_iter(board.split(':'));
        let number = |index: usize| fields.get(index).and_then(|field| field.parse::<u16>().ok()).map_or(0, u32::from);
        let borne_off = number(45) + number(46);
        let offered = if borne_off < self.borne_off { 0 } else { self.offered };
        *self = Self { is_white: number(32) == 1, cube: number(37).max(1), offered, borne_off };
        number(40) == 0
    }

    /// The reply that resigns, unless as much has been declined.
    pub(super) fn offer(&mut self, decision: &Decision) -> Option<String> {
        let both = decision.manners.as_ref()?;
        let points = if self.is_white { both.white.resign } else { both.black.resign };
        let degree = (points? / self.cube).clamp(1, 3);
        (degree > self.offered).then(|| {
            self.offered = degree;
            format!("resign {degree}")
        })
    }
}
