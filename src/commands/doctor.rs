//! `sonor doctor`. Its report is for a bug report, so it is in English and holds nothing personal.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs};

use sonor_camera::{CameraError, Cause, Feed, Origin, PhoneOptions, WebcamInfo};
use sonor_report::{Language, Words};
use sonor_session::{Home, SettingsFile, Store, describe_camera};

/// How long each camera is watched.
const TRIAL: Duration = Duration::from_secs(3);
/// Frames a second below which quick steps are missed.
const LEAST_RATE: f64 = 5.0;
/// Pixels along the short side below which a millimetre is too small to measure.
const LEAST_SIDE: u32 = 480;
/// The mean level, of 255, below which a lens is probably covered.
const LEAST_BRIGHTNESS: u64 = 16;
/// How many of a camera's formats are shown.
const FORMATS_SHOWN: usize = 4;

/// What was found: `Err` where it needs attention.
type Finding = Result<String, String>;

pub fn run() -> anyhow::Result<()> {
    let (home, words) = (Home::find(), Words::new(Language::default()));
    let explain = |why: CameraError| describe_camera(&why, &words);
    // The sound system prints complaints of its own, which are kept out of the report by coming before it.
    let sound = sound();
    let opencv = if cfg!(feature = "opencv") { "with" } else { "without" };
    writeln!(io::stdout(), "Sonor {}, {opencv} OpenCV, on {}", env!("CARGO_PKG_VERSION"), system())?;
    match sonor_camera::webcams() {
        Ok(cameras) if cameras.is_empty() => report("Camera", Err(explain(CameraError::new(Cause::NoCamera, ""))))?,
        Ok(cameras) if !sonor_camera::MAY_OPEN_UNASKED => cameras.iter().try_for_each(|camera| {
            report(format!("Camera {} ({})", camera.number, camera.name), Ok("listed, and not opened".into()))
        })?,
        Ok(cameras) => cameras.iter().try_for_each(|camera| {
            report(format!("Camera {} ({})", camera.number, camera.name), formats(camera).map_err(explain))?;
            report(format!("Camera {}", camera.number), pictures(camera).unwrap_or_else(|why| Err(explain(why))))
        })?,
        Err(why) => report("Camera", Err(explain(why)))?,
    }
    let network = PhoneOptions::usual_address().map(|address| format!("would connect to {address}"));
    report("Phone", network.map_err(explain))?;
    report("Sound", sound)?;
    report("Display", display())?;
    report("Settings", settings(&home, &words))?;
    Ok(report("Storage", storage(&home, &words))?)
}

fn report(topic: impl Display, finding: Finding) -> io::Result<()> {
    let (mark, mut text) = finding.map_or_else(|text| ("PROBLEM", text), |text| ("ok", text));
    // The home folder's name is the user's own.
    if let Some(home) = env::home_dir().filter(|home| home.parent().is_some()) {
        text = text.replace(&*home.to_string_lossy(), "~");
    }
    writeln!(io::stdout(), "{mark:<8}{topic}: {text}")
}

fn system() -> String {
    let release = fs::read_to_string("/etc/os-release").unwrap_or_default();
    let name = release.lines().find_map(|line| line.strip_prefix("PRETTY_NAME=")).unwrap_or(env::consts::OS);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{}, {}, cores: {cores}", name.trim_matches('"'), env::consts::ARCH)
}

fn formats(camera: &WebcamInfo) -> Result<String, CameraError> {
    let formats = camera.formats()?;
    Ok(format!("{} formats, best first: {}", formats.len(), formats[..formats.len().min(FORMATS_SHOWN)].join(", ")))
}

fn pictures(camera: &WebcamInfo) -> Result<Finding, CameraError> {
    let mut source = Origin::Webcam(camera.id.clone()).open()?;
    let (began, mut times, mut last) = (Instant::now(), Vec::new(), None);
    while began.elapsed() < TRIAL || times.len() < 2 {
        match source.poll()? {
            Feed::Frame(frame) => {
                times.push(frame.time);
                last = Some(frame.image);
            }
            Feed::Interrupted(why) => return Err(why),
            Feed::Pending | Feed::Ended { .. } => {}
        }
    }
    let (image, rate) = (last.unwrap_or_default(), (times.len() - 1) as f64 / (times[times.len() - 1] - times[0]));
    let brightness = image.iter().map(|&level| u64::from(level)).sum::<u64>() / image.len().max(1) as u64;
    Ok(judge(image.dimensions(), rate, brightness))
}

fn judge((width, height): (u32, u32), rate: f64, brightness: u64) -> Finding {
    let measured = format!("measured {width}x{height} at {rate:.1} fps (15 at most are used), brightness {brightness}");
    let advice = if brightness < LEAST_BRIGHTNESS {
        "The picture is black. Uncover the lens, or switch on a light."
    } else if width.min(height) < LEAST_SIDE {
        "That is too small to measure by. Try another camera, or your phone."
    } else if rate < LEAST_RATE {
        "That is slow. Give it more light, and close other programs."
    } else {
        return Ok(measured);
    };
    Err(format!("{measured}. {advice}"))
}

fn sound() -> Finding {
    let silent = |why| format!("no output could be opened, so Sonor will be silent. Check the speakers. ({why})");
    let mut device = rodio::DeviceSinkBuilder::open_default_sink().map_err(silent)?;
    device.log_on_drop(false);
    Ok(format!("{} channels at {} Hz", device.config().channel_count(), device.config().sample_rate()))
}

fn display() -> Finding {
    let set = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let (kind, name, socket) = match (set("WAYLAND_DISPLAY"), set("DISPLAY")) {
        _ if !cfg!(target_os = "linux") => return Ok("the system's own".into()),
        (Some(name), _) => ("Wayland", name.clone(), Path::new(&set("XDG_RUNTIME_DIR").unwrap_or_default()).join(name)),
        (None, Some(name)) => match name.strip_prefix(':').and_then(|local| local.split('.').next()) {
            Some(number) => ("X11", name.clone(), format!("/tmp/.X11-unix/X{number}").into()),
            None => return Ok("X11 over a network, not tried".into()),
        },
        (None, None) => return Err("none, so the window can't open. `sonor referee` works in a terminal.".into()),
    };
    let gone = || format!("{kind} {name} is set, but is not running. Start Sonor from the desktop.");
    socket.exists().then(|| format!("{kind} {name}")).ok_or_else(gone)
}

fn settings(home: &Home, words: &Words) -> Finding {
    let file = SettingsFile::new(home);
    let problems: Vec<String> = file.load().1.iter().map(|problem| file.describe(problem, words)).collect();
    if problems.is_empty() { Ok(format!("in {}", home.config_dir().display())) } else { Err(problems.join(" ")) }
}

fn storage(home: &Home, words: &Words) -> Finding {
    /// Bytes written to see whether there is room for a ruling's pictures.
    const PROBE_BYTES: usize = 1 << 20;
    let listing = Store::open(home).and_then(|store| store.listing()).map_err(|error| error.describe(words))?;
    listing.damaged.first().map_or(Ok(()), |error| Err(error.describe(words)))?;
    let (folder, probe) = (home.data_dir().display(), home.data_dir().join("doctor.tmp"));
    let written = fs::write(&probe, vec![0; PROBE_BYTES]);
    fs::remove_file(probe).ok();
    written.map_err(|why| format!("{folder} can't be written to, so matches won't be kept. ({why})"))?;
    Ok(format!("{folder} can be written to, matches: {}", listing.matches.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dark_small_or_slow_camera_gets_advice() {
        assert!(judge((640, 480), 10.0, 90).is_ok());
        let cases = [((640, 480), 10.0, 3, "black"), ((320, 240), 10.0, 90, "small"), ((640, 480), 2.0, 90, "slow")];
        for (size, rate, brightness, word) in cases {
            assert!(judge(size, rate, brightness).unwrap_err().contains(word));
        }
    }
}
