//! Pieces as solids of revolution.

/// The families of profile that pieces come in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Sawn, turned or minted: upright sides and a flat top.
    Disc,
    /// Rolled from clay: widest a little above the board, and rounded on top.
    Dome,
    /// A round foot, a stem and a head.
    Pawn,
    /// A figure of any shape and colours on a thin round base. Only the base is measured.
    Figure,
}

/// A horizontal slice of a piece, in centimetres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    pub height: f64,
    pub radius: f64,
}

/// A form with its measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shape {
    pub form: Form,
    /// Radius and height in centimetres. Then a pawn's foot as a share of its height, and its waist, neck and head as
    /// shares of its radius.
    pub measures: [f64; 6],
}

/// Foot, waist, neck and head of a usual pawn, and how much pawns differ in each.
const PAWN_SHARES: [(f64, f64); 4] = [(0.12, 0.015), (0.52, 0.12), (0.26, 0.08), (0.48, 0.1)];

/// Height and radius, as shares of the whole, of a ball of clay pressed flat.
const DOME: [(f64, f64); 5] = [(0.0, 0.88), (0.25, 1.0), (0.6, 0.95), (0.88, 0.75), (1.0, 0.45)];

/// Height above its base and radius, as shares of the base's radius, of the room that a figure may take.
const FIGURE: [(f64, f64); 2] = [(0.01, 0.72), (2.6, 0.5)];

/// Centimetres by which a dome looks wider than it is, because the dark crevice under its side reads as part of it.
const CREVICE: f64 = 0.022;

impl Shape {
    pub fn new(form: Form, radius: f64, height: f64) -> Self {
        let [foot, waist, neck, head] = PAWN_SHARES.map(|(usual, _)| usual);
        Self { form, measures: [radius, height, foot, waist, neck, head] }
    }

    /// The shape of a piece that is `height` tall in all. A figure's own height is that of its base.
    pub fn standing(form: Form, radius: f64, height: f64) -> Self {
        let shape = Self::new(form, radius, height);
        shape.adjusted(1, if form == Form::Figure { shape.prior(1).0 - height } else { 0.0 })
    }

    /// The shape that edges of this `agreement` gave, weighed against the radius that was `expected`.
    pub fn reconciled(self, expected: f64, agreement: f64) -> Self {
        let trust = match self.form {
            Form::Disc => 0.85,
            Form::Dome | Form::Pawn => 0.5,
            Form::Figure => 0.2,
        };
        let apart = expected - self.radius();
        let trust = trust * (agreement / 0.5).min(1.0) / (1.0 + (apart / (0.07 * expected.sqrt())).powi(4));
        self.adjusted(0, (1.0 - trust) * apart)
    }

    pub fn radius(&self) -> f64 {
        self.measures[0]
    }

    pub fn height(&self) -> f64 {
        self.measures[1]
    }

    /// How many of the measures this form uses.
    pub fn freedom(&self) -> usize {
        if self.form == Form::Pawn { 6 } else { 2 }
    }

    /// The same shape with one measure changed, kept within what a piece of its form can be.
    pub fn adjusted(mut self, measure: usize, change: f64) -> Self {
        self.measures[measure] += change;
        self.measures[0] = self.measures[0].max(0.1);
        let radius = self.radius();
        let (lowest, highest) = if self.form == Form::Pawn { (1.9, 5.0) } else { (0.0, 1.6) };
        self.measures[1] = self.height().clamp(lowest * radius, highest * radius);
        self.measures[2] = self.measures[2].clamp(0.01, 0.22);
        for share in &mut self.measures[3..] {
            *share = share.clamp(0.1, 0.95);
        }
        self
    }

    /// What a measure is expected to be before looking, and its standard deviation.
    pub fn prior(&self, measure: usize) -> (f64, f64) {
        match (measure, self.form) {
            (0, _) => (self.radius(), self.radius()),
            (1, Form::Pawn) => (2.7 * self.radius(), self.radius()),
            (1, Form::Dome) => (0.75, 0.2),
            (1, Form::Disc) => (0.55, 0.4),
            (1, Form::Figure) => (0.3, 0.15),
            _ => PAWN_SHARES[measure - 2],
        }
    }

    /// The standard deviation of a piece's bulge from round, in centimetres. Clay is shaped by hand.
    pub fn lumpiness(&self) -> f64 {
        self.radius() * if self.form == Form::Dome { 0.02 } else { 0.002 }
    }

    /// The profile from the board upward. The surface runs straight from each ring to the next.
    pub fn rings(&self) -> Vec<Ring> {
        let [radius, height, foot, waist, neck, head] = self.measures;
        let ring = |&(up, out): &(f64, f64)| Ring { height: up * height, radius: out * radius };
        match self.form {
            Form::Disc => [(0.0, 1.0), (1.0, 1.0)].iter().map(ring).collect(),
            Form::Figure => {
                let body = FIGURE.map(|(up, out)| Ring { height: height + up * radius, radius: out * radius });
                [(0.0, 1.0), (1.0, 1.0)].iter().map(ring).chain(body).collect()
            }
            Form::Dome => DOME.iter().map(ring).map(|ring| Ring { radius: ring.radius + CREVICE, ..ring }).collect(),
            Form::Pawn => {
                let stem = [(0.0, 1.0), (foot, 1.0), (0.26, waist), (0.66, neck)];
                let ball = [(0.73, 0.8 * head), (0.83, head), (0.94, 0.78 * head), (1.0, 0.3 * head)];
                stem.iter().chain(&ball).map(ring).collect()
            }
        }
    }
}
