//! What a run of a program costs.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};
use wait4::Wait4;

pub struct Usage {
    pub output: String,
    pub wall_seconds: f64,
    pub processor_seconds: f64,
    pub peak_megabytes: u64,
}

/// Runs `command`, which must succeed.
///
/// A child's peak memory starts from its parent's, so this process leaves all drawing to children too.
pub fn of(command: &mut Command) -> anyhow::Result<Usage> {
    let (began, mut output) = (Instant::now(), String::new());
    let mut child = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()
        .with_context(|| format!("can't run {command:?}"))?;
    child.stdout.take().context("no output to read")?.read_to_string(&mut output)?;
    let ended = child.wait4()?;
    ensure!(ended.status.success(), "{command:?} failed");
    Ok(Usage {
        output,
        wall_seconds: began.elapsed().as_secs_f64(),
        processor_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        peak_megabytes: ended.rusage.maxrss >> 20,
    })
}

/// This program, to be run again.
pub fn bench() -> anyhow::Result<Command> {
    Ok(Command::new(std::env::current_exe()?))
}

/// The `sonor` that was built with this program, keeping its settings and matches in `home`.
pub fn sonor(home: &Path) -> anyhow::Result<Command> {
    let this = std::env::current_exe()?;
    let built = this.ancestors().nth(2).context("the benchmarks are not where cargo built them")?;
    let program = built.join(format!("sonor{}", std::env::consts::EXE_SUFFIX));
    ensure!(program.exists(), "sonor is not built: run scripts/bench, or cargo build --release first");
    let mut command = Command::new(program);
    command.env("SONOR_HOME", home);
    Ok(command)
}

/// `ffmpeg`, quiet but for errors.
pub fn ffmpeg(options: &str) -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-v", "error", "-y"]).args(options.split_whitespace());
    command
}
