//! The eleven values with which the Atari program scores a position.

use spielwerk_games::{
    options::{Kind, OptionSpec, Options},
    puff::{BAR, BearOff, Board, Rules, Variant, descending},
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Values {
    opponent_waiting: f64,
    blot_threat: f64,
    threat_range: u8,
    borne_off: f64,
    threat_weight: f64,
    runner_range: u8,
    runner_bonus: f64,
    wasted_pips: f64,
    bands: f64,
    blot_advance: f64,
    home_stones: f64,
}

/// From `spielwerk train puff`, as the manual describes.
const PUFF: Values = Values {
    opponent_waiting: 44.27,
    blot_threat: 9.76,
    threat_range: 7,
    borne_off: 23.11,
    threat_weight: 1.0,
    runner_range: 6,
    runner_bonus: 5.0,
    wasted_pips: 1.04,
    bands: 14.87,
    blot_advance: -0.12,
    home_stones: 2.03,
};

/// From `spielwerk train backgammon`.
const BACKGAMMON: Values = Values {
    opponent_waiting: 36.49,
    blot_threat: 0.66,
    threat_range: 1,
    borne_off: 9.58,
    threat_weight: 1.0,
    runner_range: 6,
    runner_bonus: 5.0,
    wasted_pips: 0.26,
    bands: 5.71,
    blot_advance: 1.92,
    home_stones: 0.43,
};

/// The names of the [`terms`](Values::terms).
pub(super) const TERMS: [&str; 6] = ["opponent_waiting", "borne_off", "threat", "bands", "blot_advance", "home_stones"];

impl Values {
    pub(super) fn tuned(variant: Variant) -> Self {
        match variant {
            Variant::Puff => PUFF,
            Variant::Backgammon => BACKGAMMON,
        }
    }

    pub(super) fn read(options: &Options) -> Self {
        Self {
            opponent_waiting: options.number("opponent_waiting"),
            blot_threat: options.number("blot_threat"),
            threat_range: options.integer("threat_range"),
            borne_off: options.number("borne_off"),
            threat_weight: options.number("threat_weight"),
            runner_range: options.integer("runner_range"),
            runner_bonus: options.number("runner_bonus"),
            wasted_pips: options.number("wasted_pips"),
            bands: options.number("bands"),
            blot_advance: options.number("blot_advance"),
            home_stones: options.number("home_stones"),
        }
    }

    pub(super) fn as_defaults(&self) -> [OptionSpec; 11] {
        let weight =
            |name, default: f64, about| OptionSpec::new(name, Kind::Number { min: -1e4, max: 1e4 }, default, about);
        let range =
            |name, min, default: u8, about| OptionSpec::new(name, Kind::Integer { min, max: 24 }, default, about);
        [
            weight("opponent_waiting", self.opponent_waiting, "value 1: for each enemy stone on the bar"),
            weight("blot_threat", self.blot_threat, "value 2: the threat of an enemy stone just before a single one"),
            range("threat_range", 1, self.threat_range, "value 3: the points over which that threat fades"),
            weight("borne_off", self.borne_off, "value 4: for each own stone off"),
            weight("threat_weight", self.threat_weight, "value 5: against the threat as a whole"),
            range("runner_range", 0, self.runner_range, "value 6: how near to point 1 a single stone is a runner"),
            weight("runner_bonus", self.runner_bonus, "value 7: off the threat for each runner (bear_off: anywhere)"),
            weight("wasted_pips", self.wasted_pips, "value 8: against each pip lost in bearing off"),
            weight("bands", self.bands, "value 9: for each point with two own stones or more"),
            weight("blot_advance", self.blot_advance, "value 10: against each point that a single stone has come"),
            weight("home_stones", self.home_stones, "value 11: for each own stone on points 1 to 6 (bear_off: home)"),
        ]
    }

    /// What the board is worth to its viewer.
    #[inline]
    pub(super) fn score(&self, rules: &Rules, board: Board) -> f64 {
        self.terms(rules, board).iter().sum()
    }

    pub(super) fn cost_of_waste(&self, pips: u8) -> f64 {
        self.wasted_pips * f64::from(pips)
    }

    #[inline]
    pub(super) fn terms(&self, rules: &Rules, Board { own, other }: Board) -> [f64; TERMS.len()] {
        let (range, anywhere) = (u32::from(self.threat_range), rules.bear_off == BearOff::Anywhere);
        let (enemies, bands) = (other.occupied(), own.bands());
        let (mut nearness, mut advance, mut runners) = (0, 0, 0);
        for point in descending(own.occupied() & !bands & !(1 << BAR)).map(u32::from) {
            let enemys_point = u32::from(BAR) - point;
            for distance in descending(enemies >> enemys_point & ((2 << range) - 1)).map(u32::from) {
                nearness += u32::from(other.on((enemys_point + distance) as u8)) * (range + 1 - distance);
            }
            advance += enemys_point;
            runners += u32::from(anywhere && point - 1 <= self.runner_range.into());
        }
        let threat = self.blot_threat * f64::from(nearness) / f64::from(range) - self.runner_bonus * f64::from(runners);
        let at_home: u8 = if anywhere { 0 } else { (1..=6).map(|point| own.on(point)).sum() };
        [
            self.opponent_waiting * f64::from(other.on(BAR)),
            self.borne_off * f64::from(own.off()),
            -self.threat_weight * threat,
            self.bands * f64::from(bands.count_ones()),
            -self.blot_advance * f64::from(advance),
            self.home_stones * f64::from(at_home),
        ]
    }
}
