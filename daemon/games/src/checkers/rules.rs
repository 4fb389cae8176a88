//! The rule options. A variant gives the other options their defaults, and has its own [draws](super::draws).

use crate::{
    Color, Error,
    options::{Kind, OptionSpec, Options, Settings, settings},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    English,
    International,
    Brazilian,
    Russian,
    Pool,
    Italian,
}

/// Which capture must be made where there are several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureChoice {
    Free,
    /// A king's before a man's.
    King,
    Most,
    /// The most pieces, then with a king, then the most kings, then the kings met earliest.
    Italian,
}

/// What happens to a man that reaches the far row in the middle of a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crowning {
    /// It is crowned, and the move ends.
    Stop,
    /// It goes on as a man, and is crowned only if it ends there.
    End,
    /// It is crowned, and goes on as a king.
    Passing,
}

/// How the pieces move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    pub flying_kings: bool,
    /// Whether a flying king must land right behind its victim.
    pub land_behind: bool,
    pub backward_captures: bool,
    pub men_capture_kings: bool,
    pub capture_choice: CaptureChoice,
    pub crowning: Crowning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub variant: Variant,
    pub order: u32,
    pub first: Color,
    /// Whether squares are written like `c3`, and not as numbers.
    pub algebraic: bool,
    pub traits: Traits,
}

pub(super) const ENGLISH: Traits = Traits {
    flying_kings: false,
    land_behind: false,
    backward_captures: false,
    men_capture_kings: true,
    capture_choice: CaptureChoice::Free,
    crowning: Crowning::Stop,
};
const POOL: Traits = Traits { flying_kings: true, backward_captures: true, crowning: Crowning::End, ..ENGLISH };
const INTERNATIONAL: Traits = Traits { capture_choice: CaptureChoice::Most, ..POOL };
const RUSSIAN: Traits = Traits { crowning: Crowning::Passing, ..POOL };
const ITALIAN: Traits = Traits { men_capture_kings: false, capture_choice: CaptureChoice::Italian, ..ENGLISH };

impl Variant {
    pub const fn rules(self) -> Rules {
        let (order, first, algebraic, traits) = match self {
            Self::English => (4, Color::Black, false, ENGLISH),
            Self::International => (5, Color::White, false, INTERNATIONAL),
            Self::Brazilian => (4, Color::White, true, INTERNATIONAL),
            Self::Russian => (4, Color::White, true, RUSSIAN),
            Self::Pool => (4, Color::Black, false, POOL),
            Self::Italian => (4, Color::White, false, ITALIAN),
        };
        Rules { variant: self, order, first, algebraic, traits }
    }

    pub fn name(self) -> &'static str {
        VARIANT.word(self)
    }
}

/// An option whose values are words.
struct Choice<T: 'static>(&'static str, &'static [(&'static str, T)]);

const VARIANT: Choice<Variant> = Choice(
    "variant",
    &[
        ("english", Variant::English),
        ("international", Variant::International),
        ("brazilian", Variant::Brazilian),
        ("russian", Variant::Russian),
        ("pool", Variant::Pool),
        ("italian", Variant::Italian),
    ],
);
const FIRST: Choice<Color> = Choice("first", &[("black", Color::Black), ("white", Color::White)]);
const NOTATION: Choice<bool> = Choice("notation", &[("numeric", false), ("algebraic", true)]);
const CAPTURE_CHOICE: Choice<CaptureChoice> = Choice(
    "capture_choice",
    &[
        ("free", CaptureChoice::Free),
        ("king", CaptureChoice::King),
        ("most", CaptureChoice::Most),
        ("italian", CaptureChoice::Italian),
    ],
);
const CROWNING: Choice<Crowning> =
    Choice("crowning", &[("stop", Crowning::Stop), ("end", Crowning::End), ("passing", Crowning::Passing)]);

impl<T: Copy + PartialEq> Choice<T> {
    fn word(&self, value: T) -> &'static str {
        self.1.iter().find(|(_, it)| *it == value).expect("every value has a word").0
    }

    fn chosen(&self, options: &Options) -> T {
        self.1.iter().find(|(word, _)| *word == options.text(self.0)).expect("the option has these words").1
    }

    fn spec(&self, default: T, about: &'static str) -> OptionSpec {
        let words = self.1.iter().map(|&(word, _)| word.into());
        OptionSpec::new(self.0, Kind::Choice(words.collect()), self.word(default), about)
    }
}

impl Rules {
    pub fn read(given: &Settings) -> Result<Self, Error> {
        let named = VARIANT.1.iter().find(|(word, _)| given.get(VARIANT.0).is_some_and(|value| value == word));
        let defaults = named.map_or(Variant::English, |(_, variant)| *variant).rules();
        let options = Options::resolve(&defaults.as_defaults(), given)?;
        Ok(Self {
            variant: defaults.variant,
            order: options.integer("order"),
            first: FIRST.chosen(&options),
            algebraic: NOTATION.chosen(&options),
            traits: Traits {
                flying_kings: options.boolean("flying_kings"),
                land_behind: options.boolean("land_behind"),
                backward_captures: options.boolean("backward_captures"),
                men_capture_kings: options.boolean("men_capture_kings"),
                capture_choice: CAPTURE_CHOICE.chosen(&options),
                crowning: CROWNING.chosen(&options),
            },
        })
    }

    pub fn settings(&self) -> Settings {
        let traits = self.traits;
        settings([
            (VARIANT.0, self.variant.name().into()),
            ("order", self.order.into()),
            (FIRST.0, FIRST.word(self.first).into()),
            (NOTATION.0, NOTATION.word(self.algebraic).into()),
            ("flying_kings", traits.flying_kings.into()),
            ("land_behind", traits.land_behind.into()),
            ("backward_captures", traits.backward_captures.into()),
            ("men_capture_kings", traits.men_capture_kings.into()),
            (CAPTURE_CHOICE.0, CAPTURE_CHOICE.word(traits.capture_choice).into()),
            (CROWNING.0, CROWNING.word(traits.crowning).into()),
        ])
    }

    /// The options in which these rules differ from others, each as `name=value`.
    pub fn changes_from(&self, other: &Self) -> Vec<String> {
        let others = other.settings();
        let changed = self.settings().into_iter().filter(|(name, value)| others[name] != *value);
        changed.map(|(name, value)| format!("{name}={}", value.to_string().trim_matches('"'))).collect()
    }

    /// Whether moves and draws are those of English checkers, on whichever board.
    pub fn is_english(&self) -> bool {
        self.variant == Variant::English && self.traits == ENGLISH
    }

    /// Whether every position has the same value under both. Who begins and how moves are written make no difference.
    pub fn plays_like(&self, other: &Self) -> bool {
        (self.variant, self.order, self.traits) == (other.variant, other.order, other.traits)
    }

    /// Whether the board is shown and numbered as a mirror image, with a dark square at the top left.
    pub fn is_mirrored(&self) -> bool {
        self.variant == Variant::Italian
    }

    pub(super) fn as_defaults(&self) -> Vec<OptionSpec> {
        let switch = |name, default: bool, about| OptionSpec::new(name, Kind::Boolean, default, about);
        let (traits, orders) = (self.traits, Kind::Integer { min: 2, max: 13 });
        vec![
            VARIANT.spec(self.variant, "the draw rules, and the defaults of the options below"),
            OptionSpec::new("order", orders, self.order, "half the squares along a side; 4 is 8x8"),
            FIRST.spec(self.first, "who begins"),
            NOTATION.spec(self.algebraic, "squares as numbers, or like c3"),
            switch("flying_kings", traits.flying_kings, "kings move and capture over any distance"),
            switch("land_behind", traits.land_behind, "a flying king lands right behind its victim"),
            switch("backward_captures", traits.backward_captures, "men capture backward too"),
            switch("men_capture_kings", traits.men_capture_kings, "a man may capture a king"),
            CAPTURE_CHOICE.spec(traits.capture_choice, "which of several captures must be made"),
            CROWNING.spec(traits.crowning, "what a man does that reaches the far row while it captures"),
        ]
    }
}
