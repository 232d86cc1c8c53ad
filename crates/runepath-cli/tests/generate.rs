//! `runepath gen` and `runepath validate`.

mod common;

use std::fs;

use common::{files, pipe, run, runepath};
use runepath_contest::{Problem, Statement};
use tempfile::TempDir;

#[test]
fn help_lists_every_shape() {
    let ran = run(&mut runepath("gen --help"));
    for problem in Problem::ALL {
        for shape in Statement::of(problem).shapes() {
            assert!(ran.exits(0).contains(&format!("  {} ", shape.name)), "{}", shape.name);
        }
    }
}

#[test]
fn one_input_has_the_size_asked_for_and_is_valid() {
    let ran = run(&mut runepath("gen CF1520G --shape Jump --size 17 --seed 5"));
    assert!(ran.exits(0).starts_with("17 17 "));
    assert_eq!(pipe(ran.out, &mut runepath("validate portals -")).exits(0), "-: valid\n");
}

#[test]
fn a_set_is_flat_and_judged_alike_as_folder_and_zip() {
    let folder = TempDir::new().unwrap();
    let here = |arguments: &str| {
        let mut command = runepath(arguments);
        command.current_dir(&folder);
        command
    };
    for target in ["new/cases", "cases.zip"] {
        run(&mut here(&format!("gen runes --count 3 --out {target}"))).exits(0);
        let solution = [env!("CARGO_BIN_EXE_runepath"), "solve"];
        let ran = run(here(&format!("judge {target} --")).args(solution));
        let names: Vec<_> =
            ran.exits(0).lines().filter_map(|line| line.split(' ').next()).collect();
        assert_eq!(names, ["Limits:", "runes01", "runes02", "runes03", "3"]);
    }
    let cases = folder.path().join("new/cases");
    assert_eq!((files(&cases, "out").len(), cases.read_dir().unwrap().count()), (3, 6));
    run(runepath("validate runes").args(files(&cases, "in"))).exits(0);
}

#[test]
fn nothing_is_written_while_a_file_is_in_the_way() {
    let folder = TempDir::new().unwrap();
    let mine = folder.path().join("slides02.out");
    fs::write(&mine, "mine").unwrap();
    run(runepath("gen slides --count 2 --out").arg(folder.path())).refuses("--force");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    assert_eq!(fs::read_to_string(&mine).unwrap(), "mine");

    run(runepath("gen slides --count 2 --force --out").arg(folder.path())).exits(0);
    assert_ne!(fs::read_to_string(&mine).unwrap(), "mine");
}

#[test]
fn a_folder_in_the_way_leaves_no_half_set() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("slides02.in")).unwrap();
    run(runepath("gen slides --count 2 --force --out").arg(folder.path())).refuses("slides02.in");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn guarantees_are_lifted_only_on_request() {
    run(&mut runepath("gen slides --shape no-route")).refuses("--beyond-statement");
    let input = run(&mut runepath("gen slides --shape no-route --beyond-statement")).out;
    assert!(pipe(&input, &mut runepath("validate slides -")).exits(1).contains("no route"));
    pipe(&input, &mut runepath("validate slides --beyond-statement -")).exits(0);
}

#[test]
fn requests_that_cannot_be_met_are_refused() {
    run(&mut runepath("gen runes --shape spiral")).refuses("it has random, hops");
    run(&mut runepath("gen runes --size 101")).refuses("1 to 100");
    run(&mut runepath("gen runes --count 5")).refuses("--out");
}

#[test]
fn validate_goes_on_after_a_bad_file() {
    let ran = run(&mut runepath("validate runes examples/portals.in examples/runes.in"));
    assert!(ran.exits(1).starts_with("examples/portals.in:1:4: expected the end of the line"));
    assert!(ran.out.ends_with("examples/runes.in: valid\n"));
    let ran = run(&mut runepath("validate runes missing.in examples/portals.in"));
    assert!(ran.exits(2).contains("portals.in:1:4") && ran.err.contains("missing.in"));
}
