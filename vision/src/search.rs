//! How well the flattened picture bears out a piece, and the climb to where it does so best.

use sonor_core::Point;

use crate::colour::Paint;
use crate::grid::Grid;
use crate::piece::Piece;
use crate::plan::Plan;
use crate::seeds::Seed;
use crate::shape::{Form, Shape};
use crate::silhouette::{Eye, Rim, Silhouette};

/// What the picture says for an outline. Lengths are in centimetres.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Support {
    /// The outline's length, each part weighed from 0 to 1 by how much it looks like the edge of this piece.
    pub found: f64,
    /// The length that no other piece accounts for.
    pub visible: f64,
    pub whole: f64,
    /// The length along which both the foot of a side and the brim above it show.
    pub brim: f64,
}

impl Support {
    /// What a part of an outline must score to speak for the piece and not against it.
    const BREAK_EVEN: f64 = 0.4;

    /// Grows with every centimetre that is borne out, so a whole piece beats a groove in its top.
    pub fn evidence(&self) -> f64 {
        self.found - Self::BREAK_EVEN * self.visible + 0.3 * self.brim
    }

    pub fn quality(&self) -> f64 {
        self.found / self.visible.max(1e-9)
    }

    pub fn visible_share(&self) -> f64 {
        self.visible / self.whole.max(1e-9)
    }
}

/// A search for a piece of one paint, among others that are already placed.
pub(crate) struct Search<'a> {
    plan: &'a Plan,
    eye: Eye,
    likeness: Grid<[f32; 1]>,
    others: Vec<Silhouette>,
    is_camouflaged: bool,
}

/// Samples from the outline to where inside and outside are read: clear of its blur.
const CLEARANCE: f64 = 1.4;
/// What a step in brightness counts for round a piece of the board's colour.
const RELIEF: f64 = 1.2;

impl<'a> Search<'a> {
    pub fn new(plan: &'a Plan, eye: Eye, paint: &Paint, bounds: (Point, Point), others: Vec<Silhouette>) -> Self {
        Self { plan, eye, likeness: plan.likeness(paint, bounds), others, is_camouflaged: paint.is_camouflage }
    }

    /// A search round where `piece` stands, among those of `others` that come near it.
    pub fn around<'b>(plan: &'a Plan, eye: Eye, piece: &Piece, others: impl IntoIterator<Item = &'b Piece>) -> Self {
        let (silhouette, margin) = (piece.silhouette(eye), 0.8 * piece.shape.radius());
        let others = others.into_iter().map(|other| other.silhouette(eye));
        let others = others.filter(|other| silhouette.is_near(other, margin)).collect();
        Self::new(plan, eye, &piece.paint, silhouette.bounds(margin), others)
    }

    pub fn outline(&self, centre: Point, shape: &Shape) -> Vec<Rim> {
        Silhouette::new(self.eye, centre, shape).outline(0.2 * shape.radius())
    }

    pub fn support(&self, centre: Point, shape: &Shape) -> Support {
        self.support_of(&self.outline(centre, shape), Point::default())
    }

    /// The support for `outline` moved by `shift`.
    pub fn support_of(&self, outline: &[Rim], shift: Point) -> Support {
        let clearance = CLEARANCE * self.plan.layout().pitch;
        let mut support = Support::default();
        for rim in outline {
            support.whole += rim.length;
            let (at, step) = (rim.at + shift, rim.normal * clearance);
            if self.others.iter().any(|other| other.holds(at, clearance)) {
                continue;
            }
            let edge = self.plan.edge(at, rim.normal);
            if let Some(brim) = rim.brim {
                // Closer than the blur, the brim and the foot are one edge.
                let apart = (brim.distance(rim.at) / clearance - 0.8).clamp(0.0, 1.0);
                support.brim += rim.length * apart * edge.min(self.plan.edge(brim + shift, rim.normal));
            }
            let [inside, outside] = [at - step, at + step].map(|at| f64::from(self.likeness.at(at)[0]));
            // A shaded side can lose its hue, so an edge counts for something whatever lies inside it.
            let score = 0.55 * edge * (0.3 + 0.7 * inside) + 0.45 * inside * (1.0 - outside);
            let shaded = || RELIEF * edge.min(self.plan.step(at - step * 1.4, at + step * 1.4));
            support.found += rim.length * if self.is_camouflaged { score.max(shaded()) } else { score };
            support.visible += rim.length;
        }
        support
    }

    /// A quick look at whether a foot of this shape could stand at `centre`.
    pub fn is_painted(&self, centre: Point, shape: &Shape) -> bool {
        let (reach, least) = if shape.form == Form::Figure { (0.8, 2.2) } else { (0.6, 2.7) };
        let spots = [(0.0, 0.0), (reach, 0.0), (-reach, 0.0), (0.0, reach), (0.0, -reach)];
        spots.iter().map(|&(x, y)| self.likeness.nearest(centre + Point::new(x, y) * shape.radius())[0]).sum::<f32>()
            + 5.0 * self.benefit_of_doubt() as f32
            > least
    }

    /// How much of the middle of a piece has its paint.
    pub fn filling(&self, centre: Point, shape: &Shape) -> f64 {
        let depths = if shape.form == Form::Figure { [0.14, 0.22] } else { [0.3, 0.6] };
        let spots = self
            .outline(centre, shape)
            .into_iter()
            .flat_map(|rim| depths.map(|depth| rim.at - rim.normal * (depth * shape.radius())));
        let spots: Vec<Point> = spots.filter(|&at| !self.others.iter().any(|other| other.holds(at, 0.0))).collect();
        let likeness =
            spots.iter().map(|&at| f64::from(self.likeness.nearest(at)[0])).sum::<f64>() / spots.len().max(1) as f64;
        likeness + self.benefit_of_doubt()
    }

    /// What a likeness lacks where paint and board are equally likely.
    fn benefit_of_doubt(&self) -> f64 {
        if self.is_camouflaged { 0.15 } else { 0.0 }
    }

    /// Moves `piece`, and changes its first `freedom` measures, for as long as the evidence grows.
    pub fn climb(&self, piece: &mut Piece, freedom: usize) {
        let mut outline = self.outline(piece.centre, &piece.shape);
        let (mut shift, mut best) = (Point::default(), self.support_of(&outline, Point::default()));
        let axis = piece.silhouette(self.eye).axis;
        let lean = self.eye.lean(piece.centre).max(0.25);
        for stride in [0.16, 0.08, 0.04].map(|share| share * piece.shape.radius().sqrt()) {
            for _ in 0..4 {
                let before = best.evidence();
                for way in [axis, axis * -1.0, crate::silhouette::across(axis), crate::silhouette::across(axis) * -1.0]
                {
                    let support = self.support_of(&outline, shift + way * stride);
                    if support.evidence() > best.evidence() {
                        (shift, best) = (shift + way * stride, support);
                    }
                }
                // A change of height keeps the near edge or the far one, and a change of radius the middle.
                let changes = [(0, 0.6 * stride, 0.0), (1, stride / lean, 0.0), (1, stride / lean, -stride)];
                for (measure, change, slide) in changes.into_iter().filter(|change| change.0 < freedom) {
                    for sign in [1.0, -1.0] {
                        let shape = piece.shape.adjusted(measure, sign * change);
                        let centre = piece.centre + shift + axis * (sign * slide);
                        let tried = self.outline(centre, &shape);
                        let support = self.support_of(&tried, Point::default());
                        if support.evidence() > best.evidence() {
                            (piece.centre, piece.shape) = (centre, shape);
                            (outline, shift, best) = (tried, Point::default(), support);
                            break;
                        }
                    }
                }
                if best.evidence() <= before {
                    break;
                }
            }
        }
        piece.centre = piece.centre + shift;
        piece.support = best;
    }
}

/// The best squat piece at a seed, and the best pawn. With `is_camouflage`, only those of the board's own colour.
pub(crate) fn grow(plan: &Plan, eye: Eye, seed: Seed, is_camouflage: bool) -> Vec<Piece> {
    let Seed { centre, radius, .. } = seed;
    let flat = Silhouette::new(eye, centre, &Shape::new(Form::Disc, radius, 0.0));
    let paint = plan.paint(plan.inside(&flat, 0.2 * radius, &[]));
    let Some(mut paint) = paint.filter(|paint| !is_camouflage || plan.camouflages(paint, centre)) else {
        return Vec::new();
    };
    paint.is_camouflage = is_camouflage;
    let lean = eye.lean(centre);
    let reach = Silhouette::new(eye, centre, &Shape::new(Form::Disc, radius, 4.2 * radius)).bounds(0.9 * radius);
    let search = Search::new(plan, eye, &paint, reach, Vec::new());
    let grown = |form: Form, heights: &[f64], slides: &[f64]| {
        let starts = heights.iter().flat_map(|&height| {
            // The seed may be the base, the top or between them.
            slides.iter().map(move |&slide| (centre - flat.axis * (slide * height * radius * lean), height * radius))
        });
        let starts = starts.map(|(centre, height)| {
            let shape = Shape::new(form, radius, height);
            Piece { support: search.support(centre, &shape), ..Piece::new(centre, shape, paint) }
        });
        let mut piece = starts.max_by(|a, b| a.support.evidence().total_cmp(&b.support.evidence()))?;
        (piece.support.quality() > 0.25).then(|| search.climb(&mut piece, 2))?;
        (piece.support.evidence() > 0.0 && search.filling(piece.centre, &piece.shape) > 0.55).then_some(piece)
    };
    let disc = grown(Form::Disc, &[0.1, 0.25, 0.45, 0.7, 0.95], &[0.0, 0.5, 1.0]);
    let pawn = grown(Form::Pawn, &[2.0, 2.3, 2.6, 2.9, 3.25, 3.6], &[0.0, 0.08]);
    disc.into_iter().chain(pawn).collect()
}
