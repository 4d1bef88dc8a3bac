//! The built program, end to end.
#![cfg(test)]

mod help;
mod print;
mod measure;
mod memory;
mod play;
mod referee;
mod run;
mod sonor;
mod video_forms;
