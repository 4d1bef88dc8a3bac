//! Each house rule, in a game that the printed rules would judge otherwise.

use sonor_core::{BoardSize, Game, Impossible, Point, Preset, Reaching, Ruleset, Ruling, SeenPiece, Side, Verdict};

use crate::rules::{APPROACH, RUN};
use crate::table::{Table, short_rules};

fn play(rules: Ruleset, script: &str) -> Table {
    Table::new(rules).starting("P", 15.0, 14.0).laid().play(script)
}

/// What is said of one script under the usual rules, and under `house`.
fn both(house: Ruleset, script: &str) -> [String; 2] {
    [short_rules(), house].map(|rules| play(rules, script).transcript())
}

/// The first half's points after F1 has walked straight ahead on the screen.
fn walk(rules: Ruleset, steps: usize) -> u32 {
    Table::new(rules).play("start").play(&"tap F1 0 1; pass;".repeat(steps)).state().points()[0]
}

#[test]
fn the_boards_size_and_lines() {
    let ruled = |ruling| Ruleset { ruling, ..Ruleset::default() };
    assert_eq!(walk(Ruleset::default(), 9), 2);
    assert_eq!(walk(ruled(Ruling::Traditional), 9), 0);
    assert_eq!(walk(ruled(Ruling::At([5.0, 10.0, 15.0])), 9), 3);
    assert_eq!(walk(Ruleset::for_size(BoardSize { width: 42.0, length: 59.4 }), 9), 1);
}

#[test]
fn wholly_crossing_a_line() {
    let house = Ruleset { reaching: Reaching::WhollyPast, ..short_rules() };
    assert_eq!(
        both(house, "F1 0 2; P 4 0; F1 0 2; P 4 0; F1 0 2"),
        ["F1, P, F1, I F1, P, F1, II F1", "F1, P, F1, P, F1, I F1"]
    );
}

#[test]
fn which_side_has_the_large_piece() {
    let house = Ruleset { large: Side::Fugitive, ..Ruleset::default() };
    assert_eq!([Ruleset::default(), house.clone()].map(|rules| walk(rules, 4)), [1, 2]);

    let seen = [2.0, 4.0].map(|diameter| SeenPiece::new(Point::new(5.0 * diameter, 9.0), diameter, 0.0));
    let first_is = |rules| Verdict::of(&seen, None, &rules).pieces[0].id.side;
    assert_eq!([Ruleset::default(), house].map(first_is), [Side::Fugitive, Side::Pursuer]);
}

#[test]
fn in_a_match_the_odd_piece_out_pursues_whatever_its_size() {
    let mut table = Table::new(Ruleset { large: Side::Fugitive, ..Ruleset::default() });
    table.referee = sonor_core::Referee::new(Ruleset::default());
    assert_eq!(table.laid().play("F1 0 4; P 0 -2; F1 0 4").transcript(), "F1, P, F1, I F1");
}

#[test]
fn the_number_of_fugitives() {
    let run_home = |fugitives| Table::new(Ruleset { fugitives, ..short_rules() }).laid().play(RUN).transcript();
    assert!(run_home(1).ends_with("III F1, end 3"));
    assert!(run_home(9).ends_with("III F1"));
}

#[test]
fn the_number_of_pursuers() {
    let said = [1, 3].map(|pursuers| {
        let mut table = Table::new(Ruleset { pursuers, ..short_rules() });
        table.opening.retain(|(name, _)| name.starts_with('F'));
        let table = table.play("lay; put P 5 22; put P2 15 14; put P3 25 22; wait 4");
        table.play("F2 0 2; P2 0 -4; F1 0 2; P2 0 -4").transcript()
    });
    assert_eq!(said[1], "start 1, F2, P2, F1, P2, caught F2");
    assert!(!said[0].contains("caught"), "{}", said[0]);
}

#[test]
fn valued_fugitives() {
    let first = "F1 0 2; pass; F1 0 2; pass; F1 0 2; end; clear; lay";
    let script = format!("{first}; F3 0 2; pass; F3 0 2; end");
    let valued = || Ruleset { valued: true, ..short_rules() };
    let result = |table: Table| table.state().outcome().map(|outcome| (outcome.points(), outcome.winner));
    assert_eq!(result(play(short_rules(), &script)), Some(([2, 1], Some(1))));
    assert_eq!(result(play(valued(), &script)), Some(([2, 3], Some(2))));
    assert_eq!(result(play(valued(), &format!("values 3 1 2; {script}"))), Some(([6, 2], Some(1))));
}

#[test]
fn a_value_follows_its_piece_across_anothers_lane() {
    let table = Table::new(Ruleset { valued: true, ..short_rules() }).starting("F1", 12.0, 1.0).laid();
    let script = "F2 0 2; F1 2 0; pass; F2 -2 0; F1 2 0; pass; F2 0 2";
    assert_eq!(table.play(script).state().points(), [2, 0]);
}

#[test]
fn the_tolerances_and_their_presets() {
    let with = |preset| short_rules().with_preset(preset);
    assert_eq!(both(with(Preset::SmallChildren), "F1 0 2.4"), ["F1, too_long F1", "F1"]);
    assert_eq!(both(with(Preset::Strict), "F1 0 2.15"), ["F1", "F1, too_long F1"]);
    let (escapes, caught) = ("F2, P, F1, P", "F2, P, F1, P, caught F2");
    let stopping_short = |by: f64| format!("{APPROACH}; F1 0 2; slide P 0 {}", by - 4.0);
    assert_eq!(both(Ruleset { contact_tolerance: 0.2, ..short_rules() }, &stopping_short(0.15)), [escapes, caught]);
    assert_eq!(both(Ruleset { contact_tolerance: 0.0, ..short_rules() }, &stopping_short(0.05)), [caught, escapes]);
}

#[test]
fn an_impossible_setting_is_refused_with_its_reason() {
    let usual = Ruleset::default;
    let wholly_past = Ruleset { reaching: Reaching::WhollyPast, ..usual() };
    for (rules, reason) in [
        (Ruleset::for_size(BoardSize { width: f64::NAN, length: 42.0 }), Impossible::Size),
        (Ruleset { game: Game::Floor, ..usual() }, Impossible::GameAndSize),
        (Ruleset { fugitives: 10, ..usual() }, Impossible::Fugitives),
        (Ruleset { pursuers: 0, ..usual() }, Impossible::Pursuers),
        (Ruleset { fugitives: 9, large: Side::Fugitive, ..usual() }, Impossible::Crowded),
        (Ruleset { step_tolerance: 0.0, ..usual() }, Impossible::StepTolerance(1.5)),
        (Ruleset { contact_tolerance: -0.1, ..usual() }, Impossible::ContactTolerance(1.5)),
        (Ruleset { ruling: Ruling::At([9.0, 18.0, 50.0]), ..usual() }, Impossible::LineOrder),
        (Ruleset { ruling: Ruling::At([1.0, 18.0, 38.0]), ..usual() }, Impossible::FirstLine(2.1)),
        (Ruleset { ruling: Ruling::At([9.0, 18.0, 41.0]), ..wholly_past }, Impossible::LastLine(1.7)),
    ] {
        assert_eq!(rules.validate().map_err(|error| error.to_string()), Err(reason.to_string()));
    }
    for preset in Preset::ALL {
        for rules in [usual(), Ruleset::floor()].map(|rules| rules.with_preset(preset)) {
            assert_eq!((rules.validate(), rules.preset()), (Ok(()), Some(preset)));
        }
    }
}
