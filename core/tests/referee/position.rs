//! A `Position` played on alone agrees with the referee, which works from the record.

use std::f64::consts::{FRAC_PI_2, TAU};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sonor_core::{
    Decision, Event, EventKind, Field, Illegal, Measurement, Piece, PieceId, Point, Position, Reaching, Referee,
    RuledLine, Ruleset, SeenPiece, Side, Status, Step, Unplayable,
};

fn any_rules(dice: &mut ChaCha8Rng) -> Ruleset {
    Ruleset {
        reaching: if dice.random_bool(0.3) { Reaching::WhollyPast } else { Reaching::Touching },
        fugitives: dice.random_range(1..=7),
        pursuers: dice.random_range(1..=3),
        large: if dice.random_bool(0.2) { Side::Fugitive } else { Side::Pursuer },
        valued: dice.random_bool(0.3),
        ..if dice.random_bool(0.25) { Ruleset::floor() } else { Ruleset::default() }
    }
}

/// A half on a board whose lines slant and waver, with pieces that all differ.
fn handmade_start(rules: &Ruleset, dice: &mut ChaCha8Rng) -> Referee {
    let unit = rules.size.width / 30.0;
    let lines = rules.ruling.distances(rules.size).map(|y| {
        let (slant, wave) = (dice.random_range(-1.0..1.0) * unit, dice.random_range(0.0..0.6) * unit);
        RuledLine::along(|share| y + slant * share + wave * (share * 17.0).sin())
    });
    let [fugitives, pursuers] = Side::BOTH.map(|side| {
        let seen = |centre| SeenPiece::new(centre, rules.diameter(side) * dice.random_range(0.85..1.0), 0.0);
        rules.opening(side).into_iter().map(seen).collect()
    });
    let kind = EventKind::Start { field: Field { size: rules.size, lines }, fugitives, pursuers };
    let start =
        Event { id: 0, time: 0.0, since: 0.0, half: 1, cause: None, by_players: false, kind, measurement: None };
    let mut referee = Referee::resume(rules.clone(), vec![start]);
    referee.decide(&Decision::Lots(Side::Fugitive), 0.0).unwrap();
    referee
}

/// Mostly toward the goal or a fugitive, so that lines are reached and pieces meet.
fn any_step(position: &Position, dice: &mut ChaCha8Rng) -> Step {
    let token = **position.to_step().collect::<Vec<_>>().choose(dice).unwrap();
    let fugitives = &position.tokens()[position.slots(Side::Fugitive)];
    let toward = (fugitives.choose(dice).unwrap().centre - token.centre).unit();
    let way = match (token.id.side, toward) {
        _ if dice.random_bool(0.2) => Point::polar(1.0, dice.random_range(0.0..TAU)),
        (side, Some(toward)) if dice.random_bool(if side == Side::Pursuer { 0.6 } else { 0.2 }) => toward,
        _ => Point::polar(1.0, FRAC_PI_2 + dice.random_range(-0.6..0.6)),
    };
    Step { piece: token.id, to: token.centre + way * token.diameter }
}

#[test]
fn random_games_go_the_same_through_a_position_and_through_the_referee() {
    let (mut lines, mut captures, mut freeings) = (0, 0, 0);
    for seed in 0..60 {
        let dice = &mut ChaCha8Rng::seed_from_u64(seed);
        let rules = any_rules(dice);
        let mut referee = handmade_start(&rules, dice);
        let mut position = Position::of(referee.state()).unwrap();
        for time in (1..150).map(|count| f64::from(count) * 10.0) {
            let turn = position.turn().unwrap();
            if dice.random_bool(0.05) && position.to_step().count() == position.running(turn).count() {
                referee.decide(&Decision::Pass, time).unwrap();
                position.give_turn(turn);
                position.give_turn(turn.other());
                continue;
            }
            let step = any_step(&position, dice);
            let Ok((next, effects)) = position.play(step) else { continue };
            let said = referee.decide(&Decision::Step { piece: step.piece, toward: step.to }, time).unwrap();
            let count = |is: fn(&EventKind) -> bool| said.iter().filter(|event| is(&event.kind)).count();
            assert_eq!(count(|kind| matches!(kind, EventKind::Fault { .. })), 0, "seed {seed}");
            assert_eq!(count(|kind| matches!(kind, EventKind::Capture { .. })), effects.caught().count());
            lines += count(|kind| matches!(kind, EventKind::Line { .. }));
            (position, captures) = (next, captures + effects.caught().count());
            freeings += effects.freed().count();

            let half = &referee.state().halves[0];
            assert_eq!((position.tally(), position.is_over()), (half.tally(), half.over), "seed {seed}");
            for (token, piece) in position.tokens().iter().zip(&half.pieces) {
                assert_eq!((token.status, token.reached), (piece.status, piece.reached), "seed {seed}");
                assert!(token.centre.distance(piece.centre) < 1e-6);
                // The referee's evidence is measured apart from the ruling, and must bear it out.
                for line in (1..=3).filter(|&line| !piece.reached[usize::from(line - 1)]) {
                    let is_within = Measurement::to_line(piece, line, &half.field, &rules).is_within();
                    assert!(piece.id.side == Side::Pursuer || !is_within, "seed {seed}");
                }
            }
            for event in said.iter().filter(|e| matches!(e.kind, EventKind::Line { .. } | EventKind::Capture { .. })) {
                assert!(event.measurement.as_ref().unwrap().is_within(), "seed {seed}");
            }
            if half.over {
                break;
            }
            assert_eq!(position.turn(), referee.state().turn());
            assert_eq!(position.to_step().map(|token| token.id).collect::<Vec<_>>(), referee.state().to_step());
        }
    }
    assert!(lines > 100 && captures > 50 && freeings > 0, "{lines} lines, {captures} captures, {freeings} freeings");
}

fn piece(id: PieceId, x: f64, y: f64) -> Piece {
    Piece::new(id, Point::new(x, y), Ruleset::default().diameter(id.side), 0.0)
}

fn set_down(pieces: &[Piece]) -> Result<Position, Unplayable> {
    let rules = Ruleset::default();
    Position::set_down(&rules, &rules.field(), pieces, Side::Fugitive)
}

const F1: PieceId = PieceId::fugitive(1);
const F2: PieceId = PieceId::fugitive(2);
const P: PieceId = PieceId::pursuer(1);

#[test]
fn a_step_that_breaks_the_rules_gives_its_reason() {
    let position = set_down(&[piece(F1, 1.0, 5.0), piece(F2, 4.0, 5.0), piece(P, 15.0, 30.0)]).unwrap();
    let step = |piece, x, y| Step { piece, to: Point::new(x, y) };
    for (step, reason) in [
        (step(F1, -1.0, 5.0), Illegal::OffBoard),
        (step(F1, 3.0, 5.0), Illegal::Into(F2)),
        (step(F1, 1.0, 7.3), Illegal::Length),
        (step(F1, 1.0, f64::NAN), Illegal::Length),
        (step(PieceId::fugitive(3), 1.0, 7.0), Illegal::OutOfPlay),
    ] {
        assert_eq!(position.play(step).err(), Some(reason));
    }
    let (next, _) = position.play(step(F1, 1.0, 7.0)).unwrap();
    assert_eq!(next.play(step(F1, 1.0, 9.0)).err(), Some(Illegal::OutOfTurn));
    assert_eq!(Position::opening(&Ruleset::default()).play(step(P, 15.0, 36.0)).err(), Some(Illegal::OutOfTurn));
}

#[test]
fn pieces_that_are_set_down_are_checked_and_given_what_they_have_earned() {
    let pursuer = piece(P, 15.0, 30.0);
    for (fugitives, reason) in [
        (vec![], Unplayable::Missing(Side::Fugitive)),
        (vec![piece(F1, 5.0, 5.0), piece(F1, 9.0, 5.0)], Unplayable::Twice(F1)),
        (vec![piece(F1, 5.0, 5.0), piece(F2, 6.0, 5.0)], Unplayable::Overlap(F1, F2)),
        (vec![piece(F1, 31.0, 5.0)], Unplayable::OffBoard(F1)),
        (vec![Piece { diameter: 0.0, ..piece(F1, 5.0, 5.0) }], Unplayable::Size(F1)),
        (vec![piece(F1, 5.0, 39.0), piece(F2, 15.0, 27.0)], Unplayable::Over),
    ] {
        assert_eq!(set_down(&[fugitives, vec![pursuer.clone()]].concat()).err(), Some(reason));
    }
    let position = set_down(&[piece(F1, 5.0, 10.0), piece(F2, 15.0, 27.0), pursuer]).unwrap();
    assert_eq!((position.tally().points, position.tokens()[1].status), (3, Status::Caught));
}
