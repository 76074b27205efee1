//! Numbers as people read them: thousands separators, sensible rounding, honest percentages.

/// A whole number with thousands separators: `10,000`.
pub(crate) fn whole(number: impl Into<i128>) -> String {
    let number = number.into();
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 spin` or `10,000 spins`, for a noun whose plural takes an `s`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", whole(count), if count == 1 { "" } else { "s" })
}

/// Rounded half away from zero to exactly `decimals` places: `1,406.50`.
pub(crate) fn fixed(number: f64, decimals: u32) -> String {
    let unit = 10_i128.pow(decimals);
    let units = (number * unit as f64).round() as i128;
    let sign = if units < 0 { "-" } else { "" };
    let (before, after) = (whole(units.abs() / unit), units.abs() % unit);
    match decimals as usize {
        0 => format!("{sign}{before}"),
        width => format!("{sign}{before}.{after:0width$}"),
    }
}

/// As [`fixed`], without the zeros that would end the decimals: `1,406.5`, `37`.
pub(crate) fn trimmed(number: f64, decimals: u32) -> String {
    let text = fixed(number, decimals);
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

/// Four significant digits, or all those before the point: `0.1446`, `12.16`, `270,270`.
pub(crate) fn rounded(number: f64) -> String {
    trimmed(number, decimals_for(number, 4))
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
pub(crate) fn percent(chance: f64) -> String {
    const MOST_DECIMALS: u32 = 4;
    let percent = 100.0 * chance;
    if chance == 0.0 || chance == 1.0 {
        return format!("{percent}%");
    }
    if percent < 1e-4 {
        return format!("{percent:.2e}%");
    }
    if percent < 1.0 {
        return fixed(percent, decimals_for(percent, 3)) + "%";
    }
    let below_100 =
        (2..=MOST_DECIMALS).map(|decimals| fixed(percent, decimals)).find(|text| !text.starts_with("100"));
    below_100.unwrap_or_else(|| ">99.9999".to_owned()) + "%"
}
