//! Past matches, and each player's record.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Label, RichText, ScrollArea, Ui};
use sonor_session::Summary;
use sonor_session::errand::{BackUp, Delete, Fetch, FetchUnfinished, Import};

use super::{Replay, Screen};
use crate::host::{Chooser, Wanted, save_backup};
use crate::look::{BODY, Button, GAP, Icon, LARGE, Palette, SMALL, Shape, bold, is_small, widgets};
use crate::parts::{ask_to_delete, header};
use crate::shell::Shell;
use crate::table::Table;

const ROW_HEIGHT: f32 = 76.0;

pub struct History {
    /// The match whose deletion awaits a yes.
    doomed: Option<Summary>,
    chooser: Chooser,
}

impl History {
    pub fn new(shell: &Shell) -> Self {
        shell.overview.damaged.iter().for_each(|notice| shell.tell(notice));
        Self { doomed: None, chooser: Chooser::new(import) }
    }

    pub fn resume(shell: &Shell, summary: &Summary) {
        shell.after(FetchUnfinished(Some(summary.id)), |shell, game| {
            shell.done(game).into_iter().for_each(|game| shell.push(Table::resumed(shell, game)));
        });
    }

    fn row(&mut self, ui: &mut Ui, shell: &Shell, summary: &Summary) {
        let is_small = is_small(ui);
        let margin = if is_small { egui::Margin::symmetric(8, 15) } else { egui::Margin::symmetric(14, 15) };
        widgets::card(ui).inner_margin(margin).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = if is_small { 4.0 } else { GAP };
            widgets::row(ui, |ui| {
                widgets::from_right(ui, |ui| {
                    self.buttons(ui, shell, summary);
                    let (words, ink) = (&shell.words, Palette::of(ui).faint_ink);
                    let detail = format!("{} · {} · {}", summary.result(words), summary.played, summary.kind(words));
                    let room =
                        ui.available_rect_before_wrap().expand2(egui::vec2(0.0, if is_small { 12.0 } else { 4.0 }));
                    if is_small {
                        let (score, rest) = room.split_top_bottom_at_fraction(0.47);
                        widgets::fitted(ui, score, &summary.score_line(words), SMALL + 1.0, Palette::of(ui).ink);
                        return widgets::fitted(ui, rest, &detail, 12.0, ink);
                    }
                    widgets::within(ui, room, |ui| {
                        ui.spacing_mut().item_spacing.y = 1.0;
                        ui.add(Label::new(RichText::new(summary.score_line(words)).font(bold(LARGE))).truncate());
                        ui.add(Label::new(RichText::new(detail).size(SMALL).color(ink)).truncate());
                    });
                });
            });
        });
    }

    fn buttons(&mut self, ui: &mut Ui, shell: &Shell, summary: &Summary) {
        if Button::new(shell.text("ui-delete")).icon_only(Icon::Trash2).pressed(ui) {
            self.doomed = Some(summary.clone());
        }
        let replay = Button::new(shell.text("ui-replay"));
        if if is_small(ui) { replay.icon_only(Icon::Play) } else { replay.icon(Icon::Play) }.pressed(ui) {
            shell.after(Fetch(summary.id), |shell, game| {
                shell.done(game).into_iter().for_each(|game| shell.push(Replay::of_stored(Arc::new(game))));
            });
        }
        if summary.is_resumable() && Button::new(shell.text("ui-go-on")).icon_only(Icon::StepForward).pressed(ui) {
            Self::resume(shell, summary);
        }
    }

    fn records(ui: &mut Ui, shell: &Shell) {
        let records = &shell.overview.players;
        widgets::title(ui, shell.text("ui-records"), LARGE);
        if records.is_empty() {
            widgets::hint(ui, shell.text("ui-records-empty"));
        }
        for record in records {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(RichText::new(&record.name).font(bold(BODY))).truncate());
            widgets::hint(ui, record.describe(&shell.words));
            ui.add_space(GAP);
        }
    }

    fn confirm_deletion(&mut self, ui: &Ui, shell: &Shell) {
        let Some(doomed) = self.doomed.clone() else { return };
        let what = shell.about("ui-delete-what", &doomed.score_line(&shell.words));
        let answer = ask_to_delete(ui, shell, "ui-delete-title", what);
        if answer == Some(true) {
            shell.after(Delete(doomed.id), |shell, deleted| {
                shell.done(deleted);
                shell.survey();
            });
        }
        self.doomed.take_if(|_| answer.is_some());
    }
}

impl Screen for History {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let left = header(ui, shell, &shell.text("ui-history"), |ui| {
            if Button::new(shell.text("ui-import")).terse(Icon::Upload).enabled(!self.chooser.is_open()).pressed(ui) {
                self.chooser.open(shell, Wanted::Backup);
            }
            if Button::new(shell.text("ui-backup")).terse(Icon::Download).pressed(ui) {
                shell.after(BackUp(shell.kept_files()), |shell, backup| {
                    shell.done(backup).inspect(|backup| save_backup(shell, backup));
                });
            }
        });
        if left {
            shell.back();
        }
        self.chooser.follow(shell);
        let (page, matches) = (ui.available_rect_before_wrap(), &shell.overview.matches);
        if matches.is_empty() {
            let why = shell.overview.trouble.as_ref().map(|why| why.describe(&shell.words));
            return widgets::placeholder(ui, page, Icon::History, &why.unwrap_or_else(|| shell.text("history-empty")));
        }
        let (list, records) = widgets::beside(ui, page, if Shape::of(ui) == Shape::Low { 210.0 } else { 290.0 }, 0.27);
        widgets::within(ui, list, |ui| {
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, matches.len(), |ui, rows| {
                for summary in &matches[rows] {
                    ui.push_id(summary.id, |ui| self.row(ui, shell, summary));
                }
            });
        });
        widgets::filled_card(ui, records, "records", |ui| Self::records(ui, shell));
        self.confirm_deletion(ui, shell);
    }
}

fn import(shell: &mut Shell, path: PathBuf) {
    shell.after(Import(path), |shell, imported| {
        let Some(imported) = shell.done(imported) else { return };
        let merged = shell.take_files(imported);
        shell.use_kept_choices();
        shell.apply_theme();
        shell.survey();
        shell.notices.succeeded(merged.describe(&shell.words), None);
    });
}
