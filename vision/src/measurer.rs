//! One piece alone: a network reads a close chart of it, and says where its base is, how wide, and how surely.
//!
//! Seen from 45°, the top of a piece 8 mm tall lies 8 mm from its base. The chart is exact in the board's plane, and the
//! network is told how things lean there.

use image::RgbImage;
use sonor_calibration::statistics::{chance, median};
use sonor_calibration::{Camera, Network, Planes, Round};
use sonor_core::Point;

use crate::chart::Chart;
use crate::colour;
use crate::thing::{ONE_PAINT, Thing};

static MEASURER: Network = Network::new(include_bytes!("../networks/measurer.onnx"));

/// The chart's side, where the base is expected in it, and with what radius, in pixels.
const SIDE: usize = 64;
const BASE: [f64; 2] = [32.0, 37.0];
const RADIUS: f64 = 18.0;
/// The network gives a stretch in these parts.
const STRETCH: f64 = 40.0;
/// The standard deviation of errors whose mean size is 1. Pictures of another make than the lessons need the rest.
const DEVIATION: f64 = 1.25;
/// What the network hardly knows for a piece it measures worse than it says: by this times its disbelief.
const UNFAMILIAR: f64 = 4.0;
/// A tall thing hides its own foot, which adds this share of its height over its radius to the doubt.
const HIDDEN_FOOT: f64 = 0.035;

/// How a piece is looked at.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    /// The network errs differently on a mirror image, so the two together err less.
    is_mirrored: bool,
    /// Whether the calibration may still be making round things oval.
    may_be_oval: bool,
}

impl Look {
    pub const DIRECT: Self = Self { is_mirrored: false, may_be_oval: false };
    pub const MIRRORED: Self = Self { is_mirrored: true, ..Self::DIRECT };
    pub const OVAL: Self = Self { may_be_oval: true, ..Self::DIRECT };
    pub const OVAL_MIRRORED: Self = Self { may_be_oval: true, ..Self::MIRRORED };
}

/// The chart of a piece of about this radius at about this place.
pub(crate) fn chart(camera: Camera, centre: Point, radius: f64, look: Look) -> Chart {
    let chart = Chart::at(camera, centre, radius / RADIUS);
    if look.is_mirrored { chart.mirrored() } else { chart }.framed(BASE.map(|at| -at), SIDE, SIDE)
}

/// What is there, and how oval it looks.
pub(crate) fn measure(image: &RgbImage, camera: Camera, centre: Point, radius: f64, look: Look) -> (Thing, Round) {
    let chart = chart(camera, centre, radius, look);
    let lean = chart.lean(chart.place(32.0, 32.0))[1];
    let known =
        [2.0 * lean + 1.0, 500.0 * chart.pitch / camera.position().1 - 0.8, 3.0 * chart.squash - 2.4, radius.ln()];
    let [a, b, c, d] = known.map(|fact| fact as f32);
    let levels = chart
        .drawn(image, |[red, green, blue], _, _| [red, green, blue, a, b, c, d, f32::from(u8::from(look.may_be_oval))]);
    let answer = MEASURER.ask(levels.clone()).values;
    let [x, y, wider, stretch, shear, tallness] = [1, 2, 3, 4, 5, 6].map(|index| f64::from(answer[index]));
    let deviation = DEVIATION * (1.0 + UNFAMILIAR * f64::from(chance(-answer[0])).min(0.25));
    let [x_doubt, y_doubt, radius_doubt, stretch_doubt, shear_doubt] =
        [7, 8, 9, 10, 11].map(|index| deviation * f64::from(answer[index].exp()));
    let (centre, radius) = (chart.place(BASE[0] + x, BASE[1] + y), (RADIUS + wider).max(0.3 * RADIUS) * chart.pitch);
    let top = [BASE[0] + x, BASE[1] + y + lean * RADIUS * tallness.exp().min(0.8)];
    let colours = colours(&levels, top, chart.squash);
    let light = colour::luminance(colours[1]);
    let [paint, board] = colours.map(|levels| colour::paint(levels, light));
    let foot_doubt = HIDDEN_FOOT * radius * (tallness.exp() - 1.0).max(0.0);
    let thing = Thing {
        odds: answer[0],
        centre,
        sigma: (chart.pitch * x_doubt.hypot(y_doubt / chart.squash) / 2.0_f64.sqrt()).hypot(foot_doubt),
        radius,
        radius_sigma: chart.pitch * radius_doubt,
        height: radius * tallness.exp(),
        paint,
        light,
        blends_in: paint.distance(board) < ONE_PAINT,
        may_be_shade: colour::shaded(board, paint).distance(paint) < ONE_PAINT / 2.0,
    };
    let ([right, down], stretch, shear) = (chart.axes, stretch / STRETCH, shear / STRETCH);
    let radii = [right * (1.0 + stretch) + down * shear, right * shear + down * (1.0 - stretch)];
    let round = Round {
        centre: camera.project(centre, 0.0),
        radii: radii.map(|way| camera.project(centre + way * (0.1 * radius), 0.0)),
        sigma: (stretch_doubt + shear_doubt) / STRETCH,
    };
    (thing, round)
}

/// The levels round the middle of a top and of the chart's rim.
fn colours(levels: &Planes, [x, y]: [f64; 2], squash: f64) -> [[f32; 3]; 2] {
    let colour = |[x, y]: [f64; 2], radii: &[f64], squash: f64| {
        let ways =
            radii.iter().flat_map(|&radius| (0..12).map(move |turn| Point::polar(radius, f64::from(turn) * 0.52)));
        let places = ways.map(|way| [x + way.x, y + way.y * squash].map(|at| (at as usize).min(SIDE - 1)));
        [0, 1, 2].map(|plane| median(places.clone().map(|[column, row]| levels.at(plane, column, row))) as f32)
    };
    [colour([x, y], &[0.35 * RADIUS, 0.65 * RADIUS], squash), colour([32.0; 2], &[31.0, 44.0], 1.0)]
}
