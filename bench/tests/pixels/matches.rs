use sonor_sim::Mishap::{
    self, BoardNudged, BoardTurned, CameraKnocked, DoubleCapture, FocusHunt, Lamp, Nudge, Pass, SecondThought,
    SpareLeft, SteppingIn,
};
use sonor_sim::{Match, Plan, Tier};

use crate::assert_refereed_rightly;

/// The match of `plan` in which all of `mishaps` come about.
fn with(mishaps: &[Mishap], plan: Plan) -> Match {
    let game = Match::new(&Plan { mishaps: mishaps.to_vec(), ..plan });
    for mishap in mishaps {
        assert!(game.mishaps().iter().any(|met| met.1 == *mishap), "this seed gives {mishap:?} no chance");
    }
    game
}

#[test]
fn unusual_but_legal_play_raises_no_fault() {
    let play = [Pass, Nudge, SecondThought, SpareLeft, SteppingIn, DoubleCapture];
    assert_refereed_rightly(&with(&play, Plan { brisk: true, ..Plan::short(2) }));
}

#[test]
fn life_at_the_table_changes_no_ruling() {
    let life = [Lamp, FocusHunt, BoardNudged, BoardTurned, CameraKnocked];
    assert_refereed_rightly(&with(&life, Plan { tier: Tier::Home, sliding: true, fugitives: 3, ..Plan::short(3) }));
}
