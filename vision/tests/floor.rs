//! The floor game's circles in the simulator's pictures.
#![cfg(test)]

use sonor_calibration::BoardSpec;
use sonor_core::BoardSize;
use sonor_sim::{Still, Tier};

#[test]
fn circles_under_children_are_found_and_carried_ones_are_not() {
    for (what, seed, picture) in [
        ("with a carried circle that looks just as round", 1, (1280, 720)),
        ("under a carried circle of its own colour", 4, (1920, 1080)),
        ("in a huddle", 26, (1920, 1080)),
        ("half hidden, in a row of children", 21, (1920, 1080)),
        ("the only one of its kind, behind a child of the other side", 27, (1920, 1080)),
    ] {
        let still = Still::new(seed, Tier::Floor, picture);
        let found = sonor_vision::measure(&still.picture, &BoardSpec::new(BoardSize::FLOOR)).unwrap().pieces;
        assert_eq!(found.len(), still.pieces.len(), "{what}");
        for truth in &still.pieces {
            let seen = found.iter().find(|seen| seen.centre.distance(truth.centre) < 3.0 * seen.sigma);
            assert!(
                seen.is_some_and(|seen| (seen.diameter - truth.diameter).abs() < 1.5 && seen.sigma < 1.5),
                "{what}"
            );
        }
    }
}
