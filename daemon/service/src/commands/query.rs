//! The commands that look at a position.

use spielwerk_games::Turn;
use spielwerk_protocol::{Error, Eval, Evaluation, LegalMove, MoveList, Moves, NamesPosition, Show, Shown, make};
use spielwerk_resources::{Resources, wire};

use super::Session;

impl Session {
    pub(crate) fn show(&self, request: &Show) -> Result<Shown, Error> {
        let state = &*self.query(request.place())?;
        let ids = state.ids();
        Ok(make!(Shown {
            state: wire::state(state),
            start: state.start_position(),
            history: state.history(),
            board: state.board(),
            text: state.diagram(),
            svg: (request.svg == Some(true)).then(|| state.svg()),
            ids: (!ids.is_empty()).then(|| ids.into_iter().map(|(name, id)| (name.to_owned(), id)).collect()),
        }))
    }

    pub(crate) fn moves(&self, request: &Moves) -> Result<MoveList, Error> {
        let state = &*self.query(request.place())?;
        let partial = request.partial.as_deref().map(|text| state.partial(text)).transpose();
        let partial = partial.map_err(|error| wire::game_error(error).at("partial"))?;
        let (chance, detail) = (state.turn() == Turn::Chance, request.detail == Some(true));
        let describe = |index| {
            make!(LegalMove {
                text: state.move_text(index),
                probability: chance.then(|| state.probability(index)),
                position: detail.then(|| state.position_after(index)),
                detail: detail.then(|| state.move_detail(index)),
            })
        };
        let mut list =
            make!(MoveList { state: wire::state(state), moves: (0..state.move_count()).map(describe).collect() });
        if let Some(partial) = partial {
            (list.next, list.board, list.complete) = (Some(partial.next), Some(partial.board), Some(partial.complete));
        }
        Ok(list)
    }

    pub(crate) fn eval(&self, request: &Eval, resources: &Resources) -> Result<Evaluation, Error> {
        let state = &*self.query(request.place())?;
        let configured = self.choose_bot(resources, state.name(), request.bot.as_deref(), request.options.as_ref())?;
        let mut bot = configured.create(state)?;
        let evaluation = bot.evaluate(state).map_err(wire::bot_error)?;
        Ok(make!(Evaluation { score: evaluation.score, terms: evaluation.terms, notice: bot.notice() }))
    }
}
