//! The JSON that `sonor advise` reads and prints, and that `sonor review` prints. docs/coach.md describes it.

use serde::Deserialize;
use serde_json::{Value, json};
use sonor_coach::{Advice, Review};
use sonor_core::{BoardSize, Field, Piece, PieceId, Point, Position, RuledLine, Ruleset, Ruling, Side, Step};

use crate::Words;

/// As `measure --json` prints it. Further fields are ignored.
#[derive(Deserialize)]
struct Setting {
    pieces: Vec<Listed>,
    #[serde(default)]
    board: Board,
}

#[derive(Default, Deserialize)]
struct Board {
    size: Option<[f64; 2]>,
    lines: Option<[[f64; 2]; 3]>,
}

#[derive(Deserialize)]
struct Listed {
    kind: Side,
    x: f64,
    y: f64,
    number: Option<u8>,
    diameter: Option<f64>,
    value: Option<u8>,
    #[serde(default)]
    lines_reached: usize,
}

/// Reads a position with `turn` to step, or says what is wrong with it. A board that it gives replaces the rules' own.
pub fn read_position(text: &str, rules: &Ruleset, turn: Side, words: &Words) -> Result<Position, String> {
    let Setting { pieces, board } =
        serde_json::from_str(text).map_err(|why| words.with("advice-not-json", &[("why", why.to_string().into())]))?;
    let size = board.size.map_or(rules.size, |[width, length]| BoardSize { width, length });
    let ruled = |end: usize| {
        let ruling = board.lines.map_or(rules.ruling, |lines| Ruling::At(lines.map(|line| line[end])));
        let rules = Ruleset { size, ruling, ..rules.clone() };
        rules.validate().map(|()| rules).map_err(|why| words.impossible(why))
    };
    let rules = ruled(0).and(ruled(1))?;
    let lines = board.lines.map(|lines| lines.map(|[left, right]| RuledLine::straight(left, right)));
    let field = Field { size, lines: lines.unwrap_or(rules.field().lines) };
    if pieces.iter().any(|listed| listed.lines_reached > 3) {
        return Err(words.get("advice-lines-reached"));
    }

    let mut counts = [0_u8; 2];
    let piece = |listed: &Listed| {
        let count = &mut counts[listed.kind as usize];
        *count = count.saturating_add(1);
        let id = PieceId { side: listed.kind, number: listed.number.unwrap_or(*count) };
        let diameter = listed.diameter.unwrap_or(rules.diameter(id.side));
        Piece {
            reached: [0, 1, 2].map(|line| id.side == Side::Fugitive && line < listed.lines_reached),
            value: listed.value.unwrap_or(if rules.valued { id.number } else { 1 }),
            ..Piece::new(id, Point::new(listed.x, listed.y), diameter, 0.0)
        }
    };
    let pieces: Vec<Piece> = pieces.iter().map(piece).collect();
    Position::set_down(&rules, &field, &pieces, turn).map_err(|why| words.unplayable(why))
}

/// What `sonor advise --json` prints.
pub fn advice_json(advice: &Advice, words: &Words) -> String {
    let reason = advice.reason.map(|(step, reason)| words.reason(step.piece, reason));
    json!({"steps": steps(&advice.steps), "expected_points": advice.expected_points, "reason": reason}).to_string()
}

/// What `sonor review --json` prints.
pub fn review_json(review: &Review, words: &Words) -> String {
    let halves = review.halves.iter().map(|half| json!({"half": half.half, "expected_points": half.expected}));
    let moments = review.moments.iter().map(|moment| {
        let turn = &moment.turn;
        json!({
            "player": moment.player + 1, "half": turn.half, "turn": turn.number, "side": turn.side(),
            "event": turn.event, "cost": moment.cost, "played": steps(&turn.steps), "better": steps(&moment.better),
            "piece": moment.key.piece.number, "reason": words.reason(moment.key.piece, moment.reason),
        })
    });
    json!({"halves": halves.collect::<Value>(), "moments": moments.collect::<Value>()}).to_string()
}

fn steps(steps: &[Step]) -> Value {
    steps.iter().map(|step| json!({"piece": step.piece.number, "to": step.to})).collect()
}
