//! A photograph's verdict, with the tools that put it right.

use egui::{PointerButton, Pos2, Response, Sense, Ui, Vec2, vec2};
use sonor_core::{Piece, Point, Ruleset};
use sonor_session::{Correction, Judged};

use super::doubts::Tapped;
use super::measuring::Measuring;
use super::zoom::Zoom;
use super::{Scene, doubts, handle, loupe, spot, toolbox};
use crate::draw::{Backdrop, Canvas};
use crate::look::{Icon, Shape, widgets};
use crate::shell::Shell;

/// The points by which the grip of a ring stands off its rim, so that a finger doesn't hide that.
const GRIP: f32 = 26.0;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Measure,
    Add,
    Remove,
    Side,
    Ring,
    Line,
}

const TOOLS: [(Tool, Icon, &str); 6] = [
    (Tool::Measure, Icon::Ruler, "ui-tool-measure"),
    (Tool::Add, Icon::CirclePlus, "ui-tool-add"),
    (Tool::Remove, Icon::Eraser, "ui-tool-remove"),
    (Tool::Side, Icon::ArrowLeftRight, "ui-tool-side"),
    (Tool::Ring, Icon::CircleDashed, "ui-tool-ring"),
    (Tool::Line, Icon::Spline, "ui-tool-line"),
];

pub struct Mender {
    tool: Tool,
    /// `None` until it has been aimed at the verdict as that now is.
    measuring: Option<Measuring>,
    /// The pieces that it was aimed among. A correction can give them other numbers.
    pieces: Vec<Piece>,
    zoom: Zoom,
    /// A place within the piece whose ring is being fitted. Its number may change as it moves.
    fitting: Option<Point>,
    /// What a finger has traced so far.
    stroke: Vec<Point>,
    /// The room that the warnings have above the picture, and the tool that was in hand when it was last fitted to them.
    warnings_room: (f32, Tool),
}

impl Mender {
    pub fn new() -> Self {
        let (measuring, pieces, zoom, fitting, stroke) = Default::default();
        Self { tool: Tool::Measure, measuring, pieces, zoom, fitting, stroke, warnings_room: (0.0, Tool::Measure) }
    }

    /// Fills what is left of `ui`, with `more` below the tools. Gives what the players put right.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        (backdrop, judged, rules): (&Backdrop, &Judged, &Ruleset),
        more: impl FnOnce(&mut Ui),
    ) -> Option<Correction> {
        let (found, pieces) = (&judged.calibration, &judged.verdict.pieces);
        let picture = Some((backdrop.clone(), found));
        let scene = Scene { pieces, field: found.field(), rules, picture, may_correct: true, may_call: false };
        let is_low = Shape::of(ui) == Shape::Low;
        if self.pieces != *pieces {
            (self.pieces, self.measuring) = (pieces.clone(), None);
        }
        let (above, panel) = widgets::beside(ui, ui.available_rect_before_wrap(), 340.0, 0.46);
        let rect = above.with_min_y(above.top() + if is_low { 0.0 } else { self.warnings_room.0 });
        let pans = self.tool != Tool::Line;
        let (screen_from_pixel, board) = self.zoom.show(ui, shell, rect, (backdrop, backdrop.around(found)), pans);
        let canvas = Canvas::over(ui, screen_from_pixel, &found.camera);
        canvas.field(found.size, found.lines);
        for piece in pieces {
            canvas.piece_among(piece, pieces, scene.field.as_ref());
        }
        doubts::marks(&canvas, judged);
        let mut correction = self.on_canvas(ui, shell, &canvas, &board, &scene);
        let measuring = self.measuring.get_or_insert_with(|| Measuring::new(&scene));
        let matter = self.fitting.filter(|_| self.tool == Tool::Ring).or(measuring.middle(&scene));
        self.zoom.buttons_on(ui, shell, screen_from_pixel, matter.map(|place| canvas.at(place)));
        let mut tapped = if is_low {
            None
        } else {
            widgets::within(ui, above, |ui| warn(ui, &mut self.warnings_room, self.tool, shell, (backdrop, judged)))
        };

        widgets::scrolling(ui, panel, "tools", |ui| {
            if is_low {
                tapped = doubts::list(ui, shell, backdrop, judged, f32::INFINITY);
            }
            toolbox(ui, shell, &mut self.tool, &TOOLS);
            widgets::wide_card(ui, |ui| match self.tool {
                Tool::Measure => drop(measuring.in_panel(ui, shell, &scene, false)),
                Tool::Add => drop(ui.label(shell.text("ui-tap-missed"))),
                Tool::Remove => drop(ui.label(shell.text("ui-remove-how"))),
                Tool::Side => drop(ui.label(shell.text("ui-side-how"))),
                Tool::Ring => drop(ui.label(shell.text("ui-ring-how"))),
                Tool::Line => drop(ui.label(shell.text("ui-line-how"))),
            });
            // Buttons go before the long text, where they need no scrolling.
            more(ui);
            widgets::wide_card(ui, |ui| {
                shell.words.verdict(&judged.verdict).iter().for_each(|finding| drop(ui.small(finding)));
            });
            judged.assumption(&shell.words).into_iter().for_each(|sentence| drop(widgets::hint(ui, sentence)));
        });
        match tapped {
            Some(Tapped::Place(pixel)) => self.zoom.look_at(pixel),
            Some(Tapped::Answer(answer)) => correction = Some(answer),
            None => {}
        }
        let held = match self.tool {
            Tool::Ring if !board.dragged() => self.fitting,
            _ => self.stroke.last().copied(),
        };
        let is_on_picture = ui.input(|input| input.pointer.press_origin().is_some_and(|at| rect.contains(at)));
        if let Some(place) = held.filter(|_| is_on_picture)
            && let Some(enlarged) = loupe::show(ui, &canvas, (backdrop, &found.camera), canvas.at(place))
        {
            enlarged.path(self.stroke.iter().copied(), (2.0, canvas.palette.doubt));
            for piece in pieces {
                enlarged.ring(piece.centre, piece.diameter, (2.0, canvas.palette.doubt));
            }
        }
        correction
    }

    fn on_canvas(
        &mut self,
        ui: &Ui,
        shell: &Shell,
        canvas: &Canvas,
        board: &Response,
        scene: &Scene,
    ) -> Option<Correction> {
        // The ring's own handle lies on the piece that is being fitted.
        let fitting = self.fitting.filter(|_| self.tool == Tool::Ring);
        let is_fitted = |piece: &Piece| fitting.is_some_and(|place| piece.centre.distance(place) < piece.radius());
        let tapped = || {
            let is_tapped = |piece: &&Piece| {
                let (at, name) = (canvas.at(piece.centre), shell.words.piece(piece.id));
                canvas.shows(piece.centre) && spot(ui, at, canvas.radius(piece), &name, Sense::click()).clicked()
            };
            scene.standing().filter(|piece| !is_fitted(piece)).filter(is_tapped).last()
        };
        let under = board.interact_pointer_pos().and_then(|at| canvas.point(at));
        match self.tool {
            Tool::Measure => {
                self.measuring.get_or_insert_with(|| Measuring::new(scene)).on_canvas(ui, shell, canvas, scene);
                None
            }
            // From the keyboard it is the middle of what shows.
            Tool::Add => under.or(canvas.point(canvas.rect.center())).filter(|_| board.clicked()).map(Correction::Add),
            Tool::Remove => tapped().map(|piece| Correction::Remove(piece.id)),
            Tool::Side => tapped().map(|piece| Correction::Side(piece.id, piece.id.side.other())),
            Tool::Ring => {
                if let Some(piece) = tapped() {
                    self.fitting = Some(piece.centre);
                    ui.request_repaint();
                    return None;
                }
                self.fit_ring(ui, shell, canvas, scene.standing().find(|piece| is_fitted(piece))?)
            }
            // Two fingers are a pinch.
            Tool::Line if ui.input(|input| input.multi_touch().is_some()) => {
                self.stroke.clear();
                None
            }
            Tool::Line => self.trace(canvas, board, under),
        }
    }

    fn fit_ring(&mut self, ui: &Ui, shell: &Shell, canvas: &Canvas, piece: &Piece) -> Option<Correction> {
        let (centre, radius, colour) = (canvas.at(piece.centre), canvas.radius(piece), canvas.palette.doubt);
        let grip: Pos2 = centre + vec2(radius + GRIP, 0.0);
        canvas.ring(piece.centre, piece.diameter, (2.0, colour));
        canvas.painter.line_segment([centre + vec2(radius, 0.0), grip], (2.0, colour));
        canvas.tag(grip, "↔", 18.0, colour);
        let (_, moved) = handle(ui, centre, radius, &shell.text("ui-ring-middle"));
        let (_, widened) = handle(ui, grip, 0.0, &shell.text("ui-ring-rim"));
        (moved != Vec2::ZERO || widened.x != 0.0).then_some(())?;
        let (to, factor) = (canvas.point(centre + moved)?, ((radius + widened.x).max(2.0) / radius));
        self.fitting = Some(to);
        Some(Correction::Ring(piece.id, to, piece.diameter * f64::from(factor)))
    }

    /// A tap takes the nearest line there, and a stroke redraws it.
    fn trace(&mut self, canvas: &Canvas, board: &Response, under: Option<Point>) -> Option<Correction> {
        let is_tracing = board.dragged_by(PointerButton::Primary);
        self.stroke.extend(under.filter(|place| is_tracing && self.stroke.last() != Some(place)));
        canvas.path(self.stroke.iter().copied(), (2.5, canvas.palette.doubt));
        if board.drag_stopped() && self.stroke.len() > 1 {
            return Some(Correction::Trace(std::mem::take(&mut self.stroke)));
        }
        under.filter(|_| board.clicked()).map(Correction::Bend)
    }
}

/// Lists the warnings. While a tool is at work their `room` stays as it is, so that the picture doesn't jump under a finger.
fn warn(
    ui: &mut Ui,
    (room, fitted_for): &mut (f32, Tool),
    tool: Tool,
    shell: &Shell,
    (backdrop, judged): (&Backdrop, &Judged),
) -> Option<Tapped> {
    let (top, may_change) = (ui.cursor().top(), std::mem::replace(fitted_for, tool) != tool || tool == Tool::Measure);
    let tapped = doubts::list(ui, shell, backdrop, judged, if may_change { f32::INFINITY } else { *room });
    let taken = if judged.warnings.is_empty() { 0.0 } else { ui.cursor().top() - top };
    if may_change && (taken - *room).abs() > 0.5 {
        *room = taken;
        ui.request_discard("the picture makes room for the warnings");
    }
    tapped
}
