//! What happens to a photograph on the phone before it reaches the referee.

use glam::Vec2;
use image::imageops::{crop_imm, replace};
use image::{Rgb, RgbImage};

use super::Quirk;
use crate::dice::Dice;
use crate::scene::{Table, Viewpoint};

/// The picture as it is handed over, and the camera that would have taken just that.
pub fn frame(dice: &mut Dice, quirks: &[Quirk], table: &Table, picture: RgbImage) -> (RgbImage, Viewpoint) {
    let (framed, shift) = if quirks.contains(&Quirk::OffCentre) {
        cut_down(dice, table, &picture)
    } else if quirks.contains(&Quirk::Screenshot) {
        screenshot(dice, &picture)
    } else {
        (picture, Vec2::ZERO)
    };
    let view = table.viewpoint.reframed(shift, framed.dimensions());
    (framed, view)
}

/// Cuts close to the board along two sides that meet, and leaves the other two.
fn cut_down(dice: &mut Dice, table: &Table, picture: &RgbImage) -> (RgbImage, Vec2) {
    let whole = Vec2::new(picture.width() as f32, picture.height() as f32);
    let corners =
        table.board.corners(table.board.margin + 1.0).map(|at| table.viewpoint.project(at.extend(0.0)).truncate());
    let (mut low, mut high) = (Vec2::ZERO, whole);
    for axis in 0..2 {
        if dice.chance(0.5) {
            low[axis] = corners.into_iter().fold(Vec2::MAX, Vec2::min).floor().max(Vec2::ZERO)[axis];
        } else {
            high[axis] = corners.into_iter().fold(Vec2::MIN, Vec2::max).ceil().min(whole)[axis];
        }
    }
    let [x, y, width, height] = [low.x, low.y, high.x - low.x, high.y - low.y].map(|pixels| pixels as u32);
    (crop_imm(picture, x, y, width, height).to_image(), -low)
}

/// Sets the picture on an upright screen, between a status bar and a row of buttons.
fn screenshot(dice: &mut Dice, picture: &RgbImage) -> (RgbImage, Vec2) {
    let (width, height) = (picture.width(), (picture.width() * 2).max(picture.height() * 3 / 2));
    let [page, ink] = dice.pick(&[[0, 235], [250, 40]]).map(|grey| Rgb([grey; 3]));
    let (unit, top) = (width as f32 / 10.0, ((height - picture.height()) as f32 * dice.between(0.3, 0.6)) as i32);
    let mut screen = RgbImage::from_fn(width, height, |x, y| {
        let at = Vec2::new(x as f32, y as f32) / unit;
        let from_button = Vec2::new(at.x % 2.5 - 1.25, at.y - height as f32 / unit + 0.8).length();
        let is_status = (0.3..0.55).contains(&at.y) && !(1.6..8.2).contains(&at.x) && at.x % 0.4 > 0.15;
        if is_status || (0.25..0.32).contains(&from_button) { ink } else { page }
    });
    replace(&mut screen, picture, 0, top.into());
    (screen, Vec2::new(0.0, top as f32))
}
