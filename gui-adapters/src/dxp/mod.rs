//! Draughts over DXP, on which two programs play each other without a referee. The initiator asks for games, and the
//! follower accepts them.

mod bout;
mod framing;
pub mod message;

use std::{
    io::{Read, Write},
    thread,
    time::Duration,
};

use anyhow::{Result, bail};
use spielwerk_protocol::Settings;

use self::{
    bout::Bout,
    framing::Lines,
    message::{ACCEPTED, Claim, Message, REFUSED, Request, VERSION, WRONG_VERSION},
};
use crate::{
    draughts::Notation,
    game::Game,
    refusal::{refusal, refuse},
    session::{Event, Session},
    setup::Setup,
    words::excerpt,
};

/// pydraughts loses a message that arrives together with another, so a move does not follow an answer at once.
const PAUSE: Duration = Duration::from_millis(250);

/// The games that the initiator asks for, with the colours in turn.
#[derive(Clone, Copy)]
pub struct Challenge {
    pub games: u32,
    pub minutes: u32,
    pub moves: u32,
}

/// What the adapter's user should hear.
pub enum News<'a> {
    /// The setup has proved good.
    Ready,
    /// A game has ended, or was broken off.
    Game { number: u32, result: &'a str, pdn: &'a str },
}

enum Stage {
    Idle,
    /// Our request waits for its answer.
    Asked(Request),
    Playing(Box<Bout>),
    /// Our `End` waits for its answer.
    Ending,
    Done,
}

struct Dxp<'a> {
    session: Session,
    rules: Settings,
    /// `None` for the follower.
    challenge: Option<Challenge>,
    stage: Stage,
    played: u32,
    tell: &'a mut dyn FnMut(News<'_>) -> Result<()>,
}

/// Plays until the challenge is played out, or the peer wants no more games.
pub fn serve(
    mut setup: Setup,
    challenge: Option<Challenge>,
    (input, output): (impl Read + Send + 'static, impl Write + 'static),
    tell: &mut dyn FnMut(News<'_>) -> Result<()>,
) -> Result<()> {
    setup.rules.entry("variant").or_insert("international".into());
    let game = Game::new("checkers", setup.rules.clone(), None);
    let mut session = Session::open(setup, Lines(input), Lines(output))?;
    session.check_bot_plays("checkers")?;
    let rules = game.legal(&mut session)?.state.rules;
    if Notation::of(&rules).square_count() > 99 {
        return Err(refuse("DXP has two digits for a square, so its largest board is 14x14"));
    }
    tell(News::Ready)?;
    let mut dxp = Dxp { session, rules, challenge, stage: Stage::Idle, played: 0, tell };
    let outcome = dxp.run();
    dxp.close_game(Stage::Done, Claim::Unknown).and(outcome)
}

impl Dxp<'_> {
    fn run(&mut self) -> Result<()> {
        self.next_game()?;
        while !matches!(self.stage, Stage::Done) {
            let outcome = match self.session.next()? {
                Event::Line(line) => match line.parse() {
                    Ok(message) => self.hear(message),
                    Err(_) => Err(refuse(format!("`{}` is no message of DXP", excerpt(&line)))),
                },
                Event::Decided(decision) => decision.map_err(Into::into).and_then(|best| self.answer(best.bestmove)),
                Event::Progress(_) | Event::Counted(_) => Ok(()),
                Event::End if self.challenge.is_some_and(|challenge| self.played < challenge.games) => {
                    bail!("the other program hung up in game {}", self.played + 1)
                }
                Event::End => break,
            };
            // The two boards may differ from here on, so the peer is told why it is left.
            if let Err(why) = refusal(outcome)? {
                self.session.say(Message::Chat(format!("error: {why}")))?;
                bail!("{why}");
            }
        }
        Ok(())
    }

    fn hear(&mut self, message: Message) -> Result<()> {
        match (message, &mut self.stage) {
            (Message::Request(request), _) => self.follow(&request),
            (Message::Answer { name, code: ACCEPTED }, Stage::Asked(request)) => {
                let bout = Bout::begin(&mut self.session, &self.rules, request, !request.follower_is_white, &name)?;
                self.stage = Stage::Playing(bout.into());
                self.take_turn()
            }
            (Message::Answer { name, code }, Stage::Asked(_)) => {
                Err(refuse(format!("{} refuses the game, with the code {code}", excerpt(&name))))
            }
            (Message::Move { squares, .. }, Stage::Playing(bout)) => {
                bout.hear_move(&mut self.session, &squares)?;
                self.take_turn()
            }
            (Message::End { claim, stop }, Stage::Playing(_)) => {
                self.close_game(Stage::Idle, claim)?;
                self.session.say(Message::End { claim: Claim::Unknown, stop: stop || self.has_had_enough() })?;
                self.go_on_unless(stop)
            }
            (Message::End { stop, .. }, Stage::Ending | Stage::Idle) => self.go_on_unless(stop),
            (Message::TakeBack { number, is_white }, stage) => {
                let Stage::Playing(bout) = stage else {
                    return self.session.say(Message::TakeBackAnswer { code: REFUSED });
                };
                if !bout.take_back(&mut self.session, number, is_white)? {
                    return self.session.say(Message::TakeBackAnswer { code: REFUSED });
                }
                self.session.abandon_search()?;
                self.accept(Message::TakeBackAnswer { code: ACCEPTED })
            }
            (Message::Chat(_) | Message::TakeBackAnswer { .. }, _) | (Message::Move { .. }, Stage::Ending) => Ok(()),
            (other, _) => Err(refuse(format!("`{}` came at the wrong time", excerpt(&other.to_string())))),
        }
    }

    fn follow(&mut self, request: &Request) -> Result<()> {
        if self.challenge.is_some() {
            return Err(refuse("both programs ask for games; one of them must be the follower"));
        }
        self.close_game(Stage::Idle, Claim::Unknown)?;
        let name = self.session.name();
        if request.version > VERSION {
            return self.session.say(Message::Answer { name, code: WRONG_VERSION });
        }
        let opponent = excerpt(&request.name);
        match refusal(Bout::begin(&mut self.session, &self.rules, request, request.follower_is_white, &opponent))? {
            Ok(bout) => {
                self.stage = Stage::Playing(bout.into());
                self.accept(Message::Answer { name, code: ACCEPTED })
            }
            Err(why) => {
                self.session.say(Message::Answer { name, code: REFUSED })?;
                self.session.say(Message::Chat(why))
            }
        }
    }

    fn accept(&mut self, answer: Message) -> Result<()> {
        self.session.say(answer)?;
        if matches!(&self.stage, Stage::Playing(bout) if bout.is_our_turn()) {
            thread::sleep(PAUSE);
        }
        self.take_turn()
    }

    fn take_turn(&mut self) -> Result<()> {
        let Stage::Playing(bout) = &self.stage else { return Ok(()) };
        if !bout.is_our_turn() {
            return Ok(());
        }
        let Some(claim) = bout.ending(self.challenge.is_some()) else { return self.session.start_search(bout.go()) };
        self.close_game(Stage::Ending, Claim::Unknown)?;
        self.session.say(Message::End { claim, stop: self.has_had_enough() })
    }

    fn answer(&mut self, best: Option<String>) -> Result<()> {
        let Stage::Playing(bout) = &mut self.stage else { return Ok(()) };
        let message = bout.make_move(&mut self.session, best)?;
        self.session.say(message)
    }

    /// Goes to the next stage, and records the game if there is one.
    fn close_game(&mut self, next: Stage, peer_claims: Claim) -> Result<()> {
        let Stage::Playing(bout) = std::mem::replace(&mut self.stage, next) else { return Ok(()) };
        self.session.abandon_search()?;
        self.played += 1;
        let (pdn, result) = bout.record(&mut self.session, peer_claims)?;
        (self.tell)(News::Game { number: self.played, result: &result, pdn: &pdn })
    }

    fn has_had_enough(&self) -> bool {
        self.challenge.is_some_and(|challenge| self.played >= challenge.games)
    }

    fn go_on_unless(&mut self, stop: bool) -> Result<()> {
        if stop || self.has_had_enough() {
            self.stage = Stage::Done;
            return Ok(());
        }
        self.next_game()
    }

    fn next_game(&mut self) -> Result<()> {
        self.stage = Stage::Idle;
        let Some(Challenge { minutes, moves, .. }) = self.challenge else { return Ok(()) };
        let (name, follower_is_white) = (self.session.name(), self.played % 2 == 1);
        let request = Request { version: VERSION, name, follower_is_white, minutes, moves, position: None };
        self.stage = Stage::Asked(request.clone());
        self.session.say(Message::Request(request))
    }
}
