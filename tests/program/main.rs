//! The built program, end to end.
#![cfg(test)]

mod coach;
mod help;
mod lens;
mod measure;
mod memory;
mod play;
mod print;
mod referee;
mod run;
mod sonor;
mod video_forms;
