//! A position as it was read, and its check against the rules.

use crate::{
    Color, Cube, MatchScore,
    puff::{
        Puff,
        dice::Dice,
        position::{MAX_CUBE, Phase, Position},
        rules::{Doubles, MAX_MATCH_LENGTH, Rules, Start},
        step::Cursor,
        stones::{BAR, Board, STONES, Stones},
    },
    text::excerpt,
};

#[derive(Default)]
pub(in crate::puff) struct Setup {
    /// By colour and its own numbering.
    pub(super) stones: [[u32; 26]; 2],
    pub(super) side: Option<Color>,
    /// `None` at the beginning of a turn.
    pub(super) phase: Option<Phase>,
    pub(super) pasch: [bool; 2],
    pub(super) general: Option<[Dice; 2]>,
    pub(super) cube: Option<Cube>,
    /// A length of 0 says that this is no match.
    pub(super) score: Option<MatchScore>,
    pub(super) jacoby: Option<bool>,
    pub(super) beavers: bool,
}

pub(super) fn number<T: std::str::FromStr>(text: &str, what: &str) -> Result<T, String> {
    text.trim().parse().map_err(|_| format!("{what} cannot be {}", excerpt(text)))
}

/// The cube that has been turned so many times.
pub(super) fn cube_of_power(power: u32, owner: Option<Color>) -> Result<Cube, String> {
    let value = 1u32.checked_shl(power).ok_or_else(|| format!("the cube goes up to {MAX_CUBE}, not to 2^{power}"))?;
    Ok(Cube { value, owner })
}

impl Setup {
    /// A position that carries a cube or a match score brings those rules with it.
    pub(in crate::puff) fn impose(&self, rules: &mut Rules) {
        rules.cube |= self.cube.is_some();
        rules.jacoby = self.jacoby.map_or(rules.jacoby, |jacoby| jacoby && rules.gammons);
        rules.beavers |= self.beavers || matches!(self.phase, Some(Phase::Beavered | Phase::Raccooned));
        if let Some(score) = self.score {
            rules.beavers &= score.length == 0;
            rules.match_length = score.length.min(MAX_MATCH_LENGTH);
        }
    }

    pub(in crate::puff) fn check(&self, game: &Puff) -> Result<Position, String> {
        let Cube { value, owner } = self.cube.unwrap_or(Cube { value: 1, owner: None });
        if !value.is_power_of_two() || value > MAX_CUBE {
            return Err(format!("the cube shows a power of 2 up to {MAX_CUBE}, not {value}"));
        }
        let (score, crawford) = self.match_score()?;
        if crawford && owner.is_some() {
            return Err("the cube is not turned in the Crawford game".to_owned());
        }
        self.check_memory(game.options())?;
        let (pasch, general, turned) = (self.pasch, self.general, value.ilog2() as u8);
        let (board, side, phase) = (self.board()?, Color::White, Phase::Start);
        self.place_in_turn(game, Position { board, side, phase, pasch, general, turned, owner, score, crawford })
    }

    /// As White sees it.
    pub(super) fn board(&self) -> Result<Board, String> {
        let [white, black] = Color::BOTH.map(|color| {
            let counts = &self.stones[color as usize];
            match counts.iter().copied().map(u64::from).sum::<u64>() {
                total if total > STONES.into() => Err(format!("a side has {STONES} stones, but {color} has {total}")),
                _ => Ok(Stones::new((1..=BAR).map(|point| (point, counts[usize::from(point)] as u8)))),
            }
        });
        let board = Board { own: white?, other: black? };
        if let Some(point) = (1..BAR).find(|&point| board.own.on(point) > 0 && board.other.on(BAR - point) > 0) {
            let mirror = BAR - point;
            return Err(format!("both colours stand on one point: White's {point} is Black's {mirror}"));
        }
        let is_shut_out = |board: Board| {
            let cursor = Cursor::new(board);
            cursor.is_waiting() && cursor.blocked >> (BAR - 6) == 0b11_1111
        };
        if is_shut_out(board) && is_shut_out(board.flipped()) {
            return Err("both sides wait before a closed board, so the game could never go on".to_owned());
        }
        Ok(board)
    }

    fn match_score(&self) -> Result<([u8; 2], bool), String> {
        let Some(MatchScore { length, white, black, crawford }) = self.score.filter(|score| score.length > 0) else {
            return Ok(([0; 2], false));
        };
        if length > MAX_MATCH_LENGTH {
            Err(format!("a match is at most {MAX_MATCH_LENGTH} points long, not {length}"))
        } else if white.max(black) >= length {
            Err(format!("a match to {length} is over at {white} to {black}"))
        } else if crawford && white.max(black) + 1 < length {
            Err(format!("in the Crawford game one side has {}, but it is {white} to {black}", length - 1))
        } else {
            // Some programs set the flag when both sides need one point, where the cube does not matter.
            Ok(([white as u8, black as u8], crawford && white != black))
        }
    }

    /// What a position remembers of earlier throws must fit the rules.
    fn check_memory(&self, rules: &Rules) -> Result<(), String> {
        let fault = match (self.general, self.side) {
            _ if self.pasch != [false; 2] && rules.doubles != Doubles::Growing => "`pasch` needs `doubles: growing`",
            (Some(_), _) if !rules.general_pasch => "`general` needs `general_pasch: true`",
            (Some(_), None) => "`general` is not known before the starting throw",
            (None, Some(_)) if rules.general_pasch => "`general_pasch` needs both starting throws, like general=42,65",
            _ => return Ok(()),
        };
        Err(fault.to_owned())
    }

    fn place_in_turn(&self, game: &Puff, start: Position) -> Result<Position, String> {
        let position = start.facing(self.side.unwrap_or(Color::White));
        let side = position.side;
        let may_double = |position| game.begin_turn(position).phase == Phase::MayDouble;
        // Whether the position can have come from a beaver or a raccoon, which leave the cube with the first taker.
        let is_redoubled = |least: u32, owner: Color| {
            let value = position.cube().value;
            value >= least && game.allows_beaver(value / 2) && position.owner == Some(owner)
        };
        let fault = match (self.side, self.phase) {
            _ if position.board.own.off() == STONES && position.is_borne_off() => {
                "neither side has a stone left".into()
            }
            _ if position.board.own.off() == STONES => {
                format!("{side} has borne off, so the loser is named: {}", !side)
            }
            (Some(_), None) if position.is_borne_off() => return Ok(Position { phase: Phase::Lost, ..position }),
            _ if position.is_borne_off() => format!("{} has borne off, so nothing more is thrown or played", !side),
            (None, Some(_)) => "before the starting throw there are no dice and no double".into(),
            (None, None) if matches!(game.options().start, Start::White | Start::Black) => {
                format!("there is no starting throw under `start: {}`", game.options().start.name())
            }
            (None, None) => return Ok(position),
            (Some(_), None) => return Ok(game.begin_turn(position)),
            (_, Some(Phase::Beavered)) if !is_redoubled(2, !side) => {
                format!("a beaver needs a single game, and a cube of 2 to {} that {} owns", MAX_CUBE / 2, !side)
            }
            (_, Some(Phase::Raccooned)) if !is_redoubled(4, side) => {
                format!("a raccoon needs a single game, and a cube of 4 to {} that {side} owns", MAX_CUBE / 2)
            }
            (_, Some(phase @ Phase::Lost)) if is_redoubled(4, side) => return Ok(Position { phase, ..position }),
            (_, Some(Phase::Doubled | Phase::Lost)) if !may_double(position.handed_over()) => {
                format!("{} may not double here", !side)
            }
            (_, Some(Phase::PlayAgain(dice))) if !game.has_second_part(&position, dice) => {
                format!("`part=2` needs a double with an underside or {side}'s Generalpasch, not {dice}")
            }
            (_, Some(phase)) => return Ok(Position { phase, ..position }),
        };
        Err(fault)
    }
}
