//! Listing, judging and searching line-ups.

use super::{EvoLineup, EvoReason};

tournament_request! {
    /// Counts the legal line-ups, and lists a page of them.
    EvoLineups {;
        /// How many to pass over; 0 by default.
        offset: u64,
        /// The most to list; 100 by default.
        limit: u64
    }

    /// Computes the exact odds of one match.
    EvoOdds {
        /// The two sides, legal or not.
        lineups: [EvoLineup; 2];
    }

    /// Finds the legal line-ups with the most expected points against the clubs.
    EvoBest {;
        /// How many; 10 by default.
        top: u64,
        /// The most threads to use; else every free core. No result depends on it.
        threads: usize
    }

    /// Evolves line-ups: they play, the weakest are dropped, and random and mutated ones are added.
    EvoEvolve {;
        /// The dice; else the daemon picks a seed.
        seed: u64,
        /// The line-ups in a generation; 100 by default.
        population: u64,
        /// 200 by default.
        generations: u64,
        /// The most threads to use; else every free core. No result depends on it.
        threads: usize
    }

    /// Finds the mix of line-ups that no line-up beats on average.
    EvoSolve {;
        /// The most threads to use; else every free core. No result depends on it.
        threads: usize
    }
}

reply! {
    /// A page of the legal line-ups.
    EvoLineupList {
        /// How many there are in all.
        count: u64,
        /// In ascending order.
        lineups: Vec<EvoLineup>
    }

    /// The odds of one match, from the first side's view.
    EvoMatchOdds {
        /// Each side's chances.
        chances: [u32; 2],
        /// Each side's expected goals.
        goals: [f64; 2],
        /// The probability of a win.
        win: f64,
        /// The probability of a draw.
        draw: f64,
        /// The probability of a loss.
        loss: f64
    }

    /// How far an EVO job has come.
    #[serde(default)]
    EvoProgress {
        /// The share of the work that is done, from 0 to 1.
        progress: f64,
        /// The milliseconds taken.
        time: u64
    }

    /// The best replies to a field.
    EvoReplies {
        /// The best first.
        lineups: Vec<EvoReply>,
        /// After a stop, they are the best only of the line-ups that were reached.
        reason: EvoReason,
        /// The milliseconds taken.
        time: u64
    }

    /// A reply to a field.
    EvoReply {
        /// The line-up.
        lineup: EvoLineup,
        /// Its expected points in one round against all the clubs.
        points: f64
    }

    /// A line-up in the evolution.
    EvoSurvivor {
        /// The line-up.
        lineup: EvoLineup,
        /// Its expected points a match in that generation, from 0 to 2.
        points: f64,
        /// The generation in which it first played, counted from 1.
        born: u64;
        /// What it is a mutation of, unless it was drawn at random.
        parent: EvoLineup
    }

    /// A generation that has been played.
    EvoGeneration {
        /// Counted from 1.
        generation: u64,
        /// Its best line-up.
        leader: EvoSurvivor
    }

    /// How the evolution stands.
    #[serde(default)]
    EvoEvolveProgress {
        /// The generations played.
        generation: u64,
        /// The share of the work that is done, from 0 to 1.
        progress: f64,
        /// The milliseconds taken.
        time: u64;
        /// The latest generation's best line-up.
        leader: EvoSurvivor
    }

    /// The end of an evolution.
    EvoEvolution {
        /// The last complete generation, the best first.
        survivors: Vec<EvoSurvivor>,
        /// Every generation.
        history: Vec<EvoGeneration>,
        /// The seed.
        seed: u64,
        /// Why it ended.
        reason: EvoReason,
        /// The milliseconds taken.
        time: u64
    }

    /// How the search for the mix stands.
    #[serde(default)]
    EvoSolveProgress {
        /// The iterations done.
        iteration: u64,
        /// The milliseconds taken.
        time: u64;
        /// That of the best mix so far.
        exploitability: f64
    }

    /// A mix of line-ups.
    EvoMix {
        /// The heaviest first. The weights add up to 1.
        mix: Vec<EvoShare>,
        /// How far above 1 point a match the best reply gets; 1 if a stop came before any mix was measured.
        exploitability: f64,
        /// Why it ended.
        reason: EvoReason,
        /// The milliseconds taken.
        time: u64
    }

    /// A line-up's part in a mix.
    EvoShare {
        /// The line-up.
        lineup: EvoLineup,
        /// How often to choose it, from 0 to 1.
        weight: f64
    }
}
