//! The head of an HTTP message, for the stream's client and the phone's server alike.

use std::io::{self, BufRead};

/// Headers in a head, at most.
pub const MOST_HEADERS: usize = 64;
/// Bytes in a head, at most.
const MOST_BYTES: u64 = 16 << 10;

/// Reads through the empty line that ends a head, and no further.
pub fn read(input: impl BufRead) -> io::Result<Vec<u8>> {
    let (mut input, mut head) = (input.take(MOST_BYTES), Vec::new());
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        if input.read_until(b'\n', &mut head)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    Ok(head)
}

/// What the headers called `name` say, joined by commas. Empty where there is none.
pub fn value(headers: &[httparse::Header], name: &str) -> String {
    let named = headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
    named.map(|header| String::from_utf8_lossy(header.value)).collect::<Vec<_>>().join(", ")
}
