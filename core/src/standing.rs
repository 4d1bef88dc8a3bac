use crate::{Event, EventId, EventKind, State};

/// Whether an event still counts, given those after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It counts.
    Stands,
    /// It counts, and the players have agreed.
    Upheld,
    /// The players rejected it.
    Overruled,
    /// It was undone, taken back or excused, or what it followed from was.
    Cancelled,
    /// It took place, but no longer tells the score: its half was begun again, or its figures were put right.
    Replaced,
}

impl Standing {
    /// Whether it counts.
    pub fn counts(self) -> bool {
        matches!(self, Self::Stands | Self::Upheld)
    }

    /// Whether it took place, as far as the record goes.
    pub(crate) fn took_place(self) -> bool {
        self.counts() || self == Self::Replaced
    }

    /// Adds the standings of those `events` that have none yet, none of which may have a say about an earlier one.
    pub(crate) fn extend(standings: &mut Vec<Self>, events: &[Event]) {
        let from = standings.len();
        standings.resize(events.len(), Self::Stands);
        // The last word on an event holds, so read backward.
        for (index, event) in events.iter().enumerate().skip(from).rev() {
            let Some((target, verdict)) = Self::given_by(event).filter(|_| standings[index].counts()) else { continue };
            match standings[..index].get(target) {
                Some(Self::Stands) => standings[target] = verdict,
                Some(_) if verdict == Self::Cancelled => standings[target] = verdict,
                Some(Self::Upheld) if verdict == Self::Overruled => standings[index] = Self::Cancelled,
                _ => {}
            }
        }
        for (index, event) in events.iter().enumerate().skip(from) {
            if event.cause.and_then(|cause| standings[..index].get(cause)).is_some_and(|cause| !cause.took_place()) {
                standings[index] = Self::Cancelled;
            }
        }
    }

    /// The earlier event that this one has a say about, and the standing that it gives it.
    pub(crate) fn given_by(event: &Event) -> Option<(EventId, Self)> {
        match event.kind {
            EventKind::Upheld { ruling } => Some((ruling, Self::Upheld)),
            EventKind::Overruled { ruling } => Some((ruling, Self::Overruled)),
            EventKind::Undone { ruling: target }
            | EventKind::TakeBack { step: target, .. }
            | EventKind::Pass { excuses: Some(target), .. } => Some((target, Self::Cancelled)),
            _ => None,
        }
    }
}

impl State {
    /// Sets aside what was played in `half` before event `until`.
    pub(crate) fn replace_half(&mut self, events: &[Event], half: u8, until: usize) {
        for (event, standing) in events[..until].iter().zip(&mut self.standings[..until]).rev() {
            let began_here = standing.took_place() && matches!(event.kind, EventKind::Start { .. });
            if event.half == half && event.is_play() && standing.counts() {
                *standing = Standing::Replaced;
            }
            if began_here {
                break;
            }
        }
    }

    /// Of all that was said about how a half or the match ended, only the last word counts, and only while it is true.
    pub(crate) fn review_endings(&mut self, events: &[Event]) {
        let mut said = [false; 3];
        for index in self.endings.clone().into_iter().rev() {
            let (event, half) = (&events[index], usize::from(events[index].half == 2));
            let (subject, is_true) = match event.kind {
                EventKind::HalfEnd { points, .. } => {
                    (half, self.halves.get(half).is_some_and(|half| half.over && half.tally().points == points))
                }
                EventKind::Result(outcome) => (2, self.outcome() == Some(outcome)),
                _ => continue,
            };
            let is_last = !std::mem::replace(&mut said[subject], true);
            self.standings[index] = if is_last && is_true { Standing::Stands } else { Standing::Replaced };
        }
    }
}
