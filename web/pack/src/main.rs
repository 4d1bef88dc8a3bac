//! Makes the folder that a web server hands out: `sonor-pack PROGRAM.wasm FOLDER TYPES`, from the project's root.
//!
//! All but the entrance lies in a folder named by its contents, so that no page can mix two versions.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
use sonor_report::{Language, Words};
use wasm_bindgen_cli_support::Bindgen;

/// The messages that the page shows by itself.
const MESSAGES: [&str; 11] = [
    "loading",
    "insecure",
    "too-old",
    "no-webgl",
    "not-loaded",
    "stopped",
    "other-tab",
    "use-here",
    "try-again",
    "score",
    "rulings",
];
/// These keep their addresses from one version to the next.
const ENTRANCE: [&str; 3] = ["index.html", "service-worker.js", "manifest.webmanifest"];

type Files = BTreeMap<String, Vec<u8>>;

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [program, folder, types] = &arguments[..] else { anyhow::bail!("Usage: sonor-pack PROGRAM.wasm FOLDER TYPES") };
    let mut files = gather(program, types)?;
    let mut sum = md5::Context::new();
    for bytes in files.values() {
        sum.consume(bytes);
    }
    let version = format!("{:x}", sum.finalize())[..12].to_owned();

    let entrance = ENTRANCE.map(|name| (name, files.remove(name).unwrap_or_default()));
    let listed: Vec<&str> = files.keys().map(String::as_str).chain([ENTRANCE[0], ENTRANCE[2]]).collect();
    let no_scripts = Language::all().into_iter().map(|language| Words::new(language).get("page-no-scripts"));
    let (listed, no_scripts) = (listed.join(" "), no_scripts.collect::<Vec<_>>().join(" "));
    let mut site: Files = files.into_iter().map(|(name, bytes)| (format!("{version}/{name}"), bytes)).collect();
    for (name, bytes) in entrance {
        let text = String::from_utf8(bytes)?.replace("{version}", &version).replace("{files}", &listed);
        let text = text.replace("{no-scripts}", &no_scripts);
        site.insert(format!("{version}/{name}"), text.clone().into());
        site.insert(name.into(), text.into());
    }

    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder.join(&version))?;
    let mut total = 0;
    for (name, bytes) in &site {
        fs::write(folder.join(name), bytes)?;
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        packed.write_all(bytes)?;
        total += packed.finish()?.len();
    }
    eprintln!("The page is in {}: {:.3} MB in gzip.", folder.display(), total as f64 / 1e6);
    Ok(())
}

/// Also leaves the program's type declarations in `types`.
fn gather(program: &Path, types: &Path) -> Result<Files> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(program).out_name("sonor").web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(types)?;

    let mut paths = vec![types.join("sonor.js"), types.join("sonor_bg.wasm"), "camera/page/lenses.js".into()];
    for entry in fs::read_dir("web/page")? {
        paths.push(entry?.path());
    }
    let mut files = Files::new();
    for path in paths {
        let name = path.file_name().and_then(|name| name.to_str()).context("a file's name must be text")?;
        files.insert(name.into(), fs::read(&path).with_context(|| path.display().to_string())?);
    }
    let messages = |language: Language| {
        let words = Words::new(language);
        (language.code(), BTreeMap::from(MESSAGES.map(|key| (key, words.get(&format!("page-{key}"))))))
    };
    let all: BTreeMap<_, _> = Language::all().into_iter().map(messages).collect();
    let script = format!("/** @type {{Record<string, Record<string, string>>}} */\nexport default {};\n", json!(all));
    fs::write(types.join("words.js"), &script)?;
    files.insert("words.js".into(), script.into());
    Ok(files)
}
