use std::io::{Cursor, Read};
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

use crate::desktop::container::{self, Kind};
use crate::desktop::jpeg;
use crate::{CameraError, Cause, Feed, Frame, Source};

/// Pixels in a photo, at most: a phone's 108 megapixels fit.
const MOST_PIXELS: u64 = 120_000_000;
/// Bytes in its file, at most.
const MOST_BYTES: u64 = 500_000_000;
/// Bytes in a decoded pixel, at most: 16-bit colour with alpha.
const MOST_PIXEL_BYTES: u64 = 8;

/// Whether the file is a photograph, by its content and whatever its name.
pub fn is_photo(path: &Path) -> bool {
    container::open(path).is_ok_and(|(_, kind)| kind != Kind::Other)
}

/// A JPEG, PNG, WebP or HEIC photograph, upright, as a photo viewer shows it.
pub fn read_photo(path: &Path) -> Result<RgbImage, CameraError> {
    let because = |cause| CameraError::new(cause, path.display());
    let (mut file, kind) = container::open(path)?;
    if kind == Kind::Other {
        return Err(because(Cause::NotPhoto));
    }
    if file.metadata().is_ok_and(|metadata| metadata.len() > MOST_BYTES) {
        return Err(because(Cause::PhotoTooLarge));
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(|error| CameraError::reading(path, &error))?;
    let decoded = match kind {
        Kind::Photo(ImageFormat::Jpeg) if jpeg::whole(&bytes).is_none() => decode_unended(&bytes),
        Kind::Photo(format) => decode(&bytes, format),
        #[cfg(feature = "heic")]
        Kind::Heif => crate::desktop::heif::decode(&bytes, MOST_PIXELS),
        _ => Err(Cause::PhotoHeic),
    };
    decoded.map_err(because)
}

/// Some phones leave out a panorama's end marker. A decoder paints over what is missing from a file that is cut off, so
/// the picture is whole only if nothing that might follow would change it.
fn decode_unended(bytes: &[u8]) -> Result<RgbImage, Cause> {
    let ended = |filler: u8| decode(&[bytes, &[filler; 256], &[0xFF, 0xD9]].concat(), ImageFormat::Jpeg);
    let picture = ended(0x00)?;
    if ended(0xA5)? == picture { Ok(picture) } else { Err(Cause::PhotoDamaged) }
}

fn decode(bytes: &[u8], format: ImageFormat) -> Result<RgbImage, Cause> {
    let cause = |error| if matches!(error, ImageError::Limits(_)) { Cause::PhotoTooLarge } else { Cause::PhotoDamaged };
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MOST_PIXELS * MOST_PIXEL_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(cause)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(Cause::PhotoTooLarge);
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from(on_white(DynamicImage::from_decoder(decoder).map_err(cause)?));
    image.apply_orientation(orientation);
    Ok(image.into_rgb8())
}

/// Lays a transparent picture on white, since what its clear pixels hold is anyone's guess.
fn on_white(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let image = image.into_rgba8();
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image[(x, y)].0.map(u32::from);
        [red, green, blue].map(|value| (255 - (255 - value) * alpha / 255) as u8).into()
    })
}

/// A photograph as a source of one frame.
pub struct Photo(pub Option<RgbImage>);

impl Source for Photo {
    fn poll(&mut self) -> Result<Feed, CameraError> {
        Ok(self.0.take().map_or(Feed::Ended { early: false }, |image| Feed::Frame(Frame { image, time: 0.0 })))
    }

    fn is_live(&self) -> bool {
        false
    }
}
