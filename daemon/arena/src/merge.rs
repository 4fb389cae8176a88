//! The results of one or more output folders together, without playing.

use std::{
    collections::HashSet,
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
};

use serde_json::json;
use spielwerk_files::Lock;
use spielwerk_protocol::{Error, ErrorCode, MatchSummary};
use spielwerk_resources::{BotSpec, wire::file_error};

use crate::{
    build,
    folder::JOURNAL,
    journal::Journal,
    plan::Plan,
    report::{Games, Reports, backup_notes},
    results::PairResult,
    resume,
    summary::summary,
    tally::Tally,
};

/// Matches under the same conditions. Bots of the same name are one bot, and must be the same build.
pub struct Merged {
    /// It has the bots of all the parts.
    plan: Plan,
    parts: Vec<Part>,
}

struct Part {
    folder: PathBuf,
    journal: Journal,
    plan: Plan,
    /// The places of its bots among all.
    places: Vec<usize>,
}

impl Merged {
    pub fn open(folders: &[PathBuf]) -> Result<Self, Error> {
        let mut merged: Option<Self> = None;
        for folder in folders {
            let refusal = |cause: String| Error::new(ErrorCode::BadFile, format!("{}: {cause}", folder.display()));
            if folder.is_dir() && !folder.join(JOURNAL).exists() {
                let inner = folder.read_dir().into_iter().flatten().flatten().map(|item| item.path());
                let advice = match inner.filter(|inner| inner.join(JOURNAL).exists()).min() {
                    Some(inner) => format!("{} is one", inner.display()),
                    None => "A merged report has none, so name the folders that it was made from".to_owned(),
                };
                return Err(refusal(format!("it has no {JOURNAL}, and so is no match's own folder. {advice}")));
            }
            let journal = Journal::read(&folder.join(JOURNAL))?;
            let plan = journal.plan().ok_or_else(|| refusal("no match has begun there".to_owned()))?.clone();
            let merged = merged.get_or_insert_with(|| Self { plan: plan.clone(), parts: Vec::new() });
            let places =
                merged.admit(&plan).map_err(|cause| refusal(format!("it does not go with the others: {cause}")))?;
            merged.parts.push(Part { folder: folder.clone(), journal, plan, places });
        }
        merged.ok_or_else(|| Error::new(ErrorCode::BadRequest, "no folder was given"))
    }

    /// Gives the places of another plan's bots, and adds those that are new.
    fn admit(&mut self, other: &Plan) -> Result<Vec<usize>, String> {
        // Seeds, books and pairings only decide which games are played, and not what a game's result means.
        let conditions = |plan: &Plan| Plan {
            rules: plan.rules.clone(),
            game: plan.game.clone(),
            host_eval: plan.host_eval,
            tables: plan.tables.clone(),
            max_plies: plan.max_plies,
            resign: plan.resign.clone(),
            draw: plan.draw.clone(),
            ..self.plan.clone()
        };
        resume::difference(&conditions(other), &self.plan).map_or(Ok(()), Err)?;
        let places = other.bots.iter().map(|bot| self.place_of(bot)).collect::<Result<Vec<_>, _>>()?;
        if other.sprt != self.plan.sprt || places != [0, 1] {
            self.plan.sprt = None;
        }
        self.plan.gauntlet &= other.gauntlet && places[0] == 0;
        Ok(places)
    }

    fn place_of(&mut self, bot: &BotSpec) -> Result<usize, String> {
        let Some(place) = self.plan.bots.iter().position(|known| known.name == bot.name) else {
            self.plan.bots.push(bot.clone());
            return Ok(self.plan.bots.len() - 1);
        };
        let known = &self.plan.bots[place];
        // The same file may lie at another path on another machine.
        let files = |bot: &BotSpec| HashSet::<String>::from_iter(bot.build.inputs.values().cloned());
        let (old, new) = (files(known), files(bot));
        let has_same_files = known.build.program == bot.build.program && (old.is_subset(&new) || new.is_subset(&old));
        let is_same_bot =
            known.location == bot.location || known.build.program.is_some() && known.location.program().is_some();
        match build::change(&known.build, &bot.build) {
            Some(_) if !has_same_files => Err(format!("its bot `{}` is another build", bot.name())),
            _ if !is_same_bot || known.options != bot.options || known.limits != bot.limits => {
                Err(format!("its bot `{}` has other options or limits", bot.name()))
            }
            _ => Ok(place),
        }
    }

    /// Counts every game once, and writes the summary, the report and the games into `out`. Without that, a single
    /// folder gets its own files anew. Also gives what the user should know of the files.
    pub fn report(mut self, out: Option<&Path>) -> Result<(MatchSummary, Vec<String>), Error> {
        let own = self.parts.first().filter(|_| self.parts.len() == 1).map(|part| part.folder.clone());
        let is_own = |out: &Path| own.as_ref().is_some_and(|own| own.canonicalize().ok() == out.canonicalize().ok());
        if let Some(out) = out.filter(|out| out.join(JOURNAL).exists() && !is_own(out)) {
            let message =
                format!("{} holds a match, whose files these would replace; use another --out", out.display());
            return Err(Error::new(ErrorCode::BadRequest, message));
        }
        let (mut notes, place) = (Vec::new(), out.or(own.as_deref()));
        let (place, _lock) = match place.map(Lock::folder).transpose() {
            Ok(lock) => (place, lock),
            // The match may still be running, or the folder may be another user's.
            Err(error) if out.is_none() => {
                notes.push(format!("no file is written: {error}"));
                (None, None)
            }
            Err(error) => return Err(file_error(error)),
        };
        let mut games = place.map(|place| Games::new(place, &self.plan)).transpose()?;
        let mut reports = place.map(|place| Reports::new(place).adopted());
        let (mut tally, plan) = (Tally::new(&self.plan), &self.plan);
        let (seeds, hasher, mut seen) =
            (Vec::from_iter(self.parts.iter().map(|part| part.plan.seed)), RandomState::new(), HashSet::new());
        for Part { journal, plan: own, places, .. } in &mut self.parts {
            let shares_seed = seeds.iter().filter(|&&seed| seed == own.seed).count() > 1;
            journal.replay(|result| {
                let bots = own.bots_of(result.pair).map(|bot| places[bot]);
                if shares_seed && !seen.insert(hasher.hash_one(identity(own, bots, &result))) {
                    return Ok(());
                }
                tally.add_verified(bots, &result)?;
                reports.iter_mut().try_for_each(|reports| reports.add(plan, bots, &result))?;
                games.iter_mut().try_for_each(|games| games.add(plan, bots, &result))
            })?;
        }
        if self.parts.len() > 1 {
            tally.close(self.parts.iter().map(|part| part.plan.clone()).collect());
        }
        let summary = summary(&tally, true);
        if let Some((mut reports, games)) = reports.zip(games) {
            reports.write(&tally, &summary)?;
            notes.extend(backup_notes([reports.take_backups(), games.finish()?].concat()));
        }
        Ok((summary, notes))
    }
}

/// What a pair has in common with itself in a copy of its folder, or in another run with the same seed.
fn identity(plan: &Plan, bots: [usize; 2], result: &PairResult) -> String {
    let games = result.contests.iter().flat_map(|contest| &contest.games);
    let moves = Vec::from_iter(games.map(|game| (&game.position, &game.moves)));
    json!([plan.seed, result.pair / plan.pairing_count(), bots, moves]).to_string()
}
