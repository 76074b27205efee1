//! Times croupier and its peers in turn on this machine, and prints ratios: `cargo compare`.

mod games;
mod module;
mod odds;
mod peers;
mod plain;
mod product;
mod reals;
mod scale;
mod speed;
mod strategy;
mod work;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;

use clap::{Parser, ValueEnum};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

#[derive(Parser)]
#[command(name = "cargo compare")]
struct Args {
    /// Run only this part
    part: Option<Part>,
    /// Time only this row of the speed table, by its name. May be repeated
    #[arg(long)]
    work: Vec<String>,
    /// Time only this kernel. May be repeated
    #[arg(long, value_parser = croupier::stages::kernels())]
    kernel: Vec<String>,
    /// Take fewer and shorter timings, and leave out all peers but the plain loop
    #[arg(long)]
    quick: bool,
    /// A Python with NumPy, Numba, icepool, stormpy and croupier. Peers that it lacks are left out
    #[arg(long, default_value = "python3")]
    python: PathBuf,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Against other simulators
    Speed,
    /// Against itself, at growing sizes
    Scale,
    /// Exact chances, against icepool
    Odds,
    /// The best strategy, against Storm
    Strategy,
    /// The Python module, against NumPy
    Python,
}

impl Args {
    /// Every timing is the best of this many, taken in turn with those that it is compared with.
    fn rounds(&self) -> usize {
        if self.quick { 3 } else { 5 }
    }
}

fn main() {
    let args = Args::parse();
    let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let cpu = system.cpus().first().map_or("an unknown CPU", |cpu| cpu.brand());
    let threads = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    println!("{cpu}, {threads} threads. Each timing is the best of {}.", args.rounds());

    let wanted = |part| args.part.is_none_or(|only| only == part);
    if wanted(Part::Scale) {
        scale::print(args.rounds());
    }
    if wanted(Part::Speed) {
        speed::print(threads, &args);
    }
    if wanted(Part::Odds) {
        odds::print(&args.python, args.rounds());
    }
    if wanted(Part::Python) {
        module::print(&args.python);
    }
    if wanted(Part::Strategy) {
        strategy::print(&args.python, args.rounds());
    }
}

fn print_heading(cells: &[String]) {
    println!("\n| {} |\n|{}", cells.join(" | "), " --- |".repeat(cells.len()));
}

fn print_row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}
