//! GNU Backgammon, listening after its `external` command. It plays at the strength that it was set to.

use serde_json::Value;
use spielwerk_engine::{Control, Limits, Task};
use spielwerk_games::{Color, GameState, puff::Puff};

use super::{
    dialect::{Dialect, UNTIMED, check_backgammon, given_options, keep_trying, match_score},
    talk::Talk,
    thought::Thought,
};
use crate::external::{Failure, Link, Setup};

const MONEY: u32 = 9999;
/// An opening 31. It stands in for the greeting that GNU Backgammon does not have.
const PROBE: &str = "board:a:b:9999:0:0:0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0:\
    1:3:1:0:0:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:0:1";

pub(super) struct Gnubg;

impl Dialect for Gnubg {
    const GAME: Option<&str> = Some("backgammon");

    fn obeyed(_: &Limits) -> Limits {
        UNTIMED
    }

    fn check(state: &dyn GameState) -> Result<(), Failure> {
        check_backgammon(state)
    }

    /// It does not listen while it has a caller, nor for a moment after that one has left.
    fn open(setup: &Setup, control: &Control) -> Result<Link, Failure> {
        let hint = "GNU Backgammon must be waiting in `external`, and serves one program at a time";
        keep_trying(setup.patience.start, control, |deadline| Link::open(setup, deadline)).map_err(|failure| {
            match failure {
                Failure::Bot(cause, predicate) => Failure::new(cause, format_args!("{predicate}; {hint}")),
                other => other,
            }
        })
    }

    fn greet(talk: &mut Talk<'_>, setup: &Setup, _: &dyn GameState) -> Result<Self, Failure> {
        given_options(setup, &[])?;
        let answer = ask(talk, PROBE)?;
        answer.contains('/').then_some(Self).ok_or_else(|| Failure::garbage(&answer, "which is no play"))
    }

    fn new_game(&mut self, _: &mut Talk<'_>) -> Result<(), Failure> {
        Ok(())
    }

    fn choose(
        &mut self,
        talk: &mut Talk<'_>,
        state: &dyn GameState,
        _: &Task<'_>,
        _: &mut dyn FnMut(Thought),
    ) -> Result<usize, Failure> {
        if state.move_count() == 1 {
            return Ok(0);
        }
        // Its board line cannot show a beaver or a raccoon.
        let is_redoubled = state.typed::<Puff>().current().phase().offers() > 1;
        let answer = if is_redoubled { "take".to_owned() } else { ask(talk, &board(state))? };
        let text = match answer.as_str() {
            "roll" => "no_double",
            "beaver" if state.find_move("beaver").is_err() => "take",
            other => other,
        };
        state.find_move(text).map_err(Failure::illegal)
    }
}

fn ask(talk: &mut Talk<'_>, board: &str) -> Result<String, Failure> {
    talk.say(board)?;
    talk.listen(|line| match line.strip_prefix("Error:") {
        Some(why) => Err(Failure::refused(&format!("answered with an error:{why}"))),
        None => Ok(Some(line.to_owned())),
    })
}

/// The question to the side that acts. The positive side is the one on roll, which during a double is the doubler.
fn board(state: &dyn GameState) -> String {
    let (asked, is_doubled) = (state.side().unwrap_or(Color::White), state.find_move("take").is_ok());
    let on_roll = if is_doubled { !asked } else { asked };
    let (board, stakes, sides) = (state.board(), state.stakes(), [on_roll, !on_roll]);
    let number = |value: &Value| value.as_i64().unwrap_or_default();
    let ([bar, other_bar], off) =
        (sides.map(|side| number(&board["bar"][side.name()])), sides.map(|side| number(&board["off"][side.name()])));
    // The board comes in White's numbering, with White positive.
    let point = |n: usize| {
        if on_roll == Color::White { number(&board["points"][n]) } else { -number(&board["points"][23 - n]) }
    };

    let score = match_score(state);
    let points = |side| score.map_or(0, |score| if side == Color::White { score.white } else { score.black });
    let length = score.map_or(MONEY, |score| score.length);
    let crawford = match score {
        Some(score) if score.crawford => [0, 0],
        _ if sides.iter().any(|&side| points(side) + 1 == length) => [1, 1],
        _ => [0, 1],
    };
    let (cube, owner) = stakes.cube.map_or((1, None), |cube| (cube.value, cube.owner));

    let mut fields: Vec<i64> = [length, points(!asked), points(asked)].map(i64::from).into();
    fields.extend([-other_bar].into_iter().chain((0..24).map(point)).chain([bar, 1]));
    fields.extend([number(&board["dice"][0]), number(&board["dice"][1]), 0, 0, cube.into()]);
    fields.extend(sides.map(|side| i64::from(owner != Some(!side))));
    fields.extend([is_doubled.into(), 1, -1, 0, 25].into_iter().chain(off).chain([0; 4]).chain(crawford));
    // Without this it would go by its own `set jacoby`, which is on by default.
    let jacoby = if state.rules()["jacoby"] == true { "on" } else { "off" };
    format!("board:a:b{} jacobyrule {jacoby}", String::from_iter(fields.iter().map(|field| format!(":{field}"))))
}
