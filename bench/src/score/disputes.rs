use std::fmt;

use sonor_core::{Measurement, Piece, Point, Side};
use sonor_sim::{Still, TruePiece};

use super::{Reading, pair, quantile};

/// The share of the board's diagonal by which a corner may be off before it is another board.
const CORNER_REACH: f64 = 0.05;
/// Centimetres within which a piece that was read is the true one.
const SAME_PIECE: f64 = 1.5;
/// Centimetres under which a gap is disputed, and under which it must have been measured.
const DISPUTED: f64 = 1.0;
const MUST_BE_MEASURED: f64 = 0.5;
/// Centimetres up to which a gap is truly a touch.
const TOUCH: f64 = 0.1;
/// Centimetres by which a disputed gap may be off.
const MOST_OFF: f64 = 0.2;

/// How a photograph that came with nothing typed was read. Only the board's proportions can be seen, so lengths are
/// compared at the scale at which the two boards are equally long.
#[derive(Clone, Debug, Default)]
pub struct DisputeScore {
    /// What is wrong, in words.
    pub flaws: Vec<String>,
    /// Whether the players were told that something may be, by a warning or a refusal.
    pub warned: bool,
    /// The error in each disputed gap, in millimetres, and whether it was marked close.
    pub gaps: Vec<(f64, bool)>,
}

impl DisputeScore {
    /// Scores what was read in one still, if anything was.
    pub fn new(still: &Still, reading: Option<&Reading>) -> Self {
        let Some(reading) = reading else { return Self { flaws: vec!["no board".into()], warned: true, gaps: vec![] } };
        let mut score = Self { warned: reading.warned, ..Self::default() };
        if !reading.has_corners_of(still, CORNER_REACH) {
            score.flaws.push("the wrong board".into());
            return score;
        }
        let (truly, said) = (still.field.size, reading.field.size);
        let (across, along) = (truly.width / said.width, truly.length / said.length);
        let pairing = pair(&still.pieces, &reading.verdict.pieces, |truth, read| {
            let place = Point::new(read.centre.x * across, read.centre.y * along);
            Some(truth.centre.distance(place)).filter(|&distance| distance <= SAME_PIECE)
        });
        let swapped = pairing.pairs.iter().filter(|(truth, read)| truth.side != read.id.side).count();
        let counts =
            [(pairing.missed.len(), "missed"), (pairing.invented.len(), "invented"), (swapped, "on the wrong side")];
        score.flaws.extend(counts.iter().filter(|count| count.0 > 0).map(|(count, what)| format!("{count} {what}")));
        for (truth, read) in pairing.pairs {
            if [truth.side, read.id.side] != [Side::Fugitive; 2] {
                continue;
            }
            let disputes = disputes(still, truth, reading, read);
            let mut gaps = still.short_of_lines(truth).into_iter().chain([still.short_of_pursuer(truth)]);
            if disputes.is_empty() && pairing.missed.is_empty() && gaps.any(|gap| gap.abs() < MUST_BE_MEASURED) {
                score.flaws.push("an unmeasured gap".into());
            }
            for (truly, measured) in disputes {
                let off = (truly - measured.value * along).abs();
                if off > MOST_OFF || (truly <= TOUCH) != measured.is_within() && !measured.is_close() {
                    score.flaws.push(format!("{:.1} mm called {:.1}", 10.0 * truly, 10.0 * measured.value));
                }
                score.gaps.push((10.0 * off, measured.is_close()));
            }
        }
        score
    }

    /// Whether every piece was found on its side, and every dispute measured and called rightly or marked close.
    pub fn is_right(&self) -> bool {
        self.flaws.is_empty()
    }

    /// Whether it is wrong and the players were not told.
    pub fn is_silently_wrong(&self) -> bool {
        !self.is_right() && !self.warned
    }

    /// The figures of many photographs, on one line.
    pub fn summary(scores: &[&Self]) -> String {
        let share = |is: fn(&Self) -> bool| {
            100.0 * scores.iter().filter(|score| is(score)).count() as f64 / scores.len() as f64
        };
        let (errors, close): (Vec<f64>, Vec<bool>) = scores.iter().flat_map(|score| score.gaps.clone()).unzip();
        format!(
            "tables={} right_pct={:.1} silently_wrong_pct={:.1} needless_warnings_pct={:.1} gap_median={:.2} gap_p95={:.2} close_pct={:.0}",
            scores.len(),
            share(Self::is_right),
            share(Self::is_silently_wrong),
            share(|score| score.is_right() && score.warned),
            quantile(&errors, 0.5),
            quantile(&errors, 0.95),
            100.0 * close.iter().filter(|&&close| close).count() as f64 / close.len().max(1) as f64,
        )
    }
}

/// A fugitive's narrow gaps: each as it truly is, and as it was measured.
fn disputes<'a>(still: &Still, truth: &TruePiece, reading: &'a Reading, read: &Piece) -> Vec<(f64, &'a Measurement)> {
    let to_pursuer =
        reading.verdict.gaps.iter().filter(|gap| gap.pieces[0] == read.id && gap.pieces[1].side == Side::Pursuer);
    let to_lines = reading.verdict.lines.iter().filter(|gap| gap.piece == read.id);
    to_pursuer
        .map(|gap| (still.short_of_pursuer(truth), &gap.measurement))
        .chain(to_lines.map(|gap| (still.short_of_lines(truth)[usize::from(gap.line - 1)], &gap.measurement)))
        .filter(|(truly, _)| truly.abs() < DISPUTED)
        .collect()
}

impl fmt::Display for DisputeScore {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flaws = if self.is_right() { "right".into() } else { self.flaws.join(", ") };
        write!(out, "{flaws}{}", if self.is_silently_wrong() { ", in silence" } else { "" })
    }
}
