//! Playing the rounds of an EVO season.

use std::{
    collections::BTreeSet,
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use serde_json::json;
use spielwerk_engine::Control;
use spielwerk_evo::{Club, Overrides, Tournament, simulate};
use spielwerk_games::{Rng, text::printable};
use spielwerk_protocol::{Error, ErrorCode, EvoRules};
use spielwerk_resources::{bounds::fresh_seed, settings::text_of};

use super::manager::Manager;
use crate::league::{
    discipline::{Discipline, Member, Trial},
    logs,
    options::Options,
    store::{Place, Round, Store, Terms, Version},
};

pub struct EvoSeason {
    manager: Manager,
    /// The season has at least so many rounds, and one more whenever the entries have changed since the last.
    least_rounds: u64,
    seed: Option<u64>,
    members: Vec<Member>,
    rounds: Vec<Round>,
    played: u64,
}

impl EvoSeason {
    /// In each of the `rounds`, each pairing plays so many `matches`. A program has `time` to answer.
    pub fn new(
        rules: &EvoRules,
        matches: Option<u64>,
        rounds: u64,
        time: Duration,
        seed: Option<u64>,
        options: &Options,
    ) -> Result<Self, Error> {
        let &EvoRules { wp, keeper_sides, sweeper_sides, wp_per_level, rounding, row_ratio, max_back_wp, .. } = rules;
        let rounding = rounding.map(|rounding| text_of(&json!(rounding)).parse()).transpose().map_err(refusal)?;
        let overrides = Overrides {
            wp,
            keeper_sides,
            sweeper_sides,
            wp_per_level,
            rounding,
            row_ratio,
            max_back_wp,
            rounds: matches,
            ..Overrides::default()
        };
        let empty = Tournament::new(None, overrides.clone()).map_err(refusal)?;
        let manager =
            Manager { overrides, rules: *empty.rules(), matches: empty.rounds(), time, sandbox: options.sandbox };
        Ok(Self { manager, least_rounds: rounds, seed, members: Vec::new(), rounds: Vec::new(), played: 0 })
    }

    fn is_round_due(&self) -> bool {
        let last =
            BTreeSet::from_iter(self.rounds.last().iter().flat_map(|round| &round.places).map(|place| place.version));
        let has_news = self.members.iter().any(|member| !last.contains(&member.version.id));
        self.members.len() >= 2 && (has_news || (self.rounds.len() as u64) < self.least_rounds)
    }

    /// `None` if it was interrupted.
    fn play_round(&self, number: u64, store: &Store, control: &Control) -> Result<Option<Vec<Place>>, Error> {
        let (mut clubs, mut places, mut forfeited) = (Vec::new(), Vec::new(), Vec::new());
        for Member { version, candidate } in &self.members {
            let answer = self.manager.lineup(candidate, &self.rounds, control);
            if control.is_stopped() {
                return Ok(None);
            }
            let log = answer.as_ref().map_or_else(|problem| &problem.log, |(_, log)| log);
            if !log.is_empty() {
                logs::append(&store.log_file(version), format!("=== round {number}\n{log}").as_bytes());
            }
            let (name, version, (points, goals)) = (candidate.name.clone(), version.id, Default::default());
            let place = Place { version, name, rank: 0, lineup: None, points, goals, forfeit: None };
            match answer {
                Ok((lineup, _)) => {
                    clubs.push(Club { name: format!("club {version}"), lineup });
                    places.push(Place { lineup: Some(lineup.into()), ..place });
                }
                Err(problem) => forfeited.push(Place { forfeit: Some(printable(&problem.reason)), ..place }),
            }
        }
        let tournament = Tournament::new(None, Overrides { clubs: Some(clubs), ..self.manager.overrides.clone() });
        let seed = self.seed.map_or_else(fresh_seed, |seed| Rng::new(seed, number).seed());
        let one_thread = spielwerk_evo::Control { threads: 1, stop: &AtomicBool::new(false) };
        let table = simulate(&tournament.map_err(refusal)?, seed, one_thread, |_| {}, |_| {});

        // Whoever has no line-up loses all its matches, without goals. So every round is worth the same.
        let per_opponent = 2 * self.manager.matches;
        let (walkovers, all) = (per_opponent * forfeited.len() as u64, per_opponent * (self.members.len() as u64 - 1));
        let placed = table.rows.iter().map(|row| {
            let ([won, lost], goals) = (row.points.map(|points| points as u64), row.goals.unwrap_or_default());
            Place {
                points: [won + walkovers, lost],
                goals: goals.map(|goals| goals as u64),
                ..places[row.club].clone()
            }
        });
        let last = forfeited.iter().map(|place| Place { points: [0, all], ..place.clone() });
        Ok(Some((1..).zip(placed.chain(last)).map(|(rank, place)| Place { rank, ..place }).collect()))
    }

    fn matches_a_round(&self) -> u64 {
        self.manager.matches * (self.members.len() * self.members.len().saturating_sub(1) / 2) as u64
    }
}

impl Discipline for EvoSeason {
    const TAKES_FILES: bool = true;

    fn terms(&self) -> Terms {
        let rules = self.manager.rules_as_json();
        let rules =
            rules.as_object().into_iter().flatten().map(|(name, value)| (format!("rule {name}"), text_of(value)));
        let others = [
            ("games", self.manager.matches.to_string()),
            ("movetime", format!("{} ms", self.manager.time.as_millis())),
        ];
        let settings = rules.chain(others.map(|(name, value)| (name.to_owned(), value))).collect();
        Terms { game: "evo".to_owned(), plan: None, settings }
    }

    fn resume(&mut self, store: &Store, _: &Control) -> Result<Vec<Version>, Error> {
        self.rounds = store.rounds()?;
        Ok(Vec::new())
    }

    fn trial(&self) -> Trial {
        let manager = self.manager.clone();
        Arc::new(move |candidate, control| manager.trial(candidate, control))
    }

    fn seat(&mut self, members: Vec<Member>, _: &Store) -> Result<(), Error> {
        self.members = members;
        Ok(())
    }

    fn step(&mut self, store: &Store, control: &Control, _: &mut dyn FnMut(&str)) -> Result<bool, Error> {
        let number = self.rounds.len() as u64 + 1;
        if self.is_round_due()
            && let Some(places) = self.play_round(number, store, control)?
        {
            store.add_round(number, &places)?;
            self.rounds.push(Round { number, time: jiff::Timestamp::now(), places });
            self.played += self.matches_a_round();
        }
        Ok(self.is_round_due())
    }

    fn progress(&self) -> (u64, Option<u64>) {
        (self.played, Some(self.least_rounds.saturating_sub(self.rounds.len() as u64) * self.matches_a_round()))
    }

    fn close(&mut self, _: &Store) -> Result<(), Error> {
        Ok(())
    }
}

fn refusal(error: spielwerk_evo::Error) -> Error {
    Error::new(ErrorCode::BadRequest, error.to_string())
}
