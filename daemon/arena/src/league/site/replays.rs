//! The season's games in the viewer's library, and the note from which a later run carries on.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use serde_json::json;
use spielwerk_protocol::{Error, ErrorCode};

use super::layout::REPLAYS;
use crate::{
    league::store::{Season, Selection, Version},
    plan::Plan,
    report::viewer::{Catalogue, Library, remove_pages, write_made},
};

const BATCH: u64 = 20_000;
const VERSION: u32 = 1;

pub(super) struct Replays {
    pub(super) library: Library,
    note: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Note {
    replays_version: u32,
    /// The last game that was drawn. If the season does not have it, this is another season's library.
    last: String,
    catalogue: Catalogue,
}

impl Replays {
    /// Begins anew if the files are missing, damaged, or not this season's.
    pub(super) fn open(site: &Path, season: &Season) -> Result<Self, Error> {
        let folder = site.join(REPLAYS);
        let note = folder.join("drawn.json");
        let noted = fs::read(&note).ok().and_then(|bytes| serde_json::from_slice::<Note>(&bytes).ok());
        if let Some(Note { replays_version: VERSION, last, catalogue }) = noted
            && let Some(library) = Library::resume(&folder, catalogue)
            && last == describe(season, library.games())?
        {
            return Ok(Self { library, note });
        }
        remove_pages(&folder)?;
        Ok(Self { library: Library::new(&folder, jiff::Timestamp::now().as_millisecond().to_string()), note })
    }

    /// Draws the next of the season's first `games`, and says whether more remain.
    pub(super) fn draw_batch(
        &mut self,
        season: &Season,
        plan: &Plan,
        versions: &[Version],
        games: u64,
    ) -> Result<bool, Error> {
        let players: HashMap<_, _> = versions.iter().map(|it| (it.id, (&*it.entry, Some(it.number)))).collect();
        for id in self.library.games() + 1..=games.min(self.library.games() + BATCH) {
            let damaged = |cause: &str| Error::new(ErrorCode::BadFile, format!("the season's game {id}: {cause}"));
            let (game, contest) = season.game(id)?.ok_or_else(|| damaged("it is missing"))?;
            let player = |version| players.get(version).copied().ok_or_else(|| damaged("its player is unknown"));
            self.library.add(plan, [player(&game.white)?, player(&game.black)?], &contest)?;
        }
        Ok(self.library.games() < games)
    }

    pub(super) fn save(&mut self, season: &Season) -> Result<(), Error> {
        self.library.save()?;
        let (last, catalogue) = (describe(season, self.library.games())?, self.library.catalogue().clone());
        let text = json!(Note { replays_version: VERSION, last, catalogue }).to_string();
        let backup = write_made(&self.note, &text, |old| old.starts_with(br#"{"replays_version":"#))?;
        self.library.backups.extend(backup);
        Ok(())
    }
}

/// What tells a game from that of the same number in another season. There is no game 0.
fn describe(season: &Season, id: u64) -> Result<String, Error> {
    let game = season.games(Selection::All, id.saturating_sub(1), id.min(1))?.pop();
    Ok(json!(game.map(|game| (game.white, game.black, game.points, game.plies, game.began))).to_string())
}
