//! The corrections of the latest photographs, for when one is opened again. Nothing of a picture is kept but a checksum.

use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::correction::Mend;
use crate::Placement;

/// The most photographs and mends that are kept, counted together. The oldest go first.
const MOST: usize = 256;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct KnownPhotos(Vec<KnownPhoto>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct KnownPhoto {
    fingerprint: u32,
    placed: Option<Placement>,
    mends: Vec<Mend>,
}

/// The same for the same picture, whatever its file is called.
pub(super) fn fingerprint(image: &RgbImage) -> u32 {
    let mut sum = flate2::Crc::new();
    sum.update(image);
    sum.sum()
}

impl KnownPhotos {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn corrections_of(&self, fingerprint: u32) -> (Option<Placement>, Vec<Mend>) {
        let known = self.0.iter().find(|photo| photo.fingerprint == fingerprint);
        known.map(|photo| (photo.placed, photo.mends.clone())).unwrap_or_default()
    }

    pub(super) fn note(&mut self, fingerprint: u32, placed: Option<Placement>, mends: &[Mend]) {
        self.0.retain(|photo| photo.fingerprint != fingerprint);
        if placed.is_some() || !mends.is_empty() {
            self.0.push(KnownPhoto { fingerprint, placed, mends: mends.to_vec() });
        }
        while self.0.iter().map(|photo| 1 + photo.mends.len()).sum::<usize>() > MOST {
            self.0.remove(0);
        }
    }
}
