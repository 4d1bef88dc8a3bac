//! What a lens, a sensor and a camera's software do to the light.

use glam::{Vec3, vec3};
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;

use super::Film;
use crate::chance::{between, chance, normal, scaled, weighted, within};

const LUMA: Vec3 = vec3(0.3, 0.59, 0.11);

pub struct Optics {
    /// The picture's size in the camera's own pixels.
    pub size: [usize; 2],
    /// The share of a pixel's noise that is left, where each stands for many.
    pub noise: f32,
    /// The same of its blur.
    pub blur: f32,
}

/// The picture that a random camera saves, in levels from 0 to 1.
pub fn develop(light: Film, optics: &Optics) -> Film {
    let mean = light.colours.iter().step_by(7).sum::<Vec3>() / light.colours.len().div_ceil(7) as f32;
    let bright = weighted(&[(7.0, scaled(0.16, 0.55)), (1.5, scaled(0.03, 0.16)), (0.6, between(0.55, 1.0))]);
    let gain = vec3(1.0 + within(0.14), 1.0, 1.0 + within(0.2)) * bright / (mean.dot(LUMA) + 0.04);
    let soft = optics.blur * weighted(&[(7.0, between(0.4, 0.9)), (2.0, between(0.9, 1.4)), (0.4, between(1.4, 2.6))]);
    let blur = [0, 1].map(|axis| soft * between(0.9, 1.1) * light.size[axis] as f32 / optics.size[axis] as f32);
    let (gamma, shoulder, veil) = (between(0.4, 0.52), between(0.0, 0.5), scaled(0.0005, 0.02));
    let tone =
        |light: Vec3| (light * (1.0 + shoulder) / (1.0 + shoulder * light) + veil).min(Vec3::splat(1.05)).powf(gamma);
    let light = light.mapped(|colour| (colour * gain).min(Vec3::splat(5.0)));
    // A lens blurs the light, and scaling or smoothing afterwards blurs the levels.
    let levels = if chance(0.7) {
        light.resampled(optics.size, blur).mapped(tone)
    } else {
        light.resampled(optics.size, blur.map(|blur| 0.6 * blur)).mapped(tone).blurred(0.8 * soft)
    };
    let noise = optics.noise * scaled(0.003, 0.03) * if bright < 0.16 { 1.4 } else { 1.0 };
    let mut levels = levels.mapped(|level| level + (vec3(normal(), normal(), normal()) * 0.7 + normal() * 0.7) * noise);
    if chance(0.15) {
        let (smooth, edge) = (levels.blurred(between(0.8, 1.6)), between(0.03, 0.1));
        levels =
            levels.mixed(&smooth, |own, smooth| own.lerp(smooth, 1.0 / (1.0 + (own.distance(smooth) / edge).powi(2))));
    }
    let (sharpening, smooth) = (if chance(0.6) { between(0.1, 1.1) } else { 0.0 }, levels.blurred(between(0.7, 1.5)));
    let (hue_blur, vividness) = (between(0.3, 1.0), between(0.75, 1.2));
    let levels = levels.mixed(&smooth, |own, smooth| {
        let hue = own.lerp(smooth, hue_blur);
        (hue - hue.dot(LUMA)) * vividness + (own + (own - smooth) * sharpening).dot(LUMA)
    });
    let levels = if chance(0.75) { compressed(&levels).unwrap_or(levels) } else { levels };
    if chance(0.5) { with_coarse_hues(levels) } else { levels }
}

/// Most files keep one hue for four pixels.
fn with_coarse_hues(levels: Film) -> Film {
    let coarse = levels.resampled(levels.size.map(|side| side / 2), [0.6; 2]).resampled(levels.size, [0.45; 2]);
    levels.mixed(&coarse, |own, coarse| coarse + (own - coarse).dot(LUMA))
}

fn compressed(levels: &Film) -> Option<Film> {
    let (mut file, [width, height]) = (Vec::new(), levels.size.map(|side| side as u32));
    let quality = weighted(&[(3.0, between(70.0, 95.0)), (1.0, between(30.0, 70.0))]) as u8;
    JpegEncoder::new_with_quality(&mut file, quality)
        .encode(&levels.bytes(), width, height, ExtendedColorType::Rgb8)
        .ok()?;
    let picture = image::load_from_memory(&file).ok()?.into_rgb8();
    Some(Film {
        size: levels.size,
        colours: picture.pixels().map(|rgb| Vec3::from(rgb.0.map(f32::from)) / 255.0).collect(),
    })
}
