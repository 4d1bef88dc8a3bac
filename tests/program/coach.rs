use serde_json::{Value, json};
use sonor_sim::{Still, Tier};

use crate::run::Run;
use crate::sonor::sonor;

fn fugitive(number: u8, x: f64, y: f64) -> Value {
    json!({"kind": "fugitive", "number": number, "x": x, "y": y, "diameter": 2})
}

fn position(fugitives: &[Value]) -> String {
    json!({"pieces": ([fugitives, &[json!({"kind": "pursuer", "x": 15, "y": 30})]].concat())}).to_string()
}

#[test]
fn a_position_in_json_gets_its_steps_and_an_impossible_one_its_reason() {
    let home = tempfile::tempdir().unwrap();
    let advise =
        |options: &[&str], text: &str| Run::typing(sonor(home.path()).args(["advise", "-"]).args(options), text);
    let two = position(&[fugitive(4, 15.0, 36.0), fugitive(2, 3.0, 3.0)]);
    let advice = advise(&["--json", "--turn", "pursuer"], &two).json().remove(0);
    assert_eq!(advice["reason"], "The pursuer can catch fugitive 4 now.");
    assert!(advice["steps"][0]["to"][1].as_f64() > Some(33.0) && advice["expected_points"].as_f64() >= Some(2.0));
    assert!(advise(&["--level", "Medium"], &two).printed().contains("Fugitive 4 can get home with this step."));

    for (text, cause) in [
        (position(&[]), "no fugitive"),
        (position(&[fugitive(1, 5.0, 5.0), fugitive(2, 5.5, 5.0)]), "Fugitive 1 and fugitive 2 overlap"),
        (position(&[fugitive(1, 5.0, 5.0), fugitive(1, 9.0, 5.0)]), "Fugitive 1 is there twice"),
        (position(&[fugitive(1, 50.0, 5.0)]), "Fugitive 1 is not on the board"),
        (position(&[fugitive(1, 5.0, 40.0)]), "home or caught"),
        (r#"{"pieces": [{"kind": "fugitive", "x": 1}]}"#.into(), "missing field `y`"),
        (r#"{"pieces": [], "board": {"lines": [[9, 9], [8, 18], [38, 38]]}}"#.into(), "order"),
        (" ".repeat(2_000_000), "1000 KB at most"),
    ] {
        advise(&[], &text).failed(2, cause);
    }
    advise(&["--board", "450x630"], &two).failed(2, "only the table game");
    advise(&["--level", "hard"], &two).failed(2, "beginner, easy, medium and strong");
}

#[test]
fn a_photo_gets_a_step_for_the_pursuer_that_stands_in_it() {
    let (home, still) = (tempfile::tempdir().unwrap(), Still::new(1, Tier::Plain, (960, 540)));
    still.picture.save(home.path().join("photo.png")).unwrap();
    let arguments = ["advise", "photo.png", "--json", "--turn", "pursuer", "--level", "medium"];
    let advice = Run::of(sonor(home.path()).current_dir(home.path()).args(arguments)).json().remove(0);
    let to: sonor_core::Point = serde_json::from_value(advice["steps"][0]["to"].clone()).unwrap();
    let pursuer = still.pieces.iter().find(|piece| piece.side == sonor_core::Side::Pursuer).unwrap();
    assert!((to.distance(pursuer.centre) - pursuer.diameter).abs() < 0.2);
}

#[test]
fn a_stored_match_is_advised_on_and_reviewed() {
    let home = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str], typed: &str| Run::typing(sonor(home.path()).args(arguments), typed);
    run(&["review"], "").failed(2, "No match has been played yet");
    // In its sixth turn the pursuer has fugitive 3 in reach, and turns back.
    let turn = |pursuer| format!("f1\nf2\nf3\nf4\nf5\n{pursuer}\n");
    run(&["play", "--players", "Olia", "Taras"], &(turn("p").repeat(5) + &turn("p 180"))).printed();
    assert_eq!(run(&["advise", "1", "--json", "--level", "easy"], "").json()[0]["steps"].as_array().unwrap().len(), 5);

    let review = run(&["review", "1", "--json"], "").json().remove(0);
    let moments = review["moments"].as_array().unwrap();
    let slip = moments.iter().find(|moment| moment["player"] == 2 && moment["turn"] == 6).unwrap();
    assert!(run(&["review", "1"], "").printed().contains("Taras, half 1, turn 6"));
    let page = run(&["export", "1"], "").printed().to_owned();
    assert!(page.contains("Taras, half 1, turn 6") && page.contains(r#"class="graph""#));
    let again = run(&["advise", "1", "--before", &slip["event"].to_string(), "--level", "easy"], "");
    assert!(again.printed().starts_with("The pursuer catches fugitive 3."));
}

#[test]
fn a_typed_match_against_the_computer_keeps_its_level_through_resuming_export_and_import() {
    let [home, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let run = |arguments: &[&str], typed: &str| Run::typing(sonor(home.path()).args(arguments), typed);
    let first = run(&["play", "--computer", "easy", "--name", "Olia"], "p\nhint\nf1\npass\n");
    assert!(first.printed().contains("Olia took a hint.") && first.out.contains("The pursuer steps."));
    assert!(first.err.contains("the computer's to play") && first.err.contains("Fugitive 5 goes"));
    // Left alone, the computer's fugitives all get home.
    let rest = run(&["play", "--resume"], &format!("end\nstart\n{}", "pass\n".repeat(40)));
    assert!(rest.printed().contains("Computer (easy) wins"), "{rest:?}");
    assert!(run(&["history"], "").printed().contains("Computer (easy)"));

    let page = other.path().join("match.html");
    std::fs::write(&page, run(&["export"], "").printed()).unwrap();
    assert!(std::fs::read_to_string(&page).unwrap().contains("Where the match turned"));
    Run::of(sonor(other.path()).arg("import").arg(&page)).printed();
    let listed = Run::of(sonor(other.path()).args(["history", "--json"])).json().remove(0);
    assert_eq!(listed["computer"], json!({"level": "easy", "player": 2}));
    run(&["play", "--computer", "easy", "--board", "450x630"], "").failed(2, "only the table game");
}
