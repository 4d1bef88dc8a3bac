use image::{Rgb, RgbImage, imageops};
use sonor_calibration::{
    BoardSpec, Lens, Lines, Pixel, Trouble, board_stages, calibrate_by_hand, find_board, follow_closely,
};
use sonor_core::{BoardSize, Point};
use sonor_sim::{Still, Tier};

use crate::{HD, VGA, error, table};

/// A sheet 30 by 42 cm from straight above at 16 pixels a centimetre, with its origin at pixel (99.5, 59.5).
///
/// Its `lines` stop `short` cm from its edges, and a shadow of the sheet's own colour lies `shadow` cm wide by one.
fn sheet(lines: [f64; 3], short: f64, shadow: f64) -> RgbImage {
    let sharp = RgbImage::from_fn(700, 800, |x, y| {
        let (x, y) = ((f64::from(x) - 99.5) / 16.0, (f64::from(y) - 59.5) / 16.0);
        let is_line = (short..30.0 - short).contains(&x) && lines.iter().any(|line| (line - y).abs() < 0.12);
        let is_sheet = (0.0..30.0 + shadow).contains(&x) && (0.0..42.0).contains(&y);
        Rgb(if is_line {
            [20, 20, 60]
        } else if is_sheet {
            [200, 190, 160]
        } else {
            [90, 60, 40]
        })
    });
    imageops::blur(&sharp, 0.7)
}

#[test]
fn any_table_is_measured_within_its_sigma() {
    for (what, tier, seed, picture) in [
        ("plain", Tier::Plain, 1, HD),
        ("grain that could pass for a border", Tier::Home, 11, HD),
        ("a pencil border among streaks of grain", Tier::Home, 77, HD),
        ("a border close to the edge", Tier::Hard, 15, VGA),
        ("lines among bold stripes", Tier::Hard, 24, VGA),
        ("checks that could pass for the board", Tier::Hard, 58, HD),
        ("a border that could pass for line III", Tier::Hard, 89, HD),
        ("a thick board", Tier::Home, 76, HD),
        ("tape", Tier::Floor, 3, HD),
    ] {
        let still = Still::new(seed, tier, picture);
        let size = still.field.size;
        let found = find_board(&still.picture, &BoardSpec::new(size)).unwrap_or_else(|why| panic!("{what}: {why}"));
        let millimetre = size.length / 420.0;
        assert!(error(&found, &still.camera) < 1.3 * millimetre, "{what}: {}", error(&found, &still.camera));
        for (read, true_line) in found.lines.unwrap().into_iter().zip(still.field.lines) {
            let miss = (read.left - true_line.left).abs().max((read.right - true_line.right).abs());
            assert!(miss < 1.3 * millimetre, "{what}: {miss}");
        }
        let (middle, height) = (size.corners()[2] * 0.5, 10.0 * millimetre);
        let miss = found.camera.unproject(still.camera.project(middle, height), height).unwrap().distance(middle);
        assert!(miss < 3.0 * found.sigma && found.sigma < 0.6 * millimetre, "{what}: {miss}, {}", found.sigma);
    }
}

#[test]
fn no_board_is_made_of_a_cloth_or_of_floorboards() {
    for (tier, seed) in [(Tier::Home, 208), (Tier::Home, 209), (Tier::Hard, 206)] {
        assert!(find_board(&Still::without_board(seed, tier, HD), &table()).is_err(), "{seed}");
    }
}

#[test]
fn the_field_ends_where_the_sheet_does() {
    for (what, short, shadow) in [("printed with a margin", 0.6, 0.0), ("with a thin shadow", 0.0, 0.13)] {
        let found = find_board(&sheet([9.0, 18.0, 38.0], short, shadow), &table()).unwrap();
        let miss = found.corners()[2].distance(Pixel::new(579.5, 731.5));
        assert!(miss < 0.7, "{what}: {miss}");
    }
}

#[test]
fn curled_corners_do_not_shrink_what_stands_in_the_middle() {
    let camera = Still::new(4, Tier::Home, HD).camera;
    let rise = |at: Point| {
        let near = |corner: Point| (1.0 - at.distance(corner) / 18.0).max(0.0).powi(2);
        1.2 * near(Point::new(0.0, 0.0)) + 0.7 * near(Point::new(30.0, 42.0))
    };
    let level = |x: f64, y: f64| {
        let flat = camera.unproject(Pixel::new(x, y), 0.0).unwrap();
        let at = camera.unproject(Pixel::new(x, y), rise(flat)).unwrap();
        135.0 - 80.0 * (BoardSize::TABLE.beyond(at) / 0.06).clamp(-1.0, 1.0)
    };
    let picture = RgbImage::from_fn(HD.0, HD.1, |x, y| Rgb([level(x.into(), y.into()) as u8; 3]));
    let measured = |lens: Option<Lens>| {
        let found = find_board(&picture, &BoardSpec { lines: Lines::None, lens, ..table() }).unwrap();
        let seen = |at: Point| found.camera.unproject(camera.project(at, 0.0), 0.0).unwrap();
        let (from, to) = (Point::new(8.0, 11.0), Point::new(22.0, 31.0));
        ((seen(from).distance(seen(to)) - from.distance(to)).abs(), found)
    };
    // With its lens given, the sheet is taken to be flat.
    let ((miss, found), (if_flat, _)) = (measured(None), measured(Some(camera.lens)));
    assert!(miss < 0.5 * if_flat && miss < 2.0 * found.sigma, "{miss} against {if_flat}, sigma {}", found.sigma);
    let drift = error(&follow_closely(&picture, &found).unwrap(), &found.camera);
    assert!(drift < 0.02, "{drift}");
}

#[test]
fn another_ruling_is_found_once_it_is_given() {
    let picture = sheet([12.0, 25.0, 35.0], 0.0, 0.0);
    assert_eq!(find_board(&picture, &table()), Err(Trouble::NoLines));
    let found = find_board(&picture, &BoardSpec { lines: Lines::At([12.5, 25.0, 34.5]), ..table() }).unwrap();
    for (read, drawn) in found.lines.unwrap().into_iter().zip([12.0, 25.0, 35.0]) {
        assert!((read.left - drawn).abs() < 0.03, "{read:?}");
    }
    assert_eq!(find_board(&picture, &BoardSpec { lines: Lines::None, ..table() }).unwrap().lines, None);
}

#[test]
fn rough_corners_in_any_order_are_refined() {
    let still = Still::new(2, Tier::Home, HD);
    let at = |x: f64, y: f64| still.camera.project(Point::new(x, y), 0.0);
    let [a, b, c, d] = [at(0.5, -0.4), at(29.4, 0.3), at(30.6, 42.5), at(-0.3, 41.3)];
    for corners in [[a, b, c, d], [c, a, d, b], [d, c, b, a]] {
        let found = find_board(&still.picture, &BoardSpec { corners: Some(corners), ..table() }).unwrap();
        assert!(error(&found, &still.camera) < 0.05);
    }
    let lines = still.field.lines.map(|line| [at(0.0, line.left + 0.3), at(30.0, line.right - 0.3)]);
    let placed = calibrate_by_hand(&still.picture, BoardSize::TABLE, [b, a, d, c], Some(lines)).unwrap();
    assert!(error(&placed, &still.camera) < 0.05);
    assert_eq!(find_board(&still.picture, &BoardSpec { corners: Some([a; 4]), ..table() }), Err(Trouble::BadCorners));
}

#[test]
fn a_lens_that_is_given_is_kept() {
    let still = Still::new(10, Tier::Hard, HD);
    let found = find_board(&still.picture, &BoardSpec { lens: Some(still.camera.lens), ..table() }).unwrap();
    assert_eq!(found.camera.lens, still.camera.lens);
    assert!(error(&found, &still.camera) < 0.2);
}

#[test]
fn the_stages_are_drawn_as_far_as_they_got() {
    let names =
        |picture: &RgbImage| board_stages(picture, &table()).into_iter().map(|stage| stage.0).collect::<Vec<_>>();
    assert_eq!(names(&sheet([9.0, 18.0, 38.0], 0.0, 0.0)), ["edge-bits", "straights", "rectangles", "board"]);
    assert_eq!(names(&RgbImage::new(64, 64)), ["edge-bits", "straights", "rectangles"]);
    assert!(names(&RgbImage::new(1, 1)).is_empty());
}
