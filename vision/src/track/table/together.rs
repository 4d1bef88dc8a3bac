//! What the things on the board say of each other.

use std::ops::Range;

use sonor_calibration::Calibration;
use sonor_calibration::statistics::best_by;
use sonor_core::{BoardSize, Side};

use super::frame::CLEAR;
use super::{Frame, Table};
use crate::grid::Layout;
use crate::thing::{CERTAIN, COUNTED, Thing};
use crate::track::mask::Mask;

/// The logarithm of the odds that a sure piece's twin has at least.
pub(super) const TWIN: f32 = 1.5;
/// … and that which leaves a thing in doubt, so that its place counts as hidden.
const UNCLEAR: f32 = -1.0;
/// … and that of a spare beside the board, or a dot on the cloth.
const BESIDE: f32 = -2.0;
/// The gaps that better readings could turn a call on, as shares of the field's length: from -1 to 3 mm on the table.
const CLOSE: Range<f64> = -0.0024..0.007;

impl Table {
    pub(super) fn things(&self) -> Vec<Thing> {
        self.standing.iter().map(|standing| standing.thing).collect()
    }

    /// Takes for part of the board what the real pieces outclass, and what is a pawn's head or its shadow. Takes for a
    /// piece what is just like one, as a dark piece on its black starting ring is.
    pub(super) fn weigh_as_a_set(&mut self, frame: Frame) {
        let &Calibration { camera, size, .. } = frame.registration.calibration();
        let things = self.things();
        // One that is disturbed may have gone, and be the very piece that has come to stand on another colour.
        let at_rest: Vec<Thing> =
            self.standing.iter().filter(|it| it.disturbed_since.is_none()).map(|it| it.thing).collect();
        for standing in &mut self.standing {
            let is_a_head = |other: &Thing| {
                other.belief() > CLEAR.min(standing.thing.belief())
                    && standing.thing.is_head_of(other, &camera)
                    && !standing.thing.has_fellow_among(&things, &camera)
            };
            let is_outclassed = standing.thing.is_outclassed_among(&things)
                && at_rest.iter().any(|other| standing.thing.is_outclassed_by(other));
            let is_a_drawing = standing.thing.blends_in
                && !standing.is_vouched_for
                && !(standing.was_put_down && standing.thing.belief() > CLEAR)
                && (is_outclassed || standing.thing.is_a_dot_among(&self.kinds));
            if !standing.was_put_down && standing.thing.is_on_the_brink(size) {
                standing.thing.odds = standing.thing.odds.min(BESIDE);
            } else if is_a_drawing
                || things
                    .iter()
                    .any(|other| is_a_head(other) || standing.thing.is_shadow_of(other, &things, &self.kinds, &camera))
            {
                (standing.thing.odds, standing.was_put_down) = (standing.thing.odds.min(0.0), false);
            } else if self.kinds.len() == Side::BOTH.len()
                && (standing.thing.is_a_waist_among(&self.kinds) || standing.thing.lacks_its_head(&self.kinds, &camera))
            {
                standing.thing.odds = standing.thing.odds.min(UNCLEAR);
            } else if things.iter().any(|other| standing.thing.is_twin_of(other)) {
                standing.thing.odds = standing.thing.odds.max(TWIN);
            }
        }
    }

    /// What was there at the first look needs no better odds than in a photograph if the set has a place for it: as the
    /// other side to pieces of one kind, or as one more of a flat piece's very size.
    pub(super) fn vouch_for_the_set(&mut self, size: BoardSize) {
        let likely: Vec<Thing> = self.things().into_iter().filter(|thing| thing.belief() > COUNTED).collect();
        let is_alone = |thing: &&Thing| likely.iter().filter(|other| other.resembles(thing)).count() == 1;
        let is_outclassed =
            |thing: &Thing| likely.iter().any(|other| thing.is_outclassed_by(other) && thing.is_about(other.radius));
        let opponent = match likely.iter().filter(is_alone).collect::<Vec<_>>()[..] {
            [one] if likely.len() > 2 && !is_outclassed(one) => Some(one.centre),
            _ => None,
        };
        let is_a_fellow = |thing: &Thing| {
            let is_its_model =
                |other: &Thing| other.odds > CERTAIN && !other.is_tall() && thing.has_radius(other.radius);
            !thing.may_be_a_ring(size) && likely.iter().any(is_its_model)
        };
        for standing in self.standing.iter_mut().filter(|it| it.thing.belief() > COUNTED) {
            standing.is_vouched_for |= opponent == Some(standing.thing.centre) || is_a_fellow(&standing.thing);
        }
    }

    pub(super) fn note_close_gaps(&mut self, frame: Frame) {
        let Calibration { size, lines, .. } = frame.registration.calibration();
        let pieces: Vec<Thing> = self.standing.iter().filter(|it| it.is_piece()).map(|it| it.thing).collect();
        for standing in &mut self.standing {
            let Thing { centre, radius, .. } = standing.thing;
            // The spare touches a piece at every step.
            let is_opponent = |other: &&Thing| {
                !other.is_about(radius) || (self.kinds.len() == 1 && other.paint.is_unlike(standing.thing.paint))
            };
            let others = pieces.iter().filter(is_opponent);
            let to_pieces = others.map(|other| other.centre.distance(centre) - other.radius);
            let to_lines = lines.iter().flatten().map(|line| (line.y_at(centre.x, size.width) - centre.y).abs());
            standing.is_close = standing.is_piece()
                && to_pieces.chain(to_lines).any(|reach| CLOSE.contains(&((reach - radius) / size.length)));
        }
    }

    pub(super) fn learn_kinds(&mut self) {
        for sure in self.standing.iter().filter(|standing| standing.is_well_read()) {
            self.kinds.retain(|kind| !sure.thing.is_about(kind.radius));
            self.kinds.insert(0, sure.thing);
        }
        self.kinds.truncate(Side::BOTH.len());
    }

    /// The cells where the smallest piece would be hidden by a taller one.
    pub(super) fn behind_pieces(&self, frame: Frame, layout: Layout) -> Mask {
        let (camera, pieces) =
            (frame.registration.calibration().camera, || self.standing.iter().filter(|standing| standing.is_piece()));
        let Some(smallest) = best_by(pieces(), |standing| -standing.thing.radius) else { return Mask::NONE };
        let taller = pieces().filter(|standing| standing.thing.height > smallest.thing.height + smallest.thing.radius);
        taller.fold(Mask::NONE, |hidden, tall| {
            hidden
                | tall.body.filtered(layout, |cell| tall.thing.would_hide(&camera, &smallest.thing, layout.point(cell)))
        })
    }
}
