use std::path::PathBuf;

use egui::{CentralPanel, Context, Frame, Ui};
use sonor_session::Home;
use sonor_session::errand::FetchUnfinished;

use crate::host::{self, Host};
use crate::look::{self, Palette, widgets};
use crate::screens::{Screen, Welcome, open_file};
use crate::shell::{Go, Shell};
use crate::table::Table;

/// What the window opens on.
#[derive(Clone, Debug)]
pub enum Launch {
    /// The first screen.
    Home,
    /// A new match through the camera.
    Camera,
    /// The last match if it is unfinished, and otherwise this.
    Resume(Box<Self>),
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

impl Launch {
    fn go(self, shell: &Shell) {
        match self {
            Self::Home => {}
            Self::Camera => shell.push(Table::with_camera(shell)),
            Self::Resume(otherwise) => shell.after(FetchUnfinished(None), |shell, game| match game {
                Ok(game) => shell.push(Table::resumed(shell, game)),
                Err(_) => otherwise.go(shell),
            }),
            Self::File(path) => open_file(shell, path),
            Self::Demo { floor, seed } => shell.push(Table::demo(shell, floor, seed)),
        }
    }
}

/// The window's contents: a stack of screens, of which the top one shows.
pub struct App {
    screens: Vec<Box<dyn Screen>>,
    /// Until the history is known.
    launch: Option<Launch>,
    /// After the screens, so that when it is dropped it can wait for the cameras that they let go.
    shell: Shell,
}

impl App {
    /// Reads the settings and the history in `home`.
    pub fn new(context: &Context, home: Home, host: Host, launch: Launch) -> Self {
        look::install(context);
        Self {
            screens: vec![Box::new(Welcome::new())],
            launch: Some(launch),
            shell: Shell::new(context.clone(), home, host),
        }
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
        self.shell.settle();
        self.launch.take_if(|_| !self.shell.is_surveying()).into_iter().for_each(|launch| launch.go(&self.shell));
        self.navigate(ui);
        let depth = self.screens.len();
        host::follow(ui, &self.shell, depth == 1);
        CentralPanel::default().frame(Frame::new().fill(Palette::of(ui).page).inner_margin(widgets::margin(ui))).show(
            ui,
            |ui| {
                if let Some(screen) = self.screens.last_mut() {
                    ui.push_id(depth, |ui| screen.show(ui, &mut self.shell));
                }
            },
        );
        self.shell.end_frame();
        let words = self.shell.words.clone();
        self.shell.notices.show(ui, &words);
        self.navigate(ui);
    }

    fn navigate(&mut self, ui: &Ui) {
        let Some(go) = self.shell.take_way() else { return };
        match go {
            Go::Push(screen) => self.screens.push(screen),
            Go::Replace(screen) => {
                self.screens.truncate((self.screens.len() - 1).max(1));
                self.screens.push(screen);
                self.shell.survey();
            }
            Go::Back => {
                self.screens.truncate((self.screens.len() - 1).max(1));
                self.screens.last_mut().into_iter().for_each(|screen| screen.uncovered(&mut self.shell));
                self.shell.survey();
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
