//! Which events still count, and which steps can't be made on the screen.

use sonor_core::{Decision, EventKind, Point, Refusal, Ruleset, State};

use crate::rules::RUN;
use crate::table::{Table, id};
use crate::transcript::word;

/// The points, the ends and the result that still count.
fn score(table: &Table) -> String {
    let counting = table.referee.events().iter().filter(|event| table.state().standings[event.id].counts());
    let scoring = counting.filter(|event| {
        matches!(event.kind, EventKind::Line { .. } | EventKind::HalfEnd { .. } | EventKind::Result(_))
    });
    scoring.filter_map(word).collect::<Vec<_>>().join(", ")
}

#[test]
#[rustfmt::skip]
fn only_one_score_counts() {
    for (played, counted) in [
        ("start; call line 1 F1; end; overrule I", "end 0"),
        ("start; call line 1 F1; end; overrule I; undo", "I F1, end 1"),
        ("start; call line 1 F1; end; overrule I; undo; undo", "I F1"),
        ("start; call line 1 F1; end; start; overrule I; end", "end 0, end 0, result 0:0"),
        ("start; end; start; call line 1 F1; end; undo", "end 0, I F1"),
        ("start; end; start; end; undo; end", "end 0, end 0, result 0:0"),
        ("start; call line 2 F1; start", ""),
        ("start; end; start; start; undo", ""),
    ] {
        let table = Table::short().play(played);
        assert_eq!(score(&table), counted, "{played}");
        assert_eq!(&State::of(&table.state().rules, table.referee.events()), table.state(), "{played}");
    }
}

#[test]
fn a_point_that_was_given_again_counts_once_when_the_first_is_restored() {
    let mut table = Table::short().laid().play(&format!("{RUN}; overrule III; call line 3 F1"));
    let first = table.said.iter().find(|event| matches!(event.kind, EventKind::Line { line: 3, .. })).unwrap().id;
    table.referee.decide(&Decision::Uphold(first), 99.0).unwrap();
    assert_eq!((score(&table).as_str(), table.state().points()), ("I F1, II F1, III F1", [3, 0]));
}

#[test]
fn a_step_on_the_screen_ends_neither_off_the_board_nor_in_a_fellow() {
    let table = || Table::new(Ruleset::default()).play("start");
    let beside = || table().play("tap F2 -1 0; pass; tap F2 -1 0; pass");
    for (mut table, piece, toward, refusal) in [
        (table(), "F1", Point::new(3.0, 0.0), Some(Refusal::OffBoard)),
        (table(), "F1", Point::new(1.0, 0.7), Some(Refusal::OffBoard)),
        (table(), "F1", Point::new(1.0, 0.9), None),
        (table(), "P", Point::new(15.0, 99.0), Some(Refusal::OffBoard)),
        (beside(), "F2", Point::new(3.0, 1.0), Some(Refusal::Occupied)),
        (beside(), "F2", Point::new(4.5, 9.0), None),
    ] {
        let outcome = table.referee.decide(&Decision::Step { piece: id(piece), toward }, 99.0);
        assert_eq!(outcome.err(), refusal, "{piece} toward {toward:?}");
    }
}
