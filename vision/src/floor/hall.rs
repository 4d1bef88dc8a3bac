//! Following the circles through a video. Times are seconds.

use image::RgbImage;
use sonor_calibration::Calibration;
use sonor_core::{Hidden, Point, SeenPiece};

use super::choose::{self, IF_HELD};
use super::circle::Circle;
use super::kinds::Kinds;
use super::lying::{AT_REST, Lying};
use super::view::{Chart, View};

/// The time between two looks. A child takes over a second to step.
const BETWEEN_LOOKS: f64 = 0.18;
/// The time between two searches for circles of any kind: until both sides' are known, and at the most.
const BETWEEN_SEARCHES: (f64, f64) = (0.5, 3.0);
/// How long a place counts as hidden after something covered it: a circle found there needs two looks.
const LINGER: f64 = 0.6;
/// A circle would be missed where this share of it is covered. The radius is a fugitive's, in centimetres.
const COVERED: (f64, f64) = (0.5, 12.0);

/// Less evidence than [`IF_HELD`] will do where no child could be holding a circle, and less again where a child is
/// missing: against a circle that is out of sight, or against one that was lifted.
const ANYWHERE: f64 = 0.27;
const AGAINST_HIDDEN: f64 = 0.21;
const AGAINST_LIFTED: f64 = 0.15;
/// The steps within which a missing child is expected.
const STRAYS: f64 = 3.2;

/// The circles on a field.
pub(crate) struct Hall {
    chart: Chart,
    sigma: f64,
    kinds: Kinds,
    searches: u32,
    searched_at: f64,
    lying: Vec<Lying>,
    /// What the last look found that may still be moving.
    fresh: Vec<Circle>,
    /// For each cell of [`Hidden`], when it was last covered.
    covered_at: Vec<f64>,
    looked_at: Option<f64>,
    hidden: Hidden,
}

impl Hall {
    pub fn new(calibration: &Calibration) -> Self {
        Self {
            chart: Chart::new(calibration),
            sigma: calibration.sigma,
            kinds: Kinds::default(),
            searches: 0,
            searched_at: f64::NEG_INFINITY,
            lying: Vec::new(),
            fresh: Vec::new(),
            covered_at: Vec::new(),
            looked_at: None,
            hidden: Hidden::Everything,
        }
    }

    /// Takes the frame of `time`, and gives the circles in view and where others could be.
    pub fn watch(&mut self, image: &RgbImage, calibration: &Calibration, time: f64) -> (Vec<SeenPiece>, Hidden) {
        if self.looked_at.is_none_or(|last| (time - last).abs() >= BETWEEN_LOOKS) {
            if calibration.camera != self.chart.camera {
                self.chart = Chart::new(calibration);
            }
            self.look(image, time);
        }
        let in_view = self.lying.iter().filter(|lying| Some(lying.seen_at) == self.looked_at);
        (in_view.map(|lying| lying.circle.seen(self.sigma)).collect(), self.hidden.clone())
    }

    fn look(&mut self, image: &RgbImage, time: f64) {
        let view = View::new(image, &self.chart);
        let longest = if self.kinds.in_play().count() < 2 { BETWEEN_SEARCHES.0 } else { BETWEEN_SEARCHES.1 };
        if (time - self.searched_at).abs() >= (f64::from(self.searches) * BETWEEN_LOOKS).min(longest) {
            (self.searches, self.searched_at) = (self.searches.saturating_add(1), time);
            self.kinds.age();
            choose::learn(&view, &mut self.kinds);
        }
        self.lying.retain(|lying| lying.is_remembered(time));
        self.lying.iter_mut().filter(|lying| !lying.is_lifted()).for_each(|lying| lying.look(&view, time));

        let seen: Vec<Circle> =
            self.lying.iter().filter(|lying| lying.seen_at >= time).map(|lying| lying.circle).collect();
        let new = choose::more_of_kinds(&view, &self.kinds, &seen, |circle| self.evidence_needed(circle, time));
        let rests = |circle: &Circle| self.fresh.iter().any(|last| last.centre.distance(circle.centre) < AT_REST);
        let (laid, fresh): (Vec<Circle>, _) = new.into_iter().partition(rests);
        self.fresh = fresh;
        for circle in laid {
            self.lying.retain(|old| old.circle.centre.distance(circle.centre) > circle.radius);
            let before = self.lying.iter_mut().filter(|old| !old.is_followed && old.is_against(&circle));
            // Of two that it lies against, the one that is gone is its child's.
            if let Some(old) = before.min_by(|a, b| a.seen_at.total_cmp(&b.seen_at)) {
                old.is_followed = true;
            }
            self.lying.push(Lying::new(circle, time));
        }

        let mut cell = 0;
        let hidden = Hidden::from_fn(self.chart.size, |place| {
            if cell == self.covered_at.len() {
                self.covered_at.push(f64::NEG_INFINITY);
            }
            let covered_at = &mut self.covered_at[cell];
            cell += 1;
            if is_covered(&view, place) {
                *covered_at = time;
            }
            let is_at = |circle: &Circle| circle.centre.distance(place) < 0.8 * circle.radius;
            let known =
                |lying: &&Lying| is_at(&lying.circle) && lying.lifted_at.is_none_or(|lifted| time - lifted < LINGER);
            match self.lying.iter().rfind(known) {
                Some(lying) => !lying.is_lifted() && lying.seen_at < time,
                None => self.fresh.iter().any(is_at) || (time - *covered_at).abs() < LINGER,
            }
        });
        // Nothing is known to be at rest before the second look.
        self.hidden = if self.looked_at.is_some() { hidden } else { Hidden::Everything };
        self.looked_at = Some(time);
    }

    fn evidence_needed(&self, circle: &Circle, time: f64) -> f64 {
        let missing = self.lying.iter().filter(|old| !old.is_followed && old.seen_at < time);
        let for_missing = missing.filter_map(|old| {
            let steps = old.steps_to(circle).filter(|&steps| steps < STRAYS)?;
            let is_back = old.circle.centre.distance(circle.centre) < AT_REST;
            Some(match (old.is_against(circle) || is_back, old.is_lifted()) {
                (true, true) => AGAINST_LIFTED,
                (true, false) => AGAINST_HIDDEN,
                (false, _) if steps < 0.8 => IF_HELD,
                (false, _) => ANYWHERE,
            })
        });
        let is_held =
            self.lying.iter().any(|old| !old.is_lifted() && old.circle.could_hold(&self.chart, circle.centre));
        for_missing.fold(if is_held { IF_HELD } else { ANYWHERE }, f64::min)
    }
}

fn is_covered(view: &View, place: Point) -> bool {
    const AROUND: [(f64, f64); 9] = [
        (0.0, 0.0),
        (1.0, 0.0),
        (0.7, 0.7),
        (0.0, 1.0),
        (-0.7, 0.7),
        (-1.0, 0.0),
        (-0.7, -0.7),
        (0.0, -1.0),
        (0.7, -0.7),
    ];
    let covered = AROUND.iter().filter(|&&(x, y)| view.is_covered(place + Point::new(x, y) * COVERED.1));
    let untaped = AROUND.iter().filter(|&&(x, y)| !view.chart.is_taped(place + Point::new(x, y) * COVERED.1));
    let covered = covered.count() as f64;
    covered > 1.0 && covered > COVERED.0 * untaped.count() as f64
}
