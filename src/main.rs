//! The `sonor` program.

fn main() {}
