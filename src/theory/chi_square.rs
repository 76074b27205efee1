//! The p-value of a chi-square: the regularised upper incomplete gamma function.

use std::f64::consts::TAU;

use super::Chance;

/// The chance of at least `chi_square` on the curve with these degrees of freedom.
pub(crate) fn chi_square_tail(chi_square: f64, degrees: u64) -> Chance {
    gamma_tail(degrees as f64 / 2.0, chi_square / 2.0)
}

/// The chance of at least `x` on the gamma curve of shape `a`.
pub(super) fn gamma_tail(a: f64, x: f64) -> Chance {
    gamma_tails(a, x)[1]
}

/// That of less than `x`, and that of the rest.
pub(super) fn gamma_tails(a: f64, x: f64) -> [Chance; 2] {
    if x <= 0.0 {
        return [Chance::ZERO, Chance::ONE];
    }
    let (factor, is_low) = (Chance::from_ln(ln_factor(a, x)), x < a + 1.0);
    let own = factor * if is_low { lower_series(a, x) } else { upper_fraction(a, x) };
    (if is_low { [own, Chance::ONE - own] } else { [Chance::ONE - own, own] }).map(Chance::below_one)
}

/// The logarithm of `x^a e^-x / Γ(a)`.
fn ln_factor(a: f64, x: f64) -> f64 {
    if a < 100.0 {
        return a * libm::log(x) - x - libm::lgamma(a);
    }
    // Those three terms cancel to seven digits at a million classes. With Stirling's series they don't.
    let excess = (x - a) / a;
    let stirling = (1.0 / 12.0 - (1.0 / 360.0 - 1.0 / 1260.0 / (a * a)) / (a * a)) / a;
    a * (libm::log1p(excess) - excess) + libm::log(a / TAU) / 2.0 - stirling
}

fn lower_series(a: f64, x: f64) -> f64 {
    let (mut term, mut sum, mut divisor) = (1.0 / a, 0.0, a);
    while term > sum * f64::EPSILON {
        sum += term;
        divisor += 1.0;
        term *= x / divisor;
    }
    sum
}

/// Legendre's continued fraction, by Lentz's method.
fn upper_fraction(a: f64, x: f64) -> f64 {
    let mut denominator = x + 1.0 - a;
    let (mut c, mut d) = (f64::INFINITY, 1.0 / denominator);
    let (mut fraction, mut level) = (d, 0.0);
    loop {
        level += 1.0;
        let numerator = level * (a - level);
        denominator += 2.0;
        d = 1.0 / (denominator + numerator * d);
        c = denominator + numerator / c;
        fraction *= c * d;
        if (c * d - 1.0).abs() <= 4.0 * f64::EPSILON {
            return fraction;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Worked out with mpmath, at 40 digits.
    #[test]
    fn p_values_have_ten_right_digits_from_one_degree_to_two_million() {
        let known = [
            (3.84, 1, 5_004_352_125, -2),
            (0.001, 1, 9_747_728_794, -1),
            (1.7, 6, 9_451_212_683, -1),
            (30.0, 36, 7_488_587_521, -1),
            (50.0, 36, 6_047_503_828, -2),
            (5_000.0, 5, 1_727_148_206, -1081),
            (190.0, 199, 6_644_222_956, -1),
            (230.0, 200, 7_161_185_852, -2),
            (1_999_000.0, 1_999_998, 6_910_222_164, -1),
            (2_006_000.0, 1_999_998, 1_357_282_197, -3),
            (2_100_000.0, 1_999_998, 2_854_527_115, -528),
        ];
        for (chi_square, degrees, digits, exponent) in known {
            assert_eq!(
                chi_square_tail(chi_square, degrees).decimal(10),
                (digits, exponent),
                "{chi_square} on {degrees}"
            );
        }
    }

    #[test]
    fn only_a_perfect_match_has_a_p_value_of_one() {
        assert!(chi_square_tail(0.0, 5).is_one());
        assert!(!chi_square_tail(1e-20, 500).is_one());
    }
}
