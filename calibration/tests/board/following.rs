use image::{Rgb, RgbImage, imageops};
use sonor_calibration::{Pixel, Registration};
use sonor_core::Point;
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
