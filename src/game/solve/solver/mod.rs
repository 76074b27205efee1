//! The value of every state of a complete graph, in the game with no limit on turns.
//!
//! Components are solved in order, from the last that a play can reach. Within one, the options are
//! improved until no player can gain by a change, and each strategy on the way is valued by its `equations`.

mod component;
mod components;
mod equations;
mod improve;

use component::{Component, Situation};
pub(crate) use components::components;
use equations::{Equations, Rest};

use super::graph::{Graph, Lists, Move, Next};
use crate::budget::{Budget, Halt};
use crate::game::rules::{Goal, Stop, score_as_float};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unsolved {
    Halt(Halt),
    /// With this option, from 0, of this situation of this state, a play need never end.
    Endless {
        state: u32,
        situation: usize,
        option: u32,
    },
}

impl From<Halt> for Unsolved {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

/// The values of a graph's states, stops and moves.
#[derive(Debug)]
pub(crate) struct Values {
    pub of_states: Vec<f64>,
    /// What a turn adds in each state, besides the goal's own figure. Mostly it is empty.
    pub bonus: Vec<f64>,
    of_stops: Vec<f64>,
    /// For each of the graph's weights: its chance, and what a move with it adds.
    weights: Vec<(f64, f64)>,
    /// Smaller values need only the precision of this one.
    pub unit: f64,
}

impl Values {
    pub fn new(graph: &Graph, goal: Goal) -> Self {
        let of_stop = |stop: &Stop| match goal {
            Goal::Ending(ending) => f64::from(stop.ending == ending),
            Goal::Score(score) => score_as_float(stop.finals[score], graph.are_real[score]),
            Goal::Turns => 0.0,
        };
        let added = |gain: i64| match goal {
            Goal::Score(score) if graph.counters.add_to(score) => gain as f64,
            Goal::Ending(_) | Goal::Score(_) => 0.0,
            Goal::Turns => 1.0,
        };
        Self {
            of_states: vec![0.0; graph.states.len() as usize],
            bonus: Vec::new(),
            of_stops: graph.stops.iter().map(of_stop).collect(),
            weights: graph
                .weights
                .list
                .iter()
                .map(|weight| (weight.chance.to_f64(), added(weight.gain)))
                .collect(),
            unit: if let Goal::Ending(_) = goal { 1e-290 } else { 1.0 },
        }
    }

    /// Of the weight at this place.
    #[inline(always)]
    pub fn chance(&self, weight: u32) -> f64 {
        self.weights[weight as usize].0
    }

    /// Of the option with these moves, where the states have these values.
    #[inline(always)]
    pub fn worth(&self, moves: &[Move], of_states: &[f64]) -> f64 {
        let mut worth = 0.0;
        for one in moves {
            let (chance, added) = self.weights[one.weight as usize];
            let after = match one.to() {
                Next::State(state) => of_states[state as usize],
                Next::Stop(stop) => self.of_stops[stop as usize],
            };
            worth += chance * (added + after);
        }
        worth
    }
}

pub(crate) struct Solver<'a> {
    graph: &'a Graph,
    budget: &'a mut Budget,
    /// For each situation, the option that is taken, from 0.
    pub picks: Vec<u16>,
    /// For each state, whether its picks must stay as they are. Mostly it is empty.
    pub is_fixed: Vec<bool>,
    pub values: Values,
    component: Component,
    equations: Equations,
}

impl<'a> Solver<'a> {
    pub fn new(graph: &'a Graph, goal: Goal, picks: Vec<u16>, budget: &'a mut Budget) -> Self {
        let (component, equations) = Default::default();
        Self {
            graph,
            budget,
            picks,
            is_fixed: Vec::new(),
            values: Values::new(graph, goal),
            component,
            equations,
        }
    }

    /// Values the picks as they are.
    pub fn evaluate_all(&mut self, components: &Lists<u32>) -> Result<(), Unsolved> {
        self.each_component(components, |solver, _| solver.evaluate())
    }

    /// `solve` gives the values of the states of the component in hand.
    fn each_component(
        &mut self,
        components: &Lists<u32>,
        mut solve: impl FnMut(&mut Self, &[u32]) -> Result<Vec<f64>, Halt>,
    ) -> Result<(), Unsolved> {
        for states in (0..components.len()).map(|component| &components[component]) {
            self.component.load(self.graph, states, &self.values);
            self.budget
                .spend(states.iter().map(|&state| 2 * self.graph.moves_from(state).len()).sum::<usize>())?;
            self.check_that_plays_leave(states)?;
            for (&state, value) in states.iter().zip(solve(self, states)?) {
                self.values.of_states[state as usize] = value;
            }
        }
        Ok(())
    }

    /// Strikes out the states that have a situation in which every option may lead out of those that are left.
    fn check_that_plays_leave(&mut self, states: &[u32]) -> Result<(), Unsolved> {
        let Component { situations, terms, rests, .. } = &self.component;
        let (mut left, mut is_left) = (Vec::from_iter(0..situations.len()), vec![true; states.len()]);
        let staying_option = |is_left: &[bool], situation: &Situation| {
            situation.options.clone().position(|option| {
                rests[option as usize].leaving == 0.0
                    && terms[option].iter().all(|&(to, _)| is_left[to as usize])
            })
        };
        loop {
            let before = left.len();
            self.budget.spend(before as u64 * (self.component.size() / states.len()) as u64)?;
            left.retain(|&state| {
                is_left[state as usize] =
                    situations[state].iter().all(|situation| staying_option(&is_left, situation).is_some());
                is_left[state as usize]
            });
            if left.is_empty() || left.len() == before {
                break;
            }
            // The way out may be at either end.
            left.reverse();
        }
        // A real choice makes the best example.
        let stuck = left
            .iter()
            .flat_map(|&state| situations[state].iter().map(move |one| (states[state as usize], one)));
        let example = stuck.min_by_key(|&(state, situation)| (situation.options.len() < 2, state));
        example.map_or(Ok(()), |(state, situation)| {
            let option = staying_option(&is_left, situation).expect("the state was not struck out") as u32;
            Err(Unsolved::Endless { state, situation: situation.place as usize, option })
        })
    }

    /// The values that the picks give the states of the component in hand.
    fn evaluate(&mut self) -> Result<Vec<f64>, Halt> {
        let Self { budget, picks, values, component, equations, .. } = self;
        equations.terms.clear();
        equations.rests.clear();
        for state in 0..component.situations.len() {
            let mut rest = Rest::default();
            for Situation { place, chance: share, options } in &component.situations[state] {
                let option = options.start + u32::from(picks[*place as usize]);
                rest.add(*share, component.rests[option as usize]);
                component.terms[option]
                    .iter()
                    .for_each(|&(to, chance)| equations.terms.add((to, share * chance)));
            }
            equations.terms.end_list();
            equations.rests.push(rest);
        }
        budget.spend(2 * (component.situations.item_count() + equations.terms.item_count()))?;
        // The chance of leaving can be too small for a float.
        Some(equations.solve(values.unit, budget)?)
            .filter(|values| values.iter().all(|value| value.is_finite()))
            .ok_or(Halt::PastBudget)
    }
}
