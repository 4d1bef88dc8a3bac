//! From frames to sightings of the pieces.

mod colour;
mod edges;
mod explain;
mod family;
mod figure;
mod fit;
mod floor;
mod form;
mod grid;
mod kin;
mod loose;
mod measure;
mod piece;
mod place;
mod plan;
mod search;
mod second_look;
mod seeds;
mod select;
mod set;
mod shadow;
mod shape;
mod sides;
mod silhouette;
mod solid;
mod spotted_side;
mod spotter;
mod still;
mod surface;
mod track;
mod view;

pub use explain::explain;
pub use measure::{Measurement, find_pieces, measure};
pub use track::Tracker;
