//! What the whole numbers of a result stand for. Tallies and theory know only the numbers; tables, plots
//! and sentences ask here how to show them.

use std::sync::Arc;

use crate::phrases::{grouped, trimmed};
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
    /// The number is a place in this list.
    Label(Arc<[String]>),
}

impl OutcomeType {
    /// Whether the outcomes are amounts, which can stand on an axis and share a bin.
    pub fn is_amount(&self) -> bool {
        matches!(self, Self::Whole | Self::Decimal { .. })
    }

    /// Whether "at least" and a mean make sense. Yes is more than no.
    pub fn is_ordered(&self) -> bool {
        !matches!(self, Self::Pocket | Self::Label(_))
    }

    pub fn denominator(&self) -> i64 {
        if let Self::Decimal { denominator } = *self { denominator } else { 1 }
    }

    /// What a number, or a mean of them, stands for.
    pub fn amount(&self, number: f64) -> f64 {
        number / self.denominator() as f64
    }

    /// What stands before the result of one roll.
    pub fn heading(&self) -> &'static str {
        if self.is_amount() { "Total" } else { "Answer" }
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
            // Enough places to tell it from its neighbours, and all of them where they end.
            Self::Decimal { denominator } => {
                let ends = (0..=15).find(|&places| 10_i64.pow(places) % denominator == 0);
                trimmed(number as f64 / *denominator as f64, ends.unwrap_or(denominator.ilog10() + 3))
            }
            Self::Label(names) => names[number as usize].clone(),
        }
    }
}
