//! A close look at a position in a match: measure it, and mend what was misread.

use egui::{Rect, Response, Sense, Ui, Vec2};
use sonor_calibration::Calibration;
use sonor_core::{BoardSize, Decision, Field, Piece, PieceId, Point, Ruleset, Side, State, Status};

use super::measuring::Measuring;
use super::zoom::Zoom;
use super::{handle, loupe, role_icon, spot, toolbox};
use crate::draw::{Backdrop, Canvas};
use crate::look::{Button, Icon, widgets};
use crate::shell::Shell;

/// A position to look at.
pub struct Scene<'a> {
    pub pieces: &'a [Piece],
    pub field: Option<Field>,
    pub rules: &'a Ruleset,
    pub picture: Option<(Backdrop, &'a Calibration)>,
    /// Whether pieces can be moved, added and removed.
    pub may_correct: bool,
    /// Whether there is a referee to take a call.
    pub may_call: bool,
}

impl<'a> Scene<'a> {
    /// A position that can only be measured.
    pub fn of(state: &'a State) -> Self {
        let (pieces, field) = (state.pieces(), Some(state.field()));
        Self { pieces, field, rules: &state.rules, picture: None, may_correct: false, may_call: false }
    }

    pub(super) fn size(&self) -> BoardSize {
        self.field.map_or(self.rules.size, |field| field.size)
    }

    pub(super) fn piece(&self, id: PieceId) -> Option<&'a Piece> {
        self.standing().find(|piece| piece.id == id)
    }

    pub(super) fn standing(&self) -> impl Iterator<Item = &'a Piece> + use<'a> {
        self.pieces.iter().filter(|piece| piece.status != Status::Removed)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Measure,
    Move,
    Add,
    Remove,
}

const TOOLS: [(Tool, Icon, &str); 4] = [
    (Tool::Measure, Icon::Ruler, "ui-tool-measure"),
    (Tool::Move, Icon::Move, "ui-tool-move"),
    (Tool::Add, Icon::CirclePlus, "ui-tool-add"),
    (Tool::Remove, Icon::Eraser, "ui-tool-remove"),
];

pub struct Inspector {
    tool: Tool,
    measuring: Measuring,
    zoom: Zoom,
    from_above: bool,
    /// The piece under the finger, and how far it has been dragged on the screen.
    dragged: Option<(PieceId, Vec2)>,
    adding: Side,
}

impl Inspector {
    pub fn new(scene: &Scene) -> Self {
        let (measuring, zoom) = (Measuring::new(scene), Zoom::default());
        Self { tool: Tool::Measure, measuring, zoom, from_above: false, dragged: None, adding: Side::Fugitive }
    }

    /// Fills what is left of `ui`. Gives what the players decided.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, scene: &Scene) -> Option<Decision> {
        let (drawing, panel) = widgets::beside(ui, ui.available_rect_before_wrap(), 340.0, 0.42);
        let corrected = self.drawing(ui, shell, scene, drawing);
        let decided = widgets::scrolling(ui, panel, "tools", |ui| {
            if scene.may_correct {
                toolbox(ui, shell, &mut self.tool, &TOOLS);
            }
            let decided = widgets::wide_card(ui, |ui| self.panel(ui, shell, scene));
            if scene.picture.is_some() {
                widgets::switch(ui, &mut self.from_above, &shell.text("ui-from-above"));
            }
            decided
        });
        corrected.or(decided)
    }

    fn panel(&mut self, ui: &mut Ui, shell: &Shell, scene: &Scene) -> Option<Decision> {
        let key = match self.tool {
            Tool::Measure => return self.measuring.in_panel(ui, shell, scene, scene.may_call).map(Decision::Call),
            Tool::Move => "ui-move-how",
            Tool::Add => "ui-add-how",
            Tool::Remove => "ui-remove-how",
        };
        ui.label(shell.text(key));
        if self.tool == Tool::Add {
            for (side, key) in [(Side::Fugitive, "ui-fugitive"), (Side::Pursuer, "ui-pursuer")] {
                if Button::new(shell.text(key)).icon(role_icon(side)).chosen(self.adding == side).pressed_wide(ui) {
                    self.adding = side;
                }
            }
        }
        None
    }

    fn drawing(&mut self, ui: &mut Ui, shell: &Shell, scene: &Scene, rect: Rect) -> Option<Decision> {
        let Some((backdrop, found)) = scene.picture.as_ref().filter(|_| !self.from_above) else {
            let canvas = Canvas::above(ui, rect, scene.size());
            let sense = if self.tool == Tool::Add { Sense::click() } else { Sense::hover() };
            let board = ui.interact(canvas.rect, ui.make_persistent_id("board"), sense);
            board.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, shell.text("ui-board")));
            return self.on_canvas(ui, shell, scene, &canvas, &board);
        };
        let (screen_from_pixel, board) = self.zoom.show(ui, shell, rect, (backdrop, backdrop.around(found)), true);
        let canvas = Canvas::over(ui, screen_from_pixel, &found.camera);
        let decision = self.on_canvas(ui, shell, scene, &canvas, &board);
        self.zoom.buttons_on(ui, shell, screen_from_pixel, self.measuring.middle(scene).map(|place| canvas.at(place)));
        if let Some((piece, way)) = self.dragged.and_then(|(id, way)| Some((scene.piece(id)?, way))) {
            let at = canvas.at(piece.centre) + way;
            let enlarged = loupe::show(ui, &canvas, (backdrop, &found.camera), at).zip(canvas.point(at));
            enlarged.inspect(|(canvas, to)| canvas.ring(*to, piece.diameter, (2.0, canvas.palette.doubt)));
        }
        decision
    }

    fn on_canvas(
        &mut self,
        ui: &Ui,
        shell: &Shell,
        scene: &Scene,
        canvas: &Canvas,
        board: &Response,
    ) -> Option<Decision> {
        let size = scene.size();
        canvas.field(size, scene.field.map(|field| field.lines));
        for piece in scene.standing() {
            canvas.piece_among(piece, scene.pieces, scene.field.as_ref());
            if canvas.is_picture() && !piece.on_board {
                canvas.dashed_ring(piece.centre, piece.diameter, (1.5, canvas.palette.ink));
            }
        }
        let name = |piece: &Piece| shell.words.piece(piece.id);
        let in_view = scene.standing().filter(|piece| canvas.shows(piece.centre));
        match self.tool {
            Tool::Measure => {
                self.measuring.on_canvas(ui, shell, canvas, scene);
                None
            }
            Tool::Move => in_view.filter_map(|piece| self.drag(ui, canvas, piece, &name(piece))).last(),
            Tool::Remove => {
                let tapped =
                    |p: &&Piece| spot(ui, canvas.at(p.centre), canvas.radius(p), &name(p), Sense::click()).clicked();
                in_view.filter(tapped).last().map(|piece| Decision::Remove(piece.id))
            }
            Tool::Add => {
                // From the keyboard it lands in the middle, to be moved from there.
                let middle = Point::new(size.width, size.length) * 0.5;
                let at = board.interact_pointer_pos().map_or(Some(middle), |at| canvas.point(at));
                at.filter(|_| board.clicked()).map(|at| Decision::Add { side: self.adding, at })
            }
        }
    }

    /// The piece is moved when it is let go, or when the keys have done.
    fn drag(&mut self, ui: &Ui, canvas: &Canvas, piece: &Piece, name: &str) -> Option<Decision> {
        let (response, moved) = handle(ui, canvas.at(piece.centre), canvas.radius(piece), name);
        let so_far = self.dragged.filter(|(id, _)| *id == piece.id).map(|(_, so_far)| so_far);
        if moved != Vec2::ZERO {
            self.dragged = Some((piece.id, so_far.unwrap_or_default() + moved));
        }
        let (_, way) = self.dragged.filter(|(id, _)| *id == piece.id)?;
        let to = canvas.point(canvas.at(piece.centre) + way)?;
        canvas.ring(to, piece.diameter, (3.0, canvas.palette.doubt));
        let held = response.dragged() || (response.has_focus() && ui.input(|input| !input.keys_down.is_empty()));
        self.dragged.take_if(|_| !held).map(|_| Decision::Move { piece: piece.id, to })
    }
}
