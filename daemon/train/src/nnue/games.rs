//! The games that an NNUE learns from.

use serde::{Deserialize, Serialize};
use spielwerk_engine::{Bot, BotError, Control, Limits, Reason, Report, Task, training::SelfPlay};
use spielwerk_games::{GameState, Rng};

const MAX_PLIES: usize = 1_000;
/// What stands for a proven win.
const WON: i16 = 30_000;
/// A game is broken off after this many plies in a row that are decided, or even.
const DECIDED_PLIES: usize = 6;
const EVEN_PLIES: usize = 16;
/// One game in this many goes on to the end, so that the net learns to convert a lead.
const PLAYED_OUT: usize = 6;

/// A game's moves. Only those of its opening, and forced ones, have no score.
#[derive(Serialize, Deserialize)]
pub(crate) struct Game(pub(super) Vec<Ply>);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Ply {
    pub(super) index: u16,
    /// The search's score, from the mover's view and in hundredths of a piece.
    pub(super) score: Option<i16>,
}

pub(super) fn play(
    settings: SelfPlay,
    bot: &mut dyn Bot,
    start: &dyn GameState,
    rng: &mut Rng,
) -> Result<Game, BotError> {
    let (mut state, mut plies) = (start.duplicate(), Vec::new());
    let opening = settings.opening_plies - rng.below(settings.opening_plies * 2 / 3);
    let is_played_out = rng.below(PLAYED_OUT) == 0;
    let limits = Limits { nodes: Some(settings.nodes), ..Limits::default() };
    let (mut decided, mut even, mut is_proven) = (0, 0, false);
    bot.forget();
    while state.outcome().is_none() && plies.len() < MAX_PLIES {
        let ply = if plies.len() < opening || state.move_count() == 1 {
            Ply { index: state.random_move(rng) as u16, score: None }
        } else {
            let Report { lines, reason, .. } = search(bot, &*state, limits)?;
            let line = &lines[0];
            is_proven = reason == Reason::Proven || line.mate_plies.is_some();
            let score = (100.0 * line.score).round().clamp((-WON).into(), WON.into()) as i16;
            decided = if score.abs() > settings.decided { decided + 1 } else { 0 };
            even = if score.abs() < settings.even && plies.len() > settings.middle_game { even + 1 } else { 0 };
            Ply { index: line.index as u16, score: Some(score) }
        };
        state.play(ply.index.into())?;
        plies.push(ply);
        if is_proven
            || even >= EVEN_PLIES
            || !is_played_out && (decided >= DECIDED_PLIES || plies.len() >= settings.plies)
        {
            break;
        }
    }
    Ok(Game(plies))
}

fn search(bot: &mut dyn Bot, state: &dyn GameState, limits: Limits) -> Result<Report, BotError> {
    let (control, moves) = (Control::default(), Vec::from_iter(0..state.move_count()));
    bot.go(
        state,
        &Task { limits, control: &control, moves: &moves, multipv: 1, threads: 1, seed: 0, book: false },
        &mut drop,
    )
}
