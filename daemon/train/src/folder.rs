//! The files of a run.

use std::{
    fs,
    path::{Path, PathBuf},
};

use spielwerk_engine::Weights;
use spielwerk_files::Target;

use crate::{
    error::{Error, Result},
    shard,
};

pub(crate) const MAX_WEIGHTS_BYTES: u64 = 64 << 20;

pub(crate) struct Folder {
    pub(crate) checkpoint: PathBuf,
    pub(crate) weights: PathBuf,
    /// The weights before the last export.
    pub(crate) previous: PathBuf,
    pub(crate) plot: PathBuf,
    pub(crate) shards: PathBuf,
}

impl Folder {
    pub(crate) fn new(path: &Path, game: &str) -> Self {
        Self {
            checkpoint: path.join("checkpoint"),
            weights: path.join(format!("{game}.weights")),
            previous: path.join("previous.weights"),
            plot: path.join("training.svg"),
            shards: path.join("shards"),
        }
    }

    /// The shard of a generation, counting from 1.
    pub(crate) fn generation_shard(&self, seed: u64, generation: usize) -> PathBuf {
        self.shards.join(format!("seed-{seed}-generation-{generation:03}.shard"))
    }

    /// A shard of self-play outside a run's generations.
    pub(crate) fn extra_shard(&self, seed: u64, number: u64) -> PathBuf {
        self.shards.join(format!("seed-{seed}-{number:03}.shard"))
    }

    /// Every shard, in the order of the names.
    pub(crate) fn all_shards(&self) -> Vec<PathBuf> {
        let paths = fs::read_dir(&self.shards).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut shards: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "shard")).collect();
        shards.sort();
        shards
    }

    /// Makes sure, before any games are played, that a shard can be written there.
    pub(crate) fn shard_target(&self, path: &Path) -> Result<Target> {
        fs::create_dir_all(&self.shards).map_err(|error| Error::unusable(&self.shards, error))?;
        let target = Target::new(path).adopt_if(shard::MAX_BYTES, |old| shard::FORMAT.is_of(old));
        target.check_free()?;
        Ok(target)
    }
}

pub(crate) fn read_weights(path: &Path) -> Result<Weights> {
    let bytes = spielwerk_files::read(path, MAX_WEIGHTS_BYTES)?;
    Weights::from_bytes(&bytes).map_err(|damage| Error::unusable(path, damage))
}
