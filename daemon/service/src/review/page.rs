//! A review as one HTML page that needs nothing else.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use spielwerk_games::{GameState, text::printable};
use spielwerk_protocol::{Color, Error, GameReview, ImportedGame, MoveVerdict, Performance};
use spielwerk_resources::{lookup::open, wire::game_error};

use super::{graph, performance::by_name, trend::Trend, words};

pub struct ReviewedGame {
    /// Its number in its file.
    pub index: usize,
    /// The game as its author wrote it.
    pub game: ImportedGame,
    pub review: GameReview,
}

fn document(title: &str, content: &Markup) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (printable(title)) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { h1 { (printable(title)) } (content) }
        }
    };
    markup.into_string()
}

/// Each player's summary, and for each game its graph and a diagram of each mistake.
pub fn page(title: &str, games: &[ReviewedGame], notice: Option<&str>) -> Result<String, Error> {
    let mut players = by_name(games.iter().flat_map(|it| [&it.review.white, &it.review.black]));
    players.retain(|player| player.decisions > 0);
    let sections = games.iter().map(section).collect::<Result<Vec<_>, _>>()?;
    let content = html! {
        @if let Some(notice) = notice { p { "Note: " (notice) } }
        @if !players.is_empty() { (summary(&players)) }
        @for section in sections { (section) }
    };
    Ok(document(title, &content))
}

pub fn trend_page(trend: &Trend) -> String {
    let content = html! {
        p { (printable(&trend.sentence())) }
        (graph::trend(trend))
        (summary(std::slice::from_ref(&trend.total)))
        h2 { "The files" }
        (table(&Trend::HEADINGS, trend.rows()))
    };
    document(&format!("The trend of {}", trend.total.name), &content)
}

fn table(headings: &[impl AsRef<str>], rows: impl Iterator<Item = Vec<String>>) -> Markup {
    html! {
        div.scroll { table {
            thead { tr { @for heading in headings { th scope="col" { (printable(heading.as_ref())) } } } }
            tbody { @for row in rows { tr { @for cell in row { td { (printable(&cell)) } } } } }
        } }
    }
}

fn summary(players: &[Performance]) -> Markup {
    let mut rows = words::summary(players).into_iter();
    table(&rows.next().unwrap_or_default(), rows)
}

fn section(ReviewedGame { index, game, review }: &ReviewedGame) -> Result<Markup, Error> {
    let (anchor, [white, black]) =
        (format!("game-{index}"), [&review.white, &review.black].map(|it| printable(&it.name)));
    let mut state = open(&game.game, &game.rules, Some(&game.position))?;
    let problem = review.problem.as_ref().map(|problem| (state.svg(), words::solution(problem)));
    let mut mistakes = Vec::new();
    for verdict in review.moves.iter().filter(|verdict| !verdict.mark.is_empty()) {
        game.moves[state.ply()..verdict.ply - 1].iter().try_for_each(|text| state.replay(text)).map_err(game_error)?;
        let notes = game.notes.as_deref().unwrap_or_default();
        let note = notes.binary_search_by_key(&verdict.ply, |note| note.ply).ok().map(|at| &notes[at]);
        let player = if verdict.side == Color::White { &white } else { &black };
        mistakes.push(mistake(&*state, verdict, player, note.and_then(|note| note.comment.as_deref()), &anchor));
    }
    let tag = |name: &str| game.tags.get(name)?.as_str().filter(|text| !["", "?"].contains(text)).map(printable);
    let mut facts: Vec<String> = ["Event", "Site", "Date", "EventDate"].into_iter().filter_map(tag).collect();
    facts.extend(game.outcome.as_ref().map(|outcome| printable(&words::outcome(outcome))));
    Ok(html! {
        section id=(anchor) {
            h2 { "Game " (index) @if problem.is_none() { ": " (white) " (White) against " (black) " (Black)" } }
            p { (facts.join(" · ")) }
            @if let Some(comment) = &game.comment { blockquote { (comment) } }
            (graph::evaluation(&review.moves, &white, &anchor))
            div.cards {
                @if let Some((diagram, solution)) = problem { figure { (PreEscaped(diagram)) figcaption { (solution) } } }
                @for mistake in mistakes { (mistake) }
            }
        }
    })
}

/// `before` is the position in which the move was made.
fn mistake(before: &dyn GameState, verdict: &MoveVerdict, player: &str, comment: Option<&str>, anchor: &str) -> Markup {
    let throw = verdict.throw.as_ref().map(|throw| format!("{throw}: ")).unwrap_or_default();
    html! {
        figure id={ (anchor) "-" (verdict.ply) } class=[words::kind_of_mark(&verdict.mark)] {
            (PreEscaped(before.svg()))
            figcaption {
                strong { (player) ", ply " (verdict.ply) ": " (throw) (verdict.played) (verdict.mark) }
                span.finding { (words::criticism(verdict)) }
                @if let Some(cube) = &verdict.cube { span.finding { (words::cube_table(cube)) } }
                @if verdict.pv.len() > 1 { span { "Best line: " (words::line(&verdict.pv)) } }
                @if let Some(comment) = comment { blockquote { (comment) } }
            }
        }
    }
}
