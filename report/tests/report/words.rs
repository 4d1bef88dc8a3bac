use sonor_core::{
    Claim, Event, EventKind, Fault, Measurement, Outcome, Outline, PieceId, Point, Question, Side, State, Tally,
};
use sonor_report::{Language, Words};

use crate::{first, record, words};

fn too_long(value: f64, sigma: f64) -> Event {
    let (piece, at) = (PieceId::fugitive(1), Point::default());
    let outlines = vec![Outline { side: Side::Fugitive, centre: at, diameter: 2.0 }];
    Event {
        kind: EventKind::Fault { piece, reason: Fault::TooLong, at },
        measurement: Some(Measurement {
            value,
            limit: 2.2,
            exact: None,
            is_excused: false,
            sigma,
            span: [at; 2],
            outlines,
        }),
        ..record().events[0].clone()
    }
}

#[test]
fn a_ruling_has_its_evidence_in_one_plain_sentence() {
    let said = |code, value| words(code).evidence(&too_long(value, 0.04)).unwrap();
    assert_eq!(
        said("en", 2.7),
        "The step was 27 mm, give or take 0.4. This piece may step 20 mm, with 2 mm of leeway."
    );
    assert!(said("en", 2.25).ends_with("This is a close call."));
    let mut misread = too_long(2.25, 0.04);
    let step = misread.measurement.as_mut().unwrap();
    (step.exact, step.is_excused) = (Some(2.02), true);
    let excused = words("en").evidence(&misread).unwrap();
    assert!(excused.starts_with("The step was 22.5 mm") && excused.contains("so it counts as right"), "{excused}");
    assert!(said("uk", 2.25).starts_with("Довжина кроку — 22,5 мм, плюс-мінус 0,4."));
}

#[test]
fn counts_take_their_languages_plurals() {
    let said = |code, points: u32| words(code).with("call-half-end", &[("points", points.into())]);
    for (points, english, ukrainian) in [
        (0, "points.", "очок."),
        (1, "point.", "очко."),
        (3, "points.", "очки."),
        (11, "points.", "очок."),
        (21, "points.", "очко."),
    ] {
        assert!(said("en", points).ends_with(english) && said("uk", points).ends_with(ukrainian), "{points}");
    }
}

#[test]
fn a_language_is_known_by_any_form_of_its_code() {
    for code in ["uk", "UK", "uk-UA", "uk_UA.UTF-8"] {
        assert_eq!(Language::from_code(code).map(Language::name).as_deref(), Some("Українська"));
    }
    assert_eq!(Language::from_code("C"), None);
}

#[test]
fn the_result_explains_its_tie_break() {
    let record = record();
    let state = State::of(&record.rules, &record.events);
    let half = |reached, last_capture| Tally { points: 7, reached, last_capture };
    for (halves, ending) in [
        ([half([4, 3, 0], None), half([4, 2, 1], None)], "More fugitives at line III decides it: 1 to 0."),
        ([half([4, 2, 1], Some(8)), half([4, 2, 1], Some(9))], "in turn 8, against turn 9."),
        ([half([4, 2, 1], Some(8)), half([4, 2, 1], None)], "only the winner made a capture."),
    ] {
        let said = words("en").outcome(&Outcome::of(halves), &state, &record.names);
        assert!(said.starts_with("Богдан wins on a tie-break") && said.ends_with(ending), "{said}");
    }
}

#[test]
fn every_event_is_a_whole_sentence_in_every_language() {
    use EventKind as Kind;
    let record = record();
    let (state, piece, at) = (State::of(&record.rules, &record.events), PieceId::fugitive(1), Point::default());
    let faults =
        [Fault::TooLong, Fault::TooShort, Fault::OutOfTurn, Fault::OffBoard, Fault::OutOfPlay, Fault::WronglyRemoved];
    let off_board = Claim::Fault { piece, reason: Fault::OffBoard };
    let claims = [Claim::Capture { piece }, Claim::Line { piece, line: 2 }, Claim::Freed { piece }, off_board];
    let questions = [
        Question::Position,
        Question::Caught { piece },
        Question::Home { piece },
        Question::Reached { piece, line: 1 },
        Question::Frozen { piece },
    ];
    let mut kinds = vec![
        Kind::TakeBack { piece, from: at, to: at, step: 0 },
        Kind::Nudge { piece, from: at, to: at },
        Kind::Freed { piece, by: piece, at },
        Kind::Lifted { piece },
        Kind::Placed { piece, at },
        Kind::Removed { piece },
        Kind::Pass { side: Side::Pursuer, excuses: None },
        Kind::Pass { side: Side::Pursuer, excuses: Some(0) },
        Kind::Upheld { ruling: 0 },
        Kind::Overruled { ruling: 0 },
        Kind::Undone { ruling: 0 },
        Kind::Roles { first: 1 },
        Kind::Values { values: vec![2, 1] },
        Kind::Answered { question: 0, yes: true },
        Kind::Reopened,
        Kind::SightLost,
        Kind::SightRegained,
    ];
    kinds.extend(Side::BOTH.map(|side| Kind::Lots { side }));
    kinds.extend(faults.map(|reason| Kind::Fault { piece, reason, at }));
    kinds.extend(claims.map(|claim| Kind::NearMiss { claim, at }));
    kinds.extend(questions.map(|question| Kind::Asked { question, assumed: true }));
    let model = first(&record.events, "capture");
    let events = kinds.into_iter().map(|kind| Event { kind, ..model.clone() }).chain(record.events.iter().cloned());
    for event in events {
        for words in Language::all().into_iter().map(Words::new) {
            let sentence = words.event(&event, &state, &record.names);
            for said in [Some(sentence), words.call(&event, &state, &record.names), words.evidence(&event)]
                .into_iter()
                .flatten()
            {
                assert!(
                    said.starts_with(char::is_uppercase) && said.ends_with(['.', '!', '?']) && !said.contains('{'),
                    "{said}"
                );
            }
        }
    }
}

#[test]
fn a_point_that_was_given_is_never_called_short_and_a_miss_never_reads_as_allowed() {
    let (piece, at) = (PieceId::fugitive(1), Point::default());
    let given = EventKind::Line { piece, line: 3, at, points: 1 };
    let missed = EventKind::NearMiss { claim: Claim::Line { piece, line: 3 }, at };
    for (kind, value, said) in [
        (&given, 0.0, "The piece just touches line III."),
        (&given, 0.06, "The piece counts as reaching line III: the gap is 0.6 mm"),
        (&missed, 0.102, "The piece is short of line III by just over 1 mm."),
    ] {
        let mut event = Event { kind: kind.clone(), ..too_long(value, 0.0) };
        event.measurement.as_mut().unwrap().limit = 0.1;
        assert!(words("en").evidence(&event).unwrap().starts_with(said), "{said}");
    }
}

#[test]
fn ukrainian_addresses_everyone_alike() {
    let familiar = ["ти", "тебе", "тобі", "твій", "твоя", "твоє", "твої", "натисни", "постав", "підніми", "завмри"];
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/locales/uk")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap().to_lowercase();
        assert_eq!(text.split(|letter: char| !letter.is_alphabetic()).find(|word| familiar.contains(word)), None);
    }
}
