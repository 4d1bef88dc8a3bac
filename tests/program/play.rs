use std::fs;

use crate::run::Run;
use crate::sonor::sonor;

/// A whole match. In the first half, fugitive 3 reaches line I.
pub const MATCH: &str = "f3\np\nf3\np 90\nf3\np -90\nf3\nend\nstart\nf1 12,5\nend\n";
const NAMES: [&str; 2] = ["<script>Оля", "O'Neil/\"x\"; DROP TABLE matches"];

#[test]
fn a_typed_match_is_scored_listed_replayed_exported_and_deleted() {
    let home = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| Run::of(sonor(home.path()).current_dir(home.path()).args(arguments));
    run(&["export"]).failed(2, "No match has been played yet");
    let played =
        Run::typing(sonor(home.path()).args(["play", "--players"]).args(NAMES), &format!("f9\nhello\n{MATCH}"));
    assert!(played.printed().contains("<script>Оля wins, 1 to 0."));
    assert!(played.err.contains("not in the game") && played.err.contains("\"hello\" isn't understood"));

    let listed = run(&["history", "--json"]).json().remove(0);
    assert_eq!([&listed["players"], &listed["winner"]], [&serde_json::json!(NAMES), &1.into()]);
    assert!(run(&["history"]).printed().contains("<script>Оля: 1 win, 0 draws, 0 losses"));
    assert_eq!(run(&["history", "1"]).printed(), played.out);

    run(&["export", "1", "-o", "match.html"]).printed();
    let page = fs::read_to_string(home.path().join("match.html")).unwrap();
    assert!(page.contains("&lt;script&gt;Оля") && !page.contains("<script"));
    assert_eq!(run(&["export", "--json"]).json().last().unwrap()["points"], serde_json::json!([1, 0]));

    run(&["history", "1", "--delete"]).printed();
    run(&["export", "1"]).failed(2, "no such match");
}

#[test]
fn house_rules_change_the_outcome_and_stay_with_their_match() {
    let home = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str], typed: &str| Run::typing(sonor(home.path()).args(arguments), typed);
    run(&["rules", "--lines", "3/5/35", "--preset", "strict", "--save", "Бабусині/1"], "").printed();
    assert_eq!(run(&["rules", "--list"], "").printed(), "Бабусині/1\n");
    assert!(run(&["play", "--rules", "бабусині/1"], MATCH).printed().contains("wins, 2 to 1"));

    run(&["rules", "--save", "Бабусині/1"], "").printed();
    assert_eq!(
        run(&["export", "--json"], "").json()[0]["rules"]["ruling"],
        serde_json::json!({"at": [3.0, 5.0, 35.0]})
    );
    run(&["rules", "--lines", "1/20/35"], "").failed(2, "Line I must be more than 21 mm from the edge");
}

#[test]
fn the_system_language_is_followed_unless_the_settings_name_another() {
    let home = tempfile::tempdir().unwrap();
    let history = || Run::of(sonor(home.path()).env("LC_ALL", "uk_UA.UTF-8").arg("history"));
    assert!(history().printed().contains("жодного матчу"));
    fs::write(home.path().join("settings.toml"), "\u{feff}Language = English\r\ncolour = 1\r\n").unwrap();
    let run = history();
    assert!(run.printed().contains("No match") && run.err.contains("“colour”"), "{run:?}");
}

#[test]
fn a_saved_name_is_never_blank_and_no_folder_hides_it() {
    let home = tempfile::tempdir().unwrap();
    let rules = |arguments: &[&str]| Run::of(sonor(home.path()).current_dir(home.path()).arg("rules").args(arguments));
    rules(&["--save", " "]).failed(2, "give a name");
    fs::create_dir(home.path().join("Sunday")).unwrap();
    rules(&["--preset", "Small children", "--save", "Sunday"]).printed();
    assert!(rules(&["--rules", "Sunday"]).printed().contains("5 mm"));
}

#[test]
fn a_line_with_half_a_letter_in_it_does_not_end_the_match() {
    let home = tempfile::tempdir().unwrap();
    let typed = ["\u{feff}pass\r\n".as_bytes(), b"\xD0f3\n", b"undo\n", MATCH.as_bytes()].concat();
    let played = Run::typing(sonor(home.path()).arg("play"), &typed);
    assert!(played.printed().contains("Pass by") && played.out.contains("wins, 1 to 0"), "{played:?}");
    assert_eq!(played.err.matches("isn't understood").count(), 1);
}

#[test]
fn a_typed_floor_game_begins_with_lots_and_is_exported_as_one() {
    let home = tempfile::tempdir().unwrap();
    let played = Run::typing(sonor(home.path()).args(["play", "--board", "4.5x6.3m"]), "lots\npass\nf1\n");
    assert!(played.printed().contains("Fleeing: Team 1") && played.out.contains("The lots say"), "{played:?}");
    assert_eq!(Run::of(sonor(home.path()).args(["export", "--json"])).json()[0]["rules"]["game"], "floor");
}
