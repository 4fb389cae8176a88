//! The analysis of one position.

use anyhow::Result;
use serde_json::{Value, json};
use spielwerk_protocol::{
    Analysis, CubeTable, CubeValues, Decision, Eval, Go, Line, Millis, NewGame, Settings, Show, State, Turn, make,
};
use spielwerk_resources::settings::text_of;
use spielwerk_service::review::words;

use super::args::Args;
use crate::cli::output;

pub(super) fn run(args: &Args, game: &str, position: Option<&str>) -> Result<()> {
    let mut client = args.bot.connect()?;
    let (rules, position) = (Some(args.rules.resolve(game)?), position.map(str::to_owned));
    client.call(&make!(NewGame { game: Some(game.to_owned()), rules, position }))?;
    let shown = client.call(&Show::default())?;
    let (depth, nodes, movetime, rollout) = (args.depth, args.nodes, args.movetime.map(Millis), args.rollout);
    let (rollout_depth, rollout_truncate) = (args.rollout_depth, args.rollout_truncate);
    let rollout_early_stop = args.rollout_early_stop.then_some(true);
    let mut search = make!(Go { depth, nodes, movetime, rollout, rollout_depth, rollout_truncate, rollout_early_stop });
    if search == Go::default() {
        search.movetime = Some(Millis(1000.0));
    }
    let (bot, options) = args.bot.resolve(game)?;
    (search.bot, search.options, search.multipv) = (bot, Some(options), Some(args.multipv));
    let evaluation = client.call(&make!(Eval { bot: search.bot.clone(), options: search.options.clone() }))?;

    let bar = output::progress_bar(
        search.rollout.or(search.depth).map_or(search.movetime.map_or(0, |time| time.0 as u64), u64::from),
    );
    let decision = client.watch(&search, |info| {
        bar.set_position(info.games.or(search.depth.map(|_| info.depth)).map_or(info.time, u64::from));
        bar.set_message(format!("depth {} {}", info.depth, info.pv.join(" ")));
    })?;
    bar.finish_and_clear();
    if args.json {
        return output::json(&json!({ "state": shown.state, "eval": evaluation, "go": decision }));
    }
    output::line(format_args!("{}\n{}", shown.text.trim_end(), shown.state.position))?;
    shown.ids.iter().flatten().try_for_each(|(name, id)| output::line(format_args!("{name}: {id}")))?;
    output::line(format_args!("\n{}", status(&shown.state)))?;
    term_tables(&evaluation.terms).iter().try_for_each(|table| output::line(format_args!("\n{table}")))?;
    output::line(format_args!("\nStatic score {}", words::score(evaluation.score, None)))?;
    decision.notice.iter().for_each(output::note);
    if decision.bestmove.is_some() || decision.analysis.depth > 0 {
        output::line(lines(&decision))?;
    }
    decision.cube.iter().try_for_each(|table| output::line(cube_table(table)))
}

/// The doubler's points, and at a higher cube also those at a cube of 1.
fn cube_table(table: &CubeTable) -> String {
    let listed = |values: &CubeValues| [values.no_double, values.take, values.drop];
    let row = |(at, name): (usize, &str)| {
        let error =
            table.standard_errors.as_ref().filter(|_| at < 2).map(|errors| format!(" ± {:.3}", listed(errors)[at]));
        let points = format!("{:+.3}{}", [table.no_double, table.take, table.drop][at], error.unwrap_or_default());
        let normalised = (table.drop > 1.0).then(|| format!("{:+.3} at a cube of 1", listed(&table.normalised)[at]));
        [name.to_owned(), points].into_iter().chain(normalised).collect()
    };
    let rows = Vec::from_iter(["No double", "Double, take", "Double, pass"].into_iter().enumerate().map(row));
    format!("\nThe doubler's points\n{}\nRight: {}", output::columns(&rows, usize::MAX), table.verdict)
}

fn status(state: &State) -> String {
    match (&state.outcome, state.turn, state.side) {
        (Some(outcome), ..) => output::printable(&words::outcome(outcome)),
        (None, Turn::Chance, Some(side)) => format!("{side:?} to throw"),
        (None, _, Some(side)) => format!("{side:?} to move"),
        (None, _, None) => "The starting throw is due".to_owned(),
    }
}

fn lines(Decision { analysis, .. }: &Decision) -> String {
    // Before a throw there is no move to name, and the position has a row of its own.
    let Analysis { score, probabilities, standard_error, .. } = analysis.clone();
    let pv = vec!["before the throw".to_owned()];
    let position = score
        .filter(|_| analysis.lines.is_empty())
        .map(|score| make!(Line { score, probabilities, standard_error, pv }));
    let rows = analysis.lines.iter().chain(&position).map(|line| {
        let wins = line.probabilities.as_ref().map(|chances| format!("{:.1}% wins", 100.0 * chances.win));
        let error = line.standard_error.map(|error| format!(" ± {error:.3}"));
        let score =
            error.map_or(words::score(line.score, line.mate_plies), |error| format!("{:+.3}{error}", line.score));
        let stopped = line.games.filter(|_| line.games != analysis.games).map(|games| format!("({games} games)"));
        [score].into_iter().chain(wins).chain([words::line(&line.pv)]).chain(stopped).collect()
    });
    let table = output::columns(&rows.collect::<Vec<_>>(), usize::MAX);
    let games = analysis.games.map(|games| format!(", {games} games of each move")).unwrap_or_default();
    format!("\nDepth {}{games}, {} nodes, {} ms\n{table}", analysis.depth, analysis.nodes, analysis.time)
}

/// Objects of numbers that stand side by side become the rows of one table; lone numbers get a table of their own.
fn term_tables(terms: &Settings) -> Vec<String> {
    let is_row = |value: &Value| value.as_object().is_some_and(|row| !row.values().any(Value::is_object));
    let rows: Vec<(&String, &Value)> = terms.iter().filter(|(_, value)| is_row(value)).collect();
    let mut names: Vec<&String> = Vec::new();
    for name in rows.iter().filter_map(|(_, row)| row.as_object()).flat_map(Settings::keys) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let line = |label: &str, cells: Vec<String>| [vec![label.to_owned()], cells].concat();
    let mut table = vec![line("", names.iter().map(ToString::to_string).collect())];
    table.extend(rows.iter().map(|(label, row)| line(label, names.iter().map(|name| cell(&row[name])).collect())));

    let groups = terms.values().filter(|value| !is_row(value)).filter_map(Value::as_object).flat_map(term_tables);
    let lone = terms.iter().filter(|(_, value)| !value.is_object()).map(|(name, value)| line(name, vec![cell(value)]));
    let own = [if rows.is_empty() { Vec::new() } else { table }, lone.collect()];
    groups.chain(own.iter().filter(|table| !table.is_empty()).map(|table| output::columns(table, 1))).collect()
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Number(number) if number.is_f64() => format!("{:.3}", number.as_f64().unwrap_or_default()),
        other => output::printable(&text_of(other)),
    }
}
