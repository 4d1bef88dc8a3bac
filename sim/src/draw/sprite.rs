use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use super::Placed;
use super::hit::{Hit, fall_into, hit, swell};
use super::rays::{Ray, Rays};
use super::region::{Patch, Region};
use crate::scene::{Lathe, Light, Solid, ease};

/// Samples in a pixel that an outline crosses, each in its own row and column.
const EDGE_SAMPLES: u8 = 16;

/// Casts rays at one placed solid.
pub struct Sprite<'a> {
    pub solid: &'a Solid,
    pub placed: Placed,
    pub rays: &'a Rays,
    pub light: &'a Light,
}

impl Sprite<'_> {
    /// The solid's light, and how much of each pixel it covers.
    pub fn body(&self) -> Patch<Vec4> {
        let (radius, base) = (self.solid.radius * 1.2, self.placed.at);
        let region = self.region_round(&[(base, radius), (base + Vec3::Z * self.solid.height, radius)]);
        let spin = Vec2::from_angle(self.placed.spin);
        let sample = |x: f32, y: f32| self.look(self.rays.through(x, y), spin);
        let corners = Region {
            columns: region.columns.start..region.columns.end + 1,
            rows: region.rows.start..region.rows.end + 1,
        };
        let corners = Patch::from_fn(corners, |x, y| sample(x as f32 - 0.5, y as f32 - 0.5));
        Patch::from_fn(region, |x, y| {
            let four = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
                .map(|(x, y)| corners.values[corners.region.index(x, y)]);
            let mean = four.iter().sum::<Vec4>() / 4.0;
            if four.iter().all(|corner| (*corner - mean).abs().max_element() < 0.04) {
                return mean;
            }
            let offset = |step: u8| (f32::from(step % EDGE_SAMPLES) + 0.5) / f32::from(EDGE_SAMPLES) - 0.5;
            let samples =
                (0..EDGE_SAMPLES).map(|step| sample(x as f32 + offset(step), y as f32 + offset(step * 7 + 3)));
            samples.sum::<Vec4>() / f32::from(EDGE_SAMPLES)
        })
    }

    /// The share of the light that still reaches the ground round the solid.
    pub fn shadow(&self) -> Patch<f32> {
        let Self { solid, light, placed: Placed { at: base, spin, .. }, .. } = *self;
        let (spin, skirt) = (Vec2::from_angle(spin), (0.5 * solid.height).min(0.6));
        let tip = base - (light.slant * solid.height).extend(0.0);
        let region = self
            .region_round(&[(base, solid.radius + skirt), (tip, solid.radius + light.softness * solid.height + 0.1)]);
        Patch::from_fn(region, |x, y| {
            let place = self.rays.through(x as f32, y as f32).at(base.z) - base.truncate();
            let cast = solid
                .parts
                .iter()
                .map(|part| shadow_of(part, place - spin.rotate(part.axis), light))
                .fold(0.0, f32::max);
            // The solid also keeps off some of the room's glow, close to its foot.
            let hemmed = (1.0 - (place.length() - solid.radius) / skirt).clamp(0.0, 1.0);
            light.direct * (1.0 - cast) + (1.0 - light.direct) * (1.0 - 0.4 * hemmed * hemmed)
        })
    }

    /// The pixels that hold some level circles.
    fn region_round(&self, circles: &[(Vec3, f32)]) -> Region {
        let view = &self.rays.viewpoint;
        let rim = |&(centre, radius): &(Vec3, f32)| {
            (0..8u8).map(move |eighth| {
                centre + (Vec2::from_angle(f32::from(eighth) * TAU / 8.0) * radius * 1.09).extend(0.0)
            })
        };
        Region::whole(view.picture).around(circles.iter().flat_map(rim).map(|at| view.project(at).truncate()), 1.0)
    }

    fn look(&self, ray: Ray, spin: Vec2) -> Vec4 {
        let ray = Ray { foot: ray.at(self.placed.at.z) - self.placed.at.truncate(), ..ray };
        let swell = swell(self.solid, ray, spin);
        let hits = self.solid.parts.iter().filter_map(|part| {
            hit(part, Ray { foot: (ray.foot - spin.rotate(part.axis)) / swell, lean: ray.lean / swell })
        });
        let first = hits.max_by(|a, b| a.height.total_cmp(&b.height));
        let met = first.map(|first| self.solid.hollow.map_or(first, |hollow| fall_into(hollow, ray, first)));
        met.map_or(Vec4::ZERO, |Hit { height, normal, colour }| {
            let on_top = spin.rotate(ray.at(height)) / swell;
            let print = self.solid.print.iter().rev().find(|mark| normal.z > 0.7 && mark.is_within(0.0, on_top));
            let colour = print.map_or(colour, |mark| mark.colour);
            // A shadow's edge may cross the solid. Other light changes too slowly to matter.
            let off_axis = self.light.shade.map_or(Vec2::ZERO, |_| ray.at(height) - self.light.slant * height);
            let lit = self.light.on(self.placed.at.truncate() + off_axis);
            let halfway = (ray.lean.extend(1.0).normalize() + self.light.slant.extend(1.0).normalize()).normalize();
            let highlight = self.solid.gloss * self.light.direct * normal.dot(halfway).max(0.0).powi(32);
            ((colour * self.light.shade(normal) + highlight) * lit).extend(1.0)
        })
    }
}

/// How much of the lamp a lathe hides from `place` on the ground.
fn shadow_of(lathe: &Lathe, place: Vec2, light: &Light) -> f32 {
    let nearest = -place.dot(light.slant) / light.slant.length_squared();
    let hidden_by = |band: &[Vec2]| {
        let height = nearest.clamp(band[0].y, band[1].y);
        let radius = band[0].x + (band[1].x - band[0].x) * (height - band[0].y) / (band[1].y - band[0].y);
        let outside = (place + light.slant * height).length() - radius;
        ease(0.5 - outside / (2.0 * light.softness * height + 0.06))
    };
    lathe.outline.windows(2).map(hidden_by).fold(0.0, f32::max)
}
