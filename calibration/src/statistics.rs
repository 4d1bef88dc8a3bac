//! Summaries that outliers don't sway.

/// The value below which `share` of `values` lie, or 0 if there are none.
pub(crate) fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    if values.is_empty() {
        return 0.0;
    }
    let index = ((values.len() - 1) as f64 * share).round() as usize;
    *values.select_nth_unstable_by(index, f64::total_cmp).1
}

/// The middle value, or 0 if there are none.
pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    quantile(values, 0.5)
}

/// The standard deviation of residuals, judged by the smaller half of them.
pub(crate) fn spread(residuals: impl IntoIterator<Item = f64>) -> f64 {
    1.4826 * median(residuals.into_iter().map(f64::abs))
}

/// The mean of the middle fifth of `values`, which a row of pieces along an edge doesn't reach.
pub(crate) fn middle_mean(values: &mut [f32]) -> f32 {
    values.sort_unstable_by(f32::total_cmp);
    let middle = &values[2 * values.len() / 5..values.len() - 2 * values.len() / 5];
    middle.iter().sum::<f32>() / middle.len().max(1) as f32
}

/// The item with the highest score.
pub(crate) fn best_by<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f64) -> Option<T> {
    items.into_iter().map(|item| (score(&item), item)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}
