use serde_json::{Value, json};

use crate::{backgammon, puff, successors};

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn puff_plays() {
    let rows = rows(include_str!("../../../../tests/vectors/puff-plays.jsonl"));
    assert_eq!(rows.len(), 322);
    for row in rows {
        let state = puff(row["rules"].clone(), row["position"].as_str().unwrap());
        assert_eq!(state.move_count(), row["count"], "{row}");
        if let Some(after) = row.get("after") {
            let mut expected: Vec<String> = serde_json::from_value(after.clone()).unwrap();
            expected.sort();
            assert_eq!(successors(&*state), expected, "{row}");
        }
    }
}

#[test]
fn backgammon_plays() {
    let rows = rows(include_str!("../../../../tests/vectors/backgammon-plays.jsonl"));
    assert_eq!(rows.len(), 629);
    for row in rows {
        let state = backgammon(json!({}), row["position"].as_str().unwrap());
        assert_eq!(json!([state.move_count(), state.ids()[1].1[..14]]), json!([row["count"], row["gnubg"]]), "{row}");
    }
}

#[test]
fn backgammon_ids() {
    let rows = rows(include_str!("../../../../tests/vectors/backgammon-ids.jsonl"));
    assert_eq!(rows.len(), 9);
    for row in rows {
        let state = backgammon(json!({}), row["xgid"].as_str().unwrap());
        let ids = state.ids();
        let (position_id, match_id) = ids[1].1.split_once(':').unwrap();
        assert_eq!(position_id, row["position_id"], "{row}");
        assert!(row.get("match_id").is_none_or(|expected| expected == match_id), "{match_id}: {row}");
        assert_eq!(ids[0].1[..32], row["xgid"].as_str().unwrap()[..32]);
        for (_, id) in &ids {
            // A Match ID has no flag for beavers.
            let again = backgammon(json!({"beavers": state.rules()["beavers"]}), id);
            assert_eq!((again.position(), again.rules()), (state.position(), state.rules()), "{id}");
        }
    }
}
