//! A photograph's verdict, and how it is put into words.

use sonor_calibration::{Calibration, Pixel};
use sonor_core::{Point, Verdict};
use sonor_report::{Words, measure_json};

use super::Warning;
use crate::describe_assumed_size;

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
    /// Whether the players have corrected this one, or marked its board.
    pub is_by_hand: bool,
}

impl Judged {
    /// Sentences that say how the players have had a hand in it.
    pub fn notes(&self, words: &Words) -> Vec<String> {
        let keys = [self.is_by_hand.then_some("photo-corrected"), self.recalls.then_some("photo-recalls")];
        keys.into_iter().flatten().map(|key| words.get(key)).collect()
    }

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
            let place = [("across", words.number(x).into()), ("along", words.number(y).into())];
            format!("{said} {}", words.with("photo-warning-place", &place))
        };
        self.warnings.iter().map(sentence).collect()
    }

    /// The same for under a picture, in which letters mark the places.
    pub(super) fn captions(&self, words: &Words) -> Vec<String> {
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
