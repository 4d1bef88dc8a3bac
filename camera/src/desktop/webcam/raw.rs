//! A webcam's bytes to a picture, without trusting what it says that they are.

use image::RgbImage;

use super::{Encoding, Mode};
use crate::Layout;
use crate::desktop::{jpeg, pixels};

/// Bytes by which a row may be padded.
const MOST_ROW_PADDING: usize = 256;
/// Bytes by which a buffer may be padded: to a whole page of memory.
const MOST_END_PADDING: usize = 4096;
/// Some drivers round a plane's rows up to a multiple of this.
const ROW_BLOCK: usize = 16;

/// The picture in `bytes`, or `None` where the frame is damaged.
pub fn decode(mode: Mode, bytes: &[u8]) -> Option<RgbImage> {
    if mode.encoding == Encoding::Mjpeg {
        return jpeg::decode_frame(bytes);
    }
    if !pixels::is_frame_size(mode.width, mode.height) {
        return None;
    }
    let (width, height) = (mode.width as usize, mode.height as usize);
    // macOS may send another encoding than was asked for, which only the exact length gives away.
    let others = [Encoding::Yuyv, Encoding::Nv12, Encoding::Bgra].into_iter().filter(|_| cfg!(target_os = "macos"));
    let found = [mode.encoding].into_iter().chain(others).find_map(|it| layout(it, width, height, bytes.len()));
    let Some(layout) = found else {
        return bytes.starts_with(&[0xFF, 0xD8]).then(|| jpeg::decode_frame(bytes))?;
    };
    let mut image = RgbImage::new(mode.width, mode.height);
    layout.convert(bytes, &mut image)?;
    Some(pixels::shrink(image))
}

/// The layout, tight or padded, that accounts for `length` bytes.
fn layout(encoding: Encoding, width: usize, height: usize, length: usize) -> Option<Layout> {
    let even_width = width.next_multiple_of(2);
    let (tight, planar) = match encoding {
        Encoding::Nv12 | Encoding::Yu12 => (even_width, true),
        Encoding::Yuyv | Encoding::Uyvy => (even_width * 2, false),
        Encoding::Rgb | Encoding::Bgr => (width * 3, false),
        Encoding::Bgra | Encoding::Rgba => (width * 4, false),
        Encoding::Mjpeg => return None,
    };
    let all_rows = |rows: usize| if planar { rows + rows.div_ceil(2) } else { rows };
    let padded = [height, height.next_multiple_of(ROW_BLOCK)].into_iter().find_map(|rows| {
        let stride = length / all_rows(rows);
        let fits = length.is_multiple_of(all_rows(rows)) && (tight..=tight + MOST_ROW_PADDING).contains(&stride);
        fits.then_some(Layout { encoding, stride, rows })
    });
    let spare = length.checked_sub(tight * all_rows(height))?;
    padded.or((spare < MOST_END_PADDING).then_some(Layout { encoding, stride: tight, rows: height }))
}

#[cfg(test)]
mod tests {
    use super::Encoding::{Bgr, Bgra, Nv12, Rgb, Uyvy, Yu12, Yuyv};
    use super::*;

    const WIDTH: usize = 32;
    const HEIGHT: usize = 20;

    fn mode(encoding: Encoding) -> Mode {
        Mode { encoding, width: WIDTH as u32, height: HEIGHT as u32, interval: (1, 30) }
    }

    /// A plane whose top left quarter repeats `red` and the rest `blue`, with `padding` bytes after each row.
    fn plane(red: &[u8], blue: &[u8], repeats: usize, rows: usize, padding: usize) -> Vec<u8> {
        let row = |left: &[u8]| [left.repeat(repeats / 2), blue.repeat(repeats / 2), vec![0; padding]].concat();
        [row(red).repeat(rows / 2), row(blue).repeat(rows / 2)].concat()
    }

    fn frames(padding: usize) -> [(Encoding, Vec<u8>); 7] {
        let packed = |red: &[u8], blue: &[u8], repeats| plane(red, blue, repeats, HEIGHT, padding);
        let half = |red: &[u8], blue: &[u8], padding| plane(red, blue, WIDTH / 2, HEIGHT / 2, padding);
        let luma = packed(&[81], &[41], WIDTH);
        [
            (Yuyv, packed(&[81, 90, 81, 240], &[41, 240, 41, 110], WIDTH / 2)),
            (Uyvy, packed(&[90, 81, 240, 81], &[240, 41, 110, 41], WIDTH / 2)),
            (Nv12, [luma.clone(), half(&[90, 240], &[240, 110], padding)].concat()),
            (Yu12, [luma, half(&[90], &[240], padding / 2), half(&[240], &[110], padding / 2)].concat()),
            (Rgb, packed(&[255, 0, 0], &[0, 0, 255], WIDTH)),
            (Bgr, packed(&[0, 0, 255], &[255, 0, 0], WIDTH)),
            (Bgra, packed(&[0, 0, 255, 9], &[255, 0, 0, 9], WIDTH)),
        ]
    }

    #[test]
    fn every_encoding_gives_the_same_picture_tight_or_padded() {
        let expected = plane(&[255, 0, 0], &[0, 0, 255], WIDTH, HEIGHT, 0);
        for (row_padding, end_padding) in [(0, 0), (32, 0), (0, 37)] {
            for (encoding, bytes) in frames(row_padding) {
                let image = decode(mode(encoding), &[bytes, vec![0; end_padding]].concat()).unwrap();
                assert!(image.iter().zip(&expected).all(|(a, b)| a.abs_diff(*b) <= 1), "{encoding:?} {row_padding}");
            }
        }
    }

    #[test]
    fn nv12_with_padded_planes_finds_its_colours() {
        let chroma = [90, 240].repeat(WIDTH / 2 * 16);
        let image = decode(mode(Nv12), &[vec![81; WIDTH * HEIGHT], vec![0; WIDTH * 12], chroma].concat()).unwrap();
        assert!(image.pixels().all(|pixel| pixel.0 == [255, 0, 0]));
    }

    #[test]
    fn a_frame_of_the_wrong_length_is_refused() {
        for (encoding, bytes) in frames(0) {
            assert!(decode(mode(encoding), &bytes[1..]).is_none());
            assert!(decode(mode(encoding), &bytes.repeat(20)).is_none());
        }
    }
}
