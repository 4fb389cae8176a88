//! An engine that speaks UGI, with positions and moves in our notation.

use serde_json::Value;
use spielwerk_adapters::{
    first_word,
    ugi::{move_of_word, word_of_move},
};
use spielwerk_engine::{Limits, Task, registry};
use spielwerk_games::{Table, Turn, options::Settings};

use super::{
    dialect::{Answer, Dialect, Seeding, given_options},
    talk::Talk,
};
use crate::external::{Failure, Setup};

/// The score of a proven win, beyond any that is given in hundredths.
const MATE: f64 = 1000.0;

pub(crate) struct Ugi {
    /// What `startpos` means to it.
    usual_start: String,
    has_dice: bool,
    seeding: Seeding,
}

impl Dialect for Ugi {
    fn check(_: &dyn Table) -> Result<(), Failure> {
        Ok(())
    }

    fn greet(talk: &mut Talk<'_>, setup: &Setup, table: &dyn Table) -> Result<Self, Failure> {
        let mut declared = Vec::new();
        talk.say("ugi")?;
        talk.listen(|line| {
            let option = line.strip_prefix("option name ").and_then(|rest| rest.split(" type ").next());
            declared.extend(option.map(str::to_owned));
            Ok((line == "ugiok").then_some(()))
        })?;
        let has = |name: &str| declared.iter().any(|known| known.eq_ignore_ascii_case(name));
        if has("game") {
            talk.say(format_args!("setoption name game value {}", table.name()))?;
        }
        let open = |rules: &Settings| (registry::game(table.name())?.family.open)(rules, None).ok();
        if has("rules") {
            talk.say(format_args!("setoption name rules value {}", Value::Object(table.rules())))?;
        } else if open(&Settings::new()).is_none_or(|usual| usual.rules() != table.rules()) {
            return Err(Failure::refused("has no option `rules`, so it can only play under the usual ones"));
        }
        for (name, value) in given_options(setup, &declared)? {
            talk.say(format_args!("setoption name {name} value {value}"))?;
        }
        synchronise(talk)?;
        let usual = open(&table.rules());
        let usual = usual.as_deref().unwrap_or(table);
        let has_dice = usual.turn() == Turn::Chance;
        Ok(Self { usual_start: usual.start_position(), has_dice, seeding: Seeding::new(setup, &declared) })
    }

    fn new_game(&mut self, talk: &mut Talk<'_>) -> Result<(), Failure> {
        talk.say("uginewgame")?;
        synchronise(talk)
    }

    fn choose(&mut self, talk: &mut Talk<'_>, table: &dyn Table, task: &Task<'_>) -> Result<Answer, Failure> {
        if let Some(seed) = self.seeding.due(task) {
            talk.say(format_args!("setoption name seed value {seed}"))?;
        }
        talk.say(format_args!("position {}\ngo{}", self.position(table), limits(&task.limits)))?;
        talk.stop = Some("stop");
        let mut choice = Answer::default();
        choice.index = talk.listen(|line| match first_word(line) {
            ("bestmove", "") => Err(Failure::garbage(line, "which names no move")),
            ("bestmove", rest) => {
                table.find_move(&move_of_word(first_word(rest).0)).map(Some).map_err(Failure::illegal)
            }
            ("info", rest) if !rest.starts_with("string") => {
                let words: Vec<&str> = rest.split_whitespace().collect();
                let number = |key| words.windows(2).find(|pair| pair[0] == key)?[1].parse::<i64>().ok();
                let score =
                    number("cp").map(|cp| cp as f64 / 100.0).or(number("mate").map(|n| MATE * n.signum() as f64));
                choice.note(score, |key| number(key).map(|count| count as f64));
                Ok(None)
            }
            _ => Ok(None),
        })?;
        Ok(choice)
    }
}

impl Ugi {
    /// The referee's dice come from a seed that no player may know. So there an engine gets the position alone.
    fn position(&self, table: &dyn Table) -> String {
        if self.has_dice {
            return format!("fen {}", table.position());
        }
        let start = table.start_position();
        let start = if start == self.usual_start { "startpos".to_owned() } else { format!("fen {start}") };
        let moves = Vec::from_iter(table.history().iter().map(|text| word_of_move(text)));
        if moves.is_empty() { start } else { format!("{start} moves {}", moves.join(" ")) }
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
fn limits(&Limits { depth, nodes, movetime, clock }: &Limits) -> String {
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
