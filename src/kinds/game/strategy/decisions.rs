//! The situations in which best play really has a choice, and how often it comes to each.

use std::io;

use super::{Strategy, option_names};
use crate::document::csv::Rows;
use crate::kinds::game::rules::{Choosing, Rules};
use crate::language::Type;
use crate::report::csv::ResultCells;

const MOST_DECISIONS: usize = 100_000;

#[derive(Debug)]
pub(in crate::kinds::game) struct Decisions {
    /// What a situation is made of.
    pub(super) names: Vec<(String, Type)>,
    /// The most visited, in the order of their values.
    pub(super) rows: Vec<Decision>,
    /// Of all the visits, where there are more situations than rows.
    pub(super) share: Option<f64>,
}

#[derive(Debug)]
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
    /// `visits` has the mean number of turns that start in each state.
    pub fn of(rules: &Rules, choosing: &Choosing, strategy: &Strategy, visits: &[f64]) -> Self {
        let (graph, mut all) = (&strategy.graph, Vec::new());
        for (state, visits) in
            reached(rules, strategy).into_iter().map(|state| (state, visits[state as usize]))
        {
            let open = graph.situations_of(state).filter(|&place| graph.situations[place].options.len() > 1);
            all.extend(open.map(|place| {
                (visits * graph.weights[graph.situations[place].weight].chance.to_f64(), state, place)
            }));
        }
        all.sort_by(|a, b| b.0.total_cmp(&a.0));
        let sum = |some: &[(f64, u32, usize)]| some.iter().map(|one| one.0).sum::<f64>();
        let share = (all.len() > MOST_DECISIONS).then(|| sum(&all[..MOST_DECISIONS]) / sum(&all));

        let decision = |&(visits, state, situation): &(f64, u32, usize)| {
            let (names, worths) =
                (option_names(rules, graph, state, situation), Vec::from_iter(strategy.worths(situation)));
            let pick = usize::from(strategy.picks[situation]);
            let options = [pick, strategy.first_best(state, situation, choosing.goal, Some(pick))];
            let values = graph.values(rules, state, Some(graph.situations[situation].seen));
            Decision {
                values,
                options: options.map(|option| (names[option].clone(), worths[option])),
                visits,
            }
        };
        let mut rows = Vec::from_iter(all.iter().take(MOST_DECISIONS).map(decision));
        rows.sort_by(|a, b| a.values.cmp(&b.values));
        let names =
            graph.names(rules, rules.seen()).into_iter().map(|(name, of)| (name.to_owned(), of)).collect();
        Self { names, rows, share }
    }

    /// The places of the names that differ between situations.
    pub(super) fn varying(&self) -> Vec<usize> {
        let varies =
            |&place: &usize| self.rows.iter().any(|row| row.values[place] != self.rows[0].values[place]);
        (0..self.names.len()).filter(varies).collect()
    }

    pub fn write_csv(&self, rules: &Rules, rows: &mut Rows) -> io::Result<()> {
        const OWN: [&str; 5] = ["choice", "worth", "next_choice", "next_worth", "visits"];
        let heading = |(name, _): &(String, _)| {
            if OWN.contains(&name.as_str()) { format!("state.{name}") } else { name.clone() }
        };
        rows.header(self.names.iter().map(heading).chain(OWN.map(str::to_owned)))?;
        for Decision { values, options, visits } in &self.rows {
            for (&(_, of), dice) in self.names.iter().zip(values) {
                rules.write_cell(of, dice, rows);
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
fn reached(rules: &Rules, Strategy { graph, picks, .. }: &Strategy) -> Vec<u32> {
    let (mut states, mut is_reached, mut done) = (vec![0], vec![false; graph.states.len() as usize], 0);
    is_reached[0] = true;
    for _ in 1..rules.max_turns {
        for place in std::mem::replace(&mut done, states.len())..done {
            let taken =
                |place: usize| &graph.moves[graph.situations[place].options.start + u32::from(picks[place])];
            let next = graph.situations_of(states[place]).flat_map(taken).filter_map(|one| one.state());
            states.extend(next.filter(|&next| !std::mem::replace(&mut is_reached[next as usize], true)));
        }
    }
    states.sort_unstable();
    states
}
