//! Starting XBoard with our pictures and the options that our games need.

use std::{
    ffi::OsString,
    fs,
    io::{self, ErrorKind},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use super::{engine::Engine, pieces};
use crate::setup::Setup;

/// XBoard must leave the rules to us, and must not keep these settings for the user's games of chess.
const OPTIONS: &str = "-testLegality false -testClaims false -checkMates false -materialDraws false -trivialDraws false \
    -ruleMoves 0 -repeatsToDraw 0 -trueColors true -showTargetSquares true -highlightDragging true \
    -showThinking true -hideThinkingFromHuman false -showCoords true -ponderNextMove false \
    -size 72 -saveSettingsOnExit false";

/// Runs XBoard until it is closed. `engine` is the command that serves it with the same setup, for both of its engines,
/// and `extra` holds more of XBoard's own options.
pub fn launch(setup: Setup, start: Option<String>, engine: &[String], extra: &[OsString]) -> Result<()> {
    // A fault is better told here than in one of XBoard's dialogs.
    let variant = Engine::open(setup, start, io::empty(), io::sink())?.given.name;
    let folder = tempfile::Builder::new().prefix("spielwerk-xboard-").tempdir().context("cannot make a folder")?;
    pieces::write_pictures(folder.path()).context("cannot write the pieces' pictures")?;
    // XBoard's own quoting cannot carry every argument.
    let script = folder.path().join("spielwerk");
    fs::write(&script, format!("exec {}\n", shlex::try_join(engine.iter().map(String::as_str))?))?;
    let engine = format!("/bin/sh \"{}\"", script.display());
    let run = |program: &str| {
        let mut xboard = Command::new(program);
        xboard.args(OPTIONS.split(' ')).args(["-variant", &variant, "-fcp", &engine, "-scp", &engine]);
        xboard.arg("-pieceImageDirectory").arg(folder.path()).args(extra).status()
    };
    // Debian puts it where not everybody's path leads.
    let status = run("xboard")
        .or_else(|error| if error.kind() == ErrorKind::NotFound { run("/usr/games/xboard") } else { Err(error) })
        .context("cannot run xboard; is it installed?")?;
    ensure!(status.success(), "xboard ended with {status}");
    Ok(())
}
