//! The built program, end to end.
#![cfg(test)]

mod agreement;
mod backup;
mod coach;
mod family;
mod files;
mod help;
mod lens;
mod measure;
mod memory;
mod play;
mod print;
mod records;
mod referee;
mod run;
mod sonor;
mod video_forms;
