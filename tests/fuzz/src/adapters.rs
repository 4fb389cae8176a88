//! What a GUI sends to an adapter.

use std::{
    cell::RefCell,
    io::{self, Cursor, Write},
    net::{Shutdown, TcpListener, TcpStream},
    rc::Rc,
    sync::LazyLock,
};

use spielwerk_adapters::{dxp::message::Message, first_word, gnubg, hub, ubgi, ugi, xboard};

use crate::stand_in::connect;

pub fn xboard(bytes: &[u8]) {
    let (setup, _daemon) = connect("duell");
    xboard::serve(setup, None, Cursor::new(bytes.to_vec()), io::sink()).expect("no line ends the adapter");
}

pub fn hub(bytes: &[u8]) {
    let ((setup, _daemon), said) = (connect("checkers"), Transcript::default());
    hub::serve(setup, Cursor::new(bytes.to_vec()), said.clone()).expect("no line ends the adapter");
    said.assert_each_go_gets("done", bytes);
}

/// Only the messages, since the adapter pauses before its first move.
pub fn dxp(bytes: &[u8]) {
    let Ok(message) = String::from_utf8_lossy(bytes).parse::<Message>() else { return };
    let written = message.to_string();
    assert_eq!(
        written.parse::<Message>().map(|read| read.to_string().trim_end().to_owned()).as_deref(),
        Ok(written.trim_end())
    );
}

pub fn ugi(bytes: &[u8]) {
    let ((setup, _daemon), said) = (connect("checkers"), Transcript::default());
    ugi::serve(setup, Cursor::new(bytes.to_vec()), said.clone()).expect("no line ends the adapter");
    said.assert_each_go_gets("bestmove", bytes);
}

pub fn ubgi(bytes: &[u8]) {
    let (setup, _daemon) = connect("backgammon");
    ubgi::serve(setup, Cursor::new(bytes.to_vec()), io::sink()).expect("no line ends the adapter");
}

/// This adapter only listens on a socket, here on loopback.
pub fn gnubg(bytes: &[u8]) {
    static LISTENER: LazyLock<TcpListener> = LazyLock::new(|| TcpListener::bind("127.0.0.1:0").unwrap());
    let mut peer = TcpStream::connect(LISTENER.local_addr().unwrap()).unwrap();
    peer.write_all(bytes).and_then(|()| peer.shutdown(Shutdown::Write)).unwrap();
    let (setup, _daemon) = connect("backgammon");
    if let Err(error) = gnubg::serve(setup, LISTENER.try_clone().unwrap(), || {}) {
        assert_eq!(error.to_string(), "cannot play GNU Backgammon's board", "{error:#}");
    }
}

#[derive(Clone, Default)]
struct Transcript(Rc<RefCell<Vec<u8>>>);

impl Transcript {
    /// A manager that waits for a move would otherwise hang.
    fn assert_each_go_gets(&self, answer: &str, input: &[u8]) {
        let count = |bytes: &[u8], word: &str| {
            let text = String::from_utf8_lossy(bytes);
            text.lines().filter(|line| first_word(line.strip_prefix('\u{feff}').unwrap_or(line)).0 == word).count()
        };
        if count(input, "quit") == 0 {
            assert_eq!(count(&self.0.borrow(), answer), count(input, "go"));
        }
    }
}

impl Write for Transcript {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
