//! What the whole numbers of a result stand for. Tallies and theory know only the numbers; tables, plots
//! and sentences ask here how to show them.

use std::sync::Arc;

use crate::amount::{Amount, decimals_of};
use crate::phrases::grouped;
use crate::real::{self, RoundBins};
use crate::wheel::Pocket;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum OutcomeType {
    Whole,
    /// 1 and 0.
    YesOrNo,
    /// The number is the draw that gives the pocket.
    Pocket,
    /// The number is the numerator.
    Decimal {
        denominator: i64,
    },
    /// The number is its key.
    Real,
    /// Reals as results show them. The number is that of a bin.
    Binned(RoundBins),
    /// The number is a place in this list.
    Label(Arc<[String]>),
}

impl OutcomeType {
    /// Whether the outcomes are amounts, which can stand on an axis and share a bin.
    pub fn is_amount(&self) -> bool {
        matches!(self, Self::Whole | Self::Decimal { .. }) || self.is_real()
    }

    pub fn is_real(&self) -> bool {
        matches!(self, Self::Real | Self::Binned(_))
    }

    pub fn bins(&self) -> Option<RoundBins> {
        if let Self::Binned(bins) = *self { Some(bins) } else { None }
    }

    /// What one outcome stands for. A bin stands for its lower edge.
    pub fn value(&self, number: i64) -> f64 {
        match self {
            Self::Real => real::float(number),
            Self::Binned(bins) => bins.edges(number)[0],
            _ => self.amount(number as f64),
        }
    }

    /// Whether "at least" and a mean make sense. Yes is more than no.
    pub fn is_ordered(&self) -> bool {
        !matches!(self, Self::Pocket | Self::Label(_))
    }

    pub fn denominator(&self) -> i64 {
        if let Self::Decimal { denominator } = *self { denominator } else { 1 }
    }

    /// What a mean or a spread of the numbers stands for. Those of reals are never of their numbers.
    pub fn amount(&self, number: f64) -> f64 {
        number / self.denominator() as f64
    }

    /// Empty where the outcomes are no labels.
    pub fn labels(&self) -> &[String] {
        if let Self::Label(names) = self { names } else { &[] }
    }

    /// What stands before the result of one roll.
    pub fn heading(&self) -> &'static str {
        match self {
            Self::Real => "Value",
            _ if self.is_amount() => "Total",
            _ => "Answer",
        }
    }

    /// Tallies count labels by their places, so records must say what those are.
    pub fn identity(&self) -> Option<(&'static str, String)> {
        let Self::Label(names) = self else { return None };
        Some(("labels", format!("\"{}\"", names.join("\", \""))))
    }

    /// As people read it.
    pub fn show(&self, number: i64) -> String {
        match self {
            Self::Whole => grouped(number),
            Self::YesOrNo => if number == 0 { "no" } else { "yes" }.to_owned(),
            Self::Pocket => Pocket(number as u8).to_string(),
            Self::Decimal { denominator } => {
                Amount::ratio(number, *denominator).trimmed(decimals_of(*denominator))
            }
            Self::Real => real::shown(real::float(number), SHOWN_DIGITS),
            Self::Binned(bins) => match [number, number + 1]
                .map(|bin| Some(bins.cut(bin)).filter(|cut| cut.is_finite()).map(|cut| real::shown(cut, 15)))
            {
                [Some(low), Some(high)] => format!("{low} to {high}"),
                [Some(low), None] => format!("{low} or more"),
                [None, high] => format!("below {}", high.unwrap_or_default()),
            },
            Self::Label(names) => shown_label(&names[number as usize]).to_owned(),
        }
    }
}

const SHOWN_DIGITS: usize = 10;

/// How the label `""` is shown. An empty cell would be taken for no roll at all.
pub(crate) const BLANK: &str = "(blank)";

pub(crate) fn shown_label(label: &str) -> &str {
    if label.is_empty() { BLANK } else { label }
}

/// Letter case doesn't count, unless one of the `lists` that are compared tells labels like these apart by it.
pub(crate) fn is_same_label<'a>(
    one: &str,
    other: &str,
    lists: impl IntoIterator<Item = &'a [String]>,
) -> bool {
    let is_alike =
        |label: &str| label.chars().flat_map(char::to_lowercase).eq(one.chars().flat_map(char::to_lowercase));
    let has_several = |list: &[String]| list.iter().filter(|label| is_alike(label)).nth(1).is_some();
    one == other || is_alike(other) && !lists.into_iter().any(has_several)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_counts_only_for_the_labels_that_some_list_tells_apart_by_it() {
        let (genes, plain) = (["AA", "Aa", "other"].map(String::from), ["aa", "Other"].map(String::from));
        let is_same = |one, other| is_same_label(one, other, [&genes[..], &plain]);
        assert!(is_same("Aa", "Aa") && is_same("other", "Other"));
        assert!(!is_same("AA", "Aa") && !is_same("aa", "AA") && !is_same("aa", "other"));
        assert!(is_same_label("aa", "AA", [&plain[..]]));
    }
}
