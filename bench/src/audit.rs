use std::fmt;

use crate::score::quantile;
use sonor_core::{Hidden, Point, Sighting};
use sonor_sim::{Match, TruePiece};

/// Seconds that vision may take to notice a change.
const LAG: f64 = 0.6;
const BLIND: &str = "blind";

/// One kind of mistake at one place, for a while.
struct Lapse {
    what: &'static str,
    at: Point,
    from: f64,
    until: f64,
}

/// Where sightings depart from the truth: the first thing to read when a match goes wrong.
pub struct Audit {
    lapses: Vec<Lapse>,
    /// Millimetres from each sighted piece to the true one.
    errors: Vec<f64>,
}

impl Audit {
    /// Compares each of `sightings` with `game` at its time.
    pub fn new(game: &Match, sightings: &[Sighting]) -> Self {
        let mut audit = Self { lapses: Vec::new(), errors: Vec::new() };
        let (tolerance, reach) = (game.ruleset().step_tolerance, game.size().width / 40.0);
        for Sighting { time, pieces, hidden, .. } in sightings {
            let recent = [0.0, 0.33, 0.67, 1.0].map(|share| game.pieces_at(time - share * LAG));
            let off = |piece: &TruePiece, at: Point| piece.centre.distance(at);
            for seen in pieces {
                let error = recent.iter().flatten().map(|piece| off(piece, seen.centre)).fold(f64::INFINITY, f64::min);
                if error > tolerance {
                    audit.note(if error > reach { "phantom" } else { "misplaced" }, seen.centre, *time, reach);
                }
                audit.errors.extend(Some(10.0 * error).filter(|_| error <= reach));
            }
            for piece in recent[0].iter().filter(|piece| recent.iter().all(|then| then.contains(piece))) {
                if !hidden.covers(piece.centre) && pieces.iter().all(|seen| off(piece, seen.centre) > reach) {
                    audit.note("overlooked", piece.centre, *time, reach);
                }
            }
            if *hidden == Hidden::Everything {
                audit.note(BLIND, Point::default(), *time, reach);
            }
        }
        audit
    }

    /// Whether vision got a piece wrong in the seconds round `time`. Being blind is honest, and doesn't count.
    pub fn errs_near(&self, time: f64) -> bool {
        /// Seconds before and after a call in which a lapse could have caused it.
        const SWAY: f64 = 3.0;
        self.lapses.iter().any(|lapse| lapse.what != BLIND && (lapse.from - SWAY..lapse.until + SWAY).contains(&time))
    }

    fn note(&mut self, what: &'static str, at: Point, time: f64, reach: f64) {
        /// Seconds after which the same mistake counts as a new one.
        const GAP: f64 = 4.0;
        let is_same =
            |lapse: &&mut Lapse| lapse.what == what && lapse.at.distance(at) < reach && time - lapse.until < GAP;
        match self.lapses.iter_mut().find(is_same) {
            Some(lapse) => lapse.until = time,
            None => self.lapses.push(Lapse { what, at, from: time, until: time }),
        }
    }
}

/// A summary, then a line for each lapse.
impl fmt::Display for Audit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [median, p95] = [0.5, 0.95].map(|share| quantile(&self.errors, share));
        writeln!(out, "sightings: median error {median:.2} mm, p95 {p95:.2} mm, {} lapses", self.lapses.len())?;
        self.lapses.iter().try_for_each(|Lapse { what, at, from, until }| {
            writeln!(out, "{from:7.1} s  to {until:.1} s  {what} at {:.2}, {:.2}", at.x, at.y)
        })
    }
}
