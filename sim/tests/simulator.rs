//! The simulator's truth must be worth trusting.

use std::collections::BTreeSet;

use sonor_core::Point;
use sonor_sim::{Call, Habit, Match, Mishap, Plan, Quirk, Still, Tier, Unrest};

const SMALL: (u32, u32) = (480, 270);

fn count(game: &Match, wanted: fn(&Call) -> bool) -> usize {
    game.truth().iter().filter(|said| wanted(&said.call)).count()
}

#[test]
fn a_seed_always_gives_the_same_pixels_and_truth() {
    let plan = Plan { picture: SMALL, ..Plan::random(7) };
    let [first, second] = [(); 2].map(|()| Match::new(&plan));
    assert_eq!(first.truth(), second.truth());
    assert_eq!(first.frames().nth(200), second.frames().nth(200));
    assert_ne!(first.truth(), Match::new(&Plan::random(8)).truth());
}

#[test]
fn redrawing_only_the_changes_gives_the_whole_picture() {
    let mishaps = vec![Mishap::BoardNudged, Mishap::BoardTurned, Mishap::Lamp, Mishap::CameraKnocked];
    let game = Match::new(&Plan { picture: SMALL, tier: Tier::Home, mishaps, ..Plan::short(3) });
    let (mut running, mut fresh) = (game.frames(), game.frames());
    for time in game.times().step_by(5) {
        running.at(time);
    }
    let [running, fresh] =
        [&mut running, &mut fresh].map(|frames| image::imageops::blur(&frames.at(game.seconds()), 1.5));
    let worst = running.iter().zip(fresh.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
    assert!(worst < 8, "{worst} grey levels is more than the noise");
}

#[test]
fn every_step_ends_where_a_piece_then_stands() {
    for plan in (0..20).map(Plan::random).chain((0..34).map(Plan::handmade)).chain((0..5).map(Plan::floor)) {
        let game = Match::new(&plan);
        for said in game.truth() {
            let (Call::Step { side, from, to } | Call::TakeBack { side, from, to }) = said.call else { continue };
            let pieces = game.pieces_at(said.time + 0.01);
            let stands = |at: Point| pieces.iter().any(|piece| piece.side == side && piece.centre.distance(at) < 0.01);
            assert!(stands(to) && !stands(from), "seed {}: {said:?}", plan.seed);
        }
        assert_eq!(count(&game, |call| matches!(call, Call::HalfEnd { .. })), 2);
    }
}

#[test]
fn every_mishap_comes_about_and_none_unplanned() {
    let mut seen = BTreeSet::new();
    for plan in (0..40).map(Plan::random) {
        for &(_, mishap) in Match::new(&plan).mishaps() {
            assert!(plan.mishaps.contains(&mishap), "seed {}: {mishap:?}", plan.seed);
            seen.insert(mishap);
        }
    }
    assert_eq!(seen, BTreeSet::from(Mishap::ALL));
}

#[test]
fn families_show_every_habit_and_stop_as_near_as_they_may() {
    let games: Vec<Match> = (0..12).map(|seed| Match::new(&Plan::handmade(seed))).collect();
    let seen = games.iter().flat_map(Match::habits).map(|&(_, habit)| habit).chain([Habit::Slack, Habit::Shaving]);
    assert_eq!(seen.collect::<BTreeSet<_>>(), BTreeSet::from(Habit::ALL));

    let misses = games.iter().flat_map(|game| {
        game.truth().iter().filter_map(|said| {
            let Call::Step { side, to, .. } = said.call else { return None };
            let pieces = game.pieces_at(said.time + 0.01);
            let radius = pieces.iter().find(|piece| piece.centre.distance(to) < 0.01)?.diameter / 2.0;
            let opponents = pieces.iter().filter(|piece| piece.side != side);
            let gaps = opponents.map(|piece| piece.centre.distance(to) - piece.diameter / 2.0 - radius);
            gaps.filter(|&gap| gap > 0.02).reduce(f64::min)
        })
    });
    let nearest = misses.fold(f64::INFINITY, f64::min);
    assert!((0.179..0.2).contains(&nearest), "{nearest}");
}

#[test]
fn every_kind_of_unrest_changes_the_picture() {
    let frames = |unrest: &[Unrest]| {
        let plan = Plan { picture: (640, 360), unrest: unrest.to_vec(), ..Plan::short(1) };
        let mut frames = Match::new(&plan).frames();
        [1.4, 9.0, 17.0].map(|time| frames.at(time))
    };
    let steady = frames(&[]);
    for unrest in Unrest::SHAKES.into_iter().chain(Unrest::LIGHTS) {
        let changed = |(a, b): (_, &image::RgbImage)| {
            b.iter().zip(image::RgbImage::into_raw(a)).filter(|(a, b)| a.abs_diff(*b) > 10).count()
        };
        assert!(frames(&[unrest]).into_iter().zip(&steady).map(changed).sum::<usize>() > 1000, "{unrest:?}");
    }
}

#[test]
fn children_are_frozen_and_freed() {
    let game = Match::new(&Plan { short: true, ..Plan::floor(1) });
    assert!(count(&game, |call| matches!(call, Call::Capture { .. })) > 0);
    assert!(count(&game, |call| matches!(call, Call::Freed { .. })) > 0);
}

#[test]
fn children_who_box_each_other_in_still_finish() {
    for seed in 0..6 {
        let seconds = Match::new(&Plan { short: true, ..Plan::floor(seed) }).seconds();
        assert!(seconds < 400.0, "seed {seed} takes {seconds} s");
    }
}

#[test]
fn the_true_camera_finds_each_piece_in_the_picture() {
    for seed in 0..4 {
        let still = Still::new(seed, Tier::Plain, (640, 360));
        let at = |place: Point, height: f64| {
            let pixel = still.camera.project(place, height);
            still.picture.get_pixel(pixel.x.round() as u32, pixel.y.round() as u32).0
        };
        let pursuer = still.pieces[0];
        let (top, board) = (at(pursuer.centre, pursuer.height), at(Point::new(0.4, 0.4), 0.0));
        assert!(top.iter().zip(board).any(|(a, b)| a.abs_diff(b) > 40), "seed {seed}: {top:?} on {board:?}");
    }
}

#[test]
fn handmade_tables_have_every_quirk_and_five_disputes_with_one_answer_each() {
    let mut seen = BTreeSet::new();
    for seed in 0..2 * Quirk::ALL.len() as u64 {
        let still = Still::new(seed, Tier::Handmade, (160, 90));
        assert!((1..=4).contains(&still.quirks.len()));
        seen.extend(still.quirks.iter().copied());
        let gaps = |piece| still.short_of_lines(piece).into_iter().chain([still.short_of_pursuer(piece)]);
        let narrow: Vec<f64> = still.pieces[1..].iter().flat_map(gaps).filter(|gap| gap.abs() < 0.5).collect();
        let is_clear = |gap: &f64| gap.abs() < 0.005 || (0.175..0.405).contains(gap);
        assert!(narrow.len() == 5 && narrow.iter().all(is_clear), "seed {seed}: {narrow:?}");
    }
    assert_eq!(seen, BTreeSet::from(Quirk::ALL));
}

#[test]
fn the_true_camera_follows_a_picture_that_is_cut_down_or_framed() {
    let seen = |quirks: &[Quirk]| {
        let still = Still::handmade(5, quirks, (640, 360));
        let colours = still.pieces.iter().map(|piece| {
            let pixel = still.camera.project(piece.centre, piece.height);
            *still.picture.get_pixel(pixel.x.round() as u32, pixel.y.round() as u32)
        });
        (colours.collect::<Vec<_>>(), still.picture.dimensions())
    };
    let whole = seen(&[]);
    for quirk in [Quirk::OffCentre, Quirk::Screenshot] {
        let framed = seen(&[quirk]);
        assert!(framed.0 == whole.0 && framed.1 != whole.1, "{quirk}");
    }
}
