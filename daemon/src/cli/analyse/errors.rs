//! What each player of a dice game gave away, in points at a cube of 1.

use serde_json::{Value, json};
use spielwerk_protocol::{Color, Settings};

use super::annotation::Annotation;
use crate::cli::output;

const CUBE_ACTIONS: [&str; 4] = ["double", "no_double", "take", "drop"];

#[derive(Default)]
pub(super) struct Errors(Vec<Player>);

struct Player {
    /// Players of different games are the same if they have the same name and side.
    name: String,
    side: Color,
    /// Those with a choice.
    plays: usize,
    play_cost: f64,
    cube_cost: f64,
    /// A row for each move that has a mark.
    marked: Vec<Vec<String>>,
}

impl Errors {
    /// Those of the game with this number. There are none without dice.
    pub(super) fn of(game: usize, tags: &Settings, annotations: &[Annotation]) -> Self {
        let player = |side: Color| {
            let colour = format!("{side:?}");
            let name = output::printable(tags.get(&colour).and_then(Value::as_str).unwrap_or(&colour));
            let mut player = Player { name, side, plays: 0, play_cost: 0.0, cube_cost: 0.0, marked: Vec::new() };
            annotations.iter().filter(|note| note.side == side).for_each(|note| player.count(game, note));
            player
        };
        let has_dice = annotations.iter().any(|note| note.cost.is_some());
        Self(if has_dice { [Color::White, Color::Black].map(player).into() } else { Vec::new() })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn add(&mut self, game: Self) {
        for new in game.0 {
            match self.0.iter_mut().find(|known| (&known.name, known.side) == (&new.name, new.side)) {
                Some(known) => {
                    known.plays += new.plays;
                    known.play_cost += new.play_cost;
                    known.cube_cost += new.cube_cost;
                    known.marked.extend(new.marked);
                }
                None => self.0.push(new),
            }
        }
    }

    /// Those of one game, by side.
    pub(super) fn json(&self) -> Value {
        let entry = |player: &Player| {
            let Player { plays, play_cost, cube_cost, .. } = player;
            let totals =
                json!({ "plays": plays, "play_cost": play_cost, "cube_cost": cube_cost, "rate": player.rate() });
            (format!("{:?}", player.side).to_lowercase(), totals)
        };
        self.0.iter().map(entry).collect()
    }

    pub(super) fn text(&self) -> String {
        let lists = self.0.iter().filter(|player| !player.marked.is_empty());
        let lists =
            lists.map(|player| format!("Errors of {}\n{}\n\n", player.name, output::columns(&player.marked, 4)));
        let head = ["", "plays", "lost in play", "with the cube", "error rate"];
        let rows = self.0.iter().map(|player| {
            let rate = player.rate().map(|rate| format!("{rate:.1}")).unwrap_or_default();
            let [in_play, with_cube] = [player.play_cost, player.cube_cost].map(|cost| format!("{cost:.3}"));
            vec![player.name.clone(), player.plays.to_string(), in_play, with_cube, rate]
        });
        let legend =
            "Costs are points at a cube of 1. The rate is all that was lost, in thousandths for each unforced play.";
        format!("{}{}\n\n{legend}", String::from_iter(lists), output::headed(&head, rows, 1))
    }
}

impl Player {
    fn count(&mut self, game: usize, note: &Annotation) {
        let Annotation { ply, played, mark, bestmove, .. } = note;
        let cost = note.cost.unwrap_or_default();
        if CUBE_ACTIONS.contains(&played.as_str()) {
            self.cube_cost += cost;
        } else {
            self.play_cost += cost;
            self.plays += usize::from(!note.is_forced);
        }
        if !mark.is_empty() {
            let (place, played) = (format!("  game {game}, ply {ply}"), format!("{played}{mark}"));
            self.marked.push(vec![place, played, "best".to_owned(), bestmove.clone(), format!("{cost:.3}")]);
        }
    }

    fn rate(&self) -> Option<f64> {
        (self.plays > 0).then(|| 1000.0 * (self.play_cost + self.cube_cost) / self.plays as f64)
    }
}
