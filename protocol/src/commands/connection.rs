//! The commands about the connection itself.

use std::collections::BTreeMap;

use serde_json::{Number, Value};

use crate::{Id, Settings};

request! {
    /// Asks what the daemon offers.
    Hello {;
        /// The secret that a daemon started with one asks for before anything else.
        token: String
    }

    /// Asks for a sign of life.
    IsReady {}

    /// Chooses the connection's default bot, or changes a bot's options.
    SetOption {;
        /// The new default bot; else the present one.
        bot: String,
        /// Options that stay in force for that bot. A null restores the default.
        options: Settings
    }

    /// Ends jobs early. Each still gives its result.
    Stop {;
        /// The job's id; else every job of this connection.
        target: Id
    }

    /// Puts the oldest pondering job under its limits, counted from now.
    PonderHit {}

    /// Closes the connection once its jobs have ended.
    Quit {}
}

names! {
    /// What an option's value is.
    #[non_exhaustive]
    OptionType {
        /// True or false.
        Boolean,
        /// A whole number from `min` to `max`.
        Integer,
        /// A number from `min` to `max`.
        Number,
        /// One of `choices`.
        Choice,
        /// Any string.
        #[default]
        Text,
        /// An object, as the game's page describes it.
        Object,
        /// One that a later release has added. The daemon never sends this name.
        #[serde(other)]
        #[schemars(skip)]
        Unknown,
    }
}

reply! {
    /// What the daemon offers.
    Greeting {
        /// `spielwerk`.
        name: String,
        /// The daemon's version.
        version: String,
        /// The protocol's version.
        protocol: u32,
        /// The games that it plays.
        games: Vec<GameInfo>,
        /// The bots that it has.
        bots: Vec<BotInfo>,
        /// The name of every command.
        commands: Vec<String>,
        /// Every cap on requests and resources, by name.
        limits: BTreeMap<String, u64>
    }

    /// A game that the daemon plays.
    GameInfo {
        /// What `game` takes.
        name: String,
        /// What it is, for people.
        about: String,
        /// Its rule options.
        rules: Vec<OptionInfo>,
        /// Its record formats, the default first.
        formats: Vec<String>
    }

    /// A bot that the daemon has.
    BotInfo {
        /// What `bot` takes.
        name: String,
        /// The games that it plays.
        games: Vec<String>,
        /// What it is in each game, for people.
        about: BTreeMap<String, String>,
        /// What a score of 1 is in each game.
        units: BTreeMap<String, String>,
        /// Its options.
        options: Vec<OptionInfo>
    }

    /// A rule option or a bot's option.
    OptionInfo {
        /// Its key.
        name: String,
        /// What its value is.
        #[serde(rename = "type")]
        kind: OptionType,
        /// Null if it is unset by default.
        default: Value,
        /// What it does, for people.
        about: String;
        /// The least number.
        min: Number,
        /// The greatest number.
        max: Number,
        /// The values of a choice.
        choices: Vec<String>,
        /// For a bot's option, the games in which it has this form.
        games: Vec<String>
    }

    /// The connection's default bot.
    DefaultBot {
        /// Its name.
        bot: String,
        /// The options that have been set for it.
        options: Settings
    }

    /// What `stop` did.
    Stopped {
        /// The ids of the jobs that it stopped.
        stopped: Vec<Option<Id>>
    }
}
