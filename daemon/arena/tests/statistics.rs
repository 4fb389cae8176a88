//! The statistics against values that were checked with fishtest and fastchess.

use serde_json::{Value, from_value};
use spielwerk_arena::statistics::{Estimate, Observations, Sample, Sprt};
use spielwerk_protocol::SprtModel as Model;

fn rows(kind: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("../../../tests/vectors/statistics.json")).unwrap();
    from_value(all[kind].clone()).unwrap()
}

fn counts(row: &Value) -> Vec<f64> {
    from_value(row["counts"].clone()).unwrap()
}

fn samples(counts: &[f64]) -> [Sample; 2] {
    [(); 2].map(|()| Sample::Counts(counts.into()))
}

#[test]
fn likelihood_ratios_match() {
    for row in rows("llr") {
        let [elo0, elo1, llr] = ["elo0", "elo1", "llr"].map(|key| row[key].as_f64().unwrap());
        let found = Sprt { elo0, elo1, model: from_value(row["model"].clone()).unwrap(), alpha: 0.05, beta: 0.05 }
            .state(&samples(&counts(&row)));
        assert!((found.llr - llr).abs() < 1e-4, "{found:?} for {row}");
        assert_eq!(found.passed, (llr.abs() > 19f64.ln()).then_some(llr > 0.0));
    }
}

#[test]
fn elo_estimates_match() {
    for row in rows("elo") {
        let found = Estimate::new(Observations::counted(&counts(&row)));
        let values = [found.elo, found.elo_error, found.normalized_elo, found.normalized_elo_error, 100.0 * found.los];
        for (key, value) in ["elo", "err", "nelo", "nerr", "los"].into_iter().zip(values) {
            assert!((value - row[key].as_f64().unwrap()).abs() < 1e-3, "{key} is {value} for {row}");
        }
    }
}

#[test]
fn one_sided_results_give_finite_figures_of_the_right_sign() {
    for (bin, pairs) in (0..5).flat_map(|bin| [0, 1, 7, 500_000_000].map(|pairs| (bin, pairs))) {
        let mut counts = [0.0; 5];
        counts[bin] = f64::from(pairs);
        let found = Estimate::new(counts.into());
        let values = [found.elo, found.elo_error, found.normalized_elo, found.normalized_elo_error, found.los];
        assert!(values.iter().all(|value| value.is_finite()) && found.elo_error > 0.0, "{counts:?}: {found:?}");
        assert_eq!(found.elo > 0.0, bin > 2 && pairs > 0);
        for (model, reach) in [(Model::Normalized, 5.0), (Model::Normalized, 200.0), (Model::Logistic, 800.0)] {
            let llr = Sprt { elo0: -reach, elo1: reach, model, alpha: 0.05, beta: 0.05 }.state(&samples(&counts)).llr;
            assert!(
                llr.is_finite() && (bin == 2 || pairs == 0 || (llr > 0.0) == (bin > 2)),
                "{counts:?} {model:?} {reach}: {llr}"
            );
        }
    }
}
