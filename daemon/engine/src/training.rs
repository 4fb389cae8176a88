//! What a game tells the trainer.

use spielwerk_games::{GameState, options::Settings};

use crate::{Limits, nnue::Encoder};

/// How the default bot's net is trained.
pub struct Training {
    pub net: NetKind,
    /// The default length of a run, and the games of each generation.
    pub generations: u32,
    pub games: u64,
    /// How a generation plays against the one before it, and in how many games at most.
    pub trial: Conditions,
    pub trial_games: u64,
}

pub enum NetKind {
    /// A net of [`nnue`](crate::nnue), which learns from the scores of searches.
    Nnue { encoder: fn(&dyn GameState) -> Box<dyn Encoder>, self_play: fn(&dyn GameState) -> SelfPlay },
    /// The nets of [`puff::net`](crate::puff::net), which learn by temporal differences.
    Dice,
}

/// How the games are played that an NNUE learns from.
#[derive(Clone, Copy)]
pub struct SelfPlay {
    /// The search for a move, on average.
    pub nodes: u64,
    /// The most moves of a game's opening, which are partly random.
    pub opening_plies: usize,
    /// The scores, in hundredths of a piece, above which a game is decided and below which it is even.
    pub decided: i16,
    pub even: i16,
    /// The plies before which no game counts as even.
    pub middle_game: usize,
    /// Where a game is broken off at the latest, so that slow endings do not crowd out the rest.
    pub plies: usize,
    /// How much of a target comes from the plies after it rather than from its own search: the lambda of TD(lambda).
    pub hindsight: f32,
    /// How many examples a generation is fitted to, for each new one.
    pub reuse: usize,
}

/// How a match between two bots is played.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub limits: Limits,
    /// The random moves that a pair of games begins with, without which a game that has no dice would always be the same.
    pub opening_plies: usize,
}

impl Conditions {
    pub(crate) const fn depth(depth: u32, opening_plies: usize) -> Self {
        Self { limits: Limits { depth: Some(depth), nodes: None, movetime: None, clock: None }, opening_plies }
    }

    pub(crate) const fn nodes(nodes: u64, opening_plies: usize) -> Self {
        Self { limits: Limits { depth: None, nodes: Some(nodes), movetime: None, clock: None }, opening_plies }
    }
}

/// How the values of the `classic` bot are tuned.
pub struct ClassicTuning {
    pub guesses: &'static [Guess],
    pub conditions: Conditions,
    /// The default length of a run.
    pub games: u64,
}

/// Tuning starts from a first guess and not from the default, so that it can show what a tuned default gains.
pub struct Guess {
    /// The bot's option.
    pub name: &'static str,
    pub value: f64,
    /// Only a weight's ratio to the other weights matters. Any other value is a distance on the board.
    pub is_weight: bool,
    /// A rule option and its value, without which the value has no effect.
    needs: Option<(&'static str, &'static str)>,
}

impl Guess {
    pub(crate) const fn weight(name: &'static str, value: f64) -> Self {
        Self { name, value, is_weight: true, needs: None }
    }

    pub(crate) const fn distance(name: &'static str, value: f64) -> Self {
        Self { is_weight: false, ..Self::weight(name, value) }
    }

    pub(crate) const fn only_with(self, rule: &'static str, value: &'static str) -> Self {
        Self { needs: Some((rule, value)), ..self }
    }

    pub fn matters_under(&self, rules: &Settings) -> bool {
        self.needs.is_none_or(|(rule, value)| rules[rule] == value)
    }
}
