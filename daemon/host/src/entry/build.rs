//! Building an entry. The build works in its scratch folder, and hands out what it leaves as a tar archive.

use std::{
    io,
    path::Path,
    time::{Duration, Instant},
};

use spielwerk_engine::Control;
use spielwerk_resources::{Program, Sandbox};
use tar::{Archive, EntryType};

use super::{
    files::{Files, MAX_BYTES, MAX_FILES},
    problem::Problem,
};
use crate::{
    external::{Endpoint, Errand},
    os::tree,
    sandbox::{Cell, SCRATCH, Task},
    toolchain::Toolchain,
};

const TIME: Duration = Duration::from_secs(300);
/// Compilers need more than bots do.
const LIMITS: Sandbox = Sandbox { memory: 4096, processes: 256, scratch: 2048 };

/// Runs the script on a copy of `source`, and puts all that is there afterwards into `target`.
pub(super) fn run(
    script: &str,
    source: &Path,
    target: &Path,
    sandbox: Option<Sandbox>,
    control: &Control,
) -> Result<(), Problem> {
    if cfg!(windows) && sandbox.is_none() {
        return run_without_shell(script, source, target, control);
    }
    let steps = r#"cp -RP . "$1/build" && cd "$1/build" && sh -ec "$2" >&2 </dev/null && tar cf - ."#;
    let command = |scratch: &Path| {
        Program::new([
            "sh".as_ref(),
            "-c".as_ref(),
            steps.as_ref(),
            "sh".as_ref(),
            scratch.as_os_str(),
            script.as_ref(),
        ])
    };
    let scratch = tempfile::tempdir()?;
    let endpoint = match sandbox {
        Some(_) => {
            let mut cell = Cell::new(LIMITS, Task::Command(command(SCRATCH.as_ref()).command));
            cell.equip(Toolchain::compilers());
            cell.enter(source);
            Endpoint::Sandbox(cell.into())
        }
        None => Endpoint::Program(Program { folder: Some(source.into()), ..command(scratch.path()) }),
    };
    let errand = Errand { endpoint, input: &[], time: TIME, max_output: MAX_BYTES as usize };
    let (archive, log) = errand.run(control);
    let unpack =
        |archive: Vec<u8>| unpack(&archive, target).map_err(|error| format!("left what cannot be kept: {error}"));
    archive.and_then(unpack).map_err(|failure| Problem { reason: format!("its build {failure}"), log })
}

/// Each line of the script is one command.
fn run_without_shell(script: &str, source: &Path, target: &Path, control: &Control) -> Result<(), Problem> {
    Files::list(source)?.copy_to(target)?;
    let deadline = Instant::now() + TIME;
    for line in script.lines().filter(|line| !line.trim().is_empty()) {
        let program = Program::parse(line).map_err(|fault| Problem::new(format!("its build: {fault}")))?;
        let endpoint = Endpoint::Program(Program { folder: Some(target.into()), ..program });
        let time = Duration::from_secs(deadline.saturating_duration_since(Instant::now()).as_secs());
        let (outcome, log) = Errand { endpoint, input: &[], time, max_output: MAX_BYTES as usize }.run(control);
        outcome.map_err(|failure| Problem { reason: format!("its build {failure}"), log })?;
    }
    Ok(())
}

fn unpack(archive: &[u8], target: &Path) -> io::Result<()> {
    let mut room = MAX_BYTES;
    for (count, item) in Archive::new(archive).entries()?.enumerate() {
        let item = item?;
        let (path, link) = (item.path()?.into_owned(), item.link_name()?.unwrap_or_default().into_owned());
        room = room.checked_sub(item.size()).filter(|_| count < 2 * MAX_FILES).ok_or(io::ErrorKind::FileTooLarge)?;
        match item.header().entry_type() {
            EntryType::Regular => tree::add_file(target, &path, item)?,
            EntryType::Symlink => tree::add_link(target, &path, &link)?,
            // A second name of a file becomes a symbolic link, whose path begins in its own folder.
            EntryType::Link => {
                let depth = path.iter().filter(|part| *part != ".").count().saturating_sub(1);
                tree::add_link(target, &path, &Path::new(&"../".repeat(depth)).join(link))?;
            }
            _ => {}
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use tar::{Builder, Header};

    use super::*;

    #[test]
    fn an_archive_cannot_write_through_a_link() {
        let (target, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let (mut archive, mut header) = (Builder::new(Vec::new()), Header::new_gnu());
        header.set_size(0);
        header.set_entry_type(EntryType::Symlink);
        archive.append_link(&mut header, "door", outside.path()).unwrap();
        header.set_entry_type(EntryType::Regular);
        archive.append_data(&mut header, "door/file", io::empty()).unwrap();
        assert!(unpack(&archive.into_inner().unwrap(), target.path()).is_err());
        assert_eq!(outside.path().read_dir().unwrap().count(), 0);
    }
}
