//! Opening a game or a match from a file.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use spielwerk_files::{Excerpt, Target, read_games, read_text};
use spielwerk_protocol::{End, Import, ImportError, Imported, ImportedGame, NewGame, Show, make};

use super::sitting::{Home, Kept, Sitting};
use crate::cli::output;

/// A larger file is a collection, of which only the games that are wanted are read.
const MAX_WHOLE_BYTES: u64 = 1 << 20;
const MAX_EXCERPT_BYTES: u64 = 16 << 20;
/// A match to 99 points has no more.
const MAX_MATCH_GAMES: usize = 197;

impl Sitting {
    /// Goes on with the game of that number, from 1, or with the match that begins there.
    pub(super) fn load(&mut self, path: &Path, number: usize) -> Result<()> {
        let is_large = path.metadata().is_ok_and(|file| file.len() > MAX_WHOLE_BYTES);
        let (Excerpt { text, lines_before, games_seen }, skipped) = match is_large {
            true => (read_games(path, number - 1..number + MAX_MATCH_GAMES, MAX_EXCERPT_BYTES)?, number - 1),
            false => (Excerpt { text: read_text(path, MAX_WHOLE_BYTES)?, lines_before: 0, games_seen: 1 }, 0),
        };
        let missing = |count| format!("{} has the games 1 to {count}, not {number}", path.display());
        ensure!(skipped < games_seen, missing(games_seen));
        let name = path.file_name().map(|name| name.to_string_lossy().into_owned());
        let import = make!(Import { text: Some(text), name, game: Some(self.game.clone()) });
        let Imported { games, errors, warnings, .. } =
            self.client.call(&import).with_context(|| path.display().to_string())?;
        let placed = |fault: &ImportError| {
            let cause = fault.message.strip_prefix(&format!("game {}: ", fault.index)).unwrap_or(&fault.message);
            format!("{}: line {}: game {}: {cause}", path.display(), lines_before + fault.line, skipped + fault.index)
        };

        let (first, count) = (number - skipped, games.len() + errors.len());
        let unread_before = errors.iter().filter(|error| error.index < first).count();
        let mut later = games.into_iter().skip(first - 1 - unread_before);
        let mut taken: Vec<ImportedGame> = Vec::new();
        for index in first..=count {
            if taken.last().is_some_and(|last| !is_of_match(last)) {
                break;
            } else if let Some(error) = errors.iter().find(|error| error.index == index) {
                bail!(placed(error));
            }
            let game = later.next().context("the file holds no game")?;
            match taken.last() {
                Some(last) if last.rules != game.rules || self.points_so_far(&game)? <= self.points_so_far(last)? => {
                    break;
                }
                _ => taken.push(game),
            }
        }
        let (indices, is_whole) = (first..first + taken.len(), taken.len() == count && !is_large);
        let current = taken.pop().with_context(|| missing(skipped + count))?;
        ensure!(current.game == self.game, "{} is a game of {}, not of {}", path.display(), current.game, self.game);
        self.set_up(&current)?;
        for warning in warnings.iter().flatten().filter(|warning| indices.contains(&warning.index)) {
            output::line(output::printable(&placed(warning)))?;
        }
        self.kept = Kept {
            earlier: taken.into_iter().map(Into::into).collect(),
            loaded: Some(current),
            home: is_whole.then(|| Home { target: Target::new(path), games: Vec::new() }),
            warned_of: None,
        };
        Ok(())
    }

    /// What both sides have won in the match before this game.
    fn points_so_far(&mut self, record: &ImportedGame) -> Result<u32> {
        let (game, rules, position) = (record.game.clone(), record.rules.clone(), record.position.clone());
        let start =
            self.client.call(&make!(Show { game: Some(game), rules: Some(rules), position: Some(position) }))?;
        Ok(start.state.match_score.map_or(0, |score| score.white + score.black))
    }

    fn set_up(&mut self, record: &ImportedGame) -> Result<()> {
        let ImportedGame { game, rules, position, moves, outcome, .. } = record.clone();
        // The result of a problem is what its solution claims, and it is still to be played.
        let outcome = outcome.filter(|_| !moves.is_empty() || is_of_match(record));
        let opening =
            make!(NewGame { game: Some(game), rules: Some(rules), position: Some(position), moves: Some(moves) });
        let state = self.client.call(&opening)?;
        if let Some(outcome) = outcome.filter(|_| state.outcome.is_none()) {
            let end = |points| make!(End { winner: outcome.winner, points, reason: Some(outcome.reason.clone()) });
            // Sites record points that the rules cannot give. The record keeps them even so.
            self.client.call(&end(Some(outcome.points))).or_else(|_| self.client.call(&end(None)))?;
        }
        Ok(())
    }
}

fn is_of_match(record: &ImportedGame) -> bool {
    record.rules.get("match_length").is_some_and(|length| length != 0)
}
