//! Every game of a match or a season in files of bounded size, with the lists that lead to them.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use serde_json::json;
use spielwerk_protocol::Error;

use super::{film::Film, shelf::Shelf};
use crate::{plan::Plan, results::Contest};

const FILMS: &str = "films";
const FILMS_A_PAGE: u64 = 100;
const ROWS_A_PAGE: u64 = 1000;

/// A bot's name, and its version's number if it has versions.
type Player<'a> = (&'a str, Option<u32>);

/// What a library holds.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Catalogue {
    /// It tells a browser's cache this library from another that was at the same address. A report's is the
    /// time of its first game.
    stamp: String,
    bots: Vec<String>,
    /// Places among the bots, with versions.
    players: Vec<(usize, Option<u32>)>,
    /// The length of each shelf: `films`, and the lists `all`, `forfeits` and `bot-N`.
    shelves: BTreeMap<String, u64>,
}

pub(crate) struct Library {
    folder: PathBuf,
    /// A report embeds each shelf's first page, so that a short match is one file, and has no list for each bot.
    is_for_report: bool,
    catalogue: Catalogue,
    shelves: BTreeMap<String, Shelf>,
    film: Film,
    /// Where files that held something else are kept.
    pub(crate) backups: Vec<PathBuf>,
}

impl Library {
    pub(crate) fn new(folder: &Path, stamp: String) -> Self {
        Self {
            folder: folder.to_owned(),
            is_for_report: false,
            catalogue: Catalogue { stamp, ..Catalogue::default() },
            shelves: BTreeMap::new(),
            film: Film::default(),
            backups: Vec::new(),
        }
    }

    pub(crate) fn for_report(folder: &Path) -> Self {
        Self { is_for_report: true, ..Self::new(folder, String::new()) }
    }

    /// Carries on from the catalogue of an earlier [`save`](Self::save), if its files are still there.
    pub(crate) fn resume(folder: &Path, catalogue: Catalogue) -> Option<Self> {
        let library = Self::new(folder, String::new());
        let resumed = |(name, &count): (&String, _)| Some((name.clone(), library.shelf(name).resumed(count)?));
        let shelves = catalogue.shelves.iter().map(resumed).collect::<Option<_>>()?;
        Some(Self { catalogue, shelves, ..library })
    }

    pub(crate) fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    pub(crate) fn games(&self) -> u64 {
        self.catalogue.shelves.get(FILMS).copied().unwrap_or(0)
    }

    /// A bot's place in the catalogue, which never changes.
    pub(crate) fn bot(&mut self, name: &str) -> usize {
        let bots = &mut self.catalogue.bots;
        bots.iter().position(|known| known == name).unwrap_or_else(|| {
            bots.push(name.to_owned());
            bots.len() - 1
        })
    }

    /// Adds the next game. The players are White and Black.
    pub(crate) fn add(&mut self, plan: &Plan, players: [Player<'_>; 2], contest: &Contest) -> Result<(), Error> {
        if self.catalogue.stamp.is_empty() {
            self.catalogue.stamp = contest.began.unwrap_or_default().as_second().to_string();
        }
        if self.games().is_multiple_of(FILMS_A_PAGE) {
            self.film = Film::default();
        }
        let players = players.map(|(name, version)| (self.bot(name), version));
        let [white, black] = players.map(|player| {
            let known = &mut self.catalogue.players;
            known.iter().position(|&other| other == player).unwrap_or_else(|| {
                known.push(player);
                known.len() - 1
            })
        });
        let (number, plies) = (self.games() + 1, contest.games.iter().map(|game| game.moves.len()).sum::<usize>());
        let take = self.film.shoot(plan, contest)?;
        let (reason, end) = (contest.games.last().map(|game| &game.reason), take.games.last().map(|game| &game.end));
        let row = match &contest.forfeit {
            Some(forfeit) => json!([number, white, black, contest.points, plies, reason, forfeit.detail, end]),
            None => json!([number, white, black, contest.points, plies, reason]),
        };
        let film = serde_json::to_string(&(&row, contest.began, take)).expect("a film is JSON");
        self.push(FILMS, &film)?;

        let mut lists = vec!["all".to_owned()];
        lists.extend(contest.forfeit.as_ref().map(|_| "forfeits".to_owned()));
        lists.extend(players.iter().filter(|_| !self.is_for_report).map(|(bot, _)| format!("bot-{bot}")));
        lists.dedup();
        let row = row.to_string();
        lists.iter().try_for_each(|list| self.push(list, &row))
    }

    /// Makes the files hold all that the catalogue promises.
    pub(crate) fn save(&mut self) -> Result<(), Error> {
        self.shelves.values_mut().try_for_each(|shelf| shelf.save(&mut self.backups))
    }

    /// The names and the JSON of the pages that are not files.
    pub(super) fn embedded_pages(&self) -> impl Iterator<Item = (String, String)> {
        self.shelves.iter().filter_map(|(name, shelf)| Some((format!("{name}.0"), shelf.embedded()?)))
    }

    fn push(&mut self, name: &str, json: &str) -> Result<(), Error> {
        if !self.shelves.contains_key(name) {
            self.shelves.insert(name.to_owned(), self.shelf(name));
        }
        *self.catalogue.shelves.entry(name.to_owned()).or_default() += 1;
        self.shelves.get_mut(name).expect("it was just made").push(json, &mut self.backups)
    }

    fn shelf(&self, name: &str) -> Shelf {
        Shelf::new(self.folder.join(name), if name == FILMS { FILMS_A_PAGE } else { ROWS_A_PAGE }, self.is_for_report)
    }
}
