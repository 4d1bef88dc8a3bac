//! `sonor measure`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use image::{ImageFormat, RgbImage};
use sonor_core::{Piece, Verdict};
use sonor_report::Words;
use sonor_session::Photo;

use crate::board_options::{RulesOptions, ViewOptions};
use crate::context::Context;

#[derive(clap::Args)]
pub struct Args {
    /// A JPEG, PNG, WebP or HEIC photo with the whole board in it
    image: PathBuf,

    /// Print the board and the pieces as JSON, in centimetres
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: RulesOptions,

    #[command(flatten)]
    view: ViewOptions,

    /// Write the photo with the outlines and gaps drawn on it, as PNG, JPEG or WebP
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,

    /// Write a picture of each stage of the reading into this folder
    #[arg(long, value_name = "DIR")]
    explain: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let context = Context::load();
    let (rules, words) = (args.rules.for_measuring(&context)?, &context.words);
    let photo = context.read_photo(&args.image, rules, args.view.board(&args.rules, &context)?)?;
    if let Some(folder) = &args.explain {
        explain(&context, &photo, folder)?;
    }
    let judged = context.judged(&photo)?;

    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", judged.json(words))?;
    } else {
        writeln!(out, "{}", in_words(&judged.verdict, args.rules.is_unruled(), words).join("\n"))?;
        judged.assumption(words).iter().try_for_each(|sentence| writeln!(out, "\n{sentence}"))?;
        context.warn_of(judged);
    }
    if let Some(path) = &args.picture {
        let is_the_photo =
            path.canonicalize().is_ok_and(|path| args.image.canonicalize().is_ok_and(|same| same == path));
        anyhow::ensure!(!is_the_photo, words.get("cli-would-overwrite-photo"));
        save(&context, &photo.picture(words), path)?;
    }
    Ok(())
}

/// A table of the pieces, then who touches whom and who has reached what.
fn in_words(verdict: &Verdict, unruled: bool, words: &Words) -> Vec<String> {
    let mut pieces: Vec<&Piece> = verdict.pieces.iter().collect();
    pieces.sort_by_key(|piece| piece.id);
    let mut lines = vec![words.with("cli-pieces-found", &[("count", pieces.len().into())])];
    if !pieces.is_empty() {
        let [x, y, diameter, doubt] =
            ["x", "y", "diameter", "doubt"].map(|key| words.get(&format!("cli-column-{key}")));
        lines.push(format!("{:18}{x:>9}{y:>9}{diameter:>14}{doubt:>9}", ""));
    }
    for (index, Piece { id, centre, diameter, sigma, .. }) in pieces.into_iter().enumerate() {
        let name = if unruled { (index + 1).to_string() } else { words.piece(*id) };
        lines.push(format!("{name:18}{:9.2}{:9.2}{diameter:14.2}{sigma:9.2}", centre.x, centre.y));
    }
    if !unruled && !verdict.pieces.is_empty() {
        lines.push(String::new());
        lines.extend(words.verdict(verdict));
    }
    lines
}

fn explain(context: &Context, photo: &Photo, folder: &Path) -> anyhow::Result<()> {
    std::fs::create_dir_all(folder).map_err(|error| context.cannot_write(folder, error))?;
    let mut stages = (1..).zip(photo.stages());
    stages
        .try_for_each(|(number, (name, picture))| save(context, &picture, &folder.join(format!("{number}-{name}.png"))))
}

fn save(context: &Context, image: &RgbImage, path: &Path) -> anyhow::Result<()> {
    let format = ImageFormat::from_path(path).unwrap_or(ImageFormat::Png);
    let mut encoded = io::Cursor::new(Vec::new());
    image.write_to(&mut encoded, format).map_err(|error| context.cannot_write(path, error))?;
    context.write(path, encoded.into_inner())
}
