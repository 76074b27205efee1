//! Work with reals, and the plain loops that do it with `rand_distr`.

use std::hint::black_box;

use rand::{Rng, RngExt};
use rand_distr::{Exp1, StandardNormal};

use crate::plain::histogram;
use crate::work::{Statistics, Work, plain_loop};

const BINS: u32 = 50;
const SAMPLE: usize = 100;

pub fn work() -> Vec<Work> {
    let rolling = |name, text: &str, more: &str, plain| {
        let plan = format!("[[dice_collection]]\ndice = '{text}'\n{more}\nrolls = SIZE");
        Work { name, plan, plain, python_peers: &["numpy"] }
    };
    vec![
        rolling("darts", "x = uniform(0, 1); y = uniform(0, 1); x^2 + y^2 <= 1", "", plain_loop!(darts)),
        rolling(
            "bootstrap",
            "mean(resample(s))",
            &format!("data = {{ s = {:?} }}", heights()),
            plain_loop!(bootstrap),
        ),
        rolling("normal", "normal(0, 1)", "", plain_loop!(normal)),
        rolling("exponentials", "mean(repeat(40, exponential(mean: 1)))", "", plain_loop!(exponentials)),
    ]
}

/// To a tenth, and all different.
fn heights() -> [f64; SAMPLE] {
    std::array::from_fn(|place| (1500 + place * 37 % 499) as f64 / 10.0)
}

/// A histogram from `low` to `high`, with the sums that give a mean and a standard deviation.
#[inline(always)]
fn summarised(rolls: u64, [low, high]: [f64; 2], mut roll: impl FnMut() -> f64) -> Statistics {
    let (mut sum, mut squares, scale) = (0.0, 0.0, f64::from(BINS) / (high - low));
    let statistics = histogram(rolls, BINS, || {
        let value = roll();
        (sum, squares) = (sum + value, squares + value * value);
        (((value - low) * scale) as u32).min(BINS - 1)
    });
    black_box((sum, squares));
    statistics
}

fn darts(rng: &mut impl Rng, rolls: u64) -> Statistics {
    histogram(rolls, 2, || {
        let (x, y): (f64, f64) = (rng.random(), rng.random());
        u32::from(x * x + y * y <= 1.0)
    })
}

fn bootstrap(rng: &mut impl Rng, rolls: u64) -> Statistics {
    let sample = black_box(heights());
    summarised(rolls, [165.0, 185.0], || {
        (0..SAMPLE).map(|_| sample[rng.random_range(0..SAMPLE as u32) as usize]).sum::<f64>() / SAMPLE as f64
    })
}

fn normal(rng: &mut impl Rng, rolls: u64) -> Statistics {
    summarised(rolls, [-5.0, 5.0], || rng.sample(StandardNormal))
}

fn exponentials(rng: &mut impl Rng, rolls: u64) -> Statistics {
    summarised(rolls, [0.0, 2.0], || (0..40).map(|_| rng.sample::<f64, _>(Exp1)).sum::<f64>() / 40.0)
}
