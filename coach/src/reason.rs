//! Why a step is good, in terms that a child can use again.

use sonor_core::{PieceId, Position, Side, Status, Step, Token};

use crate::Situation;
use crate::plan::nearest_foe;
use crate::playout::Ending;
use crate::steer::{AHEAD, direction, dot};

/// A step within this cosine of straight ahead, 20°, is called straight.
const STRAIGHT: f64 = 0.94;

/// What a step is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Reason {
    /// The pursuer catches more than one at once.
    CatchesSeveral,
    /// It catches this fugitive.
    Catches(PieceId),
    /// It will catch this fugitive short of this line (1, 2 or 3).
    CutsOff(PieceId, u8),
    /// It can't be sure of a capture, and gets nearer.
    ClosesIn,
    /// The fugitive reaches this line (1, 2 or 3).
    Reaches(u8),
    /// It keeps out of the pursuer's reach.
    Dodges,
    /// It will be caught, and draws the pursuer away from this fellow meanwhile.
    Lures(PieceId),
    /// It can't escape, and makes the chase last.
    Delays,
    /// It moves away from its fellows, so that the pursuer has further to go.
    Spreads,
    /// It keeps away from the pursuer.
    KeepsAway,
    /// It can get to this line (1, 2 or 3) before the pursuer gets to it.
    Races(u8),
    /// It gains ground.
    Advances,
}

impl Reason {
    /// The most telling step of a turn. `endings` are where the plan behind it leads.
    pub(crate) fn of_turn(situation: &Situation, steps: &[Step], endings: &[Ending]) -> Option<(Step, Self)> {
        let reasons = steps.iter().filter_map(|&step| Some((step, Self::of(&situation.position, step, endings)?)));
        reasons.min_by_key(|(_, reason)| reason.rank())
    }

    pub(crate) fn of(position: &Position, step: Step, endings: &[Ending]) -> Option<Self> {
        let (slot, mut after) = (position.slot(step.piece)?, *position);
        let effects = after.play_unchecked(slot, step.to);
        let id = |slot: usize| position.tokens()[slot].id;
        // How many lines a fugitive has at the end, in most games.
        let lines_of = |slot: usize| {
            let in_most = |line: &usize| is_usual(endings, |end| end.position.tokens()[slot].reached[*line]);
            (0..3).filter(in_most).count()
        };
        if step.piece.side == Side::Pursuer {
            let times_first = |&slot: &usize| endings.iter().filter(|end| end.first_caught == Some(slot)).count();
            let prey = position.slots(Side::Fugitive).max_by_key(times_first).filter(|slot| times_first(slot) > 0);
            return Some(match effects.caught().collect::<Vec<_>>()[..] {
                [caught] => Self::Catches(id(caught)),
                [_, _, ..] => Self::CatchesSeveral,
                [] => prey
                    .filter(|&prey| lines_of(prey) < 3)
                    .map_or(Self::ClosesIn, |prey| Self::CutsOff(id(prey), lines_of(prey) as u8 + 1)),
            });
        }
        if let Some(line) = effects.lines.iter().rposition(|&reached| reached) {
            return Some(Self::Reaches(line as u8 + 1));
        }
        let (token, moved) = (&position.tokens()[slot], &after.tokens()[slot]);
        let pursuer = nearest_foe(position, token)?;
        let reach = position.touching_distance(token, pursuer) + pursuer.diameter;
        let straight = token.centre + AHEAD * token.diameter;
        let way = direction(step.to - token.centre);
        let is_doomed = is_usual(endings, |end| end.position.tokens()[slot].status == Status::Caught);
        let gains = lines_of(slot) > token.lines();
        let fellows = || position.running(Side::Fugitive).filter(|fellow| fellow.id != token.id);
        let room = |at: &Token| fellows().map(|fellow| (fellow.centre.x - at.centre.x).abs()).fold(f64::MAX, f64::min);
        let helped = position.slots(Side::Fugitive).filter(|&other| {
            other != slot && position.tokens()[other].is_running() && lines_of(other) > position.tokens()[other].lines()
        });
        let is_away = step.to.distance(pursuer.centre) > straight.distance(pursuer.centre);
        Some(if straight.distance(pursuer.centre) <= reach && step.to.distance(pursuer.centre) > reach {
            Self::Dodges
        } else if is_doomed && !gains && is_away && dot(way, AHEAD) < 0.5 {
            helped
                .filter(|&other| after.tokens()[other].centre.distance(step.to) > reach)
                .max_by_key(|&other| lines_of(other))
                .map_or(Self::Delays, |other| Self::Lures(id(other)))
        } else if way.y > 0.0 && dot(way, AHEAD) < STRAIGHT && room(moved) > room(token) {
            Self::Spreads
        } else if dot(way, AHEAD) < STRAIGHT && is_away {
            Self::KeepsAway
        } else if gains && way.y > 0.0 {
            Self::Races(lines_of(slot) as u8)
        } else if way.y > 0.0 {
            Self::Advances
        } else {
            Self::Delays
        })
    }

    /// The lowest is the most worth saying: what a child would miss comes before what is plain.
    fn rank(self) -> u8 {
        match self {
            Self::CatchesSeveral | Self::Dodges => 0,
            Self::Catches(_) | Self::Lures(_) => 1,
            Self::Reaches(line) => 5 - line,
            Self::CutsOff(..) | Self::Spreads => 5,
            Self::KeepsAway => 6,
            Self::Races(line) => 10 - line,
            Self::ClosesIn | Self::Delays | Self::Advances => 10,
        }
    }
}

fn is_usual(endings: &[Ending], holds: impl Fn(&Ending) -> bool) -> bool {
    2 * endings.iter().filter(|ending| holds(ending)).count() > endings.len()
}
