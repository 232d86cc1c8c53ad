//! `runepath solve`

mod common;

use std::fs::{self, File};
use std::path::Path;

use common::{data, files, pipe, repository, run, runepath};

/// From a file, a redirect and a pipe; detected, and under each name.
fn assert_solves(input: &Path, names: &[&str], answer: &str) {
    let named = names.iter().map(|name| format!("solve --problem {name}"));
    for command in named.chain(["solve".to_owned()]) {
        for ran in [
            run(runepath(&command).arg(input)),
            run(runepath(&command).stdin(File::open(input).unwrap())),
            pipe(fs::read(input).unwrap(), &mut runepath(&command)),
        ] {
            assert_eq!(ran.exits(0), format!("{answer}\n"), "{command} {}", input.display());
            assert_eq!(ran.err, "");
        }
    }
}

#[test]
fn the_samples_give_their_answers() {
    let examples = repository().join("examples");
    assert_solves(&examples.join("runes.in"), &["runes", "Chess", "P3956"], "8");
    assert_solves(&examples.join("portals.in"), &["PORTALS", "cf1520G"], "14");
    assert_solves(&examples.join("slides.in"), &["slides", "CornMaze", "p1825"], "3");
}

#[test]
#[ignore = "needs RUNEPATH_DATA"]
fn the_official_noip_cases_give_their_answers() {
    let inputs = files(&data("noip2017-chess"), "in");
    assert_eq!(inputs.len(), 22);
    for input in inputs {
        let answer = fs::read_to_string(input.with_extension("ans")).unwrap();
        assert_solves(&input, &["runes", "Chess", "P3956"], answer.trim());
    }
}

#[test]
fn no_route_is_an_answer() {
    assert_eq!(pipe("2 2 1\n0 -1\n-1 0\n", &mut runepath("solve")).exits(0), "-1\n");
}

#[test]
fn a_bad_file_does_not_hide_the_others() {
    let command = "solve examples/runes.in missing.in examples/maze.txt examples/slides.in";
    let ran = run(&mut runepath(command));
    assert_eq!(ran.exits(2), "8\n3\n");
    assert!(ran.err.contains("missing.in: ") && ran.err.contains("maze.txt:1:1: "), "{ran:?}");
}

#[test]
fn a_mistake_is_pointed_at() {
    pipe("2 2 1\n0 0\n0 x\n", &mut runepath("solve")).refuses("standard input:3:3: ");
    run(&mut runepath("solve --problem sudoku")).refuses("runes");
}
