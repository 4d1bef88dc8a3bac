/// Seconds between frames. Hands are slow enough that more than 15 a second would only cost time.
pub const PERIOD: f64 = 1.0 / 15.0;
/// Seconds by which a frame may be early, since timestamps are rounded.
const SLACK: f64 = 0.005;
/// The share of a frame's decoding time that is then left for throwing away the frames that queued up meanwhile.
const CATCH_UP: f64 = 0.25;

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

    /// Decodes a camera's frame if one is wanted by the clock `now`. A damaged one doesn't count as taken.
    pub fn take<T>(&mut self, now: impl Fn() -> f64, decode: impl FnOnce() -> Option<T>) -> Option<T> {
        let began = now();
        let picture = (self.wait(began) <= SLACK).then(decode)??;
        let ended = now();
        self.admits(began);
        self.due = self.due.max(ended + (ended - began) * CATCH_UP);
        Some(picture)
    }

    /// Seconds from `time` until a frame is wanted.
    pub fn wait(&self, time: f64) -> f64 {
        (self.due - time).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn ten_seconds_keep_at_most_150_frames() {
        for (rate, kept) in [(10, 100), (15, 150), (24, 150), (30, 150), (60, 150), (240, 151)] {
            let mut pace = Pace::default();
            let in_milliseconds = |frame: i32| f64::from(frame * 1000 / rate) / 1000.0;
            assert_eq!((0..10 * rate).filter(|&frame| pace.admits(in_milliseconds(frame))).count(), kept, "{rate}");
        }
    }

    /// The age of each frame that is taken from a queue filled 30 times a second, where `cost` is its decoding time.
    fn ages(cost: impl Fn(u32) -> Option<f64>) -> Vec<f64> {
        let (mut pace, clock) = (Pace::default(), Cell::new(0.0_f64));
        let take = |frame: u32| {
            let sent = f64::from(frame) / 30.0;
            clock.set(clock.get().max(sent));
            pace.take(|| clock.get(), || cost(frame).map(|cost| clock.replace(clock.get() + cost) - sent))
        };
        (0..300).filter_map(take).collect()
    }

    #[test]
    fn a_slow_computer_builds_no_backlog() {
        let ages = ages(|_| Some(0.2));
        assert!(ages.len() > 30 && ages.iter().all(|&age| age < PERIOD), "{ages:?}");
    }

    #[test]
    fn damaged_frames_do_not_crowd_out_good_ones() {
        assert_eq!(ages(|frame| (frame % 2 == 1).then_some(0.01)).len(), 150);
    }
}
