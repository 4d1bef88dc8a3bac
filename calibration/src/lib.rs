//! The geometry between a picture and the board.
