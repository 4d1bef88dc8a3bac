//! Sentences under a picture.

use ab_glyph::FontRef;
use image::{Rgb, RgbImage, imageops};
use imageproc::drawing::{draw_text_mut, text_size};

const PAPER: Rgb<u8> = Rgb([255, 252, 245]);
const INK: Rgb<u8> = Rgb([45, 35, 25]);
const WARNING: Rgb<u8> = Rgb([170, 30, 20]);
/// The height of the text: as a share of the picture's width, and at least, in pixels.
const TEXT: (u32, u32) = (44, 14);

/// `picture` above its `warnings` and its `findings`, each from a new line.
pub fn captioned(picture: &RgbImage, warnings: &[String], findings: &[String]) -> RgbImage {
    let Ok(font) = FontRef::try_from_slice(notosans::BOLD_TTF) else { return picture.clone() };
    let size = (picture.width() / TEXT.0).max(TEXT.1);
    let fits = |line: &str| text_size(size as f32, &font, line).0 + size <= picture.width();
    let sentences = warnings.iter().map(|it| (it, WARNING)).chain(findings.iter().map(|it| (it, INK)));
    let lines: Vec<(String, Rgb<u8>)> = sentences
        .flat_map(|(sentence, colour)| wrapped(sentence, fits).into_iter().map(move |line| (line, colour)))
        .collect();
    let top = |line: usize| picture.height() + size / 2 + line as u32 * (size + size / 8);
    let mut page = RgbImage::from_pixel(picture.width(), top(lines.len()) + size / 2, PAPER);
    imageops::replace(&mut page, picture, 0, 0);
    for (index, (line, colour)) in lines.iter().enumerate() {
        draw_text_mut(&mut page, *colour, (size / 2) as i32, top(index) as i32, size as f32, &font, line);
    }
    page
}

fn wrapped(sentence: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        match lines.last_mut().filter(|line| fits(&format!("{line} {word}"))) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}
