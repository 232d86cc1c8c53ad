//! What the generators promise, whatever the seed and size.

use std::collections::HashSet;

use runepath_contest::Problem::{self, Portals, Runes, Slides};
use runepath_contest::{Case, Generator, Statement};

fn case(statement: Statement, shape: &str, side: usize, seed: u64) -> Case {
    Generator::new(statement, seed).shape(shape).unwrap().size(side).unwrap().one().case().unwrap()
}

fn text(problem: Problem, shape: &str, side: usize) -> String {
    String::from_utf8(case(Statement::of(problem), shape, side, 1).input).unwrap()
}

#[test]
fn every_shape_is_valid_at_every_size_and_beyond_only_if_it_says_so() {
    for problem in Problem::ALL {
        let strict = Statement::of(problem);
        for shape in strict.shapes() {
            let statement = strict.clone().guarantees(!shape.beyond_statement);
            for side in (*strict.sides().start()..=14).chain([31, 32, 41, 64, 77, 99, 100]) {
                let input = case(statement.clone(), &shape.name, side, side as u64).input;
                assert!(statement.validate(&input).is_ok(), "{} at {side}", shape.name);
                assert_eq!(
                    strict.validate(&input).is_err(),
                    shape.beyond_statement,
                    "{}",
                    shape.name
                );
            }
        }
    }
}

#[test]
fn a_set_holds_every_shape_and_mostly_routes() {
    for problem in Problem::ALL {
        let statement = Statement::of(problem);
        let generator = Generator::new(statement.clone(), 9).size(40).unwrap();
        let set = generator.set(20);
        let shapes: HashSet<_> = set.iter().map(|planned| &planned.shape.name).collect();
        let fair = statement.shapes().iter().filter(|shape| !shape.beyond_statement);
        assert_eq!(shapes, fair.map(|shape| &shape.name).collect());

        let cases: Vec<_> = set.iter().map(|planned| planned.case().unwrap()).collect();
        assert!(cases.iter().filter(|case| case.output == "-1\n").count() <= 4);
        assert_eq!(
            HashSet::<_>::from_iter(cases.iter().map(|case| &case.input)).len(),
            cases.len()
        );
    }
}

#[test]
fn the_worst_cases_reach_the_limits() {
    let answer = |problem, shape, side| {
        case(Statement::of(problem), shape, side, 1).output.trim().parse::<i64>().unwrap()
    };
    assert!(text(Runes, "max", 100).starts_with("100 1000\n"));
    assert!(answer(Runes, "longest", 100) > 2900);
    assert!(answer(Portals, "large-totals", 8) > u32::MAX.into());
    assert!(answer(Portals, "max-snake", 200) > 99 * 199 * 1_000_000_000);
    assert!(answer(Slides, "max-snake", 300) > 298 * 149);
    assert!(text(Slides, "relay", 60).bytes().filter(u8::is_ascii_uppercase).count() == 52);
}

/// People publish a seed in place of their data, so a change here breaks a promise.
#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    assert_eq!(text(Runes, "hops", 4), "4 5\n4 4 0\n1 3 1\n2 4 0\n3 4 0\n1 1 0\n");
    assert_eq!(text(Portals, "random", 3), "3 3 9\n24 0 0\n0 0 0\n0 0 0\n");
    assert_eq!(text(Slides, "relay", 5), "5 5\n#####\n=.E##\n#.#E#\n#.#@#\n#####\n");
    assert_ne!(
        case(Statement::of(Runes), "random", 9, 1),
        case(Statement::of(Runes), "random", 9, 2)
    );
}
