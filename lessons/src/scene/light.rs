//! A lamp, the rest of the room's light, and what stands in their way out of view.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::mark::Shape;
use crate::chance::{between, chance, direction, perhaps, ramp, scaled, spot, weighted, within};

pub struct Light {
    /// Toward the lamp, in centimetres aside for each one up, and how far that differs across the lamp.
    pub slope: Vec2,
    pub spread: f32,
    /// What each gives to the open board.
    pub lamp: Vec3,
    pub room: Vec3,
    /// The room is brighter this way.
    pub window: Vec3,
    /// How bright the ceiling is beside the walls. Flat metal mirrors it, and can look nearly black.
    pub ceiling: f32,
    /// The share of the board's light that a piece's side gets, and passes on to the board in its own colour.
    pub bounce: f32,
    /// How much the board mirrors, and how sharply.
    pub sheen: f32,
    pub polish: f32,
    /// The middle of the lamp's pool, and one over its radius.
    pool: (Vec2, f32),
    /// Each with the width of its edge and its darkness.
    shadows: Vec<(Shape, f32, f32)>,
    /// Where the lamp is the sun, the panes that it shines through and the width of their edges.
    panes: Option<(Vec<Shape>, f32)>,
}

impl Light {
    /// The light about `middle`, of which `reach` centimetres each way are in view.
    pub fn new(middle: Vec2, reach: f32) -> Self {
        let (share, warmth) = (weighted(&[(1.0, between(0.0, 0.3)), (2.0, between(0.3, 0.9))]), within(0.18));
        let tint = vec3(1.0 + warmth, 1.0, 1.0 - 1.5 * warmth);
        let slope = direction() * weighted(&[(4.0, between(0.1, 1.2)), (1.0, between(1.2, 2.4))]);
        let shadow = |_| {
            let (at, way) = (middle + spot(Vec2::splat(-reach), Vec2::splat(reach)), direction());
            let (long, wide) = (way * scaled(4.0, 60.0), way.perp() * scaled(1.0, 12.0));
            let shape = Shape::Polygon(vec![at, at + long, at + long + 2.0 * wide, at + 2.0 * wide]);
            (shape, scaled(0.15, 4.0), between(0.2, 0.85))
        };
        let mut light = Self {
            slope,
            spread: scaled(0.02, 0.5) * (1.0 + slope.length()),
            lamp: tint * share,
            room: (1.0 - share) / tint,
            window: (direction() * between(0.0, 0.9)).extend(within(0.3)),
            ceiling: weighted(&[(1.0, 1.0), (1.0, scaled(0.05, 1.0))]),
            bounce: between(0.2, 0.8),
            sheen: perhaps(0.4, scaled(0.005, 0.08)),
            polish: scaled(8.0, 400.0),
            pool: (middle + direction() * between(0.0, 40.0), if chance(0.4) { scaled(0.015, 0.045) } else { 0.006 }),
            shadows: (0..perhaps(0.3, between(1.0, 6.0)) as usize).map(shadow).collect(),
            panes: None,
        };
        if chance(0.14) {
            light.through_a_window(middle + spot(Vec2::splat(-reach), Vec2::splat(reach)));
        }
        light
    }

    /// Makes the lamp the sun. Its patch has straight sides as a board has, and one pane's corner falls on `place`.
    fn through_a_window(&mut self, place: Vec2) {
        let (share, warmth) = (between(0.5, 0.86), between(0.0, 0.14));
        let tint = vec3(1.0 + warmth, 1.0, 1.0 - 1.5 * warmth);
        (self.lamp, self.room, self.spread) = (tint * share, (1.0 - share) / tint, scaled(0.02, 0.06));
        let along = weighted(&[(2.0, direction()), (1.0, Vec2::from_angle(within(0.15)))]);
        let (across, bar) = (along.rotate(Vec2::from_angle(1.57 + within(0.5))), scaled(1.0, 7.0));
        let [long, wide] = [along, across].map(|way| way * scaled(10.0, 50.0));
        let [columns, rows] = [0; 2].map(|_| -fastrand::i8(0..3)..fastrand::i8(1..3));
        let pane = |column: i8, row: i8| {
            let at = place + (long + along * bar) * f32::from(column) + (wide + across * bar) * f32::from(row);
            Shape::Polygon(vec![at, at + long, at + long + wide, at + wide])
        };
        let panes = columns.flat_map(|column| rows.clone().map(move |row| pane(column, row)));
        self.panes = Some((panes.collect(), scaled(0.12, 1.6)));
    }

    /// The share of the lamp's light that a window lets through to `place`.
    pub fn let_in(&self, place: Vec3) -> f32 {
        let Some((panes, soft)) = &self.panes else { return 1.0 };
        let foot = place.xy() - self.slope * place.z;
        panes.iter().map(|pane| ramp(-pane.distance(foot), *soft)).sum()
    }

    /// Turns the lamp so that the board mirrors it toward `eye` at `place`.
    pub fn glare_at(&mut self, place: Vec2, eye: Vec3) {
        (self.slope, self.sheen) = ((place - vec2(eye.x, eye.y)) / eye.z, between(0.01, 0.08));
    }

    /// Puts the lamp at this slope, and makes it small and the stronger of the two lights.
    pub fn cast_shadows(&mut self, slope: Vec2) {
        (self.slope, self.spread) = (slope, scaled(0.02, 0.2));
        if self.lamp.y < self.room.y {
            std::mem::swap(&mut self.lamp, &mut self.room);
        }
    }

    /// Makes the lamp a window, low and broad, in a room whose ceiling is dark.
    pub fn by_daylight(&mut self) {
        self.cast_shadows(direction() * between(0.8, 2.4));
        (self.spread, self.ceiling) = (between(0.15, 0.5) * (1.0 + self.slope.length()), scaled(0.05, 0.7));
    }

    /// The share of all light that reaches `place`.
    pub fn reaching(&self, place: Vec2) -> f32 {
        let pool = 1.0 / (1.0 + (place.distance(self.pool.0) * self.pool.1).powi(2));
        let unshaded = self.shadows.iter().map(|(shape, soft, dark)| 1.0 - dark * ramp(-shape.distance(place), *soft));
        pool * unshaded.product::<f32>()
    }
}
