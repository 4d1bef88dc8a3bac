//! A piece that stands on the board, averaged over the frames in which it was measured.

use super::backdrop::Backdrop;
use crate::grid::Layout;
use crate::piece::Piece;
use crate::silhouette::Eye;

/// A piece with more than this share of its cells changed may have gone.
const DISTURBED: f64 = 0.2;
/// Readings after which more add nothing: what is left of the error is the same in every frame.
const READINGS: usize = 3;
/// Seconds between readings, so that each has its own noise.
const BETWEEN_READINGS: f64 = 0.3;
/// The share of a reading's variance that averaging can't remove.
const STEADY_SHARE: f64 = 0.6;

pub(super) struct Standing {
    pub piece: Piece,
    pub kind: usize,
    /// The thumbnail's cells that show it.
    pub cells: Vec<usize>,
    /// Whether something changed on it that has not been read yet.
    pub is_disturbed: bool,
    pub readings: usize,
    /// The sum of the readings' inverse variances.
    weight: f64,
    read_at: f64,
}

impl Standing {
    pub fn new(piece: &Piece, kind: usize, eye: Eye, layout: Layout, time: f64) -> Self {
        let cells = cells(piece, eye, layout);
        Self {
            piece: *piece,
            kind,
            cells,
            is_disturbed: false,
            readings: 1,
            weight: piece.sigma.powi(-2),
            read_at: time,
        }
    }

    /// Takes in that the camera sees it from elsewhere.
    pub fn follow(&mut self, eye: Eye, layout: Layout) {
        self.cells = cells(&self.piece, eye, layout);
    }

    pub fn watch(&mut self, backdrop: &Backdrop) {
        let changed = self.cells.iter().filter(|&&cell| backdrop.changed[cell]).count();
        self.is_disturbed = changed as f64 > DISTURBED * self.cells.len() as f64;
        if self.is_disturbed {
            // A finger may have moved it by less than the thumbnail shows.
            self.readings = self.readings.min(READINGS - 1);
            self.read_at = f64::NEG_INFINITY;
        }
    }

    /// Has it measured afresh, as when its shape has been learned better.
    pub fn forget_readings(&mut self) {
        (self.readings, self.weight) = (0, 0.0);
    }

    pub fn wants_reading(&self, time: f64) -> bool {
        !self.is_disturbed && self.readings < READINGS && time - self.read_at >= BETWEEN_READINGS
    }

    pub fn skip_reading(&mut self, time: f64) {
        (self.readings, self.read_at) = (self.readings + 1, time);
    }

    /// Whether `reading` is of this piece, unmoved.
    pub fn agrees_with(&self, reading: &Piece) -> bool {
        self.piece.centre.distance(reading.centre) < 2.5 * self.piece.sigma.hypot(reading.sigma)
    }

    pub fn add(&mut self, reading: &Piece, time: f64) {
        let weight = reading.sigma.powi(-2);
        let share = weight / (self.weight + weight);
        let centre = self.piece.centre + (reading.centre - self.piece.centre) * share;
        let best = if self.weight > 0.0 { self.piece.sigma.min(reading.sigma) } else { reading.sigma };
        let averaged = reading.sigma * (STEADY_SHARE + (1.0 - STEADY_SHARE) * share).sqrt();
        self.piece = Piece { centre, sigma: best.min(averaged), ..*reading };
        self.weight = (self.weight + weight).min(2.0 * READINGS as f64 * weight);
        self.skip_reading(time);
    }
}

fn cells(piece: &Piece, eye: Eye, layout: Layout) -> Vec<usize> {
    let silhouette = piece.silhouette(eye);
    layout.within(silhouette.bounds(0.0)).filter(|&cell| silhouette.holds(layout.point(cell), 0.0)).collect()
}
