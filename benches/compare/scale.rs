//! How time and memory grow with the work.

use crate::product::best;
use crate::{print_heading, print_row};

/// What is compared, a plan with `N` in the place of a number, and a tenth and all of that number.
const GROWTH: [(&str, &str, [&str; 2]); 9] = [
    (
        "10^9 plays until a six",
        "[[game]]\nplays = N\nroll = 'face = d6'\nrules = [{ when = 'face = 6', end = 'six' }]",
        ["1e8", "1e9"],
    ),
    ("10^8 reals", "[[dice_collection]]\ndice = 'normal(0, 1)'\nrolls = N", ["1e7", "1e8"]),
    ("10^9 reals", "[[dice_collection]]\ndice = 'normal(0, 1)'\nrolls = N", ["1e8", "1e9"]),
    ("10^9 spins", "[[roulette]]\nspins = N", ["1e8", "1e9"]),
    ("10^10 spins", "[[roulette]]\nspins = N", ["1e9", "1e10"]),
    (
        "200,000 trials of 200 spins",
        "histogram = false\n[[roulette]]\nspins = 200\nreplicates = N",
        ["2e4", "2e5"],
    ),
    ("2,000,000 totals: 2d1000000", "[[dice_collection]]\ndice = '2dN'\nrolls = 1e6", ["100000", "1000000"]),
    (
        "The most dice and totals: 1000d2000",
        "[[dice_collection]]\ndice = '1000dN'\nrolls = 1e3",
        ["200", "2000"],
    ),
    (
        "20,000,000 histogram rows",
        "[[dice_collection]]\ndice = 'd100'\nrolls = 1e3\nreplicates = N",
        ["2e4", "2e5"],
    ),
];
const DICE_PLANS: [&str; 2] =
    [include_str!("../../experiments/two-dice.toml"), include_str!("../../experiments/dice-collection.toml")];

pub fn print(rounds: usize) {
    print_heading(
        &["Work", "Seconds", "Times a tenth of it", "Peak MiB", "Peak MiB at a tenth"].map(String::from),
    );
    for (work, plan, numbers) in GROWTH {
        let [tenth, all] = numbers.map(|number| best(rounds, &[&plan.replace('N', number)]));
        print_row(&[
            work.to_owned(),
            format!("{:.2}", all.seconds),
            format!("{:.1}", all.seconds / tenth.seconds),
            format!("{:.0}", all.peak_mib),
            format!("{:.0}", tenth.peak_mib),
        ]);
    }
    println!("\nThe two dice plans take {:.0} ms together.", 1e3 * best(rounds, &DICE_PLANS).seconds);
}
