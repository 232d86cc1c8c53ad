#![no_main]

use runepath_formats::queries::Queries;

libfuzzer_sys::fuzz_target!(|text: &str| drop(Queries::parse(text)));
