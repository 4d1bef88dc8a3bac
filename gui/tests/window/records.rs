//! Whose match it is, and the family's record.

use egui::Key;

use crate::rig::Rig;
use crate::user::User;

impl User {
    /// From the first screen to the result of a match that the first of them wins by a point.
    fn win_on_the_screen(&mut self, names: [&str; 2]) {
        self.press("ui-on-screen");
        self.fill("Player 1", names[0]);
        self.fill("Player 2", names[1]);
        self.press("ui-start");
        self.reach_the_first_line();
        for label in ["ui-end-half", "ui-start-second-half", "ui-end-half"] {
            self.press(label);
        }
        self.sees("ui-rematch");
    }

    fn players(&self) -> Vec<[String; 2]> {
        self.history().into_iter().map(|summary| summary.setup.names).collect()
    }
}

#[test]
fn names_typed_at_full_time_are_the_next_pairs_and_known_players_are_offered() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(folder.path(), &Rig::short());
    user.win_on_the_screen(["Olia", "Taras"]);
    user.press("ui-more");
    user.fill("Player 1", "Ann");
    user.fill("Player 2", "Bob");
    user.press("ui-done");
    user.sees("Olia wins, 1 to 0.");
    user.press("ui-rematch");
    user.sees("Fleeing: Ann. Pursuing: Bob.");
    user.key(Key::Enter);
    user.sees("Fugitive 1 steps.");
    assert_eq!(user.players(), [["Ann", "Bob"], ["Olia", "Taras"]]);

    user.press("ui-leave");
    user.press("ui-on-screen");
    user.fill("Player 2", "ANN");
    user.sees("Both sides are called Ann");
    for label in ["Ann", "Taras", "ui-start"] {
        user.press(label);
    }
    user.sees("Fleeing: Taras. Pursuing: ANN.");
}

#[test]
fn a_stored_match_is_overruled_renamed_backed_up_and_imported_elsewhere() {
    let (folder, rig) = (tempfile::tempdir().unwrap(), Rig::short());
    let mut user = User::new(folder.path(), &rig);
    user.win_on_the_screen(["Olia", "Taras"]);
    for label in
        ["ui-leave", "ui-history", "ui-replay", "Fugitive 1 reaches line I: 1 point.", "ui-overrule", "ui-rename"]
    {
        user.press(label);
    }
    user.fill("Player 1", "Оля");
    for label in ["ui-done", "ui-back"] {
        user.press(label);
    }
    user.sees("Оля (0) – Taras (0)");
    user.sees("0 wins, 1 draw, 0 losses");
    user.press("ui-backup");
    user.sees("1 match is backed up");

    // First by the desktop's own dialogue, and then as on a desktop that has none.
    let (elsewhere, backup) = (tempfile::tempdir().unwrap(), folder.path().join("sonor.backup"));
    std::fs::copy(&backup, elsewhere.path().join("ours.backup")).unwrap();
    *rig.chosen.lock().unwrap() = Some(backup);
    let mut user = User::new(elsewhere.path(), &rig);
    user.press("ui-history");
    user.press("ui-import");
    user.sees("Оля (0) – Taras (0)");
    *rig.chosen.lock().unwrap() = None;
    user.press("ui-import");
    user.sees("ui-no-chooser");
    user.press("ours.backup");
    user.sees("Already here: 1.");
    assert_eq!(user.players(), [["Оля", "Taras"]]);
}
