//! Random cases, and running a test over many of them.

mod build;
mod case;
mod edit;
mod mix;
mod print;
mod random;
mod shapes;
mod shrink;

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, set_hook, take_hook};
use std::sync::Once;

pub use build::{build, tile};
pub use case::{Case, Trial};
pub use mix::{Size, pick};

/// Runs `test` on `count` random cases, and on failure shows the smallest like it that fails.
///
/// `test` says whether its query had an answer: a run made mostly of "no route" would prove little.
pub fn for_cases(count: u64, size: Size, test: impl Fn(&Trial) -> bool) {
    let rounds: u64 = std::env::var("RUNEPATH_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let name = std::thread::current().name().unwrap_or_default().to_owned();
    let salt =
        name.bytes().fold(0_u64, |salt, byte| salt.wrapping_mul(31).wrapping_add(byte.into()));
    let mut answered = 0;
    for number in 0..count * rounds {
        let case = Case::random(salt.wrapping_add(number), size);
        let Some(has_answer) = quietly(|| test(&case.trial().unwrap())) else {
            let fails =
                |case: &Case| quietly(|| case.trial().is_ok_and(|trial| test(&trial))).is_none();
            let small = shrink::shrink(case, fails);
            println!("case {number}, shrunk:\n{small}");
            test(&small.trial().unwrap());
            panic!("case {number} fails only sometimes");
        };
        answered += u64::from(has_answer);
    }
    assert!(answered * 3 > count * rounds, "only {answered} cases had an answer");
}

/// The result of `job`, or `None`, without a word, if it panics.
fn quietly<T>(job: impl FnOnce() -> T) -> Option<T> {
    thread_local!(static QUIET: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = take_hook();
        set_hook(Box::new(move |panic| {
            if !QUIET.get() {
                report(panic);
            }
        }));
    });
    QUIET.set(true);
    let result = catch_unwind(AssertUnwindSafe(job));
    QUIET.set(false);
    result.ok()
}
