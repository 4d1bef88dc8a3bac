//! A piece as vision holds it.

use sonor_core::{Point, SeenPiece};

use crate::colour::{Colour, Paint};
use crate::fit::Fit;
use crate::grid::Layout;
use crate::search::Support;
use crate::shape::{Form, Shape};
use crate::silhouette::{Eye, Silhouette};
use crate::spotter::Spot;
use crate::view::View;

/// How well a piece in plain view agrees with its edges, at the least.
const USUAL_AGREEMENT: f64 = 0.55;
/// The ratio of the errors on path-traced pictures to what the edges' scatter predicts.
const SCATTER: f64 = 1.15;
/// The error in centimetres of a piece whose whole outline could be the drawn ring that it stands on.
const MIMICKED: f64 = 0.2;
/// The share of the way between the edges' place and the spotter's that stays in doubt.
const DISPUTED: f64 = 0.35;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// The centre of its base.
    pub centre: Point,
    pub shape: Shape,
    pub paint: Paint,
    pub support: Support,
    /// The standard deviation of x and of y in centimetres, without the calibration's share.
    pub sigma: f64,
    pub fit: Fit,
    /// What the spotter made of it, if it takes the spotter to find it.
    pub spot: Option<Spot>,
}

impl Piece {
    pub fn new(centre: Point, shape: Shape, paint: Paint) -> Self {
        Self {
            centre,
            shape,
            paint,
            support: Support::default(),
            sigma: shape.radius(),
            fit: Fit::default(),
            spot: None,
        }
    }

    /// A piece of `shape` where `spot` is, in the paint that shows there.
    pub fn spotted(view: View, spot: &Spot, shape: Shape) -> Self {
        Self { spot: Some(*spot), sigma: spot.sigma, ..Self::new(spot.centre, shape, paint(view, spot.centre, &shape)) }
    }

    /// The piece as fitted. Its sigma adds to the edges' scatter what an outline can't tell about the foot behind it.
    pub fn fitted(&self, eye: Eye, shape: Shape, fit: Fit) -> Self {
        let lean = eye.lean(fit.centre);
        let unseen = match shape.form {
            Form::Disc => 0.006 * lean,
            Form::Dome => 0.028 * lean + 0.008,
            Form::Figure => 0.05 * lean + 0.05,
            Form::Pawn => 0.05 * lean + 0.015,
        };
        // Where few edges agree, those that do may be a shadow's, or the piece may not be the shape that it was taken for.
        let doubt = (USUAL_AGREEMENT / fit.agreement.max(0.1)).max(1.0);
        let sigma = ((SCATTER * fit.sigma).hypot(unseen) * doubt).hypot(MIMICKED * fit.mimicked);
        Self { centre: fit.centre, shape, fit, sigma, ..*self }
    }

    /// The fitted piece with its own spot weighed in, if it has one.
    pub fn reconciled(&self) -> Self {
        self.spot.map_or(*self, |spot| self.weighed_against(&spot))
    }

    /// The fitted piece with `spot` weighed in. Edges that lie far from it are the likelier a shadow's.
    pub fn weighed_against(&self, spot: &Spot) -> Self {
        let (apart, spotted) = (self.centre.distance(spot.centre), spot.sigma.powi(2));
        let fitted = self.sigma.powi(2).max(apart * apart / 4.0 - spotted / 2.0);
        let centre = self.centre + (spot.centre - self.centre) * (fitted / (fitted + spotted));
        // Both read the same picture, so together they are no surer than the surer, and less sure where they differ.
        Self { centre, sigma: fitted.min(spotted).sqrt().max(DISPUTED * apart), ..*self }
    }

    pub fn silhouette(&self, eye: Eye) -> Silhouette {
        Silhouette::new(eye, self.centre, &self.shape)
    }

    /// Whether the two would have to stand in one another, by more than a rough fit can be off.
    pub fn collides(&self, other: &Self) -> bool {
        self.overlap(other) > 0.5 * self.shape.radius().min(other.shape.radius())
    }

    /// Centimetres by which the two bases overlap: negative where they are apart.
    pub fn overlap(&self, other: &Self) -> f64 {
        self.shape.radius() + other.shape.radius() - self.centre.distance(other.centre)
    }

    /// Whether the two are of one size, as far as a rough fit can tell.
    pub fn is_sized_like(&self, other: &Self) -> bool {
        (self.shape.radius() / other.shape.radius()).ln().abs() < 0.14
    }

    pub fn is_tall(&self) -> bool {
        self.shape.form == Form::Pawn
    }

    pub fn seen(&self, calibration_sigma: f64) -> SeenPiece {
        SeenPiece::new(self.centre, 2.0 * self.shape.radius(), self.sigma.hypot(calibration_sigma))
    }
}

/// The paint of what stands at `centre`, away from its edge.
fn paint(view: View, centre: Point, shape: &Shape) -> Paint {
    let (own, radius) = (Silhouette::new(view.eye(), centre, shape), shape.radius());
    let places: Vec<Point> = if shape.form == Form::Figure {
        crate::figure::base(&own, radius).collect()
    } else {
        let layout = Layout::covering(own.bounds(0.0), 0.2 * radius);
        (0..layout.len()).map(|index| layout.point(index)).filter(|&at| own.holds(at, -0.13 * radius)).collect()
    };
    let colours: Vec<Colour> = places.into_iter().map(|at| view.colour(at)).collect();
    Paint::of(&colours, view.surface.colour(centre))
}

/// All of `pieces` but the one at `index`.
pub(crate) fn all_but(pieces: &[Piece], index: usize) -> impl Iterator<Item = &Piece> {
    pieces[..index].iter().chain(&pieces[index + 1..])
}

/// How well some pieces agree with their edges, on average.
pub(crate) fn agreement(pieces: &[Piece]) -> f64 {
    pieces.iter().map(|piece| piece.fit.agreement).sum::<f64>() / pieces.len() as f64
}
