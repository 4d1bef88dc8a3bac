use crate::reading::Reader;
use crate::umpire::Umpire;
use crate::{Decision, Event, Refusal, Ruleset, Sighting, State};

/// How many pieces stand in their starting places, while a half is being set up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// Short of line I.
    pub fugitives: usize,
    /// In the far half of the board.
    pub pursuers: usize,
}

/// Follows a match: sightings and the players' decisions in, events out.
///
/// ```
/// use sonor_core::{Decision, PieceId, Point, Referee, Ruleset, Side};
///
/// let rules = Ruleset::default();
/// let mut referee = Referee::new(rules.clone());
/// let [fugitives, pursuers] = Side::BOTH.map(|side| rules.opening(side));
/// referee.decide(&Decision::Start { fugitives, pursuers }, 0.0)?;
/// referee.decide(&Decision::Step { piece: PieceId::fugitive(1), toward: Point::new(3.0, 42.0) }, 1.0)?;
/// assert_eq!(referee.state().pieces()[0].centre, Point::new(3.0, 3.0));
/// # Ok::<(), sonor_core::Refusal>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee {
    umpire: Umpire,
    reader: Reader,
}

impl Referee {
    /// A referee who waits for the pieces to be set up.
    pub fn new(rules: Ruleset) -> Self {
        Self::resume(rules, Vec::new())
    }

    /// Takes up a match from its stored events. What was played since is picked up from the next sightings.
    pub fn resume(rules: Ruleset, events: Vec<Event>) -> Self {
        let umpire = Umpire::new(rules, events);
        Self { reader: Reader::new(umpire.state()), umpire }
    }

    /// Looks at the board, and gives what can now be said.
    pub fn see(&mut self, sighting: &Sighting) -> Vec<Event> {
        self.reader.see(sighting, &mut self.umpire);
        self.umpire.collect()
    }

    /// Applies a decision made at `time` on the source's clock, and gives the events that record it and follow from it.
    pub fn decide(&mut self, decision: &Decision, time: f64) -> Result<Vec<Event>, Refusal> {
        self.umpire.time = time;
        let before = self.umpire.state().clone();
        self.umpire.decide(decision)?;
        self.reader.follow(decision, &before, self.umpire.state());
        Ok(self.umpire.collect())
    }

    /// There will be no more sightings: rules on whatever was held back for a better look.
    pub fn finish(&mut self) -> Vec<Event> {
        self.reader.finish(&mut self.umpire);
        self.umpire.collect()
    }

    /// The position, the turn and the score.
    pub fn state(&self) -> &State {
        self.umpire.state()
    }

    /// All the events of the present match.
    pub fn events(&self) -> &[Event] {
        self.umpire.events()
    }

    /// How far setting up has come, while no half is in play.
    pub fn setup(&self) -> Setup {
        self.reader.setup()
    }
}
