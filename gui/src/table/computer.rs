//! The computer's turn and hints, at the table.

use sonor_session::{Command, Guidance, Medium, Opening, Setup, View};

use super::{Input, Table};
use crate::look::Icon;
use crate::shell::Shell;

impl Table {
    /// A new match against the computer, on the board or on the screen.
    pub fn against_computer(shell: &Shell, setup: Setup) -> Self {
        let medium = setup.medium;
        let mut table = Self::new(shell, Opening { floor_rules: None, ..shell.opening(setup) });
        if medium == Medium::Screen {
            table.use_screen();
        } else {
            table.setting_up = true;
            table.use_last_camera(shell);
        }
        table
    }

    /// On the screen the computer makes its own steps, unless something covers the board.
    pub(super) fn let_computer_step(&mut self, shell: &Shell) {
        if self.input == Input::Screen && self.overlay.is_none() && self.pace.is_due(&shell.context, &self.view) {
            self.send(Command::StepForComputer);
        }
    }

    /// What the computer has to say aloud that it hadn't `before`. The steps that it makes itself need no telling.
    pub(super) fn new_guidance(&self, shell: &Shell, before: &View) -> Option<String> {
        let is_told = |guidance: &&Guidance| self.input != Input::Screen || matches!(guidance, Guidance::Hint { .. });
        let [now, then] = [&self.view, before].map(|view| {
            let guidance = view.guidance.as_ref().filter(is_told)?;
            Some((guidance.foremost().map(|step| step.piece), guidance.sentence(&shell.words)?))
        });
        now.filter(|now| Some(now) != then.as_ref()).map(|(_, sentence)| sentence)
    }

    /// The sentence for the banner, and its icon.
    pub(super) fn guidance(&self, shell: &Shell) -> Option<(Icon, String)> {
        let icon = if matches!(self.view.guidance, Some(Guidance::Hint { .. })) { Icon::Lightbulb } else { Icon::Bot };
        let sentence = self.view.guidance.as_ref().and_then(|guidance| guidance.sentence(&shell.words));
        Some((icon, sentence.or_else(|| self.view.is_computers_turn().then(|| shell.text("computer-thinking")))?))
    }
}
