//! The situations in which best play really has a choice, and how often it comes to each.

use std::io;

use serde::{Deserialize, Serialize};

use crate::document::csv::Rows;
use crate::game::rules::Rules;
use crate::game::solve::strategy::{Stage, Strategy};
use crate::language::Type;
use crate::parallel;
use crate::report::csv::{ResultCells, heading};

const MOST_DECISIONS: usize = 100_000;

#[derive(Debug, Serialize, Deserialize)]
pub(in crate::kinds::game) struct Decisions {
    /// What a situation is made of.
    pub(super) names: Vec<(String, Type)>,
    /// The most visited, in the order of their values.
    pub(super) rows: Vec<Decision>,
    /// Of all the visits, where there are more situations than rows.
    pub(super) share: Option<f64>,
    /// The turns left that stand for any more too.
    pub(super) most_turns_left: Option<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Decision {
    /// The dice of each name.
    pub values: Vec<Vec<i64>>,
    /// The option that is taken and the runner-up, each with its worth.
    pub options: [(String, f64); 2],
    pub visits: f64,
}

impl Decision {
    pub fn choice(&self) -> &str {
        &self.options[0].0
    }

    pub fn values_at(&self, places: &[usize]) -> Vec<&[i64]> {
        places.iter().map(|&place| &self.values[place][..]).collect()
    }
}

impl Decisions {
    /// `visits` has the mean number of turns that start in each state, for a strategy without stages.
    pub fn of(rules: &Rules, strategy: &Strategy, visits: &[f64]) -> Self {
        let (graph, stages, has_stages) = (&strategy.graph, &strategy.stages, strategy.has_stages());
        let (mut all, mut count, mut all_visits) = (Vec::new(), 0, 0.0);
        let keep_most_visited = |all: &mut Vec<(f64, usize, u32, usize)>| {
            all.sort_by(|a, b| b.0.total_cmp(&a.0));
            all.truncate(MOST_DECISIONS);
        };
        let mut add = |stage: usize, state: u32, visits: f64| {
            for place in graph.situations_of(state).filter(|&place| graph.situations[place].options.len() > 1)
            {
                let visits = visits * graph.weights[graph.situations[place].weight].chance.to_f64();
                (count, all_visits) = (count + 1, all_visits + visits);
                all.push((visits, stage, state, place));
            }
            if all.len() > 10 * MOST_DECISIONS {
                keep_most_visited(&mut all);
            }
        };
        if has_stages {
            for (place, stage) in stages.iter().enumerate() {
                let visited = (0..).zip(&stage.visits).filter(|&(_, &visits)| visits > 0.0);
                visited.for_each(|(state, &visits)| add(place, state, visits));
            }
        } else {
            reached(rules, strategy).into_iter().for_each(|state| add(0, state, visits[state as usize]));
        }
        keep_most_visited(&mut all);
        let share = (count > MOST_DECISIONS).then(|| all.iter().map(|one| one.0).sum::<f64>() / all_visits);

        let decision = |&(visits, stage, state, situation): &(f64, usize, u32, usize)| {
            let Stage { picks, after, .. } = &stages[stage];
            let (names, worths) = (
                rules.option_names(strategy, state, situation),
                Vec::from_iter(strategy.shown_worths(after, situation)),
            );
            let pick = usize::from(picks[situation]);
            let options = [pick, strategy.first_best(after, state, situation, Some(pick))];
            let turns_left = has_stages.then(|| vec![stage as i64 + 1]);
            let values = graph.values(rules, state, Some(graph.situations[situation].seen));
            Decision {
                values: turns_left.into_iter().chain(values).collect(),
                options: options.map(|option| (names[option].clone(), worths[option])),
                visits,
            }
        };
        let parts = parallel::map(&Vec::from_iter(all.chunks(1 << 12)), |part| {
            Vec::from_iter(part.iter().map(decision))
        });
        let mut rows = Vec::from_iter(parts.into_iter().flatten());
        rows.sort_by(|a, b| a.values.cmp(&b.values));
        let turns_left = rules.name_of_turns_left().filter(|_| has_stages).map(|name| (name, Type::Whole));
        let names = turns_left.into_iter().chain(graph.names(rules, rules.seen()));
        let most_turns_left =
            Some(stages.len()).filter(|&most| has_stages && most < rules.max_turns as usize);
        Self { names: names.map(|(name, of)| (name.to_owned(), of)).collect(), rows, share, most_turns_left }
    }

    /// The places of the names that differ between situations.
    pub(super) fn varying(&self) -> Vec<usize> {
        let varies =
            |&place: &usize| self.rows.iter().any(|row| row.values[place] != self.rows[0].values[place]);
        (0..self.names.len()).filter(varies).collect()
    }

    pub fn write_csv(&self, rules: &Rules, rows: &mut Rows) -> io::Result<()> {
        const OWN: [&str; 5] = ["choice", "worth", "next_choice", "next_worth", "visits"];
        rows.header(
            self.names.iter().map(|(name, _)| heading("state", name, &OWN)).chain(OWN.map(str::to_owned)),
        )?;
        for Decision { values, options, visits } in &self.rows {
            for (&(_, of), dice) in self.names.iter().zip(values) {
                rows.dice(&rules.labels, of, dice);
            }
            for (name, worth) in options {
                rows.option(name).real(*worth);
            }
            rows.real(*visits).end()?;
        }
        Ok(())
    }
}

/// The states in which best play can take a turn, however faint their chance.
fn reached(rules: &Rules, Strategy { graph, stages, .. }: &Strategy) -> Vec<u32> {
    let (mut states, mut is_reached, mut done) = (vec![0], vec![false; graph.states.len() as usize], 0);
    is_reached[0] = true;
    for _ in 1..rules.max_turns {
        for place in std::mem::replace(&mut done, states.len())..done {
            let taken = |place: usize| graph.moves_of(place, stages[0].picks[place]);
            let next = graph.situations_of(states[place]).flat_map(taken).filter_map(|one| one.state());
            states.extend(next.filter(|&next| !std::mem::replace(&mut is_reached[next as usize], true)));
        }
    }
    states.sort_unstable();
    states
}
