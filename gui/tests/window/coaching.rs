//! The computer, the review and the lesson. With `SONOR_PICTURES` set to a folder, each screen is saved there.

use egui::{Key, Role, Vec2, vec2};
use egui_kittest::kittest::NodeT;
use sonor_core::EventKind;
use sonor_gui::Launch;
use sonor_report::Language;
use sonor_sim::{Still, Tier};

use crate::rig::Rig;
use crate::user::{LAPTOP, User, text_of};

const PHONE: Vec2 = Vec2::new(360.0, 640.0);

impl User {
    fn resize(&mut self, size: Vec2) {
        self.window.set_size(size);
        self.window.run_steps(4);
    }

    /// Checks as the tour does, and that on a phone no button needs scrolling to.
    fn fits_a_phone(&mut self, screen: &str) {
        let before = self.window.ctx.content_rect().size();
        self.resize(LAPTOP);
        self.look(screen);
        self.resize(PHONE);
        for node in self.window.root().children_recursive().filter(|it| it.accesskit_node().role() == Role::Button) {
            let (rect, text) = (node.rect(), text_of(&node));
            assert!(self.window.ctx.content_rect().contains(rect.center()), "{screen}: {text:?} is at {rect:?}");
        }
        self.resize(before);
    }

    /// So many centimetres across and along from the middle of a board so long, whichever way it is drawn.
    fn tap_the_board(&mut self, length: f32, across: f32, along: f32) {
        let board = self.rect_of("ui-board").shrink(10.0);
        let way = if board.aspect_ratio() < 1.1 { vec2(across, along) } else { vec2(along, -across) };
        self.tap(board.center() + way * board.size().max_elem() / length);
    }

    fn sees_start_of(&mut self, key: &str) {
        let message = self.words.get(key);
        self.sees(message.split('{').next().unwrap());
    }

    /// Walking straight on past the fugitives is a slip.
    fn slips_and_opens_the_review(&mut self) {
        for turn in 1..=8 {
            self.place_of("hint-ask");
            self.key(Key::Enter);
            self.wait_for_stored("a step", |game| game.state.pieces()[5].trail.len() > turn);
        }
        for label in ["ui-end-half", "ui-start-second-half", "ui-end-half", "review-open"] {
            self.press(label);
        }
    }

    /// Steps whichever piece is awaited straight ahead, until these words are shown.
    fn steps_until(&mut self, text: &str) {
        for _ in 0..3000 {
            if self.shows(text) {
                return;
            }
            self.key(Key::Enter);
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        panic!("{text} never came. The window shows {:#?}", self.texts());
    }
}

#[test]
fn a_match_against_the_computer_is_marked_reviewed_and_tried_again_without_a_trace() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(folder.path(), &Rig::short());
    for label in ["computer-play", "level-medium", "computer-i-pursue"] {
        user.press(label);
    }
    user.fill("computer-your-name", "Olia");
    user.fits_a_phone("opponent");
    user.press("computer-on-screen");
    user.sees_points("Computer (medium)", 0);
    user.press("hint-ask");
    user.sees("Olia took a hint.");
    user.slips_and_opens_the_review();
    user.sees("Olia, half 1, turn");
    user.fits_a_phone("review");

    let played = user.stored().unwrap();
    assert_eq!(played.events.iter().filter(|event| matches!(event.kind, EventKind::Advised { .. })).count(), 1);
    user.press("again-title");
    user.sees_start_of("again-your-turn");
    user.fits_a_phone("again");
    user.key(Key::Enter);
    user.sees_start_of("again-computers-turn");
    user.key(Key::Escape);
    user.key(Key::Escape);
    assert_eq!(user.stored().unwrap().events, played.events);

    user.press("ui-rematch");
    user.sees("Fleeing: Olia. Pursuing: Computer (medium).");
    user.press("ui-leave");
    user.press("ui-history");
    user.sees("Computer (medium) (");
}

#[test]
fn the_review_fits_a_phone_in_every_other_language() {
    for language in Language::all().into_iter().filter(|&language| language != Language::default()) {
        let folder = tempfile::tempdir().unwrap();
        let mut user = User::launch(folder.path(), &Rig::short(), language, Launch::Home);
        for label in ["computer-play", "level-medium", "computer-i-pursue", "computer-on-screen"] {
            user.press(label);
        }
        user.slips_and_opens_the_review();
        user.place_of("again-title");
        user.fits_a_phone("review");
        user.press("again-title");
        user.sees_start_of("again-your-turn");
        user.fits_a_phone("again");
    }
}

#[test]
fn the_lesson_is_done_by_touch_on_a_phone_in_every_language() {
    for language in Language::all() {
        let folder = tempfile::tempdir().unwrap();
        let mut user = User::launch(folder.path(), &Rig::short(), language, Launch::Home);
        user.press("ui-how-to-play");
        user.resize(PHONE);
        user.fits_a_phone("lesson-start");
        user.tap_the_board(42.0, 0.0, 0.0);
        user.sees("lesson-start-missed");
        for (x, y) in [(-6.0, -20.0), (6.0, -20.0), (0.0, 19.0)] {
            user.tap_the_board(42.0, x, y);
        }
        user.press("lesson-next");

        let middle = user.place_of("ui-board");
        user.tap(middle + vec2(30.0, 80.0));
        user.sees("lesson-spare-lift");
        user.fits_a_phone("lesson-spare");
        user.tap(middle);
        user.press("lesson-next");

        for number in 1..=3 {
            let place = user.place_of(&user.words.piece(sonor_core::PieceId::fugitive(number)));
            user.tap(place);
            user.tap(place + vec2(0.0, 19.0));
        }
        user.sees("lesson-step-done");
        user.press("lesson-next");
        user.steps_until("lesson-line-done");
        user.press("lesson-next");
        user.sees("lesson-capture-do");
        user.fits_a_phone("lesson-capture");
        user.wait_until("the pursuer's turn", |user| user.shows(&user.words.piece(sonor_core::PieceId::pursuer(1))));
        for _ in 0..200 {
            if user.shows("lesson-capture-done") {
                break;
            }
            user.tap_the_board(30.0, -5.0, -11.0);
            user.wait_until("the referee", |user| user.shows("lesson-capture-done") || user.shows("ui-board"));
        }
        assert!(user.shows("lesson-capture-done"), "{:#?}", user.texts());
        user.press("lesson-next");
        let done = user.words.get("lesson-half-done");
        user.steps_until(done.rsplit('}').next().unwrap());
        user.fits_a_phone("lesson-half");
        user.press("lesson-play");
        user.sees("computer-level");
        user.fits_a_phone("opponent");
    }
}

#[test]
fn a_photo_is_asked_what_to_play_for_either_side() {
    let (folder, still) = (tempfile::tempdir().unwrap(), Still::new(1, Tier::Plain, (960, 540)));
    let path = folder.path().join("photo.png");
    still.picture.save(&path).unwrap();
    let mut user = User::launch(folder.path(), &Rig::short(), Language::default(), Launch::File(path));
    user.press("question-ask");
    user.sees("The fugitives can expect");
    user.fits_a_phone("question");
    let for_the_fugitives = user.texts();
    user.press("question-pursuer");
    assert!(user.shows("he pursuer") && user.texts() != for_the_fugitives);
}
