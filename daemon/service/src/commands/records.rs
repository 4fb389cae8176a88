//! The games that `export` and `analyse` are given.

use spielwerk_games::record::Record;
use spielwerk_protocol::{Error, Export, Exported, ExportedGame, NamesPosition};

use super::Session;
use crate::records::{MAX_RECORDS, complete, too_many_records, write_records};

impl Session {
    pub(crate) fn export(&self, request: &Export) -> Result<Exported, Error> {
        let records = match &request.games {
            Some(games) => self.records(games)?,
            None => {
                let states = self.earlier.iter().map(|state| &**state).chain([self.current()?]);
                states.map(|state| Record::new(state.duplicate(), Vec::new())).collect()
            }
        };
        write_records(&records, request.format.as_deref())
    }

    pub(super) fn records(&self, games: &[ExportedGame]) -> Result<Vec<Record>, Error> {
        if games.len() > MAX_RECORDS {
            return Err(too_many_records());
        }
        let record = |game: &ExportedGame| complete(self.query(game.place())?.into_owned(), game);
        let placed = |(index, game)| record(game).map_err(|error| error.at(format_args!("games[{index}]")));
        games.iter().enumerate().map(placed).collect()
    }
}
