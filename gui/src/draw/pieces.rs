use egui::{Align2, Color32, Stroke, Vec2, vec2};
use sonor_core::{Field, Phase, Piece, Point, SeenPiece, Side, State, Status};

use super::Canvas;
use super::canvas::circle;
use crate::look::{Icon, Palette, bold, icon_font};

pub fn side_colour(palette: &Palette, side: Side) -> Color32 {
    if side == Side::Fugitive { palette.fugitive } else { palette.pursuer }
}

impl Canvas {
    /// A match's field and pieces, with their trails on a clean board.
    pub fn position(&self, state: &State) {
        let (field, to_step) = (state.field(), state.to_step());
        self.field(field.size, Some(field.lines));
        if !self.is_picture() {
            state.pieces().iter().for_each(|piece| self.trail(piece));
        }
        for piece in state.pieces() {
            if to_step.contains(&piece.id) && !self.is_picture() {
                let halo = side_colour(self.palette, piece.id.side).gamma_multiply(0.25);
                self.painter.circle_filled(self.at(piece.centre), self.radius(piece) + 5.0, halo);
            }
            self.piece_among(piece, state.pieces(), Some(&field));
        }
    }

    pub fn trail(&self, piece: &Piece) {
        let colour = self.palette.board.lerp_to_gamma(side_colour(self.palette, piece.id.side), 0.5);
        self.path(piece.trail.iter().copied(), (2.0, colour));
        piece.trail.iter().for_each(|&point| _ = self.painter.circle_filled(self.at(point), 2.5, colour));
    }

    /// A piece, marked so that its side and its fate can be told without colour.
    pub fn piece(&self, piece: &Piece) {
        self.piece_among(piece, &[], None);
    }

    /// The same, with its number on the side where it hides no gap to the `others` or to a line.
    pub fn piece_among(&self, piece: &Piece, others: &[Piece], field: Option<&Field>) {
        let (centre, radius) = (self.at(piece.centre), self.radius(piece));
        let colour = side_colour(self.palette, piece.id.side);
        if piece.status == Status::Removed || (self.is_picture() && !piece.on_board) {
            return;
        }
        // The rulings call the first pursuer "the pursuer", and any other by its number.
        let further_pursuer = piece.id.side == Side::Pursuer && piece.id.number > 1;
        let numbered = further_pursuer || (self.is_picture() && piece.id.side == Side::Fugitive);
        if numbered && self.shows(piece.centre) {
            self.tag(
                centre + self.free_side(piece, others, field) * (radius + 11.0),
                &piece.id.number.to_string(),
                12.0,
                colour,
            );
        }
        if self.is_picture() {
            self.ring(piece.centre, piece.diameter, (2.0, colour));
            return;
        }
        let out = matches!(piece.status, Status::Caught | Status::Frozen);
        let (fill, ink) = if out { (self.palette.board, colour) } else { (colour, self.palette.on_accent) };
        self.painter.circle(centre, radius - 0.75, fill, Stroke::new(1.5, colour));
        let symbol = match piece.status {
            Status::Caught => Some(Icon::X),
            Status::Frozen => Some(Icon::Snowflake),
            Status::Home => Some(Icon::Check),
            _ => (piece.id.side == Side::Pursuer).then_some(Icon::PawPrint),
        };
        match symbol {
            Some(icon) => self.painter.text(
                centre,
                Align2::CENTER_CENTER,
                icon.unicode(),
                icon_font((radius * 1.25).round()),
                ink,
            ),
            None => {
                self.painter.text(centre, Align2::CENTER_CENTER, piece.id.number, bold((radius * 1.35).round()), ink)
            }
        };
        if piece.value > 1 && self.shows(piece.centre) {
            self.tag(centre + vec2(radius + 11.0, -radius), &format!("×{}", piece.value), 11.0, self.palette.doubt);
        }
    }

    /// Upward on the screen, unless something that the piece might be said to touch lies that way.
    fn free_side(&self, piece: &Piece, others: &[Piece], field: Option<&Field>) -> Vec2 {
        let others = others.iter().filter(|other| other.id != piece.id && other.on_board);
        let rims =
            others.filter_map(|other| Some(other.centre + (piece.centre - other.centre).unit()? * other.radius()));
        let lines =
            field.into_iter().flat_map(|field| field.lines.map(|line| line.nearest(piece.centre, field.size.width).0));
        let near = rims.chain(lines).filter(|place| place.distance(piece.centre) < 1.5 * piece.diameter);
        let ways: Vec<Vec2> = near.map(|place| (self.at(place) - self.at(piece.centre)).normalized()).collect();
        let crowding = |side: &Vec2| ways.iter().map(|way| way.dot(*side)).fold(0.3, f32::max);
        let sides = [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT];
        sides.into_iter().min_by(|a, b| crowding(a).total_cmp(&crowding(b))).unwrap_or(Vec2::UP)
    }

    /// What the camera sees, before any of it has a part in the game.
    pub fn seen(&self, pieces: &[SeenPiece]) {
        for piece in pieces {
            self.ring(piece.centre, piece.diameter, (2.0, self.palette.good));
        }
    }

    /// The learner's aid: where each awaited piece may step, and which fugitives the pursuer can reach.
    pub fn aid(&self, state: &State) {
        if state.phase() != Phase::Playing {
            return;
        }
        state.to_step().into_iter().filter_map(|id| state.piece(id)).for_each(|piece| self.step_ring(piece, state));
        for piece in state.within_reach().into_iter().filter_map(|id| state.piece(id)) {
            let (centre, radius) = (self.at(piece.centre), self.radius(piece));
            self.painter.circle_stroke(centre, radius + 4.0, Stroke::new(2.5, self.palette.fault));
            self.tag(centre + vec2(-radius - 7.0, -radius - 7.0), "!", 13.0, self.palette.fault);
        }
    }

    /// The places where a piece's centre may be after its step.
    pub fn step_ring(&self, piece: &Piece, state: &State) {
        let colour = side_colour(self.palette, piece.id.side);
        let places = circle(piece.centre, piece.diameter).step_by(2).filter(|&place| state.fits(piece, place));
        places.for_each(|place: Point| _ = self.painter.circle_filled(self.at(place), 1.5, colour));
    }

    /// Marks the piece that the player has chosen.
    pub fn chosen(&self, piece: &Piece) {
        self.painter.circle_stroke(self.at(piece.centre), self.radius(piece) + 4.0, Stroke::new(3.0, self.palette.ink));
    }

    /// A piece's radius on the screen, in points.
    pub fn radius(&self, piece: &Piece) -> f32 {
        self.points(piece.centre, piece.radius()).max(2.0)
    }
}
