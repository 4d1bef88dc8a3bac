//! Whether two children touched, though the step that did it wasn't ruled on as it happened.

use super::ask::{answered_at, last_step_at};
use super::visit::Visit;
use crate::reading::Reader;
use crate::umpire::{Call, Umpire};
use crate::{Measurement, Piece, Question, Side};

/// How well a contact is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Contact {
    /// None is known of, but the fugitive has long stopped stepping.
    Unknown,
    /// One of the two went where the camera couldn't see, near enough to the other.
    Possible,
    /// They were seen in places that touch, but not at once.
    Likely,
}

impl Reader {
    /// The capture of a fugitive that has come into view against a pursuer, or the other way round, and its time.
    pub(super) fn plain_capture(&self, index: usize, position: &[Piece], umpire: &Umpire) -> Option<(Call, f64)> {
        let (piece, track) = (&position[index], &self.tracks[index]);
        let mut pursuers = position.iter().zip(&self.tracks).filter(|(other, _)| other.id.side == Side::Pursuer);
        pursuers.find_map(|(pursuer, chaser)| {
            let gap = Measurement::between(piece, pursuer, umpire.rules());
            let met = track.mark.first_seen.max(chaser.mark.first_seen);
            let at_once = track.mark.last_seen.min(chaser.mark.last_seen) >= met;
            let have_stayed = !track.is_astray() && !chaser.is_astray();
            let is_opened = umpire.state().open_turn().is_some_and(|turn| turn.opened);
            (gap.is_within() && at_once && have_stayed && is_opened && met > track.free_at)
                .then(|| (Call::capture(piece, pursuer, gap), track.came_after.max(chaser.came_after)))
        })
    }

    /// The surest contact with a pursuer that a fugitive may have had since it was last known to run, and its time.
    ///
    /// Only those count for which `is_due` holds, given the time from which the contact can date.
    pub(super) fn hidden_contact(
        &self,
        index: usize,
        position: &[Piece],
        umpire: &Umpire,
        is_due: impl Fn(Contact, f64) -> bool,
    ) -> Option<(Contact, f64)> {
        let (piece, track) = (&position[index], &self.tracks[index]);
        let answered = answered_at(Question::Frozen { piece: piece.id }, umpire);
        let free_at = track.free_at.max(answered);
        let is_answered = last_step_at(umpire).is_none_or(|stepped| stepped <= answered);
        if is_answered || !is_due(Contact::Likely, track.came_after.max(free_at)) {
            return None;
        }
        let rescues = self.rescues(index, position, umpire).into_iter().filter_map(|rescue| rescue.seen);
        let free_at = rescues.map(|(came, _)| came).fold(free_at, f64::max);
        let earliest = track.mark.first_seen.max(free_at);
        let own = self.whereabouts(index, piece);
        let pursuers = self.visits(Side::Pursuer, position, own[0].from.max(free_at));
        let pairs = own.iter().flat_map(|own| pursuers.iter().map(move |pursuer| (own, pursuer)));
        let contacts = pairs.filter_map(|(own, pursuer)| {
            let (contact, is_new) = match (own.seen, pursuer.seen) {
                (Some(own), Some(other)) => (Contact::Likely, own.0.max(other.0) > free_at),
                _ => (Contact::Possible, true),
            };
            let contact = if own.until.is_finite() { Contact::Possible } else { contact };
            let since = if contact == Contact::Likely { free_at } else { earliest }.max(own.from).max(pursuer.from);
            (is_new && is_due(contact, since) && own.may_touch(pursuer, umpire.rules().contact_tolerance))
                .then_some((contact, since))
        });
        let unknown = is_due(Contact::Unknown, earliest).then_some((Contact::Unknown, earliest));
        contacts.chain(unknown).max_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)))
    }

    /// The other fugitives that were, or may have been, against one where it was last seen.
    pub(super) fn rescues(&self, index: usize, position: &[Piece], umpire: &Umpire) -> Vec<Visit> {
        let own = self.last_place(index, &position[index]);
        let mut others = self.visits(Side::Fugitive, position, own.from);
        others.retain(|other| other.piece != own.piece && own.may_touch(other, umpire.rules().contact_tolerance));
        others
    }
}
