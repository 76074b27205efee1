//! A real to 15 significant digits, as a whole number that sorts as it does. Tallies and theory count these,
//! as cutting off their last digits leaves round edges, and as 0.1 + 0.2 is then 0.3.

use std::sync::LazyLock;

/// The numbers from one power of ten up to the next.
pub(super) const DECADE: i64 = 900_000_000_000_000;
pub(super) const FIRST: i64 = DECADE / 9;
/// Anything smaller than this power of ten counts as 0.
const LEAST_POWER: i64 = -290;
const MOST_POWER: i64 = 309;
/// No real has digits as far from 0.
pub(super) const LARGEST: i64 = (MOST_POWER - LEAST_POWER + 1) * DECADE;
/// Adding this rounds a float to a whole number, which its lowest bits then hold.
pub(super) const ROUNDER: f64 = (3_u64 << 51) as f64;

/// The reals from one power of ten up to the next.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Decade {
    pub least: f64,
    /// What makes their 15 digits a whole number, and what is then added to that.
    pub factor: f64,
    pub addend: i64,
}

impl Decade {
    pub fn new(power: i64) -> Self {
        Self {
            least: ten_to(power),
            factor: ten_to(14 - power),
            addend: (power - LEAST_POWER + 1) * DECADE - FIRST,
        }
    }
}

/// That of its first digit.
pub(super) fn power_of(size: f64) -> Option<i64> {
    // The fraction is the logarithm of 2.
    let least = (((size.to_bits() >> 52) as i64 - 1023) * 315_653) >> 20;
    Some(least + i64::from(size >= ten_to(least + 1))).filter(|&power| power >= LEAST_POWER)
}

/// The nearest float.
pub(super) fn ten_to(power: i64) -> f64 {
    static POWERS: LazyLock<[f64; 1024]> = LazyLock::new(|| {
        std::array::from_fn(|place| format!("1e{}", place as i64 - 512).parse().expect("it is a number"))
    });
    POWERS[(power.clamp(-512, 511) + 512) as usize]
}

pub(crate) fn of(real: f64) -> i64 {
    let size = power_of(real.abs()).map(Decade::new).map_or(0, |Decade { factor, addend, .. }| {
        if real.is_finite() { (real.abs() * factor + ROUNDER - ROUNDER) as i64 + addend } else { LARGEST }
    });
    if real < 0.0 { -size } else { size }
}

pub(crate) fn value(digits: i64) -> f64 {
    let (decade, significand) = (digits.abs() / DECADE, (digits.abs() % DECADE + FIRST) as f64);
    let size = match (decade + LEAST_POWER - 1).min(MOST_POWER) - 14 {
        _ if decade == 0 => 0.0,
        power @ 0.. => (significand * ten_to(power)).min(f64::MAX),
        power => significand / ten_to(-power),
    };
    if digits < 0 { -size } else { size }
}

/// What the last digit that isn't 0 is worth.
pub(super) fn last_place(digits: i64) -> f64 {
    let significand = digits.abs() % DECADE + FIRST;
    let zeros = (1..15).take_while(|&zeros| significand % 10_i64.pow(zeros) == 0).count() as i64;
    ten_to(digits.abs() / DECADE + LEAST_POWER - 15 + zeros)
}
