//! The choice of pairings, on simulated bots. `tests/benchmarks/league.rs` measures it at full size.

#[path = "../../benchmarks/simulation.rs"]
mod simulation;

use simulation::Field;
use spielwerk_arena::league::Goal;

#[test]
fn chosen_pairings_rank_better_than_a_round_robin_of_as_many_games() {
    for (spread, fields) in [(400.0, 12), (200.0, 40)] {
        let of_field = |goal, seed| 1.0 - Field::new(12, spread, seed).correlation(goal, 660);
        let misranking = |goal| (0..fields).map(|seed| of_field(goal, seed)).sum::<f64>();
        let (chosen, round_robin) = (misranking(Goal::Precision(1.0)), misranking(Goal::RoundRobin(10)));
        assert!(chosen < 0.8 * round_robin, "{spread}: {chosen} against {round_robin}");
    }
}
