//! A contest as game records, with what each bot thought.

use spielwerk_engine::Limits;
use spielwerk_games::record::{Record, Tags};
use spielwerk_protocol::Error;
use spielwerk_resources::limits::time_control_text;

use crate::{
    plan::Plan,
    results::{Contest, GameLog, Thought},
};

/// The games of the contest of that number, from 1, between these of the plan's bots as White and Black.
pub fn records(plan: &Plan, number: u64, bots: [usize; 2], contest: &Contest) -> Result<Vec<Record>, Error> {
    let tags = tags(plan, number, bots, contest);
    let record = |game: &GameLog| {
        let (mut record, opening) = (Record::new(game.replay(plan)?, tags.clone()), game.opening.unwrap_or(0));
        if opening > 0 {
            record.notes.add_comment(opening, "book");
        }
        for (ply, thought) in (opening + 1..).zip(&game.thoughts) {
            thought.iter().for_each(|thought| record.notes.add_comment(ply, &comment(thought)));
        }
        Ok(record)
    };
    contest.games.iter().map(record).collect()
}

fn tags(plan: &Plan, number: u64, bots: [usize; 2], contest: &Contest) -> Tags {
    let [white, black] = bots.map(|bot| &plan.bots[bot]);
    let mut tags = vec![
        ("Event", "Spielwerk match".to_owned()),
        ("Round", number.to_string()),
        ("White", white.name()),
        ("Black", black.name()),
    ];
    if let Some(began) = contest.began {
        tags.extend([
            ("Date", began.strftime("%Y.%m.%d").to_string()),
            ("Time", began.strftime("%H:%M:%S").to_string()),
        ]);
        match [white, black].map(|bot| time_control(bot.limits)) {
            [white, black] if white == black => tags.push(("TimeControl", white)),
            [white, black] => tags.extend([("WhiteTimeControl", white), ("BlackTimeControl", black)]),
        }
    }
    tags.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// A time for each move is written as one move in so many seconds, and `-` is no limit on time.
fn time_control(limits: Limits) -> String {
    let each_move = limits.movetime.map(|time| format!("1/{}", time.as_secs_f64()));
    limits.clock.map(time_control_text).or(each_move).unwrap_or_else(|| "-".to_owned())
}

/// As match managers write it: `+0.12/14 0.096s, n=812345`. A proven result is `+M7`, in plies.
fn comment(&Thought { score, depth, nodes, time }: &Thought) -> String {
    let opinion = score.map_or(String::new(), |score| match 1e6 - score.abs() {
        plies @ 0.0..10_000.0 => format!("{}M{plies:.0}/{depth} ", if score > 0.0 { '+' } else { '-' }),
        _ => format!("{score:+.2}/{depth} "),
    });
    let nodes = if nodes == 0 { String::new() } else { format!(", n={nodes}") };
    format!("{opinion}{:.3}s{nodes}", time / 1000.0)
}
