//! Text from outside: read from a file, and shown in a message.

/// Characters of a rejected line or value that are quoted back.
const QUOTED: usize = 60;
/// Characters of anything that is put into a message, at most.
const LONGEST: usize = 1000;

/// A text file as editors save it: UTF-8, or with a byte order mark UTF-16.
pub fn decode_text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// The beginning of something that was rejected, to quote back.
pub fn excerpt(text: &str) -> String {
    cut(text, QUOTED)
}

/// Text that can't command a terminal or flood it: control characters are spelt out.
pub fn printable(text: &str) -> String {
    let spelt = |letter: char| if letter.is_control() { letter.escape_debug().collect() } else { String::from(letter) };
    cut(text, LONGEST).chars().map(spelt).collect()
}

fn cut(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}
