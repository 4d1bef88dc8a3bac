//! What else is on a table: hands, strays and clutter.

use glam::{Vec2, Vec3, vec2, vec3};

use super::Textures;
use super::coat::{Coat, Motif};
use super::solid::Solid;
use crate::chance::{any_colour, between, chance, direction, grey, perhaps, scaled, varied, weighted, within};

fn skin(textures: &Textures) -> Coat<'_> {
    let red = scaled(0.1, 0.85).max(scaled(0.1, 0.85));
    let green = between(0.42, 0.62) + 0.1 * red;
    let mut coat = Coat::new(textures, varied(vec3(1.0, green, green * between(0.55, 0.95)) * red, 0.06));
    (coat.polish, coat.dents) = (scaled(4.0, 25.0), [between(0.0, 0.15), scaled(0.5, 2.0)]);
    coat
}

fn cloth(textures: &Textures) -> Coat<'_> {
    let mut coat = Coat::new(textures, any_colour());
    (coat.gloss, coat.dents) = (0.0, [between(0.0, 0.6), scaled(0.2, 1.0)]);
    coat.motif = weighted(&[(4.0, Motif::None), (1.0, Motif::Stripes(scaled(1.0, 8.0)))]);
    coat
}

/// An arm whose forefinger ends at `tip`.
pub fn hand(textures: &Textures, tip: Vec3) -> Vec<Solid<'_>> {
    let (way, size, skin) = (direction(), between(0.65, 1.1), skin(textures));
    let (side, lift) = (way.perp() * if chance(0.5) { 1.0 } else { -1.0 }, between(0.5, 6.0));
    let at =
        |back: f32, aside: f32, up: f32| tip + ((side * aside - way * back) * size).extend(up * size + 0.75 * size);
    let (curl, spread) = (between(0.0, 1.0), between(0.0, 1.6));
    let reach = (81.0 - lift * lift).sqrt();
    let mut solids = Vec::new();
    for finger in [0.0, 1.0, 2.0, 3.0] {
        let bent = if finger == 0.0 { 0.0 } else { (curl + within(0.2)).max(0.0) };
        let knuckle = at(reach + 0.15 * finger * finger, 1.9 * finger, lift);
        let middle = at(reach * 0.52 + 0.2 * finger * finger, (1.9 + 0.5 * spread) * finger, lift * 0.8 + 0.5);
        let end = at(0.25 * finger * finger + 5.0 * bent, (1.9 + spread) * finger, between(0.0, 0.5) * finger);
        let width = size * (0.85 - 0.04 * finger);
        solids.extend([Solid::limb(end, middle, 0.88 * width, skin), Solid::limb(middle, knuckle, width, skin)]);
        solids.push(Solid::limb(knuckle, at(reach + 7.5, 1.5 + 0.9 * finger, lift + 1.0), 1.45 * size, skin));
    }
    let (joint, wrist) = (at(reach - 0.5, -between(2.0, 4.0), 0.6 * lift), at(reach + 8.5, 2.7, lift + 1.2));
    solids.push(Solid::limb(at(between(0.5, 5.0), -between(1.8, 5.0), between(0.0, 1.5)), joint, 0.92 * size, skin));
    solids.push(Solid::limb(joint, at(reach + 6.0, 0.8, lift), 1.3 * size, skin));
    let elbow = at(reach + 50.0, 2.7 + within(15.0), lift + between(2.0, 14.0));
    let (cuff, sleeve) = (weighted(&[(2.0, between(0.03, 0.3)), (1.0, 1.0)]), cloth(textures));
    // Short parts are cheaper to draw than a long one.
    for part in (0..6_u8).map(|part| f32::from(part) / 6.0) {
        let (width, coat) = if part < cuff { (2.4 + 2.0 * part, skin) } else { (3.6 + part, sleeve) };
        solids.push(Solid::limb(wrist.lerp(elbow, part), wrist.lerp(elbow, part + 0.17), width * size, coat));
    }
    solids
}

/// A child on a floor that is drawn as small as a board.
pub fn child(textures: &Textures, at: Vec2) -> Vec<Solid<'_>> {
    let (way, tall, legs, shirt) = (direction(), between(7.0, 10.0), cloth(textures), cloth(textures));
    let joint = |aside: f32, up: f32| (at + way * aside).extend(up * tall);
    let sides = [-1.0, 1.0].into_iter().flat_map(|side| {
        [
            Solid::limb(joint(0.4 * side, 0.03), joint(0.4 * side, 0.5), 0.4, legs),
            Solid::limb(joint(1.3 * side, 0.45), joint(side, 0.78), 0.3, shirt),
        ]
    });
    sides
        .chain([
            Solid::limb(joint(0.0, 0.55), joint(0.0, 0.75), 0.9, shirt),
            Solid::limb(joint(0.0, 0.92), joint(0.0, 0.94), 0.65, skin(textures)),
        ])
        .collect()
}

/// A die, an eraser, a pencil or a brick, of about a piece's size.
pub fn stray(textures: &Textures, at: Vec2, base: f32) -> Solid<'_> {
    let (way, mut coat) = (direction(), Coat::new(textures, any_colour()));
    match fastrand::u8(0..7) {
        0..3 => {
            let half = between(0.55, 1.1);
            coat = Coat::new(textures, weighted(&[(2.0, varied(Vec3::splat(0.8), 0.08)), (1.0, any_colour())]));
            (coat.motif, coat.inks[0]) = (weighted(&[(2.0, Motif::Pips), (1.0, Motif::None)]), grey());
            Solid::block(at, way, Vec2::splat(half), [base, base + 2.0 * half], coat)
        }
        3..6 => {
            Solid::block(at, way, vec2(between(1.0, 2.6), between(0.5, 1.2)), [base, base + scaled(0.2, 1.4)], coat)
        }
        _ => {
            let (radius, long) = (between(0.3, 0.6), way * between(2.0, 16.0));
            let start = at - long * perhaps(0.6, between(0.0, 1.0));
            Solid::limb(start.extend(base + radius), (start + long).extend(base + radius), radius, coat)
        }
    }
}

/// A camera's time stamp, which lies over everything.
pub fn lettering(textures: &Textures, at: Vec2, way: Vec2) -> Vec<Solid<'_>> {
    let (size, coat) = (between(0.6, 1.0), Coat::new(textures, Vec3::splat(0.9)));
    let stroke = |index: u8| {
        let end =
            || (at + way.rotate(vec2(1.3 * f32::from(index / 3) - 6.0 + within(0.4), within(1.0))) * size).extend(1.3);
        Solid::limb(end(), end(), 0.12 * size, coat)
    };
    (0..30).map(stroke).collect()
}

/// A book, a phone, a mug or a bottle.
pub fn clutter(textures: &Textures, at: Vec2, base: f32) -> Solid<'_> {
    let mut coat = Coat::new(textures, any_colour());
    if chance(0.3) {
        let (radius, height) = (between(3.5, 5.0), between(8.0, 12.0));
        let profile = [
            vec2(radius, 0.0),
            vec2(radius, height),
            vec2(radius - 0.4, height),
            vec2(radius - 0.4, 2.0),
            vec2(0.0, 2.0),
        ];
        return Solid::turned(at, base, &profile, [Vec2::ZERO; 4], coat);
    }
    if chance(0.15) {
        return Solid::block(at, direction(), Vec2::splat(between(2.0, 4.0)), [base, between(8.0, 18.0)], coat);
    }
    coat.motif = weighted(&[(3.0, Motif::None), (1.0, Motif::Print(1.0))]);
    let half = weighted(&[(1.0, vec2(3.6, 7.5)), (1.0, vec2(between(5.0, 10.0), between(8.0, 13.0)))]);
    Solid::block(at, direction(), half, [base, between(0.4, 2.5)], coat)
}
