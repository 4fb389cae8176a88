//! The commands that look at a position.

use spielwerk_games::Turn;
use spielwerk_protocol::{Error, Eval, Evaluation, LegalMove, MoveList, Moves, NamesPosition, Show, Shown, make};
use spielwerk_resources::{Resources, wire};

use super::Session;

impl Session {
    pub(crate) fn show(&self, request: &Show) -> Result<Shown, Error> {
        let table = &*self.query(request.place())?;
        let ids = table.ids();
        Ok(make!(Shown {
            state: wire::state(table),
            start: table.start_position(),
            history: table.history(),
            board: table.board(),
            text: table.diagram(),
            svg: (request.svg == Some(true)).then(|| table.svg()),
            ids: (!ids.is_empty()).then(|| ids.into_iter().map(|(name, id)| (name.to_owned(), id)).collect()),
        }))
    }

    pub(crate) fn moves(&self, request: &Moves) -> Result<MoveList, Error> {
        let table = &*self.query(request.place())?;
        let partial = request.partial.as_deref().map(|text| table.partial(text)).transpose();
        let partial = partial.map_err(|error| wire::game_error(error).at("partial"))?;
        let (chance, detail) = (table.turn() == Turn::Chance, request.detail == Some(true));
        let describe = |index| {
            make!(LegalMove {
                text: table.move_text(index),
                probability: chance.then(|| table.probability(index)),
                position: detail.then(|| table.position_after(index)),
                detail: detail.then(|| table.move_detail(index)),
            })
        };
        let mut list =
            make!(MoveList { state: wire::state(table), moves: (0..table.move_count()).map(describe).collect() });
        if let Some(partial) = partial {
            (list.next, list.board, list.complete) = (Some(partial.next), Some(partial.board), Some(partial.complete));
        }
        Ok(list)
    }

    pub(crate) fn eval(&self, request: &Eval, resources: &Resources) -> Result<Evaluation, Error> {
        let table = &*self.query(request.place())?;
        let configured = self.choose_bot(resources, table.name(), request.bot.as_deref(), request.options.as_ref())?;
        let mut bot = configured.create(table)?;
        let evaluation = bot.evaluate(table).map_err(wire::bot_error)?;
        Ok(make!(Evaluation { score: evaluation.score, terms: evaluation.terms, notice: bot.notice() }))
    }
}
