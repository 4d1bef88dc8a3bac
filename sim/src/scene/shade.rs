use glam::Vec2;

use super::{ease, outside_box};

/// The shadow of something out of the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shade {
    pub caster: Caster,
    pub centre: Vec2,
    /// Its turn, as a direction.
    pub turn: Vec2,
    /// The width of its edge, in centimetres.
    pub edge: f32,
    /// The share of the light that it takes.
    pub depth: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caster {
    /// A wall with a window of four panes, each so large.
    Window(Vec2),
    /// The phone that takes the picture, and the arm that holds it.
    Phone,
}

impl Shade {
    /// The share of the light that reaches `place`.
    #[inline]
    pub fn passes(&self, place: Vec2) -> f32 {
        /// Half the width of a window's bar, in centimetres.
        const BAR: f32 = 1.3;
        let at = self.turn.rotate(place - self.centre);
        let outside_shadow = match self.caster {
            Caster::Window(pane) => -outside_box(at.abs() - pane / 2.0 - BAR, pane / 2.0).0,
            Caster::Phone => {
                let arm = outside_box(at - Vec2::new(40.0, 0.0), Vec2::new(40.0, 1.2));
                outside_box(at, Vec2::new(4.5, 8.0)).0.min(arm.0)
            }
        };
        1.0 - self.depth * ease(0.5 - outside_shadow / self.edge)
    }
}
