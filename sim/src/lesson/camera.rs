//! What a cheap or a good camera makes of a lesson's light.

use glam::Vec3;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use image::{ImageFormat, RgbImage};

use super::{RAYS, SIDE};
use crate::dice::Dice;
use crate::draw::film;

/// Blurs, exposes, sharpens and compresses `light`, and brings the picture to the lesson's size.
pub fn photograph(dice: &mut Dice, mut light: Vec<Vec3>) -> RgbImage {
    let side = (SIDE as f32 * dice.between(0.6, 1.8)) as usize;
    let rays_to_a_pixel = RAYS as f32 / side as f32;
    film::blur(&mut light, RAYS, &film::bell(rays_to_a_pixel * dice.scaled(0.4, 1.2)));
    let mean = light.iter().map(|light| light.element_sum()).sum::<f32>() / (3 * light.len()) as f32;
    // A camera evens out a part of how light or dark the board is.
    let gain =
        dice.scaled(0.35, 1.7) * (0.3 / mean.max(0.01)).powf(dice.between(0.1, 0.8)) * super::paint::tint(dice, 0.3);
    let (haze, contrast) = (dice.between(-0.02, 0.03).max(0.0) * mean, dice.between(-0.1, 0.4));
    let (noise, colour_noise) = (dice.scaled(0.6, 7.0) / 255.0, dice.between(0.1, 0.8));
    let grain: Vec<Vec3> = (0..1021)
        .map(|_| (dice.normal() + colour_noise * Vec3::new(dice.normal(), dice.normal(), dice.normal())) * noise)
        .collect();
    let mut levels = Vec::with_capacity(side * side);
    let place = |pixel: usize| {
        let at = ((pixel as f32 + 0.5) * rays_to_a_pixel - 0.5).clamp(0.0, RAYS as f32 - 1.001);
        (at as usize, at.fract())
    };
    for (row, down) in (0..side).map(place) {
        let offset = dice.below(grain.len());
        for (x, (column, across)) in (0..side).map(place).enumerate() {
            let along = |row: usize| light[row * RAYS + column].lerp(light[row * RAYS + column + 1], across);
            let seen = film::encode((along(row).lerp(along(row + 1), down) + haze) * gain);
            let level = Vec3::from_array(seen.map(f32::from)) / 255.0;
            let curved = level.lerp(level * level * (3.0 - 2.0 * level), contrast);
            levels.push(curved + grain[(offset + x) % grain.len()]);
        }
    }
    let mut soft = levels.clone();
    film::blur(&mut soft, side, &film::bell(dice.between(0.7, 1.3)));
    let (sharpening, bleeding) = (dice.between(-0.5, 1.0).max(0.0), dice.between(0.3, 1.0));
    let developed = levels.into_iter().zip(soft).flat_map(|(level, soft)| {
        // Brightness is sharpened, and colour is stored more coarsely.
        let detail = (level - soft).dot(Vec3::new(0.3, 0.59, 0.11));
        let level = level.lerp(soft + detail, bleeding) + sharpening * detail;
        level.to_array().map(|level| (255.0 * level + 0.5) as u8)
    });
    let picture = RgbImage::from_vec(side as u32, side as u32, developed.collect()).unwrap_or_default();
    let picture = compressed(&picture, dice.between(35.0, 97.0) as u8).unwrap_or(picture);
    resize(&picture, SIDE as u32, SIDE as u32, FilterType::Triangle)
}

fn compressed(picture: &RgbImage, quality: u8) -> Option<RgbImage> {
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, quality).encode_image(picture).ok()?;
    Some(image::load_from_memory_with_format(&file, ImageFormat::Jpeg).ok()?.into_rgb8())
}
