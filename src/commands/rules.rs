//! `sonor rules`.

use std::io::{self, Write};

use anyhow::anyhow;
use sonor_core::Preset;
use sonor_report::{printable, write_rules};
use sonor_session::{Notice, Rulebook};

use crate::board_options::RulesOptions;
use crate::context::Context;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesOptions,

    /// Take the tolerances from a preset
    #[arg(long, ignore_case = true)]
    preset: Option<Tolerances>,

    /// Save them by this name, for `--rules NAME` and for the window
    #[arg(long, value_name = "NAME", value_parser = crate::board_options::name)]
    save: Option<String>,

    /// List the names of the saved rules
    #[arg(long, exclusive = true)]
    list: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Tolerances {
    Standard,
    #[value(alias = "small children")]
    SmallChildren,
    Strict,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let context = Context::load();
    let (rulebook, words) = (Rulebook::new(&context.home), &context.words);
    if args.list {
        return Ok(rulebook.names().iter().try_for_each(|name| writeln!(io::stdout(), "{}", printable(name)))?);
    }
    let rules = args.rules.for_play(&context)?;
    let rules = match args.preset {
        Some(Tolerances::Standard) => rules.with_preset(Preset::Standard),
        Some(Tolerances::SmallChildren) => rules.with_preset(Preset::SmallChildren),
        Some(Tolerances::Strict) => rules.with_preset(Preset::Strict),
        None => rules,
    };
    rules.validate().map_err(|why| anyhow!(words.impossible(why)))?;
    if let Some(name) = &args.save
        && let Some(replaced) = context.told(rulebook.save(name, &rules).map_err(Notice::Rules))?
    {
        eprintln!("{}", replaced.describe(words));
    }
    Ok(io::stdout().write_all(write_rules(&rules).as_bytes())?)
}
