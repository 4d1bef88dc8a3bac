//! A table on which a test plays, in front of a camera and a referee.
//!
//! A script is commands parted by `;`. Pieces are `F1`, `F2`, … and `P` or `P2`. `S` is a fugitives' spare.
//!
//! | command | what happens |
//! |---|---|
//! | `F1 0 2`, `slide F1 0 2` | the piece goes this far in x and y, by way of the spare or slid |
//! | `put F1 5 1`, `lift F1`, `lay`, `clear` | pieces come and go. `lay` sets all of them up |
//! | `show F1 5 1` | as `put`, and no time passes |
//! | `size F1 2.3`, `paint F1 red` | what a piece is like. `K` may be a knot |
//! | `spare 2.3 blue` | what the fugitives' spare is like, which then goes round. Otherwise it is like the piece |
//! | `hold F1`, `let go` | the camera sees a finger on a piece, or on none |
//! | `blur K` | the camera is four times less sure of this one than of the others |
//! | `blink F1 0.5` | the camera overlooks a piece for so long |
//! | `hand 0 0 9 9`, `cover`, `away` | a rectangle is hidden, or everything, or nothing |
//! | `wait 3`, `drop 3`, `sigma 0.1` | seconds pass with or without frames, or the camera's doubt changes |
//! | `tap F1 0 2`, `pass`, `overrule caught`, … | see [`Table::decision`] |

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sonor_core::{
    BoardSize, Claim, Decision, Event, Field, Hidden, Paint, PieceId, Point, Referee, Ruleset, Ruling, SeenPiece, Side,
    Sighting, State,
};

use crate::transcript::{transcript, word};

const FRAME: f64 = 0.1;

pub struct Table {
    pub referee: Referee,
    pub field: Field,
    /// Where `lay` puts each piece.
    pub opening: Vec<(String, Point)>,
    /// The true diameters of a fugitive and a pursuer.
    pub diameters: [f64; 2],
    /// The most by which a reading is off in x and in y.
    pub noise: f64,
    pub said: Vec<Event>,
    pieces: BTreeMap<String, Point>,
    /// The diameters and paints of the pieces that have their own.
    looks: BTreeMap<String, (Option<f64>, Option<Paint>)>,
    hidden: Hidden,
    held: Option<String>,
    blurred: Option<String>,
    sigma: f64,
    time: f64,
    dice: ChaCha8Rng,
}

/// A short board on which a fugitive's second, third and fourth steps each reach a line.
pub fn short_rules() -> Ruleset {
    let size = BoardSize { width: 30.0, length: 24.0 };
    Ruleset { fugitives: 3, ruling: Ruling::At([5.5, 7.5, 9.5]), ..Ruleset::for_size(size) }
}

/// Plays each script on a table that has just been laid, and compares what was said from then on.
pub fn check(table: impl Fn() -> Table, cases: &[(&str, &str, &str)]) {
    let wrong = cases.iter().filter_map(|&(name, script, expected)| {
        let said = table().laid().play(script).transcript();
        (said != expected).then(|| format!("\n{name}\n  expected: {expected}\n  said:     {said}"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

pub fn id(name: &str) -> PieceId {
    let side = if name.starts_with('P') { Side::Pursuer } else { Side::Fugitive };
    PieceId { side, number: name[1..].parse().unwrap_or(1) }
}

impl Table {
    /// With the pieces' usual places and sizes.
    pub fn new(rules: Ruleset) -> Self {
        let named = |side: Side| {
            let name = move |number| crate::transcript::name(PieceId { side, number });
            (1..=u8::MAX).map(name).zip(rules.opening(side))
        };
        Self {
            field: rules.field(),
            opening: Side::BOTH.into_iter().flat_map(named).collect(),
            diameters: Side::BOTH.map(|side| rules.diameter(side)),
            sigma: rules.step_tolerance / 20.0,
            referee: Referee::new(rules),
            noise: 0.0,
            said: Vec::new(),
            pieces: BTreeMap::new(),
            looks: BTreeMap::new(),
            hidden: Hidden::Nothing,
            held: None,
            blurred: None,
            time: 0.0,
            dice: ChaCha8Rng::seed_from_u64(1),
        }
    }

    /// The [short board](short_rules), with the fugitives at (5, 1), (15, 1) and (25, 1) and the pursuer at (15, 14).
    pub fn short() -> Self {
        Self::new(short_rules()).starting("P", 15.0, 14.0)
    }

    pub fn starting(mut self, name: &str, x: f64, y: f64) -> Self {
        self.opening.iter_mut().filter(|place| place.0 == name).for_each(|place| place.1 = Point::new(x, y));
        self
    }

    /// With the first half started, and nothing said since.
    pub fn laid(self) -> Self {
        let mut table = self.play("lay");
        assert_eq!(table.transcript(), "start 1");
        table.said.clear();
        table
    }

    pub fn state(&self) -> &State {
        self.referee.state()
    }

    pub fn transcript(&self) -> String {
        transcript(&self.said)
    }

    pub fn play(mut self, script: &str) -> Self {
        for command in script.split(';') {
            self.obey(&command.split_whitespace().collect::<Vec<_>>());
        }
        self
    }

    fn obey(&mut self, command: &[&str]) {
        match *command {
            [] => {}
            ["wait", seconds] => self.wait(number(seconds)),
            ["drop", seconds] => self.time += number(seconds),
            ["sigma", sigma] => self.sigma = number(sigma),
            ["size", name, diameter] => self.looks.entry(name.into()).or_default().0 = Some(number(diameter)),
            ["paint", name, colour] => self.looks.entry(name.into()).or_default().1 = Some(paint(colour)),
            ["spare", diameter, ref colour @ ..] => {
                self.looks.insert("S".into(), (Some(number(diameter)), colour.first().map(|colour| paint(colour))));
            }
            ["blink", name, seconds] => {
                let place = self.pieces.remove(name).unwrap();
                self.wait(number(seconds));
                self.pieces.insert(name.into(), place);
            }
            ["hold", name] => self.held = Some(name.into()),
            ["blur", name] => self.blurred = Some(name.into()),
            ["let", "go"] => self.held = None,
            ["lay"] => {
                self.pieces.extend(self.opening.clone());
                self.wait(4.0);
            }
            ["clear"] => {
                self.pieces.clear();
                self.wait(2.0);
            }
            ["put", name, x, y] => self.set(name, Some(point(x, y))),
            ["show", name, x, y] => self.pieces.extend([(name.into(), point(x, y))]),
            ["lift", name] => self.set(name, None),
            ["slide", name, x, y] => self.set(name, Some(self.pieces[name] + point(x, y))),
            ["hand", left, top, right, bottom] => {
                let (least, most) = (point(left, top), point(right, bottom));
                let is_under = |at: Point| (least.x..most.x).contains(&at.x) && (least.y..most.y).contains(&at.y);
                self.hidden = Hidden::from_fn(self.field.size, is_under);
            }
            ["cover"] => self.hidden = Hidden::Everything,
            ["away"] => {
                self.hidden = Hidden::Nothing;
                self.wait(2.0);
            }
            ["finish"] => self.said.extend(self.referee.finish()),
            ["resume"] => {
                let stored = serde_json::to_string(self.referee.events()).unwrap();
                self.referee = Referee::resume(self.state().rules.clone(), serde_json::from_str(&stored).unwrap());
            }
            [name, x, y] if self.pieces.contains_key(name) => {
                let (spare, to) = (format!("{name} spare"), self.pieces[name] + point(x, y));
                let own = self.looks.get(name).copied().unwrap_or_default();
                let round = self.looks.get_mut("S").filter(|_| id(name).side == Side::Fugitive);
                let spares = round.map_or(own, |spares| std::mem::replace(spares, own));
                self.pieces.insert(spare.clone(), to);
                self.looks.insert(spare.clone(), spares);
                self.wait(0.3);
                self.looks.insert(name.into(), spares);
                self.pieces.remove(&spare);
                self.set(name, Some(to));
            }
            _ => {
                let said = self.referee.decide(&self.decision(command), self.time);
                self.said
                    .extend(said.unwrap_or_else(|refusal| panic!("{command:?}: {refusal}, {}", self.transcript())));
            }
        }
    }

    /// What the players mean by a command. A ruling is named by how it reads in the transcript.
    pub fn decision(&self, command: &[&str]) -> Decision {
        let last = |start: &[&str]| {
            let is_meant = |event: &&Event| word(event).is_some_and(|word| word.starts_with(&start.join(" ")));
            self.referee.events().iter().rfind(is_meant).unwrap_or_else(|| panic!("{}", self.transcript())).id
        };
        let places =
            |side| self.opening.iter().filter(|place| id(&place.0).side == side).map(|place| place.1).collect();
        match *command {
            ["start"] => Decision::Start { fugitives: places(Side::Fugitive), pursuers: places(Side::Pursuer) },
            ["tap", name, x, y] => {
                Decision::Step { piece: id(name), toward: self.state().piece(id(name)).unwrap().centre + point(x, y) }
            }
            ["pass"] => Decision::Pass,
            ["undo"] => Decision::Undo,
            ["end"] => Decision::EndHalf,
            ["swap"] => Decision::SwapRoles,
            ["lots", side] => Decision::Lots(id(side).side),
            ["uphold", ref ruling @ ..] => Decision::Uphold(last(ruling)),
            ["overrule", ref ruling @ ..] => Decision::Overrule(last(ruling)),
            [answer @ ("yes" | "no"), ref question @ ..] => {
                Decision::Answer { question: last(&[&["ask"], question].concat()), yes: answer == "yes" }
            }
            ["call", "caught", name] => Decision::Call(Claim::Capture { piece: id(name) }),
            ["call", "freed", name] => Decision::Call(Claim::Freed { piece: id(name) }),
            ["call", "line", line, name] => Decision::Call(Claim::Line { piece: id(name), line: number(line) as u8 }),
            ["correct", name, x, y] => Decision::Move { piece: id(name), to: point(x, y) },
            ["add", side, x, y] => Decision::Add { side: id(side).side, at: point(x, y) },
            ["remove", name] => Decision::Remove(id(name)),
            ["values", ref values @ ..] => Decision::Values(values.iter().map(|value| number(value) as u8).collect()),
            _ => panic!("no such command: {command:?}"),
        }
    }

    fn set(&mut self, name: &str, place: Option<Point>) {
        self.pieces.remove(name);
        self.pieces.extend(place.map(|place| (name.into(), place)));
        self.wait(1.0);
    }

    fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds / FRAME).round() as usize {
            self.time += FRAME;
            let mut error = || self.noise * self.dice.random_range(-1.0..1.0);
            let pieces = self.pieces.iter().filter(|(_, at)| !self.hidden.covers(**at)).map(|(name, &at)| {
                let (diameter, paint) = self.looks.get(name).copied().unwrap_or_default();
                let (centre, usual) = (at + Point::new(error(), error()), self.diameters[id(name).side as usize]);
                let sigma = self.sigma * if self.blurred.as_ref() == Some(name) { 4.0 } else { 1.0 };
                SeenPiece {
                    paint,
                    is_held: self.held.as_ref() == Some(name),
                    ..SeenPiece::new(centre, diameter.unwrap_or(usual) + error(), sigma)
                }
            });
            let (pieces, hidden) = (pieces.collect(), self.hidden.clone());
            self.said.extend(self.referee.see(&Sighting { time: self.time, field: self.field, pieces, hidden }));
        }
    }
}

fn number(text: &str) -> f64 {
    text.parse().unwrap()
}

fn paint(colour: &str) -> Paint {
    Paint(match colour {
        "red" => [0.55, 0.17, 0.09],
        "brown" => [0.55, 0.05, 0.07],
        "rust" => [0.55, 0.12, 0.08],
        "green" => [0.6, -0.13, 0.07],
        "blue" => [0.45, -0.02, -0.17],
        _ => [0.92, 0.0, 0.02],
    })
}

fn point(x: &str, y: &str) -> Point {
    Point::new(number(x), number(y))
}
