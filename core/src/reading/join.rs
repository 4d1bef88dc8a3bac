//! Takes up a half that is being played though its start was never seen. Times are seconds.
//!
//! Pieces may also just lie about, so it takes a step to show that there is a game. That step is the first one called.

use super::Reader;
use super::explain::LAG;
use super::formation::Formation;
use super::look::oddness;
use super::mark::{Arrival, Mark};
use crate::umpire::Umpire;
use crate::{EventKind, Game, Question, Ruleset, Side};

/// Steps that must be seen where the pieces were seen put down, so that the players may still be setting up.
const STEPS_TO_JOIN: usize = 4;
/// How long a piece must have stood for its going to count toward them.
const STOOD: f64 = 1.0;

impl Reader {
    /// Starts from where the pieces stood before their latest steps, gives the lines that they are past, and asks.
    pub(super) fn join(&mut self, umpire: &mut Umpire) {
        let rules = umpire.rules();
        let is_new = |mark: &&Mark| {
            mark.first_seen > self.played_until && mark.stood() > 0.0 && (mark.is_gone() || !mark.is_scenery)
        };
        let marks: Vec<Mark> = self.loose.iter().filter(is_new).copied().collect();
        let has_stepped = |from: &Mark| from.is_gone() && marks.iter().any(|to| from.steps_to(to, rules));
        // A step under way, or one that has only just been made, is left for the half to rule on.
        let leads_to = |from: &Mark, to: &Mark| {
            !to.is_gone() && from.steps_to(to, rules) && !from.in_view && to.last_seen > from.last_seen
        };
        let stands = |mark: &&Mark| {
            let is_step =
                marks.iter().any(|from| leads_to(from, mark) && (!from.is_gone() || self.has_just_gone(from)));
            !is_step && (!mark.is_gone() || self.has_just_gone(mark) && marks.iter().any(|to| leads_to(mark, to)))
        };
        let Some(formation) = sides(marks.iter().filter(stands).copied().collect(), rules) else { return };

        let members = formation.members().map(|(_, mark)| mark);
        let was_found_so =
            2 * members.clone().filter(|mark| mark.arrival != Arrival::AlwaysThere).count() < members.clone().count();
        let is_stepping =
            |from: &Mark| from.is_gone() && marks.iter().any(|to| leads_to(from, to) && to.stood() >= LAG / 2.0);
        let steps = marks.iter().filter(|mark| mark.stood() >= STOOD && has_stepped(mark)).count();
        let is_many = steps >= STEPS_TO_JOIN && formation.0[0].len() * 2 > rules.count(Side::Fugitive);
        if !(is_many || was_found_so && rules.game == Game::Table) || !members.clone().any(is_stepping) {
            return;
        }
        self.start(&formation, umpire);
        self.joined = true;
        let asked = umpire.say(EventKind::Asked { question: Question::Position, assumed: true });
        for piece in umpire.state().pieces().to_vec() {
            for call in umpire.lines(&piece, &self.view.field) {
                umpire.rule(call, Some(asked));
            }
        }
        self.tracks.iter_mut().for_each(|track| track.order_unknown = true);
        umpire.settle();
    }

    /// Whether the half was joined and has had so few steps that they may have been pieces being tidied away.
    pub(super) fn is_on_trial(&self, umpire: &Umpire) -> bool {
        let steps = umpire.latest().filter(|event| matches!(event.kind, EventKind::Step { .. }));
        self.joined && steps.take(STEPS_TO_JOIN).count() < STEPS_TO_JOIN
    }

    fn has_just_gone(&self, mark: &Mark) -> bool {
        mark.gone_since.is_some_and(|gone| self.view.now - gone < STOOD)
    }
}

/// The odd ones out are the pursuers, and the fugitives are those most like each other. `None` if none is odd.
fn sides(mut marks: Vec<Mark>, rules: &Ruleset) -> Option<Formation> {
    let count = rules.count(Side::Pursuer);
    let sign = if rules.large == Side::Pursuer { 1.0 } else { -1.0 };
    // Of two that are left, each is as odd as the other, and the rules say whether the pursuer is the large one.
    marks.sort_by(|a, b| (sign * a.diameter).total_cmp(&(sign * b.diameter)));
    let parted_round = |model: &Mark| {
        let mut others = marks.clone();
        others.sort_by(|a, b| {
            (a.id != model.id).cmp(&(b.id != model.id)).then(oddness(a, [model]).total_cmp(&oddness(b, [model])))
        });
        let fugitives = others.split_off(count.min(others.len()));
        let oddness = others.iter().map(|pursuer| oddness(pursuer, &fugitives)).fold(f64::INFINITY, f64::min);
        (oddness, [fugitives, others])
    };
    let (odd, [rest, pursuers]) = marks.iter().map(parted_round).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let mut fugitives = rest.clone();
    fugitives.sort_by(|a, b| oddness(a, &rest).total_cmp(&oddness(b, &rest)));
    fugitives.truncate(rules.count(Side::Fugitive));
    (odd >= 1.0 && !fugitives.is_empty()).then_some(Formation([fugitives, pursuers]))
}
