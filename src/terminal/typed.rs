//! What the players can type during a match.

use std::io::{self, BufRead, Read};

use sonor_core::{Claim, Decision, Phase, PieceId, Point, Side, State, Status};
use sonor_report::excerpt;
use sonor_session::{Notice, Session};

use super::{Announcer, computer};

/// Bytes in a line, at most.
pub const LONGEST: u64 = 4096;

#[derive(PartialEq, Eq)]
pub enum Next {
    GoOn,
    NotUnderstood,
    Quit,
}

/// The lines of standard input, with `None` for one that is too long.
///
/// Bytes that are no UTF-8, as when half a letter is rubbed out, spoil only their own line.
pub fn lines() -> impl Iterator<Item = io::Result<Option<String>>> {
    std::iter::from_fn(|| {
        let mut line = Vec::new();
        match io::stdin().lock().take(LONGEST + 1).read_until(b'\n', &mut line) {
            Ok(0) => None,
            Ok(length) if length as u64 > LONGEST => Some(Ok(None)),
            read => Some(read.map(|_| Some(String::from_utf8_lossy(&line).replace('\u{feff}', "")))),
        }
    })
}

/// Carries out one typed line.
pub fn obey(line: &str, session: &mut Session, announcer: &Announcer) -> io::Result<Next> {
    let (line, words) = (line.trim().to_lowercase(), &announcer.words);
    let mut outcome = Ok(Vec::new());
    match line.as_str() {
        "" => {}
        "quit" | "exit" | "q" => return Ok(Next::Quit),
        "help" | "?" => announcer.remark(&words.get("cli-typed-help")),
        "show" => announcer.remark(&position(session, announcer)),
        "start" => outcome = session.start_half(),
        "hint" => outcome = session.hint().inspect(|_| computer::tell_hint(session, announcer)),
        "lots" => outcome = session.draw_lots(),
        "pause" => {
            session.pause(!session.is_paused());
            announcer.remark(&words.get(if session.is_paused() { "cli-paused" } else { "cli-unpaused" }));
        }
        line => {
            let Some(decision) = decision(line, &session.game().state) else {
                let message = words.with("cli-not-understood", &[("line", excerpt(line).into())]);
                return announcer.refuse(session, line, "not_understood", &message).map(|()| Next::NotUnderstood);
            };
            outcome = session.decide(&decision);
        }
    }
    match outcome {
        Ok(events) => {
            announcer.announce(session, &events)?;
            computer::respond(session, announcer)?;
            if !events.is_empty() && session.source().is_none() && session.game().state.phase() == Phase::HalfTime {
                announcer.remark(&words.get("cli-type-start"));
            }
        }
        Err(why) => {
            let reason = if let Notice::Refused(refusal) = &why { serde_json::json!(refusal) } else { "other".into() };
            announcer.refuse(session, &line, reason.as_str().unwrap_or_default(), &why.describe(words))?;
        }
    }
    Ok(Next::GoOn)
}

fn position(session: &Session, announcer: &Announcer) -> String {
    let (game, words) = (session.game(), &announcer.words);
    let to_step = game.state.to_step();
    let lines = game.state.pieces().iter().filter(|piece| piece.status != Status::Removed).map(|piece| {
        let standing = match piece.status {
            Status::Running if to_step.contains(&piece.id) => words.get("piece-to-step"),
            Status::Caught => words.get("piece-caught"),
            Status::Frozen => words.get("piece-frozen"),
            Status::Home => words.get("piece-home"),
            Status::Running | Status::Removed => String::new(),
        };
        let (letter, Point { x, y }) = (if piece.id.side == Side::Fugitive { 'f' } else { 'p' }, piece.centre);
        format!("{letter}{} {x:7.1} {y:7.1}  {standing}\n", piece.id.number)
    });
    lines.chain([game.score_line(words)]).collect()
}

fn decision(line: &str, state: &State) -> Option<Decision> {
    let parts: Vec<&str> = line.split_whitespace().collect();
    let answer = |yes| Some(Decision::Answer { question: state.questions.first()?.0, yes });
    Some(match parts[..] {
        ["pass"] => Decision::Pass,
        ["undo"] => Decision::Undo,
        ["end"] => Decision::EndHalf,
        ["swap"] => Decision::SwapRoles,
        ["yes" | "y" | "так"] => answer(true)?,
        ["no" | "n" | "ні"] => answer(false)?,
        ["uphold", ruling] => Decision::Uphold(ruling.parse().ok()?),
        ["overrule", ruling] => Decision::Overrule(ruling.parse().ok()?),
        ["caught", name] => Decision::Call(Claim::Capture { piece: piece(name)? }),
        ["freed", name] => Decision::Call(Claim::Freed { piece: piece(name)? }),
        ["line", name, line] => Decision::Call(Claim::Line { piece: piece(name)?, line: line.parse().ok()? }),
        ["move", name, x, y] => Decision::Move { piece: piece(name)?, to: Point::new(number(x)?, number(y)?) },
        ["add", name, x, y] => Decision::Add { side: piece(name)?.side, at: Point::new(number(x)?, number(y)?) },
        ["remove", name] => Decision::Remove(piece(name)?),
        ["lots", name] => Decision::Lots(piece(name)?.side),
        ["values", ref values @ ..] => {
            Decision::Values(values.iter().map(|v| v.parse::<u8>().ok()).collect::<Option<_>>()?)
        }
        [name, "to", x, y] => Decision::Step { piece: piece(name)?, toward: Point::new(number(x)?, number(y)?) },
        [name] => step(piece(name)?, 0.0, state),
        [name, degrees] => step(piece(name)?, number(degrees.trim_end_matches('°'))?, state),
        _ => return None,
    })
}

/// A step that turns by `degrees` from straight ahead, toward larger x.
fn step(piece: PieceId, degrees: f64, state: &State) -> Decision {
    let (across, along) = degrees.to_radians().sin_cos();
    let way = Point::new(across, if piece.side == Side::Fugitive { along } else { -along });
    Decision::Step { piece, toward: state.piece(piece).map_or(way, |piece| piece.centre + way) }
}

/// `f3` or `p`, or with the first letters of the Ukrainian words.
fn piece(name: &str) -> Option<PieceId> {
    let fugitive = name.strip_prefix(['f', 'в']).map(|number| (Side::Fugitive, number));
    let (side, number) = fugitive.or_else(|| Some((Side::Pursuer, name.strip_prefix(['p', 'п'])?)))?;
    Some(PieceId { side, number: if number.is_empty() { 1 } else { number.parse().ok()? } })
}

fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use sonor_core::Ruleset;
    use sonor_report::{Language, Words, event_json};
    use sonor_session::{Medium, Setup};

    use super::*;

    /// Mostly well-formed commands, with any piece and any number.
    fn any_line() -> impl Strategy<Value = String> {
        const PIECE: &str = "[ffвpп]([0-6]|255|256)?";
        const NUMBER: &str = "([0-9]|[1-4][0-9]|-?[0-9]{1,3},5|255|1e308|-1e308|1e-320|nan|18446744073709551615)";
        let like = |pattern: String| proptest::string::string_regex(&pattern).unwrap();
        prop_oneof![
            3 => like(format!("{PIECE}( {NUMBER}°?| to {NUMBER} {NUMBER})?")),
            2 => like(format!("(caught|freed|remove|lots) {PIECE}|line {PIECE} {NUMBER}")),
            1 => like(format!("(move|add) {PIECE} {NUMBER} {NUMBER}")),
            2 => like(format!("pass|undo|end|swap|yes|no|(uphold|overrule) {NUMBER}|values( {NUMBER}){{0,6}}")),
            1 => like(".{0,12}".into()),
        ]
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn whatever_is_typed_is_refused_or_gives_events_that_can_be_told_and_stored(
            floor: bool,
            lines in proptest::collection::vec(any_line(), 40),
        ) {
            let rules = Ruleset { valued: true, ..if floor { Ruleset::floor() } else { Ruleset::default() } };
            let mut session = Session::new(Setup::new(rules, &Default::default(), Medium::Screen), None);
            let words = Words::new(Language::default());
            for line in lines {
                if session.game().state.phase() != Phase::Playing {
                    session.start_half().unwrap();
                }
                let Some(decision) = decision(&line, &session.game().state) else { continue };
                for event in session.decide(&decision).unwrap_or_default() {
                    let game = session.game();
                    let sentence = words.event(&event, &game.state, &game.names(&words));
                    prop_assert!(sentence.ends_with(['.', '?']) && !sentence.contains('$'), "{}", sentence);
                    prop_assert!(serde_json::from_str::<serde_json::Value>(&event_json(&event)).is_ok());
                    prop_assert_eq!(serde_json::from_str(&serde_json::to_string(&event)?).ok(), Some(event));
                }
            }
        }
    }
}
