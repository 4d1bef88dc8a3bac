//! What the camera shows, or why it shows nothing.

use egui::{Rect, Ui};
use sonor_camera::CameraError;
use sonor_core::Phase;
use sonor_session::{Shot, Signal, describe_camera};

use super::{Input, Table};
use crate::draw::Canvas;
use crate::look::{Button, Icon, Palette, RADIUS, widgets};
use crate::shell::Shell;

impl Table {
    pub(super) fn show_eye(&mut self, ui: &mut Ui, shell: &Shell, rect: Rect) {
        let view = self.view.clone();
        match (&view.signal, &view.phone, &view.sight.shot) {
            (Signal::Interrupted(why), Some(link), _) => {
                widgets::filled_card(ui, rect, "phone", |ui| {
                    if let Some(camera) = self.phone.show(ui, shell, link, &describe_camera(why, &shell.words)) {
                        self.use_camera(shell, camera);
                    }
                    if !self.setting_up {
                        self.ways_out(ui, shell);
                    }
                });
            }
            (Signal::Interrupted(why) | Signal::Failed(why), ..) => self.camera_trouble(ui, shell, rect, why),
            (Signal::Running | Signal::Ended { .. }, _, Some(shot)) => self.picture(ui, shell, rect, shot),
            _ => widgets::placeholder(ui, rect, Icon::Camera, &shell.text("ui-waiting-for-picture")),
        }
    }

    /// Whether the players must be shown why there is no picture.
    pub(super) fn is_blind(&self) -> bool {
        matches!(self.view.signal, Signal::Interrupted(_) | Signal::Failed(_))
    }

    fn picture(&mut self, ui: &Ui, shell: &Shell, rect: Rect, shot: &Shot) {
        let (backdrop, state) = (self.picture.of(ui, shot), self.view.pictured());
        ui.painter().rect_filled(rect, RADIUS, Palette::of(ui).well);
        let Some(found) = &shot.calibration else {
            backdrop.paint(ui.painter(), rect, backdrop.whole());
            return;
        };
        let part = if self.setting_up { backdrop.whole() } else { backdrop.around(found) };
        let canvas = Canvas::picture(ui, rect, &backdrop, part, &found.camera);
        if state.phase() == Phase::Playing {
            canvas.position(state);
            canvas.guidance(state, self.view.guidance.as_ref());
            if let Some(place) = self.view.sight.obstruction.and_then(|why| why.place) {
                canvas.dashed_ring(place, found.size.length / 8.0, (3.0, canvas.palette.doubt));
            }
            if shell.settings.learners_aid {
                canvas.aid(state);
            }
        } else {
            canvas.field(found.size, found.lines);
            canvas.seen(&self.view.sight.pieces);
        }
    }

    fn camera_trouble(&mut self, ui: &mut Ui, shell: &Shell, rect: Rect, why: &CameraError) {
        widgets::filled_card(ui, rect, "camera trouble", |ui| {
            widgets::warning(ui, describe_camera(why, &shell.words));
            if let (Input::Camera(origin), Signal::Failed(_)) = (self.input.clone(), &self.view.signal)
                && Button::new(shell.text("ui-try-again")).icon(Icon::RefreshCw).primary().pressed_wide(ui)
            {
                self.use_camera(shell, origin);
            }
            if self.input != Input::Film {
                self.ways_out(ui, shell);
            }
        });
    }

    fn ways_out(&mut self, ui: &mut Ui, shell: &Shell) {
        if Button::new(shell.text("ui-other-camera")).icon(Icon::SwitchCamera).pressed_wide(ui) {
            self.choose_camera(shell);
        }
        if Button::new(shell.text("ui-go-on-on-screen")).icon(Icon::Pointer).pressed_wide(ui) {
            self.use_screen();
        }
    }
}
