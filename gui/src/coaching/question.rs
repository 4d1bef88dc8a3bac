//! "What would you play?", asked of a photograph.

use egui::Ui;
use sonor_coach::Advice;
use sonor_core::{Field, Game, Position, Ruleset, Side, Unplayable, Verdict};
use sonor_session::errand::AdviseBoth;

use super::board_and_panel;
use crate::draw::Canvas;
use crate::look::{Button, Icon, Palette, widgets};
use crate::parts::plain_header;
use crate::screens::Screen;
use crate::shell::Shell;
use sonor_session::Job;

/// Shows the button that asks it, if the photograph is of a game that the coach knows.
pub fn what_would_you_play(ui: &mut Ui, shell: &Shell, verdict: &Verdict, field: &Field, rules: &Ruleset) {
    if rules.game == Game::Table && Button::new(shell.text("question-ask")).icon(Icon::Lightbulb).pressed(ui) {
        let ask = || shell.backstage.send(AdviseBoth(rules.clone(), *field, verdict.clone()));
        let position = Position::in_photo(rules, field, verdict, Side::Fugitive);
        shell.push(Question { job: position.is_ok().then(ask), position, side: Side::Fugitive, answers: None });
    }
}

struct Question {
    position: Result<Position, Unplayable>,
    /// A photograph doesn't show whose turn it is.
    side: Side,
    job: Option<Job<Option<[Advice; 2]>>>,
    answers: Option<[Advice; 2]>,
}

impl Screen for Question {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let Some(answers) = Job::take_finished(&mut self.job) {
            self.answers = answers;
        }
        plain_header(ui, shell, &shell.text("question-ask"));
        let position = match &self.position {
            Ok(position) => position,
            Err(why) => return widgets::warning(ui, shell.words.unplayable(*why)),
        };
        let (board, panel) = board_and_panel(ui, 190.0);
        let (canvas, pieces) = (Canvas::above(ui, board, position.field().size), position.pieces());
        canvas.field(position.field().size, Some(position.field().lines));
        for piece in &pieces {
            canvas.piece(piece);
        }
        let advice = self.answers.as_ref().map(|answers| &answers[self.side as usize]);
        for step in advice.iter().flat_map(|advice| &advice.steps) {
            let is_key = advice.and_then(|advice| advice.reason).is_some_and(|(key, _)| key == *step);
            let piece = pieces.iter().filter(|piece| piece.id == step.piece);
            piece.for_each(|piece| canvas.step(piece, step.to, canvas.palette.good, if is_key { 4.0 } else { 1.8 }));
        }
        widgets::scrolling(ui, panel, "answer", |ui| {
            let sides = [(Side::Fugitive, "question-fugitives"), (Side::Pursuer, "question-pursuer")];
            widgets::choice(ui, &mut self.side, sides.map(|(side, key)| (side, shell.text(key))));
            let Some(advice) = advice else { return drop(widgets::hint(ui, shell.text("question-thinking"))) };
            let reason = advice.reason.map(|(step, reason)| shell.words.reason(step.piece, reason));
            widgets::remark(
                ui,
                Icon::Lightbulb,
                Palette::of(ui).good,
                reason.unwrap_or_else(|| shell.text("advice-pass")),
            );
            widgets::hint(ui, shell.words.expected_points(advice.expected_points));
        });
    }
}
