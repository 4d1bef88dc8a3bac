//! From a moment at the table to a picture, redrawing only what has changed.

pub mod film;
mod ground;
pub mod hit;
mod limb;
mod rays;
mod region;
mod renderer;
mod sprite;
mod unsteady;

use glam::{Affine2, Vec3};

pub use limb::{Limb, Plate};
pub use renderer::Renderer;

use crate::scene::{Light, Table, Unsteadiness, Viewpoint};

/// One of the table's solids, somewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    /// Its index among the table's solids.
    pub solid: usize,
    /// The centre of its base.
    pub at: Vec3,
    /// Its turn about its own axis, in radians.
    pub spin: f32,
}

/// Everything that can differ from one frame to the next.
#[derive(Clone)]
pub struct Moment {
    pub viewpoint: Viewpoint,
    pub light: Light,
    /// `None` where there is no board.
    pub table_from_board: Option<Affine2>,
    pub resting: Vec<Placed>,
    pub moving: Vec<Placed>,
    pub limbs: Vec<Limb>,
    pub plates: Vec<Plate>,
    /// Exposure, where 1 is settled.
    pub gain: f32,
    /// Blur on top of the lens's own, in pixels.
    pub defocus: f32,
    pub unsteadiness: Unsteadiness,
}

impl Moment {
    /// The table with its board and clutter, and no pieces.
    pub fn of(table: &Table) -> Self {
        let clutter = table.clutter.iter().zip(table.sides.len()..);
        Self {
            viewpoint: table.viewpoint,
            light: table.light,
            table_from_board: Some(Affine2::IDENTITY),
            resting: clutter.map(|(at, solid)| Placed { solid, at: at.extend(table.level()), spin: 0.0 }).collect(),
            moving: Vec::new(),
            limbs: Vec::new(),
            plates: Vec::new(),
            gain: 1.0,
            defocus: 0.0,
            unsteadiness: Unsteadiness::default(),
        }
    }
}
