//! Which search policy and evaluator play under each set of rules.

use std::sync::{Arc, LazyLock};

use spielwerk_games::{
    Error, GameState,
    checkers::{self, Rules, Variant},
    with_checkers,
};

use super::{
    classic::{self, Classic},
    endgame::Tables,
    features::Squares,
    handwritten::Handwritten,
    nets::Net,
    policy::Policy,
};
use crate::{
    Bot, BotError, BotKind, Cursor, Endgames, Weights,
    alphabeta::{
        AlphaBeta, FullWidth, Levels, Tuning, book_option, full_width_options, selective_kind, wants_handwritten,
    },
    book::Book,
    cursor::lend,
    nnue::{self, Encoder},
    shipped::shipped,
};

/// At an even depth, much noise makes a sacrifice look good: the forced capture leaves the foe no lucky score to pick.
const LEVELS: Levels = [(1, 300), (1, 95), (3, 105), (3, 75), (3, 47), (5, 55), (5, 35), (7, 24), (10, 8)];

const TUNING: Tuning = Tuning {
    noise: 0,
    aspiration: 12,
    reverse_futility_depth: 3,
    reverse_futility_margin: 25,
    probcut_depth: 4,
    probcut_margin: 8,
    probcut_share: 40,
    null_move_reduction: 0,
    lmr_scale: 45,
    lmr_base: 0,
    lmr_full_moves: 2,
    forced_extension: 0,
    futility_depth: 0,
    futility_margin: 0,
    probcut_reach: 1,
    iir_depth: 4,
    lmr_deficit: 8,
    lmr_history: 0,
    lmr_threat: 0,
    late_move_base: 0,
    late_move_scale: 0,
    hanging_depth: 0,
    delta_margin: 0,
    evasions: 0,
    continuation_history: 0,
    history_bonus: 0,
    threat_history: 0,
    hash_eval: 0,
    keep_deeper: 0,
    eval_cache_bits: 14,
};

static BOOK: LazyLock<Book> = LazyLock::new(|| Book::embedded(shipped!("checkers.book")));

pub(super) fn encoder(state: &dyn GameState) -> Box<dyn Encoder> {
    with_checkers!(Rules::of(state), game => nnue::encoder(Policy::new(game), Squares(game)))
}

pub(super) fn cursor(state: &dyn GameState) -> Box<dyn Cursor> {
    let rules = Rules::of(state);
    with_checkers!(rules, game => match Net::shipped(&rules) {
        Some(net) => lend(Policy::new(game), net.evaluator(game), state),
        None => lend(Policy::new(game), Handwritten::new(game), state),
    })
}

pub(super) fn all(endgames: &Endgames) -> Vec<BotKind> {
    vec![spielwerk(None, endgames), classic()]
}

pub(super) fn trained(weights: &Weights, endgames: &Endgames) -> Result<BotKind, Error> {
    Ok(spielwerk(Some(Net::load(weights)?), endgames))
}

/// Without a net of its own, the bot has the one that is shipped for the rules, or else the hand-written terms.
fn spielwerk(own: Option<Net>, endgames: &Endgames) -> BotKind {
    let given = endgames.tables::<Vec<Tables>>(checkers::FAMILY.name);
    let mut kind = selective_kind("men", &TUNING, move |state, options| -> Result<Box<dyn Bot>, BotError> {
        let rules = Rules::of(state);
        let net = if wants_handwritten(options) { None } else { own.as_ref().or_else(|| Net::shipped(&rules)) };
        net.map_or(Ok(()), |net| net.check(&rules))?;
        let given = given.as_deref().into_iter().flatten().find(|tables| tables.variant().rules().plays_like(&rules));
        let tables = given.cloned().or_else(|| Tables::of_order(rules.order).filter(|_| rules.is_english()));
        let book = rules.plays_like(&Variant::English.rules()).then_some(&BOOK);
        with_checkers!(rules, game => {
            let policy = Policy { game, tables };
            Ok(match net {
                Some(net) => {
                    let bot = AlphaBeta::new(policy, net.evaluator(game), options);
                    Box::new(bot.tuned(&TUNING, &LEVELS, options).with_book(book, options))
                }
                None => {
                    let bot = AlphaBeta::new(policy, Handwritten::new(game), options);
                    Box::new(bot.tuned(&TUNING, &LEVELS, options).with_book(book, options))
                }
            })
        })
    });
    kind.options.push(book_option());
    kind
}

fn classic() -> BotKind {
    BotKind {
        name: "classic".into(),
        about: "plain alpha-beta over the evaluation of the C64 magazine article".into(),
        unit: "weighted terms".into(),
        options: full_width_options().into_iter().chain(classic::weight_options()).collect(),
        create: Arc::new(|state, options| {
            with_checkers!(Rules::of(state), game => {
                let policy = FullWidth { ordering: Policy::new(game), bonus: |_: &_, _: &_| 0 };
                Ok(Box::new(AlphaBeta::new(policy, Classic::new(game, options), options)))
            })
        }),
    }
}
