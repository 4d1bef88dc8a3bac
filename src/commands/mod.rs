//! One file a command.

pub mod demo;
pub mod export;
pub mod history;
pub mod lens;
pub mod measure;
pub mod play;
pub mod referee;
pub mod rules;
