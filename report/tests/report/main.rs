//! What people and programs read.

#![cfg(test)]

mod export;
mod json;
mod photo;
mod rules_file;
mod words;

use sonor_core::{Decision, Event, PieceId, Point, Referee, Ruleset, Ruling, Side};
use sonor_report::{Language, Record, Words};

fn words(code: &str) -> Words {
    Words::new(Language::from_code(code).unwrap())
}

/// A match played on the screen. The first half has a fault, three lines and a capture, and the second one line.
fn record() -> Record {
    let rules = Ruleset { fugitives: 2, ruling: Ruling::At([5.5, 7.5, 9.5]), ..Ruleset::default() };
    let start = Decision::Start {
        fugitives: vec![Point::new(5.0, 3.0), Point::new(15.0, 3.0)],
        pursuers: vec![Point::new(15.0, 10.0)],
    };
    let step = |side, x, y| Decision::Step { piece: PieceId { side, number: 1 }, toward: Point::new(x, y) };
    let (run, chase) = (step(Side::Fugitive, 5.0, 42.0), step(Side::Pursuer, 15.0, 0.0));
    let decisions = [&start, &run, &run, &chase, &run, &start, &run, &Decision::EndHalf];
    let mut referee = Referee::new(rules.clone());
    for (second, decision) in (0..).zip(decisions) {
        referee.decide(decision, f64::from(second) * 1.5).unwrap();
    }
    let (names, played) = (["Anna".into(), "Богдан".into()], "2026-01-02 18:30".into());
    Record { rules, names, played, events: referee.events().to_vec(), pictures: Vec::new(), identity: None }
}

/// The first of `events` that `--json` calls `name`.
fn first<'a>(events: &'a [Event], name: &str) -> &'a Event {
    events.iter().find(|event| serde_json::to_value(&event.kind).unwrap()["event"] == name).unwrap()
}
