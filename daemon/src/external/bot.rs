//! A bot that speaks our protocol in another process: a program, a remote daemon or a plugin's host.

use std::time::Instant;

use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::Value;
use spielwerk_engine::{Bot, BotError, Control, Evaluation, Report, Task};
use spielwerk_games::Table;
use spielwerk_protocol::{Hello, SetOption, Settings, make};

use super::{
    Endpoint, Failure, Link, Patience,
    answer::{Answer, Asked},
    dialogue::Dialogue,
    question::{Sequel, Setting, limits},
    watch::Watch,
};

#[derive(Clone, Debug)]
pub(crate) struct Setup {
    /// What errors call it.
    pub(crate) name: String,
    pub(crate) endpoint: Endpoint,
    /// Sent in `hello`.
    pub(crate) token: Option<String>,
    /// A bot inside the peer, if that is a daemon.
    pub(crate) bot: Option<String>,
    /// Sent with each `go`, along with the task's `seed` and `threads` unless they are here.
    pub(crate) options: Settings,
    pub(crate) patience: Patience,
}

impl Setup {
    pub(crate) fn new(name: impl Into<String>, endpoint: Endpoint) -> Self {
        let (options, patience) = (Settings::new(), Patience::default());
        Self { name: name.into(), endpoint, token: None, bot: None, options, patience }
    }

    pub(super) fn given_options(&self) -> Option<Settings> {
        (!self.options.is_empty()).then(|| self.options.clone())
    }
}

/// It starts its peer when it needs one. After any failure the peer is killed, and the next request gets a fresh one.
/// Unlike a built-in bot it can be handed any game.
pub(crate) struct ExternalBot {
    setup: Setup,
    peer: Option<Peer>,
}

struct Peer {
    dialogue: Dialogue,
    greeting: Value,
    wants: Vec<String>,
    setting: Option<Setting>,
    /// Whether it has had `newgame` for the current game.
    in_game: bool,
}

impl ExternalBot {
    pub(crate) fn new(setup: Setup) -> Self {
        Self { setup, peer: None }
    }

    /// Starts the peer unless it runs, and gives its result of `hello`. Any failure has the cause `NeverStarted`.
    pub(crate) fn start(&mut self, control: &Control) -> Result<&Value, BotError> {
        self.with_peer(control, |_, _| Ok(()))?;
        Ok(&self.peer.as_ref().expect("a peer that has not failed is kept").greeting)
    }

    /// Starts the peer and begins the game as far as that is due, so that neither is paid for from its clock.
    pub(crate) fn prepare(&mut self, table: &dyn Table, control: &Control) -> Result<(), BotError> {
        self.with_peer(control, |peer, setup| peer.follow(setup, table, control).map(drop))
    }

    fn with_peer<T>(
        &mut self,
        control: &Control,
        work: impl FnOnce(&mut Peer, &Setup) -> Result<T, Failure>,
    ) -> Result<T, BotError> {
        let peer = self.peer.take().map_or_else(|| Peer::start(&self.setup, control), Ok);
        let outcome = peer.and_then(|mut peer| work(&mut peer, &self.setup).inspect(|_| self.peer = Some(peer)));
        outcome.map_err(|failure| failure.of(&self.setup.name))
    }
}

impl Bot for ExternalBot {
    fn go(&mut self, table: &dyn Table, task: &Task<'_>, progress: &mut dyn FnMut(Report)) -> Result<Report, BotError> {
        self.with_peer(task.control, |peer, setup| {
            let (dialogue, setting, wants) = peer.follow(setup, table, task.control)?;
            let watch = Watch::search(setup.patience, &task.limits, task.control);
            let search = limits(task, watch.is_pondering());
            if wants.iter().any(|wanted| wanted == Sequel::WANT) {
                let sequel = setting.sequel(setup, search, table, task);
                return ask_move(dialogue, sequel, watch, Asked { table, task, offered: &[] }, progress);
            }
            let question = setting.question(setup, search, table, task, wants);
            let offered = question.go.searchmoves.as_deref().unwrap_or_default();
            ask_move(dialogue, &question, watch, Asked { table, task, offered }, progress)
        })
    }

    fn evaluate(&mut self, table: &dyn Table) -> Result<Evaluation, BotError> {
        #[derive(Deserialize)]
        struct Evaluated {
            score: f64,
            #[serde(default)]
            terms: Settings,
        }
        let control = &Control::default();
        self.with_peer(control, |peer, setup| {
            let (dialogue, setting, _) = peer.follow(setup, table, control)?;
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
}

fn ask_move(
    dialogue: &mut Dialogue,
    fields: impl Serialize,
    watch: Watch<'_>,
    asked: Asked<'_>,
    progress: &mut dyn FnMut(Report),
) -> Result<Report, Failure> {
    let on_info = |info: Answer| info.progress(asked).into_iter().for_each(&mut *progress);
    dialogue.ask("go", fields, watch, on_info)?.report(asked)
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
        let dialogue = Dialogue::new(Link::open(&setup.endpoint, Instant::now() + setup.patience.start)?);
        Self::greet(dialogue, setup, control).map_err(Failure::at_start)
    }

    fn greet(mut dialogue: Dialogue, setup: &Setup, control: &Control) -> Result<Self, Failure> {
        let watch = || Watch::quick(setup.patience, control);
        let greeting: Value = dialogue.ask("hello", make!(Hello { token: setup.token.clone() }), watch(), drop)?;
        let wants = Vec::deserialize(&greeting["wants"]).unwrap_or_default();
        // A daemon can tell at once whether it has that bot and those options.
        if greeting["commands"].as_array().is_some_and(|commands| commands.contains(&"setoption".into())) {
            let choice = make!(SetOption { bot: setup.bot.clone(), options: setup.given_options() });
            dialogue.ask::<IgnoredAny>("setoption", choice, watch(), drop)?;
        }
        Ok(Self { dialogue, greeting, wants, setting: None, in_game: false })
    }

    /// Brings the setting to the table's position, and sends a `newgame` if one is due. Gives what a request needs.
    fn follow(
        &mut self,
        setup: &Setup,
        table: &dyn Table,
        control: &Control,
    ) -> Result<(&mut Dialogue, &mut Setting, &[String]), Failure> {
        if self.setting.take_if(|setting| !setting.fits(table)).is_some() {
            self.in_game = false;
        }
        let setting = self.setting.get_or_insert_with(|| Setting::of(table));
        setting.follow(table);
        if !self.in_game {
            let watch = Watch::quick(setup.patience, control);
            self.dialogue.ask::<IgnoredAny>("newgame", setting.new_game(), watch, drop)?;
            self.in_game = true;
        }
        Ok((&mut self.dialogue, setting, &self.wants))
    }
}
