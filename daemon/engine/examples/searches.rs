//! Prints what the default bot finds in a few positions of every game. The output is the same on every CPU.

use std::error::Error;

use spielwerk_engine::{Control, Limits, Task, registry};
use spielwerk_games::{
    Rng, Turn,
    options::{Options, Settings},
};

const POSITIONS: u64 = 2;
const PLIES_APART: usize = 20;

fn main() -> Result<(), Box<dyn Error>> {
    for entry in registry::games() {
        let kind = entry.bots(&Default::default()).remove(0);
        for number in 0..POSITIONS {
            let (mut state, mut rng) = ((entry.family.open)(&Settings::new(), None)?, Rng::new(1, number));
            let plies = number as usize * PLIES_APART;
            while state.turn() == Turn::Chance || state.turn() != Turn::Over && state.ply() < plies {
                state.play(state.random_move(&mut rng))?;
            }
            if state.turn() == Turn::Over {
                continue;
            }
            let mut bot = (kind.create)(&*state, &Options::resolve(&kind.options, &Settings::new())?)?;
            let (control, moves) = (Control::default(), Vec::from_iter(0..state.move_count()));
            let limits = Limits { nodes: Some(500), ..Limits::default() };
            let task = Task { limits, control: &control, moves: &moves, multipv: 1, threads: 1, seed: 1, book: false };
            println!("{} {:?}", entry.family.name, bot.go(&*state, &task, &mut drop)?);
        }
    }
    Ok(())
}
