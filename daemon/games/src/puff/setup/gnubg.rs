//! GNU Backgammon's Position ID and Match ID. Its player 1 is White.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};

use super::unchecked::{Setup, cube_of_power};
use crate::{
    Color, MatchScore,
    puff::{BAR, Dice, Phase, Position, Puff},
};

const POSITION_BYTES: usize = 10;
const MATCH_BYTES: usize = 9;
/// The widths of a Match ID's fields, low bit first.
const MATCH_FIELDS: [u32; 14] = [4, 2, 1, 1, 3, 1, 1, 2, 3, 3, 15, 15, 15, 1];
const PLAYERS: [Color; 2] = [Color::Black, Color::White];
const CENTRED: u32 = 3;
const NOT_BEGUN: u32 = 0;
const PLAYING: u32 = 1;
const OVER: u32 = 2;

/// `PositionID:MatchID`.
pub(in crate::puff) fn write(game: &Puff, position: &Position) -> String {
    let on_roll = position.before_throw();
    let counts =
        [on_roll.board.other, on_roll.board.own].into_iter().flat_map(|side| (1..=BAR).map(move |p| side.on(p)));
    let board = pack(counts.map(|count| ((1 << count) - 1, u32::from(count) + 1)), POSITION_BYTES);

    let player = |color| u32::from(color == Color::White);
    let (state, high, low) = match position.phase {
        Phase::Start => (NOT_BEGUN, 0, 0),
        Phase::Lost => (OVER, 0, 0),
        Phase::Play(dice) => (PLAYING, dice.high, dice.low),
        _ => (PLAYING, 0, 0),
    };
    let fields = [
        position.turned.into(),
        position.owner.map_or(CENTRED, player),
        player(on_roll.side),
        position.crawford.into(),
        state,
        player(position.side),
        (position.phase.offers() > 0).into(),
        0,
        high.into(),
        low.into(),
        game.options().match_length,
        position.score[Color::Black as usize].into(),
        position.score[Color::White as usize].into(),
        (!game.options().jacoby).into(),
    ];
    format!("{board}:{}", pack(fields.into_iter().zip(MATCH_FIELDS), MATCH_BYTES))
}

fn pack(fields: impl DoubleEndedIterator<Item = (u32, u32)>, bytes: usize) -> String {
    let bits = fields.rfold(0, |bits: u128, (value, width)| bits << width | u128::from(value));
    STANDARD_NO_PAD.encode(&bits.to_le_bytes()[..bytes])
}

fn unpack(id: &str, bytes: usize, name: &str) -> Result<u128, String> {
    let decoded = STANDARD_NO_PAD.decode(id).ok().filter(|decoded| decoded.len() == bytes);
    let decoded = decoded.ok_or_else(|| format!("a {name} is {} characters of Base64", (bytes * 4).div_ceil(3)))?;
    Ok(decoded.into_iter().rfold(0, |bits, byte| bits << 8 | u128::from(byte)))
}

/// `None` if the text holds no Position ID. It takes the two IDs in either order, or the board that GNU Backgammon prints.
pub(super) fn read(text: &str) -> Option<Result<Setup, String>> {
    let labelled =
        |label: &str| text.split_once(label)?.1.trim_start_matches([' ', '\t', ':']).split_whitespace().next();
    let ids = labelled("GNUbg ID").or(labelled("GNUBG ID")).unwrap_or(text);
    let words: Vec<&str> = ids.split(|c: char| c == ':' || c.is_whitespace()).filter(|word| !word.is_empty()).collect();
    let is_like_id = |word: &str| (10..=16).contains(&word.len()) && !word.contains(['=', ',']);
    let (board, state) = match (labelled("Position ID"), &words[..]) {
        (Some(board), _) => (board, labelled("Match ID")),
        (None, &[board]) if is_like_id(board) => (board, None),
        (None, &[state, board]) if (state.len(), board.len()) == (12, 14) => (board, Some(state)),
        (None, &[board, state]) if is_like_id(board) => (board, Some(state)),
        _ => return None,
    };
    Some(setup(board, state))
}

fn setup(board: &str, state: Option<&str>) -> Result<Setup, String> {
    let mut bits = unpack(board, POSITION_BYTES, "GNU Backgammon Position ID")?;
    let alone = || Ok((Setup { side: Some(Color::White), ..Setup::default() }, Color::White, PLAYING));
    let (mut setup, on_roll, state) = state.map_or_else(alone, read_match)?;
    for color in [!on_roll, on_roll] {
        for count in &mut setup.stones[color as usize][1..] {
            *count = bits.trailing_ones();
            bits >>= *count + 1;
        }
    }
    if bits != 0 {
        return Err("this Position ID has stones beyond the last point".to_owned());
    }
    let winner = Color::BOTH.into_iter().find(|&color| setup.stones[color as usize] == [0; 26]);
    match (state, winner) {
        (PLAYING, None) => Ok(setup),
        // GNU Backgammon leaves that state in the ID of a first move.
        (NOT_BEGUN, None) if setup.phase.is_some() => Ok(setup),
        (NOT_BEGUN, None) => Ok(Setup { side: None, phase: None, ..setup }),
        (_, Some(winner)) => Ok(Setup { side: Some(!winner), phase: None, ..setup }),
        (_, None) => Err("this Match ID is of a game that has been given up".to_owned()),
    }
}

/// All but the stones, the side on roll, and the state of the game.
fn read_match(id: &str) -> Result<(Setup, Color, u32), String> {
    let mut bits = unpack(id, MATCH_BYTES, "GNU Backgammon Match ID")?;
    let [turned, owner, on_roll, crawford, state, to_act, doubled, _, one, other, length, black, white, no_jacoby] =
        MATCH_FIELDS.map(|width| {
            let value = bits as u32 & ((1 << width) - 1);
            bits >>= width;
            value
        });
    let (on_roll, owner) = (PLAYERS[on_roll as usize], PLAYERS.get(owner as usize).copied());
    let (side, phase) = match (doubled, one, other) {
        (0, 0, 0) => (on_roll, None),
        (0, ..) => (on_roll, Some(Phase::Play(Dice::new(one, other)?))),
        _ if owner != Some(!on_roll) => (!on_roll, Some(Phase::Doubled)),
        _ if PLAYERS[to_act as usize] == on_roll => (on_roll, Some(Phase::Beavered)),
        _ => (!on_roll, Some(Phase::Raccooned)),
    };
    let setup = Setup {
        side: Some(side),
        phase,
        cube: Some(cube_of_power(turned, owner)?),
        score: Some(MatchScore { length, white, black, crawford: crawford == 1 }),
        jacoby: Some(no_jacoby == 0 && length == 0),
        ..Setup::default()
    };
    Ok((setup, on_roll, state))
}
