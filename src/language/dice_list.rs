//! The list of dice that the stream draws for a text, and how a roll of them is shown.

use std::collections::BTreeMap;
use std::fmt;
use std::iter::repeat_n;

use super::tree::{
    Binding, Dice, Explosion, Face, Number, NumberForm, Part, Pool, PoolForm, Question, Test, holds,
};
use super::words::MOST_SPELLED_FACES;
use super::{Faces, Keep, Labels, Used};
use crate::outcome::OutcomeType;
use crate::real::Sampler;
use crate::stream::{Further, VARYING};
use crate::wheel::Wheel;

/// In the order of their places.
pub(crate) struct DiceList<'a>(Vec<Entry<'a>>);

#[derive(Clone, Copy)]
enum Entry<'a> {
    /// With the test that counts its dice, if one does.
    Group(&'a Dice, Option<&'a Test>),
    /// The same for dice whose sides vary.
    Varying(&'a Dice, Option<&'a Test>),
    Spin(Wheel),
    /// Up to so many dice, from a pool of at most so many.
    Draw {
        cap: usize,
        size: usize,
        face: Face,
    },
    Chance,
    /// With the most values that it can have.
    Sample(Sampler, u64),
}

/// How a place goes on from the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sequel {
    None,
    /// Another die of the same group.
    Rolled,
    /// Another die from the same pool.
    Drawn,
}

/// What a place gave, in a trace.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Cell {
    Number(i64),
    /// A numerator and a denominator.
    Decimal(i64, i64),
    /// A key.
    Real(i64),
    Text(String),
}

impl Entry<'_> {
    fn places(self) -> usize {
        match self {
            Self::Group(dice, _) | Self::Varying(dice, _) => dice.count as usize * dice.places_per_die(),
            Self::Draw { cap, .. } => cap,
            Self::Spin(_) | Self::Chance => 1,
            Self::Sample(..) => 2,
        }
    }

    /// The rolls of each die that it had, where its places start at `first`.
    fn dice(self, first: usize, used: &Used) -> Vec<Vec<i64>> {
        let stride = if let Self::Group(dice, _) = self { dice.places_per_die() } else { 1 };
        let places = first..first + self.places();
        let own = places.clone().filter_map(|place| Some((place, Further::default(), used.faces[place]?)));
        let mut dice = BTreeMap::<_, Vec<i64>>::new();
        for (place, further, face) in
            own.chain(used.further.iter().copied().filter(|draw| places.contains(&draw.0)))
        {
            dice.entry((further.lap, (place - first) / stride)).or_default().push(face);
        }
        dice.into_values().collect()
    }

    /// Whether its places are alike, so that swapping their dice only changes the order of a pool.
    fn is_exchangeable(self) -> bool {
        match self {
            Self::Group(dice, _) | Self::Varying(dice, _) => dice.places_per_die() == 1,
            Self::Sample(..) => false,
            _ => true,
        }
    }
}

impl<'a> DiceList<'a> {
    pub fn of(bindings: &'a [Binding]) -> Self {
        Self::of_parts(bindings.iter().map(|binding| binding.value.part()))
    }

    pub fn of_parts(parts: impl IntoIterator<Item = Part<'a>>) -> Self {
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
            Part::Pool(Pool { form: PoolForm::Varying { dice, .. }, .. }) => {
                self.0.push(Entry::Varying(dice, counted_by))
            }
            Part::Pool(Pool { form: PoolForm::Draw { pool, cap, face, .. }, .. }) => {
                self.0.push(Entry::Draw { cap: *cap, size: *pool.sizes.end(), face: *face });
            }
            Part::Number(Number { form: NumberForm::Chance(..), .. }) => self.0.push(Entry::Chance),
            Part::Number(Number { form: NumberForm::Sample(sampler, _), bounds, .. }) => {
                self.0.push(Entry::Sample(*sampler, bounds.end().abs_diff(*bounds.start()) + 1))
            }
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
            Entry::Varying(..) | Entry::Draw { .. } | Entry::Chance | Entry::Sample(..) => VARYING,
        };
        self.places().map(sides).collect()
    }

    /// For each place, how it goes on from the one before, where the order of pools makes no difference.
    pub fn sequels(&self) -> Vec<Sequel> {
        let of_entry = |&entry: &Entry<'a>| {
            (0..entry.places()).map(move |place| match entry {
                _ if place == 0 || !entry.is_exchangeable() => Sequel::None,
                Entry::Draw { .. } => Sequel::Drawn,
                _ => Sequel::Rolled,
            })
        };
        self.0.iter().flat_map(of_entry).collect()
    }

    /// There are no more ways for the dice to fall. It saturates.
    pub fn cases(&self, needs_order: bool) -> u64 {
        let mut cases = 1.0;
        for &entry in &self.0 {
            if let Entry::Group(dice, _) | Entry::Varying(dice, _) = entry {
                let most = dice.rolled_count.as_ref().map_or(0, |rolled| *rolled.bounds.end());
                if most > dice.count.into() {
                    return u64::MAX;
                } else if dice.explodes_without_limit() {
                    cases *= libm::pow(cases_of_exploding(dice), dice.count.into());
                    continue;
                }
            }
            for earlier in (0..entry.places()).map(|place| place as f64) {
                let is_sorted = !needs_order && entry.is_exchangeable();
                let sides = match entry {
                    Entry::Group(dice, _) | Entry::Varying(dice, _) => {
                        f64::from(dice.faces.sides()) + if is_sorted { earlier } else { 0.0 }
                    }
                    Entry::Draw { size, .. } if size as f64 <= earlier => continue,
                    Entry::Draw { size, .. } => size as f64 - earlier,
                    Entry::Spin(wheel) => wheel.pocket_count().into(),
                    Entry::Chance => 2.0,
                    Entry::Sample(sampler, _) if sampler.is_continuous() => return u64::MAX,
                    Entry::Sample(_, values) => {
                        if earlier == 0.0 {
                            values as f64
                        } else {
                            1.0
                        }
                    }
                };
                cases *= if is_sorted { sides / (earlier + 1.0) } else { sides };
            }
        }
        cases as u64
    }

    /// The most extra rolls of a die, where any dice explode and have a cap.
    pub fn explode_depth(&self) -> Option<u32> {
        self.0.iter().find_map(|entry| match entry {
            Entry::Group(dice, _) => dice.explosion.as_ref()?.depth,
            _ => None,
        })
    }

    pub fn explodes_without_limit(&self) -> bool {
        self.0.iter().any(|entry| matches!(entry, Entry::Group(dice, _) if dice.explodes_without_limit()))
    }

    pub fn draws_from(&self, is_wanted: impl Fn(Sampler) -> bool) -> bool {
        self.0.iter().any(|entry| matches!(entry, &Entry::Sample(sampler, _) if is_wanted(sampler)))
    }

    pub fn is_continuous(&self) -> bool {
        self.draws_from(Sampler::is_continuous)
    }

    /// Whether it can give values further out than theory follows.
    pub fn is_endless(&self) -> bool {
        self.explodes_without_limit() || self.draws_from(|sampler| sampler == Sampler::Poisson)
    }

    pub fn wheel(&self) -> Option<Wheel> {
        self.0.iter().find_map(|entry| if let Entry::Spin(wheel) = entry { Some(*wheel) } else { None })
    }

    /// One for each draw, and one for all further draws where there can be any.
    pub fn trace_headings(&self) -> Vec<String> {
        self.without_second_words(self.headings_of_places())
    }

    /// A named distribution takes two places, and gives one value.
    fn without_second_words<T>(&self, of_places: impl IntoIterator<Item = T>) -> Vec<T> {
        let is_second = |entry: Entry<'a>| {
            (0..entry.places()).map(move |place| place == 1 && matches!(entry, Entry::Sample(..)))
        };
        let are_second = self.0.iter().flat_map(|&entry| is_second(entry)).chain([false]);
        of_places
            .into_iter()
            .zip(are_second)
            .filter_map(|(own, is_second)| (!is_second).then_some(own))
            .collect()
    }

    fn headings_of_places(&self) -> Vec<String> {
        let (mut headings, mut die, mut counts) = (Vec::new(), 0, [0; 8]);
        for entry in &self.0 {
            let (kind, word) = match entry {
                Entry::Draw { .. } => (0, "draw"),
                Entry::Chance => (1, "chance"),
                &Entry::Sample(sampler, _) => {
                    counts[3 + sampler as usize] += 1;
                    headings
                        .extend(repeat_n(format!("{}_{}", sampler.name(), counts[3 + sampler as usize]), 2));
                    continue;
                }
                _ => (2, "spin"),
            };
            let (Entry::Group(dice, _) | Entry::Varying(dice, _)) = entry else {
                for _ in 0..entry.places() {
                    counts[kind] += 1;
                    headings.push(format!("{word}_{}", counts[kind]));
                }
                continue;
            };
            for _ in 0..dice.count {
                die += 1;
                headings.push(format!("die_{die}"));
                headings.extend(dice.reroll_once.iter().map(|_| format!("die_{die}_reroll")));
                let depth = dice.explosion.as_ref().map_or(0, |explosion| explosion.places());
                headings.extend((1..=depth).map(|extra| format!("die_{die}_extra_{extra}")));
            }
        }
        headings.extend(self.explodes_without_limit().then(|| "further".to_owned()));
        headings
    }

    /// The face at each place that was `used`, and then the further draws: `die_1_extra_4=6 lap_2_die_3=1`.
    pub fn trace_cells(&self, used: &Used, labels: &Labels) -> Vec<Option<Cell>> {
        let cell = |entry, number| match entry {
            Entry::Group(&Dice { face, .. }, _) | Entry::Draw { face, .. } => Cell::of(face, number, labels),
            Entry::Sample(sampler, _) if sampler.is_continuous() => Cell::Real(number),
            _ => Cell::Number(number),
        };
        let further = || {
            let (headings, entries) = (self.headings_of_places(), Vec::from_iter(self.places()));
            let named = used.further.iter().map(|&(place, Further { lap, extra }, number)| {
                let lap = if lap > 0 { format!("lap_{}_", lap + 1) } else { String::new() };
                let name = match headings[place].rsplit_once('_').filter(|_| extra > 0) {
                    Some((die, _)) => format!("{die}_{}", Explosion::places_at(None) + extra),
                    None => headings[place].clone(),
                };
                format!("{lap}{name}={}", cell(entries[place], number))
            });
            Cell::Text(Vec::from_iter(named).join(" "))
        };
        let cells =
            self.places().zip(&used.faces).map(|(entry, number)| number.map(|number| cell(entry, number)));
        self.without_second_words(
            cells.chain(self.explodes_without_limit().then(|| (!used.further.is_empty()).then(further))),
        )
    }

    /// The dice of each group or spin that were rolled, and what became of them: `d6=6+2(exploded)`.
    pub(super) fn shown(&self, used: &Used, labels: &Labels) -> Vec<Vec<ShownDie>> {
        let (mut end, plain) =
            (0, |name: &str, face| ShownDie { name: name.to_owned(), face, marks: Vec::new(), adds: None });
        let show = |&entry: &Entry| {
            end += entry.places();
            let dice = entry.dice(end - entry.places(), used);
            let own = &dice[..];
            match (entry, own) {
                (
                    Entry::Group(&Dice { face: face @ (Face::Label | Face::Decimal(_)), .. }, _)
                    | Entry::Draw { face, .. },
                    _,
                ) => own.iter().flatten().map(|&die| plain("", labels.show(face, die))).collect(),
                (Entry::Group(dice, test), _) => shown_group(dice, test, own, None),
                (Entry::Varying(dice, test), _) => shown_group(dice, test, own, Some("die")),
                (Entry::Sample(sampler, _), _) => {
                    let face = if sampler.is_continuous() { Face::Real } else { Face::Number };
                    own.iter()
                        .flatten()
                        .map(|&value| plain(sampler.name(), labels.show(face, value)))
                        .collect()
                }
                (Entry::Chance, _) => own
                    .iter()
                    .flatten()
                    .map(|&answer| plain("chance", OutcomeType::YesOrNo.show(answer)))
                    .collect(),
                (Entry::Spin(_), [pocket]) if *pocket == [-1] => vec![plain("spin", "00".to_owned())],
                (Entry::Spin(_), _) => {
                    own.iter().flatten().map(|pocket| plain("spin", pocket.to_string())).collect()
                }
            }
        };
        self.0.iter().map(show).collect()
    }
}

/// Of one die, as far as theory follows it.
fn cases_of_exploding(dice: &Dice) -> f64 {
    let (sides, rolls) = (f64::from(dice.faces.sides()), dice.extra_rolls(1) as f64 + 1.0);
    let first_rolls = if dice.reroll_once.is_some() { sides * sides } else { sides };
    first_rolls * rolls * libm::pow((sides * dice.chance_of_exploding()).round(), rolls)
}

const DROPPED: &str = "dropped";

/// A die that was rolled. It displays as `d6=6+2(exploded)`.
#[derive(Debug, Clone)]
pub(crate) struct ShownDie {
    /// Empty for a card or a label, which is shown as itself.
    pub name: String,
    pub face: String,
    /// What became of it.
    pub marks: Vec<String>,
    /// To the total of its group. None where that isn't a sum.
    #[cfg_attr(not(feature = "screen"), expect(dead_code))]
    pub adds: Option<i64>,
}

impl ShownDie {
    #[cfg(feature = "screen")]
    pub fn is_dropped(&self) -> bool {
        self.marks.iter().any(|mark| mark == DROPPED)
    }
}

impl fmt::Display for ShownDie {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.name, if self.name.is_empty() { "" } else { "=" }, self.face)?;
        if self.marks.is_empty() { Ok(()) } else { write!(f, "({})", self.marks.join(",")) }
    }
}

/// A member of a group's pool.
struct Member {
    rolls: Vec<i64>,
    marks: Vec<String>,
}

fn shown_group(dice: &Dice, test: Option<&Test>, rolls: &[Vec<i64>], name: Option<&str>) -> Vec<ShownDie> {
    let mut pool = Vec::from_iter(rolls.iter().flat_map(|rolls| members(dice, rolls.clone())));
    let total = |die: &Member| die.rolls.iter().sum::<i64>();
    let kept = dice.kept(pool.len());
    let mut best_first = Vec::from_iter(&mut pool);
    best_first.sort_by_key(|die| if let Keep::Highest(_) = dice.keep { -total(die) } else { total(die) });
    for (rank, die) in best_first.into_iter().enumerate() {
        if rank >= kept {
            die.marks.push(DROPPED.to_owned());
        } else if test.is_some_and(|test| test.verdict(&(total(die)..=total(die)).into()) == Some(true)) {
            die.marks.push("success".to_owned());
        }
    }

    let name = match (name, &dice.faces) {
        (Some(name), _) => name.to_owned(),
        (_, Faces::Listed(faces)) if faces.len() > MOST_SPELLED_FACES => "d{...}".to_owned(),
        (_, faces) => faces.to_string(),
    };
    let show = |Member { rolls, marks }| {
        let is_kept = marks.iter().all(|mark| mark != DROPPED);
        let adds = test.is_none().then(|| if is_kept { rolls.iter().sum() } else { 0 });
        let extras: String = rolls[1..].iter().map(|face| format!("{face:+}")).collect();
        ShownDie { name: name.clone(), face: format!("{}{extras}", rolls[0]), marks, adds }
    };
    pool.into_iter().map(show).collect()
}

/// What the rolls of one die bring to the pool.
fn members(dice: &Dice, mut rolls: Vec<i64>) -> Vec<Member> {
    let first = rolls[0];
    let is_replaced = dice.reroll_once.as_ref().is_some_and(|replaced| holds(replaced, first));
    let mut marks = Vec::from_iter(is_replaced.then(|| format!("was {}", rolls.remove(0))));
    let joins_pool = dice.explosion.as_ref().is_some_and(|explosion| explosion.joins_pool);
    let extras = if joins_pool { rolls.split_off(1) } else { Vec::new() };
    marks.extend((rolls.len() > 1).then(|| "exploded".to_owned()));
    let extras = extras.into_iter().map(|face| Member { rolls: vec![face], marks: vec!["extra".to_owned()] });
    [Member { rolls, marks }].into_iter().chain(extras).collect()
}

impl Cell {
    pub fn of(face: Face, number: i64, labels: &Labels) -> Self {
        match face {
            Face::Number => Self::Number(number),
            Face::Decimal(denominator) => Self::Decimal(number, denominator),
            Face::Real => Self::Real(number),
            Face::Card | Face::Label => Self::Text(labels.show(face, number)),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Decimal(number, denominator) => {
                OutcomeType::Decimal { denominator: *denominator }.show(*number).fmt(f)
            }
            Self::Real(key) => OutcomeType::Real.show(*key).fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
