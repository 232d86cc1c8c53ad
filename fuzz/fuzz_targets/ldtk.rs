#![no_main]

use runepath_formats::Format;

libfuzzer_sys::fuzz_target!(|text: &str| runepath_fuzz::map(Format::Ldtk, text));
