//! The pieces on a registered board, followed from frame to frame.
//!
//! Only a patch that has changed and come to rest is shown to the networks, so most frames cost little more than their
//! decoding. Until then the patch is hidden, and its pieces stand where they were.

mod arms;
mod arrive;
mod awaited;
mod cells;
mod check;
mod frame;
mod look;
mod report;
mod search;
mod stock;
mod together;

use std::collections::VecDeque;

use self::awaited::Awaited;
pub(super) use self::frame::Frame;
use self::stock::Stock;
use super::change::Change;
use super::mask::Mask;
use super::standing::Standing;
use super::thumbnail::Thumbnail;
use crate::measurer::Look;
use crate::proposer::Proposal;
use crate::thing::Thing;

/// Seconds that a patch must keep still before it is read: by itself, and if it hangs together with an arm.
const AT_REST: f64 = 0.05;
const PAUSED: f64 = 0.3;
/// … and if it is also far from any piece in play. A row of pawns by the edge looks like an arm.
const LEFT_THERE: f64 = 0.8;
/// Seconds after which what keeps still, and is no hand, is taken for how the board now looks.
const LASTING: f64 = 2.0;
/// … and what may be an arm that leans there. The proposer can miss one that fills its view.
const LEANING: f64 = 20.0;
/// Seconds after the arms have left at which the whole board is searched, and how coarsely. The proposer overlooks other
/// things at another scale.
const LOOK_ROUND: [(f64, f64); 2] = [(0.2, 1.0), (1.0, 0.8)];
/// The most things at rest that are read again in one frame.
const READ_AT_ONCE: usize = 3;
/// A patch of fewer cells is noise.
const SPECK: usize = 4;
/// The cells over which the edges of an arm are joined, and within which a piece can have stepped.
const BREADTH: usize = 4;
const A_STEP: usize = 7;
/// The share of a piece's cells that disturb it if they change.
const DISTURBED: f64 = 0.14;
/// The brightness of a cell that is burnt out.
const BURNT: f32 = 5.52;

pub(super) struct Table {
    thumbnail: Thumbnail,
    change: Change,
    field: Mask,
    rim: Mask,
    /// The field without its edges, where the proposer can take a board's thickness for a hand.
    inner: Mask,
    /// The cells that were covered when they were last read.
    covered: Mask,
    /// Those that were ever seen covered since something last stirred there. The next look may miss the hand.
    fingers: Mask,
    /// The cells of an arm that is no shadow, and is broader than any pawn.
    skin: Mask,
    /// … and those with the fingers that reach out from them.
    hands: Mask,
    /// The cells that must be read whether they have changed or not.
    unknown: Mask,
    /// The cells that were left unread because something in them still moved, and when.
    postponed: Option<(Mask, f64)>,
    /// The cells in which a piece could stand unseen.
    hidden: Mask,
    standing: Vec<Standing>,
    awaited: Awaited,
    /// Where pieces stood before the board was measured anew, for the first look.
    earlier: Vec<Proposal>,
    /// When the last few pieces were put down.
    arrivals: VecDeque<f64>,
    /// When an arm was last over the board, and how often all of it has been searched since.
    arm_seen_at: f64,
    looks_round: usize,
    stock: Stock,
    /// The pieces that have last been read well, one for each size. They speak for their kinds when they have left.
    kinds: Vec<Thing>,
}

impl Table {
    /// A table that takes over from an `earlier` one, whose pieces the proposer may not show twice.
    pub fn new(frame: Frame, earlier: Option<&Self>) -> Self {
        let earlier = earlier.iter().flat_map(|table| &table.standing).filter(|standing| standing.is_piece());
        let size = frame.registration.calibration().size;
        let mut thumbnail = Thumbnail::new(size);
        thumbnail.update(frame.image, frame.registration);
        let layout = thumbnail.layout;
        let within = |cells: f64| Mask::from_fn(layout, |cell| size.beyond(layout.point(cell)) < cells * layout.pitch);
        Self {
            change: Change::new(layout, &thumbnail.colours, frame.time),
            thumbnail,
            field: within(1.0),
            rim: within(9.0) - within(4.0),
            inner: within(-3.0),
            covered: Mask::NONE,
            fingers: Mask::NONE,
            skin: Mask::NONE,
            hands: Mask::NONE,
            unknown: within(1.0),
            postponed: None,
            hidden: within(1.0),
            standing: Vec::new(),
            awaited: Awaited::default(),
            earlier: earlier.map(|standing| Proposal::from(&standing.thing)).collect(),
            arrivals: VecDeque::new(),
            arm_seen_at: frame.time,
            looks_round: 0,
            stock: Stock::default(),
            kinds: Vec::new(),
        }
    }

    pub fn watch(&mut self, frame: Frame) {
        let (layout, time) = (self.thumbnail.layout, frame.time);
        self.thumbnail.update(frame.image, frame.registration);
        self.change.update(&self.thumbnail.colours, time);
        self.note_disturbances(frame);
        let busy = (self.change.changed | self.covered & self.unknown).closed(BREADTH);
        let arms = self.find_arms(&busy, time);
        let near = (busy | self.unknown).grown(1);
        let moving = self.change.moving(&near, time - AT_REST) | self.change.moving(&(near & arms), time - PAUSED);
        let rested = self.awaited.at_rest(frame).iter().fold(Mask::NONE, |cells, it| cells | look::foot(it, layout));
        let moving = moving - rested;
        self.fingers = self.fingers - self.change.moving(&self.fingers.grown(BREADTH), time - AT_REST).grown(BREADTH);
        // Under an arm only the places matter where a piece was or can have stepped to.
        let in_play = self.standing.iter().filter(|standing| standing.disturbed_since.is_some());
        let in_play = in_play.fold(Mask::NONE, |cells, standing| cells | standing.outline).grown(A_STEP);
        let waiting = self.standing.iter().filter(|standing| self.is_due(standing, &arms, time));
        let wanted = waiting.fold(self.change.unread, |cells, standing| cells | standing.body);
        let in_passing = (arms & self.change.moving(&(near & arms), time - LEFT_THERE).grown(BREADTH)) - in_play;
        let wanted = (wanted - in_passing) | (self.unknown - self.covered);
        self.postponed.take_if(|(_, since)| time - *since > PAUSED);
        let ripe = (wanted & self.field & self.thumbnail.in_view)
            - moving.grown(1)
            - self.postponed.map_or(Mask::NONE, |postponed| postponed.0);
        let ripe = ripe | rested;
        let is_first_look = self.standing.is_empty() && self.unknown.count() > self.field.count() / 2;
        let mut put_off = in_passing;
        for patch in ripe.grown(2).parts().filter(|&patch| (patch & ripe).count() >= SPECK) {
            if !self.look(frame, &(patch - moving), &moving, &arms, &rested) {
                put_off |= patch;
            }
        }
        if is_first_look {
            self.vouch_for_the_set(frame.registration.calibration().size);
        }
        // What is left after so long is a shadow that stays, a speck, or beside the board.
        let stirred = self.change.moving(&near, time - LASTING).grown(1);
        put_off |= self.postponed.map_or(Mask::NONE, |postponed| postponed.0);
        let held = self.standing.iter().filter(|standing| standing.is_obscured);
        let holding = arms.joined_to(held.fold(Mask::NONE, |cells, standing| cells | standing.outline));
        let leaning = self.skin | holding | (arms - self.field).joined_to(self.skin.grown(2));
        let leaning = leaning.joined_to(self.change.moving(&leaning, time - LEANING)).grown(1);
        let lasting = self.change.changed - stirred - put_off - leaning - (self.covered & self.field.grown(2));
        self.change.settle(
            &self
                .standing
                .iter()
                .filter(|standing| standing.disturbed_since.is_some())
                .fold(lasting, |cells, standing| cells - standing.outline),
        );
        self.covered = self.covered & (self.change.changed.closed(BREADTH) | self.unknown);
        self.note_disturbances(frame);
        // Pawns by the far edge hang together like an arm, but keep still.
        if self.change.moving(&arms, time - PAUSED).count() > 0 {
            (self.arm_seen_at, self.looks_round) = (time, 0);
        } else if let Some(&(after, coarseness)) = LOOK_ROUND.get(self.looks_round)
            && time - self.arm_seen_at > after
        {
            self.take_stock(frame, coarseness);
        }
        self.note_close_gaps(frame);
        self.read_again(frame);
        self.weigh_as_a_set(frame);
        self.learn_kinds();

        let unseen = self.change.unread
            | holding
            | self.covered
            | (self.skin & self.change.changed)
            | (self.change.changed.closed(BREADTH) & arms & moving.closed(BREADTH));
        let doubted =
            self.standing.iter().filter(|standing| standing.disturbed_since.is_some() || standing.is_unclear());
        self.hidden = doubted
            .fold(unseen.grown(1) | self.unknown | (self.field - self.thumbnail.in_view), |hidden, standing| {
                hidden | standing.body
            });
        self.hidden |= self.behind_pieces(frame, layout);
    }

    /// Whether a disturbed thing is to be looked at. A board can have the colour of the hand that has left it, so an
    /// obscured one doesn't wait for a change.
    fn is_due(&self, standing: &Standing, arms: &Mask, time: f64) -> bool {
        // An arm that has stopped stirring may only have been the cells that a pawn and its shadow have left.
        let has_stopped = || {
            let arm = arms.joined_to(standing.outline);
            let has_stirred = |before: f64| self.change.moving(&arm, before - LEFT_THERE).count() > 0;
            has_stirred(standing.read_at) && !has_stirred(time)
        };
        let is_free = || (standing.outline & *arms).count() == 0 || has_stopped();
        let waited = time - standing.read_at;
        standing.disturbed_since.is_some()
            && (!standing.is_obscured || waited > LASTING || (waited > PAUSED && is_free()))
    }

    fn count(&self) -> usize {
        self.standing.iter().filter(|standing| standing.is_piece()).count()
    }

    fn take_stock(&mut self, frame: Frame, coarseness: f64) {
        self.standing.iter_mut().for_each(Standing::leave_alone);
        let are_at_rest =
            self.standing.iter().all(|standing| standing.disturbed_since.is_none() || !standing.is_piece());
        if self.stock.wants_search(self.count(), are_at_rest, self.looks_round == 0) {
            self.looks_round += 1;
            self.search(frame, coarseness);
            self.stock.searched(self.count());
        } else {
            self.looks_round = LOOK_ROUND.len();
        }
    }

    fn note_disturbances(&mut self, frame: Frame) {
        for standing in &mut self.standing {
            standing.is_obscured &= standing.body.share_in(&self.change.changed) > DISTURBED;
            if standing.is_obscured || standing.body.share_in(&self.change.unread) > DISTURBED {
                standing.disturbed_since.get_or_insert(frame.time);
            } else if standing.disturbed_since.is_some() {
                // Its cells may have calmed down because they were read with a neighbour's, or under a hand.
                standing
                    .calm_down(&frame.measure(standing.thing.centre, standing.thing.radius, Look::DIRECT), frame.time);
            }
        }
    }

    /// Measures again a few things that have been read too seldom.
    fn read_again(&mut self, frame: Frame) {
        let is_due = |standing: &&mut Standing| {
            standing.wants_reading(frame.time) && standing.outline.share_in(&self.change.changed) < DISTURBED
        };
        for standing in self.standing.iter_mut().filter(is_due).take(READ_AT_ONCE) {
            let look = if standing.readings % 2 == 1 { Look::MIRRORED } else { Look::DIRECT };
            let reading = frame.measure(standing.thing.centre, standing.thing.radius, look);
            standing.add(&reading, standing.thing.odds.midpoint(reading.odds), frame.time);
        }
    }
}
