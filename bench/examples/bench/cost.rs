//! Time and memory of the built program.

use std::path::{Path, PathBuf};

use anyhow::Context;
use sonor_bench::score::quantile;
use tempfile::tempdir;

use crate::usage::{self, Usage, bench, ffmpeg, sonor};

#[derive(clap::Args)]
pub struct VideoArgs {
    /// A video of a match on a 30 × 42 cm board, in view from the start [default: a simulated one, 720p at 15 fps]
    video: Option<PathBuf>,
}

impl VideoArgs {
    fn video(&self, folder: &Path) -> anyhow::Result<PathBuf> {
        if let Some(video) = &self.video {
            return Ok(video.clone());
        }
        let video = folder.join("match.mp4");
        usage::of(bench()?.arg("video").arg(&video).args(["--seed", "1", "--tidy", "--fps", "15"]))?;
        Ok(video)
    }
}

fn referee(video: &Path, home: &Path) -> anyhow::Result<Usage> {
    usage::of(sonor(home)?.arg("referee").arg(video).arg("--json"))
}

/// Each run is a new process, so the time includes starting, reading and decoding.
pub fn photos() -> anyhow::Result<()> {
    let folder = tempdir()?;
    let photo = folder.path().join("photo.jpg");
    let start = |_| Ok(usage::of(sonor(folder.path())?.arg("--version"))?.wall_seconds);
    let starts: Vec<f64> = (0..5).map(start).collect::<anyhow::Result<_>>()?;
    println!("starting alone: seconds_median={:.2}", quantile(&starts, 0.5));
    for (size, tables) in [("1280x720", 10), ("4000x3000", 3)] {
        let mut runs = Vec::new();
        for seed in 0..tables {
            usage::of(bench()?.arg("picture").arg(&photo).args(["--size", size, "--seed", &seed.to_string()]))?;
            runs.push(usage::of(sonor(folder.path())?.arg("measure").arg(&photo).arg("--json"))?);
        }
        let over = |figure: fn(&Usage) -> f64, share| quantile(&runs.iter().map(figure).collect::<Vec<_>>(), share);
        println!(
            "{size}: tables={tables} seconds_median={:.2} seconds_max={:.2} processor_seconds_max={:.2} peak_mb={}",
            over(|run| run.wall_seconds, 0.5),
            over(|run| run.wall_seconds, 1.0),
            over(|run| run.processor_seconds, 1.0),
            over(|run| run.peak_megabytes as f64, 1.0),
        );
    }
    Ok(())
}

/// Hough circles are given the board's corners for nothing. Both sides pay for decoding.
pub fn speed(args: &VideoArgs) -> anyhow::Result<()> {
    let folder = tempdir()?;
    let (video, first_frame) = (args.video(folder.path())?, folder.path().join("first.png"));
    usage::of(ffmpeg("-i").arg(&video).args(["-frames:v", "1"]).arg(&first_frame))?;
    let measured = usage::of(sonor(folder.path())?.arg("measure").arg(&first_frame).arg("--json"))?;
    let measured: serde_json::Value = serde_json::from_str(&measured.output)?;
    let corners = measured.pointer("/board/corners_px").context("no corners were measured")?.to_string();

    let decoding = usage::of(ffmpeg("-threads 1 -i").arg(&video).args(["-pix_fmt", "rgb24", "-f", "null", "-"]))?;
    let hough = usage::of(bench()?.arg("hough").arg(&video).arg(corners))?;
    let sonor = referee(&video, folder.path())?;
    let [decoding, usual, ours] = [&decoding, &hough, &sonor].map(|run| run.processor_seconds);
    println!("decoding alone: {decoding:.1} s of processor time");
    println!("Hough circles:  {usual:.1} s, {:.2} times decoding ({})", usual / decoding, hough.output.trim());
    println!(
        "sonor referee:  {ours:.1} s, {:.2} times decoding ({} events)",
        ours / decoding,
        sonor.output.lines().count()
    );
    println!("sonor over Hough circles: {:.2}", ours / usual);
    Ok(())
}

pub fn memory(args: &VideoArgs) -> anyhow::Result<()> {
    let folder = tempdir()?;
    let (video, long) = (args.video(folder.path())?, folder.path().join("ten times.mkv"));
    usage::of(ffmpeg("-stream_loop 9 -i").arg(&video).args(["-c", "copy"]).arg(&long))?;
    for (name, video) in [("once", video), ("ten times", long)] {
        let run = referee(&video, folder.path())?;
        println!("{name}: events={} peak_mb={}", run.output.lines().count(), run.peak_megabytes);
    }
    Ok(())
}
