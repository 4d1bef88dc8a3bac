//! What a change that has come to rest means: pieces put down, moved and lifted.

use super::{Frame, SPECK_CELLS, Table};
use crate::colour::{difference, sum};
use crate::grid::widened;
use crate::piece::Piece;
use crate::silhouette::{Eye, Silhouette};
use crate::track::backdrop;
use crate::track::kinds::Kinds;
use crate::track::reading::{self, Found};
use crate::track::standing::Standing;

/// How clearly a piece must show next to a hand, as a share of the usual.
const CLEAR_BESIDE_A_HAND: f64 = 0.8;
/// The share of the cells round a piece that a hand or its shadow may touch.
pub(super) const TOUCHED: f64 = 0.15;

/// A piece teaches its shape only if the board's marks could have given less than this share of its edges.
const MOSTLY_OWN: f64 = 0.25;
/// So many cells that show neither board nor piece may be a hand: 10 cm² on the table.
const HAND_CELLS: usize = 60;

/// How wary a reading is of hands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Caution {
    /// Nothing has moved here for longer than a hand keeps still.
    None,
    /// Nothing moves here, but what is left over when the pieces have been found may be a hand.
    IfUnexplained,
    ByAHand,
}

#[derive(Clone, Copy)]
enum Fate {
    Gone,
    /// Other pieces cover its place.
    Behind,
    /// It could be there all the same, under a hand or in a bad light.
    Unknown,
}

impl Table {
    /// Reads the pieces on and round `cells`, and settles those of them that this explains.
    pub(super) fn read(&mut self, frame: Frame, kinds: &mut Kinds, cells: &[usize], caution: Caution) {
        let (layout, eye) = (self.glance.colours.layout, frame.eye());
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
        let painted = self.painted(cells, kinds);
        let expected: Vec<(usize, Piece)> = affected.iter().map(|standing| (standing.kind, standing.piece)).collect();
        let others: Vec<Piece> = self.standing.iter().map(|standing| standing.piece).collect();
        let places = painted.iter().copied().chain(affected.iter().map(|standing| layout.index(standing.piece.centre)));
        let found = backdrop::bounds(layout, places).map_or_else(Vec::new, |bounds| {
            let bounds = widened(bounds, if kinds.need_spotter() { 1.0 } else { 0.5 } * kinds.smallest_radius());
            reading::read(self.view(frame), bounds, &models, &expected, &others)
        });
        let is_by_a_hand = match caution {
            Caution::None => false,
            Caution::IfUnexplained => {
                let pieces: Vec<Silhouette> =
                    found.iter().map(|found| &found.piece).chain(&others).map(|piece| piece.silhouette(eye)).collect();
                let foreign = cells.iter().filter(|&&cell| self.is_foreign(frame, &pieces, cell));
                (self.stale_since.is_some() && cells.len() > HAND_CELLS) || foreign.count() > HAND_CELLS
            }
            Caution::ByAHand => true,
        };
        let is_untouched = |found: &Found| {
            let (waiting, strange) = self.surroundings(eye, &found.piece, &is_read, &affected);
            waiting < TOUCHED && (!is_by_a_hand || (strange < TOUCHED && found.clearness > CLEAR_BESIDE_A_HAND))
        };
        let (found, withheld): (Vec<Found>, Vec<Found>) = found.into_iter().partition(is_untouched);
        let first_found = self.standing.len();
        let lost = self.place(frame, kinds, affected, found);

        let pieces = self.silhouettes(eye);
        let found = &pieces[first_found..];
        let mut unread: Vec<Silhouette> = withheld.iter().map(|found| found.piece.silhouette(eye)).collect();
        for standing in lost {
            let fate = self.fate(&standing, &pieces, kinds, is_by_a_hand);
            match fate {
                Fate::Gone => self.vacate(frame, &standing, is_by_a_hand),
                Fate::Behind => {}
                Fate::Unknown if is_by_a_hand || withheld.iter().any(|found| found.piece.collides(&standing.piece)) => {
                    unread.push(standing.piece.silhouette(eye));
                    self.standing.push(standing);
                }
                Fate::Unknown => standing.cells.iter().for_each(|&cell| self.strange[cell] = Some(frame.time)),
            }
        }
        let is_in = |silhouettes: &[Silhouette], cell: usize| {
            silhouettes.iter().any(|one| one.holds(layout.point(cell), 0.8 * layout.pitch))
        };
        let is_board = |cell: usize| {
            self.backdrop.is_empty(&self.glance, cell)
                || (!self.backdrop.knows_empty(cell) && self.backdrop.is_clear(&self.glance, &self.surface, cell))
        };
        let is_explained =
            |&cell: &usize| is_in(found, cell) || (!is_in(&unread, cell) && (!is_by_a_hand || is_board(cell)));
        let explained: Vec<usize> = cells.iter().copied().filter(is_explained).collect();
        self.settle(frame, explained);
        for standing in &mut self.standing {
            standing.watch(&self.backdrop);
        }
    }

    fn vacate(&mut self, frame: Frame, gone: &Standing, is_by_a_hand: bool) {
        self.vacated.push((gone.piece.centre, frame.time));
        let is_read = |&cell: &usize| !is_by_a_hand || self.backdrop.is_clear(&self.glance, &self.surface, cell);
        let cells: Vec<usize> = gone.cells.iter().copied().filter(is_read).collect();
        self.settle(frame, cells);
    }

    /// Those of `cells` that lie amid others with the paint of some piece. One that takes the spotter may show by no
    /// more than a thin shadow.
    fn painted(&self, cells: &[usize], kinds: &Kinds) -> Vec<usize> {
        let (layout, models, is_faint) = (self.glance.colours.layout, kinds.models(), kinds.need_spotter());
        let mut is_painted = vec![false; layout.len()];
        for &cell in cells {
            is_painted[cell] = !self.backdrop.is_empty(&self.glance, cell)
                && (is_faint || models.iter().any(|(_, model)| self.likeness(model, cell) > 0.4));
        }
        let is_amid = |&cell: &usize| {
            layout.around(cell, 1).filter(|&near| is_painted[near]).count() >= if is_faint { 3 } else { 6 }
        };
        cells.iter().copied().filter(is_amid).collect()
    }

    fn likeness(&self, model: &Piece, cell: usize) -> f32 {
        let colour = sum(self.glance.colours.values[cell], self.glance.exposure);
        let change = difference(colour, self.surface.colour(self.glance.colours.layout.point(cell)));
        model.paint.likeness(colour, self.surface.grain.board_cost(change))
    }

    /// The shares of the cells on and round a piece that are still changing, and of those round it that aren't board.
    pub(super) fn surroundings(&self, eye: Eye, piece: &Piece, is_read: &[bool], affected: &[Standing]) -> (f64, f64) {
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
    pub(super) fn place(
        &mut self,
        frame: Frame,
        kinds: &mut Kinds,
        mut before: Vec<Standing>,
        found: Vec<Found>,
    ) -> Vec<Standing> {
        let (layout, eye) = (self.glance.colours.layout, frame.eye());
        for Found { piece, kind, member, .. } in found {
            let same = before.iter().position(|standing| standing.kind == kind && standing.piece.collides(&piece));
            match same.map(|index| before.swap_remove(index)) {
                Some(mut standing) if standing.agrees_with(&piece) => {
                    standing.add(&piece, frame.time);
                    self.standing.push(standing);
                }
                _ => {
                    self.standing.push(Standing::new(&piece, kind, eye, layout, frame.time));
                    // What stands where the board was bare is no drawing.
                    let is_telling =
                        self.backdrop.knows_empty(layout.index(piece.centre)) && piece.fit.mimicked < MOSTLY_OWN;
                    if is_telling && kinds.learn(kind, &piece, member) {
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

    /// What has become of a piece that wasn't found again.
    fn fate(&self, standing: &Standing, pieces: &[Silhouette], kinds: &Kinds, is_by_a_hand: bool) -> Fate {
        let (layout, piece) = (self.glance.colours.layout, &standing.piece);
        let model = kinds.model(standing.kind).unwrap_or(*piece);
        let is_vacant = |&&cell: &&usize| {
            let is_other =
                || self.backdrop.is_bare(&self.glance, &self.surface, cell) || self.likeness(&model, cell) < 0.3;
            self.backdrop.is_empty(&self.glance, cell)
                || (self.glance.differs(cell, self.backdrop.settled[cell], 1.0)
                    && if is_by_a_hand {
                        self.backdrop.is_clear(&self.glance, &self.surface, cell)
                    } else {
                        is_other()
                    })
        };
        let is_free = |&cell: &usize| !pieces.iter().any(|other| other.holds(layout.point(cell), 0.5 * layout.pitch));
        let whole: Vec<usize> = standing.cells.iter().copied().filter(is_free).collect();
        let is_foot = |&cell: &usize| layout.point(cell).distance(piece.centre) < 0.85 * piece.shape.radius();
        let foot: Vec<usize> = whole.iter().copied().filter(is_foot).collect();
        let least = if is_by_a_hand { 0.75 } else { 0.5 };
        let shows_gone = |cells: &[usize]| {
            cells.len() >= SPECK_CELLS && cells.iter().filter(is_vacant).count() as f64 > least * cells.len() as f64
        };
        if shows_gone(&foot) || shows_gone(&whole) {
            Fate::Gone
        } else if whole.len() < SPECK_CELLS {
            Fate::Behind
        } else {
            Fate::Unknown
        }
    }
}
