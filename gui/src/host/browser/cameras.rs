//! The device's own cameras.

use std::path::PathBuf;

use egui::Ui;
use sonor_camera::PhoneLink;
use sonor_session::Opener;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::host::Picked;
use crate::look::{Button, Icon, widgets};
use crate::parts::bare_header;
use crate::shell::Shell;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// As JSON, the main one first: each one's id, its name, and `back`, `front` or nothing.
    fn lenses() -> String;
    #[wasm_bindgen(js_name = facesPlayers)]
    pub fn does_camera_face_players() -> bool;
}

/// The browser's id for it, or nothing for the main one on the back.
pub type Camera = String;

#[expect(clippy::unnecessary_wraps, reason = "a desktop has no camera to begin with")]
pub fn remembered_camera(shell: &Shell) -> Option<Camera> {
    Some(shell.settings.camera.clone())
}

pub fn describe_choice(shell: &Shell) -> String {
    shell.text("ui-play-with-this")
}

pub fn camera_opener(_: &Shell, camera: Camera) -> Opener {
    Opener::Camera(camera)
}

pub fn video_opener(_: &Shell, path: PathBuf) -> Opener {
    Opener::Video(path)
}

pub struct CameraPicker {
    lenses: Vec<(Camera, String, String)>,
}

impl CameraPicker {
    pub fn new(_: &Shell) -> Self {
        Self { lenses: serde_json::from_str(&lenses()).unwrap_or_default() }
    }

    /// What is picked is remembered for next time.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Picked> {
        let mut picked = bare_header(ui, shell, &shell.text("ui-cameras-title")).then_some(Picked::Nothing);
        widgets::scrolling(ui, ui.available_rect_before_wrap(), "lenses", |ui| {
            for (index, (id, name, facing)) in self.lenses.iter().enumerate() {
                let key = match (&**facing, index) {
                    ("front", _) => "ui-lens-front",
                    (_, 0) => "ui-lens-main",
                    _ => "ui-lens-other",
                };
                let is_chosen = shell.settings.camera == *id || (index == 0 && shell.settings.camera.is_empty());
                if Button::new(shell.text(key)).icon(Icon::Camera).detail(name).chosen(is_chosen).pressed_wide(ui) {
                    picked = Some(Picked::Camera(id.clone()));
                    shell.settings.placement.take_if(|_| !is_chosen);
                    shell.settings.camera.clone_from(id);
                }
            }
            let screen = Button::new(shell.text("ui-on-screen")).icon(Icon::Pointer);
            if screen.detail(shell.text("ui-on-screen-detail")).pressed_wide(ui) {
                picked = Some(Picked::Screen);
            }
            widgets::hint(ui, shell.text("ui-lenses-how"));
        });
        picked
    }
}

/// A page is its own phone, and never waits for another.
#[derive(Default)]
pub struct PhoneCode(());

impl PhoneCode {
    #[expect(clippy::unused_self, reason = "a desktop's keeps its pictures")]
    pub fn show(&mut self, _: &mut Ui, _: &Shell, _: &PhoneLink, _: &str) -> Option<Camera> {
        None
    }
}
