//! The last few positions as the camera saw them, from which a ruling's "before" picture is taken.

use std::collections::VecDeque;
use std::sync::Arc;

use sonor_core::{Hidden, Point, SeenPiece, Sighting};

use crate::Shot;

/// The frames that are kept take no more than this: 14 at 720p, which is a whole turn of steps with the spare.
const MOST_BYTES: usize = 40 << 20;
/// A piece within this share of its diameter of a place stands there.
const SAME_PLACE: f64 = 0.25;

/// A stretch of time in which no piece came or went, and its clearest frame.
struct Scene {
    began: f64,
    /// Hidden ones included.
    pieces: Vec<SeenPiece>,
    shot: Arc<Shot>,
    hidden: Hidden,
}

/// Frames are shared with the pipeline, never copied.
#[derive(Default)]
pub(crate) struct Scenes(VecDeque<Scene>);

impl Scenes {
    /// Takes note of a frame. Gives back one that is no longer wanted, if any.
    pub fn note(&mut self, shot: &Arc<Shot>, sighting: &Sighting) -> Option<Arc<Shot>> {
        let Sighting { time, pieces, hidden, .. } = sighting;
        if *hidden == Hidden::Everything {
            return None;
        }
        let mut known = pieces.clone();
        if let Some(scene) = self.0.back_mut() {
            let unseen = || scene.pieces.iter().filter(|old| !stands_at(pieces, old.centre));
            let came = pieces.iter().any(|new| !stands_at(&scene.pieces, new.centre));
            if !came && unseen().all(|old| hidden.covers(old.centre)) {
                if hidden_cells(hidden) >= hidden_cells(&scene.hidden) {
                    return None;
                }
                scene.hidden = hidden.clone();
                return Some(std::mem::replace(&mut scene.shot, shot.clone()));
            }
            known.extend(unseen().filter(|old| hidden.covers(old.centre)));
        }
        self.0.push_back(Scene { began: *time, pieces: known, shot: shot.clone(), hidden: hidden.clone() });
        let room = (MOST_BYTES / shot.image.len().max(1)).max(2);
        self.0.drain(..self.0.len().saturating_sub(room)).next().map(|scene| scene.shot)
    }

    /// The best view of how things stood at `since`: if a piece then moved, with it in view and no spare beside it yet.
    ///
    /// A fugitive that was `caught` at some place may have been lifted before that step, and matters most.
    pub fn before(&self, since: f64, moved: Option<[Point; 2]>, caught: Option<Point>) -> Option<&Shot> {
        let merit = |scene: &&Scene| {
            let shows = |place| stands_at(&scene.pieces, place) && !scene.hidden.covers(place);
            let unmoved = |[from, to]: [Point; 2]| stands_at(&scene.pieces, from) && !stands_at(&scene.pieces, to);
            (caught.map(shows), moved.map(|[from, _]| shows(from)), moved.map(unmoved))
        };
        // Of equals, `max_by_key` gives the last, which is the newest.
        self.0.iter().filter(|scene| scene.began <= since).max_by_key(merit).map(|scene| &*scene.shot)
    }
}

fn stands_at(pieces: &[SeenPiece], place: Point) -> bool {
    pieces.iter().any(|piece| piece.centre.distance(place) < SAME_PLACE * piece.diameter)
}

fn hidden_cells(hidden: &Hidden) -> usize {
    match hidden {
        Hidden::Nothing => 0,
        Hidden::Cells { hidden, .. } => hidden.iter().filter(|&&cell| cell).count(),
        Hidden::Everything => usize::MAX,
    }
}

#[cfg(test)]
mod tests {
    use image::RgbImage;
    use sonor_core::Ruleset;

    use super::*;

    fn note(scenes: &mut Scenes, time: f64, ys: &[f64], hand: bool) {
        let field = Ruleset::default().field();
        let pieces = ys.iter().map(|&y| SeenPiece::new(Point::new(5.0, y), 2.0, 0.03)).collect();
        let hidden = Hidden::from_fn(field.size, |point| hand && point.x < 10.0);
        let shot = Arc::new(Shot { image: RgbImage::new(1280, 720), time, calibration: None });
        scenes.note(&shot, &Sighting { time, field, pieces, hidden });
    }

    #[test]
    fn the_picture_before_a_step_has_neither_the_hand_nor_the_spare() {
        let mut scenes = Scenes::default();
        note(&mut scenes, 1.0, &[1.0], false);
        (2..60).for_each(|time| note(&mut scenes, f64::from(time), &[], true));
        note(&mut scenes, 60.0, &[1.0, 3.0], false);
        note(&mut scenes, 61.0, &[3.0], false);
        let step = [Point::new(5.0, 1.0), Point::new(5.0, 3.0)];
        assert_eq!(scenes.before(60.0, Some(step), None).map(|shot| shot.time), Some(1.0));
    }

    #[test]
    fn the_picture_before_a_capture_has_the_fugitive_that_was_lifted_out_of_the_way() {
        let mut scenes = Scenes::default();
        note(&mut scenes, 1.0, &[1.0, 4.0], false);
        note(&mut scenes, 2.0, &[4.0], false);
        note(&mut scenes, 3.0, &[2.0], false);
        let (step, caught) = ([Point::new(5.0, 4.0), Point::new(5.0, 2.0)], Point::new(5.0, 1.0));
        assert_eq!(scenes.before(2.5, Some(step), Some(caught)).map(|shot| shot.time), Some(1.0));
    }

    #[test]
    fn memory_is_bounded() {
        let mut scenes = Scenes::default();
        (0..200).map(f64::from).for_each(|time| note(&mut scenes, time, &[time], false));
        assert!(scenes.0.iter().map(|scene| scene.shot.image.len()).sum::<usize>() <= MOST_BYTES);
    }
}
