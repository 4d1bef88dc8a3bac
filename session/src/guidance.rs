use sonor_coach::{Reason, Telling};
use sonor_core::Step;
use sonor_report::Words;

/// What the computer has to show and say just now.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Guidance {
    /// It is its turn, and it has no step yet.
    Thinking,
    /// It is its turn.
    Turn {
        /// Those of its steps that are still to be made, the next first.
        steps: Vec<Step>,
        /// The next in words.
        next: Telling,
    },
    /// The last step made for it was not the one that it chose. It plays on all the same.
    Strayed,
    /// A player asked for a hint.
    Hint {
        /// Those of the steps that are still to be made.
        steps: Vec<Step>,
        /// The one that matters most, until it is made.
        reason: Option<(Step, Reason)>,
    },
}

impl Guidance {
    /// The steps to draw.
    pub fn steps(&self) -> &[Step] {
        match self {
            Self::Turn { steps, .. } | Self::Hint { steps, .. } => steps,
            Self::Thinking | Self::Strayed => &[],
        }
    }

    /// The step that its sentence is about.
    pub fn foremost(&self) -> Option<Step> {
        match self {
            Self::Hint { reason, .. } => reason.map(|(step, _)| step),
            _ => self.steps().first().copied(),
        }
    }

    /// What to say, if anything.
    pub fn sentence(&self, words: &Words) -> Option<String> {
        match self {
            Self::Thinking => None,
            Self::Turn { next, .. } => Some(words.telling(*next)),
            Self::Strayed => Some(words.get("computer-strayed")),
            Self::Hint { reason, .. } => reason.map(|(step, reason)| words.reason(step.piece, reason)),
        }
    }
}
