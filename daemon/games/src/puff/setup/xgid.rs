//! eXtreme Gammon's position ID. Its bottom player is White.

use super::unchecked::{Setup, cube_of_power, number};
use crate::{
    Color, MatchScore,
    puff::{BAR, Dice, Phase, Position, Puff},
    text::excerpt,
};

pub(in crate::puff) fn write(game: &Puff, position: &Position) -> String {
    let point =
        |point: u8| match (position.stones(Color::White).on(point), position.stones(Color::Black).on(BAR - point)) {
            (white @ 1.., _) if point > 0 => char::from(b'A' + white - 1),
            (_, black @ 1..) if point < BAR => char::from(b'a' + black - 1),
            _ => '-',
        };
    let board: String = (0..=BAR).map(point).collect();
    let sign = |color| if color == Color::White { 1 } else { -1 };
    // After a beaver the ID still shows the cube as it was before the double.
    let (turn, redoubles) = (sign(position.before_throw().side), position.phase.offers().saturating_sub(1));
    let turned = position.turned - redoubles;
    let owner = if redoubles == 0 { position.owner.map_or(0, sign) } else { turn * i32::from(turned > 0) };
    let dice = match position.phase {
        Phase::Play(dice) => dice.to_string(),
        Phase::Doubled => "D".to_owned(),
        Phase::Beavered => "B".to_owned(),
        Phase::Raccooned => "R".to_owned(),
        _ => "00".to_owned(),
    };
    let (rules, [white, black]) = (game.options(), position.score);
    let flags = u8::from(position.crawford || rules.jacoby) + 2 * u8::from(rules.beavers);
    let (length, limit) = (rules.match_length, position.turned.max(10));
    format!("XGID={board}:{turned}:{owner}:{turn}:{dice}:{white}:{black}:{flags}:{length}:{limit}")
}

/// `None` if the text holds no XGID. What stands around it, such as a diagram, is passed over.
pub(super) fn read(text: &str) -> Option<Result<Setup, String>> {
    let labelled = text.to_ascii_uppercase().find("XGID=").map(|at| &text[at + "XGID=".len()..]);
    let is_bare = text.split_once(':').is_some_and(|(board, _)| board.len() == 26 && board.contains('-'));
    let id = labelled.or(is_bare.then_some(text))?.split_whitespace().next().unwrap_or("");
    Some(fields(id).map_err(|fault| format!("XGID: {fault}")))
}

fn fields(id: &str) -> Result<Setup, String> {
    let fields: Vec<&str> = id.split(':').collect();
    // The earliest IDs end before the cube's limit.
    let (&[board, cube, owner, turn, dice, white, black, flags, length], [] | [_]) =
        fields.split_first_chunk().ok_or_else(|| format!("it has 10 fields, not {}", fields.len()))?
    else {
        return Err(format!("it has 10 fields, not {}", fields.len()));
    };
    fields.get(9).map(|limit| number::<u8>(limit, "the cube's limit")).transpose()?;
    let player = |text: &str, what: &str| match text {
        "1" => Ok(Color::White),
        "-1" => Ok(Color::Black),
        _ => Err(format!("{what} is 1 or -1, not {}", excerpt(text))),
    };
    let owner = (owner != "0").then(|| player(owner, "the cube's owner")).transpose()?;
    let on_roll = player(turn, "the turn")?;
    let (side, phase) = match dice {
        "00" => (on_roll, None),
        "D" => (!on_roll, Some(Phase::Doubled)),
        "B" => (on_roll, Some(Phase::Beavered)),
        "R" => (!on_roll, Some(Phase::Raccooned)),
        _ => (on_roll, Some(Phase::Play(Dice::read(dice)?))),
    };
    let redoubles = phase.map_or(0, Phase::offers).saturating_sub(1);
    let owner = if redoubles > 0 { Some(!on_roll) } else { owner };
    let (length, flags) = (number(length, "the match length")?, number::<u8>(flags, "the flags")?);
    let flagged = flags & 1 != 0;
    let (white, black) = (number(white, "a score")?, number(black, "a score")?);
    Ok(Setup {
        stones: stones(board)?,
        side: Some(side),
        phase,
        cube: Some(cube_of_power(number::<u32>(cube, "the cube")?.saturating_add(redoubles.into()), owner)?),
        score: Some(MatchScore { length, white, black, crawford: flagged }),
        jacoby: Some(flagged && length == 0),
        beavers: flags & 2 != 0,
        ..Setup::default()
    })
}

fn stones(board: &str) -> Result<[[u32; 26]; 2], String> {
    if board.chars().count() != 26 {
        return Err(format!("the board has 26 characters, not {}", board.chars().count()));
    }
    let mut stones = [[0; 26]; 2];
    for (point, symbol) in board.chars().enumerate() {
        match symbol {
            '-' => {}
            'A'..='Z' if point > 0 => stones[0][point] = symbol as u32 - 'A' as u32 + 1,
            'a'..='z' if point < 25 => stones[1][25 - point] = symbol as u32 - 'a' as u32 + 1,
            _ => return Err(format!("character {} of the board cannot be `{symbol}`", point + 1)),
        }
    }
    Ok(stones)
}
