//! What the lens and the sensor do to the light.

use std::sync::LazyLock;

use glam::Vec3;
use image::RgbImage;

use crate::dice::{Dice, Topic};
use crate::scene::GAMMA;

/// Steps of light that are told apart. The darkest are then a few grey levels apart, which the noise hides.
const LEVELS: usize = 16384;

static ENCODED: LazyLock<Vec<u8>> = LazyLock::new(|| {
    (0..LEVELS).map(|level| (255.0 * (level as f32 / (LEVELS - 1) as f32).powf(1.0 / GAMMA)).round() as u8).collect()
});

/// The picture's values for some light.
#[inline]
pub fn encode(light: Vec3) -> [u8; 3] {
    let table = &ENCODED[..LEVELS];
    light.to_array().map(|channel| table[usize::from((channel * LEVELS as f32) as u16).min(LEVELS - 1)])
}

/// The weights of a Gaussian blur.
pub fn bell(sigma: f32) -> Vec<f32> {
    let reach = (2.5 * sigma).ceil() as i32;
    let weights: Vec<f32> = (-reach..=reach).map(|step| (-0.5 * (step as f32 / sigma).powi(2)).exp()).collect();
    let total: f32 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

/// Blurs `light`, whose rows are `width` long, repeating the pixels at its edges.
pub fn blur(light: &mut [Vec3], width: usize, weights: &[f32]) {
    let (height, reach) = (light.len() / width, weights.len() / 2);
    let add = |sums: &mut [Vec3], values: &[Vec3], weight: f32| {
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += *value * weight);
    };
    let (sharp, mut padded) = (light.to_vec(), vec![Vec3::ZERO; width + 2 * reach]);
    for (y, row) in light.chunks_mut(width).enumerate() {
        padded.fill(Vec3::ZERO);
        for (step, &weight) in weights.iter().enumerate() {
            add(
                &mut padded[reach..reach + width],
                &sharp[(y + step).saturating_sub(reach).min(height - 1) * width..],
                weight,
            );
        }
        let (first, last) = (padded[reach], padded[reach + width - 1]);
        padded[..reach].fill(first);
        padded[reach + width..].fill(last);
        row.fill(Vec3::ZERO);
        weights.iter().enumerate().for_each(|(step, &weight)| add(row, &padded[step..], weight));
    }
}

/// Changes the exposure of a finished picture by the factor `gain`.
pub fn expose(picture: &mut RgbImage, gain: f32) {
    let factor = (256.0 * gain.powf(1.0 / GAMMA)) as u32;
    picture.iter_mut().for_each(|value| *value = ((u32::from(*value) * factor) >> 8).min(255) as u8);
}

/// Sensor noise, drawn once and laid on each row at a new offset.
pub struct Grain {
    strip: Vec<i8>,
    dice: Dice,
}

impl Grain {
    const OFFSETS: usize = 8192;

    pub fn new(sigma: f32, width: u32) -> Self {
        let mut dice = Dice::new(sigma.to_bits().into(), Topic::Grain);
        let strip = (0..Self::OFFSETS + width as usize).flat_map(|_| {
            let grey = 0.85 * dice.normal();
            [(); 3].map(|()| (sigma * (grey + 0.5 * dice.normal())).round() as i8)
        });
        Self { strip: strip.collect(), dice }
    }

    pub fn sprinkle(&mut self, picture: &mut RgbImage) {
        let row_length = 3 * picture.width() as usize;
        for row in picture.chunks_mut(row_length) {
            for (value, &noise) in row.iter_mut().zip(&self.strip[3 * self.dice.below(Self::OFFSETS)..]) {
                // Through signed values, this is one instruction for sixteen bytes.
                *value = ((*value ^ 0x80) as i8).saturating_add(noise) as u8 ^ 0x80;
            }
        }
    }
}
