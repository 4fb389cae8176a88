//! A bot that speaks our protocol in another process: a program, a remote daemon or a plugin's host.

use std::{collections::BTreeMap, time::Instant};

use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::Value;
use spielwerk_engine::{Bot, BotError, Clock, Control, Evaluation, Limits, Report, Task, Usage, perft::Counts};
use spielwerk_games::{Color, GameState};
use spielwerk_protocol::{SetOption, Settings, make};
use spielwerk_resources::wire;

use super::{
    answer::{Answer, Asked},
    dialogue::Dialogue,
    failure::Failure,
    link::Link,
    question::{Sequel, Setting, limits},
    setup::Setup,
    watch::Watch,
};

/// An external bot starts its peer when it needs one. After any failure the peer is killed, and the next request gets a fresh one.
/// Unlike a built-in bot it can be handed any game.
pub struct ExternalBot {
    setup: Setup,
    peer: Option<Peer>,
    /// What the last peer had used when it failed.
    last_usage: Option<Usage>,
    opponent_clock: Option<Clock>,
}

struct Peer {
    dialogue: Dialogue,
    greeting: Value,
    wants: Vec<String>,
    setting: Option<Setting>,
    /// Whether it has had `newgame` for the current game.
    in_game: bool,
    /// The `notice` of its latest move.
    notice: Option<String>,
}

impl ExternalBot {
    pub fn new(setup: Setup) -> Self {
        Self { setup, peer: None, last_usage: None, opponent_clock: None }
    }

    /// Starts the peer unless it runs, and gives its result of `hello`. Any failure has the cause `NeverStarted`.
    pub fn start(&mut self, control: &Control) -> Result<&Value, BotError> {
        self.with_peer(control, |_, _| Ok(()))?;
        Ok(&self.peer.as_ref().expect("a peer that has not failed is kept").greeting)
    }

    fn with_peer<T>(
        &mut self,
        control: &Control,
        work: impl FnOnce(&mut Peer, &Setup) -> Result<T, Failure>,
    ) -> Result<T, BotError> {
        let peer = self.peer.take().map_or_else(|| Peer::start(&self.setup, control), Ok);
        let outcome = peer.and_then(|mut peer| {
            let outcome = work(&mut peer, &self.setup);
            self.last_usage = outcome.is_err().then(|| peer.dialogue.usage()).flatten();
            outcome.inspect(|_| self.peer = Some(peer))
        });
        outcome.map_err(|failure| failure.of(&self.setup.name))
    }
}

impl Bot for ExternalBot {
    fn go(
        &mut self,
        state: &dyn GameState,
        task: &Task<'_>,
        progress: &mut dyn FnMut(Report),
    ) -> Result<Report, BotError> {
        let opponent_clock = self.opponent_clock.take();
        self.with_peer(task.control, |peer, setup| {
            let (dialogue, setting, wants) = peer.follow(setup, state, task.control)?;
            let watch = Watch::search(setup.patience, &task.limits, task.control);
            let search = limits(task, watch.is_pondering());
            let (report, notice) = if wants.iter().any(|wanted| wanted == Sequel::WANT) {
                let sequel = setting.sequel(setup, search, state, task);
                ask_move(dialogue, sequel, watch, Asked { state, task, offered: &[] }, progress)?
            } else {
                let question = setting.question(setup, search, state, task, wants, opponent_clock);
                let offered = question.go.searchmoves.as_deref().unwrap_or_default();
                ask_move(dialogue, &question, watch, Asked { state, task, offered }, progress)?
            };
            peer.notice = notice;
            Ok(report)
        })
    }

    fn evaluate(&mut self, state: &dyn GameState) -> Result<Evaluation, BotError> {
        #[derive(Deserialize)]
        struct Evaluated {
            score: f64,
            #[serde(default)]
            terms: Settings,
        }
        let control = &Control::default();
        self.with_peer(control, |peer, setup| {
            let (dialogue, setting, _) = peer.follow(setup, state, control)?;
            let watch = Watch::quick(setup.patience, control);
            let Evaluated { score, terms } = dialogue.ask("eval", setting.evaluation(setup), watch, drop)?;
            Ok(Evaluation { score, terms })
        })
    }

    fn forget(&mut self) {
        if let Some(peer) = &mut self.peer {
            peer.in_game = false;
        }
    }

    fn prepare(&mut self, state: &dyn GameState, control: &Control) -> Result<(), BotError> {
        self.with_peer(control, |peer, setup| peer.follow(setup, state, control).map(drop))
    }

    fn hear_opponent_clock(&mut self, clock: Option<Clock>) {
        self.opponent_clock = clock;
    }

    fn hear_result(&mut self, state: &dyn GameState, side: Color, control: &Control) -> Result<(), BotError> {
        // A peer that has failed is not started again just for this.
        if !self.peer.as_ref().is_some_and(|peer| peer.wants.iter().any(|wanted| wanted == "result")) {
            return Ok(());
        }
        self.with_peer(control, |peer, setup| {
            let (dialogue, setting, _) = peer.follow(setup, state, control)?;
            let fields = setting.game_over(state, wire::color(side));
            dialogue.ask::<IgnoredAny>("result", fields, Watch::quick(setup.patience, control), drop).map(drop)
        })
    }

    fn plays(&self, game: &str) -> bool {
        let claims = self.peer.as_ref().and_then(|peer| peer.greeting["games"].as_array());
        claims.is_none_or(|claims| claims.iter().any(|claim| claim == game || claim["name"] == game))
    }

    fn notice(&self) -> Option<String> {
        self.peer.as_ref()?.notice.clone()
    }

    /// A daemon greets with the name of the product, which says nothing of the bot.
    fn own_name(&self) -> Option<String> {
        let greeting = &self.peer.as_ref()?.greeting;
        greeting["name"].as_str().filter(|_| greeting["commands"].is_null()).map(str::to_owned)
    }

    fn usage(&self) -> Option<Usage> {
        self.peer.as_ref().map_or(self.last_usage, |peer| peer.dialogue.usage())
    }

    fn perft(&mut self, state: &dyn GameState, depth: u32, control: &Control) -> Result<Option<Counts>, BotError> {
        #[derive(Deserialize)]
        struct Counted {
            nodes: u64,
            divide: Option<BTreeMap<String, u64>>,
        }
        self.with_peer(control, |peer, setup| {
            let (dialogue, setting, wants) = peer.follow(setup, state, control)?;
            // A plugin has only the host's move generator.
            if wants.iter().any(|wanted| wanted == Sequel::WANT) {
                return Ok(None);
            }
            let watch = Watch::search(setup.patience, &Limits { depth: Some(depth), ..Limits::default() }, control);
            let Counted { nodes, divide } = dialogue.ask("perft", setting.count(depth), watch, drop)?;
            Ok(Some(Counts { nodes, divide: divide.into_iter().flatten().collect() }))
        })
    }
}

/// The move, and the bot's notice.
fn ask_move(
    dialogue: &mut Dialogue,
    fields: impl Serialize,
    watch: Watch<'_>,
    asked: Asked<'_>,
    progress: &mut dyn FnMut(Report),
) -> Result<(Report, Option<String>), Failure> {
    let on_info = |info: Answer| info.progress(asked).into_iter().for_each(&mut *progress);
    let answer = dialogue.ask("go", fields, watch, on_info)?;
    let notice = answer.notice();
    Ok((answer.report(asked)?, notice))
}

impl Drop for ExternalBot {
    fn drop(&mut self) {
        if let Some(peer) = self.peer.take() {
            peer.dialogue.close();
        }
    }
}

impl Peer {
    fn start(setup: &Setup, control: &Control) -> Result<Self, Failure> {
        let dialogue = Dialogue::new(Link::open(setup, Instant::now() + setup.patience.start)?);
        Self::greet(dialogue, setup, control).map_err(Failure::at_start)
    }

    fn greet(mut dialogue: Dialogue, setup: &Setup, control: &Control) -> Result<Self, Failure> {
        let watch = || Watch::quick(setup.patience, control);
        let greeting: Value = dialogue.greet(setup, watch())?;
        let wants = Vec::deserialize(&greeting["wants"]).unwrap_or_default();
        // A daemon can tell at once whether it has that bot and those options.
        if greeting["commands"].as_array().is_some_and(|commands| commands.contains(&"setoption".into())) {
            let choice = make!(SetOption { bot: setup.bot.clone(), options: setup.given_options() });
            dialogue.ask::<IgnoredAny>("setoption", choice, watch(), drop)?;
        }
        Ok(Self { dialogue, greeting, wants, setting: None, in_game: false, notice: None })
    }

    /// Brings the setting to the state's position, and sends a `newgame` if one is due. Gives what a request needs.
    fn follow(
        &mut self,
        setup: &Setup,
        state: &dyn GameState,
        control: &Control,
    ) -> Result<(&mut Dialogue, &mut Setting, &[String]), Failure> {
        if self.setting.take_if(|setting| !setting.fits(state)).is_some() {
            self.in_game = false;
        }
        let setting = self.setting.get_or_insert_with(|| Setting::of(state));
        setting.follow(state);
        if !self.in_game {
            let watch = Watch::quick(setup.patience, control);
            self.dialogue.ask::<IgnoredAny>("newgame", setting.new_game(), watch, drop)?;
            self.in_game = true;
        }
        Ok((&mut self.dialogue, setting, &self.wants))
    }
}
