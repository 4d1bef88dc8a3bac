use image::{Rgb, imageops};
use sonor_calibration::{Pixel, find_board, follow_board, follow_closely};
use sonor_core::Point;
use sonor_sim::{Match, Plan, Still, Tier};

use crate::{HD, error, painted, table};

#[test]
fn a_row_of_pieces_is_not_taken_for_the_edge() {
    for seed in 0..3 {
        let game = Match::new(&Plan { tier: Tier::Home, ..Plan::tidy(seed) });
        let start = game.truth()[0].time;
        let found = find_board(&game.frames().at(start), &table()).unwrap();
        assert!(error(&found, &game.camera_at(start)) < 0.08, "{seed}");
    }
}

#[test]
fn the_board_is_held_under_an_arm_and_followed_when_it_moves() {
    let still = Still::new(5, Tier::Home, HD);
    let first = find_board(&still.picture, &table()).unwrap();

    let arm = painted(
        &still.picture,
        |x, y, old| if x < 700 && (300..400).contains(&y) { Rgb([210, 150, 120]) } else { old },
    );
    assert!(error(&follow_closely(&arm, &first).unwrap(), &first.camera) < 0.02);

    let push = Point::new(0.5, 0.4);
    let pushed = painted(&still.picture, |x, y, old| {
        let from =
            still.camera.project(still.camera.unproject(Pixel::new(x.into(), y.into()), 0.0).unwrap() - push, 0.0);
        imageops::interpolate_bilinear(&still.picture, from.x as f32, from.y as f32).unwrap_or(old)
    });
    assert_eq!(follow_closely(&pushed, &first), None);
    let followed = follow_board(&pushed, &first).unwrap();
    for (now, before) in followed.corners().into_iter().zip(first.size.corners()) {
        assert!(first.camera.unproject(now, 0.0).unwrap().distance(before + push) < 0.03);
    }
    assert_eq!(followed.lines, first.lines);

    assert_eq!(follow_board(&imageops::rotate180(&still.picture), &first), None);
}

#[test]
fn blur_raises_sigma_and_moves_nothing() {
    let still = Still::new(1, Tier::Plain, HD);
    let (first, blurred) = (find_board(&still.picture, &table()).unwrap(), imageops::blur(&still.picture, 3.0));
    let followed = follow_closely(&blurred, &first).unwrap();
    assert_eq!(followed.camera, first.camera);
    assert!(followed.sigma > 3.0 * first.sigma);
    assert!(follow_closely(&still.picture, &followed).unwrap().sigma < 1.01 * first.sigma);
    assert!(find_board(&blurred, &table()).unwrap().sigma > 3.0 * first.sigma);
}
