//! Shows a patch that has come to rest to the networks, and brings the things in it up to date.

use sonor_core::Point;

use super::cells::{Cells, TOUCHED};
use super::frame::BEYOND_DOUBT;
use super::{Frame, Table};
use crate::grid::Layout;
use crate::measurer::Look;
use crate::proposer::{Proposal, Proposals};
use crate::thing::{NOTHING, Thing};
use crate::track::mask::Mask;
use crate::track::standing::Standing;

/// The proposer's belief from which a piece shows plainly.
pub(super) const PLAIN: f64 = 0.7;
/// The proposer's belief from which a piece that still stirs is waited for.
const AWAITED: f64 = 0.4;
/// The proposer overrates no radius by this factor.
const FAR_LARGER: f64 = 1.45;

/// Some cells at rest, those of them that are news, and the disturbed things that reach into them.
struct Patch {
    cells: Mask,
    changed: Mask,
    concerned: Vec<Standing>,
}

impl Table {
    /// Looks at `patch` if that can settle anything, and says whether it has.
    pub(super) fn look(&mut self, frame: Frame, &patch: &Mask, moving: &Mask, arms: &Mask, rested: &Mask) -> bool {
        let changed = patch & (self.change.unread | self.unknown) & self.field;
        let is_concerned =
            |standing: &Standing| standing.disturbed_since.is_some() && (standing.body & patch).count() > 0;
        let is_at_rest = |standing: &Standing| is_concerned(standing) && standing.outline.share_in(moving) <= TOUCHED;
        // A sliver beside something that moves is its fringe, and is left for later.
        let is_a_fringe = changed.opened(1).count() == 0 && changed.grown(3).share_in(moving) > TOUCHED;
        let is_worth_it = self.standing.iter().any(is_at_rest)
            || (patch & *rested).count() > 0
            || (changed.count() > 0 && !is_a_fringe);
        if is_worth_it {
            let concerned = self.standing.extract_if(.., |standing| is_concerned(standing)).collect();
            self.read(frame, Patch { cells: patch, changed, concerned }, moving, arms);
        }
        is_worth_it
    }

    fn read(&mut self, frame: Frame, Patch { cells: patch, changed, concerned }: Patch, moving: &Mask, arms: &Mask) {
        let (layout, size) = (self.thumbnail.layout, frame.registration.calibration().size);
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

        let (mut blemishes, mut nudged, mut leads) = (Vec::new(), Vec::new(), proposals.pieces.clone());
        for standing in concerned {
            let (thing, was_piece) = (standing.thing, standing.is_piece());
            match self.check(frame, standing, &proposals.pieces, &mut cells) {
                Ok(kept) => self.standing.push(kept),
                // It may only have been nudged, or lit anew.
                Err(gone) if was_piece => nudged.extend(gone.is_something_there.then(|| Proposal::from(&thing))),
                Err(_) => blemishes.push(thing),
            }
        }
        leads.extend(&nudged);
        let is_overlooked = |old: &Proposal| {
            patch.has(layout, old.centre)
                && !proposals.pieces.iter().any(|new| new.belief > NOTHING.into() && new.is_at(old.centre, old.radius))
        };
        leads.extend(self.awaited.proposals().chain(self.earlier.drain(..)).filter(is_overlooked));
        for proposal in leads.iter().filter(|proposal| size.beyond(proposal.centre) < proposal.radius) {
            let foot = foot(proposal, layout);
            // However faint, a proposal is worth measuring where something has just come with no arm to it.
            let is_faint = proposal.belief <= NOTHING.into()
                && (foot.share_in(&self.change.changed) < TOUCHED || foot.share_in(arms) > TOUCHED);
            if is_faint || self.standing.iter().any(|standing| is_at(proposal, &standing.thing)) {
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
                    let thing = frame.measure(proposal.centre, proposal.radius, Look::DIRECT);
                    thing.belief() > BEYOND_DOUBT && (is_new || thing.is_tall())
                }
            };
            // The place of one that was nudged has just been found free.
            let is_nudged = nudged.iter().any(|lead| proposal.is_at(lead.centre, lead.radius));
            if (is_in_patch && (is_nudged || cells.are_free(&foot))) || shows_plainly() {
                self.take_in(frame, proposal, &blemishes, &mut cells);
            } else if is_in_patch {
                cells.covered |= foot;
                if proposal.belief > AWAITED && foot.share_in(moving) > TOUCHED {
                    self.awaited.add(*proposal, frame.time);
                }
            }
        }
        self.take_in_blobs(frame, &changed, &mut cells);
        self.awaited.forget(|proposal| self.standing.iter().any(|standing| is_at(proposal, &standing.thing)));
        self.note_cells(&cells, &patch, &covered, frame.time);
    }

    /// Notes what a look at `patch` has made of its cells. The proposer took the `fingers` for covered.
    fn note_cells(&mut self, cells: &Cells, &patch: &Mask, fingers: &Mask, time: f64) {
        let read = cells.read - (cells.postponed - cells.news) - cells.moving;
        self.covered = (self.covered - read) | (cells.covered & read);
        self.fingers |= *fingers & read;
        self.postponed =
            Some((cells.postponed & patch, time)).filter(|postponed| postponed.0.count() > 0).or(self.postponed);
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
        let lasting = ((read - (cells.arms - self.unknown)) - obscured) | cells.news;
        self.change.settle(&(lasting - passed_over(false) - passed_over(true)));
        self.unknown = self.unknown - (read - self.covered);
    }
}

/// Whether a proposal is of that thing. A far larger one may be of the pursuer, who has been put in its place.
pub(super) fn is_at(proposal: &Proposal, thing: &Thing) -> bool {
    proposal.is_at(thing.centre, thing.radius) && proposal.radius < FAR_LARGER * thing.radius
}

/// The cells of its base, and those round them.
pub(super) fn foot(proposal: &Proposal, layout: Layout) -> Mask {
    Mask::disc(layout, proposal.centre, proposal.radius).grown(1)
}
