//! A shaking camera and changing light, as a warp and a gain of the finished picture. That is cheap, but has no parallax.

use glam::Vec2;
use image::RgbImage;

use crate::scene::Unsteadiness;

/// Pixels of a row that are shifted as one. Within them the shift varies by about a tenth of a pixel.
const RUN: usize = 16;
/// Rows that share their shifts and their light.
const ROWS: usize = 4;
/// Fixed-point weights count up to this.
const WHOLE: u16 = 256;

fn place(x: usize, y: usize, (width, height): (usize, usize)) -> Vec2 {
    (Vec2::new(x as f32, y as f32) - Vec2::new(width as f32, height as f32) / 2.0) / width as f32
}

/// Where the shift leaves the picture, its edge is repeated.
pub fn shake(steady: &RgbImage, unsteadiness: &Unsteadiness) -> RgbImage {
    let size @ (width, height) = (steady.width() as usize, steady.height() as usize);
    let mut shaken = RgbImage::new(steady.width(), steady.height());
    // The shift is so smooth that a coarse lattice holds it.
    let lattice =
        |y: usize| (0..width).step_by(RUN).map(move |x| unsteadiness.shift(place(x + RUN / 2, y, size)) * width as f32);
    let mut below: Vec<Vec2> = lattice(0).collect();
    for (band, rows) in shaken.chunks_mut(3 * width * RUN).enumerate() {
        let above = std::mem::replace(&mut below, lattice((band + 1) * RUN).collect());
        for (down, row) in rows.chunks_mut(3 * width).enumerate() {
            for (index, run) in row.chunks_mut(3 * RUN).enumerate() {
                let shift = above[index].lerp(below[index], down as f32 / RUN as f32);
                let most = Vec2::new((width - run.len() / 3) as f32, (height - 1) as f32) - 0.001;
                let from =
                    (Vec2::new((index * RUN) as f32, (band * RUN + down) as f32) + shift).clamp(Vec2::ZERO, most);
                sample(run, steady, from);
            }
        }
    }
    shaken
}

/// Fills `run` with the pixels from a place between pixels onward.
fn sample(run: &mut [u8], picture: &RgbImage, from: Vec2) {
    let (x, y, stride) = (from.x as usize, from.y as usize, 3 * picture.width() as usize);
    let [right, down] = [from.x - x as f32, from.y - y as f32].map(|share| (share * f32::from(WHOLE)) as u16);
    let mix = |a: u16, b: u16, share: u16| (a * (WHOLE - share) + b * share + WHOLE / 2) / WHOLE;
    let [a, b, c, d] =
        [0, 3, stride, stride + 3].map(|offset| &picture.as_raw()[y * stride + 3 * x + offset..][..run.len()]);
    for (index, value) in run.iter_mut().enumerate() {
        *value =
            mix(mix(a[index].into(), b[index].into(), right), mix(c[index].into(), d[index].into(), right), down) as u8;
    }
}

pub fn relight(picture: &mut RgbImage, unsteadiness: &Unsteadiness) {
    /// The gain that stands for 1. Half of [`WHOLE`] leaves room to brighten.
    const UNIT: f32 = 128.0;
    let size @ (width, _) = (picture.width() as usize, picture.height() as usize);
    let (mut gains, mut glows) = (vec![[0u16; 3]; width], vec![[0u16; 3]; width]);
    for (band, rows) in picture.chunks_mut(3 * width * ROWS).enumerate() {
        let light = |x: usize| {
            let (gain, glow) = unsteadiness.light(place(x, band * ROWS, size));
            (gain * UNIT).extend(255.0 * glow) + 0.5
        };
        let mut right = light(0);
        for (index, (gains, glows)) in gains.chunks_mut(4 * RUN).zip(glows.chunks_mut(4 * RUN)).enumerate() {
            let left = std::mem::replace(&mut right, light((index + 1) * 4 * RUN));
            for (step, (gains, glows)) in gains.chunks_mut(ROWS).zip(glows.chunks_mut(ROWS)).enumerate() {
                let [red, green, blue, glow] =
                    left.lerp(right, step as f32 / RUN as f32).to_array().map(|it| it as u16);
                gains.fill([red, green, blue]);
                glows.fill([glow; 3]);
            }
        }
        for row in rows.chunks_mut(3 * width) {
            for ((value, gain), glow) in row.iter_mut().zip(gains.as_flattened()).zip(glows.as_flattened()) {
                *value = (u16::from(*value) * gain / UNIT as u16 + glow).min(255) as u8;
            }
        }
    }
}
