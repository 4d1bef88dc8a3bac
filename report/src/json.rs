//! The JSON that `--json` and the export print. docs/json.md describes it.

use serde::Serialize;
use serde_json::{Map, Value, json};
use sonor_core::{BoardSize, Event, EventKind, Field, Measurement, Point, RuledLine, SeenPiece, Verdict};

/// Four decimals: a micrometre, or a tenth of a millisecond.
const PRECISION: f64 = 1e4;

/// One event as one line of JSON, without the line's end.
pub fn event_json(event: &Event) -> String {
    let mut fields = object(&event.kind);
    let name = fields.remove("event").unwrap_or_default();
    if let Some(piece) = fields.remove("piece") {
        fields.extend([("side".into(), piece["side"].clone()), ("piece".into(), piece["number"].clone())]);
    }
    match &event.kind {
        EventKind::Start { field, fugitives, pursuers } => {
            let centres = |pieces: &[SeenPiece]| pieces.iter().map(|piece| piece.centre).collect::<Vec<Point>>();
            let sizes = |pieces: &[SeenPiece]| pieces.iter().map(|piece| piece.diameter).collect::<Vec<f64>>();
            let mut start = json!({
                "fugitives": centres(fugitives), "pursuer": centres(pursuers).first(), "pursuers": centres(pursuers),
                "diameters": {"fugitives": sizes(fugitives), "pursuers": sizes(pursuers)},
                "size": [field.size.width, field.size.length], "lines": lines(Some(field)),
            });
            if field.lines.iter().any(|line| *line != RuledLine::straight(line.left, line.right)) {
                start["courses"] = courses(Some(field)).into();
            }
            fields = object(&start);
        }
        EventKind::Result(outcome) => _ = fields.insert("points".into(), json!(outcome.points())),
        _ => {}
    }
    fields.insert("id".into(), event.id.into());
    fields.extend(event.cause.map(|cause| ("cause".into(), cause.into())));
    fields.extend(event.by_players.then(|| ("by_players".into(), true.into())));
    fields.extend(event.measurement.as_ref().map(|measurement| ("measurement".into(), measured(measurement))));

    // Written out by hand so that a line begins with what a reader looks for first.
    let half =
        if matches!(event.kind, EventKind::Result(_)) { String::new() } else { format!(",\"half\":{}", event.half) };
    let rest = rounded(fields.into()).to_string();
    format!("{{\"event\":{name},\"t\":{}{half},{}", rounded(event.time.into()), rest.strip_prefix('{').unwrap_or(&rest))
}

/// The board that a photograph was measured on.
pub struct MeasuredBoard {
    /// The field's corners in the picture, clockwise from the origin.
    pub corners: [[f64; 2]; 4],
    /// The size that it is taken to have.
    pub size: BoardSize,
    /// Whether nobody has stated that.
    pub is_size_assumed: bool,
    /// With its lines, unless it is a plain rectangle.
    pub field: Option<Field>,
}

/// What `sonor measure --json` prints.
pub fn measure_json(board: &MeasuredBoard, verdict: &Verdict, warnings: &[Value]) -> String {
    let pieces = verdict.pieces.iter().map(|piece| {
        let reached = piece.reached.iter().filter(|&&reached| reached).count();
        json!({
            "kind": piece.id.side, "number": piece.id.number, "x": piece.centre.x, "y": piece.centre.y,
            "diameter": piece.diameter, "sigma": piece.sigma, "lines_reached": reached,
        })
    });
    let gaps = verdict.gaps.iter().map(|gap| {
        json!({"between": gap.pieces, "touching": gap.measurement.is_within(), "measurement": measured(&gap.measurement)})
    });
    let line_gaps = verdict.lines.iter().map(|gap| {
        json!({"piece": gap.piece, "line": gap.line, "reached": gap.measurement.is_within(), "measurement": measured(&gap.measurement)})
    });
    let (field, size) = (board.field.as_ref(), board.size);
    let reading = json!({
        "board": {
            "corners_px": board.corners, "size": [size.width, size.length], "size_assumed": board.is_size_assumed,
            "lines": lines(field), "courses": courses(field),
        },
        "warnings": warnings,
        "pieces": pieces.collect::<Value>(), "gaps": gaps.collect::<Value>(), "line_gaps": line_gaps.collect::<Value>(),
    });
    rounded(reading).to_string()
}

fn lines(field: Option<&Field>) -> Vec<[f64; 2]> {
    field.iter().flat_map(|field| field.lines).map(|line| [line.left, line.right]).collect()
}

/// Each line's y at evenly spread places across the field.
fn courses(field: Option<&Field>) -> Vec<Vec<f64>> {
    let of = |field: &Field| field.lines.map(|line| line.points(field.size.width).map(|place| place.y).to_vec());
    field.into_iter().flat_map(of).collect()
}

fn measured(measurement: &Measurement) -> Value {
    let Measurement { value, limit, sigma, span, .. } = measurement;
    let mut json =
        json!({"value": value, "limit": limit, "sigma": sigma, "span": span, "close": measurement.is_close()});
    if measurement.is_excused {
        json["excused"] = true.into();
    }
    json
}

fn object(value: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(value) {
        Ok(Value::Object(fields)) => fields,
        _ => Map::new(),
    }
}

fn rounded(value: Value) -> Value {
    match value {
        Value::Number(number) if number.is_f64() => number.as_f64().map(|x| (x * PRECISION).round() / PRECISION).into(),
        Value::Array(values) => values.into_iter().map(rounded).collect(),
        Value::Object(fields) => fields.into_iter().map(|(key, value)| (key, rounded(value))).collect(),
        other => other,
    }
}
