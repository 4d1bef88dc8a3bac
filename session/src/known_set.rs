//! What the players have taught about their set by correcting photographs, kept for the next photograph and match.
//!
//! Lengths are shares of the field's length, so that they hold whatever size is stated.

use std::io;
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sonor_core::{BoardSize, Field, Paint, Point, RuledLine, SeenPiece, Side, Sighting};
use sonor_report::decode_text;

use crate::Home;
use crate::photo::KnownPhotos;
use crate::platform::{read_small_file, write_own};

const VERSION: u32 = 1;
/// Two things look alike within this share of their size and this distance of their paints.
const SAME_SIZE: f64 = 0.12;
const SAME_PAINT: f64 = 0.07;
/// … and about as much alike as two others within this share of those.
const AS_ALIKE: f64 = 0.5;
/// A board whose lines are read within this share of the same places is the same board.
const SAME_LINES: f64 = 0.008;
/// No set has more to be said about it. The oldest is forgotten first.
const MOST: usize = 32;

/// What is known of a family's board and pieces.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KnownSet {
    pieces: Vec<KnownPiece>,
    /// Knots and drawings that were taken for pieces.
    blemishes: Vec<(Point, Look)>,
    lines: Vec<KnownLine>,
    /// Whether the players have given the printed board's size for theirs. House rules hold it unasked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_printed_size: bool,
    #[serde(default, skip_serializing_if = "KnownPhotos::is_empty")]
    pub(crate) photos: KnownPhotos,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Look {
    diameter: f64,
    paint: Option<Paint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct KnownPiece {
    look: Look,
    side: Option<Side>,
    /// Its true diameter, where that isn't the one read.
    diameter: Option<f64>,
    /// Whether the photograph showed a rim of that size.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_borne_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct KnownLine {
    /// Where the middles of the board's three lines were read.
    read: [f64; 3],
    index: usize,
    drawn: RuledLine,
    /// Whether the photograph showed other ink there, or left the line in doubt.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_borne_out: bool,
}

#[derive(Serialize, Deserialize)]
struct File {
    version: u32,
    #[serde(flatten)]
    set: KnownSet,
}

/// All that is sure to be understood of a later release's file.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Look {
    fn of(piece: &SeenPiece, size: BoardSize) -> Self {
        Self { diameter: piece.diameter / size.length, paint: piece.paint }
    }

    fn unlikeness(self, other: Self) -> f64 {
        let paints = self.paint.zip(other.paint).map_or(0.0, |(own, other)| own.distance(other));
        ((self.diameter / other.diameter).ln().abs() / SAME_SIZE).max(paints / SAME_PAINT)
    }

    fn is_like(self, other: Self) -> bool {
        self.unlikeness(other) < 1.0
    }
}

/// Whether nothing that is remembered of one could tell it from the other.
pub(crate) fn are_twins(one: &SeenPiece, other: &SeenPiece, size: BoardSize) -> bool {
    Look::of(one, size).unlikeness(Look::of(other, size)) < AS_ALIKE
}

fn middles(field: &Field) -> [f64; 3] {
    field.lines.map(|line| line.y_at(field.size.width / 2.0, field.size.width) / field.size.length)
}

impl KnownLine {
    fn is_of(&self, field: &Field) -> bool {
        self.is_read_as(middles(field))
    }

    fn is_read_as(&self, middles: [f64; 3]) -> bool {
        self.read.iter().zip(middles).all(|(then, now)| (then - now).abs() < SAME_LINES)
    }
}

fn remember<T>(list: &mut Vec<T>, item: T) {
    list.push(item);
    list.drain(..list.len().saturating_sub(MOST));
}

impl KnownSet {
    /// What was saved. Nothing is known if that can't be read, since it only saves the players some taps.
    pub fn load(home: &Home) -> Self {
        Self::read::<File>(home).filter(|file| file.version == VERSION).map(|file| file.set).unwrap_or_default()
    }

    /// Keeps it, or with nothing known forgets what was kept. A later release's file is left as it is.
    pub fn save(&self, home: &Home) -> io::Result<()> {
        if Self::read::<Versioned>(home).is_some_and(|file| file.version > VERSION) {
            return Err(io::ErrorKind::Unsupported.into());
        }
        write_own(&Self::path(home), serde_json::to_string(&File { version: VERSION, set: self.clone() })?)
    }

    /// Where it is kept.
    pub fn path(home: &Home) -> PathBuf {
        home.config_dir().join("set.json")
    }

    fn read<T: DeserializeOwned>(home: &Home) -> Option<T> {
        serde_json::from_str(&decode_text(&read_small_file(&Self::path(home)).ok()?)).ok()
    }

    /// Whether nothing is known.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// What a match goes by. Nobody watches its picture, so a size or a line that may be a slip of the finger is left out.
    pub fn borne_out(mut self) -> Self {
        self.pieces.retain(|known| known.is_borne_out);
        self.lines.retain(|known| known.is_borne_out);
        self
    }

    /// All but what is said of the things that `lessons` are about.
    pub(crate) fn without(&self, lessons: &Self) -> Self {
        let mut rest = self.clone();
        rest.pieces.retain(|known| !lessons.pieces.iter().any(|it| it.look.is_like(known.look)));
        rest.blemishes
            .retain(|(at, _)| !lessons.blemishes.iter().any(|(it, look)| it.distance(*at) < look.diameter / 2.0));
        rest.lines.retain(|known| !lessons.lines.iter().any(|it| it.index == known.index && known.is_read_as(it.read)));
        rest
    }

    /// Leaves the blemishes out of a sighting, and puts its sizes and lines right. Says whether that changed it.
    pub(crate) fn correct(&self, sighting: &mut Sighting) -> bool {
        let (size, field) = (sighting.field.size, self.redrawn(sighting.field));
        let kept = sighting.pieces.iter().filter(|piece| !self.is_blemish(piece, size));
        let pieces: Vec<SeenPiece> = kept.map(|piece| self.resized(piece, size)).collect();
        let is_changed = field != sighting.field || pieces != sighting.pieces;
        (sighting.field, sighting.pieces) = (field, pieces);
        is_changed
    }

    fn piece(&self, piece: &SeenPiece, size: BoardSize) -> Option<&KnownPiece> {
        self.pieces.iter().rfind(|known| known.look.is_like(Look::of(piece, size)))
    }

    pub(crate) fn knows(&self, piece: &SeenPiece, size: BoardSize) -> bool {
        self.piece(piece, size).is_some()
    }

    /// The side of each piece that looks like a known one, and about as much so as any does. In the shade a white
    /// draught is a little like a grey one.
    pub(crate) fn sides(&self, pieces: &[SeenPiece], size: BoardSize) -> Vec<Option<Side>> {
        let side = |piece: &SeenPiece| {
            let known = self.piece(piece, size)?;
            let unlikeness = |piece: &SeenPiece| known.look.unlikeness(Look::of(piece, size));
            known.side.filter(|_| pieces.iter().all(|other| unlikeness(piece) < unlikeness(other) + AS_ALIKE))
        };
        let sides: Vec<Option<Side>> = pieces.iter().map(side).collect();
        // Where most look like the pursuer that is known, this is another set.
        let pursuers = sides.iter().filter(|&&side| side == Some(Side::Pursuer)).count();
        if 2 * pursuers > pieces.len().max(2) { vec![None; pieces.len()] } else { sides }
    }

    pub(crate) fn resized(&self, piece: &SeenPiece, size: BoardSize) -> SeenPiece {
        let known = self.piece(piece, size).and_then(|known| Some(known.diameter? / known.look.diameter));
        SeenPiece { diameter: piece.diameter * known.unwrap_or(1.0), ..*piece }
    }

    pub(crate) fn is_blemish(&self, piece: &SeenPiece, size: BoardSize) -> bool {
        let is_it = |(place, look): &(Point, Look)| {
            (*place * size.length).distance(piece.centre) < 0.25 * piece.diameter && look.is_like(Look::of(piece, size))
        };
        self.blemishes.iter().any(is_it)
    }

    pub(crate) fn redrawn(&self, read: Field) -> Field {
        let mut field = read;
        for known in self.lines.iter().filter(|known| known.is_of(&read) && known.index < 3) {
            let scale = read.size.length / BoardSize::TABLE.length;
            field.lines[known.index] = RuledLine::along(|share| known.drawn.y_at(share, 1.0) * scale).by_hand();
        }
        field
    }

    pub(crate) fn learn_piece(&mut self, piece: &SeenPiece, size: BoardSize, side: Option<Side>) {
        let look = Look::of(piece, size);
        let new = KnownPiece { look, side: None, diameter: None, is_borne_out: false };
        let old = self.piece(piece, size).copied().unwrap_or(new);
        self.pieces.retain(|known| !known.look.is_like(look));
        self.blemishes.retain(|(place, _)| (*place * size.length).distance(piece.centre) > piece.diameter / 2.0);
        remember(&mut self.pieces, KnownPiece { look, side: side.or(old.side), ..old });
    }

    pub(crate) fn learn_size(&mut self, read: &SeenPiece, size: BoardSize, diameter: f64, is_borne_out: bool) {
        self.learn_piece(read, size, None);
        if let Some(known) = self.pieces.last_mut() {
            (known.diameter, known.is_borne_out) = (Some(diameter / size.length), is_borne_out);
        }
    }

    pub(crate) fn learn_blemish(&mut self, piece: &SeenPiece, size: BoardSize) {
        remember(&mut self.blemishes, (piece.centre * size.length.recip(), Look::of(piece, size)));
    }

    /// `drawn` is line `index` of the field that was `read`. Marks made by hand are no way to know that field again.
    pub(crate) fn learn_line(&mut self, read: &Field, index: usize, drawn: &RuledLine, is_borne_out: bool) {
        if read.lines.iter().any(|line| line.is_by_hand) {
            return;
        }
        let BoardSize { width, length } = read.size;
        self.lines.retain(|known| known.index != index || !known.is_of(read));
        let drawn = RuledLine::along(|share| drawn.y_at(share * width, width) * BoardSize::TABLE.length / length);
        remember(&mut self.lines, KnownLine { read: middles(read), index, drawn, is_borne_out });
    }
}
