#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sonor_camera::fuzz::raw_frame(bytes));
