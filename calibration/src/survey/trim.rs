//! Where the lines end, which tells the rim of the board's face from its thickness or a thin shadow beside it.

use image::RgbImage;
use sonor_core::Point;

use super::strip::Guide;
use super::{Survey, Trace, course};
use crate::Pixel;
use crate::colour::{Light, mean_light};
use crate::outline::Outline;
use crate::pose::rough_camera;
use crate::statistics::quantile;

/// How wide a thin shadow and a board's thickness may look, in board lengths.
const THIN: f64 = 0.0065;
const THICK: f64 = 0.03;
/// The pixels of whole line before that, and of bare table beyond the side, that are read.
const WHOLE: f64 = 6.0;
const BEYOND: f64 = 3.0;
/// Ends within this many pixels of each other are cut by one rim, and not left so by a hand with a pen.
const ONE_RIM: f64 = 1.0;
/// A side within this many pixels of the ends is that rim, and is measured better than they are.
const SAME_RIM: f64 = 0.9;

/// How far inside a long side all the lines end, in centimetres, if that is where the board's face ends.
pub(super) fn overhang(image: &RgbImage, survey: &Survey, side: usize) -> Option<f64> {
    let (outline, length) = (&survey.outline, survey.outline.size.length);
    let ends = |side: usize, depth: f64| {
        let guide = Guide::side(outline.size, side);
        let ends: Vec<f64> = survey
            .lines
            .iter()
            .flatten()
            .filter_map(|line| end(image, outline, &guide, line, depth * length))
            .collect();
        (ends, guide.pixel(outline))
    };
    let rim = |depth: f64| {
        let (ends, pixel) = ends(side, depth);
        let (least, most) = (quantile(ends.iter().copied(), 0.0), quantile(ends.iter().copied(), 1.0));
        let mean = ends.iter().sum::<f64>() / ends.len().max(1) as f64;
        let is_rim = ends.len() >= 2 && most - least < ONE_RIM * pixel;
        (is_rim && (SAME_RIM * pixel..depth * length).contains(&mean)).then_some(mean)
    };
    // A printer leaves lines short on both sides, and a board's thickness shows on the camera's side only.
    let shows_thickness = || {
        let (across, pixel) = ends(4 - side, THIN);
        let foot = rough_camera(outline, outline.misfit(0.01).1).position().0;
        Guide::side(outline.size, side).offset(foot) > 0.0 && across.iter().any(|&end| end < SAME_RIM * pixel)
    };
    rim(THIN).or_else(|| rim(THICK).filter(|_| shows_thickness()))
}

/// How far inside `side` a line ends, up to `depth` cm. `None` where a piece or a numeral is in the way.
fn end(image: &RgbImage, outline: &Outline, side: &Guide, line: &Trace, depth: f64) -> Option<f64> {
    let (across, outward, pixel) = (course(outline, line), side.normal(), side.pixel(outline));
    let rim = if outward.x > 0.0 { across.to } else { across.from };
    let flank = (line.breadth + 2.0) / across.scale(outline, rim.x / outline.size.width);
    // The ground is read parallel to the side, so that the side's own edge cancels.
    let ink_at = |out: f64| {
        let light = |from: f64, to: f64| {
            let [a, b] = [from, to].map(|aside| outline.project(rim + outward * out + Point::new(0.0, aside * flank)));
            mean_light(image, Pixel::new(a.x.midpoint(b.x), a.y.midpoint(b.y)), [b.x - a.x, b.y - a.y], 6)
        };
        light(-0.2, 0.2) - (light(-2.0, -0.9) + light(0.9, 2.0)) / 2.0
    };
    let (step, from) = (pixel / 2.0, -depth - (WHOLE + 1.0) * pixel);
    let count = ((BEYOND * pixel - from) / step) as usize;
    let inks: Vec<Light> = (0..count).map(|index| ink_at(from + index as f64 * step)).collect();
    let whole = inks.get(..2 * WHOLE as usize)?;
    let ink = whole.iter().sum::<Light>() / whole.len() as f32;
    let shares: Vec<f64> = inks.iter().map(|here| f64::from(here.dot(&ink) / ink.norm_squared())).collect();
    let last = shares.iter().position(|&share| share < 0.5)?.checked_sub(1)?;
    let after = shares.get(last + 4..).filter(|after| !after.is_empty())?;
    let is_clean = last >= whole.len()
        && shares[..last - 3].iter().all(|share| (0.6..1.5).contains(share))
        && after.iter().map(|share| share.abs()).sum::<f64>() < 0.25 * after.len() as f64;
    is_clean.then(|| -from - step * (last as f64 + (shares[last] - 0.5) / (shares[last] - shares[last + 1])))
}
