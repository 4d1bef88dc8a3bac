//! What there is to see. Lengths are centimetres, heights count up from the board's top, and colours are linear light.

mod board;
mod course;
mod light;
mod mark;
mod shade;
mod slab;
mod solid;
mod surface;
mod table;
mod unrest;
mod viewpoint;

use glam::{Mat3, Vec2, Vec3};
use sonor_core::{Paint, Point};

pub use board::{Board, DARK_WOOD, LIGHT_WOOD};
pub use course::Course;
pub use light::Light;
pub use mark::{Footprint, Mark};
pub use shade::{Caster, Shade};
pub use slab::{Cut, Slab, outside_box};
pub use solid::{Hollow, Lathe, Shape, Solid};
pub use surface::{Pattern, Surface, noise};
pub use table::{PIECE_COLOURS, Table, Tier, colour_against, contrast};
pub use unrest::{Unrest, Unsteadiness};
pub use viewpoint::Viewpoint;

/// The light that a colour written as `0xRRGGBB` stands for.
pub fn colour(code: u32) -> Vec3 {
    let [_, red, green, blue] = code.to_be_bytes();
    (Vec3::new(red.into(), green.into(), blue.into()) / 255.0).powf(GAMMA)
}

/// The exponent between a picture's values and light.
pub const GAMMA: f32 = 2.2;

/// Colours of clothes, crayons and mugs.
pub const BRIGHT: [u32; 9] =
    [0xc8_3c32, 0x2f_5fc0, 0x2e_9e5b, 0xe8_c030, 0x8e_4fb8, 0xe8_8030, 0x30_b8c0, 0xe8_80b0, 0xe6_e2d8];

/// A colour as a camera would report it.
pub fn paint(colour: Vec3) -> Paint {
    const CONES_FROM_LIGHT: [f32; 9] = [0.4122, 0.2119, 0.0883, 0.5363, 0.6807, 0.2817, 0.0514, 0.1074, 0.63];
    const OKLAB_FROM_CONES: [f32; 9] = [0.2105, 1.978, 0.0259, 0.7936, -2.4286, 0.7828, -0.0041, 0.4506, -0.8087];
    let cones = (Mat3::from_cols_array(&CONES_FROM_LIGHT) * colour).powf(1.0 / 3.0);
    Paint((Mat3::from_cols_array(&OKLAB_FROM_CONES) * cones).to_array())
}

pub fn point(place: Vec2) -> Point {
    Point::new(place.x.into(), place.y.into())
}

/// Rises gently from 0 to 1 as `x` does.
#[inline]
pub fn ease(x: f32) -> f32 {
    let x = x.clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}
