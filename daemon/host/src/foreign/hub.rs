//! A draughts engine that speaks Hub, as Scan and pydraughts do.

use spielwerk_adapters::{
    draughts::Notation,
    first_word,
    hub::{VARIANTS, field},
};
use spielwerk_engine::{Limits, Task};
use spielwerk_games::{Color, GameState, text::excerpt};

use super::{
    dialect::{Dialect, Seeding, check_draughts, given_options},
    talk::Talk,
    thought::{Thought, Value},
};
use crate::external::{Failure, Setup};

/// Hub's score for a game that is won now. Each ply until then takes a hundredth off.
const WON: f64 = 100.0;
/// Scan gives lesser scores to wins that it has only from its tables.
const LEAST_WON: f64 = 99.0;

pub(super) struct Hub {
    seeding: Seeding,
    notation: Notation,
}

impl Dialect for Hub {
    const GAME: Option<&str> = Some("checkers");

    fn check(state: &dyn GameState) -> Result<(), Failure> {
        check_draughts(state)
    }

    fn greet(talk: &mut Talk<'_>, setup: &Setup, state: &dyn GameState) -> Result<Self, Failure> {
        let (mut declared, mut variants) = (Vec::new(), None);
        talk.say("hub")?;
        talk.listen(|line| {
            if let ("param", rest) = first_word(line) {
                declared.extend(field(rest, "name").map(str::to_owned));
                if field(rest, "name") == Some("variant") {
                    variants = field(rest, "values").map(str::to_owned);
                }
            }
            Ok((line == "wait").then_some(()))
        })?;
        let rules = state.rules();
        if let Some(variants) = variants.filter(|_| !setup.options.contains_key("variant")) {
            let (ours, names) = VARIANTS.iter().find(|(ours, _)| rules["variant"] == *ours).expect("Hub has them all");
            let missing =
                || Failure::refused(&format!("does not play the variant `{ours}`, only {}", excerpt(&variants)));
            let name = variants.split_whitespace().find(|name| names.contains(name)).ok_or_else(missing)?;
            talk.say(format_args!("set-param name=variant value={name}"))?;
        }
        for (name, value) in given_options(setup, &declared)? {
            talk.say(format_args!("set-param name={name} value={}", quoted(&value)))?;
        }
        talk.say("init")?;
        wait_for(talk, "ready")?;
        Ok(Self { seeding: Seeding::new(setup, &declared), notation: Notation::of(&rules) })
    }

    fn new_game(&mut self, talk: &mut Talk<'_>) -> Result<(), Failure> {
        talk.say("new-game\nping")?;
        wait_for(talk, "pong")
    }

    fn choose(
        &mut self,
        talk: &mut Talk<'_>,
        state: &dyn GameState,
        task: &Task<'_>,
        hear: &mut dyn FnMut(Thought),
    ) -> Result<usize, Failure> {
        if let Some((name, seed)) = self.seeding.due(task) {
            talk.say(format_args!("set-param name={name} value={seed}"))?;
        }
        talk.say(format_args!("{}\nlevel{}\ngo think", position(state, self.notation), level(&task.limits)))?;
        talk.stop = Some("stop");
        let details = Vec::from_iter((0..state.move_count()).map(|index| state.move_detail(index)));
        let find_move = |text: &str| self.notation.find_text(text, details.iter());
        talk.listen(|line| match unless_error(line)? {
            ("done", rest) => {
                let text = field(rest, "move").ok_or_else(|| Failure::garbage(line, "which names no move"))?;
                find_move(text).map(Some).ok_or_else(|| Failure::illegal(excerpt(text)))
            }
            ("info", rest) => {
                let index = field(rest, "pv").and_then(|pv| find_move(first_word(pv).0));
                let (depth, nodes) = (number(rest, "depth"), number(rest, "nodes"));
                hear(Thought { index, value: number(rest, "score").map(value), depth, nodes });
                Ok(None)
            }
            _ => Ok(None),
        })
    }
}

fn number<T: std::str::FromStr>(fields: &str, key: &str) -> Option<T> {
    field(fields, key)?.parse().ok()
}

fn value(score: f64) -> Value {
    match score.abs() {
        size @ LEAST_WON..WON => Value::MatePlies((100.0 * (WON - size)).round().max(1.0).copysign(score) as i32),
        _ => Value::Score(score),
    }
}

fn unless_error(line: &str) -> Result<(&str, &str), Failure> {
    match first_word(line) {
        ("error", rest) => {
            Err(Failure::refused(&format!("answered with an error: {}", field(rest, "message").unwrap_or(rest))))
        }
        words => Ok(words),
    }
}

fn wait_for(talk: &mut Talk<'_>, word: &str) -> Result<(), Failure> {
    talk.listen(|line| Ok((unless_error(line)?.0 == word).then_some(())))
}

fn quoted(value: &str) -> String {
    if value.is_empty() || value.contains([' ', '=']) { format!("\"{value}\"") } else { value.to_owned() }
}

/// The start and every move, so that the engine can see repetitions.
fn position(state: &dyn GameState, notation: Notation) -> String {
    let mut replay = state.duplicate();
    replay.rewind(0);
    let start = notation.write_position(&replay.board(), replay.side() == Some(Color::Black));
    let mut translate = |text: &String| {
        replay.play_on();
        let index = replay.find_move(text).expect("it has been played");
        let text = Notation::move_text(&notation.squares(&replay.move_detail(index)));
        replay.play(index).expect("it has been played");
        text
    };
    match Vec::from_iter(state.history().iter().map(&mut translate)).join(" ") {
        moves if moves.is_empty() => format!("pos pos={start}"),
        moves => format!("pos pos={start} moves=\"{moves}\""),
    }
}

fn level(given @ &Limits { depth, nodes, movetime, clock }: &Limits) -> String {
    if *given == Limits::default() {
        return " infinite".to_owned();
    }
    let seconds = |seconds: f64| format!("{seconds:.3}");
    let limits = [
        ("depth", depth.map(|depth| depth.to_string())),
        ("nodes", nodes.map(|nodes| nodes.to_string())),
        ("move-time", movetime.map(|time| seconds(time.as_secs_f64()))),
        ("moves", clock.and_then(|clock| clock.moves_to_go).map(|moves| moves.to_string())),
        // Hub adds the increment before the move, and our referee after it.
        ("time", clock.map(|clock| seconds(clock.time.as_secs_f64() - clock.increment.as_secs_f64()))),
        ("inc", clock.map(|clock| seconds(clock.increment.as_secs_f64()))),
    ];
    limits.into_iter().filter_map(|(key, value)| Some(format!(" {key}={}", value?))).collect()
}
