use glam::{Affine2, Vec2, Vec3};
use rayon::prelude::*;

use super::rays::{Ray, Rays};
use super::region::Region;
use crate::scene::{Footprint, Light, Mark, Slab, Table, ease};

/// Pixels of a row that share one footprint and one list of nearby things.
const RUN: usize = 16;

/// The flat things: the table's top, the board with its marks, phones and pencils.
pub struct Ground<'a> {
    table: &'a Table,
    light: Light,
    rays: &'a Rays,
    /// Each with its `slab_from_table`.
    slabs: Vec<(Slab, Affine2)>,
    board_from_table: Option<Affine2>,
}

impl<'a> Ground<'a> {
    pub fn new(table: &'a Table, light: Light, rays: &'a Rays, table_from_board: Option<Affine2>) -> Self {
        let slabs = table.slabs.iter().cloned().chain(table_from_board.and_then(|pose| table.board.slab(pose)));
        let slabs = slabs.map(|slab| (slab.pose.inverse(), slab)).map(|(inverse, slab)| (slab, inverse)).collect();
        Self { table, light, rays, slabs, board_from_table: table_from_board.map(|pose| pose.inverse()) }
    }

    /// Paints `region` of `canvas`, which holds the whole picture.
    pub fn paint(&self, canvas: &mut [Vec3], region: &Region) {
        let rows = canvas.par_chunks_mut(self.rays.viewpoint.picture.0 as usize).enumerate();
        rows.filter(|(y, _)| region.rows.contains(y)).for_each(|(y, row)| {
            for (run, x) in row[region.columns.clone()].chunks_mut(RUN).zip(region.columns.clone().step_by(RUN)) {
                self.paint_run(run, x as f32, y as f32);
            }
        });
    }

    fn paint_run(&self, run: &mut [Vec3], x: f32, y: f32) {
        let middle_x = x + run.len() as f32 / 2.0;
        let middle = self.rays.through(middle_x, y);
        let pixel = Footprint(
            self.rays.through(middle_x + 1.0, y).foot - middle.foot,
            self.rays.through(middle_x, y + 1.0).foot - middle.foot,
        );
        let (width, level) = (pixel.width(), self.table.level());
        let reach = width * (RUN as f32 / 2.0 + 2.0);

        let is_near = |(slab, slab_from_table): &&(Slab, Affine2)| {
            let shadow = (slab.top - level) * (3.0 + middle.lean.length());
            outside(slab, slab_from_table.transform_point2(middle.foot)).0 < reach + shadow + 0.5
        };
        let slabs: Vec<_> = self.slabs.iter().filter(is_near).collect();
        let covered =
            slabs.iter().any(|(slab, pose)| outside(slab, pose.transform_point2(middle.at(slab.top))).0 < -reach);
        let marks: Vec<&Mark> = self.board_from_table.map_or_else(Vec::new, |pose| {
            let place = pose.transform_point2(middle.foot);
            self.table.board.marks.iter().filter(|mark| mark.is_within(reach, place)).collect()
        });

        for (out, offset) in run.iter_mut().zip(0u8..) {
            let ray = self.rays.through(x + f32::from(offset), y);
            let mut seen = if covered { Vec3::ZERO } else { self.table.ground.at(ray.at(level), width) };
            for (slab, slab_from_table) in &slabs {
                seen = self.over(seen, slab, slab_from_table, ray, pixel);
            }
            if let Some(board_from_table) = self.board_from_table.as_ref().filter(|_| !marks.is_empty()) {
                seen = self.marked(
                    seen,
                    &marks,
                    board_from_table.transform_point2(ray.foot),
                    turned(pixel, board_from_table),
                );
            }
            *out = (seen + self.light.glare(ray.foot)) * self.light.on(ray.foot);
        }
    }

    fn marked(&self, seen: Vec3, marks: &[&Mark], place: Vec2, pixel: Footprint) -> Vec3 {
        let board = &self.table.board;
        // Arcs stop at the border, and all marks at the board's edge.
        let overrun = if board.margin > 0.0 || board.surface.is_none() {
            board.marks[0].half_width + pixel.width() / 2.0
        } else {
            0.0
        };
        let (beyond, normal) = outside_box(place - board.size / 2.0, board.size / 2.0);
        let on_field = pixel.inside(beyond - overrun, normal);
        marks.iter().fold(seen, |seen, mark| seen.lerp(mark.colour, mark.cover(place, pixel) * on_field))
    }

    /// `ground` with the slab's shadow, side and top laid over it.
    #[inline]
    fn over(&self, ground: Vec3, slab: &Slab, slab_from_table: &Affine2, ray: Ray, pixel: Footprint) -> Vec3 {
        let (level, pixel) = (self.table.level(), turned(pixel, slab_from_table));
        let top = slab_from_table.transform_point2(ray.at(slab.top));
        let (beyond, normal) = outside(slab, top);
        let (top_cover, face) = (pixel.inside(beyond, normal), || slab.surface.at(top, pixel.width()));
        if top_cover >= 1.0 {
            return face();
        }
        let (bottom, height) = (slab_from_table.transform_point2(ray.at(level)), slab.top - level);
        let toward_light = slab_from_table.transform_vector2(self.light.slant) * height;
        let from_shadow = outside_swept(slab, bottom, bottom + toward_light).0;
        let shadow = self.light.direct * ease(0.5 - from_shadow / (2.0 * height * self.light.softness + pixel.width()));
        let ground = ground * (1.0 - shadow * (height / pixel.width()).min(1.0));
        let (beyond_side, side_normal) = outside_swept(slab, bottom, top);
        let cover = pixel.inside(beyond_side, side_normal).max(top_cover);
        if cover <= 0.0 {
            return ground;
        }
        let side = 0.8 * self.light.shade(slab.pose.transform_vector2(normal).extend(0.0)).min(1.0);
        ground * (1.0 - cover) + face() * (top_cover + (cover - top_cover) * side)
    }
}

#[inline]
fn turned(pixel: Footprint, by: &Affine2) -> Footprint {
    Footprint(by.transform_vector2(pixel.0), by.transform_vector2(pixel.1))
}

/// How far `place` lies outside a box centred on the origin, and which way the nearest side faces.
#[inline]
fn outside_box(place: Vec2, half_size: Vec2) -> (f32, Vec2) {
    let beyond = place.abs() - half_size;
    if beyond.x > beyond.y { (beyond.x, Vec2::X * place.x.signum()) } else { (beyond.y, Vec2::Y * place.y.signum()) }
}

#[inline]
fn outside(slab: &Slab, place: Vec2) -> (f32, Vec2) {
    outside_box(place, slab.half_size)
}

/// How far the path from `from` to `to` stays outside the slab.
fn outside_swept(slab: &Slab, from: Vec2, to: Vec2) -> (f32, Vec2) {
    let (middle, across) = ((from + to) / 2.0, (to - from).perp().normalize_or(Vec2::X));
    let square = outside_box(middle, slab.half_size + (to - from).abs() / 2.0);
    let past_corner = middle.dot(across).abs() - slab.half_size.dot(across.abs());
    if past_corner > square.0 { (past_corner, across) } else { square }
}
