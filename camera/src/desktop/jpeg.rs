//! Finding whole JPEG pictures among other bytes, and decoding them.

use std::io::{self, BufRead, Cursor, Read};

use image::codecs::jpeg::JpegDecoder;
use image::{DynamicImage, ImageDecoder, RgbImage};

use crate::desktop::pixels;

const MARKER: u8 = 0xFF;
const START: u8 = 0xD8;
const END: u8 = 0xD9;

/// The next whole JPEG in `input`, or `None` at its end. Reading more than `limit` bytes is an error.
///
/// Whatever lies between pictures is passed over, so the many dialects of multipart headers need no parsing. So is a
/// picture that breaks off where the next one starts.
pub fn next_picture(input: impl BufRead, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let mut input = input.take(limit);
    let (mut picture, mut started) = (Vec::new(), false);
    while let Some(marker) = read_through_marker(&mut input, &mut picture)? {
        match marker {
            START => (picture, started) = (vec![MARKER, START], true),
            _ if !started => picture.clear(),
            END => return Ok(Some(picture)),
            // An escaped 0xFF or a restart marker: neither has a length.
            0x00..=0xBF | 0xD0..=0xD7 => {}
            // Skipping by length passes over thumbnails, which have an end marker of their own.
            _ => {
                input.by_ref().take(2).read_to_end(&mut picture)?;
                let length = picture.last_chunk().map_or(0, |bytes| u16::from_be_bytes(*bytes));
                input.by_ref().take(length.saturating_sub(2).into()).read_to_end(&mut picture)?;
            }
        }
    }
    if input.limit() == 0 { Err(io::ErrorKind::InvalidData.into()) } else { Ok(None) }
}

fn read_through_marker(input: &mut impl BufRead, bytes: &mut Vec<u8>) -> io::Result<Option<u8>> {
    input.read_until(MARKER, bytes)?;
    for byte in input.bytes() {
        let byte = byte?;
        bytes.push(byte);
        if byte != MARKER {
            return Ok(Some(byte));
        }
    }
    Ok(None)
}

/// The JPEG in `bytes` without what follows it. `None` where it is cut off, which a decoder would paint over in grey.
pub fn whole(bytes: &[u8]) -> Option<Vec<u8>> {
    next_picture(bytes, u64::MAX).ok().flatten()
}

/// A camera's frame, with or without Huffman tables. `None` where it is damaged or absurdly large.
pub fn decode_frame(bytes: &[u8]) -> Option<RgbImage> {
    let decoder = JpegDecoder::new(Cursor::new(whole(bytes)?)).ok()?;
    let (width, height) = decoder.dimensions();
    if !pixels::is_frame_size(width, height) {
        return None;
    }
    Some(pixels::shrink(DynamicImage::from_decoder(decoder).ok()?.into_rgb8()))
}

#[cfg(test)]
mod tests {
    use image::codecs::jpeg::JpegEncoder;

    use super::*;

    fn sample() -> Vec<u8> {
        let mut bytes = Vec::new();
        let image = RgbImage::from_fn(64, 48, |x, y| [(x * 4) as u8, (y * 5) as u8, (x * y) as u8].into());
        JpegEncoder::new(&mut bytes).encode_image(&image).unwrap();
        bytes
    }

    fn find(bytes: &[u8], marker: u8) -> Option<usize> {
        bytes.windows(2).position(|pair| pair == [MARKER, marker])
    }

    #[test]
    fn a_frame_without_huffman_tables_decodes_the_same() {
        let mut bare = sample();
        while let Some(at) = find(&bare, 0xC4) {
            bare.drain(at..at + 2 + usize::from(u16::from_be_bytes([bare[at + 2], bare[at + 3]])));
        }
        assert!(bare.len() < sample().len() - 400);
        assert_eq!(decode_frame(&bare).unwrap(), decode_frame(&sample()).unwrap());
    }

    #[test]
    fn a_frame_cut_anywhere_is_refused_and_a_padded_one_is_not() {
        let bytes = sample();
        assert!((0..bytes.len()).all(|length| decode_frame(&bytes[..length]).is_none()));
        assert!(decode_frame(&[bytes, vec![0; 999]].concat()).is_some());
    }

    #[test]
    fn a_frame_that_claims_a_huge_size_is_refused() {
        let mut bytes = sample();
        let at = find(&bytes, 0xC0).unwrap();
        bytes[at + 5..at + 9].fill(0xEE);
        assert!(decode_frame(&bytes).is_none());
    }

    #[test]
    fn pictures_are_found_past_headers_thumbnails_and_broken_ones() {
        let plain = sample();
        let with_thumbnail = [&plain[..2], &[MARKER, 0xE1, 0, 6, MARKER, START, MARKER, END], &plain[2..]].concat();
        let stream = [b"--a\r\n\r\n", &plain[..plain.len() - 50], b"\r\n--a\r\n", &with_thumbnail, &plain].concat();
        let mut input = &stream[..];
        assert_eq!(next_picture(&mut input, 9999).unwrap(), Some(with_thumbnail));
        assert_eq!(next_picture(&mut input, 9999).unwrap(), Some(plain));
        assert_eq!(next_picture(&mut input, 9999).unwrap(), None);
        assert!(next_picture(io::BufReader::new(io::repeat(7)), 9999).is_err());
    }
}
