//! The settings file, as released and as people edit it.
#![cfg(test)]

use std::fs;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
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

#[test]
fn a_setting_that_is_there_in_two_spellings_can_still_be_changed() {
    let (_folder, file) = file(format!("{RELEASED}Theme = \"dark\"\n"));
    let (old, _) = file.load();
    file.save(&old, &Settings { theme: Theme::Light, ..old.clone() }).unwrap();
    assert_eq!(file.load().0.theme, Theme::Light);
}

#[test]
fn marks_that_are_nowhere_near_the_picture_are_named_and_ignored() {
    let (settings, problems) = file(RELEASED.replace("0.25", "1e300")).1.load();
    assert_eq!((settings.placement, problems), (None, vec![SettingsProblem::Key("placed_by_hand".into())]));
}

/// A line of the released file, or one such as careless editing leaves.
fn any_line() -> impl Strategy<Value = String> {
    const KEY: &str = "(version|[tT]heme|language|learners[ _-]aid|players|camera|placed_by_hand|corners|lines|x)";
    const VALUE: &str = r#"("dark"|Light|“uk”|yes|true|[0-2]|nan|\[\]|\["a", 7\]|\{\}|\[\[0, 1\]\]|"""|\PC{0,5})"#;
    let like = |pattern: String| proptest::string::string_regex(&pattern).unwrap();
    prop_oneof![
        5 => select(RELEASED.lines().map(str::to_owned).collect::<Vec<_>>()),
        5 => like(format!(r"{KEY}(\.{KEY})? ?= ?{VALUE}( # note)?")),
        1 => like(format!(r"\[{KEY}\]|\[\[{KEY}\]\]")),
        1 => like(".{0,8}".into()),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_the_file_holds_a_change_is_either_kept_or_refused_without_harm(
        lines in proptest::collection::vec(any_line(), 0..6),
        name in r"[\PC\t\r\n]{0,6}",
    ) {
        let (contents, released) = (lines.join("\n"), file(RELEASED).1.load().0);
        let (folder, file) = file(&contents);
        let (old, _) = file.load();
        let new = Settings { players: [name.trim().into(), "Taras".into()], ..released };
        if file.save(&old, &new).is_ok() {
            prop_assert_eq!(file.load().0, new, "{}", text(&folder));
        } else {
            prop_assert_eq!(text(&folder), contents);
        }
    }
}
