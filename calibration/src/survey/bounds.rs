//! Which of the parallel edges along each side bounds the field.
//!
//! Going outward, a side may show a drawn border, the rim of the board's top face, the foot of its thickness and the
//! end of its shadow. The border counts if there is one, and otherwise the first real change of colour.

use image::RgbImage;
use sonor_core::Point;

use super::Feature;
use super::strip::{Guide, Strip};
use crate::colour::{Colour, likeness, ridge_strength};
use crate::outline::Outline;
use crate::ruling::LINE_SPREAD;
use crate::statistics::{best_by, median};

/// How far outside the guess a bound is sought, in board lengths.
const OUTWARD: f64 = 0.03;
/// A border has at least this share of the lines' contrast. Seen from low, a far one is thinner than a pixel.
const BORDER_INK: f32 = 0.3;
/// With a border plain on other sides, this share will do.
const FAINT_BORDER: f32 = 0.07;
/// The contrast, in grey levels, of a border that is in another colour than the lines.
const BOLD_BORDER: f32 = 25.0;
/// An edge is at least this many times the grain of its strip, and that is taken as at least so many grey levels.
const OVER_GRAIN: f32 = 3.5;
const LEAST_GRAIN: f32 = 0.6;
/// The share of a single station's roughness that streaks of grain keep when all stations are taken together.
const STREAKS: f32 = 0.5;
/// An edge with less than this share of the steepest one's contrast is the more likely a streak.
const MINOR: f32 = 0.3;
/// What an edge costs, as a chi-square, for each time that it goes into the steepest one.
const FAINT_BESIDE: f32 = 0.25;
/// How far the guess usually is from the bound, in board lengths.
const GUESS_SPREAD: f64 = 0.04;
/// An edge with less than this share of one right beside it is the halo of sharpening or compression.
const HALO: f32 = 0.16;
/// The most that passing over one edge can cost, as a chi-square.
const DEAREST_SKIP: f32 = 12.0;
/// The error in the sides' ratio of a board cut by hand.
const SHAPE: f64 = 0.005;

/// A place where the field may end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bound {
    /// Centimetres outward from the side.
    pub offset: f64,
    pub feature: Feature,
    /// What speaks against it, as a chi-square.
    pub cost: f64,
    /// Whether it stands out from the grain.
    pub clear: bool,
}

/// The typical colours across one side, at half-pixel steps.
pub(super) struct Section {
    strip: Strip,
    colours: Vec<Colour>,
}

impl Section {
    /// The section from `inward` cm inside a side to a little outside it.
    pub fn new(image: &RgbImage, outline: &Outline, side: usize, inward: f64) -> Self {
        let guide = Guide::side(outline.size, side);
        let pixel = guide.pixel(outline);
        let reach = [inward.max(0.0) + 5.0 * pixel, OUTWARD * outline.size.length + 5.0 * pixel];
        let strip = Strip::new(image, outline, &guide, pixel / 2.0, reach);
        Self { colours: strip.typical(), strip }
    }

    fn mean(&self, from: isize, to: isize) -> Colour {
        let at = |i: isize| self.colours[i.clamp(0, self.colours.len() as isize - 1) as usize];
        (from..=to).map(at).sum::<Colour>() / (to - from + 1) as f32
    }

    /// The innermost of the plainest lines that `counts`, given its strength and colour.
    fn border(&self, length: f64, counts: impl Fn(f32, Colour) -> bool) -> Option<Bound> {
        let wide = (0.009 * length / self.strip.step) as isize + 4;
        let line_at = |i: isize| {
            let shapes = [5, wide.max(8)].map(|flank| {
                let [before, middle, after] = [i - flank, i, i + flank].map(|i| self.mean(i - 1, i + 1));
                // A border has the board on both sides, unlike the shadow under its edge.
                let strength = ridge_strength(before, middle, after) - 0.7 * (before - after).norm();
                (strength.max(0.0), middle - (before + after) / 2.0)
            });
            if shapes.iter().any(|&(strength, colour)| counts(strength, colour)) {
                shapes[0].0 + shapes[1].0
            } else {
                0.0
            }
        };
        let lines: Vec<f32> = (0..self.colours.len() as isize).map(line_at).collect();
        let plain = 0.7 * lines.iter().copied().fold(0.0, f32::max);
        let first = lines.iter().position(|&line| line > plain)?;
        let last = (first..lines.len()).take_while(|&i| lines[i] > plain).last()?;
        Some(Bound {
            offset: self.strip.offset((first + last) as f64 / 2.0),
            feature: Feature::Line,
            cost: 0.0,
            clear: true,
        })
    }

    /// The changes of colour, from the inside out.
    fn edges(&self) -> Vec<Bound> {
        let count = self.colours.len() as isize;
        let change = |i: isize| {
            // Cameras store colour at half the resolution of brightness.
            let (sharp, broad) =
                (self.mean(i + 1, i + 2) - self.mean(i - 2, i - 1), self.mean(i + 1, i + 4) - self.mean(i - 4, i - 1));
            Colour::new(sharp.x, broad.y, broad.z)
        };
        let changes: Vec<Colour> = (0..count).map(change).collect();
        let usual =
            |channel: usize| median(changes[..=self.strip.zero].iter().map(|change| f64::from(change[channel].abs())));
        let grain = Colour::from_fn(|channel, _| LEAST_GRAIN.max(1.5 * usual(channel) as f32))
            .sup(&(self.strip.roughness() * STREAKS));
        // From here on, changes count in grains: wood and cloth vary much more in brightness than in hue.
        let changes: Vec<Colour> = changes.iter().map(|change| change.component_div(&grain)).collect();
        let steps: Vec<f32> = changes.iter().map(Colour::norm).collect();
        let steepest = steps.iter().copied().fold(0.0, f32::max);
        let is_edge = |&i: &usize| {
            let near = i.saturating_sub(8)..(i + 9).min(steps.len());
            let main = best_by(near, |&j| f64::from(steps[j])).unwrap_or(i);
            // Sharpening leaves the same halo on both sides of an edge.
            let mirrored =
                changes.get((2 * main).wrapping_sub(i)).filter(|&&far| main != i && likeness(far, changes[main]) < 0.0);
            let own = steps[i] - mirrored.map_or(0.0, Colour::norm);
            let valley = steps[i.min(main)..=i.max(main)].iter().copied().fold(f32::MAX, f32::min);
            let apart = main == i || valley < 0.8 * steps[i];
            let crest = steps[i] >= steps[i - 1] && steps[i] > steps[i + 1];
            crest && apart && own > HALO * steps[main] && (steps[i] > OVER_GRAIN || steps[i] >= steepest)
        };
        let mut skipped = 0.0;
        let bound = |i: usize| {
            let at = i as isize;
            // A streak of grain or a drawn line gives way to the board's colour again.
            let inside = [self.mean(at - 12, at - 3), self.mean(at - 30, at - 12)];
            let outside = [self.mean(at + 2, at + 12), self.mean(at + 12, at + 24)];
            let lasting = inside
                .iter()
                .flat_map(|a| outside.map(|b| (b - a).component_div(&grain).norm()))
                .fold(f32::MAX, f32::min);
            let lasting = lasting.min(2.0 * steps[i]);
            let cost = skipped + (12.0 + FAINT_BESIDE * steepest) / steps[i] + 4.0 / (1.0 + (lasting / 4.0).powi(2));
            skipped += (lasting - 3.0).clamp(0.3, DEAREST_SKIP) * (steps[i] / (MINOR * steepest)).min(1.0);
            let lean = (steps[i + 1] - steps[i - 1]) / (2.0 * (2.0 * steps[i] - steps[i - 1] - steps[i + 1]));
            Bound {
                offset: self.strip.offset(i as f64 + f64::from(lean)),
                feature: Feature::Edge,
                cost: f64::from(cost),
                clear: steps[i] > OVER_GRAIN,
            }
        };
        let mut bounds: Vec<Bound> = (4..steps.len() - 4).filter(is_edge).map(bound).collect();
        bounds.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        bounds.truncate(4);
        bounds
    }
}

/// The drawn border on each side, if the board has one.
pub(super) fn borders(sections: &[Section; 4], ink: Option<Colour>, length: f64) -> [Option<Bound>; 4] {
    let inked = |share: f32| {
        let counts = |strength: f32, colour: Colour| {
            ink.is_some_and(|ink| {
                likeness(ink, colour) > 0.7 && strength > (share * ink.norm()).max(OVER_GRAIN * LEAST_GRAIN)
            })
        };
        sections.each_ref().map(|section| section.border(length, counts))
    };
    let (plain, faint) = (inked(BORDER_INK), inked(FAINT_BORDER));
    let count = |borders: &[Option<Bound>]| borders.iter().flatten().count();
    let long_sides = count(&[plain[1], plain[3]]);
    if count(&plain) >= 3 || long_sides == 2 || (long_sides == 1 && count(&plain) == 2 && count(&faint) >= 3) {
        return std::array::from_fn(|side| plain[side].or(faint[side]));
    }
    let bold = sections.each_ref().map(|section| section.border(length, |strength, _| strength > BOLD_BORDER));
    if count(&bold) == 4 { bold } else { [None; 4] }
}

/// The bounds of the four sides that suit the picture, the field's shape and the lines best.
///
/// `lines` holds where each line was found and where it belongs.
pub(super) fn choose(
    outline: &Outline,
    sections: &[Section; 4],
    borders: [Option<Bound>; 4],
    lines: &[[f64; 2]],
) -> Option<(Outline, [Bound; 4])> {
    let size = outline.size;
    let options: [Vec<Bound>; 4] = std::array::from_fn(|side| {
        let mut options = borders[side].map_or_else(|| sections[side].edges(), |border| vec![border]);
        if options.is_empty() {
            options.push(Bound { offset: 0.0, feature: Feature::Edge, cost: 0.0, clear: false });
        }
        options
    });
    let choice = |mut number: usize| {
        let bounds = options.each_ref().map(|options| {
            let bound = options[number % options.len()];
            number /= options.len();
            bound
        });
        let (top, right) = (-bounds[0].offset, size.width + bounds[1].offset);
        let (bottom, left) = (size.length + bounds[2].offset, -bounds[3].offset);
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)].map(|(x, y)| Point::new(x, y));
        let moved = outline.moved_to(corners)?;
        let astray = |[found, place]: &[f64; 2]| ((found - top) / (bottom - top) - place / size.length) / LINE_SPREAD;
        // Boards are not always the size that people say, so no misfit is beyond belief.
        let tempered = |chi_square: f64| 4.0 * (chi_square / 4.0).ln_1p();
        let cost =
            bounds.iter().map(|bound| bound.cost + (bound.offset / (GUESS_SPREAD * size.length)).powi(2)).sum::<f64>()
                + tempered(moved.misfit(SHAPE).0)
                + tempered(lines.iter().map(|line| astray(line).powi(2)).sum());
        Some((cost, moved, bounds))
    };
    let best = best_by((0..options.iter().map(Vec::len).product()).filter_map(choice), |choice| -choice.0)?;
    Some((best.1, best.2))
}
