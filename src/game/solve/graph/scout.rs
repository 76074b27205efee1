//! Shows early that a game has too many states, by playing it. A turn of a play finds a state for the price of
//! one roll, where exploring that state takes all of its rolls. And theory can't leave out a state that is
//! likely enough to be met.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Graph, ListSet};
use crate::budget::{self, Stopped};
use crate::game::rules::{Referee, Rules};
use crate::language::Draws;
use crate::stream::Further;

/// It gives up once no more than one turn in so many finds a new state.
const SELDOM: u32 = 8;
/// The fewest turns that this is judged by.
const FEWEST_TURNS: u32 = 1 << 12;
/// Of the states that it keeps.
const MOST_BYTES: usize = 100_000_000;

/// So many of the states are priced. Their mean is only an estimate, so a share of it counts.
const PRICED: u64 = 32;
const SURE_SHARE: f64 = 0.75;

/// Whether plays of a game with no choice take turns in more than so many states, or in more than so many
/// operations can explore, each at its `price`. What the rules do on the way is noted in the graph's usage.
pub(super) fn finds_too_many(
    (most_states, operations): (u32, u64),
    mut price: impl FnMut(&[i64]) -> u64,
    rules: &Rules,
    graph: &mut Graph,
) -> Result<bool, Stopped> {
    let (mut met, mut referee, mut luck) =
        (ListSet::default(), Referee::default(), Luck(ChaCha8Rng::seed_from_u64(0)));
    let (mut state, mut turns) = (rules.start.clone(), 0);
    let (mut priced_among, mut mean_price) = (0, 0.0);
    loop {
        let (before, stretch) = (met.len(), FEWEST_TURNS.max(met.len() / 8));
        for _ in 0..stretch {
            met.id_of(&state);
            graph.usage.start_turn(&state);
            let note = |rule, state: &[i64]| graph.usage.note(rule, state);
            let Ok(ending) = referee.take_turn(rules, |_, _| 0, &mut luck, &mut state, note) else {
                return Ok(false);
            };
            if ending.is_none() {
                graph.usage.end_turn();
            }
            graph.counters.places.iter().for_each(|&(counter, _)| state[counter] = rules.start[counter]);
            turns += 1;
            if ending.is_some() || turns == rules.max_turns {
                state.clone_from(&rules.start);
                turns = 0;
            }
            if met.len() > most_states || met.bytes() > MOST_BYTES {
                return Ok(met.len() > most_states);
            }
        }
        budget::report(
            u64::from(stretch) * rules.size() as u64 + std::mem::take(&mut referee.evaluator.work),
        )?;
        // Pricing takes as long as many turns, so it waits until the states have doubled.
        if met.len() >= 2 * priced_among {
            let sample = (0..PRICED).map(|place| (place * u64::from(met.len()) / PRICED) as u32);
            let all: u64 = sample.map(|id| price(&Vec::from_iter(met.get(id)))).sum();
            (priced_among, mean_price) = (met.len(), all as f64 / PRICED as f64);
        }
        if SURE_SHARE * mean_price * f64::from(met.len()) > operations as f64 {
            return Ok(true);
        }
        if met.len() - before <= stretch / SELDOM {
            return Ok(false);
        }
    }
}

/// The same on every machine. No result is drawn from it, so it needn't be exactly fair.
struct Luck(ChaCha8Rng);

impl Draws for Luck {
    fn fixed(&mut self, _: usize, sides: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(sides)) >> 32) as u32
    }

    fn varying(&mut self, place: usize, sides: u32) -> u32 {
        self.fixed(place, sides)
    }

    fn further(&mut self, place: usize, _: Further, sides: u32) -> Option<u32> {
        Some(self.fixed(place, sides))
    }

    fn chance(&mut self, _: usize, part: u64, whole: u64) -> bool {
        (u128::from(self.0.next_u64()) * u128::from(whole)) >> 64 < part.into()
    }
}
