#![no_main]

use runepath_formats::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| runepath_fuzz::raster(Format::Npy, bytes));
