use glam::Vec3;

use crate::scene::ease;

/// A value over time, which eases from each key to the next.
#[derive(Clone, Debug)]
pub struct Track(Vec<(f32, Vec3)>);

impl Track {
    pub fn new(value: Vec3) -> Self {
        Self(vec![(0.0, value)])
    }

    fn last_key(&self) -> (f32, Vec3) {
        self.0[self.0.len() - 1]
    }

    /// Where it ends so far.
    pub fn end(&self) -> Vec3 {
        self.last_key().1
    }

    /// Holds until `start`, or until the last move is over, then goes to `value` in `seconds`.
    pub fn go(&mut self, start: f32, seconds: f32, value: Vec3) {
        let (free, from) = self.last_key();
        self.0.extend([(start.max(free), from), (start.max(free) + seconds, value)]);
    }

    /// The keys on either side of `time`.
    fn around(&self, time: f32) -> [(f32, Vec3); 2] {
        let next = self.0.partition_point(|key| key.0 <= time);
        [self.0[next.saturating_sub(1)], self.0[next.min(self.0.len() - 1)]]
    }

    pub fn is_moving(&self, time: f32) -> bool {
        let [from, to] = self.around(time);
        from.1 != to.1
    }

    pub fn at(&self, time: f32) -> Vec3 {
        let [(start, from), (end, to)] = self.around(time);
        if from == to { to } else { from.lerp(to, ease((time - start) / (end - start))) }
    }
}
