//! The arena's view of this machine: a plan's game, its bots and the judge of openings.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use sha2::{Digest, Sha256};
use spielwerk_arena::{Fault, Host, Plan, Player};
use spielwerk_engine::{BotError, Control, Limits, Task, registry};
use spielwerk_games as games;
use spielwerk_games::{Table, options::settings};
use spielwerk_protocol::Error;

use super::{Source, Spec, player};
use crate::{
    bots::{Bots, Choice, DEFAULT_BOT},
    external::Program,
};

/// Enough to see a lost piece, and cheap beside even the quickest games.
const JUDGE_NODES: u64 = 1_500;

/// A bot that has been found and whose options have been checked, as far as that can be done without starting it.
#[derive(Clone)]
pub(crate) struct Seat {
    pub(crate) name: String,
    pub(crate) spec: Spec,
    /// For one of the daemon's own bots, and its file if it is a plugin.
    pub(crate) choice: Option<Choice>,
    pub(crate) library: Option<PathBuf>,
    /// Where the standard error of a bot outside it goes.
    pub(crate) log: Option<PathBuf>,
}

impl Seat {
    pub(crate) fn new(name: String, spec: Spec, bots: &Bots, game: &str) -> Result<Self, Error> {
        let choice = match &spec.source {
            Source::Named(bot) => Some(Choice::new(bots.find(bot, game)?, &spec.options)?),
            _ => None,
        };
        let library = choice.as_ref().and_then(|choice| bots.library(&choice.kind.name)).map(Path::to_owned);
        Ok(Self { name, spec, choice, library, log: None })
    }

    /// A digest of the files that the bot is made of. A remote one has none.
    pub(crate) fn build(&self) -> Option<String> {
        let files = match &self.spec.source {
            Source::Named(name) => {
                let weights = crate::trained::file_of(name).map(Path::to_owned);
                self.library.clone().or(std::env::current_exe().ok()).into_iter().chain(weights).collect()
            }
            Source::Plugin(path) => vec![path.clone()],
            Source::Exec(program) | Source::Ugi(program) | Source::Hub(program) => files_of(program),
            Source::Tcp(_) | Source::Gnubg(_) => return None,
        };
        let contents = files.iter().filter_map(|path| File::open(path).ok());
        digest(contents.fold(Box::new(io::empty()) as Box<dyn Read>, |all, file| Box::new(all.chain(file)))).ok()
    }
}

/// The program, and the first argument that is a file: an interpreter's script.
fn files_of(program: &Program) -> Vec<PathBuf> {
    let here = program.folder.as_deref().unwrap_or(Path::new("."));
    let (name, search) = (Path::new(&program.command[0]), std::env::var_os("PATH").unwrap_or_default());
    let folders: Vec<PathBuf> =
        if name.components().count() > 1 { vec![here.into()] } else { std::env::split_paths(&search).collect() };
    let executable = folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file());
    let mut operands = program.command[1..].iter().filter(|word| !word.as_encoded_bytes().starts_with(b"-"));
    executable.into_iter().chain(operands.next().map(|word| here.join(word)).filter(|path| path.is_file())).collect()
}

pub(super) fn digest(mut input: impl Read) -> io::Result<String> {
    let mut hasher = Sha256::new();
    io::copy(&mut input, &mut hasher)?;
    Ok(format!("{:x}", hasher.finalize())[..32].to_owned())
}

pub(crate) struct MatchHost {
    pub(super) plan: Arc<Plan>,
    pub(super) seats: Vec<Seat>,
    pub(super) control: Arc<Control>,
    entry: &'static registry::Entry,
    judge: Choice,
    /// Judges that are not at work, so that each thread need not make its own for every opening.
    idle_judges: Mutex<Vec<Box<dyn spielwerk_engine::Bot>>>,
}

impl MatchHost {
    pub(crate) fn new(plan: Arc<Plan>, seats: Vec<Seat>, bots: &Bots, control: Arc<Control>) -> Result<Self, Error> {
        let entry = crate::commands::find_game(&plan.game)?;
        let judge = Choice::new(bots.find(DEFAULT_BOT, &plan.game)?, &settings([("hash", 1.into())]))?;
        Ok(Self { plan, seats, control, entry, judge, idle_judges: Mutex::default() })
    }

    fn judge(&self, table: &dyn Table) -> Result<f64, BotError> {
        let idle = || self.idle_judges.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let mut judge = waiting.map_or_else(|| (self.judge.kind.create)(table, &self.judge.options), Ok)?;
        let (limits, moves) =
            (Limits { nodes: Some(JUDGE_NODES), ..Limits::default() }, (0..table.move_count()).collect::<Vec<_>>());
        let task = Task { limits, control: &Control::default(), moves: &moves, multipv: 1, threads: 1, seed: 0 };
        let best = judge.go(table, &task, &mut drop)?.lines.swap_remove(0);
        judge.forget();
        idle().push(judge);
        Ok(if best.mate_plies.is_some() { f64::INFINITY } else { best.score.abs() })
    }
}

impl Host for MatchHost {
    fn open(&self, position: Option<&str>) -> Result<Box<dyn Table>, games::Error> {
        (self.entry.family.open)(&self.plan.rules, position)
    }

    fn player(&self, bot: usize) -> Result<Box<dyn Player>, Fault> {
        player::start(self, &self.seats[bot])
    }

    fn imbalance(&self, table: &dyn Table) -> Result<f64, games::Error> {
        self.judge(table).map_err(|error| match error {
            BotError::Game(error) => error,
            other => games::Error::Refused(format!("cannot judge an opening: {other}")),
        })
    }

    fn interrupt(&self) {
        self.control.stop();
    }

    fn is_interrupted(&self) -> bool {
        self.control.is_stopped()
    }
}
