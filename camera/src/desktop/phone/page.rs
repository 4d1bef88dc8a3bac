//! The page that the phone shows.

use std::collections::BTreeMap;

use image::RgbImage;

/// What the page says by itself. The score and the calls come worded from the referee.
const SAYINGS: [&str; 10] =
    ["starting", "connecting", "sending", "taken", "expired", "denied", "failed", "why", "because", "lens"];

/// The page's words in one language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PageWords(BTreeMap<&'static str, String>);

impl PageWords {
    /// For the language with this code and name. `message` translates each `phone-page-…` key.
    pub fn new(code: &str, name: &str, message: impl Fn(&str) -> String) -> Self {
        let sayings = SAYINGS.map(|saying| (saying, message(&format!("phone-page-{saying}"))));
        Self([("code", code.to_owned()), ("name", name.to_owned())].into_iter().chain(sayings).collect())
    }
}

/// The whole page, which loads nothing further.
pub fn html(languages: &[PageWords]) -> String {
    let languages: Vec<_> = languages.iter().map(|words| &words.0).collect();
    // No translation can end the script.
    let languages = serde_json::json!(languages).to_string().replace('<', "\\u003c");
    format!(
        "{}<template id=warning-en>{}</template><template id=warning-uk>{}</template>\
         <script>'use strict'; const LANGUAGES = {languages};\n{}{}</script>",
        include_str!("../../../page/page.html"),
        include_str!("../../../page/warning-en.svg"),
        include_str!("../../../page/warning-uk.svg"),
        include_str!("../../../page/lenses.js"),
        include_str!("../../../page/camera.js"),
    )
}

/// A drawing of the browser's warning about the certificate, and of what to tap, in English or in Ukrainian.
pub fn warning_picture(ukrainian: bool) -> RgbImage {
    let english: &[u8] = include_bytes!("../../../page/warning-en.png");
    let png = if ukrainian { include_bytes!("../../../page/warning-uk.png") } else { english };
    image::load_from_memory(png).map(image::DynamicImage::into_rgb8).unwrap_or_default()
}
