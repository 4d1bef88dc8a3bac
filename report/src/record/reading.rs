//! From an export back to its match.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};
use sonor_core::{
    BoardSize, Claim, Event, EventKind, Field, Measurement, Outline, PieceId, Point, RuledLine, Ruleset, SeenPiece,
    Side, State,
};

use super::{Identity, Record, VERSION};
use crate::decode_text;
use crate::page::RECORD_NAME;

/// Why a file gives no match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum NotARecord {
    /// It is no export, or a page from the first release, which holds no record.
    Other,
    /// It is cut off or was changed.
    Damaged,
    /// A later version of the program wrote it.
    Newer,
}

#[derive(Deserialize)]
struct Heading {
    played: String,
    rules: Ruleset,
    fugitives: [String; 2],
    points: [u32; 2],
    identity: Option<Identity>,
}

impl Record {
    /// Reads exported JSON lines, or the page that holds them. Lengths are as rounded there, and there are no pictures.
    pub fn read(bytes: &[u8]) -> Result<Self, NotARecord> {
        let mut text = decode_text(bytes);
        if let Some((_, rest)) = text.split_once(&format!(r#"<meta name="{RECORD_NAME}" content=""#)) {
            let lines = rest.split_once('"').and_then(|(lines, _)| BASE64_STANDARD.decode(lines).ok());
            text = decode_text(&lines.ok_or(NotARecord::Damaged)?);
        }
        let mut lines =
            text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).map(serde_json::from_str::<Value>);
        let heading = lines.next().and_then(Result::ok).filter(|line| line["event"] == "match");
        let heading = heading.ok_or(NotARecord::Other)?;
        if heading["version"].as_u64().ok_or(NotARecord::Damaged)? > VERSION.into() {
            return Err(NotARecord::Newer);
        }
        let lines: Vec<Value> = lines.collect::<Result<_, _>>().map_err(|_| NotARecord::Damaged)?;
        Self::of(heading, &lines).ok_or(NotARecord::Damaged)
    }

    fn of(heading: Value, lines: &[Value]) -> Option<Self> {
        let Heading { played, rules, fugitives, points, identity } = serde_json::from_value(heading).ok()?;
        rules.validate().ok()?;
        let (mut events, mut pieces) = (Vec::<Event>::new(), Vec::<(PieceId, Outline)>::new());
        for (index, line) in lines.iter().enumerate() {
            let kind = if line["event"] == "start" { start(&lines[index..], &rules)? } else { kind(line)? };
            let time = line["t"].as_f64().filter(|_| line["id"] == index)?;
            follow(&mut pieces, &kind);
            let measurement = match line.get("measurement") {
                Some(measured) => Some(measurement(measured, &kind, outlines(&kind, &pieces))?),
                None => None,
            };
            events.push(Event {
                id: index,
                time,
                since: time,
                half: line.get("half").map_or(Some(2), |half| u8::deserialize(half).ok())?,
                cause: Option::deserialize(&line["cause"]).ok()?,
                by_players: line["by_players"] == true,
                kind,
                measurement,
            });
        }
        let state = State::of(&rules, &events);
        let is_whole = identity.as_ref().is_none_or(|identity| identity.events == events.len());
        let names = [1, 2].map(|half| fugitives[state.fleeing_in(half)].clone());
        (is_whole && !events.is_empty() && state.points() == points).then_some(Self {
            rules,
            names,
            played,
            events,
            pictures: Vec::new(),
            identity,
        })
    }
}

/// Undoes what [`event_json`](crate::event_json) did to a piece's name.
fn kind(line: &Value) -> Option<EventKind> {
    let mut fields = line.as_object()?.clone();
    if let Some(number) = line.get("piece") {
        fields.insert("piece".into(), json!({"side": line["side"], "number": number}));
    }
    serde_json::from_value(fields.into()).ok()
}

/// The start on the first of `lines`. The first release told its pieces' sizes only by their steps.
fn start(lines: &[Value], rules: &Ruleset) -> Option<EventKind> {
    let half = lines.iter().skip(1).take_while(|line| line["event"] != "start");
    let pieces = |side: Side, key: &str| {
        let step = half.clone().find(|line| line["event"] == "step" && line["side"] == json!(side));
        let diameter = step.and_then(|step| step["diameter"].as_f64()).unwrap_or(rules.diameter(side));
        let centres = Vec::<Point>::deserialize(&lines[0][key]).ok()?;
        let own = |index: usize| lines[0]["diameters"][key][index].as_f64().unwrap_or(diameter);
        Some(centres.into_iter().enumerate().map(|(index, centre)| SeenPiece::new(centre, own(index), 0.0)).collect())
    };
    let ends = <[[f64; 2]; 3]>::deserialize(&lines[0]["lines"]).ok()?;
    let drawn = match Option::<[[f64; RuledLine::STATIONS]; 3]>::deserialize(&lines[0]["courses"]).ok()? {
        Some(courses) => {
            courses.map(|course| RuledLine::along(|share| course[(share * (course.len() - 1) as f64).round() as usize]))
        }
        None => ends.map(|[left, right]| RuledLine::straight(left, right)),
    };
    let size = Option::deserialize(&lines[0]["size"])
        .ok()?
        .map_or(rules.size, |[width, length]: [f64; 2]| BoardSize { width, length });
    size.is_possible().then_some(())?;
    Some(EventKind::Start {
        field: Field { size, lines: drawn },
        fugitives: pieces(Side::Fugitive, "fugitives")?,
        pursuers: pieces(Side::Pursuer, "pursuers")?,
    })
}

fn measurement(measured: &Value, kind: &EventKind, outlines: Vec<Outline>) -> Option<Measurement> {
    let number = |key: &str| measured[key].as_f64();
    let span = Deserialize::deserialize(&measured["span"]).ok()?;
    let (value, limit, sigma) = (number("value")?, number("limit")?, number("sigma")?);
    let exact = if let EventKind::Step { diameter, .. } = *kind { Some(diameter) } else { None };
    Some(Measurement { value, limit, exact, is_excused: measured["excused"] == true, sigma, span, outlines })
}

/// Keeps track of where each piece was last said to stand, which is enough to draw a measurement by.
fn follow(pieces: &mut Vec<(PieceId, Outline)>, kind: &EventKind) {
    let (moved, centre) = match *kind {
        EventKind::Start { ref fugitives, ref pursuers, .. } => {
            pieces.clear();
            for (side, seen) in Side::BOTH.into_iter().zip([fugitives, pursuers]) {
                let outline = |seen: &SeenPiece| Outline { side, centre: seen.centre, diameter: seen.diameter };
                pieces.extend((1..=u8::MAX).zip(seen).map(|(number, seen)| (PieceId { side, number }, outline(seen))));
            }
            return;
        }
        EventKind::Step { piece, to, .. } | EventKind::TakeBack { piece, to, .. } => (piece, to),
        EventKind::Placed { piece, at } | EventKind::Nudge { piece, to: at, .. } => (piece, at),
        _ => return,
    };
    for (_, outline) in pieces.iter_mut().filter(|(id, _)| *id == moved) {
        outline.centre = centre;
        if let EventKind::Step { diameter, .. } = *kind {
            outline.diameter = diameter;
        }
    }
}

fn outlines(kind: &EventKind, pieces: &[(PieceId, Outline)]) -> Vec<Outline> {
    let of = |wanted| pieces.iter().find(|(id, _)| *id == wanted).map(|&(_, outline)| outline);
    let at = |piece, centre| of(piece).map(|outline| Outline { centre, ..outline });
    let concerned = match *kind {
        EventKind::Step { piece, from, to, .. } | EventKind::TakeBack { piece, from, to, .. } => {
            [at(piece, to), at(piece, from)]
        }
        EventKind::Capture { piece, by, at: place } | EventKind::Freed { piece, by, at: place } => {
            [at(piece, place), of(by)]
        }
        EventKind::Line { piece, at: place, .. } | EventKind::Fault { piece, at: place, .. } => {
            [at(piece, place), None]
        }
        EventKind::NearMiss { claim, at: place } => {
            let pursuers = pieces.iter().filter(|(id, _)| id.side == Side::Pursuer).map(|&(_, outline)| outline);
            let nearest = pursuers.min_by(|a, b| a.centre.distance(place).total_cmp(&b.centre.distance(place)));
            [at(claim.piece(), place), nearest.filter(|_| matches!(claim, Claim::Capture { .. }))]
        }
        _ => [None, None],
    };
    concerned.into_iter().flatten().collect()
}
