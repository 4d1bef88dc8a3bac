use sonor_core::State;
use sonor_report::{NotARecord, Picture, Record, event_json};

use crate::{first, record, words};

#[test]
fn the_page_has_the_score_the_trails_and_the_disputes_and_needs_no_other_file() {
    let mut record = record();
    let event = first(&record.events, "capture").id;
    record.pictures.push(Picture { event, before: Some(b"abc".to_vec()), after: None });
    let page = record.html(&words("en"));
    for part in ["Anna wins, 3 to 1.", "<strong>Fugitive 2 is caught.</strong>", "5.00,3.00 5.00,5.00", "base64,YWJj"] {
        assert!(page.contains(part), "{part}");
    }
    assert_eq!(page.matches("src=").count(), page.matches("src=\"data:").count());
    assert!(["href", "url(", "<script", "@import"].iter().all(|link| !page.contains(link)));
    assert!(page.contains("House rules: lines at 5.5 / 7.5 / 9.5 cm; fugitives: 2."));
    assert!(record.html(&words("uk")).contains("Перемагає Anna, 3 на 1."));
}

#[test]
fn names_stay_text() {
    let names = ["</title><b x='\"'>&amp;".to_owned(), "a/b\\c\n{ $name } 李".to_owned()];
    let record = Record { names: names.clone(), played: "<i>".into(), ..record() };
    let page = record.html(&words("en"));
    assert_eq!(page.matches('<').count(), crate::record().html(&words("en")).matches('<').count());
    assert!(page.contains("&lt;b x='&quot;'&gt;&amp;amp;") && page.contains(&names[1]));
    let heading: serde_json::Value = serde_json::from_str(record.json_lines().lines().next().unwrap()).unwrap();
    assert_eq!(heading["fugitives"], serde_json::json!(names));
}

#[test]
fn a_match_that_broke_off_anywhere_is_exported() {
    let whole = record();
    for length in 0..whole.events.len() - 2 {
        let record = Record { events: whole.events[..length].to_vec(), ..whole.clone() };
        assert!(record.html(&words("en")).contains("The match wasn't finished."));
        assert_eq!(record.json_lines().lines().count(), length + 1);
    }
}

#[test]
fn the_released_lines_and_a_page_are_read_back_with_the_same_rulings() {
    let (played, words) = (record(), words("en"));
    let released = include_str!("../fixtures/match-v1.jsonl");
    let as_powershell_saves: Vec<u8> =
        format!("\u{feff}{}", released.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [released.into(), as_powershell_saves, played.html(&words).into_bytes()] {
        let read = Record::read(&bytes).unwrap();
        assert_eq!((&read.names, State::of(&read.rules, &read.events).points()), (&played.names, [3, 1]));
        let told = |record: &Record| -> Vec<_> {
            record.events.iter().map(|it| (event_json(it), words.evidence(it))).collect()
        };
        assert_eq!(told(&read), told(&played));
    }
}

#[test]
fn an_export_that_is_cut_changed_or_newer_is_refused() {
    let released = include_str!("../fixtures/match-v1.jsonl");
    let without_a_line: Vec<&str> = released.lines().filter(|line| !line.contains(r#""id":4,"#)).collect();
    for (text, why) in [
        (&released[..released.len() - 30], NotARecord::Damaged),
        (&without_a_line.join("\n"), NotARecord::Damaged),
        (&released.replacen("[3,1]", "[4,1]", 1), NotARecord::Damaged),
        (&released.replace(r#""version":1"#, r#""version":2"#), NotARecord::Newer),
        ("<html>", NotARecord::Other),
    ] {
        assert_eq!(Record::read(text.as_bytes()), Err(why), "{text}");
    }
}

#[test]
fn a_ruling_has_the_same_time_on_the_page_as_in_the_json() {
    let mut record = record();
    record.events.iter_mut().for_each(|event| event.time += 60.0);
    assert!(record.html(&words("en")).contains("<time>1:04</time> <strong>Fugitive 2 is caught."));
}
