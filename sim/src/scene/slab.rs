use glam::{Affine2, Vec2};

use super::{Mark, Surface, noise};

/// How a slab was cut.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cut {
    /// The radius of its corners.
    pub corner: f32,
    /// How far the scissors strayed.
    pub waver: f32,
    /// Decides where they did.
    pub shift: Vec2,
}

/// A flat box: the board, a tray's rim, a phone, a pencil, a die.
#[derive(Clone, Debug)]
pub struct Slab {
    /// From its own frame to that of what it lies on.
    pub pose: Affine2,
    pub half_size: Vec2,
    /// The heights of its underside and of its top.
    pub bottom: f32,
    pub top: f32,
    pub cut: Cut,
    pub surface: Surface,
    /// What is printed on its top.
    pub print: Vec<Mark>,
}

impl Slab {
    /// A plain box between two heights.
    pub fn new(pose: Affine2, half_size: Vec2, (bottom, top): (f32, f32), surface: Surface) -> Self {
        Self { pose, half_size, bottom, top, cut: Cut::default(), surface, print: Vec::new() }
    }

    /// How far `place`, in the slab's frame, lies outside it, and which way the nearest side faces.
    #[inline]
    pub fn outside(&self, place: Vec2) -> (f32, Vec2) {
        let Cut { corner, waver, shift } = self.cut;
        let past_bend = place.abs() - self.half_size + corner;
        let (beyond, normal) = if corner > 0.0 && past_bend.min_element() > 0.0 {
            (past_bend.length() - corner, past_bend.normalize() * place.signum())
        } else {
            outside_box(place, self.half_size)
        };
        if waver <= 0.0 {
            return (beyond, normal);
        }
        let at = place + shift;
        (beyond + waver * (noise(0.11 * at.x, 0.11 * at.y) + 0.25 * noise(0.5 * at.x, 0.5 * at.y)), normal)
    }

    /// How far the path from `from` to `to` stays outside it.
    pub fn outside_swept(&self, from: Vec2, to: Vec2) -> (f32, Vec2) {
        if self.cut != Cut::default() {
            let along = [0.0, 0.33, 0.67, 1.0].map(|share| self.outside(from.lerp(to, share)));
            return along.into_iter().fold(along[0], |least, next| if next.0 < least.0 { next } else { least });
        }
        let (middle, across) = ((from + to) / 2.0, (to - from).perp().normalize_or(Vec2::X));
        let square = outside_box(middle, self.half_size + (to - from).abs() / 2.0);
        let past_corner = middle.dot(across).abs() - self.half_size.dot(across.abs());
        if past_corner > square.0 { (past_corner, across) } else { square }
    }
}

/// How far `place` lies outside a box centred on the origin, and which way the nearest side faces.
#[inline]
pub fn outside_box(place: Vec2, half_size: Vec2) -> (f32, Vec2) {
    let beyond = place.abs() - half_size;
    if beyond.x > beyond.y { (beyond.x, Vec2::X * place.x.signum()) } else { (beyond.y, Vec2::Y * place.y.signum()) }
}
