//! Exactly one final reply to every request.

use std::sync::Arc;

use serde::Serialize;
use spielwerk_protocol::{Body, Error, ErrorCode, Id, Reply};

use super::outbox::Outbox;

/// The right to reply on a connection. When the last one is dropped, the writer finishes and the connection closes.
pub(super) struct Line(pub(super) Arc<Outbox>);

impl Drop for Line {
    fn drop(&mut self) {
        self.0.complete();
    }
}

/// The duty to answer one request. It is consumed by use, and reports `internal` if it is dropped, as in a panic.
pub(super) struct Responder {
    pub(super) id: Option<Id>,
    line: Option<Arc<Line>>,
}

impl Responder {
    pub(super) fn new(id: Option<Id>, line: &Arc<Line>) -> Self {
        Self { id, line: Some(line.clone()) }
    }

    pub(super) fn finish(mut self, outcome: Result<impl Serialize, Error>) {
        self.send(outcome.map_or_else(Body::Error, Body::Result));
    }

    pub(super) fn fail(self, error: Error) {
        self.finish(Err::<(), _>(error));
    }

    fn send(&mut self, body: Body<impl Serialize>) {
        if let Ok(bytes) = Reply::new(self.id.clone(), body).to_line()
            && let Some(line) = self.line.take()
        {
            line.0.send(&bytes);
        }
    }
}

impl Drop for Responder {
    fn drop(&mut self) {
        if self.line.is_some() {
            let message = "the daemon failed on this request; its standard error has the details";
            self.send(Body::<()>::Error(Error::new(ErrorCode::Internal, message)));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_request_is_answered_once_even_if_its_handler_panics() {
        let (sender, lines) = mpsc::channel();
        let write =
            move |bytes: &[u8]| sender.send(String::from_utf8_lossy(bytes).into_owned()).map_or(0, |()| bytes.len());
        let line = Arc::new(Line(Arc::new(Outbox::new(Box::new(write)))));
        Responder::new(Some(Id::Unsigned(1)), &line).finish(Ok(true));
        let responder = Responder::new(Some(Id::Unsigned(2)), &line);
        let handler = std::thread::spawn(move || responder.finish(Ok([true][std::hint::black_box(1)])));
        assert!(handler.join().is_err());

        let lines: Vec<String> = lines.try_iter().collect();
        assert_eq!(lines.len(), 2);
        assert_eq!(lines[0], "{\"id\":1,\"result\":true}\n");
        assert!(lines[1].starts_with(r#"{"id":2,"error":{"code":"internal""#), "{}", lines[1]);
    }
}
