//! An engine that speaks UGI, with positions and moves in our notation.

use std::time::Instant;

use spielwerk_adapters::{
    first_word,
    ugi::{move_of_word, word_of_move},
};
use spielwerk_engine::{Control, Limits, Task, perft::Counts, registry};
use spielwerk_games::{GameState, Turn, options::Settings};

use super::{
    dialect::{Dialect, Seeding, given_options},
    talk::Talk,
    thought::{Thought, Value, after},
};
use crate::external::{Failure, Link, Setup, Watch};

pub(super) struct Ugi {
    /// What `startpos` means to it.
    usual_start: String,
    has_dice: bool,
    seeding: Seeding,
}

/// What an engine declares in its greeting.
#[derive(Default)]
struct Greeting {
    options: Vec<String>,
    /// The choices of the option `game`.
    games: Option<Vec<String>>,
}

impl Dialect for Ugi {
    const GAME: Option<&str> = None;

    fn games(setup: &Setup) -> Result<Option<Vec<String>>, Failure> {
        let (mut link, control) = (Link::open(setup, Instant::now() + setup.patience.start)?, Control::default());
        let greeting = greeting(&mut Talk::new(&mut link, Watch::quick(setup.patience, &control)));
        link.close();
        Ok(greeting.map_err(Failure::at_start)?.games)
    }

    fn check(_: &dyn GameState) -> Result<(), Failure> {
        Ok(())
    }

    fn greet(talk: &mut Talk<'_>, setup: &Setup, state: &dyn GameState) -> Result<Self, Failure> {
        let Greeting { options: declared, games } = greeting(talk)?;
        if games.is_some_and(|games| games.iter().all(|game| game != state.name())) {
            return Err(Failure::refused(&format!("does not play {}", state.name())));
        }
        let has = |name: &str| declared.iter().any(|known| known.eq_ignore_ascii_case(name));
        if has("game") {
            talk.say(format_args!("setoption name game value {}", state.name()))?;
        }
        let open = |rules: &Settings| (registry::game(state.name())?.family.open)(rules, None).ok();
        if has("rules") {
            talk.say(format_args!("setoption name rules value {}", serde_json::Value::Object(state.rules())))?;
        } else if open(&Settings::new()).is_none_or(|usual| usual.rules() != state.rules()) {
            return Err(Failure::refused("has no option `rules`, so it can only play under the usual ones"));
        }
        for (name, value) in given_options(setup, &declared)? {
            talk.say(format_args!("setoption name {name} value {value}"))?;
        }
        synchronise(talk)?;
        let usual = open(&state.rules());
        let usual = usual.as_deref().unwrap_or(state);
        let has_dice = usual.turn() == Turn::Chance;
        Ok(Self { usual_start: usual.start_position(), has_dice, seeding: Seeding::new(setup, &declared) })
    }

    fn new_game(&mut self, talk: &mut Talk<'_>) -> Result<(), Failure> {
        talk.say("uginewgame")?;
        synchronise(talk)
    }

    fn choose(
        &mut self,
        talk: &mut Talk<'_>,
        state: &dyn GameState,
        task: &Task<'_>,
        hear: &mut dyn FnMut(Thought),
    ) -> Result<usize, Failure> {
        if let Some((name, seed)) = self.seeding.due(task) {
            talk.say(format_args!("setoption name {name} value {seed}"))?;
        }
        talk.say(format_args!("position {}\ngo{}", self.position(state), limits(&task.limits)))?;
        talk.stop = Some("stop");
        talk.listen(|line| match first_word(line) {
            ("bestmove", "") => Err(Failure::garbage(line, "which names no move")),
            ("bestmove", rest) => {
                state.find_move(&move_of_word(first_word(rest).0)).map(Some).map_err(Failure::illegal)
            }
            ("info", rest) if after(rest, "multipv").is_none_or(|rank: u32| rank == 1) => {
                hear(thought(rest, state));
                Ok(None)
            }
            _ => Ok(None),
        })
    }

    /// UGI has no such command, so this is the one that chess engines have. It has no throws to count either.
    fn perft(&mut self, talk: &mut Talk<'_>, state: &dyn GameState, depth: u32) -> Result<Option<Counts>, Failure> {
        if self.has_dice {
            return Ok(None);
        }
        let mut divide = Vec::new();
        talk.say(format_args!("position {}\ngo perft {depth}", self.position(state)))?;
        let nodes = talk.listen(|line| {
            match line.rsplit_once(':').and_then(|(text, count)| Some((text.trim(), count.trim().parse().ok()?))) {
                Some(("Nodes searched", nodes)) => return Ok(Some(nodes)),
                _ if line.starts_with("bestmove") => return Err(Failure::refused("does not know `go perft`")),
                Some((word, count)) if !word.contains(' ') => divide.push((move_of_word(word), count)),
                _ => {}
            }
            Ok(None)
        })?;
        Ok(Some(Counts { nodes, divide }))
    }
}

impl Ugi {
    /// The referee's dice come from a seed that no player may know. So there an engine gets the position alone.
    fn position(&self, state: &dyn GameState) -> String {
        if self.has_dice {
            return format!("fen {}", state.position());
        }
        let start = state.start_position();
        let start = if start == self.usual_start { "startpos".to_owned() } else { format!("fen {start}") };
        let moves = Vec::from_iter(state.history().iter().map(|text| word_of_move(text)));
        if moves.is_empty() { start } else { format!("{start} moves {}", moves.join(" ")) }
    }
}

fn greeting(talk: &mut Talk<'_>) -> Result<Greeting, Failure> {
    let mut greeting = Greeting::default();
    talk.say("ugi")?;
    talk.listen(|line| {
        if let Some(rest) = line.strip_prefix("option name ") {
            let (name, kind) = rest.split_once(" type ").unwrap_or((rest, ""));
            if name.eq_ignore_ascii_case("game") && kind.starts_with("combo") {
                greeting.games = Some(kind.split(" var ").skip(1).map(|game| game.trim().to_lowercase()).collect());
            }
            greeting.options.push(name.to_owned());
        }
        Ok((line == "ugiok").then_some(()))
    })?;
    Ok(greeting)
}

fn thought(info: &str, state: &dyn GameState) -> Thought {
    let plies = |moves: i16| Value::MatePlies(2 * i32::from(moves) - i32::from(moves > 0));
    let centi = |score: f64| Value::Score(score / 100.0);
    Thought {
        index: after::<String>(info, "pv").and_then(|word| state.find_move(&move_of_word(&word)).ok()),
        value: after(info, "mate").filter(|&moves| moves != 0).map(plies).or(after(info, "cp").map(centi)),
        depth: after(info, "depth"),
        nodes: after(info, "nodes"),
    }
}

fn synchronise(talk: &mut Talk<'_>) -> Result<(), Failure> {
    talk.say("isready")?;
    talk.listen(|line| match line.strip_prefix("info string error:") {
        Some(why) => Err(Failure::refused(&format!("answered with an error:{why}"))),
        None => Ok((line == "readyok").then_some(())),
    })
}

/// A player knows only its own clock, so both sides are given that.
fn limits(given @ &Limits { depth, nodes, movetime, clock }: &Limits) -> String {
    if *given == Limits::default() {
        return " infinite".to_owned();
    }
    let (time, increment) = clock.map(|clock| (clock.time.as_millis(), clock.increment.as_millis())).unzip();
    let limits = [
        ("p1time", time),
        ("p2time", time),
        ("p1inc", increment),
        ("p2inc", increment),
        ("movestogo", clock.and_then(|clock| clock.moves_to_go).map(u128::from)),
        ("movetime", movetime.map(|time| time.as_millis())),
        ("depth", depth.map(u128::from)),
        ("nodes", nodes.map(u128::from)),
    ];
    limits.into_iter().filter_map(|(key, value)| Some(format!(" {key} {}", value?))).collect()
}
