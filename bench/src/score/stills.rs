use std::fmt;

use sonor_core::{Point, RuledLine};
use sonor_sim::Still;

use super::{Reading, pair, quantile};

/// The share of the board's diagonal by which a corner may be off before the board counts as lost.
const CORNER_REACH: f64 = 0.03;
/// Standard deviations beyond which 5% of round Gaussian errors lie.
const SIGMAS_AT_95: f64 = 2.45;

/// Errors over any number of stills. Lengths are millimetres.
#[derive(Clone, Debug, Default)]
pub struct StillScore {
    /// Boards not found, or found in the wrong place or the wrong way round.
    pub boards_lost: usize,
    /// Pieces not found.
    pub missed: usize,
    /// Pieces found where there are none.
    pub phantoms: usize,
    /// Pieces given to the wrong side.
    pub wrong_kind: usize,
    /// Each piece's distance from its true centre.
    pub errors: Vec<f64>,
    /// The standard deviation claimed for each.
    pub sigmas: Vec<f64>,
    /// Errors in the gaps that disputes are about: from a piece to a piece or a line that it nearly touches.
    pub gaps: Vec<f64>,
    /// Errors at each end of each line.
    pub lines: Vec<f64>,
    /// Errors in the diameters.
    pub diameters: Vec<f64>,
}

impl StillScore {
    /// Scores what was read in one still, if anything was.
    pub fn new(still: &Still, reading: Option<&Reading>) -> Self {
        let width = still.field.size.width;
        let Some(reading) = reading.filter(|reading| reading.has_corners_of(still, CORNER_REACH)) else {
            return Self { boards_lost: 1, ..Self::default() };
        };
        let near = width / 30.0;
        let pairing = pair(&still.pieces, &reading.verdict.pieces, |truth, read| {
            Some(truth.centre.distance(read.centre)).filter(|&distance| distance <= near)
        });
        let mut score = Self { missed: pairing.missed.len(), phantoms: pairing.invented.len(), ..Self::default() };
        let lines = || still.field.lines.into_iter().zip(reading.field.lines);
        score.lines.extend(lines().flat_map(|(a, b)| [a.left - b.left, a.right - b.right]).map(|off| 10.0 * off.abs()));
        for (index, &(truth, read)) in pairing.pairs.iter().enumerate() {
            score.wrong_kind += usize::from(truth.side != read.id.side);
            score.errors.push(10.0 * truth.centre.distance(read.centre));
            score.sigmas.push(10.0 * read.sigma);
            score.diameters.push(10.0 * (truth.diameter - read.diameter).abs());
            let short_of = |line: RuledLine, at: Point| line.y_at(at.x, width) - at.y;
            let to_lines =
                lines().map(|(line, as_read)| (short_of(line, truth.centre), short_of(as_read, read.centre)));
            let to_pieces = pairing.pairs[..index].iter().map(|(other, as_read)| {
                (
                    truth.centre.distance(other.centre) - other.diameter / 2.0,
                    read.centre.distance(as_read.centre) - as_read.diameter / 2.0,
                )
            });
            let gaps = to_lines.chain(to_pieces).map(|(a, b)| (a - truth.diameter / 2.0, b - read.diameter / 2.0));
            score
                .gaps
                .extend(gaps.filter(|(truth, _)| truth.abs() < near).map(|(truth, read)| 10.0 * (truth - read).abs()));
        }
        score
    }

    /// Counts in another still's errors.
    pub fn add(&mut self, other: &Self) {
        self.boards_lost += other.boards_lost;
        self.missed += other.missed;
        self.phantoms += other.phantoms;
        self.wrong_kind += other.wrong_kind;
        self.errors.extend(&other.errors);
        self.sigmas.extend(&other.sigmas);
        self.gaps.extend(&other.gaps);
        self.lines.extend(&other.lines);
        self.diameters.extend(&other.diameters);
    }

    /// Whether every board and piece was found, and nothing else, with no centre more than `worst` mm off.
    pub fn is_within(&self, worst: f64) -> bool {
        self.boards_lost + self.missed + self.phantoms + self.wrong_kind == 0
            && self.errors.iter().all(|&error| error <= worst)
    }
}

impl fmt::Display for StillScore {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { boards_lost, missed, phantoms, wrong_kind, errors, .. } = self;
        write!(out, "pieces={} boards_lost={boards_lost} missed={missed} phantoms={phantoms}", errors.len() + missed)?;
        write!(out, " wrong_kind={wrong_kind}")?;
        let honesty: Vec<f64> = self.sigmas.iter().zip(errors).map(|(sigma, error)| sigma / error.max(1e-9)).collect();
        let outside = honesty.iter().filter(|&&ratio| ratio * SIGMAS_AT_95 < 1.0).count();
        let figures = [
            ("median", quantile(errors, 0.5)),
            ("p95", quantile(errors, 0.95)),
            ("gap_p95", quantile(&self.gaps, 0.95)),
            ("line_p95", quantile(&self.lines, 0.95)),
            ("diameter_p95", quantile(&self.diameters, 0.95)),
            ("outside_sigma_pct", 100.0 * outside as f64 / errors.len() as f64),
            ("sigma_over_error", quantile(&honesty, 0.5)),
        ];
        figures
            .iter()
            .filter(|figure| !figure.1.is_nan())
            .try_for_each(|(name, value)| write!(out, " {name}={value:.2}"))
    }
}
