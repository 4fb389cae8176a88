//! Writes games that the reader, and other programs, take back.

use super::{Dialect, lexer::is_one_word};
use crate::{
    Color, Error, Table,
    record::Record,
    tags::{self, Tags, tag},
    text::excerpt,
};

const LINE_WIDTH: usize = 80;

impl Dialect {
    pub(crate) fn write(&self, records: &[Record]) -> Result<String, Error> {
        let games = records.iter().map(|record| Ok(self.header(record)? + "\n" + &self.movetext(&*record.table)));
        Ok(games.collect::<Result<Vec<_>, Error>>()?.join("\n"))
    }

    fn header(&self, Record { table, tags }: &Record) -> Result<String, Error> {
        let mut derived: Tags = vec![("Result".into(), self.result(&**table).into())];
        let declared = table.outcome().filter(|outcome| table.was_ended() && outcome.reason != "recorded");
        derived.extend(declared.map(|outcome| ("Termination".into(), outcome.reason.to_string())));
        let own = (self.describe)(&**table);
        let starts_as_usual = (self.open)(&own).is_ok_and(|usual| usual.position() == table.start_position());
        derived.extend(own);
        derived.extend((!starts_as_usual).then(|| ("FEN".into(), table.start_position())));

        tags::check(tags)?;
        if let Some((name, _)) = tags.iter().find(|(name, _)| !is_one_word(name)) {
            let name = excerpt(name);
            return Err(Error::Refused(format!("the tag name `{name}` may only hold letters, digits and `_`")));
        }
        let mut kept = tags::without(tags, self.own_tags);
        kept.retain(|(name, _)| tag(&derived, name).is_none());
        Ok(kept.iter().chain(&derived).map(|(name, value)| tags::write(name, value)).collect())
    }

    fn movetext(&self, table: &dyn Table) -> String {
        let starts_with = table.start_position().chars().next().and_then(Color::from_letter);
        let skipped = usize::from(starts_with != Some(self.first));
        let moves = table.history().into_iter().zip(skipped..).map(|(text, ply)| match ply {
            _ if ply % 2 == 0 => format!("{}. {text}", ply / 2 + 1),
            _ if ply == skipped => format!("1... {text}"),
            _ => text,
        });
        let mut lines: Vec<String> = Vec::new();
        for word in moves.chain([self.result(table).to_owned()]) {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() < LINE_WIDTH => *line += &format!(" {word}"),
                _ => lines.push(word),
            }
        }
        lines.join("\n") + "\n"
    }

    fn result(&self, table: &dyn Table) -> &'static str {
        match table.outcome().map(|outcome| outcome.winner) {
            None => "*",
            Some(None) => "1/2-1/2",
            Some(Some(winner)) if winner == self.first => "1-0",
            Some(Some(_)) => "0-1",
        }
    }
}
