//! For the finder: a whole table in few pixels, and where its field is.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles, vec2};

use super::Lesson;
use crate::chance::{between, chance, direction, normal, perhaps, ramp, scaled, spot, weighted, within};
use crate::film::{Optics, develop, expose};
use crate::scene::{Make, Scene, Textures, things};

const SIZE: [usize; 2] = [224, 160];
/// Pixels to a cell of the label, and samples to a pixel.
const CELL: usize = 2;
const FINE: f32 = 1.125;

pub fn finder(textures: &Textures) -> Lesson {
    let mut scene = Scene::new(textures, 0.1);
    furnish(&mut scene);
    let size = scene.board.size;
    let tilt = weighted(&[(4.0, between(0.0, 45.0)), (1.5, between(45.0, 66.0))]).to_radians();
    let square = Vec2::from_angle(f32::from(fastrand::u8(0..4)) * std::f32::consts::FRAC_PI_2 + 0.12 * normal());
    let (back, distance) = (weighted(&[(2.0, square), (1.0, direction())]), scaled(38.0, 85.0));
    let eye = (size / 2.0 + back * distance * tilt.sin()).extend(distance * tilt.cos());
    let ahead = ((size / 2.0).extend(0.0) - eye).normalize();
    let right = back.perp().extend(0.0);
    let board_from_camera = Mat3::from_cols(right, ahead.cross(right), ahead) * Mat3::from_rotation_z(0.06 * normal());
    let seen = [Vec2::ZERO, size.with_x(0.0), size.with_y(0.0), size].map(|corner| {
        let ray = board_from_camera.transpose() * (corner.extend(0.0) - eye);
        ray.xy() / ray.z
    });
    let (low, high) = (seen.into_iter().fold(Vec2::MAX, Vec2::min), seen.into_iter().fold(Vec2::MIN, Vec2::max));
    let picture = vec2(SIZE[0] as f32, SIZE[1] as f32);
    let filled = weighted(&[(7.0, between(0.55, 0.97)), (1.5, between(0.9, 1.15)), (1.2, between(0.3, 0.55))]);
    let focal = filled * (picture / (high - low)).min_element();
    let slack = (picture / focal - (high - low)).max(Vec2::ZERO) * 0.5 + 4.0 / focal;
    let cropped = direction() * perhaps(0.12, between(0.03, 0.2)) * (high - low);
    let (middle, bend) = (low.midpoint(high) + spot(-slack, slack) + cropped, perhaps(0.5, between(-0.02, 0.13)));
    // Seen at or above the horizon, the table goes on far away.
    let foot = |pixel: Vec2| {
        let ray = middle + (pixel - picture / 2.0) / focal;
        let way: Vec3 = board_from_camera * (ray * (1.0 + bend * ray.length_squared())).extend(1.0);
        eye.xy() + way.xy() * eye.z / (-way.z).max(0.06)
    };
    if chance(0.2) {
        scene.light.glare_at(spot(Vec2::ZERO, size), eye);
    }
    let exposure = expose(&scene, eye, SIZE.map(|side| (side as f32 * FINE) as usize), |at| foot((at + 0.5) / FINE));
    let levels = develop(exposure.light.clone(), &Optics { size: exposure.light.size, noise: 0.3, blur: 0.55 });
    let is_field = |index: usize| {
        let pixel = (vec2((index % (SIZE[0] / CELL)) as f32, (index / (SIZE[0] / CELL)) as f32) + 0.5) * CELL as f32;
        let (place, blur) = (foot(pixel), foot(pixel + 1.0).distance(foot(pixel)));
        let outside = ((place - size / 2.0).abs() - size / 2.0).max_element();
        if scene.board.make == Make::Absent { 0.0 } else { ramp(-outside, blur) }
    };
    let labels = (0..SIZE[0] * SIZE[1] / CELL / CELL).map(is_field).collect();
    Lesson { facts: Vec::new(), levels: levels.resampled(SIZE, [0.0; 2]), labels }
}

/// Pieces on and beside the board, things round it and on its corners, and arms or children over it.
pub(super) fn furnish(scene: &mut Scene) {
    let (size, textures) = (scene.board.size, scene.textures);
    for _ in 0..perhaps(0.6, between(1.0, 5.0)) as usize {
        let at = size / 2.0 + direction() * between(if scene.board.make == Make::Absent { 0.0 } else { 30.0 }, 45.0);
        scene.solids.push(things::clutter(textures, at, scene.ground(at)));
    }
    if chance(0.15) {
        let out = vec2(within(1.0), within(1.0)).signum();
        scene.solids.push(things::clutter(textures, size / 2.0 + out * (size / 2.0 + between(0.0, 6.0)), 0.0));
    }
    for _ in 0..perhaps(0.3, between(1.0, 4.0)) as usize {
        let at = spot(Vec2::splat(-10.0), size + 10.0);
        scene.solids.push(things::stray(textures, at, scene.ground(at)));
    }
    if scene.board.make == Make::Taped && chance(0.5) {
        for _ in 0..fastrand::usize(2..9) {
            scene.solids.extend(things::child(textures, spot(Vec2::ZERO, size)));
        }
        return;
    }
    scene.strew(fastrand::usize(0..9), Vec2::ZERO, size);
    scene.strew(fastrand::usize(0..6), Vec2::splat(-6.0), size + 6.0);
    if chance(0.25) {
        let (make, y) = (scene.make(1.0), weighted(&[(2.0, between(1.0, 1.6)), (1.0, 8.0)]));
        (0..5_u8).for_each(|number| scene.stand(&make, vec2((0.5 + f32::from(number)) * size.x / 5.0, y)));
    }
    if chance(0.35) {
        let (make, x) =
            (scene.make(between(1.0, 1.6)), weighted(&[(1.0, -between(2.2, 5.0)), (1.0, size.x + between(2.2, 5.0))]));
        let (first, apart) = (between(2.0, 20.0), between(3.5, 5.5));
        (0..fastrand::u8(2..7))
            .for_each(|number| scene.stand(&make.fellow(), vec2(x, first + apart * f32::from(number))));
    }
    for _ in 0..perhaps(0.2, between(1.0, 2.6)) as usize {
        scene.reach_to(spot(Vec2::ZERO, size).extend(between(0.0, 5.0)));
    }
}
