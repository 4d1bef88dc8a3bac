//! Playing on the screen: choose a piece and a direction, and the step is exact.

use std::f64::consts::{FRAC_PI_2, PI};

use egui::{Key, Role, Sense, Ui, WidgetInfo};
use sonor_core::{Decision, Piece, PieceId, Point, Side, State};

use crate::draw::{Canvas, side_colour};
use crate::look::Button;
use crate::parts::spot;
use crate::shell::Shell;

/// Radians by which an arrow key turns the step.
const TURN: f64 = PI / 12.0;
const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

#[derive(Default)]
pub struct Stepper {
    chosen: Option<PieceId>,
    /// Whether it was chosen in this frame.
    is_new_choice: bool,
    events_seen: usize,
    /// Radians from straight ahead, as the arrow keys have set it.
    turned: f64,
    /// Whether the keys aim, and not the pointer.
    by_keys: bool,
}

impl Stepper {
    /// Gives the step that was made, by the player's `own` side if the other isn't a person's. `listening`
    /// says whether the keys are meant for it.
    pub fn show(
        &mut self,
        ui: &Ui,
        shell: &Shell,
        canvas: &Canvas,
        state: &State,
        own: Option<Side>,
        listening: bool,
    ) -> Option<Decision> {
        let board = ui.interact(canvas.rect, ui.make_persistent_id("step"), Sense::CLICK);
        board.widget_info(|| WidgetInfo::labeled(Role::Button, true, shell.text("ui-board")));
        // Once the match has moved on by a pass or an undo, a choice that can't step is forgotten.
        if std::mem::replace(&mut self.events_seen, state.standings.len()) != state.standings.len() {
            self.chosen.take_if(|&mut id| !state.may_step(id));
        }
        let mut released = board.clicked();
        let mut aiming = board.hovered();
        let awaited = state.to_step().first().copied();
        let stepping = self.chosen.or(awaited).and_then(|id| state.piece(id));
        // A tap on a fugitive that has stepped is a pursuer's aim at it, where a pursuer is about to step.
        let is_aimed_at = |piece: &Piece| {
            (own.is_some() || !state.may_step(piece.id)) && stepping.is_some_and(|it| it.id.side != piece.id.side)
        };
        for piece in state.pieces().iter().filter(|piece| piece.is_running() && !is_aimed_at(piece)) {
            let name = shell.words.piece(piece.id);
            let (centre, radius) = (canvas.at(piece.centre), canvas.radius(piece));
            let grip = spot(ui, centre, radius.max(Button::HEIGHT / 2.0), &name, Sense::click_and_drag());
            // On a small board a whole step lies within a finger's reach of the piece.
            let is_beside = grip.interact_pointer_pos().is_some_and(|at| at.distance(centre) > radius);
            if grip.clicked() && is_beside && self.chosen == Some(piece.id) {
                released = true;
            } else if grip.clicked() || grip.drag_started() {
                self.choose(piece.id);
                // Enter and the arrows are for the step from here on.
                grip.surrender_focus();
            }
            aiming |= grip.dragged();
            released |= grip.drag_stopped();
        }
        let entered = listening && self.follow_keys(ui, state);
        let piece = state.piece(self.chosen.or(awaited)?)?;
        // No other piece steps in the place of the one that the player meant.
        if !state.may_step(piece.id) {
            if self.is_new_choice || released || entered {
                let has_stepped = piece.is_running() && piece.trail.len() > 1;
                let key = if has_stepped { "ui-already-stepped" } else { "ui-not-its-turn" };
                shell.notices.mention(shell.about(key, &shell.words.piece(piece.id)));
            }
            self.chosen.take_if(|_| released || entered);
            self.is_new_choice = false;
            return None;
        }
        self.is_new_choice = false;

        self.by_keys &= !released && !ui.input(|input| input.pointer.is_moving());
        let pointer = ui.input(|input| input.pointer.interact_pos()).filter(|_| (aiming || released) && !self.by_keys);
        let toward = pointer.and_then(|at| canvas.point(at)).unwrap_or_else(|| self.ahead(piece));
        draw_aim(canvas, state, piece, piece.step_toward(toward));
        (released || entered).then(|| {
            (self.chosen, self.turned) = (None, 0.0);
            Decision::Step { piece: piece.id, toward }
        })
    }

    fn choose(&mut self, piece: PieceId) {
        (self.chosen, self.turned, self.is_new_choice) = (Some(piece), 0.0, true);
    }

    /// Digits choose a fugitive and 0 the next pursuer, and the arrows turn. Says whether Enter made the step.
    fn follow_keys(&mut self, ui: &Ui, state: &State) -> bool {
        if ui.memory(|memory| memory.focused().is_some()) {
            return false;
        }
        let presses = |key| ui.input(|input| input.num_presses(key));
        let fugitive =
            (1..).zip(DIGITS).find(|&(_, key)| presses(key) > 0).map(|(number, _)| PieceId::fugitive(number));
        let pursuers = || state.running(Side::Pursuer).map(|piece| piece.id).filter(|&id| state.may_step(id));
        let pursuer = pursuers().find(|&id| Some(id) > self.chosen).or_else(|| pursuers().next());
        if let Some(piece) =
            fugitive.filter(|&id| state.piece(id).is_some()).or(pursuer.filter(|_| presses(Key::Num0) > 0))
        {
            self.choose(piece);
        }
        let turns = presses(Key::ArrowRight) as f64 - presses(Key::ArrowLeft) as f64;
        self.turned += turns * TURN;
        self.by_keys |= turns != 0.0 || presses(Key::Enter) > 0;
        presses(Key::Enter) > 0
    }

    fn ahead(&self, piece: &Piece) -> Point {
        let straight = if piece.id.side == Side::Fugitive { FRAC_PI_2 } else { -FRAC_PI_2 };
        piece.centre + Point::polar(piece.diameter, straight + self.turned)
    }
}

fn draw_aim(canvas: &Canvas, state: &State, piece: &Piece, to: Point) {
    let colour = if state.fits(piece, to) { side_colour(canvas.palette, piece.id.side) } else { canvas.palette.fault };
    canvas.chosen(piece);
    canvas.dashed_ring(to, piece.diameter, (2.0, colour));
    canvas.painter.circle_filled(canvas.at(to), 2.5, colour);
}
