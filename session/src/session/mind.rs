//! The computer as a player and as a giver of hints: what it means to do, and what of that is still to be done.

use sonor_coach::{Hand, Level, Reason, Situation, Telling, advise};
use sonor_core::{Event, EventId, EventKind, PieceId, Point, Position, SeenPiece, Side, Step, Token};

use crate::{Guidance, Match};

/// A step that ends further than this from where it was meant to, in diameters, is another step: 35° off.
const STRAYED: f64 = 0.6;

/// A turn that has been thought out. It is kept while it is made, so that no arrow moves under a child's hand.
struct Plan {
    side: Side,
    /// The event that it answers.
    cue: EventId,
    /// Each step, and where it was to begin.
    steps: Vec<(Point, Step)>,
    reason: Option<(Step, Reason)>,
    /// The next step in words, which are kept too, though a hand may hide what they were chosen by.
    told: Option<(PieceId, Telling)>,
}

/// Thinks for a session.
pub(super) struct Mind {
    seed: u64,
    turn: Option<Plan>,
    hint: Option<Plan>,
    /// The step after which the player said "your turn", with pieces still to step.
    handed_over: Option<EventId>,
}

impl Mind {
    pub fn new(seed: u64) -> Self {
        Self { seed, turn: None, hint: None, handed_over: None }
    }

    /// Forgets its plans, for another match.
    pub fn turn_page(&mut self) {
        *self = Self::new(self.seed.wrapping_add(1 << 32));
    }

    /// Takes "pass" in the middle of the player's turn as its end. Says whether it was that.
    pub fn takes_over(&mut self, game: &Match) -> bool {
        let Some(own) = game.setup.computer.map(|computer| computer.side(&game.state)) else { return false };
        let is_under_way = game.state.turn() == Some(own.other())
            && game.state.to_step().len() < game.state.running(own.other()).count();
        if is_under_way {
            self.handed_over = cue(game, own);
        }
        is_under_way
    }

    /// The computer's side, while it is to step.
    pub fn awaited(&self, game: &Match) -> Option<Side> {
        let own = game.setup.computer?.side(&game.state);
        let is_called = self.handed_over.is_some() && self.handed_over == cue(game, own);
        // Pieces that have no room to step keep nobody waiting.
        let is_made = |plan: &Plan| !plan.steps.is_empty() && plan.rest(game).is_some_and(|rest| rest.is_empty());
        if self.turn.as_ref().is_some_and(|plan| plan.side == own && is_made(plan)) {
            return None;
        }
        (game.state.turn()? == own || is_called && game.state.running(own).all(|piece| game.state.may_step(piece.id)))
            .then_some(own)
    }

    /// Thinks out the computer's turn and words its next step, as far as that isn't done. Says whether it did either.
    ///
    /// `seen` are the pieces in the camera's view. Without a camera, pieces are told by their numbers.
    pub fn think(&mut self, game: &Match, hand: Hand, seen: Option<&[SeenPiece]>) -> bool {
        let Some((computer, side)) = game.setup.computer.zip(self.awaited(game)) else { return false };
        let fits = self.turn.as_ref().is_some_and(|plan| plan.side == side && plan.rest(game).is_some());
        if !fits {
            self.turn = self.plan(game, side, computer.level, hand);
        }
        self.turn.as_mut().is_some_and(|plan| plan.tell_next(game, seen).is_some() || !fits)
    }

    /// Whether the computer is to step, and has found no room for any piece.
    pub fn must_pass(&self, game: &Match) -> bool {
        let is_empty = |plan: &Plan| plan.steps.is_empty() && plan.rest(game).is_some();
        let is_unbegun = |side| game.state.running(side).all(|piece| game.state.may_step(piece.id));
        self.awaited(game).is_some_and(is_unbegun) && self.turn.as_ref().is_some_and(is_empty)
    }

    pub fn think_of_hint(&mut self, game: &Match, hand: Hand) {
        self.hint = game.state.turn().and_then(|side| self.plan(game, side, Level::Strong, hand));
    }

    pub fn guidance(&self, game: &Match) -> Option<Guidance> {
        let rest = |plan: &Plan| plan.rest(game).filter(|steps| !steps.is_empty());
        if let Some(side) = self.awaited(game) {
            let told = self.turn.as_ref().filter(|plan| plan.side == side).and_then(|plan| rest(plan).zip(plan.told));
            let told = told.filter(|(steps, (piece, _))| steps[0].piece == *piece);
            return Some(told.map_or(Guidance::Thinking, |(steps, (_, next))| Guidance::Turn { steps, next }));
        }
        if let Some(plan) = self.hint.as_ref().filter(|plan| game.state.turn() == Some(plan.side))
            && let Some(steps) = rest(plan)
        {
            let reason = plan.reason.filter(|(key, _)| steps.iter().any(|step| step.piece == key.piece));
            return Some(Guidance::Hint { steps, reason });
        }
        let plan =
            self.turn.as_ref().filter(|plan| game.state.turn().is_some() && Some(plan.cue) == cue(game, plan.side))?;
        let has_strayed = |&(_, step): &(Point, Step)| {
            let made = game.state.piece(step.piece).filter(|piece| !game.state.may_step(piece.id));
            made.is_some_and(|piece| piece.centre.distance(step.to) > STRAYED * piece.diameter)
        };
        plan.steps.iter().any(has_strayed).then_some(Guidance::Strayed)
    }

    fn plan(&self, game: &Match, side: Side, level: Level, hand: Hand) -> Option<Plan> {
        let (situation, cue) = (Situation::in_match(&game.state, hand)?.for_side(side), cue(game, side)?);
        let advice = advise(&situation, level, self.seed.wrapping_add(cue as u64));
        let from = |step: Step| Some((situation.position().token(step.piece)?.centre, step));
        Some(Plan {
            side,
            cue,
            steps: advice.steps.into_iter().filter_map(from).collect(),
            reason: advice.reason,
            told: None,
        })
    }
}

impl Plan {
    /// `None` unless the next step was still to be worded.
    fn tell_next(&mut self, game: &Match, seen: Option<&[SeenPiece]>) -> Option<()> {
        let next = *self.rest(game)?.first().filter(|next| self.told.is_none_or(|(piece, _)| piece != next.piece))?;
        let paint =
            |token: &Token| seen?.iter().find(|seen| seen.centre.distance(token.centre) < token.radius())?.paint;
        let position = Position::of(&game.state)?;
        let telling =
            if seen.is_some() { Telling::of(&position, next, paint) } else { Telling::numbered(&position, next) };
        self.told = Some((next.piece, telling?));
        Some(())
    }

    /// The steps still to be made, from where the pieces now stand. `None` if play has moved on or the next won't go.
    fn rest(&self, game: &Match) -> Option<Vec<Step>> {
        let position = Position::of(&game.state).filter(|_| cue(game, self.side) == Some(self.cue))?;
        let renewed = |&(from, step): &(Point, Step)| {
            let token = position.token(step.piece).filter(|token| position.may_step(token))?;
            Some(Step { to: token.centre + (step.to - from), ..step })
        };
        let steps: Vec<Step> = self.steps.iter().filter_map(renewed).collect();
        steps.first().is_none_or(|&next| position.play(next).is_ok()).then_some(steps)
    }
}

/// The last event that changed the position, but for a step of `side` itself.
fn cue(game: &Match, side: Side) -> Option<EventId> {
    use EventKind::{Overruled, Pass, Placed, Removed, Roles, Start, Step, Values};
    let is_cue = |event: &&Event| match event.kind {
        _ if !game.state.standings[event.id].counts() => false,
        Step { piece, .. } => piece.side != side,
        Start { .. }
        | Pass { .. }
        | Placed { .. }
        | Removed { .. }
        | Overruled { .. }
        | Roles { .. }
        | Values { .. } => true,
        _ => false,
    };
    game.events.iter().rfind(is_cue).map(|event| event.id)
}
