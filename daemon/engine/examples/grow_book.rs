//! Grows the opening book of English checkers, and prints it: `grow_book POSITIONS NODES > weights/checkers.book`.
//!
//! Every position of the first three plies is searched. From there it goes on by drop-out expansion: next comes the
//! position whose line is shortest and gives away least. Scores are backed up by minimax.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, HashSet},
    error::Error,
};

use rayon::prelude::*;
use spielwerk_engine::{BOOK_TITLE, BotError, Control, Limits, Task, registry};
use spielwerk_games::{
    GameState,
    checkers::FAMILY,
    options::{Options, Settings},
};

const BALLOT_PLIES: usize = 3;
/// The moves that are scored in a position after the ballot.
const LINES: usize = 3;
/// In hundredths of a man: how much worse than the best a move in the book may be, and when a game is as good as decided.
const MARGIN: i32 = 3;
const DECIDED: i32 = 70;
/// For variety, each side's first move may be any that leaves it no further behind than this.
const NEARLY_EVEN: i32 = 12;
/// A ply puts a line off as much as giving away this does.
const PLY_COST: i32 = 2;
/// The positions that are searched together. It is fixed, so that the book is the same on any number of cores.
const BATCH: usize = 32;

struct Choice {
    text: String,
    /// The position that it leads to.
    after: String,
    /// By the search of the position before it.
    score: i32,
}

#[derive(Default)]
struct Tree(BTreeMap<String, Vec<Choice>>);

impl Tree {
    /// A position's moves with their minimax scores, the best first.
    fn ranked(&self, position: &str) -> Option<Vec<(&Choice, i32)>> {
        let scored = |choice| (choice, self.score(choice));
        let mut ranked = Vec::from_iter(self.0.get(position)?.iter().map(scored));
        ranked.sort_by_key(|&(_, score)| -score);
        Some(ranked)
    }

    /// No line comes back, since none has a king.
    fn score(&self, choice: &Choice) -> i32 {
        self.ranked(&choice.after).map_or(choice.score, |replies| -replies[0].1)
    }

    /// The most urgent positions that have not been searched, each with its ply.
    fn frontier(&self, start: &str) -> Vec<(&str, usize)> {
        let (start, _) = self.0.get_key_value(start).expect("the start is searched first");
        let (mut queue, mut seen, mut found) =
            (BinaryHeap::from([Reverse((0, 0, &**start))]), HashSet::new(), Vec::new());
        while let Some(Reverse((cost, ply, position))) = queue.pop().filter(|_| found.len() < BATCH) {
            if !seen.insert(position) || position.contains('K') {
                continue;
            }
            let Some(ranked) = self.ranked(position) else {
                found.push((position, ply));
                continue;
            };
            for &(choice, score) in &ranked {
                if ply < BALLOT_PLIES {
                    queue.push(Reverse((0, ply + 1, &choice.after)));
                } else if score.abs() < DECIDED {
                    let more = if ranked.len() == 1 { 0 } else { PLY_COST + ranked[0].1 - score };
                    queue.push(Reverse((cost + more, ply + 1, &choice.after)));
                }
            }
        }
        found
    }
}

fn search(position: &str, ply: usize, nodes: u64) -> Result<Vec<Choice>, BotError> {
    let mut state: Box<dyn GameState> = (FAMILY.open)(&Settings::new(), Some(position))?;
    let kind = registry::game(FAMILY.name).expect("checkers is built in").bots(&Default::default()).remove(0);
    let mut bot = (kind.create)(&*state, &Options::resolve(&kind.options, &Settings::new())?)?;
    let (control, moves) = (Control::default(), Vec::from_iter(0..state.move_count()));
    let multipv = if ply < BALLOT_PLIES { moves.len() } else { LINES };
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    let task = Task { limits, control: &control, moves: &moves, multipv, threads: 1, seed: 0, book: false };
    let report = bot.go(&*state, &task, &mut drop)?;
    let choices = report.lines.into_iter().map(|mut line| {
        state.rewind(0);
        state.play(line.index)?;
        Ok(Choice { text: line.pv.swap_remove(0), after: state.position(), score: (100.0 * line.score).round() as i32 })
    });
    choices.collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = std::env::args().skip(1).map(|text| text.parse()).collect::<Result<Vec<u64>, _>>()?;
    let [positions, nodes] = arguments[..] else { return Err("usage: grow_book POSITIONS NODES".into()) };
    let (start, mut tree) = ((FAMILY.open)(&Settings::new(), None)?.position(), Tree::default());
    tree.0.insert(start.clone(), search(&start, 0, nodes)?);
    while (tree.0.len() as u64) < positions {
        let searched = |(position, ply): (&str, usize)| Ok((position.to_owned(), search(position, ply, nodes)?));
        let batch = tree.frontier(&start).into_par_iter().map(searched).collect::<Result<Vec<_>, BotError>>()?;
        tree.0.extend(batch);
    }
    println!("{BOOK_TITLE}");
    for (position, ranked) in tree.0.keys().filter_map(|position| Some((position, tree.ranked(position)?))) {
        let is_first = *position == start || tree.0[&start].iter().any(|choice| choice.after == *position);
        let sound =
            ranked.iter().filter(|(_, score)| ranked[0].1 - score <= MARGIN || is_first && *score >= -NEARLY_EVEN);
        println!("{position}{}", String::from_iter(sound.map(|(choice, score)| format!(" {}={score}", choice.text))));
    }
    Ok(())
}
