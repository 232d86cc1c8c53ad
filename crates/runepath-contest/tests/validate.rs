//! Each fault that `validate` knows, with its place.

use runepath_contest::Problem::{self, Portals, Runes, Slides};
use runepath_contest::Statement;

/// An input with `/` for a line break, and the start of its fault.
type Faulty = (Problem, &'static str, &'static str);

fn fault(problem: Problem, guarantees: bool, input: &str) -> Option<String> {
    let result =
        Statement::of(problem).guarantees(guarantees).validate(input.replace('/', "\n").as_bytes());
    result.err().map(|error| error.in_file("f").to_string())
}

#[track_caller]
fn check(guarantees: bool, (problem, input, expected): Faulty) {
    let fault = fault(problem, guarantees, input).unwrap_or_default();
    let (place, words) = expected.split_once(' ').unwrap();
    assert!(
        fault.starts_with(&format!("f:{place}: ")) && fault.contains(words),
        "{input}: {fault}"
    );
}

#[test]
fn inputs_at_the_edges_are_valid() {
    for (problem, input) in [
        (Runes, "1 1/1 1 1/"),
        (Runes, "100 2/100 100 0/1 1 0/"),
        (Portals, "2 2 1000000000/1000000000 -1/-1 0/"),
        (Slides, "3 5/###=#/#@ZZ#/#####/"),
    ] {
        assert_eq!(fault(problem, true, input), None);
    }
}

#[test]
fn the_format_and_the_limits_always_hold() {
    for faulty in [
        (Runes, "", "1:1 found the end of the file"),
        (Runes, "1 1\r/1 1 0\r/", "1:4 CRLF"),
        (Runes, "\u{feff}1 1/1 1 0/", "1:1 byte order mark"),
        (Runes, "1  1/1 1 0/", "1:3 found a space"),
        (Runes, "1\t1/1 1 0/", "1:2 found a tab"),
        (Runes, "1 1/1 1 0 /", "2:6 found a space"),
        (Runes, "1 1/1 1 0", "2:6 found the end of the file"),
        (Runes, "1 1/1 1 0//", "3:1 found an empty line"),
        (Runes, "01 1/1 1 0/", "1:1 found `01`"),
        (Runes, "1 1/1 1 -0/", "2:5 found `-0`"),
        (Runes, "101 1/1 1 0/", "1:1 1 to 100"),
        (Runes, "50 1001/", "1:4 1 to 1000"),
        (Runes, "2 1/1 3 0/", "2:3 a column, 1 to 2"),
        (Runes, "2 1/1 1 2/", "2:5 a colour"),
        (Runes, "2 2/1 1 0/", "3:1 found the end of the file"),
        (Portals, "1 2 1/0 0/", "1:1 2 to 2000"),
        (Portals, "2 2 0/0 0/0 0/", "1:5 price of a step"),
        (Portals, "2 2 1/0 -2/0 0/", "2:3 found `-2`"),
        (Portals, "2 2 1/0 1.5/0 0/", "2:3 found `1.5`"),
        (Portals, "2 2 1/0 99999999999999999999/0 0/", "2:3 -1 to 1000000000"),
        (Portals, "2 2 1/0 0 0 0/", "2:4 expected the end of the line"),
        (Slides, "301 3/", "1:1 2 to 300"),
        (Slides, "3 4/#=##/#@a#/####/", "3:3 capital letter"),
        (Slides, "3 3/#=#/#@/###/", "3:3 found the end of the line"),
        (Slides, "3 6/#=####/#@AAA#/######/", "3:5 third end"),
    ] {
        check(true, faulty);
        check(false, faulty);
    }
}

#[test]
fn guarantees_hold_unless_lifted() {
    for faulty @ (problem, input, _) in [
        (Runes, "2 1/2 2 0/", "1:1 not coloured"),
        (Runes, "2 2/1 1 0/1 1 0/", "3:1 already listed on line 2"),
        (Portals, "2 2 1/-1 0/0 0/", "2:1 is a wall"),
        (Portals, "2 2 1/0 0/0 -1/", "3:3 is a wall"),
        (Slides, "3 3/#=#/#@./###/", "3:3 border is open"),
        (Slides, "3 4/####/#@=#/####/", "3:3 not on the border"),
        (Slides, "3 3/#=#/#.#/###/", "1:1 no start"),
        (Slides, "3 3/#=#/#@#/#=#/", "4:2 second exit"),
        (Slides, "3 4/#=##/#@A#/####/", "3:3 only this end"),
        (Slides, "3 3/=##/#@#/###/", "2:1 no route"),
    ] {
        check(true, faulty);
        assert_eq!(fault(problem, false, input), None);
    }
}
