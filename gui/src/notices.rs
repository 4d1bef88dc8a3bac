use std::cell::RefCell;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use egui::{Align2, Area, Context, Id, Order, Shadow, Stroke, Ui, vec2};
use sonor_report::Words;
use web_time::Instant;

use crate::look::{Button, Icon, Palette, SMALL, is_small, widgets};

/// Long enough to read one short sentence twice.
const BRIEFLY: Duration = Duration::from_secs(4);
const WIDTH: f32 = 720.0;

/// Messages that float above the screen, one at a time, without stopping play.
#[derive(Default)]
pub struct Notices {
    waiting: RefCell<Vec<(String, Kind)>>,
    /// A warning that was closed isn't shown again unasked.
    closed: Vec<String>,
    /// An answer from another thread.
    from_afar: Arc<Mutex<Option<String>>>,
}

enum Kind {
    Warning,
    Passing(Instant),
    Done(Option<Box<dyn FnOnce()>>),
}

impl Notices {
    /// Stays until it is closed.
    pub fn warn(&self, text: String) {
        if !self.closed.contains(&text) {
            self.add(text, Kind::Warning);
        }
    }

    /// The same, about something that the players have just tried.
    pub fn answer(&self, text: String) {
        self.add(text, Kind::Warning);
    }

    /// Goes by itself.
    pub fn mention(&self, text: String) {
        self.add(text, Kind::Passing(Instant::now() + BRIEFLY));
    }

    /// Says that something is done, and offers to open what was written.
    pub fn succeeded(&self, text: String, open: Option<Box<dyn FnOnce()>>) {
        self.add(text, Kind::Done(open));
    }

    /// A way to [answer](Self::answer) from another thread.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    pub fn answerer(&self, context: &Context) -> impl FnOnce(String) + Send + use<> {
        let (slot, context) = (self.from_afar.clone(), context.clone());
        move |text| {
            slot.lock().map(|mut slot| slot.replace(text)).ok();
            context.request_repaint();
        }
    }

    fn add(&self, text: String, kind: Kind) {
        let mut waiting = self.waiting.borrow_mut();
        waiting.retain(|(other, kind)| *other != text && matches!(kind, Kind::Warning));
        waiting.push((text, kind));
    }

    pub fn show(&mut self, ui: &Ui, words: &Words) {
        if let Some(text) = self.from_afar.lock().ok().and_then(|mut slot| slot.take()) {
            self.answer(text);
        }
        let waiting = self.waiting.get_mut();
        waiting.retain(|(_, kind)| !matches!(kind, Kind::Passing(until) if *until <= Instant::now()));
        let Some((text, kind)) = waiting.last_mut() else { return };
        let palette = Palette::of(ui);
        let (icon, colour) = match kind {
            Kind::Warning => (Icon::TriangleAlert, palette.fault),
            Kind::Done(_) => (Icon::CircleCheck, palette.good),
            Kind::Passing(until) => {
                ui.request_repaint_after(until.saturating_duration_since(Instant::now()));
                (Icon::Info, palette.doubt)
            }
        };
        let shadow = Shadow { offset: [0, 4], blur: 18, spread: 0, color: egui::Color32::from_black_alpha(60) };
        let frame = widgets::card(ui).stroke(Stroke::new(2.0, colour)).shadow(shadow);
        let area =
            Area::new(Id::unique("notice")).order(Order::Foreground).anchor(Align2::CENTER_BOTTOM, vec2(0.0, -76.0));
        let mut closed = false;
        area.show(ui, |ui| {
            frame.show(ui, |ui| {
                let width = WIDTH.min(ui.content_rect().width() - 40.0);
                ui.set_width(width);
                ui.horizontal(|ui| {
                    widgets::icon(ui, icon, 26.0, colour);
                    ui.vertical(|ui| {
                        ui.set_width(width - if let Kind::Done(Some(_)) = kind { 200.0 } else { 92.0 });
                        let text = egui::RichText::new(&*text);
                        ui.label(if is_small(ui) { text.size(SMALL) } else { text });
                    });
                    widgets::from_right(ui, |ui| {
                        closed = Button::new(words.get("ui-close")).icon_only(Icon::X).pressed(ui);
                        if let Kind::Done(open @ Some(_)) = kind
                            && Button::new(words.get("ui-open-saved")).primary().pressed(ui)
                        {
                            open.take().into_iter().for_each(|open| open());
                            closed = true;
                        }
                    });
                });
            });
        });
        if let Some((text, _)) = waiting.pop_if(|_| closed) {
            self.closed.push(text);
            ui.request_repaint();
        }
    }
}
