//! Goes through the faces from one end, and at each through how many of the dice that are left show it.
//! Rolls that have come to the same state are one from then on.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::accumulator::Face;
use super::class::Class;
use super::questions::{FaceCounts, Questions};
use super::rest::Rest;
use super::states::{ByDiceLeft, States};
use crate::budget::{Budget, Budgeted};
use crate::combinations::Combination;
use crate::theory::Chance;
use crate::theory::dice::joint::Joint;
use crate::theory::dice::terms::End;

/// A state is that of the questions, any version of the rest, and then the dice left of each class but the first.
struct Walk<'a, 't> {
    questions: &'a Questions,
    rest: Option<Rest<'a, 't>>,
    /// Where the dice that are left start in a state.
    slots: usize,
    /// The largest first.
    classes: Vec<Class>,
    answers: Joint,
    answer_count: usize,
    stay_final: bool,
    step_cost: usize,
    counts: FaceCounts,
    after: Vec<i64>,
    /// For each class, the dice that are left at most, how many may show this face, and how many do.
    left: Vec<usize>,
    choices: Vec<RangeInclusive<usize>>,
    shown: Vec<usize>,
}

/// `sizes` has how many dice each class holds.
pub(super) fn walk<'a>(
    questions: &'a Questions,
    rest: Option<Rest<'a, '_>>,
    mut classes: Vec<Class>,
    sizes: &Joint,
    budget: &mut Budget,
) -> Budgeted<Joint> {
    classes.sort_by_key(|class| Reverse(class.most_dice));
    let slots = questions.slots + usize::from(rest.is_some());
    let (width, answer_count) =
        (slots + classes.len() - 1, rest.as_ref().map_or(questions.caps().len(), Rest::width));
    let mut states = States::new(width);
    for (sizes, chance) in sizes.rows() {
        let size = |class: &Class| sizes[class.column];
        let state = Vec::from_iter(vec![0; slots].into_iter().chain(classes[1..].iter().map(size)));
        let start =
            classes.iter().fold(Chance::ONE, |start, class| start * class.start(size(class) as usize));
        states.add(&state, (size(&classes[0]) as usize, &[chance]), start, budget)?;
    }

    let mut walk = Walk {
        questions,
        answers: Joint::new(answer_count),
        answer_count,
        stay_final: questions.stay_final() && rest.is_none(),
        rest,
        slots,
        step_cost: questions.cost() + 4 * classes.len(),
        counts: questions.face_counts(),
        after: vec![0; width],
        left: vec![0; classes.len()],
        choices: vec![0..=0; classes.len()],
        shown: vec![0; classes.len()],
        classes,
    };
    for face in faces(&walk.classes, questions.end) {
        for (place, class) in walk.classes.iter_mut().enumerate() {
            while let Some((_, more)) = class.arrivals.pop_if(|next| next.0 == face.value) {
                states = with_more_dice(
                    &states,
                    (class, more),
                    place.checked_sub(1).map(|other| slots + other),
                    budget,
                )?;
            }
        }
        walk.classes.iter_mut().try_for_each(|class| class.reach(face.value, budget))?;
        let mut next = States::new(width);
        states.iter().try_for_each(|(state, weights)| walk.pass(face, state, weights, &mut next, budget))?;
        states = next;
    }
    for (state, none_left) in states.iter() {
        walk.after.copy_from_slice(state);
        if let Some(rest) = &mut walk.rest {
            rest.show(questions, &mut walk.after, None, &mut walk.counts, budget)?;
        }
        walk.answer(none_left.weights[0], budget)?;
    }
    Ok(walk.answers)
}

/// The dice that are left of `class` are in this slot of a state, unless it is the largest.
fn with_more_dice(
    states: &States,
    (class, more): (&Class, usize),
    slot: Option<usize>,
    budget: &mut Budget,
) -> Budgeted<States> {
    let mut next = States::new(states.width());
    for (state, ByDiceLeft { fewest, weights }) in states.iter() {
        if let Some(slot) = slot {
            let (mut state, factor) = (state.to_vec(), class.factor_of_arrival(state[slot] as usize, more));
            state[slot] += more as i64;
            next.add(&state, (*fewest, weights), factor, budget)?;
        } else {
            let weights =
                (*fewest..).zip(weights).map(|(left, &weight)| weight * class.factor_of_arrival(left, more));
            next.add(state, (fewest + more, &Vec::from_iter(weights)), Chance::ONE, budget)?;
        }
    }
    Ok(next)
}

/// Every face that any class has, from `end`.
fn faces(classes: &[Class], end: End) -> impl Iterator<Item = Face> + use<> {
    let lead = if end == End::Top { 1 } else { -1 };
    let mut values: Vec<i64> = classes.iter().flat_map(Class::faces).collect();
    values.sort_by_key(|value| -lead * value);
    values.dedup();
    values.into_iter().scan(None, move |last, value| {
        Some(Face { value, follows: last.replace(value) == Some(value + lead), lead })
    })
}

impl Walk<'_, '_> {
    /// Takes one state past a face in every way, counting through the dice that show it as an odometer does.
    fn pass(
        &mut self,
        face: Face,
        state: &[i64],
        largest: &ByDiceLeft,
        next: &mut States,
        budget: &mut Budget,
    ) -> Budgeted<()> {
        let others = state[self.slots..].iter().map(|&left| (left as usize, left as usize));
        for (place, (fewest, most)) in
            [(largest.fewest, largest.most())].into_iter().chain(others).enumerate()
        {
            let class = &self.classes[place];
            self.left[place] = most;
            self.shown[place] = if class.is_at_end() { fewest } else { 0 };
            self.choices[place] = self.shown[place]..=most.min(class.here.len() - 1);
            // An urn may have too few dice left.
            if self.choices[place].is_empty() {
                return Ok(());
            }
        }
        loop {
            budget.spend(self.step_cost)?;
            let lumped = if self.show(face, state, budget)? {
                self.finish(largest, budget)?
            } else {
                self.go_on(largest, next, budget)?;
                0
            };
            let can_rise = |place: &usize| self.shown[*place] < *self.choices[*place].end();
            let Some(rising) = (lumped..self.classes.len()).find(can_rise) else { return Ok(()) };
            self.shown[rising] += 1;
            (0..rising).for_each(|place| self.shown[place] = *self.choices[place].start());
        }
    }

    /// Works out the state after the face, and says whether its answers are final.
    #[inline]
    fn show(&mut self, face: Face, before: &[i64], budget: &mut Budget) -> Budgeted<bool> {
        self.after.copy_from_slice(before);
        self.counts.shown.fill(0);
        self.counts.full.fill(true);
        for (place, class) in self.classes.iter().enumerate() {
            self.counts.shown[class.source] += self.shown[place] as i64;
            self.counts.full[class.source] &=
                self.shown[place] == self.left[place] && class.arrivals.is_empty();
            if place > 0 {
                self.after[self.slots + place - 1] -= self.shown[place] as i64;
            }
        }
        match &mut self.rest {
            Some(rest) => rest.show(self.questions, &mut self.after, Some(face), &mut self.counts, budget),
            None => Ok(self.questions.show(&mut self.after, face, &mut self.counts)),
        }
    }

    /// Those of the state in hand, which are final.
    #[inline]
    fn answer(&mut self, chance: Chance, budget: &mut Budget) -> Budgeted<()> {
        match &self.rest {
            Some(rest) => self.answers.add(
                &Combination::from_iter(rest.values(self.after[self.slots - 1])),
                chance,
                budget,
            ),
            None => self.answers.add(&self.after[..self.answer_count], chance, budget),
        }
    }

    #[inline]
    fn go_on(&self, largest: &ByDiceLeft, next: &mut States, budget: &mut Budget) -> Budgeted<()> {
        let factor = (self.classes.iter().zip(&self.shown))
            .fold(Chance::ONE, |all, (class, &shown)| all * class.here[shown]);
        let enough = &largest.weights[self.shown[0].saturating_sub(largest.fewest)..];
        let weights = if self.classes[0].is_at_end() { &enough[..1] } else { enough };
        next.add(&self.after, (largest.fewest.saturating_sub(self.shown[0]), weights), factor, budget)
    }

    /// Adds the answers with the chance of all that may follow. Where more dice on this face would change
    /// nothing, those ways are lumped in as far as the odometer has just carried. Gives that many classes.
    fn finish(&mut self, largest: &ByDiceLeft, budget: &mut Budget) -> Budgeted<usize> {
        let last = self.classes.len() - 1;
        let carried =
            (0..last).find(|&place| self.shown[place] > *self.choices[place].start()).unwrap_or(last);
        let lumped = if self.stay_final { carried + 1 } else { 0 };
        let mut operations = 0;
        let mut rest = |place: usize, left: usize| {
            let (weight, terms) = self.classes[place].rest(left, self.shown[place], place < lumped);
            operations += 2 + terms.saturating_sub(1);
            weight
        };
        let by_left = (largest.fewest..).zip(&largest.weights);
        let chance = by_left.fold(Chance::ZERO, |sum, (left, &weight)| sum + weight * rest(0, left));
        let chance = (1..=last).fold(chance, |chance, place| chance * rest(place, self.left[place]));
        budget.spend(operations)?;
        self.answer(chance, budget)?;
        Ok(lumped)
    }
}
