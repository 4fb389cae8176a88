//! The referee of the trainer's matches.

use spielwerk_engine::{BotError, Control, Task, training::Conditions};
use spielwerk_games::{Color, Rng, Table, Turn, options::Options};
use spielwerk_train::Player;

pub(super) fn play_pair(
    start: &dyn Table,
    players: [Player<'_>; 2],
    conditions: Conditions,
    seed: u64,
    pair: u64,
) -> Result<i64, BotError> {
    let mut points = 0;
    for first in Color::BOTH {
        let create = |(kind, options): Player<'_>| (kind.create)(start, &Options::resolve(&kind.options, options)?);
        let mut bots = [create(players[0])?, create(players[1])?];
        let (mut table, mut chance) = (start.duplicate(), Rng::new(seed, pair));
        while table.ply() < 5_000 {
            let index = match table.turn() {
                Turn::Over => break,
                Turn::Player(_) if table.move_count() == 1 => 0,
                Turn::Player(side) if table.ply() >= conditions.opening_plies => {
                    let (control, moves) = (&Control::default(), &Vec::from_iter(0..table.move_count()));
                    let task = Task { limits: conditions.limits, control, moves, multipv: 1, threads: 1, seed };
                    bots[usize::from(side != first)].go(&*table, &task, &mut drop)?.lines[0].index
                }
                Turn::Player(_) | Turn::Chance => table.random_move(&mut chance),
            };
            table.play(index)?;
        }
        points += table.outcome().map_or(0, |outcome| outcome.points_for(first));
    }
    Ok(points)
}
