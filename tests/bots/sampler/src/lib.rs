//! Does what its option `act` says.

#![forbid(unsafe_code)]

use std::time::Instant;

use spielwerk_bot::{Bot, Call, Cursor, Line, Manifest, Player, Result};

struct Sampler {
    act: String,
    moves: u32,
}

impl Bot for Sampler {
    fn manifest() -> Manifest {
        let acts = ["first", "panic", "panic_in_new", "error", "huge_index", "describe", "count", "walk"];
        Manifest::new("sampler")
            .about("says \"hello\"\\\n")
            .unit("apples")
            .games(&["checkers", "backgammon"])
            .choice("act", "first", &acts, "what it does")
            .boolean("flag", true, "")
            .integer("whole", -3, -5..=5, "")
            .number("real", 0.5, 0.0..=f64::INFINITY, "")
            .text("words", "ä", "")
    }

    fn new(call: &Call) -> Result<Self> {
        let act: String = call.option("act")?;
        assert!(act != "panic_in_new", "not born");
        Ok(Self { act, moves: 0 })
    }

    fn choose(&mut self, call: &Call, cursor: &mut Cursor, me: Player) -> Result<usize> {
        self.moves += 1;
        match &*self.act {
            "panic" => panic!("lost at move {}", self.moves),
            "error" => return Err("no idea".into()),
            "huge_index" => return Ok(1 << 32),
            "describe" => return Err(describe(call, cursor, me)?.into()),
            "count" => call.report(1, [Line::new([0], self.moves.into())]),
            "walk" => {
                let (began, depth) = (Instant::now(), call.limits().depth.unwrap_or(1));
                walk(cursor, depth);
                call.report(depth, [Line::new([0], began.elapsed().as_secs_f64())]);
            }
            _ => {}
        }
        Ok(0)
    }

    fn evaluate(&mut self, _: &Call, cursor: &mut Cursor, player: Player) -> Result<f64> {
        Ok(cursor.child_count() as f64 * if player == Player::White { 1.0 } else { -1.0 })
    }
}

fn walk(cursor: &mut Cursor, depth: u32) {
    for child in 0..cursor.child_count() {
        cursor.push(child);
        if depth > 1 {
            walk(cursor, depth - 1);
        }
        cursor.pop();
    }
}

fn describe(call: &Call, cursor: &Cursor, me: Player) -> Result<String> {
    let options: (bool, i32, f64, String) =
        (call.option("flag")?, call.option("whole")?, call.option("real")?, call.option("words")?);
    let rules = (call.rule_number("order"), call.rule_text("order"), call.rule_number("none"), call.rule_text("none"));
    let place = (me, cursor.fork().move_text(0), cursor.board().len(), cursor.position_text().len());
    Ok(format!("{} {options:?} {rules:?} {place:?} {} {:?}", call.game(), call.seed(), call.limits()))
}

spielwerk_bot::export!(Sampler);
