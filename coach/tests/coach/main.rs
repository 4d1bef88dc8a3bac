//! The opponent and the review, with the referee keeping the score.
#![cfg(test)]

mod opponent;
mod review;
mod telling;

use sonor_coach::{Hand, Level, Situation, advise};
use sonor_core::{Decision, EventKind, Piece, PieceId, Point, Position, Referee, Ruleset, Side, Step};

fn start(referee: &mut Referee) {
    let [fugitives, pursuers] = Side::BOTH.map(|side| referee.state().rules.opening(side));
    referee.decide(&Decision::Start { fugitives, pursuers }, 0.0).unwrap();
}

/// Makes a turn's steps, none of which may be a fault.
fn make(referee: &mut Referee, steps: &[Step]) {
    for step in steps {
        let events = referee.decide(&Decision::Step { piece: step.piece, toward: step.to }, 0.0).unwrap();
        assert!(!events.iter().any(|event| matches!(event.kind, EventKind::Fault { .. })), "{events:?}");
    }
}

/// Plays the half out. `levels` are the fugitives' and the pursuer's.
fn play_half(referee: &mut Referee, levels: [Level; 2], hand: Hand, seed: u64) {
    for turn in 0..400 {
        let Some(situation) = Situation::in_match(referee.state(), hand) else { return };
        make(referee, &advise(&situation, levels[situation.side() as usize], seed * 1000 + turn).steps);
    }
    panic!("the half doesn't end under {:?}", referee.state().rules);
}

fn set_down(fugitives: &[[f64; 2]], pursuer: [f64; 2], turn: Side) -> Position {
    let rules = Ruleset::default();
    let piece = |id: PieceId, at: [f64; 2]| Piece::new(id, Point::from(at), rules.diameter(id.side), 0.0);
    let fugitives = (1..).zip(fugitives).map(|(number, &at)| piece(PieceId::fugitive(number), at));
    let pieces: Vec<Piece> = fugitives.chain([piece(PieceId::pursuer(1), pursuer)]).collect();
    Position::set_down(&rules, &rules.field(), &pieces, turn).unwrap()
}
