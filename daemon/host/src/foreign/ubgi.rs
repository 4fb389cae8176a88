//! A backgammon engine that speaks UBGI: bgci's draft 0.1, or the 0.2 that its author's engines have moved on to.

use spielwerk_adapters::first_word;
use spielwerk_engine::{Limits, Task};
use spielwerk_games::{Color, GameState};

use super::{
    dialect::{Dialect, Seeding, check_backgammon, given_options, match_score},
    talk::Talk,
    thought::{Thought, Value, after},
};
use crate::external::{Failure, Setup};

/// An opening 31, with limits.
const PROBE: &str = "position gnubgid 4HPwATDgc/ABMA\ndice 3 1\ngo role chequer depth 1 nodes 1000 movetime 1000";

pub(super) struct Ubgi {
    /// Most engines know only a bare `go`, and search as their options say.
    takes_limits: bool,
    seeding: Seeding,
}

impl Dialect for Ubgi {
    const GAME: Option<&str> = Some("backgammon");

    fn check(state: &dyn GameState) -> Result<(), Failure> {
        check_backgammon(state)?;
        match state.stakes().cube {
            Some(_) => {
                Err(Failure::refused("cannot play with the cube, since UBGI has no way to ask for take or drop"))
            }
            None => Ok(()),
        }
    }

    fn greet(talk: &mut Talk<'_>, setup: &Setup, state: &dyn GameState) -> Result<Self, Failure> {
        let (mut declared, mut has_keys) = (Vec::new(), false);
        talk.say("ubgi")?;
        talk.listen(|line| {
            let key = line.strip_prefix("key ");
            has_keys |= key.is_some();
            declared.extend(key.or(line.strip_prefix("option name ")).map(|rest| first_word(rest).0.to_owned()));
            Ok((line == "ubgiok").then_some(()))
        })?;
        if declared.iter().any(|name| name == "EvalMode") {
            talk.say("setoption name EvalMode value cubeless")?;
        }
        for (name, value) in given_options(setup, &declared)? {
            talk.say(if has_keys {
                format!("set {name} {value}")
            } else {
                format!("setoption name {name} value {value}")
            })?;
        }
        if let Some(error) = first_error(talk)? {
            return Err(answered(&error));
        }
        if let Some(score) = match_score(state) {
            talk.say(format_args!(
                "newsession type match length {} crawford off\nsetturn p0\nsetscore 0 0",
                score.length
            ))?;
            if first_error(talk)?.is_some() {
                return Err(Failure::refused(
                    "cannot be told a match's score, so it plays only single games with gammons",
                ));
            }
        }
        talk.say(PROBE)?;
        let takes_limits =
            talk.listen(|line| Ok(["error", "bestmove"].iter().position(|it| *it == first_word(line).0)))? == 1;
        first_error(talk)?;
        Ok(Self { takes_limits, seeding: Seeding::new(setup, &declared) })
    }

    fn new_game(&mut self, talk: &mut Talk<'_>) -> Result<(), Failure> {
        talk.say("newgame")?;
        // An engine may not know the command, which is no fault in bgci either.
        first_error(talk).map(drop)
    }

    fn choose(
        &mut self,
        talk: &mut Talk<'_>,
        state: &dyn GameState,
        task: &Task<'_>,
        hear: &mut dyn FnMut(Thought),
    ) -> Result<usize, Failure> {
        if let Some((name, seed)) = self.seeding.due(task) {
            // UBGI's engines take 32 bits.
            talk.say(format_args!("setoption name {name} value {}", seed as u32))?;
        }
        if let (Some(score), Some(mover)) = (match_score(state), state.side()) {
            let points = |side| if side == Color::White { score.white } else { score.black };
            talk.say(format_args!("setscore {} {}", points(mover), points(!mover)))?;
        }
        let ids = state.ids();
        let (_, id) = ids.iter().find(|(name, _)| *name == "gnubg").expect("backgammon has this ID");
        let (position_id, dice) = (id.split(':').next().unwrap_or_default(), &state.board()["dice"]);
        let limits = if self.takes_limits { limits(&task.limits) } else { String::new() };
        talk.say(format_args!("position gnubgid {position_id}\ndice {} {}\ngo{limits}", dice[0], dice[1]))?;
        talk.stop = self.takes_limits.then_some("stop");
        talk.listen(|line| match first_word(line) {
            ("bestmove", "") if state.find_move("pass").is_err() => Err(Failure::garbage(line, "which names no move")),
            ("bestmove", "") => Ok(Some(0)),
            ("bestmove", play) => state.find_move(play).map(Some).map_err(Failure::illegal),
            ("info" | "eval", rest) => {
                let index = rest.split_once("pv ").and_then(|(_, play)| state.find_move(play).ok());
                let value = after(rest, "eq").map(Value::Score);
                hear(Thought { index, value, depth: after(rest, "depth"), nodes: after(rest, "nodes") });
                Ok(None)
            }
            // `stop` is optional, and its refusal comes after the move that it was meant for.
            ("error", rest) if ["unknown_command", "bad_command"].contains(&first_word(rest).0) => Ok(None),
            ("error", rest) => Err(answered(rest)),
            _ => Ok(None),
        })
    }
}

fn answered(error: &str) -> Failure {
    Failure::refused(&format!("answered with an error: {error}"))
}

/// Waits until the engine has worked through what it was sent.
fn first_error(talk: &mut Talk<'_>) -> Result<Option<String>, Failure> {
    let mut error = None;
    talk.say("isready")?;
    talk.listen(|line| {
        error = error.take().or(line.strip_prefix("error ").map(str::to_owned));
        Ok((line == "readyok").then_some(()))
    })?;
    Ok(error)
}

/// UBGI has no clock, so the engine gets a move's share of it.
fn limits(limits: &Limits) -> String {
    let limits = [
        ("depth", limits.depth.map(u128::from)),
        ("nodes", limits.nodes.map(u128::from)),
        ("movetime", limits.longest().map(|time| time.as_millis().max(1))),
    ];
    let limits = String::from_iter(limits.into_iter().filter_map(|(key, value)| Some(format!(" {key} {}", value?))));
    format!(" role chequer{limits}")
}
