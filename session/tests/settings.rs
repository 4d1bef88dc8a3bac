//! The settings file, as released and as people edit it.
#![cfg(test)]

use std::fs;

use sonor_core::Game;
use sonor_session::{Home, Settings, SettingsFile, SettingsProblem, Theme};
use tempfile::TempDir;

const RELEASED: &str = include_str!("fixtures/settings-1.toml");

fn file(contents: impl AsRef<[u8]>) -> (TempDir, SettingsFile) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), contents).unwrap();
    let file = SettingsFile::new(&Home::at(folder.path()));
    (folder, file)
}

fn text(folder: &TempDir) -> String {
    fs::read_to_string(folder.path().join("settings.toml")).unwrap()
}

#[test]
fn the_first_version_is_read_and_written_back_the_same() {
    let (settings, problems) = file(RELEASED).1.load();
    assert_eq!(problems, []);
    assert_eq!((settings.theme, settings.game, settings.sounds), (Theme::Dark, Game::Floor, false));
    assert_eq!(settings.players, ["Оля", "<Taras> \"T\""]);
    let (folder, empty) = file("");
    empty.save(&Settings::default(), &settings).unwrap();
    assert_eq!(text(&folder), RELEASED);
}

#[test]
fn it_means_the_same_however_it_was_saved_or_typed() {
    let clean = file(RELEASED).1.load();
    let utf16: Vec<u8> = format!("\u{feff}{RELEASED}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let edits = [
        ("\n", "\r\n"),
        ("version", "\u{feff}version"),
        ("theme = \"dark\"", "Theme = Dark"),
        ("\"uk\"", "“Українська”"),
        ("sounds = false", "sounds = off"),
        ("learners_aid = true", "learners-aid = \"Yes\""),
    ];
    for contents in edits.map(|(from, to)| RELEASED.replace(from, to).into_bytes()).into_iter().chain([utf16]) {
        assert_eq!(file(&contents).1.load(), clean, "{}", String::from_utf8_lossy(&contents));
    }
}

#[test]
fn saving_keeps_comments_and_unknown_keys() {
    let (folder, file) = file("# Mum's\ntheme = \"dark\" # at night\nvolume = 3\n");
    let (old, problems) = file.load();
    assert_eq!(problems, [SettingsProblem::Key("volume".into())]);
    file.save(&old, &Settings { theme: Theme::Light, ..old.clone() }).unwrap();
    assert!(text(&folder).starts_with("# Mum's\ntheme = \"light\" # at night\nvolume = 3\n"));
}

#[test]
fn a_broken_or_newer_file_is_used_as_far_as_it_goes_and_never_overwritten() {
    for (from, to, problem) in [
        ("speech = true", "speech [true", SettingsProblem::Line(5)),
        ("version = 1", "version = 2", SettingsProblem::Newer),
    ] {
        let contents = RELEASED.replace(from, to);
        let (folder, file) = file(&contents);
        let (settings, problems) = file.load();
        assert_eq!((settings.theme, problems), (Theme::Dark, vec![problem.clone()]));
        assert_eq!(file.save(&settings, &Settings::default()), Err(problem));
        assert_eq!(text(&folder), contents);
    }
}
