//! Reading GNU Backgammon's SGF.

use super::{
    foreign::{self, phase, play},
    sgf_names::{CUBE_MARKS, MARKS, TAGS, point},
    sgf_setup::{edits_position, match_info, move_of, player, start},
    sgf_syntax::{Node, Tree, Trees},
};
use crate::{
    Color, GameState,
    puff::{Dice, Phase},
    record::{BadRecord, Fit, Mark, Notes, Record, Records, Warning, comment, replayed},
    tags::{self, TagList, Tags, tag},
    text::{excerpt, printable},
};

/// Later games of a match get a copy of its first game's tags, if those are no longer than this.
const MAX_SHARED_BYTES: usize = 1_024;

pub(super) fn fit(text: &str) -> Fit {
    let head = &text[..text.floor_char_boundary(4096)];
    let begins_tree = head.lines().any(|line| line.trim_start().starts_with('('));
    if begins_tree && head.contains("GM[6]") { Fit::Certain } else { Fit::No }
}

pub(super) fn read(text: &str) -> Records<'_> {
    let mut of_match = Tags::new();
    let drafts = Trees::new(text).map(move |tree| {
        let tree = tree?;
        let line = tree.nodes[0].line;
        let (mut tags, comment) = root_tags(&tree.nodes[0]).map_err(|message| BadRecord { line, message })?;
        if match_info(&tree.nodes[0], "game") == Ok(0) {
            of_match = tags::without(&tags, &["White", "Black", "Termination"]);
            if of_match.iter().map(|(name, value)| 64 + name.len() + value.len()).sum::<usize>() > MAX_SHARED_BYTES {
                of_match.clear();
            }
        } else if tags.len() == 2 {
            tags.extend(of_match.iter().cloned());
        }
        Ok((tree, tags, comment))
    });
    replayed(drafts, |draft| draft.and_then(|(tree, tags, comment)| game(&tree, &tags, &comment)))
}

/// The tags and the comment of a game. Tags that have no property begin the game comment, one on each line.
fn root_tags(root: &Node) -> Result<(Tags, String), String> {
    let (mut list, mut comment) = (TagList::default(), Vec::new());
    for (property, name) in [("PW", "White"), ("PB", "Black")] {
        list.add(name, root.value(property).unwrap_or(name).to_owned())?;
    }
    for (property, name) in TAGS {
        root.value(property).map(|value| list.add(name, value.to_owned())).transpose()?;
    }
    for line in root.value("GC").unwrap_or_default().lines().map(printable) {
        match tags::read_line(&line).filter(|(name, _)| comment.is_empty() && !list.has(name)) {
            Some((name, value)) => list.add(name, value)?,
            None => comment.push(line),
        }
    }
    if let Some(date) = root.value("DT").filter(|_| !list.has("Date") && !list.has("EventDate")) {
        list.add("Date", date.replace('-', "."))?;
    }
    Ok((list.tags().clone(), comment.join("\n")))
}

fn game(Tree { nodes, variation, stray }: &Tree, given: &Tags, game_comment: &str) -> Result<Record, BadRecord> {
    if let Some((line, c)) = *stray {
        return Err(BadRecord { line, message: format!("{c:?} stands outside any property") });
    }
    let (root, at) = (&nodes[0], |line: usize| move |message: String| BadRecord { line, message });
    let first_move = nodes.iter().position(|node| move_of(node).is_some()).unwrap_or(nodes.len());
    // The format has no word for the rule, which shows in two doubles running.
    let doubles = Vec::from_iter(nodes.iter().filter_map(move_of).map(|(_, text)| text == "double"));
    let beavers = doubles.windows(2).any(|pair| pair == [true; 2]);
    let mut state = start(&nodes[..first_move.max(1)], nodes.get(first_move), beavers).map_err(at(root.line))?;
    let mut notes = Notes::default();
    notes.add_comment(0, game_comment.trim());
    for (index, node) in nodes.iter().enumerate() {
        let played = match (move_of(node), node.value("DI")) {
            _ if index > first_move && edits_position(node) => Err("the position is edited in mid-game".to_owned()),
            (Some((side, text)), _) => act(&mut *state, &mut notes, node, side, text),
            // Only the last dice are a throw of their own: a move repeats those that it plays.
            (None, Some(dice))
                if index + 1 == nodes.len() && !matches!(phase(&*state), Phase::Play(_) | Phase::Lost) =>
            {
                let side = player(node).or(state.side()).unwrap_or(Color::White);
                Dice::read(dice.trim()).and_then(|dice| foreign::throw(&mut *state, side, dice))
            }
            (None, _) => Ok(()),
        };
        played.map_err(at(node.line))?;
        comment::read(&mut notes, state.ply(), node.value("C").unwrap_or_default());
    }

    let warning = |line: usize, message: &str| Warning { line, message: message.to_owned() };
    let mut warnings =
        Vec::from_iter(variation.map(|line| warning(line, "the variations of an SGF file are left out")));
    let analysed = nodes.iter().find(|node| node.value("A").or(node.value("DA")).is_some());
    warnings.extend(analysed.map(|node| warning(node.line, "of the stored analysis only the marks are kept")));
    let doubt = conclude(&mut *state, root.value("RE").unwrap_or_default().trim()).map_err(at(root.line))?;
    warnings.extend(doubt.map(|message| Warning { line: root.line, message }));
    foreign::terminate(&mut *state, tag(given, "Termination")).map_err(at(root.line))?;
    Ok(Record { state, tags: tags::without(given, &["Termination"]), notes, warnings })
}

fn act(state: &mut dyn GameState, notes: &mut Notes, node: &Node, side: Color, text: &str) -> Result<(), String> {
    let mut mark = |ply: usize, marks: &[(Mark, &str, &str)]| {
        let is_given = |name: &str, value: &str| node.value(name).is_some_and(|it| it == value || value != "2");
        if let Some((mark, ..)) = marks.iter().find(|(_, name, value)| is_given(name, value)) {
            notes.at(ply).mark = Some(*mark);
        }
    };
    match text {
        _ if state.side().is_some_and(|due| due != side) => {
            return Err(format!("it is {}'s turn, not {side}'s", !side));
        }
        "double" => foreign::double(state)?,
        "take" | "drop" => play(state, text)?,
        _ => {
            let malformed = || format!("a move is written like 31hefe, not {}", excerpt(text));
            let (dice, letters) = text.split_at_checked(2).ok_or_else(malformed)?;
            let points: Option<Vec<u8>> = letters.chars().map(|letter| point(side, letter)).collect();
            let points = points.filter(|points| points.len() % 2 == 0).ok_or_else(malformed)?;
            if phase(state) == Phase::MayDouble {
                mark(state.ply() + 1, &CUBE_MARKS);
            }
            if !matches!(phase(state), Phase::Play(_)) {
                foreign::throw(state, side, Dice::read(dice)?)?;
            }
            let steps: Vec<String> = points.chunks(2).map(|step| format!("{}/{}", step[0], step[1])).collect();
            if steps.is_empty() { play(state, "pass") } else { foreign::play_steps(state, &steps.join(" ")) }?;
        }
    }
    mark(state.ply(), &MARKS);
    Ok(())
}

/// Reads a result such as `W+2`, or `B+1R` after a resignation.
fn conclude(state: &mut dyn GameState, result: &str) -> Result<Option<String>, String> {
    let winner = result.split_once('+').and_then(|(side, rest)| Some((Color::from_letter(side.parse().ok()?)?, rest)));
    let Some((winner, rest)) = winner else { return Ok(None) };
    let points = rest.trim_end_matches(char::is_alphabetic).parse().ok().or(state.outcome().map(|it| it.points));
    let points = points.unwrap_or_else(|| state.possible_wins(winner)[0]);
    foreign::conclude(state, winner, points)
}
