//! Blanks the icons that no screen names. The whole font would be a tenth of the page's download.

use std::collections::HashSet;
use std::error::Error;
use std::path::Path;
use std::{env, fs, io};

use lucide_icons::{Icon, LUCIDE_FONT_BYTES};
use ttf_parser::{Face, GlyphId, Tag, loca};

fn source_in(path: &Path) -> io::Result<String> {
    if path.is_dir() {
        fs::read_dir(path)?.map(|entry| source_in(&entry?.path())).collect()
    } else {
        fs::read_to_string(path)
    }
}

/// From `Trash2` to `trash-2`.
fn font_name(variant: &str) -> String {
    let word = |letter: char| (!letter.is_lowercase()).then_some('-').into_iter().chain(letter.to_lowercase());
    variant.chars().take_while(char::is_ascii_alphanumeric).flat_map(word).skip(1).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src");
    let face = Face::parse(LUCIDE_FONT_BYTES, 0)?;
    let glyph =
        |name: String| Icon::try_from(&*name).ok().and_then(|icon| face.glyph_index(icon.unicode())).ok_or(name);
    let source = source_in(Path::new("src"))?;
    let named: HashSet<GlyphId> = source.split("Icon::").skip(1).map(font_name).map(glyph).collect::<Result<_, _>>()?;

    let table = |tag| face.raw_face().table_records.into_iter().find(|record| record.tag == Tag::from_bytes(tag));
    let (outlines, places) = table(b"glyf").zip(table(b"loca")).ok_or("the icons have no outlines")?;
    let (tables, mut font) = (face.tables(), LUCIDE_FONT_BYTES.to_vec());
    let places = &LUCIDE_FONT_BYTES[places.offset as usize..][..places.length as usize];
    let places = loca::Table::parse(tables.maxp.number_of_glyphs, tables.head.index_to_location_format, places);
    for glyph in (0..face.number_of_glyphs()).map(GlyphId).filter(|glyph| !named.contains(glyph)) {
        if let Some(range) = places.and_then(|places| places.glyph_range(glyph)) {
            font[outlines.offset as usize..][range].fill(0);
        }
    }
    // The icons' names, and the ligatures that spell them.
    for names in [b"post", b"GSUB"].into_iter().filter_map(table) {
        font[names.offset as usize..][..names.length as usize].fill(0);
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("icons.ttf"), font)?)
}
