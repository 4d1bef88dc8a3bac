use sonor_report::{Picture, Record};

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
    assert!(page.contains("&#60;b x=&#39;&#34;&#39;&#62;&#38;amp;") && page.contains(&names[1]));
    let heading: serde_json::Value = serde_json::from_str(record.json_lines().lines().next().unwrap()).unwrap();
    assert_eq!(heading["fugitives"], serde_json::json!(names));
}

#[test]
fn a_match_that_broke_off_anywhere_is_exported() {
    let whole = record();
    for length in 0..whole.events.len() - 2 {
        let record = Record { events: whole.events[..length].to_vec(), ..whole.clone() };
        assert!(record.html(&words("en")).contains("The match wasn&#39;t finished."));
        assert_eq!(record.json_lines().lines().count(), length + 1);
    }
}
