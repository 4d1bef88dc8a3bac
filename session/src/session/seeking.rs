//! Going back and forth in a video. What has been refereed is only shown again, unless the players decide something there.

use std::sync::Arc;

use sonor_camera::Frame;
use sonor_core::{Decision, Event, Referee};

use super::Session;
use crate::watcher::Watcher;
use crate::{Notice, Shot, Sight};

/// Seconds before the last frame refereed from which a video is taken up again, since a seek may land late.
const RUN_UP: f64 = 1.0;

impl Session {
    /// Seconds of the match's clock at which the picture stands. Before [`time`](Self::time) while looking back.
    pub fn playhead(&self) -> f64 {
        self.looking_back.as_ref().and_then(|sight| sight.shot.as_ref()).map_or(self.time, |shot| shot.time)
    }

    /// Whether the picture shows what has been refereed already.
    pub fn is_looking_back(&self) -> bool {
        self.looking_back.is_some()
    }

    /// Goes to this time in a video, or as near to it as has been refereed. Says whether the source allows that.
    pub(crate) fn seek(&mut self, time: f64) -> bool {
        let Some(watcher) = &mut self.watcher else { return false };
        if time >= self.time && self.looking_back.is_none() {
            return true;
        }
        let went = watcher.source.seek(time.min(self.time - RUN_UP).max(0.0));
        if went {
            self.looking_back.get_or_insert_with(|| Sight { pieces: Vec::new(), ..watcher.sight.clone() });
        }
        went
    }

    /// Shows a frame that has been refereed already. Gives back one that hasn't.
    pub(super) fn look_back_at(&mut self, frame: Frame) -> Option<Frame> {
        self.looking_back.take_if(|_| frame.time > self.time);
        let Some(sight) = &mut self.looking_back else { return Some(frame) };
        let calibration = sight.calibration().cloned();
        sight.shot = Some(Arc::new(Shot { image: frame.image, time: frame.time, calibration }));
        None
    }

    /// Whether a decision is about the moment in the picture, and not about a ruling or the whole match.
    pub(super) fn is_about_the_past(&self, decision: &Decision) -> bool {
        use Decision::{Answer, Overrule, SwapRoles, Uphold, Values};
        self.is_looking_back() && !matches!(decision, Uphold(_) | Overrule(_) | Answer { .. } | SwapRoles | Values(_))
    }

    /// Applies a decision at the moment in the picture. The rulings after it are dropped, to be made afresh.
    pub(super) fn decide_in_the_past(&mut self, decision: &Decision) -> Result<Vec<Event>, Notice> {
        let time = self.playhead();
        let kept = self.game.events_until(time).len();
        if self.game.events[kept..].iter().any(|event| event.by_players) {
            return Err(Notice::LaterDecisions);
        }
        let mut referee = Referee::resume(self.game.setup.rules.clone(), self.game.events[..kept].to_vec());
        let events = referee.decide(decision, time)?;
        let game = Arc::make_mut(&mut self.game);
        game.events.truncate(kept);
        game.evidence.split_off(&kept);
        self.keeper.stored = self.keeper.stored.min(kept);
        (self.referee, self.time, self.looking_back) = (referee, time, None);
        self.watcher = self.watcher.take().map(|old| Watcher::new(old.source, self.board.clone(), 0.0));
        Ok(self.record(events))
    }
}
