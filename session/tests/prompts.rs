//! What players hear who can't see the screen.
#![cfg(test)]

use std::sync::Arc;

use image::RgbImage;
use sonor_calibration::{Calibration, Camera, Lens};
use sonor_core::{BoardSize, Phase, Ruleset};
use sonor_session::{Application, Backstage, Command, Home, Medium, Opening, Prompter, Setup, Shot, Signal, View};

/// A match before its start and after it.
fn views() -> [View; 2] {
    let application = Application::load(Home::at(tempfile::tempdir().unwrap().path()));
    let setup = Setup::new(Ruleset::default(), &["Olia".into(), "Taras".into()], Medium::Screen);
    let backstage = Backstage::new(application.records, || {});
    let live = backstage.start(Opening::exercise(setup));
    let before = live.look().1;
    live.send(Command::StartHalf);
    let after = std::iter::repeat_with(|| live.look().1).find(|view| view.game.state.phase() == Phase::Playing);
    [before, after.unwrap()]
}

#[test]
fn each_thing_is_said_once_and_only_after_a_pause() {
    let ([before, playing], mut prompter) = (views(), Prompter::default());
    let camera = Camera { lens: Lens::ideal(100.0, 64, 64), camera_from_board: nalgebra::IsometryMatrix3::identity() };
    let words = sonor_report::Words::new(sonor_report::Language::default());
    for (view, time, has_board, laid_out, expected) in [
        (&before, 0.0, false, [0, 0], ""),
        (&before, 1.0, true, [0, 0], "I can see the board. Lay out"),
        (&before, 2.0, true, [3, 0], ""),
        (&before, 9.0, true, [4, 1], ""),
        (&before, 18.0, true, [4, 1], ""),
        (&before, 20.0, true, [4, 1], "fugitives: 4 of 5, and pursuers: 1 of 1"),
        (&before, 50.0, true, [4, 1], ""),
        (&playing, 51.0, true, [5, 1], ""),
        (&playing, 70.0, true, [5, 1], ""),
        (&playing, 72.0, true, [5, 1], "Olia, it's your turn. You have 0, and Taras has 0."),
        (&playing, 200.0, true, [5, 1], ""),
    ] {
        let mut view = View { signal: Signal::Running, laid_out, ..view.clone() };
        let calibration = has_board.then(|| Calibration::new(camera, BoardSize::TABLE, None, 0.0));
        view.sight.shot = Some(Arc::new(Shot { image: RgbImage::new(1, 1), time, calibration }));
        let said = prompter.prompt(&view, &words).unwrap_or_default();
        assert!(said.contains(expected) && said.is_empty() == expected.is_empty(), "at {time} s: {said}");
    }
}
