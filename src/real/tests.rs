use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use super::*;

#[test]
fn each_sampler_has_the_quantiles_of_scipy_into_the_furthest_tails() {
    use Sampler::*;
    let known: Value =
        serde_json::from_str(include_str!("../../tests/reference/distributions.json")).unwrap();
    for own in known["samplers"].as_array().unwrap() {
        let all = [Uniform, Normal, Exponential, Poisson, Binomial];
        let sampler = all.into_iter().find(|sampler| own["sampler"] == sampler.name()).unwrap();
        let arguments: [f64; 2] = serde_json::from_value(own["arguments"].clone()).unwrap();
        for (steps, expected) in serde_json::from_value::<Vec<(u64, f64)>>(own["quantiles"].clone()).unwrap()
        {
            let fraction = steps as f64 * f64::EPSILON / 2.0;
            let value = sampler.value(arguments.map(key), fraction).unwrap();
            let value = if sampler.is_continuous() { float(value) } else { value as f64 };
            assert!(
                (value - expected).abs() <= 1e-13 * expected.abs(),
                "{sampler:?} {arguments:?} at {fraction}: {value}"
            );
        }
    }
}

#[test]
fn a_fraction_has_52_bits_and_is_never_0_or_1() {
    let half = f64::EPSILON / 2.0;
    assert_eq!([sampler::fraction(0, 0xfff), sampler::fraction(0, 0x1000)], [half, 3.0 * half]);
    assert_eq!(sampler::fraction(u32::MAX, u32::MAX), 1.0 - half);
}

#[test]
fn keys_and_digits_sort_as_reals_do() {
    let reals = [f64::MIN, -1e10, -1.0, -0.999, -1e-200, 0.0, 1e-200, 0.1, 9.999_999_999_999_99, 10.0, 1e300];
    assert!(reals.map(key).is_sorted_by(|a, b| a < b) && reals.map(digits::of).is_sorted_by(|a, b| a < b));
    assert_eq!(reals.map(|real| float(key(real))), reals);
    assert_eq!((key(-0.0), digits::value(digits::of(0.1 + 0.2))), (0, 0.3));
}

/// Narrow, tiny, heavy-tailed, spread over many decades, and with few values.
const SHAPES: [fn(f64) -> f64; 6] = [
    sampler::normal,
    |fraction| 1e6 + sampler::normal(fraction),
    |fraction| 1e-6 * sampler::exponential(fraction),
    |fraction| libm::tan(std::f64::consts::PI * (fraction - 0.5)),
    |fraction| -libm::exp(8.0 * sampler::normal(fraction)),
    |fraction| (9.0 * fraction).floor().sqrt(),
];

fn drawn(shape: fn(f64) -> f64) -> Vec<f64> {
    let mut generator = ChaCha8Rng::seed_from_u64(2026);
    (0..200_000).map(|_| shape(sampler::fraction(generator.random(), generator.random()))).collect()
}

fn counted(reals: &[f64]) -> RealCounts {
    let mut counter = RealCounter::default();
    counter.add_all(&Vec::from_iter(reals.iter().copied().map(key)));
    counter.finish()
}

#[test]
fn any_split_joins_to_the_counts_of_the_definition() {
    for reals in SHAPES.map(drawn) {
        let mut expected = RealCounts::default();
        let all = reals.iter().copied().map(digits::of);
        expected.reach([all.clone().min().unwrap(), all.clone().max().unwrap()]);
        expected.take_in(all.map(|first| Bucket { first, count: 1, excess: 0 }));
        assert!(expected.could_be_of(reals.len() as u64) && !expected.could_be_of(1));

        for length in [reals.len(), 130_001, 17_000] {
            let mut joined = RealCounts::default();
            reals.chunks(length).rev().for_each(|part| joined.add(&counted(part)));
            assert!(joined == expected, "{} in parts of {length}", reals[0]);
        }
        let mut singly = RealCounter::default();
        reals.iter().for_each(|&real| singly.add(key(real), 1));
        assert!(singly.finish() == expected);
    }
}

#[test]
fn a_window_agrees_with_the_digits_on_the_edges_of_buckets_and_decades() {
    let scaled =
        [1e-282, 1e-30, 1e300].map(|scale| Vec::from_iter(drawn(SHAPES[0]).iter().map(|own| own * scale)));
    for reals in SHAPES[..5].iter().copied().map(drawn).chain(scaled) {
        let counts = counted(&reals);
        let (window, unit) = (window::Window::round(&counts), counts.unit);
        let edges = counts.buckets.iter().flat_map(|own| [-1, 0, 1].map(|by| digits::value(own.first + by)));
        let edges = edges.chain((-300..309).map(digits::ten_to)).chain([0.0, f64::MAX]);
        let mut with_slots = 0;
        for real in edges.flat_map(|own| [own.next_down(), own, -own, -own.next_down()]) {
            let (slot, sum) = window.find(key(real));
            if slot as usize != window::NO_SLOT {
                let excess = digits::of(real).rem_euclid(unit);
                let expected = Bucket { first: digits::of(real) - excess, count: 1, excess: excess as u128 };
                assert_eq!(window.bucket(slot as usize, [1, sum]), expected, "{real:e}");
                with_slots += 1;
            }
        }
        assert!(with_slots > 100, "{}", reals[0]);
    }
}

#[test]
fn counts_keep_the_mean_the_spread_and_the_percentiles() {
    for mut reals in SHAPES.map(drawn) {
        let (counts, size) = (counted(&reals), reals.len());
        reals.sort_by(f64::total_cmp);
        let (middle, quartiles) = (reals[size / 2], reals[3 * size / 4] - reals[size / 4]);
        let mean = middle + reals.iter().map(|real| real - middle).sum::<f64>() / size as f64;
        let std_dev =
            (reals.iter().map(|real| (real - mean) * (real - mean)).sum::<f64>() / size as f64).sqrt();
        let moments = counts.moments();
        assert!(
            (moments.mean - mean).abs().max((moments.std_dev - std_dev).abs()) < 1e-6 * std_dev,
            "{moments:?}"
        );
        for rank in [size / 4, size / 2, size * 3 / 4, size * 39 / 40] {
            assert!(
                (counts.ranked(rank as u64) - reals[rank]).abs() < quartiles / 100.0,
                "{middle} at {rank}"
            );
        }
    }
}
