//! What the files of other backgammon programs have in common: turns without `no_double`, and results in points.

use crate::{
    Color, Error, Game, GameState, History, Outcome,
    options::settings,
    puff::{Dice, Phase, Position, Puff, Variant, reading, state::open},
    record::Record,
    tags::{self, tag},
};

pub(super) const LAYOUT: &str = "-:W24=2,13=5,8=3,6=5:B24=2,13=5,8=3,6=5";

/// What a game is played for.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    /// 0 for money play.
    pub(super) length: u32,
    pub(super) score: [u32; 2],
    pub(super) crawford: bool,
    pub(super) jacoby: bool,
    pub(super) beavers: bool,
    pub(super) cube: bool,
}

impl Terms {
    /// `position` is in our own notation, without a match score.
    pub(super) fn open(self, position: &str) -> Result<Box<dyn GameState>, String> {
        let Self { length, score: [white, black], crawford, jacoby, beavers, cube } = self;
        let mut position = position.to_owned();
        if length > 0 {
            position += &format!(":match={length},{white},{black}:crawford={}", u8::from(crawford));
        }
        let [jacoby, beavers] = [jacoby, beavers].map(|rule| (rule && cube && length == 0).into());
        let rules = settings([("cube", cube.into()), ("jacoby", jacoby), ("beavers", beavers)]);
        open(Variant::Backgammon, &rules, Some(&position)).map_err(|error| error.to_string())
    }
}

pub(super) fn phase(state: &dyn GameState) -> Phase {
    state.typed::<Puff>().current().phase()
}

pub(super) fn play(state: &mut dyn GameState, text: &str) -> Result<(), String> {
    state.play_text(text).map_err(|error| error.to_string())
}

/// Turns the cube: with a double, or with a beaver or a raccoon if it has just been offered.
pub(super) fn double(state: &mut dyn GameState) -> Result<(), String> {
    match phase(state) {
        phase if phase.offers() > 0 && state.typed::<Puff>().game().options().match_length > 0 => {
            Err("beavers are not played in a match".to_owned())
        }
        Phase::Doubled => play(state, "beaver"),
        Phase::Beavered => play(state, "raccoon"),
        Phase::Raccooned => Err("the cube is not turned again after a raccoon".to_owned()),
        _ => play(state, "double"),
    }
}

/// Plays a throw, and the `no_double` that it implies.
pub(super) fn throw(state: &mut dyn GameState, side: Color, dice: Dice) -> Result<(), String> {
    if phase(state) == Phase::MayDouble {
        play(state, "no_double")?;
    }
    let opener = if phase(state) == Phase::Start { side.letter().to_string() } else { String::new() };
    play(state, &format!("{opener}{dice}"))
}

/// Some programs list a play's steps in an order in which they cannot be made.
pub(super) fn play_steps(state: &mut dyn GameState, steps: &str) -> Result<(), String> {
    play(state, steps).or_else(|fault| {
        let history = state.typed::<Puff>();
        let from_the_rear = reading::legs(steps).ok().and_then(|mut legs| {
            legs.sort_by_key(|leg| std::cmp::Reverse(leg.from));
            reading::Reader::new(history.game(), history.current(), history.legal())?.find(&legs).ok()
        });
        from_the_rear.and_then(|index| state.play(index).ok()).ok_or(fault)
    })
}

/// Gives the game a recorded result, which is a resignation if the board has not reached it. It may give a warning.
pub(super) fn conclude(state: &mut dyn GameState, winner: Color, points: u32) -> Result<Option<String>, String> {
    let history = state.typed::<Puff>();
    let (length, before) = (history.game().options().match_length, history.current().score[winner as usize]);
    let needed = (length > 0).then(|| length - u32::from(before));
    // Some programs count only the points that the match still needed, and others all of them.
    let counted = |points: u32| needed.map_or(points, |needed| points.min(needed));
    if let Some(known) = state.outcome() {
        return match known.winner {
            Some(known_winner) if known_winner != winner || counted(known.points) != counted(points) => {
                Err(format!("this gives {winner} {points}, but the game gives {known_winner} {}", known.points))
            }
            _ => Ok(None),
        };
    }
    let mut outcome = Outcome::declared(Some(winner), points, "resignation").map_err(|error| error.to_string())?;
    let mut refusal = state.check_points(&outcome).err();
    // Sites write a match that was left or lost on time as one game of that many points, or of thousands.
    if refusal.take_if(|_| Some(counted(points)) == needed).is_some() {
        let enough = state.possible_wins(winner).into_iter().find(|&it| it >= counted(points));
        outcome = Outcome { points: enough.unwrap_or(counted(points)), ..Outcome::win(winner, "forfeit") };
    }
    state.conclude(outcome);
    Ok(refusal.map(|refusal| format!("{refusal}, but the result is kept as it is written")))
}

/// Puts the reason of a `Termination` tag in the place of a declared result's. A game without a result is then a draw.
pub(super) fn terminate(state: &mut dyn GameState, reason: Option<&str>) -> Result<(), String> {
    if let Some(reason) = reason.filter(|it| !it.is_empty() && (state.was_ended() || state.outcome().is_none())) {
        let (winner, points) = state.outcome().map_or((None, 0), |outcome| (outcome.winner, outcome.points));
        let outcome = Outcome::declared(winner, points, reason).map_err(|error| format!("tag Termination: {error}"))?;
        state.rewind(state.ply());
        state.conclude(outcome);
    }
    Ok(())
}

/// The `Termination` tag of a declared result that is no plain resignation.
pub(super) fn termination(state: &dyn GameState) -> Option<(String, String)> {
    let is_unusual = |outcome: &&Outcome| outcome.reason != "resignation" || outcome.winner.is_none();
    let declared = state.outcome().filter(|_| state.was_ended()).filter(is_unusual);
    declared.map(|outcome| ("Termination".to_owned(), outcome.reason.to_string()))
}

pub(super) fn refusal(format: &str, what: &str) -> Error {
    Error::Refused(format!("{format} cannot hold {what}; use the format `puff`"))
}

/// Refuses a game that other programs would not take for what it is. `format` names the file in the message.
pub(super) fn check(format: &str, Record { state, tags, .. }: &Record) -> Result<(), Error> {
    if state.name() != Variant::Backgammon.name() {
        return Err(refusal(format, &format!("a game of {}", state.name())));
    }
    if let Some((name, value)) = state.typed::<Puff>().game().options().unusual_option() {
        return Err(refusal(format, &format!("the rule `{name}: {value}`")));
    }
    if state.outcome().is_some_and(|outcome| outcome.winner.is_some() && outcome.points == 0) {
        return Err(refusal(format, "a win of 0 points"));
    }
    tags::check(tags)
}

pub(super) fn first_position(history: &History<Puff>) -> &Position {
    history.played().next().map_or(history.current(), |(position, _)| position)
}

pub(super) fn starts_as_usual(history: &History<Puff>) -> bool {
    let start = first_position(history);
    *start == history.game().start_at(start.score, start.crawford)
}

pub(super) fn names(record: &Record) -> [&str; 2] {
    [("White", "Player 1"), ("Black", "Player 2")]
        .map(|(color, player)| tag(&record.tags, color).or(tag(&record.tags, player)).unwrap_or(color))
}

/// Whether the second game is the next one of the same match or session, with the Crawford rule or without.
pub(super) fn continues(earlier: &Record, later: &Record) -> bool {
    let (first, second) = (earlier.state.typed::<Puff>(), later.state.typed::<Puff>());
    let is_next = |next: Position| [next, Position { crawford: false, ..next }].contains(first_position(second));
    let follows = |outcome| match first.game().options().match_length {
        0 => true,
        _ => first.game().next_game(first.current(), outcome).is_some_and(is_next),
    };
    names(earlier) == names(later)
        && first.game().options() == second.game().options()
        && first.outcome().is_some_and(follows)
}

/// Whether a match keeps the Crawford rule: its first game with a side one point from the end is a Crawford game.
pub(super) fn has_crawford_rule(games: &[Record]) -> bool {
    let length = games[0].state.typed::<Puff>().game().options().match_length;
    let mut starts = games.iter().map(|game| first_position(game.state.typed()));
    let at_match_point = starts.find(|start| start.score.iter().any(|&it| it > 0 && u32::from(it) + 1 == length));
    at_match_point.is_none_or(|start| start.crawford)
}
