//! A frame's uncompressed bytes as red, green and blue.

use std::array::from_fn;
use std::sync::LazyLock;

use image::RgbImage;

/// How a frame's pixels are laid out in its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Encoding {
    /// Pairs of pixels as Y, U, Y, V.
    Yuyv,
    /// Pairs of pixels as U, Y, V, Y.
    Uyvy,
    /// A plane of Y, then one of U and V in turn at half the size.
    Nv12,
    /// A plane of Y, then one of U and one of V at half the size. Virtual cameras send it.
    Yu12,
    /// Red, green, blue.
    Rgb,
    /// Blue, green, red.
    Bgr,
    /// Blue, green, red and a byte to spare.
    Bgra,
    /// Red, green, blue and a byte to spare. A browser draws in it.
    Rgba,
    /// A JPEG. It comes last, being the only one that smears edges.
    Mjpeg,
}

/// Where the rows are in a frame's bytes.
#[derive(Clone, Copy)]
pub struct Layout {
    /// What they hold.
    pub encoding: Encoding,
    /// Bytes from one row to the next.
    pub stride: usize,
    /// Rows in the first plane, padding included.
    pub rows: usize,
}

impl Layout {
    /// Fills `image` from `bytes`, which must hold all its rows.
    // The page's caller is compiled for size, which would make these loops twice as slow.
    #[inline(never)]
    pub fn convert(self, bytes: &[u8], image: &mut RgbImage) {
        let width = image.width() as usize;
        for (y, row) in image.chunks_exact_mut(width * 3).enumerate() {
            convert_row(self, bytes, y, row.as_chunks_mut().0);
        }
    }
}

fn convert_row(Layout { encoding, stride, rows }: Layout, bytes: &[u8], y: usize, out: &mut [[u8; 3]]) {
    let row = &bytes[y * stride..][..stride];
    let chroma = &bytes[rows * stride..];
    let quads = row.as_chunks::<4>().0.iter();
    let lumas = row.as_chunks::<2>().0.iter();
    match encoding {
        Encoding::Yuyv => fill_pairs(out, quads.map(|&[left, u, right, v]| ([left, right], u, v))),
        Encoding::Uyvy => fill_pairs(out, quads.map(|&[u, left, v, right]| ([left, right], u, v))),
        Encoding::Nv12 => {
            let colours = chroma[y / 2 * stride..].as_chunks::<2>().0;
            fill_pairs(out, lumas.zip(colours).map(|(&lumas, &[u, v])| (lumas, u, v)));
        }
        Encoding::Yu12 => {
            let [us, vs] = [y / 2, rows.div_ceil(2) + y / 2].map(|row| &chroma[row * (stride / 2)..]);
            fill_pairs(out, lumas.zip(us).zip(vs).map(|((&lumas, &u), &v)| (lumas, u, v)));
        }
        Encoding::Rgb => out.copy_from_slice(&row.as_chunks().0[..out.len()]),
        Encoding::Bgr => out.iter_mut().zip(row.as_chunks().0).for_each(|(pixel, &[b, g, r])| *pixel = [r, g, b]),
        Encoding::Bgra => out.iter_mut().zip(quads).for_each(|(pixel, &[b, g, r, _])| *pixel = [r, g, b]),
        Encoding::Rgba => out.iter_mut().zip(quads).for_each(|(pixel, &[r, g, b, _])| *pixel = [r, g, b]),
        Encoding::Mjpeg => {}
    }
}

/// Fills a row from pairs of pixels that share a colour, by BT.601 in its limited range, in 256ths.
fn fill_pairs(out: &mut [[u8; 3]], pairs: impl Iterator<Item = ([u8; 2], u8, u8)>) {
    // A browser looks a level up nearly twice as fast as it clamps one.
    const BLACK: i32 = 384;
    static LEVELS: LazyLock<[u8; 1024]> = LazyLock::new(|| from_fn(|at| (at as i32 - BLACK).clamp(0, 255) as u8));
    let (levels, (whole, odd)) = (&*LEVELS, out.as_chunks_mut::<2>());
    for (pixels, (lumas, u, v)) in whole.iter_mut().zip(pairs) {
        let (u, v) = (i32::from(u) - 128, i32::from(v) - 128);
        let tints = [409 * v, -100 * u - 208 * v, 516 * u].map(|tint| tint + 128 + 256 * BLACK - 298 * 16);
        *pixels = lumas.map(|luma| tints.map(|tint| levels[((298 * i32::from(luma) + tint) >> 8) as usize % 1024]));
    }
    if let ([.., [_, neighbour]], [last]) = (whole, odd) {
        *last = *neighbour;
    }
}
