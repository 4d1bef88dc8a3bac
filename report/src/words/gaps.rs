//! Measurements in words: the evidence for a ruling, and what a photograph shows.

use sonor_core::{Claim, Event, EventKind, Fault, LineGap, Measurement, PieceGap, Side, Verdict};

use super::{Unit, Words, numeral};

impl Words {
    /// The measurement behind a ruling: "The step was 27 mm, give or take 0.4. This piece may step 20 mm."
    pub fn evidence(&self, event: &Event) -> Option<String> {
        let measurement = event.measurement.as_ref()?;
        let unit = unit(measurement);
        let (length, over) = (self.measured(measurement).into(), measurement.value < 0.0);
        let limit = ("limit", self.length_in(measurement.limit, unit).into());
        let text = match event.kind {
            EventKind::Step { .. } | EventKind::Fault { reason: Fault::TooLong | Fault::TooShort, .. } => {
                let diameter = measurement.exact.unwrap_or(measurement.outlines.first()?.diameter);
                let tolerance = self.length_in((measurement.limit - diameter).abs(), unit);
                let allowed = [("diameter", self.length_in(diameter, unit).into()), ("tolerance", tolerance.into())];
                let text = self.with("evidence-step", &[&[("length", length)][..], &allowed].concat());
                if measurement.is_excused { format!("{text} {}", self.get("evidence-misread")) } else { text }
            }
            EventKind::TakeBack { .. } => self.with("evidence-take-back", &[("length", length), limit]),
            EventKind::Fault { .. } | EventKind::NearMiss { claim: Claim::Fault { .. }, .. } => {
                self.with("evidence-edge", &[("length", length), limit])
            }
            EventKind::Line { line, .. } | EventKind::NearMiss { claim: Claim::Line { line, .. }, .. } => {
                let key = match (measurement.is_within(), over) {
                    (true, _) if is_nil(measurement) => "evidence-on-line",
                    (_, true) => "evidence-over-line",
                    (true, false) => "evidence-at-line",
                    (false, false) => "evidence-short-of-line",
                };
                self.with(key, &[("length", length), ("line", numeral(line).into()), limit])
            }
            _ if measurement.is_within() && is_nil(measurement) => self.get("evidence-touch"),
            _ => self.with(if over { "evidence-overlap" } else { "evidence-gap" }, &[("length", length), limit]),
        };
        let lifted = matches!(event.kind, EventKind::Capture { .. }) && !event.by_players && !measurement.is_within();
        Some(if lifted { format!("{text} {}", self.get("evidence-lifted")) } else { self.if_close(text, measurement) })
    }

    /// Whether two pieces touch, and by how much.
    pub fn gap(&self, gap: &PieceGap) -> String {
        let key = match (gap.measurement.is_within(), gap.measurement.value < 0.0) {
            (true, _) if is_nil(&gap.measurement) => "gap-just-touch",
            (true, true) => "gap-overlap",
            (true, false) => "gap-touch",
            (false, _) => "gap-apart",
        };
        let [first, second] = gap.pieces.map(|piece| self.piece_in_sentence(piece).into());
        let arguments = [("first", first), ("second", second), ("length", self.measured(&gap.measurement).into())];
        self.if_close(self.sentence(key, &arguments), &gap.measurement)
    }

    /// Whether a fugitive has reached a line, and by how much.
    pub fn line_gap(&self, gap: &LineGap) -> String {
        let key = match (gap.measurement.is_within(), gap.measurement.value < 0.0) {
            (true, _) if is_nil(&gap.measurement) => "gap-on-line",
            (true, true) => "gap-over-line",
            (true, false) => "gap-at-line",
            (false, _) => "gap-short-of-line",
        };
        let (piece, length) = (self.piece_in_sentence(gap.piece), self.measured(&gap.measurement));
        let arguments = [("piece", piece.into()), ("line", numeral(gap.line).into()), ("length", length.into())];
        self.if_close(self.sentence(key, &arguments), &gap.measurement)
    }

    /// What a photograph shows, a sentence at a time: the count, who touches whom, and who has reached which line.
    pub fn verdict(&self, verdict: &Verdict) -> Vec<String> {
        if verdict.pieces.is_empty() {
            return vec![self.get("verdict-empty")];
        }
        let count = |side| verdict.pieces.iter().filter(|piece| piece.id.side == side).count().into();
        let counts = [("fugitives", count(Side::Fugitive)), ("pursuers", count(Side::Pursuer))];
        let mut sentences = vec![self.with("verdict-count", &counts)];
        if !verdict.gaps.iter().any(|gap| gap.measurement.is_within()) {
            sentences.push(self.get("verdict-no-contact"));
        }
        sentences.extend(telling_gaps(verdict).map(|gap| self.gap(gap)));
        for gap in &verdict.lines {
            let earlier = (gap.line > 1 && !gap.measurement.is_within()).then(|| {
                let piece = self.piece_in_sentence(gap.piece).into();
                self.sentence("verdict-reached", &[("piece", piece), ("line", numeral(gap.line - 1).into())])
            });
            sentences.push(earlier.into_iter().chain([self.line_gap(gap)]).collect::<Vec<_>>().join(" "));
        }
        sentences
    }

    /// A measurement's size with its doubt: "27 mm, give or take 0.4".
    fn measured(&self, measurement: &Measurement) -> String {
        let length = self.with_doubt("length-give-or-take", measurement.value.abs(), measurement);
        let shown = |length| self.length_in(length, unit(measurement));
        // Rounded, it would read as the very length that is allowed.
        let is_just_over = !measurement.is_within() && shown(measurement.value) == shown(measurement.limit);
        if is_just_over { self.with("length-just-over", &[("length", length.into())]) } else { length }
    }

    /// The same for a label on a picture: "27 mm ± 0.4".
    pub(crate) fn label(&self, measurement: &Measurement) -> String {
        self.with_doubt("length-plus-minus", measurement.value, measurement)
    }

    fn with_doubt(&self, key: &str, value: f64, measurement: &Measurement) -> String {
        let length = self.length_in(value, unit(measurement));
        if measurement.sigma <= 0.0 {
            return length;
        }
        // Doubt is never rounded away.
        let sigma = self.number(unit(measurement).count(measurement.sigma).max(0.1));
        self.with(key, &[("length", length.into()), ("sigma", sigma.into())])
    }

    fn if_close(&self, text: String, measurement: &Measurement) -> String {
        if measurement.is_close() { format!("{text} {}", self.get("evidence-close")) } else { text }
    }
}

/// The gaps that anyone would ask about: the narrowest, and those under half a piece's width.
pub(crate) fn telling_gaps(verdict: &Verdict) -> impl Iterator<Item = &PieceGap> {
    verdict
        .gaps
        .iter()
        .enumerate()
        .filter(|&(index, gap)| index == 0 || is_narrow(&gap.measurement))
        .map(|(_, gap)| gap)
}

pub(crate) fn is_narrow(measurement: &Measurement) -> bool {
    measurement.outlines.first().is_some_and(|piece| measurement.value.abs() < piece.diameter / 2.0)
}

/// Whether it rounds to nothing.
fn is_nil(measurement: &Measurement) -> bool {
    unit(measurement).count(measurement.value.abs()) < 0.05
}

fn unit(measurement: &Measurement) -> Unit {
    Unit::for_piece(measurement.outlines.first().map_or(0.0, |piece| piece.diameter))
}
