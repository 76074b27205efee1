//! Named pools that come with a text, such as measurements.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::limits::{MAX_FACE, MAX_LABEL, MAX_PLACES};
use super::notation::names::check_name;
use super::notation::pieces::{Piece, pieces, quoted};
use super::remark::excerpt;
use super::tree::{Pool, PoolForm};
use super::typed::{Type, Typed};
use super::{Fraction, Labels};
use crate::phrases::grouped;
use crate::real::key;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Datum {
    Whole(i64),
    /// It was written with a point or an exponent.
    Float(f64),
    Label(String),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Data(Vec<(String, Values)>);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Values {
    Numbers(Arc<[i64]>, Type),
    /// In order, and each different one in quotes.
    Labels(Arc<[String]>, Arc<str>),
}

impl Data {
    pub fn add(&mut self, name: &str, values: &[Datum]) -> Result<(), String> {
        check_name(name)?;
        let size = |(_, values): &(_, Values)| match values {
            Values::Numbers(all, _) => all.len(),
            Values::Labels(all, _) => all.len(),
        };
        if self.names().any(|known| known.eq_ignore_ascii_case(name)) {
            return Err(format!("`{name}` is in `data` twice, as letter case doesn't matter in names"));
        } else if values.is_empty() {
            return Err(format!("`{name}` has no values"));
        } else if let [Datum::Label(only)] = values
            && [".csv", ".txt", ".xlsx"].iter().any(|ending| only.ends_with(ending))
        {
            return Err(format!(
                "no file is read, so that the plan can be verified: list the values, as in `{name} = [172.5, 168]`"
            ));
        } else if values
            .iter()
            .all(|value| matches!(value, Datum::Label(label) if Fraction::parse(label.trim()).is_some()))
        {
            return Err(format!("the numbers of `{name}` are text: write them without quotes"));
        } else if self.0.iter().map(size).sum::<usize>() + values.len() > MAX_PLACES {
            return Err(format!("the limit is {} values in all of `data`", grouped(MAX_PLACES)));
        }
        let own = if let Datum::Label(_) = values[0] { labels(values) } else { numbers(values) };
        let blame = |(place, why): (usize, String)| format!("value {} of `{name}` {why}", grouped(place + 1));
        self.0.push((name.to_ascii_lowercase(), own.map_err(blame)?));
        Ok(())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// Texts that hold its labels.
    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter_map(|(_, values)| if let Values::Labels(_, text) = values { Some(&**text) } else { None })
    }

    pub(super) fn pool(&self, name: &str, labels: &Labels) -> Option<Typed<Pool>> {
        Some(match &self.0.iter().find(|(own, _)| own == name)?.1 {
            Values::Numbers(keys, Type::Real) => Typed::new(Pool::of_reals(Arc::clone(keys)), Type::Real),
            Values::Numbers(all, of) => Typed::new(Pool::new(PoolForm::Constant(Arc::clone(all))), *of),
            Values::Labels(all, _) => {
                let numbers =
                    all.iter().map(|label| labels.number(label).expect("they were listed")).collect();
                Typed::new(Pool::new(PoolForm::Constant(numbers)), Type::Label)
            }
        })
    }

    /// Stands for those of its pools that are used, in a stored record. None where there are none.
    pub fn identity(&self, is_used: impl Fn(&str) -> bool) -> Option<(&'static str, String)> {
        let spelled = |(name, values): &(String, Values)| match values {
            Values::Numbers(all, Type::Real) => format!("{name} real {}", joined(all)),
            Values::Numbers(all, Type::Decimal(denominator)) => {
                format!("{name} /{denominator} {}", joined(all))
            }
            Values::Numbers(all, _) => format!("{name} whole {}", joined(all)),
            Values::Labels(all, _) => format!("{name} labels\t{}", all.join("\t")),
        };
        let mut used = Vec::from_iter(self.0.iter().filter(|(name, _)| is_used(name)).map(spelled));
        used.sort();
        (!used.is_empty()).then(|| ("data", hex::encode(&Sha256::digest(used.join("\n"))[..16])))
    }
}

fn joined(numbers: &[i64]) -> String {
    Vec::from_iter(numbers.iter().map(i64::to_string)).join(" ")
}

/// The place of a value, and what is wrong with it.
type Checked<T> = Result<T, (usize, String)>;

fn labels(values: &[Datum]) -> Checked<Values> {
    let label = |(place, value): (usize, &Datum)| match value {
        Datum::Label(label) => {
            let is_fit = label.chars().count() <= MAX_LABEL
                && !label.contains(char::is_control)
                && pieces(&quoted(label)).map(|(piece, _)| piece).eq([Piece::Label(label)]);
            let rule = format!(
                "can't be a label, which has at most {MAX_LABEL} characters, no tab and one kind of quote"
            );
            is_fit.then(|| label.clone()).ok_or((place, rule))
        }
        Datum::Float(missing) if missing.is_nan() => Err((place, "is missing".to_owned())),
        _ => Err((place, "is a number, and the first is a label: put all or none in quotes".to_owned())),
    };
    let all = values.iter().enumerate().map(label).collect::<Checked<Vec<_>>>()?;
    let different = indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::from_iter(&all);
    let text = format!("{{{}}}", Vec::from_iter(different.into_iter().map(|label| quoted(label))).join(","));
    Ok(Values::Labels(all.into(), text.into()))
}

/// They stay exact where one denominator holds them all in nine digits, and are reals otherwise.
fn numbers(values: &[Datum]) -> Checked<Values> {
    let float = |(place, value): (usize, &Datum)| match *value {
        Datum::Whole(whole) => Ok(whole as f64),
        Datum::Float(float) if float.is_finite() => Ok(float),
        Datum::Float(float) => {
            Err((place, if float.is_nan() { "is missing" } else { "is infinite" }.to_owned()))
        }
        Datum::Label(ref label) => {
            Err((place, format!("is the label \"{}\", and the first is a number", excerpt(label))))
        }
    };
    let floats = values.iter().enumerate().map(float).collect::<Checked<Vec<_>>>()?;
    let exact = || {
        let fractions =
            floats.iter().map(|float| Fraction::parse(&float.to_string())).collect::<Option<Vec<_>>>()?;
        let is_common = |power: &i64| fractions.iter().all(|own| power % own.denominator == 0);
        let common = (0..=9).map(|places| 10_i64.pow(places)).find(is_common)?;
        let scaled = |own: &Fraction| {
            own.numerator.checked_mul(common / own.denominator).filter(|it| it.abs() <= MAX_FACE)
        };
        let are_whole = values.iter().all(|value| matches!(value, Datum::Whole(_)));
        let of = if are_whole { Type::Whole } else { Type::Decimal(common) };
        Some(Values::Numbers(fractions.iter().map(scaled).collect::<Option<_>>()?, of))
    };
    Ok(exact().unwrap_or_else(|| Values::Numbers(floats.iter().copied().map(key).collect(), Type::Real)))
}
