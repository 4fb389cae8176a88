//! `tuning.html`: how each value has moved.

use maud::html;

use super::state::State;
use crate::report::{Plot, Series, document};

pub(super) fn page(state: &State) -> String {
    let (title, values) = (format!("Tuning {}", state.plan.bots[0].name()), state.spsa.values());
    let games = state.course.last().map_or(0, |&(games, _)| games);
    let body = html! {
        h1 { (title) }
        p { "SPSA in " (state.plan.game) ", over " (games) " of " (2 * state.spsa.pairs) " games." }
        @for (place, start) in state.start.iter().enumerate() {
            @let course = state.course.iter().filter_map(|(games, values)| Some((*games as f64, *values.get(place)?)));
            @let points = [(0.0, start.value)].into_iter().chain(course).collect();
            h2 { (start.name) ": from " (start.value) " to " (values[&start.name]) }
            (Plot {
                x_title: "games".to_owned(),
                y_title: start.name.clone(),
                series: vec![Series { name: start.name.clone(), points, ..Series::default() }],
                levels: vec![("start".to_owned(), start.value)],
                ..Plot::default()
            }.markup())
        }
    };
    document(&title, &body)
}
