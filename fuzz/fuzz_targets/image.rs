#![no_main]

use runepath_formats::{Format, Options, parse_bytes};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = parse_bytes(bytes, &Options { format: Some(Format::Image), ..Options::default() });
});
