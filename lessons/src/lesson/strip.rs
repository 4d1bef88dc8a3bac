//! For the tracer: a strip along an edge or a line, with a row for each station, and what crosses each row.

use glam::{Vec2, Vec3Swizzles, vec2};

use super::Lesson;
use crate::chance::{between, chance, direction, normal, scaled, spot, weighted, within};
use crate::film::{Optics, develop, expose};
use crate::scene::{Make, Scene, Textures};

const SAMPLES: usize = 160;
const STATIONS: usize = 32;
/// Rays to a sample and to a station.
const FINE: [f32; 2] = [1.5, 4.0];
/// The standard deviation of the mound that marks a crossing, in samples.
const MOUND: f32 = 1.0;
/// The share of that which marks a hinge's crack. Pieces on a line look like hinges, and mustn't make it vanish.
const CRACK: f32 = 0.45;

/// The planes of the label.
enum Crossing {
    BoardBegins,
    BoardEnds,
    Line,
    /// Beside one of the first two: the board goes on behind a tray's rim.
    Wall,
}

/// Where the picture ends, as a place and the way out. Beyond it the last pixels go on.
struct Rim(Vec2, Vec2);

impl Rim {
    /// Now and then through `place`, and facing away from the field's `middle`.
    fn new(place: Vec2, middle: Vec2) -> Self {
        let way = weighted(&[(1.0, Vec2::X), (1.0, Vec2::Y)]).rotate(Vec2::from_angle(scaled(0.03, 0.6) * normal()));
        let out = way * way.dot(place - middle).signum();
        Self(place, if chance(0.2) && out.dot(place - middle) > 6.0 { out } else { Vec2::ZERO })
    }

    fn beyond(&self, place: Vec2) -> f32 {
        if self.1 == Vec2::ZERO { f32::MIN } else { self.1.dot(place - self.0) }
    }

    fn smeared(&self, place: Vec2) -> Vec2 {
        place - self.1 * self.beyond(place).max(0.0)
    }
}

pub fn tracer(textures: &Textures) -> Lesson {
    let mut scene = Scene::new(textures, 0.03);
    super::whole::furnish(&mut scene);
    let (size, axis) = (scene.board.size, usize::from(chance(0.4)));
    let (span, depth) = (size[axis], size[1 - axis]);
    let tilt = weighted(&[(4.0, between(0.0, 45.0)), (1.5, between(45.0, 66.0))]).to_radians();
    let (back, distance) = (
        weighted(&[(1.0, Vec2::X), (1.0, -Vec2::X), (0.5, Vec2::Y), (0.5, -Vec2::Y), (2.0, direction())]),
        scaled(38.0, 75.0),
    );
    let eye = (size / 2.0 + back * distance * tilt.sin()).extend(distance * tilt.cos());
    let step = 1.0 / weighted(&[(4.0, between(10.0, 20.0)), (1.5, between(5.0, 10.0))]);
    let wide = SAMPLES as f32 * step;
    let middle = weighted(&[
        (3.0, within(0.35 * wide)),
        (3.0, depth + within(0.35 * wide)),
        (2.0, between(0.0, depth)),
        (1.0, depth / 2.0 + within(0.3 * wide)),
    ]);
    let (slant, bow) = (weighted(&[(1.0, 0.09), (2.0, 0.03), (2.0, 0.006)]) * normal(), 0.0006 * normal());
    let [first, last] = [-0.04 + 0.03 * normal(), 1.04 + 0.03 * normal()].map(|share| share * span);
    // From samples and stations, counted from the strip's corner.
    let along = |station: f32| first + (last - first) * station / STATIONS as f32;
    let start = |station: f32| {
        middle - wide / 2.0 + (along(station) - span / 2.0) * (slant + bow * (along(station) - span / 2.0))
    };
    let foot = |at: Vec2| {
        let place = vec2(along(at.y), start(at.y) + at.x * step);
        if axis == 0 { place } else { vec2(place.y, place.x) }
    };
    if chance(0.15) {
        scene.light.glare_at(foot(spot(Vec2::ZERO, vec2(SAMPLES as f32, STATIONS as f32))), eye);
    }
    let rays = [(SAMPLES as f32 * FINE[0]) as usize, (STATIONS as f32 * FINE[1]) as usize];
    let rim = Rim::new(foot(spot(Vec2::ZERO, vec2(SAMPLES as f32, STATIONS as f32))), size / 2.0);
    let exposure = expose(&scene, eye, rays, |at| rim.smeared(foot((at + 0.5) / Vec2::from(FINE))));
    let pixels = (SAMPLES as f32 * weighted(&[(3.0, between(0.85, 1.3)), (1.0, between(0.5, 0.85))])) as usize;
    let levels = develop(exposure.light, &Optics { size: [pixels, rays[1]], noise: 0.55, blur: 1.0 });

    let mut labels = vec![0.0_f32; 4 * STATIONS * SAMPLES];
    for station in 0..STATIONS {
        let row = station as f32 + 0.5;
        let mut mark = |plane: Crossing, across: f32, sure: f32| {
            let at = (across - start(row)) / step;
            let rows = (0..FINE[1] as usize)
                .map(|ray| (station * FINE[1] as usize + ray) * rays[0] + ((at * FINE[0]) as usize).min(rays[0] - 1));
            let hides = |&ray: &usize| exposure.solids[ray].is_some_and(|solid| scene.wall == 0.0 || solid >= 4);
            if rim.beyond(foot(vec2(at, row))) > -step || rows.filter(hides).count() > 2 {
                return;
            }
            for (sample, label) in
                labels[(plane as usize * STATIONS + station) * SAMPLES..][..SAMPLES].iter_mut().enumerate()
            {
                *label = label.max(sure * (-0.5 * ((sample as f32 + 0.5 - at) / MOUND).powi(2)).exp());
            }
        };
        let lines =
            scene.board.ruled.iter().map(|line| (line, 1.0)).chain(scene.board.crack.iter().map(|it| (it, CRACK)));
        for (line, sure) in lines.filter(|(line, _)| line.axis == axis && (line.from..line.to).contains(&along(row))) {
            if scene.board.outside(foot(vec2((line.across(along(row)) - start(row)) / step, row))) < 0.0 {
                mark(Crossing::Line, line.across(along(row)), sure);
            }
        }
        if scene.board.make == Make::Tray && (0.0..span).contains(&along(row)) {
            let behind = |edge: f32| edge + (edge - eye[1 - axis]) * scene.wall / (eye.z - scene.wall);
            let (begins, ends) = (behind(0.0).max(0.0), behind(depth).min(depth));
            mark(Crossing::BoardBegins, begins, 1.0);
            mark(Crossing::BoardEnds, ends, 1.0);
            [begins, ends]
                .into_iter()
                .filter(|&at| at > 0.1 && at < depth - 0.1)
                .for_each(|at| mark(Crossing::Wall, at, 1.0));
        } else {
            let outside: Vec<f32> =
                (0..=SAMPLES).map(|sample| scene.board.outside(foot(vec2(sample as f32, row)))).collect();
            let is_crossed =
                |(_, pair): &(usize, &[f32])| pair[0] * pair[1] < 0.0 && (pair[0] - pair[1]).abs() > 0.93 * step;
            for (sample, pair) in outside.windows(2).enumerate().filter(is_crossed) {
                let across = start(row) + (sample as f32 + pair[0] / (pair[0] - pair[1])) * step;
                mark(if pair[0] > 0.0 { Crossing::BoardBegins } else { Crossing::BoardEnds }, across, 1.0);
            }
        }
    }
    let lean = (middle - eye.xy()[1 - axis]) / eye.z;
    Lesson {
        facts: vec![lean, wide / eye.z, (middle - wide / 2.0) / depth, wide / depth],
        levels: levels.resampled([SAMPLES, STATIONS], [0.4 * pixels as f32 / SAMPLES as f32, 1.2]),
        labels,
    }
}
