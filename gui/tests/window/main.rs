//! The window as a user meets it: widgets are found by their labels, and the camera films the simulator.
#![cfg(test)]

mod coaching;
mod disputes;
mod films;
mod memory;
mod on_screen;
mod photos;
mod raster;
mod records;
mod rig;
mod setting_up;
mod tour;
mod user;
