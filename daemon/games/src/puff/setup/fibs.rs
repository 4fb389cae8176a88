//! The `board:` line of FIBS, and GNU Backgammon's dialect of it. The player whose colour the line names is White.

use super::unchecked::{Setup, number};
use crate::{
    Color, Cube, MatchScore,
    puff::{Dice, Phase},
};

const FIELDS: usize = 53;
const UNLIMITED: u32 = 9999;

/// `None` if the text is no board line.
pub(super) fn read(text: &str) -> Option<Result<Setup, String>> {
    let line = text.trim_end_matches(|c: char| c == '\0' || c.is_whitespace());
    line.starts_with("board:").then(|| setup(line).map_err(|fault| format!("FIBS board: {fault}")))
}

fn setup(line: &str) -> Result<Setup, String> {
    let texts: Vec<&str> = line.split(':').collect();
    if texts.len() != FIELDS {
        return Err(format!("it has {FIELDS} fields, not {}", texts.len()));
    }
    let mut fields = [0i32; FIELDS];
    for index in 3..FIELDS {
        fields[index] = number(texts[index], &format!("field {index}"))?;
    }
    let count = |index: usize| number::<u32>(texts[index], &format!("field {index}"));
    let (colour, direction, doubled) = (fields[41], fields[42], fields[40] != 0);
    if ![colour, direction, fields[32]].iter().all(|sign| matches!(sign, 1 | -1)) {
        return Err("the turn, the colour and the direction (fields 32, 41 and 42) are 1 or -1".to_owned());
    }
    let player = |sign: i32| if sign.signum() == colour { Color::White } else { Color::Black };

    let mut stones = [[0; 26]; 2];
    for (place, &stack) in fields[6..32].iter().enumerate() {
        let moves_down = (player(stack) == Color::White) == (direction == -1);
        let point = match place {
            0 | 25 => 25,
            _ if moves_down => place,
            _ => 25 - place,
        };
        let count: &mut u32 = &mut stones[player(stack) as usize][point];
        *count = count.saturating_add(stack.unsigned_abs());
    }

    // The server always calls its reader `You`, and names that side first. GNU Backgammon does so only during a double.
    let from_server = texts[1] == "You";
    let (white, black) = if from_server || doubled { (count(4)?, count(5)?) } else { (count(5)?, count(4)?) };
    let length = Some(count(3)?).filter(|&length| length != UNLIMITED).unwrap_or(0);
    let one_at_match_point = length > 0 && (white == length - 1) != (black == length - 1);
    let crawford = one_at_match_point && fields[51] == 0 && (from_server || fields[52] == 0);

    let on_roll = if from_server && doubled { Color::Black } else { player(fields[32]) };
    let first_die = if fields[33] != 0 { 33 } else { 35 };
    let (side, phase) = match (count(first_die)?, count(first_die + 1)?) {
        _ if doubled => (!on_roll, Some(Phase::Doubled)),
        (0, 0) => (on_roll, None),
        (one, other) => (on_roll, Some(Phase::Play(Dice::new(one, other)?))),
    };
    let value = count(37)?;
    let owner = match (fields[38] != 0, fields[39] != 0) {
        _ if value == 1 => None,
        (true, true) => None,
        (true, false) => Some(Color::White),
        (false, true) => Some(Color::Black),
        (false, false) if doubled => Some(on_roll),
        (false, false) => return Err(format!("the cube is at {value}, but neither side may double")),
    };
    let has_cube = fields[38] != 0 || fields[39] != 0 || doubled || crawford;
    Ok(Setup {
        stones,
        side: Some(side),
        phase,
        cube: has_cube.then_some(Cube { value, owner }),
        score: Some(MatchScore { length, white, black, crawford }),
        jacoby: (length > 0).then_some(false),
        ..Setup::default()
    })
}
