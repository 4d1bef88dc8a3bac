//! Settling a dispute from one photograph.

use std::path::{Path, PathBuf};

use egui::Ui;
use sonor_calibration::Trouble;
use sonor_camera::CameraError;
use sonor_session::errand::{
    CorrectPhoto, DrawPhoto, Errand, ForgetSet, MarkPhoto, ReadPhoto, RejudgePhoto, UndoInPhoto,
};
use sonor_session::{Correction, KnownSet, Notice, Photo, describe_camera, describe_trouble};

use super::{BoardSizeScreen, Screen};
use crate::coaching::what_would_you_play;
use crate::draw::Backdrop;
use crate::host::save_document;
use crate::look::{Button, Icon, is_small, widgets};
use crate::parts::{Mender, Placed, Placer, forget_set_button, header, one_row_header, undo_button};
use crate::shell::Shell;
use sonor_session::Job;

pub struct PhotoScreen {
    path: PathBuf,
    job: Option<Job<Result<Photo, CameraError>>>,
    shown: Option<Result<(Photo, Backdrop), CameraError>>,
    /// A correction that has to look at the picture, and is under way.
    tap: Option<Job<Option<Photo>>>,
    mender: Mender,
    placer: Option<Placer>,
    /// What was last saved of the set.
    known: KnownSet,
}

impl PhotoScreen {
    pub fn new(shell: &Shell, path: PathBuf) -> Self {
        let (file, rules, board) = (path.clone(), shell.rules().clone(), shell.board());
        let known = board.known.clone();
        Self {
            path,
            job: Some(shell.backstage.send(ReadPhoto(file, rules, board))),
            shown: None,
            tap: None,
            mender: Mender::new(),
            placer: None,
            known,
        }
    }

    fn read_again<E: Errand<Outcome = Result<Photo, CameraError>>>(
        &mut self,
        shell: &Shell,
        errand: impl FnOnce(Photo) -> E,
    ) {
        if let Some(Ok((photo, _))) = self.shown.take_if(|shown| shown.is_ok()) {
            (self.mender, self.tap, self.job) = (Mender::new(), None, Some(shell.backstage.send(errand(photo))));
        }
    }

    fn size_button(ui: &mut Ui, shell: &Shell, photo: &Photo) {
        let size = photo.judged().map_or(photo.rules().size, |judged| judged.calibration.size);
        BoardSizeScreen::button(ui, shell, size, photo.is_size_assumed());
    }

    fn save(shell: &Shell, photo: &Photo, path: &Path) {
        let stem = format!("{} - sonor", path.file_stem().unwrap_or_default().to_string_lossy());
        shell.after(DrawPhoto(photo.clone(), shell.words.language()), move |shell, file| {
            let failed = |error| Notice::CannotWrite(stem.clone().into(), std::io::Error::other(error));
            shell.done(file.map_err(failed)).inspect(|file| save_document(shell, &stem, "jpg", file));
        });
    }

    /// Where there is little room, the picture comes first: the buttons have no words, and the size goes below the tools.
    fn top_row(&mut self, ui: &mut Ui, shell: &Shell) -> bool {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let Some(Ok((photo, _))) = &mut self.shown else { return one_row_header(ui, shell, &name, |_| {}) };
        let is_brief = is_small(ui) && photo.judged().is_ok();
        let button = |key: &str, icon: Icon| {
            let button = Button::new(shell.text(key));
            if is_brief { button.icon_only(icon) } else { button.terse(icon) }
        };
        let buttons = |ui: &mut Ui| {
            if !is_brief {
                Self::size_button(ui, shell, photo);
            }
            let (found, by_hand) =
                (photo.judged().ok().map(|judged| &judged.calibration), button("ui-mark-by-hand", Icon::Crosshair));
            if if found.is_none() { by_hand.primary() } else { by_hand }.pressed(ui) {
                self.placer = Some(Placer::new(photo.marks(), found.is_some()));
            }
            if found.is_some() && button("ui-save-picture", Icon::Download).pressed(ui) {
                Self::save(shell, photo, &self.path);
            }
            if undo_button(ui, shell, photo.can_undo()) && self.tap.is_none() {
                self.tap = Some(shell.backstage.send(UndoInPhoto(photo.clone())));
            }
        };
        if is_brief { one_row_header(ui, shell, &name, buttons) } else { header(ui, shell, &name, buttons) }
    }

    fn verdict(&mut self, ui: &mut Ui, shell: &Shell) {
        let Some(Ok((photo, backdrop))) = &mut self.shown else { return };
        let judged = match photo.judged() {
            Ok(judged) => judged,
            Err(trouble) => {
                let why = describe_trouble(trouble, &shell.words);
                let says_what_to_do = trouble == Trouble::NoLines;
                widgets::warning(
                    ui,
                    if says_what_to_do { why } else { format!("{why} {}", shell.text("ui-mark-instead")) },
                );
                backdrop.paint(ui.painter(), ui.available_rect_before_wrap(), backdrop.whole());
                return;
            }
        };
        let mut forgets = false;
        let correction = self.mender.show(ui, shell, (backdrop, judged, photo.rules()), |ui| {
            if is_small(ui) {
                Self::size_button(ui, shell, photo);
            }
            if let Some(field) = judged.calibration.field() {
                what_would_you_play(ui, shell, &judged.verdict, &field, photo.rules());
            }
            if !self.known.is_empty() {
                let remembered = (!judged.recalls).then(|| shell.text("ui-set-known"));
                widgets::hint(
                    ui,
                    judged.notes(&shell.words).into_iter().chain(remembered).collect::<Vec<_>>().join(" "),
                );
                forgets = forget_set_button(ui, shell);
            }
        });
        match correction.filter(|_| self.tap.is_none()) {
            Some(tap @ (Correction::Add(_) | Correction::Bend(_) | Correction::Trace(_))) => {
                self.tap = Some(shell.backstage.send(CorrectPhoto(photo.clone(), tap)));
            }
            Some(correction) if !photo.correct(&correction) => shell.notices.mention(shell.text("ui-nothing-there")),
            _ => {}
        }
        if forgets {
            self.known = KnownSet::default();
            shell.remember_set(&self.known);
            self.read_again(shell, ForgetSet);
        }
    }

    /// A drag is saved once, at its end.
    fn remember(&mut self, ui: &Ui, shell: &Shell) {
        if let Some(Ok((photo, _))) = &self.shown
            && !ui.input(|input| input.pointer.any_down())
            && *photo.known_set() != self.known
        {
            self.known = photo.known_set().clone();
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
        match (Job::take_finished(&mut self.tap), &mut self.shown) {
            (Some(Some(corrected)), Some(Ok((photo, _)))) => *photo = corrected,
            (Some(_), _) => shell.notices.mention(shell.text("ui-nothing-there")),
            (None, _) => {}
        }
        if let (Some(placer), Some(Ok((photo, backdrop)))) = (&mut self.placer, &self.shown) {
            let placed = placer.show(ui, shell, (backdrop, photo.image()), photo.rules());
            self.placer.take_if(|_| placed.is_some());
            if let Some(Placed::At(marks)) = placed {
                self.read_again(shell, |photo| MarkPhoto(photo, marks));
            }
            return;
        }
        if self.top_row(ui, shell) {
            shell.back();
        }
        let page = ui.available_rect_before_wrap();
        match &self.shown {
            None => widgets::placeholder(ui, page, Icon::ScanSearch, &shell.text("ui-measuring")),
            Some(Err(why)) => widgets::placeholder(ui, page, Icon::ImageOff, &describe_camera(why, &shell.words)),
            Some(Ok(_)) => self.verdict(ui, shell),
        }
        self.remember(ui, shell);
    }

    fn uncovered(&mut self, shell: &mut Shell) {
        let has_printed_size = shell.board().known.has_printed_size;
        let is_resized = std::mem::replace(&mut self.known.has_printed_size, has_printed_size) != has_printed_size;
        if matches!(&self.shown, Some(Ok((photo, _))) if is_resized || photo.rules() != shell.rules()) {
            let rules = shell.rules().clone();
            self.read_again(shell, |photo| RejudgePhoto(photo, rules, has_printed_size));
        }
    }
}
