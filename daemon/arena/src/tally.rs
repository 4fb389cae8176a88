//! The running totals of a match. Their size is bounded, whatever the number of games.

use spielwerk_protocol::{Error, ErrorCode, MatchEnd};

use crate::{
    plan::Plan,
    results::{Contest, Effort, Luck, PairResult},
    score::Score,
    statistics::{Estimate, Rating, Repeats, SprtState, ratings},
};

/// The most points in the curve of a match's course.
const MAX_SAMPLES: usize = 256;

/// How a match stood after some pairs.
pub(crate) struct Sample {
    pub(crate) pairs: u64,
    pub(crate) ratings: Vec<Rating>,
    pub(crate) llr: Option<f64>,
}

pub struct Tally {
    plan: Plan,
    pairs: u64,
    totals: Vec<Score>,
    /// `against[bot][opponent]`.
    against: Vec<Vec<Score>>,
    efforts: Vec<Effort>,
    repeats: Repeats,
    sprt: Option<SprtState>,
    samples: Vec<Sample>,
    /// The pairs between two samples. It doubles whenever there are too many.
    stride: u64,
    /// The matches whose games these are, if there are several. Then no more games come, whatever the plan says.
    parts: Vec<Plan>,
}

impl Tally {
    pub fn new(plan: &Plan) -> Self {
        let totals = vec![Score::default(); plan.bots.len()];
        Self {
            plan: plan.clone(),
            pairs: 0,
            against: vec![totals.clone(); totals.len()],
            efforts: vec![Effort::default(); totals.len()],
            totals,
            repeats: Repeats::default(),
            sprt: plan.sprt.map(|sprt| sprt.state(&Score::default().samples())),
            samples: Vec::new(),
            stride: plan.pairing_count(),
            parts: Vec::new(),
        }
    }

    /// Counts a pair whose first game had these of the plan's bots as White and Black.
    pub fn add(&mut self, [first, second]: [usize; 2], result: &PairResult) -> Result<(), Error> {
        let mut repeats = 0.0;
        for (contest, bots) in result.contests.iter().zip([[first, second], [second, first]]) {
            repeats += self.repeats.add(contest.fingerprint(&self.plan, bots)?);
            bots.into_iter().zip(&contest.effort).for_each(|(bot, effort)| self.efforts[bot].add(effort));
        }
        for (bot, opponent, signs) in [(first, second, [1, -1]), (second, first, [-1, 1])] {
            let game = |leg: usize| {
                let Contest { points, forfeit, .. } = &result.contests[leg];
                (signs[leg] * points, forfeit.as_ref().map(|forfeit| forfeit.cause))
            };
            let luck = |leg: usize| {
                let (Luck { score, points }, sign) = (result.contests[leg].luck?, signs[leg] as f32);
                Some(Luck { score: sign * score, points: sign * points })
            };
            for score in [&mut self.totals[bot], &mut self.against[bot][opponent]] {
                score.add([game(0), game(1)], repeats);
                luck(0).zip(luck(1)).into_iter().for_each(|luck| score.add_luck([game(0), game(1)], luck.into()));
            }
        }
        self.pairs += 1;
        self.sprt = self.plan.sprt.map(|sprt| sprt.state(&self.totals[0].samples()));
        self.keep_sample();
        Ok(())
    }

    /// As [`add`](Self::add), for a pair that no referee of this process has just played.
    pub fn add_verified(&mut self, bots: [usize; 2], result: &PairResult) -> Result<(), Error> {
        result.verify(&self.plan).map_err(|fault| Error::new(ErrorCode::BadFile, fault))?;
        self.add(bots, result)
    }

    fn keep_sample(&mut self) {
        if self.pairs.is_multiple_of(self.stride) {
            self.samples.push(self.sample());
        }
        if self.samples.len() == MAX_SAMPLES {
            self.stride *= 2;
            self.samples.retain(|sample| sample.pairs.is_multiple_of(self.stride));
        }
    }

    /// Says that the games so far are all that there are, and which matches they come from.
    pub fn close(&mut self, parts: Vec<Plan>) {
        (self.parts, self.plan.games) = (parts, None);
    }

    /// The plans under which the games were played.
    pub(crate) fn sources(&self) -> &[Plan] {
        if self.parts.is_empty() { std::slice::from_ref(&self.plan) } else { &self.parts }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn pairs(&self) -> u64 {
        self.pairs
    }

    /// Why the match is over, if it is.
    pub fn end(&self) -> Option<MatchEnd> {
        let tested = &self.totals[0];
        // Without a limit, a test that only gets the same games again would never end.
        let is_repeating =
            self.plan.games.is_none() && tested.games() as f64 >= 3.0 * tested.independent_games() + 40.0;
        match self.sprt {
            Some(sprt) if sprt.passed.is_some() => Some(MatchEnd::Sprt),
            Some(sprt) if sprt.rests_on_forfeits() => Some(MatchEnd::Forfeits),
            Some(_) if is_repeating => Some(MatchEnd::Repeats),
            _ => (!self.parts.is_empty() || self.plan.pairs().is_some_and(|pairs| self.pairs >= pairs))
                .then_some(MatchEnd::Games),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.end().is_some()
    }

    pub fn totals(&self) -> &[Score] {
        &self.totals
    }

    pub fn against(&self, bot: usize) -> &[Score] {
        &self.against[bot]
    }

    pub fn efforts(&self) -> &[Effort] {
        &self.efforts
    }

    /// The test of the first bot.
    pub fn sprt(&self) -> Option<SprtState> {
        self.sprt
    }

    /// Each bot's Elo above the average of the others.
    pub fn ratings(&self) -> Vec<Rating> {
        if let [_, _] = &self.totals[..] {
            let of = |estimate: Estimate| Rating { elo: estimate.elo, error: estimate.elo_error };
            return self.totals.iter().map(|score| of(score.estimate())).collect();
        }
        let results =
            self.plan.pairings().map(|[first, second]| ([first, second], self.against[first][second].observations()));
        ratings(self.totals.len(), &results.collect::<Vec<_>>())
    }

    /// How it stands now.
    pub(crate) fn sample(&self) -> Sample {
        Sample { pairs: self.pairs, ratings: self.ratings(), llr: self.sprt.map(|sprt| sprt.llr) }
    }

    pub(crate) fn samples(&self) -> &[Sample] {
        &self.samples
    }
}
