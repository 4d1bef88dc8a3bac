use egui::Key;
use sonor_calibration::Pixel;
use sonor_core::{Point, Side};
use sonor_gui::Launch;
use sonor_report::Language;
use sonor_session::{Home, Match, Placement, Rulebook, SettingsFile};
use sonor_sim::{Call, Plan};

use crate::rig::{Rig, WEBCAM};
use crate::user::User;

#[test]
fn a_first_match_is_set_up_played_to_the_true_score_and_the_next_takes_one_click() {
    let (folder, rig) = (tempfile::tempdir().unwrap(), Rig::short());
    let mut user = User::new(folder.path(), &rig);
    user.sees_it_idle();
    user.set_up(&rig, ["Оля", "<b>Taras/\""]);

    rig.unplug(true);
    user.sees("Kitchen webcam was unplugged");
    user.sees("ui-camera-away");
    rig.unplug(false);
    rig.play_past(|call| matches!(call, Call::HalfEnd { .. }));
    user.sees("<b>Taras/\" takes the fugitives");

    rig.play_until(rig.game.seconds());
    user.sees("ui-rematch");
    let Some(Call::Result { points, .. }) = rig.game.truth().last().map(|said| &said.call) else { panic!("no result") };
    user.sees_points("Оля", points[0]);
    user.sees_points("<b>Taras/\"", points[1]);
    user.watch(&rig);
    user.sees_it_idle();
    drop(user);

    let rig = Rig::short();
    let mut user = User::new(folder.path(), &rig);
    user.press("ui-play");
    rig.play_past(|call| matches!(call, Call::Step { .. }));
    user.sees("steps.");
    user.sees_points("Оля", 0);
}

#[test]
fn an_assumed_size_is_said_until_one_is_given_though_it_is_the_printed_one() {
    let (folder, rig) = (tempfile::tempdir().unwrap(), Rig::short());
    let mut user = User::new(folder.path(), &rig);
    user.press("ui-play");
    user.pick_the_webcam();
    user.sees("is taken to be 42 cm long");
    user.press("30 × 42 cm?");
    user.fill("ui-size", "30x42");
    user.press("ui-done");
    rig.play_until(rig.time_of(|call| matches!(call, Call::Start { .. })) + 1.2);
    user.wait_until("the size to hold", |user| user.shows("±") && !user.shows("is taken to be"));
}

#[test]
fn corners_and_lines_dragged_by_hand_give_a_board_that_is_refereed_and_remembered() {
    let (folder, rig) = (tempfile::tempdir().unwrap(), Rig::short());
    let mut user = User::new(folder.path(), &rig);
    user.press("ui-play");
    user.press(WEBCAM);
    user.sees("Expect measurements good to about ± 0.");
    let found = |user: &mut User| {
        ["1, on the fugitives'", "2, on the fugitives'", "3, on the pursuer's", "4, on the pursuer's"]
            .map(|corner| user.place_of(&format!("Corner {corner} edge")))
    };

    // Each corner is pulled far off, then put back a few pixels wrong.
    user.press("ui-mark-by-hand");
    let corners = found(&mut user);
    let middle = corners[0].lerp(corners[2], 0.5);
    user.drag(corners[0], corners[2].lerp(middle, 0.3));
    user.press("ui-done");
    user.sees("trouble-bad-corners");
    user.drag(corners[2].lerp(middle, 0.3), corners[0]);
    for corner in corners {
        user.drag(corner, corner + egui::vec2(4.0, -3.0));
    }
    let line = user.place_of("One end of line II");
    user.drag(line, line + (corners[3] - corners[0]).normalized() * 4.0);
    user.press("ui-done");
    user.sees("Marked by hand");

    let Placement { corners, .. } = SettingsFile::new(&Home::at(folder.path())).load().0.placement.unwrap();
    let origin = rig.game.camera_at(0.0).project(Point::default(), 0.0);
    let off = origin.distance(Pixel::new(corners[0][0] * 960.0, corners[0][1] * 540.0));
    assert!((3.0..12.0).contains(&off), "the first corner is {off} pixels off");
    rig.play_past(|call| matches!(call, Call::Step { .. }));
    let game = user.wait_for_stored("a step", Match::has_steps);
    let Some(Call::Start { pursuer, .. }) = rig.game.truth().first().map(|said| &said.call) else { panic!("no start") };
    assert!(game.state.running(Side::Pursuer).all(|piece| piece.trail[0].distance(*pursuer) < 0.2));
}

#[test]
fn a_phone_gets_a_code_and_a_network_cameras_password_is_neither_shown_nor_kept() {
    let (folder, rig) = (tempfile::tempdir().unwrap(), Rig::short());
    let mut user = User::new(folder.path(), &rig);
    user.press("ui-play");
    user.press("ui-use-phone");
    user.sees("ui-phone-code");
    user.sees("ui-phone-warning");
    user.press("ui-other-address");
    user.wait_until("the other address", |_| {
        rig.waited_at.lock().unwrap().last() == Some(&Some(([127, 0, 0, 2], 0).into()))
    });

    // An address that is remembered doesn't ask for the next one's password to be.
    user.press("ui-camera");
    user.fill("ui-network-address", "rtsp://127.0.0.1/video");
    user.press("ui-connect");
    user.sees("does not answer");

    user.press("ui-camera");
    user.fill("ui-network-address", "rtsp://mum:secret@127.0.0.1/video");
    user.press("ui-connect");
    user.sees("The camera at rtsp://127.0.0.1 does not answer");
    assert!(!user.shows("secret"));
    assert!(!std::fs::read_to_string(folder.path().join("settings.toml")).unwrap().contains("secret"));

    user.press("ui-go-on-on-screen");
    user.sees("tap a piece");
    user.key(Key::Enter);
    user.sees("Fugitive 1 steps.");
}

#[test]
fn the_language_changes_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::launch(folder.path(), &Rig::short(), Language::default(), Launch::Home);
    user.press("Українська");
    user.sees("Як грати");
}

#[test]
fn a_floor_game_is_set_up_in_its_own_words_and_stores_pictures_only_once_asked() {
    let (folder, rig) = (tempfile::tempdir().unwrap(), Rig::new(&Plan::floor_demo()));
    Rulebook::new(&Home::at(folder.path())).put_in_force(&rig.game.ruleset()).unwrap();
    let mut user = User::new(folder.path(), &rig);
    user.press("game-floor");
    user.press("ui-play");
    user.pick_the_webcam();
    user.sees("ui-lay-out-floor");

    rig.play_past(|call| matches!(call, Call::Step { .. }));
    user.watch(&rig);
    assert!(user.wait_for_stored("a step", Match::has_steps).evidence.is_empty());
    for label in ["ui-more", "ui-store-pictures", "ui-done"] {
        user.press(label);
    }
    rig.play_until(rig.game.seconds());
    user.wait_for_stored("a picture", |game| !game.evidence.is_empty());
}
