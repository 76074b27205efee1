//! The options of one component's states, side by side, and with all that lies outside it worked out.

use std::ops::Range;

use super::Values;
use super::equations::Rest;
use crate::game::solve::graph::{Graph, Lists};

/// Marks a state outside the component in hand.
const OUTSIDE: u32 = u32::MAX;

/// Its states, situations and options are numbered from 0.
#[derive(Default)]
pub(super) struct Component {
    /// Of each state.
    pub situations: Lists<Situation>,
    /// Of each option: the chance of each move within the component, and the rest.
    pub terms: Lists<(u32, f64)>,
    pub rests: Vec<Rest>,
    /// The place of each of the graph's states.
    places: Vec<u32>,
}

pub(super) struct Situation {
    /// Its place in the graph.
    pub place: u32,
    pub chance: f64,
    pub options: Range<u32>,
}

impl Component {
    /// `values` has those of all the states that these lead out to.
    pub fn load(&mut self, graph: &Graph, states: &[u32], values: &Values) {
        let Self { situations, terms, rests, places } = self;
        situations.clear();
        terms.clear();
        rests.clear();
        places.resize(graph.states.len() as usize, OUTSIDE);
        (0..).zip(states).for_each(|(place, &state)| places[state as usize] = place);
        for &state in states {
            situations.push(graph.situations_of(state).map(|place| {
                let (situation, first) = (&graph.situations[place], terms.len());
                for option in situation.options.clone() {
                    let bonus = values.bonus.get(state as usize).copied();
                    let mut rest = Rest { constant: bonus.unwrap_or(0.0), leaving: 0.0 };
                    terms.push(graph.moves[option].iter().filter_map(|&one| {
                        let (chance, added) = values.weights[one.weight as usize];
                        let within =
                            one.state().map(|state| places[state as usize]).filter(|&place| place != OUTSIDE);
                        rest.constant += if within.is_some() {
                            chance * added
                        } else {
                            values.worth(&[one], &values.of_states)
                        };
                        rest.leaving += if within.is_some() { 0.0 } else { chance.max(f64::MIN_POSITIVE) };
                        Some((within?, chance))
                    }));
                    rests.push(rest);
                }
                let chance = values.weights[situation.weight as usize].0;
                Situation { place: place as u32, chance, options: first..terms.len() }
            }));
        }
        states.iter().for_each(|&state| places[state as usize] = OUTSIDE);
    }

    /// About the operations of a pass over it.
    pub fn size(&self) -> usize {
        self.rests.len() + self.terms.item_count()
    }

    /// Of an option, where the states have these values.
    #[inline(always)]
    pub fn worth(&self, option: u32, values: &[f64]) -> f64 {
        let terms = self.terms[option].iter();
        terms.fold(self.rests[option as usize].constant, |worth, &(to, chance)| {
            worth + chance * values[to as usize]
        })
    }
}
