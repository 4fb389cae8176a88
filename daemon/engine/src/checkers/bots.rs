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
    hybrid::Hybrid,
    nets::Net,
    policy::Policy,
    tunings::{LEVELS, tuning},
};
use crate::{
    Bot, BotError, BotKind, Cursor, Endgames, Weights,
    alphabeta::{AlphaBeta, FullWidth, book_option, full_width_options, selective_kind, wants_handwritten},
    book::Book,
    cursor::lend,
    nnue::{self, Encoder},
    shipped::shipped,
};

static BOOK: LazyLock<Book> = LazyLock::new(|| Book::embedded(shipped!("checkers.book")));

pub(super) fn encoder(state: &dyn GameState) -> Box<dyn Encoder> {
    with_checkers!(Rules::of(state), game => nnue::encoder(Policy::new(game), Squares(game)))
}

pub(super) fn cursor(state: &dyn GameState) -> Box<dyn Cursor> {
    let rules = Rules::of(state);
    with_checkers!(rules, game => {
        lend(Policy::new(game), Hybrid::new(game, Net::shipped(&rules).map(|net| net.evaluator(game))), state)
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
    let mut kind = selective_kind("men", move |state, options| -> Result<Box<dyn Bot>, BotError> {
        let rules = Rules::of(state);
        let net = if wants_handwritten(options) { None } else { own.as_ref().or_else(|| Net::shipped(&rules)) };
        net.map_or(Ok(()), |net| net.check(&rules))?;
        let given = given.as_deref().into_iter().flatten().find(|tables| tables.variant().rules().plays_like(&rules));
        let tables = given.cloned().or_else(|| Tables::of_order(rules.order).filter(|_| rules.is_english()));
        let book = rules.plays_like(&Variant::English.rules()).then_some(&BOOK);
        with_checkers!(rules, game => {
            let evaluator = Hybrid::new(game, net.map(|net| net.evaluator(game)));
            let bot = AlphaBeta::new(Policy { game, tables }, evaluator, options);
            Ok(Box::new(bot.tuned(tuning(&rules), &LEVELS, options).with_book(book, options)))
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
