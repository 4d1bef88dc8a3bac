use std::f32::consts::TAU;
use std::num::NonZero;

pub const SAMPLE_RATE: NonZero<u32> = NonZero::new(44_100).unwrap();

/// A sound that players know without looking up, the least important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    /// One wooden tap.
    Step,
    /// Two rising bells.
    Point,
    /// Three falling notes.
    Capture,
    /// Two even notes: the referee has something to ask.
    Question,
    /// A low double buzz.
    Fault,
    /// A fanfare for a half's start and end.
    Fanfare,
}

impl Cue {
    /// The pitches in hertz, the seconds between them, the seconds in which each fades, and how much each rasps.
    fn tune(self) -> (&'static [f32], f32, f32, f32) {
        match self {
            Self::Step => (&[740.0], 0.0, 0.025, 0.3),
            Self::Point => (&[880.0, 1318.5], 0.11, 0.16, 0.1),
            Self::Capture => (&[659.3, 523.3, 349.2], 0.12, 0.13, 0.35),
            Self::Question => (&[587.3, 587.3], 0.22, 0.1, 0.0),
            Self::Fault => (&[155.6, 146.8], 0.22, 0.09, 1.0),
            Self::Fanfare => (&[523.3, 659.3, 784.0, 1046.5], 0.13, 0.2, 0.2),
        }
    }

    pub fn samples(self) -> Vec<f32> {
        const ATTACK_SECONDS: f32 = 0.004;
        let (pitches, spacing, fade, rasp) = self.tune();
        let rate = SAMPLE_RATE.get() as f32;
        let note = |pitch: f32, age: f32| {
            let phase = TAU * pitch * age;
            let wave = phase.sin() + rasp * ((3.0 * phase).sin() / 2.0 + (5.0 * phase).sin() / 3.0);
            wave * (age / ATTACK_SECONDS).clamp(0.0, 1.0) * (-age.max(0.0) / fade).exp()
        };
        let chord = |time: f32| -> f32 {
            pitches.iter().enumerate().map(|(index, &pitch)| note(pitch, time - spacing * index as f32)).sum()
        };
        let seconds = spacing * pitches.len() as f32 + 6.0 * fade;
        (0..(seconds * rate) as usize).map(|sample| 0.35 * chord(sample as f32 / rate)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cue_is_audible_does_not_clip_and_fades_out() {
        for cue in [Cue::Step, Cue::Point, Cue::Capture, Cue::Question, Cue::Fault, Cue::Fanfare] {
            let samples = cue.samples();
            let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.2..1.0).contains(&peak), "{cue:?} peaks at {peak}");
            assert!(samples.last().unwrap().abs() < 0.01, "{cue:?} ends with a click");
        }
    }
}
