//! A page in a browser. `web/page/` has the other side of each call.

mod cameras;
mod files;
mod mirror;
mod presence;

pub(crate) use cameras::{
    Camera, CameraPicker, PhoneCode, camera_opener, describe_choice, does_camera_face_players, remembered_camera,
    video_opener,
};
use egui::{Context, Ui};
pub(crate) use files::{Chooser, is_photo, save_backup, save_document};
pub(crate) use presence::Presence;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cue::{Cue, SAMPLE_RATE};
use crate::shell::Shell;

pub(crate) const TAKES_PHOTOS: bool = true;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = playSound)]
    fn play_sound(samples: &[f32], rate: u32);
    fn say(language: &str, sentence: &str);
    #[wasm_bindgen(js_name = lacksAVoice)]
    fn lacks_a_voice() -> bool;
    #[wasm_bindgen(js_name = needsATap)]
    fn needs_a_tap() -> bool;
    #[wasm_bindgen(js_name = followScreens)]
    fn follow_screens(is_at_first: bool, language: &str, is_dark: bool);
    #[wasm_bindgen(js_name = isFullScreen)]
    fn full_screen() -> Option<bool>;
    #[wasm_bindgen(js_name = setFullScreen)]
    fn ask_for_full_screen(full: bool);
}

/// The browser around the screens.
pub struct Host(());

#[expect(clippy::unused_self, reason = "a desktop's has the loudspeaker")]
impl Host {
    /// Has the screens described in the page, for screen readers.
    pub fn new(context: &Context) -> Self {
        context.enable_accesskit();
        context.add_plugin(mirror::Mirror::default());
        Self(())
    }

    pub(crate) fn play(&self, cue: Cue) {
        play_sound(&cue.samples(), SAMPLE_RATE.get());
    }

    pub(crate) fn say(&self, language: &str, sentence: &str) {
        say(language, sentence);
    }

    /// Whether a call has just gone unspoken, for want of a voice in its language. It is said once.
    pub(crate) fn lacks_a_voice(&self) -> bool {
        lacks_a_voice()
    }
}

/// Tells the page, once a frame, what it has to match.
pub(crate) fn follow(ui: &Ui, shell: &Shell, is_at_first_screen: bool) {
    follow_screens(is_at_first_screen, shell.words.language().code(), ui.visuals().dark_mode);
    if needs_a_tap() {
        shell.notices.warn(shell.text("ui-tap-for-sound"));
    }
}

/// `None` where a page can't fill the screen, as on an iPhone.
pub(crate) fn is_full_screen(_: &Ui) -> Option<bool> {
    full_screen()
}

pub(crate) fn set_full_screen(_: &Ui, full: bool) {
    ask_for_full_screen(full);
}
