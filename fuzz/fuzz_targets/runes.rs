#![no_main]

use runepath_formats::contest::Problem;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| runepath_fuzz::contest(Problem::Runes, bytes));
