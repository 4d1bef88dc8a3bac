//! A picture with all that is needed to read it.

use image::RgbImage;
use sonor_calibration::Camera;
use sonor_core::{BoardSize, Point};

use crate::colour::{self, Colour};
use crate::silhouette::Eye;
use crate::surface::Surface;

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub image: &'a RgbImage,
    pub camera: &'a Camera,
    pub size: BoardSize,
    pub surface: &'a Surface,
}

impl View<'_> {
    pub fn eye(&self) -> Eye {
        Eye::of(self.camera)
    }

    /// The colour of what hides a place of the board, or of the board there.
    pub fn colour(&self, place: Point) -> Colour {
        colour::from_rgb(colour::sample(self.image, self.camera.project(place, 0.0)))
    }
}
