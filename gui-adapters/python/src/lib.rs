//! `spielwerk._native`: the rules of the board games inside the Python process. It holds no engine.

mod batch;
mod convert;
mod episode;
mod episodes;
mod games;
mod state;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{batch::Batch, state::State};
}
