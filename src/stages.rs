//! Single stages, for this crate's own benchmarks. Nothing here is promised to anybody else.

use std::hint::black_box;
use std::io;

use crate::engine::{Engine, Kernel, KernelChoice};
use crate::experiment::{Experiment, Plan, Results, Trial};
use crate::kinds::dice::Dice;
use crate::kinds::roulette::vector::RouletteScanner;
use crate::language::Expression;
use crate::plan::{Draft, Overrides};
use crate::report;
use crate::simd::{Aligned, InstructionSet, Vector, VectorWork};
use crate::stream::{Dealer, Generator, blocks, room_for};
use crate::vector::Counter;
use crate::wheel::{Roulette, Wheel};

const BLOCK: usize = 16384;

/// A stage of the vector path.
#[derive(Debug, Clone, Copy)]
pub enum Stage<'a> {
    /// ChaCha8 alone. An item is a byte, which is what a spin takes.
    Keystream,
    /// The keystream, and its conversion to draws of a die with this many sides.
    Draws(u32),
    /// Counting the pockets of spins that are already drawn.
    PocketCounts,
    /// All the counting of spins that are already drawn.
    SpinTallies,
    /// Everything from the seed to the tally, for the European wheel.
    Roulette,
    /// Everything from the seed to the tally, for an expression.
    Dice(&'a str),
}

/// The names of the kernels that this CPU has, the fastest first.
pub fn kernels() -> Vec<&'static str> {
    InstructionSet::detect().map(InstructionSet::name).collect()
}

/// Does `items` of a stage's work, a multiple of 16,384, on this thread.
pub fn run(kernel: &str, stage: Stage, items: u64) {
    let set = InstructionSet::detect().find(|set| set.name() == kernel).expect("one of `kernels()`");
    set.run(Work { set, stage, items });
}

/// A stage, with its input ready.
pub type Step = Box<dyn Fn()>;

/// The stages round the simulation of a plan that has its seeds, by name.
pub fn of_plan(text: &'static str) -> [(&'static str, Step); 4] {
    let read = move || -> Plan {
        let draft = Draft::read("plan.toml", "plan", text.as_bytes(), &Overrides::default());
        draft.expect("a plan").seeded().expect("it has seeds")
    };
    let kernel = || Kernel::choose(KernelChoice::Auto).expect("some kernel is right");
    let plan = read();
    let tallies = Engine::new(kernel(), None).tally_all(plan.trials()).expect("threads start");
    let add_theory = move || Results::new(plan.clone(), tallies.clone()).expect("it can be played");
    let results = add_theory();
    let write = move || report::files(&results).iter().try_for_each(|file| file.write(&mut io::sink()));
    [
        ("read the plan", Box::new(move || _ = black_box(read()))),
        ("check the kernel", Box::new(move || _ = black_box(kernel()))),
        ("work out theory", Box::new(move || _ = black_box(add_theory()))),
        ("make the files", Box::new(move || write().expect("a sink takes all"))),
    ]
}

struct Work<'a> {
    set: InstructionSet,
    stage: Stage<'a>,
    items: u64,
}

impl VectorWork for Work<'_> {
    type Output = ();

    fn run<V: Vector>(self) {
        let roulette = Roulette::new(Wheel::European);
        let experiment = match self.stage {
            Stage::Draws(sides) => Dice::collection(Expression::sum_of(&[sides])).into(),
            Stage::Dice(text) => Dice::collection(Expression::parse(text, 3).expect("an expression")).into(),
            _ => Experiment::from(roulette.clone()),
        };
        let seed = "2026".parse().expect("a seed");
        let trial = Trial {
            run_name: "",
            experiment: &experiment,
            size: self.items,
            replicate: 1,
            seed: &seed,
            generator: Generator::ChaCha8,
        };
        let (stream, blocks) = (trial.stream(), blocks(0..self.items, BLOCK));
        let mut dealer = Dealer::<V>::new(stream.clone());
        let mut draws = Aligned::<u8>::zeros(4 * room_for(BLOCK));
        dealer.deal(0, 0..BLOCK as u64, None, &mut draws);
        let bytes = &mut draws[..BLOCK];

        match self.stage {
            Stage::Keystream => {
                let offsets = Vec::from_iter(0..BLOCK as u32 / 64);
                for block in blocks {
                    stream.keystream::<V>(0, block.start / 64, &offsets, black_box(bytes));
                }
            }
            Stage::Draws(_) => blocks.for_each(|block| dealer.deal(0, block, None, black_box(&mut draws))),
            Stage::PocketCounts => {
                let mut counter = Counter::<V>::new(37);
                blocks.for_each(|_| counter.add::<u8>(black_box(bytes)));
                black_box(counter.finish());
            }
            Stage::SpinTallies => {
                let mut scanner = RouletteScanner::<V>::new(&roulette);
                blocks.for_each(|_| scanner.add(black_box(bytes)));
                black_box(scanner.finish());
            }
            Stage::Roulette | Stage::Dice(_) => {
                _ = black_box(experiment.simulate(self.set, stream, 0..self.items))
            }
        }
    }
}
