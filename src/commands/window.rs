//! `sonor` with no command.

use std::path::PathBuf;

use anyhow::anyhow;
use sonor_gui::Launch;

use super::demo;
use crate::context::Context;

#[derive(clap::Args)]
pub struct Args {
    /// Open the window on this photo or video
    #[arg(long, value_name = "FILE")]
    open: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    if has_display() || args.open.is_some() {
        return open(args.open.clone().map_or(Launch::Home, Launch::File));
    }
    eprintln!("{}", Context::load().words.get("cli-no-display"));
    demo::run(&demo::Args::default())
}

pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

pub fn open(launch: Launch) -> anyhow::Result<()> {
    let explain = |why: String| anyhow!(Context::load().words.with("cli-no-window", &[("detail", why.into())]));
    sonor_gui::run(launch).map_err(|error| explain(error.to_string()))
}
