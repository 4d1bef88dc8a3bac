//! HEIC, as an iPhone saves it, through libheif.

use image::RgbImage;
use libheif_rs::{ColorSpace, HeifContext, HeifError, HeifErrorCode, LibHeif, RgbChroma};

use crate::Cause;

/// The main picture, upright, unless it has more than `most_pixels`.
pub fn decode(bytes: &[u8], most_pixels: u64) -> Result<RgbImage, Cause> {
    let cause = |error: HeifError| match error.code {
        // The system's libheif may lack the decoder that this file needs.
        HeifErrorCode::UnsupportedFeature | HeifErrorCode::UnsupportedFileType | HeifErrorCode::PluginLoadingError => {
            Cause::PhotoHeic
        }
        HeifErrorCode::MemoryAllocationError => Cause::PhotoTooLarge,
        _ => Cause::PhotoDamaged,
    };
    let library = LibHeif::new();
    let file = HeifContext::read_from_bytes(bytes).map_err(cause)?;
    let main = file.primary_image_handle().map_err(cause)?;
    if u64::from(main.width()) * u64::from(main.height()) > most_pixels {
        return Err(Cause::PhotoTooLarge);
    }
    let decoded = library.decode(&main, ColorSpace::Rgb(RgbChroma::Rgb), None).map_err(cause)?;
    let plane = decoded.planes().interleaved.ok_or(Cause::PhotoDamaged)?;
    let rows = plane.data.chunks(plane.stride.max(1)).filter_map(|row| row.get(..3 * plane.width as usize));
    RgbImage::from_raw(plane.width, plane.height, rows.collect::<Vec<_>>().concat()).ok_or(Cause::PhotoDamaged)
}
