//! Fractions as people read them: sensible rounding, and honest percentages.

use std::cell::Cell;

use crate::amount::Amount;
use crate::theory::Chance;

/// Numbers below this take an exponent.
pub(crate) const TINY: f64 = 1e-4;

/// Theory is right to so many digits.
pub(crate) const EXACT_DIGITS: u32 = 12;

thread_local! {
    static DIGITS: Cell<Option<u32>> = const { Cell::new(None) };
}

/// The figures that `write` shows get so many significant digits, as far as they are exact.
pub(crate) fn with_digits<T>(digits: Option<u32>, write: impl FnOnce() -> T) -> T {
    let before = DIGITS.replace(digits.map(|digits| digits.min(EXACT_DIGITS)));
    let written = write();
    DIGITS.set(before);
    written
}

/// Those of [`with_digits`], or else the `usual`.
pub(crate) fn digits(usual: u32) -> u32 {
    DIGITS.get().unwrap_or(usual)
}

fn places(number: Amount, usual: u32) -> u32 {
    DIGITS.get().map_or(usual, |digits| decimals_for(number.to_f64(), digits))
}

pub(crate) fn fixed(number: impl Into<Amount> + Copy, decimals: u32) -> String {
    number.into().fixed(places(number.into(), decimals))
}

pub(crate) fn trimmed(number: impl Into<Amount> + Copy, decimals: u32) -> String {
    number.into().trimmed(places(number.into(), decimals))
}

/// As [`trimmed`], but a mean that those places would hide gets three digits of its own.
pub(crate) fn mean(mean: Amount, decimals: u32) -> String {
    const SMALLEST: f64 = 1e-9;
    let (size, sign) = (mean.to_f64().abs(), if mean.to_f64() < 0.0 { "-" } else { "" });
    match decimals_for(size, 3) {
        needed if needed <= decimals + 1 || !mean.is_clear_of_zero() => trimmed(mean, decimals),
        _ if size < SMALLEST => format!("{sign}{}", scientific(Chance::new(size))),
        needed => trimmed(mean, needed),
    }
}

/// Four significant digits, or all those before the point: `0.1446`, `12.16`, `270,270`.
pub(crate) fn rounded(number: f64) -> String {
    significant(number, digits(4))
}

/// At least this many significant digits. Tiny numbers take an exponent.
pub(crate) fn significant(number: f64, digits: u32) -> String {
    if 0.0 < number && number < TINY {
        return scientific(Chance::new(number));
    }
    Amount::from(number).trimmed(decimals_for(number, digits))
}

/// The decimal places that show `digits` significant digits of `number`.
pub(crate) fn decimals_for(number: f64, digits: u32) -> u32 {
    const MOST: f64 = 20.0;
    if number == 0.0 {
        return 0;
    }
    (f64::from(digits) - 1.0 - libm::log10(number.abs()).floor()).clamp(0.0, MOST) as u32
}

/// A chance or a share as a percentage, which is `0%` or `100%` only when it is exactly that.
pub(crate) fn percent(chance: Chance) -> String {
    if let Some(bound) = chance.bound() {
        return format!("less than {}%", short_bound(bound * 100.0));
    }
    let percent = 100.0 * chance.to_f64();
    let digits = match percent {
        _ if chance.is_zero() || chance.is_one() => percent.to_string(),
        ..TINY => scientific(chance * 100.0),
        ..1.0 => fixed(percent, decimals_for(percent, 3)),
        _ if DIGITS.get().is_some() && !fixed(percent, 0).starts_with("100") => fixed(percent, 0),
        ..99.99 => Amount::from(percent).fixed(2),
        ..99.999 => Amount::from(percent).fixed(3),
        ..99.999_900_001 => Amount::from(percent).fixed(4),
        _ => ">99.9999".to_owned(),
    };
    digits + "%"
}

/// A chance such as a p-value, which is `0` or `1` only when it is exactly that.
pub(crate) fn chance(chance: Chance) -> String {
    match chance.to_f64() {
        number if chance.is_zero() || chance.is_one() => number.to_string(),
        ..TINY => scientific(chance),
        number @ ..0.999_000_001 => significant(number, digits(3)),
        _ => ">0.999".to_owned(),
    }
}

/// `1 in 36`, or `1 in 1.818`.
pub(crate) fn one_in(chance: Chance) -> String {
    if chance.is_zero() {
        return "never".to_owned();
    } else if let Some(bound) = chance.bound() {
        return format!("less than 1 in {}", short_bound(Chance::ONE / bound));
    }
    match (Chance::ONE / chance).to_f64() {
        ..1.001 if !chance.is_one() => "almost always".to_owned(),
        times @ ..1e13 => format!("1 in {}", rounded(times)),
        _ => format!("1 in {}", scientific(Chance::ONE / chance)),
    }
}

/// Bounds are powers of ten, or multiples of one.
fn short_bound(bound: Chance) -> String {
    with_digits(None, || scientific(bound)).replace(".00e", "e")
}

/// A mean count.
pub(crate) fn expected(count: Chance) -> String {
    count.bound().map_or_else(|| rounded(count.to_f64()), |bound| format!("less than {}", short_bound(bound)))
}

/// Three significant digits and an exponent: `1.53e-78`.
fn scientific(number: Chance) -> String {
    let (digits, exponent) = number.decimal(digits(3) as usize);
    let digits = digits.to_string();
    format!("{}.{}e{exponent}", &digits[..1], &digits[1..]).replace(".e", "e")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_round_away_from_zero_and_nothing_rounds_to_minus_zero() {
        let texts = [0.125, -0.125, -0.001, 999.999].map(|number| fixed(number, 2));
        assert_eq!(texts, ["0.13", "-0.13", "0.00", "1,000.00"]);
    }

    #[test]
    fn rounding_keeps_every_digit_before_the_point() {
        let texts = [0.0, 1.234e-7, 0.144631, 12.1587, 100.0, 1400.2, 270_270_270.243].map(rounded);
        assert_eq!(texts, ["0", "1.23e-7", "0.1446", "12.16", "100", "1,400", "270,270,270"]);
    }

    #[test]
    fn only_the_impossible_is_0_percent_and_only_the_certain_100() {
        let chances = [0.0, 1.0 / 1296.0, 1.0 / 6.0, 0.99996, 1.0 - 1.0 / 46656.0, 1.0 - 1e-12, 1.0];
        let texts = chances.map(|chance| percent(Chance::new(chance)));
        assert_eq!(texts, ["0%", "0.0772%", "16.67%", "99.996%", "99.998%", ">99.9999%", "100%"]);
        assert_eq!(percent(Chance::new(0.0005).pow(1000)), "9.33e-3300%");
    }

    #[test]
    fn a_chance_is_never_said_to_be_above_itself_or_1_in_1() {
        let likely = Chance::new(0.999_999);
        assert_eq!(
            [percent(likely), one_in(likely), chance(Chance::new(0.999))],
            ["99.9999%", "almost always", "0.999"]
        );
    }

    #[test]
    fn a_p_value_is_never_rounded_to_0_or_1() {
        let texts = [1e-300, 0.9430209, 0.99999].map(|number| chance(Chance::new(number)));
        assert_eq!(texts, ["1.00e-300", "0.943", ">0.999"]);
    }
}
