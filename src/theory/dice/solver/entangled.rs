//! Terms that share rolls: picks the rolls to condition on first, and finds what is asked of them.

use std::collections::BTreeMap;

use super::Solver;
use super::obstacles::{self, Obstacle};
use crate::budget::Budgeted;
use crate::theory::dice::joint::Joint;
use crate::theory::dice::pools::{self, Accumulator, Matching, Questions, Rest};
use crate::theory::dice::terms::{Form, Node, Rewrite, Rolls, Term, Terms};

/// From this many comparisons of ranked dice or of counts, their pools are walked side by side.
const MANY_COMPARISONS: usize = 3;
/// From this many answers about the same dice, each is used up as soon as the walk has it.
const MANY_ANSWERS: usize = 4;
/// So many rolls make a chain, if so few numbers hold all that the last needs of the others.
const LONG_CHAIN: usize = 6;
const MOST_CARRIED: usize = 6;

impl Solver<'_, '_> {
    pub(super) fn entangled(&mut self, asked: &[Term]) -> Budgeted<Joint> {
        if let Some(carried) = self.carried_to_last_roll(asked) {
            return self.given(&carried, asked);
        }
        let (rolls, questions) = self.first_rolls(asked)?;
        let beside = obstacles::number_among_dice(&mut self.terms, asked, &rolls);
        match beside.map(Obstacle::Unknown).or_else(|| obstacles::find(&mut self.terms, &questions)) {
            Some(Obstacle::Unknown(number)) => return self.given(&[number], asked),
            Some(Obstacle::Order(roll)) => {
                return match Matching::of(&self.terms, asked) {
                    Some(matching) => matching.sums(self.budget),
                    None => self.given_next_die(roll, asked),
                };
            }
            Some(Obstacle::Mapped(pool)) => return self.without_mapping(pool, asked),
            None => {}
        }
        let parts =
            self.terms.outermost(asked, |_, node| node.rolls.are_among(&rolls) && !node.form.is_pool());
        if parts != asked {
            return self.given(&parts, asked);
        }
        let (end, backwards) = obstacles::direction(&self.terms, &questions);
        if let Some(pool) = backwards {
            let turned = obstacles::turned(&mut self.terms, pool);
            let asked =
                Rewrite::new(&mut self.terms, asked, &[pool]).apply(&mut self.terms, [turned]).to_vec();
            return Ok(Joint::clone(&*self.joint(&asked)?));
        }
        let mut answers = self.terms.outermost(asked, Accumulator::can_hold);
        let has_rest = answers != asked;
        if has_rest {
            if answers.len() < MANY_ANSWERS || Rest::new(&mut self.terms, asked, &answers).is_none() {
                return self.given(&answers, asked);
            }
            // Those that are final together are then put in as the text has them.
            answers.sort_unstable();
        }
        let questions = Questions::new(&mut self.terms, &answers, end);
        let dice = questions.dice().map(|die| self.joint(&[die])).collect::<Budgeted<Vec<_>>>()?;
        pools::answers(&mut self.terms, &questions, has_rest.then_some([asked, &answers]), &dice, self.budget)
    }

    /// Of the rounds of a loop and the like. Going back from the last, each is solved once for all that led to it.
    fn carried_to_last_roll(&mut self, asked: &[Term]) -> Option<Vec<Term>> {
        let rolls = self.terms.rolls(asked);
        let count = Some(rolls.iter().count()).filter(|&count| count >= LONG_CHAIN)?;
        let earlier = Rolls::from_iter(rolls.iter().take(count - 1));
        let carried = self.terms.outermost(asked, |_, node| node.rolls.are_among(&earlier));
        let nodes = carried.iter().filter_map(|&term| Some((term, self.terms.node(term)?)));
        let is_chain = |node: &Node| 2 * node.rolls.iter().count() > count;
        let is_fit = carried.len() <= MOST_CARRIED && nodes.clone().all(|(_, node)| !node.form.is_pool());
        let (chain, others): (Vec<_>, Vec<_>) = nodes.partition(|(_, node)| is_chain(node));
        let [chain, others] =
            [chain, others].map(|all| Vec::from_iter(all.into_iter().map(|(term, _)| term)));
        if !is_fit || chain.is_empty() {
            return None;
        }
        // One answer that every round needs, such as how many rounds there are, is better settled first.
        let (of_chain, of_others) = (self.terms.rolls(&chain), self.terms.rolls(&others));
        let shared = Rolls::from_iter(of_others.iter().filter(|&roll| of_chain.contains(roll)));
        let answers =
            self.terms.outermost(asked, |_, node| node.is_question() && node.rolls.are_among(&shared));
        Some(if answers.len() == 1 && self.terms.rolls(&answers) == shared { answers } else { carried })
    }

    /// The earliest roll that is shared, with those that are asked about in one breath with it, and the
    /// questions about them all.
    fn first_rolls(&mut self, asked: &[Term]) -> Budgeted<(Rolls, Vec<Term>)> {
        let sharers = match asked {
            &[only] => self.terms.parts(only).map_or(asked, |(_, operands)| operands),
            _ => asked,
        }
        .to_vec();
        let questions = self.terms.outermost(asked, |_, node| node.is_question());
        let questioned = self.terms.rolls(&questions);
        let uses =
            sharers.iter().filter_map(|&term| self.terms.node(term)).flat_map(|node| node.rolls.iter());
        let mut uses = Vec::from_iter(uses.filter(|&roll| questioned.contains(roll)));
        uses.sort_unstable();
        let shared = uses.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
        let mut rolls: Rolls = shared.or(uses.first().copied()).into_iter().collect();

        let links = [self.comparisons(asked), questions.clone()].concat();
        loop {
            self.budget.spend(10 * (links.len() + uses.len()))?;
            let about = |terms: &[Term]| -> Vec<Term> {
                let meets = |term: &Term| self.terms.node(*term).is_some_and(|node| node.rolls.meets(&rolls));
                terms.iter().copied().filter(meets).collect()
            };
            let linked = self.terms.rolls(&about(&links));
            if linked == rolls {
                return Ok((linked, about(&questions)));
            }
            rolls = linked;
        }
    }

    /// The terms that set the ranked dice or the counts of two pools against each other, where there are many.
    fn comparisons(&mut self, asked: &[Term]) -> Vec<Term> {
        let is_of_ranks = |terms: &Terms, node: &Node| Accumulator::comparison(terms, node).is_some();
        let mut of_ranks =
            self.terms.outermost(asked, |terms, node| is_of_ranks(terms, node) || node.is_question());
        of_ranks.retain(|&link| matches!(self.terms.parts(link), Some((Form::In(_), _))));
        let has_two = |node: &Node| node.rolls.iter().nth(1).is_some();
        let is_of_counts = |terms: &Terms, node: &Node| {
            let mut operands = node.operands.iter().filter_map(|&operand| terms.node(operand));
            node.is_of_counts
                && !node.is_question()
                && has_two(node)
                && !operands.any(|operand| has_two(operand))
        };
        let mut of_counts = BTreeMap::<Vec<usize>, Vec<Term>>::new();
        for term in self.terms.outermost(asked, |terms, node| is_of_counts(terms, node) || node.is_question())
        {
            let node = self.terms.node(term).filter(|node| !node.is_question());
            node.iter().for_each(|node| of_counts.entry(node.rolls.iter().collect()).or_default().push(term));
        }
        of_counts
            .into_values()
            .chain([of_ranks])
            .filter(|links| links.len() >= MANY_COMPARISONS)
            .flatten()
            .collect()
    }

    /// The last resort: goes through the values of the roll's first die.
    pub(super) fn given_next_die(&mut self, roll: usize, asked: &[Term]) -> Budgeted<Joint> {
        let pools = self.terms.outermost(asked, |_, node| node.form == Form::Rolled(roll));
        let rolled: Vec<(Term, Term)> =
            pools.iter().filter_map(|&pool| self.terms.parts(pool)).map(|(_, it)| (it[0], it[1])).collect();
        let cases = match self.terms.parts(rolled[0].1) {
            Some((&Form::Chain(group), _)) => pools::chains(self.terms.groups[group], self.budget)?,
            _ => self.joint(&[rolled[0].1])?.rows().map(|(row, chance)| (row.to_vec(), chance)).collect(),
        };

        let mut rewrite = Rewrite::new(&mut self.terms, asked, &pools);
        let (mut table, urn) = (Joint::new(asked.len()), self.terms.urn(rolled[0].1).cloned());
        for (dice, chance) in cases {
            let rest_of_urn = urn.as_ref().map(|urn| {
                self.terms.urn_of(urn.iter().map(|&(die, count)| (die, count - u64::from(die == dice[0]))))
            });
            let join = |&(count, die): &(Term, Term)| {
                let fewer = self.terms.sum(&[(1, count), (-1, Term::Known(1))]);
                let later = self.terms.make(&Form::Rolled(roll), &[fewer, rest_of_urn.unwrap_or(die)]);
                let pools = dice.iter().map(|&die| Term::Known(die)).chain([later]);
                self.terms.make(&Form::Joined, &Vec::from_iter(pools))
            };
            let spelled: Vec<Term> = rolled.iter().map(join).collect();
            let rest = rewrite.apply(&mut self.terms, spelled);
            table.add_scaled(&*self.joint(rest)?, chance, self.budget)?;
        }
        Ok(table)
    }
}
