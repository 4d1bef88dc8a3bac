use std::fs;

use sonor_camera::{CameraError, PageWords};
use sonor_report::{Language, Words};

use crate::sonor::sonor;

fn printed(command: &mut std::process::Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn cameras_are_listed_and_the_phone_is_offered() {
    let home = tempfile::tempdir().unwrap();
    assert!(printed(sonor(home.path()).arg("cameras")).contains("sonor referee phone"));
    let listed: Vec<serde_json::Value> =
        serde_json::from_str(&printed(sonor(home.path()).args(["cameras", "--json"]))).unwrap();
    assert_eq!(listed.len(), sonor_camera::webcams().unwrap().len());
}

#[test]
fn the_doctor_finds_a_damaged_history_and_names_no_home_folder() {
    let home = tempfile::tempdir().unwrap();
    let examine = || printed(sonor(&home.path().join("sonor")).env("HOME", home.path()).arg("doctor"));
    let report = examine();
    for line in ["Camera", "Phone: ", "Sound: ", "PROBLEM Display: none", "ok      Storage: ~/sonor"] {
        assert!(report.contains(line), "{report}");
    }
    fs::write(home.path().join("sonor/matches.sqlite"), "not a database, though long enough to pass for one").unwrap();
    let report = examine();
    assert!(report.contains("PROBLEM Storage") && !report.contains(home.path().to_str().unwrap()), "{report}");
}

#[test]
fn the_manual_and_the_completions_know_the_commands() {
    let share = tempfile::tempdir().unwrap();
    printed(sonor(share.path()).arg("manual").arg(share.path()));
    for file in ["man/man1/sonor-referee.1", "bash-completion/completions/sonor", "zsh/vendor-completions/_sonor"] {
        assert!(fs::read_to_string(share.path().join(file)).unwrap().contains("listen"), "{file}");
    }
}

#[test]
fn every_cause_has_its_message_in_every_language() {
    for words in Language::all().into_iter().map(Words::new) {
        assert!(CameraError::CODES.iter().all(|code| words.has(&format!("camera-{code}"))));
        PageWords::new("", "", |key| if words.has(key) { words.get(key) } else { panic!("{key}") });
    }
}

#[cfg(all(unix, feature = "opencv"))]
#[test]
fn a_file_that_is_no_video_gets_one_line_and_none_from_ffmpeg() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("match.mp4");
    fs::write(&path, b"\0\0\0\x10ftypisom\0\0\0\0\0\0\xFF\xFFmdat cut off here").unwrap();
    let output = sonor(home.path()).env_remove("OPENCV_FFMPEG_LOGLEVEL").arg("referee").arg(path).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && said.lines().count() == 1 && said.contains("cut off"), "{said}");
    assert!(output.stdout.is_empty());
}
