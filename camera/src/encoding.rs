//! A frame's uncompressed bytes as red, green and blue.

use image::RgbImage;
use yuv::YuvRange::Limited;
use yuv::YuvStandardMatrix::Bt601;
use yuv::{YuvBiPlanarImage, YuvConversionMode, YuvPackedImage, YuvPlanarImage};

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
    /// Fills `image` from `bytes`, unless they don't hold all its rows.
    pub fn convert(self, bytes: &[u8], image: &mut RgbImage) -> Option<()> {
        let Self { encoding, stride, rows } = self;
        let ((luma, chroma), (width, height)) = (bytes.split_at_checked(rows * stride)?, image.dimensions());
        let (y_stride, rgb_stride) = (stride as u32, 3 * width);
        let packed = YuvPackedImage { yuy: luma.get(..height as usize * stride)?, yuy_stride: y_stride, width, height };
        match encoding {
            // No browser gives these, and the page is spared their code.
            Encoding::Yuyv | Encoding::Uyvy if cfg!(target_family = "wasm") => None,
            Encoding::Yuyv => yuv::yuyv422_to_rgb(&packed, image, rgb_stride, Limited, Bt601).ok(),
            Encoding::Uyvy => yuv::uyvy422_to_rgb(&packed, image, rgb_stride, Limited, Bt601).ok(),
            Encoding::Nv12 => {
                let planes =
                    YuvBiPlanarImage { y_plane: luma, y_stride, uv_plane: chroma, uv_stride: y_stride, width, height };
                yuv::yuv_nv12_to_rgb(&planes, image, rgb_stride, Limited, Bt601, YuvConversionMode::Balanced).ok()
            }
            Encoding::Yu12 => {
                let (us, vs) = chroma.split_at_checked(rows.div_ceil(2) * (stride / 2))?;
                convert_planes([(luma, stride), (us, stride / 2), (vs, stride / 2)], image)
            }
            Encoding::Rgb => reorder(luma, stride, image, |rgb| rgb),
            Encoding::Bgr => reorder(luma, stride, image, |[b, g, r]| [r, g, b]),
            Encoding::Bgra => reorder(luma, stride, image, |[b, g, r, _]| [r, g, b]),
            Encoding::Rgba => reorder(luma, stride, image, |[r, g, b, _]| [r, g, b]),
            Encoding::Mjpeg => None,
        }
    }
}

/// Fills `image` from a plane of Y, and one each of U and V at half the size. Each comes with its stride.
pub(crate) fn convert_planes(planes: [(&[u8], usize); 3], image: &mut RgbImage) -> Option<()> {
    let [(y_plane, y_stride), (u_plane, u_stride), (v_plane, v_stride)] =
        planes.map(|(it, stride)| (it, stride as u32));
    let (width, height) = image.dimensions();
    let planes = YuvPlanarImage { y_plane, y_stride, u_plane, u_stride, v_plane, v_stride, width, height };
    yuv::yuv420_to_rgb(&planes, image, 3 * width, Limited, Bt601).ok()
}

// The page's caller is compiled for size, which would make these loops twice as slow.
#[inline(never)]
fn reorder<const BYTES: usize>(
    bytes: &[u8],
    stride: usize,
    image: &mut RgbImage,
    rgb: impl Fn([u8; BYTES]) -> [u8; 3],
) -> Option<()> {
    let width = image.width() as usize;
    for (out, row) in image.chunks_exact_mut(3 * width).zip(bytes.chunks_exact(stride)) {
        let pixels = out.as_chunks_mut().0.iter_mut().zip(row.as_chunks().0.get(..width)?);
        pixels.for_each(|(pixel, &bytes)| *pixel = rgb(bytes));
    }
    Some(())
}
