//! A season as static pages: `index.html` in the season's folder, and all else in `site` beside it.

mod boards;
mod entry;
mod evo;
mod layout;
mod replays;

use std::{
    fs,
    path::{Path, PathBuf},
};

use spielwerk_files::Target;
use spielwerk_protocol::{Error, ErrorCode};
use spielwerk_resources::wire::file_error;

use self::{
    layout::{FOLDER, INDEX, Layout, Pages},
    replays::Replays,
};
use super::store::Season;
use crate::report::{
    backup_notes, is_document,
    page_frame::STYLE,
    viewer::{self, write_made},
};

const MAX_PAGE_BYTES: u64 = 1 << 28;
const ASSET_MARK: &str = "/* Written by Spielwerk */\n";

pub struct Site {
    out: PathBuf,
    /// `None` until it has been read from the files, and again after a failure.
    replays: Option<Replays>,
}

impl Site {
    /// Refuses a folder whose `index.html` is somebody else's.
    pub fn new(out: &Path) -> Result<Self, Error> {
        let index = Target::new(out.join(INDEX)).adopt_if(MAX_PAGE_BYTES, is_document);
        if index.path().exists() {
            index.check_free().map_err(file_error)?;
        }
        Ok(Self { out: out.to_owned(), replays: None })
    }

    /// Brings the site up to date, and gives what the user should know of its files. Each game is drawn only once,
    /// also from one run to the next.
    pub fn refresh(&mut self, season: &Season) -> Result<Vec<String>, Error> {
        // The games are counted first, so that every player in them is among the versions.
        let (games, terms, versions) = (season.game_count()?, season.terms()?, season.versions()?);
        let (layout, folder) = (Layout::new(&terms, &versions), self.out.join(FOLDER));
        let mut backups = Vec::new();
        for (name, text) in [("site.css", [STYLE, viewer::STYLE].concat()), ("site.js", viewer::script())] {
            let is_asset = |old: &[u8]| old.starts_with(ASSET_MARK.as_bytes());
            backups.extend(write_made(&folder.join(name), &(ASSET_MARK.to_owned() + &text), is_asset)?);
        }
        let logs = entry::logs(&layout, season)?;
        self.write(&logs, &mut backups)?;
        let Some(plan) = &terms.plan else {
            let pages = evo::pages(&layout, season, &logs)?;
            self.write(&pages, &mut backups)?;
            self.remove_others([&logs, &pages])?;
            return Ok(backup_notes(backups));
        };

        let mut replays = self.replays.take().map_or_else(|| Replays::open(&folder, season), Ok)?;
        // A long backlog goes in batches, so that the standings are there at once and a kill loses little.
        let mut is_behind = true;
        while is_behind {
            is_behind = replays.draw_batch(season, plan, &versions, games)?;
            let pages = boards::pages(&layout, season, games, &mut replays.library, &logs)?;
            replays.save(season)?;
            self.write(&pages, &mut backups)?;
            self.remove_others([&logs, &pages])?;
        }
        backups.append(&mut replays.library.backups);
        self.replays = Some(replays);
        Ok(backup_notes(backups))
    }

    fn write(&self, pages: &Pages, backups: &mut Vec<PathBuf>) -> Result<(), Error> {
        for (name, text) in pages {
            let folder = if name == INDEX { self.out.clone() } else { self.out.join(FOLDER) };
            backups.extend(write_made(&folder.join(name), text, is_document)?);
        }
        Ok(())
    }

    /// Removes the pages of ours that the site no longer has, above all the logs that are no longer published.
    fn remove_others(&self, kept: [&Pages; 2]) -> Result<(), Error> {
        let folder = self.out.join(FOLDER);
        let failed = |error| Error::new(ErrorCode::Internal, format!("cannot tidy {}: {error}", folder.display()));
        for file in fs::read_dir(&folder).map_err(failed)? {
            let file = file.map_err(failed)?;
            let name = file.file_name().to_string_lossy().into_owned();
            let is_stale = name.ends_with(".html") && !kept.iter().any(|pages| pages.contains_key(&name));
            if is_stale && fs::read(file.path()).is_ok_and(|old| is_document(&old)) {
                fs::remove_file(file.path()).map_err(failed)?;
            }
        }
        Ok(())
    }
}
