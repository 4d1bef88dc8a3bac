//! The scores must be worth trusting.

#![cfg(test)]

use sonor_bench::score::{CallScore, DisputeScore, Reading, StillScore};
use sonor_core::{Point, Ruleset, SeenPiece, Side, Verdict};
use sonor_sim::{Call, Match, Plan, Quirk, Said, Still, Tier};

const SMALL: (u32, u32) = (320, 180);

/// What is read in `still` if its pieces are seen as they are, and then changed by `spoil`.
fn reading(still: &Still, spoil: impl Fn(&mut Vec<SeenPiece>)) -> Reading {
    let mut seen = still.pieces.iter().map(|piece| SeenPiece::new(piece.centre, piece.diameter, 0.01)).collect();
    spoil(&mut seen);
    let verdict = Verdict::of(&seen, Some(&still.field), &Ruleset::default());
    Reading { corners: still.corners, field: still.field, verdict, warned: false }
}

#[test]
fn scoring_calls_counts_the_missed_the_misplaced_and_the_late() {
    let game = Match::new(&Plan::short(1));
    let (truth, size) = (game.truth(), game.size());
    assert!(CallScore::new(truth, truth, size).is_perfect());

    let mut said: Vec<Said> = truth[..truth.len() - 1].to_vec();
    said[1].time += 11.0;
    said[2].call = Call::Step { side: Side::Fugitive, from: Point::default(), to: Point::default() };
    let score = CallScore::new(truth, &said, size);
    assert_eq!((score.missed.len(), score.invented.len(), score.has_true_result()), (3, 2, false));
}

#[test]
fn scoring_a_still_measures_in_millimetres_and_sees_a_board_turned_round() {
    let still = Still::new(1, Tier::Plain, SMALL);
    let mut reading = reading(&still, |seen| seen.iter_mut().for_each(|piece| piece.centre.x += 0.1));
    let score = StillScore::new(&still, Some(&reading));
    assert!(score.is_within(1.01) && !score.is_within(0.99), "{score}");
    reading.corners.rotate_left(2);
    assert_eq!(StillScore::new(&still, Some(&reading)).boards_lost, 1);
}

#[test]
fn scoring_disputes_tells_right_from_wrong_and_warned_from_silent() {
    let still = Still::handmade(3, &[Quirk::Freehand, Quirk::Slanted, Quirk::Unequal], SMALL);
    let exact = DisputeScore::new(&still, Some(&reading(&still, |_| {})));
    assert!(exact.is_right() && exact.gaps.len() == 5 && exact.gaps.iter().all(|gap| gap.0 < 0.1), "{exact:?}");

    let spoilers: [fn(&mut Vec<SeenPiece>); 3] = [
        |seen| seen.truncate(5),
        |seen| seen.push(SeenPiece::new(Point::new(-5.0, 0.0), 2.0, 0.01)),
        |seen| seen[1].centre.y -= 0.25,
    ];
    for spoil in spoilers {
        let wrong = reading(&still, spoil);
        assert!(DisputeScore::new(&still, Some(&wrong)).is_silently_wrong());
        let warned = DisputeScore::new(&still, Some(&Reading { warned: true, ..wrong }));
        assert!(!warned.is_right() && !warned.is_silently_wrong());
    }
}
