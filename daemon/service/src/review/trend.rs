//! How one player's rating develops over many files.

use std::collections::HashMap;

use serde::Serialize;
use spielwerk_games::text::suggest;
use spielwerk_protocol::{Performance, Settings};

use super::performance::by_name;

/// The running rating is that of so many files, up to and including each.
const WINDOW: usize = 10;

/// One file's games, summed up.
pub struct Session {
    pub file: String,
    /// As `2024-05-11 20.10`, as far as it is known.
    pub date: String,
    pub players: Vec<Performance>,
}

impl Session {
    /// The date that a game's tags give, in a form that sorts.
    pub fn date_of(tags: &Settings) -> String {
        let tag = |names: [&str; 2]| names.iter().find_map(|name| tags.get(*name)?.as_str()).unwrap_or_default();
        let numbers =
            tag(["Date", "EventDate"]).split(['.', '-', '/']).map_while(|part| part.trim().parse::<u32>().ok());
        let date = match numbers.collect::<Vec<_>>()[..] {
            [year @ 1000..=9999, month, day] | [day, month, year @ 1000..=9999] => {
                format!("{year}-{month:02}-{day:02}")
            }
            [year @ 1000..=9999, month] => return format!("{year}-{month:02}"),
            [year @ 1000..=9999] => return year.to_string(),
            _ => return String::new(),
        };
        format!("{date} {}", tag(["Time", "EventTime"]).replace('.', ":")).trim_end().to_owned()
    }
}

#[derive(Serialize)]
pub struct Trend {
    /// The player's totals over all files.
    pub total: Performance,
    /// The files that the player has a rating in, oldest first.
    pub files: Vec<Point>,
}

#[derive(Serialize)]
pub struct Point {
    pub file: String,
    pub date: String,
    pub opponents: Vec<String>,
    pub performance: Performance,
    /// The rating over this file and the nine before it.
    pub running_rating: f64,
}

impl Trend {
    /// The trend of `player`, or else of the name that is in most files.
    pub fn new(mut sessions: Vec<Session>, player: Option<&str>) -> Result<Self, String> {
        sessions.sort_by(|one, other| one.date.cmp(&other.date));
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let rated = sessions.iter().flat_map(|session| &session.players).filter(|it| it.rating.is_some());
        rated.for_each(|player| *counts.entry(&player.name).or_default() += 1);
        let mut names: Vec<&str> = counts.keys().copied().collect();
        names.sort_by_key(|name| (std::cmp::Reverse(counts[name]), *name));
        let name = match player {
            Some(wanted) => {
                names.iter().find(|name| name.to_lowercase() == wanted.to_lowercase()).ok_or_else(|| {
                    format!(
                        "nobody in these files is called `{wanted}`{}",
                        suggest(wanted, names.iter().copied().take(20))
                    )
                })?
            }
            None => names.first().ok_or("these files hold no move to rate")?,
        };

        let mut files: Vec<Point> = Vec::new();
        for Session { file, date, players } in &sessions {
            let Some(own) = players.iter().find(|it| it.name == *name && it.rating.is_some()) else { continue };
            let recent = files.iter().rev().take(WINDOW - 1).map(|point| &point.performance).chain([own]);
            let running_rating = by_name(recent)[0].rating.unwrap_or_default();
            let opponents = players.iter().filter(|it| it.name != *name).map(|it| it.name.clone()).collect();
            files.push(Point {
                file: file.clone(),
                date: date.clone(),
                opponents,
                performance: own.clone(),
                running_rating,
            });
        }
        Ok(Self { total: by_name(files.iter().map(|point| &point.performance)).remove(0), files })
    }

    pub const HEADINGS: [&str; 7] = ["date", "file", "against", "decisions", "points", "rating", "last 10"];

    /// A row of cells under the [headings](Self::HEADINGS) for each file.
    pub fn rows(&self) -> impl Iterator<Item = Vec<String>> {
        self.files.iter().map(|Point { file, date, opponents, performance, running_rating }| {
            let against =
                if let [only] = &opponents[..] { only.clone() } else { format!("{} players", opponents.len()) };
            let [rating, running] =
                [performance.rating.unwrap_or_default(), *running_rating].map(|it| format!("{it:.1}"));
            let (decisions, points) = (performance.decisions.to_string(), format!("{:+}", performance.points));
            vec![date.clone(), file.clone(), against, decisions, points, rating, running]
        })
    }

    /// The rating of the earlier half of the files beside that of the later half.
    pub fn sentence(&self) -> String {
        let rating = |files: &[Point]| by_name(files.iter().map(|it| &it.performance)).first().and_then(|it| it.rating);
        let (earlier, later) = self.files.split_at(self.files.len() / 2);
        match (rating(earlier), rating(later).unwrap_or_default()) {
            (Some(first), second) => format!(
                "{} has a rating of {first:.1} in the earlier half of {} files, and of {second:.1} in the later half.",
                self.total.name,
                self.files.len(),
            ),
            (None, only) => format!("{} has a rating of {only:.1} in one file.", self.total.name),
        }
    }
}
