#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| spielwerk_fuzz::adapters::dxp(bytes));
