//! One pair of games between two bots of this process, for the trainer.

use std::sync::Arc;

use spielwerk_engine::{BotKind, training::Conditions};
use spielwerk_games::{GameState, Rng, Turn, options::Settings};
use spielwerk_protocol::{Error, ErrorCode, Match, Opening, make};
use spielwerk_resources::{BotSpec, Location, Resources, wire::game_error};

use crate::{plan::Fixture, referee::Referee, request};

/// The first bot's points in two games with the same opening and dice, one with each colour.
///
/// The opening is so many random plies from the start. The seed and the pair's number decide it and the dice.
pub fn play_pair(
    start: &dyn GameState,
    bots: [(&BotKind, &Settings); 2],
    Conditions { limits, opening_plies }: Conditions,
    seed: u64,
    pair: u64,
) -> Result<i64, Error> {
    let (mut resources, mut specs) = (Resources::default(), Vec::new());
    for ((kind, options), name) in bots.into_iter().zip(["first", "second"]) {
        resources.add_bot(start.name(), BotKind { name: name.into(), ..kind.clone() });
        specs.push(BotSpec { limits, ..BotSpec::new(Location::Named(name.to_owned()), options.clone())? });
    }
    let request = make!(Match { game: start.name().to_owned(), rules: Some(start.rules()), seed: Some(0) });
    let (mut plan, _) = request::plan(&request, specs, &resources)?;
    (plan.seed, plan.luck) = (seed, false);

    let (mut state, mut rng) = (start.duplicate(), Rng::new(seed, pair));
    while state.ply() < opening_plies && matches!(state.turn(), Turn::Player(_)) {
        state.play(state.random_move(&mut rng)).map_err(game_error)?;
    }
    let opening = Some(make!(Opening { position: Some(state.start_position()), moves: Some(state.history()) }));
    let mut referee = Referee::new(Arc::new(plan), &resources, &[], Arc::default());
    let result =
        referee.play(&Fixture { pair, bots: [0, 1], opening, ..Fixture::default() })?.expect("nothing interrupts it");
    match result.contests.iter().find_map(|contest| contest.forfeit.as_ref()) {
        Some(forfeit) => Err(Error::new(ErrorCode::BotFailed, &*forfeit.detail)),
        None => Ok(result.contests[0].points - result.contests[1].points),
    }
}
