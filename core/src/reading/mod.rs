//! Works out from sightings what was played, and tells the umpire.
//!
//! Whatever round thing stands still becomes a [`mark`], by [`matching`]. Each piece of the record has a [`track`], which
//! holds the mark that it stands on. Other marks are loose: spares, steps not yet ruled on, and [`scenery`].
//! A mark's [`look`] says whose it could be, and [`size`] how large it then is.
//!
//! When a piece's mark goes, [`explain`] finds the loose mark that [`fit`]s best, [`patience`] says when that
//! is sure enough, [`order`] which step came first, and [`play`] has it ruled on. [`glimpse`] keeps the steps that
//! are taken back sooner than that, and [`relay`] finds those that end where another began.
//!
//! The rest is for what isn't a step: [`setup`] starts a half from a [`formation`] and [`join`] in mid-play, [`missing`]
//! accounts for pieces that went nowhere and [`stray`] for steps that came from nowhere, [`thread`] and [`catch_up`] deal
//! with lost sight, [`doubt`] revises rulings that play disproves. [`floor`] takes the place of `play` where children
//! hide each other.

mod catch_up;
mod doubt;
mod explain;
mod fit;
mod floor;
mod formation;
mod glimpse;
mod join;
mod look;
mod mark;
mod matching;
mod missing;
mod moment;
mod order;
mod patience;
mod play;
mod relay;
mod scenery;
mod setup;
mod size;
mod stray;
mod thread;
mod track;
mod view;

use self::mark::{Mark, MarkId};
use self::track::Track;
use self::view::View;
use crate::umpire::{NUDGE, Umpire};
use crate::{EventKind, Game, Phase, Piece, SeenPiece, Setup, Sighting, State};

/// Seconds for which a loose mark is kept after it has gone, as a place that a piece may have passed through.
const REMEMBER: f64 = 12.0;
/// Seconds after which a mark that came and went with no hand near is taken for scenery.
const FADED: f64 = 0.8;
/// No table has more things on it that matter. The limit keeps a wild sighting from taking all the time.
const MOST_MARKS: usize = 64;
/// Seconds of play that are supposed to have gone unseen before a match is resumed.
const AWAY: f64 = 30.0;

#[derive(Clone, Debug)]
pub(crate) struct Reader {
    view: View,
    /// In the order of the record's pieces, while a half is in play.
    tracks: Vec<Track>,
    loose: Vec<Mark>,
    last_mark: MarkId,
    /// The fugitives' and the pursuers'.
    biases: [size::Bias; 2],
    scenery: scenery::Scenery,
    /// From losing the thread to the next legal step, when pieces that shift are being put right.
    upset: bool,
    /// The last starting position seen, which may not have rested long enough to count.
    formation: Option<formation::Formation>,
    setup: Setup,
    /// Whether the present half was taken up in mid-play.
    joined: bool,
    /// How far a pursuer must stand out by its looks, going by the last start.
    least_oddness: f64,
    /// When a half was last in play.
    played_until: f64,
    /// On the floor, the places that children have left in this half.
    visits: Vec<floor::Visit>,
    /// Set when no better look will come.
    last_chance: bool,
}

impl Reader {
    pub fn new(state: &State) -> Self {
        let mut reader = Self {
            view: View::new(&state.field()),
            tracks: Vec::new(),
            loose: Vec::new(),
            last_mark: 0,
            biases: Default::default(),
            scenery: scenery::Scenery::default(),
            upset: false,
            formation: None,
            setup: Setup::default(),
            joined: false,
            least_oddness: 0.0,
            played_until: f64::NEG_INFINITY,
            visits: Vec::new(),
            last_chance: false,
        };
        reader.take_up(state.pieces().iter().filter(|_| state.open_turn().is_some()));
        reader.view.blind_total += AWAY;
        reader
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn see(&mut self, sighting: &Sighting, umpire: &mut Umpire) {
        if !sighting.time.is_finite() {
            return;
        }
        if sighting.time < self.view.now {
            // Another source, with a clock of its own.
            *self = Self::new(umpire.state());
        }
        let before = self.view.now;
        self.view.update(sighting);
        (umpire.time, umpire.since) = (sighting.time, if before.is_finite() { before } else { sighting.time });
        if self.view.is_lost() && umpire.state().phase() == Phase::Playing && !umpire.state().sight_lost {
            umpire.say(EventKind::SightLost);
        }
        if self.view.is_blind() {
            return;
        }
        if umpire.state().sight_lost {
            umpire.say(EventKind::SightRegained);
        }
        self.update_marks(&sighting.pieces, umpire.state());
        self.read(umpire);
    }

    pub fn finish(&mut self, umpire: &mut Umpire) {
        if self.view.now.is_finite() && umpire.state().phase() == Phase::Playing {
            self.last_chance = true;
            self.read(umpire);
            self.last_chance = false;
        }
    }

    fn update_marks(&mut self, pieces: &[SeenPiece], state: &State) {
        let sound = |seen: &&SeenPiece| {
            seen.centre.is_finite()
                && seen.diameter.is_normal()
                && seen.diameter > 0.0
                && (0.0..seen.diameter).contains(&seen.sigma)
        };
        let pieces: Vec<SeenPiece> = pieces.iter().filter(sound).take(MOST_MARKS).copied().collect();
        // Whatever comes to stand where a piece left the game is another piece.
        let may_be_there = |(track, piece): &(&mut Track, &Piece)| {
            piece.on_board || piece.is_running() || track.mark.in_view || track.doubted_until.is_some()
        };
        let of_pieces =
            self.tracks.iter_mut().zip(state.pieces()).filter(may_be_there).map(|(track, _)| &mut track.mark);
        for seen in matching::update(of_pieces, &mut self.loose, &pieces, &self.view) {
            self.last_mark += 1;
            self.loose
                .push(Mark { is_scenery: self.scenery.has(&seen), ..Mark::new(self.last_mark, &seen, &self.view) });
        }
        for track in &mut self.tracks {
            if track.mark.id == 0 && track.mark.was_seen() {
                self.last_mark += 1;
                track.mark.id = self.last_mark;
            }
            track.reassure();
        }
        // What came and went within a piece's own outline was that piece, misread.
        let is_a_piece = |mark: &Mark| {
            let mut running = self.tracks.iter().zip(state.pieces()).filter(|(_, piece)| piece.is_running());
            running.any(|(track, _)| track.mark.centre.distance(mark.centre) < NUDGE * mark.diameter)
        };
        let has_faded =
            |mark: &&mut Mark| mark.empty_for >= FADED && !mark.was_handled && !mark.is_scenery && !is_a_piece(mark);
        for mark in self.loose.iter_mut().filter(has_faded).filter(|_| state.rules.game == Game::Table) {
            self.scenery.add(mark);
        }
        let now = self.view.now;
        self.loose.retain(|mark| mark.gone_since.is_none_or(|since| now - since < REMEMBER));
        if self.loose.len() > MOST_MARKS {
            self.loose.sort_by(|a, b| b.last_seen.total_cmp(&a.last_seen));
            self.loose.truncate(MOST_MARKS);
        }
    }

    fn read(&mut self, umpire: &mut Umpire) {
        self.watch_setup(umpire);
        if umpire.state().phase() == Phase::Playing {
            self.appraise(umpire.rules());
            self.played_until = self.view.now;
            match umpire.rules().game {
                Game::Table => self.play(umpire),
                Game::Floor => self.play_on_floor(umpire),
            }
        }
        if umpire.state().phase() != Phase::Playing {
            self.release();
        }
    }
}
