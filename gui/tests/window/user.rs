//! Someone who uses the window by what is written on it.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Key, Pos2, Rect, Role, Ui, UiBuilder, Vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use sonor_gui::{App, Host, Launch};
use sonor_report::{Language, Words};
use sonor_session::{Home, Match, SettingsFile, Store};

use crate::raster::Raster;
use crate::rig::{Rig, WEBCAM};

/// The smallest window that has everything side by side.
pub const LAPTOP: Vec2 = Vec2::new(1024.0, 600.0);
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_mins(4);

pub struct User {
    pub window: Harness<'static, Option<App>>,
    pub raster: Raster,
    pub words: Words,
    home: Home,
}

impl User {
    /// Launches the window in English, with its files in `folder`.
    pub fn new(folder: &Path, rig: &Arc<Rig>) -> Self {
        Self::launch(folder, rig, Language::default(), Launch::Home)
    }

    pub fn launch(folder: &Path, rig: &Arc<Rig>, language: Language, launch: Launch) -> Self {
        let (home, rig, raster) = (Home::at(folder).seeded(1), rig.clone(), Raster::default());
        let file = SettingsFile::new(&home);
        let (old, _) = file.load();
        file.save(&old, &sonor_session::Settings { language: Some(language), ..old.clone() }).unwrap();
        let own_home = home.clone();
        let frame = move |ui: &mut Ui, app: &mut Option<App>| {
            let app =
                app.get_or_insert_with(|| App::new(ui, own_home.clone(), Host::new(ui, rig.clone()), launch.clone()));
            // The harness keeps a margin that the real window lacks.
            let mut whole = ui.new_child(UiBuilder::new().max_rect(ui.content_rect()));
            whole.set_clip_rect(ui.content_rect());
            app.tick();
            app.show(&mut whole);
        };
        let builder = Harness::builder().with_size(LAPTOP).with_theme(egui::Theme::Light).with_step_dt(0.05);
        let window = builder.renderer(raster.clone()).build_ui_state(frame, None);
        Self { window, raster, words: Words::new(language), home }
    }

    /// Everything that is written in the window.
    pub fn texts(&self) -> Vec<String> {
        self.window.root().children_recursive().filter_map(|node| text_of(&node)).collect()
    }

    pub fn wait_until(&mut self, what: &str, happened: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        self.window.step();
        while !happened(self) {
            assert!(began.elapsed() < PATIENCE, "waited in vain for {what}. The window shows {:#?}", self.texts());
            std::thread::sleep(Duration::from_millis(25));
            self.window.step();
        }
        self.window.run_steps(2);
    }

    /// Whether these words, or the message with this key, are shown.
    pub fn shows(&self, text: &str) -> bool {
        let text = self.words.get(text);
        self.texts().iter().any(|shown| shown.contains(&text))
    }

    pub fn sees(&mut self, text: &str) {
        self.wait_until(text, |user| user.shows(text));
    }

    /// The last control that has this label, or the message with this key: the one in front.
    fn control(&self, label: &str) -> Option<Node<'_>> {
        let label = self.words.get(label);
        let fits = move |node: &egui_kittest::kittest::AccessKitNode| {
            node.role() != Role::Label && !node.is_disabled() && node.label().is_some_and(|own| own == label)
        };
        self.window.query_all_by(fits).last()
    }

    pub fn rect_of(&mut self, label: &str) -> Rect {
        self.wait_until(label, |user| user.control(label).is_some());
        self.control(label).unwrap().rect()
    }

    pub fn place_of(&mut self, label: &str) -> Pos2 {
        self.rect_of(label).center()
    }

    pub fn press(&mut self, label: &str) {
        let place = self.place_of(label);
        self.tap(place);
    }

    pub fn tap(&mut self, place: Pos2) {
        self.drag(place, place);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.stroke([from, to]);
    }

    pub fn stroke(&mut self, places: impl IntoIterator<Item = Pos2>) {
        let places: Vec<Pos2> = places.into_iter().collect();
        self.window.hover_at(places[0]);
        self.window.drag_at(places[0]);
        places[1..].iter().for_each(|&place| self.window.hover_at(place));
        self.window.drop_at(places[places.len() - 1]);
        self.window.run_steps(3);
    }

    pub fn key(&mut self, key: Key) {
        self.window.key_press(key);
        self.window.run_steps(3);
    }

    /// Replaces what a field holds.
    pub fn fill(&mut self, label: &str, text: &str) {
        self.press(label);
        self.window.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        self.window.event(egui::Event::Text(text.into()));
        self.window.run_steps(3);
    }

    /// From the first screen to a match on the screen, with the names that are offered.
    pub fn play_on_the_screen(&mut self) {
        self.press("ui-on-screen");
        self.press("ui-start");
    }

    pub fn history(&self) -> Vec<sonor_session::Summary> {
        Store::open(&self.home).unwrap().history().unwrap()
    }

    /// By its preview, and then waits for the board to be found.
    pub fn pick_the_webcam(&mut self) {
        self.sees("ui-live-picture");
        self.press(WEBCAM);
        self.sees("±");
    }

    /// From the first screen to a board that has been found, and the names typed.
    pub fn set_up(&mut self, rig: &Rig, names: [&str; 2]) {
        self.press("ui-play");
        self.pick_the_webcam();
        for (number, name) in (1..).zip(names) {
            self.fill(&self.words.with("unnamed-player", &[("number", number.into())]), name);
        }
        self.key(Key::Enter);
        rig.play_past(|call| matches!(call, sonor_sim::Call::Step { .. }));
        self.sees("ui-pass");
    }

    /// Waits for the camera to have shown all that the test let it.
    pub fn watch(&mut self, rig: &Rig) {
        self.wait_until("the play to stop", |_| rig.has_stopped());
    }

    /// The latest match as it is on the disk.
    pub fn stored(&self) -> Option<Match> {
        let store = Store::open(&self.home).unwrap();
        Some(store.load(store.history().unwrap().first()?.id).unwrap())
    }

    pub fn wait_for_stored(&mut self, what: &str, holds: impl Fn(&Match) -> bool) -> Match {
        self.wait_until(what, |user| user.stored().is_some_and(|game| holds(&game)));
        self.stored().unwrap()
    }

    /// Waits for the scoreboard to show this.
    pub fn sees_points(&mut self, name: &str, points: u32) {
        self.sees(&self.words.with("ui-points-of", &[("name", name.into()), ("points", points.into())]));
    }

    /// Waits for the window to have nothing more to draw.
    pub fn sees_it_idle(&mut self) {
        self.wait_until("the window to idle", |user| {
            user.window.output().viewport_output.values().all(|viewport| viewport.repaint_delay == Duration::MAX)
        });
    }
}

pub fn text_of(node: &Node) -> Option<String> {
    node.accesskit_node().label().or_else(|| node.value())
}
