//! From frames to sightings of the pieces.
