//! Keeps hold of the board: finds it, follows it, finds it again, and measures it again when better measures can be had.

use std::borrow::Cow;

use image::RgbImage;
use sonor_calibration::{BoardSpec, Calibration, Doubt, Found, Pixel, Registration, Trouble, find_board};
use sonor_core::Hidden;

use crate::measure::survey;
use crate::thing::COUNTED;

/// Seconds from losing the board to searching for it, and between two searches.
const BEFORE_SEARCHING: f64 = 0.25;
const BETWEEN_SEARCHES: f64 = 0.5;
/// Seconds for which a board is passed over that isn't the one lost, or has an edge or a covered line in doubt.
const CHOOSY: f64 = 3.0;
/// Seconds in which a board can be turned round.
const TURNING: f64 = 0.5;
/// A board is measured once more when so many pieces stand on it and no hand is over it, within so many seconds of that.
const SET_UP: (usize, f64) = (3, 15.0);
/// Seconds in which a stabiliser's wobble shows, and over which it averages out.
const WOBBLE: [f64; 2] = [0.25, 1.45];
/// A board is measured a second time if its sigma is over this share of its length, since noise may have misled the fit.
const POOR: f64 = 0.0013;
/// New measures are dropped if their sigma is so many times the old ones'.
const LESS_SURE: f64 = 1.5;
/// The pixels by which a still camera can seem to move from one frame to the next.
const TREMBLE: f64 = 0.5;

/// Why what is known of the pieces no longer holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Upset {
    /// The board was found again in another place.
    Moved,
    /// It has new measures.
    Measured,
}

pub(super) struct Keeper {
    pub spec: BoardSpec,
    pub registration: Option<Registration>,
    /// Why the last search failed.
    pub trouble: Option<Trouble>,
    pub lost_since: Option<f64>,
    /// When it was last lost, or seen in another place than in the frame before.
    pub moved_at: f64,
    /// For the tracker to take.
    pub upset: Option<Upset>,
    frame_size: (u32, u32),
    searched_at: f64,
    /// When it was measured in a frame that may have been bent or noisy, until it is known whether that will do.
    measured_cold_at: Option<f64>,
    /// Whether it was measured without its pieces, and since when they have stood on it.
    is_provisional: bool,
    set_up_at: Option<f64>,
    /// How it lay then. Shadows, sheen and its thickness don't turn with it, so once it has turned it is held a little off.
    lay_as: Option<Calibration>,
}

impl Keeper {
    pub fn new(spec: BoardSpec) -> Self {
        Self {
            spec,
            registration: None,
            trouble: None,
            lost_since: None,
            moved_at: f64::INFINITY,
            upset: None,
            frame_size: (0, 0),
            searched_at: f64::NEG_INFINITY,
            measured_cold_at: None,
            is_provisional: false,
            set_up_at: None,
            lay_as: None,
        }
    }

    pub fn calibration(&self) -> Option<&Calibration> {
        self.registration.as_ref().map(Registration::calibration)
    }

    /// Follows the board into this frame, or searches for it, and says whether its place is known.
    pub fn hold(&mut self, image: &RgbImage, time: f64) -> bool {
        let is_resized = self.frame_size != image.dimensions();
        let before = self.corners();
        let lost_for = self.lost_since.map_or(0.0, |since| time - since);
        let mut is_held = self.follow(image)
            && (lost_for < TURNING || self.registration.as_ref().is_some_and(|held| held.sees_its_lines(image)));
        if !is_held {
            self.lost_since.get_or_insert(time);
            let is_due = (self.registration.is_none() || lost_for > BEFORE_SEARCHING) && self.may_search(time);
            is_held = (is_resized || is_due) && self.search(image, time, lost_for > CHOOSY);
        }
        self.lost_since = self.lost_since.filter(|_| !is_held);
        if is_resized {
            // It is the picture that has turned.
            self.lay_as = self.calibration().cloned();
        }
        let leaps = self.corners().into_iter().flatten().zip(before.into_iter().flatten());
        if !is_held || before.is_none() || leaps.map(|(now, then)| now.distance(then)).any(|leap| leap > TREMBLE) {
            self.moved_at = time;
        }
        is_held
    }

    fn corners(&self) -> Option<[Pixel; 4]> {
        self.registration.as_ref().map(|held| held.calibration().size.corners().map(|corner| held.pixel(corner)))
    }

    /// Whether its measures will do for now. Those from one frame that was bent or noisy are taken again.
    pub fn is_measured(&mut self, image: &RgbImage, time: f64) -> bool {
        let Some((since, registration)) = self.measured_cold_at.zip(self.registration.as_ref()) else { return true };
        let Calibration { sigma, size, .. } = *registration.calibration();
        let is_in_doubt = registration.was_measured_bent() || sigma > POOR * size.length;
        if time - since < WOBBLE[usize::from(is_in_doubt)] {
            return false;
        }
        self.measured_cold_at = None;
        if is_in_doubt && !self.measure_again(image, time) {
            self.is_provisional = true;
        }
        true
    }

    /// Notes that so many pieces stand on it, whose roundness can improve its measures.
    pub fn note_pieces(&mut self, image: &RgbImage, time: f64, pieces: usize, is_in_view: bool) {
        if (self.is_provisional || self.has_turned()) && pieces >= SET_UP.0 {
            if time - *self.set_up_at.get_or_insert(time) > SET_UP.1 {
                self.set_provisional(false);
            } else if is_in_view && self.may_search(time) {
                self.measure_again(image, time);
            }
        }
    }

    fn has_turned(&self) -> bool {
        self.lay_as.as_ref().zip(self.calibration()).is_some_and(|(then, now)| is_turned(then, now))
    }

    /// Takes the board as it now lies for measured.
    fn set_provisional(&mut self, is_provisional: bool) {
        self.lay_as = self.calibration().cloned();
        (self.is_provisional, self.set_up_at) = (is_provisional, self.set_up_at.filter(|_| is_provisional));
    }

    fn may_search(&self, time: f64) -> bool {
        time - self.searched_at > BETWEEN_SEARCHES
    }

    fn follow(&mut self, image: &RgbImage) -> bool {
        let (width, height) = std::mem::replace(&mut self.frame_size, image.dimensions());
        let Some(registration) = &mut self.registration else { return false };
        if (width, height) == image.dimensions() {
            return registration.follow(image);
        }
        // A stream has changed its quality, or a phone has been turned either way.
        let camera = registration.calibration().camera;
        let scale = f64::from(image.width().max(image.height())) / f64::from(width.max(height));
        let cameras = [camera, camera.turned(height), camera.turned(height).turned(width).turned(height)];
        cameras.into_iter().any(|camera| registration.follow_from(image, camera.scaled(scale)))
    }

    fn find(&mut self, image: &RgbImage, time: f64) -> Option<Found> {
        // Play goes on right up to the edges.
        let whole =
            |found: Found| if found.doubts().contains(&Doubt::CutOff) { Err(Trouble::PartlyOut) } else { Ok(found) };
        let found = find_board(image, &self.spec).and_then(whole);
        (self.searched_at, self.trouble) = (time, found.as_ref().err().copied());
        found.ok()
    }

    /// Looks for the board from cold. One that was lost keeps its measures, if it is still known by its patches.
    fn search(&mut self, image: &RgbImage, time: f64, takes_any: bool) -> bool {
        let Some(mut found) = self.find(image, time) else { return false };
        if let Some(registration) = &mut self.registration
            && let Some(camera) = found.camera_for(registration.calibration().size)
            && registration.follow_from(image, camera)
        {
            self.upset = self.upset.max(Some(Upset::Moved));
            return true;
        }
        // A moment's blur can make a known board look like another.
        if !takes_any && self.calibration().is_some_and(|known| !is_ruled_alike(known, found.calibration())) {
            return false;
        }
        let Glance { is_set_up, is_covered, is_passing } = Glance::at(image, &mut found);
        if !takes_any && is_passing {
            self.trouble = Some(Trouble::Covered);
            return false;
        }
        // Marks say where it was in one frame only.
        let is_marked = self.spec.marked.take().is_some();
        self.measured_cold_at = (!is_marked).then_some(time);
        self.registration = Some(Registration::new(image, found.calibration().clone()));
        self.set_provisional(!is_marked && (is_covered || !is_set_up));
        self.upset = Some(Upset::Measured);
        true
    }

    /// Measures the board that is held, and says whether it showed well enough.
    fn measure_again(&mut self, image: &RgbImage, time: f64) -> bool {
        let image = self.registration.as_ref().map_or(Cow::Borrowed(image), |held| held.steadied(image));
        let Some(mut found) = self.find(&image, time) else { return false };
        let (glance, has_turned) = (Glance::at(&image, &mut found), self.has_turned());
        let Some(held) = self.registration.as_mut().filter(|_| !glance.is_passing) else { return false };
        let (known, found) = (held.calibration(), found.calibration());
        // Arms can make a known board look like another, and a patch of sun like a poorer one.
        if (glance.is_covered || found.sigma > known.sigma) && !is_ruled_alike(known, found) {
            return false;
        }
        // A hand's shadow can pass for an edge, and the next frames may have none.
        let is_as_sure = found.sigma < LESS_SURE * known.sigma;
        if has_turned && glance.is_covered && !is_as_sure {
            return false;
        }
        if has_turned || is_turned(known, found) || held.was_measured_bent() || is_as_sure {
            held.remeasure(&image, found.clone());
            self.upset = Some(Upset::Measured);
        }
        self.set_provisional(!glance.is_set_up);
        true
    }
}

/// What is on a board that has just been found.
struct Glance {
    is_set_up: bool,
    is_covered: bool,
    /// Whether something about it is in doubt that may soon not be. A faint line with nothing over it stays faint.
    is_passing: bool,
}

impl Glance {
    /// The pieces' roundness goes into the board's measures.
    fn at(image: &RgbImage, found: &mut Found) -> Self {
        let is_floor = found.calibration().size.is_floor();
        let (is_set_up, is_covered) = if is_floor {
            (true, false)
        } else {
            let (proposals, things) = survey(image, found);
            let covered = Hidden::from_fn(found.calibration().size, |place| proposals.covers(place));
            (things.iter().filter(|thing| thing.belief() > COUNTED).count() >= SET_UP.0, covered != Hidden::Nothing)
        };
        let may_pass =
            |doubt: &Doubt| matches!((doubt, is_covered || is_floor), (Doubt::Edge(_), _) | (Doubt::Line(_), true));
        Self { is_set_up, is_covered, is_passing: found.doubts().iter().any(may_pass) }
    }
}

/// Whether two boards have their lines in the same places, to within a thirtieth of the field.
fn is_ruled_alike(known: &Calibration, found: &Calibration) -> bool {
    let places = |board: &Calibration| board.lines.into_iter().flatten().map(|line| line.left.midpoint(line.right));
    places(known).zip(places(found)).all(|(a, b)| (a - b).abs() < known.size.length / 30.0)
}

/// Whether a corner has gone further in the picture than it is from the middle of the field.
fn is_turned(known: &Calibration, found: &Calibration) -> bool {
    let [corner, _, opposite, _] = known.size.corners();
    let was = known.camera.project(corner, 0.0);
    was.distance(found.camera.project(corner, 0.0)) > was.distance(known.camera.project(opposite * 0.5, 0.0))
}
