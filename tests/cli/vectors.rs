//! Published and independently computed values, through the protocol.

use serde_json::{Value, json};

use crate::support::{Peer, move_texts, vectors};

const NODE_CAP: u64 = 80_000_000;

fn check_perft(peer: &mut Peer, game: &Value, row: &Value) {
    let counts = row["perft"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap());
    for (depth, count) in (1..).zip(counts).take_while(|&(_, count)| count <= NODE_CAP) {
        let (threads, hash) = (1 + depth % 2, if depth % 3 == 0 { 4 } else { 0 });
        let request = json!({"cmd": "perft", "game": game, "rules": row["rules"], "position": row["position"], "depth": depth, "threads": threads, "hash": hash, "divide": true});
        let result = peer.ask(request);
        let divided: u64 = result["divide"].as_object().unwrap().values().map(|count| count.as_u64().unwrap()).sum();
        assert_eq!((result["nodes"].as_u64().unwrap(), divided), (count, count), "depth {depth} of {row}");
    }
}

#[test]
fn perft_counts() {
    let mut peer = Peer::start();
    vectors("perft.jsonl").iter().for_each(|row| check_perft(&mut peer, &row["game"], row));
}

#[test]
fn checkers_terms_and_moves() {
    let mut peer = Peer::start();
    for row in vectors("checkers-terms.jsonl") {
        peer.ask(json!({"cmd": "position", "game": "checkers", "rules": row["rules"], "position": row["position"]}));
        let evaluation = peer.ask(json!({"cmd": "eval", "bot": "classic"}));
        assert_eq!(evaluation["terms"], row["terms"]);
        let weights = [("men", 1.0), ("kings", 2.0), ("mobility", 0.5), ("advance", 0.5), ("centre", 0.25)];
        let sum = |color: &str| {
            weights.iter().map(|(term, weight)| weight * row["terms"][color][term].as_f64().unwrap()).sum::<f64>()
        };
        let sign = if row["position"].as_str().unwrap().starts_with('B') { 1.0 } else { -1.0 };
        assert_eq!(evaluation["score"].as_f64().unwrap(), sign * (sum("black") - sum("white")));
        let mut moves = move_texts(&peer.ask(json!({"cmd": "moves"})));
        moves.sort();
        assert_eq!(json!(moves), row["moves"]);
    }
}

#[test]
fn studers_terms() {
    let mut peer = Peer::start();
    for row in vectors("duell-terms.jsonl") {
        let evaluation = peer.ask(json!({"cmd": "eval", "game": "duell", "rules": row["rules"], "position": row["position"], "bot": "classic"}));
        assert_eq!(
            (&evaluation["terms"], evaluation["score"].as_f64()),
            (&row["terms"], row["score"].as_f64()),
            "{}",
            row["position"]
        );
        check_perft(&mut peer, &json!("duell"), &row);
    }
}
