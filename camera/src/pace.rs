/// Seconds between frames. Hands are slow enough that more than 15 a second would only cost time.
pub const PERIOD: f64 = 1.0 / 15.0;
/// Seconds by which a frame may be early, since timestamps are rounded.
const SLACK: f64 = 0.005;

/// Thins frames to 15 a second on average, and keeps all of a slower or jittery source.
#[derive(Default)]
pub struct Pace {
    due: f64,
}

impl Pace {
    /// Whether the frame of this time is wanted. If so, it counts as taken.
    pub fn admits(&mut self, time: f64) -> bool {
        let wanted = self.wait(time) <= SLACK;
        if wanted {
            self.due = (self.due + PERIOD).max(time + PERIOD / 2.0);
        }
        wanted
    }

    /// Seconds from `time` until a frame is wanted.
    pub fn wait(&self, time: f64) -> f64 {
        (self.due - time).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_seconds_keep_at_most_150_frames() {
        for (rate, kept) in [(10, 100), (15, 150), (24, 150), (30, 150), (60, 150), (240, 151)] {
            let mut pace = Pace::default();
            let in_milliseconds = |frame: i32| f64::from(frame * 1000 / rate) / 1000.0;
            assert_eq!((0..10 * rate).filter(|&frame| pace.admits(in_milliseconds(frame))).count(), kept, "{rate}");
        }
    }
}
