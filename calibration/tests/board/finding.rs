use image::{Rgb, RgbImage, imageops};
use sonor_calibration::{BoardSpec, Doubt, Lens, Lines, Marked, Pixel, Trouble, board_stages, find_board};
use sonor_core::{BoardSize, Point};
use sonor_sim::{Still, Tier};

use crate::{HD, VGA, calibrate, error, table};

/// A sheet 30 by 42 cm from straight above at 16 pixels a centimetre, with its origin at pixel (99.5, 59.5).
///
/// Its `lines` stop `short` cm from its edges.
fn sheet(lines: [f64; 3], short: f64) -> RgbImage {
    let sharp = RgbImage::from_fn(700, 800, |x, y| {
        let (x, y) = ((f64::from(x) - 99.5) / 16.0, (f64::from(y) - 59.5) / 16.0);
        let is_line = (short..30.0 - short).contains(&x) && lines.iter().any(|line| (line - y).abs() < 0.12);
        let is_sheet = (0.0..30.0).contains(&x) && (0.0..42.0).contains(&y);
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
    let mut misses = Vec::new();
    for (what, tier, seed, picture) in [
        ("plain", Tier::Plain, 1, HD),
        ("grain that could pass for a border", Tier::Home, 11, HD),
        ("a pencil border among streaks of grain", Tier::Home, 77, HD),
        ("a border close to the edge", Tier::Hard, 15, VGA),
        ("checks that could pass for the board", Tier::Hard, 58, HD),
        ("a border that could pass for line III", Tier::Hard, 89, HD),
        ("a thick board", Tier::Home, 76, HD),
        ("tape", Tier::Floor, 3, HD),
    ] {
        let still = Still::new(seed, tier, picture);
        let size = still.field.size;
        let found = calibrate(&still.picture, &BoardSpec::new(size)).unwrap_or_else(|why| panic!("{what}: {why}"));
        let millimetre = size.length / 420.0;
        let lines = found.lines.unwrap().into_iter().zip(still.field.lines);
        let line_misses =
            lines.map(|(read, drawn)| (read.left - drawn.left).abs().max((read.right - drawn.right).abs()));
        let worst = line_misses.fold(error(&found, &still.camera), f64::max);
        let (middle, height) = (size.corners()[2] * 0.5, 10.0 * millimetre);
        let miss = found.camera.unproject(still.camera.project(middle, height), height).unwrap().distance(middle);
        if worst >= 1.3 * millimetre || miss >= 3.0 * found.sigma || found.sigma >= 0.6 * millimetre {
            misses.push(format!("{what}: {worst} at worst, {miss} in the middle, sigma {}", found.sigma));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn no_board_is_made_of_a_cloth_or_of_floorboards() {
    for (tier, seed) in [(Tier::Home, 208), (Tier::Home, 209), (Tier::Hard, 206)] {
        assert!(calibrate(&Still::without_board(seed, tier, HD), &table()).is_err(), "{seed}");
    }
}

#[test]
fn a_grid_of_bold_and_pale_lines_is_no_board() {
    let grid = crate::painted(&sheet([-9.0; 3], 0.0), |x, y, old| {
        let is_on = |every: u32| (x - 100) % (159 / every) < 3 || (y - 60) % (222 / every) < 3;
        match (100..580).contains(&x) && (60..732).contains(&y) {
            true if is_on(1) => Rgb([20; 3]),
            true if is_on(3) => Rgb([150, 142, 120]),
            _ => old,
        }
    });
    assert_eq!(calibrate(&imageops::blur(&grid, 0.7), &BoardSpec::unknown()), Err(Trouble::NoBoard));
}

#[test]
fn no_board_is_made_of_a_few_tiles_beside_an_arm() {
    let found = (0..12_u32).filter(|&variant| {
        let (tile, slope) = (24 + 3 * variant, f64::from(variant % 4) * 0.4);
        let floor = RgbImage::from_fn(560, 560, |x, y| {
            let from_arm = (f64::from(x) - slope * f64::from(y) - 130.0).abs();
            let level = if x % tile < 2 || y % tile < 2 { [60, 45, 35] } else { [185, 155, 115] };
            Rgb(if from_arm < 60.0 && y < 380 { [40, 60, 90] } else { level })
        });
        calibrate(&imageops::blur(&floor, 0.8), &BoardSpec::unknown()).is_ok()
    });
    assert_eq!(found.collect::<Vec<_>>(), [0_u32; 0]);
}

#[test]
fn a_board_may_be_drawn_on_squared_paper() {
    for (square, ways) in [(8, [true; 2]), (16, [true; 2]), (40, [true; 2]), (14, [false, true])] {
        let squared = crate::painted(&sheet([9.0, 18.0, 38.0], 0.0), |x, y, old| {
            let is_printed = (ways[0] && x % square == 2) || (ways[1] && y % square == 2);
            let is_paper = old[0] > 190;
            if is_printed && is_paper { Rgb([150, 155, 150]) } else { old }
        });
        let found =
            find_board(&imageops::blur(&squared, 0.6), &table()).unwrap_or_else(|why| panic!("{square}: {why}"));
        let lines = found.calibration().lines.unwrap().into_iter().zip([9.0, 18.0, 38.0]);
        let miss = lines.map(|(read, drawn)| (read.left - drawn).abs()).fold(0.0, f64::max);
        assert!(miss < 0.05 && found.doubts().is_empty(), "{square}: {miss} {:?}", found.doubts());
    }
}

#[test]
fn the_field_ends_where_the_sheet_does() {
    let found = calibrate(&sheet([9.0, 18.0, 38.0], 0.6), &table()).unwrap();
    let miss = found.corners()[2].distance(Pixel::new(579.5, 731.5));
    assert!(miss < 0.7, "printed with a margin: {miss}");
}

#[test]
fn a_ledge_on_one_side_does_not_end_the_field_at_line_i() {
    let plain = sheet([9.0, 18.0, 38.0], 0.6);
    let ledged = crate::painted(&plain, |x, y, old| {
        if (575..600).contains(&x) && (350..460).contains(&y) { *plain.get_pixel(x - 5, y) } else { old }
    });
    let miss = error(&calibrate(&ledged, &table()).unwrap(), &calibrate(&plain, &table()).unwrap().camera);
    assert!(miss < 0.03, "{miss}");
}

#[test]
fn a_plain_sheet_needs_all_four_edges_and_a_ruled_one_three() {
    let fading = |lines: [f64; 3]| {
        crate::painted(&sheet(lines, 0.0), |x, _, old| {
            let faded = 0.5 + 0.5 * ((f64::from(x) - 480.0) / 35.0).tanh();
            let table = [90.0, 60.0, 40.0];
            Rgb([0, 1, 2].map(|part| (f64::from(old[part]) * (1.0 - faded) + table[part] * faded) as u8))
        })
    };
    let doubts = find_board(&fading([9.0, 18.0, 38.0]), &BoardSpec::unknown()).unwrap().doubts();
    assert!(matches!(doubts[..], [Doubt::Edge(_)]), "{doubts:?}");
    assert_eq!(calibrate(&fading([-9.0; 3]), &BoardSpec { lines: Lines::None, ..table() }), Err(Trouble::Covered));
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
        let found = calibrate(&picture, &BoardSpec { lines: Lines::None, lens, ..table() }).unwrap();
        let seen = |at: Point| found.camera.unproject(camera.project(at, 0.0), 0.0).unwrap();
        let (from, to) = (Point::new(8.0, 11.0), Point::new(22.0, 31.0));
        ((seen(from).distance(seen(to)) - from.distance(to)).abs(), found)
    };
    // With its lens given, the sheet is taken to be flat.
    let ((miss, found), (if_flat, _)) = (measured(None), measured(Some(camera.lens)));
    assert!(miss < 0.5 * if_flat && miss < 2.0 * found.sigma, "{miss} against {if_flat}, sigma {}", found.sigma);
}

#[test]
fn lines_are_found_wherever_they_are_drawn_and_line_iii_is_nearest_an_end() {
    let picture = sheet([12.0, 25.0, 35.0], 0.0);
    for (picture, lines) in [
        (&picture, Lines::Auto),
        (&imageops::rotate180(&picture), Lines::Auto),
        (&picture, Lines::At([12.5, 25.0, 34.5])),
    ] {
        let found = calibrate(picture, &BoardSpec { lines, ..table() }).unwrap();
        for (read, drawn) in found.lines.unwrap().into_iter().zip([12.0, 25.0, 35.0]) {
            assert!((read.left - drawn).abs() < 0.03, "{read:?}");
        }
    }
    assert_eq!(calibrate(&picture, &BoardSpec { lines: Lines::None, ..table() }).unwrap().lines, None);
}

#[test]
fn two_stated_lines_are_never_put_on_one_that_is_drawn() {
    let spec = BoardSpec { lines: Lines::At([8.0, 10.0, 38.0]), ..table() };
    assert_eq!(calibrate(&sheet([9.0, 18.0, 38.0], 0.0), &spec), Err(Trouble::LineElsewhere(2)));
}

#[test]
fn a_freehand_line_is_followed_along_its_course() {
    let course = |x: f64| 18.0 + 0.02 * x + 0.25 * (x / 2.5).sin();
    let straight = sheet([9.0, 18.0, 38.0], 1.0);
    let wavy = crate::painted(&straight, |x, y, old| {
        let shift = 16.0 * (course((f64::from(x) - 99.5) / 16.0) - 18.0);
        let moved = imageops::interpolate_bilinear(&straight, x as f32, y as f32 - shift as f32);
        moved.filter(|_| (280..420).contains(&y)).unwrap_or(old)
    });
    let line = calibrate(&wavy, &table()).unwrap().lines.unwrap()[1];
    for x in (2..29).map(f64::from) {
        assert!((line.y_at(x, 30.0) - course(x)).abs() < 0.05, "{x}: {}", line.y_at(x, 30.0) - course(x));
    }
}

#[test]
fn proportions_come_from_the_picture_and_a_stated_size_is_doubted() {
    let narrow = imageops::resize(&sheet([9.0, 18.0, 38.0], 0.0), 560, 800, imageops::FilterType::Triangle);
    for (spec, doubts) in [(BoardSpec::unknown(), vec![]), (table(), vec![Doubt::OtherShape])] {
        let found = find_board(&narrow, &spec).unwrap();
        assert!((found.calibration().size.width - 24.0).abs() < 0.15, "{:?}", found.calibration().size);
        assert_eq!(found.doubts(), doubts);
    }
}

#[test]
fn a_screenshot_and_a_cropped_photo_give_the_same_board() {
    let still = Still::new(1, Tier::Plain, HD);
    let mut screenshot = RgbImage::from_pixel(1400, 2600, Rgb([250; 3]));
    imageops::replace(&mut screenshot, &still.picture, 60, 400);
    for (x, y) in [(40, 30), (1300, 30), (700, 2500)] {
        imageops::replace(&mut screenshot, &RgbImage::new(40, 40), x, y);
    }
    let left = still
        .field
        .size
        .corners()
        .map(|corner| still.camera.project(corner, 0.0).x)
        .into_iter()
        .fold(f64::MAX, f64::min) as u32
        - 20;
    let cropped = imageops::crop_imm(&still.picture, left, 0, HD.0 - left, HD.1).to_image();
    for (picture, shift) in [(screenshot, Pixel::new(60.0, 400.0)), (cropped, Pixel::new(-f64::from(left), 0.0))] {
        let mut truth = still.camera;
        truth.lens.centre = truth.lens.centre + shift;
        assert!(error(&calibrate(&picture, &table()).unwrap(), &truth) < 0.1);
    }
}

#[test]
fn a_second_board_is_pointed_out() {
    let mut both = RgbImage::new(2 * HD.0, HD.1);
    for seed in [0, 1] {
        imageops::replace(&mut both, &Still::new(seed, Tier::Plain, HD).picture, seed as i64 * i64::from(HD.0), 0);
    }
    for spec in [table(), BoardSpec::unknown()] {
        let found = find_board(&both, &spec).unwrap();
        assert!(matches!(found.doubts()[..], [Doubt::SecondBoard(_)]));
        assert_eq!(found.calibration().size, BoardSize::TABLE);
    }
}

#[test]
fn rough_corners_in_any_order_are_refined() {
    let still = Still::new(2, Tier::Home, HD);
    let at = |x: f64, y: f64| still.camera.project(Point::new(x, y), 0.0);
    let [a, b, c, d] = [at(0.5, -0.4), at(29.4, 0.3), at(30.6, 42.5), at(-0.3, 41.3)];
    for corners in [[a, b, c, d], [c, a, d, b], [d, c, b, a]] {
        let found =
            calibrate(&still.picture, &BoardSpec { marked: Some(Marked::Corners(corners)), ..table() }).unwrap();
        assert!(error(&found, &still.camera) < 0.05);
    }
    let lines = still.field.lines.map(|line| [at(0.0, line.left + 0.3), at(30.0, line.right - 0.3)]);
    let by_hand = |lines| {
        calibrate(
            &still.picture,
            &BoardSpec { marked: Some(Marked::Whole { corners: [b, a, d, c], lines }), ..table() },
        )
        .unwrap()
    };
    let placed = by_hand(lines);
    assert!(error(&placed, &still.camera) < 0.05);
    // Where no ink is near, a line stays where it was put.
    let moved = by_hand([lines[0], [at(0.0, 13.0), at(30.0, 13.0)], lines[2]]).lines.unwrap()[1];
    assert!((moved.left - 13.0).abs() < 0.05 && (moved.right - 13.0).abs() < 0.05, "{moved:?}");
    assert_eq!(
        calibrate(&still.picture, &BoardSpec { marked: Some(Marked::Corners([a; 4])), ..table() }),
        Err(Trouble::BadCorners)
    );
}

#[test]
fn a_lens_that_is_given_is_kept() {
    let still = Still::new(10, Tier::Hard, HD);
    let found = calibrate(&still.picture, &BoardSpec { lens: Some(still.camera.lens), ..table() }).unwrap();
    assert_eq!(found.camera.lens, still.camera.lens);
    assert!(error(&found, &still.camera) < 0.2);
}

#[test]
fn the_stages_are_drawn_as_far_as_they_got() {
    let names = |picture: &RgbImage| {
        let stages = board_stages(picture, find_board(picture, &table()).ok().as_ref());
        stages.into_iter().map(|stage| stage.0).collect::<Vec<_>>()
    };
    assert_eq!(names(&sheet([9.0, 18.0, 38.0], 0.0)), ["field", "across", "along", "board"]);
    assert_eq!(names(&RgbImage::new(64, 64)), ["field"]);
    assert!(names(&RgbImage::new(1, 1)).is_empty());
}
