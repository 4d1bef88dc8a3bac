//! The screen on which a match is set up, played and disputed.

mod banner;
mod computer;
mod controls;
mod eye;
mod interval;
mod menu;
mod overlay;
mod playing;
mod setting_up;
mod stepper;
mod values;

use std::path::PathBuf;

use egui::Ui;
use sonor_core::{Decision, Event, Game, Phase, Side};
use sonor_session::{
    Board, Command, Demo, Live, Match, Medium, News, Notice, Opening, Prompter, Setup, Signal, View, describe_camera,
};

use crate::coaching::Pace;
use crate::draw::LiveBackdrop;
use crate::host::{self, Camera, CameraPicker, PhoneCode, Presence};
use crate::parts::Names;
use crate::screens::Screen;
use crate::shell::Shell;
use overlay::Overlay;
pub use stepper::Stepper;

/// Where the steps come from.
#[derive(Clone, PartialEq)]
enum Input {
    /// A camera that is still to be chosen.
    Unchosen,
    Camera(Camera),
    /// A video or the demo.
    Film,
    /// The players' taps.
    Screen,
}

pub struct Table {
    live: Live,
    view: View,
    input: Input,
    overlay: Option<Overlay>,
    /// Whether the first half's set-up is still showing.
    setting_up: bool,
    /// Whether the scoreboard fills the window, to be read across a hall.
    hall: bool,
    names: Names,
    /// Where a video's slider is being held, in seconds.
    seeking: Option<f64>,
    picture: LiveBackdrop,
    phone: PhoneCode,
    stepper: Stepper,
    pace: Pace,
    prompter: Prompter,
    presence: Presence,
    /// Whether the camera, and with it the screen, looks at the players.
    faces_players: bool,
}

impl Table {
    /// A new match through the camera that was used last, or else through one that is chosen first.
    pub fn with_camera(shell: &Shell) -> Self {
        let mut table = Self::new(shell, shell.opening(shell.next_match(Medium::Camera)));
        table.setting_up = true;
        table.use_last_camera(shell);
        table
    }

    /// A new match that begins once the players have said who they are.
    pub fn on_screen(shell: &Shell) -> Self {
        let mut table = Self::new(shell, shell.opening(shell.next_match(Medium::Screen)));
        (table.input, table.overlay, table.hall) = (Input::Screen, Some(Overlay::Players), false);
        table
    }

    pub fn resumed(shell: &Shell, game: Match) -> Self {
        let setup = game.setup.clone();
        let mut table = Self::new(shell, Opening::resumed(game));
        match (setup.medium, setup.film.and_then(|film| film.path)) {
            (_, Some(path)) => table.use_video(shell, path),
            (Medium::Camera, _) => table.use_last_camera(shell),
            _ => table.use_screen(),
        }
        table
    }

    pub fn video(shell: &Shell, opening: Opening, path: PathBuf) -> Self {
        let table = Self::new(shell, opening);
        table.use_video(shell, path);
        table
    }

    pub fn demo(shell: &Shell, floor: bool, seed: Option<u64>) -> Self {
        let demo = Demo::new(floor, seed);
        let table = Self::new(shell, shell.opening(demo.setup()));
        table.send(Command::WatchDemo { floor, seed });
        table
    }

    fn new(shell: &Shell, opening: Opening) -> Self {
        let live = shell.backstage.start(opening);
        let (_, view) = live.look();
        Self {
            live,
            input: Input::Film,
            overlay: None,
            setting_up: false,
            hall: view.game.setup.rules.game == Game::Floor,
            names: Names::new(shell, view.game.setup.rules.game, view.names_to_edit.clone()),
            seeking: None,
            picture: LiveBackdrop::default(),
            phone: PhoneCode::default(),
            stepper: Stepper::default(),
            pace: Pace::default(),
            prompter: Prompter::default(),
            presence: Presence::default(),
            faces_players: false,
            view,
        }
    }

    fn send(&self, command: Command) {
        self.live.send(command);
    }

    fn decide(&self, decision: Decision) {
        self.send(Command::Decide(decision));
    }

    /// The message with this key, or in the floor game its twin that ends in `-floor`.
    fn text_for_game(&self, shell: &Shell, key: &str) -> String {
        if self.view.game.setup.rules.game == Game::Floor {
            shell.text(&format!("{key}-floor"))
        } else {
            shell.text(key)
        }
    }

    fn use_last_camera(&mut self, shell: &Shell) {
        self.input = Input::Unchosen;
        match host::remembered_camera(shell) {
            Some(camera) => self.use_camera(shell, camera),
            None => self.choose_camera(shell),
        }
    }

    /// The present camera is let go meanwhile, so that it can show its preview.
    fn choose_camera(&mut self, shell: &Shell) {
        self.send(Command::StopWatching);
        self.overlay = Some(Overlay::Cameras(CameraPicker::new(shell)));
    }

    fn use_camera(&mut self, shell: &Shell, camera: Camera) {
        // The previews must be closing before the opener is made, for it waits for them.
        self.overlay = None;
        let board = Board { remembered: shell.settings.placement, ..shell.board() };
        self.send(Command::Watch(host::camera_opener(shell, camera.clone()), Box::new(board)));
        self.input = Input::Camera(camera);
    }

    fn use_screen(&mut self) {
        self.send(Command::StopWatching);
        if self.view.game.state.phase() == Phase::SettingUp {
            self.send(Command::StartHalf);
        }
        (self.input, self.overlay, self.setting_up, self.hall) = (Input::Screen, None, false, false);
    }

    fn use_video(&self, shell: &Shell, path: PathBuf) {
        self.send(Command::Hurry(true));
        self.send(Command::Watch(host::video_opener(shell, path), Box::new(shell.board())));
    }

    /// Leaves the screen, with a word if some of the match is in no history.
    fn leave(&self, shell: &Shell) {
        if self.view.unsaved > 0 {
            shell.tell(&Notice::Unsaved(self.view.unsaved));
        }
        shell.back();
    }

    /// Begins another match with `command`.
    fn restart(&self, command: Command) {
        self.send(command);
        if self.input == Input::Screen {
            self.send(Command::StartHalf);
        }
    }

    /// Says aloud why the referee can't follow, and on the phone if that is the camera.
    fn complain(&self, shell: &Shell, sentence: &str) {
        if let Some(phone) = &self.view.phone {
            phone.show(&self.view.game.score_line(&shell.words), sentence);
        }
        if !self.view.hurrying {
            shell.alert(sentence);
        }
    }

    /// Tells the players what is new, for their eyes are on the board.
    fn call_out(&self, shell: &Shell, events: &[Event], before: &View) {
        let (view, words) = (&self.view, &shell.words);
        let guidance = self.new_guidance(shell, before);
        if (!events.is_empty() || guidance.is_some()) && !view.hurrying {
            // Children on the floor can't see whose step it is.
            let is_news =
                |side: &Side| view.game.setup.rules.game == Game::Floor && Some(*side) != before.game.state.turn();
            let turn = view.game.state.turn().filter(is_news).map(|side| {
                words.get(if side == Side::Fugitive { "ui-turn-fugitives-floor" } else { "ui-turn-pursuers-floor" })
            });
            shell.call(events, &view.game, guidance.clone().or(turn));
        }
        if let (Signal::Running, Signal::Interrupted(why) | Signal::Failed(why)) = (&before.signal, &view.signal) {
            shell.alert(&describe_camera(why, words));
        }
        if let Some(phone) = view.phone.as_ref().filter(|_| !events.is_empty() || view.signal != before.signal) {
            view.game.tell(phone, events, words);
        }
        if let Some((phone, sentence)) = view.phone.as_ref().zip(guidance) {
            phone.show(&view.game.score_line(words), &sentence);
        }
    }
}

impl Screen for Table {
    fn tick(&mut self, shell: &mut Shell) {
        let (news, view) = self.live.look();
        if self.live.has_crashed() {
            shell.notices.warn(shell.text("ui-referee-stopped"));
        }
        let (before, mut events) = (std::mem::replace(&mut self.view, view), Vec::new());
        for item in news {
            match item {
                News::Event(event) => events.push(*event),
                // The banner shows it for as long as it lasts.
                News::Notice(Notice::Obstructed(why)) => self.complain(shell, &why.describe(&shell.words)),
                News::Notice(notice) => shell.tell(&notice),
            }
        }
        self.call_out(shell, &events, &before);
        if matches!(self.input, Input::Camera(_))
            && let Some(sentence) = self.prompter.prompt(&self.view, &shell.words)
        {
            shell.say(&sentence);
        }
        self.presence.follow(shell, &self.view, &events);
        self.let_computer_step(shell);
        let faces_players = host::does_camera_face_players();
        if faces_players != std::mem::replace(&mut self.faces_players, faces_players) {
            self.hall = faces_players || self.view.game.setup.rules.game == Game::Floor;
        }

        let (game, typing) = (&self.view.game, shell.context.text_edit_focused());
        if game.setup.rules.game != before.game.setup.rules.game {
            self.hall = game.setup.rules.game == Game::Floor;
            self.names = Names::new(shell, game.setup.rules.game, self.view.names_to_edit.clone());
        }
        if !typing && self.view.names_to_edit != before.names_to_edit {
            self.names.typed.clone_from(&self.view.names_to_edit);
        }
        if !typing && game.setup.medium.is_live() && game.setup.computer.is_none() {
            shell.remember_names(game.setup.rules.game, &game.setup.names);
        }
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.overlay.as_ref().is_none_or(Overlay::is_dialog) {
            if self.setting_up { self.show_setting_up(ui, shell) } else { self.show_playing(ui, shell) }
        }
        self.show_overlay(ui, shell);
    }

    /// The board's size or ruling may have been changed meanwhile.
    fn uncovered(&mut self, shell: &mut Shell) {
        let (game, board) = (&self.view.game, shell.board());
        let is_resized = board.is_size_assumed(shell.rules()) != self.view.sight.assumed_size.is_some();
        if self.setting_up && !game.has_steps() && (is_resized || *shell.rules() != game.setup.rules) {
            self.send(Command::Recall(board.known));
            let against_computer = game.setup.computer.filter(|_| shell.rules().game == Game::Table);
            let setup = against_computer.map(|_| Setup { rules: shell.rules().clone(), ..game.setup.clone() });
            self.restart(Command::Restart(setup.unwrap_or_else(|| shell.next_match(Medium::Camera))));
        }
    }
}
