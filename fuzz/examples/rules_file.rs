#![no_main]

use sonor_report::{read_rules, write_rules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(rules) = read_rules(bytes) {
        read_rules(write_rules(&rules).as_bytes()).expect("rules that were accepted can be saved and read again");
    }
});
