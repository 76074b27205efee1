//! One die whose extra rolls each join the pool.

use super::faces::{self, Run};
use crate::budget::{Budget, Budgeted, require};
use crate::language::tree::Dice;
use crate::theory::Chance;
use crate::theory::dice::joint::Joint;
use crate::theory::dice::limits::{MAX_WORDS, following};

/// Faces in ascending order, with their chances.
type Faces = Vec<(i64, Chance)>;

/// A die's first roll, and the extra rolls that follow it.
pub(super) struct Chain {
    /// The extra rolls that are followed, and whether the last ends it whatever it shows.
    depth: usize,
    is_capped: bool,
    /// Of the extra rolls and then, only where a reroll makes it differ, of the first: the faces that
    /// end the chain, and those that explode.
    classes: Vec<Faces>,
}

/// Every list of rolls that one die can give, with its chance.
pub(crate) fn chains(dice: &Dice, budget: &mut Budget) -> Budgeted<Vec<(Vec<i64>, Chance)>> {
    let chain = Chain::of(dice, budget)?;
    let (mut ended, mut going) = (Vec::new(), vec![(Vec::new(), Chance::ONE)]);
    for roll in 0..=chain.depth {
        let [ending, exploding] = chain.classes_of(roll).map(|class| &chain.classes[class]);
        let lists = ended.len() as u64 + going.len() as u64 * (ending.len() + exploding.len()) as u64;
        let words = lists * (roll as u64 + 8);
        require(words <= MAX_WORDS as u64)?;
        budget.spend(4 * words)?;
        let longer = |faces: &Faces| -> Vec<_> {
            let pairs = going.iter().flat_map(|start| faces.iter().map(move |last| (start, last)));
            pairs
                .map(|((rolls, so_far), &(face, chance))| ([rolls, &[face][..]].concat(), *so_far * chance))
                .collect()
        };
        ended.extend(longer(ending));
        going = longer(exploding);
    }
    ended.extend(going.into_iter().filter(|_| chain.is_capped));
    Ok(ended)
}

impl Chain {
    pub fn of(dice: &Dice, budget: &mut Budget) -> Budgeted<Self> {
        let [first, extra] = faces::rolls(dice, budget)?;
        let classes = extra.into_iter().chain(first.into_iter().filter(|_| dice.reroll_once.is_some()));
        let listed = |runs: Vec<Run>| Ok(faces::listed(&runs, budget)?.occurring().collect());
        let (classes, (depth, is_capped)) =
            (classes.map(listed).collect::<Budgeted<_>>()?, following(dice, budget));
        Ok(Self { depth, is_capped, classes })
    }

    /// Those that end the chain and that explode, for a roll counted from 0.
    fn classes_of(&self, roll: usize) -> [usize; 2] {
        if roll == 0 && self.classes.len() > 2 { [2, 3] } else { [0, 1] }
    }

    /// The sum of a row for each of its rolls, which `share` fills in from the roll's class and face.
    pub fn sums(
        &self,
        caps: &[i64],
        mut share: impl FnMut(usize, i64, &mut [i64]),
        budget: &mut Budget,
    ) -> Budgeted<Joint> {
        let mut row = vec![0; caps.len()];
        let mut rest = if self.is_capped { Joint::certain(&row) } else { Joint::new(caps.len()) };
        for roll in (0..=self.depth).rev() {
            let mut shares = [Joint::new(caps.len()), Joint::new(caps.len())];
            for (class, shares) in self.classes_of(roll).into_iter().zip(&mut shares) {
                for &(face, chance) in &self.classes[class] {
                    share(class, face, &mut row);
                    shares.add(&row, chance, budget)?;
                }
            }
            let [mut ending, exploding] = shares;
            ending.add_scaled(&exploding.plus(&rest, caps, budget)?, Chance::ONE, budget)?;
            rest = ending;
        }
        Ok(rest)
    }

    /// The faces of each class, given that a roll is in it, and how many rolls of `count` chains each has.
    pub fn classes(&self, count: usize, budget: &mut Budget) -> Budgeted<(Vec<Faces>, Joint)> {
        let caps = vec![i64::MAX; self.classes.len()];
        let one_in_class = |class, _, row: &mut [i64]| {
            row.fill(0);
            row[class] = 1;
        };
        let of_one = self.sums(&caps, one_in_class, budget)?;
        let none = Joint::certain(&vec![0; caps.len()]);
        let sizes = (0..count).try_fold(none, |sizes, _| sizes.plus(&of_one, &caps, budget))?;
        let given_class = |faces: &Faces| {
            let of_class: Chance = faces.iter().map(|face| face.1).sum();
            faces.iter().map(|&(face, chance)| (face, chance / of_class)).collect()
        };
        Ok((self.classes.iter().map(given_class).collect(), sizes))
    }
}
