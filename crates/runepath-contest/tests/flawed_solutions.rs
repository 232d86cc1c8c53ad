//! Proof that the generators bite and that the shrinker shrinks: solutions with the mistakes that
//! people make must be caught, and right ones must pass. Needs a C++ compiler, `c++` or `$CXX`.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;

use runepath_contest::Verdict::{self, Accepted, RuntimeError, TimeLimit, WrongAnswer};
use runepath_contest::{
    Comparison, Finding, Generator, Interrupt, Judge, Problem, Solution, Statement, Stress,
};
use tempfile::TempDir;

/// A mistake in `solutions/`, how it fails, and the most cells that its counterexample may have.
type Flaw = (&'static str, Verdict, usize);

const RUNES: &[Flaw] = &[
    ("bridges-twice-at-goal", WrongAnswer, 2 * 2),
    ("bridges-in-a-row", WrongAnswer, 2 * 2),
    ("blank-goal-unreachable", WrongAnswer, 2 * 2),
    ("blank-goal-from-left-only", WrongAnswer, 2 * 2),
    ("bridge-fits-both-colours", WrongAnswer, 2 * 2),
    ("start-listed-first", WrongAnswer, 2 * 2),
    ("goal-seen-only-on-entry", WrongAnswer, 1),
    ("prints-infinity", WrongAnswer, 2 * 2),
    ("first-visit-is-final", WrongAnswer, 3 * 3),
    ("right-and-down-only", WrongAnswer, 6 * 6),
    ("infinity-too-small", WrongAnswer, 100 * 100),
    ("ties-not-pruned", TimeLimit, 2 * 2),
];

const RUNES_BY_HOPS: &[Flaw] = &[
    ("no-hop-down-and-left", WrongAnswer, 7 * 7),
    ("no-hop-left", WrongAnswer, 7 * 7),
    ("no-hop-up", WrongAnswer, 8 * 8),
    ("no-hop-up-and-left", WrongAnswer, 12 * 12),
];

const PORTALS: &[Flaw] = &[
    ("32-bit-product", WrongAnswer, 2 * 3),
    ("infinity-too-small", WrongAnswer, 2 * 2),
    ("always-jumps", WrongAnswer, 2 * 2),
    ("portal-underfoot-missed", WrongAnswer, 2 * 2),
    ("nearest-portal", WrongAnswer, 2 * 4),
    ("portals-block-walking", WrongAnswer, 2 * 2),
    ("gives-up-without-a-walk", WrongAnswer, 2 * 2),
    ("far-side-unchecked", WrongAnswer, 2 * 2),
    ("rows-and-columns-swapped", WrongAnswer, 2 * 3),
    ("never-turns-back", WrongAnswer, 3 * 5),
];

const SLIDES: &[Flaw] = &[
    ("slides-are-optional", WrongAnswer, 4 * 5),
    ("sliding-takes-a-step", WrongAnswer, 4 * 4),
    ("marks-both-ends", WrongAnswer, 4 * 5),
    ("ends-never-in-line", WrongAnswer, 4 * 5),
    ("forgets-slide-z", WrongAnswer, 4 * 5),
    ("top-and-left-edges-cut", WrongAnswer, 3 * 3),
    ("landings-never-marked", RuntimeError, 30 * 30),
    ("queue-too-short", RuntimeError, 300 * 300),
];

struct Compiled {
    statement: Statement,
    program: PathBuf,
    _folder: TempDir,
}

impl Compiled {
    fn new(problem: Problem, name: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let program = folder.path().join(name);
        let source = format!("{}/tests/solutions/{name}.cpp", env!("CARGO_MANIFEST_DIR"));
        let mut compiler = Command::new(std::env::var_os("CXX").unwrap_or("c++".into()));
        compiler.args(["-std=c++14", "-O1", "-w", &source, "-o"]).arg(&program);
        assert!(compiler.status().expect("a C++ compiler is needed").success());
        Self { statement: Statement::of(problem), program, _folder: folder }
    }

    fn stress(&self, flaw: &str) -> Stress {
        let solution = Solution::new(&[&self.program, Path::new(flaw)], None).unwrap();
        let limits = self.statement.limits();
        let judge = Judge {
            solution,
            limits,
            comparison: Comparison::Exact,
            threads: 2,
            interrupt: Interrupt::default(),
        };
        Stress { generator: Generator::new(self.statement.clone(), 1), judge, rounds: 1000 }
    }
}

fn stress_catches_and_shrinks(solution: &Compiled, flaws: &[Flaw]) {
    for &(flaw, verdict, most_cells) in flaws {
        let Finding::Failure(found) = solution.stress(flaw).run(|_| {}).unwrap() else {
            panic!("{flaw} was not caught");
        };
        let input = String::from_utf8_lossy(&found.case.input);
        assert_eq!(found.report.verdict, verdict, "{flaw} on\n{input}");
        assert!(found.size.0 * found.size.1 <= most_cells, "{flaw} was left at\n{input}");
        assert!(found.round <= 200, "{flaw} survived the first lap");
        assert!(found.repeats, "{flaw} on\n{input}");

        solution.statement.validate(&found.case.input).unwrap();
        let right = solution.stress("").judge.run(&found.case.input, &found.case.output).unwrap();
        assert_eq!(right.verdict, Accepted, "the right solution is blamed on\n{input}");
    }
}

fn default_set_fails_only_the_flawed(solution: &Compiled, flaws: &[Flaw]) {
    let mut surviving: Vec<_> = flaws.iter().map(|&(flaw, ..)| flaw).collect();
    for planned in Generator::new(solution.statement.clone(), 1).set(20) {
        let case = planned.case().unwrap();
        let verdict =
            |flaw| solution.stress(flaw).judge.run(&case.input, &case.output).unwrap().verdict;
        assert_eq!(verdict(""), Accepted, "on {}", planned.shape.name);
        surviving.retain(|&flaw| verdict(flaw) == Accepted);
    }
    assert_eq!(surviving, [""; 0]);
}

fn right_solution_passes_stress(solution: &Compiled) {
    // The default set has already tried it at full size.
    let mut stress = Stress { rounds: 200, ..solution.stress("") };
    stress.generator = stress.generator.size(60).unwrap();
    match stress.run(|_| {}).unwrap() {
        Finding::Nothing(tried) => assert_eq!((tried.rounds, tried.largest), (200, (60, 60))),
        Finding::Failure(found) => panic!("{found:?}"),
    }
}

fn check(problem: Problem, name: &str, flaws: &[Flaw]) {
    let solution = Compiled::new(problem, name);
    stress_catches_and_shrinks(&solution, flaws);
    default_set_fails_only_the_flawed(&solution, flaws);
    right_solution_passes_stress(&solution);
}

#[test]
fn runes() {
    check(Problem::Runes, "runes", RUNES);
}

#[test]
fn runes_by_hops() {
    check(Problem::Runes, "runes_hops", RUNES_BY_HOPS);
}

#[test]
fn portals() {
    check(Problem::Portals, "portals", PORTALS);
}

#[test]
fn slides() {
    check(Problem::Slides, "slides", SLIDES);
}

#[test]
fn the_first_failure_does_not_depend_on_the_threads() {
    let solution = Compiled::new(Problem::Slides, "slides");
    let [alone, together] = [1, 5].map(|threads| {
        let mut stress = solution.stress("slides-are-optional");
        stress.judge.threads = threads;
        match stress.run(|_| {}).unwrap() {
            Finding::Failure(found) => (found.round, found.shape, found.first_size),
            Finding::Nothing(tried) => panic!("{tried:?}"),
        }
    });
    assert_eq!(alone, together);
}
