//! A reading with what is known of the set and every mend applied, and what those mends teach.

use sonor_calibration::statistics::best_by;
use sonor_calibration::{Calibration, Camera, Doubt, Pixel};
use sonor_core::{Piece, Point, Ruleset, SeenPiece, Side, Verdict};
use sonor_vision::Reading;

use super::correction::{Mend, is_one_line};
use crate::KnownSet;
use crate::known_set::are_twins;

/// The logarithm of the ratio from which a ring is on another rim. A match corrects a smaller error by its steps.
const ANOTHER_RIM: f64 = 0.15;

/// Who says where a line is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Picture,
    /// The players, on an earlier photograph.
    Memory,
    Players,
}

pub(super) struct Corrected {
    pub calibration: Calibration,
    /// Each with its side, where the players have said.
    pieces: Vec<(SeenPiece, Option<Side>)>,
    /// The things that may or may not be pieces, and on which the players haven't spoken.
    pub unsure: Vec<SeenPiece>,
    /// The pieces that were added by a tap, and show poorly.
    pub guessed: Vec<Point>,
    pub lines: [Source; 3],
    /// Whether what was known of the set has changed the reading.
    pub recalls: bool,
    /// The pieces that were read beyond doubt, and that what was known has resized, given another side or left out.
    pub overridden: Vec<Point>,
    pub taught: KnownSet,
}

impl Corrected {
    /// With what is known of the set applied, and no mend yet.
    pub fn new(reading: &Reading, known: &KnownSet, rules: &Ruleset) -> Self {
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
            guessed: Vec::new(),
            overridden: Vec::new(),
            taught: known.clone(),
        };
        this.overridden = this.departures_from(reading, rules);
        this
    }

    pub fn mended(mut self, mends: &[Mend], reading: &Reading, rules: &Ruleset) -> Self {
        for mend in mends {
            self.apply(mend, reading, rules);
        }
        self
    }

    fn departures_from(&self, reading: &Reading, rules: &Ruleset) -> Vec<Point> {
        let (unaided, now) = (Verdict::of(&reading.pieces, None, rules), self.verdict(rules));
        // One piece more or less can change which is the odd one out.
        let has_sure_sides = unaided.oddities(rules).is_empty() && reading.unsure.is_empty();
        let is_as_read = |read: &Piece| {
            now.pieces.iter().filter(|piece| piece.centre == read.centre).any(|piece| {
                (piece.diameter - read.diameter).abs() < self.calibration.size.hand_sigma()
                    && (piece.id.side == read.id.side || !has_sure_sides)
            })
        };
        let is_sure = |read: &&Piece| reading.unsure.iter().all(|thing| thing.centre != read.centre);
        unaided.pieces.iter().filter(is_sure).filter(|read| !is_as_read(read)).map(|read| read.centre).collect()
    }

    fn apply(&mut self, mend: &Mend, reading: &Reading, rules: &Ruleset) -> Option<()> {
        let Calibration { camera, size, sigma, .. } = self.calibration;
        match *mend {
            Mend::Ring { was, centre, rim, doubt, paint, shows } => {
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
                if let Some(read) = read {
                    let is_borne_out = shows && (diameter / read.diameter).ln().abs() > ANOTHER_RIM;
                    self.taught.learn_size(read, size, diameter, is_borne_out);
                } else if shows || was.is_some() {
                    self.taught.learn_piece(&piece, size, None);
                } else {
                    self.guessed.push(centre);
                }
                self.pieces.push((piece, old.and_then(|old| old.1)));
            }
            Mend::Remove(at) => {
                let (piece, _) = self.take(&camera, at)?;
                // What looks like a piece that stays, or was the only pursuer, is a spare or a slip, and no knot.
                let is_opposed = self.verdict(rules).has_a_plain_pursuer();
                if is_opposed && !self.pieces.iter().any(|(other, _)| are_twins(&piece, other, size)) {
                    self.taught.learn_blemish(&piece, size);
                }
            }
            Mend::Side(at, side) => {
                let (piece, _) = self.take(&camera, at)?;
                if self.pieces.iter().all(|(other, said)| *said == Some(side) || !are_twins(&piece, other, size)) {
                    self.taught.learn_piece(&piece, size, Some(side));
                }
                self.pieces.push((piece, Some(side)));
            }
            Mend::Line { shows, .. } => {
                let (index, line) = mend.line(&self.calibration)?;
                (self.calibration.lines.as_mut()?[index], self.lines[index]) = (line.by_hand(), Source::Players);
                let read = reading.calibration.field()?;
                let was_in_doubt = reading.doubts.contains(&Doubt::Line(index as u8 + 1));
                let is_borne_out = (shows || was_in_doubt) && !is_one_line(&line, &read.lines[index], size);
                self.taught.learn_line(&read, index, &line, is_borne_out);
            }
        }
        Some(())
    }

    /// Takes out the piece or the doubted thing whose base has `pixel` in it, and settles any doubt about it.
    fn take(&mut self, camera: &Camera, pixel: Pixel) -> Option<(SeenPiece, Option<Side>)> {
        let place = camera.unproject(pixel, 0.0)?;
        let is_there = |piece: &SeenPiece| piece.centre.distance(place) < piece.diameter / 2.0;
        // A piece can stand in a drawn ring that is doubted.
        let all = self.pieces.iter().map(|(piece, _)| piece).chain(&self.unsure);
        let meant = *best_by(all.filter(|thing| is_there(thing)), |thing| -thing.centre.distance(place))?;
        self.unsure.retain(|thing| thing.centre != meant.centre);
        for places in [&mut self.guessed, &mut self.overridden] {
            places.retain(|&centre| centre != meant.centre);
        }
        let counted = self.pieces.iter().position(|(piece, _)| piece.centre == meant.centre);
        Some(counted.map_or((meant, None), |index| self.pieces.remove(index)))
    }

    pub fn verdict(&self, rules: &Ruleset) -> Verdict {
        let (seen, said): (Vec<SeenPiece>, Vec<Option<Side>>) = self.pieces.iter().copied().unzip();
        Verdict::with_sides(&seen, &said, self.calibration.field().as_ref(), rules)
    }
}
