//! A disputed moment: its evidence, and from there the measuring of anything else that stood on the board.

use egui::Ui;
use sonor_core::{EventId, State};
use sonor_session::Match;

use super::dispute::{Dispute, Said};
use super::{Inspector, Scene, bare_header};
use crate::shell::Shell;

/// How the players left a case.
pub enum Verdict {
    Left,
    Decided(sonor_core::Decision),
}

pub struct Case {
    dispute: Dispute,
    measuring: Option<(Inspector, Box<State>)>,
}

impl Case {
    pub fn new(shell: &Shell, game: &Match, ruling: EventId) -> Self {
        Self { dispute: Dispute::new(shell, game, ruling), measuring: None }
    }

    /// `open` says whether the match can still be changed.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, game: &Match, open: bool) -> Option<Verdict> {
        let Some((inspector, then)) = &mut self.measuring else {
            return match self.dispute.show(ui, shell, game, open)? {
                Said::Verdict(verdict) => Some(verdict),
                Said::Measure(then) => {
                    self.measuring = Some((Inspector::new(&Scene::of(&then)), then));
                    None
                }
            };
        };
        let left = bare_header(ui, shell, &shell.text("ui-moment-title"));
        let scene = Scene { may_call: open && then.half() == game.state.half(), ..Scene::of(then) };
        let decision = inspector.show(ui, shell, &scene);
        self.measuring.take_if(|_| left);
        decision.map(Verdict::Decided)
    }
}
