//! The choice of pairings, on simulated bots. `tests/benchmarks/league.rs` measures it at full size.

#[path = "../../benchmarks/simulation.rs"]
mod simulation;

use simulation::Field;
use spielwerk_arena::league::Goal;

#[test]
fn chosen_pairings_rank_better_than_a_round_robin_of_as_many_games() {
    let misranking = |goal| (0..12).map(|seed| 1.0 - Field::new(12, 400.0, seed).correlation(goal, 660)).sum::<f64>();
    let (chosen, round_robin) = (misranking(Goal::Precision(1.0)), misranking(Goal::RoundRobin(10)));
    assert!(chosen < 0.8 * round_robin, "{chosen} against {round_robin}");
}
