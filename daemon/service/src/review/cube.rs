//! Which cube actions are worth a verdict, and what kind of error a wrong one is.

use spielwerk_engine::{CubeAnalysis, Line};
use spielwerk_games::GameState;
use spielwerk_protocol::{CubeError, CubeTable, CubeValues, MoveVerdict, make};

/// In points at a cube of 1: a `no_double` that is right by more than this is no decision.
const CLOSE: f64 = 0.16;
/// The depths at which a `no_double` is looked at first, each with how wrong it may be there.
pub(super) const GLANCES: [(u32, f64); 2] = [(1, 0.1), (2, 0.04)];

pub(super) fn value(state: &dyn GameState) -> f64 {
    state.stakes().cube.map_or(1.0, |cube| cube.value.into())
}

pub(super) fn is_action(text: &str) -> bool {
    ["double", "no_double", "take", "drop", "beaver", "raccoon"].contains(&text)
}

pub(crate) fn table(state: &dyn GameState, analysis: CubeAnalysis) -> CubeTable {
    let CubeAnalysis { no_double, take, drop, standard_errors, .. } = analysis;
    let values = |[no_double, take, drop]: [f64; 3]| make!(CubeValues { no_double, take, drop });
    make!(CubeTable {
        no_double,
        take,
        drop,
        normalised: values([no_double, take, drop].map(|points| points / drop)),
        verdict: in_words(analysis, state.stakes().cube.is_some_and(|cube| cube.owner.is_some())),
        standard_errors: standard_errors.map(|[no_double, take]| values([no_double, take, 0.0])),
    })
}

fn in_words(CubeAnalysis { no_double, take, drop, may_beaver, .. }: CubeAnalysis, is_redouble: bool) -> String {
    let (answer, doubled) = match take {
        _ if take > drop => ("pass", drop),
        _ if take < 0.0 && may_beaver => ("beaver", 2.0 * take),
        _ => ("take", take),
    };
    // A game that is certain to be won is cashed, whatever rounding makes of playing on.
    let is_too_good = no_double > drop * (1.0 + 1e-6);
    let [double, no, too_good] = match is_redouble {
        true => ["Redouble", "No redouble", "Too good to redouble"],
        false => ["Double", "No double", "Too good to double"],
    };
    let action = match is_too_good {
        true => too_good,
        false if doubled > no_double || answer == "pass" => double,
        false => no,
    };
    format!("{action}, {answer}")
}

/// The scores of `no_double` and `double`, if the lines are those.
pub(super) fn scores(lines: &[Line]) -> Option<[f64; 2]> {
    let score = |text: &str| lines.iter().find(|line| line.pv.first().is_some_and(|it| it == text)).map(|it| it.score);
    Some([score("no_double")?, score("double")?])
}

/// Whether not doubling is plainly right, even if the scores are off by `doubt`: by far, or for a side that is behind,
/// or because nothing depends on it.
pub(super) fn is_obvious(lines: &[Line], cube: f64, doubt: f64) -> bool {
    let Some([no_double, double]) = scores(lines).map(|scores| scores.map(|score| score / cube)) else { return false };
    let lead = no_double - double;
    lead > CLOSE + doubt || no_double < -doubt && lead > doubt || doubt == 0.0 && lead.abs() < 0.001
}

pub(super) fn error(verdict: &MoveVerdict) -> Option<CubeError> {
    Some(match (verdict.played.as_str(), &verdict.cube) {
        _ if verdict.cost == 0.0 => return None,
        ("no_double", Some(state)) if state.take >= state.drop => CubeError::MissedCash,
        ("no_double", _) => CubeError::MissedDouble,
        ("double", Some(state)) if state.no_double > state.drop => CubeError::TooGood,
        ("double", _) => CubeError::EarlyDouble,
        ("take" | "drop", _) if ["beaver", "raccoon"].contains(&&*verdict.bestmove) => CubeError::MissedBeaver,
        ("beaver" | "raccoon", _) => CubeError::WrongBeaver,
        ("take", _) => CubeError::WrongTake,
        ("drop", _) => CubeError::WrongDrop,
        _ => return None,
    })
}
