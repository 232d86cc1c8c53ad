//! An answer against the right one.

use super::report::excerpt;

/// Which numbers of the right answer may be missed by a millionth, absolute or relative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Inexact {
    None,
    Decimals,
    All,
}

/// The first difference between two answers, but for ASCII whitespace at the ends of lines and of
/// the whole.
pub(super) fn difference(expected: &str, given: &str, inexact: Inexact) -> Option<String> {
    let [mut expected, mut given] =
        [expected, given].map(|text| text.trim_ascii_end().lines().map(str::trim_ascii_end));
    let show = |line: Option<&str>| match line {
        None => "nothing".to_owned(),
        Some("") => "an empty line".to_owned(),
        Some(line) if line.bytes().all(|byte| byte.is_ascii_graphic()) => excerpt(line, 40),
        Some(line) => format!("{:?}", excerpt(line, 40)),
    };
    let (number, (expected, given)) = (1..)
        .map(|number| (number, (expected.next(), given.next())))
        .take_while(|(_, lines)| *lines != (None, None))
        .find(|(_, lines)| !matches!(*lines, (Some(a), Some(b)) if agree(a, b, inexact)))?;
    let place = if number > 1 { format!("line {number}: ") } else { String::new() };
    Some(format!("{place}expected {}, got {}", show(expected), show(given)))
}

fn agree(mut expected: &str, mut given: &str, inexact: Inexact) -> bool {
    const TOLERANCE: f64 = 1e-6;
    /// Neither number is exact in binary, and a miss of just the tolerance must pass.
    const ROUNDING: f64 = 1e-12;
    if inexact == Inexact::None {
        return expected == given;
    }
    while let Some(next) = expected.chars().next() {
        let lengths = match (leading_number(expected), leading_number(given)) {
            (Some((text, right)), Some((found, value))) => {
                let is_near =
                    (right - value).abs() <= (TOLERANCE + ROUNDING) * right.abs().max(1.0);
                let may_miss = inexact == Inexact::All || text.contains('.');
                (text == found || may_miss && is_near).then_some((text.len(), found.len()))
            }
            _ => given.starts_with(next).then_some((next.len_utf8(), next.len_utf8())),
        };
        let Some(lengths) = lengths else { return false };
        (expected, given) = (&expected[lengths.0..], &given[lengths.1..]);
    }
    given.is_empty()
}

/// The number that a text begins with, as written and by value.
fn leading_number(text: &str) -> Option<(&str, f64)> {
    text.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()).then_some(())?;
    let run = text.bytes().take(400).take_while(|byte| b"0123456789.eE+-".contains(byte)).count();
    let mut prefixes = (1..=run).rev().map(|end| &text[..end]).filter(|text| !text.ends_with('.'));
    prefixes.find_map(|prefix| Some((prefix, prefix.parse().ok()?)))
}

#[cfg(test)]
mod tests {
    use super::{Inexact, difference};

    #[test]
    fn only_trailing_whitespace_is_ignored() {
        for given in ["8", "8\n", "8 \t\r\n", "8\n\n \n"] {
            assert_eq!(difference("8\n", given, Inexact::None), None, "{given:?}");
        }
        for (given, reason) in [
            ("", "expected 8, got nothing"),
            ("8\u{a0}\n", "expected 8, got \"8\\u{a0}\""),
            ("8\n\u{3000}", "line 2: expected nothing, got \"\\u{3000}\""),
            ("08\n", "expected 8, got 08"),
            (" 8\n", "expected 8, got \" 8\""),
            ("\n8\n", "expected 8, got an empty line"),
            ("8\n8\n", "line 2: expected nothing, got 8"),
        ] {
            assert_eq!(difference("8\n", given, Inexact::None).as_deref(), Some(reason));
        }
    }

    #[test]
    fn only_inexact_numbers_may_miss_and_only_by_a_millionth() {
        for (expected, given, inexact, agree) in [
            ("Case 1: 1.414214 m.", "Case 1: 1.41421356 m.", Inexact::Decimals, true),
            ("0.500000", "0.500001", Inexact::Decimals, true),
            ("0.500000", "0.500002", Inexact::Decimals, false),
            ("3000000.000000", "3e+06", Inexact::Decimals, true),
            ("3.000000", "3 4", Inexact::Decimals, false),
            ("3.000000", "nan", Inexact::Decimals, false),
            ("3000000", "3000001", Inexact::Decimals, false),
            ("3", "3.0", Inexact::All, true),
            ("3.0", "3.00", Inexact::None, false),
        ] {
            assert_eq!(difference(expected, given, inexact).is_none(), agree, "{given}");
        }
    }
}
