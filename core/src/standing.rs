use crate::{Event, EventKind};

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
}

impl Standing {
    /// Whether it counts.
    pub fn counts(self) -> bool {
        matches!(self, Self::Stands | Self::Upheld)
    }

    /// The standing of each of a match's events.
    pub fn of_all(events: &[Event]) -> Vec<Self> {
        let mut standings = vec![Self::Stands; events.len()];
        // The last word on an event holds, so read backward.
        for (index, event) in events.iter().enumerate().rev() {
            let (target, verdict) = match event.kind {
                _ if !standings[index].counts() => continue,
                EventKind::Upheld { ruling } => (ruling, Self::Upheld),
                EventKind::Overruled { ruling } => (ruling, Self::Overruled),
                EventKind::Undone { ruling: target }
                | EventKind::TakeBack { step: target, .. }
                | EventKind::Pass { excuses: Some(target), .. } => (target, Self::Cancelled),
                _ => continue,
            };
            match standings[..index].get(target) {
                Some(Self::Stands) => standings[target] = verdict,
                Some(_) if verdict == Self::Cancelled => standings[target] = verdict,
                Some(Self::Upheld) if verdict == Self::Overruled => standings[index] = Self::Cancelled,
                _ => {}
            }
        }
        for (index, event) in events.iter().enumerate() {
            if event.cause.and_then(|cause| standings[..index].get(cause)).is_some_and(|cause| !cause.counts()) {
                standings[index] = Self::Cancelled;
            }
        }
        standings
    }
}
