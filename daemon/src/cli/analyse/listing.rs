//! A game's review in the terminal and as JSON.

use anyhow::Result;
use serde_json::{Value, json};
use spielwerk_protocol::{Color, MoveVerdict, Performance};
use spielwerk_resources::lookup;
use spielwerk_service::review::{ReviewedGame, by_name, words};

use crate::cli::output::{self, printable};

pub(super) fn json(ReviewedGame { index, game, review }: &ReviewedGame) -> Value {
    let mut line = json!({
        "index": index, "game": game.game, "tags": game.tags, "moves": review.moves, "outcome": game.outcome,
        "white": review.white, "black": review.black,
    });
    if let Some(problem) = &review.problem {
        line["problem"] = json!(problem);
    }
    let errors = |it: &Performance| {
        let [play_cost, cube_cost] = [it.play_cost, it.cube_cost].map(Option::unwrap_or_default);
        json!({ "plays": it.plays.unwrap_or(0), "play_cost": play_cost, "cube_cost": cube_cost, "rate": words::error_rate(it) })
    };
    if review.white.plays.or(review.black.plays).is_some() {
        line["errors"] = json!({ "white": errors(&review.white), "black": errors(&review.black) });
    }
    line
}

pub(super) fn text(ReviewedGame { index, game, review }: &ReviewedGame) -> Result<String> {
    let tags = game.tags.iter().map(|(name, value)| format!("  {name}: {}", value.as_str().unwrap_or_default()));
    let head = tags.fold(format!("Game {index}"), |text, tag| format!("{text}\n{}", printable(&tag)));
    let outcome = game.outcome.as_ref().map(|outcome| printable(&words::outcome(outcome)));
    let Some(problem) = &review.problem else {
        let moves = output::columns(&review.moves.iter().map(row).collect::<Vec<_>>(), usize::MAX);
        return Ok(format!("{head}\n\n{moves}\n\n{}\n", outcome.as_deref().unwrap_or("The game is unfinished")));
    };
    let diagram = lookup::open(&game.game, &game.rules, Some(&game.position))?.diagram();
    let claim = outcome.map(|outcome| format!("The record says: {outcome}\n")).unwrap_or_default();
    Ok(format!(
        "{head}\n\n{diagram}{}\n\n{claim}Depth {}, {}\n",
        game.position,
        problem.depth,
        words::solution(problem)
    ))
}

fn row(verdict: &MoveVerdict) -> Vec<String> {
    let ([own, best], throw) = (words::scores(verdict), verdict.throw.as_ref().map(|throw| format!("{throw}: ")));
    let played = format!("{}{}{}", throw.unwrap_or_default(), verdict.played, verdict.mark);
    let mut cells = vec![format!("{:>4}", verdict.ply), format!("{:?}", verdict.side), played, format!("{own:>7}")];
    cells.extend(verdict.match_chance.map(|chance| format!("match {:>5.1}%", 100.0 * chance)));
    if verdict.probabilities.is_some() {
        cells.push(verdict.luck.map(|luck| format!("luck {luck:+.3}")).unwrap_or_default());
    }
    let better = (verdict.bestmove != verdict.played).then(|| format!("best {} {best}", verdict.bestmove));
    cells.push(better.into_iter().chain(verdict.cube.as_ref().map(words::cube_table)).collect::<Vec<_>>().join("; "));
    cells
}

pub(super) fn summary(players: &[Performance]) -> String {
    output::columns(&words::summary(players), 1)
}

/// What is printed after a file's last game.
#[derive(Default)]
pub(super) struct Totals {
    performances: Vec<Performance>,
    /// A row for each move that has a mark, with its player's name.
    marked: Vec<(String, Vec<String>)>,
}

impl Totals {
    pub(super) fn add(&mut self, ReviewedGame { index, review, .. }: &ReviewedGame) {
        for MoveVerdict { ply, side, played, mark, bestmove, cost, cube_error, .. } in &review.moves {
            let name = &(if *side == Color::White { &review.white } else { &review.black }).name;
            let (place, kind) = (format!("  game {index}, ply {ply}"), cube_error.map_or("", words::cube_error));
            let row =
                vec![place, format!("{played}{mark}"), format!("best {bestmove}"), format!("{cost:.3}"), kind.into()];
            self.marked.extend((!mark.is_empty()).then(|| (name.clone(), row)));
        }
        self.performances.extend([&review.white, &review.black].into_iter().filter(|it| it.decisions > 0).cloned());
    }

    /// `None` if nobody made a decision.
    pub(super) fn text(mut self) -> Option<String> {
        self.marked.sort_by(|one, other| one.0.cmp(&other.0));
        let lists = self.marked.chunk_by(|one, other| one.0 == other.0).map(|own| {
            let rows: Vec<Vec<String>> = own.iter().map(|(_, row)| row.clone()).collect();
            format!("Errors of {}\n{}\n\n", printable(&own[0].0), output::columns(&rows, usize::MAX))
        });
        (!self.performances.is_empty()).then(|| String::from_iter(lists) + &summary(&by_name(&self.performances)))
    }
}
