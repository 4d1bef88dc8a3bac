//! Matches against the computer, and hints.
#![cfg(test)]

mod on_board;
mod on_screen;
