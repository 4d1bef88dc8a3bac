//! Settling a dispute from one photograph.

mod corrected;
mod correction;
mod warning;

use std::sync::Arc;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageResult, RgbImage};
use sonor_calibration::{Calibration, Pixel, Trouble};
use sonor_core::{Point, Ruleset, Verdict};
use sonor_report::{Words, captioned, draw_verdict, mark_places, measure_json};
use sonor_vision::Reading;

use crate::{Board, KnownSet, Placement, describe_assumed_size};
use corrected::Corrected;
pub use correction::Correction;
use correction::Mend;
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
    judged: Result<Judged, Trouble>,
    /// Kept with the verdict, since the window asks for it in every frame.
    taught: KnownSet,
}

/// A photograph's verdict.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Judged {
    /// The board, with its lines as corrected.
    pub calibration: Calibration,
    /// The pieces and their gaps.
    pub verdict: Verdict,
    /// What may be wrong with it.
    pub warnings: Vec<Warning>,
    /// Whether the board's length is only assumed, and every length with it.
    pub is_size_assumed: bool,
    /// Whether corrections of earlier photographs have gone into it.
    pub recalls: bool,
}

impl Photo {
    /// Reads `image`. This takes a fraction of a second, as do [`Self::mark`], [`Self::judge_by`] and a tap.
    pub fn read(image: Arc<RgbImage>, rules: Ruleset, board: Board) -> Self {
        let mut photo = Self {
            image,
            rules,
            board,
            reading: Err(Trouble::NoBoard),
            mends: Vec::new(),
            judged: Err(Trouble::NoBoard),
            taught: KnownSet::default(),
        };
        photo.read_again();
        photo
    }

    /// This reading, or the one that was `left` with its corrections if it is of the same picture and nothing has changed.
    pub fn or_as_left(self, left: Option<Self>) -> Self {
        left.filter(|left| left.image == self.image && left.rules == self.rules && left.taught == self.taught)
            .unwrap_or(self)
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
    pub fn placement(&self) -> Placement {
        let found = self.judged.as_ref().ok().map(|judged| &judged.calibration);
        self.board
            .placed
            .filter(|_| found.is_none())
            .unwrap_or_else(|| Placement::guess(&self.rules, found, &self.image))
    }

    /// Reads it again with the board as marked, or with `None` as found unaided. Where that gives no board, nothing changes.
    pub fn mark(&mut self, placed: Option<Placement>) {
        let (before, mut marked) = (self.placement(), self.clone());
        let is_left_alone = |line: usize| placed.is_some_and(|placed| placed.line_ends(line) == before.line_ends(line));
        marked.board.placed = placed;
        marked.mends.retain(|mend| mend.line().is_none_or(is_left_alone));
        marked.read_again();
        if marked.judged.is_ok() {
            *self = marked;
        }
    }

    /// Reads it again by other rules, or now that the board is known to have the printed size.
    pub fn judge_by(&mut self, rules: Ruleset, has_printed_size: bool) {
        (self.rules, self.board.known.has_printed_size) = (rules, has_printed_size);
        self.read_again();
    }

    /// Puts something right, and says whether that could be done: a tap may find nothing to measure.
    pub fn correct(&mut self, correction: &Correction) -> bool {
        let Some(mut mend) = self.judged.as_ref().ok().and_then(|judged| Mend::of(correction, &self.image, judged))
        else {
            return false;
        };
        // A drag is one correction, however many frames it takes.
        self.mends.pop_if(|last| mend.goes_on_from(last));
        self.mends.push(mend);
        self.judge();
        true
    }

    /// Whether there is a correction to take back.
    pub fn is_corrected(&self) -> bool {
        !self.mends.is_empty()
    }

    /// Whether the players have corrected it, or marked its board.
    pub fn is_by_hand(&self) -> bool {
        self.is_corrected() || self.board.placed.is_some()
    }

    /// Whether nobody has said how large its board is.
    pub fn is_size_assumed(&self) -> bool {
        self.board.is_size_assumed(&self.rules)
    }

    /// Takes back the last correction.
    pub fn undo(&mut self) {
        self.mends.pop();
        self.judge();
    }

    /// What was known of the set before, with what the corrections have taught.
    pub fn known_set(&self) -> &KnownSet {
        &self.taught
    }

    /// Reads it as if nothing had been taught, before or on it.
    pub fn forget_set(&mut self) {
        (self.board.known, self.mends) = Default::default();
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
            let notes = [self.is_by_hand().then_some("photo-corrected"), judged.recalls.then_some("photo-recalls")];
            let notes = notes.into_iter().flatten().map(|key| words.get(key)).chain(judged.assumption(words));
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

    fn judge(&mut self) {
        self.taught = self.board.known.clone();
        self.judged = self.reading.as_ref().map_err(|trouble| *trouble).map(|reading| {
            let corrected = Corrected::new(reading, &self.board.known, &self.mends, &self.rules);
            let verdict = corrected.verdict(&self.rules);
            let warnings = warning::all(&self.image, reading, &corrected, &verdict, &self.rules);
            self.taught = corrected.taught;
            Judged {
                recalls: corrected.recalls,
                calibration: corrected.calibration,
                verdict,
                warnings,
                is_size_assumed: self.board.is_size_assumed(&self.rules),
            }
        });
    }
}

impl Judged {
    /// The sentence that says which size was assumed, if one was.
    pub fn assumption(&self, words: &Words) -> Option<String> {
        self.is_size_assumed.then(|| describe_assumed_size(self.calibration.size, words))
    }

    /// Each warning, with its place and the letter that marks that in a picture.
    pub fn lettered_warnings(&self) -> impl Iterator<Item = (&Warning, Option<(char, Pixel)>)> {
        let mut letters = ('A'..='Z').cycle();
        self.warnings.iter().map(move |warning| (warning, warning.place.and_then(|at| Some((letters.next()?, at)))))
    }

    /// A sentence for each warning, which says that it is one and where on the board.
    pub fn warnings_in(&self, words: &Words) -> Vec<String> {
        let Calibration { camera, size, .. } = self.calibration;
        let sentence = |warning: &Warning| {
            let said = words.with("photo-warning", &[("message", warning.describe(words).into())]);
            let place = warning.place.and_then(|at| camera.unproject(at, 0.0)).filter(|&at| size.beyond(at) < 0.0);
            let Some(Point { x, y }) = place else { return said };
            let place = [("x", words.number(x).into()), ("y", words.number(y).into())];
            format!("{said} {}", words.with("photo-warning-place", &place))
        };
        self.warnings.iter().map(sentence).collect()
    }

    /// The same for under a picture, in which letters mark the places.
    fn captions(&self, words: &Words) -> Vec<String> {
        let caption = |(warning, place): (&Warning, Option<(char, Pixel)>)| {
            let message = ("message", warning.describe(words).into());
            match place {
                Some((letter, _)) => {
                    words.with("photo-warning-lettered", &[("letter", letter.to_string().into()), message])
                }
                None => words.with("photo-warning", &[message]),
            }
        };
        self.lettered_warnings().map(caption).collect()
    }

    /// What `sonor measure --json` prints.
    pub fn json(&self, words: &Words) -> String {
        let Self { calibration, verdict, .. } = self;
        let warnings = self.warnings.iter().map(|warning| {
            serde_json::json!({"cause": warning.cause.code(), "message": warning.describe(words), "at_px": warning.place})
        });
        let board = sonor_report::MeasuredBoard {
            corners: calibration.corners().map(Into::into),
            size: calibration.size,
            is_size_assumed: self.is_size_assumed,
            field: calibration.field(),
        };
        measure_json(&board, verdict, &warnings.collect::<Vec<_>>())
    }
}
