//! Shows a patch that has come to rest to the networks, and brings the things in it up to date.

use sonor_calibration::statistics::best_by;
use sonor_core::Point;

use super::{BURNT, DISTURBED, Frame, LEFT_THERE, Table};
use crate::grid::Layout;
use crate::measure::look_at;
use crate::measurer::{self, Look};
use crate::proposer::{Proposal, Proposals};
use crate::thing::Thing;
use crate::track::mask::Mask;
use crate::track::standing::Standing;

/// The share of the cells in and round a piece that put a finger on it if they are covered or moving.
const TOUCHED: f64 = 0.15;
/// The belief below which a proposal or a thing is nothing.
pub(super) const NOTHING: f32 = 0.15;
/// The belief from which a thing is measured with a hand beside it.
pub(super) const CLEAR: f32 = 0.97;
/// The proposer's belief from which a piece shows plainly.
const PLAIN: f64 = 0.7;
/// The measurer's belief from which a piece is taken in that nobody was seen to put down.
const BEYOND_DOUBT: f32 = 0.995;
/// The belief that keeps a thing in its place: where it is proposed again, and where it isn't.
const STILL_THERE: [f32; 2] = [0.2, 0.8];
/// The belief below which a place is empty, however near a hand is.
const GONE: f32 = 0.02;
/// A reading that is further than this share of the radius from where it began is made again, so many times at most.
const HOMING: (f64, u8) = (0.1, 3);
/// The logarithm of the odds below which the measurer sees bare board.
const BARE: f32 = -7.0;
/// The share of a place's cells that show it bare if they look as they did, and of those round it that put it under a hand.
const AS_BEFORE: f64 = 0.5;
const UNDER_A_HAND: f64 = 0.4;
/// The proposer's belief from which a piece that still stirs is waited for.
const AWAITED: f64 = 0.4;

/// What a look makes of the cells that it takes in.
struct Cells {
    moving: Mask,
    covered: Mask,
    arms: Mask,
    /// Those that it has read, those that it must leave for later, and those where a thing came or went.
    read: Mask,
    postponed: Mask,
    news: Mask,
    /// Those of the things that it found as they were.
    confirmed: Mask,
}

impl Cells {
    /// Whether nothing keeps these cells from being measured. If something does, they are marked so.
    fn are_free(&mut self, cells: &Mask) -> bool {
        let is_moving = cells.share_in(&self.moving) > TOUCHED;
        let is_covered = cells.share_in(&self.covered) > TOUCHED;
        *if is_moving { &mut self.postponed } else { &mut self.read } |= *cells;
        !is_moving && !is_covered
    }

    /// Whether a hand may be half over a thing, being right beside it. If so, the thing is left for later.
    fn wait_for(&mut self, hands: &Mask, thing: &Thing, layout: Layout) -> bool {
        let reach = 2.0 * thing.radius;
        let near = Mask::near(layout, thing.centre, reach, |place| place.distance(thing.centre) < reach);
        let is_there = near.share_in(hands) > TOUCHED / 2.0;
        self.postponed |= if is_there { near } else { Mask::NONE };
        is_there
    }
}

impl Frame<'_> {
    pub(super) fn measure(&self, centre: Point, radius: f64) -> Thing {
        measurer::measure(self.image, self.registration.camera_at(centre), centre, radius, Look::default()).0
    }

    /// The measurer goes only part of the way to a piece that is far from where it was told to look.
    fn home_in(&self, centre: Point, radius: f64) -> Thing {
        let (mut from, mut thing) = ((centre, radius), self.measure(centre, radius));
        for _ in 0..HOMING.1 {
            let moved = thing.centre.distance(from.0).max((thing.radius - from.1).abs());
            if moved < HOMING.0 * thing.radius || thing.belief() < NOTHING {
                break;
            }
            from = (thing.centre, thing.radius);
            thing = self.measure(from.0, from.1);
        }
        thing
    }
}

impl Table {
    pub(super) fn look(&mut self, frame: Frame, &patch: &Mask, moving: &Mask, arms: &Mask) {
        let (layout, size) = (self.thumbnail.layout, frame.registration.calibration().size);
        let is_concerned =
            |standing: &Standing| standing.disturbed_since.is_some() && (standing.body & patch).count() > 0;
        let (concerned, others): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.standing).into_iter().partition(is_concerned);
        self.standing = others;
        let changed = patch & (self.change.unread | self.unknown) & self.field;
        let places: Vec<Point> = changed
            .cells(layout)
            .map(|cell| layout.point(cell))
            .chain(concerned.iter().map(|standing| standing.thing.centre))
            .collect();
        let Some(&middle) = places.get(places.len() / 2) else { return };
        let proposals = Proposals::new(frame.image, frame.registration.camera_at(middle), size, &places, 1.0);
        let covered = concerned
            .iter()
            .fold(patch, |cells, standing| cells | standing.outline)
            .grown(4)
            .filtered(layout, |cell| proposals.covers(layout.point(cell)));
        // A tall pale pawn can pass for a hand, but has no arm.
        let covered =
            concerned.iter().chain(&self.standing).filter(|it| it.thing.is_tall()).fold(covered, |cells, pawn| {
                if (pawn.outline & *arms).count() > 0 || (pawn.outline.grown(3) - pawn.outline).share_in(&covered) > 0.5
                {
                    cells
                } else {
                    cells - pawn.outline.grown(1)
                }
            });
        let mut cells = Cells {
            moving: *moving,
            covered,
            arms: *arms,
            read: patch,
            postponed: Mask::NONE,
            news: Mask::NONE,
            confirmed: Mask::NONE,
        };

        let (mut blemishes, mut leads) = (Vec::new(), proposals.pieces.clone());
        for standing in concerned {
            let (thing, was_piece) = (standing.thing, standing.is_piece());
            let kept = self.check(frame, standing, &proposals.pieces, &mut cells);
            blemishes.extend((kept.is_none() && !was_piece).then_some(thing));
            // It may only have been nudged, or lit anew, and the proposer overlooks more than the measurer does.
            let lead = Proposal { belief: 0.5, centre: thing.centre, radius: thing.radius };
            let is_there = || frame.measure(thing.centre, thing.radius).belief() > BEYOND_DOUBT;
            leads.extend((kept.is_none() && was_piece && is_there()).then_some(lead));
            self.standing.extend(kept);
        }
        let is_overlooked = |old: &Proposal| {
            patch.has(layout, old.centre)
                && !proposals.pieces.iter().any(|new| new.belief > NOTHING.into() && new.is_at(old.centre, old.radius))
        };
        leads.extend(self.awaited.proposals().filter(is_overlooked));
        for proposal in leads
            .iter()
            .filter(|proposal| proposal.belief > NOTHING.into() && size.beyond(proposal.centre) < proposal.radius)
        {
            let foot = foot(proposal, layout);
            if self.standing.iter().any(|standing| is_at(proposal, &standing.thing)) {
                continue;
            }
            let is_in_patch = (foot & changed).count() > 0 || cells.news.has(layout, proposal.centre);
            // What shows plainly needn't wait for its turn, which a busy arm may never give it. A pawn may also have been
            // passed over before, since a row of them looks like fingers.
            let shows_plainly = || {
                let is_new =
                    !is_in_patch && !proposals.covers(proposal.centre) && foot.share_in(&self.change.changed) > 0.5;
                let may_be_pawn = self.standing.iter().any(|other| other.is_piece() && other.thing.is_tall());
                proposal.belief > PLAIN && foot.share_in(moving) <= TOUCHED && (is_new || may_be_pawn) && {
                    let thing = frame.measure(proposal.centre, proposal.radius);
                    thing.belief() > BEYOND_DOUBT && (is_new || thing.is_tall())
                }
            };
            if (is_in_patch && cells.are_free(&foot)) || shows_plainly() {
                self.take_in(frame, proposal, &blemishes, &mut cells);
            } else if is_in_patch {
                cells.covered |= foot;
                if proposal.belief > AWAITED && foot.share_in(moving) > TOUCHED {
                    self.awaited.add(*proposal, frame.time);
                }
            }
        }
        self.awaited.forget(|proposal| self.standing.iter().any(|standing| is_at(proposal, &standing.thing)));

        let read = cells.read - (cells.postponed - cells.news) - *moving;
        self.covered = (self.covered - read) | (cells.covered & read);
        self.fingers |= covered & read;
        self.postponed =
            Some((cells.postponed & patch, frame.time)).filter(|postponed| postponed.0.count() > 0).or(self.postponed);
        let obscured = self
            .standing
            .iter()
            .filter(|standing| standing.is_obscured)
            .fold(self.covered, |cells, standing| cells | standing.outline);
        // A piece that had to be passed over must still be looked at, though its cells were read with a neighbour's.
        let passed_over = |is_obscured: bool| {
            let those = self.standing.iter().filter(|it| it.disturbed_since.is_some() && it.is_obscured == is_obscured);
            those.fold(Mask::NONE, |cells, standing| cells | standing.body)
        };
        self.change.note(&((read - passed_over(false)) | cells.confirmed));
        // An arm's shadow goes with the arm, so what lies near one isn't kept unless a thing came or went there.
        let lasting = ((read - (*arms - self.unknown)) - obscured) | cells.news;
        self.change.settle(&(lasting - passed_over(false) - passed_over(true)));
        self.unknown = self.unknown - (read - self.covered);
    }

    /// Searches the whole of a quiet board for pieces that the looks at its parts have missed.
    pub(super) fn look_round(&mut self, frame: Frame, coarseness: f64) {
        let (layout, size) = (self.thumbnail.layout, frame.registration.calibration().size);
        let camera = frame.registration.camera_at(size.corners()[2] * 0.5);
        for proposal in Proposals::new(frame.image, camera, size, &size.corners(), coarseness).pieces {
            let pieces = || self.standing.iter().filter(|standing| standing.is_piece());
            if size.beyond(proposal.centre) > 0.0 || pieces().any(|piece| is_at(&proposal, &piece.thing)) {
                continue;
            }
            let camera = frame.registration.camera_at(proposal.centre);
            let first = look_at(frame.image, camera, &proposal, false).0;
            let has_twin = |thing: &Thing| self.standing.iter().any(|other| thing.is_twin_of(&other.thing));
            let second = (first.belief() > NOTHING).then(|| frame.measure(first.centre, first.radius));
            let Some(thing) = second.filter(|thing| thing.belief() > BEYOND_DOUBT || has_twin(thing)) else {
                continue;
            };
            let is_a_head = |piece: &Standing| !thing.is_tall() && piece.thing.outside(&camera, thing.centre) < 0.0;
            if !pieces().any(|piece| piece.thing.overlaps(&thing) || is_a_head(piece)) {
                let standing = Standing::new(thing, &camera, layout, false, frame.time);
                self.standing.retain(|other| !other.thing.overlaps(&thing));
                self.change.settle(&standing.outline);
                (self.covered, self.unknown) =
                    (self.covered - standing.outline.grown(2), self.unknown - standing.outline.grown(2));
                self.standing.push(standing);
            }
        }
    }

    /// A thing that has been disturbed, unless it has gone.
    fn check(
        &self,
        frame: Frame,
        mut standing: Standing,
        proposals: &[Proposal],
        cells: &mut Cells,
    ) -> Option<Standing> {
        standing.read_at = frame.time;
        if !cells.are_free(&standing.outline) {
            standing.is_obscured |= standing.outline.share_in(&cells.moving) <= TOUCHED;
            return Some(standing);
        }
        let is_proposed =
            proposals.iter().any(|proposal| proposal.belief > NOTHING.into() && is_at(proposal, &standing.thing));
        let reading = frame.home_in(standing.thing.centre, standing.thing.radius);
        // Pawns by the edge hang together like an arm, but keep still.
        let stirring = cells.arms.joined_to(self.change.moving(&cells.arms, frame.time - LEFT_THERE) | self.skin);
        let hands = if standing.thing.is_tall() { stirring } else { cells.arms };
        let others: Vec<Thing> = self.standing.iter().map(|other| other.thing).collect();
        let is_a_shadow = reading.is_poor_beside(&standing.thing, &others, &frame.registration.calibration().camera);
        if reading.belief() > STILL_THERE[usize::from(!is_proposed)] && standing.agrees_with(&reading) && !is_a_shadow {
            standing.add(&Thing { odds: standing.thing.odds, ..reading }, frame.time);
            cells.confirmed |= standing.body;
        } else if standing.is_piece()
            && standing.is_at(&reading)
            && reading.belief() > GONE
            && (reading.is_tall() || !standing.thing.is_tall())
            && cells.wait_for(&(cells.covered | hands), &reading, self.thumbnail.layout)
        {
            // A fingertip on it changes its looks, but flattens no pawn.
        } else if self.is_out_of_sight(&standing, &reading, &(cells.covered | hands)) {
            standing.is_obscured = true;
        } else {
            cells.news |= standing.outline;
            return None;
        }
        Some(standing)
    }

    /// Whether something may lie over a place where `reading` has found nothing. The proposer can miss a hand that fills
    /// its view, so the place is empty only if it or what is round it looks like the board.
    fn is_out_of_sight(&self, standing: &Standing, reading: &Thing, hands: &Mask) -> bool {
        let ring = standing.outline.grown(2) - standing.outline;
        let burnt = standing.outline.filtered(self.thumbnail.layout, |cell| self.thumbnail.colours[cell][0] > BURNT);
        let is_glare = ring.share_in(&self.change.changed).min(standing.outline.share_in(&burnt)) > 1.0 - DISTURBED;
        let is_bare = self.change.share_as(&standing.beneath) > AS_BEFORE;
        let is_another = reading.belief() > NOTHING && !standing.is_at(reading);
        let fingered = if reading.belief() > NOTHING { ring | standing.body } else { standing.body };
        let is_under_hand = fingered.share_in(&self.fingers) > TOUCHED
            || ring.share_in(&self.change.recoloured(&ring).joined_to(*hands | self.covered)) > UNDER_A_HAND
            || (reading.odds > BARE && ring.share_in(hands) > UNDER_A_HAND);
        is_glare || (standing.is_piece() && !is_bare && !is_another && is_under_hand)
    }

    /// Measures what is proposed, and lets it stand unless something likelier stands there.
    fn take_in(&mut self, frame: Frame, proposal: &Proposal, blemishes: &[Thing], cells: &mut Cells) {
        let (layout, camera) = (self.thumbnail.layout, frame.registration.camera_at(proposal.centre));
        let first = look_at(frame.image, camera, proposal, false).0;
        if first.belief() < NOTHING {
            return;
        }
        let mut thing = frame.home_in(first.centre, first.radius);
        // A stain round a piece, or a pawn before it, can make it seem of another size.
        if !thing.is_sure() {
            let others = self.radii.iter().filter(|&&radius| !thing.is_about(radius));
            let others = others.map(|&radius| (radius, frame.home_in(proposal.centre, radius)));
            let better = others.filter(|(radius, other)| other.is_about(*radius) && other.odds > thing.odds);
            thing = best_by(better, |(_, other)| other.odds.into()).map_or(thing, |(_, other)| other);
        }
        let thing = Thing { odds: first.odds, ..thing };
        let hands = cells.covered;
        if thing.belief() < CLEAR && cells.wait_for(&hands, &thing, layout) {
            return;
        }
        let is_in_the_way = |other: &Standing| other.thing.overlaps(&thing);
        if self
            .standing
            .iter()
            .any(|other| is_in_the_way(other) && other.disturbed_since.is_none() && other.thing.rank() > thing.rank())
        {
            return;
        }
        let was_there = self.unknown.has(layout, thing.centre) || blemishes.iter().any(|old| old.overlaps(&thing));
        // What lies beside the board is a spare, or a dot on the cloth.
        let beyond = frame.registration.calibration().size.beyond(thing.centre);
        let is_beside = beyond > if was_there { 0.0 } else { 0.5 * thing.radius };
        let thing = Thing { odds: if is_beside { thing.odds.min(-2.0) } else { thing.odds }, ..thing };
        let mut standing = Standing::new(thing, &camera, layout, !was_there && !is_beside, frame.time);
        if standing.was_put_down {
            standing.beneath = self.change.remember(&(standing.body & self.change.changed));
        }
        self.standing.retain(|other| !is_in_the_way(other));
        if standing.was_put_down && thing.belief() > CLEAR {
            self.arrivals.push_back(frame.time);
            self.stock.note_arrival();
        }
        cells.news |= standing.outline;
        self.standing.push(standing);
    }
}

fn is_at(proposal: &Proposal, thing: &Thing) -> bool {
    proposal.is_at(thing.centre, thing.radius)
}

/// The cells of its base, and those round them.
pub(super) fn foot(proposal: &Proposal, layout: Layout) -> Mask {
    let Proposal { centre, radius, .. } = *proposal;
    Mask::near(layout, centre, radius, |place| place.distance(centre) < radius).grown(1)
}
