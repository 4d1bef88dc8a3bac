//! Takes in the new things that a look proposes.

use std::f64::consts::PI;
use std::ops::Range;

use sonor_calibration::statistics::best_by;
use sonor_core::{Point, Side};

use super::cells::Cells;
use super::frame::{BEYOND_DOUBT, CLEAR};
use super::look::{foot, is_at};
use super::{Frame, Table};
use crate::looks::look_at;
use crate::measurer::Look;
use crate::proposer::Proposal;
use crate::thing::{NOTHING, ODD_SIZE, Thing};
use crate::track::mask::Mask;
use crate::track::standing::Standing;

/// The share of its cells that change when a piece is put down, though it has the board's colour.
const NEW: f64 = 0.25;
/// The share of its radius by which a piece can be from where it was proposed.
pub(super) const STRAYED: f64 = 0.35;
/// How many times a piece's base the patch may be that it changes.
const BLOB: Range<f64> = 0.4..2.0;

impl Standing {
    /// Whether a `newcomer` overlaps it and must give way.
    fn keeps_its_place_against(&self, newcomer: &Thing) -> bool {
        let is_doubtful = newcomer.belief() < CLEAR;
        // A piece that hasn't been seen to leave gives way only to something clear.
        let stays = self.disturbed_since.is_none() || (self.is_piece() && is_doubtful);
        // The larger outranks what may be a pattern on it, but a fist or a stain round a clear piece is no piece.
        let is_aside = self.thing.centre.distance(newcomer.centre) > self.thing.radius;
        let is_better = self.thing.rank() > newcomer.rank() || (is_aside && self.thing.belief() > CLEAR && is_doubtful);
        self.thing.overlaps(newcomer) && stays && is_better
    }
}

impl Table {
    /// The proposer can overlook a dark piece on black lines. So the measurer is asked about each solid patch of a piece's
    /// size among the `changed` cells that nothing accounts for. A pawn's foot is not in the middle of its patch.
    pub(super) fn take_in_blobs(&mut self, frame: Frame, &changed: &Mask, cells: &mut Cells) {
        let layout = self.thumbnail.layout;
        for blob in (changed - cells.news - cells.covered - self.skin - self.outlines()).opened(1).parts() {
            let count = blob.count() as f64;
            let middle =
                blob.cells(layout).fold(Point::default(), |sum, cell| sum + layout.point(cell)) * count.recip();
            let fits = |kind: &&Thing| {
                !kind.is_tall() && BLOB.contains(&(count / (PI * (kind.radius / layout.pitch).powi(2))))
            };
            let mut things =
                self.kinds.iter().filter(fits).map(|kind| (frame.home_in(middle, kind.radius, &self.kinds), kind));
            let Some((thing, _)) = things.find(|(it, kind)| it.belief() > BEYOND_DOUBT && it.is_about(kind.radius))
            else {
                continue;
            };
            let lead = Proposal::from(&thing);
            if !self.standing.iter().any(|it| is_at(&lead, &it.thing)) && cells.are_free(&foot(&lead, layout)) {
                self.take_in(frame, &lead, &[], cells);
            }
        }
    }

    /// Measures what is proposed, and lets it stand unless something likelier stands there.
    pub(super) fn take_in(&mut self, frame: Frame, proposal: &Proposal, blemishes: &[Thing], cells: &mut Cells) {
        let (layout, camera) = (self.thumbnail.layout, frame.registration.camera_at(proposal.centre));
        let first = look_at(frame.image, camera, proposal, Look::DIRECT).0;
        if first.belief() < NOTHING {
            return;
        }
        let thing = self.in_its_best_size(frame, proposal, frame.home_in(first.centre, first.radius, &self.kinds));
        let is_plain = thing.belief() > CLEAR;
        // Homing in finds the best in anything, so the first look gives the odds, unless it leads to a piece like the others.
        let has_usual_size = self.kinds.iter().any(|kind| thing.has_radius(kind.radius));
        let is_usual = is_plain && has_usual_size;
        // A finger can hide a pawn's foot, and the back of a hand is round.
        let is_giant = self.kinds.iter().filter(|kind| thing.is_larger_than(kind)).count() == Side::BOTH.len();
        let is_suspect = is_giant || (thing.is_tall() && !thing.is_sure() && !is_usual);
        let thing = Thing { odds: if is_usual { first.odds.max(thing.odds / 2.0) } else { first.odds }, ..thing };
        let hands = if is_suspect { cells.covered | cells.arms } else { cells.covered };
        // Homing in can lead from a free place to one under a hand.
        let has_strayed = thing.centre.distance(proposal.centre) > STRAYED * thing.radius;
        let must_wait = (thing.belief() < CLEAR || is_suspect || has_strayed) && cells.wait_for(&hands, &thing, layout);
        if must_wait || self.standing.iter().any(|other| other.keeps_its_place_against(&thing)) {
            return;
        }
        let was_there = self.unknown.has(layout, thing.centre) || blemishes.iter().any(|old| old.overlaps(&thing));
        let size = frame.registration.calibration().size;
        let is_beside = size.beyond(thing.centre) > 0.5 * thing.radius;
        let mut standing = Standing::new(thing, &camera, layout, false, frame.time);
        let is_new = standing.body.share_in(&self.change.changed) > NEW;
        // What a piece has just uncovered may be a drawing, or its starting ring.
        let is_uncovered = cells.news.has(layout, thing.centre);
        let may_be_new = is_new && (!is_uncovered || self.kinds.iter().any(|kind| thing.is_about(kind.radius)));
        standing.was_put_down = !was_there && !is_beside && (may_be_new || is_plain);
        if standing.was_put_down {
            // A step may be called on this frame alone.
            standing.join_mirror_image(&frame.measure(thing.centre, thing.radius, Look::MIRRORED));
            standing.beneath = self.change.remember(&(standing.body & self.change.changed));
            // The shadow of a pawn's head is of its size.
            let is_flat_set = self.kinds.iter().all(|kind| !kind.is_tall());
            // A passing shadow makes a ring new.
            let may_be_a_ring = thing.may_be_a_ring(size) && !self.kinds.iter().any(|kind| kind.blends_in);
            standing.is_vouched_for =
                (is_plain || (has_usual_size && is_flat_set)) && is_new && !is_uncovered && !may_be_a_ring;
        }
        self.standing.retain(|other| !other.thing.overlaps(&thing));
        if standing.was_put_down && thing.belief() > CLEAR {
            self.arrivals.push_back(frame.time);
            self.stock.note_arrival();
        }
        cells.news |= standing.outline;
        self.standing.push(standing);
    }

    /// A stain round a piece, or a pawn before it, can make it seem of another size. So the set's own are tried too.
    fn in_its_best_size(&self, frame: Frame, proposal: &Proposal, thing: Thing) -> Thing {
        let strays = |kind: &&Thing| (thing.radius / kind.radius).ln().abs() > ODD_SIZE;
        if thing.is_sure() && !self.kinds.iter().all(|kind| strays(&kind)) {
            return thing;
        }
        let tried = |kind: &Thing| {
            Some(frame.home_in(proposal.centre, kind.radius, &self.kinds)).filter(|it| it.is_about(kind.radius))
        };
        let better = self.kinds.iter().filter(strays).filter_map(tried).filter(|other| other.odds > thing.odds);
        best_by(better, |other| other.odds.into()).unwrap_or(thing)
    }
}
