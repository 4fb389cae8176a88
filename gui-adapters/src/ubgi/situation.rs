//! The position that a manager builds up line by line: the session, the score, the cube, the board and the dice.

use anyhow::Result;
use spielwerk_protocol::{Settings, State};

use crate::{
    game::Game,
    refusal::refuse,
    session::Session,
    words::{excerpt, first_word, number, switch},
};

/// The side on roll is White to the daemon. Players are UBGI's: 0 and 1.
#[derive(Clone)]
pub(super) struct Situation {
    /// The command line's rules, under those of the last `newsession`.
    rules: Settings,
    /// 0 for money.
    length: u32,
    has_crawford_rule: bool,
    score: [u32; 2],
    /// Whether the score is the first of its match with a player at match point.
    has_just_reached_match_point: bool,
    /// Its value and owner, once the manager has spoken of one.
    cube: Option<(u32, Option<usize>)>,
    on_roll: usize,
    board: Option<Board>,
    dice: Option<[u8; 2]>,
}

#[derive(Clone)]
enum Board {
    /// The beginning of one of our positions: the side on roll and the stones.
    Stones(String),
    /// An XGID, which brings its own cube, score and rules.
    Whole(State),
}

impl Situation {
    pub(super) fn new(rules: Settings, start: &State) -> Self {
        let length = start.match_score.as_ref().map_or(0, |score| score.length);
        let cube = start.cube.as_ref().map(|_| (1, None));
        let (score, board, dice) = ([0; 2], None, None);
        Self {
            rules,
            length,
            has_crawford_rule: true,
            score,
            has_just_reached_match_point: false,
            cube,
            on_roll: 0,
            board,
            dice,
        }
    }

    pub(super) fn new_game(&mut self) {
        (self.board, self.dice, self.cube) = (None, None, self.cube.map(|_| (1, None)));
    }

    /// What must still be sent before a decision.
    pub(super) fn missing(&self, needs_dice: bool) -> Option<&'static str> {
        self.board.is_none().then_some("position").or((needs_dice && self.dice.is_none()).then_some("dice"))
    }

    pub(super) fn new_session(&mut self, text: &str) -> Result<()> {
        let (mut is_match, mut length, mut jacoby, mut crawford) = (None, None, false, true);
        let mut words = text.split_whitespace();
        while let Some(key) = words.next() {
            match (key, words.next().unwrap_or_default()) {
                ("type", kind @ ("money" | "match")) => is_match = Some(kind == "match"),
                ("length", value) => length = Some(number::<u32>(value, key)?),
                ("jacoby", value) => jacoby = switch(value, key)?,
                ("crawford", value) => crawford = switch(value, key)?,
                (key, value) => return Err(refuse(format!("a session has no `{} {}`", excerpt(key), excerpt(value)))),
            }
        }
        self.length = match (is_match, length) {
            (Some(false), _) => 0,
            (Some(true), Some(length @ 1..)) => length,
            _ => return Err(refuse("expected `newsession type money` or `newsession type match length N`")),
        };
        self.rules.insert("jacoby".to_owned(), (jacoby && self.length == 0).into());
        (self.has_crawford_rule, self.score, self.cube) = (crawford, [0; 2], Some((1, None)));
        Ok(())
    }

    /// No command says which game is the Crawford game, so the scores are followed.
    pub(super) fn set_score(&mut self, text: &str) -> Result<()> {
        let (first, second) = first_word(text);
        let score = [number(first, "score")?, number(second, "score")?];
        if score != self.score {
            let at_match_point =
                |score: [u32; 2]| score.iter().filter(|&&points| self.length.checked_sub(points) == Some(1)).count();
            self.has_just_reached_match_point = (at_match_point(self.score), at_match_point(score)) == (0, 1);
        }
        self.score = score;
        Ok(())
    }

    pub(super) fn set_cube(&mut self, text: &str) -> Result<()> {
        let ["value", value, "owner", owner] = Vec::from_iter(text.split_whitespace())[..] else {
            return Err(refuse("expected `setcube value N owner center|p0|p1`"));
        };
        self.cube = Some((number(value, "value")?, (owner != "center").then(|| player(owner)).transpose()?));
        Ok(())
    }

    pub(super) fn set_turn(&mut self, text: &str) -> Result<()> {
        player(text).map(|player| self.on_roll = player)
    }

    pub(super) fn set_dice(&mut self, text: &str) -> Result<()> {
        let (first, second) = first_word(text);
        let die = |text: &str| text.parse().ok().filter(|face| (1..=6).contains(face));
        self.dice = die(first).zip(die(second)).map(<[u8; 2]>::from);
        self.dice.map(drop).ok_or_else(|| refuse(format!("dice are two numbers from 1 to 6, not `{}`", excerpt(text))))
    }

    pub(super) fn set_position(&mut self, session: &mut Session, text: &str) -> Result<()> {
        self.board = None;
        let (format @ ("gnubgid" | "xgid"), id) = first_word(text) else {
            return Err(refuse("expected `position gnubgid ID` or `position xgid ID`"));
        };
        let mut rules = self.rules.clone();
        rules.retain(|name, _| name != "jacoby");
        let state = Game::new("backgammon", rules, Some(id.to_owned())).show(session)?.state;
        if let Some((_, rest)) = state.position.split_once(":dice=") {
            self.set_dice(&String::from_iter(rest.chars().take(2).flat_map(|face| [face, ' '])))?;
        }
        let is_whole = format == "xgid" || id.contains(':');
        self.board = Some(if is_whole { Board::Whole(state) } else { Board::Stones(stones(&state.position)) });
        Ok(())
    }

    /// The game before the throw or after it. `cubeful` overrules whether the manager has spoken of a cube.
    pub(super) fn game(&self, is_thrown: bool, cubeful: Option<bool>) -> Game {
        let (mut rules, mut position, has_cube) = match self.board.as_ref().expect("no search begins without a board") {
            Board::Stones(stones) => (self.rules.clone(), stones.clone() + &self.stakes(), self.cube.is_some()),
            Board::Whole(state) => (state.rules.clone(), state.position.clone(), true),
        };
        let has_cube = cubeful.unwrap_or(has_cube);
        let is_kept = |field: &&str| !field.starts_with("dice=") && (has_cube || !field.starts_with("cube="));
        position = Vec::from_iter(position.split(':').filter(is_kept)).join(":");
        position.extend(self.dice.filter(|_| is_thrown).map(|[one, other]| format!(":dice={one}{other}")));
        rules.insert("cube".to_owned(), has_cube.into());
        rules.retain(|name, _| name != "match_length" && (has_cube || name != "jacoby"));
        Game::new("backgammon", rules, Some(position))
    }

    /// The fields of one of our positions that give the cube and the score.
    fn stakes(&self) -> String {
        let (value, owner) = self.cube.unwrap_or((1, None));
        let mut fields = format!(":cube={value}");
        fields.extend(owner.map(|owner| if owner == self.on_roll { ",W" } else { ",B" }));
        if self.length > 0 {
            fields += &format!(":match={},{},{}", self.length, self.score[self.on_roll], self.score[1 - self.on_roll]);
            let is_crawford = self.has_crawford_rule && self.has_just_reached_match_point && self.score != [0; 2];
            fields.extend((is_crawford && owner.is_none()).then_some(":crawford=1"));
        }
        fields
    }
}

fn player(text: &str) -> Result<usize> {
    let player = ["p0", "p1"].iter().position(|name| *name == text);
    player.ok_or_else(|| refuse(format!("a player is p0 or p1, not `{}`", excerpt(text))))
}

fn stones(position: &str) -> String {
    Vec::from_iter(position.split(':').take(3)).join(":")
}
