//! What has been learned about this family's pieces.

use crate::colour::Colour;
use crate::fit::{self, Member};
use crate::piece::Piece;
use crate::shape::Shape;
use crate::spotter::Spot;

/// How many placements are kept to fit a shape to. Each is seen from another angle and in another light.
const MEMORY: usize = 16;
/// A shape is fitted again after this many more placements.
const REFIT_EVERY: usize = 4;
/// After this many placements a shape is as good as it will get.
const ENOUGH: usize = 32;
/// The share by which the usual clearness follows each new placement.
const FOLLOW: f64 = 0.15;
/// What has been put down in this many new places is no drawing.
const PROVEN: usize = 2;
/// Centimetres by which a piece may be misplaced while its shape rests on one view.
const UNTRIED: f64 = 0.09;
/// The centimetres of radius and of height by which a shape that was right may still change.
const BORNE_OUT: (f64, f64) = (0.025, 0.12);
/// The share of its agreement with the edges that a fresh look must reach, to replace a shape that is still young.
const AS_GOOD: f64 = 0.85;
/// The agreement with its edges from which a kind needs no spotter.
const CLEAR: f64 = 0.6;
/// How far the logarithm of a radius strays from one look to the next.
const JUST_ITS_SIZE: f64 = 0.06;
/// Two sides, and two more for when the family changes its pieces.
const MOST_KINDS: usize = 4;

/// One side's pieces.
struct Kind {
    id: usize,
    /// The shape and paint, and how clearly such a piece usually shows.
    model: Piece,
    memory: Vec<Member>,
    placements: usize,
    /// How many more surveys took its pieces for this form than for another.
    votes: i32,
    /// Whether further placements have borne its shape out.
    is_tried: bool,
}

impl Kind {
    /// Starts learning again from `model`.
    fn relearn(&mut self, model: &Piece) {
        self.model = *model;
        self.memory.clear();
        self.placements = self.placements.min(REFIT_EVERY);
        self.is_tried = false;
    }
}

/// The kinds of piece, the one seen most lately last.
#[derive(Default)]
pub(super) struct Kinds {
    kinds: Vec<Kind>,
    next_id: usize,
}

impl Kinds {
    /// A piece of each kind with the kind's number, largest first so that a small one isn't found within a large one.
    pub fn models(&self) -> Vec<(usize, Piece)> {
        let mut models: Vec<(usize, Piece)> = self.kinds.iter().map(|kind| (kind.id, kind.model)).collect();
        models.sort_by(|a, b| b.1.shape.radius().total_cmp(&a.1.shape.radius()));
        models
    }

    pub fn model(&self, id: usize) -> Option<Piece> {
        self.kinds.iter().find(|kind| kind.id == id).map(|kind| kind.model)
    }

    /// The standard deviation that a kind's shape adds to a piece's place, in centimetres. Until it has been seen in
    /// other places, it may be that of the rings that the pieces start on.
    pub fn sigma(&self, id: usize) -> f64 {
        let is_known = self.kinds.iter().any(|kind| kind.id == id && kind.is_tried);
        if is_known { 0.0 } else { UNTRIED }
    }

    /// Forgets all kinds but those of `pieces`, if these are of both sides.
    pub fn keep_only(&mut self, pieces: &[(usize, Piece)]) {
        if pieces.iter().any(|&(id, _)| id != pieces[0].0) {
            self.kinds.retain(|kind| pieces.iter().any(|&(id, _)| id == kind.id));
        }
    }

    pub fn smallest_radius(&self) -> f64 {
        self.kinds.iter().map(|kind| kind.model.shape.radius()).reduce(f64::min).unwrap_or(0.0)
    }

    /// Whether both sides are known for sure.
    pub fn are_proven(&self) -> bool {
        self.kinds.iter().filter(|kind| kind.placements >= PROVEN).count() >= 2
    }

    /// Whether both sides are known, and show by their outlines.
    pub fn are_clear(&self) -> bool {
        self.kinds.len() >= 2 && !self.need_spotter()
    }

    /// Has a kind followed by the spotter, which sees it as `spot`.
    pub fn leave_to_spotter(&mut self, id: usize, spot: &Spot) {
        self.kinds.iter_mut().filter(|kind| kind.id == id).for_each(|kind| kind.model.spot = Some(*spot));
    }

    /// Whether a piece has just the size of some kind.
    pub fn knows(&self, piece: &Piece) -> bool {
        self.kinds.iter().any(|kind| (kind.model.shape.radius() / piece.shape.radius()).ln().abs() < JUST_ITS_SIZE)
    }

    /// Whether it takes the spotter to find some of them.
    pub fn need_spotter(&self) -> bool {
        self.kinds.iter().any(|kind| kind.model.spot.is_some())
    }

    pub fn expose(&mut self, change: Colour) {
        for kind in &mut self.kinds {
            kind.model.paint = kind.model.paint.exposed(change);
        }
    }

    /// Takes from the sides that a survey found how the known kinds look now, and drops kinds that it doesn't bear out
    /// and that never moved. Returns the pieces of those sides, each with its kind.
    pub fn refresh(&mut self, sides: &[Vec<Piece>]) -> Vec<(usize, Piece)> {
        let mut pieces = Vec::new();
        for side in sides {
            let model = typical(side);
            let alike = self.kinds.iter_mut().filter(|kind| kind.model.is_sized_like(&model));
            let Some(kind) = alike.max_by_key(|kind| kind.model.paint.resembles(&model.paint)) else { continue };
            let is_same_form = kind.model.shape.form == model.shape.form;
            kind.votes += if is_same_form { 1 } else { -1 };
            let is_as_good = is_same_form && model.fit.agreement > AS_GOOD * kind.model.fit.agreement;
            if kind.votes < 0 || (kind.placements < REFIT_EVERY && is_as_good) {
                kind.votes = kind.votes.abs();
                kind.relearn(&model);
            } else if kind.model.is_tall() == model.is_tall() {
                // What the outlines have missed once they will miss again, unless they now show it clearly.
                let is_clear = model.spot.is_none() && model.fit.agreement > CLEAR;
                let model = if kind.model.spot.is_some() && !is_clear {
                    Piece { paint: model.paint, ..kind.model }
                } else {
                    model
                };
                kind.model = Piece { shape: kind.model.shape, ..model };
            }
            pieces.extend(side.iter().map(|&piece| (kind.id, piece)));
        }
        self.kinds.retain(|kind| kind.placements >= PROVEN || pieces.iter().any(|&(id, _)| id == kind.id));
        pieces
    }

    /// Starts learning a kind's shape again from `shape`.
    pub fn reshape(&mut self, id: usize, shape: Shape) {
        for kind in self.kinds.iter_mut().filter(|kind| kind.id == id) {
            let model = Piece { shape, ..kind.model };
            kind.relearn(&model);
        }
    }

    /// Takes a side that no known kind accounts for as a new one. Returns its pieces, each with its kind.
    pub fn adopt(&mut self, side: &[Piece]) -> Vec<(usize, Piece)> {
        if self.kinds.len() == MOST_KINDS {
            self.kinds.remove(0);
        }
        self.next_id += 1;
        self.kinds.push(Kind {
            id: self.next_id,
            model: typical(side),
            memory: Vec::new(),
            placements: 0,
            votes: 1,
            is_tried: false,
        });
        side.iter().map(|&piece| (self.next_id, piece)).collect()
    }

    /// Learns from a piece seen in a new place. Returns whether its kind's shape changed.
    pub fn learn(&mut self, id: usize, piece: &Piece, member: Member) -> bool {
        self.kinds.sort_by_key(|kind| kind.id == id);
        let Some(kind) = self.kinds.last_mut().filter(|kind| kind.id == id) else { return false };
        kind.placements += 1;
        if let Some((usual, now)) = kind.model.spot.as_mut().zip(piece.spot) {
            usual.radius += FOLLOW * (now.radius - usual.radius);
        }
        kind.model.fit.agreement += FOLLOW * (piece.fit.agreement - kind.model.fit.agreement);
        kind.model.support.found +=
            FOLLOW * (piece.support.quality() * kind.model.support.visible - kind.model.support.found);
        if kind.placements > ENOUGH {
            kind.memory = Vec::new();
            return false;
        }
        if kind.memory.len() == MEMORY {
            kind.memory.remove(kind.placements % MEMORY);
        }
        kind.memory.push(member);
        if !kind.placements.is_multiple_of(REFIT_EVERY) {
            return false;
        }
        let freedom = kind.model.shape.freedom();
        let before = kind.model.shape;
        let fits = fit::fit(&mut kind.model.shape, freedom, &kind.memory);
        if kind.model.spot.is_some() {
            let agreement = fits.iter().map(|fit| fit.agreement).sum::<f64>() / fits.len() as f64;
            kind.model.shape = kind.model.shape.reconciled(before.radius(), agreement);
        }
        let change = |measure: usize| (kind.model.shape.measures[measure] - before.measures[measure]).abs();
        let has_left_its_row =
            kind.memory.iter().any(|member| (member.centre.y - piece.centre.y).abs() > before.radius());
        let is_borne_out = has_left_its_row && change(0) < BORNE_OUT.0 && change(1) < BORNE_OUT.1;
        kind.is_tried |= is_borne_out || kind.placements >= MEMORY;
        for (member, fit) in kind.memory.iter_mut().zip(fits) {
            member.centre = fit.centre;
        }
        true
    }
}

/// The piece of a side that shows neither best nor worst. If the outlines missed some, it is one that the spotter found.
fn typical(side: &[Piece]) -> Piece {
    let mut ranked = side.to_vec();
    if side.iter().any(|piece| piece.spot.is_some() && !piece.is_tall()) {
        ranked.retain(|piece| piece.spot.is_some());
    } else if side.iter().any(|piece| piece.spot.is_none()) {
        // A pawn that they missed stood behind another.
        ranked.retain(|piece| piece.spot.is_none());
    }
    ranked.sort_by(|a, b| a.fit.agreement.total_cmp(&b.fit.agreement));
    ranked[ranked.len() / 2]
}

#[cfg(test)]
mod tests {
    use sonor_core::Point;

    use super::*;
    use crate::colour::Paint;
    use crate::shape::Form;
    use crate::silhouette::Eye;

    #[test]
    fn a_shape_is_doubted_until_a_piece_has_left_the_starting_row() {
        let at =
            |x: f64, y: f64| Piece::new(Point::new(x, y), Shape::new(Form::Disc, 1.0, 0.55), Paint::of(&[], [0.0; 3]));
        let mut kinds = Kinds::default();
        let id = kinds.adopt(&[at(2.0, 1.2)])[0].0;
        let mut sigma_after_a_row = |y: f64| {
            for piece in [8.0, 15.0, 22.0, 28.0].map(|x| at(x, y)) {
                let eye = Eye { foot: Point::new(15.0, 21.0), height: 60.0 };
                kinds.learn(id, &piece, Member { eye, centre: piece.centre, probes: Vec::new() });
            }
            kinds.sigma(id)
        };
        assert!(sigma_after_a_row(1.2) > 0.05);
        assert!(sigma_after_a_row(3.2) < 0.01);
    }
}
