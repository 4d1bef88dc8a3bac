use std::fs;
use std::path::Path;

use sonor_camera::{Cause, Feed, Origin, is_photo};
use tempfile::TempDir;

use crate::{card, is_card, run};

struct Played {
    times: Vec<f64>,
    size: (u32, u32),
    all_upright: bool,
    early: bool,
}

/// Makes `name` from the card with these FFmpeg options.
fn film(size: (u32, u32), rate: u32, options: &str, name: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    card(size.0, size.1).save(folder.path().join("card.png")).unwrap();
    run(
        folder.path(),
        &format!("ffmpeg -nostdin -framerate {rate} -loop 1 -i card.png -pix_fmt yuv420p {options} {name}"),
    );
    folder
}

fn play(path: &Path) -> Played {
    let mut source = Origin::File(path.into()).open().unwrap();
    assert!(!source.is_live() && !is_photo(path));
    let mut played = Played { times: Vec::new(), size: (0, 0), all_upright: true, early: false };
    loop {
        match source.poll().unwrap() {
            Feed::Frame(frame) => {
                assert!(played.times.last().is_none_or(|&last| last < frame.time));
                played.times.push(frame.time);
                played.size = frame.image.dimensions();
                played.all_upright &= is_card(&frame.image);
                source.recycle(frame.image);
            }
            Feed::Ended { early } => return Played { early, ..played },
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn every_container_and_rate_plays_at_15_frames_a_second_at_most() {
    let cases = [
        (15, "", "a.mp4", 60),
        (60, "", "a.mov", 60),
        (10, "-c:v libvpx", "a.webm", 40),
        (30, "-c:v libvpx -live 1", "live.webm", 60),
        (30, "-movflags frag_keyframe+empty_moov", "fragments.mp4", 60),
        (24, "-c:v mjpeg -pix_fmt yuvj420p", "a.avi", 60),
        // Bare JPEGs have no timestamps, and count as 15 a second.
        (15, "-pix_fmt yuvj420p", "a.mjpeg", 60),
    ];
    for (rate, options, name, frames) in cases {
        let played = play(&film((96, 64), rate, &format!("-t 4 {options}"), name).path().join(name));
        assert!(played.all_upright && !played.early, "{name}");
        assert_eq!(played.times.len(), frames, "{name}");
        assert!((3.85..4.0).contains(played.times.last().unwrap()), "{name}: {:?}", played.times);
    }
}

#[test]
fn time_comes_from_timestamps_where_the_rate_varies() {
    for name in ["a.mp4", "a.mkv"] {
        let folder = film((96, 64), 10, r"-t 12 -vf select=lt(n\,3)+not(mod(n\,25))+gt(n\,75) -vsync vfr", name);
        let played = play(&folder.path().join(name));
        let tenths: Vec<_> = played.times.iter().map(|time| (time * 10.0).round() as u32).collect();
        assert_eq!((&tenths[..7], played.early), ([0, 1, 2, 25, 50, 75, 76].as_slice(), false), "{name}");
    }
}

#[test]
fn a_rotation_tag_is_followed() {
    // The tag's angle is anticlockwise.
    for (stored, angle) in [("transpose=clock", 90u16), ("transpose=cclock", 270), ("hflip,vflip", 180)] {
        let folder = film((64, 96), 10, &format!("-t 1 -vf {stored}"), "a.mp4");
        let path = folder.path().join("a.mp4");
        let mut bytes = fs::read(&path).unwrap();
        let matrix = bytes.windows(4).rposition(|name| name == b"tkhd").unwrap() + 44;
        let (sin, cos) = f64::from(angle).to_radians().sin_cos();
        for (cell, value) in [(0, cos), (1, -sin), (3, sin), (4, cos)] {
            bytes[matrix + 4 * cell..][..4].copy_from_slice(&((value.round() as i32) << 16).to_be_bytes());
        }
        fs::write(&path, bytes).unwrap();
        run(folder.path(), "ffmpeg -nostdin -i a.mp4 -frames:v 1 shown.png");
        assert!(is_card(&image::open(folder.path().join("shown.png")).unwrap().into_rgb8()), "FFmpeg at {angle}");
        let played = play(&path);
        assert!(played.all_upright && played.size == (64, 96), "{angle}");
    }
}

#[test]
fn frames_may_change_their_size() {
    let parts = [(96, 64), (128, 96), (64, 96)].map(|size| film(size, 10, "-t 1 -c:v libvpx", "a.webm"));
    let list = parts.each_ref().map(|part| format!("file '{}/a.webm'\n", part.path().display()));
    fs::write(parts[0].path().join("list"), list.concat()).unwrap();
    run(parts[0].path(), "ffmpeg -nostdin -f concat -safe 0 -i list -c copy all.webm");
    let played = play(&parts[0].path().join("all.webm"));
    assert_eq!((played.times.len(), played.size, played.all_upright), (30, (64, 96), true));
}

#[test]
fn four_k_comes_as_1080p() {
    let played = play(&film((3840, 2160), 10, "-frames:v 2 -preset ultrafast", "a.mp4").path().join("a.mp4"));
    assert!(played.all_upright && played.size == (1920, 1080));
}

#[test]
fn any_name_will_do() {
    let folder = film((96, 64), 10, "-t 1", "a.mp4");
    let mut names = vec![std::ffi::OsString::from("Гра 12:30 100%d.AVI"), "no extension".into()];
    #[cfg(target_os = "linux")]
    names.push(std::os::unix::ffi::OsStringExt::from_vec(b"\xC3\xF0\xE0.mp4".to_vec()));
    for name in names {
        fs::copy(folder.path().join("a.mp4"), folder.path().join(&name)).unwrap();
        assert_eq!(play(&folder.path().join(name)).times.len(), 10);
    }
}

#[test]
fn a_cut_off_video_gives_what_it_has_and_says_so() {
    let cases = [
        ("-movflags faststart", "a.mp4"),
        ("-movflags frag_keyframe+empty_moov", "fragments.mp4"),
        ("-c:v libvpx", "a.webm"),
        ("-c:v mjpeg -pix_fmt yuvj420p", "a.avi"),
        ("-pix_fmt yuvj420p", "a.mjpeg"),
    ];
    for (options, name) in cases {
        let folder = film((96, 64), 10, &format!("-t 6 -g 5 -vf noise=alls=20:allf=t {options}"), name);
        let path = folder.path().join(name);
        let (whole, bytes) = (play(&path), fs::read(&path).unwrap());
        fs::write(&path, &bytes[..bytes.len() * 8 / 9]).unwrap();
        let cut = play(&path);
        assert!(cut.early && !whole.early, "{name}");
        assert!((whole.times.len() / 2..whole.times.len()).contains(&cut.times.len()), "{name}");
    }
}

#[test]
fn a_damaged_stretch_is_played_past() {
    let folder = film((96, 64), 10, "-t 6 -g 5 -vf noise=alls=20:allf=t", "a.mp4");
    let path = folder.path().join("a.mp4");
    let mut bytes = fs::read(&path).unwrap();
    let length = bytes.len();
    bytes[length * 4 / 10..length / 2].fill(0);
    fs::write(&path, bytes).unwrap();
    let played = play(&path);
    assert!(played.times.len() < 60 && played.times.last() > Some(&5.8), "{:?}", played.times);
}

#[test]
fn a_file_that_cannot_be_played_has_its_cause_named() {
    let folder = film((96, 64), 10, "-t 1", "a.mp4");
    let video = fs::read(folder.path().join("a.mp4")).unwrap();
    let text = b"Milk, bread and five draughts.\n".repeat(200);
    let cases: [(&str, &[u8], Cause); 4] = [
        ("empty.mp4", b"", Cause::FileEmpty),
        ("cut.mp4", &video[..video.len() / 2], Cause::VideoCutOff),
        ("list.mp4", &text, Cause::NotVideo),
        ("list.txt", &text, Cause::NotVideo),
    ];
    for (name, bytes, cause) in cases {
        fs::write(folder.path().join(name), bytes).unwrap();
        assert_eq!(
            Origin::File(folder.path().join(name)).open().err().map(|error| error.cause()),
            Some(cause),
            "{name}"
        );
    }
}

#[test]
fn pixels_that_are_not_square_are_made_so() {
    let folder = film((96, 72), 15, "-t 1 -vf setsar=4/3", "a.mp4");
    // Here only the container says so.
    run(folder.path(), "ffmpeg -nostdin -i a.mp4 -c copy -aspect 2 a.mkv");
    for (name, width) in [("a.mp4", 128), ("a.mkv", 144)] {
        let played = play(&folder.path().join(name));
        assert_eq!((played.size, played.all_upright), ((width, 72), true), "{name}");
    }
}

#[test]
fn a_video_that_was_trimmed_without_encoding_is_whole() {
    let folder = film((96, 64), 15, "-t 14 -g 999", "long.mp4");
    run(folder.path(), "ffmpeg -nostdin -ss 10 -i long.mp4 -c copy a.mp4");
    let played = play(&folder.path().join("a.mp4"));
    assert_eq!((played.early, played.times.len()), (false, 60));
}

#[test]
fn huge_frames_are_refused_by_the_size_that_the_file_states() {
    let folder = film((96, 64), 15, "-t 1", "a.mp4");
    let (path, mut bytes) = (folder.path().join("a.mp4"), fs::read(folder.path().join("a.mp4")).unwrap());
    let sides = bytes.windows(4).rposition(|name| name == b"stsd").unwrap() + 44;
    bytes[sides..][..4].copy_from_slice([16000_u16.to_be_bytes(); 2].as_flattened());
    fs::write(&path, bytes).unwrap();
    let error = Origin::File(path).open().err().unwrap();
    assert_eq!((error.cause(), error.subject()), (Cause::VideoTooLarge, "16000 × 16000"));
}

#[test]
fn a_video_goes_on_from_where_it_is_sent_even_after_its_end() {
    let folder = film((96, 64), 15, "-t 6", "a.mp4");
    let mut source = Origin::File(folder.path().join("a.mp4")).open().unwrap();
    for time in [4.0, 1.0] {
        assert!(source.seek(time));
        assert!(matches!(source.poll(), Ok(Feed::Frame(frame)) if (frame.time - time).abs() < 0.1));
        while let Ok(Feed::Frame(_)) = source.poll() {}
    }
}

#[test]
fn frames_are_passed_over_until_they_are_wanted_or_it_goes_back() {
    let folder = film((96, 64), 15, "-t 6", "a.mp4");
    let mut source = Origin::File(folder.path().join("a.mp4")).open().unwrap();
    source.poll().unwrap();
    source.pass_over_until(2.99);
    assert!(matches!(source.poll(), Ok(Feed::Frame(frame)) if (frame.time - 3.0).abs() < 0.01));
    assert!(source.seek(1.0));
    assert!(matches!(source.poll(), Ok(Feed::Frame(frame)) if (frame.time - 1.0).abs() < 0.1));
}

#[test]
fn the_frames_that_are_wanted_come_whole_though_others_are_not_decoded() {
    for rate in [15, 30] {
        let folder = film((96, 64), rate, "-t 6 -vf rotate=t -bf 3 -b_strategy 0", "a.mp4");
        let frames = |is_skipping: bool| {
            let mut source = Origin::File(folder.path().join("a.mp4")).open().unwrap();
            let (mut frames, mut waits, mut wanted) = (Vec::new(), [0.09, 0.19, 0.0].into_iter().cycle(), 0.0);
            while let Ok(Feed::Frame(frame)) = source.poll() {
                if frame.time >= wanted {
                    wanted = frame.time + waits.next().unwrap();
                    frames.push((frame.time, frame.image));
                }
                source.pass_over_until(if is_skipping { wanted } else { 0.0 });
            }
            frames
        };
        let (all, spared) = (frames(false), frames(true));
        assert!(spared.len() * 10 > all.len() * 8, "{} of {} frames at {rate} a second", spared.len(), all.len());
        assert!(spared.windows(2).all(|pair| pair[1].0 - pair[0].0 < 0.25));
        let whole = |time: f64| all.iter().find(|(other, _)| (other - time).abs() < 1e-3).map(|(_, image)| image);
        let shared: Vec<bool> = spared.iter().filter_map(|(time, image)| Some(whole(*time)? == image)).collect();
        assert!(shared.len() > 10 && !shared.contains(&false), "{shared:?}");
    }
}
