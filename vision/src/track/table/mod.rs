//! The pieces on a board that keeps still, followed from frame to frame.
//!
//! Each frame's thumbnail is compared with the last one that was read. A patch that has changed and come to rest is
//! read closely, and until then it is hidden.

mod change;
mod cover;
mod resting;
mod survey;

use image::RgbImage;
use sonor_calibration::Calibration;
use sonor_core::{Point, SeenPiece};

use super::backdrop::Backdrop;
use super::glance::Glance;
use super::kinds::Kinds;
use super::standing::Standing;
use crate::colour::difference;
use crate::grid::widened;
use crate::piece::Piece;
use crate::silhouette::{Eye, Silhouette};
use crate::surface::Surface;
use crate::view::View;
use crate::{place, spotter};
use survey::Surveyed;

/// Seconds that a patch with no hand in it must keep still before it is read.
const AT_REST: f64 = 0.12;
/// Seconds after which whatever keeps still is no longer taken for a hand.
const FURNITURE: f64 = 4.0;
/// A patch of fewer cells is noise, or a twitch that the piece's next reading will measure.
const SPECK_CELLS: usize = 4;
/// Fewer changed cells than this, all told, are noise.
const QUIET_CELLS: usize = 20;

/// A frame and the board in it.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub image: &'a RgbImage,
    pub calibration: &'a Calibration,
    pub time: f64,
}

impl Frame<'_> {
    fn eye(&self) -> Eye {
        Eye::of(&self.calibration.camera)
    }
}

pub(super) struct Table {
    glance: Glance,
    backdrop: Backdrop,
    /// The bare board under the present exposure.
    surface: Surface,
    standing: Vec<Standing>,
    /// Cells that settled showing neither board nor piece, and since when.
    strange: Vec<Option<f64>>,
    /// Where pieces were seen to go from, and when.
    vacated: Vec<(Point, f64)>,
    /// When each cell was last read as part of a patch at rest.
    tried_at: Vec<f64>,
    /// When what keeps still next to a hand was last read.
    looked_at: f64,
    /// When a change of light was last looked into.
    relit_at: f64,
    surveyed: Option<Surveyed>,
    /// Since when the view or the light has not been that of the last survey.
    stale_since: Option<f64>,
}

impl Table {
    pub fn new(frame: Frame) -> Self {
        let glance = Glance::new(frame.image, frame.calibration, frame.time);
        let cells = glance.moved_at.len();
        Self {
            backdrop: Backdrop::new(&glance),
            glance,
            surface: Surface::of(frame.image, frame.calibration),
            standing: Vec::new(),
            strange: vec![None; cells],
            vacated: Vec::new(),
            tried_at: vec![f64::NEG_INFINITY; cells],
            looked_at: frame.time,
            relit_at: frame.time,
            surveyed: None,
            stale_since: Some(frame.time),
        }
    }

    /// Goes on with a board that has moved in the picture. Its pieces are hidden until they have been seen again.
    pub fn follow(&mut self, frame: Frame) {
        self.glance.follow(frame.image, frame.calibration);
        self.backdrop.doubt();
        for standing in &mut self.standing {
            standing.follow(frame.eye(), self.glance.colours.layout);
        }
        // What lay still before is no furniture now.
        self.glance.moved_at.fill(frame.time);
        self.stale_since.get_or_insert(frame.time);
    }

    pub fn watch(&mut self, frame: Frame, kinds: &mut Kinds) {
        let (time, exposure) = (frame.time, self.glance.exposure);
        self.glance.update(frame.image, time, &self.backdrop.settled);
        let change = difference(self.glance.exposure, exposure);
        self.surface.expose(|_| change);
        kinds.expose(change);
        self.follow_light(time);
        self.backdrop.compare(&self.glance);
        for standing in &mut self.standing {
            standing.watch(&self.backdrop);
        }
        if self.surveyed.is_some() {
            self.read_patches(frame, kinds);
            self.read_one_again(frame, kinds);
        }
        self.age_strangers(time);
        if self.wants_survey(frame, kinds) {
            self.survey(frame, kinds);
        }
    }

    /// Whether nothing on or near the board is waiting to be read.
    pub fn is_quiet(&self) -> bool {
        self.surveyed.is_some() && self.backdrop.changed.iter().filter(|&&changed| changed).count() < QUIET_CELLS
    }

    pub fn pieces(&self, calibration: &Calibration, kinds: &Kinds) -> Vec<SeenPiece> {
        let in_view = self.standing.iter().filter(|standing| !standing.is_disturbed);
        in_view.map(|standing| standing.piece.seen(calibration.sigma.hypot(kinds.sigma(standing.kind)))).collect()
    }

    fn view<'a>(&'a self, frame: Frame<'a>) -> View<'a> {
        View {
            image: frame.image,
            camera: &frame.calibration.camera,
            size: frame.calibration.size,
            surface: &self.surface,
        }
    }

    fn silhouettes(&self, eye: Eye) -> Vec<Silhouette> {
        self.standing.iter().map(|standing| standing.piece.silhouette(eye)).collect()
    }

    /// Whether a cell of the field shows neither the board nor one of `pieces`.
    fn is_foreign(&self, frame: Frame, pieces: &[Silhouette], cell: usize) -> bool {
        let layout = self.glance.colours.layout;
        let point = layout.point(cell);
        frame.calibration.size.beyond(point) < -layout.pitch
            && !self.backdrop.is_bare(&self.glance, &self.surface, cell)
            && !pieces.iter().any(|piece| piece.holds(point, 1.2 * layout.pitch))
    }

    /// Takes `cells` as read, noting which of them show neither board nor piece, and which the board alone.
    fn settle(&mut self, frame: Frame, cells: impl IntoIterator<Item = usize>) {
        let (layout, pieces) = (self.glance.colours.layout, self.silhouettes(frame.eye()));
        for cell in cells {
            self.backdrop.settle(&self.glance, cell);
            self.strange[cell] = self.is_foreign(frame, &pieces, cell).then_some(frame.time);
            if !self.backdrop.knows_empty(cell)
                && self.backdrop.is_clear(&self.glance, &self.surface, cell)
                && !pieces.iter().any(|piece| piece.holds(layout.point(cell), 3.0 * layout.pitch))
            {
                self.backdrop.learn_empty(cell);
            }
        }
    }

    /// What has lain strange for long is part of the board: a drawing, say, or a spot of glare.
    fn age_strangers(&mut self, time: f64) {
        self.vacated.retain(|&(_, since)| time - since < 2.0 * FURNITURE);
        for cell in 0..self.strange.len() {
            if self.strange[cell].is_some_and(|since| time - since > 2.0 * FURNITURE) && !self.backdrop.changed[cell] {
                self.strange[cell] = None;
                self.backdrop.learn_empty(cell);
            }
        }
    }

    /// Measures again one piece that has been read too seldom.
    fn read_one_again(&mut self, frame: Frame, kinds: &Kinds) {
        let (layout, eye) = (self.glance.colours.layout, frame.eye());
        let is_clear = |standing: &Standing| {
            let near = layout.within(standing.piece.silhouette(eye).bounds(2.0 * layout.pitch));
            near.filter(|&cell| self.backdrop.changed[cell]).count() < SPECK_CELLS
        };
        let Some(index) =
            self.standing.iter().position(|standing| standing.wants_reading(frame.time) && is_clear(standing))
        else {
            return;
        };
        let Standing { piece, kind, .. } = self.standing[index];
        let Some(model) = kinds.model(kind) else { return };
        let pieces: Vec<Piece> = self.standing.iter().map(|standing| standing.piece).collect();
        let mut guess = Piece { shape: model.shape, paint: model.paint, ..piece };
        if piece.spot.is_some() {
            // Each reading has a wider chart, which the spotter's cells divide otherwise, so its errors average out.
            let reach = piece.shape.radius() * (0.5 + 0.15 * self.standing[index].readings as f64);
            let spots = spotter::spots(self.view(frame), widened((piece.centre, piece.centre), reach));
            guess.spot = spots.into_iter().find(|spot| spot.is_sized_like(&model)).or(piece.spot);
        }
        let (reading, _) = place::nearby(self.view(frame), &guess, crate::piece::all_but(&pieces, index));
        if reading.fit.agreement < 0.7 * piece.fit.agreement {
            self.standing[index].skip_reading(frame.time);
        } else if self.standing[index].agrees_with(&reading) {
            self.standing[index].add(&reading, frame.time);
        } else {
            self.standing[index] = Standing::new(&reading, kind, eye, layout, frame.time);
        }
    }
}
