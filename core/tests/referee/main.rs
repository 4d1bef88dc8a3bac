//! The referee as its users meet it: pieces moved on a table, keys pressed, and what it says.

#![cfg(test)]

mod decisions;
mod floor;
mod handmade;
mod house_rules;
mod photo;
mod position;
mod properties;
mod record;
mod rules;
mod sight;
mod table;
mod transcript;
mod typed;
