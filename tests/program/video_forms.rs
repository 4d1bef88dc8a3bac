//! One half of a simulated match, filmed as people's cameras would, gets the same rulings every time.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;

use image::RgbImage;
use sonor_bench::score::CallScore;
use sonor_bench::{parse_calls, write_video};
use sonor_sim::{Call, Match, Plan, Said};
use tempfile::TempDir;

use crate::sonor::sonor;

struct Half {
    plan: Plan,
    game: Match,
    truth: Vec<Said>,
    folder: TempDir,
}

impl Half {
    /// In 480p, at `fps`.
    fn new(fps: f64) -> Self {
        let plan = Plan { fugitives: 2, picture: (854, 480), fps, ..Plan::short(1) };
        let game = Match::new(&plan);
        let end = game.truth().iter().position(|said| matches!(said.call, Call::HalfEnd { .. })).unwrap();
        Self { truth: game.truth()[..=end].to_vec(), plan, game, folder: tempfile::tempdir().unwrap() }
    }

    fn pictures(&self) -> impl Iterator<Item = RgbImage> {
        let end = self.truth.last().unwrap().time + 2.5;
        self.game.frames().take_while(move |frame| frame.1 < end).map(|frame| frame.0)
    }

    fn film(&self, pictures: impl Iterator<Item = RgbImage>, options: &str, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        write_video(pictures, self.plan.fps, options, &path).unwrap();
        path
    }

    fn referee(&self, video: &Path) -> (Vec<Said>, Output) {
        let rules = self.folder.path().join("rules.toml");
        fs::write(&rules, sonor_report::write_rules(&self.game.ruleset())).unwrap();
        let mut command = sonor(self.folder.path());
        let output = command.arg("referee").arg(video).arg("--json").arg("--rules").arg(rules).output().unwrap();
        (parse_calls(&String::from_utf8_lossy(&output.stdout)).unwrap(), output)
    }

    /// The match begins `lead` seconds into the video.
    fn assert_rulings(&self, video: &Path, lead: f64) {
        let (mut said, output) = self.referee(video);
        for said in &mut said {
            said.time -= lead;
        }
        let score = CallScore::new(&self.truth, &said, self.game.size());
        assert!(output.status.success() && score.is_perfect(), "{score}{}", String::from_utf8_lossy(&output.stderr));
        assert!(score.step_delays.iter().all(|delay| delay.abs() < 2.5), "{:?}", score.step_delays);
    }
}

fn assert_same_rulings(fps: f64, options: &str, name: &str) {
    let half = Half::new(fps);
    half.assert_rulings(&half.film(half.pictures(), options, name), 0.0);
}

#[test]
fn mjpeg() {
    // Bare JPEGs have no timestamps, and count as 15 a second.
    assert_same_rulings(15.0, "-q:v 4 -pix_fmt yuvj420p", "match.mjpeg");
}

#[cfg(feature = "opencv")]
mod decoded_by_ffmpeg {
    use sonor_sim::Still;

    use super::*;

    const H264: &str = "-c:v libx264 -preset ultrafast -crf 20 -pix_fmt yuv420p";

    #[test]
    fn mov_at_60_frames_a_second() {
        assert_same_rulings(20.0, &format!("-r 60 {H264}"), "match.mov");
    }

    #[test]
    fn webm_at_10_frames_a_second() {
        assert_same_rulings(10.0, "-c:v libvpx -deadline realtime -cpu-used 8 -b:v 2M", "match.webm");
    }

    #[test]
    fn a_rate_that_varies() {
        let thinned = r"-vf select=lt(mod(t\,6)\,2)+not(mod(n\,3)) -vsync vfr";
        assert_same_rulings(30.0, &format!("{thinned} {H264}"), "match.mp4");
    }

    #[test]
    fn portrait_with_a_rotation_tag() {
        let half = Half::new(10.0);
        let video = half.film(half.pictures(), H264, "match.mp4");
        // FFmpeg's option for the tag differs between its versions, so the track's matrix is turned in place.
        let mut bytes = fs::read(&video).unwrap();
        let matrix = bytes.windows(4).rposition(|name| name == b"tkhd").unwrap() + 44;
        let quarter_turn = [0, 1 << 16, 0, -1 << 16, 0].map(i32::to_be_bytes);
        bytes[matrix..][..20].copy_from_slice(quarter_turn.as_flattened());
        fs::write(&video, bytes).unwrap();
        half.assert_rulings(&video, 0.0);
    }

    #[test]
    fn begun_before_the_board_is_in_view() {
        let half = Half::new(10.0);
        let bare_table = Still::without_board(half.plan.seed, half.plan.tier, half.plan.picture);
        let pictures = std::iter::repeat_n(bare_table, 40).chain(half.pictures());
        half.assert_rulings(&half.film(pictures, H264, "match.mp4"), 4.0);
    }

    #[test]
    fn a_cut_off_file_gives_the_rulings_so_far_and_says_so() {
        let half = Half::new(10.0);
        let video = half.film(half.pictures(), &format!("-movflags faststart {H264}"), "match.mp4");
        let bytes = fs::read(&video).unwrap();
        fs::write(&video, &bytes[..bytes.len() * 2 / 3]).unwrap();
        let (said, output) = half.referee(&video);
        let score = CallScore::new(&half.truth, &said, half.game.size());
        assert!(score.invented.is_empty() && score.step_delays.len() >= 3, "{score}");
        assert_eq!(score.missed, half.truth[half.truth.len() - score.missed.len()..]);
        assert!(!score.missed.is_empty() && String::from_utf8_lossy(&output.stderr).contains("early"));
    }
}
