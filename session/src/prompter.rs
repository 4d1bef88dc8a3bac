//! What to say unasked to players who can't see the screen.

use sonor_core::{Phase, Side};
use sonor_report::Words;

use crate::{Signal, View};

/// Seconds without a ruling after which the players are told whose turn it is.
const PAUSE: f64 = 20.0;
/// Seconds for which too few or too many pieces have stood before the players are told.
const LAYING_OUT: f64 = 10.0;

/// Follows a match through a live camera, and says each thing once.
#[derive(Default)]
pub struct Prompter {
    has_seen_the_board: bool,
    /// The number of events and of pieces laid out, since when they have been so, and whether that was spoken of.
    standing: Option<((usize, [usize; 2]), f64, bool)>,
}

impl Prompter {
    /// What to say now, if anything.
    pub fn prompt(&mut self, view: &View, words: &Words) -> Option<String> {
        let is_watching = view.signal == Signal::Running && !view.paused && view.sight.obstruction.is_none();
        let Some(shot) = view.sight.shot.as_ref().filter(|shot| is_watching && shot.calibration.is_some()) else {
            self.standing = None;
            return None;
        };
        let (game, phase) = (&view.game, view.game.state.phase());
        if !std::mem::replace(&mut self.has_seen_the_board, true) {
            return match phase {
                Phase::SettingUp | Phase::HalfTime => Some(words.get("prompt-ready")),
                Phase::Playing => Some(format!("{} {}", words.get("prompt-watching"), turn_and_score(view, words)?)),
                Phase::Over => None,
            };
        }
        let now = (game.events.len(), if phase == Phase::Playing { [0; 2] } else { view.laid_out });
        self.standing.take_if(|(then, ..)| *then != now);
        let (_, since, is_said) = self.standing.get_or_insert((now, shot.time, false));
        let wait = if phase == Phase::Playing { PAUSE } else { LAYING_OUT };
        if shot.time - *since < wait || std::mem::replace(is_said, true) {
            return None;
        }
        let (rules, [fugitives, pursuers]) = (&game.setup.rules, view.laid_out);
        let counts = [
            ("fugitives", fugitives.into()),
            ("all-fugitives", rules.count(Side::Fugitive).into()),
            ("pursuers", pursuers.into()),
            ("all-pursuers", rules.count(Side::Pursuer).into()),
        ];
        match phase {
            Phase::Playing => turn_and_score(view, words),
            Phase::HalfTime if fugitives == 0 => Some(words.get("prompt-swap")),
            Phase::SettingUp | Phase::HalfTime => Some(words.with("prompt-laid-out", &counts)),
            Phase::Over => None,
        }
    }
}

/// Or what the referee waits for, where that is more than a step.
fn turn_and_score(view: &View, words: &Words) -> Option<String> {
    let (game, state) = (&view.game, &view.game.state);
    if let Some(&(id, question)) = state.questions.first() {
        return Some(format!(
            "{} {}",
            words.open_question(question, game.events.get(id), state),
            words.get("prompt-answer")
        ));
    }
    if let Some(sentence) = view.guidance.as_ref().and_then(|guidance| guidance.sentence(words)) {
        return Some(sentence);
    }
    let (names, points) = (game.names(words), state.points_by_player());
    let player = state.player_of(state.turn()?);
    let arguments = [
        ("name", names[player].clone().into()),
        ("points", points[player].into()),
        ("other", names[1 - player].clone().into()),
        ("theirs", points[1 - player].into()),
    ];
    Some(words.with("prompt-turn", &arguments))
}
