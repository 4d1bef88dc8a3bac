//! `sonor lens`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::anyhow;
use sonor_calibration::{ChessboardError, ChessboardView, Pattern};
use sonor_session::{Lenses, describe_camera};

use crate::context::Context;

#[derive(clap::Args)]
pub struct Args {
    /// About ten photos of a flat chessboard, whole, tilted different ways and in different parts of the picture
    #[arg(required = true)]
    photos: Vec<PathBuf>,

    /// The name to save the lens by, for `--lens` in `measure` and `referee`
    #[arg(long, default_value = "wide", value_parser = crate::board_options::name)]
    name: String,

    /// The corners where four squares meet, along each side [default: 9x6 or 7x7]
    #[arg(long, value_name = "COUNTS")]
    pattern: Option<Pattern>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let context = Context::load();
    let (home, words) = (&context.home, &context.words);
    let explain = |error: ChessboardError| {
        anyhow!(words.with(&format!("lens-{}", error.code()), &[("count", ChessboardView::FEWEST.into())]))
    };
    let patterns = args.pattern.map_or(Pattern::USUAL.into(), |pattern| vec![pattern]);
    let mut views = Vec::new();
    for path in &args.photos {
        let photo = sonor_camera::read_photo(path).map_err(|error| anyhow!(describe_camera(&error, words)))?;
        match ChessboardView::find(&photo, &patterns).map_err(explain)? {
            Some(view) => views.push(view),
            None => eprintln!("{}", words.with("lens-no-chessboard", &[("path", path.display().to_string().into())])),
        }
    }
    let (stored, miss) = ChessboardView::measure_lens(&views).map_err(explain)?;
    let path = Lenses::new(home).save(&args.name, stored).map_err(|error| anyhow!(error.describe(words)))?;
    let figures = [
        ("count", views.len().into()),
        ("focal", words.number(stored.lens.focal).into()),
        ("miss", words.number(miss).into()),
        ("name", args.name.as_str().into()),
        ("path", path.display().to_string().into()),
    ];
    Ok(writeln!(io::stdout(), "{}", words.with("lens-measured", &figures))?)
}
