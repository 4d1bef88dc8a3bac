//! For the proposer and the measurer: a chart of a part of the board, as `vision/src/chart.rs` lays one out.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::Lesson;
use crate::chance::{
    any_colour, between, chance, direction, normal, perhaps, scaled, spot, varied, vivid, weighted, within, wooden,
};
use crate::film::{Exposure, Film, Optics, develop, expose};
use crate::scene::mark::{self, Course, Mark, Pen, Shape};
use crate::scene::piece::{self, any_radius};
use crate::scene::{Light, Make, Material, Scene, Textures, things};

/// The proposer's chart, its cells, and the most pieces that a lesson lists.
const WIDE: usize = 128;
const CELL: usize = 4;
const MOST_PIECES: usize = 24;
/// The measurer's chart with room to shift it, the radius that it expects, and how far below the middle the base is.
const NARROW: usize = 72;
const RADIUS: f32 = 18.0;
const LOWER: f32 = 5.0;

struct Chart {
    eye: Vec3,
    middle: Vec2,
    /// From centimetres on the board to pixels from the middle, and back.
    pixels_from_board: glam::Mat2,
    pitch: f32,
    side: usize,
}

impl Chart {
    /// `astray` is how far the chart was laid out for another place, in radians of the view.
    fn new(middle: Vec2, up: Vec2, pitch: f32, side: usize, astray: f32, stretch: Vec2) -> Self {
        let view = weighted(&[(5.0, between(2.0, 50.0)), (2.0, between(40.0, 70.0))]).to_radians();
        let distance = weighted(&[(4.0, between(36.0, 75.0)), (1.0, scaled(22.0, 120.0))]);
        let eye = (middle - up * distance * view.sin()).extend(distance * view.cos());
        let up = up.rotate(Vec2::from_angle(astray * normal() / (0.3 + view)));
        let squash = (view + astray * normal() * 0.7).cos().max(0.3);
        let stretched = glam::Mat2::from_cols(vec2(1.0 + stretch.x, stretch.y), vec2(stretch.y, 1.0 - stretch.x));
        let pixels_from_board = glam::Mat2::from_diagonal(vec2(1.0, squash) / pitch)
            * stretched
            * glam::Mat2::from_cols(up.perp(), -up).transpose();
        Self { eye, middle, pixels_from_board, pitch, side }
    }

    /// From the chart's corner.
    fn pixel(&self, place: Vec2) -> Vec2 {
        self.pixels_from_board * (place - self.middle) + self.side as f32 / 2.0
    }

    /// How far a thing's top lies from its base for each pixel of its height, and how that grows by the pixel.
    fn lean(&self) -> [f32; 3] {
        let lean = self.pixels_from_board * (self.middle - self.eye.xy()) * self.pitch / self.eye.z;
        [lean.x, lean.y, self.pitch / self.eye.z]
    }

    /// Its levels, as seen by a camera with so many pixels to a centimetre.
    fn seen(&self, scene: &Scene, fine: f32, sharpness: f32) -> (Film, Exposure) {
        let (rays, board_from_pixels) = ((self.side as f32 * fine) as usize, self.pixels_from_board.inverse());
        let foot = |at: Vec2| self.middle + board_from_pixels * ((at + 0.5) / rays as f32 - 0.5) * self.side as f32;
        let exposure = expose(scene, self.eye, [rays; 2], foot);
        let cameras = (self.side as f32 * self.pitch * sharpness).max(16.0);
        let pixels = cameras.min(1.2 * rays as f32);
        // Where a pixel stands for many of the camera's, their noise averages out.
        let optics = Optics { size: [pixels as usize; 2], noise: pixels / cameras, blur: 0.9 };
        let levels = develop(exposure.light.clone(), &optics);
        (levels.resampled([self.side; 2], [0.35 * pixels / self.side as f32; 2]), exposure)
    }
}

fn sharpness() -> f32 {
    weighted(&[(6.0, between(10.0, 22.0)), (1.5, between(5.5, 10.0)), (1.5, scaled(20.0, 50.0))])
}

/// A scene, and a place on its board that is often near an edge or a line.
fn somewhere(textures: &Textures, inset: f32, reach: f32) -> (Scene<'_>, Vec2) {
    let mut scene = Scene::new(textures, 0.0);
    let size = scene.board.size;
    let mut place = spot(Vec2::splat(inset), size - inset);
    if chance(0.2) {
        place.y = inset + between(0.0, 1.5);
    } else if let Some(line) = fastrand::choice(&scene.board.ruled).filter(|line| line.axis == 0 && chance(0.35)) {
        place.y = (line.at + within(inset + 0.6)).clamp(inset, size.y - inset);
    }
    if chance(0.1) {
        place = blemish(&scene, inset);
    }
    scene.light = Light::new(place, reach + 4.0);
    (scene, place)
}

/// Where the board's own grain is darkest, as it is at a knot.
fn blemish(scene: &Scene, inset: f32) -> Vec2 {
    let brightness = |place: Vec2| scene.board.material.grain(place, 0.4).y;
    let places = (0..1500).map(|_| spot(Vec2::splat(inset), scene.board.size - inset));
    places.map(|place| (brightness(place), place)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1
}

/// The first tall make of so many tries, or else any.
fn tall_make<'a>(scene: &Scene<'a>, radius: f32, tries: u8) -> piece::Make<'a> {
    (0..tries).map(|_| scene.make(radius)).find(piece::Make::is_tall).unwrap_or_else(|| scene.make(radius))
}

/// A pursuer with fugitives at its side and half behind it, as in a dispute. Many a set is cut from the board's own wood.
fn huddle(scene: &mut Scene, centre: Vec2, up: Vec2) {
    let mut fugitive = scene.make(scaled(0.6, 1.4));
    if fugitive.height() > 0.3 && chance(0.25) {
        fugitive = fugitive.painted(varied(scene.board.material.colour, 0.12));
    }
    let pursuer = fugitive.opponent();
    scene.stand(&pursuer, centre);
    for _ in 0..fastrand::u8(1..5) {
        let way = if chance(0.5) { up.rotate(Vec2::from_angle(0.7 * normal())) } else { direction() };
        scene.stand(&fugitive.fellow(), centre + way * (fugitive.radius + pursuer.radius + between(0.0, 0.6)));
    }
}

/// Draws a starting ring of the traditional ruling with its arc and the line that it touches. Gives a paint that is
/// hard to tell from their ink.
fn starting_ring(scene: &mut Scene, place: Vec2, radius: f32) -> Vec3 {
    let ink = weighted(&[(3.0, Vec3::splat(scaled(0.01, 0.06))), (1.0, vivid() * 0.2), (0.5, any_colour())]);
    let (pen, half) = (Pen { opacity: 0.95, ..Pen::crayon(ink) }, scaled(0.04, 0.16));
    let (ring, arc) = (radius * between(0.9, 1.2), radius * between(3.5, 6.0));
    let line = Shape::Line(Course::new(0, place.y + ring * between(0.8, 1.2), [-99.0, 99.0], 0.0), half);
    let rings = [ring, arc].into_iter().map(|radius| Shape::Ring(place, radius, half));
    scene.board.marks.extend(rings.chain([line]).map(|shape| Mark { shape, pen }));
    varied(ink + wooden() * between(0.0, 0.15), 0.3)
}

/// Stands a piece in a mug's ring, or against a numeral in its own colour. Either can pass for a part of it.
fn among_marks(scene: &mut Scene, centre: Vec2) {
    let (mut make, ground) = (scene.make(any_radius()), scene.board.material.colour);
    let radius = make.radius;
    if chance(0.5) {
        let (ring, colour) = (radius * scaled(1.25, 3.5), ground * varied(wooden(), 0.3));
        let shape = Shape::Ring(centre + direction() * between(0.0, ring - 0.7 * radius), ring, scaled(0.04, 0.16));
        scene.board.marks.push(Mark { shape, pen: Pen { soft: between(0.0, 0.06), ..Pen::crayon(colour) } });
    } else {
        let ink = weighted(&[(2.0, Vec3::splat(scaled(0.01, 0.06))), (1.0, vivid() * 0.3)]);
        let numeral =
            mark::numeral(centre + direction() * (radius + between(-0.2, 0.6)), direction(), scaled(0.04, 0.12));
        scene.board.marks.extend(numeral.into_iter().map(|shape| Mark { shape, pen: Pen::solid(ink) }));
        make = if chance(0.6) { make.painted(varied(ink + 0.02 * wooden(), 0.4)) } else { make };
    }
    scene.stand(&make, centre);
}

pub fn proposer(textures: &Textures) -> Lesson {
    let pitch = weighted(&[(8.0, between(0.115, 0.165)), (1.0, between(0.08, 0.33))]);
    let up = direction();
    let reach = Vec2::splat(0.55 * pitch * WIDE as f32);
    let (mut scene, middle) = somewhere(textures, 1.0, reach.x);
    let (chart, low, high) = (Chart::new(middle, up, pitch, WIDE, 0.14, Vec2::ZERO), middle - reach, middle + reach);
    // Bare paper is as smooth as skin, and takes its hue from the lamp.
    let is_paper = chance(0.14);
    if is_paper {
        let paper = varied(Vec3::splat(0.75), 0.08) * vec3(1.0, 0.8, 0.6).powf(perhaps(0.5, between(-0.5, 1.3)));
        scene.board.material = Material::plain(textures, paper).smoothed(scaled(0.02, 0.3));
    }
    for _ in 0..perhaps(0.75, between(1.0, 7.0)) as usize {
        let (at, radius) = (spot(low, high), scaled(0.4, 2.5));
        scene.board.marks.extend(mark::drawing(at, radius, scene.board.material.colour));
        if chance(0.15) {
            scene.stand(&scene.make(any_radius()), at + direction() * between(0.0, radius + 1.0));
        }
    }
    for _ in 0..perhaps(0.35, between(1.0, 3.0)) as usize {
        among_marks(&mut scene, spot(low, high));
    }
    if chance(0.4) {
        huddle(&mut scene, spot(low, high).lerp(middle, 0.4), up);
    }
    for _ in 0..perhaps(0.35, between(1.0, 4.0)) as usize {
        let at = spot(low, high);
        scene.solids.push(things::stray(textures, at, scene.ground(at)));
    }
    if chance(0.03) {
        scene.solids.extend(things::lettering(textures, spot(low, high), up.perp()));
    }
    if chance(0.25) {
        // Pawns in a row hide each other, and their heads and shadows look like more pieces.
        let make = tall_make(&scene, between(0.9, 1.15), 3);
        let (way, apart) =
            (up.rotate(Vec2::from_angle(weighted(&[(2.0, 0.3), (1.0, 2.0)]) * normal())), between(2.2, 6.5));
        (-2..3_i8)
            .for_each(|place| scene.stand(&make.fellow(), middle + way * apart * f32::from(place) + direction() * 0.4));
    }
    if chance(0.06) {
        scene.solids.push(things::clutter(textures, middle + direction() * between(8.0, 16.0), 0.0));
    }
    scene.strew(
        weighted(&[(8.0, fastrand::usize(2..10)), (1.0, 30), (if is_paper { 9.0 } else { 0.5 }, 0)]),
        low,
        high,
    );
    for _ in 0..perhaps(0.4, between(1.0, 2.4)) as usize {
        let touched = fastrand::choice(&scene.solids)
            .filter(|_| chance(0.5))
            .map(|solid| (solid.centre + direction() * solid.radius * between(0.0, 1.3)).extend(solid.heights[1]));
        let tip = touched.unwrap_or((middle + direction() * scaled(2.0, 24.0)).extend(between(0.0, 5.0)));
        scene.reach_to(tip);
        if touched.is_none() && tip.z > 2.0 && chance(0.5) {
            scene.solids.extend(scene.make(any_radius()).solids(textures, tip.xy() + direction(), tip.z - 0.5, None));
        }
    }
    if chance(0.12) {
        scene.light.glare_at(spot(low, high), chart.eye);
    }
    let sharpness = if is_paper && chance(0.6) { scaled(20.0, 110.0) } else { sharpness() };
    let (levels, exposure) = chart.seen(&scene, 1.25, sharpness * 0.14 / pitch);
    let mut facts = chart.lean().to_vec();
    for (&(centre, radius), shown) in scene.pieces.iter().zip(&exposure.shown).take(MOST_PIECES) {
        let base = centre + (centre - chart.eye.xy()) * scene.ground(centre) / chart.eye.z;
        facts.extend([chart.pixel(base).x, chart.pixel(base).y, radius / pitch, *shown]);
    }
    facts.resize(3 + 4 * MOST_PIECES, 0.0);
    let is_cover = |solid: usize| scene.solids[solid].piece.is_none() && (scene.wall == 0.0 || solid >= 4);
    let covered =
        exposure.solids.iter().map(|solid| Vec3::splat(f32::from(u8::from(solid.is_some_and(is_cover))))).collect();
    let covered = Film { size: exposure.light.size, colours: covered }.resampled([WIDE / CELL; 2], [1.5; 2]);
    Lesson { facts, levels, labels: covered.colours.iter().map(|share| share.x).collect() }
}

pub fn measurer(textures: &Textures) -> Lesson {
    let (radius, is_piece, up) = (any_radius(), chance(0.74), direction());
    let (mut scene, mut centre) = somewhere(textures, radius + 0.1, 2.0 * radius);
    // The proposer can take a coin's middle or a pawn's waist for the whole.
    let astray = weighted(&[(3.0, 0.03 * normal()), (1.0, 0.1 * normal()), (0.25, between(-0.36, -0.1))]);
    let (ground, mut expected) = (scene.board.material.colour, radius * astray.exp());
    if chance(0.2) {
        let (pen, half) =
            (Pen::crayon(weighted(&[(1.0, Vec3::splat(0.02)), (1.0, any_colour())])), scaled(0.025, 0.12));
        let ring = Shape::Ring(centre + direction() * between(0.0, 0.5) * radius, radius * between(0.95, 1.3), half);
        let line = Shape::Line(Course::new(0, centre.y + within(1.4 * radius), [-99.0, 99.0], 0.0), half);
        scene.board.marks.push(Mark { shape: if chance(0.5) { ring } else { line }, pen });
    }
    if chance(0.12) {
        scene.board.marks.extend(mark::drawing(
            centre + direction() * between(0.5, 2.0) * radius,
            scaled(0.5, 2.5),
            ground,
        ));
    }
    let mut make = if chance(0.22) { tall_make(&scene, radius, 3) } else { scene.make(radius) };
    if is_piece && chance(0.08) {
        let paint = starting_ring(&mut scene, centre + direction() * between(0.0, 0.35) * radius, radius);
        make = if chance(0.7) { make.painted(paint) } else { make };
    }
    if let Some(core) = make.core().filter(|_| chance(0.3)) {
        expected = core.max(0.7) * radius * between(0.97, 1.1);
    }
    let mut aim = centre + vec2(normal(), normal()) * 0.02 * radius;
    if is_piece {
        scene.stand(&make, centre);
    } else if chance(0.12) {
        centre = blemish(&scene, 0.5);
        (aim, expected) = (centre, between(0.4, 1.1));
    } else {
        (aim, expected) = decoy(&mut scene, centre, radius, up);
    }
    let is_piece = is_piece && !scene.pieces.is_empty();
    scene.pieces.resize(scene.pieces.len().max(1), (centre, radius));
    // Disputes are about a fugitive beside the pursuer, which often hides its foot.
    if is_piece && radius < 2.5 && chance(0.25) {
        let opponent = make.opponent();
        let way = if chance(0.5) { -up.rotate(Vec2::from_angle(0.6 * normal())) } else { direction() };
        scene.stand(&opponent, centre + way * (radius + opponent.radius + perhaps(0.7, between(0.0, 0.6))));
    }
    for _ in 0..perhaps(0.5, between(1.0, 4.0)) as usize {
        let neighbour = if chance(0.5) { make.fellow() } else { scene.make(any_radius()) };
        scene.stand_beside(&neighbour, 0);
    }
    if is_piece && chance(if make.is_tall() { 0.35 } else { 0.12 }) {
        let way = up.rotate(Vec2::from_angle(0.3 * normal())) * between(2.2, 6.5) * radius;
        scene.stand(&make.fellow(), centre - way);
        scene.stand(&make.fellow(), centre + way);
    }
    if chance(0.01) {
        scene.solids.extend(things::lettering(textures, centre + direction() * radius, up.perp()));
    }
    if chance(if make.is_tall() { 0.18 } else { 0.08 }) {
        let way = if chance(0.4) { -up.rotate(Vec2::from_angle(0.7 * normal())) } else { direction() };
        scene.reach_to((centre + way * (radius + between(0.0, 2.5))).extend(between(0.0, 2.0)));
    }
    // Coins are mostly met in photographs, on paper and by daylight. There a glint on a rim has the paper's colour.
    let is_photograph = chance(if make.is_metal() { 0.55 } else { 0.05 });
    if is_photograph && chance(0.7) {
        scene.light.by_daylight();
    }
    if is_photograph && chance(0.6) {
        scene.board.material = Material::plain(textures, varied(Vec3::splat(0.78), 0.05)).smoothed(0.1);
    }
    let doubt = perhaps(0.3, 1.0);
    let stretch = vec2(normal(), normal()) * (0.002 + 0.022 * doubt);
    let mut chart = Chart::new(aim, up, expected / RADIUS, NARROW, 0.012 + 0.03 * doubt, stretch);
    chart.middle -= chart.pixels_from_board.inverse() * vec2(0.0, LOWER);
    if chance(0.1) {
        scene.light.glare_at(centre + direction() * between(0.0, 8.0), chart.eye);
    }
    let (fine, sharpness) = if is_photograph { (1.7, scaled(20.0, 50.0)) } else { (1.25, sharpness()) };
    let (levels, exposure) = chart.seen(&scene, fine, sharpness);
    let squash = chart.pixels_from_board.determinant().abs() * chart.pitch.powi(2);
    let is_piece = is_piece && (scene.ground(centre) == 0.0 || scene.board.make == Make::Taped);
    let mut facts = chart.lean().to_vec();
    facts.extend([squash, expected, doubt, f32::from(u8::from(is_piece)), exposure.shown[0]]);
    facts.extend([chart.pixel(centre).x, chart.pixel(centre).y, radius / chart.pitch, stretch.x, stretch.y]);
    facts.push(
        scene
            .solids
            .iter()
            .filter(|solid| solid.piece == Some(0))
            .map(|solid| solid.heights[1] / radius)
            .fold(0.01, f32::max),
    );
    Lesson { facts, levels, labels: Vec::new() }
}

/// Puts something at `centre` that could be taken for a piece, and gives where and how large it would seem.
fn decoy(scene: &mut Scene, centre: Vec2, radius: f32, up: Vec2) -> (Vec2, f32) {
    let ground = scene.board.material.colour;
    match fastrand::u8(0..34) {
        0..9 => {
            let radius = radius.min(2.5);
            scene.board.marks.extend(mark::drawing(centre, radius, ground));
            (centre, radius * between(0.8, 1.15))
        }
        9..13 => {
            let radius = scaled(1.0, 2.8);
            scene.board.marks.extend(mark::drawing(centre, radius, ground));
            (centre + direction() * radius * perhaps(0.7, between(0.3, 0.9)), (radius * between(0.25, 0.6)).max(0.4))
        }
        13..16 => {
            let (pen, half) = (
                Pen::crayon(weighted(&[(2.0, Vec3::splat(0.02)), (2.0, vivid() * 0.3), (1.0, any_colour())])),
                scaled(0.025, 0.15),
            );
            let lines = [-1.0, 1.0].map(|side| {
                Shape::Line(
                    Course::new(
                        usize::from(chance(0.2)),
                        centre.y + side * radius * between(1.0, 2.5),
                        [-99.0, 99.0],
                        0.0,
                    ),
                    half,
                )
            });
            let shapes = lines.into_iter().filter(|_| chance(0.5)).chain([Shape::Ring(centre, radius, half)]);
            scene.board.marks.extend(shapes.map(|shape| Mark { shape, pen: Pen { opacity: 0.95, ..pen } }));
            (centre, radius * between(0.92, 1.15))
        }
        16..20 => {
            let stray = things::stray(scene.textures, centre, 0.0);
            let seems = (stray.radius * between(0.6, 1.0)).min(between(0.6, 2.0));
            scene.solids.push(stray);
            (centre + direction() * 0.2, seems)
        }
        20 | 21 => {
            scene.reach_to((centre + direction() * between(0.0, 1.0)).extend(between(0.0, 1.0)));
            (centre, between(0.6, 2.0))
        }
        // A pattern on a lid, a pawn's head or a piece's shadow.
        22..29 => {
            let make = tall_make(scene, radius, 3);
            scene.stand(&make, centre);
            if !make.is_tall() && chance(0.6) {
                return (centre + direction() * between(0.0, 0.4) * radius, radius * between(0.2, 0.55));
            }
            let way = if chance(0.7) { up } else { -scene.light.slope.normalize() };
            (centre + way * between(1.2 * radius, (1.2 * make.height()).max(2.0 * radius)), radius * between(0.4, 1.0))
        }
        // The shadow of a pawn's head is round, and with the lamp beyond it has a neck as a pawn has.
        29..33 => {
            let wide = (radius * between(1.6, 2.4)).min(2.3);
            let make = tall_make(scene, wide, 20);
            let way = if chance(0.5) { up.rotate(Vec2::from_angle(0.5 * normal())) } else { direction() };
            scene.light.cast_shadows(way * between(0.55, 1.4));
            let head = make.height() - 0.5 * wide;
            scene.stand(&make, centre + scene.light.slope * head.max(2.0 * wide));
            (centre, wide * between(0.4, 0.65))
        }
        _ => (centre, radius),
    }
}
