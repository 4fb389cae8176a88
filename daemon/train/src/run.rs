//! A training run in its folder: generation after generation, or one step at a time.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use rayon::ThreadPool;
use spielwerk_engine::{Endgames, Weights, registry, training::Training};
use spielwerk_files::{Lock, Target};
use spielwerk_games::{GameState, mix, options::Settings};

use crate::{
    checkpoint::{self, Generation, Header},
    error::{Error, Result},
    folder::{Folder, MAX_WEIGHTS_BYTES, read_weights},
    model::Phase,
    plot, shard,
    trainer::{self, Fitted, Trainer, training_of},
    trial::{Margin, Referee, Trial, thread_pool},
};

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub start: &'a dyn GameState,
    pub folder: &'a Path,
    /// The weights that a new run starts from. A run that is carried on must have started from them.
    pub from: Option<&'a Weights>,
    /// Without it a new run has the seed 1, and any other keeps its own.
    pub seed: Option<u64>,
    /// The threads change only the speed.
    pub threads: usize,
    pub referee: Referee,
}

pub struct Run<'a> {
    plan: Plan<'a>,
    training: &'static Training,
    trainer: Box<dyn Trainer>,
    /// Whether the trainer has read the earlier generations' games.
    has_recalled: bool,
    header: Header,
    folder: Folder,
    checkpoint: Target,
    pool: ThreadPool,
    /// Where files were kept that stood in the way of the run's own.
    pub backups: Vec<PathBuf>,
    _lock: Lock,
}

impl<'a> Run<'a> {
    /// The checkpoint of the folder, if a run has begun there.
    pub fn checkpoint_in(folder: &Path, game: &str) -> Option<PathBuf> {
        Some(Folder::new(folder, game).checkpoint).filter(|path| path.exists())
    }

    /// Carries on the folder's run or begins one, and keeps other runs out.
    pub fn open(plan: Plan<'a>) -> Result<Self> {
        let (start, seed, from) = (plan.start, plan.seed.unwrap_or(1), plan.from.map(Weights::checksum));
        let (game, rules, folder) = (start.name().to_owned(), start.rules(), Folder::new(plan.folder, start.name()));
        let refines = plan.from.is_some_and(|from| shard::check_game(start, &from.game, &from.rules).is_ok());
        let mut run = Self {
            training: training_of(&game)?,
            trainer: trainer::open(start, plan.from, seed)?,
            has_recalled: false,
            header: Header { game, rules, seed, from, refines, generations: Vec::new(), own_weights: Vec::new() },
            checkpoint: Target::new(&folder.checkpoint),
            folder,
            pool: thread_pool(plan.threads)?,
            backups: Vec::new(),
            _lock: Lock::folder(plan.folder)?,
            plan,
        };
        if run.folder.checkpoint.exists() {
            run.resume()?;
        } else if run.folder.weights.exists() {
            let weights = run.folder.weights.display();
            return Err(Error::Refused(format!("{weights} exists without a checkpoint; choose another --out")));
        } else {
            run.save()?;
            run.export()?;
        }
        Ok(run)
    }

    fn resume(&mut self) -> Result<()> {
        let (bytes, path) = (self.checkpoint.read(checkpoint::MAX_BYTES)?, self.folder.checkpoint.clone());
        let refusal = |cause: &dyn Display| Error::Refused(format!("cannot carry on from {}: {cause}", path.display()));
        let is_old = checkpoint::FIRST_FORMAT.is_of(&bytes);
        let format = if is_old { checkpoint::FIRST_FORMAT } else { checkpoint::FORMAT };
        let (header, payload): (Header, _) = format.read(&bytes).map_err(|damage| refusal(&damage))?;
        shard::check_game(self.plan.start, &header.game, &header.rules).map_err(|mismatch| refusal(&mismatch))?;
        if let Some(seed) = self.plan.seed.filter(|&seed| seed != header.seed) {
            return Err(refusal(&format_args!("it was trained with the seed {}, not {seed}", header.seed)));
        }
        if self.header.from.is_some() && self.header.from != header.from {
            return Err(refusal(&"it did not start from the weights that were given"));
        }
        self.header = header;
        let misfit = || refusal(&"it holds no net of this game's shape");
        if !is_old {
            return self.trainer.restore(payload).ok_or_else(misfit);
        }
        let shards = self.trainer.restore_first_format(payload).ok_or_else(misfit)?;
        for (bytes, generation) in shards.iter().rev().zip((1..=self.generations().len()).rev()) {
            self.folder.shard_target(&self.folder.generation_shard(self.header.seed, generation))?.write(bytes)?;
        }
        self.save()
    }

    fn save(&mut self) -> Result<()> {
        self.header.own_weights.push(self.trainer.weights().checksum());
        Ok(self.checkpoint.write(checkpoint::FORMAT.write(&self.header, &self.trainer.save()))?)
    }

    pub fn generations(&self) -> &[Generation] {
        &self.header.generations
    }

    pub fn seed(&self) -> u64 {
        self.header.seed
    }

    pub fn weights_path(&self) -> &Path {
        &self.folder.weights
    }

    pub fn plot_path(&self) -> &Path {
        &self.folder.plot
    }

    /// Takes all four steps for the next of so many generations. `played` hears of each game of self-play.
    pub fn advance(&mut self, generations: u32, games: u64, played: &(dyn Fn() + Sync)) -> Result<Generation> {
        let (done, seed, previous) = (self.generations().len(), self.seed(), self.trainer.weights());
        let phase = Phase { generation: done as u32, generations, refines: self.header.refines };
        if !std::mem::replace(&mut self.has_recalled, true) {
            let shards = Vec::from_iter((1..=done).map(|generation| self.folder.generation_shard(seed, generation)));
            self.pool.install(|| self.trainer.recall(phase, &shards))?;
        }
        let mut shard_file = self.folder.shard_target(&self.folder.generation_shard(seed, done + 1))?;
        let seed = mix(mix(0, seed), done as u64);
        let (shard, loss) = self.pool.install(|| self.trainer.generation(phase, games, seed, played))?;
        let against_previous =
            self.trial([&self.trainer.weights(), &previous], games.min(self.training.trial_games), &|| ())?;
        let generation = Generation { generation: done as u32 + 1, games, loss, against_previous };
        self.header.generations.push(generation);

        // In this order, whatever a crash leaves unwritten is written by the next run.
        shard_file.write(shard)?;
        self.save()?;
        self.export()?;
        Ok(generation)
    }

    /// Fits the checkpoint's net to every shard in the folder. `progress` hears the share of the work that is done.
    pub fn fit(&mut self, epochs: u32, progress: &(dyn Fn(f32) + Sync)) -> Result<Fitted> {
        let (shards, seed) = (self.folder.all_shards(), self.seed());
        if shards.is_empty() {
            return Err(Error::Refused(format!("{} holds no shards to fit", self.folder.shards.display())));
        }
        let fitted =
            self.pool.install(|| self.trainer.fit_shards(&shards, epochs, seed, self.header.refines, progress))?;
        self.save()?;
        Ok(fitted)
    }

    /// Writes the checkpoint's net as weights and its generations as a plot. The last weights become the previous ones.
    pub fn export(&mut self) -> Result<()> {
        let is_own = |bytes: &[u8]| {
            Weights::from_bytes(bytes).is_ok_and(|weights| self.header.own_weights.contains(&weights.checksum()))
        };
        let write =
            |path: &Path, bytes: &[u8]| Target::new(path).adopt_if(MAX_WEIGHTS_BYTES, is_own).write_with_backup(bytes);
        let new = self.trainer.weights().to_bytes();
        let old = spielwerk_files::read(&self.folder.weights, MAX_WEIGHTS_BYTES).ok();
        if let Some(old) = old.filter(|old| *old != new && is_own(old)) {
            self.backups.extend(write(&self.folder.previous, &old)?);
        }
        self.backups.extend(write(&self.folder.weights, &new)?);
        if !self.header.generations.is_empty() {
            let mut target = Target::new(&self.folder.plot).adopt_if(MAX_WEIGHTS_BYTES, plot::is_ours);
            self.backups.extend(target.write_with_backup(plot::svg(self.plan.start.name(), &self.header.generations))?);
        }
        Ok(())
    }

    /// Plays the exported weights against the previous ones. `played` hears of each pair of games.
    pub fn play_match(&self, games: u64, played: &(dyn Fn() + Sync)) -> Result<Margin> {
        self.trial([&read_weights(&self.folder.weights)?, &read_weights(&self.folder.previous)?], games, played)
    }

    fn trial(&self, weights: [&Weights; 2], games: u64, played: &(dyn Fn() + Sync)) -> Result<Margin> {
        let [new, old] = weights.map(|weights| registry::trained(weights, &Endgames::default()));
        let (Plan { start, referee, .. }, defaults) = (self.plan, Settings::new());
        let seed = mix(mix(2, self.seed()), self.generations().len() as u64);
        let trial = Trial { referee, start, conditions: self.training.trial, seed };
        let players = [(&new?, &defaults), (&old?, &defaults)];
        Ok(self.pool.install(|| trial.compare(players, 0..(games / 2).max(2), played))?)
    }
}
