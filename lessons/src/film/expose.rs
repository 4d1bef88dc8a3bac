//! Casts a ray for each sample, then one toward the lamp and one into the room, and smooths what those two found.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::Film;
use crate::chance::ramp;
use crate::scene::mark::Mark;
use crate::scene::{Ray, Scene, Solid};

/// Samples along a tile, for which all that is too far to matter is left out at once.
const TILE: usize = 12;
/// Neighbouring samples try different ways to the light, which repeat after so many.
const STRATA: usize = 3;

pub struct Exposure {
    pub light: Film,
    /// The solid that each sample shows.
    pub solids: Vec<Option<usize>>,
    /// For each piece, the share of it in view that nothing hides.
    pub shown: Vec<f32>,
}

#[derive(Clone, Copy, Default)]
struct Sample {
    solid: Option<usize>,
    place: Vec3,
    normal: Vec3,
    colour: Vec3,
    /// How much of the lamp it sees, and what the room gives it.
    lamp: f32,
    room: Vec3,
}

struct Tile<'a> {
    scene: &'a Scene<'a>,
    in_view: Vec<(usize, &'a Solid<'a>)>,
    shading: Vec<(usize, &'a Solid<'a>)>,
    beside: Vec<(usize, &'a Solid<'a>)>,
    marks: Vec<&'a Mark>,
    /// The centimetres that a sample covers.
    blur: f32,
}

/// The light that `eye` gets from the place on the board that `foot` gives for each column and row.
pub fn expose(scene: &Scene, eye: Vec3, size: [usize; 2], foot: impl Fn(Vec2) -> Vec2) -> Exposure {
    let [columns, rows] = size;
    let ray = |at: Vec2| Ray { foot: foot(at), slope: (eye.xy() - foot(at)) / eye.z };
    let mut samples = vec![Sample::default(); columns * rows];
    let mut met = vec![[0.0_f32; 2]; scene.pieces.len()];
    for (left, top) in (0..rows).step_by(TILE).flat_map(|top| (0..columns).step_by(TILE).map(move |left| (left, top))) {
        let middle = vec2(left as f32, top as f32) + (TILE - 1) as f32 / 2.0;
        let steps = [Vec2::X, Vec2::Y].map(|way| foot(middle + way).distance(foot(middle)));
        let tile =
            Tile::new(scene, ray(middle), 0.6 * TILE as f32 * steps[0].hypot(steps[1]), steps[0].min(steps[1]) * 1.15);
        for (column, row) in (top..rows.min(top + TILE))
            .flat_map(|row| (left..columns.min(left + TILE)).map(move |column| (column, row)))
        {
            let mut sample = tile.look(ray(vec2(column as f32, row as f32)), &mut met);
            let stratum = vec2((column % STRATA) as f32 + fastrand::f32(), (row % STRATA) as f32 + fastrand::f32());
            tile.light(&mut sample, stratum / STRATA as f32);
            samples[row * columns + column] = sample;
        }
    }
    let colours = (0..samples.len()).map(|index| shaded(scene, eye, &smoothed(scene, &samples, size, index))).collect();
    Exposure {
        light: Film { size, colours },
        solids: samples.iter().map(|sample| sample.solid).collect(),
        shown: met.iter().map(|[met, seen]| seen / met.max(1.0)).collect(),
    }
}

impl<'a> Tile<'a> {
    fn new(scene: &'a Scene<'a>, ray: Ray, reach: f32, blur: f32) -> Self {
        let those = |counts: &dyn Fn(&Solid) -> bool| {
            scene.solids.iter().enumerate().filter(|(_, solid)| counts(solid)).collect::<Vec<_>>()
        };
        let in_view = those(&|solid| solid.is_near(ray, reach));
        let tallest = in_view.iter().map(|(_, solid)| solid.heights[1]).fold(scene.board.thickness, f32::max);
        let wider = reach + tallest * (ray.slope - scene.light.slope).length();
        let to_lamp = Ray { slope: scene.light.slope, ..ray };
        Self {
            scene,
            shading: those(&|solid| solid.is_near(to_lamp, wider + scene.light.spread * solid.heights[1].abs())),
            beside: those(&|solid| {
                solid.aside(ray.foot)
                    < reach + (tallest * ray.slope.length()).min(3.0) + 2.5 * solid.heights[1].min(1.6)
            }),
            in_view,
            marks: scene
                .board
                .marks
                .iter()
                .filter(|mark| mark.shape.distance(ray.foot) < 1.2 * reach + mark.pen.soft + 0.5)
                .collect(),
            blur,
        }
    }

    /// What `ray` meets first. `met` counts for each piece the rays that meet it, and those that meet it first.
    fn look(&self, ray: Ray, met: &mut [[f32; 2]]) -> Sample {
        let (mut best, mut last_piece) = (None::<(usize, f32, Vec3)>, None);
        let ground = self.scene.ground(ray.foot);
        for &(index, solid) in &self.in_view {
            let Some((z, normal)) = solid.hit(ray) else { continue };
            if let Some(piece) = solid.piece.filter(|_| last_piece != solid.piece) {
                (met[piece][0], last_piece) = (met[piece][0] + 1.0, solid.piece);
            }
            if z > best.map_or(ground, |best| best.1) {
                best = Some((index, z, normal));
            }
        }
        let Some((index, z, normal)) = best else { return self.flat(ray, ground) };
        let (solid, place) = (&self.scene.solids[index], ray.at(z));
        solid.piece.into_iter().for_each(|piece| met[piece][1] += 1.0);
        let (colour, normal) =
            solid.coat.at(self.scene.textures, place - solid.centre.extend(0.0), normal, solid.radius, self.blur);
        Sample { solid: Some(index), place, normal, colour, ..Sample::default() }
    }

    /// The board's face, its thickness or the table.
    fn flat(&self, ray: Ray, z: f32) -> Sample {
        let (Scene { board, textures, .. }, place) = (self.scene, ray.at(z));
        let face = |place: Vec2, is_inked: bool| {
            let bare = board.material.at(textures, place, self.blur);
            let marks = self.marks.iter().filter(|_| is_inked);
            marks.fold(bare, |colour, mark| colour.lerp(mark.pen.colour, mark.cover(textures, place, self.blur)))
        };
        if z == 0.0 {
            return Sample { place, normal: Vec3::Z, colour: face(ray.foot, true), ..Sample::default() };
        }
        let (above, below) = (board.outside(ray.foot), board.outside(place.xy()));
        if below < 0.0 {
            let place = ray.at(z * above / (above - below));
            let outward = vec2(board.outside(place.xy() + Vec2::X * 0.05), board.outside(place.xy() + Vec2::Y * 0.05))
                - board.outside(place.xy());
            let normal = outward.normalize_or_zero();
            let colour = face(place.xy() - normal * 0.05, board.ink_runs_over) * board.side_tint;
            return Sample { place, normal: normal.extend(0.0), colour, ..Sample::default() };
        }
        let beyond = self.scene.beyond.as_ref().filter(|(_, edge, way)| (place.xy() - *edge).dot(*way) > 0.0);
        let colour = beyond.map_or(&self.scene.table, |beyond| &beyond.0).at(textures, place.xy(), self.blur);
        Sample { place, normal: Vec3::Z, colour, ..Sample::default() }
    }

    fn light(&self, sample: &mut Sample, stratum: Vec2) {
        let (light, board) = (&self.scene.light, &self.scene.board);
        (sample.lamp, sample.room) = (1.0, light.room);
        let depth = -sample.place.z;
        if sample.solid.is_none() && depth > 0.0 && sample.normal.z > 0.5 {
            sample.lamp =
                ramp(board.outside(sample.place.xy() + light.slope * depth), light.spread * depth + self.blur);
            sample.room *= 1.0 - 0.45 / (1.0 + board.outside(sample.place.xy()) / depth).powi(2);
        }
        if self.shading.is_empty() && self.beside.is_empty() && sample.normal.z > 0.5 {
            return;
        }
        let (start, disc) = (sample.place + sample.normal * 0.01, Vec2::from_angle(TAU * stratum.x) * stratum.y.sqrt());
        let blocker = |solids: &[(usize, &'a Solid<'a>)], slope: Vec2| {
            let ray = Ray::through(start, slope);
            let others = solids.iter().filter(|(index, solid)| sample.solid != Some(*index) || !solid.is_lumpy());
            others
                .map(|(_, solid)| *solid)
                .find(|solid| solid.heights[1] > start.z && solid.hit(ray).is_some_and(|(z, _)| z > start.z))
        };
        if blocker(&self.shading, light.slope + disc * light.spread).is_some() {
            sample.lamp = 0.0;
        }
        let (first, second) = sample.normal.any_orthonormal_pair();
        let way = first * disc.x + second * disc.y + sample.normal * (1.0 - stratum.y).max(0.0).sqrt();
        let all = light.room + light.lamp * light.let_in(start);
        sample.room = if way.z < 0.03 {
            self.ground_toward(start, way) * all * 0.8
        } else if let Some(solid) = blocker(&self.beside, way.xy() / way.z) {
            solid.coat.side * all * light.bounce
        } else if sample.normal.z > 0.999 {
            sample.room
        } else {
            sample.room * (1.0 + light.window.xy().dot(way.xy()))
        };
    }

    /// The colour that an upright face gets from below: a board's thickness takes on the cloth's.
    fn ground_toward(&self, place: Vec3, way: Vec3) -> Vec3 {
        let Scene { board, table, textures, .. } = self.scene;
        if place.z < 0.0 { table.at(textures, place.xy() + way.xy() * 0.5, 0.4) } else { board.material.colour }
    }
}

/// A sample with the light of its neighbours on the same face.
fn smoothed(scene: &Scene, samples: &[Sample], [columns, rows]: [usize; 2], index: usize) -> Sample {
    let (own, column, row) = (samples[index], index % columns, index / columns);
    let (mut lamp, mut room, mut count) = (0.0, Vec3::ZERO, 0.0);
    for row in row.saturating_sub(1)..rows.min(row + 2) {
        for near in &samples[row * columns..][column.saturating_sub(1)..columns.min(column + 2)] {
            if near.solid == own.solid
                && near.normal.dot(own.normal) > 0.7
                && (own.solid.is_some() || (near.place.z < 0.0) == (own.place.z < 0.0))
            {
                (lamp, room, count) = (lamp + near.lamp, room + near.room, count + 1.0);
            }
        }
    }
    if count == 0.0 {
        return own;
    }
    Sample { lamp: if scene.light.spread < 0.07 { own.lamp } else { lamp / count }, room: room / count, ..own }
}

fn shaded(scene: &Scene, eye: Vec3, sample: &Sample) -> Vec3 {
    let (light, normal) = (&scene.light, sample.normal);
    let (to_lamp, to_eye) = (light.slope.extend(1.0).normalize(), (eye - sample.place).normalize());
    let lamp = light.lamp * sample.lamp * light.let_in(sample.place);
    let lit = sample.room + lamp * (normal.dot(to_lamp) + 0.1 * light.spread * (1.0 - normal.z)).max(0.0) / to_lamp.z;
    let coat = sample.solid.map(|solid| &scene.solids[solid].coat);
    let (gloss, polish) = coat.map_or((light.sheen, light.polish), |coat| (coat.gloss, coat.polish));
    let mut colour = sample.colour * lit;
    let is_metal = coat.is_some_and(|coat| coat.is_metal);
    if gloss > 0.0 || is_metal {
        let polish = polish / (1.0 + polish * light.spread.powi(2) * 0.1);
        let astray = 1.0 - normal.dot((to_lamp + to_eye).normalize());
        let highlight = lamp * (polish / 6.0 + 1.0) / (1.0 + 0.5 * polish * astray).powi(2);
        let mirrored = normal * (2.0 * normal.dot(to_eye)) - to_eye;
        let room = if mirrored.z < 0.0 {
            scene.board.material.colour * (light.room + light.lamp * light.let_in(sample.place))
        } else {
            sample.room * (1.0 + 1.2 * light.window.dot(mirrored)).max(0.1) * light.ceiling.powf(mirrored.z.powi(2))
        };
        let grazing = 1.0 + 8.0 * (1.0 - normal.dot(to_eye)).clamp(0.0, 1.0).powi(5);
        colour = if is_metal {
            colour * 0.25 * light.ceiling.sqrt() + sample.colour * (room * 0.7 + highlight * 0.35)
        } else {
            colour + (highlight + room * 0.6) * gloss * grazing
        };
    }
    colour * light.reaching(sample.place.xy())
}
