//! `sonor manual`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use clap_complete::Shell;

use crate::context::Context;

/// Where each shell looks, under a `share` folder.
const COMPLETIONS: [(Shell, &str, &str); 3] = [
    (Shell::Bash, "bash-completion/completions", "sonor"),
    (Shell::Zsh, "zsh/vendor-completions", "_sonor"),
    (Shell::Fish, "fish/vendor_completions.d", "sonor.fish"),
];

#[derive(clap::Args)]
pub struct Args {
    /// A `share` folder, such as ~/.local/share
    folder: PathBuf,
}

pub fn run(args: &Args, program: clap::Command) -> anyhow::Result<()> {
    write(&args.folder, program).map_err(|error| Context::load().cannot_write(&args.folder, error))
}

fn write(share: &Path, mut program: clap::Command) -> io::Result<()> {
    let folder = |name: &str| fs::create_dir_all(share.join(name)).map(|()| share.join(name));
    clap_mangen::generate_to(program.clone(), folder("man/man1")?)?;
    for (shell, place, name) in COMPLETIONS {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut program, "sonor", &mut script);
        fs::write(folder(place)?.join(name), script)?;
    }
    Ok(())
}
