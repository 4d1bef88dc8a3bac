//! Choosing a webcam by its live picture, a phone or a network camera.

use std::collections::HashMap;

use egui::{Key, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use sonor_camera::{CameraError, Cause, Origin, PhoneOptions};
use sonor_session::describe_camera;

use super::previews::{Preview, Previews};
use crate::draw::LiveBackdrop;
use crate::host::Picked;
use crate::look::{BODY, Button, Icon, Palette, RADIUS, SMALL, bold, widgets};
use crate::parts::bare_header;
use crate::shell::Shell;

pub struct CameraPicker {
    previews: Previews,
    pictures: HashMap<String, LiveBackdrop>,
    address: String,
    keep_password: bool,
    refused: Option<CameraError>,
}

impl CameraPicker {
    pub fn new(shell: &Shell) -> Self {
        let address = Some(&shell.settings.camera).filter(|camera| camera.contains("://")).cloned().unwrap_or_default();
        // A password that is remembered was asked to be.
        let (previews, keep_password) = (Previews::start(shell), may_hold_password(&address));
        Self { previews, pictures: HashMap::new(), address, keep_password, refused: None }
    }

    /// What is picked is remembered for next time.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Picked> {
        let left = bare_header(ui, shell, &shell.text("ui-cameras-title"));
        let (webcams, others) = widgets::beside(ui, ui.available_rect_before_wrap(), 350.0, 0.55);
        let webcam = self.webcams(ui, shell, webcams).map(Picked::Camera);
        let picked = widgets::scrolling(ui, others, "other cameras", |ui| self.others(ui, shell)).or(webcam);
        if let Some(Picked::Camera(origin)) = &picked {
            let typed = match origin {
                Origin::Stream(_) if may_hold_password(&self.address) && !self.keep_password => String::new(),
                Origin::Stream(_) => self.address.trim().to_owned(),
                origin => origin.to_string(),
            };
            if typed != shell.settings.camera {
                (shell.settings.camera, shell.settings.placement) = (typed, None);
            }
        }
        picked.or(left.then_some(Picked::Nothing))
    }

    fn webcams(&mut self, ui: &mut Ui, shell: &Shell, rect: Rect) -> Option<Origin> {
        let previews = match self.previews.now() {
            Some(Ok(previews)) if !previews.is_empty() => previews,
            found => {
                let why = found.map(|found| found.err().unwrap_or_else(|| CameraError::new(Cause::NoCamera, "")));
                let text =
                    why.map_or_else(|| shell.text("ui-looking-for-cameras"), |why| describe_camera(&why, &shell.words));
                widgets::placeholder(ui, rect, Icon::Webcam, &text);
                return None;
            }
        };
        widgets::scrolling(ui, rect, "webcams", |ui| {
            let width = widgets::share(ui, previews.len().min(2));
            let size = vec2(width, (width * 9.0 / 16.0 + 44.0).round());
            let mut chosen = None;
            for pair in previews.chunks(2) {
                ui.horizontal(|ui| {
                    for preview in pair {
                        if self.tile(ui, shell, preview, size) {
                            chosen = Some(Origin::Webcam(preview.camera.id.clone()));
                        }
                    }
                });
            }
            widgets::hint(ui, shell.text("ui-cameras-how"));
            chosen
        })
    }

    fn tile(&mut self, ui: &mut Ui, shell: &Shell, preview: &Preview, size: egui::Vec2) -> bool {
        let (palette, (rect, response)) = (Palette::of(ui), ui.allocate_exact_size(size, Sense::click()));
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &preview.camera.name));
        let lit = response.hovered() || response.has_focus();
        let edge = if lit { Stroke::new(3.0, palette.accent) } else { Stroke::new(1.5, palette.rule) };
        ui.painter().rect(rect, RADIUS, palette.card, edge, StrokeKind::Inside);
        let (picture, caption) = rect.shrink(6.0).split_top_bottom_at_y(rect.bottom() - 44.0);
        match &preview.picture {
            Some(Ok(shot)) => {
                let backdrop = self.pictures.entry(preview.camera.id.clone()).or_default().of(ui, shot);
                backdrop.paint(ui.painter(), picture, backdrop.whole());
                let image = ui.interact(picture, response.id.with("picture"), Sense::hover());
                image.widget_info(|| WidgetInfo::labeled(Role::Image, true, shell.text("ui-live-picture")));
            }
            Some(Err(why)) => {
                widgets::fitted(ui, picture.shrink(10.0), &describe_camera(why, &shell.words), SMALL, palette.fault);
            }
            None => widgets::paint_icon(ui, picture.center(), Icon::Webcam, 48.0, palette.rule),
        }
        ui.painter().galley(
            caption.left_top() + vec2(10.0, 8.0),
            widgets::one_line(ui, &preview.camera.name, bold(BODY), caption.width() - 20.0),
            palette.ink,
        );
        response.clicked()
    }

    fn others(&mut self, ui: &mut Ui, shell: &Shell) -> Option<Picked> {
        let phone =
            Button::new(shell.text("ui-use-phone")).icon(Icon::Smartphone).detail(shell.text("ui-use-phone-detail"));
        let phone = phone.primary().pressed_wide(ui).then(|| Origin::Phone(PhoneOptions::default()));
        let network = widgets::wide_card(ui, |ui| self.network(ui, shell));
        let screen =
            Button::new(shell.text("ui-on-screen")).icon(Icon::Pointer).detail(shell.text("ui-on-screen-detail"));
        let screen = screen.pressed_wide(ui).then_some(Picked::Screen);
        phone.or(network).map(Picked::Camera).or(screen)
    }

    fn network(&mut self, ui: &mut Ui, shell: &Shell) -> Option<Origin> {
        let title = shell.text("ui-network-camera");
        widgets::title(ui, &title, BODY + 1.0);
        let name = shell.text("ui-network-address");
        let field =
            widgets::field(ui, &mut self.address, &name, "http://192.168.1.20:8080/video", ui.available_width());
        if field.changed() {
            (self.refused, self.keep_password) = (None, false);
        }
        if may_hold_password(&self.address) {
            widgets::switch(ui, &mut self.keep_password, &shell.text("ui-keep-password"));
        }
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let connect = Button::new(shell.text("ui-connect")).icon(Icon::Wifi).enabled(!self.address.trim().is_empty());
        if connect.pressed_wide(ui) || entered {
            if !self.address.contains("://") {
                self.address = format!("http://{}", self.address.trim());
            }
            match self.address.parse() {
                Ok(address) => return Some(Origin::Stream(address)),
                Err(why) => self.refused = Some(why),
            }
        }
        self.refused.iter().for_each(|why| widgets::warning(ui, describe_camera(why, &shell.words)));
        None
    }
}

/// Cameras take a password before the host, or as a parameter.
fn may_hold_password(address: &str) -> bool {
    address.contains(['@', '='])
}
