//! What the players put right in a photograph.

use image::RgbImage;
use sonor_calibration::{Calibration, Camera, Pixel, line_through};
use sonor_core::{BoardSize, Outline, Paint, PieceId, Point, RuledLine, Ruleset, SeenPiece, Side, Verdict};
use sonor_vision::Reading;

use super::Judged;
use crate::KnownSet;

/// The share of the field's width to each side over which a line follows the place where it is bent.
const BENDS_OVER: f64 = 0.15;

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
    /// Line 1, 2 or 3 runs along these places, and beyond them as it did if they span only a part of it.
    Trace(u8, Vec<Point>),
    /// It runs through this place, and away from there as it did.
    Bend(u8, Point),
}

/// A correction in the picture's pixels, which stay where they are when the board is measured again.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) enum Mend {
    Ring { was: Option<Pixel>, centre: Pixel, rim: Pixel, doubt: f64, paint: Option<Paint> },
    Remove(Pixel),
    Side(Pixel, Side),
    Line(usize, Vec<Pixel>),
}

impl Mend {
    pub fn of(correction: &Correction, image: &RgbImage, Judged { calibration, verdict, .. }: &Judged) -> Option<Self> {
        let (pixel, width) = (|place: Point| calibration.camera.project(place, 0.0), calibration.size.width);
        let place_of = |id: PieceId| Some(pixel(verdict.pieces.iter().find(|piece| piece.id == id)?.centre));
        let ring = |was, piece: SeenPiece| Self::Ring {
            was,
            centre: pixel(piece.centre),
            rim: pixel(piece.centre + Point::new(piece.diameter / 2.0, 0.0)),
            doubt: piece.own_sigma.unwrap_or(piece.sigma) / piece.diameter,
            paint: piece.paint,
        };
        let line = |number: u8, change: &dyn Fn(&RuledLine) -> Option<RuledLine>| {
            let index = usize::from(number.checked_sub(1)?);
            Some(Self::Line(index, change(calibration.lines?.get(index)?)?.points(width).map(pixel).to_vec()))
        };
        match *correction {
            Correction::Add(place) => {
                let outlines: Vec<Outline> = verdict.pieces.iter().map(Outline::from).collect();
                Some(ring(None, sonor_vision::measure_at(image, calibration, place, &outlines)?))
            }
            Correction::Remove(id) => place_of(id).map(Self::Remove),
            Correction::Side(id, side) => Some(Self::Side(place_of(id)?, side)),
            Correction::Ring(id, centre, diameter) => (diameter > 0.0 && centre.is_finite())
                .then_some(ring(Some(place_of(id)?), SeenPiece::new(centre, diameter, calibration.size.hand_sigma()))),
            Correction::Trace(number, ref places) => line(number, &|old| traced(old, places, calibration.size)),
            Correction::Bend(number, to) => line(number, &|old| {
                let pull = |share: f64| {
                    (to.y - old.y_at(to.x, width)) * (-0.5 * ((share - to.x / width) / BENDS_OVER).powi(2)).exp()
                };
                to.is_finite().then(|| RuledLine::along(|share| old.y_at(share * width, width) + pull(share)))
            }),
        }
    }

    /// The index of the line that it is about.
    pub fn line(&self) -> Option<usize> {
        if let Self::Line(index, _) = *self { Some(index) } else { None }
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
            (Self::Line(index, _), Self::Line(other, _)) => index == other,
            _ => false,
        }
    }
}

/// A line through `places`. If they span little of the field, the rest stays as in `old`.
fn traced(old: &RuledLine, places: &[Point], size @ BoardSize { width, .. }: BoardSize) -> Option<RuledLine> {
    let (from, to) = places.iter().fold((f64::MAX, f64::MIN), |(from, to), place| (from.min(place.x), to.max(place.x)));
    let is_kept = |place: &Point| to - from < 0.5 * width && (from - place.x).max(place.x - to) > BENDS_OVER * width;
    let all =
        places.iter().copied().filter(|place| place.is_finite()).chain(old.points(width).into_iter().filter(is_kept));
    line_through(&all.map(|place| (place, size.hand_sigma())).collect::<Vec<_>>(), width).filter(|_| places.len() > 1)
}

/// Who says where a line is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Picture,
    /// The players, on an earlier photograph.
    Memory,
    Players,
}

/// A reading with what is known of the set and every mend applied.
pub(super) struct Corrected {
    pub calibration: Calibration,
    /// Each with its side, where the players have said.
    pieces: Vec<(SeenPiece, Option<Side>)>,
    /// The things that may or may not be pieces, and on which the players haven't spoken.
    pub unsure: Vec<SeenPiece>,
    pub lines: [Source; 3],
    /// Whether what was known of the set has changed the reading.
    pub recalls: bool,
    pub taught: KnownSet,
}

impl Corrected {
    pub fn new(reading: &Reading, known: &KnownSet, mends: &[Mend]) -> Self {
        let (mut calibration, size) = (reading.calibration.clone(), reading.calibration.size);
        let uncounted =
            reading.unsure.iter().filter(|thing| !reading.pieces.iter().any(|piece| piece.centre == thing.centre));
        let pieces = reading.pieces.iter().chain(uncounted.filter(|thing| known.knows(thing, size)));
        let pieces: Vec<SeenPiece> = pieces.filter(|piece| !known.is_blemish(piece, size)).copied().collect();
        let sides = known.sides(&pieces, size);
        let pieces: Vec<SeenPiece> = pieces.iter().map(|piece| known.resized(piece, size)).collect();
        calibration.lines = calibration.field().map(|field| known.redrawn(field).lines);
        let lines = [0, 1, 2].map(|line| {
            let [now, read] = [&calibration, &reading.calibration].map(|it| it.lines.map(|lines| lines[line]));
            if now == read { Source::Picture } else { Source::Memory }
        });
        let mut this = Self {
            calibration,
            recalls: pieces != reading.pieces || sides.iter().any(Option::is_some) || lines.contains(&Source::Memory),
            pieces: pieces.into_iter().zip(sides).collect(),
            unsure: reading
                .unsure
                .iter()
                .copied()
                .filter(|thing| !known.knows(thing, size) && !known.is_blemish(thing, size))
                .collect(),
            lines,
            taught: known.clone(),
        };
        for mend in mends {
            this.apply(mend, reading);
        }
        this
    }

    fn apply(&mut self, mend: &Mend, reading: &Reading) -> Option<()> {
        let Calibration { camera, size, sigma, .. } = self.calibration;
        match *mend {
            Mend::Ring { was, centre, rim, doubt, paint } => {
                let centre = camera.unproject(centre, 0.0)?;
                let diameter = 2.0 * centre.distance(camera.unproject(rim, 0.0)?);
                let old = self.take(&camera, was.unwrap_or(camera.project(centre, 0.0)));
                let paint = paint.or(old.and_then(|old| old.0.paint));
                let piece = SeenPiece {
                    own_sigma: Some(doubt * diameter),
                    paint,
                    ..SeenPiece::new(centre, diameter, sigma.hypot(doubt * diameter))
                };
                let read =
                    reading.pieces.iter().find(|read| was.is_some() && read.centre.distance(centre) < diameter / 2.0);
                self.taught.learn_piece(read.unwrap_or(&piece), size, read.map(|_| diameter), None);
                self.pieces.push((piece, old.and_then(|old| old.1)));
            }
            Mend::Remove(at) => {
                let (piece, _) = self.take(&camera, at)?;
                self.taught.learn_blemish(&piece, size);
            }
            Mend::Side(at, side) => {
                let (piece, _) = self.take(&camera, at)?;
                self.taught.learn_piece(&piece, size, None, Some(side));
                self.pieces.push((piece, Some(side)));
            }
            Mend::Line(index, ref pixels) => {
                let places =
                    pixels.iter().map(|&pixel| Some((camera.unproject(pixel, 0.0)?, 0.01 * size.hand_sigma())));
                let line = line_through(&places.collect::<Option<Vec<_>>>()?, size.width)?;
                (self.calibration.lines.as_mut()?[index], self.lines[index]) = (line.by_hand(), Source::Players);
                self.taught.learn_line(&reading.calibration.field()?, index, &line);
            }
        }
        Some(())
    }

    /// Takes out the piece whose base has `pixel` in it, and settles any doubt about what is there.
    fn take(&mut self, camera: &Camera, pixel: Pixel) -> Option<(SeenPiece, Option<Side>)> {
        let place = camera.unproject(pixel, 0.0)?;
        let is_there = |piece: &SeenPiece| piece.centre.distance(place) < piece.diameter / 2.0;
        self.unsure.retain(|thing| !is_there(thing));
        let index = self.pieces.iter().position(|(piece, _)| is_there(piece))?;
        Some(self.pieces.remove(index))
    }

    pub fn verdict(&self, rules: &Ruleset) -> Verdict {
        let (seen, said): (Vec<SeenPiece>, Vec<Option<Side>>) = self.pieces.iter().copied().unzip();
        Verdict::with_sides(&seen, &said, self.calibration.field().as_ref(), rules)
    }
}
