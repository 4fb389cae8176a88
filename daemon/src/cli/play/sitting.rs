//! A game at the terminal: the dice and the bot act until a person has something to decide.

use std::path::PathBuf;

use anyhow::{Context, Result};
use spielwerk_files::Target;
use spielwerk_protocol::{
    Client, ClientError, Color, ExportedGame, Go, ImportedGame, Moves, NewGame, Outcome, Play, Roll, Show, Turn, make,
};

use super::board;
use crate::cli::output;

pub(super) struct Sitting {
    pub(super) client: Client,
    pub(super) game: String,
    pub(super) opening: NewGame,
    pub(super) search: Go,
    pub(super) humans: Vec<Color>,
    pub(super) seed: Option<u64>,
    pub(super) coloured: bool,
    pub(super) kept: Kept,
}

/// What belongs to the record of the game or match, beyond the board. A new game begins without any of it.
#[derive(Default)]
pub(super) struct Kept {
    /// The finished games of the match.
    pub(super) earlier: Vec<ExportedGame>,
    /// The record that the current game was loaded from.
    pub(super) loaded: Option<ImportedGame>,
    pub(super) home: Option<Home>,
    /// The file that the last `save` refused to replace.
    pub(super) warned_of: Option<PathBuf>,
}

/// The file that holds this game or match and nothing else.
pub(super) struct Home {
    pub(super) target: Target,
    /// What was last saved there.
    pub(super) games: Vec<ExportedGame>,
}

impl Sitting {
    /// Shows the board where it stops, and gives the prompt.
    pub(super) fn advance(&mut self) -> Result<String> {
        loop {
            let list = self.client.call(&Moves::default())?;
            let side = list.state.side.map(name);
            if let Some(outcome) = &list.state.outcome {
                self.draw()?;
                output::line(verdict(outcome))?;
                return Ok("Game over".to_owned());
            } else if list.state.turn == Turn::Chance {
                let throw = self.client.call(&make!(Roll { seed: self.seed }))?.throw;
                output::line(
                    side.map_or(format!("The starting throw: {throw}"), |side| format!("{side} throws {throw}")),
                )?;
                continue;
            }
            let side = side.context("nobody is to move")?;
            if matches!(&list.moves[..], [only] if only.text == "pass") {
                self.play("pass")?;
                output::line(format!("{side} is blocked"))?;
            } else if self.is_human(list.state.side) {
                self.draw()?;
                return Ok(side.to_owned());
            } else {
                let best = self.client.call(&self.search)?.bestmove.context("the bot gave no move")?;
                self.play(&best)?;
                output::line(format!("{side} plays {best}"))?;
            }
        }
    }

    pub(super) fn is_human(&self, side: Option<Color>) -> bool {
        side.is_some_and(|side| self.humans.contains(&side))
    }

    pub(super) fn play(&mut self, text: &str) -> Result<(), ClientError> {
        self.client.call(&make!(Play { moves: vec![text.to_owned()] })).map(drop)
    }

    /// Begins the next game and gives its position, if a match is waiting for one.
    pub(super) fn next_game(&mut self) -> Option<String> {
        self.client.call(&make!(NewGame { continue_match: Some(true) })).ok().map(|state| state.position)
    }

    pub(super) fn draw(&mut self) -> Result<()> {
        let shown = self.client.call(&Show::default())?;
        let picture = self.coloured.then(|| board::coloured(&shown)).flatten();
        output::line(format!("\n{}", picture.as_ref().unwrap_or(&shown.text)))
    }
}

pub(super) fn name(color: Color) -> &'static str {
    if color == Color::White { "White" } else { "Black" }
}

pub(super) fn other(color: Color) -> Color {
    if color == Color::White { Color::Black } else { Color::White }
}

fn verdict(outcome: &Outcome) -> String {
    let reason = output::printable(&outcome.reason.replace('_', " "));
    match (outcome.winner.map(name), outcome.points) {
        (None, _) => format!("A draw ({reason})."),
        (Some(winner), 1) => format!("{winner} wins ({reason})."),
        (Some(winner), points) => format!("{winner} wins {points} points ({reason})."),
    }
}
