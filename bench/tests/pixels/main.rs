//! The simulator's pixels through vision and the referee.
#![cfg(test)]

mod floor;
mod interruptions;
mod matches;
mod tables;
