use image::imageops::flip_horizontal_in_place;
use sonor_bench::score::CallScore;
use sonor_camera::{CameraError, Feed, Frame, Source};
use sonor_core::Point;
use sonor_report::event_json;
use sonor_session::{Board, Medium, Progress, Session, Setup};
use sonor_sim::{Call, Frames, Match, Mishap, Plan, Said};

/// A camera that shows what a mirror would, as many a laptop's does.
struct Mirror(Frames);

impl Source for Mirror {
    fn poll(&mut self) -> Result<Feed, CameraError> {
        let Some((mut image, time)) = self.0.next() else { return Ok(Feed::Ended { early: false }) };
        flip_horizontal_in_place(&mut image);
        Ok(Feed::Frame(Frame { image, time }))
    }

    fn is_live(&self) -> bool {
        false
    }
}

#[test]
fn a_mirrored_picture_changes_no_ruling() {
    let game = Match::new(&Plan { fugitives: 2, mishaps: vec![Mishap::TooLong], ..Plan::short(1) });
    let mut session = Session::new(Setup::new(game.ruleset(), &<[String; 2]>::default(), Medium::Video), None);
    session.watch(Box::new(Mirror(game.frames())), Board::default());
    while !matches!(session.advance().unwrap(), Progress::Ended { .. }) {}

    let lines = session.game().events.iter().map(event_json);
    let mut said: Vec<Said> = lines.map(|line| serde_json::from_str(&line).unwrap()).collect();
    for place in said.iter_mut().flat_map(|said| places(&mut said.call)) {
        place.x = game.size().width - place.x;
    }
    let score = CallScore::new(game.truth(), &said, game.size());
    assert!(score.is_perfect(), "{score}");
}

fn places(call: &mut Call) -> Vec<&mut Point> {
    match call {
        Call::Start { fugitives, pursuer } => fugitives.iter_mut().chain([pursuer]).collect(),
        Call::Step { from, to, .. } | Call::TakeBack { from, to, .. } => vec![from, to],
        Call::Fault { at, .. } | Call::Line { at, .. } | Call::Capture { at } | Call::Freed { at } => vec![at],
        Call::HalfEnd { .. } | Call::Result { .. } | Call::Other => Vec::new(),
    }
}
