//! Whatever is typed, the window, the page, the JSON and the history tell one score.

use std::sync::Arc;

use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use sonor_camera::{CameraError, Cause, Origin, Source, WebcamInfo};
use sonor_gui::{App, Chosen, Devices, Launch};
use sonor_session::Home;

use crate::family::Family;

const GAMES: u64 = 20;

/// One line, such as players type in a game whose lines are a step or two apart.
fn any_line(dice: &mut ChaCha8Rng) -> String {
    let (piece, ruling, angle) = (dice.random_range(1..=2), dice.random_range(0..30), dice.random_range(-60..60));
    let (x, y) = (dice.random_range(2..28), dice.random_range(1..12));
    let choices = [
        (format!("f{piece} {angle}"), 8),
        (format!("p {angle}"), 2),
        (format!("move f{piece} {x} {y}"), 2),
        (format!("move p {x} {y}"), 1),
        (format!("overrule {ruling}"), 6),
        (format!("uphold {ruling}"), 3),
        (format!("caught f{piece}"), 1),
        (format!("line f{piece} {}", y % 3 + 1), 1),
        (format!("remove f{piece}"), 1),
        (format!("add f {x} {y}"), 1),
        (format!("values {piece} {}", 3 - piece), 1),
        ("undo".into(), 5),
        ("pass".into(), 1),
        ("swap".into(), 1),
        ("end".into(), 2),
        ("start".into(), 3),
    ];
    choices.choose_weighted(dice, |choice| choice.1).unwrap().0.clone()
}

/// Plays in two sittings, and overrules something afterwards.
fn play(seed: u64) -> Family {
    let (family, mut dice) = (Family::new(), ChaCha8Rng::seed_from_u64(seed));
    let rules = format!("fugitives = 2\nlines = '3.5/5.5/9'\nvalued = {}", seed.is_multiple_of(3));
    std::fs::write(family.file("rules.toml"), rules).unwrap();
    std::fs::write(family.file("settings.toml"), "language = 'en'").unwrap();
    for (command, first) in [("play --rules rules.toml --players Ann Bob", "f1"), ("play --resume", "pass")] {
        let lines: Vec<String> = (0..25).map(|_| any_line(&mut dice)).collect();
        family.typing(command, &format!("{first}\n{}\n", lines.join("\n")));
    }
    family.run(&format!("history 1 --overrule {}", dice.random_range(1..30)));
    family
}

struct NoDevices;

impl Devices for NoDevices {
    fn webcams(&self) -> Result<Vec<WebcamInfo>, CameraError> {
        Ok(Vec::new())
    }

    fn open(&self, origin: &Origin) -> Result<Box<dyn Source>, CameraError> {
        Err(CameraError::new(Cause::NoCamera, origin))
    }

    fn addresses(&self) -> Vec<std::net::SocketAddr> {
        Vec::new()
    }

    fn choose_file(&self, _: &str) -> Box<dyn FnOnce() -> Chosen + Send> {
        Box::new(|| Chosen::Nothing)
    }

    fn has_desktop(&self) -> bool {
        false
    }
}

/// Opens the latest match in the window, by way of its line in the history, and reads the scoreboard.
fn assert_the_window_shows(family: &Family, line: &str, points: [u64; 2]) {
    let home = Home::at(family.home());
    let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| {
        app.get_or_insert_with(|| {
            App::new(ui, home.clone(), sonor_gui::Host::new(ui, Arc::new(NoDevices)), Launch::Home)
        })
        .show(ui);
    };
    let mut window = Harness::builder().with_size([1100.0, 700.0]).build_ui_state(frame, None);
    window.run_steps(3);
    window.get_by_label("History").click();
    window.run_steps(3);
    assert!(window.query_all_by_label(line).next().is_some(), "{line}");
    window.get_all_by_label("Replay").next().unwrap().click();
    window.run_steps(3);
    for (name, points) in ["Ann", "Bob"].into_iter().zip(points) {
        window.get_by_label(&format!("{name}: {points} point{}", if points == 1 { "" } else { "s" }));
    }
}

#[test]
fn the_window_the_page_the_json_and_the_history_agree() {
    let (mut finished, mut corrected) = (0, 0);
    for seed in 0..GAMES {
        let family = play(seed);
        for (age, listed) in family.history().iter().enumerate() {
            let (number, about) = (&listed["match"], format!("seed {seed}: {listed}"));
            let exported = family.run(&format!("export {number} --json")).json();
            let (heading, events) = exported.split_first().unwrap();
            let is_counted = |line: &&Value| !heading["set_aside"].as_array().unwrap().contains(&line["id"]);
            let counted =
                |name: &'static str| events.iter().filter(is_counted).filter(move |line| line["event"] == name);

            let in_half = |half: u8| {
                counted("line").filter(|line| line["half"] == half).map(|line| line["points"].as_u64().unwrap()).sum()
            };
            let by_half: [u64; 2] = [1, 2].map(in_half);
            assert_eq!(heading["points"], json!(by_half), "{about}");
            let is_over = listed["finished"] == true;
            let (ends, results): (Vec<_>, Vec<_>) = (counted("half_end").collect(), counted("result").collect());
            assert!(ends.iter().all(|end| end["points"] == by_half[usize::from(end["half"] == 2)]), "{about}");
            assert_eq!((ends.len() == 2, results.len()), (is_over, usize::from(is_over)), "{about}");
            assert!(results.iter().all(|result| result["points"] == heading["points"]), "{about}");

            let points = if heading["fugitives"][0] == "Ann" { by_half } else { [by_half[1], by_half[0]] };
            assert_eq!(listed["points"], json!(points), "{about}");
            let line = format!("Ann ({}) – Bob ({})", points[0], points[1]);
            assert_eq!(family.run(&format!("history {number}")).printed().lines().last(), Some(&*line), "{about}");

            let page = family.run(&format!("export {number}")).out;
            let shown = page
                .split(r#"<p class="points">"#)
                .skip(1)
                .map(|rest| rest.split('<').next().unwrap().parse().unwrap());
            assert_eq!(shown.collect::<Vec<u64>>(), points, "{about}");
            let unstruck = page.split("<li>").skip(1).filter(|entry| !entry.contains("<s>"));
            assert_eq!(unstruck.count(), events.iter().filter(is_counted).count(), "{about}");
            assert_eq!(page.contains("wasn't finished"), !is_over, "{about}");

            if age == 0 {
                assert_the_window_shows(&family, &line, points);
            }
            finished += usize::from(is_over);
            corrected += ends.iter().filter(|end| end.get("cause").is_some()).count();
        }
        // And so does a history that has only the export to go by.
        let copy = Family::new();
        family.run("export -o last.html").printed();
        copy.import(&family.file("last.html")).printed();
        assert_eq!(copy.history()[0]["points"], family.history()[0]["points"], "seed {seed}");
    }
    assert!(finished >= 5 && corrected >= 2, "the games are too tame: {finished} finished, {corrected} corrected");
}
