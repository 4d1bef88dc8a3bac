//! Entry points for the fuzz targets in `fuzz/`. None may panic, hang or take much memory, whatever the bytes.

use std::io::Cursor;

use crate::desktop::webcam::{Encoding, Mode, raw};
use crate::desktop::{container, jpeg, phone, stream};
use crate::{PhoneOptions, StreamAddress};

/// A JPEG frame.
pub fn jpeg_frame(bytes: &[u8]) {
    jpeg::decode_frame(bytes);
}

/// A byte each for the encoding, the width and the height, then an uncompressed frame.
pub fn raw_frame(bytes: &[u8]) {
    use Encoding::{Bgr, Bgra, Nv12, Rgb, Uyvy, Yu12, Yuyv};
    if let [encoding, width, height, frame @ ..] = bytes {
        let encoding = [Yuyv, Uyvy, Nv12, Yu12, Rgb, Bgr, Bgra][usize::from(encoding % 7)];
        let (width, height) = (u32::from(*width), u32::from(*height));
        let image = raw::decode(Mode { encoding, width, height, interval: (1, 30) }, frame);
        assert!(frame.starts_with(&[0xFF, 0xD8]) || image.is_none_or(|image| image.dimensions() == (width, height)));
    }
}

/// A network camera's whole answer, and a phone's request.
pub fn http(bytes: &[u8]) {
    if let Ok(mut response) = stream::http::Response::read(Cursor::new(bytes.to_vec())) {
        while let Ok(Some(picture)) = jpeg::next_picture(&mut response.body, 1 << 20) {
            assert!(picture.starts_with(&[0xFF, 0xD8]) && picture.ends_with(&[0xFF, 0xD9]));
        }
    }
    let admitted = phone::Request::parse(bytes, "token") != phone::Request::Unknown;
    assert!(!admitted || bytes.windows(5).any(|word| word == b"token"));
}

/// The start of a file.
pub fn file(bytes: &[u8]) {
    container::kind(&mut Cursor::new(bytes)).ok();
    container::is_cut_off(&mut Cursor::new(bytes)).ok();
    container::stated(&mut Cursor::new(bytes)).ok();
}

/// An address as typed, and a camera's challenge for its password.
pub fn address(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    PhoneOptions::parse_address(&text).ok();
    let answer = stream::login::answer(&text, "/", &["name", "password"].map(str::to_owned));
    assert!(answer.is_none_or(|answer| !answer.contains(['\r', '\n'])));
    if let Ok(address) = text.parse::<StreamAddress>() {
        assert!(!address.to_string().contains('@'));
    }
}
