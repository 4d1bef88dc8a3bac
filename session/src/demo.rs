use sonor_camera::{CameraError, Feed, Frame, Source};
use sonor_core::{Game, Ruleset};
use sonor_sim::{Frames, Match, Plan};

use crate::{Film, Medium, Setup};

/// A simulated match, as a source of frames.
pub struct Demo {
    rules: Ruleset,
    seed: u64,
    seconds: f64,
    frames: Frames,
}

impl Demo {
    /// A match at the table or on the floor: the one chosen for showing, or any other by its seed.
    pub fn new(floor: bool, seed: Option<u64>) -> Self {
        let plan = if floor { Plan::floor_demo() } else { Plan::demo() };
        Self::of(&Plan { seed: seed.unwrap_or(plan.seed), ..plan })
    }

    /// The match that follows `plan`.
    pub fn of(plan: &Plan) -> Self {
        let played = Match::new(plan);
        Self { rules: played.ruleset(), seed: plan.seed, seconds: played.seconds(), frames: played.frames() }
    }

    /// The match to referee it as.
    pub fn setup(&self) -> Setup {
        let film = Some(Film::demo(self.rules.game == Game::Floor, self.seed));
        Setup { film, ..Setup::new(self.rules.clone(), &Default::default(), Medium::Demo) }
    }
}

impl Source for Demo {
    fn poll(&mut self) -> Result<Feed, CameraError> {
        Ok(self.frames.next().map_or(Feed::Ended { early: false }, |(image, time)| Feed::Frame(Frame { image, time })))
    }

    fn is_live(&self) -> bool {
        false
    }

    fn duration(&self) -> Option<f64> {
        Some(self.seconds)
    }
}
