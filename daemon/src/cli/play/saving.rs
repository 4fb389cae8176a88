//! Saving a game, or all the games of a match.

use std::path::Path;

use anyhow::{Result, bail};
use spielwerk_engine::registry;
use spielwerk_files::{Error, Target};
use spielwerk_protocol::{Export, ExportedGame, Show, make};

use super::{
    record::continued,
    sitting::{Home, Sitting},
};
use crate::cli::output;

impl Sitting {
    pub(super) fn save(&mut self, path: &Path) -> Result<()> {
        let format = registry::games()
            .flat_map(|entry| entry.family.formats)
            .find(|format| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(format.extension)))
            .map(|format| format.name.to_owned());
        let current = continued(self.kept.loaded.as_ref(), self.client.call(&Show::default())?);
        let games = Vec::from_iter(self.kept.earlier.iter().cloned().chain([current]));
        let exported = self.client.call(&make!(Export { format, games: Some(games.clone()) }))?;

        let home = self.kept.home.as_ref().filter(|home| home.target.path() == path);
        let is_meant = self.kept.warned_of.take().is_some_and(|warned| warned == path) || home.is_some();
        // After `undo` the file has moves that the game has not, and is no longer ours to replace.
        let mut target =
            home.filter(|home| goes_on(&home.games, &games)).map_or(Target::new(path), |home| home.target.clone());
        let backup = match target.write(&exported.text) {
            Err(Error::Occupied(_)) if is_meant => target.write_with_backup(&exported.text)?,
            Err(Error::Occupied(_)) => {
                self.kept.warned_of = Some(path.to_owned());
                bail!(
                    "{} exists. Save once more to replace it and keep a backup, or name another file.",
                    path.display()
                );
            }
            written => written.map(|()| None)?,
        };
        self.kept.home = Some(Home { target, games });
        let kept = backup.map(|backup| format!(" The earlier file is kept as {}.", backup.display()));
        let saved = format!("Saved {}.{}", path.display(), kept.unwrap_or_default());
        [saved]
            .iter()
            .chain(exported.dropped.iter().flatten())
            .try_for_each(|line| output::line(output::printable(line)))
    }
}

/// Whether `now` has every move of `before`.
fn goes_on(before: &[ExportedGame], now: &[ExportedGame]) -> bool {
    let moves = |game: &ExportedGame| game.moves.clone().unwrap_or_default();
    before.len() <= now.len() && before.iter().zip(now).all(|(before, now)| moves(now).starts_with(&moves(before)))
}
