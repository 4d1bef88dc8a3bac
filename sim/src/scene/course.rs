use glam::Vec2;
use sonor_core::RuledLine;

/// The true middle of a line across the field: places on it, evenly spread from side to side.
#[derive(Clone, Debug)]
pub struct Course(Vec<Vec2>);

impl Course {
    /// The line of `stretches` straight parts whose y is `y_at(x)`, on a field `width` wide.
    pub fn along(width: f32, stretches: u8, y_at: impl Fn(f32) -> f32) -> Self {
        let places = (0..=stretches).map(|index| width * f32::from(index) / f32::from(stretches));
        Self(places.map(|x| Vec2::new(x, y_at(x))).collect())
    }

    pub fn straight(width: f32, left: f32, right: f32) -> Self {
        Self(vec![Vec2::new(0.0, left), Vec2::new(width, right)])
    }

    pub fn points(&self) -> &[Vec2] {
        &self.0
    }

    fn width(&self) -> f32 {
        self.0[self.0.len() - 1].x
    }

    #[inline]
    pub fn y_at(&self, x: f32) -> f32 {
        let before = ((x / self.0[1].x) as usize).min(self.0.len() - 2);
        let (from, to) = (self.0[before], self.0[before + 1]);
        from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x)
    }

    /// How far `place` is short of the line by the nearest way: negative past it.
    pub fn ahead_of(&self, place: Vec2) -> f32 {
        let distance = |ends: &[Vec2]| {
            let (path, way) = (ends[1] - ends[0], place - ends[0]);
            way.distance(path * (way.dot(path) / path.length_squared()).clamp(0.0, 1.0))
        };
        self.0.windows(2).map(distance).fold(f32::MAX, f32::min).copysign(self.y_at(place.x) - place.y)
    }

    pub fn ruled(&self) -> RuledLine {
        RuledLine::along(|share| self.y_at(share as f32 * self.width()).into())
    }
}
