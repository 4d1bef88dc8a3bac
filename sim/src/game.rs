use image::RgbImage;
use sonor_calibration::Camera;
use sonor_core::{BoardSize, Field, Ruleset, Sighting};

use crate::draw::{Moment, Renderer};
use crate::play::{self, Ledger, Script};
use crate::scene::{Table, Unsteadiness};
use crate::{Habit, Mishap, Plan, Said, Tier, TruePiece, handmade};

/// A match of two halves, played out and ready to be filmed.
#[derive(Clone)]
pub struct Match {
    plan: Plan,
    table: Table,
    script: Script,
    ledger: Ledger,
}

impl Match {
    /// Plays the match. Nothing is drawn yet.
    pub fn new(plan: &Plan) -> Self {
        let table = match plan.tier {
            Tier::Handmade => handmade::table(plan.seed, &plan.quirks, plan.picture),
            tier => Table::random(plan.seed, tier, plan.picture),
        };
        let (script, ledger) = play::play(plan, &table);
        Self { plan: plan.clone(), table, script, ledger }
    }

    /// The field's size.
    pub fn size(&self) -> BoardSize {
        self.field().size
    }

    /// The field and its lines as they are drawn.
    pub fn field(&self) -> Field {
        self.table.board.field()
    }

    /// The rules that it is played by.
    pub fn ruleset(&self) -> Ruleset {
        Ruleset { size: self.size(), ..self.plan.ruleset() }
    }

    /// The video's length.
    pub fn seconds(&self) -> f64 {
        self.script.now.into()
    }

    /// All that a referee should say, in order and ending with the result.
    pub fn truth(&self) -> &[Said] {
        &self.ledger.calls
    }

    /// The mishaps that came about, and when. At each [`Mishap::Pass`] the players tell the referee.
    pub fn mishaps(&self) -> &[(f64, Mishap)] {
        &self.ledger.mishaps
    }

    /// The habits that the players gave in to, and when.
    pub fn habits(&self) -> &[(f64, Habit)] {
        &self.ledger.habits
    }

    /// The camera at `time`, relative to the board as it then lies, and but for any [shake](crate::Unrest).
    pub fn camera_at(&self, time: f64) -> Camera {
        let moment = self.script.moment(&self.table, time as f32);
        moment.viewpoint.camera(moment.table_from_board.unwrap_or_default())
    }

    /// The pieces that stand on the field at `time`, hidden or not.
    pub fn pieces_at(&self, time: f64) -> Vec<TruePiece> {
        TruePiece::all_in(&self.script.moment(&self.table, time as f32), &self.table)
    }

    /// What faultless vision would report at `time`: exact places, but nothing that a hand hides.
    ///
    /// It tells a mistake in the ruling from one in the seeing.
    pub fn ideal_sighting(&self, time: f64) -> Sighting {
        play::ideal_sighting(&self.script, &self.table, time)
    }

    /// The time of each frame.
    pub fn times(&self) -> impl Iterator<Item = f64> + use<> {
        let fps = self.plan.fps;
        (0..(self.seconds() * fps) as u32).map(move |frame| f64::from(frame) / fps)
    }

    /// The video, drawn as it is asked for. Frames that are skipped cost nothing.
    pub fn frames(&self) -> Frames {
        Frames {
            game: self.clone(),
            renderer: Renderer::new(self.table.clone()),
            times: self.times().collect::<Vec<_>>().into_iter(),
        }
    }
}

/// A match's pictures, each with its time in seconds.
pub struct Frames {
    game: Match,
    renderer: Renderer,
    times: std::vec::IntoIter<f64>,
}

impl Frames {
    /// The picture at any time.
    pub fn at(&mut self, time: f64) -> RgbImage {
        let Match { plan, table, script, .. } = &self.game;
        let unsteadiness = Unsteadiness {
            kinds: plan.unrest.clone(),
            clock: time as f32 + 7.3 * (plan.seed % 100) as f32,
            progress: (time as f32 / script.now).min(1.0),
        };
        self.renderer.draw(Moment { unsteadiness, ..script.moment(table, time as f32) })
    }
}

impl Iterator for Frames {
    type Item = (RgbImage, f64);

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        self.times.nth(skipped).map(|time| (self.at(time), time))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.times.size_hint()
    }
}
