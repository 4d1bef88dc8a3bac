//! Settling a dispute from one photograph.

use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;
use image::RgbImage;
use sonor_calibration::Trouble;
use sonor_camera::CameraError;
use sonor_core::{Decision, Ruleset, SeenPiece, Verdict};
use sonor_session::{Placement, describe_camera, describe_trouble};
use sonor_vision::Measurement;

use super::{HouseRules, Screen};
use crate::coaching::what_would_you_play;
use crate::draw::Backdrop;
use crate::job::Job;
use crate::look::{Button, Icon, widgets};
use crate::parts::{Inspector, Placed, Placer, Scene, header};
use crate::shell::Shell;

type Reading = Result<(Arc<RgbImage>, Result<Measurement, Trouble>), CameraError>;

pub struct Photo {
    path: PathBuf,
    rules: Ruleset,
    placement: Option<Placement>,
    job: Option<Job<Reading>>,
    shown: Option<Result<Shown, CameraError>>,
    placer: Option<Placer>,
}

struct Shown {
    image: Arc<RgbImage>,
    backdrop: Backdrop,
    found: Result<(Measurement, Inspector), Trouble>,
}

impl Photo {
    pub fn new(shell: &Shell, path: PathBuf) -> Self {
        let mut photo =
            Self { path, rules: shell.rules().clone(), placement: None, job: None, shown: None, placer: None };
        photo.measure(shell);
        photo
    }

    fn measure(&mut self, shell: &Shell) {
        let (path, rules, placement, board) = (self.path.clone(), self.rules.clone(), self.placement, shell.board());
        self.shown = None;
        self.job = Some(Job::start(&shell.context, move || {
            let image = sonor_camera::read_photo(&path)?;
            let found = match placement {
                None => sonor_vision::measure(&image, &board.spec(&rules, &image)),
                Some(placement) => placement.calibrate(&rules, &image).map(|calibration| Measurement {
                    pieces: sonor_vision::find_pieces(&image, &calibration),
                    calibration,
                }),
            };
            Ok((Arc::new(image), found))
        }));
    }

    fn take_reading(&mut self, ui: &Ui) {
        let Some(reading) = Job::take_finished(&mut self.job) else { return };
        self.shown = Some(reading.map(|(image, found)| {
            let found = found.map(|found| {
                let inspector = Inspector::new(&scene(&verdict(&found, &self.rules), &found, &self.rules));
                (found, inspector)
            });
            Shown { backdrop: Backdrop::new(ui, &image), image, found }
        }));
    }

    fn buttons(&mut self, ui: &mut Ui, shell: &Shell) {
        let Some(Ok(shown)) = &self.shown else { return };
        if Button::new(shell.board_size(self.rules.size)).icon(Icon::Ruler).pressed(ui) {
            shell.push(HouseRules::new(shell));
        }
        if let Some((found, field)) = shown.found.as_ref().ok().and_then(|(it, _)| Some((it, it.calibration.field()?)))
        {
            what_would_you_play(ui, shell, &verdict(found, &self.rules), &field, &self.rules);
        }
        let by_hand = Button::new(shell.text("ui-mark-by-hand")).icon(Icon::Crosshair);
        if if shown.found.is_err() { by_hand.primary() } else { by_hand }.pressed(ui) {
            let found = shown.found.as_ref().ok().map(|(found, _)| &found.calibration);
            self.placer =
                Some(Placer::new(self.placement.unwrap_or_else(|| Placement::guess(&self.rules, found, &shown.image))));
        }
    }
}

impl Screen for Photo {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.take_reading(ui);
        if let (Some(placer), Some(Ok(shown))) = (&mut self.placer, &self.shown) {
            let placed = placer.show(ui, shell, (&shown.backdrop, &shown.image), &self.rules);
            self.placer.take_if(|_| placed.is_some());
            if let Some(Placed::At(placement)) = placed {
                self.placement = placement;
                self.measure(shell);
            }
            return;
        }
        let name = self.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if header(ui, &shell.text("ui-back"), &name, |ui| self.buttons(ui, shell)) {
            shell.back();
        }
        let page = ui.available_rect_before_wrap();
        match &mut self.shown {
            None => widgets::placeholder(ui, page, Icon::ScanSearch, &shell.text("ui-measuring")),
            Some(Err(why)) => widgets::placeholder(ui, page, Icon::ImageOff, &describe_camera(why, &shell.words)),
            Some(Ok(Shown { backdrop, found: Err(trouble), .. })) => {
                widgets::warning(ui, describe_trouble(*trouble, &shell.words));
                backdrop.paint(ui.painter(), ui.available_rect_before_wrap(), backdrop.whole());
            }
            Some(Ok(Shown { backdrop, found: Ok((found, inspector)), .. })) => {
                let verdict = verdict(found, &self.rules);
                let scene = Scene {
                    picture: Some((backdrop.clone(), &found.calibration)),
                    ..scene(&verdict, found, &self.rules)
                };
                if let Some(decision) = inspector.show(ui, shell, &scene, &shell.words.verdict(&verdict)) {
                    correct(&mut found.pieces, &verdict, &self.rules, &decision);
                }
            }
        }
    }

    fn uncovered(&mut self, shell: &mut Shell) {
        if *shell.rules() != self.rules {
            self.rules = shell.rules().clone();
            self.measure(shell);
        }
    }
}

fn verdict(found: &Measurement, rules: &Ruleset) -> Verdict {
    Verdict::of(&found.pieces, found.calibration.field().as_ref(), rules)
}

fn scene<'a>(verdict: &'a Verdict, found: &Measurement, rules: &'a Ruleset) -> Scene<'a> {
    let field = found.calibration.field();
    Scene { pieces: &verdict.pieces, field, rules, picture: None, may_correct: true, may_call: false }
}

/// Mends what was read. The verdict lists its pieces in the same order.
fn correct(seen: &mut Vec<SeenPiece>, verdict: &Verdict, rules: &Ruleset, decision: &Decision) {
    /// How well a finger places a piece, as a share of the field's width: a millimetre on the table.
    const BY_HAND: f64 = 1.0 / 300.0;
    let (index_of, sigma) = (|id| verdict.pieces.iter().position(|piece| piece.id == id), BY_HAND * rules.size.width);
    match *decision {
        Decision::Move { piece, to } => {
            if let Some(index) = index_of(piece) {
                (seen[index].centre, seen[index].sigma) = (to, sigma);
            }
        }
        Decision::Remove(piece) => _ = index_of(piece).map(|index| seen.remove(index)),
        Decision::Add { side, at } => {
            let fellow = verdict.pieces.iter().find(|piece| piece.id.side == side);
            seen.push(SeenPiece::new(at, fellow.map_or(rules.diameter(side), |piece| piece.diameter), sigma));
        }
        _ => {}
    }
}
