use sonor_coach::Level;
use sonor_core::{Decision, EventKind, PieceId, Point, Preset, Refusal, Ruleset, Side};
use sonor_session::{Computer, Guidance, Medium, Notice, Session, Setup};

fn against(player: usize, rules: Ruleset) -> Session {
    let setup = Setup::against(Computer { level: Level::Easy, player }, rules, "Olia", Medium::Screen);
    let mut session = Session::new(setup, None);
    session.start_half().unwrap();
    session
}

fn ahead(number: u8) -> Decision {
    Decision::Step { piece: PieceId::fugitive(number), toward: Point::new(6.0 * f64::from(number) - 3.0, 42.0) }
}

/// Lets the computer play, and gives how many steps it made.
fn its_turn(session: &mut Session) -> usize {
    std::iter::from_fn(|| {
        session.think();
        session.step_for_computer().unwrap().pop()
    })
    .count()
}

#[test]
fn it_waits_for_every_piece_or_for_a_pass_which_then_costs_it_no_turn() {
    let mut session = against(1, Ruleset::default());
    for number in 1..=5 {
        assert_eq!(its_turn(&mut session), 0);
        session.decide(&ahead(number)).unwrap();
    }
    assert_eq!(its_turn(&mut session), 1);
    session.decide(&ahead(2)).unwrap();
    assert_eq!(session.decide(&Decision::Pass).unwrap(), []);
    assert_eq!(its_turn(&mut session), 1);
    session.decide(&Decision::Pass).unwrap();
    assert_eq!(its_turn(&mut session), 1);
    assert!(!session.game().events.iter().any(|event| matches!(event.kind, EventKind::Fault { .. })));
}

#[test]
fn its_pieces_are_its_own_and_undo_goes_back_to_the_players_last_step() {
    let mut session = against(0, Ruleset::default());
    assert!(matches!(session.decide(&ahead(1)), Err(Notice::ComputersOwn)));
    assert_eq!(its_turn(&mut session), 5);
    let before = session.game().state.pieces().to_vec();
    session.decide(&Decision::Step { piece: PieceId::pursuer(1), toward: Point::new(0.0, 0.0) }).unwrap();
    assert_eq!(its_turn(&mut session), 5);
    session.decide(&Decision::Undo).unwrap();
    assert_eq!((its_turn(&mut session), session.game().state.pieces()), (0, &before[..]));
}

#[test]
fn a_hint_is_noted_once_lasts_for_the_turn_and_is_refused_in_strict_play() {
    let mut session = against(1, Ruleset::default());
    assert_eq!(session.hint().unwrap()[0].kind, EventKind::Advised { side: Side::Fugitive });
    assert_eq!(session.hint().unwrap(), []);
    let Some(Guidance::Hint { steps, reason: Some(_) }) = session.guidance() else { panic!("no hint") };
    for (made, step) in steps.iter().enumerate() {
        assert_eq!(session.guidance().unwrap().steps().len(), 5 - made);
        session.decide(&Decision::Step { piece: step.piece, toward: step.to }).unwrap();
    }
    its_turn(&mut session);
    assert_eq!(session.guidance(), None);

    let mut strict = against(1, Ruleset::default().with_preset(Preset::Strict));
    assert!(matches!(strict.hint(), Err(Notice::Refused(Refusal::NoHints))));
}
