//! Our own position text: `W:W24=2,13=5,8=3,6=5:B24=2,13=5,8=3,6=5:dice=31:cube=2,B:match=7,3,1`.

use super::unchecked::{Setup, number};
use crate::{
    Color, Cube, Game, MatchScore,
    puff::{
        Dice, Phase, Position, Puff,
        stones::{point_name, read_point},
    },
    text::{excerpt, suggest},
};

const FIELDS: [&str; 8] = ["dice", "part", "pasch", "general", "cube", "double", "match", "crawford"];

pub(in crate::puff) fn write(game: &Puff, position: &Position) -> String {
    let side = game.side(position).map_or('-', Color::letter);
    let mut text = format!("{side}:W{}:B{}", position.stones(Color::White), position.stones(Color::Black));
    match position.phase {
        Phase::Play(dice) => text += &format!(":dice={dice}"),
        Phase::PlayAgain(dice) => text += &format!(":dice={dice}:part=2"),
        _ => {}
    }
    if position.pasch != [false; 2] {
        text += ":pasch=";
        text.extend(Color::BOTH.into_iter().filter(|&color| position.pasch[color as usize]).map(Color::letter));
    }
    if let Some([white, black]) = position.general {
        text += &format!(":general={white},{black}");
    }
    let stakes = game.stakes(position, None);
    if let Some(Cube { value, owner }) = stakes.cube {
        text += &format!(":cube={value}");
        text.extend(owner.into_iter().flat_map(|owner| [',', owner.letter()]));
    }
    text += match position.phase {
        Phase::Throw if game.begin_turn(*position).phase == Phase::MayDouble => ":double=no",
        Phase::Doubled => ":double=offered",
        Phase::Beavered => ":double=beavered",
        Phase::Raccooned => ":double=raccooned",
        Phase::Lost if !position.is_borne_off() => ":double=dropped",
        _ => "",
    };
    if let Some(MatchScore { length, white, black, crawford }) = stakes.score {
        text += &format!(":match={length},{white},{black}{}", if crawford { ":crawford=1" } else { "" });
    }
    text
}

pub(super) fn read(text: &str) -> Result<Setup, String> {
    let parts: Vec<&str> = text.split(':').map(str::trim).collect();
    let [side, white, black, ref fields @ ..] = parts[..] else {
        return Err(format!("a position is written like W:W24=2,6=5:Bbar=1,13=5:dice=31, not {}", excerpt(text)));
    };
    let mut setup = Setup {
        side: if side == "-" { None } else { Some(color(side)?) },
        stones: [stones(Color::White, white)?, stones(Color::Black, black)?],
        ..Setup::default()
    };
    let mut values = [None; FIELDS.len()];
    for field in fields {
        let (name, value) = field.split_once('=').unwrap_or((field, ""));
        let Some(index) = FIELDS.iter().position(|known| known.eq_ignore_ascii_case(name.trim())) else {
            return Err(format!("unknown field `{}`{}", excerpt(name), suggest(name, FIELDS)));
        };
        if values[index].replace(value.trim()).is_some() {
            return Err(format!("`{}` is given twice", FIELDS[index]));
        }
    }
    let [dice, part, pasch, general, cube, double, score, crawford] = values;
    setup.phase = phase(dice.map(Dice::read).transpose()?, part, double)?;
    for letter in pasch.unwrap_or("").chars() {
        setup.pasch[color(&letter.to_string())? as usize] = true;
    }
    setup.general = general.map(generals).transpose()?;
    setup.cube = cube.map(read_cube).transpose()?;
    setup.score = match (score, crawford) {
        (Some(score), None | Some("0" | "1")) => Some(match_score(score, crawford == Some("1"))?),
        (None, None) => None,
        _ => return Err("the Crawford game is written like match=7,6,2:crawford=1".to_owned()),
    };
    Ok(setup)
}

/// Reads `42,65`.
pub(in crate::puff) fn generals(text: &str) -> Result<[Dice; 2], String> {
    let (white, black) = text.split_once(',').ok_or("the starting throws are written like 42,65")?;
    Ok([Dice::read(white.trim())?, Dice::read(black.trim())?])
}

fn color(text: &str) -> Result<Color, String> {
    let color = text.parse().ok().and_then(Color::from_letter);
    color.ok_or_else(|| format!("a side is W or B, not {}", excerpt(text)))
}

fn stones(color: Color, text: &str) -> Result<[u32; 26], String> {
    let letter = color.letter();
    let Some(list) = text.strip_prefix([letter, letter.to_ascii_lowercase()]) else {
        return Err(format!("{color}'s stones must begin with {letter}, not {}", excerpt(text)));
    };
    let mut counts = [None; 26];
    for stack in list.split(',').filter(|_| !list.is_empty()) {
        let (point, count) =
            stack.split_once('=').ok_or_else(|| format!("stones are written like 13=5, not {}", excerpt(stack)))?;
        let Some(point) = read_point(point.trim()).filter(|&point| point > 0) else {
            return Err(format!("a point is `bar` or 1 to 24, not {}", excerpt(point)));
        };
        if counts[usize::from(point)].replace(number(count, "a number of stones")?).is_some() {
            return Err(format!("{color}'s point {} is given twice", point_name(point)));
        }
    }
    Ok(counts.map(Option::unwrap_or_default))
}

fn phase(dice: Option<Dice>, part: Option<&str>, double: Option<&str>) -> Result<Option<Phase>, String> {
    Ok(Some(match (dice, part, double) {
        (None, None, None) => return Ok(None),
        (Some(dice), None | Some("1"), None) => Phase::Play(dice),
        (Some(dice), Some("2"), None) => Phase::PlayAgain(dice),
        (Some(_), _, Some(_)) => return Err("the cube is turned only before the throw".to_owned()),
        (_, Some(_), _) => return Err("`part` is 1 or 2, and needs `dice`".to_owned()),
        (None, None, Some("no")) => Phase::Throw,
        (None, None, Some("offered")) => Phase::Doubled,
        (None, None, Some("beavered")) => Phase::Beavered,
        (None, None, Some("raccooned")) => Phase::Raccooned,
        (None, None, Some("dropped")) => Phase::Lost,
        (None, None, Some(other)) => {
            return Err(format!("`double` is no, offered, beavered, raccooned or dropped, not {}", excerpt(other)));
        }
    }))
}

fn read_cube(text: &str) -> Result<Cube, String> {
    let (value, owner) = text.split_once(',').map_or((text, None), |(value, owner)| (value, Some(owner.trim())));
    Ok(Cube { value: number(value, "the cube's value")?, owner: owner.map(color).transpose()? })
}

fn match_score(text: &str, crawford: bool) -> Result<MatchScore, String> {
    let numbers: Result<Vec<u32>, _> = text.split(',').map(|part| number(part, "a match's length or score")).collect();
    match numbers?[..] {
        [length, white, black] if length > 0 => Ok(MatchScore { length, white, black, crawford }),
        _ => Err("`match` is the length, White's points and Black's, like match=7,3,1".to_owned()),
    }
}
