//! A thing's place, size and doubt, put right by further readings and by its neighbours.

use sonor_calibration::Camera;
use sonor_calibration::statistics::{best_by, chance, tempered};

use super::Thing;

/// How much fellows that were made alike differ in radius, and those that weren't, as shares of it.
const ALIKE: f64 = 0.008;
const UNALIKE: f64 = 0.08;
/// The share of a reading's error that its fellows have too, being of one make under one lamp.
const COMMON: f64 = 0.6;
/// The standard deviations by which the radii of two readings of one rim differ at most.
const ANOTHER_RIM: f64 = 2.5;
/// How far the height of a thing is misjudged whose side doesn't show, as a share of it.
const UNSEEN_HEIGHT: f64 = 0.25;

impl Thing {
    /// What two readings of it say together. Their errors are much the same, so that is little surer than the better.
    pub fn joined(&self, other: &Self, earlier: f64) -> Self {
        let share = |own: f64, others: f64| own.powi(2) / (own.powi(2) + earlier * others.powi(2));
        let (place, size) = (share(self.sigma, other.sigma), share(self.radius_sigma, other.radius_sigma));
        let blend = |own: f64, others: f64, share: f64| own + (others - own) * share;
        Self {
            odds: self.odds + (other.odds - self.odds) / (1.0 + earlier as f32),
            centre: self.centre + (other.centre - self.centre) * place,
            sigma: blend(self.sigma, other.sigma, place),
            radius: blend(self.radius, other.radius, size),
            radius_sigma: blend(self.radius_sigma, other.radius_sigma, size),
            height: blend(self.height, other.height, place),
            paint: if place > 0.5 { other.paint } else { self.paint },
            light: if place > 0.5 { other.light } else { self.light },
            blends_in: if place > 0.5 { other.blends_in } else { self.blends_in },
            may_be_shade: if place > 0.5 { other.may_be_shade } else { self.may_be_shade },
        }
    }

    /// These two readings with some more. Where two rims could be meant, each reading is sure of one. So those of another
    /// rim are left out of its place and size, and only add to its doubt.
    pub fn bettered_by(&self, readings: &[Self]) -> Self {
        let is_of_this_rim =
            |it: &&Self| (it.radius - self.radius).abs() < ANOTHER_RIM * it.radius_sigma.hypot(self.radius_sigma);
        let alike = (2..).zip(readings.iter().filter(is_of_this_rim));
        let mean = alike.fold(*self, |mean, (earlier, reading)| mean.joined(reading, earlier.into()));
        let square = |it: &Self| it.centre.distance(mean.centre).powi(2) / 2.0 + (it.radius - mean.radius).powi(2);
        let scatter = (readings.iter().map(square).sum::<f64>() / readings.len() as f64).sqrt();
        let odds = readings.iter().fold(2.0 * self.odds, |sum, it| sum + it.odds) / (2 + readings.len()) as f32;
        Self { odds, sigma: mean.sigma.max(scatter), ..mean }
    }

    /// With its radius drawn toward those of `fellows`, as far as they seem to have been made alike.
    pub fn among(&self, fellows: &[Self]) -> Self {
        let fellows: Vec<&Self> =
            fellows.iter().filter(|fellow| (fellow.radius / self.radius).ln().abs() < 2.5 * UNALIKE).collect();
        let [alike, unalike] = [ALIKE, UNALIKE].map(|spread| {
            let variance =
                |thing: &Self| (spread * self.radius).powi(2) + (1.0 - COMMON.powi(2)) * thing.radius_sigma.powi(2);
            let weight = fellows.iter().map(|fellow| variance(fellow).recip()).sum::<f64>();
            let mean = fellows.iter().map(|fellow| fellow.radius / variance(fellow)).sum::<f64>() / weight;
            let miss = |fellow: &Self| tempered((fellow.radius - mean) / variance(fellow).sqrt());
            let surprise = fellows.iter().map(|fellow| miss(fellow).powi(2) + variance(fellow).ln());
            (
                surprise.sum::<f64>() + weight.ln(),
                (mean - self.radius) * (1.0 - (spread * self.radius).powi(2) / variance(self)),
            )
        });
        let belief = f64::from(chance(0.5 * (unalike.0 - alike.0) as f32));
        let shift = if fellows.is_empty() { 0.0 } else { belief * alike.1 + (1.0 - belief) * unalike.1 };
        // A rim that was misread on one side moves the centre as far as it changes the radius.
        Self { radius: self.radius + shift, sigma: self.sigma.hypot(shift), ..*self }
    }

    /// With the doubt that it adds if one of `things` hides its foot. Only its top then says where it stands.
    pub fn seen_past(&self, things: &[Self], camera: &Camera) -> Self {
        let lean = self.behind(camera, self.height.min(self.radius)) - self.centre;
        let toe = self.centre - lean.unit().unwrap_or_default() * self.radius;
        let others = things.iter().filter(|other| other.centre != self.centre);
        let depth = others.map(|other| -other.outside(camera, toe) / self.radius).fold(0.0, f64::max).min(1.0);
        Self { sigma: self.sigma.hypot(UNSEEN_HEIGHT * depth * depth * lean.length()), ..*self }
    }

    /// Solid things don't overlap. Where it seems to, its radius and its centre give way by their shares of the doubt.
    pub fn clear_of(&self, things: &[Self]) -> Self {
        let overlap = |other: &&Self| self.radius + other.radius - self.centre.distance(other.centre);
        let others = things.iter().filter(|other| other.centre != self.centre && overlap(other) > 0.0);
        let Some(other) = best_by(others, overlap) else { return *self };
        let doubts = [self.radius_sigma, self.sigma, other.radius_sigma, other.sigma].map(|sigma| sigma * sigma);
        let [shrink, shift, ..] = doubts.map(|doubt| overlap(&other) * doubt / doubts.iter().sum::<f64>());
        let away = self.centre - other.centre;
        // What its doubt can't account for is left, so that it is warned of.
        let centre = self.centre + away * (shift.min(self.sigma) / away.length());
        Self { centre, radius: self.radius - shrink, ..*self }
    }
}

#[cfg(test)]
mod tests {
    use sonor_core::Point;

    use super::*;
    use crate::thing::tests::camera_and_pawn;

    #[test]
    fn a_radius_that_its_fellows_put_right_leaves_the_centre_in_doubt() {
        let pawn = camera_and_pawn().1;
        let misread = Thing { radius: 2.12, ..pawn };
        let among = misread.among(&[misread, pawn, pawn, pawn, pawn]);
        assert!(among.radius < 2.06 && among.sigma > 1.15 * pawn.sigma, "{among:?}");
    }

    #[test]
    fn readings_of_another_rim_add_doubt_and_leave_the_radius() {
        let lid = Thing { sigma: 0.03, ..camera_and_pawn().1 };
        let with = |radius: f64| lid.bettered_by(&[Thing { radius, ..lid }, lid]);
        let (near, print) = (with(1.96), with(1.7));
        assert!((near.radius - 1.99).abs() < 1e-9 && near.sigma < 0.031, "{near:?}");
        assert!((print.radius - 2.0).abs() < 1e-9 && print.sigma > 0.2, "{print:?}");
    }

    #[test]
    fn a_piece_whose_foot_is_hidden_is_placed_less_surely() {
        let (camera, pawn) = camera_and_pawn();
        let pursuer = Thing { height: 1.0, ..pawn };
        let sigmas = [Point::new(3.0, 0.0), Point::new(0.0, 3.0), Point::new(-3.0, 0.0)].map(|way| {
            let fugitive = Thing { centre: pursuer.centre + way, radius: 1.0, ..pursuer };
            fugitive.seen_past(&[pursuer, fugitive], &camera).sigma / fugitive.sigma
        });
        assert!(sigmas[0] > 2.0 && sigmas[1].max(sigmas[2]) < 1.01, "{sigmas:?}");
    }

    #[test]
    fn a_slight_overlap_is_shared_out_and_a_gross_one_is_left() {
        let pawn = camera_and_pawn().1;
        let gap_after = |gap: f64| {
            let pair = [pawn, Thing { centre: pawn.centre + Point::new(4.0 + gap, 0.0), ..pawn }];
            let [a, b] = pair.map(|thing| thing.clear_of(&pair));
            a.centre.distance(b.centre) - a.radius - b.radius
        };
        assert!((gap_after(0.1) - 0.1).abs() < 1e-9 && gap_after(-0.2).abs() < 1e-9 && gap_after(-1.0) < -0.5);
    }
}
