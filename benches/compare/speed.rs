//! Every kind of work on every simulator, against the plain loop.

use std::path::Path;
use std::time::Instant;

use croupier::stages::{self, Stage};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand_chacha::ChaCha8Rng;

use crate::peers::{self, ROULETTE, WORK};
use crate::{ROUNDS, print_heading, print_row, product};

/// About how long each timing takes.
const SECONDS: f64 = 0.5;
/// Sizes are multiples of this, as the stages work in whole blocks.
const BLOCK: u64 = 1 << 14;

/// Gives the seconds for a number of plays of some work, or nothing if it can't do that work.
type Timer<'a> = Box<dyn Fn(&str, u64) -> Option<f64> + 'a>;

pub fn print(threads: usize, python: &Path) {
    let simulators = simulators(threads, python);
    let mut heading = vec!["Work".to_owned(), "Plain loop, millions a second".to_owned()];
    heading.extend(simulators[1..].iter().map(|(name, _)| name.clone()));
    print_heading(&heading);

    for work in WORK {
        let mut rates: Vec<Option<f64>> =
            simulators.iter().map(|(_, timer)| first_rate(timer, work)).collect();
        let sizes: Vec<Option<u64>> = rates
            .iter()
            .map(|rate| rate.map(|rate| ((rate * SECONDS) as u64).next_multiple_of(BLOCK)))
            .collect();
        rates.fill(None);
        for _ in 0..ROUNDS {
            for (((_, timer), size), best) in simulators.iter().zip(&sizes).zip(&mut rates) {
                let rate = size.and_then(|size| Some(size as f64 / timer(work, size)?));
                if rate > *best {
                    *best = rate;
                }
            }
        }

        let plain = rates[0].expect("the plain loop does all work");
        let mut row = vec![format!("`{work}`"), format!("{:.1}", plain / 1e6)];
        row.extend(
            rates[1..].iter().map(|rate| rate.map_or(String::new(), |rate| format!("{:.2}x", rate / plain))),
        );
        print_row(&row);
    }
}

/// A rough rate, from the first size that takes long enough to outweigh starting up.
fn first_rate(timer: &Timer, work: &str) -> Option<f64> {
    let mut size = 16 * BLOCK;
    loop {
        match timer(work, size)? {
            seconds if seconds > SECONDS / 5.0 => return Some(size as f64 / seconds),
            _ => size *= 8,
        }
    }
}

/// The plain loop comes first.
fn simulators(threads: usize, python: &Path) -> Vec<(String, Timer<'_>)> {
    let mut all: Vec<(String, Timer)> = Vec::new();
    all.push((
        "Plain loop".into(),
        Box::new(|work, size| Some(peers::rust(ChaCha8Rng::seed_from_u64(2026), work, size))),
    ));
    for kernel in stages::kernels() {
        for threads in [1].into_iter().chain((threads > 1).then_some(threads)) {
            let timer = move |work: &str, size| Some(croupier(kernel, threads, work, size));
            all.push((
                format!("croupier, {kernel}, {threads} thread{}", if threads > 1 { "s" } else { "" }),
                Box::new(timer),
            ));
        }
    }
    all.push((
        "SmallRng".into(),
        Box::new(|work, size| Some(peers::rust(SmallRng::seed_from_u64(2026), work, size))),
    ));
    for (name, module) in [("NumPy", "numpy"), ("Numba", "numba")] {
        if peers::python_has(python, module) {
            all.push((
                name.into(),
                Box::new(move |work, size| Some(peers::python(python, module, work, size))),
            ));
        } else {
            println!("{name} is left out: {} can't import it.", python.display());
        }
    }
    all.push(("Bare keystream".into(), Box::new(|work, size| (work == ROULETTE).then(|| keystream(size)))));
    all
}

fn croupier(kernel: &str, threads: usize, work: &str, size: u64) -> f64 {
    let plan = match work {
        ROULETTE => format!("[[roulette]]\nspins = {size}"),
        dice => format!("[[dice_collection]]\ndice = '{dice}'\nrolls = {size}"),
    };
    product::run(&[&plan], &["--kernel", kernel, "--threads", &threads.to_string()]).seconds
}

/// One byte for each spin, on the fastest kernel and one thread.
fn keystream(spins: u64) -> f64 {
    let start = Instant::now();
    stages::run(stages::kernels()[0], Stage::Keystream, spins);
    start.elapsed().as_secs_f64()
}
