//! Generating, validating and stress-testing with problem files, and the examples of the manual.
#![cfg(unix)]

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use runepath_contest::{
    AnyProblem, Compilers, Counterexample, Finding, Generator, Interrupt, Judge, Problem, Solution,
    Statement, Stress, Verdict,
};
use runepath_formats::problem_file::ProblemFile;

fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name)
}

fn statement(name: &str) -> Statement {
    Statement::of(AnyProblem::find(&example(&format!("problems/{name}.toml"))).unwrap())
}

fn stress(statement: &Statement, source: &str, rounds: usize) -> Stress {
    let (mut limits, interrupt) = (statement.limits(), Interrupt::default());
    limits.time *= 10;
    let solution =
        Solution::build(&[example(source)], None, &Compilers::default(), limits, &interrupt);
    let comparison = statement.comparison();
    let judge = Judge { solution: solution.unwrap(), limits, comparison, threads: 2, interrupt };
    let side = (*statement.sides().end()).min(100);
    Stress { generator: Generator::new(statement.clone(), 1).size(side).unwrap(), judge, rounds }
}

#[track_caller]
fn passes(stress: &Stress) {
    match stress.run(|_| {}).unwrap() {
        Finding::Nothing(tried) => assert!(tried.without_route < tried.rounds / 2, "{tried:?}"),
        Finding::Failure(found) => {
            panic!("{found:?} on\n{}", String::from_utf8_lossy(&found.case.input))
        }
    }
}

/// The right solution passes, and the wrong one is caught on a board of at most so many cells.
fn check_example(name: &str, ending: &str, most_cells: usize) -> Counterexample {
    let statement = statement(name);
    statement.validate(&std::fs::read(example(&format!("problems/{name}.in"))).unwrap()).unwrap();
    let rounds = if ending == "py" { 40 } else { 200 };
    let right = stress(&statement, &format!("problems/{name}_right.{ending}"), rounds);
    passes(&right);

    let wrong = stress(&statement, &format!("problems/{name}_wrong.{ending}"), 1000);
    let Finding::Failure(found) = wrong.run(|_| {}).unwrap() else { panic!("it was not caught") };
    let input = String::from_utf8_lossy(&found.case.input);
    assert!(found.size.0 * found.size.1 <= most_cells, "it was left at\n{input}");
    statement.validate(&found.case.input).unwrap();
    let verdict = right.judge.run(&found.case.input, &found.case.output).unwrap().verdict;
    assert_eq!(
        (found.report.verdict, verdict),
        (Verdict::WrongAnswer, Verdict::Accepted),
        "{input}"
    );
    found
}

#[test]
fn vault() {
    check_example("vault", "cpp", 12);
}

#[test]
fn knight_keeps_the_two_cases_that_its_failure_needs() {
    assert_eq!(check_example("knight", "cpp", 30).boards, 2);
}

#[test]
fn currents() {
    check_example("currents", "cpp", 9);
}

#[test]
fn tolls() {
    check_example("tolls", "cpp", 15);
}

#[test]
fn puddles() {
    check_example("puddles", "cpp", 2);
}

#[test]
fn courier_shrinks_to_one_case() {
    assert_eq!(check_example("courier", "py", 12).boards, 1);
}

#[test]
fn the_model_solutions_pass() {
    for (problem, name) in [
        (Problem::Runes, "runes"),
        (Problem::Runes, "runes_dfs"),
        (Problem::Portals, "portals"),
        (Problem::Slides, "slides"),
    ] {
        passes(&stress(&Statement::of(problem), &format!("solutions/{name}.cpp"), 200));
    }
}

#[test]
fn the_presets_as_files_agree_with_the_presets() {
    for preset in [Problem::Runes, Problem::Portals] {
        let pair = [Statement::of(preset), statement(preset.name())];
        assert_eq!(pair[0].limits(), pair[1].limits());
        for ([maker, other], side) in
            [[0, 1], [1, 0]].into_iter().flat_map(|way| [2, 4, 9, 70].map(|side| (way, side)))
        {
            for planned in
                Generator::new(pair[maker].clone(), side as u64).size(side).unwrap().set(40)
            {
                let case = planned.case().unwrap();
                let input = String::from_utf8_lossy(&case.input);
                assert_eq!(pair[other].validate(&case.input), Ok(()), "{input}");
                assert_eq!(
                    pair[other].problem().solve(&case.input[..], 1).unwrap().output,
                    case.output,
                    "{input}"
                );
            }
        }
    }
}

/// Counts that name vars, a list over a grid, and bounds that depend on each other.
const TANGLED: &str = r##"
    input = ["n m k j w", "grid n m", "cells k r c v"]
    cases = "eof"
    vars = { n = [2, 12], m = ["n", 15], k = [1, "m"], j = [0, 3], w = [2, 50], r = [2, "n"], v = [1, "w"] }
    count = { S = 1, G = [1, 2], "墙" = "j" }
    map.step = "w"
    map.tiles = { "." = {}, "墙" = { wall = true }, S = { start = true }, G = { goal = true }, x = { cost = 0 } }
"##;

#[test]
fn every_shape_is_drawn_and_the_vars_reach_their_ends() {
    let statement = Statement::of(ProblemFile::parse(TANGLED, None).unwrap());
    let mut seen = [const { BTreeSet::new() }; 5];
    for (shape, side) in
        statement.shapes().iter().flat_map(|shape| [2, 3, 8, 15].map(|side| (shape, side)))
    {
        let generator = Generator::new(statement.clone(), side as u64).shape(&shape.name).unwrap();
        let input = generator.size(side).unwrap().one().input().unwrap();
        statement.validate(&input).unwrap();
        let text = String::from_utf8(input).unwrap();
        for line in text.lines().filter(|line| line.split(' ').count() == 5) {
            line.split(' ')
                .zip(&mut seen)
                .for_each(|(word, seen)| _ = seen.insert(word.parse::<u32>().unwrap()));
        }
    }
    let ends = seen.map(|seen| (seen.first().copied().unwrap(), seen.last().copied().unwrap()));
    assert_eq!(ends, [(2, 12), (2, 15), (1, 15), (0, 3), (2, 50)]);
}

#[test]
fn validate_names_each_fault_with_its_place() {
    let tangled = Statement::of(ProblemFile::parse(TANGLED, None).unwrap());
    let courier = statement("courier");
    for (statement, input, expected) in [
        (&tangled, "2 2 1 1 5/S墙/G./2 2 5/", "valid"),
        (&tangled, "3 2 1 1 5/", "line 1, column 3: expected m, 3 to 15"),
        (&tangled, "2 2 1 1 5/S墙/G./1 2 5/", "line 4, column 1: expected a row, 2 to 2"),
        (&tangled, "2 2 1 1 5/S墙/G./2 2 6/", "line 4, column 5: expected v, 1 to 5"),
        (
            &tangled,
            "2 2 1 1 5/S墙/G./2 1 5/",
            "line 1, column 1: this case has 0 of the tile `G`, not 1 to 2",
        ),
        (
            &tangled,
            "2 2 2 1 5/S墙/G./2 2 5/2 2 5/",
            "line 5, column 1: this cell was already listed",
        ),
        (&tangled, "2 2 1 1 5/墙?/", "line 2, column 2: expected one of the tiles"),
        (&courier, "1 2 0/ST/0 0 0/", "valid"),
        (&courier, "1 2 0/ST/", "line 3, column 1: expected `0 0 0`"),
        (&courier, "1 2 0/ST/0 0 0/x/", "line 4, column 1: expected the end of the file"),
        (&courier, "1 2 0/ST /0 0 0/", "line 2, column 3: expected the end of the line"),
    ] {
        let found = statement.validate(input.replace('/', "\n").as_bytes());
        let found = found.map_or_else(|error| error.to_string(), |()| "valid".into());
        assert!(found.starts_with(expected), "{input}: {found}");
    }
}
