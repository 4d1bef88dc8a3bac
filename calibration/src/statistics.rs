//! Summaries that outliers don't sway.

/// The value below which `share` of `values` lie, or 0 if there are none.
pub fn quantile(values: impl IntoIterator<Item = impl Into<f64>>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.into_iter().map(Into::into).collect();
    if values.is_empty() {
        return 0.0;
    }
    let index = ((values.len() as f64 * share) as usize).min(values.len() - 1);
    *values.select_nth_unstable_by(index, f64::total_cmp).1
}

/// The middle value, or 0 if there are none.
pub fn median(values: impl IntoIterator<Item = impl Into<f64>>) -> f64 {
    quantile(values, 0.5)
}

/// The standard deviation of residuals, judged by the smaller half of them.
pub fn spread(residuals: impl IntoIterator<Item = f64>) -> f64 {
    1.4826 * median(residuals.into_iter().map(f64::abs))
}

/// The item with the highest score.
pub fn best_by<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f64) -> Option<T> {
    items.into_iter().map(|item| (score(&item), item)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// What a reading counts for that is so many standard deviations off, where now and then one is of something else.
pub fn credence(deviations: f64) -> f64 {
    (1.0 + deviations * deviations / 9.0).powi(-2)
}

/// A miss in standard deviations, where one far off is likelier a blunder than bad luck.
pub fn tempered(miss: f64) -> f64 {
    (6.0 * (miss * miss / 6.0).ln_1p()).sqrt().copysign(miss)
}

/// A chance from 0 to 1, from the logarithm of its odds.
pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
