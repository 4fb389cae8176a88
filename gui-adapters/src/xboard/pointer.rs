//! The marks that guide a user's clicks.

use super::{
    hop::{Hop, Square},
    play::Play,
};

/// A stop on the way: XBoard then waits for another click.
const STOP: char = 'C';
/// XBoard asks what the piece becomes there.
const CHANGE: char = 'B';
const CAPTURE: char = 'R';
const PLAIN: char = 'Y';
/// Shown, but not to be clicked yet.
const VIA_STOP: char = 'w';

#[derive(Default)]
pub(super) struct Pointer {
    /// The lifted piece's square, and the stops that have been clicked.
    clicked: Vec<Square>,
    /// Whether the piece was just put on a stop, from which XBoard lifts it again.
    resting: bool,
}

impl Pointer {
    /// The `highlight` command.
    pub(super) fn lift(&mut self, play: &Play, square: Square) -> String {
        if !(std::mem::take(&mut self.resting) && self.clicked.last() == Some(&square)) {
            self.clicked = vec![square];
        }
        let marks = self.marks(play);
        let mark = |square| marks.iter().find(|(at, ..)| *at == square).map(|&(_, mark, _)| mark);
        format!("highlight {}", play.board.picture(mark))
    }

    /// The `choice` command, where one is due.
    pub(super) fn put(&mut self, play: &Play, square: Square) -> Option<String> {
        let (_, mark, hop) = self.marks(play).into_iter().find(|(at, ..)| *at == square)?;
        if mark == STOP {
            self.clicked.push(square);
            self.resting = true;
        }
        hop.becomes.filter(|_| mark == CHANGE).map(|piece| format!("choice {}", piece.letter_of(true)))
    }

    /// The squares that can be clicked next come first.
    fn marks<'a>(&self, play: &'a Play) -> Vec<(Square, char, &'a Hop)> {
        let Some((from, stops)) = self.clicked.split_first() else { return Vec::new() };
        let hops = play.candidates().map(|(_, hop)| hop);
        let hops: Vec<&Hop> = hops.filter(|hop| hop.from == *from && hop.stops().starts_with(stops)).collect();
        let (mut next, mut later) = (Vec::new(), Vec::new());
        for &hop in &hops {
            let has_twin = hops.iter().any(|other| other.to == hop.to && other.becomes != hop.becomes);
            // A die's corner is only asked for where it makes a difference.
            match hop.stops().get(stops.len()).filter(|_| hop.corner.is_none() || has_twin) {
                Some(&stop) => {
                    next.push((stop, STOP, hop));
                    later.push((hop.to, VIA_STOP, hop));
                }
                None if hop.becomes.is_some() => next.push((hop.to, CHANGE, hop)),
                None if play.board.at(hop.to).is_some() => next.push((hop.to, CAPTURE, hop)),
                None => next.push((hop.to, PLAIN, hop)),
            }
        }
        [next, later].concat()
    }
}
