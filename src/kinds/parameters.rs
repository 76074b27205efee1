//! Names that stand for constants in a run's expressions. Lists of values make a sweep.

use std::collections::HashSet;

use crate::keys::{Fault, Faults, Integer, Key, List, Named};
use crate::language::{Parameter, check_name};
use crate::phrases::grouped;

/// The most runs that the lists of a plan or a command may make.
const MAX_RUNS: u128 = 1_000;
/// The most characters of expressions in all those runs, as each is read anew.
const MAX_CHARACTERS: u128 = 2_000_000;

pub(crate) type ParametersKey = Key<Named<List<Integer>>>;

/// Each name with its values, in the order written.
#[derive(Debug, Clone, Default)]
pub(crate) struct Parameters(Vec<(String, Vec<i64>)>);

/// One value for each parameter.
pub(crate) struct Combination {
    pub values: Vec<(String, Parameter)>,
    /// Such as `bonus=3`, for those that have several values. Empty where none has.
    pub setting: String,
}

/// What the sweeps so far have taken of their limits.
#[derive(Default)]
pub(crate) struct Taken {
    runs: u128,
    characters: u128,
}

impl Parameters {
    /// `None` once the faults have been noted.
    pub fn of(key: &ParametersKey, faults: &Faults) -> Option<Self> {
        let (mut parameters, mut is_sound) = (Self::default(), !key.is_bad);
        for (name, values) in key.value.iter().flat_map(|named| &named.0) {
            let added =
                parameters.add(name.get_ref(), values.get_ref().iter().map(|value| value.0).collect());
            is_sound &= faults.note(added.map_err(|why| Fault::new(name.span(), why))).is_some();
        }
        is_sound.then_some(parameters)
    }

    pub fn add(&mut self, name: &str, values: Vec<i64>) -> Result<(), String> {
        const MAX_NAMES: usize = 100;
        check_name(name)?;
        let mut seen = HashSet::new();
        if self.0.len() == MAX_NAMES {
            Err(format!("the limit is {MAX_NAMES} parameters"))
        } else if self.names().any(|known| known.eq_ignore_ascii_case(name)) {
            Err(format!("the parameter `{name}` is given twice"))
        } else if let Some(value) = values.iter().find(|&value| !seen.insert(value)) {
            Err(format!("the value {value} of `{name}` is listed twice"))
        } else {
            self.0.push((name.to_owned(), values));
            Ok(())
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// The combination of every first value.
    pub fn first(&self) -> Combination {
        self.combination(0)
    }

    /// Every combination of those that `is_used` by texts of so many `characters`, the last changing fastest.
    pub fn combinations(
        &self,
        is_used: impl Fn(&str) -> bool,
        characters: usize,
        taken: &mut Taken,
    ) -> Result<Vec<Combination>, String> {
        let used = Self(self.0.iter().filter(|(name, _)| is_used(name)).cloned().collect());
        let count =
            used.0.iter().fold(1, |count: u64, (_, values)| count.saturating_mul(values.len() as u64));
        if count > 1 {
            taken.runs += u128::from(count);
            taken.characters += u128::from(count) * characters as u128;
        }
        if count > 1 && taken.runs > MAX_RUNS {
            Err(format!("the limit is {} runs from lists of parameters", grouped(MAX_RUNS)))
        } else if count > 1 && taken.characters > MAX_CHARACTERS {
            Err(format!(
                "the limit is {} characters in all runs from lists of parameters",
                grouped(MAX_CHARACTERS)
            ))
        } else {
            Ok((0..count as usize).map(|place| used.combination(place)).collect())
        }
    }

    fn combination(&self, mut place: usize) -> Combination {
        let (mut values, mut settings) = (Vec::new(), Vec::new());
        for (name, list) in self.0.iter().rev() {
            let value = list[place % list.len()];
            place /= list.len();
            values.insert(0, (name.clone(), Parameter::Whole(value)));
            if list.len() > 1 {
                settings.insert(0, format!("{name}={value}"));
            }
        }
        Combination { values, setting: settings.join(", ") }
    }
}

/// Warns of each parameter that `is_used` denies.
pub(crate) fn warn_of_unused(key: &ParametersKey, is_used: impl Fn(&str) -> bool, faults: &Faults) {
    for (name, _) in key.value.iter().flat_map(|named| &named.0).filter(|(name, _)| !is_used(name.get_ref()))
    {
        faults.warn(Fault::new(name.span(), format!("nothing uses the parameter `{name}`")));
    }
}

/// A run's name, or a message that holds for one combination: `attack (bonus=3)`.
pub(crate) fn with_setting(text: &str, setting: &str) -> String {
    if setting.is_empty() { text.to_owned() } else { format!("{text} ({setting})") }
}
