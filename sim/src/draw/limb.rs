//! Hands and children. They change in every frame and are never measured, so they go straight onto the finished picture.

use std::ops::Range;

use glam::{Mat2, Vec2, Vec3};

use super::region::Region;
use crate::scene::{GAMMA, Light, Viewpoint};

/// A finger's joint, an arm or a head: a rod with round ends.
#[derive(Clone, Copy, Debug)]
pub struct Limb {
    pub ends: [Vec3; 2],
    pub radii: [f32; 2],
    pub colour: Vec3,
}

/// A circle in a child's hand.
#[derive(Clone, Copy, Debug)]
pub struct Plate {
    pub centre: Vec3,
    /// Two radii at right angles.
    pub spokes: [Vec3; 2],
    pub colour: Vec3,
}

/// A limb as it lies in the picture.
struct Rod {
    from: Vec2,
    path: Vec2,
    /// The path over its squared length.
    gauge: Vec2,
    radii: [f32; 2],
}

impl Rod {
    fn new(from: Vec2, to: Vec2, radii: [f32; 2]) -> Self {
        Self { from, path: to - from, gauge: (to - from) / from.distance_squared(to).max(1e-3), radii }
    }

    /// The rows of `within` that come within `margin` of the rod, each with its columns that may.
    fn spans(&self, within: &Region, margin: f32) -> impl Iterator<Item = (usize, Range<usize>)> {
        let reach = self.radii[0].max(self.radii[1]) + margin;
        let region = within.around([self.from, self.from + self.path], reach);
        let (run, half) = (self.path.x / self.path.y, reach * self.path.length() / self.path.y.abs());
        region.rows.map(move |y| {
            let (middle, Range { start, end }) = (self.from.x + (y as f32 - self.from.y) * run, region.columns.clone());
            if self.path.y.abs() < 1.0 {
                return (y, start..end);
            }
            (y, ((middle - half) as usize).clamp(start, end)..((middle + half + 1.0) as usize).clamp(start, end))
        })
    }

    /// For a pixel: how far along the rod it is, the way to it from the rod's axis, and the radius there.
    #[inline]
    fn locate(&self, x: usize, y: usize) -> (f32, Vec2, f32) {
        let way = Vec2::new(x as i32 as f32, y as i32 as f32) - self.from;
        let along = way.dot(self.gauge).clamp(0.0, 1.0);
        (along, way - self.path * along, self.radii[0] + (self.radii[1] - self.radii[0]) * along)
    }
}

/// Draws limbs and their shadows, keeping its buffers between frames.
pub struct LimbPainter {
    whole: Region,
    depths: Vec<f32>,
    /// The width of a blurred edge, in pixels.
    edge: f32,
}

impl LimbPainter {
    /// Pixels each way that share one value of a shadow.
    const SHADOW_CELL: usize = 2;
    /// Centimetres from the lens within which a limb is cut off.
    const NEAREST: f32 = 10.0;

    pub fn new(picture: (u32, u32), blur: f32) -> Self {
        Self { whole: Region::whole(picture), depths: Vec::new(), edge: 1.0 + 2.0 * blur }
    }

    /// Darkens the ground at height nought where `limbs` keep the lamp off it.
    pub fn shade(&self, pixels: &mut [[u8; 3]], limbs: &[Limb], view: &Viewpoint, light: &Light) {
        let cell = Self::SHADOW_CELL;
        let cells = Region { columns: 0..self.whole.columns.end / cell, rows: 0..self.whole.rows.end / cell };
        let (mut shadow, mut reached) = (vec![0u8; cells.area()], vec![None::<Range<usize>>; cells.rows.end]);
        let darkest = 255.0 * (1.0 - (1.0 - light.direct).powf(1.0 / GAMMA));
        for limb in limbs {
            let [from, to] =
                limb.ends.map(|end| view.project((end.truncate() - light.slant * end.z).extend(0.0)) / cell as f32);
            let rod = Rod::new(from.truncate(), to.truncate(), [limb.radii[0] * from.z, limb.radii[1] * to.z]);
            let spread = (light.softness * limb.ends[0].z).clamp(0.2, 1.5 * limb.radii[0]) * from.z + 1.0;
            for (y, columns) in rod.spans(&cells, spread / 2.0) {
                for (value, x) in shadow[cells.span(&columns, y)].iter_mut().zip(columns.clone()) {
                    let (_, offset, radius) = rod.locate(x, y);
                    *value = (*value).max((darkest * (0.5 + (radius - offset.length()) / spread).min(1.0)) as u8);
                }
                let before = reached[y].take().unwrap_or(columns.clone());
                reached[y] = Some(before.start.min(columns.start)..before.end.max(columns.end));
            }
        }
        for y in 0..cells.rows.end * cell {
            let Some(columns) = &reached[y / cell] else { continue };
            let row = pixels[self.whole.index(columns.start * cell, y)..].as_flattened_mut();
            for (values, &dark) in row.chunks_exact_mut(3 * cell).zip(&shadow[cells.span(columns, y / cell)]) {
                if dark > 0 {
                    for value in values {
                        *value = ((u16::from(*value) * (256 - u16::from(dark))) >> 8) as u8;
                    }
                }
            }
        }
    }

    pub fn paint(&mut self, pixels: &mut [[u8; 3]], limbs: &[Limb], plates: &[Plate], view: &Viewpoint, light: &Light) {
        self.depths.resize(self.whole.area(), f32::MAX);
        let mut limbs: Vec<Limb> = limbs.iter().filter_map(|limb| Self::in_front(*limb, view)).collect();
        // From the back, so that a soft edge blends with what is truly behind it.
        limbs.sort_by(|a, b| view.depth(b.ends[0] + b.ends[1]).total_cmp(&view.depth(a.ends[0] + a.ends[1])));
        let mut used: Vec<_> = plates.iter().flat_map(|plate| self.plate(pixels, plate, view, light)).collect();
        for limb in &limbs {
            self.limb(pixels, limb, view, light, &mut used);
        }
        for span in used {
            self.depths[span].fill(f32::MAX);
        }
    }

    fn in_front(mut limb: Limb, view: &Viewpoint) -> Option<Limb> {
        let depths = limb.ends.map(|end| view.depth(end) - Self::NEAREST);
        for end in [0, 1].into_iter().filter(|&end| depths[end] < 0.0) {
            limb.ends[end] = limb.ends[end].lerp(limb.ends[1 - end], depths[end] / (depths[end] - depths[1 - end]));
        }
        (depths[0].max(depths[1]) > 0.0).then_some(limb)
    }

    fn limb(
        &mut self,
        pixels: &mut [[u8; 3]],
        limb: &Limb,
        view: &Viewpoint,
        light: &Light,
        used: &mut Vec<Range<usize>>,
    ) {
        let ([from, to], [near, far]) = (limb.ends.map(|end| view.project(end)), limb.ends.map(|end| view.depth(end)));
        let rod = Rod::new(from.truncate(), to.truncate(), [limb.radii[0] * from.z, limb.radii[1] * to.z]);
        let colour = lit(limb.colour, limb.ends[0], light);
        let toward_lamp =
            (view.table_from_camera.transpose() * light.slant.extend(1.0).normalize()).truncate() * 0.3 * light.direct;
        let (sharpness, centimetres) = (1.0 / self.edge, 1.0 / from.z);
        for (y, columns) in rod.spans(&self.whole, self.edge / 2.0) {
            let span = self.whole.span(&columns, y);
            for ((pixel, nearest), x) in
                pixels[span.clone()].iter_mut().zip(&mut self.depths[span.clone()]).zip(columns)
            {
                let (along, offset, radius) = rod.locate(x, y);
                let cover = (0.5 + (radius - offset.length()) * sharpness).min(1.0);
                if cover <= 0.0 {
                    continue;
                }
                let offset = offset * (1.0 / radius);
                let bulge = (1.0 - offset.length_squared()).max(0.0).sqrt();
                let depth = near + (far - near) * along - bulge * radius * centimetres;
                if depth < *nearest {
                    blend(pixel, colour * (0.72 + 0.26 * bulge + offset.dot(toward_lamp)), cover);
                    *nearest = if cover > 0.5 { depth } else { *nearest };
                }
            }
            used.push(span);
        }
    }

    fn plate(&mut self, pixels: &mut [[u8; 3]], plate: &Plate, view: &Viewpoint, light: &Light) -> Vec<Range<usize>> {
        let centre = view.project(plate.centre).truncate();
        let spokes = plate.spokes.map(|spoke| view.project(plate.centre + spoke).truncate() - centre);
        let picture_from_plate = Mat2::from_cols(spokes[0], spokes[1]);
        if picture_from_plate.determinant().abs() < 1.0 {
            return Vec::new();
        }
        let (plate_from_picture, colour) = (picture_from_plate.inverse(), lit(plate.colour, plate.centre, light) * 0.9);
        let region = self.whole.around([centre], spokes[0].length().hypot(spokes[1].length()));
        for (x, y) in region.pixels() {
            let on_plate = plate_from_picture * (Vec2::new(x as f32, y as f32) - centre);
            let per_pixel = (plate_from_picture.transpose() * on_plate.normalize_or(Vec2::X)).length();
            let cover = (0.5 + (1.0 - on_plate.length()) / (per_pixel * self.edge)).min(1.0);
            if cover > 0.0 {
                let index = self.whole.index(x, y);
                blend(&mut pixels[index], colour, cover);
                self.depths[index] =
                    view.depth(plate.centre + plate.spokes[0] * on_plate.x + plate.spokes[1] * on_plate.y);
            }
        }
        region.rows.clone().map(|y| self.whole.span(&region.columns, y)).collect()
    }
}

/// The picture's values for `colour` in the light at `place`.
fn lit(colour: Vec3, place: Vec3, light: &Light) -> Vec3 {
    (colour * light.on(place.truncate())).powf(1.0 / GAMMA) * 255.0
}

#[inline]
pub fn blend(pixel: &mut [u8; 3], colour: Vec3, cover: f32) {
    let mixed = if cover < 1.0 { Vec3::from_array(pixel.map(f32::from)).lerp(colour, cover) } else { colour };
    *pixel = mixed.to_array().map(|value| value as u8);
}
