//! Measuring between two things that the players pick, and calling what the referee didn't.

use std::f64::consts::PI;

use egui::{Pos2, Rect, RichText, Sense, Ui, pos2, vec2};
use sonor_core::{Claim, LineGap, Measurement, Piece, PieceGap, PieceId, Point, Side, Status};

use super::{Scene, spot};
use crate::draw::{Canvas, NUMERALS};
use crate::look::{BODY, Button, Icon, Palette, bold, widgets};
use crate::shell::Shell;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Thing {
    Piece(PieceId),
    /// 1, 2 or 3.
    Line(u8),
}

enum Gap {
    Pieces(PieceGap),
    Line(LineGap),
}

/// The one or two things that are picked.
pub struct Measuring(Vec<Thing>);

impl Measuring {
    /// Begins with what is likeliest to be in question: the fugitive nearest to a pursuer or to its next line.
    pub fn new(scene: &Scene) -> Self {
        let running = |side| scene.pieces.iter().filter(move |piece| piece.id.side == side && piece.is_running());
        let pairs = running(Side::Fugitive).flat_map(|fugitive| {
            let line = (1..=3).zip(fugitive.reached).find(|(_, reached)| !reached).map(|(line, _)| Thing::Line(line));
            let others = running(Side::Pursuer).map(|pursuer| Thing::Piece(pursuer.id)).chain(line);
            others.map(|other| Self(vec![Thing::Piece(fugitive.id), other]))
        });
        let width = |pair: &Self| pair.gap(scene).map_or(f64::INFINITY, |gap| gap.measurement().value);
        pairs.min_by(|a, b| width(a).total_cmp(&width(b))).unwrap_or(Self(Vec::new()))
    }

    pub fn on_canvas(&mut self, ui: &Ui, shell: &Shell, canvas: &Canvas, scene: &Scene) {
        for (number, line) in (1..).zip(scene.field.iter().flat_map(|field| field.lines)) {
            let (ends, numeral) = (Canvas::ends(line, scene.size()), NUMERALS[usize::from(number - 1)]);
            if self.0.contains(&Thing::Line(number)) {
                canvas.path(line.points(scene.size().width), (2.0, canvas.palette.doubt));
            }
            if !canvas.shows(ends[1]) {
                continue;
            }
            canvas.tag(canvas.at(ends[1]), numeral, 17.0, canvas.palette.ink);
            if spot(ui, canvas.at(ends[1]), 0.0, &shell.about("ui-line", numeral), Sense::click()).clicked() {
                self.pick(Thing::Line(number));
            }
        }
        for piece in scene.standing().filter(|piece| canvas.shows(piece.centre)) {
            if self.0 == [Thing::Piece(piece.id)] {
                canvas.chosen(piece);
            }
            let name = shell.words.piece(piece.id);
            if spot(ui, canvas.at(piece.centre), canvas.radius(piece), &name, Sense::click()).clicked() {
                self.pick(Thing::Piece(piece.id));
            }
        }
        if let Some(gap) = self.gap(scene) {
            canvas.length(gap.measurement(), scene.pieces, &shell.words);
        }
    }

    /// The gap in words, and the call that it might support.
    pub fn in_panel(&self, ui: &mut Ui, shell: &Shell, scene: &Scene, may_call: bool) -> Option<Claim> {
        let Some(gap) = self.gap(scene) else {
            ui.label(shell.text(if self.0.is_empty() { "ui-measure-first" } else { "ui-measure-second" }));
            return None;
        };
        let sentence = match &gap {
            Gap::Pieces(gap) => shell.words.gap(gap),
            Gap::Line(gap) => shell.words.line_gap(gap),
        };
        ui.label(RichText::new(sentence).font(bold(BODY + 1.0)));
        close_up(ui, shell, scene, &gap);
        if gap.measurement().is_close() {
            widgets::remark(ui, Icon::Scale, Palette::of(ui).doubt, shell.text("ui-close-call"));
        }
        let claim = gap.claim(scene).filter(|_| may_call);
        let called = claim.filter(|claim| {
            let (key, icon) = match claim {
                Claim::Line { .. } => ("ui-call-line", Icon::Star),
                Claim::Freed { .. } => ("ui-call-freed", Icon::HeartHandshake),
                _ => ("ui-call-capture", Icon::PawPrint),
            };
            // A call that the measurement speaks against is possible, but not invited.
            let (button, supported) = (Button::new(shell.text(key)).icon(icon), gap.measurement().is_within());
            if supported { button.primary() } else { button }.pressed_wide(ui)
        });
        widgets::hint(ui, shell.text("ui-measure-again"));
        called
    }

    /// Where the gap is.
    pub fn middle(&self, scene: &Scene) -> Option<Point> {
        let [from, to] = self.gap(scene)?.measurement().span;
        Some((from + to) * 0.5)
    }

    fn pick(&mut self, thing: Thing) {
        let two_lines = matches!((&self.0[..], thing), ([Thing::Line(_)], Thing::Line(_)));
        if self.0.len() == 2 || self.0 == [thing] || two_lines {
            self.0.clear();
        }
        self.0.push(thing);
    }

    fn gap(&self, scene: &Scene) -> Option<Gap> {
        Some(match self.0[..] {
            [Thing::Piece(a), Thing::Piece(b)] => {
                let pieces = [a.min(b), a.max(b)];
                let measurement = Measurement::between(scene.piece(pieces[0])?, scene.piece(pieces[1])?, scene.rules);
                Gap::Pieces(PieceGap { pieces, measurement })
            }
            [Thing::Piece(piece), Thing::Line(line)] | [Thing::Line(line), Thing::Piece(piece)] => {
                let measurement = Measurement::to_line(scene.piece(piece)?, line, scene.field.as_ref()?, scene.rules);
                Gap::Line(LineGap { piece, line, measurement })
            }
            _ => return None,
        })
    }
}

impl Gap {
    fn measurement(&self) -> &Measurement {
        match self {
            Self::Pieces(PieceGap { measurement, .. }) | Self::Line(LineGap { measurement, .. }) => measurement,
        }
    }

    /// The call that is about this gap. Whether it can be made is the referee's to say.
    fn claim(&self, scene: &Scene) -> Option<Claim> {
        let fugitive = |id| scene.piece(id).filter(|piece: &&Piece| piece.id.side == Side::Fugitive);
        match *self {
            Self::Line(LineGap { piece, line, .. }) => {
                (!fugitive(piece)?.reached[usize::from(line - 1)]).then_some(Claim::Line { piece, line })
            }
            Self::Pieces(PieceGap { pieces: [piece, other], .. }) if other.side == Side::Pursuer => {
                fugitive(piece)?.is_running().then_some(Claim::Capture { piece })
            }
            Self::Pieces(PieceGap { pieces, .. }) => {
                let is_frozen = |&id: &PieceId| fugitive(id).is_some_and(|piece| piece.status == Status::Frozen);
                pieces.into_iter().find(is_frozen).map(|piece| Claim::Freed { piece })
            }
        }
    }
}

/// The camera's own pixels around a gap, enlarged.
fn close_up(ui: &mut Ui, shell: &Shell, scene: &Scene, gap: &Gap) {
    let (Some((backdrop, found)), measurement) = (&scene.picture, gap.measurement()) else { return };
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 150.0));
    let margin = 0.7 * measurement.outlines.first().map_or(0.0, |outline| outline.diameter);
    let around = measurement
        .span
        .into_iter()
        .flat_map(|end| [0.0, 0.5, 1.0, 1.5].map(|turn| end + Point::polar(margin, turn * PI)));
    let pixels: Vec<Pos2> =
        around.map(|point| found.camera.project(point, 0.0)).map(|at| pos2(at.x as f32, at.y as f32)).collect();
    let canvas = Canvas::picture(ui, rect, backdrop, Rect::from_points(&pixels), &found.camera);
    if let (Gap::Line(LineGap { line, .. }), Some(field)) = (gap, scene.field) {
        canvas.path(field.lines[usize::from(line - 1)].points(field.size.width), (1.0, canvas.palette.board_line));
    }
    canvas.outlines(measurement);
    canvas.length(measurement, &[], &shell.words);
}
