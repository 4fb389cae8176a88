//! A stream of requests.

use serde_json::{Value, json};
use spielwerk_protocol::{Command, Envelope, LineSplitter, Request};

const MAX_LINE_BYTES: usize = 1_000;

pub fn check(bytes: &[u8]) {
    let whole = lines(bytes, usize::MAX);
    assert_eq!(whole, lines(bytes, 7), "lines do not depend on how their bytes arrive");
    for line in whole.into_iter().flatten() {
        match Envelope::parse(&line).request {
            Ok(request) => assert_eq!(Envelope::parse(write(&request).to_string().as_bytes()).request, Ok(request)),
            Err(error) => assert!(!error.message.is_empty()),
        }
    }
}

/// `None` stands for a line that is too long.
fn lines(bytes: &[u8], chunk_size: usize) -> Vec<Option<Vec<u8>>> {
    let (mut splitter, mut lines) = (LineSplitter::default(), Vec::new());
    for mut chunk in bytes.chunks(chunk_size) {
        while let Some(line) = splitter.next(&mut chunk, MAX_LINE_BYTES) {
            lines.push(line.ok().map(Vec::from));
        }
    }
    lines.extend(splitter.finish().map(Some));
    lines
}

fn write(request: &Request) -> Value {
    fn named<C: Command>(command: &C) -> Value {
        let mut fields = json!(command);
        fields["cmd"] = C::NAME.into();
        fields
    }
    macro_rules! any_of {
        ($($command:ident)*) => {
            match request {
                $(Request::$command(command) => named(&**command),)*
                other => panic!("this list lacks {other:?}"),
            }
        };
    }
    any_of! {
        Hello IsReady NewGame Position Play Roll End Undo Show Moves Eval Import Export SetOption Stop PonderHit Quit Go
        Analyse Perft Match EvoCheck EvoOdds EvoRun EvoLineups EvoBest EvoEvolve EvoSolve
    }
}
