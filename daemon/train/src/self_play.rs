//! Self-play as a step of its own. It needs only weights, so any number of processes and machines can make shards.

use std::path::{Path, PathBuf};

use spielwerk_engine::Weights;
use spielwerk_games::{GameState, mix};

use crate::{
    error::{Error, Result},
    folder::{Folder, read_weights},
    trainer,
    trial::thread_pool,
};

pub struct SelfPlay<'a> {
    pub start: &'a dyn GameState,
    pub folder: &'a Path,
    /// The weights that play. Without them it is the folder's latest, or else an untrained net.
    pub weights: Option<&'a Weights>,
    /// The games of each shard.
    pub games: u64,
    pub seed: u64,
    pub threads: usize,
}

impl SelfPlay<'_> {
    /// Adds a shard under the seed's first free number, and returns its path. `played` hears of each game.
    pub fn add_shard(&self, played: &(dyn Fn() + Sync)) -> Result<PathBuf> {
        let folder = Folder::new(self.folder, self.start.name());
        let trainer = match self.weights {
            None if folder.weights.exists() => {
                let latest = trainer::open(self.start, Some(&read_weights(&folder.weights)?), self.seed);
                latest.map_err(|misfit| Error::unusable(&folder.weights, misfit))?
            }
            given => trainer::open(self.start, given, self.seed)?,
        };
        let number = (1..).find(|&number| !folder.extra_shard(self.seed, number).exists()).expect("one is free");
        let path = folder.extra_shard(self.seed, number);
        let (mut target, seed) = (folder.shard_target(&path)?, mix(mix(1, self.seed), number));
        target.write(thread_pool(self.threads)?.install(move || trainer.play(self.games, seed, played))?)?;
        Ok(path)
    }
}
