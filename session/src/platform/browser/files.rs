//! Sonor's own small files, which the page keeps, and those that the user chooses, which the worker reads.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;

use image::RgbImage;
use sonor_camera::CameraError;
use sonor_report::decode_text;
use wasm_bindgen::prelude::wasm_bindgen;

use super::feed::Delivery;
use crate::{Film, Home};

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = keptText)]
    fn kept_text(path: &str) -> Option<String>;
    #[wasm_bindgen(js_name = keptPaths)]
    fn kept_paths() -> Vec<String>;
    /// Without a text, forgets the file. Says whether that could be done.
    fn keep(path: &str, text: Option<&str>) -> bool;

    #[wasm_bindgen(js_name = chosenLength)]
    fn chosen_length() -> f64;
    #[wasm_bindgen(js_name = readChosen)]
    fn read_chosen(from: f64, into: &mut [u8]) -> Option<usize>;
    #[wasm_bindgen(js_name = chosenPhoto)]
    fn chosen_photo() -> Delivery;
}

pub(crate) fn read_small_file(path: &Path) -> io::Result<Vec<u8>> {
    kept_text(&path.to_string_lossy()).map(String::into_bytes).ok_or(ErrorKind::NotFound.into())
}

pub(crate) fn write_own(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    replace(path, Some(&decode_text(contents.as_ref())))
}

pub(crate) fn remove_file(path: &Path) -> io::Result<()> {
    replace(path, None)
}

fn replace(path: &Path, text: Option<&str>) -> io::Result<()> {
    keep(&path.to_string_lossy(), text).then_some(()).ok_or(ErrorKind::StorageFull.into())
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    write_own(to, read_small_file(from)?).and_then(|()| remove_file(from))
}

pub(crate) fn exists(path: &Path) -> bool {
    read_small_file(path).is_ok()
}

pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    kept_paths().iter().filter_map(|path| Some(Path::new(path).strip_prefix(folder).ok()?.to_str()?.into())).collect()
}

/// The page lets no second tab start, so this is always the first copy.
pub(crate) struct Claim {
    pub is_second: bool,
}

impl Claim {
    #[expect(clippy::unnecessary_wraps, reason = "a desktop's can fail")]
    pub fn make(_: &Home) -> io::Result<Self> {
        Ok(Self { is_second: false })
    }
}

/// The browser shows a site's files to nobody else.
#[expect(clippy::unnecessary_wraps, reason = "a desktop's can fail")]
pub(crate) fn make_way_for_history(_: &Path) -> io::Result<()> {
    Ok(())
}

/// The file that was chosen last, which is the only one that an errand can be about.
#[derive(Default)]
struct Chosen {
    at: u64,
}

impl Read for Chosen {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = read_chosen(self.at as f64, into).ok_or(ErrorKind::NotFound)?;
        self.at += count as u64;
        Ok(count)
    }
}

impl Seek for Chosen {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.at = match to {
            SeekFrom::Start(at) => at,
            SeekFrom::End(by) => (chosen_length() as u64).saturating_add_signed(by),
            SeekFrom::Current(by) => self.at.saturating_add_signed(by),
        };
        Ok(self.at)
    }
}

pub(crate) fn read_imported(_: &Path, most: u64) -> io::Result<Vec<u8>> {
    if chosen_length() > most as f64 {
        return Err(ErrorKind::FileTooLarge.into());
    }
    let mut bytes = vec![0; chosen_length() as usize];
    Chosen::default().read_exact(&mut bytes).map(|()| bytes)
}

/// It has no path, since a page can't open it again unasked.
pub(crate) fn film(_: &Path) -> Option<Film> {
    Film::video(io::BufReader::with_capacity(64 << 10, Chosen::default()), None).ok()
}

pub(crate) fn read_photo(path: &Path) -> Result<RgbImage, CameraError> {
    chosen_photo().picture(&mut Vec::new(), None, &path.file_name().unwrap_or_default().to_string_lossy())
}
