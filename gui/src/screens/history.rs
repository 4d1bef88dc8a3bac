//! Past matches, and each player's record.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Label, RichText, ScrollArea, Ui};
use sonor_session::{PlayerRecord, Summary};

use super::choosing::Chooser;
use super::{Replay, Screen};
use crate::look::{BODY, Button, GAP, HEADING, Icon, LARGE, Palette, SMALL, bold, widgets};
use crate::output::save_backup;
use crate::parts::header;
use crate::shell::Shell;
use crate::table::Table;

const ROW_HEIGHT: f32 = 76.0;

pub struct History {
    matches: Vec<Summary>,
    records: Vec<PlayerRecord>,
    /// The match whose deletion awaits a yes.
    doomed: Option<Summary>,
    /// Why there is no history to show.
    trouble: Option<String>,
    chooser: Chooser,
}

impl History {
    pub fn new(shell: &Shell) -> Self {
        let listed = shell.matches().map_err(|why| why.describe(&shell.words));
        let (trouble, matches) = (listed.as_ref().err().cloned(), listed.unwrap_or_default());
        Self { records: PlayerRecord::of_all(&matches), matches, doomed: None, trouble, chooser: Chooser::new(import) }
    }

    pub fn resume(shell: &Shell, summary: &Summary) {
        if let Some(session) = shell.done(shell.resume(Some(summary.id))) {
            shell.push(Table::resumed(shell, session));
        }
    }

    fn row(&mut self, ui: &mut Ui, shell: &Shell, summary: &Summary) {
        widgets::card(ui).inner_margin(egui::Margin::symmetric(14, 15)).show(ui, |ui| {
            widgets::row(ui, |ui| {
                widgets::from_right(ui, |ui| {
                    if Button::new(shell.text("ui-delete")).icon_only(Icon::Trash2).pressed(ui) {
                        self.doomed = Some(summary.clone());
                    }
                    if Button::new(shell.text("ui-replay")).icon(Icon::Play).pressed(ui)
                        && let Some(game) = shell.done(shell.stored_match(Some(summary.id)))
                    {
                        shell.push(Replay::of_stored(Arc::new(game)));
                    }
                    if summary.is_resumable()
                        && Button::new(shell.text("ui-go-on")).icon_only(Icon::StepForward).pressed(ui)
                    {
                        Self::resume(shell, summary);
                    }
                    let words = &shell.words;
                    let detail = format!("{} · {} · {}", summary.result(words), summary.played, summary.kind(words));
                    widgets::within(ui, ui.available_rect_before_wrap().expand2(egui::vec2(0.0, 4.0)), |ui| {
                        ui.spacing_mut().item_spacing.y = 1.0;
                        ui.add(Label::new(RichText::new(summary.score_line(words)).font(bold(LARGE))).truncate());
                        ui.add(
                            Label::new(RichText::new(detail).size(SMALL).color(Palette::of(ui).faint_ink)).truncate(),
                        );
                    });
                });
            });
        });
    }

    fn records(&self, ui: &mut Ui, shell: &Shell) {
        widgets::title(ui, shell.text("ui-records"), LARGE);
        if self.records.is_empty() {
            widgets::hint(ui, shell.text("ui-records-empty"));
        }
        for record in &self.records {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(RichText::new(&record.name).font(bold(BODY))).truncate());
            widgets::hint(ui, record.describe(&shell.words));
            ui.add_space(GAP);
        }
    }

    fn confirm_deletion(&mut self, ui: &Ui, shell: &Shell) {
        let Some(doomed) = self.doomed.clone() else { return };
        let ((delete, keep), dismissed) = widgets::dialog(ui, "delete", 520.0, |ui| {
            widgets::title(ui, shell.text("ui-delete-title"), HEADING - 2.0);
            ui.label(shell.about("ui-delete-what", &doomed.score_line(&shell.words)));
            let width = widgets::share(ui, 2);
            widgets::row(ui, |ui| {
                let keep = Button::new(shell.text("ui-keep")).width(width).pressed(ui);
                (Button::new(shell.text("ui-delete-yes")).icon(Icon::Trash2).primary().width(width).pressed(ui), keep)
            })
        });
        if delete {
            shell.done(shell.store().and_then(|store| store.delete(doomed.id)));
            *self = Self::new(shell);
        }
        self.doomed.take_if(|_| keep || dismissed);
    }
}

impl Screen for History {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let left = header(ui, &shell.text("ui-back"), &shell.text("ui-history"), |ui| {
            if Button::new(shell.text("ui-import")).icon(Icon::Upload).enabled(!self.chooser.is_open()).pressed(ui) {
                self.chooser.open(shell, "ui-import");
            }
            if Button::new(shell.text("ui-backup")).icon(Icon::Download).pressed(ui) {
                save_backup(shell);
            }
        });
        if left {
            shell.back();
        }
        if self.chooser.follow(shell) {
            *self = Self::new(shell);
        }
        let page = ui.available_rect_before_wrap();
        if self.matches.is_empty() {
            let why = self.trouble.clone().unwrap_or_else(|| shell.text("history-empty"));
            return widgets::placeholder(ui, page, Icon::History, &why);
        }
        let (list, records) = widgets::cut_right(page, 290.0);
        widgets::within(ui, list, |ui| {
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, self.matches.len(), |ui, rows| {
                for index in rows {
                    let summary = self.matches[index].clone();
                    ui.push_id(summary.id, |ui| self.row(ui, shell, &summary));
                }
            });
        });
        widgets::filled_card(ui, records, "records", |ui| self.records(ui, shell));
        self.confirm_deletion(ui, shell);
    }

    fn uncovered(&mut self, shell: &mut Shell) {
        *self = Self::new(shell);
    }
}

#[expect(clippy::needless_pass_by_value, reason = "a chooser hands its file over")]
fn import(shell: &mut Shell, path: PathBuf) {
    let merged = shell.import_from(&path);
    if let Some(merged) = shell.done(merged) {
        shell.use_kept_choices();
        shell.apply_theme();
        shell.notices.succeeded(merged.describe(&shell.words), None);
    }
}
