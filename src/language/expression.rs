//! A checked text of the dice language: all that the rest of the crate knows of dice.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::check::Checker;
use super::dice_list::ShownDie;
use super::evaluate::{Draws, Evaluator, Fault, StreamDraws};
use super::limits::{MAX_DICE, MAX_TOTALS, dice_rule};
use super::meaning::{Meaning, check_totals};
use super::notation::pieces::{pieces, without_comments};
use super::notation::syntax::{Count, Form, Syntax, Text};
use super::notation::{self, Shape};
use super::offers::read_or_offer;
use super::remark::{Read, Remark, excerpt, refuse};
use super::tree::{Operator, Part, Tree};
use super::{Cell, Checked, Context, DiceList, Labels, Output, Scope, Type, simple_sum, words};
use crate::combinations::Combination;
use crate::outcome::OutcomeType;
use crate::stream::Stream;
use crate::wheel::Wheel;

/// Two are equal if they mean the same, however they were typed.
#[derive(Debug, Clone)]
pub(crate) struct Expression {
    meaning: Arc<Meaning>,
    total_counts: Vec<u64>,
    typed: Arc<Typed>,
}

#[derive(Debug, Default)]
struct Typed {
    advice: Option<Remark>,
    /// Where the text has explosions, and the run a cap for them.
    explode_depth: Option<u32>,
    parameters: Vec<String>,
    /// Of each binding.
    types: Vec<Type>,
    /// The names that stand by themselves among its results.
    results: Vec<String>,
}

/// One roll of an expression.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Roll {
    /// One for each result.
    pub totals: Combination,
    /// False where `given` sets it aside.
    pub is_kept: bool,
    faces: super::Used,
    /// The dice of each binding.
    pub named: Vec<Vec<i64>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("in roll {}, {fault}", crate::phrases::grouped(.position + 1))]
pub(crate) struct RollFault {
    /// Counted from 0.
    pub position: u64,
    pub fault: Fault,
}

/// For `2d6>=5`, which is valid either way.
fn advice(written: &Text, text: &str) -> Option<Remark> {
    let (group, test) = written.result.as_ref()?.as_count().filter(|(group, _)| !group.is_single_die())?;
    let (span, dice) = (group.dice_span.start..test.span.end, &text[group.dice_span.start..test.span.start]);
    let total = |dice: &str| format!("({dice}) {} {}", test.comparison.symbol(), test.number);
    let remark = Remark::new(span.clone(), format!("To compare the total, write {}.", total(&excerpt(dice))));
    Some(remark.offering(span, total(dice), ""))
}

impl Expression {
    /// Reads a text, and checks every limit of a roll.
    pub fn read(text: &str, context: &Context) -> Read<Self> {
        read_or_offer(text, context, |text| Self::read_in(text, &Scope::new(context, [text]), &[]))
    }

    /// The results with the indices in `as_reals` are made reals.
    fn read_in(text: &str, scope: &Scope, as_reals: &[usize]) -> Read<Self> {
        let (mut is_plain, mut is_unlimited, mut hint, mut named) = (false, false, None, Vec::new());
        let check = |checker: &mut Checker, written: &Text| {
            let syntax = written.result.as_ref().expect("that shape has a result");
            checker.bindings(&written.bindings, false)?;
            let mut results = checker.results(syntax)?;
            for (_, (_, typed)) in
                results.iter_mut().enumerate().filter(|(index, _)| as_reals.contains(index))
            {
                *typed = super::typed::Typed::new(
                    checker.converted(typed.clone(), Type::Real, &syntax.span)?,
                    Type::Real,
                );
            }
            let (mut outputs, mut results): (Vec<_>, Vec<_>) =
                results.into_iter().map(|result| scope.as_output(result)).unzip();
            for (output, _) in outputs.iter_mut().zip(&results).filter(|(_, result)| result.is_yes_or_no) {
                output.outcome_type = OutcomeType::YesOrNo;
            }
            let given = written.given.as_ref().map(|given| checker.given(&mut results, [syntax, given]));
            let set_aside = given.transpose()?.unwrap_or_default();
            if !checker.has_dice {
                return refuse(0..text.len(), "there are no dice here: write them as in `d20` or `2d6+1`");
            }
            is_plain = checker.is_plain && set_aside.is_empty();
            (is_unlimited, hint) = (written.is_sum_of_groups(), advice(written, text));
            if let Form::Several(members) = &syntax.unbracketed().form {
                named.extend(members.iter().filter(|own| !own.has_colon).flat_map(|own| own.name.clone()));
            }
            let (bindings, types) = checker.names.bindings();
            Ok((Tree { bindings, results }, outputs, set_aside, types))
        };
        let (Checked { tree: (tree, outputs, set_aside, types), spelling, has_explosions, parameters }, _) =
            scope.read(text, Shape::Whole, check)?;
        let meaning = match simple_sum::terms(&tree).filter(|_| is_plain) {
            Some(terms) => Meaning::of_sum(terms, spelling),
            None => Meaning::new(spelling, tree),
        };
        // Stored plans hold the spelling, so it has to be within the limits too.
        if !is_unlimited && let Err(error) = notation::check_length(&meaning.spelling) {
            return refuse(0..text.len(), format!("as this is spelled in reports, {error}"));
        }
        let (labels, explode_depth) =
            (Arc::clone(&scope.labels), scope.context.explode_depth.filter(|_| has_explosions));
        let data = scope.context.data.identity(|name| parameters.iter().any(|used| used == name));
        let meaning = Arc::new(Meaning { outputs, labels, data, set_aside, is_plain, ..meaning });
        let total_counts = meaning.total_counts();
        // A decimal with so many values is as good as continuous, and has round bins.
        let is_fine = |&index: &usize| {
            total_counts[index] > MAX_TOTALS
                && matches!(meaning.outputs[index].outcome_type, OutcomeType::Decimal { .. })
        };
        if let too_fine @ [_, ..] = &Vec::from_iter((0..total_counts.len()).filter(is_fine))[..] {
            return Self::read_in(text, scope, too_fine);
        }
        total_counts
            .iter()
            .copied()
            .try_for_each(check_totals)
            .or_else(|message| refuse(0..text.len(), message))?;
        Ok(Self {
            meaning,
            total_counts,
            typed: Arc::new(Typed { advice: hint, explode_depth, parameters, types, results: named }),
        })
    }

    /// With no parameters, and the European wheel.
    #[cfg(any(test, feature = "stages"))]
    pub fn parse(text: &str, explode_depth: impl Into<Option<u32>>) -> Read<Self> {
        Self::read(text, &Context { explode_depth: explode_depth.into(), ..Context::default() })
    }

    /// The sum of numbered dice with these sides.
    pub fn sum_of(sides: &[u32]) -> Self {
        let meaning = Arc::new(Meaning::of_sum(simple_sum::of_sides(sides), String::new()));
        Self { total_counts: meaning.total_counts(), meaning, typed: Arc::default() }
    }

    /// The sum of numbered dice with these sides, each from 1 to [`super::MAX_SIDES`], or the
    /// limit that it is past.
    pub fn checked_sum_of(sides: &[u32]) -> Result<Self, String> {
        if sides.len() > MAX_DICE as usize {
            return Err(dice_rule(sides.len()));
        }
        let sum = Self::sum_of(sides);
        check_totals(sum.total_count()).map(|()| sum)
    }

    /// A valid text as it names a run: in one letter case and with no needless spaces, but otherwise
    /// as it was typed.
    pub fn tidy_notation(text: &str) -> String {
        let text = &without_comments(text);
        let tight = String::from_iter(text.split_whitespace()).to_ascii_lowercase();
        let is_term = |term: &Syntax| match &term.form {
            Form::Group(group) => matches!(group.count, Count::Literal(_)),
            form => matches!(form, Form::Constant(_)),
        };
        let is_short =
            tight.chars().all(|mark| mark.is_ascii_digit() || "dfhkl%{},+-−–!<>=≥≤".contains(mark))
                && !["!!", "==", "!=", "!<", "!>"].iter().any(|marks| {
                    tight.contains(marks) && (marks.ends_with(['!', '=']) || !text.contains(marks))
                });
        let literal = Context { is_literal: true, ..Context::default() };
        let written = || notation::parse(text, &literal, &Labels::default(), Shape::Whole);
        if is_short && written().is_ok_and(|written| written.is_sum_of(is_term)) {
            return tight.replace('f', "F");
        }
        let mut last_end = None;
        let spaced = |(_, span): (_, Range<usize>)| {
            let space = if last_end.replace(span.end).is_some_and(|end| end < span.start) { " " } else { "" };
            format!("{space}{}", &text[span])
        };
        pieces(text).map(spaced).collect()
    }

    pub fn tree(&self) -> &Tree {
        &self.meaning.tree
    }

    /// Whether records hold a count for each of its [`Self::totals`], as they do for a simple sum.
    pub fn stores_every_count(&self) -> bool {
        self.meaning.sum_totals.is_some() && !self.explodes_without_limit()
    }

    /// Whether this is just a sum of numbered dice.
    pub fn is_plain(&self) -> bool {
        self.sum_terms().is_some_and(|terms| terms.iter().all(|term| simple_sum::plain_dice(term).is_some()))
    }

    /// One for each result.
    pub fn outputs(&self) -> &[Output] {
        &self.meaning.outputs
    }

    /// That of its first result.
    pub fn outcome_type(&self) -> &OutcomeType {
        &self.outputs()[0].outcome_type
    }

    fn sum_terms(&self) -> Option<simple_sum::Terms> {
        self.meaning.is_plain.then(|| simple_sum::shown_terms(self.tree())).flatten()
    }

    /// With `given`, what this result is in a roll that is set aside. It is the highest of [`Self::totals`].
    pub fn set_aside(&self, result: usize) -> Option<i64> {
        self.meaning.set_aside.get(result).copied()
    }

    /// Takes the rolls that are set aside out of a result's totals.
    pub fn retain_kept(&self, result: usize, totals: &mut Vec<i64>) {
        if let Some(set_aside) = self.set_aside(result) {
            totals.retain(|&total| total != set_aside);
        }
    }

    /// For each result.
    pub fn are_real(&self) -> Vec<bool> {
        self.outputs().iter().map(|output| output.outcome_type.is_real()).collect()
    }

    pub fn has_given(&self) -> bool {
        self.set_aside(0).is_some()
    }

    /// Whether a roll with these results passes any `given`.
    pub fn keeps(&self, totals: &[i64]) -> bool {
        Some(totals[0]) != self.set_aside(0)
    }

    /// A sentence for `roll` and `odds` to add to [`Self::in_words`].
    pub fn advice(&self) -> Option<&Remark> {
        self.typed.advice.as_ref()
    }

    pub fn uses(&self, parameter: &str) -> bool {
        self.typed.parameters.iter().any(|used| used.eq_ignore_ascii_case(parameter))
    }

    fn dice_list(&self) -> DiceList<'_> {
        DiceList::of_parts(self.tree().parts())
    }

    /// The most extra rolls of a die, where any dice explode and have a cap.
    pub fn explode_depth(&self) -> Option<u32> {
        self.typed.explode_depth
    }

    pub fn explodes_without_limit(&self) -> bool {
        self.dice_list().explodes_without_limit()
    }

    /// Whether it can give values further out than theory follows.
    pub fn is_endless(&self) -> bool {
        self.dice_list().is_endless()
    }

    pub fn is_continuous(&self) -> bool {
        self.dice_list().is_continuous()
    }

    /// Only then can a roll have a fault.
    pub fn has_reals(&self) -> bool {
        self.tree().parts().any(Part::has_reals)
    }

    /// Where it has a `spin`.
    pub fn wheel(&self) -> Option<Wheel> {
        self.dice_list().wheel()
    }

    /// Everything that its rolls depend on, as stored records spell it.
    pub fn identity(&self) -> Vec<(&'static str, String)> {
        let depth = self.explode_depth().map(|depth| ("explode_depth", depth.to_string()));
        let wheel = self.wheel().map(|wheel| ("wheel", wheel.name().to_owned()));
        [("dice", self.meaning.spelling.clone())]
            .into_iter()
            .chain(depth)
            .chain(wheel)
            .chain(self.meaning.data.clone())
            .chain(self.outputs().iter().find_map(|output| output.outcome_type.identity()))
            .map(|(key, value)| (key, self.meaning.labels.without_case(&value)))
            .collect()
    }

    /// Hashes what it means, whatever its spelling.
    pub fn fingerprint(&self, state: &mut impl Hasher) {
        let (Tree { bindings, results }, count) = (self.tree(), self.outputs().len());
        // With `given`, the results are the last bindings, but for the condition of several.
        let first = bindings.len() - if self.has_given() { count + usize::from(count > 1) } else { 0 };
        self.outputs().iter().for_each(|output| output.name.hash(state));
        for (place, part) in self.tree().parts().enumerate() {
            match (part, place.checked_sub(first).filter(|&result| result < results.len())) {
                (Part::Number(number), Some(result)) => {
                    number.fingerprint_of_result(&self.outputs()[result].outcome_type, state)
                }
                _ => part.fingerprint(state),
            }
        }
    }

    /// The sides of each place in the list of dice that the stream draws.
    pub fn sides(&self) -> impl Iterator<Item = u32> {
        self.meaning.sides.iter().copied()
    }

    pub fn places(&self) -> usize {
        self.meaning.sides.len()
    }

    /// No total of this result that is kept is outside these, however far dice explode.
    pub fn possible_totals(&self, result: usize) -> RangeInclusive<i64> {
        let bounds = &self.tree().results[result].bounds;
        let (lowest, highest) =
            if self.is_endless() { bounds.possible().clone() } else { self.totals(result) }.into_inner();
        lowest..=highest - i64::from(self.set_aside(result) == Some(highest))
    }

    /// No total is outside these, but for a negligible chance of explosions. Those of a sum can both occur.
    pub fn totals(&self, result: usize) -> RangeInclusive<i64> {
        self.meaning.sum_totals.as_ref().unwrap_or(&self.tree().results[result].bounds).clone()
    }

    /// For each result, no more different totals than this can occur.
    pub fn total_counts(&self) -> &[u64] {
        &self.total_counts
    }

    /// Of all results.
    pub fn total_count(&self) -> u64 {
        self.total_counts.iter().sum()
    }

    /// No more than this can occur.
    pub fn combination_count(&self) -> u64 {
        self.total_counts.iter().fold(1, |product, &count| product.saturating_mul(count))
    }

    /// The roll that `draws` stand for: one draw, counted from 0, for each of [`Self::sides`].
    pub fn roll(&self, draws: impl Draws) -> Result<Roll, Fault> {
        let mut evaluator = Evaluator::watching(self.places());
        let totals = evaluator.tree(self.tree(), draws)?;
        let named =
            (0..self.tree().bindings.len()).map(|binding| evaluator.bound(binding).to_vec()).collect();
        Ok(Roll { is_kept: self.keeps(&totals), totals, faces: evaluator.used().clone(), named })
    }

    /// The roll at this position of a stream, counted from 0.
    pub fn roll_at(&self, stream: &Stream, position: u64) -> Result<Roll, RollFault> {
        self.roll(StreamDraws { stream, turn: 0, position }).map_err(|fault| RollFault { position, fault })
    }

    /// About how many steps a roll takes.
    pub fn cost(&self) -> u64 {
        self.tree().parts().map(Part::cost).sum()
    }

    /// Those of [`Self::roll`].
    pub fn results(&self, draws: impl Draws) -> Result<Combination, Fault> {
        Evaluator::default().tree(self.tree(), draws)
    }

    pub fn results_at(&self, stream: &Stream, position: u64) -> Result<Combination, RollFault> {
        self.results(StreamDraws { stream, turn: 0, position }).map_err(|fault| RollFault { position, fault })
    }

    /// What it means, in a sentence or two.
    pub fn in_words(&self) -> String {
        words::of(&self.meaning, self.dice_list().explode_depth())
    }

    /// Those words, where they say more than what type of value it gives.
    #[cfg(feature = "screen")]
    pub fn in_telling_words(&self) -> Option<String> {
        words::are_telling(&self.meaning).then(|| self.in_words())
    }

    /// Every die that was rolled, and what became of it: `d6=6+2(exploded) d6=1(dropped) -d4=3 +5`.
    pub fn shown_dice(&self, roll: &Roll) -> String {
        let groups = self.dice_list().shown(&roll.faces, &self.meaning.labels);
        let mut groups =
            Vec::from_iter(groups.iter().map(|dice| Vec::from_iter(dice.iter().map(ShownDie::to_string))));
        let terms = self.sum_terms().unwrap_or_default();
        if terms.iter().filter(|(_, term)| term.places > 0).count() == groups.len() {
            groups.extend(terms.last().and_then(|(_, term)| Some(vec![term.as_constant()?.to_string()])));
            for (shown, (sign, term)) in groups.iter_mut().zip(&terms) {
                let sign = if *sign == Operator::Subtract {
                    "-"
                } else if term.places == 0 {
                    "+"
                } else {
                    ""
                };
                shown.iter_mut().for_each(|die| die.insert_str(0, sign));
            }
        }
        Some(groups.concat().join(" "))
            .filter(|shown| !shown.is_empty())
            .unwrap_or_else(|| "no dice".to_owned())
    }

    /// The dice of [`Self::shown_dice`], group by group and without their signs.
    #[cfg(feature = "screen")]
    pub fn shown_groups(&self, roll: &Roll) -> Vec<Vec<ShownDie>> {
        self.dice_list().shown(&roll.faces, &self.meaning.labels)
    }

    /// Each name of the text, unless it is a result as it stands, with its binding and its type.
    pub fn names(&self) -> impl Iterator<Item = (&str, usize, Type)> {
        let all = self.tree().bindings.iter().zip(&self.typed.types).enumerate();
        all.filter(|(_, (binding, _))| {
            !binding.name.is_empty() && !self.typed.results.contains(&binding.name)
        })
        .map(|(index, (binding, &of))| (binding.name.as_str(), index, of))
    }

    pub fn labels(&self) -> &Labels {
        &self.meaning.labels
    }

    /// The columns of a trace: one for each place.
    pub fn trace_headings(&self) -> Vec<String> {
        self.dice_list().trace_headings()
    }

    /// One for each of [`Self::trace_headings`]; None where nothing was rolled.
    pub fn trace_cells(&self, roll: &Roll) -> Vec<Option<Cell>> {
        self.dice_list().trace_cells(&roll.faces, &self.meaning.labels)
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.meaning == other.meaning
    }
}

impl Eq for Expression {}

impl Hash for Expression {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.meaning.spelling.hash(state);
    }
}

/// The standard spelling.
impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.meaning.spelling)
    }
}
