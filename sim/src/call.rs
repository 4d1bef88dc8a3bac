use serde::{Deserialize, Serialize};
use sonor_core::{Event, EventKind, Fault, Point, Side};

/// A call and its moment, in the form of a line of `sonor referee --json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Said {
    /// Seconds into the video.
    #[serde(rename = "t")]
    pub time: f64,
    /// 1 or 2.
    #[serde(default)]
    pub half: u8,
    /// What happened.
    #[serde(flatten)]
    pub call: Call,
}

/// What a referee should say.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Call {
    /// A half begins with the fugitives here.
    Start { fugitives: Vec<Point>, pursuer: Point },
    /// A piece stepped, rightly or not.
    Step { side: Side, from: Point, to: Point },
    /// The piece that ended `at` broke a rule.
    Fault { reason: Fault, at: Point },
    /// A piece went back to where its step began.
    TakeBack { side: Side, from: Point, to: Point },
    /// The fugitive `at` this place reached line 1, 2 or 3.
    Line { line: u8, at: Point },
    /// The fugitive that stood `at` this place was caught.
    Capture { at: Point },
    /// The frozen fugitive `at` this place runs again.
    Freed { at: Point },
    /// The half ended with these points for the fugitives.
    HalfEnd { points: u32 },
    /// Each half's points, and the half in which the winner fled.
    Result { points: [u32; 2], winner: Option<u8> },
    /// Anything else that a referee says. It is not scored.
    #[serde(other)]
    Other,
}

impl From<&Event> for Said {
    fn from(event: &Event) -> Self {
        let call = match event.kind {
            EventKind::Start { ref fugitives, ref pursuers, .. } => Call::Start {
                fugitives: fugitives.iter().map(|piece| piece.centre).collect(),
                pursuer: pursuers.first().map(|piece| piece.centre).unwrap_or_default(),
            },
            EventKind::Step { piece, from, to, .. } => Call::Step { side: piece.side, from, to },
            EventKind::Fault { reason, at, .. } => Call::Fault { reason, at },
            EventKind::TakeBack { piece, from, to, .. } => Call::TakeBack { side: piece.side, from, to },
            EventKind::Line { line, at, .. } => Call::Line { line, at },
            EventKind::Capture { at, .. } => Call::Capture { at },
            EventKind::Freed { at, .. } => Call::Freed { at },
            EventKind::HalfEnd { points, .. } => Call::HalfEnd { points },
            EventKind::Result(ref outcome) => Call::Result { points: outcome.points(), winner: outcome.winner },
            _ => Call::Other,
        };
        Self { time: event.time, half: event.half, call }
    }
}
