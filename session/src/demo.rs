use sonor_camera::{CameraError, Feed, Frame, Source};
use sonor_core::Ruleset;
use sonor_sim::{Frames, Match, Plan};

/// A simulated match, as a source of frames.
pub struct Demo {
    rules: Ruleset,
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
        Self { rules: played.ruleset(), seconds: played.seconds(), frames: played.frames() }
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &Ruleset {
        &self.rules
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
