//! Each stage by itself, on one thread: `cargo bench --features stages --bench stages`.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, Throughput};
use croupier::stages::{self, Stage};

const ITEMS: u64 = 1 << 22;
const VECTOR_STAGES: [(&str, Stage); 12] = [
    ("keystream bytes", Stage::Keystream),
    ("draws, 8 to a word", Stage::Draws(6)),
    ("draws, 4 to a word", Stage::Draws(37)),
    ("draws, 2 to a word", Stage::Draws(1000)),
    ("draws, 1 to a word", Stage::Draws(100_000)),
    ("pocket counts", Stage::PocketCounts),
    ("spin tallies", Stage::SpinTallies),
    ("roulette", Stage::Roulette),
    ("narrow sums", Stage::Dice("2d6")),
    ("wide sums", Stage::Dice("2d1000")),
    ("keeping", Stage::Dice("4d6kh3")),
    ("exploding", Stage::Dice("2d6!")),
];
const PLANS: [(&str, &str); 2] = [
    ("tabletop", include_str!("../experiments/tabletop.toml")),
    ("american-roulette", include_str!("../experiments/american-roulette.toml")),
];

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .sample_size(30)
        .configure_from_args();
    for (name, stage) in VECTOR_STAGES {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(ITEMS));
        for kernel in stages::kernels() {
            group.bench_function(BenchmarkId::from_parameter(kernel), |bencher| {
                bencher.iter(|| stages::run(kernel, stage, ITEMS))
            });
        }
    }
    for (name, plan) in PLANS {
        let mut group = criterion.benchmark_group(name);
        for (stage, work) in stages::of_plan(plan) {
            group.bench_function(stage, |bencher| bencher.iter(&work));
        }
    }
    criterion.final_summary();
}
