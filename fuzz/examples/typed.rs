#![no_main]

use sonor_core::{BoardSize, Ruling};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(size) = text.parse::<BoardSize>() {
        assert!(size.width.is_finite() && size.to_string().parse::<BoardSize>().is_ok());
    }
    text.parse::<Ruling>().ok();
});
