use image::{Rgb, RgbImage, imageops};
use sonor_calibration::{Pixel, Registration};
use sonor_core::{Point, RuledLine};
use sonor_sim::{Match, Plan, Still, Tier};

use crate::{HD, calibrate, error, painted, table};

/// The picture with each pixel taken from where `from` says.
fn warped(picture: &RgbImage, from: impl Fn(Pixel) -> Pixel) -> RgbImage {
    painted(picture, |x, y, old| {
        let from = from(Pixel::new(x.into(), y.into()));
        imageops::interpolate_bilinear(picture, from.x as f32, from.y as f32).unwrap_or(old)
    })
}

#[test]
fn a_row_of_pieces_is_not_taken_for_the_edge() {
    for seed in 0..3 {
        let game = Match::new(&Plan { tier: Tier::Home, ..Plan::tidy(seed) });
        let start = game.truth()[0].time;
        let found = calibrate(&game.frames().at(start), &table()).unwrap();
        assert!(error(&found, &game.camera_at(start)) < 0.08, "{seed}");
    }
}

#[test]
fn the_board_is_held_under_an_arm_and_followed_when_it_moves() {
    let still = Still::new(5, Tier::Home, HD);
    let first = calibrate(&still.picture, &table()).unwrap();

    let arm = painted(
        &still.picture,
        |x, y, old| if x < 700 && (300..400).contains(&y) { Rgb([210, 150, 120]) } else { old },
    );
    let mut registration = Registration::new(&still.picture, first.clone());
    assert!(registration.follow(&arm) && error(registration.calibration(), &first.camera) < 0.02);

    let push = Point::new(0.5, 0.4);
    let pushed =
        warped(&still.picture, |pixel| still.camera.project(still.camera.unproject(pixel, 0.0).unwrap() - push, 0.0));
    assert!(registration.follow(&pushed));
    for corner in first.size.corners() {
        assert!(first.camera.unproject(registration.pixel(corner), 0.0).unwrap().distance(corner + push) < 0.03);
    }
    assert_eq!(registration.calibration().lines, first.lines);

    assert!(!registration.follow(&imageops::rotate180(&still.picture)));
}

#[test]
fn a_picture_that_a_stabiliser_bends_is_followed() {
    let still = Still::new(5, Tier::Home, HD);
    let first = calibrate(&still.picture, &table()).unwrap();
    let bend = |pixel: Pixel| Pixel::new(2.5 * (pixel.y / 170.0).sin(), 2.0 * (pixel.x / 260.0).cos());
    let mut registration = Registration::new(&still.picture, first.clone());
    assert!(registration.follow(&warped(&still.picture, |pixel| pixel - bend(pixel))));
    for place in [[5.0, 8.0], [25.0, 15.0], [15.0, 35.0]].map(Point::from) {
        let before = first.camera.project(place, 0.0);
        assert!(registration.pixel(place).distance(before + bend(before)) < 0.7, "{place:?}");
    }
}

#[test]
fn a_wobble_that_goes_on_is_followed_closely() {
    let still = Still::new(5, Tier::Home, HD);
    let first = calibrate(&still.picture, &table()).unwrap();
    let mut registration = Registration::new(&still.picture, first.clone());
    let mut worst: f64 = 0.0;
    for frame in 0..45 {
        let time = f64::from(frame) / 15.0;
        let bend = |at: Pixel| Pixel::new((at.y / 140.0 + 5.3 * time).sin(), (at.x / 210.0 + 4.1 * time).sin()) * 2.5;
        assert!(registration.follow(&warped(&still.picture, |pixel| pixel - bend(pixel))));
        for place in [[5.0, 8.0], [25.0, 15.0], [15.0, 35.0]].map(Point::from).into_iter().filter(|_| frame > 30) {
            let before = first.camera.project(place, 0.0);
            worst = worst.max(registration.pixel(place).distance(before + bend(before)));
        }
    }
    assert!(worst < 1.3, "{worst}");
}

#[test]
fn blur_raises_sigma_and_moves_nothing() {
    let still = Still::new(1, Tier::Plain, HD);
    let (first, blurred) = (calibrate(&still.picture, &table()).unwrap(), imageops::blur(&still.picture, 3.0));
    let mut registration = Registration::new(&still.picture, first.clone());
    assert!(registration.follow(&blurred) && error(registration.calibration(), &first.camera) < 0.05);
    assert!(calibrate(&blurred, &table()).unwrap().sigma > first.sigma);
}

#[test]
fn the_far_edge_keeps_still_under_a_low_camera_while_hands_come_and_go() {
    let game = (0..).map(|seed| Match::new(&Plan { tier: Tier::Hard, ..Plan::short(seed) }));
    let game =
        game.take(12).min_by(|a, b| a.camera_at(0.0).position().1.total_cmp(&b.camera_at(0.0).position().1)).unwrap();
    let (start, mut frames) = (game.truth()[0].time, game.frames());
    let first = calibrate(&frames.at(start), &table()).unwrap();
    let mut registration = Registration::new(&frames.at(start), first.clone());
    for frame in 1..60 {
        assert!(registration.follow(&frames.at(start + 0.2 * f64::from(frame))));
        for corner in first.size.corners() {
            let astray = registration.pixel(corner).distance(first.camera.project(corner, 0.0));
            assert!(astray < 1.0, "{corner:?} is {astray} pixels off in frame {frame}");
        }
    }
}

fn noise(x: u32, y: u32, frame: u32) -> f64 {
    let mixed = (x * 7919 + y * 104_729 + frame).wrapping_mul(2_654_435_761).rotate_left(15);
    f64::from(mixed.wrapping_mul(2_246_822_519) >> 28)
}

#[test]
fn the_middle_of_a_noisy_board_with_faint_lines_keeps_up_with_its_edges() {
    let still = Still::new(1, Tier::Plain, HD);
    let first = calibrate(&still.picture, &table()).unwrap();
    let push = |number: u32| Point::new(0.08 * f64::from(number), 0.0);
    let frame = |number: u32| {
        painted(&still.picture, |x, y, _| {
            let place = still.camera.unproject(Pixel::new(x.into(), y.into()), 0.0).unwrap() - push(number);
            let inside = (0.5 - 10.0 * first.size.beyond(place)).clamp(0.0, 1.0);
            let from_line = |line: &RuledLine| (line.y_at(place.x, first.size.width) - place.y).abs();
            let ink = first.lines.iter().flatten().map(|line| (1.0 - 6.0 * from_line(line)).max(0.0)).sum::<f64>();
            Rgb([(40.0 + inside * (60.0 - 14.0 * ink) + noise(x, y, number)) as u8; 3])
        })
    };
    let mut registration = Registration::new(&frame(0), first.clone());
    assert!((1..=20).all(|number| registration.follow(&frame(number))));
    let middle = first.size.corners()[2] * 0.5;
    let astray = first.camera.unproject(registration.pixel(middle), 0.0).unwrap().distance(middle + push(20));
    assert!(astray < 0.1, "{astray}");
}

#[test]
fn a_board_as_bright_as_its_table_is_held_through_noise() {
    let still = Still::new(1, Tier::Plain, HD);
    let first = calibrate(&still.picture, &table()).unwrap();
    let frame = |number: u32, push: Point| {
        painted(&still.picture, |x, y, _| {
            let place = still.camera.unproject(Pixel::new(x.into(), y.into()), 0.0).unwrap() - push;
            let inside = (0.5 - 10.0 * first.size.beyond(place)).clamp(0.0, 1.0);
            let noise = noise(x, y, number);
            Rgb([100.0 + 30.0 * inside, 85.0 - 12.0 * inside, 70.0 - 30.0 * inside].map(|level| (level + noise) as u8))
        })
    };
    let (mut registration, push) =
        (Registration::new(&frame(0, Point::default()), first.clone()), Point::new(0.1, 0.0));
    assert!(registration.follow(&frame(1, push)));
    let middle = first.size.corners()[2] * 0.5;
    assert!(first.camera.unproject(registration.pixel(middle), 0.0).unwrap().distance(middle + push) < 0.04);
}

#[test]
fn a_field_of_broad_tape_on_a_plain_table_is_held_by_the_tapes_edges() {
    let still = Still::new(1, Tier::Plain, HD);
    let first = calibrate(&still.picture, &table()).unwrap();
    let frame = |push: Point| {
        painted(&still.picture, |x, y, _| {
            let place = still.camera.unproject(Pixel::new(x.into(), y.into()), 0.0).unwrap() - push;
            let on_tape = (0.5 + 10.0 * (0.75 - first.size.beyond(place).abs())).clamp(0.0, 1.0);
            Rgb([(200.0 - 120.0 * on_tape) as u8; 3])
        })
    };
    let (mut registration, push) = (Registration::new(&frame(Point::default()), first.clone()), Point::new(0.3, 0.2));
    assert!(registration.follow(&frame(push)));
    let middle = first.size.corners()[2] * 0.5;
    assert!(first.camera.unproject(registration.pixel(middle), 0.0).unwrap().distance(middle + push) < 0.04);
}
