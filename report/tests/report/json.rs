use serde_json::{Value, json};
use sonor_report::event_json;

use crate::{first, record};

#[test]
fn each_event_has_its_promised_fields() {
    let events = record().events;
    for expected in [
        json!({"event": "start", "t": 0.0, "half": 1, "fugitives": [[5.0, 3.0], [15.0, 3.0]], "pursuer": [15.0, 10.0]}),
        json!({"event": "step", "t": 1.5, "half": 1, "side": "fugitive", "from": [5.0, 3.0], "to": [5.0, 5.0]}),
        json!({"event": "line", "t": 1.5, "half": 1, "line": 1, "at": [5.0, 5.0]}),
        json!({"event": "fault", "t": 3.0, "half": 1, "reason": "out_of_turn", "at": [5.0, 7.0]}),
        json!({"event": "capture", "t": 4.5, "half": 1, "at": [15.0, 3.0]}),
        json!({"event": "half_end", "t": 6.0, "half": 1, "points": 3}),
        json!({"event": "result", "t": 10.5, "half": null, "points": [3, 1], "winner": 1}),
    ] {
        let line = event_json(first(&events, expected["event"].as_str().unwrap()));
        let said: Value = serde_json::from_str(&line).unwrap();
        assert!(expected.as_object().unwrap().iter().all(|(key, value)| said[key] == *value), "{line}");
    }
}

#[test]
fn the_exported_lines_are_as_they_were_released() {
    let lines = |text: &str| text.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>();
    let exported = record().json_lines();
    let mut released = lines(&exported);
    // A start has gained two fields since.
    for start in released.iter_mut().filter(|line| line["event"] == "start").filter_map(Value::as_object_mut) {
        assert_eq!(start.remove("size"), Some(json!([30.0, 42.0])));
        assert_eq!(start.remove("diameters"), Some(json!({"fugitives": [2.0, 2.0], "pursuers": [4.0]})));
    }
    assert_eq!(released, lines(include_str!("../fixtures/match-v1.jsonl")), "{exported}");
}
