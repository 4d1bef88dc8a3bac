//! Notices that the pieces have been set up for a half. Times are seconds.

use super::Reader;
use super::explain::LAG;
use super::formation::{Formation, is_at_edge};
use super::mark::{Arrival, Mark};
use super::patience::HELD_UP;
use super::track::Track;
use crate::umpire::Umpire;
use crate::{Game, Half, Phase, Piece, Setup, Side, State};

/// How long the pieces must rest when all stand at their edges and the hands are away.
const TIDY_REST: f64 = 1.0;
/// … and otherwise, when more adjusting is likely.
const LONG_REST: f64 = 2.0;
/// … and when one at its edge may be a knot. Away from the edge, only a step settles that.
const DOUBTFUL_REST: f64 = 8.0;
/// How long a first step may take, by players who didn't let the pieces rest.
const FIRST_STEP: f64 = 4.0;
/// The most fugitives that may be out of sight when a floor game starts.
const HIDDEN_CHILDREN: usize = 2;
/// Diameters from its edge beyond which a piece has been played.
const PLAYED: f64 = 3.0;

impl Reader {
    pub(super) fn watch_setup(&mut self, umpire: &mut Umpire) {
        let state = umpire.state();
        let playing = state.phase() == Phase::Playing;
        let last_step = umpire.latest_step().filter(|_| playing).map_or(f64::NEG_INFINITY, |step| step.time);
        self.formation.take_if(|formation| {
            self.view.now - formation.last_seen() > FIRST_STEP || formation.complete_at() < last_step
        });
        if let Some(formation) = self.formation.clone().filter(|formation| self.is_stepping_off(formation, state)) {
            return self.start(&formation, umpire);
        }
        let formation = self.gather(state);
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

    /// The best starting position among the marks that stand.
    fn gather(&self, state: &State) -> Formation {
        let all = self.tracks.iter().map(|track| &track.mark).chain(&self.loose);
        let standing = all.filter(|mark| mark.was_seen() && !mark.is_gone());
        // A place that another piece has taken is never seen empty.
        let is_taken = |mark: &Mark| {
            let is_on_it = |other: &Mark| other.centre.distance(mark.centre) < mark.diameter / 2.0;
            standing.clone().any(|other| other.last_seen > mark.last_seen && is_on_it(other))
        };
        let marks: Vec<Mark> = standing.clone().filter(|mark| !is_taken(mark)).copied().collect();
        let (line_one, width) = (&self.view.field.lines[0], self.view.field.size.width);
        let may_flee = |mark: &Mark| mark.centre.y + mark.diameter / 2.0 < line_one.y_at(mark.centre.x, width);
        // A family's pieces may all look alike, unless the last start showed otherwise.
        Formation::gather(&marks, may_flee, self.least_oddness, state)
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
            if self.is_on_trial(umpire) && state.pieces().iter().any(|piece| piece.reached[0]) {
                return true;
            }
            // More fugitives are back than the spare could account for, and every piece has been moved.
            let on_board = state.running(Side::Fugitive).filter(|piece| piece.on_board);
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
                track.mark.centre.distance(mark.centre) < 2.0 * mark.diameter && mark.is_about(track.mark.diameter)
            })
        };
        let is_one_gone = self.tracks.iter().any(|track| track.mark.is_gone());
        let is_put_out =
            |mark: &Mark| !tracked(mark) && mark.was_let_go && (mark.arrival != Arrival::Appeared || is_one_gone);
        // The one that has gone may be showing in somebody's hand.
        let rest = if is_one_gone { HELD_UP.free } else { LONG_REST };
        formation.members().any(|(_, mark)| is_put_out(mark) && !beside_a_piece(mark) && mark.stood() >= rest)
    }

    fn has_rested(&self, formation: &Formation, state: &State) -> bool {
        let rested = formation.rested();
        let hands_off = || formation.members().all(|(_, mark)| !self.view.hand_at(mark.centre, mark.diameter));
        let plain = formation.is_tidy(state) && formation.is_distinct();
        let is_settled =
            |(side, mark): (Side, &Mark)| rested >= DOUBTFUL_REST && !mark.is_scenery && is_at_edge(side, mark, state);
        formation.doubtful(state).all(is_settled)
            && formation.members().all(|(_, mark)| mark.was_let_go)
            && (rested >= LONG_REST || (rested >= TIDY_REST && plain && hands_off()))
    }

    /// Whether the first step is under way already, by players who didn't wait or in a position that was in doubt.
    fn is_stepping_off(&self, formation: &Formation, state: &State) -> bool {
        let complete_at = formation.complete_at();
        (formation.is_distinct() || formation.rested() >= LONG_REST)
            && formation.members().any(|(side, from)| {
                let ahead = |mark: &Mark| state.rules.size.ahead_of_edge(side, mark.centre);
                let steps_off =
                    |to: &Mark| to.first_seen > complete_at + LAG && to.stood() > 0.0 && ahead(to) > ahead(from);
                let is_there = |to: &&Mark| !to.is_gone() && !to.is_scenery;
                self.loose.iter().filter(is_there).any(|to| steps_off(to) && from.steps_to(to, &state.rules))
            })
    }

    pub(super) fn start(&mut self, formation: &Formation, umpire: &mut Umpire) {
        // A half in which nothing was won or lost is begun again, as is one on trial. Any other was ended by agreement.
        let open = umpire.state().halves.last().filter(|half| !half.over).map(Half::tally);
        if !self.is_on_trial(umpire) && open.is_some_and(|tally| tally.points > 0 || tally.last_capture.is_some()) {
            self.close_half(umpire);
        }
        self.release();
        self.biases.iter_mut().zip(&formation.0).for_each(|(bias, marks)| bias.expect(marks));
        let [fugitives, pursuers] = formation.0.each_ref().map(|marks| marks.iter().map(Mark::as_seen).collect());
        umpire.since = umpire.time;
        umpire.start(self.view.field, fugitives, pursuers);
        for piece in umpire.state().pieces() {
            let Some((_, then)) = formation.members().find(|(_, mark)| mark.centre == piece.centre) else { continue };
            let now = self.loose.iter().position(|mark| mark.id == then.id).map(|index| self.loose.remove(index));
            self.scenery.forget(then);
            self.tracks.push(Track::new(piece, Mark { disowned: false, ..now.unwrap_or(*then) }));
        }
        let order_unknown = formation.may_be_under_way(umpire.state());
        self.tracks.iter_mut().for_each(|track| track.order_unknown = order_unknown);
        self.loose.retain(|mark| !mark.is_gone());
        let was_there = |mark: &&mut Mark| {
            mark.first_seen <= formation.complete_at() + LAG
                && formation.members().all(|(_, piece)| !piece.steps_to(mark, umpire.rules()))
        };
        for mark in self.loose.iter_mut().filter(was_there).filter(|_| umpire.rules().game == Game::Table) {
            self.scenery.add(mark);
        }
        (self.formation, self.upset, self.joined, self.least_oddness) = (None, false, false, formation.least_oddness());
    }
}
