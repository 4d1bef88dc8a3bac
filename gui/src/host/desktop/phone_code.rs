//! The code that makes a phone the camera, and the browser's warning explained.

use std::net::SocketAddr;

use egui::{Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use image::buffer::ConvertBuffer;
use sonor_camera::{Origin, PhoneLink, PhoneOptions, warning_picture};
use sonor_report::Language;

use crate::draw::Backdrop;
use crate::look::{BODY, Button, Icon, widgets};
use crate::shell::Shell;

/// With less height than this, in points, the drawing of the warning is left out.
const ROOM_FOR_WARNING: f32 = 420.0;

/// Keeps its pictures, each with what it was made for.
#[derive(Default)]
pub struct PhoneCode {
    code: Option<(String, Backdrop)>,
    /// The next of this computer's addresses after the one in the code, if it has several.
    other_address: Option<SocketAddr>,
    warning: Option<(Language, Backdrop)>,
}

impl PhoneCode {
    /// Gives the phone at another address, if the players ask for one.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, link: &PhoneLink, status: &str) -> Option<Origin> {
        let (room, language) = (ui.available_size(), shell.words.language());
        self.code.take_if(|(address, _)| address != link.address());
        if self.code.is_none() {
            let all = shell.host.devices.addresses();
            let present = all.iter().position(|own| link.address().contains(&format!("//{}:", own.ip())));
            self.other_address = (all.len() > 1).then(|| all[present.map_or(0, |index| index + 1) % all.len()]);
        }
        let mut asked = None;
        self.warning.take_if(|(drawn_in, _)| *drawn_in != language);
        let (_, code) = self.code.get_or_insert_with(|| {
            (link.address().into(), Backdrop::filtered(ui, &link.qr_image().convert(), egui::TextureOptions::NEAREST))
        });
        let roomy = room.min_elem() >= ROOM_FOR_WARNING;
        let side = if roomy { 220.0 } else { (0.5 * room.x).min(190.0) };
        ui.horizontal_top(|ui| {
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::Image, true, shell.text("ui-phone-code")));
            code.paint_exactly(ui.painter(), rect, code.whole(), 6);
            ui.vertical(|ui| {
                if roomy {
                    widgets::title(ui, status, BODY);
                    ui.small(shell.text("ui-phone-warning"));
                } else {
                    ui.small(status);
                }
                let other = Button::new(shell.text("ui-other-address")).icon(Icon::Network);
                if self.other_address.is_some() && other.pressed_wide(ui) {
                    asked = self.other_address;
                }
            });
        });
        if roomy {
            let draw = || (language, Backdrop::new(ui, &warning_picture(language.code() == "uk")));
            let (_, warning) = self.warning.get_or_insert_with(draw);
            let rect = Rect::from_min_size(ui.cursor().min, vec2(room.x, ui.available_height()));
            warning.paint(ui.painter(), rect, warning.whole());
        }
        asked.map(|address| Origin::Phone(PhoneOptions { address: Some(address), ..PhoneOptions::default() }))
    }
}
