use glam::{Vec2, Vec3};
use sonor_calibration::Pixel;

use crate::scene::Viewpoint;

/// Pixels between exact rays. In between, a barrel lens strays from a straight line by under a fiftieth of a pixel.
const SPACING: usize = 8;

/// Where each pixel looks.
pub struct Rays {
    pub viewpoint: Viewpoint,
    columns: usize,
    grid: Vec<Vec3>,
}

impl Rays {
    pub fn new(viewpoint: Viewpoint) -> Self {
        let [columns, rows] = [viewpoint.picture.0, viewpoint.picture.1].map(|pixels| pixels as usize / SPACING + 4);
        let place = |cell: usize| (cell as f64 - 1.0) * SPACING as f64;
        let ray = |index: usize| {
            let [x, y] = viewpoint.lens.ray_from_pixel(Pixel::new(place(index % columns), place(index / columns)));
            viewpoint.table_from_camera * Vec3::new(x as f32, y as f32, 1.0)
        };
        Self { viewpoint, columns, grid: (0..columns * rows).map(ray).collect() }
    }

    /// The ray through a place in the picture, which may lie a few pixels outside it.
    #[inline]
    pub fn through(&self, x: f32, y: f32) -> Ray {
        /// Sky counts as very distant ground.
        const LEAST_FALL: f32 = 0.02;
        let (x, y) = (x / SPACING as f32 + 1.0, y / SPACING as f32 + 1.0);
        let (column, row) = (x as i32, y as i32);
        let across = |at: usize| self.grid[at].lerp(self.grid[at + 1], x - column as f32);
        let at = row as usize * self.columns + column as usize;
        let way = across(at).lerp(across(at + self.columns), y - row as f32);
        let (eye, lean) = (self.viewpoint.eye, way.truncate() / way.z.min(-LEAST_FALL));
        Ray { foot: eye.truncate() - lean * eye.z, lean }
    }
}

/// A line of sight.
#[derive(Clone, Copy)]
pub struct Ray {
    /// Where it is level with the board's top.
    pub foot: Vec2,
    /// The way it goes for each centimetre of height.
    pub lean: Vec2,
}

impl Ray {
    #[inline]
    pub fn at(self, height: f32) -> Vec2 {
        self.foot + self.lean * height
    }
}
