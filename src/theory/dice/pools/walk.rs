//! Goes through the faces from one end, and at each through how many of the dice that are left show it.
//! Rolls that have come to the same state are one from then on.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::accumulator::Face;
use super::class::Class;
use super::questions::{FaceCounts, Questions};
use super::states::{ByDiceLeft, States};
use crate::budget::{Budget, Budgeted};
use crate::theory::Chance;
use crate::theory::dice::joint::Joint;
use crate::theory::dice::terms::End;

/// A state is that of the questions, and then the dice left of each class but the first.
struct Walk<'a> {
    questions: &'a Questions,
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
pub(super) fn walk(
    questions: &Questions,
    mut classes: Vec<Class>,
    sizes: &Joint,
    budget: &mut Budget,
) -> Budgeted<Joint> {
    classes.sort_by_key(|class| Reverse(class.most_dice));
    let (width, answer_count) = (questions.slots + classes.len() - 1, questions.caps().len());
    let mut states = States::new(width);
    for (sizes, chance) in sizes.rows() {
        let size = |class: &Class| sizes[class.column];
        let state = Vec::from_iter(vec![0; questions.slots].into_iter().chain(classes[1..].iter().map(size)));
        let start =
            classes.iter().fold(Chance::ONE, |start, class| start * class.start(size(class) as usize));
        states.add(&state, (size(&classes[0]) as usize, &[chance]), start, budget)?;
    }

    let mut walk = Walk {
        questions,
        answers: Joint::new(answer_count),
        answer_count,
        stay_final: questions.stay_final(),
        step_cost: questions.cost() + 4 * classes.len(),
        counts: questions.face_counts(),
        after: vec![0; width],
        left: vec![0; classes.len()],
        choices: vec![0..=0; classes.len()],
        shown: vec![0; classes.len()],
        classes,
    };
    for face in faces(&walk.classes, questions.end) {
        walk.classes.iter_mut().try_for_each(|class| class.reach(face.value, budget))?;
        let mut next = States::new(width);
        states.iter().try_for_each(|(state, weights)| walk.pass(face, state, weights, &mut next, budget))?;
        states = next;
    }
    for (state, none_left) in states.iter() {
        walk.answers.add(&state[..answer_count], none_left.weights[0], budget)?;
    }
    Ok(walk.answers)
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

impl Walk<'_> {
    /// Takes one state past a face in every way, counting through the dice that show it as an odometer does.
    fn pass(
        &mut self,
        face: Face,
        state: &[i64],
        largest: &ByDiceLeft,
        next: &mut States,
        budget: &mut Budget,
    ) -> Budgeted<()> {
        let others = state[self.questions.slots..].iter().map(|&left| (left as usize, left as usize));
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
            let lumped = if self.show(face, state) {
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
    fn show(&mut self, face: Face, before: &[i64]) -> bool {
        self.after.copy_from_slice(before);
        self.counts.shown.fill(0);
        self.counts.full.fill(true);
        for (place, class) in self.classes.iter().enumerate() {
            self.counts.shown[class.source] += self.shown[place] as i64;
            self.counts.full[class.source] &= self.shown[place] == self.left[place];
            if place > 0 {
                self.after[self.questions.slots + place - 1] -= self.shown[place] as i64;
            }
        }
        self.questions.show(&mut self.after, face, &mut self.counts)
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
        self.answers.add(&self.after[..self.answer_count], chance, budget)?;
        Ok(lumped)
    }
}
