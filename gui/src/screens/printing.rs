//! Making a board.

use egui::Ui;
use sonor_core::{Game, Piece, PieceId, Side};
use sonor_report::print::{self, Paper};

use super::{HouseRules, Screen};
use crate::draw::Canvas;
use crate::host::save_document;
use crate::look::{BODY, Button, Icon, Palette, widgets};
use crate::parts::plain_header;
use crate::shell::Shell;

#[derive(Default)]
pub struct Printing {
    paper: Paper,
}

impl Screen for Printing {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        plain_header(ui, shell, &shell.text("ui-print"));
        let (preview, panel) = widgets::beside(ui, ui.available_rect_before_wrap(), 520.0, 0.72);
        let rules = shell.rules().clone();
        let canvas = Canvas::above(ui, preview, rules.size);
        canvas.field(rules.size, Some(rules.field().lines));
        for side in Side::BOTH {
            for (number, centre) in (1..).zip(rules.opening(side)) {
                canvas.piece(&Piece::new(PieceId { side, number }, centre, rules.diameter(side), 0.0));
            }
        }
        widgets::filled_card(ui, panel, "printing", |ui| {
            if rules.game == Game::Floor {
                return widgets::remark(ui, Icon::Info, Palette::of(ui).doubt, shell.text("print-floor"));
            }
            ui.label(shell.text("ui-print-what"));
            if Button::new(shell.board_size(rules.size)).icon(Icon::Ruler).pressed(ui) {
                shell.push(HouseRules::new(shell));
            }
            widgets::title(ui, shell.text("ui-paper"), BODY + 1.0);
            widgets::choice(ui, &mut self.paper, Paper::ALL.map(|paper| (paper, paper.to_string())));
            if Button::new(shell.text("ui-save-pdf")).icon(Icon::Printer).primary().pressed_wide(ui)
                && let Some(pdf) = print::pdf(&rules, self.paper, &shell.words)
            {
                save_document(shell, &format!("sonor-board-{}", self.paper), "pdf", &pdf);
            }
            widgets::remark(
                ui,
                Icon::Lightbulb,
                Palette::of(ui).doubt,
                print::advice(&rules, self.paper, &shell.words),
            );
        });
    }
}
