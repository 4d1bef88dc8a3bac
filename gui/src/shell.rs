use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::ops::{Deref, DerefMut};

use egui::{Context, ThemePreference};
use sonor_core::BoardSize;
use sonor_session::errand::{Errand, Survey};
use sonor_session::{Application, Backstage, Home, Job, Notice, Overview, Theme};

use crate::Host;
use crate::notices::Notices;
use crate::screens::Screen;

/// Does what was to follow an errand if that is over, and says whether it was.
type Sequel = Box<dyn FnMut(&mut Shell) -> bool>;

/// Where to go once this frame is drawn.
pub enum Go {
    Push(Box<dyn Screen>),
    /// In place of the screen that is on top.
    Replace(Box<dyn Screen>),
    Back,
}

/// What all screens share: the application, and the window around it.
pub struct Shell {
    /// Whatever is changed in its settings is applied and saved at the end of the frame.
    application: Application,
    pub context: Context,
    pub host: Host,
    pub backstage: Backstage,
    pub notices: Notices,
    /// The history, as of the last time that a screen was left.
    pub overview: Overview,
    survey: Option<Job<Overview>>,
    sequels: RefCell<Vec<(TypeId, Sequel)>>,
    way: Cell<Option<Go>>,
}

impl Shell {
    pub fn new(context: Context, home: Home, host: Host) -> Self {
        let (mut application, woken) = (Application::load(home), context.clone());
        application.use_kept_choices();
        let backstage = Backstage::new(application.records.clone(), move || woken.request_repaint());
        let (notices, overview, survey, sequels, way) = Default::default();
        let mut shell = Self { application, context, host, backstage, notices, overview, survey, sequels, way };
        shell.apply_theme();
        shell.survey();
        shell
    }

    /// Has the overview brought up to date.
    pub fn survey(&mut self) {
        self.survey = Some(self.backstage.send(Survey()));
    }

    pub fn is_surveying(&self) -> bool {
        self.survey.is_some()
    }

    /// Has an errand run, and `then` uses its outcome. A second tap while the first is under way does nothing.
    pub fn after<E: Errand>(&self, errand: E, then: impl FnOnce(&mut Self, E::Outcome) + 'static) {
        if self.sequels.borrow().iter().all(|(kind, _)| *kind != TypeId::of::<E>()) {
            let (mut job, mut then) = (Some(self.backstage.send(errand)), Some(then));
            let sequel = move |shell: &mut Self| {
                Job::take_finished(&mut job).and_then(|outcome| then.take().map(|then| then(shell, outcome))).is_some()
            };
            self.sequels.borrow_mut().push((TypeId::of::<E>(), Box::new(sequel)));
        }
    }

    /// Takes in the errands that are over.
    pub fn settle(&mut self) {
        let mut sequels = self.sequels.take();
        sequels.retain_mut(|(_, sequel)| !sequel(self));
        self.sequels.get_mut().append(&mut sequels);
        if let Some(overview) = Job::take_finished(&mut self.survey) {
            self.overview = overview;
            self.context.request_repaint();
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

    /// Leaves the screen that is on top: for the one that it has just pushed, if any.
    pub fn back(&self) {
        self.way.set(Some(if let Some(Go::Push(next)) = self.way.take() { Go::Replace(next) } else { Go::Back }));
    }

    pub fn take_way(&self) -> Option<Go> {
        self.way.take()
    }

    /// Shows a notice for as long as it deserves.
    pub fn tell(&self, notice: &Notice) {
        let text = notice.describe(&self.words);
        if notice.is_passing() { self.notices.mention(text) } else { self.notices.warn(text) }
    }

    /// What the players asked for, or else nothing, and they are told why even if they have been before.
    pub fn done<T>(&self, outcome: Result<T, impl Into<Notice>>) -> Option<T> {
        outcome.map_err(|why| self.notices.answer(why.into().describe(&self.words))).ok()
    }

    /// Saves the settings if they were changed, and shows what the application has to say.
    pub fn end_frame(&mut self) {
        if self.application.remember() {
            self.apply_theme();
        }
        self.records.take_notices().iter().for_each(|notice| self.tell(notice));
        if self.host.lacks_a_voice() {
            self.notices.warn(self.text("ui-no-voice"));
        }
    }

    pub fn apply_theme(&self) {
        self.context.options_mut(|options| options.fallback_theme = egui::Theme::Light);
        self.context.set_theme(match self.settings.theme {
            Theme::System => ThemePreference::System,
            Theme::Light => ThemePreference::Light,
            Theme::Dark => ThemePreference::Dark,
        });
        self.context.request_repaint();
    }
}

impl Deref for Shell {
    type Target = Application;

    fn deref(&self) -> &Application {
        &self.application
    }
}

impl DerefMut for Shell {
    fn deref_mut(&mut self) -> &mut Application {
        &mut self.application
    }
}
