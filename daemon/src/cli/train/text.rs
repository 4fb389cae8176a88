//! The trainer's errors and match results, as the user gets them.

use spielwerk_train::{Error, Margin};

use crate::complaint::bad_input;

pub(super) fn failure(error: Error) -> anyhow::Error {
    match error {
        Error::Refused(refusal) | Error::UnfitWeights(refusal) => bad_input(refusal),
        Error::File(error) => error.into(),
        Error::Bot(error) => error.into(),
    }
}

pub(super) fn margin_text(Margin { games, points_per_game, standard_error }: Margin, opponent: &str) -> String {
    format!("{points_per_game:+.3} ± {standard_error:.3} points a game against {opponent}, in {games} games")
}
