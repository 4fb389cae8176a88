//! What a player can type.

use std::{num::NonZeroU32, path::Path};

use anyhow::{Context, Result, bail, ensure};
use spielwerk_protocol::{ClientError, Color, End, ErrorCode, Go, Moves, Show, Turn, Undo, make};

use super::{
    record::continued,
    sitting::{Kept, Sitting, name, other},
};
use crate::cli::output;

const HELP: &str = "\
MOVE       such as 11-15, c3-d4 or 15x24x31 (checkers), a1-a5-b5 (Duell), bar/22 13/8 or double (Puff, backgammon)
moves      list the legal moves
hint       ask for a good move
undo       take back your last move
swap       change sides
board      draw the board again
save FILE  write the record of the game or match
load FILE  go on with a record's first game or match; load FILE 7 takes its seventh game
resign     give up this game, for the points that the position warrants
new        begin again, or the next game of a match
quit       leave";

pub(super) enum Then {
    Ask,
    Advance,
    Quit,
}

impl Sitting {
    pub(super) fn obey(&mut self, line: &str) -> Result<Then> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => Ok(Then::Ask),
            ("quit" | "exit", "") => Ok(Then::Quit),
            ("help" | "?", "") => say(HELP),
            ("board", "") => self.draw().map(|()| Then::Ask),
            ("moves", "") => self.list(),
            ("hint", "") => self.hint(),
            ("undo", "") => self.undo(),
            ("swap", "") => self.swap(),
            ("resign", "") => self.resign(),
            ("new", "") => self.begin_again(),
            ("save" | "load", "" | "-") => bail!("name the file: {word} FILE"),
            ("save", path) => self.save(Path::new(unquoted(path))).map(|()| Then::Ask),
            ("load", path) => {
                let numbered = path.rsplit_once(' ').filter(|_| !Path::new(unquoted(path)).exists());
                let numbered =
                    numbered.and_then(|(file, number)| Some((file.trim(), number.parse::<NonZeroU32>().ok()?.get())));
                let (file, number) = numbered.unwrap_or((path, 1));
                self.load(Path::new(unquoted(file)), number as usize).map(|()| Then::Advance)
            }
            _ => self.try_move(line),
        }
    }

    fn try_move(&mut self, text: &str) -> Result<Then> {
        match self.play(text) {
            Err(ClientError::Refused(error)) if error.code == ErrorCode::AmbiguousMove => {
                bail!("{}. It could be: {}", error.message, error.legal.unwrap_or_default().join(", "))
            }
            Err(ClientError::Refused(error)) => bail!("{}. Try `moves` or `help`.", error.message),
            played => Ok(played.map(|()| Then::Advance)?),
        }
    }

    fn list(&mut self) -> Result<Then> {
        let moves: Vec<String> = self.client.call(&Moves::default())?.moves.into_iter().map(|it| it.text).collect();
        let widest = moves.iter().map(String::len).max().context("the game is over")?;
        let rows: Vec<Vec<String>> = moves.chunks((78 / (widest + 2)).max(1)).map(<[String]>::to_vec).collect();
        say(output::columns(&rows, usize::MAX))
    }

    /// From the strongest bot, however weak the opponent is.
    fn hint(&mut self) -> Result<Then> {
        let decision = self.client.call(&make!(Go { movetime: self.search.movetime }))?;
        let best = decision.bestmove.context("the game is over")?;
        say(format!("Hint: {best}{}", decision.analysis.score.map_or(String::new(), |score| format!(" ({score:+.2})"))))
    }

    /// Goes back to the last point at which a person had a choice. The dice of that turn stay.
    fn undo(&mut self) -> Result<Then> {
        let shown = self.client.call(&Show::default())?;
        if shown.state.outcome.is_some_and(|outcome| outcome.reason == "resignation") {
            self.client.call(&Undo::default())?;
            return Ok(Then::Advance);
        }
        for ply in (0..shown.history.len()).rev() {
            let moves = Some(shown.history[..ply].to_vec());
            let state = self.client.call(&make!(Show { position: Some(shown.start.clone()), moves }))?.state;
            if state.turn != Turn::Chance && self.is_human(state.side) && shown.history[ply] != "pass" {
                self.client.call(&make!(Undo { to: Some(ply) }))?;
                return Ok(Then::Advance);
            }
        }
        bail!("you have no move to take back")
    }

    fn swap(&mut self) -> Result<Then> {
        let [side] = &mut self.humans[..] else { bail!("sides are swapped only between you and the bot") };
        *side = other(*side);
        output::line(format!("You play {} now.", name(*side)))?;
        Ok(Then::Advance)
    }

    /// It costs the fewest points that the strongest bot would accept, so that no gammon is escaped.
    fn resign(&mut self) -> Result<Then> {
        let side = self.client.call(&Show::default())?.state.side.context("the game is over")?;
        let manners = self.client.call(&make!(Go { depth: Some(2), manners: Some(true) }))?.manners;
        let winner = manners.map(|manners| if side == Color::White { manners.black } else { manners.white });
        let points = winner.map(|winner| winner.accept_resignation);
        self.client.call(&make!(End { winner: Some(other(side)), points }))?;
        Ok(Then::Advance)
    }

    fn begin_again(&mut self) -> Result<Then> {
        let shown = self.client.call(&Show::default())?;
        let is_in_match = shown.state.match_score.is_some();
        ensure!(!is_in_match || shown.state.outcome.is_some(), "in a match, finish this game first, or `resign`");
        if self.next_game().is_some() {
            let finished = continued(self.kept.loaded.take().as_ref(), shown);
            self.kept.earlier.push(finished);
        } else {
            self.client.call(&self.opening)?;
            self.kept = Kept::default();
        }
        // The same seed would throw the same dice again.
        self.seed = self.seed.map(|seed| (seed + 1) % (1 << 53));
        Ok(Then::Advance)
    }
}

/// A terminal puts quotes around a file that is dropped on it.
fn unquoted(text: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}

fn say(text: impl std::fmt::Display) -> Result<Then> {
    output::line(text).map(|()| Then::Ask)
}
