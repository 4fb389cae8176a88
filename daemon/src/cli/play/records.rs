//! Saving and loading a game, or all the games of a match.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use spielwerk_engine::registry;
use spielwerk_files as files;
use spielwerk_protocol::{End, Export, ExportedGame, Import, ImportedGame, NewGame, Show, Shown, make};

use super::sitting::Sitting;

const MAX_RECORD_BYTES: u64 = 8 << 20;

pub(super) fn exported(Shown { state, start, history, .. }: Shown) -> ExportedGame {
    make!(ExportedGame {
        game: Some(state.game),
        rules: Some(state.rules),
        position: Some(start),
        moves: Some(history),
        outcome: state.outcome,
    })
}

impl Sitting {
    pub(super) fn save(&mut self, path: &Path) -> Result<()> {
        let is_expected = self.replaceable.replace(path.to_owned()).is_some_and(|known| known == path);
        ensure!(is_expected || !path.exists(), "{} exists. Save once more to replace it.", path.display());
        let format = registry::games()
            .flat_map(|entry| entry.family.formats)
            .find(|format| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(format.extension)))
            .map(|format| format.name.to_owned());
        let current = exported(self.client.call(&Show::default())?);
        let games = Some(self.earlier.iter().cloned().chain([current]).collect());
        let text = self.client.call(&make!(Export { format, games }))?.text;
        Ok(files::Target::new(path).adopt_if(u64::MAX, |_| true).write(text)?)
    }

    pub(super) fn load(&mut self, path: &Path) -> Result<()> {
        let import =
            make!(Import { text: Some(files::read_text(path, MAX_RECORD_BYTES)?), game: Some(self.game.clone()) });
        let imported = self.client.call(&import).with_context(|| path.display().to_string())?;
        let is_match = imported.games.first().is_some_and(is_of_match);
        if let Some(error) = imported.errors.iter().find(|error| error.index == 1 || is_match) {
            bail!("{}: line {}: {}", path.display(), error.line, error.message);
        }
        let mut games = imported.games.iter();
        let mut record = games.next().context("the file holds no game")?;
        ensure!(record.game == self.game, "{} is a game of {}, not of {}", path.display(), record.game, self.game);
        self.earlier.clear();
        for next in games.filter(|next| is_match && next.rules == imported.games[0].rules) {
            self.set_up(record)?;
            let finished = self.client.call(&Show::default())?;
            if self.next_game().is_none_or(|position| position != next.position) {
                break;
            }
            self.earlier.push(exported(finished));
            record = next;
        }
        // A file that holds more than was taken from it must not be replaced without a word.
        self.replaceable =
            (self.earlier.len() + 1 == imported.games.len() + imported.errors.len()).then(|| path.to_owned());
        self.set_up(record)
    }

    fn set_up(&mut self, record: &ImportedGame) -> Result<()> {
        let ImportedGame { game, rules, position, moves, outcome, .. } = record.clone();
        let opening =
            make!(NewGame { game: Some(game), rules: Some(rules), position: Some(position), moves: Some(moves) });
        let state = self.client.call(&opening)?;
        if let Some(outcome) = outcome.filter(|_| state.outcome.is_none()) {
            let (points, reason) = (Some(outcome.points), Some(outcome.reason));
            self.client.call(&make!(End { winner: outcome.winner, points, reason }))?;
        }
        Ok(())
    }
}

fn is_of_match(record: &ImportedGame) -> bool {
    record.rules.get("match_length").is_some_and(|length| length != 0)
}
