//! Values read as leniently as can be done without guessing, for `#[serde(deserialize_with)]`.

use std::str::FromStr;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::plain_word;

/// A value as someone would type it, without quotes or brackets. A pair is a size, and more are a list of lines.
pub(super) fn typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().into(),
        Value::Array(parts) => {
            parts.iter().map(typed).collect::<Vec<_>>().join(if parts.len() == 2 { "x" } else { "/" })
        }
        other => other.to_string(),
    }
}

/// Whatever `read` makes of a value as it would be typed.
pub fn read_with<'de, D: Deserializer<'de>, T>(from: D, read: impl Fn(&str) -> Option<T>) -> Result<T, D::Error> {
    read(&typed(&Value::deserialize(from)?)).ok_or_else(|| Error::custom("not understood"))
}

/// Anything with a typed form of its own, such as a size.
pub fn parsed<'de, D: Deserializer<'de>, T: FromStr>(from: D) -> Result<T, D::Error> {
    read_with(from, |text| text.parse().ok())
}

/// One of several choices, in any letter case, with spaces, hyphens or underscores.
pub fn word<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<T, D::Error> {
    read_with(from, |text| T::deserialize(Value::from(plain_word(text))).ok())
}

/// With a decimal point or comma.
pub fn number<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    read_with(from, |text| text.replace(',', ".").parse().ok())
}

/// Yes or no.
pub fn switch<'de, D: Deserializer<'de>>(from: D) -> Result<bool, D::Error> {
    read_with(from, |text| match plain_word(text).as_str() {
        "true" | "yes" | "on" | "1" | "так" => Some(true),
        "false" | "no" | "off" | "0" | "ні" => Some(false),
        _ => None,
    })
}

/// A name, which may be a number.
#[derive(Clone, Debug)]
pub struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match Value::deserialize(from)? {
            value @ (Value::String(_) | Value::Number(_)) => Ok(Self(typed(&value))),
            _ => Err(Error::custom("no text")),
        }
    }
}
