use crate::Words;

/// Each language's code and the text of its Fluent files.
const LOCALES: &[(&str, &[&str])] = include!(concat!(env!("OUT_DIR"), "/locales.rs"));

/// A language that the program speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Language(&'static str);

impl Default for Language {
    /// English, which also stands in for any message that another language lacks.
    fn default() -> Self {
        Self("en")
    }
}

impl serde::Serialize for Language {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for Language {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_code(&String::deserialize(deserializer)?).ok_or_else(|| serde::de::Error::custom("no such language"))
    }
}

impl Language {
    /// All of them, in the order of their codes.
    pub fn all() -> Vec<Self> {
        LOCALES.iter().map(|&(code, _)| Self(code)).collect()
    }

    /// The first of the system's languages that the program speaks, or else English.
    pub fn system() -> Self {
        sys_locale::get_locales().find_map(|locale| Self::from_code(&locale)).unwrap_or_default()
    }

    /// From a code such as `uk`, `uk-UA` or `uk_UA.UTF-8`, in either case.
    pub fn from_code(code: &str) -> Option<Self> {
        let code = code.trim().replace('_', "-");
        let named = |code: &str| Self::all().into_iter().find(|language| language.0.eq_ignore_ascii_case(code));
        named(code.split('.').next()?).or_else(|| named(code.split(['-', '.']).next()?))
    }

    /// Its code, such as `uk`.
    pub fn code(self) -> &'static str {
        self.0
    }

    /// What it calls itself.
    pub fn name(self) -> String {
        Words::new(self).get("language-name")
    }

    pub(crate) fn files(self) -> &'static [&'static str] {
        LOCALES.iter().find(|(code, _)| *code == self.0).map_or(&[], |(_, files)| files)
    }
}
