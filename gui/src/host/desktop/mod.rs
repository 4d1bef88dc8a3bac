//! A window on a desktop.

mod camera_picker;
mod cameras;
mod choosing;
mod devices;
mod ending;
mod files;
mod icon;
mod phone_code;
mod previews;
mod sound;
mod speech;

use std::sync::Arc;

pub(crate) use camera_picker::CameraPicker;
pub(crate) use cameras::{Camera, camera_opener, describe_choice, remembered_camera, video_opener};
pub(crate) use choosing::Chooser;
pub use devices::Devices;
use egui::{Context, Key, Ui, ViewportCommand};
use egui_system_font_provider::SystemFontProvider;
pub use ending::ENDING_SIGNALS;
pub use files::Chosen;
pub(crate) use files::{save_backup, save_document};
pub(crate) use phone_code::PhoneCode;
pub(crate) use sonor_camera::is_photo;
use sonor_core::{Event, Phase};
use sonor_session::{Awake, Home, View};
use sound::Sounds;
use speech::Voice;

use crate::cue::Cue;
use crate::screens::open_file;
use crate::shell::Shell;
use crate::{App, Launch};

pub(crate) const TAKES_PHOTOS: bool = false;

/// Opens the window, and returns when it is closed.
pub fn run(launch: Launch) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default()
        .with_title("Sonor")
        .with_app_id("sonor")
        .with_icon(icon::app_icon())
        .with_inner_size([1120.0, 660.0])
        .with_min_inner_size([360.0, 360.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = |creation: &eframe::CreationContext| {
        ending::close_on_signal(creation.egui_ctx.clone());
        App::new(&creation.egui_ctx, Home::find(), Host::new(&creation.egui_ctx, Arc::new(devices::Real)), launch)
    };
    eframe::run_native("Sonor", options, Box::new(|creation| Ok(Box::new(create(creation)))))
}

/// The desktop around the screens.
pub struct Host {
    devices: Arc<dyn Devices>,
    speakers: Option<(Sounds, Voice)>,
}

impl Host {
    /// With these cameras and this file chooser.
    pub fn new(context: &Context, devices: Arc<dyn Devices>) -> Self {
        // For names in other scripts. The system's fonts are listed in the background, and read only when one is needed.
        context.add_font_provider(Arc::new(SystemFontProvider::new()));
        let context = context.clone();
        let speakers = devices.has_desktop().then(|| (Sounds::new(), Voice::new(move || context.request_repaint())));
        Self { devices, speakers }
    }

    pub(crate) fn play(&self, cue: Cue) {
        self.speakers.iter().for_each(|(sounds, _)| sounds.play(cue));
    }

    pub(crate) fn say(&self, language: &str, sentence: &str) {
        self.speakers.iter().for_each(|(_, voice)| voice.say(language, sentence.into()));
    }

    /// Whether a call has just gone unspoken, for want of a voice in its language. It is said once.
    pub(crate) fn lacks_a_voice(&self) -> bool {
        self.speakers.as_ref().is_some_and(|(_, voice)| voice.is_missing())
    }
}

/// Does, once a frame, what the desktop asks of the whole window.
pub(crate) fn follow(ui: &Ui, shell: &Shell, _is_at_first_screen: bool) {
    if ui.input(|input| input.key_pressed(Key::F11)) {
        set_full_screen(ui, is_full_screen(ui) != Some(true));
    }
    if let Some(path) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
        open_file(shell, path);
    }
}

#[expect(clippy::unnecessary_wraps, reason = "a browser may have no full screen")]
pub(crate) fn is_full_screen(ui: &Ui) -> Option<bool> {
    Some(ui.input(|input| input.viewport().fullscreen.unwrap_or(false)))
}

pub(crate) fn set_full_screen(ui: &Ui, full: bool) {
    ui.send_viewport_cmd(ViewportCommand::Fullscreen(full));
}

/// A desktop isn't told which way its cameras look.
pub(crate) fn does_camera_face_players() -> bool {
    false
}

/// A match's hold on the desktop, which stays awake until the result.
#[derive(Default)]
pub(crate) struct Presence(Option<Awake>);

impl Presence {
    pub fn follow(&mut self, shell: &Shell, view: &View, _events: &[Event]) {
        let wanted = view.game.state.phase() != Phase::Over && shell.host.devices.has_desktop();
        self.0 = wanted.then(|| self.0.take().unwrap_or_else(Awake::begin));
    }
}
