//! `sonor manual`.

use std::path::PathBuf;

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
    let (context, mut program) = (Context::load(), program.disable_help_subcommand(true));
    program.build();
    let write = |folder: &str, name: &str, contents: Vec<u8>| {
        let folder = args.folder.join(folder);
        std::fs::create_dir_all(&folder).map_err(|error| context.cannot_write(&folder, error))?;
        context.write(&folder.join(name), contents)
    };
    for command in program.get_subcommands().chain([&program]) {
        let (manual, mut page) = (clap_mangen::Man::new(command.clone()), Vec::new());
        manual.render(&mut page)?;
        write("man/man1", &manual.get_filename(), page)?;
    }
    for (shell, folder, name) in COMPLETIONS {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut program, "sonor", &mut script);
        write(folder, name, script)?;
    }
    Ok(())
}
