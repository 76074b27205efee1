//! A real to 15 significant digits, as a whole number that sorts as it does. Tallies and theory count these,
//! as cutting off their last digits leaves round edges, and as 0.1 + 0.2 is then 0.3.

use std::sync::LazyLock;

/// The numbers from one power of ten up to the next.
const DECADE: i64 = 900_000_000_000_000;
const FIRST: i64 = DECADE / 9;
/// Anything smaller than this power of ten counts as 0.
const LEAST_POWER: i64 = -290;
const MOST_POWER: i64 = 309;
/// No real has digits as far from 0.
pub(super) const LARGEST: i64 = (MOST_POWER - LEAST_POWER + 1) * DECADE;

/// Holds the powers of ten, so that a loop need not ask for them again and again.
#[derive(Clone, Copy)]
pub(crate) struct Rounder(&'static [f64; 1024]);

impl Rounder {
    pub fn new() -> Self {
        static POWERS: LazyLock<[f64; 1024]> = LazyLock::new(|| {
            std::array::from_fn(|place| format!("1e{}", place as i64 - 512).parse().expect("it is a number"))
        });
        Self(&POWERS)
    }

    #[inline(always)]
    pub fn ten_to(self, power: i64) -> f64 {
        self.0[(power + 512) as usize % 1024]
    }

    #[inline(always)]
    pub fn digits(self, real: f64) -> i64 {
        const ROUNDER: f64 = (1_u64 << 52) as f64;
        // The fraction is the logarithm of 2.
        let (size, least) = (real.abs(), (((real.abs().to_bits() >> 52) as i64 - 1023) * 315_653) >> 20);
        let power = least + i64::from(size >= self.ten_to(least + 1));
        let significand = ((size * self.ten_to(14 - power) + ROUNDER).to_bits() - ROUNDER.to_bits()) as i64;
        let digits =
            if power < LEAST_POWER { 0 } else { (power - LEAST_POWER + 1) * DECADE + (significand - FIRST) };
        if real < 0.0 { -digits } else { digits }
    }
}

pub(crate) fn of(real: f64) -> i64 {
    if real.is_finite() { Rounder::new().digits(real) } else { LARGEST * real.signum() as i64 }
}

pub(crate) fn value(digits: i64) -> f64 {
    let (decade, significand) = (digits.abs() / DECADE, (digits.abs() % DECADE + FIRST) as f64);
    let size = match (decade + LEAST_POWER - 1).min(MOST_POWER) - 14 {
        _ if decade == 0 => 0.0,
        power @ 0.. => (significand * Rounder::new().ten_to(power)).min(f64::MAX),
        power => significand / Rounder::new().ten_to(-power),
    };
    if digits < 0 { -size } else { size }
}

/// What the last digit that isn't 0 is worth.
pub(super) fn last_place(digits: i64) -> f64 {
    let significand = digits.abs() % DECADE + FIRST;
    let zeros = (1..15).take_while(|&zeros| significand % 10_i64.pow(zeros) == 0).count() as i64;
    Rounder::new().ten_to(digits.abs() / DECADE + LEAST_POWER - 15 + zeros)
}
