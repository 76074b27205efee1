//! A row of the comparison: a plan, and the plain loop that does the same.

use rand::rngs::SmallRng;
use rand_chacha::ChaCha8Rng;

pub struct Work {
    pub name: &'static str,
    /// With `SIZE` in the place of the number of plays.
    pub plan: String,
    pub plain: PlainLoop,
    /// Those that know it by its name.
    pub python_peers: &'static [&'static str],
}

/// One loop, compiled for each generator. It takes the number of plays.
pub struct PlainLoop {
    pub chacha: fn(&mut ChaCha8Rng, u64) -> Statistics,
    pub small: fn(&mut SmallRng, u64) -> Statistics,
}

#[derive(Debug, Default)]
pub struct Statistics {
    /// How many plays had each outcome.
    pub counts: Vec<u64>,
    /// For roulette: doubles, triples, target doubles, waits, the first wait and all waits; then the
    /// longest even run and its start, and the same for odd.
    pub patterns: Vec<u64>,
}

macro_rules! plain_loop {
    ($loop:expr) => {
        $crate::work::PlainLoop { chacha: $loop, small: $loop }
    };
}
pub(crate) use plain_loop;
