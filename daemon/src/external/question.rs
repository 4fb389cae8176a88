//! What a bot in another process is asked.

use serde::Serialize;
use serde_json::Value;
use spielwerk_engine::{Limits, Task, registry};
use spielwerk_games::Table;
use spielwerk_protocol::{Clock, Go, LegalMove, Settings, make};

/// A game and its rules as they are sent. Whatever is the default is left out, so that an older build, which lacks
/// some newer rule option, can still be played against.
pub(super) struct Setting {
    game: &'static str,
    rules: Settings,
    unusual_rules: Option<Settings>,
    usual_start: Option<String>,
}

impl Setting {
    pub(super) fn of(table: &dyn Table) -> Self {
        let open = |rules: &Settings| (registry::game(table.name())?.family.open)(rules, None).ok();
        let (rules, usual) = (table.rules(), open(&Settings::new()).map(|table| table.rules()).unwrap_or_default());
        let mut unusual = rules.clone();
        unusual.retain(|name, value| usual.get(name) != Some(value));
        // One option can change the default of another.
        if open(&unusual).is_none_or(|table| table.rules() != rules) {
            unusual.clone_from(&rules);
        }
        Self {
            game: table.name(),
            usual_start: open(&rules).map(|table| table.position()),
            unusual_rules: (!unusual.is_empty()).then_some(unusual),
            rules,
        }
    }

    pub(super) fn fits(&self, table: &dyn Table) -> bool {
        self.game == table.name() && self.rules == table.rules()
    }

    /// The fields that name the game's start. Every request that names a position has them alike.
    pub(super) fn start(&self, table: &dyn Table) -> Go {
        make!(Go {
            game: Some(self.game.to_owned()),
            rules: self.unusual_rules.clone(),
            position: Some(table.start_position()).filter(|start| Some(start) != self.usual_start.as_ref()),
        })
    }
}

/// A `go`, with what only those bots get that want it.
#[derive(Serialize)]
pub(super) struct Question {
    #[serde(flatten)]
    pub(super) go: Go,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<Vec<LegalMove>>,
}

impl Question {
    /// `go` comes with the position, the bot and its options.
    pub(super) fn new(mut go: Go, table: &dyn Table, task: &Task<'_>, wants: &[String]) -> Self {
        let Limits { depth, nodes, movetime, clock } = task.limits;
        (go.depth, go.nodes, go.movetime) = (depth, nodes, movetime.map(Into::into));
        go.clock = clock.map(|clock| {
            make!(Clock { time: clock.time.into(), inc: Some(clock.increment.into()), movestogo: clock.moves_to_go })
        });
        go.infinite = (task.limits == Limits::default()).then_some(true);
        go.multipv = (task.multipv > 1).then_some(task.multipv);
        go.searchmoves = Some(task.moves.iter().map(|&index| table.move_text(index)).collect());
        let options = go.options.get_or_insert_default();
        options.entry("seed").or_insert(task.seed.into());
        if task.threads > 1 {
            options.entry("threads").or_insert(task.threads.into());
        }

        let wanted = |field: &str| wants.iter().any(|wanted| wanted == field);
        let describe = |&index: &usize| {
            make!(LegalMove {
                text: table.move_text(index),
                position: Some(table.position_after(index)),
                detail: Some(table.move_detail(index)),
            })
        };
        Self {
            go,
            board: wanted("board").then(|| table.board()),
            detail: wanted("detail").then(|| task.moves.iter().map(describe).collect()),
        }
    }
}
