//! What every game of a season is played under.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use serde_json::json;
use spielwerk_engine::{Control, Limits};
use spielwerk_host::entry::Problem;
use spielwerk_protocol::{Error, Match, Opening};
use spielwerk_resources::{BotSpec, Build, Location, Log, Resources, Sandbox, settings::text_of};

use crate::{
    build,
    league::{discipline::Candidate, logs, store::Terms},
    plan::Plan,
    request, roster,
};

#[derive(Clone)]
pub(super) struct Contract {
    /// It has no bots.
    pub(super) plan: Plan,
    pub(super) resources: Resources,
    /// What all entries' specs have in common.
    entry: BotSpec,
    has_given_seed: bool,
}

impl Contract {
    /// Also gives the reference bots with their limits, and the book of openings.
    pub(super) fn new(
        request: &Match,
        mut references: Vec<BotSpec>,
        sandbox: Option<Sandbox>,
        resources: &Resources,
    ) -> Result<(Self, Vec<BotSpec>, Vec<Opening>), Error> {
        let host_eval = Some(request.host_eval == Some(true));
        let entry =
            BotSpec { sandbox, host_eval, ..BotSpec::new(Location::Entry(PathBuf::new()), Default::default())? };
        let (mut plan, book) = request::plan(request, vec![entry.clone(), entry], resources)?;
        let entry = std::mem::take(&mut plan.bots).remove(0);
        for place in 0..references.len() {
            request::check_bot(&references[place], &references[..place], resources, &plan.game)
                .map_err(|error| error.at("--bot"))?;
            let bot = &mut references[place];
            bot.limits = if bot.limits == Limits::default() { entry.limits } else { bot.limits };
            bot.sandbox = sandbox.filter(|_| matches!(bot.location, Location::Entry(_)));
        }
        // The seed is published with the season, so the dice must not come from it.
        let plan = Plan {
            games: None,
            secret_dice: true,
            paired_dice: false,
            luck: false,
            host_eval: true,
            skip_broken: true,
            ..plan
        };
        let contract = Self { plan, resources: resources.clone(), entry, has_given_seed: request.seed.is_some() };
        Ok((contract, references, book))
    }

    pub(super) fn terms(&self) -> Terms {
        let (plan, Limits { depth, nodes, movetime, clock }) = (&self.plan, self.entry.limits);
        let milliseconds = |time: Duration| format!("{} ms", time.as_micros() as f64 / 1000.0);
        let clock = clock.map(|clock| {
            let moves = clock.moves_to_go.map_or(String::new(), |moves| format!("{moves}/"));
            let delay = if clock.delay.is_zero() { String::new() } else { format!("d{}", clock.delay.as_secs_f64()) };
            format!("{moves}{}+{}{delay}", clock.time.as_secs_f64(), clock.increment.as_secs_f64())
        });
        let generated = if plan.unbalanced { "unbalanced" } else { "balanced" };
        let settings = [
            ("depth", depth.map(|depth| depth.to_string())),
            ("nodes", nodes.map(|nodes| nodes.to_string())),
            ("movetime", movetime.map(milliseconds)),
            ("tc", clock),
            ("time-margin", Some(milliseconds(plan.time_margin))),
            ("stall-time", Some(milliseconds(plan.stall_time))),
            ("max-plies", Some(plan.max_plies.to_string())),
            ("openings", Some(plan.openings.as_ref().map_or(generated.to_owned(), |digest| format!("book {digest}")))),
            ("host-eval", self.entry.host_eval.map(|lent| lent.to_string())),
            ("tables", Some(plan.tables.join(" ")).filter(|tables| !tables.is_empty())),
            ("seed", self.has_given_seed.then(|| plan.seed.to_string())),
        ];
        let mut settings =
            BTreeMap::from_iter(settings.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))));
        settings.extend(plan.rules.iter().map(|(name, value)| (format!("rule {name}"), text_of(value))));
        Terms { game: plan.game.clone(), plan: Some(plan.clone()), settings }
    }

    pub(super) fn spec(&self, Candidate { name, origin, snapshot }: &Candidate) -> BotSpec {
        let build = Build { program: Some(snapshot.digest.clone()), ..Build::default() };
        BotSpec { name: Some(name.clone()), location: Location::Entry(origin.clone()), build, ..self.entry.clone() }
    }

    pub(super) fn trial(&self, candidate: &Candidate, control: &Control) -> Result<&'static str, Problem> {
        candidate.snapshot.build(self.entry.sandbox, control)?;
        let (file, state) = (tempfile::NamedTempFile::new()?, self.plan.open(None).map_err(Problem::new)?);
        let conditions = self.plan.conditions(Some(Log { path: file.path().into(), trace: false }));
        let started = self.resources.start(&self.spec(candidate), &conditions, &*state, control);
        let ready = started.and_then(|mut bot| bot.prepare(&*state, control));
        let log = String::from_utf8_lossy(&logs::end_of(file.path())?).into_owned();
        ready.map(|()| candidate.snapshot.kind()).map_err(|error| Problem { reason: error.to_string(), log })
    }

    /// Starts and names the reference bots, and gives each with the digest of its build, its options and its limits.
    pub(super) fn introduce(&self, mut bots: Vec<BotSpec>, control: &Control) -> Result<Vec<(BotSpec, String)>, Error> {
        bots.iter_mut().for_each(|bot| bot.build = build::of(bot, &self.resources));
        let plan = Plan { bots: bots.clone(), skip_broken: false, ..self.plan.clone() };
        let starts = roster::try_bots(&plan, &self.resources, &[], control)?;
        let names = roster::names(&bots, &Vec::from_iter(starts.into_iter().map(|start| start.ok().flatten())));
        let introduced = |(bot, name): (BotSpec, String)| {
            let place = Some(&bot.location).filter(|place| !matches!(place, Location::Entry(_) | Location::Plugin(_)));
            let digest = build::digest(json!([place, bot.build, bot.options, bot.limits]).to_string().as_bytes());
            (BotSpec { name: Some(name), ..bot }, digest)
        };
        Ok(bots.into_iter().zip(names).map(introduced).collect())
    }
}
