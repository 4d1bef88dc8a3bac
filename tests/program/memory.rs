use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use sonor_session::{Home, Store};

use crate::play::MATCH;
use crate::run::{Run, input};
use crate::sonor::sonor;

#[track_caller]
fn assert_played_and_not_saved(played: &Run, cause: &str) {
    played.failed(2, cause);
    let last_word = played.err.lines().last().unwrap();
    assert!(played.out.contains("wins, 1 to 0") && last_word.contains("The match is not saved"), "{played:?}");
}

#[test]
fn a_hundred_kills_at_random_moments_lose_no_announced_ruling() {
    let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    // Back and forth, so that the half never ends and the program is always busy storing.
    let endless = "f1\nf2 10\np\nf1 180\nf2 190\np 180\n".repeat(500);
    for _ in 0..10 {
        let (home, mut announced) = (tempfile::tempdir().unwrap(), Vec::new());
        for _ in 0..10 {
            let stored = || {
                let store = Store::open(&Home::at(home.path())).unwrap();
                store.interrupted().unwrap().map(|last| store.load(last.id).unwrap().events)
            };
            let resume = (home.path().join("matches.sqlite").exists() && stored().is_some()).then_some("--resume");
            let mut command = sonor(home.path());
            command.args(["play", "--json"]).args(resume).stdin(input(&endless)).stderr(Stdio::null());
            let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
            let (mut out, mut printed) = (BufReader::new(child.stdout.take().unwrap()), String::new());
            // With no line awaited, the kill falls while the program starts and opens the database.
            let lines = dice.random_range(0..6);
            (0..lines).for_each(|_| assert!(out.read_line(&mut printed).unwrap() > 0));
            std::thread::sleep(Duration::from_micros(dice.random_range(0..if lines == 0 { 150_000 } else { 8_000 })));
            child.kill().unwrap();
            out.read_to_string(&mut printed).unwrap();
            child.wait().unwrap();

            announced
                .extend(printed.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')).map(str::to_owned));
            let kept: Vec<String> = stored().iter().flatten().map(sonor_report::event_json).collect();
            assert_eq!(announced.iter().find(|line| !kept.contains(line)), None);
        }
        assert!(announced.len() >= 10);
    }
}

#[test]
fn a_damaged_or_newer_history_is_left_alone_and_play_goes_on() {
    let released = include_bytes!("../fixtures/matches-1.sqlite");
    // SQLite keeps the version in bytes 60 to 63, and the first table on the third page.
    let (mut newer, mut torn) = (released.to_vec(), released.to_vec());
    newer[63] = 3;
    torn[8192..12288].fill(0xA5);
    let cases =
        [(&b"no database, though long enough to pass"[..], "damaged"), (&torn, "damaged"), (&newer, "newer Sonor")];
    for (bytes, cause) in cases {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("matches.sqlite");
        fs::write(&path, bytes).unwrap();
        let played = Run::typing(sonor(home.path()).arg("play"), MATCH);
        assert_played_and_not_saved(&played, cause);
        Run::of(sonor(home.path()).arg("history")).failed(2, cause);
        assert!(fs::read(path).unwrap() == bytes);
    }
}

#[test]
fn play_goes_on_where_no_folder_can_be_made() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let played = Run::typing(sonor(&file.path().join("sonor")).arg("play"), MATCH);
    assert_played_and_not_saved(&played, "isn't being saved");
}

#[cfg(unix)]
#[test]
fn a_disk_that_takes_no_more_is_told_of_and_keeps_what_it_had() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("matches.sqlite"), include_bytes!("../fixtures/matches-1.sqlite")).unwrap();
    // No file may grow past 64 KB, which the history does in the middle of this match.
    let mut limited = std::process::Command::new("bash");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 64; exec \"$0\" play", env!("CARGO_BIN_EXE_sonor")]);
    limited.env("SONOR_HOME", home.path()).env("LC_ALL", "en_US.UTF-8").env_remove("LANGUAGE");
    let played = Run::typing(&mut limited, &("f1\np\nf1 180\np 180\n".repeat(10) + MATCH));
    assert_played_and_not_saved(&played, "isn't being saved");
    assert!(!played.err.contains("Saved as"), "{played:?}");
    assert!(Run::of(sonor(home.path()).arg("history")).printed().contains("Оля: 1 win"));
}

#[test]
fn a_second_copy_plays_its_own_match_and_leaves_the_first_alone() {
    let home = tempfile::tempdir().unwrap();
    let mut first = sonor(home.path());
    let mut first =
        first.arg("play").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut out = BufReader::new(first.stdout.take().unwrap());
    out.read_line(&mut String::new()).unwrap();

    Run::of(sonor(home.path()).args(["play", "--resume"])).failed(2, "already running");
    Run::of(sonor(home.path()).args(["history", "1", "--delete"])).failed(2, "already running");
    let second = Run::typing(sonor(home.path()).arg("play"), MATCH);
    assert!(second.printed().contains("wins") && second.err.contains("already running"));
    assert_eq!(Run::of(sonor(home.path()).args(["history", "--json"])).json().len(), 2);
    assert!(first.wait().unwrap().success());
}

#[test]
fn the_first_released_history_still_opens_with_its_pictures() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("matches.sqlite"), include_bytes!("../fixtures/matches-1.sqlite")).unwrap();
    let listed = Run::of(sonor(home.path()).arg("history"));
    assert!(listed.printed().contains("Оля: 1 win"), "{listed:?}");
    assert!(Run::of(sonor(home.path()).args(["export", "1"])).printed().contains("data:image/jpeg"));
}
