use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use image::RgbImage;

/// Has `ffmpeg` encode `pictures` to `path`, with `options` such as `-c:v mjpeg`.
pub fn write_video(
    pictures: impl Iterator<Item = RgbImage>,
    fps: f64,
    options: &str,
    path: &Path,
) -> anyhow::Result<()> {
    let mut pictures = pictures.peekable();
    let (width, height) = pictures.peek().context("a video needs a picture")?.dimensions();
    let input = format!("-v error -y -f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {fps} -i -");
    let mut command = Command::new("ffmpeg");
    command.args(input.split_whitespace()).args(options.split_whitespace()).arg(path).stdin(Stdio::piped());
    let mut ffmpeg = command.spawn().context("ffmpeg is needed to write a video: install it")?;
    let mut pipe = ffmpeg.stdin.take().context("ffmpeg takes no input")?;
    let written = pictures.try_for_each(|picture| pipe.write_all(&picture));
    drop(pipe);
    ensure!(ffmpeg.wait()?.success(), "ffmpeg could not write {}", path.display());
    Ok(written?)
}
