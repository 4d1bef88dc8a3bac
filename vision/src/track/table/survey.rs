//! Reading the whole board afresh, for kinds of piece as well as for pieces.

use super::change::TOUCHED;
use super::{AT_REST, FURNITURE, Frame, Table};
use crate::colour::{Colour, difference};
use crate::piece::Piece;
use crate::spotter::{self, SURE, Spot};
use crate::still::{self, Survey};
use crate::surface::field_box;
use crate::track::kinds::Kinds;
use crate::track::reading::{self, Found};
use crate::track::standing::Standing;

/// The cells that may stir while the whole board is surveyed.
const CALM: usize = 12;
/// Seconds of calm that are more than a hand's pause.
const NO_PAUSE: f64 = 1.5;
/// Cells amid a thing, more than 15 mm from its edge, that make it wider than a pursuer.
const PALM_CELLS: usize = 60;
/// Seconds between two surveys, each of which costs as much as fifty frames.
const BETWEEN_SURVEYS: f64 = 1.0;
/// Seconds after which what has been learned is checked against a fresh look.
const REVIEW: f64 = 40.0;
/// How much better a fresh look must fit the pieces to replace the shape that was learned.
const CLEARLY_BETTER: f64 = 1.2;
/// And by what share it must differ in size.
const OTHER_SIZE: f64 = 0.025;
/// How much better it must fit to replace a kind of another size altogether, which the spotter gave.
const FAR_BETTER: f64 = 2.0;
/// Seconds that a thing must lie on the board before it is surveyed as a new kind of piece, once both sides are known.
const LAIN: f64 = 1.0;
/// The change of the whole picture's brightness and hue after which the pieces' paint is read again.
const OTHER_LIGHT: Colour = [0.15, 0.06, 0.1];

/// The last survey.
#[derive(Clone, Copy)]
pub(super) struct Surveyed {
    time: f64,
    exposure: Colour,
}

impl Table {
    pub(super) fn wants_survey(&self, frame: Frame, kinds: &Kinds) -> bool {
        let time = frame.time;
        let is_calm = || {
            let has_kept_still = |seconds: f64| self.glance.stirring(time - seconds) < CALM;
            has_kept_still(AT_REST) && (has_kept_still(NO_PAUSE) || !self.has_hand(frame))
        };
        if let Some(since) = self.stale_since {
            // Hands that never rest mustn't keep the referee blind.
            return is_calm() || (self.surveyed.is_none() && time - since > FURNITURE);
        }
        let Some(last) = self.surveyed.filter(|last| time - last.time > BETWEEN_SURVEYS) else { return false };
        let drift = difference(self.glance.exposure, last.exposure);
        let is_relit = drift.iter().zip(OTHER_LIGHT).any(|(drift, most)| drift.abs() > most);
        let has_news = || {
            // A piece that hardly shows can be put down with too little change to be read.
            if kinds.are_proven() && !kinds.need_spotter() {
                self.has_stranger(last.time, time - LAIN)
            } else {
                self.glance.stirring(last.time) > CALM
            }
        };
        (is_relit || has_news() || (time - last.time > REVIEW && self.is_quiet())) && is_calm()
    }

    /// Whether something wider than any piece lies over the field, or has come in over the thumbnail's border.
    fn has_hand(&self, frame: Frame) -> bool {
        // After a change of view or light, the table round the board has changed too.
        if self.stale_since.is_none() && self.backdrop.has_arm(&self.glance) {
            return true;
        }
        let (layout, pieces) = (self.glance.colours.layout, self.silhouettes(frame.eye()));
        let foreign: Vec<bool> = (0..layout.len())
            .map(|cell| self.backdrop.changed[cell] && self.is_foreign(frame, &pieces, cell))
            .collect();
        let is_amid =
            |&cell: &usize| foreign[cell] && layout.around(cell, 4).filter(|&near| foreign[near]).count() > 68;
        (0..layout.len()).filter(is_amid).count() > PALM_CELLS
    }

    /// Whether something that no piece explains came to rest between two times.
    fn has_stranger(&self, from: f64, to: f64) -> bool {
        let layout = self.glance.colours.layout;
        let is_unexplained = |cell: usize| self.strange[cell].is_some() || self.backdrop.changed[cell];
        (0..layout.len()).any(|cell| {
            is_unexplained(cell)
                && (from..to).contains(&self.glance.moved_at[cell])
                && layout.around(cell, 1).all(is_unexplained)
        })
    }

    pub(super) fn survey(&mut self, frame: Frame, kinds: &mut Kinds) {
        let (layout, eye, size) = (self.glance.colours.layout, frame.eye(), frame.calibration.size);
        let is_still: Vec<bool> = self.glance.moved_at.iter().map(|moved| frame.time - moved >= AT_REST).collect();
        let is_calm = self.glance.stirring(frame.time - AT_REST) < CALM;
        let is_free =
            |table: &Self, piece: &Piece| is_calm || table.surroundings(eye, piece, &is_still, &[]).0 < TOUCHED;
        self.surface.renew(frame.image, frame.calibration);
        let mut survey = still::by_outlines(&self.surface, frame.image, frame.calibration);
        // Clear pieces that look as they did need no spotter, which takes one with a finger on it for a larger one.
        if self.standing.is_empty() || !kinds.are_clear() || survey.sides.iter().any(|side| !kinds.knows(&side[0])) {
            survey.mend(self.view(frame), spotter::everywhere(self.view(frame)));
        }
        let Survey { plan, mut sides, spots, .. } = survey;
        for side in &mut sides {
            side.retain(|piece| is_free(self, piece));
        }
        sides.retain(|side| !side.is_empty());
        let mut expected = kinds.refresh(&sides);
        // A piece is first looked for where it stood, which was measured with more knowledge.
        for (kind, piece) in &mut expected {
            let stood = self.standing.iter().find(|standing| standing.kind == *kind && standing.piece.collides(piece));
            piece.centre = stood.map_or(piece.centre, |standing| standing.piece.centre);
        }
        let read = |kinds: &Kinds, expected: &[(usize, Piece)]| {
            reading::read(self.view(frame), field_box(size, 0.0), &kinds.models(), expected, &[])
        };
        let mut found = read(kinds, &expected);
        let mut is_reshaped = false;
        for side in &sides {
            is_reshaped |= outdo(side, &found, kinds);
        }
        if is_reshaped {
            found = read(kinds, &expected);
        }
        let is_sure = kinds.are_proven() && self.stale_since.is_none();
        let is_new = |piece: &&Piece| {
            let accounts_for_it = |Found { piece: known, .. }: &Found| {
                let is_outdone = known.spot.is_some()
                    && !known.is_sized_like(piece)
                    && piece.fit.agreement > FAR_BETTER * known.fit.agreement;
                known.silhouette(eye).holds(piece.centre, 0.0) && !is_outdone
            };
            // A thing with more of the same attached is a finger.
            !found.iter().any(accounts_for_it)
                && (!is_sure || self.surroundings(eye, piece, &is_still, &[]).1 < TOUCHED)
        };
        let is_shade = |side: &[Piece]| {
            (side.len() < 3 || side[0].paint.is_camouflage)
                && !kinds.need_spotter()
                && self.backdrop.is_bare(&self.glance, &self.surface, layout.index(side[0].centre))
        };
        let new = sides.iter().filter(|side| 2 * side.iter().filter(is_new).count() > side.len());
        let new: Vec<&Vec<Piece>> = new.filter(|side| !(kinds.are_proven() && is_shade(side))).collect();
        if !new.is_empty() {
            expected.retain(|(_, piece)| !new.iter().any(|side| side[0].is_sized_like(piece)));
            expected.extend(new.into_iter().flat_map(|side| kinds.adopt(side)));
            kinds.keep_only(&expected);
            found = read(kinds, &expected);
        }
        if hand_over(&expected, &found, &spots, kinds) {
            found = read(kinds, &expected);
        }
        found.retain(|found| is_free(self, &found.piece));
        let before = std::mem::take(&mut self.standing);
        let lost = self.place(frame, kinds, before, found);
        self.settle_all(frame, &lost);
        let mut covered = vec![false; plan.layout().len()];
        for piece in self.silhouettes(eye) {
            plan.layout().within(piece.bounds(layout.pitch)).for_each(|index| covered[index] = true);
        }
        self.surface.learn_marks(plan.layout(), &plan.changes, &covered);
        self.surveyed = Some(Surveyed { time: frame.time, exposure: self.glance.exposure });
        self.stale_since = self.stale_since.filter(|_| !is_calm);
    }

    /// Takes the whole thumbnail as read. Where one of `lost` stood and the board doesn't show, it may stand yet.
    fn settle_all(&mut self, frame: Frame, lost: &[Standing]) {
        let (layout, was_strange) = (self.glance.colours.layout, self.strange.clone());
        self.settle(frame, 0..layout.len());
        self.standing.iter_mut().for_each(|standing| standing.watch(&self.backdrop));
        let pieces = self.silhouettes(frame.eye());
        let is_apart =
            |cell: usize, cells: f64| !pieces.iter().any(|one| one.holds(layout.point(cell), cells * layout.pitch));
        for &cell in lost.iter().flat_map(|standing| &standing.cells) {
            if is_apart(cell, 1.2) && !self.backdrop.is_clear(&self.glance, &self.surface, cell) {
                self.strange[cell] = Some(frame.time);
            }
        }
        for (cell, was_strange) in was_strange.into_iter().enumerate() {
            self.strange[cell] = self.strange[cell].map(|since| was_strange.unwrap_or(since));
            // Beside the field there is no telling the table from what lies on it.
            if frame.calibration.size.beyond(layout.point(cell)) >= -layout.pitch && is_apart(cell, 3.0) {
                self.backdrop.learn_empty(cell);
            }
        }
    }
}

/// Gives the spotter a kind that it is sure of, and of which a close reading found none. Returns whether it did.
fn hand_over(expected: &[(usize, Piece)], found: &[Found], spots: &[Spot], kinds: &mut Kinds) -> bool {
    let mut lost = expected.iter().filter(|(kind, _)| found.iter().all(|found| found.kind != *kind));
    let seen = lost.find_map(|(kind, piece)| {
        Some((*kind, spots.iter().find(|spot| spot.belief > SURE && spot.meets(piece) && spot.is_sized_like(piece))?))
    });
    seen.inspect(|(kind, spot)| kinds.leave_to_spotter(*kind, spot)).is_some()
}

/// Gives a kind the shape of a freshly surveyed `side`, if that fits its pieces clearly better. Returns whether it did.
fn outdo(side: &[Piece], found: &[Found], kinds: &mut Kinds) -> bool {
    let is_same = |fresh: &Piece, known: &Piece| {
        fresh.collides(known) && fresh.is_sized_like(known) && fresh.shape.form == known.shape.form
    };
    let pairs: Vec<(&Piece, &Found)> = side
        .iter()
        .filter_map(|fresh| Some((fresh, found.iter().find(|found| is_same(fresh, &found.piece))?)))
        .collect();
    let Some(&(model, Found { kind, .. })) = pairs.first() else { return false };
    // A shadow that falls toward the camera fits better than the truth does, as a taller piece.
    let learned = pairs[0].1.piece.shape;
    if (model.shape.radius() / learned.radius()).ln().abs() < OTHER_SIZE
        || model.shape.height() > 1.1 * learned.height()
    {
        return false;
    }
    let gain: f64 = pairs.iter().map(|(fresh, found)| fresh.fit.worth - CLEARLY_BETTER * found.piece.fit.worth).sum();
    if gain > 0.0 {
        kinds.reshape(*kind, model.shape);
    }
    gain > 0.0
}
