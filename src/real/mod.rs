//! Reals, which are 64-bit floats. All that is done with them here gives the same bits on every machine.
//!
//! Trees, states and columns hold a real as its *key*: a whole number that sorts as the float does, and is 0
//! for 0. So whatever compares, sorts or picks whole numbers does the same for reals.

mod bins;
mod counter;
mod counting;
mod counts;
pub(crate) mod digits;
mod moments;
mod operation;
pub(crate) mod sampler;
#[cfg(test)]
mod tests;
mod window;

pub(crate) use bins::RoundBins;
pub(crate) use counter::RealCounter;
pub(crate) use counting::{CountingLaw, MAX_COUNTED};
pub(crate) use counts::{Bucket, MAX_BUCKETS, RealCounts};
pub(crate) use moments::Moments;
pub(crate) use operation::RealOperation;
pub(crate) use sampler::Sampler;

/// The key of infinity. Every real is nearer to 0.
pub(crate) const INFINITY: i64 = f64::INFINITY.to_bits() as i64;

pub(crate) fn key(real: f64) -> i64 {
    let size = real.abs().to_bits() as i64;
    if real.is_sign_negative() { -size } else { size }
}

pub(crate) fn float(key: i64) -> f64 {
    f64::from_bits(key.unsigned_abs() | key as u64 & 1 << 63)
}

/// None for what is undefined or infinite.
pub(crate) fn finite(real: f64) -> Option<i64> {
    real.is_finite().then(|| key(real))
}

/// To so many significant digits, and with an exponent where it is very small or very large.
pub(crate) fn shown(real: f64, digits: usize) -> String {
    let rounded: f64 = format!("{real:.*e}", digits - 1).parse().expect("it is a number");
    match rounded.abs() {
        0.0 => "0".to_owned(),
        1e-6..1e15 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}
