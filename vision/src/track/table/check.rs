//! Whether a thing that was disturbed still stands there, has gone, or is out of sight.

use super::arrive::STRAYED;
use super::cells::{Cells, TOUCHED};
use super::frame::{BEYOND_DOUBT, CLEAR};
use super::look::{PLAIN, is_at};
use super::{BURNT, DISTURBED, Frame, LEFT_THERE, Table};
use crate::proposer::Proposal;
use crate::thing::{NOTHING, Thing};
use crate::track::mask::Mask;
use crate::track::standing::Standing;

/// The belief that keeps a thing in its place: where it is proposed plainly, at all, and not.
const STILL_THERE: [f32; 3] = [0.05, 0.2, 0.8];
/// The belief below which a place is empty, however near a hand is.
const GONE: f32 = 0.02;
/// The logarithm of the odds below which the measurer sees bare board.
const BARE: f32 = -7.0;
/// The share of a place's cells that show it bare if they look as they did, and of those round it that put it under a hand.
const AS_BEFORE: f64 = 0.5;
const UNDER_A_HAND: f64 = 0.4;
/// The share of a pawn's cells that half of its head takes.
const HEAD: f64 = 0.08;
/// The share of its radius within which a cell shows nothing but a piece's top.
const TOP: f64 = 0.8;

/// A thing is no longer as it was.
pub(super) struct Gone {
    /// Whether a piece shows about where it stood. The proposer overlooks more than the measurer does.
    pub is_something_there: bool,
}

impl Table {
    /// A thing that has been disturbed, unless it has gone.
    pub(super) fn check(
        &self,
        frame: Frame,
        mut standing: Standing,
        proposals: &[Proposal],
        cells: &mut Cells,
    ) -> Result<Standing, Gone> {
        standing.read_at = frame.time;
        if !cells.are_free(&standing.outline) {
            standing.is_obscured |= standing.outline.share_in(&cells.moving) <= TOUCHED;
            return Ok(standing);
        }
        // A piece that has slid by half its radius is still proposed about there.
        let is_of_it = |proposal: &Proposal| {
            let Thing { centre, radius, .. } = standing.thing;
            is_at(proposal, &standing.thing)
                && (standing.thing.is_tall() || proposal.centre.distance(centre) < STRAYED * radius)
        };
        let proposed = |belief: f64| proposals.iter().any(|it| it.belief > belief && is_of_it(it));
        let (is_plain, is_proposed) = (proposed(PLAIN), proposed(NOTHING.into()));
        let reading = frame.follow(standing.thing.centre, standing.thing.radius);
        let reading = if standing.is_well_read() && standing.is_at(&reading) {
            reading
        } else {
            frame.widened(reading, &self.kinds)
        };
        // Pawns by the edge hang together like an arm, but keep still.
        let stirring = || cells.arms.joined_to(self.change.moving(&cells.arms, frame.time - LEFT_THERE) | self.skin);
        let hands = if standing.thing.is_tall() { stirring() } else { cells.arms };
        // What is left of a pawn may be a shadow, or the head of one before it, which the proposer isn't fooled by.
        // Beside a hand, a flat piece's place may have another held over it.
        let is_faint = !is_proposed && reading.falls_far_short_of(&standing.thing);
        let is_a_ghost = (is_faint && (reading.is_tall() || standing.ring().share_in(&hands) > TOUCHED))
            || reading.is_poor_beside(&standing.thing, &self.things(), &frame.registration.calibration().camera);
        // A finger shifts a reading too, and an arm before a pawn's foot leaves it no less sure.
        let is_near = is_at(&Proposal::from(&reading), &standing.thing) && reading.is_about(standing.thing.radius);
        let may_be_it = standing.is_at(&reading)
            || reading.is_middle_of(&standing.thing)
            || (is_near && (!reading.is_sure() || reading.is_tall()));
        let agrees = standing.agrees_with(&reading) || self.is_under_a_fingertip(frame, &standing, &reading, &hands);
        if reading.belief() > STILL_THERE[usize::from(!is_plain) + usize::from(!is_proposed)] && agrees && !is_a_ghost {
            standing.confirm(&reading, frame.time);
            cells.confirmed |= standing.body;
        } else if standing.is_piece()
            && may_be_it
            && reading.belief() > GONE
            && (reading.belief() > NOTHING || self.change.share_as(&standing.beneath) < AS_BEFORE / 2.0)
            && (reading.is_tall() || !standing.thing.is_tall())
            && !standing.thing.is_outclassed_by(&reading)
            && cells.wait_for(&(cells.covered | hands), &reading, self.thumbnail.layout)
        {
            // A fingertip on it changes its looks, but flattens no pawn, and makes no piece plainer.
        } else if self.is_out_of_sight(&standing, &reading, &(cells.covered | hands))
            || (standing.is_piece()
                && reading.is_upper_part_of(&standing.thing, &frame.registration.calibration().camera))
        {
            standing.is_obscured = true;
        } else {
            cells.news |= standing.outline;
            let is_measured = reading.belief() > BEYOND_DOUBT && is_at(&Proposal::from(&standing.thing), &reading);
            return Err(Gone { is_something_there: is_plain || is_measured });
        }
        Ok(standing)
    }

    /// Whether a plain `reading` that looks different is of the same piece with a finger on it: a part of its top is as it
    /// was, or it is of its very size and a hand is round it.
    fn is_under_a_fingertip(&self, frame: Frame, standing: &Standing, reading: &Thing, hands: &Mask) -> bool {
        let (thing, camera) = (standing.thing, frame.registration.calibration().camera);
        let middle = thing.behind(&camera, thing.height.min(thing.radius));
        let top = Mask::disc(self.thumbnail.layout, middle, TOP * thing.radius);
        let is_in_a_hand = reading.has_radius(thing.radius) && standing.ring().share_in(hands) > TOUCHED;
        standing.is_piece()
            && reading.belief() > CLEAR.min(thing.belief())
            && standing.is_at(reading)
            && (is_in_a_hand || top.share_in(&self.change.changed) < 1.0 - DISTURBED)
    }

    /// Whether something may lie over a place where `reading` has found nothing. The proposer can miss a hand that fills
    /// its view, so the place is empty only if it or what is round it looks like the board.
    fn is_out_of_sight(&self, standing: &Standing, reading: &Thing, hands: &Mask) -> bool {
        let ring = standing.ring();
        let burnt = standing.outline.filtered(self.thumbnail.layout, |cell| self.thumbnail.colours[cell][0] > BURNT);
        let is_glare = ring.share_in(&self.change.changed).min(standing.outline.share_in(&burnt)) > 1.0 - DISTURBED;
        let is_bare = self.change.share_as(&standing.beneath) > AS_BEFORE;
        let is_another = reading.is_sure() || (reading.belief() > NOTHING && !standing.is_at(reading));
        let fingered = if reading.belief() > NOTHING { ring | standing.body } else { standing.body };
        let is_under_hand = fingered.share_in(&self.fingers) > TOUCHED
            || ring.share_in(&self.change.recoloured(&ring).joined_to(*hands | self.covered)) > UNDER_A_HAND
            || (reading.odds > BARE && ring.share_in(hands) > UNDER_A_HAND);
        let is_hidden = (is_under_hand && !is_bare) || self.shows_over_an_arm(standing, hands);
        is_glare || (standing.is_piece() && !is_another && is_hidden)
    }

    /// Whether it is a pawn whose head still shows. An arm of the board's colour over its foot looks like bare board.
    fn shows_over_an_arm(&self, Standing { thing, beneath, .. }: &Standing, hands: &Mask) -> bool {
        thing.is_tall()
            && Mask::disc(self.thumbnail.layout, thing.centre, thing.radius).share_in(hands) > UNDER_A_HAND
            && self.change.share_kept(beneath) > HEAD
    }
}
