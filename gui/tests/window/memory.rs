use std::fs;

use egui::Key;
use sonor_core::EventKind;
use sonor_session::Match;
use sonor_sim::Call;

use crate::rig::Rig;
use crate::user::User;

#[test]
fn the_next_launch_offers_to_resume_and_the_referee_goes_on() {
    let (folder, rig) = (tempfile::tempdir().unwrap(), Rig::short());
    let mut user = User::new(folder.path(), &rig);
    user.set_up(&rig, ["Olia", "Taras"]);
    user.watch(&rig);
    let before = user.wait_for_stored("a step", Match::has_steps);
    drop(user);

    let mut user = User::new(folder.path(), &rig);
    user.press("ui-resume");
    user.sees("ui-pass");
    rig.play_past(|call| matches!(call, Call::HalfEnd { .. }));
    user.sees("ui-swap-title");
    let after = user.stored().unwrap();
    assert_eq!((after.id, &after.events[..before.events.len()]), (before.id, &before.events[..]));
    let ends_half = |said: &sonor_sim::Said| if let Call::HalfEnd { points } = said.call { Some(points) } else { None };
    user.sees_points("Olia", rig.game.truth().iter().find_map(ends_half).unwrap());
    assert_eq!(after.events.iter().filter(|event| matches!(event.kind, EventKind::Start { .. })).count(), 1);
}

#[test]
fn a_match_is_replayed_exported_and_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(folder.path(), &Rig::short());
    user.play_on_the_screen();
    user.reach_the_first_line();
    user.press("ui-leave");
    user.press("ui-history");
    user.sees("Player 1 (1) – Player 2 (0)");

    user.press("ui-replay");
    user.sees_points("Player 1", 1);
    user.key(Key::ArrowLeft);
    user.sees_points("Player 1", 0);
    user.press("ui-play-replay");
    user.sees_points("Player 1", 1);
    user.press("Fugitive 1 reaches line I: 1 point.");
    user.sees("The piece is over line I by 10 mm");
    user.key(Key::Escape);

    for (button, ending, contents) in [("ui-save-page", ".html", "<html"), ("ui-save-json", ".jsonl", "\"line\"")] {
        user.press(button);
        user.sees(ending);
        let mut files = fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path());
        let path = files.find(|path| path.to_string_lossy().ends_with(ending)).unwrap();
        assert!(fs::read_to_string(path).unwrap().contains(contents));
    }
    user.press("ui-back");
    user.press("ui-delete");
    user.press("ui-delete-yes");
    user.sees("history-empty");
    assert!(user.stored().is_none());
}

#[test]
fn a_damaged_history_and_a_second_copy_are_told_of_and_play_goes_on() {
    let (folder, rig) = (tempfile::tempdir().unwrap(), Rig::short());
    let first = User::new(folder.path(), &rig);
    User::new(folder.path(), &rig).sees("store-second-copy");
    drop(first);

    let (path, rubbish) = (folder.path().join("matches.sqlite"), "no database, though long enough to pass for one");
    fs::write(&path, rubbish).unwrap();
    let mut user = User::new(folder.path(), &rig);
    user.sees("is damaged, and has been left as it is");
    user.press("ui-close");
    user.play_on_the_screen();
    user.reach_the_first_line();
    assert_eq!(fs::read_to_string(path).unwrap(), rubbish);
}
