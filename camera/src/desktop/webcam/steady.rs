//! When to hold a camera's focus and exposure.
//!
//! Left to itself a webcam refocuses on every hand. Held too soon or for ever, it is blind to being aimed and to a
//! lamp. So they are held once the view has been calm, and let go when the whole of it changes.

use image::RgbImage;

/// Cells along each side of the grid by which views are compared.
const CELLS: usize = 8;
/// Pixels between the samples of a view.
const SAMPLE_STEP: usize = 7;
/// Grey levels by which most cells must differ for the view to have changed. Hands leave most cells alone.
const CHANGE: f64 = 14.0;
/// The share of its detail that a view keeps while it is in focus.
const LEAST_DETAIL: f64 = 0.6;
/// Seconds of calm in which a camera finds its focus and exposure.
const SETTLE: f64 = 4.0;
/// Seconds that a change must last, so that a player leaning in is none.
const CHANGE_LASTS: f64 = 1.5;
/// Seconds after holding within which a change is the holding's own doing: some cameras jump to a stale setting.
const BACKFIRE: f64 = 1.0;
/// Backfires in a row after which the camera is left alone.
const MOST_BACKFIRES: u32 = 2;

/// A view's brightness by region, and its fine detail.
struct View {
    cells: [f64; CELLS * CELLS],
    detail: f64,
}

impl View {
    fn of(image: &RgbImage) -> Self {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let green = |x: usize, y: usize| f64::from(image[(x as u32, y as u32)][1]);
        let (mut cells, mut detail) = ([(0.0, 0.0); CELLS * CELLS], 0.0);
        for y in (0..height).step_by(SAMPLE_STEP) {
            for x in (2..width).step_by(SAMPLE_STEP) {
                let (sum, count) = &mut cells[y * CELLS / height * CELLS + x * CELLS / width];
                (*sum, *count) = (*sum + green(x, y), *count + 1.0);
                detail += (green(x, y) - green(x - 2, y)).powi(2);
            }
        }
        Self { cells: cells.map(|(sum, count)| sum / f64::max(count, 1.0)), detail: detail.sqrt() }
    }

    fn is_like(&self, earlier: &Self) -> bool {
        let changed = self.cells.iter().zip(earlier.cells).filter(|(now, then)| (*now - then).abs() > CHANGE).count();
        changed < CELLS * CELLS / 2 && self.detail >= earlier.detail * LEAST_DETAIL
    }
}

/// Watches a camera's pictures and says whether its focus and exposure should be held.
#[derive(Default)]
pub struct Steadier {
    reference: Option<View>,
    /// When the reference was taken.
    since: f64,
    /// When the view was last like it.
    last_alike: f64,
    held: bool,
    backfires: u32,
}

impl Steadier {
    /// Whether to hold, given this picture taken at `time` seconds.
    pub fn wants_hold(&mut self, image: &RgbImage, time: f64) -> bool {
        let view = View::of(image);
        let alike = self.reference.as_ref().is_some_and(|reference| view.is_like(reference));
        if alike {
            self.last_alike = time;
        }
        if self.held {
            if time - self.last_alike < CHANGE_LASTS {
                return true;
            }
            self.backfires = if self.last_alike - self.since < BACKFIRE { self.backfires + 1 } else { 0 };
        } else if alike && time - self.since < SETTLE {
            return false;
        }
        self.held = alike && self.backfires < MOST_BACKFIRES;
        (self.reference, self.since) = (Some(view), time);
        self.held
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds at which holding starts and stops, for a camera that shows `scene(time, held, x)`.
    fn switches(scene: impl Fn(f64, bool, u32) -> u8) -> Vec<u32> {
        let (mut steadier, mut held, mut switches) = (Steadier::default(), false, Vec::new());
        for time in (0..120).map(|frame| f64::from(frame) / 4.0) {
            let image = RgbImage::from_fn(128, 64, |x, _| [scene(time, held, x) + (x / 2 % 2 * 30) as u8; 3].into());
            if steadier.wants_hold(&image, time) != held {
                held = !held;
                switches.push(time as u32);
            }
        }
        switches
    }

    #[test]
    fn a_calm_view_is_held_through_hands() {
        assert_eq!(switches(|time, _, x| if x < 40 && time > 6.0 { 200 } else { 80 }), [4]);
    }

    #[test]
    fn a_camera_that_is_being_aimed_is_not_held() {
        assert_eq!(switches(|time, _, _| (time.min(10.0) * 20.0) as u8), [13]);
    }

    #[test]
    fn a_lamp_lets_go_until_the_camera_has_adapted() {
        assert_eq!(switches(|time, _, _| if time > 10.0 { 160 } else { 80 }), [4, 11, 15]);
    }

    #[test]
    fn a_camera_that_holding_spoils_is_left_alone() {
        assert_eq!(switches(|_, held, _| if held { 10 } else { 80 }), [4, 5, 9, 11]);
    }
}
