//! A program that is run once: it gets its input, and what it prints is taken when it ends.

use std::{
    fs, io,
    time::{Duration, Instant},
};

use spielwerk_engine::Control;
use spielwerk_resources::Log;

use super::{
    process::Process,
    setup::{Endpoint, Setup},
};

/// How often the control and the clock are looked at.
const GLANCE: Duration = Duration::from_millis(5);

pub(crate) struct Errand<'a> {
    pub(crate) endpoint: Endpoint,
    pub(crate) input: &'a [u8],
    pub(crate) time: Duration,
    pub(crate) max_output: usize,
}

impl Errand<'_> {
    /// The output or the rest of a sentence that begins with the program's name, and its standard error.
    pub(crate) fn run(self, control: &Control) -> (Result<Vec<u8>, String>, String) {
        let attempt = || {
            let log = tempfile::NamedTempFile::new()?;
            let setup = Setup::new("", self.endpoint.clone());
            let outcome =
                self.exchange(&Setup { log: Some(Log { path: log.path().into(), trace: false }), ..setup }, control)?;
            io::Result::Ok((outcome, String::from_utf8_lossy(&fs::read(log.path())?).into_owned()))
        };
        attempt().unwrap_or_else(|error| (Err(format!("did not start: {error}")), String::new()))
    }

    fn exchange(&self, setup: &Setup, control: &Control) -> io::Result<Result<Vec<u8>, String>> {
        let (mut process, mut incoming, outgoing) = Process::start(setup)?;
        let mut outgoing = Some(outgoing);
        let (deadline, mut input, mut output) = (Instant::now() + self.time, self.input, Vec::new());
        let mut buffer = vec![0; 64 << 10];
        while Instant::now() < deadline && !control.is_stopped() {
            // It need not read its input.
            let written =
                outgoing.as_mut().map_or(0, |pipe| pipe.write(input).map_or(input.len(), |count| count.unwrap_or(0)));
            input = &input[written..];
            outgoing.take_if(|_| input.is_empty());
            let ending = process.ending(Duration::ZERO);
            match (incoming.read(&mut buffer)?, ending) {
                (Some(count @ 1..), _) => output.extend_from_slice(&buffer[..count]),
                (_, Some(_)) if process.has_succeeded() => return Ok(Ok(output)),
                (_, Some(ending)) => return Ok(Err(ending)),
                (Some(0), None) => drop(process.ending(GLANCE)),
                (None, None) => drop(incoming.wait_for_input(Instant::now() + GLANCE)),
            }
            if output.len() > self.max_output {
                return Ok(Err(format!("wrote more than {} MiB", self.max_output >> 20)));
            }
        }
        Ok(Err(if control.is_stopped() {
            "was interrupted".to_owned()
        } else {
            format!("took more than {:?}", self.time)
        }))
    }
}
