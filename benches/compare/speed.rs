//! Every kind of work on every simulator, against the plain loop.

use std::time::Instant;

use croupier::stages::{self, Stage};

use crate::plain::{self, ROULETTE};
use crate::work::Work;
use crate::{Args, games, peers, print_heading, print_row, product, reals};

/// Sizes are multiples of this, as the stages work in whole blocks.
const BLOCK: u64 = 1 << 14;

/// A start that takes longer is the theory of a large game. It would take long for plays to
/// outweigh, so it is taken off, and given by itself.
const SLOW_START: f64 = 0.15;

/// Gives the seconds for a number of plays of some work, or nothing if it can't do that work.
type Timer<'a> = Box<dyn Fn(&Work, u64) -> Option<f64> + 'a>;

pub fn print(threads: usize, args: &Args) {
    let simulators = simulators(threads, args);
    let mut heading = vec!["Work".to_owned(), "Plain loop, millions a second".to_owned()];
    heading.extend(simulators[1..].iter().map(|(name, _)| name.clone()));
    print_heading(&heading);

    let mut notes = Vec::new();
    for work in chosen_work(&args.work) {
        let seconds = if args.quick { 0.3 } else { 0.5 };
        let sizes = Vec::from_iter(simulators.iter().map(|(_, timer)| size_taking(seconds, timer, &work)));
        let mut rates = vec![None; simulators.len()];
        for _ in 0..args.rounds() {
            for (((_, timer), size), best) in simulators.iter().zip(&sizes).zip(&mut rates) {
                let rate = size
                    .and_then(|(size, slow_start)| Some(size as f64 / (timer(&work, size)? - slow_start)));
                if rate > *best {
                    *best = rate;
                }
            }
        }

        let plain = rates[0].expect("the plain loop does all work");
        let mut row = vec![format!("`{}`", work.name), format!("{:.1}", plain / 1e6)];
        row.extend(
            rates[1..].iter().map(|rate| rate.map_or(String::new(), |rate| format!("{:.1}x", rate / plain))),
        );
        print_row(&row);
        let slow_start = sizes.iter().flatten().map(|&(_, seconds)| seconds).filter(|&seconds| seconds > 0.0);
        notes.extend(
            slow_start
                .reduce(f64::min)
                .map(|seconds| format!("`{}` is timed without its {seconds:.1} s of theory.", work.name)),
        );
    }
    notes.iter().for_each(|note| println!("\n{note}"));
}

/// All of it, where none is named.
fn chosen_work(names: &[String]) -> Vec<Work> {
    let mut all = Vec::from_iter(plain::work().into_iter().chain(games::work()).chain(reals::work()));
    let known = Vec::from_iter(all.iter().map(|work| work.name));
    assert!(names.iter().all(|name| known.contains(&name.as_str())), "--work takes one of {known:?}");
    all.retain(|work| names.is_empty() || names.iter().any(|name| name == work.name));
    all
}

/// Judged from the first size that takes long enough to outweigh starting up. With it comes any [`SLOW_START`].
fn size_taking(seconds: f64, timer: &Timer, work: &Work) -> Option<(u64, f64)> {
    // The least, so that no more is taken off than any start takes.
    let (start_up, mut size) = (timer(work, BLOCK)?.min(timer(work, BLOCK)?).min(timer(work, BLOCK)?), BLOCK);
    let slow_start = if start_up > SLOW_START { start_up } else { 0.0 };
    loop {
        size *= 4;
        let taken = timer(work, size)? - start_up;
        if taken > (seconds / 10.0).max(start_up / 2.0) {
            let size = size as f64 * seconds.max(10.0 * start_up).min(8.0) / taken;
            return Some(((size as u64).next_multiple_of(BLOCK), slow_start));
        }
    }
}

/// The plain loop comes first.
fn simulators(threads: usize, args: &Args) -> Vec<(String, Timer<'_>)> {
    let mut all: Vec<(String, Timer)> = Vec::new();
    all.push((
        "Plain loop".into(),
        Box::new(|work, size| Some(peers::rust(work.plain.chacha, work.name, size))),
    ));
    let mut kernels = stages::kernels();
    kernels.retain(|kernel| args.kernel.is_empty() || args.kernel.iter().any(|chosen| chosen == kernel));
    for kernel in kernels {
        for threads in [1].into_iter().chain((threads > 1).then_some(threads)) {
            let name = format!("{kernel}, {threads} thread{}", if threads > 1 { "s" } else { "" });
            all.push((name, Box::new(move |work, size| Some(croupier(kernel, threads, work, size)))));
        }
        let timer = move |work: &Work, size| (work.name == ROULETTE).then(|| keystream(kernel, size));
        all.push((format!("{kernel}, bare keystream"), Box::new(timer)));
    }
    if args.quick {
        return all;
    }
    all.push((
        "SmallRng".into(),
        Box::new(|work, size| Some(peers::rust(work.plain.small, work.name, size))),
    ));
    for (name, module) in [("NumPy", "numpy"), ("Numba", "numba")] {
        if peers::python_has(&args.python, module) {
            let timer = move |work: &Work, size| {
                work.python_peers
                    .contains(&module)
                    .then(|| peers::python(&args.python, module, work.name, size))
            };
            all.push((name.into(), Box::new(timer)));
        } else {
            println!("{name} is left out: {} can't import it.", args.python.display());
        }
    }
    all
}

fn croupier(kernel: &str, threads: usize, work: &Work, size: u64) -> f64 {
    let plan = work.plan.replace("SIZE", &size.to_string());
    product::run(&[&plan], &["--kernel", kernel, "--threads", &threads.to_string()]).seconds
}

/// One byte for each spin, on one thread.
fn keystream(kernel: &str, spins: u64) -> f64 {
    let start = Instant::now();
    stages::run(kernel, Stage::Keystream, spins);
    start.elapsed().as_secs_f64()
}
