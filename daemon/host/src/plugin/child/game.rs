//! The plugin's bot in one game.

use std::{collections::HashSet, ffi::CString};

use spielwerk_engine::{Clock, Control, Cursor, Limits, Task};
use spielwerk_games::{Color, GameState, Turn, options::Options};
use spielwerk_protocol::{Evaluation, Go, Millis, NamesPosition, Place, Settings, make};
use spielwerk_resources::{lookup, settings::lasting};

use super::{
    call::{Call, Context, values},
    channel::{Channel, fail},
    ffi::Lent,
    plugin::{Instance, Plugin},
    progress::Found,
};
use crate::{external::Sequel, plugin::allowance::HostEvaluation};

pub(super) struct PluginGame {
    bot: Instance,
    context: Context,
    rules: Settings,
    /// The seed among the options, for calls that bring none.
    seed: u64,
    /// The last request's state, with the texts that it was made from. The next one usually just adds a move or two.
    state: Box<dyn GameState>,
    start: Option<String>,
    played: Vec<String>,
    root: Box<dyn Cursor>,
    reader: Box<dyn Cursor>,
}

impl PluginGame {
    pub(super) fn new(
        plugin: &'static Plugin,
        place: Place<'_>,
        options: &Options,
        evaluation: HostEvaluation,
        channel: &mut Channel,
    ) -> Self {
        let (game, rules) = (place.game.unwrap_or_default(), place.rules.cloned().unwrap_or_default());
        if !plugin.manifest.games.contains(&game) {
            fail(format_args!("it does not play {game}"));
        }
        let state = lookup::open(game, &rules, place.position).unwrap_or_else(|error| fail(error));
        let context = Context {
            bot: &plugin.manifest.name,
            game: CString::new(game).expect("it is a known game's name"),
            rules: values(&state.rules()),
            options: values(&lasting(options.settings())),
            has_evaluation: evaluation == HostEvaluation::Lent,
        };
        let (seed, control) = (options.value("seed").as_u64().unwrap_or(0), Control::default());
        let bot = plugin.create(&Call::new(&context, &no_search(&control, seed), channel, None));
        let root = (lookup::find_game(game).expect("it has been opened").cursor)(&*state);
        let (start, reader) = (place.position.map(str::to_owned), root.fork());
        Self { bot, context, rules, seed, state, start, played: Vec::new(), root, reader }
    }

    pub(super) fn go(&mut self, request: &Go, channel: &mut Channel) -> Found {
        self.follow(request.place(), 0);
        let mut moves = Vec::from_iter(0..self.state.move_count());
        if let Some(allowed) = request.searchmoves.as_ref().filter(|allowed| allowed.len() < moves.len()) {
            let allowed: HashSet<&String> = allowed.iter().collect();
            moves.retain(|&index| allowed.contains(&self.state.move_text(index)));
        }
        let option = |name| request.options.as_ref()?.get(name)?.as_u64();
        let (seed, threads) = (option("seed").unwrap_or(self.seed), option("threads").unwrap_or(1) as usize);
        self.search(request, &moves, seed, threads, channel)
    }

    pub(super) fn go_on(&mut self, sequel: &Sequel, channel: &mut Channel) -> Found {
        self.follow(sequel.go.place(), sequel.kept);
        let mut moves = Vec::from_iter(0..self.state.move_count());
        if let Some(allowed) = &sequel.only {
            let allowed: HashSet<&usize> = allowed.iter().collect();
            moves.retain(|index| allowed.contains(index));
        }
        self.search(&sequel.go, &moves, sequel.seed, sequel.threads, channel)
    }

    fn search(&mut self, request: &Go, moves: &[usize], seed: u64, threads: usize, channel: &mut Channel) -> Found {
        if moves.is_empty() || self.state.turn() == Turn::Chance {
            fail("there is no move to choose");
        }
        self.root.reset(&*self.state, moves);
        self.reader.reset(&*self.state, moves);

        let task = Task {
            limits: limits(request),
            control: &if request.ponder == Some(true) { Control::pondering() } else { Control::default() },
            moves,
            multipv: request.multipv.unwrap_or(1),
            threads,
            seed,
            book: false,
        };
        let call = Call::new(&self.context, &task, channel, Some(&mut *self.reader));
        let child = self.bot.choose(&mut Lent::new(&mut *self.root, &call));
        call.decision(child)
    }

    pub(super) fn eval(&mut self, place: Place<'_>, channel: &mut Channel) -> Evaluation {
        self.follow(place, 0);
        self.root.reset(&*self.state, &Vec::from_iter(0..self.state.move_count()));
        let (side, control) = (self.root.side().unwrap_or(Color::White), Control::default());
        let task = no_search(&control, self.seed);
        let call = Call::new(&self.context, &task, channel, None);
        let score = self.bot.evaluate(&mut Lent::new(&mut *self.root, &call), side);
        if score.is_finite() { make!(Evaluation { score }) } else { fail(format_args!("an evaluation of {score}")) }
    }

    /// Brings the state to that place, in the game and under the rules of the last `newgame`. The place's moves
    /// come after the first `kept` of those played.
    fn follow(&mut self, place: Place<'_>, kept: usize) {
        if self.start.as_deref() != place.position {
            self.state =
                lookup::open(self.state.name(), &self.rules, place.position).unwrap_or_else(|error| fail(error));
            (self.start, self.played) = (place.position.map(str::to_owned), Vec::new());
        }
        let later = self.played.get(kept..).unwrap_or_else(|| fail(format_args!("there are no {kept} moves to keep")));
        let shared = later.iter().zip(place.moves).take_while(|(old, new)| old == new).count();
        if shared < later.len() {
            self.played.truncate(kept + shared);
            self.state.rewind(kept + shared);
        }
        for text in &place.moves[shared..] {
            self.state.replay(text).unwrap_or_else(|error| fail(error));
            self.played.push(text.clone());
        }
    }
}

fn no_search(control: &Control, seed: u64) -> Task<'_> {
    Task { limits: Limits::default(), control, moves: &[], multipv: 1, threads: 1, seed, book: false }
}

fn limits(request: &Go) -> Limits {
    let duration = |Millis(time)| std::time::Duration::try_from_secs_f64(time / 1000.0).unwrap_or_default();
    let clock = request.clock.as_ref().map(|clock| Clock {
        time: duration(clock.time),
        increment: duration(clock.inc.unwrap_or_default()),
        moves_to_go: clock.movestogo,
        ..Clock::default()
    });
    Limits { depth: request.depth, nodes: request.nodes, movetime: request.movetime.map(duration), clock }
}
