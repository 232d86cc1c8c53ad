//! `runepath stress`. How well it finds and shrinks is tested in `runepath-contest`.
#![cfg(unix)]

mod common;

use std::fs;

use common::{Ran, run, runepath};
use tempfile::TempDir;

/// Right, but for saying 4 where there is no route.
const NEVER_GIVES_UP: &str = r#""$RUNEPATH" solve | sed s/-1/4/"#;

fn stress(folder: &TempDir, arguments: &str, script: &str) -> Ran {
    let mut command = runepath(&format!("stress {arguments} -- sh -c"));
    run(command.arg(script).env("RUNEPATH", env!("CARGO_BIN_EXE_runepath")).current_dir(folder))
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_failure_is_shrunk_shown_and_saved() {
    let folder = TempDir::new().unwrap();
    let ran = stress(&folder, "runes --seed 3 --out found", NEVER_GIVES_UP);
    let out = ran.exits(1);
    assert!(out.contains("    2 1\n    1 1 0\n\nRight answer: -1\nYour answer:  4\n"), "{out}");
    let again =
        format!("stress runes --seed 3 --rounds 1000 --out found -- sh -c '{NEVER_GIVES_UP}'");
    assert!(out.contains(&again), "{out}");
    assert_eq!(read(&folder, "found/counterexample.in"), "2 1\n1 1 0\n");
    assert_eq!(read(&folder, "found/counterexample.out"), "-1\n");
}

#[test]
fn the_right_route_is_shown_as_route_shows_it() {
    let folder = TempDir::new().unwrap();
    let ran = stress(&folder, "portals", "echo 0");
    let route = run(runepath("route counterexample.in").current_dir(&folder));
    let mut lines = route.exits(0).lines().filter(|line| !line.contains("counterexample"));
    assert!(lines.all(|line| ran.exits(1).contains(line)), "{ran:?}\n{route:?}");
}

#[test]
fn files_are_replaced_only_on_request() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("counterexample.out"), "mine").unwrap();
    assert!(stress(&folder, "runes", "echo 7").exits(1).contains("Saved as counterexample-2.in"));
    assert_eq!(read(&folder, "counterexample.out"), "mine");
    stress(&folder, "runes --force", "echo 7").exits(1);
    assert_eq!(read(&folder, "counterexample.out"), "0\n");
}

#[test]
fn a_failure_is_shown_even_where_it_cannot_be_saved() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let ran = stress(&folder, "runes --out file", "echo 7");
    assert!(ran.exits(2).contains("Right answer: 0") && ran.err.contains("file"), "{ran:?}");
}

#[test]
fn a_crash_is_shrunk_as_a_crash_with_its_last_words() {
    let folder = TempDir::new().unwrap();
    let script = "read m n; [ $m -lt 4 ] && echo 0 || { echo overrun >&2; exit 9; }";
    let ran = stress(&folder, "runes --shape one-colour", script);
    assert!(ran.exits(1).contains("RE in round") && ran.err.contains("overrun"), "{ran:?}");
    assert_eq!(read(&folder, "counterexample.in"), "4 1\n1 1 0\n");
}

#[test]
fn a_time_out_that_does_not_repeat_alone_is_no_failure() {
    let folder = TempDir::new().unwrap();
    let once = folder.path().join("once");
    let script = format!(r#"mkdir {} && while :; do :; done; "$RUNEPATH" solve"#, once.display());
    let ran = stress(&folder, "runes --rounds 5 --size 3 --time-limit 0.3", &script);
    assert!(ran.exits(0).contains("No failure in 5 rounds") && once.exists());
}

#[test]
fn a_failure_by_chance_is_marked() {
    let folder = TempDir::new().unwrap();
    let script = format!(r#"mkdir {}/once || "$RUNEPATH" solve"#, folder.path().display());
    assert!(stress(&folder, "runes", &script).exits(1).contains("second run went differently"));
}

#[test]
fn a_right_solution_gets_an_account_of_what_was_tried() {
    let folder = TempDir::new().unwrap();
    let script = r#""$RUNEPATH" validate slides maze.in && "$RUNEPATH" solve maze.in > maze.out"#;
    let ran = stress(&folder, "slides --rounds 40 --file-io maze", script);
    assert!(ran.exits(0).contains("No failure in 40 rounds with seed 1.\nBoards: up to 300x300"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
