//! `spielwerk play` at a pseudo-terminal.

use std::{
    fs::File,
    io::{BufReader, Read, Write},
    sync::mpsc::{self, Receiver},
    thread,
};

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::support::{PATIENCE, Process, spielwerk};

const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

struct Terminal {
    process: Process,
    keys: File,
    screen: Receiver<u8>,
}

impl Terminal {
    fn start(args: &[&str]) -> Self {
        let keys = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        grantpt(&keys).and_then(|()| unlockpt(&keys)).unwrap();
        let path = ptsname(&keys, Vec::new()).unwrap().into_string().unwrap();
        let end = || File::options().read(true).write(true).open(&path).unwrap();
        let process = Process(spielwerk().args(args).env("TERM", "xterm").stdin(end()).stdout(end()).spawn().unwrap());
        let (output, (sender, screen)) = (BufReader::new(keys.try_clone().unwrap()), mpsc::channel());
        thread::spawn(move || output.bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte)));
        Self { process, keys, screen }
    }

    #[track_caller]
    fn see(&self, text: &str) {
        let mut seen = Vec::new();
        while !seen.ends_with(text.as_bytes()) {
            let byte = self.screen.recv_timeout(PATIENCE);
            seen.push(byte.unwrap_or_else(|_| panic!("no `{text}` in:\n{}", String::from_utf8_lossy(&seen))));
        }
    }

    #[track_caller]
    fn answer(&mut self, prompt: &str, keys: &[u8]) {
        self.see(prompt);
        self.keys.write_all(keys).unwrap();
    }
}

#[test]
fn a_line_is_edited_and_recalled_and_no_slip_ends_the_game() {
    let mut terminal = Terminal::start(&["play", "checkers", "--side", "both"]);
    terminal.answer("Black> ", format!("1115{LEFT}{LEFT}-\r").as_bytes());
    terminal.answer("White> ", b"undo\r");
    terminal.answer("Black> ", format!("{UP}{UP}\r").as_bytes());
    terminal.answer("White> ", CTRL_C.as_bytes());
    terminal.see("To leave");
    terminal.answer("White> ", b"\xff");
    terminal.see("not UTF-8");
    terminal.answer("White> ", b"22-18\r15x22\rmoves\r");
    terminal.see("25x18");
    terminal.answer("White> ", CTRL_D.as_bytes());
    assert!(terminal.process.0.wait().unwrap().success());
}
