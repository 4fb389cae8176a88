//! The adapters and the foreign kinds of bot, with scripts for peers. The real ones play in `tests/interop`.

mod dxp;
mod exits;
mod foreign;
mod gnubg;
mod hub;
mod ubgi;
mod ugi;
mod xboard;

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
};

use crate::support::{PATIENCE, Process, spielwerk};

/// A running adapter.
struct Adapter {
    process: Process,
    input: Option<Box<dyn Write>>,
    lines: Receiver<String>,
    errors: Receiver<String>,
}

fn lines_of(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    lines
}

#[track_caller]
fn next_of(lines: &Receiver<String>) -> Option<String> {
    let line = lines.recv_timeout(PATIENCE);
    assert_ne!(line, Err(RecvTimeoutError::Timeout), "the adapter hangs");
    line.ok()
}

impl Adapter {
    fn start(args: &str) -> Self {
        Self::of(spielwerk().arg("adapter").args(args.split(' ')))
    }

    fn of(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (lines, errors) = (lines_of(child.stdout.take().unwrap()), lines_of(child.stderr.take().unwrap()));
        Self { input: Some(Box::new(child.stdin.take().unwrap())), process: Process(child), lines, errors }
    }

    fn send(&mut self, lines: &str) {
        self.input.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    /// The next line that is not about a search's progress.
    #[track_caller]
    fn answer(&mut self) -> String {
        let is_progress = |line: &String| line.starts_with("info depth") || line.starts_with("info role");
        std::iter::from_fn(|| next_of(&self.lines)).find(|line| !is_progress(line)).expect("the adapter has ended")
    }

    #[track_caller]
    fn ask(&mut self, lines: &str) -> String {
        self.send(lines);
        self.answer()
    }

    /// Every line up to the one that begins with `last`.
    #[track_caller]
    fn ask_until(&mut self, lines: &str, last: &str) -> Vec<String> {
        self.send(lines);
        let mut answers: Vec<String> = Vec::new();
        while !answers.last().is_some_and(|line| line.starts_with(last)) {
            answers.push(next_of(&self.lines).unwrap_or_else(|| panic!("the adapter has ended after {answers:?}")));
        }
        answers
    }

    /// Waits for its end, and gives the exit status and what it wrote to standard error.
    #[track_caller]
    fn ending(&mut self) -> (Option<i32>, String) {
        let errors = String::from_iter(std::iter::from_fn(|| next_of(&self.errors)));
        (self.process.0.wait().unwrap().code(), errors)
    }
}

#[track_caller]
fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "`{words}` is not in: {text}");
}
