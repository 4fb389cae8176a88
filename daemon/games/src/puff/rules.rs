//! The rule options, and the combinations that make no sense.

use serde_json::Value;

use super::dice::Loading;
use crate::{
    Error,
    options::{Kind, OptionSpec, Options, Settings},
};

pub(super) const MAX_MATCH_LENGTH: u32 = 99;

/// An option that is one of a few words.
macro_rules! choice {
    ($visibility:vis $name:ident { $($variant:ident = $word:literal),+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name { $($variant),+ }

        impl $name {
            const WORDS: &[&str] = &[$($word),+];

            $visibility const fn name(self) -> &'static str {
                Self::WORDS[self as usize]
            }

            pub(super) fn named(word: &str) -> Option<Self> {
                [$(Self::$variant),+].into_iter().find(|choice| choice.name() == word)
            }
        }
    };
}

choice!(pub Variant { Puff = "puff", Backgammon = "backgammon" });
choice!(pub BearOff { Home = "home", Anywhere = "anywhere" });
choice!(pub(super) Layout { Empty = "empty", Standard = "standard", Nackgammon = "nackgammon" });
choice!(pub(super) Order { LowFirst = "low_first", Free = "free", Full = "full" });
choice!(pub(super) Doubles { Growing = "growing", Short = "short", Long = "long", Four = "four", Two = "two" });
choice!(pub(super) Underside { Optional = "optional", Forced = "forced" });
choice!(pub(super) RollAgain { Always = "always", Never = "never", Finished = "finished" });
choice!(pub(super) Hit { Bar = "bar", FirstPoint = "first_point" });
choice!(pub(super) Overshoot { Any = "any", Rearmost = "rearmost" });
choice!(pub(super) Start { Throw = "throw", Opening = "opening", White = "white", Black = "black" });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(super) setup: Layout,
    pub(super) order: Order,
    pub(super) doubles: Doubles,
    pub(super) underside: Underside,
    pub(super) roll_again: RollAgain,
    pub(super) hit: Hit,
    pub bear_off: BearOff,
    pub(super) overshoot: Overshoot,
    pub(super) start: Start,
    pub(super) general_pasch: bool,
    pub gammons: bool,
    pub cube: bool,
    pub jacoby: bool,
    pub beavers: bool,
    pub match_length: u32,
    pub(super) loaded: [Option<Loading>; 2],
}

const PUFF: Rules = Rules {
    setup: Layout::Empty,
    order: Order::LowFirst,
    doubles: Doubles::Growing,
    underside: Underside::Optional,
    roll_again: RollAgain::Always,
    hit: Hit::Bar,
    bear_off: BearOff::Home,
    overshoot: Overshoot::Any,
    start: Start::Throw,
    general_pasch: false,
    gammons: false,
    cube: false,
    jacoby: false,
    beavers: false,
    match_length: 0,
    loaded: [None; 2],
};

const ATARI_BACKGAMMON: Rules = Rules { setup: Layout::Standard, hit: Hit::FirstPoint, ..PUFF };

const BACKGAMMON: Rules = Rules {
    setup: Layout::Standard,
    order: Order::Full,
    doubles: Doubles::Four,
    roll_again: RollAgain::Never,
    overshoot: Overshoot::Rearmost,
    start: Start::Opening,
    gammons: true,
    ..PUFF
};

impl Variant {
    pub(super) fn defaults(self) -> Rules {
        match self {
            Self::Puff => PUFF,
            Self::Backgammon => BACKGAMMON,
        }
    }

    pub(super) fn rule_options(self) -> Vec<OptionSpec> {
        self.defaults().as_defaults()
    }
}

impl Rules {
    /// Checks each option by itself. A position may yet change them, so [`check`](Self::check) comes later.
    pub(super) fn read(variant: Variant, given: &Settings) -> Result<Self, Error> {
        let has_preset = given.get("preset").is_some_and(|preset| !preset.is_null());
        let defaults = if has_preset { ATARI_BACKGAMMON } else { variant.defaults() };
        let options = Options::resolve(&defaults.as_defaults(), given)?;
        fn chosen<T>(choice: Option<T>) -> T {
            choice.expect("the option is declared with these words")
        }
        Ok(Self {
            setup: chosen(Layout::named(options.text("setup"))),
            order: chosen(Order::named(options.text("order"))),
            doubles: chosen(Doubles::named(options.text("doubles"))),
            underside: chosen(Underside::named(options.text("underside"))),
            roll_again: chosen(RollAgain::named(options.text("roll_again"))),
            hit: chosen(Hit::named(options.text("hit"))),
            bear_off: chosen(BearOff::named(options.text("bear_off"))),
            overshoot: chosen(Overshoot::named(options.text("overshoot"))),
            start: chosen(Start::named(options.text("start"))),
            general_pasch: options.boolean("general_pasch"),
            gammons: options.boolean("gammons"),
            cube: options.boolean("cube"),
            jacoby: options.boolean("jacoby"),
            beavers: options.boolean("beavers"),
            match_length: options.integer("match_length"),
            loaded: Loading::read(options.value("loaded"))?,
        })
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let only_doubles = self.loaded.iter().flatten().any(|loading| loading.doubles == 1);
        let conflicts = [
            ("general_pasch", self.general_pasch && self.start != Start::Throw, "needs `start: throw`"),
            ("jacoby", self.jacoby && !self.cube, "needs `cube: true`"),
            ("jacoby", self.jacoby && !self.gammons, "needs `gammons: true`"),
            ("jacoby", self.jacoby && self.match_length > 0, "is a rule of single games and needs `match_length: 0`"),
            ("beavers", self.beavers && !self.cube, "needs `cube: true`"),
            ("beavers", self.beavers && self.match_length > 0, "is a rule of single games and needs `match_length: 0`"),
            (
                "loaded",
                only_doubles && self.roll_again != RollAgain::Never,
                "with `doubles: 1` needs `roll_again: never`, or the turn would never pass",
            ),
        ];
        match conflicts.into_iter().find(|(_, applies, _)| *applies) {
            Some((name, _, need)) => Err(Error::bad_option(name, format!("`{name}` {need}"))),
            None => Ok(()),
        }
    }

    /// Whether stones that are all at home and past the enemy's come off as they do in backgammon.
    pub fn bears_off_as_backgammon(&self) -> bool {
        let dice = |rules: &Self| (rules.doubles, rules.roll_again, rules.overshoot, rules.general_pasch, rules.loaded);
        self.order != Order::LowFirst && dice(self) == dice(&BACKGAMMON)
    }

    /// A preset is spelled out in the other options.
    pub(super) fn settings(&self) -> Settings {
        self.as_defaults().into_iter().map(|spec| (spec.name.into_owned(), spec.default)).collect()
    }

    /// The first option that keeps these rules from being backgammon as other programs know it.
    pub(super) fn unusual_option(&self) -> Option<(String, Value)> {
        let Self { cube, jacoby, beavers, match_length, underside, .. } = *self;
        let usual = Self { cube, jacoby, beavers, match_length, underside, ..BACKGAMMON }.settings();
        self.settings().into_iter().find(|(name, value)| usual[name] != *value)
    }

    fn as_defaults(&self) -> Vec<OptionSpec> {
        let choice = |name, words, default: &str, about| OptionSpec::new(name, Kind::choice(words), default, about);
        let switch = |name, default: bool, about| OptionSpec::new(name, Kind::Boolean, default, about);
        let lengths = Kind::Integer { min: 0, max: MAX_MATCH_LENGTH.into() };
        let loaded = r#"loaded dice, such as {"black": {"doubles": 3, "high": 2}}"#;
        vec![
            OptionSpec::new("preset", Kind::choice(&["atari_backgammon"]), (), "other defaults for the options below"),
            choice("setup", Layout::WORDS, self.setup.name(), "all stones on the bar, or a layout of backgammon"),
            choice("order", Order::WORDS, self.order.name(), "in which order the dice are played, and how many"),
            choice("doubles", Doubles::WORDS, self.doubles.name(), "how often a double and its underside count"),
            choice("underside", Underside::WORDS, self.underside.name(), "whether an underside must be played"),
            choice("roll_again", RollAgain::WORDS, self.roll_again.name(), "whether a double earns another throw"),
            choice("hit", Hit::WORDS, self.hit.name(), "where a hit stone goes"),
            choice("bear_off", BearOff::WORDS, self.bear_off.name(), "where the other stones must be for one to leave"),
            choice("overshoot", Overshoot::WORDS, self.overshoot.name(), "which stone may leave with too high a die"),
            choice("start", Start::WORDS, self.start.name(), "who begins"),
            switch("general_pasch", self.general_pasch, "a side may play its starting throw twice when it recurs"),
            switch("gammons", self.gammons, "a loser with no stone off loses 2 or 3 points"),
            switch("cube", self.cube, "play with the doubling cube"),
            switch("jacoby", self.jacoby, "gammons count only once the cube has been turned"),
            switch("beavers", self.beavers, "a double may be answered with a beaver, and that with a raccoon"),
            OptionSpec::new("match_length", lengths, self.match_length, "the points that win a match; 0 for one game"),
            OptionSpec::new("loaded", Kind::Object, Loading::write(self.loaded), loaded),
        ]
    }
}
