//! Numbers for captions and scales.

/// The smallest of 1, 2 or 5 times a power of ten that is at least `least`, or 1 for 0.
pub(crate) fn round_step(least: f64) -> f64 {
    if least <= 0.0 {
        return 1.0;
    }
    let power = 10_f64.powi(least.log10().floor() as i32);
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|step| step * power);
    steps.find(|&step| step >= least).unwrap_or(10.0 * power)
}

/// Round numbers from 0 until `highest` is reached: `most` steps or fewer, none under `finest`.
pub(crate) fn ticks(highest: f64, most: f64, finest: f64) -> impl Iterator<Item = f64> {
    let step = round_step(highest / most).max(finest);
    (0..=(highest / step).ceil() as u32).map(move |index| f64::from(index) * step)
}

/// A number to three decimal places, without the zeros that it ends in.
pub(crate) fn short(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0).to_string()
}

/// A count and its noun.
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
