//! Settling a dispute from one photograph.

use std::path::PathBuf;

use egui::{Key, Ui};
use sonor_camera::CameraError;
use sonor_session::{KnownSet, Notice, Photo, describe_camera, describe_trouble};

use super::{HouseRules, Screen};
use crate::coaching::what_would_you_play;
use crate::draw::Backdrop;
use crate::job::Job;
use crate::look::{Button, Icon, widgets};
use crate::output::save_document;
use crate::parts::{Mender, Placed, Placer, header};
use crate::shell::Shell;

pub struct PhotoScreen {
    path: PathBuf,
    job: Option<Job<Result<Photo, CameraError>>>,
    shown: Option<Result<(Photo, Backdrop), CameraError>>,
    mender: Mender,
    placer: Option<Placer>,
    /// What was last saved of the set.
    known: KnownSet,
}

impl PhotoScreen {
    pub fn new(shell: &Shell, path: PathBuf) -> Self {
        let (file, rules, board) = (path.clone(), shell.rules().clone(), shell.board());
        let known = board.known.clone();
        let read = move || Ok(Photo::read(sonor_camera::read_photo(&file)?.into(), rules, board));
        Self {
            path,
            job: Some(Job::start(&shell.context, read)),
            shown: None,
            mender: Mender::new(),
            placer: None,
            known,
        }
    }

    /// Has `change` read the photograph again, without holding up the window.
    fn read_again(&mut self, shell: &Shell, change: impl FnOnce(&mut Photo) + Send + 'static) {
        if let Some(Ok((mut photo, _))) = self.shown.take_if(|shown| shown.is_ok()) {
            self.mender = Mender::new();
            self.job = Some(Job::start(&shell.context, move || {
                change(&mut photo);
                Ok(photo)
            }));
        }
    }

    fn buttons(&mut self, ui: &mut Ui, shell: &Shell) {
        let Some(Ok((photo, _))) = &mut self.shown else { return };
        let judged = photo.judged().ok();
        let size = judged.map_or(photo.rules().size, |judged| judged.calibration.size);
        if Button::new(shell.board_size(size)).icon(Icon::Ruler).pressed(ui) {
            shell.push(HouseRules::new(shell));
        }
        let by_hand = Button::new(shell.text("ui-mark-by-hand")).icon(Icon::Crosshair);
        if if judged.is_none() { by_hand.primary() } else { by_hand }.pressed(ui) {
            self.placer = Some(Placer::new(photo.placement()));
        }
        if judged.is_some() && Button::new(shell.text("ui-save-picture")).icon(Icon::Download).pressed(ui) {
            let stem = format!("{} - sonor", self.path.file_stem().unwrap_or_default().to_string_lossy());
            let failed = |error| Notice::CannotWrite(stem.clone().into(), std::io::Error::other(error));
            if let Some(file) = shell.done(photo.jpeg(&shell.words).map_err(failed)) {
                save_document(shell, &stem, "jpg", &file);
            }
        }
        let undo = Button::new(shell.text("ui-undo")).icon_only(Icon::Undo2).key(Key::U);
        if undo.enabled(photo.is_corrected()).pressed(ui) {
            photo.undo();
        }
    }

    fn verdict(&mut self, ui: &mut Ui, shell: &Shell) {
        let Some(Ok((photo, backdrop))) = &mut self.shown else { return };
        let judged = match photo.judged() {
            Ok(judged) => judged,
            Err(trouble) => {
                widgets::warning(ui, describe_trouble(trouble, &shell.words));
                backdrop.paint(ui.painter(), ui.available_rect_before_wrap(), backdrop.whole());
                return;
            }
        };
        let mut forgets = false;
        let correction = self.mender.show(ui, shell, (backdrop, judged, photo.rules()), |ui| {
            if let Some(field) = judged.calibration.field() {
                what_would_you_play(ui, shell, &judged.verdict, &field, photo.rules());
            }
            if !self.known.is_empty() {
                widgets::hint(ui, shell.text("ui-set-known"));
                forgets = Button::new(shell.text("ui-forget-set")).icon(Icon::Trash2).pressed_wide(ui);
            }
        });
        if correction.is_some_and(|correction| !photo.correct(&correction)) {
            shell.notices.mention(shell.text("ui-nothing-there"));
        }
        if forgets {
            photo.forget_set();
        }
        // A drag is saved once, at its end.
        if !ui.input(|input| input.pointer.any_down()) && photo.known_set() != self.known {
            self.known = photo.known_set();
            shell.remember_set(&self.known);
            ui.request_repaint();
        }
    }
}

impl Screen for PhotoScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let Some(read) = Job::take_finished(&mut self.job) {
            self.shown = Some(read.map(|photo| (photo.clone(), Backdrop::new(ui, photo.image()))));
        }
        if let (Some(placer), Some(Ok((photo, backdrop)))) = (&mut self.placer, &self.shown) {
            let placed = placer.show(ui, shell, (backdrop, photo.image()), photo.rules());
            self.placer.take_if(|_| placed.is_some());
            if let Some(Placed::At(placement)) = placed {
                self.read_again(shell, move |photo| photo.mark(placement));
            }
            return;
        }
        let name = self.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if header(ui, &shell.text("ui-back"), &name, |ui| self.buttons(ui, shell)) {
            shell.back();
        }
        let page = ui.available_rect_before_wrap();
        match &self.shown {
            None => widgets::placeholder(ui, page, Icon::ScanSearch, &shell.text("ui-measuring")),
            Some(Err(why)) => widgets::placeholder(ui, page, Icon::ImageOff, &describe_camera(why, &shell.words)),
            Some(Ok(_)) => self.verdict(ui, shell),
        }
    }

    fn uncovered(&mut self, shell: &mut Shell) {
        if matches!(&self.shown, Some(Ok((photo, _))) if photo.rules() != shell.rules()) {
            let rules = shell.rules().clone();
            self.read_again(shell, |photo| photo.judge_by(rules));
        }
    }
}
