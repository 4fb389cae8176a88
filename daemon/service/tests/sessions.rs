//! Sessions inside a program.

use std::path::Path;

use spielwerk_service::{Resources, connect, protocol::*};

fn go(bot: &str) -> Go {
    make!(Go { game: Some("checkers".into()), bot: Some(bot.into()), depth: Some(2) })
}

#[test]
fn two_sessions_of_one_process_have_their_own_resources() {
    let weights = Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine/weights/checkers.weights");
    let mut resources = Resources::default();
    resources.add_weights("mine", &weights).unwrap();
    assert!(resources.add_weights("classic", &weights).unwrap_err().message.contains("`classic` already"));

    assert!(connect(&resources).call(&go("mine")).unwrap().bestmove.is_some());
    let refusal = connect(&Resources::default()).call(&go("mine")).unwrap_err();
    assert!(matches!(refusal, ClientError::Refused(error) if error.code == ErrorCode::UnknownBot));
}

#[test]
fn an_endless_search_is_stopped_from_its_own_progress() {
    let mut engine = connect(&Resources::default());
    let sender = engine.sender();
    let search = make!(Go { game: Some("duell".into()), infinite: Some(true) });
    let best = engine.watch(&search, |_| drop(sender.send(&Stop::default()))).unwrap();
    assert_eq!((best.reason, best.bestmove.is_some()), (Reason::Stopped, true));
}

#[test]
fn a_match_needs_no_host() {
    let bots = vec!["classic".into(), "random".into()];
    let request = make!(Match { game: "duell".into(), bots, games: Some(2), depth: Some(1) });
    assert_eq!(connect(&Resources::default()).call(&request).unwrap().games, 2);
}
