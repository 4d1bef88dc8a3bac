//! What Chromium's camera sees: a video of one frame, which it reads over and over while the test draws on it.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use image::RgbImage;

const FRAMES_A_SECOND: u32 = 10;

pub struct Viewfinder {
    path: PathBuf,
    file: File,
    shown_at: Instant,
}

impl Viewfinder {
    pub fn new(folder: &Path, first: &RgbImage) -> Self {
        let path = folder.join("view.y4m");
        let mut file = File::create(&path).unwrap();
        file.write_all(&y4m(first)).unwrap();
        Self { path, file, shown_at: Instant::now() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Shows a picture of the same size, once the last has had its time.
    pub fn show(&mut self, picture: &RgbImage) {
        let bytes = y4m(picture);
        thread::sleep((Duration::from_secs(1) / FRAMES_A_SECOND).saturating_sub(self.shown_at.elapsed()));
        self.file.rewind().unwrap();
        self.file.write_all(&bytes).unwrap();
        self.shown_at = Instant::now();
    }
}

/// A plane of Y, then U and V at half the size, by BT.601 in its limited range.
fn y4m(picture: &RgbImage) -> Vec<u8> {
    let (width, height) = picture.dimensions();
    let mut bytes = format!("YUV4MPEG2 W{width} H{height} F{FRAMES_A_SECOND}:1 Ip C420jpeg\nFRAME\n").into_bytes();
    for (side, [red, green, blue], zero) in
        [(1, [66, 129, 25], 16), (2, [-38, -74, 112], 128), (2, [112, -94, -18], 128)]
    {
        let level = |x: u32, y: u32| {
            let [r, g, b] = picture[(x, y)].0.map(i32::from);
            red * r + green * g + blue * b
        };
        for y in 0..height / side {
            bytes.extend((0..width / side).map(|x| {
                let sum: i32 = (0..side * side).map(|at| level(x * side + at % side, y * side + at / side)).sum();
                (zero + ((sum / (side * side) as i32 + 128) >> 8)) as u8
            }));
        }
    }
    bytes
}
