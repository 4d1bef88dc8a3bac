//! What went wrong in one match, and whether in the seeing or in the ruling.

use std::fs;
use std::path::Path;

use sonor_bench::score::CallScore;
use sonor_bench::{Audit, Trial};
use sonor_core::Hidden;
use sonor_sim::{Match, Plan};

pub struct Inquest<'a> {
    game: &'a Match,
    trial: &'a Trial,
    score: &'a CallScore,
    audit: Audit,
    heading: String,
}

impl<'a> Inquest<'a> {
    pub fn new(plan: &Plan, game: &'a Match, trial: &'a Trial, score: &'a CallScore) -> Self {
        /// Seconds within which two first wrong calls are the same mistake.
        const SAME: f64 = 3.0;
        /// Seconds for which a habit can bear on a call.
        const LONGEST_HABIT: f64 = 20.0;
        let audit = Audit::new(game, &trial.sightings);
        let finding = match (score.first_wrong(), Trial::ideal(game).score(game).first_wrong()) {
            (None, _) => "every event is right",
            _ if trial.sightings.iter().all(|seen| seen.hidden == Hidden::Everything) => {
                "VISION: the board was never found"
            }
            (Some(first), Some(ideal)) if (first - ideal).abs() < SAME => "REFEREE: exact sightings go wrong there too",
            (Some(first), _) if audit.errs_near(first) => "VISION: the sightings are wrong at the first wrong call",
            _ => "EITHER: the sightings are true there, but later or more hidden than exact ones",
        };
        let (tempo, way) = (if plan.brisk { "brisk" } else { "calm" }, if plan.sliding { "sliding" } else { "spare" });
        let (seed, tier, missed, invented) = (plan.seed, plan.tier, score.missed.len(), score.invented.len());
        let mut mishaps: Vec<String> = plan.quirks.iter().map(ToString::to_string).collect();
        mishaps.extend(plan.unrest.iter().map(|unrest| format!("{unrest:?}")));
        mishaps.extend(game.mishaps().iter().map(|(time, what)| format!("{what:?}@{time:.1}")));
        let is_near =
            |time: f64| score.first_wrong().is_some_and(|first| (first - LONGEST_HABIT..first).contains(&time));
        let habits = game.habits().iter().filter(|(time, _)| is_near(*time));
        mishaps.extend(habits.map(|(time, what)| format!("{what:?}@{time:.1}")));
        let heading = format!(
            "seed {seed} ({tier}, {tempo}, {way}): {missed} missed, {invented} invented. {finding}\n  with: {}\n",
            mishaps.join(" ")
        );
        Self { game, trial, score, audit, heading }
    }

    /// The finding, then at most `lines` wrong calls and as many lines on the sightings.
    pub fn report(&self, lines: usize) -> String {
        let details = [self.score.to_string(), self.audit.to_string()];
        let shown = details.iter().flat_map(|detail| detail.lines().take(lines));
        shown.fold(self.heading.clone(), |report, line| report + "  " + line + "\n")
    }

    pub fn save(&self, folder: &Path) -> anyhow::Result<()> {
        fs::create_dir_all(folder)?;
        fs::write(folder.join("report.txt"), self.report(usize::MAX))?;
        fs::write(folder.join("sightings.jsonl"), json_lines(&self.trial.sightings)?)?;
        fs::write(folder.join("truth.jsonl"), json_lines(self.game.truth())?)?;
        fs::write(folder.join("events.jsonl"), json_lines(&self.trial.events)?)?;
        let (first, mut frames) = (self.score.first_wrong().unwrap_or_default(), self.game.frames());
        for time in (-6..=3).map(|step| first + 0.5 * f64::from(step)).filter(|&time| time >= 0.0) {
            frames.at(time).save(folder.join(format!("{time:05.1}.jpg")))?;
        }
        Ok(())
    }
}

fn json_lines(items: &[impl serde::Serialize]) -> serde_json::Result<String> {
    items.iter().map(|item| Ok(serde_json::to_string(item)? + "\n")).collect()
}
