//! The referee loses the thread, and picks it up again.

use std::ops::Range;

use image::RgbImage;
use sonor_bench::Trial;
use sonor_bench::score::CallScore;
use sonor_core::EventKind;
use sonor_sim::{Call, Match, Plan, Said};

fn game() -> Match {
    Match::new(&Plan { fugitives: 3, ..Plan::short(1) })
}

/// From before the first step that reaches a line until five seconds later.
fn stretch(game: &Match) -> Range<f64> {
    let line = game.truth().iter().find(|said| matches!(said.call, Call::Line { .. })).unwrap();
    line.time - 1.5..line.time + 3.5
}

/// The steps that nobody saw may be guessed wrongly, but not the score, nor anything after the next turn.
fn assert_picked_up(game: &Match, said: &[Said], unseen: &Range<f64>) {
    let score = CallScore::new(game.truth(), said, game.size());
    let is_excused = |wrong: &Said| {
        (unseen.start - 1.0..unseen.end + 4.0).contains(&wrong.time)
            && matches!(wrong.call, Call::Step { .. } | Call::Line { .. })
    };
    assert!(score.missed.iter().chain(&score.invented).all(is_excused), "{unseen:?}\n{score}");
}

#[test]
fn a_blacked_out_stretch_is_announced_and_caught_up() {
    let (game, black) = (game(), RgbImage::new(960, 540));
    let dark = stretch(&game);
    let frames =
        game.frames().map(|(picture, time)| (if dark.contains(&time) { black.clone() } else { picture }, time));
    let trial = Trial::through_pixels(&game, frames);
    let when = |kind: EventKind| trial.events.iter().find(|event| event.kind == kind).map(|event| event.time);
    assert!(dark.contains(&when(EventKind::SightLost).unwrap()));
    assert!(when(EventKind::SightRegained).unwrap() >= dark.end);
    assert_picked_up(&game, &trial.said(), &dark);
}

#[test]
fn a_stretch_cut_out_with_no_gap_in_time_is_caught_up() {
    let game = game();
    let cut = stretch(&game);
    let lost_by = |time: f64| if time < cut.start { 0.0 } else { cut.end - cut.start };
    let frames = game.frames().filter(|frame| !cut.contains(&frame.1));
    let trial = Trial::through_pixels(&game, frames.map(|(picture, time)| (picture, time - lost_by(time))));
    let mut said = trial.said();
    for said in &mut said {
        said.time += lost_by(said.time);
    }
    assert_picked_up(&game, &said, &cut);
}

#[test]
fn a_second_match_starts_afresh() {
    let game = Match::new(&Plan { fugitives: 2, ..Plan::short(1) });
    let again = game.frames().map(|(picture, time)| (picture, time + game.seconds()));
    let said = Trial::through_pixels(&game, game.frames().chain(again)).said();
    let (first, second) = said.split_at(said.partition_point(|said| said.time < game.seconds()));
    let second: Vec<Said> =
        second.iter().map(|said| Said { time: said.time - game.seconds(), ..said.clone() }).collect();
    for said in [first, &second] {
        let score = CallScore::new(game.truth(), said, game.size());
        assert!(score.is_perfect(), "{score}");
    }
}
