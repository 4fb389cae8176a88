//! What the trainer needs of a kind of net.

use serde::{Serialize, de::DeserializeOwned};
use spielwerk_engine::{BotError, Weights};
use spielwerk_games::{Error, Rng};

use crate::{
    adam::{Adam, Hyperparameters},
    basis::Layer,
};

/// A net as one flat vector of weights, with the games and examples that it learns from.
pub(crate) trait Model: Send + Sync + 'static {
    /// A game of self-play, as a shard keeps it.
    type Game: Serialize + DeserializeOwned + Send + Sync;
    /// A position and what the net should say of it.
    type Example: Send + Sync;

    const ADAM: Hyperparameters;
    /// The examples of one step.
    const BATCH: usize;
    /// The weights are those of so many nets of one size, and each example is for one of them.
    const NETS: usize = 1;

    /// Where the learning rate starts when a dataset is fitted on its own. `refines` is as in [`Phase`].
    fn rate(refines: bool) -> f32;
    /// The matrices among the weights, in their order.
    fn layers(&self) -> Vec<Layer>;
    fn untrained(&self, rng: &mut Rng) -> Vec<f32>;
    fn import(&self, weights: &Weights) -> Result<Vec<f32>, Error>;
    fn export(&self, values: &[f32]) -> Weights;
    /// Brings the weights into the range that their quantised form can hold.
    fn bound(&self, values: &mut [f32]);
    /// The weights of a checkpoint whose net has an earlier shape, in the present one. Any others stay as they are.
    fn widened(&self, values: Vec<f32>) -> Vec<f32> {
        values
    }
    /// Reads the payload of a checkpoint of version 1, which also held the games of recent generations.
    fn read_first_checkpoint(&self, payload: &[u8]) -> Option<(Adam, Vec<Vec<Self::Game>>)>;

    fn schedule(&self, phase: Phase) -> Schedule;
    /// Plays a game with each source of chance, on the current thread pool. `played` hears of each.
    fn play(
        &self,
        weights: &Weights,
        phase: Phase,
        chance: Vec<Rng>,
        played: &(dyn Fn() + Sync),
    ) -> Result<Vec<Self::Game>, BotError>;
    /// The examples of a game, unless it has an illegal move.
    fn examples(&self, game: &Self::Game) -> Option<Vec<Self::Example>>;

    fn net_for(_: &Self::Example) -> usize {
        0
    }
    /// The total of the squared errors of the expected results, by the weights of the examples' net. With a gradient
    /// of that net, it also adds the examples' to it.
    fn pass(&self, values: &[f32], examples: &[&Self::Example], gradient: Option<&mut [f32]>) -> f64;
}

/// How far a run has come.
#[derive(Clone, Copy)]
pub(crate) struct Phase {
    /// The generations that are done.
    pub(crate) generation: u32,
    pub(crate) generations: u32,
    /// Whether the run began with weights that were trained for these very rules.
    pub(crate) refines: bool,
}

impl Phase {
    pub(crate) const LAST: Self = Self { generation: 99, generations: 100, refines: false };

    /// The shares of the run that are done when this generation begins and when it ends.
    pub(crate) fn span(self) -> [f32; 2] {
        [self.generation, self.generation + 1].map(|done| done as f32 / self.generations as f32)
    }
}

/// How one generation alternates between playing and fitting.
pub(crate) struct Schedule {
    /// The games of a round, after which the net is fitted. Without it, the generation is one round.
    pub(crate) round: Option<u64>,
    /// The latest rounds, which the net is fitted to. Only whole generations are carried into the next.
    pub(crate) window: usize,
    /// How many examples are drawn from the window for each new one.
    pub(crate) reuse: usize,
    /// The learning rate at the generation's beginning and at its end.
    pub(crate) rates: [f32; 2],
}
