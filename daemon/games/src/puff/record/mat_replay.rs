//! Replaying the rows of one game in a match file.

use super::{
    foreign::{self, phase, play},
    mat_cells::{Cell, Head, cells, is_numbered},
    mat_header::comment_of,
};
use crate::{
    Color, GameState,
    puff::{Dice, Phase, Puff},
    record::{BadRecord, Mark, Notes, Warning, comment},
};

const NO_PLAY: [&str; 9] =
    ["cannot move", "can't move", "can’t move", "cant move", "no move", "no moves", "no play", "0/0", "-"];

pub(super) struct Replay {
    pub(super) state: Box<dyn GameState>,
    pub(super) notes: Notes,
    pub(super) warnings: Vec<Warning>,
    /// The result so far: its line, the winner, and the points if they are given.
    result: Option<(usize, Color, Option<u32>)>,
    /// A play that stands as `????`. Straight before a result it was never made.
    unrecorded: Option<BadRecord>,
}

impl Replay {
    /// `gain` is what the next game's score says of this one: its line, the winner and the points.
    pub(super) fn run(
        state: Box<dyn GameState>,
        rows: &[(usize, &str)],
        gain: Option<(usize, Color, u32)>,
    ) -> Result<Self, BadRecord> {
        let mut replay = Self { state, notes: Notes::default(), warnings: Vec::new(), result: None, unrecorded: None };
        for &(line, text) in rows {
            replay.row(line, text)?;
        }
        let (line, mut winner, points) = match (replay.result, gain) {
            (Some(result), _) => result,
            (None, Some((line, winner, points))) if replay.state.outcome().is_none() => (line, winner, Some(points)),
            (None, _) => return Ok(replay),
        };
        // Columns slip when a file is pasted, and scores do not.
        if let Some((_, scorer, _)) = gain.filter(|&(_, scorer, _)| scorer != winner) {
            let message =
                format!("the result stands in {winner}'s column, but counts for {scorer} as the next score says");
            replay.warnings.push(Warning { line, message });
            winner = scorer;
        }
        let state = &mut *replay.state;
        let points = (points.or(gain.map(|(.., points)| points)).or(state.outcome().map(|outcome| outcome.points)))
            .unwrap_or_else(|| state.possible_wins(winner)[0]);
        let warning = foreign::conclude(state, winner, points).map_err(|message| BadRecord { line, message })?;
        replay.warnings.extend(warning.map(|message| Warning { line, message }));
        Ok(replay)
    }

    fn row(&mut self, line: usize, text: &str) -> Result<(), BadRecord> {
        if let Some(text) = comment_of(text) {
            comment::read(&mut self.notes, self.state.ply(), text);
            return Ok(());
        }
        let (cells, is_over) = (cells(text), self.result.is_some() || self.state.outcome().is_some());
        let is_result = |cells: &[Cell<'_>]| cells.first().is_some_and(|cell| cell.head.is_result());
        // A remark may follow a finished game.
        if is_over && !is_numbered(text) && !cells.as_deref().is_ok_and(is_result) {
            return Ok(());
        }
        for cell in cells.map_err(|message| BadRecord { line, message })? {
            if let Some(unrecorded) = self.unrecorded.take_if(|_| !cell.head.is_result()) {
                return Err(unrecorded);
            }
            self.act(line, &cell).map_err(|message| BadRecord { line, message })?;
        }
        Ok(())
    }

    fn act(&mut self, line: usize, &Cell { side, head, ref rest }: &Cell<'_>) -> Result<(), String> {
        let state = &mut *self.state;
        let number = rest.iter().find_map(|word| word.trim_start_matches("=>").parse::<u32>().ok());
        match head {
            _ if head.is_result() && number == Some(0) => return Err("a win is worth 1 point at least".to_owned()),
            // Sites put `Losses` into either column, so the column of `Wins` decides.
            Head::Wins => self.result = Some((line, side, number.or(self.result.and_then(|(.., points)| points)))),
            Head::Loses => drop(self.result.get_or_insert((line, !side, number))),
            _ if self.result.is_some() => return Err("the game goes on after its result".to_owned()),
            // Not every program writes that a beaver or a raccoon was taken.
            Head::Throw(_) if phase(state).offers() > 1 => {
                play(state, "take").and_then(|()| begin_turn(state, side))?
            }
            _ => begin_turn(state, side)?,
        }
        match head {
            Head::Doubles => {
                foreign::double(state)?;
                let offered = 2 * state.typed::<Puff>().current().cube().value;
                let other = number.filter(|&value| value != offered);
                other.map_or(Ok(()), |value| Err(format!("this double is to {offered}, not to {value}")))
            }
            Head::Takes => play(state, "take"),
            Head::Drops => play(state, "drop"),
            Head::Throw(dice) => self.throw(line, side, Dice::read(dice)?, &rest.join(" ").to_lowercase()),
            Head::Wins | Head::Loses => Ok(()),
        }
    }

    fn throw(&mut self, line: usize, side: Color, dice: Dice, text: &str) -> Result<(), String> {
        foreign::throw(&mut *self.state, side, dice)?;
        let steps = text.trim_end_matches(['!', '?', '.', ' ']);
        match steps {
            _ if text.starts_with('?') => {
                let message = format!("{side}'s play of {dice} is not recorded: {text}");
                self.unrecorded = Some(BadRecord { line, message });
            }
            "" => {}
            _ if NO_PLAY.contains(&steps.trim_matches(['(', ')'])) => play(&mut *self.state, "pass")?,
            _ => {
                foreign::play_steps(&mut *self.state, steps)?;
                if let Some(mark) = Mark::from_symbol(text[steps.len()..].trim()) {
                    self.notes.at(self.state.ply()).mark = Some(mark);
                }
            }
        }
        Ok(())
    }
}

fn begin_turn(state: &mut dyn GameState, side: Color) -> Result<(), String> {
    // A throw with nothing after it is a pass only once the game goes on: before a resignation it was never played.
    if let Phase::Play(dice) = phase(state) {
        play(state, "pass").map_err(|fault| format!("the {dice} before this has no play, and {fault}"))?;
    }
    match state.side().filter(|&due| due != side) {
        Some(due) => Err(format!("it is {due}'s turn, but this stands in {side}'s column")),
        None => Ok(()),
    }
}
