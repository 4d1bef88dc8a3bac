//! What may be wrong with a photograph's verdict.

use image::RgbImage;
use sonor_calibration::statistics::best_by;
use sonor_calibration::{Doubt, Pixel, Trouble, advise};
use sonor_core::{Hidden, Measurement, Oddity, Point, Ruleset, Side, Verdict};
use sonor_report::{Words, numeral};
use sonor_vision::Reading;

use super::corrected::{Corrected, Source};
use crate::describe_trouble;

/// A floor narrower than this, in centimetres, is likelier a board whose size was given in millimetres.
const LIKELY_MILLIMETRES: f64 = 400.0;
/// The networks have learned from no more things than this, lying close together.
const CROWD: usize = 30;
/// A gap that may be disputed, and the standard deviation from which it is rough, in board lengths: 10 and 1.4 mm on the table.
const NARROW: f64 = 1.0 / 42.0;
const ROUGH: f64 = 1.0 / 300.0;

/// Something that the players should look at before they trust the verdict.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Warning {
    /// What it is.
    pub cause: Cause,
    /// Where in the picture, unless it is about all of it.
    pub place: Option<Pixel>,
}

/// The kinds of [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Cause {
    /// The rules don't allow what was read.
    Odd(Oddity),
    /// Something was counted that may be no piece.
    UnsurePiece,
    /// A tap found nothing that looks like a whole piece.
    UnsureTap,
    /// Pieces are missing, and something that wasn't counted may be one.
    MaybePiece,
    /// Pieces are missing, and one could stand here unseen.
    MayBeHidden,
    /// A piece shows so poorly that a narrow gap is no more than a guess.
    RoughGap,
    /// Nothing on a plain sheet was taken for a piece.
    NoPieces,
    /// It has so many that some are taken for a printed pattern.
    Crowded,
    /// Line 1, 2 or 3 is faint, or another could be meant.
    DoubtfulLine(u8),
    /// It is where the players drew it on an earlier photograph, though this one shows it plainly elsewhere.
    RememberedLine(u8),
    /// Corrections of an earlier photograph have changed a piece that this one shows plainly.
    RememberedPiece,
    /// An edge of the field wasn't seen.
    UnseenEdge,
    /// The picture has two boards.
    SecondBoard,
    /// The field's proportions aren't those stated.
    OtherShape,
    /// The picture has been made wider or narrower.
    Stretched,
    /// The size is that of a floor, and would be a sheet's in millimetres.
    Millimetres,
    /// The view is poor.
    View(Trouble),
}

impl Cause {
    /// A name that never changes, for JSON.
    pub fn code(self) -> String {
        match self {
            Self::Odd(Oddity::TooMany(Side::Fugitive)) => "too_many_fugitives",
            Self::Odd(Oddity::TooMany(Side::Pursuer)) => "too_many_pursuers",
            Self::Odd(Oddity::NoPursuer) => "no_pursuer",
            Self::Odd(Oddity::UnclearPursuer(_)) => "unclear_pursuer",
            Self::Odd(Oddity::Overlap(_)) => "overlap",
            Self::UnsurePiece => "unsure_piece",
            Self::UnsureTap => "unsure_tap",
            Self::MaybePiece => "maybe_piece",
            Self::MayBeHidden => "may_be_hidden",
            Self::RoughGap => "rough_gap",
            Self::NoPieces => "no_pieces",
            Self::Crowded => "crowded",
            Self::DoubtfulLine(_) => "doubtful_line",
            Self::RememberedLine(_) => "remembered_line",
            Self::RememberedPiece => "remembered_piece",
            Self::UnseenEdge => "unseen_edge",
            Self::SecondBoard => "second_board",
            Self::OtherShape => "other_shape",
            Self::Stretched => "stretched",
            Self::Millimetres => "millimetres",
            Self::View(trouble) => trouble.code(),
        }
        .replace('-', "_")
    }
}

impl Warning {
    /// What is in doubt, and what to do about it.
    pub fn describe(&self, words: &Words) -> String {
        let key = format!("warning-{}", self.cause.code().replace('_', "-"));
        match self.cause {
            Cause::View(trouble) => describe_trouble(trouble, words),
            Cause::DoubtfulLine(line) | Cause::RememberedLine(line) => {
                words.with(&key, &[("line", numeral(line).into())])
            }
            _ => words.get(&key),
        }
    }

    /// The same as a question, where [yes or no](super::Correction::Answer) settles it.
    pub fn question(&self, words: &Words) -> Option<String> {
        let key = match self.cause {
            Cause::UnsurePiece | Cause::MaybePiece => "doubt-piece",
            Cause::Odd(Oddity::UnclearPursuer(_)) => "doubt-pursuer",
            _ => return None,
        };
        Some(words.get(key))
    }
}

/// All that there is to warn of, the gravest first.
pub(super) fn all(
    image: &RgbImage,
    reading: &Reading,
    corrected: &Corrected,
    verdict: &Verdict,
    rules: &Ruleset,
) -> Vec<Warning> {
    let (calibration, size) = (&corrected.calibration, corrected.calibration.size);
    let at = |cause: Cause, place: Point| Warning { cause, place: Some(calibration.camera.project(place, 0.0)) };
    let all_over = |cause: Cause| Warning { cause, place: None };
    let mut warnings = Vec::new();
    warnings.extend(
        (size.is_floor() && size.width.min(size.length) < LIKELY_MILLIMETRES).then_some(all_over(Cause::Millimetres)),
    );
    warnings.extend(reading.doubts.iter().filter_map(|doubt| match *doubt {
        Doubt::Line(line) if corrected.lines[usize::from(line - 1)] != Source::Picture => None,
        Doubt::Line(line) => {
            Some(at(Cause::DoubtfulLine(line), calibration.lines?[usize::from(line - 1)].points(size.width)[15]))
        }
        Doubt::Edge(middle) => Some(at(Cause::UnseenEdge, middle)),
        Doubt::CutOff => Some(all_over(Cause::View(Trouble::PartlyOut))),
        Doubt::SecondBoard(middle) => Some(Warning { cause: Cause::SecondBoard, place: Some(middle) }),
        Doubt::OtherShape => Some(all_over(Cause::OtherShape)),
        Doubt::Stretched => Some(all_over(Cause::Stretched)),
    }));
    let disputed = |line: u8| Some(at(Cause::RememberedLine(line), where_memory_differs(line, reading, corrected)?));
    warnings.extend((1..=3).filter_map(disputed));
    warnings.extend(corrected.overridden.first().map(|&place| at(Cause::RememberedPiece, place)));
    warnings.extend(corrected.guessed.iter().map(|&place| at(Cause::UnsureTap, place)));
    let is_game = calibration.lines.is_some();
    // With every piece accounted for, nothing else can be one.
    let may_lack = !is_game || !verdict.is_complete(rules);
    // These come before an odd count, which is mostly their doing.
    warnings.extend(corrected.unsure.iter().filter_map(|thing| {
        let is_counted = verdict.pieces.iter().any(|piece| piece.centre == thing.centre);
        (is_counted || may_lack)
            .then(|| at(if is_counted { Cause::UnsurePiece } else { Cause::MaybePiece }, thing.centre))
    }));
    warnings.extend(verdict.oddities(rules).into_iter().filter_map(|oddity| match oddity {
        Oddity::Overlap(place) => Some(at(Cause::Odd(oddity), place)),
        Oddity::UnclearPursuer(place) => is_game.then(|| at(Cause::Odd(oddity), place)),
        _ => is_game.then_some(all_over(Cause::Odd(oddity))),
    }));
    warnings.extend((!is_game && verdict.pieces.is_empty()).then_some(all_over(Cause::NoPieces)));
    warnings.extend((!is_game && verdict.pieces.len() > CROWD).then_some(all_over(Cause::Crowded)));
    warnings.extend(middle_of(&reading.hidden).filter(|_| may_lack).map(|place| at(Cause::MayBeHidden, place)));
    let captures = verdict.gaps.iter().filter(|gap| gap.pieces[0].side != gap.pieces[1].side);
    let gaps = captures.map(|gap| &gap.measurement).chain(verdict.lines.iter().map(|gap| &gap.measurement));
    let is_rough = |gap: &&Measurement| gap.value.abs() < NARROW * size.length && gap.sigma > ROUGH * size.length;
    let roughest = best_by(gaps.filter(is_rough).filter(|_| is_game), |gap| gap.sigma);
    warnings.extend(roughest.map(|gap| at(Cause::RoughGap, (gap.span[0] + gap.span[1]) * 0.5)));
    // A cropped corner or a patch of glare matters only if it could hide a piece.
    let matters = |trouble: &Trouble| *trouble != Trouble::PartlyOut && (may_lack || *trouble != Trouble::Glare);
    warnings
        .extend(advise(image, calibration).into_iter().filter(matters).map(|trouble| all_over(Cause::View(trouble))));
    warnings
}

/// Where a remembered line is furthest from one that was read beyond doubt, if a finger's error can't account for that.
fn where_memory_differs(line: u8, reading: &Reading, corrected: &Corrected) -> Option<Point> {
    let (index, size) = (usize::from(line - 1), corrected.calibration.size);
    let (read, remembered) = (reading.calibration.lines?[index], corrected.calibration.lines?[index]);
    let off = |place: &Point| (read.y_at(place.x, size.width) - place.y).abs();
    let is_in_question = corrected.lines[index] == Source::Memory && !reading.doubts.contains(&Doubt::Line(line));
    best_by(remembered.points(size.width), off).filter(|place| is_in_question && off(place) > size.hand_sigma())
}

/// The middle one of the hidden cells.
fn middle_of(hidden: &Hidden) -> Option<Point> {
    let Hidden::Cells { cell, columns, hidden } = hidden else { return None };
    let cells: Vec<usize> = (0..hidden.len()).filter(|&index| hidden[index]).collect();
    let index = cells.get(cells.len() / 2)?;
    Some(Point::new((index % columns) as f64 + 0.5, (index / columns) as f64 + 0.5) * *cell)
}
