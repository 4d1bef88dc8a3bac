//! Spoils faultless sightings in the ways that a real camera does.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;
use sonor_core::{Hidden, Paint, Point, SeenPiece, Sighting};

/// Seconds in view after which a place has been read well. Until then its error is half as large again.
const STEADY: f64 = 0.5;
/// The most seconds for which a piece that has come into view isn't read yet.
const LATE: f64 = 0.35;
/// Phantoms and dropouts a second, and the most seconds that each lasts.
const PHANTOMS: (f64, f64) = (0.05, 0.5);
const DROPOUTS: (f64, f64) = (0.03, 0.8);

/// The standard deviation of a paint's lightness.
const SHADING: f64 = 0.04;
/// Seconds from one spell in which a knot is taken for a piece to the next, and the length of each.
const KNOT_SHOWS: (f64, f64) = (9.0, 2.5);

/// How one true place is read.
struct Place {
    centre: Point,
    /// The error that stays, and the one that passes.
    errors: [Point; 2],
    /// The errors in its diameter and in its paint, in standard deviations.
    looks: [f64; 2],
    in_view_for: f64,
    unread_for: f64,
    dropped_until: f64,
}

pub struct Sloppy {
    dice: ChaCha8Rng,
    /// The error in a place, as a multiple of the faultless sightings' sigma.
    doubt: f64,
    /// The error in every diameter, in sigmas.
    swelling: f64,
    places: Vec<Place>,
    phantom: Option<(SeenPiece, f64)>,
    /// One that is always taken for a piece, and one that is now and then.
    knots: Option<[SeenPiece; 2]>,
    time: f64,
}

impl Sloppy {
    pub fn new(seed: u64, doubt: f64) -> Self {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        Self {
            swelling: dice.random_range(-1.5..1.5),
            dice,
            doubt,
            places: Vec::new(),
            phantom: None,
            knots: None,
            time: 0.0,
        }
    }

    /// The same camera over a knotty board, whose edges are so long.
    pub fn with_knots(mut self, size: sonor_core::BoardSize) -> Self {
        let mut knot = || {
            let centre = Point::new(
                self.dice.random_range(2.0..size.width - 2.0),
                self.dice.random_range(2.0..size.length - 2.0),
            );
            SeenPiece {
                paint: Some(Paint([0.4, 0.04, 0.05])),
                ..SeenPiece::new(centre, self.dice.random_range(1.5..3.5), 0.05)
            }
        };
        self.knots = Some([knot(), knot()]);
        self
    }

    pub fn spoil(&mut self, mut sighting: Sighting) -> Sighting {
        let (now, frame) = (sighting.time, sighting.time - self.time);
        self.time = now;
        for place in &mut self.places {
            if sighting.hidden.covers(place.centre) {
                place.unread_for = self.dice.random_range(-LATE..LATE);
            }
        }
        let mut pieces = Vec::new();
        for piece in &sighting.pieces {
            let (sigma, index) = (piece.sigma * self.doubt, self.place_of(piece));
            let place = &mut self.places[index];
            if self.dice.random_bool((DROPOUTS.0 * frame / 5.0).min(1.0)) {
                place.dropped_until = now + self.dice.random_range(0.0..DROPOUTS.1);
            }
            place.unread_for -= frame;
            if place.unread_for > 0.0 {
                hide(&mut sighting.hidden, sighting.field.size, piece);
            } else if now >= place.dropped_until {
                place.in_view_for += frame;
                let passing = f64::from(place.in_view_for < STEADY);
                let centre = piece.centre + (place.errors[0] + place.errors[1] * passing) * sigma;
                let diameter = piece.diameter + (self.swelling + place.looks[0]) * sigma;
                let paint = piece
                    .paint
                    .map(|Paint([lightness, a, b])| Paint([lightness + (SHADING * place.looks[1]) as f32, a, b]));
                pieces.push(SeenPiece { paint, ..SeenPiece::new(centre, diameter, sigma * 1.0_f64.hypot(passing)) });
            }
        }
        // A fingertip beside a piece passes for another.
        if !pieces.is_empty() && self.dice.random_bool((PHANTOMS.0 * frame).min(1.0)) {
            let model = pieces[self.dice.random_range(0..pieces.len())];
            let way =
                Point::polar(model.diameter * self.dice.random_range(0.9..3.0), self.dice.random_range(-3.2..3.2));
            let until = now + self.dice.random_range(0.0..PHANTOMS.1);
            self.phantom = Some((SeenPiece { centre: model.centre + way, ..model }, until));
        }
        let is_free = |phantom: &SeenPiece| {
            !sighting.hidden.covers(phantom.centre)
                && sighting
                    .pieces
                    .iter()
                    .all(|piece| piece.centre.distance(phantom.centre) > 0.45 * (piece.diameter + phantom.diameter))
        };
        pieces
            .extend(self.phantom.filter(|(phantom, until)| now <= *until && is_free(phantom)).map(|phantom| phantom.0));
        let shown = if now % KNOT_SHOWS.0 > KNOT_SHOWS.0 - KNOT_SHOWS.1 { 2 } else { 1 };
        // A hidden piece may stand on a knot, which the camera then can't see either.
        let is_bare = |knot: &SeenPiece| {
            let is_on_it = |place: &&Place| place.centre.distance(knot.centre) < knot.diameter;
            self.places.iter().filter(is_on_it).all(|place| !sighting.hidden.covers(place.centre))
        };
        pieces.extend(self.knots.into_iter().flatten().take(shown).filter(is_free).filter(is_bare));
        Sighting { pieces, ..sighting }
    }

    fn place_of(&mut self, piece: &SeenPiece) -> usize {
        self.places.iter().position(|place| place.centre.distance(piece.centre) < 1e-3).unwrap_or_else(|| {
            let errors =
                [(); 2].map(|()| Point::new(self.dice.sample(StandardNormal), self.dice.sample(StandardNormal)));
            let unread_for = self.dice.random_range(0.0..LATE);
            let looks = [(); 2].map(|()| self.dice.sample(StandardNormal));
            self.places.push(Place {
                centre: piece.centre,
                errors,
                looks,
                in_view_for: 0.0,
                unread_for,
                dropped_until: 0.0,
            });
            self.places.len() - 1
        })
    }
}

fn hide(hidden: &mut Hidden, size: sonor_core::BoardSize, piece: &SeenPiece) {
    *hidden = Hidden::from_fn(size, |at| at.distance(piece.centre) < piece.diameter / 2.0 || hidden.covers(at));
}
