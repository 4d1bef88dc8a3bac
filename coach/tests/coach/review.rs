use sonor_coach::{Hand, Level, Review, Situation, advise};
use sonor_core::{Decision, Referee, Ruleset, Side, Step};

use crate::{make, play_half, start};

/// A half between fair players, in which `side` turns its back on the game in its turn `number`.
fn with_blunder(side: Side, number: usize) -> Referee {
    let mut referee = Referee::new(Ruleset::default());
    start(&mut referee);
    for turn in 0..2 * number - usize::from(side == Side::Fugitive) {
        let situation = Situation::in_match(referee.state(), Hand::Steady).unwrap();
        let mut steps = advise(&situation, Level::Medium, turn as u64).steps;
        if situation.side() == side && turn / 2 + 1 == number {
            let position = situation.position();
            let pursuer = position.running(Side::Pursuer).next().unwrap().centre;
            for Step { piece, to } in &mut steps {
                // The pursuer goes the opposite way, and the fugitives walk up to it.
                *to = if side == Side::Pursuer { position.token(*piece).unwrap().centre * 2.0 - *to } else { pursuer };
            }
        }
        make(&mut referee, &steps);
    }
    play_half(&mut referee, [Level::Medium; 2], Hand::Steady, 1);
    referee
}

#[test]
fn a_planted_blunder_is_the_moment_that_cost_its_player_most() {
    for (side, player, number) in [(Side::Pursuer, 1, 6), (Side::Fugitive, 0, 6)] {
        let referee = with_blunder(side, number);
        let review = Review::of(&Ruleset::default(), referee.events());
        let own = review.moments.iter().filter(|moment| moment.player == player);
        let worst = own.max_by(|a, b| a.cost.total_cmp(&b.cost)).unwrap();
        assert_eq!((worst.turn.side(), worst.turn.number), (side, number));
        assert!(worst.played().unwrap().to.distance(worst.key.to) > 1.0);

        let half = &review.halves[0];
        assert_eq!(half.expected.len(), half.turns.len() + 1);
        assert_eq!(half.expected.last(), Some(&referee.state().points()[0].into()));
    }
}

#[test]
fn what_was_undone_is_not_reviewed_and_nothing_is_said_of_sound_play() {
    let mut referee = Referee::new(Ruleset::default());
    start(&mut referee);
    for turn in 0..6 {
        let steps = advise(&Situation::in_match(referee.state(), Hand::Steady).unwrap(), Level::Strong, turn).steps;
        let astray = Step { to: steps[0].to + sonor_core::Point::new(9.0, 0.0), ..steps[0] };
        make(&mut referee, &[astray]);
        referee.decide(&Decision::Undo, 0.0).unwrap();
        make(&mut referee, &steps);
    }
    let review = Review::of(&Ruleset::default(), referee.events());
    assert_eq!(review.halves[0].turns.iter().map(|turn| turn.steps.len()).collect::<Vec<_>>(), [5, 1, 5, 1, 5, 1]);
    assert_eq!(review.moments, []);
}

#[test]
fn a_match_with_no_step_and_the_floor_game_have_no_review() {
    assert_eq!(Review::of(&Ruleset::default(), &[]), Review::default());
    let mut referee = Referee::new(Ruleset::floor());
    start(&mut referee);
    referee.decide(&Decision::Pass, 0.0).unwrap();
    assert_eq!(Review::of(&Ruleset::floor(), referee.events()), Review::default());
}
