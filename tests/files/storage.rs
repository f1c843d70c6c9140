use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use oddsmith::scenario::Document;
use oddsmith::scenario::library::DataFolder;
use oddsmith::scenario::storage::{self, FileError};
use oddsmith::scenario::text::{LARGEST, ReadError};
use tempfile::TempDir;

use crate::named;

#[test]
fn awkward_names_all_save_and_come_back() {
    let folder = TempDir::new().unwrap();
    let library = DataFolder(folder.path().to_owned()).library();
    let long = "n".repeat(300);
    let names = [
        "../x", "CON", "lpt1", "a/b", "a\\b", "Fleet", "fleet", "Fleet", "🎲", ".", "...", " ", "=1+1", "a\0\n\"b",
        &long,
    ];
    for name in names {
        let path = library.add(&named(name)).unwrap().path;
        assert!(library.holds(&path), "{path:?}");
        let stem = path.file_stem().unwrap().to_str().unwrap();
        assert!(stem.len() < 70 && stem.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-')), "{stem}");
        assert!(!["con", "lpt1"].contains(&stem));
        assert_eq!(storage::load(&path).unwrap().0, named(name));
    }
    assert_eq!(library.files().unwrap().len(), names.len());
}

#[test]
fn two_writers_never_take_the_same_new_file() {
    let folder = TempDir::new().unwrap();
    let library = DataFolder(folder.path().to_owned()).library();
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| (0..10).for_each(|_| drop(library.add(&named("Same")).unwrap())));
        }
    });
    assert_eq!(library.files().unwrap().len(), 20);
}

#[test]
fn a_change_made_elsewhere_is_not_overwritten() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.ron");
    let ours = storage::save(&path, &named("first")).unwrap();
    let theirs = storage::load(&path).unwrap().1.save_over(&named("theirs")).unwrap();
    assert!(matches!(ours.save_over(&named("ours")), Err(FileError::Changed)));
    fs::write(&path, format!("// only a comment is new\n{}", theirs.text)).unwrap();
    assert!(matches!(theirs.save_over(&named("again")), Err(FileError::Changed)));
    assert_eq!(storage::load(&path).unwrap().0, named("theirs"));
}

#[test]
fn a_file_of_a_newer_format_is_never_overwritten() {
    let folder = TempDir::new().unwrap();
    let (path, newer) = (folder.path().join("a.ron"), "Scenario(version: 7, game: Chess())");
    fs::write(&path, newer).unwrap();
    assert!(matches!(storage::save(&path, &named("a")), Err(FileError::Read(ReadError::Newer(7)))));
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);
}

#[test]
fn the_size_limit_holds_both_ways() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.ron");
    let text = storage::save(&path, &named("a")).unwrap().text;
    assert!(storage::save(&path, &named(&"n".repeat(LARGEST))).unwrap_err().to_string().contains("1 MiB"));
    fs::write(&path, text.clone() + &" ".repeat(LARGEST - text.len())).unwrap();
    assert_eq!(storage::load(&path).unwrap().0, named("a"));
    fs::write(&path, text + &" ".repeat(LARGEST)).unwrap();
    assert!(storage::load(&path).unwrap_err().to_string().contains("1 MiB"));
}

#[test]
fn a_read_only_file_is_reported() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.ron");
    let file = storage::save(&path, &named("old")).unwrap();
    let writable = path.metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    assert!(matches!(file.save_over(&named("new")), Err(FileError::Io(_))));
    fs::set_permissions(&path, writable).unwrap();
    assert!(!file.is_changed());
}

/// A folder's protection does not bind root, so as root the save is tried by a process that is another user.
#[cfg(unix)]
#[test]
fn a_read_only_folder_is_reported() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    const NOBODY: u32 = 65534;
    let folder = TempDir::new().unwrap();
    let (path, program) = (folder.path().join("a.ron"), folder.path().join("tests"));
    let file = storage::save(&path, &named("old")).unwrap();
    // That user may not reach the build folder. A copy made in this process could still be open in another test's fork.
    assert!(Command::new("cp").arg(std::env::current_exe().unwrap()).arg(&program).status().unwrap().success());
    let set_mode = |path: &Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    for (path, mode) in [(path.as_path(), 0o666), (&program, 0o555), (folder.path(), 0o555)] {
        set_mode(path, mode);
    }
    let mut child = Command::new(&program);
    if path.metadata().unwrap().uid() == 0 {
        child.uid(NOBODY).gid(NOBODY);
    }
    let output = child.args(CHILD_ARGUMENTS).env(CHILD_FILE, &path).output().unwrap();
    set_mode(folder.path(), 0o700);
    assert!(String::from_utf8_lossy(&output.stdout).contains("refused: Permission denied"), "{output:?}");
    assert!(!file.is_changed());
}

#[cfg(unix)]
#[test]
fn a_save_goes_through_a_link() {
    let folder = TempDir::new().unwrap();
    let (target, link) = (folder.path().join("target.ron"), folder.path().join("link.ron"));
    storage::save(&target, &named("old")).unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    storage::save(&link, &named("new")).unwrap();
    assert_eq!(storage::load(&target).unwrap().0, named("new"));
}

fn large(letter: &str) -> Document {
    named(&letter.repeat(200_000))
}

const CHILD_FILE: &str = "ODDSMITH_TEST_FILE";
const CHILD_ARGUMENTS: [&str; 4] = ["--exact", "storage::save_until_stopped", "--ignored", "--nocapture"];

#[test]
#[ignore = "the process that other tests start and stop"]
fn save_until_stopped() {
    let Some(path) = std::env::var_os(CHILD_FILE) else { return };
    let texts = ["a", "b"].map(|letter| oddsmith::scenario::text::write(&large(letter)));
    for text in texts.iter().cycle().take(10_000) {
        match storage::write_atomically(Path::new(&path), text.as_bytes()) {
            Ok(()) => println!("saved"),
            Err(error) => return println!("refused: {error}"),
        }
    }
}

#[test]
fn a_kill_in_the_middle_of_a_save_leaves_the_old_file_or_the_new() {
    let folder = TempDir::new().unwrap();
    let library = DataFolder(folder.path().to_owned()).library();
    let path = library.add(&large("a")).unwrap().path;
    for delay in 0..12 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let mut child = command.args(CHILD_ARGUMENTS).env(CHILD_FILE, &path).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saved")));
        std::thread::sleep(Duration::from_micros(delay * 170));
        child.kill().unwrap();
        child.wait().unwrap();
        assert!([large("a"), large("b")].contains(&storage::load(&path).unwrap().0));
        assert_eq!(library.files().unwrap(), std::slice::from_ref(&path));
    }
}

/// A limit on the size of files stands in for the full disk: the write fails part of the way through.
#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_leaves_the_old_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.ron");
    let file = storage::save(&path, &named("old")).unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$@\"", "sh"]).arg(std::env::current_exe().unwrap());
    let output = shell.args(CHILD_ARGUMENTS).env(CHILD_FILE, &path).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("refused: "), "{output:?}");
    assert!(!file.is_changed());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn starring_and_renaming_keep_a_file_as_it_was_typed() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.ron");
    let game = "game: Conquest(terrain: (name: \"Bog\", troopers: [1, 1, 1], tanks: [1, 1, 1], bombers: [1, 1, 1]))";
    for labels in ["", "NAME: /* name: */ \"old\", starred: false,"] {
        fs::write(&path, format!("#![enable(implicit_some)]\n// (mine)\nScenario({game}, {labels}) // end")).unwrap();
        let (mut document, file) = storage::load(&path).unwrap();
        (*document.labels_mut().0, *document.labels_mut().2) = ("new \"name\"".to_owned(), true);
        let saved = file.save_labels(&document).unwrap().text;
        assert!(saved.contains("// (mine)") && saved.contains(game) && saved.ends_with("// end"), "{saved}");
        assert_eq!(storage::load(&path).unwrap().0, document);
    }
}
