//! The value of every state of a complete graph, in the game with no limit on turns.
//!
//! Components are solved in order, from the last that a play can reach. Within one, the options are
//! improved until no player can gain by a change, and each strategy on the way is valued by its `equations`.

mod components;
mod equations;
mod improve;

pub(super) use components::components;
use equations::{Equations, Rest};

use super::graph::{Graph, Lists, Move, Next};
use super::rules::Stop;
use crate::theory::{Budget, PastBudget};

/// Marks a state outside the component in hand.
const OUTSIDE: u32 = u32::MAX;

/// What is measured of a play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// The chance of the ending at this place.
    Ending(usize),
    Score,
    Turns,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Unsolved {
    PastBudget,
    /// With this option, from 0, of this situation of this state, a play need never end.
    Endless {
        state: u32,
        situation: usize,
        option: u32,
    },
}

impl From<PastBudget> for Unsolved {
    fn from(_: PastBudget) -> Self {
        Self::PastBudget
    }
}

/// The values of a graph's states, stops and moves.
#[derive(Debug)]
pub(super) struct Values {
    pub of_states: Vec<f64>,
    of_stops: Vec<f64>,
    /// For each of the graph's weights: its chance, and what a move with it adds.
    weights: Vec<(f64, f64)>,
    /// Smaller values need only the precision of this one.
    pub unit: f64,
}

impl Values {
    fn new(graph: &Graph, goal: Goal) -> Self {
        let of_stop = |stop: &Stop| match goal {
            Goal::Ending(ending) => f64::from(stop.ending == ending),
            Goal::Score => stop.score.unwrap_or_default() as f64,
            Goal::Turns => 0.0,
        };
        let added = |gain: i64| match goal {
            Goal::Ending(_) => 0.0,
            Goal::Score => gain as f64,
            Goal::Turns => 1.0,
        };
        Self {
            of_states: vec![0.0; graph.states.len() as usize],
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

    /// Of the option with these moves.
    #[inline]
    pub fn worth(&self, moves: &[Move]) -> f64 {
        let of_move = |one: &Move| {
            let (chance, added) = self.weights[one.weight as usize];
            let after = match one.to() {
                Next::State(state) => self.of_states[state as usize],
                Next::Stop(stop) => self.of_stops[stop as usize],
            };
            chance * (added + after)
        };
        moves.iter().map(of_move).sum()
    }
}

pub(super) struct Solver<'a> {
    graph: &'a Graph,
    budget: &'a mut Budget,
    /// For each situation, the option that is taken, from 0.
    pub picks: Vec<u16>,
    pub values: Values,
    /// The place of each state in the component in hand.
    places: Vec<u32>,
    equations: Equations,
}

impl<'a> Solver<'a> {
    pub fn new(graph: &'a Graph, goal: Goal, picks: Vec<u16>, budget: &'a mut Budget) -> Self {
        let places = vec![OUTSIDE; graph.states.len() as usize];
        Self {
            graph,
            budget,
            picks,
            values: Values::new(graph, goal),
            places,
            equations: Equations::default(),
        }
    }

    /// Values the picks as they are.
    pub fn evaluate_all(&mut self, components: &Lists<u32>) -> Result<(), Unsolved> {
        self.each_component(components, Self::evaluate)
    }

    fn each_component(
        &mut self,
        components: &Lists<u32>,
        mut solve: impl FnMut(&mut Self, &[u32]) -> Result<(), PastBudget>,
    ) -> Result<(), Unsolved> {
        for states in (0..components.len()).map(|component| &components[component]) {
            self.check_that_plays_leave(states)?;
            (0..).zip(states).for_each(|(place, &state)| self.places[state as usize] = place);
            solve(self, states)?;
            states.iter().for_each(|&state| self.places[state as usize] = OUTSIDE);
        }
        Ok(())
    }

    /// Strikes out the states that have a situation in which every option may lead out of those that are left.
    fn check_that_plays_leave(&mut self, states: &[u32]) -> Result<(), Unsolved> {
        let Self { graph, places, budget, .. } = self;
        let mut left = states.to_vec();
        left.iter().for_each(|&state| places[state as usize] = 0);
        let staying_option = |places: &[u32], situation: usize| {
            let stays = |one: &Move| one.state().is_some_and(|state| places[state as usize] != OUTSIDE);
            graph.situations[situation]
                .options
                .clone()
                .position(|option| graph.moves[option].iter().all(stays))
        };
        loop {
            let before = left.len();
            budget.spend(left.iter().map(|&state| graph.moves_from(state).len()).sum::<usize>())?;
            left.retain(|&state| {
                let stays =
                    graph.situations_of(state).all(|situation| staying_option(places, situation).is_some());
                places[state as usize] = if stays { 0 } else { OUTSIDE };
                stays
            });
            if left.is_empty() || left.len() == before {
                break;
            }
            // The way out may be at either end.
            left.reverse();
        }
        left.sort_unstable();
        let situations =
            left.iter().flat_map(|&state| graph.situations_of(state).map(move |one| (state, one)));
        // A real choice makes the best example.
        let example = situations.min_by_key(|&(_, situation)| graph.situations[situation].options.len() < 2);
        example.map_or(Ok(()), |(state, situation)| {
            let option = staying_option(places, situation).expect("the state was not struck out") as u32;
            Err(Unsolved::Endless { state, situation, option })
        })
    }

    /// Gives a component's states the values of the picks.
    fn evaluate(&mut self, states: &[u32]) -> Result<(), PastBudget> {
        let Self { graph, budget, picks, values, places, equations } = self;
        equations.terms.clear();
        equations.rests.clear();
        let mut terms = Vec::new();
        for &state in states {
            let mut rest = Rest::default();
            for place in graph.situations_of(state) {
                let situation = &graph.situations[place];
                let share = values.weights[situation.weight as usize].0;
                let moves = &graph.moves[situation.options.start + u32::from(picks[place])];
                for one in moves {
                    let (chance, added) = values.weights[one.weight as usize];
                    match one.state().map(|state| places[state as usize]).filter(|&place| place != OUTSIDE) {
                        Some(place) => {
                            terms.push((place, share * chance));
                            rest.constant += share * chance * added;
                        }
                        None => {
                            rest.leaving += share * chance;
                            rest.constant += share * values.worth(std::slice::from_ref(one));
                        }
                    }
                }
                budget.spend(2 * moves.len())?;
            }
            equations.terms.push(terms.drain(..));
            equations.rests.push(rest);
        }
        for (&state, value) in states.iter().zip(equations.solve(values.unit, budget)?) {
            // The chance of leaving can be too small for a float.
            values.of_states[state as usize] =
                Some(value).filter(|value| value.is_finite()).ok_or(PastBudget)?;
        }
        Ok(())
    }
}
