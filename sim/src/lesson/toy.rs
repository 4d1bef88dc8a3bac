//! Pieces of any make that a family might play with.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};

use super::paint;
use crate::dice::Dice;
use crate::scene::{Lathe, Pattern, Solid, Surface, colour, noise};

/// In the order of vision's forms.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Disc,
    Dome,
    Pawn,
    Figure,
}

impl Form {
    pub fn random(dice: &mut Dice) -> Self {
        dice.pick(&[Self::Disc, Self::Disc, Self::Disc, Self::Dome, Self::Dome, Self::Pawn, Self::Pawn, Self::Figure])
    }
}

pub struct Toy {
    pub form: Form,
    pub solid: Solid,
    /// How tight its highlight is.
    pub polish: i32,
    /// The grain of its material, round a brightness of 1, and how strongly that shows.
    grain: (Surface, f32),
    /// Turned into its top: the radius, half the width, and the slope of the walls.
    furrows: Vec<(f32, f32, f32)>,
    /// The slope of fingerprints or of a coin's relief.
    relief: f32,
    /// A second colour on its top, within this radius.
    inlay: Option<(f32, Vec3)>,
}

fn lathe(outline: Vec<Vec2>, colour: Vec3) -> Lathe {
    let radius = outline.iter().map(|place| place.x).fold(0.0, f32::max);
    Lathe { axis: Vec2::ZERO, outline, radius, colour, grooves: Vec::new() }
}

/// Places on a rounded corner, from its widest at `belly` toward its pole `rise` above or below. At `squareness` 2 it
/// is an ellipse, and `share` of the way is taken.
fn curve(belly: Vec2, rise: f32, squareness: f32, share: f32, steps: u8) -> impl DoubleEndedIterator<Item = Vec2> {
    (1..=steps).map(move |step| {
        let (sin, cos) = (FRAC_PI_2 * share * f32::from(step) / f32::from(steps)).sin_cos();
        Vec2::new(belly.x * cos.max(0.0).powf(2.0 / squareness), belly.y + rise * sin.powf(2.0 / squareness))
    })
}

fn ball(radius: f32, middle: f32, half_height: f32) -> Vec<Vec2> {
    let belly = Vec2::new(radius, middle);
    curve(belly, -half_height, 2.0, 0.8, 3).rev().chain([belly]).chain(curve(belly, half_height, 2.0, 0.9, 4)).collect()
}

fn disc(dice: &mut Dice, radius: f32, height: f32) -> Vec<Vec2> {
    let bevel = dice.scaled(0.01, 0.2).min(0.4 * height);
    let undercut = if dice.chance(0.5) { bevel } else { 0.0 };
    [(undercut, 0.0), (0.0, bevel), (0.0, height - bevel), (0.3 * bevel, height - 0.3 * bevel), (bevel, height)]
        .map(|(inset, height)| Vec2::new(radius - inset, height))
        .to_vec()
}

fn dome(dice: &mut Dice, radius: f32, height: f32) -> Vec<Vec2> {
    let (belly, foot) = (Vec2::new(radius, height * dice.between(0.12, 0.45)), radius * dice.between(0.78, 0.98));
    let under = [Vec2::new(foot, 0.0), Vec2::new(0.3 * foot + 0.7 * radius, 0.4 * belly.y), belly];
    let (squareness, share) = (dice.scaled(1.9, 4.0), dice.between(0.78, 0.95));
    let over: Vec<Vec2> = curve(belly, height - belly.y, squareness, share, 7).collect();
    under.into_iter().chain(over).collect()
}

fn pawn(dice: &mut Dice, radius: f32, height: f32) -> Vec<Vec2> {
    let (foot, head) = (dice.between(0.04, 0.16), dice.between(0.36, 0.62));
    let head_height = (head * radius * dice.between(0.8, 1.1)).min(0.2 * height);
    let (chin, neck) = (1.0 - 1.95 * head_height / height, head * dice.between(0.45, 0.8));
    let shoulder = (dice.between(0.75, 0.95), foot + dice.between(0.02, 0.06));
    let waist = (dice.between(0.42, 0.7), shoulder.1 + dice.between(0.04, 0.14));
    let mut stem = vec![(dice.between(0.93, 1.0), 0.0), (1.0, 0.4 * foot), (1.0, foot), shoulder, waist];
    if dice.chance(0.35) {
        stem.extend([(neck, chin - 0.1), (head * dice.between(0.8, 1.1), chin - 0.05)]);
    }
    stem.push((neck, chin));
    let stem = stem.into_iter().map(|(out, up)| Vec2::new(out * radius, up * height));
    stem.chain(ball(head * radius, height - head_height, head_height).into_iter().skip(1)).collect()
}

/// A body of balls and cones, leaning and lopsided, to stand on a base `base` high.
fn figure(dice: &mut Dice, radius: f32, base: f32, height: f32, own: Vec3, is_painted: bool) -> Vec<Lathe> {
    let (lean, tall) = (dice.direction() * dice.between(0.0, 0.22) * radius, height - base);
    let part = |dice: &mut Dice, axis: Vec2, outline: Vec<Vec2>| {
        let colour = if is_painted && dice.chance(0.8) { paint::any(dice) } else { own };
        Lathe { axis, ..lathe(outline, colour) }
    };
    let (hem, shoulders, neck) = (dice.between(0.3, 0.75), dice.between(0.2, 0.55), dice.between(0.6, 0.75));
    let coat = [(hem, 0.0), (dice.between(0.35, 0.65), 0.4 * neck), (shoulders, neck)];
    let coat = coat.map(|(out, up)| Vec2::new(out * radius, base + up * tall)).to_vec();
    let half = (1.03 - neck) * tall / 2.0;
    let head = ball(dice.between(0.28, 0.48) * radius, height - half, half);
    let mut parts = vec![part(dice, lean, coat), part(dice, 2.0 * lean, head)];
    for _ in 0..dice.below(4) {
        let (size, axis) = (dice.between(0.12, 0.35) * radius, dice.direction() * dice.between(0.35, 0.75) * radius);
        let limb = ball(size, base + dice.between(0.3, 0.65) * tall, dice.between(0.08, 0.25) * tall);
        parts.push(part(dice, axis, limb));
    }
    parts
}

impl Toy {
    pub fn random(dice: &mut Dice, form: Form, radius: f32, own: Vec3) -> Self {
        let is_coin = form == Form::Disc && dice.chance(0.14);
        let own = if is_coin && dice.chance(0.7) { colour(dice.pick(&[0xb8_b8b0, 0xb0_9040, 0x78_4428])) } else { own };
        let height = match form {
            Form::Disc if is_coin => dice.between(0.12, 0.3),
            Form::Disc => dice.between(0.25, 1.25),
            Form::Dome => dice.between(0.45, 1.3),
            Form::Pawn => dice.between(0.9, 1.5) * (1.0 + 1.35 * radius),
            Form::Figure => dice.between(0.7, 1.4) * (1.0 + 1.35 * radius),
        };
        let base = dice.between(0.12, 0.55).min(0.25 * height);
        let outline = match form {
            Form::Disc => disc(dice, radius, height),
            Form::Dome => dome(dice, radius, height),
            Form::Pawn => pawn(dice, radius, height),
            Form::Figure => disc(dice, radius, base),
        };
        let mut parts = vec![lathe(outline, own)];
        if form == Form::Figure {
            let is_painted = dice.chance(0.75);
            parts.extend(figure(dice, radius, base, height, own, is_painted));
        }
        let mut furrows = Vec::new();
        if form == Form::Disc && dice.chance(0.45) {
            let (width, slope) = (dice.between(0.03, 0.08) * radius, dice.between(0.3, 1.6));
            furrows = (0..=dice.below(3)).map(|_| (dice.between(0.25, 0.85) * radius, width, slope)).collect();
            let dimming = dice.between(0.5, 1.0);
            parts[0].grooves =
                furrows.iter().map(|&(at, width, _)| (at - width / 2.0, at + width / 2.0, dimming)).collect();
        } else if form == Form::Dome && dice.chance(0.6) {
            furrows.push((0.0, dice.between(0.25, 0.55) * radius, dice.between(0.1, 0.7)));
        }
        let lumps = match form {
            Form::Dome => dice.between(0.003, 0.03),
            Form::Figure => dice.between(0.0, 0.015),
            _ => 0.0,
        };
        let pattern = dice.pick(&[Pattern::Wood, Pattern::Wood, Pattern::Stone, Pattern::Paper]);
        let mut grain = Surface::new(dice, pattern, &[0xff_ffff]).laid(0.0, dice.scaled(0.12, 1.2));
        grain.colour = Vec3::ONE;
        let relief = if is_coin { dice.between(0.1, 0.9) } else { dice.between(0.0, 3.0) * lumps };
        let has_inlay = form == Form::Disc && dice.chance(if is_coin { 0.3 } else { 0.08 });
        Self {
            form,
            solid: Solid {
                parts,
                radius,
                height,
                lumps,
                gloss: dice.scaled(0.02, 1.2) * dice.between(0.0, 1.0),
                print: Vec::new(),
                hollow: None,
            },
            polish: dice.scaled(6.0, 120.0) as i32,
            grain: (grain, dice.between(0.0, 1.3)),
            furrows,
            relief,
            inlay: has_inlay.then(|| (dice.between(0.3, 0.85) * radius, paint::any(dice))),
        }
    }

    /// The colour and the normal at a place of the toy, given those of its plain form. `turn` is this piece's own.
    pub fn finish(&self, place: Vec3, turn: Vec2, colour: Vec3, normal: Vec3) -> (Vec3, Vec3) {
        let (flat, out) = (place.truncate(), place.truncate().length());
        let own = turn.rotate(flat) + 9.0 * turn + Vec2::Y * place.z;
        let mut slope =
            Vec2::new(noise(3.0 * own.x, 3.0 * own.y), noise(3.0 * own.y + 50.0, 3.0 * own.x)) * self.relief;
        let mut colour = colour;
        if normal.z > 0.9 {
            for &(at, width, steepness) in self.furrows.iter().filter(|furrow| (out - furrow.0).abs() < furrow.1) {
                slope += flat.normalize_or_zero() * (steepness * (at - out) / width);
            }
            colour = self.inlay.filter(|inlay| out < inlay.0).map_or(colour, |inlay| inlay.1);
        }
        let grain = Vec3::ONE.lerp(self.grain.0.at(own, 0.05), self.grain.1).max(Vec3::splat(0.2));
        (colour * grain, (normal + slope.extend(0.0)).normalize())
    }
}
