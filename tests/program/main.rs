//! The built program, end to end.
#![cfg(test)]

mod help;
mod print;
mod sonor;
mod video_forms;
