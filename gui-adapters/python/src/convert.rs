//! Between Python's values and those of the rules.

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    intern,
    prelude::*,
    types::{PyDict, PyString},
};
use serde_json::Value;
use spielwerk_games::{Color, options::Settings, text::excerpt};

pub(crate) fn refusal(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub(crate) fn settings(rules: &Bound<'_, PyAny>) -> PyResult<Settings> {
    let rules = rules.cast::<PyDict>().map_err(|_| PyTypeError::new_err("rules are a dict, such as {'order': 5}"))?;
    let json: String = rules.py().import("json")?.call_method1("dumps", (rules,))?.extract()?;
    serde_json::from_str(&json).map_err(|error| refusal(format!("the rules hold a value that no rule has: {error}")))
}

pub(crate) fn object<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (value.to_string(),))
}

pub(crate) fn color(name: &str) -> PyResult<Color> {
    let unknown = || refusal(format!("a side is white or black, not {}", excerpt(name)));
    Color::BOTH.into_iter().find(|color| color.name() == name).ok_or_else(unknown)
}

pub(crate) fn color_name(py: Python<'_>, color: Color) -> &Bound<'_, PyString> {
    if color == Color::White { intern!(py, "white") } else { intern!(py, "black") }
}
