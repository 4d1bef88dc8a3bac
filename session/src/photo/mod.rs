//! Settling a dispute from one photograph.

mod corrected;
mod correction;
mod judged;
mod known;
mod warning;

use std::sync::Arc;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageResult, RgbImage};
use sonor_calibration::Trouble;
use sonor_core::Ruleset;
use sonor_report::{Words, captioned, draw_verdict, mark_places};
use sonor_vision::Reading;

use crate::{Board, KnownSet, Marks, Placement, Said};
use corrected::Corrected;
pub use correction::Correction;
use correction::Mend;
pub use judged::Judged;
pub(crate) use known::KnownPhotos;
pub use warning::{Cause, Warning};

/// Fine enough to keep a thin outline sharp.
const JPEG_QUALITY: u8 = 92;

/// A photograph, what was read in it, and what the players have put right. Their corrections outlast a new reading.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Photo {
    #[serde(with = "crate::pixels")]
    image: Arc<RgbImage>,
    rules: Ruleset,
    board: Board,
    reading: Result<Reading, Trouble>,
    mends: Vec<Mend>,
    /// How many of those were made another time, and have taught what they had to.
    earlier: usize,
    markings: Vec<Marking>,
    fingerprint: u32,
    judged: Result<Judged, Trouble>,
    /// Kept with the verdict, since the window asks for it in every frame.
    taught: KnownSet,
}

/// How things stood before the board was marked, and how many mends outlasted that.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Marking {
    placed: Option<Placement>,
    mends: Vec<Mend>,
    kept: usize,
}

impl Photo {
    /// Reads `image`, with the corrections that are known of it. This takes a fraction of a second, as do [`Self::mark`],
    /// [`Self::judge_by`], [`Self::undo`] and a tap.
    pub fn read(image: Arc<RgbImage>, rules: Ruleset, board: Board) -> Self {
        let fingerprint = known::fingerprint(&image);
        let (placed, mends) = board.known.photos.corrections_of(fingerprint);
        let mut photo = Self {
            image,
            rules,
            board: Board { placed: board.placed.or(placed.filter(|_| board.corners.is_none())), ..board },
            reading: Err(Trouble::NoBoard),
            earlier: mends.len(),
            mends,
            markings: placed.map(|_| Marking::default()).into_iter().collect(),
            fingerprint,
            judged: Err(Trouble::NoBoard),
            taught: KnownSet::default(),
        };
        photo.read_again();
        photo
    }

    /// The picture.
    pub fn image(&self) -> &Arc<RgbImage> {
        &self.image
    }

    /// The rules that it is judged by.
    pub fn rules(&self) -> &Ruleset {
        &self.rules
    }

    /// The verdict, or why there is no board.
    pub fn judged(&self) -> Result<&Judged, Trouble> {
        self.judged.as_ref().map_err(|trouble| *trouble)
    }

    /// Where to start marking the board by hand: from what was found.
    pub fn marks(&self) -> Marks {
        let (placed, found) = (self.board.placed, self.judged.as_ref().ok().map(|judged| &judged.calibration));
        let placement =
            placed.filter(|_| found.is_none()).unwrap_or_else(|| Placement::guess(&self.rules, found, &self.image));
        Marks::new(placement, self.reading.as_ref().ok().map(|reading| &reading.calibration), placed.is_some())
    }

    /// Reads it again with the board as marked, or with `None` as found unaided. A line that was redrawn holds, unless
    /// the players have slid its marks.
    pub fn mark(&mut self, marks: Option<Marks>) {
        let (before, mends) = (self.marks().placement, self.mends.clone());
        if let Some((marks, judged)) = marks.filter(|marks| marks.said == Said::Lines).zip(self.judged.as_ref().ok()) {
            let is_left_alone = |line: usize| marks.placement.has_line_of(&before, line);
            self.mends.retain(|mend| mend.line(&judged.calibration).is_none_or(|(line, _)| is_left_alone(line)));
        }
        let placed = std::mem::replace(&mut self.board.placed, marks.map(|marks| marks.placement));
        self.markings.push(Marking { placed, mends, kept: self.mends.len() });
        self.read_again();
    }

    /// Reads it again by other rules, or now that the board is known to have the printed size.
    pub fn judge_by(&mut self, rules: Ruleset, has_printed_size: bool) {
        (self.rules, self.board.known.has_printed_size) = (rules, has_printed_size);
        self.read_again();
    }

    /// Puts something right, and says whether that could be done: a tap may find nothing to measure.
    pub fn correct(&mut self, correction: &Correction) -> bool {
        let (Ok(judged), Ok(reading)) = (&self.judged, &self.reading) else { return false };
        let Some(mut mend) = Mend::of(correction, &self.image, judged, &reading.unsure) else { return false };
        // A drag is one correction, however many frames it takes.
        self.mends.pop_if(|last| mend.goes_on_from(last));
        self.earlier = self.earlier.min(self.mends.len());
        self.mends.push(mend);
        self.judge();
        true
    }

    /// Whether there is a correction or a marking to take back.
    pub fn can_undo(&self) -> bool {
        !self.mends.is_empty() || !self.markings.is_empty()
    }

    /// Whether nobody has said how large its board is.
    pub fn is_size_assumed(&self) -> bool {
        self.board.is_size_assumed(&self.rules)
    }

    /// Takes back the last correction or marking, and what that has taught.
    pub fn undo(&mut self) {
        if self.earlier >= self.mends.len() {
            // From here on the earlier mends teach as if they had just been made.
            (self.board.known, self.earlier) = (self.known_but_for_earlier_mends(), 0);
        }
        if let Some(before) = self.markings.pop_if(|marking| marking.kept >= self.mends.len()) {
            (self.board.placed, self.mends) = (before.placed, before.mends);
            self.read_again();
        } else {
            self.mends.pop();
            self.judge();
        }
    }

    /// What was known of the set before, with what the corrections have taught.
    pub fn known_set(&self) -> &KnownSet {
        &self.taught
    }

    /// Reads it as if nothing had been taught, before or on it.
    pub fn forget_set(&mut self) {
        (self.board.known, self.board.placed, self.mends, self.markings) = Default::default();
        self.read_again();
    }

    /// The photograph with the verdict drawn on it.
    pub fn picture(&self, words: &Words) -> RgbImage {
        let mut picture = RgbImage::clone(&self.image);
        if let Ok(Judged { calibration, verdict, .. }) = &self.judged {
            let project = |point| calibration.camera.project(point, 0.0).into();
            draw_verdict(&mut picture, verdict, calibration.size, calibration.field().as_ref(), words, &project);
        }
        picture
    }

    /// The same with the warnings' places marked, above the verdict in words, as a JPEG file.
    pub fn jpeg(&self, words: &Words) -> ImageResult<Vec<u8>> {
        let (mut file, mut picture) = (Vec::new(), self.picture(words));
        if let Ok(judged) = &self.judged {
            let places = judged.lettered_warnings().filter_map(|(_, place)| place);
            mark_places(&mut picture, places.map(|(letter, at)| (letter, at.into())));
            let notes = judged.notes(words).into_iter().chain(judged.assumption(words));
            let findings = words.verdict(&judged.verdict).into_iter().chain(notes);
            picture = captioned(&picture, &judged.captions(words), &findings.collect::<Vec<_>>());
        }
        JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY).encode_image(&picture)?;
        Ok(file)
    }

    /// Named pictures of each stage of reading it.
    pub fn stages(&self) -> Vec<(&'static str, RgbImage)> {
        sonor_vision::explain(&self.image, &self.board.spec(&self.rules, &self.image))
    }

    fn read_again(&mut self) {
        self.reading = sonor_vision::measure(&self.image, &self.board.spec(&self.rules, &self.image));
        self.judge();
    }

    fn known_but_for_earlier_mends(&self) -> KnownSet {
        let Ok(reading) = &self.reading else { return self.board.known.clone() };
        let unaided = Corrected::new(reading, &KnownSet::default(), &self.rules);
        self.board.known.without(&unaided.mended(&self.mends[..self.earlier], reading, &self.rules).taught)
    }

    fn judge(&mut self) {
        (self.taught, self.earlier) = (self.board.known.clone(), self.earlier.min(self.mends.len()));
        let (known, (earlier, later)) = (self.known_but_for_earlier_mends(), self.mends.split_at(self.earlier));
        self.judged = self.reading.as_ref().map_err(|trouble| *trouble).map(|reading| {
            let mut corrected = Corrected::new(reading, &known, &self.rules).mended(earlier, reading, &self.rules);
            // Or opening an old photograph would undo what later ones have taught.
            corrected.taught = self.board.known.clone();
            let corrected = corrected.mended(later, reading, &self.rules);
            let verdict = corrected.verdict(&self.rules);
            let warnings = warning::all(&self.image, reading, &corrected, &verdict, &self.rules);
            self.taught = corrected.taught;
            Judged {
                recalls: corrected.recalls,
                is_by_hand: !self.mends.is_empty() || self.board.placed.is_some(),
                calibration: corrected.calibration,
                verdict,
                warnings,
                is_size_assumed: self.board.is_size_assumed(&self.rules),
            }
        });
        self.taught.photos.note(self.fingerprint, self.board.placed, &self.mends);
    }
}
