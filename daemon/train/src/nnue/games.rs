//! The games that an NNUE learns from.

use serde::{Deserialize, Serialize};
use spielwerk_engine::{Bot, BotError, Control, Limits, Reason, Report, Task, training::SelfPlay};
use spielwerk_games::{GameState, Rng};

const MAX_PLIES: usize = 1_000;
/// What stands for a proven win.
const WON: i16 = 30_000;
/// A game is broken off after this many plies in a row that are decided, or even.
const DECIDED_PLIES: usize = 5;
const EVEN_PLIES: usize = 16;
/// One game in this many goes on to the end, so that the net learns to convert a lead.
const PLAYED_OUT: usize = 6;
/// A move of the opening is the best of at most so many that are drawn, by a search of this share of the nodes. With only
/// one, most games would be decided before they begin.
const DRAWN_MOVES: usize = 3;
const OPENING_SHARE: u64 = 8;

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
    let (mut decided, mut even, mut is_proven) = (0, 0, false);
    bot.forget();
    while state.outcome().is_none() && plies.len() < MAX_PLIES {
        let ply = if state.move_count() == 1 {
            Ply { index: 0, score: None }
        } else if plies.len() < opening {
            let mut drawn = Vec::from_iter((0..=rng.below(DRAWN_MOVES)).map(|_| state.random_move(rng)));
            drawn.sort_unstable();
            drawn.dedup();
            Ply {
                index: search(bot, &*state, &drawn, settings.nodes / OPENING_SHARE)?.lines[0].index as u16,
                score: None,
            }
        } else {
            // With equal limits, games that reach the same position would go on alike.
            let nodes = settings.nodes / 2 + rng.below(settings.nodes as usize) as u64;
            let Report { lines, reason, .. } = search(bot, &*state, &Vec::from_iter(0..state.move_count()), nodes)?;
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
            || !is_played_out && decided >= DECIDED_PLIES
            || plies.len() >= settings.plies * (1 + usize::from(is_played_out))
        {
            break;
        }
    }
    Ok(Game(plies))
}

fn search(bot: &mut dyn Bot, state: &dyn GameState, moves: &[usize], nodes: u64) -> Result<Report, BotError> {
    let (control, limits) = (Control::default(), Limits { nodes: Some(nodes), ..Limits::default() });
    bot.go(state, &Task { limits, control: &control, moves, multipv: 1, threads: 1, seed: 0, book: false }, &mut drop)
}
