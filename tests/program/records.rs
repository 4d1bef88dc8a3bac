//! The history: resumed, overruled and renamed, and never hidden by one damaged match.

use serde_json::json;

use crate::family::Family;
use crate::play::MATCH;

#[test]
fn any_unfinished_match_is_resumed_by_its_number() {
    let family = Family::new();
    for typed in ["f1\n", "f1\n", MATCH] {
        family.typing("play", typed).printed();
    }
    family.run("play --resume").failed(2, "Unfinished: 2, 1.");
    family.run("play --resume 3").failed(2, "is finished");
    family.typing("play --resume 1", "f2\n").printed();
    let steps = |number| family.run(&format!("export {number} --json")).out.matches(r#""event":"step""#).count();
    assert_eq!([1, 2].map(steps), [2, 1]);
    family.run("referee --resume missing.mp4").failed(2, "There is no file missing.mp4");
}

#[test]
fn a_damaged_match_is_named_and_the_others_are_not_affected() {
    for damage in ["UPDATE matches SET rules = '{x' WHERE id = 2", "UPDATE events SET json = x'ff' WHERE match_id = 2"]
    {
        let family = Family::new();
        (0..3).for_each(|_| drop(family.typing("play", MATCH)));
        family.run("backup whole").printed();
        family.sql(damage);
        family.run("history 2").failed(2, "Match 2 is damaged");
        assert!(family.history().len() >= 2 && family.run("export").printed().contains("wins"));
        let backup = family.run("backup rest");
        assert!(backup.status == Some(0) && backup.err.contains("Match 2 is") && backup.err.contains("2 matches are"));

        family.import(&family.file("whole")).printed();
        let whole = |listed: &&serde_json::Value| family.run(&format!("history {}", listed["match"])).status == Some(0);
        assert_eq!((family.history().len(), family.history().iter().filter(whole).count()), (3, 3));
    }
}

#[test]
fn a_stored_match_is_overruled_and_renamed_and_the_standings_follow() {
    let family = Family::new();
    let said = family.typing("play --json --players Ann Bob", MATCH).json();
    let point = &said.iter().find(|line| line["event"] == "line").unwrap()["id"];
    let stands = |record: &str| assert!(family.run("history").printed().contains(record), "{record}");
    stands("Ann: 1 win, 0 draws");
    assert!(family.run(&format!("history 1 --overrule {point}")).printed().contains("It is a draw"));
    stands("Ann: 0 wins, 1 draw");
    assert!(family.run("history 1").printed().contains("1 point. (no longer counts)"));
    family.run(&format!("history 1 --uphold {point}")).printed();
    family.run("history 1 --players Оля Bob").printed();
    stands("Оля: 1 win");
    family.run("history 1 --overrule 0").failed(2, "no longer stands");
    for command in ["history 1 --players", "play --players"] {
        family.run(&format!("{command} Оля оля")).failed(2, "Both sides are called");
    }
}

#[test]
fn a_match_stays_finished_when_its_last_capture_is_overruled() {
    let family = Family::new();
    std::fs::write(family.file("one.toml"), "fugitives = 1").unwrap();
    let said = family.typing("play --json --rules one.toml", "f1\nend\nstart\nf1\ncaught f1\n").json();
    let capture = &said.iter().find(|line| line["event"] == "capture").unwrap()["id"];
    assert_eq!(family.history()[0]["winner"], 1);
    family.run(&format!("history 1 --overrule {capture}")).printed();
    assert_eq!([&family.history()[0]["finished"], &family.history()[0]["winner"]], [&json!(true), &json!(null)]);
}

#[test]
fn a_refused_line_has_its_line_of_json() {
    let said =
        Family::new().typing("play --json", "f1 180\nf2 to 3 1\npass\nf2 to 3 1\npass\nf2 to 3 1\nwhat\n").json();
    let reasons: Vec<_> = said.iter().filter(|line| line["event"] == "refused").map(|line| &line["reason"]).collect();
    assert_eq!(reasons, ["off_board", "occupied", "not_understood"]);
}

#[test]
fn saving_rules_in_the_place_of_others_says_so() {
    let family = Family::new();
    assert_eq!(family.run("rules --save Sunday").err, "");
    assert!(
        family
            .run("rules --save sunday --preset strict")
            .err
            .contains("replace the other rules that were saved as “Sunday”")
    );
}

#[test]
fn a_demo_counts_in_nobodys_standings() {
    let family = Family::new();
    family.typing("play --players Ann Bob", MATCH).printed();
    family.sql("UPDATE matches SET medium = 'demo'");
    assert!(!family.run("history").printed().contains("1 win"));
}

#[test]
fn every_released_history_opens_with_the_same_scores_before_and_after_a_change() {
    for fixture in [&include_bytes!("../fixtures/matches-1.sqlite")[..], include_bytes!("../fixtures/matches-2.sqlite")]
    {
        let family = Family::new();
        std::fs::write(family.file("matches.sqlite"), fixture).unwrap();
        let (listed, exported) = (family.history(), family.run("export 1 --json").json());
        assert!(std::fs::read(family.file("matches.sqlite")).unwrap() == fixture);
        assert_eq!(listed.last().unwrap()["points"], exported[0]["points"]);
        family.typing("play", MATCH).printed();
        assert_eq!(family.history().iter().filter(|now| listed.contains(now)).count(), listed.len());
        assert_eq!(family.run("export 1 --json").json(), exported);
    }
}
