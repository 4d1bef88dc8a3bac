use std::path::PathBuf;
use std::sync::Arc;

use egui::{CentralPanel, Context, Frame, Key, Ui, ViewportCommand};
use sonor_session::Home;

use crate::Devices;
use crate::look::{self, Palette};
use crate::screens::{Screen, Welcome, open_file};
use crate::shell::{Go, Shell};
use crate::table::Table;

/// What the window opens on.
#[derive(Clone, Debug)]
pub enum Launch {
    /// The first screen.
    Home,
    /// A photo or a video.
    File(PathBuf),
    /// A simulated match.
    Demo {
        /// Whether it is the floor game.
        floor: bool,
        /// Which match, if not the one chosen for showing.
        seed: Option<u64>,
    },
}

/// The window's contents: a stack of screens, of which the top one shows.
pub struct App {
    screens: Vec<Box<dyn Screen>>,
    /// After the screens, so that when it is dropped it can wait for the cameras that they let go.
    shell: Shell,
}

impl App {
    /// Reads the settings and the history in `home`.
    pub fn new(context: &Context, home: Home, devices: Arc<dyn Devices>, launch: Launch) -> Self {
        look::install(context);
        let shell = Shell::new(context.clone(), home, devices);
        match launch {
            Launch::Home => {}
            Launch::File(path) => open_file(&shell, path),
            Launch::Demo { floor, seed } => shell.push(Table::demo(&shell, floor, seed)),
        }
        Self { screens: vec![Box::new(Welcome::new(&shell))], shell }
    }

    /// Does what must go on while the window is hidden: calling out the rulings.
    pub fn tick(&mut self) {
        self.screens.iter_mut().for_each(|screen| screen.tick(&mut self.shell));
    }

    /// Draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        if !look::is_installed(ui) {
            return ui.request_repaint();
        }
        look::fit_to_window(ui);
        self.follow_window(ui);
        let depth = self.screens.len();
        CentralPanel::default().frame(Frame::new().fill(Palette::of(ui).page).inner_margin(14)).show(ui, |ui| {
            if let Some(screen) = self.screens.last_mut() {
                ui.push_id(depth, |ui| screen.show(ui, &mut self.shell));
            }
        });
        self.shell.end_frame();
        let words = self.shell.words.clone();
        self.shell.notices.show(ui, &words);
        self.navigate(ui);
    }

    fn follow_window(&mut self, ui: &Ui) {
        if ui.input(|input| input.key_pressed(Key::F11)) {
            let is_full = ui.input(|input| input.viewport().fullscreen.unwrap_or(false));
            ui.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
        }
        if let Some(path) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            open_file(&self.shell, path);
        }
    }

    fn navigate(&mut self, ui: &Ui) {
        let Some(go) = self.shell.take_way() else { return };
        match go {
            Go::Push(screen) => self.screens.push(screen),
            Go::Replace(screen) => {
                self.screens.truncate((self.screens.len() - 1).max(1));
                self.screens.push(screen);
            }
            Go::Back => {
                self.screens.truncate((self.screens.len() - 1).max(1));
                self.screens.last_mut().into_iter().for_each(|screen| screen.uncovered(&mut self.shell));
            }
        }
        ui.request_repaint();
    }
}

impl eframe::App for App {
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.tick();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
