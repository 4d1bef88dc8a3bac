//! The rules of Sonor and the referee, in centimetres. No pixels, clock or I/O.
//!
//! A [`Referee`] takes [`Sighting`]s and [`Decision`]s and gives [`Event`]s. A match is its list of events, and
//! [`State::of`] any beginning of that list is the position and the score at that moment.

mod decision;
mod event;
mod field;
mod line;
mod measurement;
mod outcome;
mod photo;
mod piece;
mod point;
mod position;
mod reading;
mod referee;
mod replay;
mod ruleset;
mod sides;
mod sighting;
mod standing;
mod state;
mod turn;
mod typed;
mod umpire;
mod validation;

pub use decision::{Decision, Refusal};
pub use event::{Claim, Event, EventId, EventKind, Fault, Question};
pub use field::{BoardSize, Field};
pub use line::RuledLine;
pub use measurement::{Measurement, Outline};
pub use outcome::{DecidedBy, Outcome, Tally};
pub use photo::{LineGap, Oddity, PieceGap, Verdict};
pub use piece::{Piece, PieceId, Side, Status};
pub use point::Point;
pub use position::{Effects, Illegal, Position, Step, Token, Unplayable};
pub use referee::{Referee, Setup};
pub use ruleset::{Game, Preset, Reaching, Ruleset, Ruling};
pub use sides::odd_paints;
pub use sighting::{Hidden, Paint, SeenPiece, Sighting};
pub use standing::Standing;
pub use state::{Half, Phase, State};
pub use typed::{Unreadable, parse_length};
pub use validation::Impossible;
