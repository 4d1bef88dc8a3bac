//! Seeded chance, and the colours that things come in. Colours are in proportion to the light, from 0 to 1.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};

pub fn between(low: f32, high: f32) -> f32 {
    low + (high - low) * fastrand::f32()
}

/// Each doubling is as likely as any other.
pub fn scaled(low: f32, high: f32) -> f32 {
    between(low.ln(), high.ln()).exp()
}

pub fn within(reach: f32) -> f32 {
    between(-reach, reach)
}

pub fn chance(share: f32) -> bool {
    fastrand::f32() < share
}

/// `value` so often, and otherwise nothing.
pub fn perhaps(share: f32, value: f32) -> f32 {
    if chance(share) { value } else { 0.0 }
}

/// Nearly Gaussian, with a standard deviation of 1.
pub fn normal() -> f32 {
    let bits = fastrand::u32(..);
    ((bits & 1023) + (bits >> 10 & 1023) + (bits >> 20 & 1023)) as f32 / 512.0 - 3.0
}

pub fn direction() -> Vec2 {
    Vec2::from_angle(between(0.0, TAU))
}

pub fn spot(low: Vec2, high: Vec2) -> Vec2 {
    Vec2::new(between(low.x, high.x), between(low.y, high.y))
}

/// One of `choices`, each as often as its weight says.
pub fn weighted<T: Copy>(choices: &[(f32, T)]) -> T {
    let mut left = between(0.0, choices.iter().map(|choice| choice.0).sum());
    let is_it = |choice: &&(f32, T)| {
        left -= choice.0;
        left < 0.0
    };
    choices.iter().find(is_it).unwrap_or(&choices[0]).1
}

pub fn varied(colour: Vec3, by: f32) -> Vec3 {
    (colour * (vec3(normal(), normal(), normal()) * by * 0.5 + normal() * by).exp()).min(Vec3::splat(0.92))
}

pub fn vivid() -> Vec3 {
    let (hue, strength) = (between(0.0, TAU), between(0.6, 2.0));
    let colour = vec3(hue.cos(), (hue - TAU / 3.0).cos(), (hue + TAU / 3.0).cos()) * strength;
    (colour - colour.max_element()).exp() * scaled(0.1, 0.85)
}

pub fn wooden() -> Vec3 {
    let red = scaled(0.08, 0.85).max(scaled(0.08, 0.85));
    let green = between(0.42, 0.7) + 0.15 * red;
    varied(vec3(1.0, green, green * green * between(0.7, 1.1)) * red, 0.05)
}

pub fn grey() -> Vec3 {
    varied(
        Vec3::splat(weighted(&[(1.0, scaled(0.012, 0.06)), (1.0, scaled(0.06, 0.6)), (1.0, between(0.6, 0.9))])),
        0.08,
    )
}

pub fn any_colour() -> Vec3 {
    weighted(&[(4.0, vivid()), (3.0, wooden()), (3.0, grey())])
}

/// From 0 below `-width` to 1 above `width`.
pub fn ramp(value: f32, width: f32) -> f32 {
    let share = (0.5 + 0.5 * value / width).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
