//! `sonor cameras`.

use std::io::{self, Write};

use anyhow::anyhow;
use sonor_camera::{CameraError, Cause};
use sonor_session::describe_camera;

use crate::context::Context;

#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON list. `camera:` and an `id` name a camera whatever its number
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let words = Context::load().words.clone();
    let cameras = sonor_camera::webcams().map_err(|error| anyhow!(describe_camera(&error, &words)))?;
    let mut out = io::stdout().lock();
    if args.json {
        let entries = cameras.iter().map(|it| serde_json::json!({"number": it.number, "name": it.name, "id": it.id}));
        return Ok(writeln!(out, "{}", entries.collect::<serde_json::Value>())?);
    }
    if let Some(first) = cameras.first() {
        writeln!(out, "{}", words.get("cameras-heading"))?;
        cameras.iter().try_for_each(|camera| writeln!(out, "{:>4}  {}", camera.number, camera.name))?;
        writeln!(out, "{}", words.with("cameras-use", &[("number", first.number.to_string().into())]))?;
    } else {
        writeln!(out, "{}", describe_camera(&CameraError::new(Cause::NoCamera, ""), &words))?;
    }
    Ok(writeln!(out, "{}", words.get("cameras-use-phone"))?)
}
