use glam::{Affine2, Vec2, Vec3};
use rayon::prelude::*;

use super::rays::{Ray, Rays};
use super::region::Region;
use crate::scene::{Footprint, Light, Mark, Slab, Table, ease, outside_box};

/// Pixels of a row that share one footprint and one list of nearby things.
const RUN: usize = 16;

/// The flat things: the table's top, the board with its marks, phones and pencils.
pub struct Ground<'a> {
    table: &'a Table,
    light: Light,
    rays: &'a Rays,
    /// The board and what lies beside it, each with its `slab_from_table`.
    slabs: Vec<(Slab, Affine2)>,
    /// What stands on the board, from the back.
    load: Vec<(Slab, Affine2)>,
    board: Option<Slab>,
    board_from_table: Option<Affine2>,
}

impl<'a> Ground<'a> {
    pub fn new(table: &'a Table, light: Light, rays: &'a Rays, table_from_board: Option<Affine2>) -> Self {
        let with_inverse = |slab: Slab| {
            let inverse = slab.pose.inverse();
            (slab, inverse)
        };
        let board = table_from_board.and_then(|pose| table.board.slab(pose));
        let slabs = table.slabs.iter().cloned().chain(board.clone()).map(with_inverse).collect();
        let placed = |slab: &Slab| Some(Slab { pose: table_from_board? * slab.pose, ..slab.clone() });
        let mut load: Vec<_> = table.board.load.iter().filter_map(placed).map(with_inverse).collect();
        let distance = |slab: &Slab| slab.pose.translation.distance(rays.viewpoint.eye.truncate());
        load.sort_by(|a, b| distance(&b.0).total_cmp(&distance(&a.0)));
        Self { table, light, rays, slabs, load, board, board_from_table: table_from_board.map(|pose| pose.inverse()) }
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
            slab.outside(slab_from_table.transform_point2(middle.foot)).0 < reach + shadow + 0.5
        };
        let [slabs, load] = [&self.slabs, &self.load].map(|slabs| slabs.iter().filter(is_near).collect::<Vec<_>>());
        let covered =
            slabs.iter().any(|(slab, pose)| slab.outside(pose.transform_point2(middle.at(slab.top))).0 < -reach);
        let board = &self.table.board;
        let marks = [&board.ornaments, &board.marks].map(|marks| {
            let place = self.board_from_table.map(|pose| pose.transform_point2(middle.foot));
            place.map_or_else(Vec::new, |place| marks.iter().filter(|mark| mark.is_within(reach, place)).collect())
        });
        let is_marked = board.zones.is_some() || marks.iter().any(|marks| !marks.is_empty());

        for (out, offset) in run.iter_mut().zip(0u8..) {
            let ray = self.rays.through(x + f32::from(offset), y);
            let mut seen = if covered { Vec3::ZERO } else { self.table.ground.at(ray.at(level), width) };
            for (slab, slab_from_table) in &slabs {
                seen = self.over(seen, slab, slab_from_table, ray, pixel);
            }
            if let Some(board_from_table) = self.board_from_table.as_ref().filter(|_| is_marked) {
                seen = self.marked(
                    seen,
                    &marks,
                    board_from_table.transform_point2(ray.foot),
                    turned(pixel, board_from_table),
                );
            }
            for (slab, slab_from_table) in &load {
                seen = self.over(seen, slab, slab_from_table, ray, pixel);
            }
            *out = (seen + self.light.glare(ray.foot)) * self.light.on(ray.foot);
        }
    }

    /// `seen` with the zones' paint, the ornaments and the ruling laid over it, at a place of the field.
    fn marked(&self, seen: Vec3, [ornaments, marks]: &[Vec<&Mark>; 2], place: Vec2, pixel: Footprint) -> Vec3 {
        /// The share of the board's own grain that paint covers.
        const COAT: f32 = 0.88;
        let (board, centred) = (&self.table.board, place - self.table.board.size / 2.0);
        let within = |(beyond, normal): (f32, Vec2), overrun: f32| pixel.inside(beyond - overrun, normal);
        let on_board = self.board.as_ref().map_or(1.0, |slab| within(slab.outside(centred), 0.0));
        // Arcs stop at the border, and all marks at the board's edge.
        let on_field = if board.margin > 0.0 || board.surface.is_none() {
            let border = board.marks.first().map_or(0.0, |pen| pen.half_width);
            within(outside_box(centred, board.size / 2.0), border + pixel.width() / 2.0)
        } else {
            on_board
        };
        let painted = board.zones.map_or(seen, |paints| {
            let past = board.lines.iter().map(|line| pixel.inside(line.y_at(place.x) - place.y, Vec2::Y));
            let paint = past.zip(&paints[1..]).fold(paints[0], |paint, (past, next)| paint.lerp(*next, past));
            seen.lerp(paint, COAT * on_field)
        });
        let lay = |seen: Vec3, marks: &[&Mark], share: f32| {
            marks.iter().fold(seen, |seen, mark| seen.lerp(mark.colour, mark.cover(place, pixel) * share))
        };
        lay(lay(painted, ornaments, on_board), marks, on_field)
    }

    /// `ground` with the slab's shadow, side and top laid over it.
    #[inline]
    fn over(&self, ground: Vec3, slab: &Slab, slab_from_table: &Affine2, ray: Ray, pixel: Footprint) -> Vec3 {
        let (level, pixel) = (slab.bottom, turned(pixel, slab_from_table));
        let top = slab_from_table.transform_point2(ray.at(slab.top));
        let (beyond, normal) = slab.outside(top);
        let (top_cover, face) = (pixel.inside(beyond, normal), || slab.surface.at(top, pixel.width()));
        if top_cover >= 1.0 {
            return slab.print.iter().fold(face(), |seen, mark| seen.lerp(mark.colour, mark.cover(top, pixel)));
        }
        let (bottom, height) = (slab_from_table.transform_point2(ray.at(level)), slab.top - level);
        let toward_light = slab_from_table.transform_vector2(self.light.slant) * height;
        let from_shadow = slab.outside_swept(bottom, bottom + toward_light).0;
        let shadow = self.light.direct * ease(0.5 - from_shadow / (2.0 * height * self.light.softness + pixel.width()));
        let ground = ground * (1.0 - shadow * (height / pixel.width()).min(1.0));
        let (beyond_side, side_normal) = slab.outside_swept(bottom, top);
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
