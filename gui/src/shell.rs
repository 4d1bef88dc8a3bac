use std::cell::Cell;
use std::sync::Arc;

use egui::{Context, ThemePreference};
use sonor_calibration::StoredLens;
use sonor_camera::Origin;
use sonor_core::{BoardSize, Game, Ruleset};
use sonor_report::Words;
use sonor_session::{
    Board, Home, Lenses, Medium, Opener, Rulebook, Settings, SettingsFile, Setup, Store, StoreError, Theme,
};

use crate::Devices;
use crate::closing::Closing;
use crate::notices::Notices;
use crate::output::Caller;
use crate::screens::Screen;

/// Where to go once this frame is drawn.
pub enum Go {
    Push(Box<dyn Screen>),
    Back,
}

/// What all screens share.
pub struct Shell {
    pub context: Context,
    pub home: Home,
    pub devices: Arc<dyn Devices>,
    /// Whatever is changed here is applied and saved at the end of the frame.
    pub settings: Settings,
    pub words: Words,
    pub store: Option<Store>,
    /// Why there is no store.
    pub store_error: Option<StoreError>,
    pub notices: Notices,
    pub caller: Caller,
    pub closing: Closing,
    /// For the table and for the floor.
    rules: [Ruleset; 2],
    lens: Option<StoredLens>,
    saved: Settings,
    way: Cell<Option<Go>>,
}

impl Shell {
    pub fn new(context: Context, home: Home, devices: Arc<dyn Devices>) -> Self {
        let file = SettingsFile::new(&home);
        let ((settings, problems), mut notices) = (file.load(), Notices::default());
        let words = settings.words();
        problems.iter().take(1).for_each(|problem| notices.warn(file.describe(problem, &words)));
        let rules = [Ruleset::default(), Ruleset::floor()].map(|printed| {
            let kept = Rulebook::new(&home).in_force(printed.game);
            kept.inspect_err(|error| notices.warn(error.describe(&words))).ok().flatten().unwrap_or(printed)
        });
        let lens = (!settings.lens.is_empty()).then(|| Lenses::new(&home).find(&settings.lens));
        let lens = lens.and_then(|lens| lens.inspect_err(|error| notices.warn(error.describe(&words))).ok());
        let store = Store::open_for_play(&home);
        if let Err(error) = store.clone().and_then(|store| store.check_alone()) {
            notices.warn(error.describe(&words));
        }
        apply_theme(&context, settings.theme);
        Self {
            caller: Caller::new(devices.has_desktop()),
            saved: settings.clone(),
            rules,
            lens,
            store_error: store.clone().err(),
            // In a read-only folder the history can still be looked at.
            store: store.or_else(|_| Store::open(&home)).ok(),
            closing: Closing::default(),
            way: Cell::default(),
            context,
            home,
            devices,
            settings,
            words,
            notices,
        }
    }

    /// The message with this key.
    pub fn text(&self, key: &str) -> String {
        self.words.get(key)
    }

    /// The message with this key, about someone or something called `name`.
    pub fn about(&self, key: &str, name: &str) -> String {
        self.words.with(key, &[("name", name.to_owned().into())])
    }

    /// "30 × 42 cm".
    pub fn board_size(&self, size: BoardSize) -> String {
        self.about("ui-board-size", &[size.width, size.length].map(|side| self.words.number(side)).join(" × "))
    }

    pub fn push(&self, screen: impl Screen + 'static) {
        self.way.set(Some(Go::Push(Box::new(screen))));
    }

    pub fn back(&self) {
        self.way.set(Some(Go::Back));
    }

    pub fn take_way(&self) -> Option<Go> {
        self.way.take()
    }

    /// The rules for the next match.
    pub fn rules(&self) -> &Ruleset {
        self.rules_of(self.settings.game)
    }

    pub fn rules_of(&self, game: Game) -> &Ruleset {
        &self.rules[usize::from(game == Game::Floor)]
    }

    /// Those rules, and whoever played by them last.
    pub fn next_match(&self, medium: Medium) -> Setup {
        let names = if self.settings.game == Game::Floor { &self.settings.teams } else { &self.settings.players };
        Setup::new(self.rules().clone(), names, medium)
    }

    pub fn set_rules(&mut self, rules: Ruleset) {
        if let Err(error) = Rulebook::new(&self.home).put_in_force(&rules) {
            self.notices.warn(error.describe(&self.words));
        }
        if rules.size != self.rules().size {
            self.settings.placement = None;
        }
        self.settings.game = rules.game;
        self.rules[usize::from(self.settings.game == Game::Floor)] = rules;
    }

    pub fn remember_names(&mut self, game: Game, names: &[String; 2]) {
        let kept = if game == Game::Floor { &mut self.settings.teams } else { &mut self.settings.players };
        kept.clone_from(names);
    }

    /// The lens from the settings, with which to look for a board.
    pub fn board(&self) -> Board {
        Board { lens: self.lens, ..Board::default() }
    }

    /// The camera that was used last time.
    pub fn remembered_camera(&self) -> Option<Origin> {
        Origin::from_typed(self.settings.camera.as_ref()).ok().filter(|_| !self.settings.camera.is_empty())
    }

    pub fn opener(&self, origin: Origin) -> Opener {
        let origin = if let Origin::Phone(_) = origin { Origin::Phone(self.home.phone(None)) } else { origin };
        let (devices, wait_for_others) = (self.devices.clone(), self.closing.so_far());
        Box::new(move || {
            wait_for_others();
            devices.open(&origin)
        })
    }

    /// Reads or changes the history, and says so if that fails.
    pub fn stored<T>(&mut self, work: impl FnOnce(&Store) -> Result<T, StoreError>) -> Option<T> {
        work(self.store.as_ref()?).inspect_err(|error| self.notices.warn(error.describe(&self.words))).ok()
    }

    /// Applies and saves the settings, if they were changed.
    pub fn remember(&mut self, context: &Context) {
        if self.settings == self.saved {
            return;
        }
        self.words = self.settings.words();
        apply_theme(context, self.settings.theme);
        let file = SettingsFile::new(&self.home);
        if let Err(problem) = file.save(&self.saved, &self.settings) {
            self.notices.warn(file.describe(&problem, &self.words));
        }
        self.saved = self.settings.clone();
        context.request_repaint();
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        self.closing.so_far()();
    }
}

fn apply_theme(context: &Context, theme: Theme) {
    context.options_mut(|options| options.fallback_theme = egui::Theme::Light);
    context.set_theme(match theme {
        Theme::System => ThemePreference::System,
        Theme::Light => ThemePreference::Light,
        Theme::Dark => ThemePreference::Dark,
    });
}
