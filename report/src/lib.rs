//! What people read, in the window and the terminal alike: rulings in words, JSON, exports and house rules.

mod advice_json;
mod drawing;
pub mod edited;
mod json;
mod language;
mod page;
pub mod print;
mod record;
mod rules_file;
mod text;
mod words;

pub use advice_json::{advice_json, read_position, review_json};
pub use drawing::{captioned, draw_measurement, draw_verdict, mark_places};
pub use fluent_bundle::FluentValue;
pub use json::{MeasuredBoard, event_json, measure_json};
pub use language::Language;
pub use record::{Identity, NotARecord, Picture, Record, dispute_weight};
pub use rules_file::{RulesFileError, read_rules, write_rules};
pub use text::{decode_text, excerpt, printable};
pub use words::{Words, clock, numeral};
