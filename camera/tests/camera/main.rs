//! Every kind of source, against files and loopback servers that the tests make.
#![cfg(test)]

mod origins;
mod phone;
mod photos;
mod streams;
#[cfg(feature = "ffmpeg")]
mod videos;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use sonor_camera::{Cause, Feed, Frame, Source};

/// Long enough for a loaded machine. A passing test never waits this long.
const DEADLINE: Duration = Duration::from_mins(1);
const QUARTERS: [[u8; 3]; 4] = [[220, 30, 30], [30, 200, 30], [30, 30, 220], [200, 200, 200]];

/// A picture with a colour in each quarter, so that any turn, flip or swap of channels shows.
fn card(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| QUARTERS[(y * 2 / height * 2 + x * 2 / width) as usize].into())
}

fn is_card(image: &RgbImage) -> bool {
    [(1, 1), (3, 1), (1, 3), (3, 3)].into_iter().zip(QUARTERS).all(|((x, y), colour)| {
        let pixel = image[(image.width() * x / 4, image.height() * y / 4)];
        pixel.0.into_iter().zip(colour).all(|(seen, drawn)| seen.abs_diff(drawn) < 25)
    })
}

fn jpeg(image: &RgbImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    JpegEncoder::new(&mut bytes).encode_image(image).unwrap();
    bytes
}

/// Runs a command line whose arguments hold no spaces.
fn run(folder: &Path, line: &str) {
    let mut words = line.split_whitespace();
    let output = Command::new(words.next().unwrap()).args(words).current_dir(folder).output().expect(line);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
}

fn wait_for<T>(source: &mut dyn Source, wanted: impl Fn(Feed) -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        assert!(began.elapsed() < DEADLINE, "the source never gave what was expected");
        if let Some(found) = wanted(source.poll().unwrap()) {
            return found;
        }
    }
}

fn frame_of_width(source: &mut dyn Source, width: u32) -> Frame {
    wait_for(source, |feed| match feed {
        Feed::Frame(frame) if frame.image.width() == width => Some(frame),
        _ => None,
    })
}

fn interruption(source: &mut dyn Source) -> Cause {
    wait_for(source, |feed| if let Feed::Interrupted(why) = feed { Some(why.cause()) } else { None })
}
