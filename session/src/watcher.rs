use std::sync::Arc;

use image::RgbImage;
use sonor_calibration::{Calibration, Trouble};
use sonor_camera::{Frame, Source};
use sonor_core::{BoardSize, Event, EventKind, Hidden, Ruleset, SeenPiece, Sighting};
use sonor_vision::Tracker;

use crate::evidence::Area;
use crate::scenes::Scenes;
use crate::{Board, Evidence, KnownSet, Obstruction, Picture, Placement};

/// Seconds for which a board is looked for before the place where it was marked last time is tried.
const SEARCH_BEFORE_FALLING_BACK: f64 = 2.0;
/// Seconds between reminders to the referee that there is no board to be seen.
const BLIND_REMINDER: f64 = 0.2;

/// A frame, and where the board is in it.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Shot {
    /// Seconds on the match's clock.
    pub time: f64,
    /// `None` while the board isn't found.
    pub calibration: Option<Calibration>,
    /// The picture. It comes last, or a message would copy it again as it grows.
    #[serde(with = "crate::pixels")]
    pub image: RgbImage,
}

/// What the camera shows just now.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Sight {
    /// The newest frame.
    #[serde(skip)]
    pub shot: Option<Arc<Shot>>,
    /// The pieces in view and at rest.
    pub pieces: Vec<SeenPiece>,
    /// What the referee was shown of the newest frame, if anything.
    pub sighting: Option<Sighting>,
    /// Why the board isn't found.
    pub trouble: Option<Trouble>,
    /// What has kept the referee from following for some seconds.
    pub obstruction: Option<Obstruction>,
    /// Whether the board is where the user marked it.
    pub placed_by_hand: bool,
    /// The size that it is taken to have, if nobody has given one.
    pub assumed_size: Option<BoardSize>,
    /// Whether the lens given was measured on pictures of another shape, and is left unused.
    pub lens_unused: bool,
    /// Whether corrections of a photograph have changed what the referee was shown.
    pub recalls: bool,
}

impl Sight {
    /// Where the board is in the newest frame.
    pub fn calibration(&self) -> Option<&Calibration> {
        self.shot.as_ref()?.calibration.as_ref()
    }
}

/// A source, and all that turns its frames into sightings and evidence.
pub(crate) struct Watcher {
    pub source: Box<dyn Source>,
    pub sight: Sight,
    board: Board,
    /// Made at the first frame, with the size of the latest.
    tracker: Option<(Tracker, (u32, u32))>,
    scenes: Scenes,
    /// Added to the source's time, so that the match's clock runs on from where another source left it.
    clock_offset: f64,
    searching_since: f64,
    last_sighting: f64,
}

impl Watcher {
    pub fn new(source: Box<dyn Source>, board: Board, clock_offset: f64) -> Self {
        let (sight, scenes) = (Sight::default(), Scenes::default());
        let board = Board { known: board.known.borne_out(), ..board };
        Self { source, sight, board, tracker: None, scenes, clock_offset, searching_since: 0.0, last_sighting: 0.0 }
    }

    pub fn watch(&mut self, frame: Frame, rules: &Ruleset) -> Option<Sighting> {
        let (image, time) = (frame.image, frame.time + self.clock_offset);
        if self.tracker.as_ref().is_none_or(|(_, size)| *size != image.dimensions()) {
            let spec = self.board.spec(rules, &image);
            self.sight.lens_unused = self.board.lens.is_some() && spec.lens.is_none();
            if let Some((tracker, size)) = &mut self.tracker {
                tracker.change_lens(spec.lens);
                *size = image.dimensions();
            } else {
                (self.tracker, self.searching_since) = (Some((Tracker::new(spec), image.dimensions())), time);
            }
        }
        let (tracker, _) = self.tracker.as_mut()?;
        let mut sighting = tracker.watch(&image, time);
        if let Some(sighting) = &mut sighting {
            self.sight.recalls |= self.board.known.correct(sighting);
        }
        let field = tracker.calibration().and_then(Calibration::field);
        self.sight.obstruction = tracker.blindness().map(|blindness| Obstruction::new(blindness, field));
        let shot = Arc::new(Shot { image, time, calibration: tracker.calibration().cloned() });
        self.sight.trouble = tracker.trouble();
        self.sight.assumed_size =
            self.board.is_size_assumed(rules).then(|| field.map_or(rules.size, |field| field.size));
        let found = shot.calibration.is_some();

        let unwanted = sighting.as_ref().and_then(|sighting| self.scenes.note(&shot, sighting));
        for old in [self.sight.shot.replace(shot), unwanted].into_iter().flatten().filter_map(Arc::into_inner) {
            self.source.recycle(old.image);
        }
        if found {
            self.board.remembered = None;
        } else if time - self.searching_since > SEARCH_BEFORE_FALLING_BACK
            && let Some(placement) = self.board.remembered.take()
        {
            self.place(Some(placement));
        }

        let blind = || Sighting { time, field: rules.field(), pieces: Vec::new(), hidden: Hidden::Everything };
        self.sight.sighting = sighting.or_else(|| (!found && time - self.last_sighting >= BLIND_REMINDER).then(blind));
        let sighting = self.sight.sighting.clone()?;
        self.last_sighting = time;
        self.sight.pieces.clone_from(&sighting.pieces);
        Some(sighting)
    }

    /// The time on the source's clock before which a frame would only be shown.
    pub fn wanted_from(&self) -> f64 {
        self.tracker.as_ref().map_or(f64::NEG_INFINITY, |(tracker, _)| tracker.wanted_from() - self.clock_offset)
    }

    /// Takes the board to be where the user has marked it, or with `None` looks for it afresh.
    pub fn place(&mut self, placement: Option<Placement>) {
        (self.board.remembered, self.board.placed, self.tracker) = (None, placement, None);
        self.sight.placed_by_hand = placement.is_some();
    }

    /// Measures the board afresh, with this known of the set.
    pub fn recall(&mut self, known: KnownSet) {
        (self.board.known, self.tracker) = (known.borne_out(), None);
    }

    /// The pictures for one of `events`, which has just been ruled.
    pub fn evidence(&self, event: &Event, events: &[Event], rules: &Ruleset) -> Option<Evidence> {
        let cause = event.cause.and_then(|cause| events.get(cause)).unwrap_or(event);
        let size = self.sight.calibration().map_or(rules.size, |found| found.size);
        let (mut area, mut moved) = (Area::of_event(event, size)?, None);
        if let EventKind::Step { from, to, .. } | EventKind::TakeBack { from, to, .. } = cause.kind {
            (area, moved) = (area.with(Area::of_event(cause, size)?), Some([from, to]));
        }
        let caught = match event.kind {
            EventKind::Capture { at, .. } if moved.is_none_or(|[_, to]| at != to) => Some(at),
            _ => None,
        };
        let cut = |shot: &Shot| Picture::cut(&shot.image, &shot.calibration.as_ref()?.camera, size, area);
        let before = self.scenes.before(event.since, moved, caught).and_then(cut);
        Some(Evidence { before, after: self.sight.shot.as_deref().and_then(cut) }).filter(|found| found.bytes() > 0)
    }
}
