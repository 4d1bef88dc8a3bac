//! `sonor measure`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use image::{ImageFormat, RgbImage};
use sonor_calibration::{BoardSpec, advise};
use sonor_core::{Piece, Verdict};
use sonor_report::{Words, draw_verdict, measure_json};
use sonor_session::{Board, describe_camera, describe_trouble};

use crate::board_options::{RulesOptions, ViewOptions};
use crate::context::{Context, NoBoard};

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

    /// Write a picture of each stage of the search into this folder
    #[arg(long, value_name = "DIR")]
    explain: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let context = Context::load();
    let (rules, words) = (args.rules.for_measuring(&context)?, &context.words);
    let board = Board { unruled: args.rules.is_unruled(), ..args.view.board(&context)? };
    let mut image = sonor_camera::read_photo(&args.image).map_err(|error| anyhow!(describe_camera(&error, words)))?;
    let spec = board.spec(&rules, &image);
    if board.lens.is_some() && spec.lens.is_none() {
        eprintln!("{}", words.get("lens-other-shape"));
    }
    if let Some(folder) = &args.explain {
        explain(&context, &image, &spec, folder)?;
    }
    let found = sonor_vision::measure(&image, &spec).map_err(|trouble| NoBoard(describe_trouble(trouble, words)))?;
    let (calibration, field) = (&found.calibration, found.calibration.field());
    let verdict = Verdict::of(&found.pieces, field.as_ref(), &rules);

    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", measure_json(calibration.corners().map(Into::into), field.as_ref(), &verdict))?;
    } else {
        writeln!(out, "{}", in_words(&verdict, board.unruled, words).join("\n"))?;
        for advice in advise(&image, calibration) {
            eprintln!("{}", describe_trouble(advice, words));
        }
    }
    if let Some(path) = &args.picture {
        let is_the_photo =
            path.canonicalize().is_ok_and(|path| args.image.canonicalize().is_ok_and(|same| same == path));
        anyhow::ensure!(!is_the_photo, words.get("cli-would-overwrite-photo"));
        let project = |point| calibration.camera.project(point, 0.0).into();
        draw_verdict(&mut image, &verdict, rules.size, field.as_ref(), words, &project);
        save(&context, &image, path)?;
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

fn explain(context: &Context, image: &RgbImage, spec: &BoardSpec, folder: &Path) -> anyhow::Result<()> {
    std::fs::create_dir_all(folder).map_err(|error| context.cannot_write(folder, error))?;
    let mut stages = (1..).zip(sonor_vision::explain(image, spec));
    stages
        .try_for_each(|(number, (name, picture))| save(context, &picture, &folder.join(format!("{number}-{name}.png"))))
}

fn save(context: &Context, image: &RgbImage, path: &Path) -> anyhow::Result<()> {
    let format = ImageFormat::from_path(path).unwrap_or(ImageFormat::Png);
    let mut encoded = io::Cursor::new(Vec::new());
    image.write_to(&mut encoded, format).map_err(|error| context.cannot_write(path, error))?;
    context.write(path, encoded.into_inner())
}
