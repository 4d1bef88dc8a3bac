//! What is shown in front of the match, which goes on behind it.

use std::sync::Arc;

use egui::Ui;
use sonor_core::{EventId, Phase};
use sonor_session::{Command, Marks, Placement, Shot};

use super::values::Values;
use super::{Input, Table};
use crate::draw::Backdrop;
use crate::host::{CameraPicker, Picked};
use crate::parts::{Case, Inspector, Placed, Placer, Scene, Verdict, bare_header};
use crate::shell::Shell;

pub enum Overlay {
    Cameras(CameraPicker),
    /// Over one frame that stands still.
    Placing(Box<Placer>, Backdrop, Arc<Shot>),
    Case(Box<Case>),
    /// The position as it is now.
    Inspecting(Inspector),
    Menu,
    /// Who is about to play on the screen.
    Players,
    Values(Values),
}

impl Overlay {
    pub fn is_dialog(&self) -> bool {
        matches!(self, Self::Menu | Self::Players | Self::Values(_))
    }
}

impl Table {
    pub(super) fn open_case(&mut self, shell: &Shell, ruling: EventId) {
        self.overlay = Some(Overlay::Case(Box::new(Case::new(shell, &self.view.game, ruling))));
    }

    pub(super) fn inspect(&mut self) {
        self.overlay = Some(Overlay::Inspecting(Inspector::new(&Scene::of(self.view.pictured()))));
    }

    pub(super) fn place_by_hand(&mut self, shell: &Shell) {
        let Some(shot) = self.view.sight.shot.clone() else { return };
        let guess = Placement::guess(&self.view.game.setup.rules, shot.calibration.as_ref(), &shot.image);
        let start = shell.settings.placement.filter(|_| shot.calibration.is_none()).unwrap_or(guess);
        let backdrop = Backdrop::new(&shell.context, &shot.image);
        let placer = Placer::new(
            Marks::new(start, shot.calibration.as_ref(), self.view.sight.placed_by_hand),
            shot.calibration.is_some(),
        );
        self.overlay = Some(Overlay::Placing(Box::new(placer), backdrop, shot));
    }

    pub(super) fn show_overlay(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(mut overlay) = self.overlay.take() else { return };
        let game = self.view.game.clone();
        let stays = match &mut overlay {
            Overlay::Cameras(picker) => match picker.show(ui, shell) {
                None => true,
                Some(picked) => {
                    drop(overlay);
                    return self.after_picking(shell, picked);
                }
            },
            Overlay::Placing(placer, backdrop, shot) => {
                let placed = placer.show(ui, shell, (backdrop, &shot.image), &game.setup.rules);
                if let Some(Placed::At(marks)) = placed {
                    let placement = marks.map(|marks| marks.placement);
                    self.send(Command::Place(placement));
                    if self.input != Input::Film {
                        shell.settings.placement = placement;
                    }
                }
                placed.is_none()
            }
            Overlay::Case(case) => match case.show(ui, shell, &game, true) {
                Some(Verdict::Decided(decision)) => {
                    self.decide(decision);
                    false
                }
                verdict => verdict.is_none(),
            },
            Overlay::Inspecting(inspector) => self.show_inspector(ui, shell, inspector),
            Overlay::Menu => self.show_menu(ui, shell),
            Overlay::Players => self.ask_who_plays(ui, shell),
            Overlay::Values(values) => values.show(ui, shell, |decision| self.decide(decision)),
        };
        if stays {
            self.overlay.get_or_insert(overlay);
        } else {
            ui.request_repaint();
        }
    }

    /// Says whether it stays open.
    fn ask_who_plays(&mut self, ui: &Ui, shell: &Shell) -> bool {
        match self.names.ask(ui, shell, ["ui-who-plays", "ui-start"], 0) {
            Some(true) => {
                self.send(Command::Rename(self.names.typed.clone()));
                self.use_screen();
            }
            Some(false) => shell.back(),
            None => return true,
        }
        false
    }

    fn after_picking(&mut self, shell: &Shell, picked: Picked) {
        match (picked, self.input.clone()) {
            (Picked::Camera(origin), _) | (Picked::Nothing, Input::Camera(origin)) => self.use_camera(shell, origin),
            (Picked::Screen, _) if self.setting_up && self.view.game.events.is_empty() => {
                (self.input, self.overlay, self.setting_up) = (Input::Screen, Some(Overlay::Players), false);
            }
            (Picked::Screen, _) => self.use_screen(),
            (Picked::Nothing, Input::Unchosen) => shell.back(),
            (Picked::Nothing, _) => {}
        }
        shell.context.request_repaint();
    }

    /// Says whether it stays open.
    fn show_inspector(&mut self, ui: &mut Ui, shell: &Shell, inspector: &mut Inspector) -> bool {
        let left = bare_header(ui, shell, &shell.text("ui-inspect-title"));
        let (state, shot) = (self.view.pictured(), self.view.sight.shot.as_deref());
        let picture = shot.and_then(|shot| Some((self.picture.of(ui, shot), shot.calibration.as_ref()?)));
        let scene = Scene { picture, may_correct: state.phase() == Phase::Playing, may_call: true, ..Scene::of(state) };
        let decision = inspector.show(ui, shell, &scene);
        let called = matches!(decision, Some(sonor_core::Decision::Call(_)));
        if let Some(decision) = decision {
            self.decide(decision);
        }
        !left && !called
    }
}
