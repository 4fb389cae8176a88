//! Games as the viewer shows them: for each ply, the sprites that come or go. `script/types.d.ts` describes the JSON.

use std::collections::HashMap;

use serde::Serialize;
use spielwerk_games::{GameState, Picture, Sprite, Turn};
use spielwerk_protocol::Error;
use spielwerk_resources::wire::game_error;

use crate::{
    plan::Plan,
    results::{Contest, GameLog, Thought},
};

/// The contests of one page. Each brings only the shapes and sprites that the earlier ones have not.
#[derive(Default)]
pub(super) struct Film {
    picture: Picture,
    /// As shape, x and y.
    sprites: Vec<[usize; 3]>,
    numbers: HashMap<Sprite, usize>,
}

#[derive(Serialize)]
pub(super) struct Take<'a> {
    size: (usize, usize),
    /// How many shapes of the earlier contests stay, and those that follow them.
    shapes: (usize, &'a [String]),
    sprites: (usize, &'a [[usize; 3]]),
    pub(super) games: Vec<Scene<'a>>,
}

#[derive(Serialize)]
pub(super) struct Scene<'a> {
    start: Vec<usize>,
    plies: Vec<Ply<'a>>,
    opening: Option<usize>,
    points: i64,
    reason: &'a str,
    /// The last position, as text.
    pub(super) end: String,
}

/// The move, who made it (White, Black or chance), the sprites that it toggles, and a bot's time, depth, nodes and score.
#[derive(Serialize)]
#[serde(untagged)]
enum Ply<'a> {
    Given(&'a str, u8, Vec<usize>),
    Chosen(&'a str, u8, Vec<usize>, f32, u32, u64, Option<f32>),
}

impl Film {
    pub(super) fn shoot<'a>(&'a mut self, plan: &Plan, contest: &'a Contest) -> Result<Take<'a>, Error> {
        let (shapes, sprites) = (self.picture.shapes().len(), self.sprites.len());
        let games = contest.games.iter().map(|game| self.scene(plan, game)).collect::<Result<_, _>>()?;
        Ok(Take {
            size: self.picture.size(),
            shapes: (shapes, &self.picture.shapes()[shapes..]),
            sprites: (sprites, &self.sprites[sprites..]),
            games,
        })
    }

    fn scene<'a>(&mut self, plan: &Plan, game: &'a GameLog) -> Result<Scene<'a>, Error> {
        let (mut state, mut shown) = (plan.open(Some(&game.position))?, Vec::new());
        let (start, mut plies) = (self.changes(&*state, &mut shown), Vec::with_capacity(game.moves.len()));
        for (ply, text) in game.moves.iter().enumerate() {
            state.play_on();
            let mover = if let Turn::Player(color) = state.turn() { color as u8 } else { 2 };
            state.play_text(text).map_err(game_error)?;
            let changes = self.changes(&*state, &mut shown);
            let thought = ply.checked_sub(game.opening.unwrap_or(0)).and_then(|index| *game.thoughts.get(index)?);
            plies.push(match thought {
                Some(Thought { score, depth, nodes, time, .. }) => {
                    Ply::Chosen(text, mover, changes, rounded(time), depth, nodes, score.map(rounded))
                }
                None => Ply::Given(text, mover, changes),
            });
        }
        let (opening, points, end) = (game.opening, game.points, state.position());
        Ok(Scene { start, plies, opening, points, reason: &game.reason, end })
    }

    /// The numbers of the sprites that are either `shown` or in the state's picture, which then becomes `shown`.
    fn changes(&mut self, state: &dyn GameState, shown: &mut Vec<Sprite>) -> Vec<usize> {
        state.draw(&mut self.picture);
        let now = self.picture.sprites();
        // What stays keeps its order from one picture to the next, so the search for it is short.
        let mut changed = Vec::new();
        shown.reverse();
        for sprite in now {
            match shown.iter().rposition(|old| old == sprite) {
                Some(index) => drop(shown.remove(index)),
                None => changed.push(*sprite),
            }
        }
        changed.append(shown);
        shown.extend(now);
        let number = |sprite: Sprite| {
            *self.numbers.entry(sprite).or_insert_with(|| {
                self.sprites.push([sprite.shape, sprite.at.0, sprite.at.1]);
                self.sprites.len() - 1
            })
        };
        changed.into_iter().map(number).collect()
    }
}

fn rounded(value: f32) -> f32 {
    ((f64::from(value) * 1000.0).round() / 1000.0) as f32
}
