//! The mean, the spread and the shape of some reals, however large or small they are.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Moments {
    pub mean: f64,
    /// Of them as a whole population.
    pub std_dev: f64,
    pub skew: f64,
    /// It is 3 for the normal curve, and 0 where nothing varies.
    pub kurtosis: f64,
}

impl Moments {
    /// Each real comes with its share. There is at least one.
    pub fn of(points: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let largest = points.clone().fold(f64::MIN_POSITIVE, |most, (real, _)| most.max(real.abs()));
        let unit = libm::scalbn(1.0, libm::ilogb(largest));
        // From a real that occurs, so that what they all share loses no digits.
        let origin = points.clone().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(real, _)| real / unit);
        let distances = points.map(|(real, share)| (real / unit - origin, share));
        let offset: f64 = distances.clone().map(|(distance, share)| share * distance).sum();
        let [variance, third, fourth] =
            distances.fold([0.0; 3], |[second, third, fourth], (distance, share)| {
                let own = distance - offset;
                [
                    second + share * own * own,
                    third + share * own * own * own,
                    fourth + share * own * own * own * own,
                ]
            });
        let standard =
            |moment: f64, divisor: f64| if variance > 0.0 { moment / variance / divisor } else { 0.0 };
        Self {
            mean: (origin + offset) * unit,
            std_dev: (variance.sqrt() * unit).min(f64::MAX),
            skew: standard(third, variance.sqrt()),
            kurtosis: standard(fourth, variance),
        }
    }
}
