//! The adult at a floor game, who watches the children and tells the referee nothing but what it asks.

use sonor_core::{Decision, Event, Point, Question, Referee, Side};
use sonor_sim::{Call, Said};

/// Seconds from a question to its answer.
const REACTION: f64 = 3.0;
/// Centimetres within which the screen shows a child where it stood.
const SAME_PLACE: f64 = 12.0;

/// A fugitive as it truly is.
struct Child {
    trail: Vec<Point>,
    lines: u8,
    frozen: bool,
}

/// The true answer to the question on the screen, once there has been time to give it.
pub fn answer(referee: &Referee, truth: &[Said], time: f64) -> Option<Decision> {
    let &(id, question) = referee.state().questions.first()?;
    let Event { half, .. } = *referee.events().get(id).filter(|asked| time - asked.time >= REACTION)?;
    let children = children(truth.iter().filter(|said| said.half == half && said.time <= time));
    let shown = referee.state().halves.get(usize::from(half == 2))?;
    let meant = |id| nearest(&children, shown.pieces.iter().find(|piece| piece.id == id)?.centre);
    let yes = match question {
        Question::Position => shown.tally().points == children.iter().map(|child| u32::from(child.lines)).sum::<u32>(),
        Question::Caught { piece } | Question::Frozen { piece } => meant(piece)?.frozen,
        Question::Home { piece } => meant(piece)?.lines == 3,
        Question::Reached { piece, line } => meant(piece)?.lines >= line,
    };
    Some(Decision::Answer { question: id, yes })
}

/// The child who stood at a place most lately, or else the one who stands nearest to it.
fn nearest(children: &[Child], place: Point) -> Option<&Child> {
    let steps_since = |child: &Child| child.trail.iter().rev().position(|at| at.distance(place) < SAME_PLACE);
    let distance = |child: &Child| child.trail.last().map_or(f64::INFINITY, |at| at.distance(place));
    let stood_there =
        children.iter().filter(|child| steps_since(child).is_some()).min_by_key(|child| steps_since(child));
    stood_there.or_else(|| children.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))))
}

fn children<'a>(half: impl Iterator<Item = &'a Said>) -> Vec<Child> {
    let mut children: Vec<Child> = Vec::new();
    for Said { call, .. } in half {
        let place = match *call {
            Call::Start { ref fugitives, .. } => {
                children = fugitives.iter().map(|&at| Child { trail: vec![at], lines: 0, frozen: false }).collect();
                continue;
            }
            Call::Step { side: Side::Fugitive, from, .. } => from,
            Call::Line { at, .. } | Call::Capture { at } | Call::Freed { at } => at,
            _ => continue,
        };
        let Some(child) = children.iter_mut().find(|child| child.trail.last() == Some(&place)) else { continue };
        match *call {
            Call::Step { to, .. } => child.trail.push(to),
            Call::Line { line, .. } => child.lines = line,
            _ => child.frozen = matches!(call, Call::Capture { .. }),
        }
    }
    children
}
