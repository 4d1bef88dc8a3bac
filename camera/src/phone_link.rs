use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use image::{GrayImage, Luma};
use qrcode::render::unicode::Dense1x2;
use qrcode::{Color, EcLevel, QrCode};

/// Modules of white around a QR code, as its standard asks.
const QUIET_ZONE: usize = 4;

/// The computer's end of the link to a phone: the code to scan, and what the phone shows.
#[derive(Clone)]
pub struct PhoneLink(Arc<Shared>);

struct Shared {
    address: String,
    code: QrCode,
    /// The score and the latest call.
    shown: Mutex<[String; 2]>,
}

impl PhoneLink {
    /// `None` for an address that is too long for a code.
    pub fn new(address: String) -> Option<Self> {
        let code = QrCode::with_error_correction_level(&address, EcLevel::L).ok()?;
        Some(Self(Arc::new(Shared { address, code, shown: Mutex::default() })))
    }

    /// The page's address. Whoever has it can be the camera, so it is for showing and not for keeping.
    pub fn address(&self) -> &str {
        &self.0.address
    }

    /// The address as a QR code, at one pixel a module, with its white margin.
    pub fn qr_image(&self) -> GrayImage {
        let code = &self.0.code;
        let module = |pixel: u32| (pixel as usize).checked_sub(QUIET_ZONE).filter(|&module| module < code.width());
        let side = (code.width() + 2 * QUIET_ZONE) as u32;
        GrayImage::from_fn(side, side, |x, y| {
            let dark = module(x).zip(module(y)).is_some_and(|place| code[place] == Color::Dark);
            Luma([if dark { 0 } else { 255 }])
        })
    }

    /// The QR code for a terminal, black on white whatever the terminal's own colours.
    pub fn qr_text(&self) -> String {
        let blocks = self.0.code.render::<Dense1x2>().build();
        blocks.lines().flat_map(|line| ["\x1b[30;107m", line, "\x1b[0m\n"]).collect()
    }

    /// Puts the score and the latest call on the phone's screen.
    pub fn show(&self, score: &str, call: &str) {
        *self.texts() = [score, call].map(str::to_owned);
    }

    /// What the phone is to show, as the page expects it.
    pub fn shown(&self) -> String {
        let [score, call] = &*self.texts();
        serde_json::json!({ "score": score, "call": call }).to_string()
    }

    fn texts(&self) -> MutexGuard<'_, [String; 2]> {
        self.0.shown.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for PhoneLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PhoneLink").finish_non_exhaustive()
    }
}
