//! What the camera can and could see.

use std::collections::{HashSet, VecDeque};
use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use crate::{Field, Hidden, Point, Sighting};

/// Seconds for which it is remembered what was hidden: longer than any turn played under the hands.
const MEMORY: f64 = 15.0;
/// Seconds without sight before the players are told. A lamp or a nudged board takes less.
const LOST_AFTER: f64 = 2.5;
/// Seconds between sightings beyond which frames have been dropped.
const LONGEST_PAUSE: f64 = 1.0;
/// Seconds of blindness in which no hand comes and goes.
const BLINK: f64 = 0.5;
/// Seconds for which a hand seldom stays over one place.
const HAND_RESTS: f64 = 1.5;
/// Squares of a fortieth of the field's width. Few pieces hide as many: on the table they make 50 cm².
const HAND_AREA: usize = 90;
/// Places tried round a circle. They are then a quarter of the radius apart.
const RING: usize = 24;

#[derive(Clone, Debug)]
pub(super) struct View {
    pub now: f64,
    /// Seconds since the sighting before, or nought if frames were dropped.
    pub interval: f64,
    pub field: Field,
    /// All the seconds so far in which nothing could be seen.
    pub blind_total: f64,
    /// The length of the spell of blindness that is going on or has just ended.
    spell: f64,
    past: VecDeque<(f64, Hidden)>,
}

impl View {
    pub fn new(field: &Field) -> Self {
        Self {
            now: f64::NEG_INFINITY,
            interval: 0.0,
            field: *field,
            blind_total: 0.0,
            spell: 0.0,
            past: VecDeque::new(),
        }
    }

    pub fn update(&mut self, sighting: &Sighting) {
        let was_blind = self.is_blind();
        let pause = if self.now.is_finite() { sighting.time - self.now } else { 0.0 };
        self.now = sighting.time;
        self.past.retain(|(time, _)| sighting.time - time < MEMORY);
        let hidden = if sees_nothing(sighting) { Hidden::Everything } else { sighting.hidden.clone() };
        self.past.push_back((sighting.time, hidden));
        if !self.is_blind() {
            self.field = sighting.field;
        }
        let unseen = if was_blind || self.is_blind() || pause > LONGEST_PAUSE { pause } else { 0.0 };
        self.spell = unseen + if was_blind { self.spell } else { 0.0 };
        self.blind_total += unseen;
        self.interval = pause - unseen;
    }

    pub fn is_blind(&self) -> bool {
        self.past.back().is_none_or(|(_, hidden)| *hidden == Hidden::Everything)
    }

    /// Whether the board has been out of sight, until now, for long enough to say so.
    pub fn is_lost(&self) -> bool {
        self.spell >= LOST_AFTER
    }

    pub fn covers(&self, place: Point) -> bool {
        self.past.back().is_none_or(|(_, hidden)| hidden.covers(place))
    }

    /// Whether a place was hidden in every sighting of these times.
    pub fn covered_throughout(&self, place: Point, times: RangeInclusive<f64>) -> bool {
        let latest = self.past.iter().rev().take_while(|(time, _)| time >= times.start());
        latest.filter(|(time, _)| time <= times.end()).all(|(_, hidden)| hidden.covers(place))
    }

    /// Whether a hand can have been at a place since a time. A moment's blindness brings none.
    pub fn handled_since(&self, place: Point, since: f64) -> bool {
        let mut latest = self.past.iter().rev().take_while(|(time, _)| *time >= since);
        let is_a_hand = |hidden: &Hidden| *hidden != Hidden::Everything || self.spell > BLINK;
        latest.any(|(_, hidden)| hidden.covers(place) && is_a_hand(hidden))
    }

    /// When a place was last in view before the present sighting.
    pub fn last_clear(&self, place: Point) -> f64 {
        let clear = self.past.iter().rev().skip(1).find(|(_, hidden)| !hidden.covers(place));
        clear.map_or(f64::NEG_INFINITY, |&(time, _)| time)
    }

    /// Whether all the places to which a piece could have stepped from `centre` are in view.
    pub fn sees_round(&self, centre: Point, diameter: f64) -> bool {
        !self.covers(centre) && self.ring(centre, diameter).all(|place| !self.covers(place))
    }

    /// Whether a hand is at a place, as opposed to the patch that a tall piece hides.
    ///
    /// A hand shows two of three signs: it hides much, its arm reaches the field's edge, and it came a moment ago.
    pub fn hand_at(&self, centre: Point, diameter: f64) -> bool {
        let Some((_, hidden @ Hidden::Cells { .. })) = self.past.back() else { return self.is_blind() };
        let size = self.field.size;
        let stride = size.width / 40.0;
        let is_hand = |start: Point| {
            let is_recent = self.now - self.last_clear(start) < HAND_RESTS;
            let (mut open, mut tried) = (vec![(0, 0)], HashSet::new());
            let (mut area, mut reaches_edge) = (0, false);
            while let Some((x, y)) = open.pop() {
                let place = start + Point::new(x.into(), y.into()) * stride;
                if size.beyond(place) > 0.0 {
                    reaches_edge = true;
                } else if hidden.covers(place) && tried.insert((x, y)) {
                    area += 1;
                    open.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1_i32)]);
                }
                if u8::from(area > HAND_AREA) + u8::from(reaches_edge) + u8::from(is_recent) >= 2 {
                    return true;
                }
            }
            false
        };
        let mut near = std::iter::once(centre).chain(self.ring(centre, diameter).step_by(2));
        near.any(|place| hidden.covers(place) && is_hand(place))
    }

    fn ring(&self, centre: Point, radius: f64) -> impl Iterator<Item = Point> {
        let round = (0..RING).map(move |index| centre + Point::polar(radius, TAU * index as f64 / RING as f64));
        round.filter(|&place| self.field.size.beyond(place) <= 0.0)
    }
}

fn sees_nothing(sighting: &Sighting) -> bool {
    match &sighting.hidden {
        Hidden::Nothing => false,
        Hidden::Everything => true,
        Hidden::Cells { hidden, .. } => {
            sighting.pieces.is_empty() && hidden.iter().filter(|&&hidden| !hidden).count() * 10 < hidden.len()
        }
    }
}
