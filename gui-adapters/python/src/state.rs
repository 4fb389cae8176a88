//! `spielwerk.State`. The documentation of its methods is in `_native.pyi`.

use pyo3::{
    exceptions::{PyIndexError, PyTypeError},
    intern,
    prelude::*,
    types::{PyByteArray, PyString, PyType},
};
use serde_json::json;
use spielwerk_games::{Color, GameState, Turn};

use crate::{
    convert::{color, color_name, object, refusal, settings},
    games::{self, Kind},
};

type Object<'py> = Bound<'py, PyAny>;

/// A game in progress: State(game, rules=None, position=None, moves=()).
#[pyclass(module = "spielwerk")]
#[derive(Clone)]
pub(crate) struct State {
    pub(crate) inner: Box<dyn GameState>,
    pub(crate) kind: Kind,
    /// The ply at which a bot may choose only among a request's `searchmoves`, and their places among the legal moves.
    only: Option<(usize, Vec<usize>)>,
}

impl State {
    pub(crate) fn of(inner: Box<dyn GameState>, kind: Kind) -> Self {
        Self { inner, kind, only: None }
    }

    pub(crate) fn allowed(&self) -> Option<&[usize]> {
        self.only.as_ref().filter(|(ply, _)| *ply == self.inner.ply()).map(|(_, allowed)| &allowed[..])
    }

    /// Where the move with this index stands among the legal ones.
    fn place(&self, index: usize) -> usize {
        self.allowed().map_or(index, |allowed| allowed[index])
    }

    fn find(&self, mv: &Object<'_>) -> PyResult<usize> {
        if let Ok(text) = mv.cast::<PyString>() {
            return self.inner.find_move(&text.to_cow()?).map_err(refusal);
        }
        match (mv.extract::<usize>(), self.move_count()) {
            (Ok(index), count) if index < count => Ok(self.place(index)),
            (Err(error), _) if error.is_instance_of::<PyTypeError>(mv.py()) => {
                Err(PyTypeError::new_err(format!("a move is an index or a text, not {}", mv.get_type().name()?)))
            }
            (_, 0) => Err(PyIndexError::new_err(format!("there is no move {mv}: the game is over"))),
            (_, count) => Err(PyIndexError::new_err(format!("there is no move {mv}, only 0 to {}", count - 1))),
        }
    }
}

#[pymethods]
impl State {
    #[new]
    #[pyo3(signature = (game, rules=None, position=None, moves=None), text_signature = "(game, rules=None, position=None, moves=())")]
    fn new(game: &str, rules: Option<Object<'_>>, position: Option<&str>, moves: Option<Object<'_>>) -> PyResult<Self> {
        let (inner, kind) =
            games::open(game, &rules.as_ref().map(settings).transpose()?.unwrap_or_default(), position)?;
        let mut state = Self::of(inner, kind);
        let Some(moves) = moves else { return Ok(state) };
        if moves.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("moves are a list, such as ['11-15', '22-18'], and not one text"));
        }
        for (ply, mv) in moves.try_iter()?.enumerate() {
            // As in the protocol, a game from elsewhere may go on past a draw that nobody claimed.
            state.inner.play_on();
            let mv = mv?;
            state.push(&mv).map_err(|error| {
                PyErr::from_type(error.get_type(mv.py()), format!("moves[{ply}]: {}", error.value(mv.py())))
            })?;
        }
        Ok(state)
    }

    #[getter]
    fn game(&self) -> &'static str {
        self.inner.name()
    }

    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        object(py, &self.inner.rules().into())
    }

    #[getter]
    fn position(&self) -> String {
        self.inner.position()
    }

    #[getter]
    fn start(&self) -> String {
        self.inner.start_position()
    }

    #[getter]
    fn history(&self) -> Vec<String> {
        self.inner.history()
    }

    #[getter]
    fn ply(&self) -> usize {
        self.inner.ply()
    }

    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> &Bound<'py, PyString> {
        match self.inner.turn() {
            Turn::Player(color) => color_name(py, color),
            Turn::Chance => intern!(py, "chance"),
            Turn::Over => intern!(py, "over"),
        }
    }

    #[getter]
    fn side<'py>(&self, py: Python<'py>) -> Option<&Bound<'py, PyString>> {
        self.inner.side().map(|color| color_name(py, color))
    }

    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let Some(end) = self.inner.outcome() else { return Ok(None) };
        object(py, &json!({"winner": end.winner.map(Color::name), "points": end.points, "reason": end.reason}))
            .map(Some)
    }

    fn points(&self, side: &str) -> PyResult<i64> {
        color(side).map(|side| self.inner.outcome().map_or(0, |outcome| outcome.points_for(side)))
    }

    fn most_points_lost(&self, side: &str) -> PyResult<u32> {
        color(side).map(|side| self.inner.most_points_lost(side))
    }

    fn move_count(&self) -> usize {
        self.allowed().map_or_else(|| self.inner.move_count(), <[usize]>::len)
    }

    fn moves(&self) -> Vec<String> {
        (0..self.move_count()).map(|index| self.inner.move_text(self.place(index))).collect()
    }

    fn move_text(&self, r#move: &Object<'_>) -> PyResult<String> {
        Ok(self.inner.move_text(self.find(r#move)?))
    }

    fn move_detail<'py>(&self, r#move: &Object<'py>) -> PyResult<Object<'py>> {
        object(r#move.py(), &self.inner.move_detail(self.find(r#move)?).into())
    }

    fn probabilities(&self) -> PyResult<Vec<f64>> {
        if self.inner.turn() != Turn::Chance {
            return Err(refusal("only the moves of a chance turn have probabilities"));
        }
        Ok((0..self.inner.move_count()).map(|index| self.inner.probability(index)).collect())
    }

    fn sample(&self, fraction: f64) -> PyResult<usize> {
        let count = self.move_count();
        match self.inner.turn() {
            _ if !(0.0..1.0).contains(&fraction) => Err(refusal(format!(
                "sample takes a number from 0 to below 1, such as random.random(), not {fraction}"
            ))),
            Turn::Over => Err(refusal("there is no move to sample: the game is over")),
            Turn::Player(_) => Ok(((fraction * count as f64) as usize).min(count - 1)),
            Turn::Chance => {
                let mut rest = fraction;
                let is_drawn = |&index: &usize| {
                    rest -= self.inner.probability(index);
                    rest < 0.0
                };
                Ok((0..count).find(is_drawn).unwrap_or(count - 1))
            }
        }
    }

    fn push(&mut self, r#move: &Object<'_>) -> PyResult<()> {
        self.inner.play(self.find(r#move)?).map_err(refusal)
    }

    fn pop(&mut self) -> PyResult<()> {
        let ply = self.inner.ply().checked_sub(1).ok_or_else(|| PyIndexError::new_err("no move has been played"))?;
        self.inner.rewind(ply);
        self.only.take_if(|(root, _)| *root > ply);
        Ok(())
    }

    fn next_game(&self) -> PyResult<Self> {
        Ok(Self::of(self.inner.next_game().map_err(refusal)?, self.kind))
    }

    fn numbers(&self) -> Vec<i32> {
        (self.kind.numbers)(&*self.inner)
    }

    fn board<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let (cells, shape) = self.kind.layout.arrange(self.numbers());
        let bytes = PyByteArray::new(py, &Vec::from_iter(cells.into_iter().flat_map(i32::to_ne_bytes)));
        py.import(intern!(py, "numpy"))?.call_method1(intern!(py, "ndarray"), (shape, intern!(py, "int32"), bytes))
    }

    fn hash(&self) -> u64 {
        self.inner.hash()
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn _allow_only(&mut self, moves: Vec<Object<'_>>) -> PyResult<()> {
        let allowed = moves.iter().map(|mv| self.find(mv)).collect::<PyResult<Vec<_>>>()?;
        self.only = (!allowed.is_empty()).then(|| (self.inner.ply(), allowed));
        Ok(())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: Object<'_>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, impl IntoPyObject<'py> + use<'py>)> {
        Ok((py.get_type::<Self>(), (self.game(), self.rules(py)?, self.start(), self.history())))
    }

    fn __eq__(&self, other: &Self) -> bool {
        let describe = |state: &Self| (state.game(), state.position(), state.inner.rules());
        self.hash() == other.hash() && describe(self) == describe(other)
    }

    fn __hash__(&self) -> u64 {
        self.hash()
    }

    fn __str__(&self) -> String {
        self.inner.diagram()
    }

    fn __repr__(&self) -> String {
        format!("<State {} {} at ply {}>", self.game(), self.position(), self.ply())
    }

    fn _repr_svg_(&self) -> String {
        self.inner.svg()
    }
}
