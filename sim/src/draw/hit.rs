//! Where a ray meets a solid.

use glam::{Vec2, Vec3};

use super::rays::Ray;
use crate::scene::{Hollow, Lathe, Solid};

#[derive(Clone, Copy)]
pub struct Hit {
    pub height: f32,
    pub normal: Vec3,
    pub colour: Vec3,
}

/// Where a ray that comes down from above first meets a lathe whose axis is the origin.
pub fn hit(lathe: &Lathe, ray: Ray) -> Option<Hit> {
    let top = *lathe.outline.last()?;
    let nearest = (-ray.foot.dot(ray.lean) / ray.lean.length_squared().max(1e-9)).clamp(0.0, top.y);
    if ray.at(nearest).length_squared() > lathe.radius * lathe.radius {
        return None;
    }
    let out = ray.at(top.y).length();
    if out <= top.x {
        let groove = lathe.grooves.iter().find(|groove| (groove.0..groove.1).contains(&out));
        return Some(Hit {
            height: top.y,
            normal: Vec3::Z,
            colour: lathe.colour * groove.map_or(1.0, |groove| groove.2),
        });
    }
    lathe.outline.windows(2).rev().find_map(|band| {
        let (low, high) = (band[0], band[1]);
        let (flare, from) = ((high.x - low.x) / (high.y - low.y), ray.at(low.y));
        // The ray is on this band's cone where a·rise² + 2b·rise + c is nought, and enters at the root where that grows.
        let (a, b) = (ray.lean.length_squared() - flare * flare, from.dot(ray.lean) - low.x * flare);
        let c = from.length_squared() - low.x * low.x;
        let root = (b * b - a * c).sqrt();
        let rise = if b > 0.0 { -c / (b + root) } else { (root - b) / a };
        (-1e-4..high.y - low.y + 1e-4).contains(&rise).then(|| {
            let outward = ray.at(low.y + rise).normalize_or(Vec2::X);
            Hit { height: low.y + rise, normal: outward.extend(-flare).normalize(), colour: lathe.colour }
        })
    })
}

/// Where a ray that has met a solid's `top` ends, if there is a `hollow` in it.
pub fn fall_into(hollow: Hollow, ray: Ray, top: Hit) -> Hit {
    /// The share of the light that reaches the inside.
    const DIM: f32 = 0.7;
    if ray.at(top.height).length() > hollow.radius {
        top
    } else if ray.at(hollow.floor).length() < hollow.radius {
        Hit { height: hollow.floor, normal: Vec3::Z, colour: top.colour * DIM }
    } else {
        Hit { normal: -ray.at(hollow.floor).normalize().extend(0.0), colour: top.colour * DIM, ..top }
    }
}

/// How much wider than round a lumpy solid is on the side where `ray` passes. The lumps leave its centre in place.
pub fn swell(solid: &Solid, ray: Ray, spin: Vec2) -> f32 {
    if solid.lumps <= 0.0 {
        return 1.0;
    }
    let side = ray.at(0.3 * solid.height).normalize_or(Vec2::X).rotate(spin);
    let twice = side.rotate(side);
    1.0 + solid.lumps * (twice.x + twice.rotate(side).y + 0.5 * twice.rotate(twice).rotate(side).x)
}
