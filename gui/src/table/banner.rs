//! The one thing that the players most need to know just now, in large type.

use egui::{Color32, Key, Rect, Stroke, StrokeKind, Ui, vec2};
use sonor_core::{Decision, Event, EventId, EventKind, Game, Phase, Side};
use sonor_session::{Command, Match, Signal, describe_trouble};

use super::overlay::Overlay;
use super::values::Values;
use super::{Input, Table};
use crate::draw::side_colour;
use crate::look::{Button, Icon, Palette, RADIUS, is_small, widgets};
use crate::parts::{look_of, role_icon};
use crate::shell::Shell;

/// A call stays up until this many more steps have been made.
const STEPS_A_CALL_LASTS: usize = 2;

struct Banner {
    icon: Icon,
    colour: Color32,
    text: String,
    offer: Option<Offer>,
}

#[derive(Clone, Copy)]
enum Offer {
    Answer(EventId),
    Look(EventId),
    Lots,
    Values,
    MarkByHand,
}

impl Table {
    pub(super) fn show_banner(&mut self, ui: &mut Ui, shell: &Shell, rect: Rect, text_size: f32) {
        let palette = Palette::of(ui);
        let Banner { icon, colour, text, offer } = self.banner(shell, palette);
        ui.painter().rect(rect, RADIUS, palette.tint(colour), Stroke::new(1.5, colour), StrokeKind::Inside);
        let mut room = rect.shrink2(vec2(if is_small(ui) { 7.0 } else { 12.0 }, 4.0));
        if let Some(offer) = offer {
            // In a narrow place the buttons go below the words.
            let below = rect.aspect_ratio() < 4.0 && !is_small(ui);
            let middle = if below { room.bottom() - 4.0 - Button::HEIGHT / 2.0 } else { room.center().y };
            let row =
                Rect::from_x_y_ranges(room.x_range(), middle - Button::HEIGHT / 2.0..=middle + Button::HEIGHT / 2.0);
            let left = widgets::within(ui, row, |ui| {
                widgets::from_right(ui, |ui| {
                    self.offer(ui, shell, offer);
                    ui.cursor().right()
                })
            });
            room = if below { room.with_max_y(row.top()) } else { room.with_max_x(left) };
        }
        let icon_size = (text_size * 1.3).min(0.08 * rect.width()).round();
        widgets::paint_icon(ui, room.left_center() + vec2(icon_size / 2.0, 0.0), icon, icon_size, colour);
        widgets::fitted(ui, room.with_min_x(room.left() + 1.35 * icon_size), &text, text_size, palette.ink);
    }

    fn offer(&mut self, ui: &mut Ui, shell: &Shell, offer: Offer) {
        let mut button = |key: &str, icon, shortcut| Button::new(shell.text(key)).terse(icon).key(shortcut).pressed(ui);
        match offer {
            Offer::Answer(question) => {
                for (yes, key, icon, shortcut) in
                    [(false, "ui-no", Icon::X, Key::N), (true, "ui-yes", Icon::Check, Key::Y)]
                {
                    if button(key, icon, shortcut) {
                        self.decide(Decision::Answer { question, yes });
                    }
                }
            }
            Offer::Look(ruling) if button("ui-look", Icon::ZoomIn, Key::L) => self.open_case(shell, ruling),
            Offer::Lots if button("ui-draw-lots", Icon::Dices, Key::L) => {
                self.send(Command::DrawLots);
            }
            Offer::Values if button("ui-give-values", Icon::Hash, Key::V) => {
                self.overlay = Some(Overlay::Values(Values::new(&self.view.game.state)));
            }
            Offer::MarkByHand if button("ui-mark-by-hand", Icon::Crosshair, Key::L) => self.place_by_hand(shell),
            _ => {}
        }
    }

    fn banner(&self, shell: &Shell, palette: &Palette) -> Banner {
        let (view, words) = (&self.view, &shell.words);
        let (game, state) = (&view.game, &view.game.state);
        let notice = |icon, text, offer| Banner { icon, colour: palette.doubt, text, offer };
        let ended = matches!(view.signal, Signal::Ended { .. });
        if self.is_blind() {
            let key = if self.input == Input::Film { "ui-cannot-play" } else { "ui-camera-away" };
            notice(Icon::VideoOff, words.get(key), None)
        } else if view.looking_back.is_some() {
            notice(Icon::History, words.get("ui-looking-back"), None)
        } else if view.paused && self.input != Input::Film {
            notice(Icon::Pause, words.get("ui-paused"), None)
        } else if let Some(&(id, question)) = state.questions.first() {
            notice(
                Icon::CircleQuestionMark,
                words.open_question(question, game.events.get(id), state),
                Some(Offer::Answer(id)),
            )
        } else if let Some(trouble) = view.sight.trouble.filter(|_| view.sight.calibration().is_none()) {
            notice(Icon::EyeOff, describe_trouble(trouble, words), (!ended).then_some(Offer::MarkByHand))
        } else if ended {
            notice(Icon::Film, words.get("ui-video-over"), None)
        } else if let Some(why) = view.sight.obstruction.filter(|_| state.phase() == Phase::Playing) {
            notice(Icon::EyeOff, why.describe(words), None)
        } else if state.sight_lost && self.input != Input::Screen {
            notice(Icon::EyeOff, words.get("event-sight-lost"), None)
        } else if state.phase() != Phase::Playing {
            notice(Icon::Hourglass, words.get("ui-waiting-for-pieces"), None)
        } else if let Some((icon, sentence)) = self.guidance(shell) {
            // What the players may want to mend or dispute stays in view.
            let call =
                fresh_call(game, palette).filter(|it| it.is_close() || matches!(it.kind, EventKind::Fault { .. }));
            let said = call.map(|event| words.event(event, state, &game.names(words)) + " ").unwrap_or_default();
            let colour = call.map_or(palette.good, |event| look_of(event, palette).1);
            Banner { icon, colour, text: said + &sentence, offer: call.map(|event| Offer::Look(event.id)) }
        } else if let Some(event) = fresh_call(game, palette) {
            let ((icon, colour, _), names) = (look_of(event, palette), game.names(words));
            let close = if event.is_close() { format!(" {}", words.get("call-close")) } else { String::new() };
            let text = words.event(event, state, &names) + &close;
            Banner { icon, colour, text, offer: Some(Offer::Look(event.id)) }
        } else if let Some(side) = state.turn() {
            let unbegun = state.pieces().iter().all(|piece| piece.trail.len() == 1);
            let offer = (unbegun && state.rules.valued).then_some(Offer::Values);
            Banner { icon: role_icon(side), colour: side_colour(palette, side), text: self.turn(shell, side), offer }
        } else {
            notice(Icon::Dices, words.get("ui-lots-decide"), Some(Offer::Lots))
        }
    }

    fn turn(&self, shell: &Shell, side: Side) -> String {
        let (game, state) = (&self.view.game, &self.view.game.state);
        let player = state.player_of(side);
        let key = match (state.rules.game, side) {
            _ if self.input == Input::Screen && !self.hall => "ui-turn-on-screen",
            (Game::Floor, Side::Fugitive) => "ui-turn-fugitives-floor",
            (Game::Floor, Side::Pursuer) => "ui-turn-pursuers-floor",
            (Game::Table, Side::Fugitive) => "ui-turn-fugitives",
            (Game::Table, Side::Pursuer) => "ui-turn-pursuer",
        };
        let name = game.names(&shell.words)[player].clone();
        shell.words.with(key, &[("name", name.into()), ("count", state.to_step().len().into())])
    }
}

/// The latest call of this half, unless play has moved on. Of those that one step led to, a fault comes first.
fn fresh_call<'a>(game: &'a Match, palette: &Palette) -> Option<&'a Event> {
    let counts = |event: &&Event| game.state.standings.get(event.id).is_some_and(|standing| standing.counts());
    let start = game.events.iter().rposition(|event| matches!(event.kind, EventKind::Start { .. }))?;
    let steps = game.events[start..].chunk_by(|_, next| !matches!(next.kind, EventKind::Step { .. }));
    steps.rev().take(STEPS_A_CALL_LASTS).find_map(|events| {
        let calls = events.iter().filter(counts).filter(|event| event.is_ruling() && look_of(event, palette).2);
        calls.max_by_key(|event| matches!(event.kind, EventKind::Fault { .. }))
    })
}
