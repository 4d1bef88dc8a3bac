//! What a file's own structure says about it, before any decoder sees it.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use image::ImageFormat;
use image::metadata::Orientation;

use crate::desktop::jpeg;
use crate::{CameraError, Cause};

/// JPEGs in a row that make a video. A phone's photo holds a few too: depth, gain map, preview.
const LEAST_MJPEG_FRAMES: usize = 8;
/// Bytes in one frame of an MJPEG file, at most.
const MOST_FRAME_BYTES: u64 = 8 << 20;
/// Boxes of an MP4 that are followed. Hours of a fragmented one have fewer.
const MOST_BOXES: usize = 100_000;

/// The kind of a file, by its content.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// JPEG, PNG or WebP.
    Photo(ImageFormat),
    /// HEIC or AVIF.
    Heif,
    /// A video, or nothing of use.
    Other,
}

/// Opens a file that has something in it.
pub fn open(path: &Path) -> Result<(File, Kind), CameraError> {
    let failed = |error| CameraError::reading(path, &error);
    let metadata = path.metadata().map_err(failed)?;
    if metadata.is_dir() {
        return Err(CameraError::new(Cause::FileIsFolder, path.display()));
    }
    // Pipes and devices have no length either, and opening one could wait for ever.
    if metadata.len() == 0 {
        return Err(CameraError::new(Cause::FileEmpty, path.display()));
    }
    let mut file = File::open(path).map_err(failed)?;
    let kind = kind(&mut file).map_err(failed)?;
    file.rewind().map_err(failed)?;
    Ok((file, kind))
}

/// Reads as much of `file` as tells its kind.
pub fn kind(file: &mut (impl Read + Seek)) -> io::Result<Kind> {
    let head = bytes_at(file, 0)?;
    let heif_brands = [b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1", b"avif"];
    if &head[4..8] == b"ftyp" && heif_brands.iter().any(|brand| head[8..].starts_with(*brand)) {
        return Ok(Kind::Heif);
    }
    Ok(match image::guess_format(&head) {
        Ok(ImageFormat::Jpeg) if is_mjpeg(file)? => Kind::Other,
        Ok(format @ (ImageFormat::Jpeg | ImageFormat::Png | ImageFormat::WebP)) => Kind::Photo(format),
        _ => Kind::Other,
    })
}

fn is_mjpeg(file: &mut (impl Read + Seek)) -> io::Result<bool> {
    file.rewind()?;
    let mut input = BufReader::new(file);
    // A motion photo ends in an MP4, whose bytes hold any marker by chance: only pictures back to back count.
    Ok((0..LEAST_MJPEG_FRAMES).all(|_| {
        let at_start = io::BufRead::fill_buf(&mut input).is_ok_and(|next| matches!(next.first(), Some(0xFF | 0)));
        at_start && matches!(jpeg::next_picture(&mut input, MOST_FRAME_BYTES), Ok(Some(_)))
    }))
}

/// Whether an MP4, MOV, WebM, Matroska, AVI or MJPEG file is shorter than it says that it is.
pub fn is_cut_off(file: &mut (impl Read + Seek)) -> io::Result<bool> {
    let length = file.seek(SeekFrom::End(0))?;
    match bytes_at(file, 0)? {
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => boxes_overrun(file, length),
        [b'R', b'I', b'F', b'F', a, b, c, d, ..] => Ok(u64::from(u32::from_le_bytes([a, b, c, d])) + 8 > length),
        [0x1A, 0x45, 0xDF, 0xA3, ..] => {
            let Some(segment) = element_end(file, 0)?.filter(|&end| end < length) else { return Ok(true) };
            Ok(element_end(file, segment)?.is_some_and(|end| end > length))
        }
        [0xFF, 0xD8, ..] => Ok(!bytes_at(file, length.saturating_sub(16))?.windows(2).any(|end| end == [0xFF, 0xD9])),
        _ => Ok(false),
    }
}

/// Follows an MP4's outermost boxes, each of which starts with its size and its name.
fn boxes_overrun(file: &mut (impl Read + Seek), length: u64) -> io::Result<bool> {
    let (mut at, mut has_index) = (0, false);
    for _ in 0..MOST_BOXES {
        let head = bytes_at(file, at)?;
        let name = &head[4..8];
        let size = match big_endian(&head[..4]) {
            1 => big_endian(&head[8..]),
            size => size,
        };
        has_index |= name == b"moov";
        if size > length - at {
            // Phones append data of their own, which is no box.
            return Ok(!has_index || [b"mdat", b"moov", b"moof"].iter().any(|known| name == *known));
        }
        if size < 8 {
            break;
        }
        at += size;
    }
    Ok(!has_index)
}

/// What an MP4 or MOV says of itself, which a decoder tells late or wrongly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stated {
    /// The seconds that are shown. A file that was trimmed without encoding holds more frames than that.
    pub seconds: Option<f64>,
    /// The size of its largest frames.
    pub frame: Option<(u32, u32)>,
    /// What makes its frames upright.
    pub turn: Option<Orientation>,
}

/// Reads it from the file's index. Any other kind of file states nothing.
pub fn stated(file: &mut (impl Read + Seek)) -> io::Result<Stated> {
    let (mut stated, mut at, length) = (Stated::default(), 0, file.seek(SeekFrom::End(0))?);
    if &bytes_at(file, 0)?[4..8] != b"ftyp" {
        return Ok(stated);
    }
    let mut is_video = false;
    for _ in 0..MOST_BOXES {
        let head = bytes_at(file, at)?;
        let size = if head[..4] == [0, 0, 0, 1] { big_endian(&head[8..]) } else { big_endian(&head[..4]) };
        if size < 8 || size > length - at {
            break;
        }
        match &head[4..8] {
            // What these hold is read as if it came next.
            b"moov" | b"trak" | b"mdia" | b"minf" | b"stbl" => {
                at += 8;
                continue;
            }
            b"mvhd" => {
                let (skipped, width) = if head[8] == 1 { (28, 8) } else { (20, 4) };
                let times = bytes_at(file, at + skipped)?;
                let seconds = big_endian(&times[4..4 + width]) as f64 / big_endian(&times[..4]) as f64;
                stated.seconds = Some(seconds).filter(|seconds| seconds.is_normal());
            }
            b"tkhd" => {
                // Its matrix starts with the turn's cosine and sine, whose whole parts are enough.
                let matrix = bytes_at(file, at + if head[8] == 1 { 60 } else { 48 })?;
                stated.turn = stated.turn.or(match (matrix[1] as i8, matrix[5] as i8) {
                    (0, 1) => Some(Orientation::Rotate90),
                    (-1, 0) => Some(Orientation::Rotate180),
                    (0, -1) => Some(Orientation::Rotate270),
                    _ => None,
                });
            }
            // The index of a fragmented file tells only of its first part.
            b"mvex" => stated.seconds = None,
            b"hdlr" => is_video |= &bytes_at(file, at + 16)?[..4] == b"vide",
            b"stsd" if std::mem::take(&mut is_video) => {
                let sides = bytes_at(file, at + 48)?;
                let frame = (big_endian(&sides[..2]) as u32, big_endian(&sides[2..4]) as u32);
                stated.frame = stated.frame.into_iter().chain([frame]).max_by_key(|(width, height)| width * height);
            }
            _ => {}
        }
        at += size;
    }
    Ok(stated)
}

/// Where the Matroska element with a four-byte name at `at` ends. `None` where a live recording left that open.
fn element_end(file: &mut (impl Read + Seek), at: u64) -> io::Result<Option<u64>> {
    let head = bytes_at(file, at)?;
    let width = (head[4].leading_zeros() as usize + 1).min(8);
    let unknown = (1 << (7 * width)) - 1;
    let size = big_endian(&head[4..4 + width]) & unknown;
    Ok((size != unknown).then_some(at + 4 + width as u64 + size))
}

/// The bytes from `at` on, with zeros past the file's end.
fn bytes_at(file: &mut (impl Read + Seek), at: u64) -> io::Result<[u8; 16]> {
    let mut bytes = [0; 16];
    file.seek(SeekFrom::Start(at))?;
    io::copy(&mut file.take(16), &mut &mut bytes[..])?;
    Ok(bytes)
}

fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
