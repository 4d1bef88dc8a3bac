//! Videos and the demo.

use std::path::Path;
use std::sync::Arc;

use egui::Key;
use sonor_core::{EventKind, Game};
use sonor_gui::Launch;
use sonor_report::Language;
use sonor_session::{Home, Match, Rulebook};
use sonor_sim::{Call, Plan};

use crate::rig::Rig;
use crate::user::User;

/// Opens a file called `name` that shows the first `seconds` of the rig's match.
fn open(folder: &Path, rig: &Arc<Rig>, name: &str, seconds: f64) -> User {
    std::fs::write(folder.join(name), "the same footage").unwrap();
    *rig.film.lock().unwrap() = Some(seconds);
    User::launch(folder, rig, Language::default(), Launch::File(folder.join(name)))
}

fn steps(game: &Match) -> usize {
    game.events.iter().filter(|event| matches!(event.kind, EventKind::Step { .. })).count()
}

/// When the step with this number, counted from 1, has been called.
fn after_step(rig: &Rig, number: usize) -> f64 {
    rig.game.truth().iter().filter(|said| matches!(said.call, Call::Step { .. })).nth(number - 1).unwrap().time + 1.5
}

#[test]
fn a_video_is_one_match_that_takes_decisions_and_goes_on_where_it_was_left() {
    let (folder, rig) = (tempfile::tempdir().unwrap(), Rig::short());
    let mut user = open(folder.path(), &rig, "match.mp4", after_step(&rig, 2));
    user.sees("ui-video-over");
    user.key(Key::P);
    user.sees("Pass by");
    user.key(Key::U);
    user.sees("event-undone");
    let before = user.stored().unwrap();
    drop(user);

    let mut user = open(folder.path(), &rig, "renamed.mp4", after_step(&rig, 4));
    user.sees("ui-video-over");
    let after = user.stored().unwrap();
    assert_eq!((user.history().len(), steps(&before), steps(&after)), (1, 2, 4));
    assert_eq!(after.events[..before.events.len()], before.events);
    for label in ["ui-leave", "ui-history", "ui-go-on"] {
        user.press(label);
    }
    user.sees("ui-video-over");
    assert_eq!(user.stored().unwrap().events, after.events);
}

#[test]
fn going_back_in_a_video_rules_nothing_twice_and_a_pass_there_has_the_rest_refereed_afresh() {
    let (folder, rig) = (tempfile::tempdir().unwrap(), Rig::short());
    let mut user = open(folder.path(), &rig, "match.mp4", after_step(&rig, 4));
    user.sees("ui-video-over");
    let whole = user.stored().unwrap();
    let look_back = |user: &mut User| {
        user.press("ui-leap-back");
        user.sees("ui-looking-back");
    };
    look_back(&mut user);
    user.sees("ui-video-over");
    assert_eq!(user.stored().unwrap().events, whole.events);

    look_back(&mut user);
    user.key(Key::P);
    user.sees("ui-video-over");
    let game = user.stored().unwrap();
    let pass = game.events.iter().position(|event| matches!(event.kind, EventKind::Pass { .. })).unwrap();
    assert!(pass < whole.events.len() && game.events[..pass] == whole.events[..pass], "{:#?}", game.events);
    assert!(game.events[pass..].iter().any(|event| matches!(event.kind, EventKind::Step { .. })));

    look_back(&mut user);
    for _ in 0..2 {
        user.press("ui-leap-back");
    }
    // There is nothing to undo until the half has begun again.
    user.wait_until("the video's start", |user| user.shows("0:00 /") || user.shows("0:01 /"));
    user.press("ui-undo");
    user.sees("video-later-decisions");
}

#[test]
fn a_floor_video_is_recognised_while_the_table_game_is_selected_and_no_child_is_stored() {
    let (folder, rig) = (tempfile::tempdir().unwrap(), Rig::new(&Plan::floor_demo()));
    Rulebook::new(&Home::at(folder.path())).put_in_force(&rig.game.ruleset()).unwrap();
    let mut user = open(folder.path(), &rig, "hall.mp4", after_step(&rig, 3) + 3.0);
    user.sees("floor-game-recognised");
    let game = user.wait_for_stored("a step", Match::has_steps);
    assert_eq!((game.setup.rules.game, game.evidence.len(), user.history().len()), (Game::Floor, 0, 1));
}

#[test]
fn the_demo_is_one_match_however_often_it_is_watched() {
    let (folder, rig) = (tempfile::tempdir().unwrap(), Rig::short());
    for _ in 0..2 {
        let mut user =
            User::launch(folder.path(), &rig, Language::default(), Launch::Demo { floor: false, seed: None });
        user.press("ui-fast");
        user.sees("steps.");
        assert_eq!(user.history().len(), 1);
    }
}
