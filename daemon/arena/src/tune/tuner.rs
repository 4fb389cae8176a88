//! A tuning run: rounds of pairs between nudged values, and matches that measure the result.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use spielwerk_engine::Control;
use spielwerk_files::{Lock, Target};
use spielwerk_games::options::Settings;
use spielwerk_protocol::{Error, ErrorCode, Match};
use spielwerk_resources::{
    BotSpec, Resources,
    wire::{bad_request, file_error},
};
use spielwerk_train::spsa::{Parameter, Spsa};

use super::{page::page, state::State};
use crate::{
    build,
    coordinator::Coordinator,
    plan::Fixture,
    report::is_document,
    results::PairResult,
    resume, roster,
    runner::{Output, Runner},
};

const DEFAULT_GAMES: u64 = 10_000;
const PAGE_REFRESH: Duration = Duration::from_secs(5);

/// What is done to the values after each round, such as holding their common scale.
type Adjust = dyn Fn(&mut [Parameter]);

pub struct Tuner {
    /// The conditions of every game. Its `games` are those of the tuning, and its `sprt` is for the final match.
    pub request: Match,
    pub bot: BotSpec,
    pub parameters: Vec<Parameter>,
    pub resources: Resources,
    pub adjust: Box<Adjust>,
}

/// The files of a run's folder.
struct Files {
    state: Target,
    page: Target,
    _lock: Lock,
}

impl Tuner {
    /// Plays the rounds that are left, until the control is stopped. `tell` hears the state after each round, and any
    /// warnings. With a folder, a run that is broken off loses only the round in progress.
    pub fn run(
        &self,
        output: &Output,
        control: &Control,
        tell: &mut dyn FnMut(&Spsa, &[String]),
    ) -> Result<Spsa, Error> {
        let mut files = output.folder.as_deref().map(Files::open).transpose()?;
        let (mut runner, mut state) = self.begin(files.as_mut())?;
        if state.spsa.is_done() {
            return Ok(state.spsa);
        }
        roster::try_bots(&runner.plan, &self.resources, &[], control)?;
        let (book, first) = (runner.ordered_book(), state.spsa.next_pairs().start);
        let mut coordinator = Coordinator::new(runner.backend(output, &[])?, first..first);
        let (mut points, mut drawn) = (Vec::new(), Instant::now());
        while !state.spsa.is_done() && !control.is_stopped() {
            let (spsa, round) = (&mut state.spsa, state.course.len());
            let pairs = spsa.next_pairs();
            coordinator.end = pairs.end;
            let fixture = |pair| Fixture { options: spsa.players(pair), ..runner.plan.fixture(pair, &book) };
            let (result, mut warnings) = (coordinator.next(fixture)?, coordinator.backend.warnings());
            let forfeits =
                result.iter().flat_map(|result| &result.contests).filter_map(|contest| contest.forfeit.as_ref());
            warnings.extend(forfeits.map(|forfeit| format!("a game is forfeited: {}", forfeit.detail)));
            points.extend(result.as_ref().map(first_bots_points));
            if points.len() as u64 == pairs.end - pairs.start {
                spsa.update(&std::mem::take(&mut points));
                (self.adjust)(&mut spsa.parameters);
                state.course.push((2 * pairs.end, spsa.parameters.iter().map(|parameter| parameter.value).collect()));
            }
            if let Some(files) = files.as_mut().filter(|_| state.course.len() > round) {
                if pairs.start == first {
                    state.plan.bots.iter_mut().zip(&runner.plan.bots).for_each(|(noted, bot)| {
                        build::forget_outputs(&mut noted.build, &build::of(bot, &self.resources));
                    });
                }
                state.write(&mut files.state)?;
                if drawn.elapsed() >= PAGE_REFRESH || state.spsa.is_done() {
                    files.page.write_with_backup(page(&state)).map_err(file_error)?;
                    drawn = Instant::now();
                }
            }
            tell(&state.spsa, &warnings);
        }
        Ok(state.spsa)
    }

    /// The values that the run begins with.
    pub fn start_values(&self) -> Settings {
        Spsa::new(self.parameters.clone(), 1, 0).values()
    }

    /// A match of so many games between the tuned values and others. Its openings and dice are new ones.
    pub fn final_match(
        &self,
        tuned: &Spsa,
        (name, others): (&str, Settings),
        games: Option<u64>,
    ) -> Result<Runner, Error> {
        let mut request = self.request.clone();
        (request.games, request.seed) = (games, self.request.seed.map(|seed| seed ^ 1));
        Runner::new(
            &request,
            vec![self.with_values("tuned", tuned.values()), self.with_values(name, others)],
            &self.resources,
        )
    }

    fn with_values(&self, name: &str, values: Settings) -> BotSpec {
        let options = self.bot.options.clone().into_iter().chain(values).collect();
        BotSpec { name: Some(name.to_owned()), options, ..self.bot.clone() }
    }

    /// The runner of the pairs, and the state to go on from: the folder's if it has one, which must be this very run's.
    fn begin(&self, files: Option<&mut Files>) -> Result<(Runner, State), Error> {
        if let Some(twice) =
            self.parameters.iter().find(|it| self.parameters.iter().filter(|other| other.name == it.name).count() > 1)
        {
            return Err(bad_request("--param", format!("`{}` is given twice", twice.name)));
        }
        let mut request = self.request.clone();
        (request.sprt, request.sprt_model, request.alpha, request.beta) = (None, None, None, None);
        let names = [self.bot.name(), format!("{} #2", self.bot.name())];
        let bots = names.iter().map(|name| self.with_values(name, self.start_values())).collect();
        let mut runner = Runner::new(&request, bots, &self.resources)?;
        let plan = &mut runner.plan;
        plan.games = plan.games.filter(|_| request.games.is_some()).or(Some(DEFAULT_GAMES));
        plan.bots.iter_mut().for_each(|bot| bot.build = build::of(bot, &self.resources));

        let Some(earlier) = files.map_or(Ok(None), |files| State::read(&mut files.state))? else {
            let spsa = Spsa::new(self.parameters.clone(), plan.pairs().expect("it has a number of games"), plan.seed);
            let state = State::new(plan.clone(), spsa);
            return Ok((runner, state));
        };
        resume::adopt_defaults(plan, &request, &earlier.plan);
        let difference = match () {
            () if earlier.start != self.parameters => Some("it has other parameters".to_owned()),
            // The steps shrink towards the planned end, so a run cannot be made longer.
            () if earlier.plan.games != plan.games => Some(format!("it has {} games", 2 * earlier.spsa.pairs)),
            () => resume::difference(&earlier.plan, plan)
                .or_else(|| resume::rebuilt(&earlier.plan, plan, &self.resources, false)),
        };
        match difference {
            Some(difference) => {
                let message = format!("the folder holds another run: {difference}. Use another --out");
                Err(Error::new(ErrorCode::BadRequest, message))
            }
            None => Ok((runner, earlier)),
        }
    }
}

impl Files {
    fn open(folder: &Path) -> Result<Self, Error> {
        Ok(Self {
            _lock: Lock::folder(folder).map_err(file_error)?,
            state: Target::new(folder.join("tuning.json")),
            page: Target::new(folder.join("tuning.html")).adopt_if(64 << 20, is_document),
        })
    }
}

/// In both games together, where a win is 1 and a loss -1, and without the luck where that is known.
fn first_bots_points(result: &PairResult) -> f64 {
    let [one, other] = result
        .contests
        .each_ref()
        .map(|contest| contest.points.signum() as f64 - contest.luck.map_or(0.0, |luck| 2.0 * f64::from(luck.score)));
    one - other
}
