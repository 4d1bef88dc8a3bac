//! A seeded, drawn table and its players.
