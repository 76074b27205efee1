//! How many pairs of plays have the same outcome. Unlike the test of fit, it works on sparse counts.

use super::{Figures, Range, Value};
use crate::theory::{Curve, Distribution};
use crate::totals::Counts;

pub(crate) fn equal_pairs(counts: &Counts, plays: u64, distribution: &Distribution) -> Figures {
    let n = plays as f64;
    // The chances that two, three and four plays are all equal.
    let [two, three, four] = [2.0, 3.0, 4.0].map(|power| {
        distribution.chances().iter().map(|chance| libm::pow(chance.to_f64(), power)).sum::<f64>()
    });
    let (pairs, triples, cube) = (n * (n - 1.0) / 2.0, n * (n - 1.0) * (n - 2.0), two * two * two);
    // Each term is one way for two or three pairs to share plays.
    let variance = pairs * two * (1.0 - two) + triples * (three - two * two);
    let third = pairs * two * (1.0 - two) * (1.0 - 2.0 * two)
        + triples * (three - 3.0 * two * three + 2.0 * cube + 3.0 * (1.0 - 2.0 * two) * (three - two * two))
        + triples * (n - 3.0) * (4.0 * four - 9.0 * two * three + 5.0 * cube);
    let std_dev = variance.max(0.0).sqrt();
    let curve = Curve {
        mean: pairs * two,
        std_dev,
        skew: if std_dev > 0.0 { third / (variance * std_dev) } else { 0.0 },
        step: 1.0,
    };

    let first_where =
        |is_past: &dyn Fn(f64) -> bool| {
            Value::Whole((0..62).rev().fold(0, |below: i64, bit| {
                below + (i64::from(!is_past((below + (1 << bit) - 1) as f64)) << bit)
            }))
        };
    let low = first_where(&|value| value > curve.mean || curve.at_most(value) > 0.025);
    let high = first_where(&|value| value > pairs || curve.at_least(value + 1.0) <= 0.025);
    let seen: f64 = counts.values().iter().map(|&count| count as f64 * (count as f64 - 1.0) / 2.0).sum();
    Figures {
        theory: Some(Value::Real(curve.mean)),
        std_error: Some(std_dev),
        range: Some(Range { low, high }),
        skew: curve.skew,
        step: 1.0,
        ..Figures::measured(Some(Value::Whole(seen as i64)))
    }
}
