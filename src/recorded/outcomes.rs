//! What a record may hold, and how it is spelt.

use std::ops::RangeInclusive;

use crate::error::Message;
use crate::keys::parse_whole;
use crate::language::tree::MAX_VALUE;
use crate::outcome::{BLANK, OutcomeType, is_same_label, shown_label};
use crate::phrases::{first_few, shortened};
use crate::real;
use crate::wheel::{Pocket, Wheel};

/// An outcome is a total, the draw of a pocket, or the key of a real.
pub(crate) enum Outcomes {
    Totals {
        /// What messages call the dice.
        dice: String,
        span: RangeInclusive<i64>,
        /// In ascending order. None where any total of the span may come, as far as is known.
        possible: Option<Vec<i64>>,
        /// Where `possible` is complete. Theory follows explosions only so far.
        followed: RangeInclusive<i64>,
        /// Words that stand for totals, such as `yes`.
        words: &'static [(&'static str, i64)],
        of: OutcomeType,
        /// What follows a refusal of an impossible total.
        advice: Message,
    },
    Pockets(Wheel),
    /// From the first to the second.
    Reals([f64; 2]),
}

impl Outcomes {
    /// The error says what is wrong with `word`.
    pub(super) fn parse(&self, word: &str) -> Result<i64, Message> {
        // An apostrophe keeps `00` as text in a spreadsheet.
        let word = word.trim_matches('\'');
        if let Self::Totals { words, .. } = self
            && let Some(&(_, total)) = words.iter().find(|(known, _)| known.eq_ignore_ascii_case(word))
        {
            return Ok(total);
        }
        match self {
            Self::Reals([lowest, highest]) => {
                let (number, slack) = decimal(word)?;
                if number + slack < *lowest || number - slack > *highest {
                    let (side, end) = if number < *lowest { ("below", lowest) } else { ("above", highest) };
                    return Err(format!("is impossible: no value is {side} {}", real::shown(*end, 10)).into());
                }
                Ok(real::key(number))
            }
            Self::Pockets(wheel) => Ok(pocket(word, *wheel)?.0.into()),
            Self::Totals { of: OutcomeType::Label(names), possible, advice, .. } => {
                let (word, spelt) = (
                    word.replace(' ', "_"),
                    Vec::from_iter(names.iter().map(|name| shown_label(name).replace(' ', "_"))),
                );
                let place = spelt
                    .iter()
                    .position(|name| {
                        is_same_label(name, &word, [&spelt[..]])
                            || name == BLANK && BLANK.contains(&word) && word.contains("blank")
                    })
                    .ok_or_else(|| {
                        advice.clone().reworded(|advice| {
                            format!(
                                "is none of {}{advice}",
                                first_few(&Vec::from_iter(
                                    names.iter().map(|name| shown_label(name).to_owned())
                                ))
                            )
                        })
                    })? as i64;
                if possible.as_ref().is_some_and(|all| !all.contains(&place)) {
                    Err(advice.clone().reworded(|advice| format!("is impossible{advice}")))
                } else {
                    Ok(place)
                }
            }
            Self::Totals { .. } if word.starts_with("00") => {
                Err("is no total: write the number that it stands for, such as 100 or 0".into())
            }
            Self::Totals { dice, span, possible, followed, of, advice, .. } => {
                match numerator(word, of.denominator())? {
                    total if !span.contains(&total) => {
                        let (dice, lowest, highest) =
                            (shortened(dice), self.label(*span.start()), self.label(*span.end()));
                        let ends = match (*span.start() <= -MAX_VALUE, *span.end() >= MAX_VALUE) {
                            (false, true) if total < *span.start() => format!("start at {lowest}"),
                            (true, false) if total > *span.end() => format!("end at {highest}"),
                            _ => format!("go from {lowest} to {highest}"),
                        };
                        Err(advice
                            .clone()
                            .reworded(|advice| format!("is impossible: the totals of {dice} {ends}{advice}")))
                    }
                    total
                        if followed.contains(&total)
                            && possible.as_ref().is_some_and(|all| all.binary_search(&total).is_err()) =>
                    {
                        Err(advice.clone().reworded(|advice| {
                            format!("is impossible: no roll of {} has that total{advice}", shortened(dice))
                        }))
                    }
                    total => Ok(total),
                }
            }
        }
    }

    pub(super) fn allows(&self, word: &str) -> bool {
        self.parse(word).is_ok()
    }

    /// Whether `word` is several outcomes of one character each, with nothing between them.
    pub(super) fn are_run_together(&self, word: &str) -> bool {
        let is_short = |place| self.label(self.nth(place)).chars().count() == 1;
        word.chars().count() > 1
            && self.count() <= 26
            && word.matches(|_| true).all(|one| self.allows(one))
            && (0..self.count() as usize).all(is_short)
    }

    /// With each label of several words as one, and `double zero` too.
    pub(super) fn as_single_words(&self, text: &str) -> String {
        let mut phrases = Vec::from_iter(
            self.labels().iter().filter(|name| name.contains(' ')).map(|name| name.to_ascii_lowercase()),
        );
        phrases.sort_by_key(|phrase| usize::MAX - phrase.len());
        phrases
            .iter()
            .fold(plain(text), |text, phrase| rewritten(&text, phrase, |found| found.replace(' ', "_")))
    }

    fn labels(&self) -> &[String] {
        if let Self::Totals { of, .. } = self { of.labels() } else { &[] }
    }

    /// Whether `word` is a label, or at most a letter away from a longer one.
    pub(super) fn has_word_near(&self, word: &str) -> bool {
        let is_near = |label: &String| {
            word.len().abs_diff(label.len()) <= 1
                && strsim::damerau_levenshtein(&word.to_lowercase(), &label.to_lowercase())
                    <= usize::from(label.len() > 2)
        };
        self.labels().iter().any(is_near)
    }

    /// Whether an outcome of several words may go on after this `word`.
    pub(super) fn goes_on_after(&self, word: &str) -> bool {
        let phrases = self.labels().iter().map(String::as_str).chain(["double zero"]);
        phrases.flat_map(|phrase| phrase.rsplit(' ').skip(1)).any(|own| own.eq_ignore_ascii_case(word))
    }

    pub fn are_real(&self) -> bool {
        matches!(self, Self::Reals(_))
    }

    pub(super) fn has_labels(&self) -> bool {
        matches!(self, Self::Totals { of: OutcomeType::Label(_), .. })
    }

    pub(super) fn count(&self) -> u64 {
        match self {
            Self::Totals { possible: Some(all), .. } => all.len() as u64,
            Self::Totals { span, .. } => span.end().abs_diff(*span.start()) + 1,
            Self::Reals(_) => u64::MAX,
            Self::Pockets(wheel) => wheel.pocket_count().into(),
        }
    }

    /// From the lowest up, with `00` last.
    pub(super) fn nth(&self, place: usize) -> i64 {
        match self {
            Self::Totals { possible: Some(all), .. } => all[place],
            Self::Totals { span, .. } => span.start() + place as i64,
            Self::Pockets(_) | Self::Reals(_) => place as i64,
        }
    }

    /// Whether these name the outcomes, as beside their counts, in a way that dice would hardly ever fall.
    pub(super) fn are_listed_by(&self, outcomes: &[i64]) -> bool {
        let mut sorted = outcomes.to_vec();
        sorted.sort_unstable();
        let (length, is_all) = (outcomes.len(), outcomes.len() as u64 == self.count());
        let enough = match (sorted == outcomes, is_all) {
            (true, true) => 4,
            (true, false) => 8,
            (false, true) => 12,
            (false, false) => return false,
        };
        !self.are_real() && length >= enough && sorted.is_sorted_by(|one, next| one < next)
    }

    pub(super) fn label(&self, outcome: i64) -> String {
        match self {
            Self::Totals { of: of @ (OutcomeType::Label(_) | OutcomeType::Decimal { .. }), .. } => {
                of.show(outcome)
            }
            Self::Totals { .. } => outcome.to_string(),
            Self::Reals(_) => OutcomeType::Real.show(outcome),
            Self::Pockets(_) => Pocket(outcome as u8).to_string(),
        }
    }

    pub(super) fn play(&self) -> &'static str {
        match self {
            Self::Totals { .. } | Self::Reals(_) => "roll",
            Self::Pockets(_) => "spin",
        }
    }
}

fn pocket(label: &str, wheel: Wheel) -> Result<Pocket, String> {
    let as_number = || wheel.pocket(&whole(label).filter(|_| !label.starts_with("00"))?.to_string());
    wheel.pocket(label).or_else(as_number).ok_or_else(|| match wheel {
        Wheel::European => "is no pocket of the European wheel, which has 0 to 36".into(),
        Wheel::American => "is no pocket of the American wheel, which has 0 to 36 and 00".into(),
    })
}

/// With half of what its last digit is worth.
fn decimal(word: &str) -> Result<(f64, f64), &'static str> {
    let word = word.replace(',', ".").replace('−', "-").to_ascii_lowercase();
    let number = word.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("is not a number")?;
    let (digits, exponent) = word.split_once('e').unwrap_or((&word, "0"));
    let places = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    Ok((number, libm::exp10(exponent.parse().unwrap_or(0.0) - places as f64) / 2.0))
}

/// A decimal of two places or more may have been rounded.
fn numerator(word: &str, denominator: i64) -> Result<i64, &'static str> {
    if denominator == 1 {
        return whole(word).ok_or("is not a whole number");
    }
    let (number, half) = decimal(word)?;
    let scaled = number * denominator as f64;
    let slack = if half > 0.01 { 1e-6 } else { 1.002 * denominator as f64 * half + 1e-6 };
    if slack < 0.5 && (scaled - scaled.round()).abs() <= slack || (scaled - scaled.round()).abs() <= 1e-6 {
        Ok(scaled.round() as i64)
    } else {
        Err("is no possible result, or has too few decimals to tell which it is")
    }
}

/// A spreadsheet may write 7 as `7.0` or `7,0`.
pub(super) fn whole(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| {
        let text = [",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(text);
        let negated = text.strip_prefix(['-', '−']);
        let magnitude = parse_whole(negated.unwrap_or(text), 0..=i64::MAX as u64).ok()? as i64;
        Some(if negated.is_some() { -magnitude } else { magnitude })
    })
}

/// With `double zero` as one word.
pub(super) fn plain(text: &str) -> String {
    rewritten(text, "double zero", |_| "00".to_owned())
}

/// With `rewrite` applied wherever `phrase`, which is in lower case, stands in any case.
fn rewritten(text: &str, phrase: &str, rewrite: impl Fn(&str) -> String) -> String {
    let (mut all, mut done) = (String::new(), 0);
    for (at, _) in text.to_ascii_lowercase().match_indices(phrase) {
        all += &text[done..at];
        done = at + phrase.len();
        all += &rewrite(&text[at..done]);
    }
    all + &text[done..]
}
