//! Backing up, and importing.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::family::Family;
use crate::play::MATCH;

fn without_numbers(mut history: Vec<Value>) -> Vec<Value> {
    for listed in &mut history {
        listed["match"] = Value::Null;
    }
    history
}

#[test]
fn a_backup_restores_everything_but_the_cameras_password() {
    let (old, new) = (Family::of_the_first_release(), Family::new());
    // Two matches that are alike in everything, down to the second.
    (0..2).for_each(|_| drop(old.typing("play --players Ann Bob", MATCH)));
    old.sql("UPDATE matches SET started = 1800000000 WHERE uid IS NOT NULL");
    old.run("rules --preset strict --save Бабусині/1").printed();
    fs::write(old.file("settings.toml"), "theme = 'dark'\ncamera = 'rtsp://mum:SECRET@127.0.0.1/'").unwrap();
    let set = include_str!("../../session/tests/fixtures/set-1.json");
    fs::write(old.file("set.json"), set).unwrap();
    old.run("backup all").printed();

    new.import(&old.file("all")).printed();
    assert_eq!(new.history(), old.history());
    assert_eq!(fs::read_to_string(new.file("set.json")).unwrap(), set);
    for command in ["export 1", "rules --rules Бабусині/1"] {
        assert!(new.run(command).printed() == old.run(command).printed(), "{command}");
    }
    let settings = fs::read_to_string(new.file("settings.toml")).unwrap();
    assert!(settings.contains("dark") && !settings.contains("SECRET"));
}

#[test]
fn no_match_comes_twice_whichever_files_are_imported_in_whichever_order() {
    let old = Family::of_the_first_release();
    old.typing("play --players Ann Bob", MATCH).printed();
    for command in ["backup all", "export -o new.jsonl", "export -o new.html", "export 1 -o first.jsonl"] {
        old.run(command).printed();
    }
    // As the first release exported it.
    let lines = fs::read_to_string(old.file("first.jsonl")).unwrap();
    let (heading, events) = lines.split_once('\n').unwrap();
    let mut heading: Value = serde_json::from_str(heading).unwrap();
    heading.as_object_mut().unwrap().remove("identity").unwrap();
    fs::write(old.file("released.jsonl"), format!("{heading}\n{events}")).unwrap();

    let mut files = ["all", "matches.sqlite", "new.jsonl", "new.html", "first.jsonl", "released.jsonl"];
    for _ in 0..2 {
        let new = Family::new();
        for name in files.iter().chain(&files) {
            new.import(&old.file(name)).printed();
        }
        let scores = |family: &Family| -> Vec<_> {
            family
                .history()
                .iter()
                .map(|it| [it["players"].clone(), it["points"].clone(), it["played"].clone()])
                .collect()
        };
        assert_eq!(scores(&new), scores(&old));
        assert!(new.history().iter().any(|it| new.run(&format!("export {}", it["match"])).out.contains("data:image")));
        files.reverse();
    }
    let before = old.history();
    for name in files {
        assert!(old.import(&old.file(name)).printed().contains("added: 0"));
    }
    assert_eq!(old.history(), before);
}

#[test]
fn what_was_played_on_or_renamed_elsewhere_comes_back_and_an_older_copy_undoes_nothing() {
    let (here, there) = (Family::new(), Family::new());
    here.typing("play --players Ann Bob", "f3\n").printed();
    here.run("backup early").printed();
    there.import(&here.file("early")).printed();
    there.typing("play --resume 1", MATCH.strip_prefix("f3\n").unwrap()).printed();
    there.run("history 1 --players Anna Bob").printed();
    assert!(here.import(&there.file("matches.sqlite")).printed().contains("up to date: 1"));
    here.import(&here.file("early")).printed();
    assert_eq!(without_numbers(here.history()), without_numbers(there.history()));

    here.run("history 1 --uphold 1").printed();
    there.run("history 1 --overrule 1").printed();
    assert!(here.import(&there.file("matches.sqlite")).printed().contains("stay as they are here: 1."));
    assert_eq!(here.history().len(), 1);
}

#[test]
fn the_released_backup_and_export_are_imported_with_their_scores() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for (fixture, listed) in [
        ("tests/fixtures/backup-2.backup", "Оля: 1 win"),
        ("report/tests/fixtures/match-v1.jsonl", "2026-01-02 18:30  Anna (3) – Богдан (1)"),
    ] {
        let family = Family::new();
        family.import(&root.join(fixture)).printed();
        assert!(family.run("history").printed().contains(listed), "{fixture}");
    }
}

#[test]
fn a_damaged_or_newer_file_is_refused_with_nothing_changed() {
    let (here, there) = (Family::of_the_first_release(), Family::new());
    (0..3).for_each(|_| drop(there.typing("play", MATCH)));
    there.run("backup all").printed();
    let (backup, history) = (fs::read(there.file("all")).unwrap(), fs::read(there.file("matches.sqlite")).unwrap());
    let after = |sql| {
        fs::write(there.file("matches.sqlite"), &history).unwrap();
        there.sql(sql);
        fs::read(there.file("matches.sqlite")).unwrap()
    };
    let mut flipped = backup.clone();
    flipped[backup.len() / 2] ^= 1;
    let before = fs::read(here.file("matches.sqlite")).unwrap();
    for (bytes, cause) in [
        (backup[..backup.len() - 5].to_vec(), "damaged"),
        (flipped, "damaged"),
        (history[..history.len() - 4096].to_vec(), "damaged"),
        (after("UPDATE events SET json = '{' WHERE match_id = 3 AND id = 2"), "damaged"),
        (after("ALTER TABLE events RENAME TO kept; CREATE VIEW events AS SELECT * FROM kept"), "damaged"),
        (after("PRAGMA user_version = 3"), "newer Sonor"),
        (b"shopping list".to_vec(), "no matches in it"),
        (Vec::new(), "no matches in it"),
    ] {
        fs::write(there.file("given"), bytes).unwrap();
        here.import(&there.file("given")).failed(2, cause);
        assert!(fs::read(here.file("matches.sqlite")).unwrap() == before, "{cause}");
    }
}
