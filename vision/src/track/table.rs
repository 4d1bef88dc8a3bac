//! The pieces on a board that keeps still, followed from frame to frame.
//!
//! Each frame's thumbnail is compared with the last one that was read. A patch that has changed and come to rest is
//! read closely, and until then it is hidden.

use image::RgbImage;
use sonor_calibration::Calibration;
use sonor_core::{Hidden, Point, SeenPiece};

use super::backdrop::{self, Backdrop, Patch};
use super::glance::Glance;
use super::kinds::Kinds;
use super::reading::{self, Found};
use super::standing::Standing;
use crate::colour::{difference, sum};
use crate::grid::widened;
use crate::piece::Piece;
use crate::plan::View;
use crate::silhouette::{Eye, Silhouette};
use crate::surface::{Surface, field_box};

/// Seconds that a patch with no hand in it must keep still before it is read.
const AT_REST: f64 = 0.12;
/// And a patch next to a hand, which often pauses for less.
const PAUSED: f64 = 0.45;
/// Seconds after which whatever keeps still is no longer taken for a hand.
const FURNITURE: f64 = 4.0;
/// Seconds between two looks at what keeps still next to a hand.
const BETWEEN_LOOKS: f64 = 0.25;
/// The cells that noise may stir in a patch at rest, as a share of them.
const FLICKER: f64 = 0.04;
/// A patch of more cells that runs off the thumbnail is an arm: 25 cm² on the table.
const ARM_CELLS: usize = 160;
/// A patch of fewer cells is noise, or a twitch that the piece's next reading will measure.
const SPECK_CELLS: usize = 4;
/// A patch of more than this share of all cells is a change of light.
const NEW_LIGHT: f64 = 0.2;
/// The share of the thumbnail that may move while the whole board is surveyed.
const CALM: f64 = 0.005;
/// Seconds between two surveys of the whole board, each of which costs as much as fifty frames.
const BETWEEN_SURVEYS: f64 = 1.5;
/// How clearly a piece must show next to a hand, as a share of the usual.
const CLEAR_BESIDE_A_HAND: f64 = 0.8;
/// The share of the cells round a piece that a hand or its shadow may touch.
const TOUCHED: f64 = 0.15;

/// A frame and the board in it.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub image: &'a RgbImage,
    pub calibration: &'a Calibration,
    pub time: f64,
}

pub(super) struct Table {
    glance: Glance,
    backdrop: Backdrop,
    /// The bare board under the present exposure.
    surface: Surface,
    standing: Vec<Standing>,
    /// Cells that settled showing neither board nor piece, and since when.
    strange: Vec<Option<f64>>,
    looked_at: f64,
    /// When the whole board was last surveyed, and whether anything has settled since.
    surveyed: Option<(f64, bool)>,
}

impl Table {
    pub fn new(frame: Frame) -> Self {
        let glance = Glance::new(frame.image, frame.calibration, frame.time);
        let (backdrop, surface) = (Backdrop::new(&glance), Surface::of(frame.image, frame.calibration));
        let strange = vec![None; backdrop.changed.len()];
        Self { glance, backdrop, surface, standing: Vec::new(), strange, looked_at: frame.time, surveyed: None }
    }

    pub fn watch(&mut self, frame: Frame, kinds: &mut Kinds) {
        let (time, exposure) = (frame.time, self.glance.exposure);
        self.glance.update(frame.image, time, &self.backdrop.settled);
        self.surface.expose(difference(self.glance.exposure, exposure));
        kinds.expose(difference(self.glance.exposure, exposure));
        self.backdrop.compare(&self.glance);
        for standing in &mut self.standing {
            standing.watch(&self.backdrop);
        }
        if self.surveyed.is_some() {
            self.read_patches(frame, kinds);
            self.read_one_again(frame, kinds);
        }
        self.age_strangers(time);
        if self.wants_survey(time, kinds) {
            self.survey(frame, kinds);
        }
    }

    /// Whether nothing on or near the board is waiting to be read.
    pub fn is_quiet(&self) -> bool {
        self.surveyed.is_some() && self.backdrop.changed.iter().filter(|&&changed| changed).count() < SPECK_CELLS
    }

    pub fn pieces(&self, calibration: &Calibration) -> Vec<SeenPiece> {
        let in_view = self.standing.iter().filter(|standing| !standing.is_disturbed);
        in_view.map(|standing| standing.piece.seen(calibration.sigma)).collect()
    }

    pub fn hidden(&self, calibration: &Calibration, kinds: &Kinds) -> Hidden {
        if self.surveyed.is_none() {
            return Hidden::Everything;
        }
        let (layout, eye) = (self.glance.colours.layout, Eye::of(&calibration.camera));
        let unread: Vec<bool> = self
            .backdrop
            .changed
            .iter()
            .zip(&self.strange)
            .map(|(&changed, strange)| changed || strange.is_some())
            .collect();
        let mut hidden = vec![false; layout.len()];
        for cell in (0..layout.len()).filter(|&cell| unread[cell]) {
            // A lone cell hides nothing, and one amid others is marked by them.
            if (3..9).contains(&layout.around(cell, 1).filter(|&near| unread[near]).count()) {
                layout.around(cell, 1).for_each(|near| hidden[near] = true);
            }
            hidden[cell] |= layout.around(cell, 1).all(|near| unread[near]);
        }
        for standing in &self.standing {
            if standing.is_disturbed {
                layout.around(layout.index(standing.piece.centre), 2).for_each(|near| hidden[near] = true);
            }
            // Behind a tall piece a small one's foot doesn't show.
            let (silhouette, smallest) = (standing.piece.silhouette(eye), kinds.smallest_radius());
            let is_behind =
                |point: Point| point.distance(standing.piece.centre) > standing.piece.shape.radius() + 0.7 * smallest;
            for &cell in standing.cells.iter().filter(|&&cell| is_behind(layout.point(cell))) {
                if silhouette.holds(layout.point(cell), -0.3 * smallest) {
                    layout.around(cell, 1).for_each(|near| hidden[near] = true);
                }
            }
        }
        Hidden::from_fn(calibration.size, |point| hidden[layout.index(point)])
    }

    fn view<'a>(&'a self, frame: Frame<'a>) -> View<'a> {
        View { image: frame.image, camera: &frame.calibration.camera, surface: &self.surface }
    }

    fn has_rested(&self, patch: &Patch, time: f64, seconds: f64) -> bool {
        let stirred = patch.cells.iter().filter(|&&cell| time - self.glance.moved_at[cell] < seconds).count();
        stirred as f64 <= FLICKER * patch.cells.len() as f64
    }

    fn read_patches(&mut self, frame: Frame, kinds: &mut Kinds) {
        let time = frame.time;
        let mut resting: Vec<usize> = Vec::new();
        for patch in self.backdrop.patches(|_| true) {
            let is_arm = patch.reaches_out && patch.cells.len() > ARM_CELLS;
            let is_light = patch.cells.len() as f64 > NEW_LIGHT * self.strange.len() as f64;
            if is_light && self.has_rested(&patch, time, PAUSED) && self.is_mostly_board(&patch) {
                self.backdrop.forget_empty();
                self.surveyed = None;
                return;
            } else if self.has_rested(&patch, time, if is_arm { FURNITURE } else { AT_REST }) {
                resting.extend(patch.cells);
            }
        }
        if !resting.is_empty() {
            self.read(frame, kinds, &resting, false);
        }
        if time - self.looked_at >= BETWEEN_LOOKS {
            let newly = self.looked_at - PAUSED;
            self.looked_at = time;
            for patch in self.backdrop.patches(|cell| time - self.glance.moved_at[cell] >= PAUSED) {
                if patch.cells.iter().filter(|&&cell| self.glance.moved_at[cell] > newly).count() >= SPECK_CELLS {
                    self.read(frame, kinds, &patch.cells, true);
                }
            }
        }
    }

    /// Whether a patch has the board's hue, as it has under a lamp and hasn't under a sleeve.
    fn is_mostly_board(&self, patch: &Patch) -> bool {
        let is_alike = |&&cell: &&usize| {
            let change = difference(self.glance.colours.values[cell], self.backdrop.settled[cell]);
            change[0] > -0.35 && change[1].abs() < 0.12 && change[2].abs() < 0.2
        };
        4 * patch.cells.iter().filter(is_alike).count() > 3 * patch.cells.len()
    }

    /// Reads the pieces on and round `cells`, and settles those of them that this explains.
    fn read(&mut self, frame: Frame, kinds: &mut Kinds, cells: &[usize], is_by_a_hand: bool) {
        let (layout, eye) = (self.glance.colours.layout, Eye::of(&frame.calibration.camera));
        let mut is_read = vec![false; layout.len()];
        for &cell in cells {
            is_read[cell] = true;
        }
        let is_affected = |standing: &Standing| {
            let touched = standing.cells.iter().filter(|&&cell| is_read[cell]).count();
            let waiting = standing.cells.iter().filter(|&&cell| self.backdrop.changed[cell] && !is_read[cell]).count();
            touched >= SPECK_CELLS / 2 && waiting as f64 <= TOUCHED * standing.cells.len() as f64
        };
        let (affected, others): (Vec<Standing>, Vec<Standing>) =
            std::mem::take(&mut self.standing).into_iter().partition(is_affected);
        self.standing = others;
        let models = kinds.models();
        let painted = self.painted(cells, &models);
        let expected: Vec<(usize, Piece)> = affected.iter().map(|standing| (standing.kind, standing.piece)).collect();
        let others: Vec<Piece> = self.standing.iter().map(|standing| standing.piece).collect();
        let places = painted.iter().copied().chain(affected.iter().map(|standing| layout.index(standing.piece.centre)));
        let found = backdrop::bounds(layout, places).map_or_else(Vec::new, |bounds| {
            let bounds = widened(bounds, 0.5 * kinds.smallest_radius());
            reading::read(self.view(frame), frame.calibration.size, bounds, &models, &expected, &others)
        });
        let is_untouched = |found: &Found| {
            let (waiting, strange) = self.surroundings(eye, &found.piece, &is_read, &affected);
            waiting < TOUCHED && (!is_by_a_hand || (strange < TOUCHED && found.clearness > CLEAR_BESIDE_A_HAND))
        };
        let (found, withheld): (Vec<Found>, Vec<Found>) = found.into_iter().partition(is_untouched);
        let first_found = self.standing.len();
        let lost = self.place(frame, kinds, affected, found);

        let found = &self.standing[first_found..];
        let found: Vec<Silhouette> = found.iter().map(|standing| standing.piece.silhouette(eye)).collect();
        let mut unread: Vec<Silhouette> = withheld.iter().map(|found| found.piece.silhouette(eye)).collect();
        for standing in lost {
            if self.may_be_there(&standing, &found, kinds, is_by_a_hand) {
                let silhouette = standing.piece.silhouette(eye);
                if is_by_a_hand || withheld.iter().any(|found| found.piece.collides(&standing.piece)) {
                    unread.push(silhouette);
                    self.standing.push(standing);
                } else {
                    standing.cells.iter().for_each(|&cell| self.strange[cell] = Some(frame.time));
                }
            } else {
                standing.cells.iter().for_each(|&cell| is_read[cell] = false);
                self.settle(frame, standing.cells.iter().copied());
            }
        }
        let is_in = |silhouettes: &[Silhouette], cell: usize| {
            silhouettes.iter().any(|one| one.holds(layout.point(cell), 0.8 * layout.pitch))
        };
        let explained: Vec<usize> = cells
            .iter()
            .copied()
            .filter(|&cell| {
                is_in(&found, cell)
                    || (!is_in(&unread, cell) && (!is_by_a_hand || self.backdrop.is_empty(&self.glance, cell)))
            })
            .collect();
        self.settle(frame, explained);
        for standing in &mut self.standing {
            standing.watch(&self.backdrop);
        }
    }

    /// Those of `cells` that lie amid others with the paint of some piece.
    fn painted(&self, cells: &[usize], models: &[(usize, Piece)]) -> Vec<usize> {
        let layout = self.glance.colours.layout;
        let mut is_painted = vec![false; layout.len()];
        for &cell in cells {
            is_painted[cell] = !self.backdrop.is_empty(&self.glance, cell)
                && models.iter().any(|(_, model)| self.likeness(model, cell) > 0.4);
        }
        cells
            .iter()
            .copied()
            .filter(|&cell| layout.around(cell, 1).filter(|&near| is_painted[near]).count() >= 6)
            .collect()
    }

    fn likeness(&self, model: &Piece, cell: usize) -> f32 {
        let colour = sum(self.glance.colours.values[cell], self.glance.exposure);
        let change = difference(colour, self.surface.colour(self.glance.colours.layout.point(cell)));
        model.paint.likeness(colour, self.surface.grain.board_cost(change))
    }

    /// The shares of the cells on and round a piece that are still changing, and of those round it that aren't board.
    fn surroundings(&self, eye: Eye, piece: &Piece, is_read: &[bool], affected: &[Standing]) -> (f64, f64) {
        let (layout, silhouette) = (self.glance.colours.layout, piece.silhouette(eye));
        let is_a_piece =
            |cell: usize| self.standing.iter().chain(affected).any(|standing| standing.cells.contains(&cell));
        let (mut all, mut round, mut waiting, mut strange) = (1e-9, 1e-9, 0.0, 0.0);
        for cell in layout.within(silhouette.bounds(2.0 * layout.pitch)) {
            let distance = silhouette.distance(layout.point(cell)) / layout.pitch;
            if distance < 1.8 {
                all += 1.0;
                waiting += f64::from(self.backdrop.changed[cell] && !is_read[cell]);
            }
            if (0.6..1.8).contains(&distance) {
                round += 1.0;
                strange += f64::from(
                    self.backdrop.changed[cell]
                        && !self.backdrop.is_bare(&self.glance, &self.surface, cell)
                        && !is_a_piece(cell),
                );
            }
        }
        (waiting / all, strange / round)
    }

    /// Stands the pieces that were found, and returns those of `before` that were not.
    fn place(
        &mut self,
        frame: Frame,
        kinds: &mut Kinds,
        mut before: Vec<Standing>,
        found: Vec<Found>,
    ) -> Vec<Standing> {
        let (layout, eye) = (self.glance.colours.layout, Eye::of(&frame.calibration.camera));
        for Found { piece, kind, member, .. } in found {
            let same = before.iter().position(|standing| standing.kind == kind && standing.piece.collides(&piece));
            match same.map(|index| before.swap_remove(index)) {
                Some(mut standing) if standing.agrees_with(&piece) => {
                    standing.add(piece, frame.time);
                    self.standing.push(standing);
                }
                _ => {
                    self.standing.push(Standing::new(piece, kind, eye, layout, frame.time));
                    if kinds.learn(kind, &piece, member) {
                        self.standing
                            .iter_mut()
                            .filter(|standing| standing.kind == kind)
                            .for_each(Standing::forget_readings);
                    }
                }
            }
        }
        before
    }

    /// Whether a piece that wasn't found again could be there all the same, under a hand or in a bad light.
    fn may_be_there(&self, standing: &Standing, found: &[Silhouette], kinds: &Kinds, is_by_a_hand: bool) -> bool {
        let layout = self.glance.colours.layout;
        let is_foot =
            |cell: usize| layout.point(cell).distance(standing.piece.centre) < 0.85 * standing.piece.shape.radius();
        let is_free = |cell: usize| !found.iter().any(|other| other.holds(layout.point(cell), 0.5 * layout.pitch));
        let cells: Vec<usize> = standing.cells.iter().copied().filter(|&cell| is_foot(cell) && is_free(cell)).collect();
        let model = kinds
            .models()
            .into_iter()
            .find(|&(kind, _)| kind == standing.kind)
            .map_or(standing.piece, |(_, model)| model);
        let is_vacant = |&&cell: &&usize| {
            let is_bare = || self.backdrop.is_bare(&self.glance, &self.surface, cell);
            let is_lit = || {
                self.glance.colours.values[cell][0] + self.glance.exposure[0]
                    > self.surface.colour(layout.point(cell))[0] - 0.12
            };
            self.backdrop.is_empty(&self.glance, cell)
                || (self.backdrop.changed[cell]
                    && if is_by_a_hand {
                        is_bare() && is_lit()
                    } else {
                        is_bare() || self.likeness(&model, cell) < 0.3
                    })
        };
        let vacant = cells.iter().filter(is_vacant).count();
        if is_by_a_hand { 4 * vacant <= 3 * cells.len() } else { 2 * vacant < cells.len() }
    }

    /// Takes `cells` as read, noting which of them show neither board nor piece.
    fn settle(&mut self, frame: Frame, cells: impl IntoIterator<Item = usize>) {
        let (layout, eye) = (self.glance.colours.layout, Eye::of(&frame.calibration.camera));
        let silhouettes: Vec<Silhouette> =
            self.standing.iter().map(|standing| standing.piece.silhouette(eye)).collect();
        for cell in cells {
            self.backdrop.settle(&self.glance, cell);
            let point = layout.point(cell);
            let is_strange = frame.calibration.size.beyond(point) < -layout.pitch
                && !self.backdrop.is_bare(&self.glance, &self.surface, cell)
                && !silhouettes.iter().any(|silhouette| silhouette.holds(point, 1.2 * layout.pitch));
            self.strange[cell] = is_strange.then_some(frame.time);
            if let Some((_, has_changed)) = &mut self.surveyed {
                *has_changed = true;
            }
        }
    }

    /// What has lain strange for long is part of the board: a drawing, say, or a spot of glare.
    fn age_strangers(&mut self, time: f64) {
        for cell in 0..self.strange.len() {
            if self.strange[cell].is_some_and(|since| time - since > 2.0 * FURNITURE) && !self.backdrop.changed[cell] {
                self.strange[cell] = None;
                self.backdrop.learn_empty(cell);
            }
        }
    }

    /// Measures again one piece that has been read too seldom, and learns the board where it is bare.
    fn read_one_again(&mut self, frame: Frame, kinds: &Kinds) {
        let (layout, eye) = (self.glance.colours.layout, Eye::of(&frame.calibration.camera));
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
        let Some((_, model)) = kinds.models().into_iter().find(|&(id, _)| id == kind) else { return };
        let pieces: Vec<Piece> = self.standing.iter().map(|standing| standing.piece).collect();
        let guess = Piece { shape: model.shape, paint: model.paint, ..piece };
        let (reading, _) = reading::measure(self.view(frame), &guess, crate::piece::all_but(&pieces, index));
        if reading.fit.agreement < 0.7 * piece.fit.agreement {
            self.standing[index].skip_reading(frame.time);
        } else if self.standing[index].agrees_with(&reading) {
            self.standing[index].add(reading, frame.time);
        } else {
            self.standing[index] = Standing::new(reading, kind, eye, layout, frame.time);
        }
    }

    fn wants_survey(&self, time: f64, kinds: &Kinds) -> bool {
        let is_calm = || self.glance.moving_share(time - AT_REST) < CALM;
        let Some((at, has_changed)) = self.surveyed else {
            // Hands that never rest mustn't keep the referee blind.
            return is_calm() || time - self.looked_at > FURNITURE;
        };
        let layout = self.glance.colours.layout;
        let is_amid_strangers = |cell: usize| {
            self.strange[cell].is_some_and(|since| since > at)
                && layout.around(cell, 1).all(|near| self.strange[near].is_some())
        };
        has_changed
            && time - at > BETWEEN_SURVEYS
            && self.is_quiet()
            && is_calm()
            && (!kinds.are_proven() || (0..layout.len()).any(is_amid_strangers))
    }

    /// Reads the whole board afresh, for kinds of piece as well as for pieces.
    fn survey(&mut self, frame: Frame, kinds: &mut Kinds) {
        let (layout, eye) = (self.glance.colours.layout, Eye::of(&frame.calibration.camera));
        let size = frame.calibration.size;
        self.surface = Surface::of(frame.image, frame.calibration);
        let sides = crate::still::survey(frame.image, frame.calibration).sides;
        let expected = kinds.review(&sides);
        let found = reading::read(self.view(frame), size, field_box(size, 0.0), &kinds.models(), &expected, &[]);
        let mut before = std::mem::take(&mut self.standing);
        for Found { piece, kind, .. } in found {
            let same = before.iter().position(|standing| standing.kind == kind && standing.agrees_with(&piece));
            let standing = same
                .map_or_else(|| Standing::new(piece, kind, eye, layout, frame.time), |index| before.swap_remove(index));
            self.standing.push(standing);
        }
        let was_strange = self.strange.clone();
        self.settle(frame, 0..layout.len());
        self.standing.iter_mut().for_each(|standing| standing.watch(&self.backdrop));
        let silhouettes: Vec<Silhouette> =
            self.standing.iter().map(|standing| standing.piece.silhouette(eye)).collect();
        for (cell, was_strange) in was_strange.into_iter().enumerate() {
            self.strange[cell] = self.strange[cell].map(|since| was_strange.unwrap_or(since));
            if self.strange[cell].is_none()
                && !silhouettes.iter().any(|one| one.holds(layout.point(cell), 3.0 * layout.pitch))
            {
                self.backdrop.learn_empty(cell);
            }
        }
        self.surveyed = Some((frame.time, false));
    }
}
