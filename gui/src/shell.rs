use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use egui::{Context, ThemePreference};
use sonor_camera::{Origin, PhoneOptions};
use sonor_core::BoardSize;
use sonor_session::{Application, Home, Notice, Opener, Theme};

use crate::Devices;
use crate::closing::Closing;
use crate::notices::Notices;
use crate::output::Caller;
use crate::screens::Screen;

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
    pub devices: Arc<dyn Devices>,
    pub notices: Notices,
    pub caller: Caller,
    pub closing: Closing,
    way: Cell<Option<Go>>,
}

impl Shell {
    pub fn new(context: Context, home: Home, devices: Arc<dyn Devices>) -> Self {
        let mut application = Application::load(home);
        application.use_kept_choices();
        application.store_for_play();
        let (caller, notices, closing, way) =
            (Caller::new(devices.has_desktop(), &context), Notices::default(), Closing::default(), Cell::default());
        let shell = Self { application, context, devices, notices, caller, closing, way };
        shell.apply_theme();
        shell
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

    pub fn opener(&self, origin: Origin) -> Opener {
        let origin = match origin {
            Origin::Phone(PhoneOptions { address, .. }) => Origin::Phone(self.home.phone(address)),
            origin => origin,
        };
        let (devices, wait_for_others) = (self.devices.clone(), self.closing.so_far());
        Box::new(move || {
            wait_for_others();
            devices.open(&origin)
        })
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
        self.take_notices().iter().for_each(|notice| self.tell(notice));
        if self.caller.lacks_a_voice() {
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

impl Drop for Shell {
    fn drop(&mut self) {
        self.closing.so_far()();
    }
}
