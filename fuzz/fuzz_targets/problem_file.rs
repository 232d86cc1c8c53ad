#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| runepath_fuzz::problem_file(text));
