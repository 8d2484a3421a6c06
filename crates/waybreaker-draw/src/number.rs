//! Numbers for scales.

/// The smallest of 1, 2, 2.5 or 5 times a power of ten that is at least `least`, or 1 for 0.
pub(crate) fn round_step(least: f64) -> f64 {
    if least <= 0.0 {
        return 1.0;
    }
    let power = 10_f64.powi(least.log10().floor() as i32);
    let mut steps = [1.0, 2.0, 2.5, 5.0].into_iter().map(|step| step * power);
    steps.find(|&step| step >= least).unwrap_or(10.0 * power)
}

/// A number to three decimal places, without the zeros that it ends in.
pub(crate) fn short(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0).to_string()
}
