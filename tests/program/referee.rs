use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use sonor_bench::score::CallScore;
use sonor_sim::{Call, Match, Plan, Said};

use crate::run::Run;
use crate::sonor::sonor;

#[test]
fn the_demo_makes_the_true_calls_and_ends_quietly_when_its_reader_has_had_enough() {
    let (home, game) = (tempfile::tempdir().unwrap(), Match::new(&Plan::demo()));
    let mut demo = sonor(home.path()).args(["demo", "--json"]).stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(demo.stdout.take().unwrap()).lines();
    let said = lines.map(|line| serde_json::from_str::<Said>(&line.unwrap()).unwrap());
    let said: Vec<Said> = said.filter(|said| said.call != Call::Other).take(3).collect();
    assert!(CallScore::new(&game.truth()[..3], &said, game.size()).is_perfect(), "{said:?}");
    assert!(demo.wait().unwrap().success());
}

/// The first `seconds` of a match as a bare MJPEG file, which is taken to run at 15 frames a second.
#[cfg(feature = "opencv")]
fn film(folder: &Path, plan: Plan, seconds: impl Fn(&Match) -> f64) -> (Match, Vec<u8>) {
    let (game, mut video) = (Match::new(&Plan { fps: 15.0, ..plan }), Vec::new());
    for (picture, _) in game.frames().take_while(|&(_, time)| time <= seconds(&game)) {
        let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut video, 90);
        encoder.encode(&picture, picture.width(), picture.height(), image::ExtendedColorType::Rgb8).unwrap();
    }
    std::fs::write(folder.join("rules.toml"), sonor_report::write_rules(&game.ruleset())).unwrap();
    std::fs::write(folder.join("match.mjpeg"), &video).unwrap();
    (game, video)
}

fn referee(home: &Path, options: &[&str]) -> Run {
    Run::of(sonor(home).current_dir(home).args(["referee", "match.mjpeg"]).args(options))
}

#[cfg(feature = "opencv")]
#[test]
fn a_match_goes_by_a_size_only_if_its_photo_bore_it_out_and_says_so_once() {
    let home = tempfile::tempdir().unwrap();
    let (game, _) = film(home.path(), Plan::short(1), |game| game.truth()[0].time + 1.5);
    let times_said = || {
        let run = referee(home.path(), &[]);
        (run.out + &run.err).matches("Your corrections").count()
    };
    assert_eq!(times_said(), 0);
    let read = game.pieces_at(game.truth()[0].time)[0].diameter / game.size().length;
    for is_borne_out in [false, true] {
        let piece =
            serde_json::json!({"look": {"diameter": read}, "diameter": 0.9 * read, "is_borne_out": is_borne_out});
        let set = serde_json::json!({"version": 1, "pieces": [piece], "blemishes": [], "lines": []});
        std::fs::write(home.path().join("set.json"), set.to_string()).unwrap();
        assert_eq!(times_said(), usize::from(is_borne_out));
    }
}

#[cfg(feature = "opencv")]
#[test]
fn a_video_is_refereed_stored_and_exported_with_its_pictures() {
    let home = tempfile::tempdir().unwrap();
    let plan = Plan { fugitives: 2, mishaps: vec![sonor_sim::Mishap::TooLong], ..Plan::short(1) };
    let fault = |game: &Match| game.truth().iter().position(|said| matches!(said.call, Call::Fault { .. })).unwrap();
    let (game, video) = film(home.path(), plan, |game| game.truth()[fault(game)].time + 1.5);

    let lines = referee(home.path(), &["--json", "--rules", "rules.toml"]).json();
    let said: Vec<Said> = lines.into_iter().map(|line| serde_json::from_value(line).unwrap()).collect();
    let score = CallScore::new(game.truth(), &said, game.size());
    assert!(
        score.invented.is_empty() && score.missed.iter().all(|missed| missed.time > game.truth()[fault(&game)].time),
        "{score}"
    );
    let page = Run::of(sonor(home.path()).arg("export"));
    assert!(page.printed().contains("stepped too far") && page.out.contains("data:image/jpeg"));

    std::fs::write(home.path().join("match.mjpeg"), &video[..video.len() * 9 / 10]).unwrap();
    let cut_off = referee(home.path(), &["--rules", "rules.toml"]);
    assert!(cut_off.printed().contains("The first half begins") && cut_off.err.contains("ends early"), "{cut_off:?}");
}

#[cfg(feature = "opencv")]
#[test]
fn pictures_of_children_are_stored_and_exported_only_when_asked_for() {
    use sonor_core::{Decision, EventKind};
    use sonor_session::{Home, Session, Store};

    let home = tempfile::tempdir().unwrap();
    film(home.path(), Plan::floor_demo(), |game| game.truth()[1].time + 4.0);
    for (options, stored) in [(&[][..], false), (&["--store-pictures"], true)] {
        assert!(referee(home.path(), &[&["--rules", "rules.toml"], options].concat()).printed().contains("steps."));
        let store = Store::open(&Home::at(home.path())).unwrap();
        assert_eq!(!store.load(store.history().unwrap()[0].id).unwrap().evidence.is_empty(), stored);
    }

    // A page pictures only what might be disputed, so the players dispute a step.
    let store = Store::open(&Home::at(home.path())).unwrap();
    let game = store.load(store.history().unwrap()[0].id).unwrap();
    let step = game.events.iter().find(|event| matches!(event.kind, EventKind::Step { .. })).unwrap().id;
    Session::resume(game, Some(store)).decide(&Decision::Uphold(step)).unwrap();
    for (options, exported) in [(&[][..], false), (&["--with-pictures"], true)] {
        let page = Run::of(sonor(home.path()).arg("export").args(options));
        assert_eq!(page.printed().contains("data:image/jpeg"), exported);
    }
}

#[test]
fn a_source_that_is_no_video_says_so() {
    let home = tempfile::tempdir().unwrap();
    referee(home.path(), &[]).failed(2, "There is no file match.mjpeg");
    std::fs::write(home.path().join("match.mjpeg"), "").unwrap();
    referee(home.path(), &[]).failed(2, "is empty");
    referee(home.path(), &["--lines", "none"]).failed(2, "needs lines I, II and III");
}
