//! Problems that test a move generator, and the search for the position where it goes wrong.

use spielwerk_engine::{
    BotError, Control, Limits,
    perft::{self, Counts, Request},
};
use spielwerk_games::{GameState, text::excerpt};

use super::verdict::{Disagreement, Finding, Moment, Status};

/// An engine's count at a position and a depth. `None` if it has no way to count.
pub(super) type Generator<'a> = dyn FnMut(&dyn GameState, u32) -> Result<Option<Counts>, BotError> + 'a;

/// From this depth on, a hash table saves more time than it takes to set up.
const HASHED_DEPTH: u32 = 9;
const HASH_MIB: usize = 64;

pub(super) fn count_ourselves(state: &dyn GameState, depth: u32, control: &Control) -> Result<Counts, BotError> {
    let request = Request { depth, threads: 1, hash: if depth >= HASHED_DEPTH { HASH_MIB } else { 0 } };
    perft::run(state, &request, control, &|_, _| {})
}

/// Checks the counts that are within the limits on depth and nodes, and the first one always.
pub(super) fn check(
    theirs: &mut Generator<'_>,
    state: &dyn GameState,
    counts: &[(u32, u64)],
    limits: Limits,
    control: &Control,
) -> Result<Finding, BotError> {
    let is_within = |&&(depth, nodes): &&(u32, u64)| {
        limits.depth.is_none_or(|most| depth <= most) && limits.nodes.is_none_or(|most| nodes <= most)
    };
    let (began, checked) = (std::time::Instant::now(), &counts[..counts.iter().take_while(is_within).count().max(1)]);
    for &(depth, expected) in checked {
        let Some(Counts { nodes, .. }) = theirs(state, depth)? else {
            return Ok(Finding::new(Status::Skipped, "the bot has no move generator that could be asked"));
        };
        if nodes != expected {
            let disagreement = Comparison { theirs, control }.first_disagreement(state, depth)?;
            let cause = disagreement.as_ref().map_or("Spielwerk's move generator counts the same".to_owned(), describe);
            let message = format!("counts {nodes} at depth {depth}, not {expected}; {cause}");
            return Ok(Finding { disagreement, ..Finding::new(Status::Failed, message) });
        }
    }
    let (&(depth, nodes), left_out) = (checked.last().expect("one is always checked"), counts.len() - checked.len());
    let rest = if left_out > 0 { format!("; the limits leave out {left_out} deeper counts") } else { String::new() };
    let found = Some(Moment { depth, nodes, time: began.elapsed().as_millis() as u64 });
    Ok(Finding { found, ..Finding::new(Status::Solved, format!("counts {nodes} at depth {depth}{rest}")) })
}

struct Comparison<'a, 'b> {
    theirs: &'a mut Generator<'b>,
    control: &'a Control,
}

impl Comparison<'_, '_> {
    /// Follows a wrong count down the tree. Beginning at the least depth that has one finds the nearest such position.
    fn first_disagreement(&mut self, start: &dyn GameState, most: u32) -> Result<Option<Disagreement>, BotError> {
        let mut differing = (1..=most).map(|depth| Ok(self.difference(start, depth)?.map(|counts| (depth, counts))));
        let Some((mut depth, mut counts)) = differing.find_map(Result::<_, BotError>::transpose).transpose()? else {
            return Ok(None);
        };
        let (mut state, mut moves) = (start.duplicate(), Vec::new());
        loop {
            let [ours, theirs] = &counts;
            let position = state.without_history()?;
            let (their_counts, extra) = by_legal_move(&*position, theirs);
            let has_list = !theirs.divide.is_empty() || theirs.nodes == 0;
            let lacks = ours.divide.iter().zip(&their_counts).filter(|(_, count)| has_list && count.is_none());
            let missing = Vec::from_iter(lacks.map(|((text, _), _)| text.clone()));
            let mut below = None;
            if missing.is_empty() && extra.is_empty() && depth > 1 {
                // An engine that lists no moves is asked about each in turn.
                let suspects = ours.divide.iter().zip(&their_counts).filter(|((_, our), their)| **their != Some(*our));
                for ((text, _), _) in suspects {
                    let mut child = state.duplicate();
                    child.replay(text)?;
                    if let Some(counts) = self.difference(&*child, depth - 1)? {
                        below = Some((text.clone(), child, counts));
                        break;
                    }
                }
            }
            let Some((text, child, child_counts)) = below else {
                let (position, expected, nodes) = (position.position(), ours.nodes, theirs.nodes);
                return Ok(Some(Disagreement { moves, position, missing, extra, depth, expected, nodes }));
            };
            moves.push(text);
            (state, counts, depth) = (child, child_counts, depth - 1);
        }
    }

    /// Our count and theirs, if they differ in the sum or in the first moves.
    fn difference(&mut self, state: &dyn GameState, depth: u32) -> Result<Option<[Counts; 2]>, BotError> {
        let Some(theirs) = (self.theirs)(state, depth)? else { return Ok(None) };
        let ours = count_ourselves(state, depth, self.control)?;
        let has_extra = !by_legal_move(&*state.without_history()?, &theirs).1.is_empty();
        Ok((ours.nodes != theirs.nodes || has_extra).then_some([ours, theirs]))
    }
}

/// An engine's count behind each legal move, and its other moves.
fn by_legal_move(state: &dyn GameState, theirs: &Counts) -> (Vec<Option<u64>>, Vec<String>) {
    let (mut counts, mut extra) = (vec![None; state.move_count()], Vec::new());
    for (text, nodes) in &theirs.divide {
        match state.find_move(text) {
            Ok(index) if counts[index].is_none() => counts[index] = Some(*nodes),
            _ => extra.push(excerpt(text).into_owned()),
        }
    }
    (counts, extra)
}

fn describe(Disagreement { moves, position, missing, extra, depth, expected, nodes }: &Disagreement) -> String {
    let way = if moves.is_empty() { String::new() } else { format!("after {}, ", moves.join(", ")) };
    let lists = [("lacks", missing), ("wrongly has", extra)].into_iter().filter(|(_, moves)| !moves.is_empty());
    let faults = Vec::from_iter(lists.map(|(verb, moves)| format!("{verb} {}", moves.join(", ")))).join(" and ");
    match depth {
        _ if !faults.is_empty() => format!("{way}in {position} it {faults}"),
        1 => format!("{way}in {position} it has {nodes} moves, not {expected}"),
        _ => format!(
            "{way}in {position} it counts {nodes} at depth {depth}, not {expected}, although its count after each move is \
            right: look at how it takes moves back, or at its hash table"
        ),
    }
}
