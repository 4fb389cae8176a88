//! The messages of DXP, for both ends of the protocol. Their fields have fixed widths.

use std::{fmt, str::FromStr};

/// The port that programs use unless they are told another.
pub const PORT: u16 = 27531;
pub const VERSION: u32 = 1;
/// The most that a request can say of minutes and of moves.
pub const MOST: u32 = 999;

/// The codes of an answer to a request.
pub const ACCEPTED: u32 = 0;
pub const WRONG_VERSION: u32 = 1;
pub const REFUSED: u32 = 2;

const NAME_WIDTH: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Request(Request),
    Answer {
        name: String,
        code: u32,
    },
    /// `squares` are from, to and the victims.
    Move {
        seconds: u64,
        squares: Vec<u64>,
    },
    /// The side on move sends it, and the other answers with its own. `stop` asks for no more games.
    End {
        claim: Claim,
        stop: bool,
    },
    Chat(String),
    /// Asks to go back to where this side makes its move of this number.
    TakeBack {
        number: usize,
        is_white: bool,
    },
    TakeBackAnswer {
        code: u32,
    },
}

/// The initiator asks the follower for a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub version: u32,
    pub name: String,
    pub follower_is_white: bool,
    /// Each side has so many minutes for so many moves. With 0 moves they are for the whole game.
    pub minutes: u32,
    pub moves: u32,
    /// In the letters of [`Notation`](crate::draughts::Notation); `None` for the usual start.
    pub position: Option<String>,
}

/// What the sender says of its own result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Unknown,
    Lost,
    Draw,
    Won,
}

/// A message ends with a NUL, and may have line feeds inside. Swapping the two makes lines of messages and back.
pub fn swap_terminators(bytes: &mut [u8]) {
    for byte in bytes.iter_mut().filter(|byte| matches!(byte, b'\0' | b'\n')) {
        *byte ^= b'\n';
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let color = |is_white: &bool| if *is_white { 'W' } else { 'Z' };
        let ascii = |text: &str| text.replace(|c: char| !c.is_ascii_graphic(), " ");
        let padded = |name: &str| format!("{:NAME_WIDTH$.NAME_WIDTH$}", ascii(name).trim_start());
        match self {
            Self::Request(Request { version, name, follower_is_white, minutes, moves, position }) => {
                write!(f, "R{version:02}{}{}{minutes:03}{moves:03}", padded(name), color(follower_is_white))?;
                match position {
                    Some(position) => write!(f, "B{}", position.replace('b', "z").replace('B', "Z")),
                    None => f.write_str("A"),
                }
            }
            Self::Answer { name, code } => write!(f, "A{}{code}", padded(name)),
            Self::Move { seconds, squares } => {
                let (ends, victims) = squares.split_at(2);
                write!(f, "M{:04}{:02}{:02}{:02}", seconds.min(&9999), ends[0], ends[1], victims.len())?;
                victims.iter().try_for_each(|victim| write!(f, "{victim:02}"))
            }
            Self::End { claim, stop } => write!(f, "E{}{}", *claim as u8, u8::from(*stop)),
            Self::Chat(text) => write!(f, "C{:.125}", ascii(text)),
            Self::TakeBack { number, is_white } => write!(f, "B{number:03}{}", color(is_white)),
            Self::TakeBackAnswer { code } => write!(f, "K{code}"),
        }
    }
}

/// The text is no message of DXP.
#[derive(Debug, PartialEq, Eq)]
pub struct Malformed;

impl FromStr for Message {
    type Err = Malformed;

    /// Programs count a name's width in bytes or in letters, so the fields after it are taken from the end.
    fn from_str(text: &str) -> Result<Self, Malformed> {
        let mut fields = Fields(text.trim());
        let message = match fields.first(1)? {
            "R" => return request(fields).map(Self::Request),
            "A" => return Ok(Self::Answer { code: number(fields.last(1)?)?, name: fields.0.trim().to_owned() }),
            "C" => return Ok(Self::Chat(fields.0.to_owned())),
            "M" => {
                let seconds = number(fields.first(4)?)?;
                let mut two_digits = || number::<u64>(fields.first(2)?);
                let mut squares = vec![two_digits()?, two_digits()?];
                for _ in 0..two_digits()? {
                    squares.push(two_digits()?);
                }
                Self::Move { seconds, squares }
            }
            "E" => {
                let claims = [Claim::Unknown, Claim::Lost, Claim::Draw, Claim::Won];
                let claim = *claims.get(number::<usize>(fields.first(1)?)?).ok_or(Malformed)?;
                Self::End { claim, stop: number::<u8>(fields.first(1)?)? != 0 }
            }
            "B" => Self::TakeBack { number: number(fields.first(3)?)?, is_white: is_white(fields.first(1)?)? },
            "K" => Self::TakeBackAnswer { code: number(fields.first(1)?)? },
            _ => return Err(Malformed),
        };
        fields.0.is_empty().then_some(message).ok_or(Malformed)
    }
}

fn request(mut fields: Fields<'_>) -> Result<Request, Malformed> {
    let version = number(fields.first(2)?)?;
    let letters = fields.last(fields.0.len() - fields.0.trim_end_matches(['w', 'W', 'z', 'Z', 'e']).len())?;
    let position = match (fields.last(1)?, letters) {
        ("A", "") => None,
        ("B", _) => Some(letters.replace('z', "b").replace('Z', "B")),
        _ => return Err(Malformed),
    };
    let (moves, minutes) = (number(fields.last(3)?)?, number(fields.last(3)?)?);
    let follower_is_white = is_white(fields.last(1)?)?;
    Ok(Request { version, name: fields.0.trim().to_owned(), follower_is_white, minutes, moves, position })
}

/// What is left of a message.
struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    fn first(&mut self, width: usize) -> Result<&'a str, Malformed> {
        let (field, rest) = self.0.split_at_checked(width).ok_or(Malformed)?;
        self.0 = rest;
        Ok(field)
    }

    fn last(&mut self, width: usize) -> Result<&'a str, Malformed> {
        let split = self.0.len().checked_sub(width).and_then(|at| self.0.split_at_checked(at));
        let (rest, field) = split.ok_or(Malformed)?;
        self.0 = rest;
        Ok(field)
    }
}

fn number<T: FromStr>(field: &str) -> Result<T, Malformed> {
    field.trim().parse().map_err(|_| Malformed)
}

fn is_white(field: &str) -> Result<bool, Malformed> {
    match field {
        "W" => Ok(true),
        "Z" => Ok(false),
        _ => Err(Malformed),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_is_written_as_it_was_read() {
        let (usual, set_up) = (format!("R01{:32}W060065A", "Ann 4.0"), format!("R01{:32}Z001999BZzZeewW", "Bee"));
        for text in [&usual, &set_up, &format!("A{:32}0", "Cy"), "M001205250412222332", "E21", "Chi", "B005Z", "K1"] {
            assert_eq!(text.parse::<Message>().unwrap().to_string(), text);
        }
        let Ok(Message::Request(request)) = set_up.parse() else { panic!("{set_up}") };
        assert_eq!((request.minutes, request.moves, request.position.as_deref()), (1, 999, Some("BbBeewW")));
    }

    #[test]
    fn a_name_may_have_any_width() {
        let answer = Message::Answer { name: "Zoë".to_owned(), code: ACCEPTED };
        assert_eq!(format!("A{:32}0", "Zoë").parse(), Ok(answer));
        let written = Message::Answer { name: "\u{1} Al".to_owned(), code: ACCEPTED }.to_string();
        assert_eq!(written, format!("A{:32}0", "Al"));
    }

    #[test]
    fn a_field_that_is_missing_or_left_over_is_refused() {
        for text in ["", "X", "M0012052501", "M00120525001", "E4", "E40", "B005B", "R01W060065C", "Mü", "A"] {
            assert_eq!(text.parse::<Message>(), Err(Malformed), "{text}");
        }
    }
}
