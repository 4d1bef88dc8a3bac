//! What the players put right in a photograph.

use image::RgbImage;
use sonor_calibration::statistics::best_by;
use sonor_calibration::{Calibration, Pixel, inked_lines, line_through};
use sonor_core::{BoardSize, Oddity, Outline, Paint, PieceId, Point, RuledLine, SeenPiece, Side};
use sonor_vision::Tapped;

use super::{Cause, Judged, Warning};

/// The share of the field's width to each side over which a line follows the place where it is bent.
const BENDS_OVER: f64 = 0.15;
/// The share of its length within which a finger means a line.
const MEANT: f64 = 0.018;

/// Something to put right. Places are on the board.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Correction {
    /// There is a piece under this tap: measure it.
    Add(Point),
    /// This is no piece.
    Remove(PieceId),
    /// It belongs to this side.
    Side(PieceId, Side),
    /// Its base is just here and so wide.
    Ring(PieceId, Point, f64),
    /// The nearest line runs along these places, and beyond them as it did if they span only a part of it.
    Trace(Vec<Point>),
    /// It runs through this place: bent if that is close by, and otherwise along the ink that is there.
    Bend(Point),
    /// Yes or no to the [question](Warning::question) that this warning asks.
    Answer(Warning, bool),
}

/// A correction in the picture's pixels, which stay where they are when the board is measured again. It is stored.
/// A ring or a line `shows` if the picture has a rim or ink just there.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mend {
    Ring { was: Option<Pixel>, centre: Pixel, rim: Pixel, doubt: f64, paint: Option<Paint>, shows: bool },
    Remove(Pixel),
    Side(Pixel, Side),
    Line { course: Vec<Pixel>, shows: bool },
}

impl Mend {
    /// `unsure` are the things that may or may not be pieces.
    pub fn of(correction: &Correction, image: &RgbImage, judged: &Judged, unsure: &[SeenPiece]) -> Option<Self> {
        let Judged { calibration, verdict, .. } = judged;
        let (pixel, width) = (|place: Point| calibration.camera.project(place, 0.0), calibration.size.width);
        let place_of = |id: PieceId| Some(pixel(verdict.pieces.iter().find(|piece| piece.id == id)?.centre));
        let ring = |was, Tapped { piece, is_unsure }| Self::Ring {
            was,
            shows: !is_unsure,
            centre: pixel(piece.centre),
            rim: pixel(piece.centre + Point::new(piece.diameter / 2.0, 0.0)),
            doubt: piece.own_sigma.unwrap_or(piece.sigma) / piece.diameter,
            paint: piece.paint,
        };
        let line = |places: &[Point], change: &dyn Fn(&RuledLine, &[RuledLine]) -> Option<RuledLine>| {
            let (old, inks) = (calibration.lines?[nearest_line(calibration, places)?], inked_lines(image, calibration));
            let new = change(&old, &inks)?;
            let shows = inks.iter().any(|ink| is_one_line(ink, &new, calibration.size));
            Some(Self::Line { course: new.points(width).map(pixel).to_vec(), shows })
        };
        match *correction {
            Correction::Add(place) => {
                let outlines: Vec<Outline> = verdict.pieces.iter().map(Outline::from).collect();
                Some(ring(None, sonor_vision::measure_at(image, calibration, place, &outlines)?))
            }
            Correction::Remove(id) => place_of(id).map(Self::Remove),
            Correction::Side(id, side) => Some(Self::Side(place_of(id)?, side)),
            Correction::Ring(id, centre, diameter) => {
                let was = place_of(id).filter(|_| diameter > 0.0 && centre.is_finite())?;
                let piece = SeenPiece::new(centre, diameter, calibration.size.hand_sigma());
                let is_unsure = !sonor_vision::shows_rim(image, calibration, centre, diameter);
                Some(ring(Some(was), Tapped { piece, is_unsure }))
            }
            Correction::Trace(ref places) => line(places, &|old, _| traced(old, places, calibration.size)),
            Correction::Bend(to) => {
                line(&[to], &|old, inks| to.is_finite().then(|| tapped(old, inks, to, calibration.size)))
            }
            Correction::Answer(Warning { cause, place }, is_so) => match (cause, is_so) {
                (Cause::Odd(Oddity::UnclearPursuer(_)), true) => Some(Self::Side(place?, Side::Pursuer)),
                (Cause::Odd(Oddity::UnclearPursuer(_)), false) => Some(Self::Side(place?, Side::Fugitive)),
                (Cause::UnsurePiece | Cause::MaybePiece, true) => {
                    let at = place?;
                    let piece = *best_by(unsure, |thing| -pixel(thing.centre).distance(at))?;
                    Some(ring(None, Tapped { piece, is_unsure: false }))
                }
                (Cause::UnsurePiece | Cause::MaybePiece, false) => place.map(Self::Remove),
                _ => None,
            },
        }
    }

    /// The index of the line that it is about on this board, and that line's course. The board may have been marked anew
    /// since, and have its lines in another order or running another way.
    pub fn line(&self, calibration: &Calibration) -> Option<(usize, RuledLine)> {
        let (Self::Line { course: pixels, .. }, size) = (self, calibration.size) else { return None };
        let places: Vec<Point> =
            pixels.iter().map(|&pixel| calibration.camera.unproject(pixel, 0.0)).collect::<Option<_>>()?;
        let marks: Vec<_> = places.iter().map(|&place| (place, 0.01 * size.hand_sigma())).collect();
        nearest_line(calibration, &places).zip(line_through(&marks, size.width))
    }

    /// Whether it is `last` taken further, so that it can stand in its place.
    pub fn goes_on_from(&mut self, last: &Self) -> bool {
        match (self, last) {
            (Self::Ring { was, .. }, Self::Ring { was: first @ Some(_), centre, .. })
                if was.is_some_and(|was| was.distance(*centre) < 0.01) =>
            {
                *was = *first;
                true
            }
            _ => false,
        }
    }
}

/// The index of the line that is meant by these places. None is, if they run across the lines.
fn nearest_line(calibration: &Calibration, places: &[Point]) -> Option<usize> {
    let (lines, way) = (calibration.lines?, *places.last()? - places[0]);
    let astray = |line: RuledLine| -> f64 {
        places.iter().map(|place| (line.y_at(place.x, calibration.size.width) - place.y).abs()).sum()
    };
    best_by(0..3, |&index| -astray(lines[index])).filter(|_| way.y.abs() <= way.x.abs())
}

/// Whether a finger that follows one line could mean the other.
pub(super) fn is_one_line(one: &RuledLine, other: &RuledLine, BoardSize { width, length }: BoardSize) -> bool {
    one.points(width).iter().all(|place| (other.y_at(place.x, width) - place.y).abs() < MEANT * length)
}

/// `old` bent through a place that is close by. Otherwise the one of `inks` that is there, or else `old` moved over.
fn tapped(old: &RuledLine, inks: &[RuledLine], to: Point, BoardSize { width, length }: BoardSize) -> RuledLine {
    let off = |line: &RuledLine| to.y - line.y_at(to.x, width);
    let is_meant = |line: &&RuledLine| off(line).abs() < MEANT * length;
    let pull =
        |share: f64| if is_meant(&old) { (-0.5 * ((share - to.x / width) / BENDS_OVER).powi(2)).exp() } else { 1.0 };
    let ink = best_by(inks.iter().filter(is_meant), |ink| -off(ink).abs()).filter(|_| !is_meant(&old));
    ink.copied().unwrap_or_else(|| RuledLine::along(|share| old.y_at(share * width, width) + pull(share) * off(old)))
}

/// A line through `places`. If they span little of the field, the rest stays as in `old`.
fn traced(old: &RuledLine, places: &[Point], size @ BoardSize { width, .. }: BoardSize) -> Option<RuledLine> {
    let (from, to) = places.iter().fold((f64::MAX, f64::MIN), |(from, to), place| (from.min(place.x), to.max(place.x)));
    let is_kept = |place: &Point| to - from < 0.5 * width && (from - place.x).max(place.x - to) > BENDS_OVER * width;
    let all =
        places.iter().copied().filter(|place| place.is_finite()).chain(old.points(width).into_iter().filter(is_kept));
    line_through(&all.map(|place| (place, size.hand_sigma())).collect::<Vec<_>>(), width).filter(|_| places.len() > 1)
}
