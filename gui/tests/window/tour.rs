//! Every screen in every language. With `SONOR_PICTURES` set to a folder, each is also saved there.

use std::path::PathBuf;

use egui::{Key, Role, Theme, Vec2, vec2};
use egui_kittest::kittest::NodeT;
use sonor_gui::Launch;
use sonor_report::Language;
use sonor_sim::{Call, Mishap, Plan, Still, Tier};

use crate::rig::Rig;
use crate::user::{LAPTOP, User, text_of};

fn pictures() -> Option<PathBuf> {
    std::env::var_os("SONOR_PICTURES").map(PathBuf::from)
}

impl User {
    /// Checks that no message is missing, and that every button is within the window and large enough for a finger.
    fn check(&mut self, screen: &str, size: Vec2) {
        self.window.set_size(size);
        self.window.run_steps(8);
        for node in self.window.root().children_recursive() {
            let text = text_of(&node).unwrap_or_default();
            assert!(!["ui-", "how-", "{$"].iter().any(|key| text.contains(key)), "{screen} shows {text}");
            if [Role::Button, Role::CheckBox, Role::TextInput, Role::Slider].contains(&node.accesskit_node().role()) {
                let rect = node.rect();
                assert!(rect.left() >= 0.0 && rect.right() <= size.x, "{screen} at {size} has no room for {text}");
                assert!(rect.size().min_elem() > 43.5, "{screen} at {size} has {text} at {}", rect.size());
            }
        }
    }

    /// Checks a screen on a phone, upright and sideways, and on a laptop.
    pub fn look(&mut self, screen: &str) {
        for (name, size) in [("upright", vec2(360.0, 640.0)), ("sideways", vec2(640.0, 360.0))] {
            self.check(screen, size);
            if let Some(folder) = pictures() {
                let path = folder.join(format!("{screen}-{}-{name}.png", self.words.language().code()));
                self.raster.paint(&self.window.ctx, self.window.output()).save(path).unwrap();
            }
        }
        self.check(screen, LAPTOP);
        let Some(folder) = pictures() else { return };
        for (name, size, theme) in [("large", vec2(1920.0, 1080.0), Theme::Dark), ("small", LAPTOP, Theme::Light)] {
            // Each language is seen in both themes at one size or the other.
            let flipped = if theme == Theme::Dark { Theme::Light } else { Theme::Dark };
            self.window.ctx.set_theme(if self.words.language() == Language::default() { theme } else { flipped });
            self.window.set_size(size / self.window.ctx.zoom_factor());
            self.window.run_steps(8);
            let path = folder.join(format!("{screen}-{}-{name}.png", self.words.language().code()));
            self.raster.paint(&self.window.ctx, self.window.output()).save(path).unwrap();
        }
    }

    fn visit(&mut self, button: &str, screen: &str) {
        self.press(button);
        self.look(screen);
        self.key(Key::Escape);
    }

    fn camera_screens(&mut self, rig: &Rig, names: [&str; 2]) {
        self.press("ui-play");
        self.sees("ui-live-picture");
        self.look("cameras");
        self.press("ui-use-phone");
        self.sees("ui-phone-code");
        self.look("phone");
        self.press("ui-camera");
        self.pick_the_webcam();
        rig.play_until(rig.time_of(|call| matches!(call, Call::Start { .. })) + 1.2);
        self.watch(rig);
        self.look("setting-up");
        self.visit("ui-mark-by-hand", "marking");
        for (number, name) in (1..).zip(names) {
            self.fill(&self.words.with("unnamed-player", &[("number", number.into())]), name);
        }
        self.key(Key::Enter);

        rig.play_past(|call| matches!(call, Call::Fault { .. }));
        self.watch(rig);
        self.visit("ui-look", "dispute");
        if pictures().is_some() {
            rig.play_past(|call| matches!(call, Call::Capture { .. }));
            self.watch(rig);
        }
        self.look("playing");
        self.visit("ui-look", "last-call");
        self.visit("ui-inspect", "measuring");
        self.visit("ui-more", "menu");
        rig.unplug(true);
        self.sees("ui-camera-away");
        self.look("unplugged");
        self.press("ui-go-on-on-screen");
    }

    fn screens_without_a_camera(&mut self) {
        for label in ["ui-more", "ui-learners-aid", "ui-done"] {
            self.press(label);
        }
        self.look("on-screen");
        self.press("ui-end-half");
        self.sees("ui-swap-title");
        self.look("half-time");
        self.press("ui-start-second-half");
        self.press("ui-end-half");
        self.sees("ui-rematch");
        self.look("result");
        self.visit("ui-replay-and-save", "replay");
        self.press("ui-leave");
        for (button, screen) in [("ui-history", "history"), ("ui-how-to-play", "how-to-play"), ("ui-print", "printing")]
        {
            self.visit(button, screen);
        }
        self.visit("ui-house-rules", "house-rules");
        self.visit("ui-settings", "settings");
        self.press("ui-open");
        self.sees("ui-no-chooser");
        self.look("choosing");
        self.key(Key::Escape);
        self.visit("ui-on-screen", "players");
        for label in ["game-floor", "ui-on-screen", "ui-start", "ui-pass", "ui-hall"] {
            self.press(label);
        }
        self.look("hall");
    }
}

fn tour(language: Language) {
    let short = Plan { mishaps: vec![Mishap::TooLong], ..Plan::short(1) };
    // Brisk players take a fault back before it can be looked at.
    let whole = Plan { seed: 1, brisk: false, mishaps: short.mishaps.clone(), ..Plan::demo() };
    let (folder, rig) = (tempfile::tempdir().unwrap(), Rig::new(&pictures().map_or(short, |_| whole)));
    let mut user = User::launch(folder.path(), &rig, language, Launch::Home);
    user.look("welcome");
    user.camera_screens(&rig, if language == Language::default() { ["Olia", "Taras"] } else { ["Оля", "Тарас"] });
    user.screens_without_a_camera();
    drop(user);

    let (folder, still) = (tempfile::tempdir().unwrap(), Still::new(1, Tier::Plain, (1280, 720)));
    let path = folder.path().join("photo.png");
    still.picture.save(&path).unwrap();
    let mut user = User::launch(folder.path(), &rig, language, Launch::File(path));
    user.sees("ui-tool-measure");
    let size = user.words.with("ui-board-size", &[("name", "30 × 42".into())]);
    user.look("photo");
    user.visit(&user.words.with("ui-size-assumed", &[("name", size.into())]), "board-size");
    user.press("question-ask");
    user.wait_until("the advice", |user| user.shows("question-pursuer") && !user.shows("question-thinking"));
    user.look("question");
    drop(user);

    let mut user = User::launch(folder.path(), &rig, language, Launch::Home);
    for label in ["ui-house-rules", "ui-valued", "ui-use-rules", "ui-on-screen", "ui-start", "ui-give-values"] {
        user.press(label);
    }
    user.look("values");
}

#[test]
fn in_english() {
    tour(Language::default());
}

#[test]
fn in_every_other_language() {
    Language::all().into_iter().filter(|&language| language != Language::default()).for_each(tour);
}
