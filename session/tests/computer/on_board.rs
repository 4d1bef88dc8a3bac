//! A simulated child makes the steps of both sides with an unsteady hand, and the session sees only pixels.

use std::sync::mpsc::{self, Receiver, Sender};

use sonor_camera::{CameraError, Feed, Frame, Source};
use sonor_coach::{Hand, Level, Situation, advise};
use sonor_core::{EventKind, Phase, PieceId, Point, Ruleset, Side, Step};
use sonor_session::{Board, Computer, Guidance, Medium, Session, Setup};
use sonor_sim::{Hands, Plan};

struct Webcam(Receiver<Frame>);

impl Source for Webcam {
    fn poll(&mut self) -> Result<Feed, CameraError> {
        Ok(self.0.try_recv().map_or(Feed::Pending, Feed::Frame))
    }

    fn is_live(&self) -> bool {
        true
    }
}

struct Child<'a> {
    hands: Hands<'a>,
    session: Session,
    webcam: Sender<Frame>,
    steps: u32,
}

impl Child<'_> {
    fn rest(&mut self, seconds: f32) {
        for (image, time) in self.hands.rest(seconds) {
            self.webcam.send(Frame { image, time }).unwrap();
            self.session.advance().unwrap();
            self.session.think();
        }
    }

    fn wait_for(&mut self, what: &str, happened: impl Fn(&Session) -> bool) {
        for _ in 0..20 {
            self.rest(0.5);
            if happened(&self.session) {
                return;
            }
        }
        panic!("waited in vain for {what}, after {:#?}", self.session.game().events.last());
    }

    fn lay_out(&mut self) {
        self.hands.pieces().into_iter().for_each(|at| self.hands.lift(at));
        self.rest(1.0);
        for x in [6.0, 15.0, 24.0] {
            self.hands.put(Side::Fugitive, Point::new(x, 1.5));
        }
        self.hands.put(Side::Pursuer, Point::new(14.0, 39.3));
        self.wait_for("the start", |session| session.game().state.phase() == Phase::Playing);
    }

    /// Makes a step, `astray` radians and then some way off.
    fn make(&mut self, Step { piece, to }: Step, astray: f64) {
        let trail = |session: &Session, id: PieceId| session.game().state.piece(id).unwrap().trail.len();
        let (from, before) = (self.session.game().state.piece(piece).unwrap().centre, trail(&self.session, piece));
        self.steps += 1;
        let tremor = 0.1 * (f64::from(self.steps) * 2.4).sin();
        self.hands.step(from, (to.y - from.y).atan2(to.x - from.x) + astray + tremor);
        self.wait_for("a step", |session| trail(session, piece) > before);
        for out in self.session.game().clone().state.pieces().iter().filter(|piece| !piece.is_running()) {
            if self.hands.pieces().iter().any(|at| at.distance(out.centre) < 0.3) && out.on_board {
                self.hands.lift(out.centre);
                self.rest(1.0);
            }
        }
    }

    fn play_half(&mut self) {
        self.lay_out();
        let mut has_strayed = false;
        while let Some(situation) = Situation::in_match(&self.session.game().state, Hand::Shaky) {
            match self.session.guidance() {
                Some(Guidance::Turn { steps, .. }) if steps[0].piece.side == Side::Pursuer && !has_strayed => {
                    self.make(steps[0], 0.9);
                    assert_eq!(self.session.guidance(), Some(Guidance::Strayed));
                    has_strayed = true;
                }
                Some(Guidance::Turn { steps, .. }) => self.make(steps[0], 0.0),
                _ => {
                    assert!(!self.session.is_computers_turn());
                    self.make(advise(&situation, Level::Easy, self.steps.into()).steps[0], 0.0);
                }
            }
        }
    }
}

#[test]
fn a_child_plays_the_computer_through_pixels_to_a_result_with_no_false_fault() {
    let (rules, (webcam, frames)) = (Ruleset { fugitives: 3, ..Ruleset::default() }, mpsc::channel());
    let setup = Setup::against(Computer { level: Level::Medium, player: 1 }, rules, "Olia", Medium::Camera);
    let mut session = Session::new(setup, None).with_seed(1);
    session.watch(Box::new(Webcam(frames)), Board::default());
    let (game, steps) = Hands::at_table(&Plan::short(1), |hands| {
        let mut child = Child { hands, session, webcam, steps: 0 };
        child.play_half();
        child.play_half();
        (child.session.game().clone(), child.steps)
    });
    let count = |is: fn(&EventKind) -> bool| game.events.iter().filter(|event| is(&event.kind)).count();
    assert_eq!(count(|kind| matches!(kind, EventKind::Fault { .. } | EventKind::Asked { .. })), 0);
    assert_eq!(count(|kind| matches!(kind, EventKind::Step { .. })), steps as usize);
    assert!(game.state.outcome().is_some() && count(|kind| matches!(kind, EventKind::Capture { .. })) > 0);
}
