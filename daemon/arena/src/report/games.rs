//! A match's games on file: all in one, or each in its own where the format holds only one.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use spielwerk_files::{Draft, Target};
use spielwerk_games::record::{Format, Record};
use spielwerk_protocol::{Error, ErrorCode};
use spielwerk_resources::{
    lookup,
    wire::{file_error, game_error},
};

use super::records::records;
use crate::{plan::Plan, results::PairResult};

pub(crate) struct Games {
    format: &'static Format,
    /// The one file, or the folder of the many.
    place: Target,
    collection: Option<Draft>,
    count: u64,
    backups: Vec<PathBuf>,
}

impl Games {
    /// Refuses a folder in which something else has the games' place.
    pub(crate) fn check_free(folder: &Path, plan: &Plan) -> Result<(), Error> {
        let format = record_format(plan)?;
        let place = place(folder, format);
        let first = if format.holds_many { place } else { numbered(&place, 1, format) };
        if first.exists() { Target::new(first).check_free().map_err(file_error) } else { Ok(()) }
    }

    pub(crate) fn new(folder: &Path, plan: &Plan) -> Result<Self, Error> {
        let format = record_format(plan)?;
        let place = Target::new(place(folder, format));
        let collection = match format.holds_many {
            true => Some(place.draft().map_err(file_error)?),
            false => {
                fs::create_dir_all(place.path()).map(|()| None).map_err(|error| unwritable(place.path(), error))?
            }
        };
        Ok(Self { format, place, collection, count: 0, backups: Vec::new() })
    }

    /// `bots` are White and Black of the pair's first game.
    pub(crate) fn add(&mut self, plan: &Plan, [first, second]: [usize; 2], result: &PairResult) -> Result<(), Error> {
        for (contest, bots) in result.contests.iter().zip([[first, second], [second, first]]) {
            self.count += 1;
            let text = (self.format.write)(&records(plan, self.count, bots, contest)?).map_err(game_error)?;
            match &mut self.collection {
                Some(file) => writeln!(file, "{text}").map_err(|error| unwritable(self.place.path(), error))?,
                None => {
                    let path = numbered(self.place.path(), self.count, self.format);
                    if !fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
                        self.backups.extend(Target::new(path).write_with_backup(text).map_err(file_error)?);
                    }
                }
            }
        }
        Ok(())
    }

    /// Gives the backups of the files that somebody had changed.
    pub(crate) fn finish(mut self) -> Result<Vec<PathBuf>, Error> {
        if let Some(draft) = self.collection {
            self.backups.extend(self.place.commit_with_backup(draft).map_err(file_error)?);
        }
        Ok(self.backups)
    }
}

fn place(folder: &Path, format: &Format) -> PathBuf {
    folder.join("games").with_extension(if format.holds_many { format.extension } else { "" })
}

fn numbered(folder: &Path, number: u64, format: &Format) -> PathBuf {
    folder.join(format!("{number:06}.{}", format.extension))
}

fn unwritable(path: &Path, error: std::io::Error) -> Error {
    Error::new(ErrorCode::Internal, format!("cannot write {}: {error}", path.display()))
}

/// The game's usual format if it can hold these rules and start positions, and else its own, which holds any.
fn record_format(plan: &Plan) -> Result<&'static Format, Error> {
    let formats = lookup::find_game(&plan.game)?.family.formats;
    let sample = [Record::new(plan.open(None)?, Vec::new())];
    let candidates = formats.iter().filter(|format| format.holds_many || plan.openings.is_none());
    Ok(lookup::first_fitting(candidates, |format| (format.write)(&sample)).map_err(game_error)?.0)
}
