//! Notices that the pieces have been set up for a half. Times are seconds.

use super::Reader;
use super::explain::LAG;
use super::mark::Mark;
use super::track::Track;
use crate::photo::SIZES_DIFFER;
use crate::umpire::Umpire;
use crate::{EventKind, Game, Half, Phase, Piece, Question, Setup, Side, State};

/// How long the pieces must rest when all stand at their edges and the hands are away.
const TIDY_REST: f64 = 1.0;
/// … and otherwise, when more adjusting is likely.
const LONG_REST: f64 = 2.0;
/// How long a first step may take, by players who didn't let the pieces rest.
const FIRST_STEP: f64 = 4.0;
/// Steps that must be seen before a half is taken up whose start wasn't.
const STEPS_TO_JOIN: usize = 4;
/// The most fugitives that may be out of sight when a floor game starts.
const HIDDEN_CHILDREN: usize = 2;
/// Diameters from its edge beyond which a piece has been played.
const PLAYED: f64 = 3.0;

/// The marks of a starting position: the fugitives', and the pursuers'.
#[derive(Clone, Debug)]
pub(super) struct Formation([Vec<Mark>; 2]);

impl Formation {
    fn members(&self) -> impl Iterator<Item = (Side, &Mark)> {
        Side::BOTH.into_iter().zip(&self.0).flat_map(|(side, marks)| marks.iter().map(move |mark| (side, mark)))
    }

    /// Seconds for which all of it has been seen.
    fn rested(&self) -> f64 {
        self.members().map(|(_, mark)| mark.stood()).fold(f64::INFINITY, f64::min)
    }

    fn last_seen(&self) -> f64 {
        self.members().map(|(_, mark)| mark.last_seen).fold(f64::NEG_INFINITY, f64::max)
    }

    fn sizes_differ(&self) -> bool {
        self.0[0].first().zip(self.0[1].first()).is_some_and(|(a, b)| differ(a.diameter, b.diameter))
    }

    /// Whether every piece is at its own edge.
    fn is_tidy(&self, state: &State) -> bool {
        self.members().all(|(side, mark)| state.rules.size.ahead_of_edge(side, mark.centre) <= 1.5 * mark.diameter)
    }
}

fn differ(a: f64, b: f64) -> bool {
    a.max(b) / a.min(b) >= SIZES_DIFFER
}

impl Reader {
    pub(super) fn watch_setup(&mut self, umpire: &mut Umpire) {
        let state = umpire.state();
        let playing = state.phase() == Phase::Playing;
        self.formation.take_if(|formation| self.view.now - formation.last_seen() > FIRST_STEP);
        if let Some(formation) = self.formation.clone().filter(|formation| self.is_stepping_off(formation, state)) {
            return self.start(&formation, umpire);
        }
        let formation = self.gather(state, |mark| mark.centre.y + mark.diameter / 2.0 < self.line_one(mark));
        let [fugitives, pursuers] = formation.0.each_ref().map(Vec::len);
        self.setup = Setup { fugitives, pursuers };
        let complete = [fugitives, pursuers] == Side::BOTH.map(|side| state.rules.count(side));
        if complete
            && (if playing { self.is_laid_out_again(&formation, umpire) } else { self.is_new(&formation, state) })
        {
            if self.has_rested(&formation, state) {
                return self.start(&formation, umpire);
            }
            if formation.rested() >= LAG {
                self.formation = Some(formation);
            }
        } else if matches!(state.phase(), Phase::SettingUp | Phase::HalfTime) {
            // A child may start out of sight. That all are there shows when the others step off.
            let is_nearly_complete = pursuers == state.rules.count(Side::Pursuer)
                && (1..=HIDDEN_CHILDREN).contains(&state.rules.count(Side::Fugitive).saturating_sub(fugitives))
                && fugitives > HIDDEN_CHILDREN;
            let is_best = self.formation.as_ref().is_none_or(|last| last.members().count() <= fugitives + pursuers);
            if state.rules.game == Game::Floor
                && is_nearly_complete
                && is_best
                && formation.rested() >= TIDY_REST
                && self.is_new(&formation, state)
            {
                self.formation = Some(formation);
            }
            self.join(umpire);
        }
    }

    fn line_one(&self, mark: &Mark) -> f64 {
        self.view.field.lines[0].y_at(mark.centre.x, self.view.field.size.width)
    }

    /// The marks that make the best starting position, which may be short of pieces. Those nearest their edges count,
    /// so that a spare lying about doesn't.
    fn gather(&self, state: &State, may_flee: impl Fn(&Mark) -> bool) -> Formation {
        let size = state.rules.size;
        let all = self.tracks.iter().map(|track| &track.mark).chain(&self.loose);
        let mut marks: Vec<&Mark> = all.filter(|mark| mark.was_seen() && !mark.is_gone()).collect();
        marks.sort_by(|a, b| a.centre.y.total_cmp(&b.centre.y));
        let like = |model: &&Mark| -> Vec<Mark> {
            let alike = marks.iter().filter(|mark| may_flee(mark) && !differ(mark.diameter, model.diameter));
            alike.take(state.rules.count(Side::Fugitive)).map(|&&mark| mark).collect()
        };
        let fugitives = marks.iter().rev().map(like).max_by_key(Vec::len).unwrap_or_default();
        let model = fugitives.get(fugitives.len() / 2).map(|mark| mark.diameter);
        let others = || marks.iter().rev().filter(|mark| fugitives.iter().all(|fugitive| fugitive.id != mark.id));
        let far = |mark: &&&Mark| mark.centre.y > size.length / 2.0;
        let odd = |mark: &&&Mark| model.is_none_or(|model| differ(mark.diameter, model));
        let count = state.rules.count(Side::Pursuer);
        let mut pursuers: Vec<Mark> = others().filter(far).filter(odd).take(count).map(|&&mark| mark).collect();
        // A family whose pieces are all of one size, unless the first half showed otherwise.
        let sizes_known =
            state.pieces().windows(2).any(|pair| differ(pair[0].diameter, pair[1].diameter) && pair[0].sigma > 0.0);
        if pursuers.len() < count && !sizes_known {
            pursuers
                .extend(others().filter(far).filter(|mark| !odd(mark)).take(count - pursuers.len()).map(|&&mark| mark));
        }
        Formation([fugitives, pursuers])
    }

    /// Between halves, pieces left standing from the last are no new start.
    fn is_new(&self, formation: &Formation, state: &State) -> bool {
        let fresh = formation.members().filter(|(_, mark)| mark.first_seen > self.played_until).count();
        3 * fresh >= 2 * formation.members().count()
            || (formation.is_tidy(state) && (fresh > 0 || state.phase() != Phase::Over))
            || (fresh > 0 && state.rules.game == Game::Floor)
    }

    /// In mid-half: all are back at their edges after real play, or before the first step other pieces have been put out.
    fn is_laid_out_again(&self, formation: &Formation, umpire: &Umpire) -> bool {
        let state = umpire.state();
        if state.open_turn().is_some_and(|turn| turn.opened) {
            // More fugitives are back than the spare could account for, and every piece has been moved.
            let on_board = state.pieces().iter().filter(|piece| piece.id.side == Side::Fugitive && piece.on_board);
            let all_moved = umpire
                .latest_step()
                .is_some_and(|step| formation.members().all(|(_, mark)| mark.first_seen > step.time));
            if all_moved && on_board.count() + 1 < state.rules.count(Side::Fugitive) {
                return true;
            }
            if state.rules.game == Game::Floor {
                let scored = state.pieces().iter().filter(|piece| piece.reached[0]).count();
                return (all_moved && self.have_left_off(&[]))
                    || (scored >= 2 && 2 * scored > state.rules.count(Side::Fugitive));
            }
            let played = |side: Side| {
                let pieces = state.pieces().iter().filter(|piece| piece.id.side == side);
                let away = |piece: &&Piece| {
                    piece.trail.iter().any(|&at| state.rules.size.ahead_of_edge(side, at) > PLAYED * piece.diameter)
                };
                pieces.filter(away).count() * 2 >= state.rules.count(side)
            };
            return formation.is_tidy(state)
                && played(Side::Fugitive)
                && (played(Side::Pursuer) || state.rules.fugitives > 2);
        }
        let tracked = |mark: &Mark| self.tracks.iter().any(|track| track.mark.id == mark.id);
        let beside_a_piece = |mark: &Mark| {
            self.tracks.iter().any(|track| {
                track.mark.centre.distance(mark.centre) < 2.0 * mark.diameter && mark.could_be(track.mark.diameter)
            })
        };
        formation.members().any(|(_, mark)| !tracked(mark) && !beside_a_piece(mark) && mark.stood() >= LONG_REST)
    }

    fn has_rested(&self, formation: &Formation, state: &State) -> bool {
        let rested = formation.rested();
        let hands_off = || formation.members().all(|(_, mark)| !self.view.hand_at(mark.centre, mark.diameter));
        let plain = formation.is_tidy(state) && formation.sizes_differ();
        rested >= LONG_REST || (rested >= TIDY_REST && plain && hands_off())
    }

    /// Whether the first step is under way already, by players who didn't wait.
    fn is_stepping_off(&self, formation: &Formation, state: &State) -> bool {
        let complete_at = formation.members().map(|(_, mark)| mark.first_seen).fold(f64::NEG_INFINITY, f64::max);
        formation.sizes_differ()
            && formation.members().any(|(side, from)| {
                let ahead = |mark: &Mark| state.rules.size.ahead_of_edge(side, mark.centre);
                let steps_off =
                    |to: &Mark| to.first_seen > complete_at + LAG && to.stood() > 0.0 && ahead(to) > ahead(from);
                self.loose.iter().any(|to| !to.is_gone() && steps_off(to) && from.steps_to(to, &state.rules))
            })
    }

    /// Takes up a half that is being played though its start was never seen, and asks whether that is right.
    fn join(&mut self, umpire: &mut Umpire) {
        let state = umpire.state();
        let since_last_half = |mark: &&Mark| mark.first_seen > self.played_until && mark.stood() > 0.0;
        let stepped =
            |from: &&Mark| self.loose.iter().filter(since_last_half).any(|to| from.steps_to(to, &state.rules));
        let steps = self
            .loose
            .iter()
            .filter(|mark| mark.is_gone() && mark.stood() >= TIDY_REST)
            .filter(since_last_half)
            .filter(stepped);
        if steps.count() < STEPS_TO_JOIN {
            return;
        }
        let formation = self.gather(state, |_| true);
        let formation = Formation([formation.0[0].clone(), self.odd_ones_out(&formation.0[0], state)]);
        let settled = |(_, mark): (Side, &Mark)| mark.in_view && mark.stood() >= LAG;
        let beside =
            |a: &Mark| self.loose.iter().any(|b| !b.is_gone() && b.stood() < LONG_REST && a.steps_to(b, &state.rules));
        let enough = formation.0[0].len() * 2 > state.rules.count(Side::Fugitive)
            && formation.0[1].len() == state.rules.count(Side::Pursuer);
        if enough && formation.members().all(settled) && !formation.members().any(|(_, mark)| beside(mark)) {
            self.start(&formation, umpire);
            let asked = umpire.say(EventKind::Asked { question: Question::Position, assumed: true });
            for piece in umpire.state().pieces().to_vec() {
                for call in umpire.lines(&piece, &self.view.field) {
                    umpire.rule(call, Some(asked));
                }
            }
            self.tracks.iter_mut().for_each(|track| track.order_unknown = true);
            umpire.settle();
        }
    }

    fn odd_ones_out(&self, fugitives: &[Mark], state: &State) -> Vec<Mark> {
        let odd = |mark: &&Mark| {
            !mark.is_gone() && fugitives.first().is_some_and(|model| differ(mark.diameter, model.diameter))
        };
        self.loose.iter().filter(odd).take(state.rules.count(Side::Pursuer)).copied().collect()
    }

    fn start(&mut self, formation: &Formation, umpire: &mut Umpire) {
        // A half in which nothing was won or lost is begun again. Any other was ended by agreement.
        let open = umpire.state().halves.last().filter(|half| !half.over).map(Half::tally);
        if open.is_some_and(|tally| tally.points > 0 || tally.last_capture.is_some()) {
            self.close_half(umpire);
        }
        self.release();
        formation.members().for_each(|(side, mark)| self.sizes[side as usize].expect(mark));
        let [fugitives, pursuers] = formation.0.each_ref().map(|marks| marks.iter().map(Mark::as_seen).collect());
        umpire.since = umpire.time;
        umpire.start(self.view.field, fugitives, pursuers);
        for piece in umpire.state().pieces() {
            let Some((_, then)) = formation.members().find(|(_, mark)| mark.centre == piece.centre) else { continue };
            let now = self.loose.iter().position(|mark| mark.id == then.id).map(|index| self.loose.remove(index));
            self.tracks.push(Track::new(piece, Mark { disowned: false, ..now.unwrap_or(*then) }));
        }
        self.loose.retain(|mark| !mark.is_gone());
        (self.formation, self.upset) = (None, false);
    }
}
