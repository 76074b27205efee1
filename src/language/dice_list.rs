//! The list of dice that the stream draws for a text, and how a roll of them is shown.

use std::iter::repeat_n;

use super::spelling::MOST_SPELLED_FACES;
use super::tree::{Binding, Dice, Number, NumberForm, Part, Pool, PoolForm, Question, Test, holds};
use super::{Faces, Keep};
use crate::wheel::Wheel;

/// In the order of their places.
pub(crate) struct DiceList<'a>(Vec<Entry<'a>>);

#[derive(Clone, Copy)]
enum Entry<'a> {
    /// With the test that counts its dice, if one does.
    Group(&'a Dice, Option<&'a Test>),
    Spin(Wheel),
}

impl Entry<'_> {
    fn places(self) -> usize {
        match self {
            Self::Group(dice, _) => dice.count as usize * dice.places_per_die(),
            Self::Spin(_) => 1,
        }
    }
}

impl<'a> DiceList<'a> {
    pub fn of(bindings: &'a [Binding]) -> Self {
        Self::of_parts(bindings.iter().map(|binding| binding.value.part()))
    }

    pub(super) fn of_parts(parts: impl IntoIterator<Item = Part<'a>>) -> Self {
        let mut list = Self(Vec::new());
        parts.into_iter().for_each(|part| list.add(part, None));
        list
    }

    fn add(&mut self, part: Part<'a>, counted_by: Option<&'a Test>) {
        let test = match part {
            Part::Number(Number { form: NumberForm::Of(_, Question::Count(test)), .. }) => Some(test),
            _ => None,
        };
        for inner in part.parts().into_iter().filter(|inner| inner.places() > 0) {
            (0..part.repeats()).for_each(|_| self.add(inner, test));
        }
        match part {
            Part::Pool(Pool { form: PoolForm::Dice(dice), .. }) => {
                self.0.push(Entry::Group(dice, counted_by))
            }
            Part::Number(Number { form: NumberForm::Spin(wheel), .. }) => self.0.push(Entry::Spin(*wheel)),
            _ => {}
        }
    }

    /// The entry of each place.
    fn places(&self) -> impl Iterator<Item = Entry<'a>> {
        self.0.iter().flat_map(|&entry| repeat_n(entry, entry.places()))
    }

    pub fn sides(&self) -> Vec<u32> {
        let sides = |entry| match entry {
            Entry::Group(dice, _) => dice.faces.sides(),
            Entry::Spin(wheel) => wheel.pocket_count(),
        };
        self.places().map(sides).collect()
    }

    /// The draws of each way that the dice can fall, the first place changing fastest. None where
    /// there are more than `most`.
    pub fn every_roll(&self, most: usize) -> Option<impl ExactSizeIterator<Item = Vec<u32>> + use<>> {
        let sides = self.sides();
        let count = sides.iter().try_fold(1, |count: usize, &sides| count.checked_mul(sides as usize));
        let draws = move |mut number: usize| {
            let draw = |&sides: &u32| {
                let draw = number % sides as usize;
                number /= sides as usize;
                draw as u32
            };
            sides.iter().map(draw).collect()
        };
        count.filter(|&count| count <= most).map(|count| (0..count).map(draws))
    }

    /// The most extra rolls of a die, where any dice explode.
    pub fn explode_depth(&self) -> Option<u32> {
        self.0.iter().find_map(|entry| match entry {
            Entry::Group(dice, _) => Some(dice.explosion.as_ref()?.depth),
            Entry::Spin(_) => None,
        })
    }

    pub fn wheel(&self) -> Option<Wheel> {
        self.0.iter().find_map(|entry| if let Entry::Spin(wheel) = entry { Some(*wheel) } else { None })
    }

    /// One for each place.
    pub fn trace_headings(&self) -> Vec<String> {
        let (mut headings, mut die, mut spin) = (Vec::new(), 0, 0);
        for entry in &self.0 {
            let Entry::Group(dice, _) = entry else {
                spin += 1;
                headings.push(format!("spin_{spin}"));
                continue;
            };
            for _ in 0..dice.count {
                die += 1;
                headings.push(format!("die_{die}"));
                headings.extend(dice.reroll_once.iter().map(|_| format!("die_{die}_reroll")));
                let depth = dice.explosion.as_ref().map_or(0, |explosion| explosion.depth);
                headings.extend((1..=depth).map(|extra| format!("die_{die}_extra_{extra}")));
            }
        }
        headings
    }

    /// The face at each place that was `used`.
    pub fn trace_cells(&self, _: &[u32], used: &[Option<i64>]) -> Vec<Option<i64>> {
        used.to_vec()
    }

    /// The dice of each group or spin that were rolled, and what became of them: `d6=6+2(exploded)`.
    pub(super) fn shown(&self, mut cells: &[Option<i64>]) -> Vec<Vec<String>> {
        let show = |&entry: &Entry| {
            let own;
            (own, cells) = cells.split_at(entry.places());
            match (entry, own) {
                (Entry::Group(dice, test), _) => shown_group(dice, test, own),
                (Entry::Spin(_), [Some(-1)]) => vec!["spin=00".to_owned()],
                (Entry::Spin(_), _) => own.iter().flatten().map(|pocket| format!("spin={pocket}")).collect(),
            }
        };
        self.0.iter().map(show).collect()
    }
}

/// A member of a group's pool.
struct ShownDie {
    rolls: Vec<i64>,
    marks: Vec<String>,
}

fn shown_group(dice: &Dice, test: Option<&Test>, cells: &[Option<i64>]) -> Vec<String> {
    let mut pool = Vec::from_iter(cells.chunks(dice.places_per_die()).flat_map(|cells| members(dice, cells)));
    let total = |die: &ShownDie| die.rolls.iter().sum::<i64>();
    let kept = dice.kept(pool.len());
    let mut best_first = Vec::from_iter(&mut pool);
    best_first.sort_by_key(|die| if let Keep::Highest(_) = dice.keep { -total(die) } else { total(die) });
    for (rank, die) in best_first.into_iter().enumerate() {
        if rank >= kept {
            die.marks.push("dropped".to_owned());
        } else if test.is_some_and(|test| test.verdict(&(total(die)..=total(die))) == Some(true)) {
            die.marks.push("success".to_owned());
        }
    }

    let name = match &dice.faces {
        Faces::Listed(faces) if faces.len() > MOST_SPELLED_FACES => "d{...}".to_owned(),
        faces => faces.to_string(),
    };
    let show = |ShownDie { rolls, marks }| {
        let extras: String = rolls[1..].iter().map(|face| format!("{face:+}")).collect();
        let marks = if marks.is_empty() { String::new() } else { format!("({})", marks.join(",")) };
        format!("{name}={}{extras}{marks}", rolls[0])
    };
    pool.into_iter().map(show).collect()
}

/// What the places of one die bring to the pool.
fn members(dice: &Dice, cells: &[Option<i64>]) -> Vec<ShownDie> {
    let mut rolls = Vec::from_iter(cells.iter().flatten().copied());
    let Some(&first) = rolls.first() else { return Vec::new() };
    let is_replaced = dice.reroll_once.as_ref().is_some_and(|replaced| holds(replaced, first));
    let mut marks = Vec::from_iter(is_replaced.then(|| format!("was {}", rolls.remove(0))));
    let joins_pool = dice.explosion.as_ref().is_some_and(|explosion| explosion.joins_pool);
    let extras = if joins_pool { rolls.split_off(1) } else { Vec::new() };
    marks.extend((rolls.len() > 1).then(|| "exploded".to_owned()));
    let extras =
        extras.into_iter().map(|face| ShownDie { rolls: vec![face], marks: vec!["extra".to_owned()] });
    [ShownDie { rolls, marks }].into_iter().chain(extras).collect()
}
