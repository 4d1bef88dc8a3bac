//! Events in a word or two. A step is just its piece's name, and a close call ends in `?`.

use sonor_core::{Claim, Event, EventKind, PieceId, Question, Side};

pub fn transcript(events: &[Event]) -> String {
    events.iter().filter_map(word).collect::<Vec<_>>().join(", ")
}

pub fn name(piece: PieceId) -> String {
    match piece {
        PieceId { side: Side::Fugitive, number } => format!("F{number}"),
        PieceId { number: 1, .. } => "P".into(),
        PieceId { number, .. } => format!("P{number}"),
    }
}

pub fn word(event: &Event) -> Option<String> {
    let about = |what: &str, piece| format!("{what} {}", name(piece));
    let word = match event.kind {
        EventKind::Start { .. } => format!("start {}", event.half),
        EventKind::Step { piece, .. } => name(piece),
        EventKind::Fault { piece, reason, .. } => about(serde_json::to_value(reason).ok()?.as_str()?, piece),
        EventKind::TakeBack { piece, .. } => about("back", piece),
        EventKind::Nudge { piece, .. } => about("nudge", piece),
        EventKind::Line { piece, line, .. } => about(&"I".repeat(line.into()), piece),
        EventKind::Capture { piece, .. } => about("caught", piece),
        EventKind::Freed { piece, .. } => about("freed", piece),
        EventKind::NearMiss { claim: Claim::Capture { piece }, .. } => about("nearly caught", piece),
        EventKind::NearMiss { claim, .. } => about("nearly", claim.piece()),
        EventKind::Placed { piece, .. } => about("placed", piece),
        EventKind::Removed { piece } => about("removed", piece),
        EventKind::Pass { side, .. } => format!("pass {}", if side == Side::Fugitive { "F" } else { "P" }),
        EventKind::HalfEnd { points, .. } => format!("end {points}"),
        EventKind::Reopened => "reopened".into(),
        EventKind::Result(outcome) => format!("result {}:{}", outcome.points()[0], outcome.points()[1]),
        EventKind::Undone { .. } => "undone".into(),
        EventKind::Overruled { .. } => "overruled".into(),
        EventKind::SightLost => "lost".into(),
        EventKind::SightRegained => "regained".into(),
        EventKind::Asked { question: Question::Position, .. } => "ask position".into(),
        EventKind::Asked { question: Question::Caught { piece }, .. } => about("ask caught", piece),
        EventKind::Asked { question: Question::Home { piece }, .. } => about("ask home", piece),
        EventKind::Asked { question: Question::Frozen { piece }, .. } => about("ask frozen", piece),
        EventKind::Asked { question: Question::Reached { piece, line }, .. } => {
            about(&format!("ask {}", "I".repeat(line.into())), piece)
        }
        _ => return None,
    };
    Some(if event.is_close() { word + "?" } else { word })
}
