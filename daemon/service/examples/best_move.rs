use spielwerk_service::{Resources, connect, protocol::*};

fn main() -> Result<(), ClientError> {
    let mut engine = connect(&Resources::default());
    engine.call(&make!(NewGame { game: Some("checkers".into()) }))?;
    engine.call(&make!(Play { moves: vec!["11-15".into(), "22-18".into()] }))?;
    let best = engine.call(&make!(Go { depth: Some(8) }))?;
    assert_eq!(best.bestmove.as_deref(), Some("15x22"));
    Ok(())
}
