//! The settings.

use egui::Ui;
use sonor_report::Language;
use sonor_session::{KnownSet, Theme};

use super::Screen;
use crate::host;
use crate::look::{BODY, GAP, Shape, widgets};
use crate::parts::{forget_set_button, plain_header};
use crate::shell::Shell;

pub struct Preferences;

impl Preferences {
    /// Those that are also at hand during a match.
    pub fn switches(ui: &mut Ui, shell: &mut Shell) {
        let (words, settings) = (shell.words.clone(), &mut shell.settings);
        for (on, key) in [
            (&mut settings.sounds, "ui-sounds"),
            (&mut settings.speech, "ui-speech"),
            (&mut settings.learners_aid, "ui-learners-aid"),
        ] {
            widgets::switch(ui, on, &words.get(key));
        }
    }

    fn appearance(ui: &mut Ui, shell: &mut Shell) {
        widgets::title(ui, shell.text("ui-language"), BODY + 1.0);
        let languages = Language::all().into_iter().map(|language| (Some(language), language.name()));
        let system = (None, shell.text("ui-language-system"));
        widgets::choice(ui, &mut shell.settings.language, [system].into_iter().chain(languages));
        ui.add_space(GAP);
        widgets::title(ui, shell.text("ui-theme"), BODY + 1.0);
        let themes =
            [(Theme::System, "ui-theme-system"), (Theme::Light, "ui-theme-light"), (Theme::Dark, "ui-theme-dark")];
        let themes = themes.map(|(theme, key)| (theme, shell.text(key)));
        widgets::choice(ui, &mut shell.settings.theme, themes);
        ui.add_space(GAP);
        if let Some(mut full) = host::is_full_screen(ui)
            && widgets::switch(ui, &mut full, &shell.text("ui-full-screen"))
        {
            host::set_full_screen(ui, full);
        }
    }

    fn play_and_privacy(ui: &mut Ui, shell: &mut Shell) {
        widgets::title(ui, shell.text("ui-during-play"), BODY + 1.0);
        Self::switches(ui, shell);
        widgets::hint(ui, shell.text("ui-learners-aid-detail"));
        ui.add_space(GAP);
        widgets::title(ui, shell.text("ui-privacy-title"), BODY + 1.0);
        ui.small(shell.about("ui-privacy", &shell.home.data_dir().display().to_string()));
        if forget_set_button(ui, shell) {
            shell.remember_set(&KnownSet::default());
            shell.notices.succeeded(shell.text("ui-set-forgotten"), None);
        }
    }
}

impl Screen for Preferences {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        plain_header(ui, shell, &shell.text("ui-settings"));
        let page = ui.available_rect_before_wrap();
        if Shape::of(ui) == Shape::Upright {
            return widgets::filled_card(ui, page, "all", |ui| {
                Self::appearance(ui, shell);
                Self::play_and_privacy(ui, shell);
            });
        }
        let (left, right) = widgets::halves(ui, page);
        widgets::filled_card(ui, left, "appearance", |ui| Self::appearance(ui, shell));
        widgets::filled_card(ui, right, "play", |ui| Self::play_and_privacy(ui, shell));
    }
}
