//! The internal crates' types in the protocol's terms.

use spielwerk_engine::BotError;
use spielwerk_games as games;
use spielwerk_games::{
    GameState,
    options::{Kind, OptionSpec},
};
use spielwerk_protocol::{
    Color, Cube, Error, ErrorCode, MatchScore, OptionInfo, OptionType, Outcome, State, Turn, make,
};

pub fn bad_request(field: &str, message: impl Into<String>) -> Error {
    Error::new(ErrorCode::BadRequest, message).at(field)
}

/// A bad option names itself as the field; the caller adds where the options were.
pub fn game_error(error: games::Error) -> Error {
    let message = error.to_string();
    let (code, field, legal) = match error {
        games::Error::BadOption { name, .. } => (ErrorCode::BadRequest, Some(name), None),
        games::Error::BadPosition(_) => (ErrorCode::BadPosition, None, None),
        games::Error::IllegalMove { legal, .. } => (ErrorCode::IllegalMove, None, Some(legal)),
        games::Error::AmbiguousMove { candidates, .. } => (ErrorCode::AmbiguousMove, None, Some(candidates)),
        games::Error::Refused(_) => (ErrorCode::BadRequest, None, None),
        games::Error::TooManyMoves | games::Error::TooManyPlies => (ErrorCode::TooLarge, None, None),
    };
    make!(Error { code, message, field, legal })
}

pub fn file_error(error: spielwerk_files::Error) -> Error {
    Error::new(if error.is_bad_input() { ErrorCode::BadFile } else { ErrorCode::Internal }, error.to_string())
}

pub fn bot_error(error: BotError) -> Error {
    match error {
        BotError::Game(error @ games::Error::BadOption { .. }) => game_error(error).at("options"),
        BotError::Game(error) => game_error(error),
        BotError::NoMemory(_) => Error::new(ErrorCode::Busy, error.to_string()).at("options.hash"),
        BotError::Failed { message, .. } => Error::new(ErrorCode::BotFailed, message),
    }
}

pub fn color(color: games::Color) -> Color {
    if color == games::Color::White { Color::White } else { Color::Black }
}

pub fn game_color(color: Color) -> games::Color {
    if color == Color::White { games::Color::White } else { games::Color::Black }
}

pub fn outcome(outcome: &games::Outcome) -> Outcome {
    make!(Outcome { winner: outcome.winner.map(color), points: outcome.points, reason: outcome.reason.to_string() })
}

pub fn state(state: &dyn GameState) -> State {
    let stakes = state.stakes();
    make!(State {
        game: state.name().to_owned(),
        rules: state.rules(),
        position: state.position(),
        ply: state.ply(),
        turn: match state.turn() {
            games::Turn::Player(games::Color::White) => Turn::White,
            games::Turn::Player(games::Color::Black) => Turn::Black,
            games::Turn::Chance => Turn::Chance,
            games::Turn::Over => Turn::Over,
        },
        side: state.side().map(color),
        cube: stakes.cube.map(|cube| make!(Cube { value: cube.value, owner: cube.owner.map(color) })),
        match_score: stakes.score.map(|games::MatchScore { length, white, black, crawford }| {
            make!(MatchScore { length, white, black, crawford })
        }),
        outcome: state.outcome().map(outcome),
    })
}

pub fn option(spec: &OptionSpec) -> OptionInfo {
    let mut info =
        make!(OptionInfo { name: spec.name.to_string(), default: spec.default.clone(), about: spec.about.to_string() });
    info.kind = match &spec.kind {
        Kind::Boolean => OptionType::Boolean,
        Kind::Integer { min, max } => {
            (info.min, info.max) = (Some((*min).into()), Some((*max).into()));
            OptionType::Integer
        }
        Kind::Number { min, max } => {
            (info.min, info.max) = (serde_json::Number::from_f64(*min), serde_json::Number::from_f64(*max));
            OptionType::Number
        }
        Kind::Choice(choices) => {
            info.choices = Some(choices.iter().map(ToString::to_string).collect());
            OptionType::Choice
        }
        Kind::Text => OptionType::Text,
        Kind::Object => OptionType::Object,
    };
    info
}
