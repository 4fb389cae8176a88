//! One game for a learner: the dice throw themselves, and a move is made one action at a time.
//!
//! A batch is as fast as it fits the cache. An episode therefore keeps no `History`, only what the next step needs.

use spielwerk_games::{Actions, Color, GameState, History, MAX_PLIES, Outcome, Rng};

/// A legal move that begins with the actions made so far.
#[derive(Clone, Copy)]
struct Candidate<Packed> {
    packed: Packed,
    next_action: u16,
    index: u16,
}

/// What the episodes of a batch share.
pub(crate) struct Shared<G: Actions> {
    pub(crate) start: History<G>,
    pub(crate) scratch: Vec<G::Move>,
}

pub(crate) struct Episode<G: Actions> {
    position: G::Position,
    candidates: Vec<Candidate<G::Packed>>,
    /// The actions that have been made of the current move.
    made: usize,
    repeatable: Vec<G::Position>,
    /// The index of each move and throw since the start.
    pub(crate) played: Vec<u16>,
    pub(crate) dice: Rng,
}

impl<G: Actions> Episode<G> {
    /// It must be [restarted](Self::restart) before use.
    pub(crate) fn new(position: G::Position) -> Self {
        Self { position, candidates: vec![], made: 0, repeatable: vec![], played: vec![], dice: Rng::new(0, 0) }
    }

    pub(crate) fn restart(&mut self, shared: &mut Shared<G>) {
        self.position = *shared.start.current();
        shared.start.repeatable().clone_into(&mut self.repeatable);
        self.played.clear();
        self.reach_decision(shared);
    }

    /// Who is to act; nobody in a finished game.
    #[inline(always)]
    pub(crate) fn side(&self, game: &G) -> Option<Color> {
        game.side(&self.position).filter(|_| !self.candidates.is_empty())
    }

    #[inline(always)]
    pub(crate) fn allows(&self, action: u16) -> bool {
        self.candidates.iter().fold(false, |found, candidate| found | (candidate.next_action == action))
    }

    pub(crate) fn allow_only(&mut self, moves: &[usize]) {
        self.candidates.retain(|candidate| moves.contains(&candidate.index.into()));
    }

    /// The next action of a move that is drawn evenly.
    #[inline(always)]
    pub(crate) fn sample(&self, rng: &mut Rng) -> Option<u16> {
        self.candidates.get(rng.below(self.candidates.len())).map(|candidate| candidate.next_action)
    }

    /// Makes a legal action, and the move if that completes one. Returns the outcome if that ends the game.
    #[inline(always)]
    pub(crate) fn act(&mut self, action: u16, shared: &mut Shared<G>) -> Option<Outcome> {
        // Without a branch, since which candidates stay is hard to predict.
        let (candidates, mut kept) = (&mut self.candidates[..], 0);
        for at in 0..candidates.len() {
            let candidate = candidates[at];
            candidates[kept] = candidate;
            kept += usize::from(candidate.next_action == action);
        }
        self.candidates.truncate(kept);
        self.made += 1;
        let game = shared.start.game();
        if let [Candidate { packed, index, .. }] = self.candidates[..]
            && game.length(packed) <= self.made
        {
            let mv = game.unpack(&self.position, packed);
            return self.play(index.into(), &mv, shared);
        }
        for candidate in &mut self.candidates {
            candidate.next_action = game.action(&self.position, candidate.packed, self.made) as u16;
        }
        None
    }

    #[inline(always)]
    pub(crate) fn play(&mut self, index: usize, mv: &G::Move, shared: &mut Shared<G>) -> Option<Outcome> {
        self.advance(shared.start.game(), index, mv);
        self.reach_decision(shared)
    }

    #[inline(always)]
    fn advance(&mut self, game: &G, index: usize, mv: &G::Move) {
        let next = game.play(&self.position, mv);
        if G::NO_PROGRESS_PLIES.is_some() {
            self.repeatable.truncate(if game.makes_progress(&self.position, mv) { 0 } else { usize::MAX });
            self.repeatable.push(next);
        }
        self.position = next;
        self.played.push(index as u16);
    }

    #[inline(always)]
    fn reach_decision(&mut self, Shared { start, scratch }: &mut Shared<G>) -> Option<Outcome> {
        let game = start.game();
        self.made = 0;
        self.candidates.clear();
        loop {
            let is_chance = game.is_chance(&self.position);
            if is_chance && let Some((index, throw)) = game.quick_throw(&self.position, self.dice.unit()) {
                self.advance(game, index, &throw);
                continue;
            }
            scratch.clear();
            if game.generate(&self.position, scratch).is_err() || start.ply() + self.played.len() >= MAX_PLIES {
                return Some(Outcome::draw("too_large"));
            } else if scratch.is_empty() {
                return Some(game.outcome(&self.position));
            } else if !is_chance {
                break;
            }
            let index = self.dice.weighted(scratch.iter().map(|throw| game.probability(&self.position, throw)));
            self.advance(game, index, &scratch[index]);
        }
        let draw = History::<G>::draw(&self.repeatable);
        if draw.is_none() {
            for (index, mv) in scratch.iter().enumerate() {
                let packed = game.pack(mv);
                let next_action = game.action(&self.position, packed, 0) as u16;
                self.candidates.push(Candidate { packed, next_action, index: index as u16 });
            }
        }
        draw
    }

    #[inline(always)]
    pub(crate) fn observe(&self, game: &G, viewer: Color, observation: &mut [i8], mask: &mut [i8]) {
        let begun = self.candidates.first().filter(|_| self.made > 0).map(|first| (first.packed, self.made));
        game.observe(&self.position, begun, viewer, observation);
        if self.side(game) == Some(viewer) {
            self.candidates.iter().for_each(|candidate| mask[usize::from(candidate.next_action)] = 1);
        }
    }
}
