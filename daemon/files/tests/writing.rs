use std::{collections::BTreeSet, fs, io::Write, path::Path, sync::Barrier, thread};

use spielwerk_files::{Error, Lock, Target, read, write_set};
use tempfile::tempdir;

fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn contents(folder: &Path) -> BTreeSet<String> {
    fs::read_dir(folder).unwrap().map(|entry| text(entry.unwrap().path())).collect()
}

#[test]
fn only_what_was_written_read_or_adopted_is_replaced() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, "theirs").unwrap();
    let mut target = Target::new(&path).adopt_if(100, |old| old == b"ours");
    assert!(matches!(target.check_free(), Err(Error::Occupied(_))));
    assert!(matches!(target.write("one"), Err(Error::Occupied(_))));
    assert_eq!(contents(folder.path()), ["theirs".to_owned()].into());

    target.read(100).unwrap();
    target.write("one").unwrap();
    target.write("two").unwrap();
    Target::new(&path).adopt_if(100, |old| old == b"two").write("six").unwrap();
    assert!(matches!(target.write("ten"), Err(Error::Occupied(_))), "it has changed since");
    assert_eq!(contents(folder.path()), ["six".to_owned()].into());
}

#[test]
fn content_that_survives_needs_no_backup() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    for content in ["", "game 1", "game 1", "game 1, game 2"] {
        assert_eq!(Target::new(&path).write_with_backup(content).unwrap(), None);
    }
    let backup = Target::new(&path).write_with_backup("game 1").unwrap().unwrap();
    assert_eq!((text(backup), text(path)), ("game 1, game 2".into(), "game 1".into()));
}

#[test]
fn a_draft_appears_whole_or_not_at_all() {
    let folder = tempdir().unwrap();
    let mut target = Target::new(folder.path().join("file"));
    target.draft().unwrap().write_all(b"abandoned").unwrap();
    assert!(contents(folder.path()).is_empty());
    let mut draft = target.draft().unwrap();
    draft.write_all(b"whole").unwrap();
    assert!(!target.path().exists());
    target.commit(draft).unwrap();
    assert_eq!(text(target.path()), "whole");
}

#[test]
fn writers_at_the_same_moment_lose_nothing() {
    let (folder, start) = (tempdir().unwrap(), Barrier::new(8));
    thread::scope(|scope| {
        for writer in 0..8 {
            let (folder, start) = (folder.path(), &start);
            scope.spawn(move || {
                start.wait();
                write_set(&["a", "b"].map(|name| (folder.join(name), format!("{name}{writer}")))).unwrap();
            });
        }
    });
    assert_eq!(contents(folder.path()).len(), 16);
    for ending in (1..8).map(|number| format!(".{number}.bak")).chain([String::new()]) {
        let [a, b] = ["a", "b"].map(|name| text(folder.path().join(format!("{name}{ending}"))));
        assert_eq!(a[1..], b[1..], "one run's files share a number");
    }
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let [link, real, circle] = ["link", "real", "circle"].map(|name| folder.path().join(name));
    symlink("real", &link).unwrap();
    Target::new(&link).write("secret").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
    let backup = Target::new(&link).write_with_backup("next").unwrap().unwrap();
    assert!(link.is_symlink());
    for (path, content) in [(&real, "next"), (&backup, "secret")] {
        assert_eq!((text(path), path.metadata().unwrap().permissions().mode() & 0o777), (content.into(), 0o600));
    }

    fs::set_permissions(&real, fs::Permissions::from_mode(0o400)).unwrap();
    symlink("circle", &circle).unwrap();
    for (path, cause) in [(&*real, "read-only"), (&circle, "loop"), (folder.path(), "not a plain file")] {
        let error = Target::new(path).write_with_backup("last").unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_locked_folder_or_file_admits_no_second_run() {
    let folder = tempdir().unwrap();
    let (run, journal) = (folder.path().join("run"), folder.path().join("journal"));
    let held = (Lock::folder(&run).unwrap(), Lock::appending(&journal).unwrap());
    assert!(matches!(Lock::folder(&run), Err(Error::InUse(_))));
    assert!(matches!(Lock::appending(&journal), Err(Error::InUse(_))));
    Target::new(run.join("result")).write("the holder still writes").unwrap();
    drop(held);
    assert!(Lock::folder(&run).is_ok() && Lock::appending(&journal).is_ok());
}

#[test]
fn reading_stops_at_the_limit() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, "12345").unwrap();
    assert_eq!(read(&path, 5).unwrap(), b"12345");
    assert!(matches!(read(&path, 4), Err(Error::TooLarge(_, 4))));
}
