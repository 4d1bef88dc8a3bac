//! Lists the translations, so that a further language is one more folder, or one file, and no change of code.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.is_dir() || path.extension().is_some_and(|extension| extension == "ftl"));
    paths.sort();
    Ok(paths)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=locales");
    let mut list = String::from("&[");
    for language in entries(&Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("locales"))? {
        let code = language.file_stem().and_then(|stem| stem.to_str()).ok_or("a language's code must be text")?;
        write!(list, "({code:?}, &[")?;
        for file in if language.is_dir() { entries(&language)? } else { vec![language.clone()] } {
            write!(list, "include_str!({:?}),", file.to_str().ok_or("the project's path must be text")?)?;
        }
        list.push_str("]),");
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("locales.rs"), list + "]")?)
}
