//! Nothing is lost by writing a file, and nothing leaks by quoting what was given.

use std::fs;

use crate::family::Family;
use crate::play::MATCH;

#[test]
fn no_output_replaces_a_history_or_the_settings() {
    let (family, other) = (Family::of_the_first_release(), Family::of_the_first_release());
    fs::write(family.file("settings.toml"), "theme = 'dark'").unwrap();
    fs::copy(other.file("matches.sqlite"), family.file("theirs.db")).unwrap();
    for name in ["matches.sqlite", "./MATCHES.sqlite-journal", "settings.toml", "theirs.db"] {
        let before = fs::read(family.file(name)).ok();
        for command in ["export -o", "print -o", "backup"] {
            family.run(&format!("{command} {name}")).failed(2, "not written over");
        }
        assert!(fs::read(family.file(name)).ok() == before, "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_file_whole_and_no_part_of_the_new() {
    let family = Family::of_the_first_release();
    for command in ["export -o", "print -o", "backup"] {
        fs::write(family.file("old"), "as it was").unwrap();
        let mut limited = std::process::Command::new("bash");
        let script = format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" {command} old");
        limited.args(["-c", &script, env!("CARGO_BIN_EXE_sonor")]).current_dir(family.home());
        limited.env("SONOR_HOME", family.home()).env("LC_ALL", "en_US.UTF-8").env_remove("LANGUAGE");
        crate::run::Run::of(&mut limited).failed(2, "Could not write");
        assert_eq!(fs::read_to_string(family.file("old")).unwrap(), "as it was");
        assert_eq!(fs::read_dir(family.home()).unwrap().count(), 2);
    }
}

#[cfg(unix)]
#[test]
fn pictures_are_their_owners_alone_and_a_link_stays_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let family = Family::of_the_first_release();
    fs::write(family.file("page.html"), "").unwrap();
    fs::set_permissions(family.file("page.html"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("page.html", family.file("link")).unwrap();
    symlink("matches.sqlite", family.file("trap")).unwrap();
    family.run("export -o trap").failed(2, "not written over");
    for command in ["export -o link", "backup copy"] {
        family.run(command).printed();
    }
    let mode = |name| family.file(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(["matches.sqlite", "copy", "page.html"].map(mode), [0o600, 0o600, 0o640]);
    assert!(fs::read_to_string(family.file("page.html")).unwrap().contains("<html"));
    assert!(family.run("export -o /dev/stdout").printed().contains("<html"));
}

#[test]
fn typing_that_is_no_match_fails_briefly_and_is_shown_as_text() {
    let family = Family::new();
    let escapes = format!("\u{1b}]0;title\u{7}{}\n", "x".repeat(3000));
    for (typed, cause) in [
        ("nonsense\n", "No line was understood"),
        ("f1 0\rf2 0\r", "line feed"),
        (&escapes, r"\u{1b}]0;title\u{7}xxx"),
        (&"\0".repeat(1 << 20), "over 4096 bytes"),
    ] {
        let played = family.typing("play", typed);
        played.failed(2, cause);
        assert!(played.err.len() < 600 && !played.err.contains(['\u{1b}', '\r', '\0']), "{played:?}");
    }
    family.typing("play", &format!("nonsense\n{MATCH}")).printed();
}

#[test]
fn no_command_prints_a_password_or_an_escape_that_it_was_given() {
    let family = Family::new();
    for given in ["http://u:SECRET@camera.invalid/v.jpg", "u:SECRET@camera.invalid/v", "\u{1b}[2J\u{7}"] {
        for command in ["measure", "import", "lens", "rules --rules", "history", "cameras", "referee"] {
            // That one would be called.
            if !(command == "referee" && given.starts_with("http")) {
                let run = family.run(&format!("{command} {given}"));
                assert!(
                    run.status == Some(2) && !run.err.contains("SECRET") && !run.err.contains(['\u{1b}', '\u{7}']),
                    "{run:?}"
                );
            }
        }
    }
}

#[test]
fn a_cameras_password_is_taken_from_the_environment() {
    use std::io::{BufRead, BufReader, Write};

    let (family, camera) = (Family::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let address = format!("http://mum@{}/video", camera.local_addr().unwrap());
    let heard = std::thread::spawn(move || {
        let answer = |mut socket: std::net::TcpStream| {
            let head =
                BufReader::new(&socket).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
            socket.write_all(b"HTTP/1.1 401 No\r\nWWW-Authenticate: Basic realm=\"a\"\r\n\r\n").unwrap();
            head
        };
        camera.incoming().flatten().take(2).map(answer).collect::<Vec<String>>()
    });
    let mut command = crate::sonor::sonor(family.home());
    crate::run::Run::of(command.args(["referee", &address]).env("SONOR_CAMERA_PASSWORD", "se#ret"))
        .failed(2, "password");
    assert!(heard.join().unwrap()[1].contains("Basic bXVtOnNlI3JldA=="));
}
