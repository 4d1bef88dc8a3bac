//! Pieces in the simulator's pictures, seen by its own camera so that only vision is tried.
#![cfg(test)]

use image::{Rgb, RgbImage, imageops};
use sonor_calibration::{BoardSpec, Calibration, Doubt, Lines, Pixel, Trouble};
use sonor_core::{BoardSize, Hidden, Point, SeenPiece, Sighting};
use sonor_sim::{Match, Plan, Quirk, Still, Tier};
use sonor_vision::{Obstacle, Tracker};

const PICTURE: (u32, u32) = (1280, 720);

fn calibration(still: &Still) -> Calibration {
    Calibration::new(still.camera, still.field.size, Some(still.field.lines), 0.01)
}

fn find_pieces(picture: &RgbImage, calibration: &Calibration) -> Vec<SeenPiece> {
    sonor_vision::read(picture, calibration).pieces
}

/// Each true piece's error and sigma in millimetres. Fails if a piece is missed or invented.
fn errors(what: &str, still: &Still, found: &[SeenPiece]) -> Vec<(f64, f64)> {
    assert_eq!(found.len(), still.pieces.len(), "{what}");
    let nearest = still.pieces.iter().map(|truth| {
        let misses = found.iter().map(|seen| (10.0 * seen.centre.distance(truth.centre), 10.0 * seen.sigma));
        misses.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
    });
    nearest.collect()
}

#[test]
fn awkward_tables_give_every_piece_and_nothing_else() {
    for (what, tier, seed, millimetres) in [
        ("a drawn tree in the fugitives' colour", Tier::Home, 2, 1.0),
        ("crossing lines in the fugitives' colour", Tier::Home, 14, 1.0),
        ("dark pieces that cast no shadow", Tier::Home, 99, 1.5),
        ("a drawn sun of a fugitive's size", Tier::Home, 73, 1.5),
        ("a drawn sun in the fugitives' colour", Tier::Home, 70, 1.5),
        ("clay of the board's colour", Tier::Hard, 1, 2.5),
        ("pawns of the board's colour", Tier::Hard, 9, 2.5),
        ("discs that show only their shadows", Tier::Hard, 33, 2.5),
        ("discs whose dark sides pass for them", Tier::Hard, 83, 2.5),
    ] {
        let still = Still::new(seed, tier, PICTURE);
        let errors = errors(what, &still, &find_pieces(&still.picture, &calibration(&still)));
        assert!(errors.iter().all(|&(error, _)| error < millimetres), "{what}: {errors:?}");
    }
}

#[test]
fn a_figurine_is_measured_by_its_base_within_its_sigma() {
    for seed in [5, 19, 20, 52] {
        let still = Still::new(seed, Tier::Hard, PICTURE);
        let errors = errors("figurines", &still, &find_pieces(&still.picture, &calibration(&still)));
        assert!(
            errors.iter().all(|&(error, sigma)| error < 2.5 * sigma && (sigma > 0.5 || error < 1.0)),
            "{seed}: {errors:?}"
        );
    }
}

#[test]
fn counters_cut_from_paper_are_pieces_though_they_cast_no_shadow() {
    let still = Still::new(0, Tier::Plain, PICTURE);
    let counters = [(6.0, 5.0, 1.0), (14.0, 12.0, 1.0), (23.0, 14.0, 1.0), (9.0, 22.0, 1.0), (17.0, 30.0, 2.0)];
    let sharp = RgbImage::from_fn(PICTURE.0, PICTURE.1, |x, y| {
        let at = still.camera.unproject(Pixel::new(x.into(), y.into()), 0.0).unwrap();
        let is_counter = counters.iter().any(|&(x, y, radius)| at.distance(Point::new(x, y)) < radius);
        Rgb(if is_counter { [240, 170, 20] } else { [225, 225, 220] })
    });
    let found = find_pieces(&imageops::blur(&sharp, 0.8), &calibration(&still));
    assert_eq!(found.len(), counters.len());
    for (piece, (x, y, _)) in found.iter().zip(counters) {
        assert!(piece.centre.distance(Point::new(x, y)) < 0.1, "{piece:?}");
    }
}

#[test]
fn bare_paper_without_noise_is_not_taken_for_a_hand() {
    let sharp = RgbImage::from_fn(1000, 1300, |x, y| {
        let from = |left: f64, top: f64| (f64::from(x) - left).hypot(f64::from(y) - top);
        let lit = 1.0 - 0.12 * (from(300.0, 400.0) / 1000.0).powi(2);
        Rgb(match (81..920).contains(&x) && (57..1244).contains(&y) {
            true if from(500.0, 600.0) < 45.0 => [150, 90, 40],
            true => [200.0, 190.0, 175.0].map(|level| (level * lit) as u8),
            false => [60, 30, 15],
        })
    });
    let spec = BoardSpec { lines: Lines::None, ..BoardSpec::new(BoardSize { width: 21.0, length: 29.7 }) };
    let reading = sonor_vision::measure(&imageops::blur(&sharp, 0.8), &spec).unwrap();
    assert_eq!((reading.pieces.len(), reading.hidden), (1, Hidden::Nothing));
}

#[test]
fn a_brightly_lit_top_is_not_taken_for_the_whole_piece() {
    let game = Match::new(&Plan { brisk: true, ..Plan::tidy(12) });
    let (picture, time) = game.frames().find(|&(_, time)| time > 7.8).unwrap();
    let largest = |pieces: Vec<SeenPiece>| pieces.into_iter().max_by(|a, b| a.diameter.total_cmp(&b.diameter)).unwrap();
    let seen = largest(sonor_vision::measure(&picture, &BoardSpec::new(game.size())).unwrap().pieces);
    let truth = largest(game.ideal_sighting(time).pieces);
    assert!(seen.centre.distance(truth.centre) < 0.1 && (seen.diameter - truth.diameter).abs() < 0.1, "{seen:?}");
}

/// The last sighting of two seconds of one picture, ten frames a second.
fn watch(tracker: &mut Tracker, picture: &RgbImage, from: u32) -> Sighting {
    (0..20).filter_map(|frame| tracker.watch(picture, f64::from(10 * from + frame) / 10.0)).last().unwrap()
}

#[test]
fn a_lamp_at_one_side_hides_nothing() {
    let still = Still::new(0, Tier::Plain, PICTURE);
    let mut tracker = Tracker::new(BoardSpec::new(still.field.size));
    watch(&mut tracker, &still.picture, 0);
    let mut lamplit = still.picture.clone();
    for (x, _, pixel) in lamplit.enumerate_pixels_mut() {
        let gain = 0.35 + 0.8 * x as f32 / PICTURE.0 as f32;
        pixel.0 = pixel.0.map(|level| (f32::from(level) * gain) as u8);
    }
    let sighting = watch(&mut tracker, &lamplit, 2);
    assert!(errors("lamplit", &still, &sighting.pieces).iter().all(|&(error, _)| error < 1.0));
    assert_ne!(sighting.hidden, Hidden::Everything);
    assert!(still.pieces.iter().all(|truth| !sighting.hidden.covers(truth.centre)));
}

#[test]
fn a_covered_lens_hides_the_pieces_and_removes_none() {
    let still = Still::new(1, Tier::Plain, PICTURE);
    let mut tracker = Tracker::new(BoardSpec::new(still.field.size));
    watch(&mut tracker, &still.picture, 0);
    assert_eq!(watch(&mut tracker, &RgbImage::new(PICTURE.0, PICTURE.1), 2).hidden, Hidden::Everything);
    let sighting = watch(&mut tracker, &still.picture, 4);
    assert!(errors("uncovered", &still, &sighting.pieces).iter().all(|&(error, _)| error < 0.5));
}

#[test]
fn a_lasting_darkness_is_named() {
    let still = Still::new(1, Tier::Plain, PICTURE);
    let mut tracker = Tracker::new(BoardSpec::new(still.field.size));
    watch(&mut tracker, &still.picture, 0);
    let blindness = [2, 4].map(|from| {
        watch(&mut tracker, &RgbImage::new(PICTURE.0, PICTURE.1), from);
        tracker.blindness().map(|blindness| blindness.obstacle)
    });
    assert_eq!(blindness, [None, Some(Obstacle::Board(Trouble::TooDark))]);
}

#[test]
fn a_board_with_an_edge_out_of_the_picture_does_for_a_photo_but_not_for_a_match() {
    let (picture, spec) = (Still::handmade(12043, &Quirk::of_photograph(12043), PICTURE).picture, BoardSpec::unknown());
    assert_eq!(sonor_vision::measure(&picture, &spec).unwrap().doubts, [Doubt::CutOff]);
    let mut tracker = Tracker::new(spec);
    assert!((0..20).all(|frame| tracker.watch(&picture, f64::from(frame) / 10.0).is_none()));
    assert_eq!(tracker.trouble(), Some(Trouble::PartlyOut));
}

#[test]
fn a_phone_that_is_turned_or_changes_its_size_keeps_its_board() {
    let still = Still::new(1, Tier::Plain, PICTURE);
    let mut tracker = Tracker::new(BoardSpec::new(still.field.size));
    let field = watch(&mut tracker, &still.picture, 0).field;
    let pictures = [
        imageops::rotate90(&still.picture),
        imageops::thumbnail(&still.picture, 960, 540),
        imageops::rotate270(&still.picture),
    ];
    for (picture, from) in pictures.iter().zip([2, 4, 6]) {
        let sighting = watch(&mut tracker, picture, from);
        assert_eq!(sighting.field, field);
        assert!(errors("turned", &still, &sighting.pieces).iter().all(|&(error, _)| error < 1.0));
    }
}

#[test]
fn frames_are_passed_over_only_while_the_camera_keeps_still() {
    let still = Still::new(1, Tier::Plain, PICTURE);
    let mut tracker = Tracker::new(BoardSpec::new(still.field.size));
    let last = watch(&mut tracker, &still.picture, 0).time;
    assert!(tracker.wanted_from() > last + 0.15);
    let knocked = imageops::crop_imm(&still.picture, 4, 0, PICTURE.0 - 4, PICTURE.1).to_image();
    let mut picture = still.picture.clone();
    imageops::replace(&mut picture, &knocked, 0, 0);
    tracker.watch(&picture, 2.2);
    assert!(tracker.wanted_from() < 2.2);
}

#[test]
fn a_tap_measures_the_piece_under_it_whatever_its_size() {
    let still = Still::new(3, Tier::Home, PICTURE);
    for truth in &still.pieces {
        let tap = truth.centre + Point::new(0.2, -0.15) * truth.diameter;
        let seen = sonor_vision::measure_at(&still.picture, &calibration(&still), tap, &[]).unwrap().piece;
        assert!(seen.centre.distance(truth.centre) < 0.1 && (seen.diameter - truth.diameter).abs() < 0.1, "{seen:?}");
    }
}

#[test]
fn pieces_put_down_under_a_drifting_white_balance_are_seen_at_once() {
    let game = Match::new(&Plan { fps: 10.0, ..Plan::tidy(0) });
    let (start, mut tracker) = (game.truth()[0].time + 1.5, Tracker::new(BoardSpec::new(game.size())));
    let seen = game.frames().take_while(|&(_, time)| time < start).filter_map(|(mut picture, time)| {
        let gammas = [1.0 - 0.06 * time, 1.0, 1.0 + 0.06 * time];
        let curves =
            gammas.map(|gamma| (0..=255).map(|level| 255.0 * (f64::from(level) / 255.0).powf(gamma)).collect());
        for pixel in picture.pixels_mut() {
            pixel
                .0
                .iter_mut()
                .zip(&curves)
                .for_each(|(level, curve): (_, &Vec<f64>)| *level = curve[usize::from(*level)] as u8);
        }
        tracker.watch(&picture, time)
    });
    assert_eq!(seen.last().unwrap().pieces.len(), game.pieces_at(start).len());
}
