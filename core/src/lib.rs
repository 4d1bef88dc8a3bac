//! The rules of Sonor and the referee, in centimetres.
