//! What holds of any game. Every run tries the same seeded games.

use std::f64::consts::{PI, TAU};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sonor_core::{
    Claim, Decision, Event, EventKind, Hidden, Measurement, Phase, Piece, PieceId, Point, Referee, Ruleset, SeenPiece,
    Side, Sighting, State,
};

use crate::table::Table;
use crate::transcript::name;

const GAMES: u64 = 25;
/// Centimetres by which the players keep clear of every limit, so that noise can't change a ruling.
const CLEAR: f64 = 0.25;

/// A step, and the fugitives that are in its way.
struct Move {
    piece: String,
    way: Point,
    in_the_way: Vec<String>,
}

impl Move {
    fn on_screen(&self) -> String {
        format!("tap {} {} {}", self.piece, self.way.x, self.way.y)
    }

    fn on_table(&self) -> String {
        let lifts = self.in_the_way.iter().map(|name| format!("lift {name};")).collect::<Vec<_>>().concat();
        format!("{lifts} {} {} {}", self.piece, self.way.x, self.way.y)
    }
}

/// A random legal step that is no close call and no take-back: the fugitives make for home, the pursuer for them.
fn choose(piece: &Piece, state: &State, dice: &mut ChaCha8Rng) -> Option<Move> {
    let toward = piece.nearest(state.running(Side::Fugitive))?.centre - piece.centre;
    let heading = if piece.id.side == Side::Pursuer { toward.y.atan2(toward.x) } else { PI / 2.0 };
    (0..50).find_map(|attempt| {
        let spread = (0.8 + 0.1 * f64::from(attempt)).min(PI);
        let way = Point::polar(piece.diameter, heading + dice.random_range(-spread..spread));
        let (after, rules) = (Piece { centre: piece.centre + way, ..piece.clone() }, &state.rules);
        let is_clear = |gap: Measurement| (gap.value - gap.limit).abs() > CLEAR;
        let mut in_the_way = Vec::new();
        for other in state.pieces().iter().filter(|other| other.id != piece.id) {
            let gap = Measurement::between(&after, other, rules);
            if gap.value < -CLEAR && piece.id.side == Side::Pursuer && other.is_running() {
                in_the_way.push(name(other.id));
            } else if gap.value < gap.limit + CLEAR && other.status != sonor_core::Status::Caught {
                return None;
            }
        }
        let clears_lines = (1..=3).all(|line| is_clear(Measurement::to_line(&after, line, &state.field(), rules)));
        let inside = rules.size.beyond(after.centre) < -piece.radius();
        (clears_lines && inside).then(|| Move { piece: name(piece.id), way, in_the_way })
    })
}

/// A legal half, and the screen on which it was played.
fn legal_half(seed: u64) -> (Vec<Move>, Table) {
    let mut dice = ChaCha8Rng::seed_from_u64(seed);
    let (mut screen, mut moves) = (Table::new(Ruleset::default()).play("start"), Vec::new());
    for side in Side::BOTH.into_iter().cycle().take(80) {
        let mut pieces: Vec<Piece> = screen.state().running(side).cloned().collect();
        pieces.shuffle(&mut dice);
        pieces.truncate(*[1, 3, 5, 5, 5].choose(&mut dice).unwrap());
        let before = moves.len();
        for piece in pieces {
            if let Some(chosen) = choose(&piece, screen.state(), &mut dice) {
                screen = screen.play(&chosen.on_screen());
                moves.push(chosen);
            }
        }
        if moves.len() == before {
            break;
        }
    }
    (moves, screen)
}

#[test]
fn a_legal_game_under_noise_gets_the_rulings_of_exact_play_and_no_fault() {
    let mut captures = 0;
    for seed in 0..GAMES {
        let (moves, screen) = legal_half(seed);
        let mut table = Table::new(Ruleset::default());
        table.noise = 0.05;
        let table = moves.iter().fold(table.play("lay"), |table, next| table.play(&next.on_table()));
        assert_eq!(table.transcript().replace('?', ""), screen.transcript(), "seed {seed}");
        assert!(!table.said.iter().any(|event| matches!(event.kind, EventKind::Fault { .. })), "seed {seed}");
        captures += table.transcript().matches("caught").count() as u64;
    }
    assert!(captures > GAMES);
}

/// All that players can see of a state.
fn position(state: &State) -> String {
    let pieces = state.pieces().iter().map(|piece| (piece.centre, piece.status, piece.reached, piece.trail.len()));
    format!("{:.6?} {:?} {:?}", pieces.collect::<Vec<_>>(), state.to_step(), state.halves[0].tally())
}

#[test]
fn a_step_and_its_take_back_change_nothing_and_nor_do_a_step_and_its_undo() {
    for seed in 0..GAMES {
        let mut screen = Table::new(Ruleset::default()).play("start");
        for next in legal_half(seed).0 {
            let before = position(screen.state());
            screen = screen.play(&next.on_screen()).play("undo");
            assert_eq!(position(screen.state()), before, "seed {seed}");
            screen = screen.play(&next.on_screen());
            if screen.state().phase() == Phase::Playing {
                screen = screen.play(&format!("tap {} {} {}", next.piece, -next.way.x, -next.way.y));
                assert_eq!(position(screen.state()), before, "seed {seed}");
                screen = screen.play(&next.on_screen());
            }
        }
    }
}

#[test]
fn replaying_the_stored_events_gives_the_same_score() {
    for seed in 0..GAMES {
        let screen = legal_half(seed).1;
        let stored: Vec<Event> = serde_json::from_str(&serde_json::to_string(&screen.said).unwrap()).unwrap();
        let lines = stored.iter().filter(|event| matches!(event.kind, EventKind::Line { .. })).count();
        let replayed = State::of(&Ruleset::default(), &stored);
        assert_eq!((&replayed, replayed.points()), (screen.state(), [lines as u32, 0]), "seed {seed}");
    }
}

#[test]
fn resuming_before_any_step_changes_no_ruling() {
    for seed in 0..GAMES / 5 {
        let (moves, screen) = legal_half(seed);
        let table = Table::new(Ruleset::default()).play("lay");
        let table = moves.iter().fold(table, |table, next| table.play("resume; wait 1").play(&next.on_table()));
        assert_eq!(table.transcript(), screen.transcript(), "seed {seed}");
    }
}

/// Something that happens to a referee.
#[derive(Clone, Debug)]
enum Input {
    /// The piece with this index goes a number of diameters at an angle, is lifted or comes back.
    Shift(usize, f64, f64),
    Toggle(usize),
    /// Everything left of this x is hidden.
    Hide(f64),
    Wait(u8),
    Decide(Decision),
}

fn any_input() -> impl Strategy<Value = Input> {
    let piece =
        || (0..7_u8).prop_map(|number| if number == 0 { PieceId::pursuer(1) } else { PieceId::fugitive(number) });
    let place = || (-5.0..35.0, -5.0..47.0).prop_map(|(x, y)| Point::new(x, y));
    let decision = prop_oneof![
        proptest::sample::select(vec![Decision::Pass, Decision::Undo, Decision::Undo, Decision::EndHalf]),
        (piece(), place()).prop_map(|(piece, toward)| Decision::Step { piece, toward }),
        (piece(), place()).prop_map(|(piece, to)| Decision::Move { piece, to }),
        (piece(), place()).prop_map(|(piece, at)| Decision::Add { side: piece.side, at }),
        (place(), place()).prop_map(|(a, b)| Decision::Start { fugitives: vec![a], pursuers: vec![b] }),
        piece().prop_map(Decision::Remove),
        piece().prop_map(|piece| Decision::Call(Claim::Capture { piece })),
        (0..40_usize).prop_map(Decision::Overrule),
        (0..40_usize).prop_map(Decision::Uphold),
        (0..40_usize, any::<bool>()).prop_map(|(question, yes)| Decision::Answer { question, yes }),
    ];
    prop_oneof![
        4 => (0..6_usize, prop_oneof![Just(1.0), 0.0..4.0], 0.0..TAU).prop_map(|(index, far, way)| Input::Shift(index, far, way)),
        1 => (0..6_usize).prop_map(Input::Toggle),
        1 => (-40.0..40.0).prop_map(Input::Hide),
        5 => (1..20_u8).prop_map(Input::Wait),
        3 => decision.prop_map(Input::Decide),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 700, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_happens_the_referee_answers_and_its_record_is_whole(inputs in proptest::collection::vec(any_input(), 120), on_floor: bool) {
        let rules = if on_floor { Ruleset::floor() } else { Ruleset::default() };
        let laid = |side| {
            let diameter = rules.diameter(side);
            rules.opening(side).into_iter().map(move |centre| (SeenPiece::new(centre, diameter, 0.04), true))
        };
        let mut things: Vec<_> = Side::BOTH.into_iter().flat_map(laid).collect();
        let (mut referee, mut said) = (Referee::new(rules.clone()), Vec::new());
        let (mut time, mut hidden) = (0.0, Hidden::Nothing);
        for input in std::iter::once(Input::Wait(9)).chain(inputs) {
            match input {
                Input::Shift(index, far, way) => {
                    let piece = &mut things[index].0;
                    piece.centre = piece.centre + Point::polar(far * piece.diameter, way);
                }
                Input::Toggle(index) => things[index].1 ^= true,
                Input::Hide(edge) => hidden = Hidden::from_fn(rules.size, |at| at.x < edge * rules.size.width / 30.0),
                Input::Wait(frames) => for _ in 0..frames {
                    time += 0.3;
                    let seen = things.iter().filter(|(piece, stands)| *stands && !hidden.covers(piece.centre));
                    let pieces = seen.map(|thing| thing.0).collect();
                    said.extend(referee.see(&Sighting { time, field: rules.field(), pieces, hidden: hidden.clone() }));
                },
                Input::Decide(decision) => said.extend(referee.decide(&decision, time).unwrap_or_default()),
            }
        }
        said.extend(referee.finish());
        let last_match = &said[said.iter().rposition(|event| event.id == 0).unwrap_or(0)..];
        prop_assert_eq!(last_match, referee.events());
        prop_assert_eq!(&State::of(&rules, last_match), referee.state());
        prop_assert!(said.len() < 600, "it went on talking");
    }
}
