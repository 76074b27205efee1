//! The highest value that has any chance, which is how many dice of `(E)d6` have places.

use super::{Checker, has_names};
use crate::budget::Budget;
use crate::language::caps::OpenCount;
use crate::language::dice_list::DiceList;
use crate::language::evaluate::Evaluator;
use crate::language::limits::{MAX_DICE, dice_rule};
use crate::language::remark::{Read, Span, refuse};
use crate::language::scope::NO_DICE;
use crate::language::tree::{Binding, Choice, Number, NumberForm, Operator, Part};
use crate::stream::VARYING;
use crate::theory;

/// The steps of evaluation that a whole text may take.
const BUDGET: usize = 20_000_000;
/// The same for the operations of theory: half for solving, and half for counting cases.
const OPERATIONS: u64 = 400_000_000;

#[derive(Default)]
pub(super) struct Search {
    evaluator: Evaluator,
    spent: usize,
    /// On theory, for numbers with names, varying places or no highest value.
    operations: u64,
}

impl Checker<'_> {
    /// How many dice have places, where `count` says how many are rolled or drawn.
    pub(super) fn cap(&mut self, count: &Number, span: &Span) -> Read<u32> {
        let (part, written) = (Part::Number(count), self.quote(span));
        self.add_steps(part, span)?;
        self.add_places(0, span)?;
        let reads_state = self.names.reads_state(part);
        let highest = match &count.form {
            // Theory would go through all earlier rounds again for each.
            _ if !reads_state && !self.loops.is_empty() && has_names(part) => Some(*count.bounds.end()),
            _ if !reads_state => self.highest(count),
            NumberForm::Binary(Operator::Min, _, most) if self.as_constant(most, span)?.is_some() => {
                self.as_constant(most, span)?
            }
            _ => Some(self.cap_in_game(count, span, &format!("min({written}, 10)"))?),
        };
        match highest {
            Some(highest) if highest > MAX_DICE.into() => refuse(span.clone(), dice_rule(highest as usize)),
            Some(highest) => Ok(highest.max(0) as u32),
            None => {
                let most = Some(*count.bounds.end())
                    .filter(|most| (1..=MAX_DICE.into()).contains(most))
                    .unwrap_or(10);
                let advice = format!("roll enough and take the first, as in `first({most}d6, {written})`");
                refuse(
                    span.clone(),
                    format!("the number of dice is too intricate to find its highest value: {advice}"),
                )
            }
        }
    }

    /// The highest that `count` is in any state, as far as the game knows by now. `example` says it outright.
    pub(super) fn cap_in_game(&mut self, count: &Number, span: &Span, example: &str) -> Read<i64> {
        let key = (self.text[span.clone()].to_owned(), span.start);
        let cap = self
            .scope
            .caps
            .of(&key, *count.bounds.possible().end())
            .filter(|_| self.no_dice != Some(NO_DICE));
        let Some(cap) = cap else {
            let cause =
                "this number of dice depends on the state or the choice, and its highest can't be found";
            return refuse(
                span.clone(),
                format!("{cause}: say how many there are at most, as in `{example}`"),
            );
        };
        let choice =
            self.choice.clone().filter(|choice| self.names.needs([Part::Number(count)])[choice.binding]);
        let of_choice = choice.iter().flat_map(Choice::parts);
        let mut bindings = self.names.needed_by(of_choice.chain([Part::Number(count)]));
        bindings.push(Binding { name: String::new(), value: count.clone().into() });
        self.open_counts.push(OpenCount { key, bindings, choice, bound: *count.bounds.possible().end() });
        Ok(cap)
    }

    /// Of a number that reads no state. None if the budget doesn't settle it. Dice explode as far as they have places.
    pub fn highest(&mut self, number: &Number) -> Option<i64> {
        let part = Part::Number(number);
        let dice = DiceList::of_parts([part]);
        let sides = dice.sides();
        if !has_names(part) && !sides.contains(&VARYING) && !dice.explodes_without_limit() {
            return self.search.highest(number, &sides);
        }
        let mut budget = Budget::new(OPERATIONS.saturating_sub(self.search.operations));
        let highest = theory::highest(&self.names.needed_by([part]), number, &mut budget);
        self.search.operations += budget.spent();
        highest
    }
}

impl Search {
    /// Mostly its upper bound can occur, and one roll that gives it is the proof. Otherwise every
    /// roll is tried.
    fn highest(&mut self, number: &Number, sides: &[u32]) -> Option<i64> {
        let (bound, cost) = (*number.bounds.end(), Part::Number(number).depth_and_steps().1 + number.places);
        let mut value = |draws: &[u32]| {
            self.spent += cost;
            self.evaluator.rolled(number, draws, 0, &[]).ok().filter(|_| self.spent <= BUDGET)
        };

        let mut draws = Vec::from_iter(sides.iter().map(|sides| sides - 1));
        let mut best = value(&draws)?;
        for (place, &sides) in sides.iter().enumerate() {
            let mut chosen = draws[place];
            for draw in 0..sides {
                if best == bound {
                    return Some(best);
                }
                draws[place] = draw;
                let found = value(&draws)?;
                if found > best {
                    (best, chosen) = (found, draw);
                }
            }
            draws[place] = chosen;
        }

        draws.fill(0);
        while best < bound {
            best = best.max(value(&draws)?);
            let Some(place) = (0..sides.len()).find(|&place| draws[place] + 1 < sides[place]) else { break };
            draws[..place].fill(0);
            draws[place] += 1;
        }
        Some(best)
    }
}
