//! The floor game.

use sonor_core::{BoardSize, Game, RuledLine, Ruleset, Ruling, Side};

use crate::table::{Table, check};

/// One step takes the first pursuer to F1, and one takes F2 to F1.
fn floor() -> Table {
    let size = BoardSize { width: 450.0, length: 240.0 };
    let rules =
        Ruleset { fugitives: 2, pursuers: 2, ruling: Ruling::At([95.0, 125.0, 150.0]), ..Ruleset::for_size(size) };
    let table = Table::new(rules).starting("F1", 100.0, 60.0).starting("F2", 156.0, 60.0);
    table.starting("P", 100.0, 132.5).starting("P2", 300.0, 200.0)
}

#[test]
fn a_field_of_that_size_selects_it() {
    let rules = Ruleset::for_size("4.5x6.3m".parse().unwrap());
    assert_eq!((rules.game, rules.step_tolerance, rules.contact_tolerance), (Game::Floor, 8.0, 4.0));
    assert_eq!(rules.field().lines, [135.0, 270.0, 570.0].map(RuledLine::level));
}

#[test]
#[rustfmt::skip]
fn its_rules() {
    check(floor, &[
        ("either side may open", "P2 0 -39; F1 -28 0", "P2, F1"),
        ("… unless lots were drawn", "lots P; F1 0 28", "F1, out_of_turn F1, I F1"),
        ("each pursuer steps once", "P -39 0; P2 0 -39; P2 39 0", "P, P2, P2, out_of_turn P2"),
        ("a step may be 8 cm off", "P2 0 -39; F1 0 -34; F2 38 0", "P2, F1, F2, too_long F2"),
        ("all step at once", "hand 0 0 450 100; F1 -28 0; F2 28 0; away; P2 0 -39", "F1, F2, P2"),
        ("a frozen fugitive stays", "P 0 -39; F2 28 0; P2 0 -39; F1 -28 0; wait 1", "P, caught F1, F2, P2, F1, out_of_play F1"),
        ("a touch frees it", "P 0 -39; F2 -28 0; P2 0 -39; F1 -28 0", "P, caught F1, F2, freed F1, P2, F1"),
        ("it runs on after a close call", "sigma 1.5; wait 4; P 0 -39; slide F2 -23 0; P2 0 -39; F1 -28 0",
            "P, caught F1, F2?, nearly F1?, P2, freed F1?, F1"),
        ("it is safe until the pursuer steps", "P 0 -39; F2 -28 0; F1 -25.4 11.7", "P, caught F1, F2, freed F1, F1"),
        ("… and no longer", "P 0 -39; F2 -28 0; slide P -31.7 -22.7", "P, caught F1, F2, freed F1, P, caught F1"),
        ("all are frozen or home", "P 0 -39; F2 0 28; pass; F2 0 28; pass; F2 0 28",
            "P, caught F1, F2, I F2, pass P, F2, II F2, pass P, F2, III F2, end 3"),
        ("a child hides another's circle", "hand 80 40 120 70; wait 20; F2 28 0; P2 0 -39; wait 20; away", "F2, P2"),
        ("a child comes out of hiding two steps on", "hand 170 45 200 80; F2 28 0; P2 0 -39; wait 2; F1 -28 0; F2 0 -28; wait 2",
            "P2, F1, placed F2, ask position"),
        ("a child who has stepped out of sight isn't caught", "hand 60 40 84 80; F1 -28 0; wait 5; P 0 -39",
            "ask caught F1, P"),
        ("a hidden pursuer catches in passing", "hand 80 80 120 110; P 0 -39; wait 5; F2 28 0; wait 2; P 27.6 27.6; wait 2",
            "ask caught F1, F2, placed P, ask position, undone, ask caught F1, caught F1"),
        ("the adult is asked about the hidden", "hand 80 40 120 70; F2 28 0; P 0 -39; wait 7", "F2, P, caught F1, ask caught F1"),
    ]);
}

#[test]
fn the_adult_says_what_was_hidden() {
    let table = floor().laid().play("hand 80 40 120 70; F2 28 0; P 0 -39; wait 7; no");
    assert_eq!(table.state().running(Side::Fugitive).count(), 2);
    let table = floor().laid().play("P 0 -39; call freed F1");
    assert_eq!(table.state().running(Side::Fugitive).count(), 2);
}

#[test]
fn lining_up_again_ends_a_half() {
    let table = floor().laid().play("F1 0 28; F2 0 28; P2 0 -39; clear; lay; F1 0 28");
    assert!(table.transcript().ends_with("end 2, start 2, F1, I F1"), "{}", table.transcript());
}
