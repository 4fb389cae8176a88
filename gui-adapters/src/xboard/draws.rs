//! Offering and accepting a draw.

use spielwerk_protocol::Manners;

/// The plies after which a draw that was declined may be offered again.
const PLIES_BETWEEN_OFFERS: usize = 20;

#[derive(Default)]
pub(super) struct Draws {
    /// The opponent has offered one while the engine was thinking.
    is_offered: bool,
    /// Whether the engine would accept one in the position after its last move.
    is_welcome: bool,
    /// The ply of its own last offer.
    last_offer: Option<usize>,
}

impl Draws {
    /// Hears the opponent's offer, and says whether to accept it now. A search that is running decides later.
    pub(super) fn hear_offer(&mut self, is_thinking: bool) -> bool {
        self.is_offered = is_thinking;
        !is_thinking && self.is_welcome
    }

    /// What the engine last thought was of another position.
    pub(super) fn forget_position(&mut self) {
        (self.is_offered, self.is_welcome) = (false, false);
    }

    /// Whether a search ends with `offer draw`, which also accepts one.
    pub(super) fn conclude(&mut self, manners: &Manners, ply: usize) -> bool {
        self.is_welcome = manners.accept_draw;
        let accepts = std::mem::take(&mut self.is_offered) && manners.accept_draw;
        let offers = manners.offer_draw && self.last_offer.is_none_or(|last| ply >= last + PLIES_BETWEEN_OFFERS);
        self.last_offer = offers.then_some(ply).or(self.last_offer);
        accepts || offers
    }
}
