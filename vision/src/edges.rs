//! A piece's edges in the original picture, to a fraction of a pixel.

use nalgebra::Vector3;
use sonor_calibration::Pixel;
use sonor_core::Point;

use crate::colour::{self, Paint};
use crate::piece::Piece;
use crate::shadow::Shadow;
use crate::shape::Form;
use crate::silhouette::{Rim, Silhouette, across};
use crate::view::View;

/// A place where the outline may cross a probe.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub at: Point,
    /// From 0 to 1, how much it looks like the piece's own edge and not a shadow's or a groove's.
    pub merit: f64,
    /// From 0 to 1, how much the bare board has the same edge.
    pub mimicry: f64,
    /// From 0 to 1, how sure it is that it is not the far edge of the piece's shadow.
    pub trust: f64,
    /// From 0 to 1, how much of an edge it is, whatever it divides.
    pub strength: f64,
    /// How much further out it lies if it was blurred by a lens, which mixes light and not levels.
    pub lens_shift: f64,
}

/// A short line across the expected outline.
#[derive(Clone, Debug)]
pub(crate) struct Probe {
    pub normal: Point,
    /// Centimetres on the board for each pixel across the edge.
    pub pixel: f64,
    /// How many pixels of outline it stands for.
    pub span: f64,
    pub crossings: Vec<Crossing>,
    /// Whether it looks for the edge between a flat top and the side below it.
    pub is_brim: bool,
}

/// Pixels between samples on a probe.
const STEP: f64 = 0.5;
/// In a sharper picture a probe spreads its samples to this, in centimetres for a piece of 1 cm radius, to keep its reach.
const FINEST_PIXEL: f64 = 0.03;
/// Samples on each side of the expected edge.
const HALF: usize = 13;
const SAMPLES: usize = 2 * HALF + 1;
/// Samples on each side of an edge that say what it divides.
const SIDE: usize = 5;
/// The contrast at which an edge counts half, in the grain's standard deviations across two pixels.
const HALF_CONTRAST: f32 = 2.5;

/// The share of the steepest slope on a probe from which an edge is as strong as any.
const STRONG: f32 = 0.4;
/// How much a change of hue counts beside one of brightness. Cameras store it more coarsely.
const HUE_SAY: f32 = 0.55;
/// Centimetres from the edge of a drawn line to its middle.
const MARK_DEPTH: f64 = 0.07;
/// Pixels that a brim must lie above the foot of its side for the two edges not to blur into one.
const BRIM_CLEARANCE: f64 = 3.0;

/// Probes all round `piece`, but for where one of `others` hides it.
pub(crate) fn probe<'a>(view: View, piece: &Piece, others: impl IntoIterator<Item = &'a Piece>) -> Vec<Probe> {
    let eye = view.eye();
    let own = piece.silhouette(eye);
    let near: Vec<(&Piece, Silhouette)> = others
        .into_iter()
        .map(|other| (other, other.silhouette(eye)))
        .filter(|(_, other)| own.is_near(other, 0.5))
        .collect();
    let others: Vec<&Silhouette> = near.iter().map(|(_, silhouette)| silhouette).collect();
    let lookalikes: Vec<&Silhouette> = near
        .iter()
        .filter(|(other, _)| other.paint.resembles(&piece.paint))
        .map(|(_, silhouette)| silhouette)
        .collect();
    let spacing = 0.1 * piece.shape.radius().sqrt();
    let outline = own.outline(spacing);
    // The crevice under a dome is dark up to its very edge.
    let shadow =
        if piece.shape.form == Form::Dome { Shadow::default() } else { Shadow::of(view, piece, &outline, &others) };
    let brims = outline.iter().filter_map(|rim| Some((Rim { at: rim.brim?, ..*rim }, true)));
    let probes = outline.iter().map(|&rim| (rim, false)).chain(brims).filter_map(|(rim, is_brim)| {
        let mut probe = cross(view, piece, rim, is_brim)?;
        if is_brim && !own.holds(rim.at, -BRIM_CLEARANCE * probe.pixel) {
            return None;
        }
        // An edge that lies against another piece's could be either's.
        let is_clear = |at: Point, margin: f64| {
            others.iter().all(|other| {
                let distance = other.distance(at);
                distance > margin || (other.depth > own.depth && distance < -margin)
            })
        };
        probe.crossings.retain(|crossing| is_clear(crossing.at, 1.2 * probe.pixel));
        for crossing in probe.crossings.iter_mut().filter(|_| !is_brim) {
            crossing.trust = shadow.trust(view, piece, crossing.at, rim.normal, probe.pixel);
        }
        let is_camouflaged = || lookalikes.iter().any(|other| other.holds(rim.at, 0.0));
        (is_clear(rim.at, 1.5 * probe.pixel) && (is_brim || !is_camouflaged())).then_some(probe)
    });
    probes.collect()
}

fn cross(view: View, piece: &Piece, rim: Rim, is_brim: bool) -> Option<Probe> {
    const NUDGE: f64 = 0.01;
    let middle = view.camera.project(rim.at, 0.0);
    let (width, height) = (f64::from(view.image.width()), f64::from(view.image.height()));
    if !(middle.x > 2.0 && middle.y > 2.0 && middle.x < width - 3.0 && middle.y < height - 3.0) {
        return None;
    }
    let [outward, along] = [rim.normal, across(rim.normal)].map(|way| {
        let moved = view.camera.project(rim.at + way * NUDGE, 0.0);
        [(moved.x - middle.x) / NUDGE, (moved.y - middle.y) / NUDGE]
    });
    let along_scale = (along[0].powi(2) + along[1].powi(2)).sqrt();
    let pixel = along_scale / (outward[0] * along[1] - outward[1] * along[0]).abs();
    let pixel = pixel.max(FINEST_PIXEL * piece.shape.radius().sqrt());
    let levels: [[f32; 3]; SAMPLES] = std::array::from_fn(|index| {
        let out = (index as f64 - HALF as f64) * STEP * pixel;
        let [a, b] = [-0.6 / along_scale, 0.6 / along_scale].map(|aside| {
            let at = Pixel::new(
                middle.x + outward[0] * out + along[0] * aside,
                middle.y + outward[1] * out + along[1] * aside,
            );
            colour::sample(view.image, at)
        });
        std::array::from_fn(|channel| 0.5 * (a[channel] + b[channel]))
    });
    let crossings = crossings(view, &piece.paint, rim.at, is_brim, &levels)
        .map(|Edge { place, merit, strength, lens_shift }| {
            let at = rim.at + rim.normal * ((place - HALF as f64) * STEP * pixel);
            let mimicry = if is_brim { 0.0 } else { view.surface.mimicry(&piece.paint, at - rim.normal * MARK_DEPTH) };
            Crossing {
                at,
                merit,
                strength,
                lens_shift: lens_shift * STEP * pixel,
                mimicry: f64::from(mimicry),
                trust: 1.0,
            }
        })
        .collect();
    Some(Probe { normal: rim.normal, pixel, span: rim.length * along_scale, crossings, is_brim })
}

/// A [`Crossing`] as a probe's samples show it. Lengths are in samples.
struct Edge {
    place: f64,
    merit: f64,
    strength: f64,
    lens_shift: f64,
}

fn crossings(
    view: View,
    paint: &Paint,
    at: Point,
    is_brim: bool,
    levels: &[[f32; 3]; SAMPLES],
) -> impl Iterator<Item = Edge> {
    let (bare, board) = (view.surface.colour(at), view.surface.grain);
    let colours = levels.map(colour::from_rgb);
    let likeness = colours.map(|colour| paint.likeness(colour, board.board_cost(colour::difference(colour, bare))));
    // An edge is placed by its levels, which blur evenly, and judged by its colours.
    let luma = |[red, green, blue]: [f32; 3]| 0.3 * red + 0.59 * green + 0.11 * blue;
    let changes: [Vector3<f32>; SAMPLES] = std::array::from_fn(|index| {
        let change = colour::difference(levels[(index + 1).min(SAMPLES - 1)], levels[index.saturating_sub(1)]);
        Vector3::new(luma(change), HUE_SAY * (change[0] - luma(change)), HUE_SAY * (change[2] - luma(change)))
    });
    let (slopes, lumas) = (changes.map(|change| change.norm()), levels.map(luma));
    let steepest = slopes.iter().fold(1e-3, |most: f32, &slope| most.max(slope));
    (3..SAMPLES - 3).filter_map(move |index| {
        let [before, peak, after] = [slopes[index - 1], slopes[index], slopes[index + 1]];
        if peak <= before || peak < after {
            return None;
        }
        let contrast = board.surprise(colour::difference(colours[index + 2], colours[index - 2])).sqrt();
        let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
        let inside = mean(&likeness[index.saturating_sub(SIDE)..index - 1]);
        let outside = mean(&likeness[index + 2..=(index + SIDE).min(SAMPLES - 1)]);
        let edge = contrast * contrast / (contrast * contrast + HALF_CONTRAST * HALF_CONTRAST);
        let divides = if is_brim { 0.5 * inside } else { (0.2 + 0.8 * inside) * (1.0 - 0.7 * outside) };
        let merit = edge * divides * (peak / steepest).sqrt();
        let place = index as f32 + 0.5 * (before - after) / (before - 2.0 * peak + after);
        // Light goes about as the square of the level, so its slope is the levels' times the level.
        let alike = |at: usize| changes[at].dot(&changes[index]) / peak;
        let is_on_it = |at: &usize| alike(*at) > 0.15 * peak;
        let before = (index.saturating_sub(SIDE)..index).rev().take_while(is_on_it);
        let slope = before.chain((index..(index + SIDE + 1).min(SAMPLES)).take_while(is_on_it));
        let middle = |weight: &dyn Fn(usize) -> f32| {
            slope.clone().map(|at| at as f32 * weight(at)).sum::<f32>() / slope.clone().map(weight).sum::<f32>()
        };
        let lens_shift = middle(&|at| alike(at) * (lumas[at] + 1.0)) - middle(&alike);
        let strength = edge * (peak / (STRONG * steepest)).min(1.0).powi(3);
        let [place, merit, strength, lens_shift] = [place, merit, strength, lens_shift].map(f64::from);
        (merit > 0.02 || strength > 0.2).then_some(Edge { place, merit, strength, lens_shift })
    })
}
