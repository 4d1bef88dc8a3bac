//! Where a piece could stand unseen.

use sonor_calibration::Calibration;
use sonor_core::{Hidden, Point};

use super::Table;
use crate::silhouette::Eye;
use crate::track::kinds::Kinds;

impl Table {
    pub fn hidden(&self, calibration: &Calibration, kinds: &Kinds) -> Hidden {
        if self.surveyed.is_none() {
            return Hidden::Everything;
        }
        let (layout, eye) = (self.glance.colours.layout, Eye::of(&calibration.camera));
        let mut unread = self.backdrop.changed.clone();
        // What is strange and as thin as a line is one, uncovered by a piece that has gone.
        let is_strange = |&cell: &usize| self.strange[cell].is_some();
        for cell in (0..layout.len()).filter(is_strange) {
            if layout.around(cell, 1).filter(|near| is_strange(near) || self.backdrop.changed[*near]).count() >= 8 {
                layout.around(cell, 1).filter(is_strange).for_each(|near| unread[near] = true);
            }
        }
        let mut hidden = vec![false; layout.len()];
        for cell in (0..layout.len()).filter(|&cell| unread[cell]) {
            // A lone cell hides nothing, and one amid others is marked by them.
            if (3..9).contains(&layout.around(cell, 1).filter(|&near| unread[near]).count()) {
                layout.around(cell, 1).for_each(|near| hidden[near] = true);
            }
            hidden[cell] |= layout.around(cell, 1).all(|near| unread[near]);
        }
        for standing in &self.standing {
            if standing.is_disturbed {
                layout.around(layout.index(standing.piece.centre), 2).for_each(|near| hidden[near] = true);
            }
            // Behind a tall piece a small one's foot doesn't show.
            let (silhouette, smallest) = (standing.piece.silhouette(eye), kinds.smallest_radius());
            let is_behind = |point: Point| {
                point.distance(standing.piece.centre) > standing.piece.shape.radius() + 0.7 * smallest
                    && silhouette.holds(point, -0.3 * smallest)
            };
            let is_vacated = |point: Point| self.vacated.iter().any(|(place, _)| place.distance(point) < smallest);
            for &cell in standing.cells.iter().filter(|&&cell| is_behind(layout.point(cell))) {
                layout.around(cell, 1).for_each(|near| hidden[near] |= !is_vacated(layout.point(near)));
            }
        }
        Hidden::from_fn(calibration.size, |point| hidden[layout.index(point)])
    }
}
