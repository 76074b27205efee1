//! Compiles one turn. The program's inputs are the parts of the state, and whether it is the last turn.

use std::ops::RangeInclusive;

use crate::game::rules::{Rule, Rules};
use crate::language::Type;
use crate::language::tree::{self, Bounds, MAX_VALUE};
use crate::vector::{Compiler, Frame, Program, TooLong, Value};

pub(super) const ANY_STATE: RangeInclusive<i64> = -MAX_VALUE..=MAX_VALUE;

/// The `bounds` of each part of the state, but for reals, which may always be any.
pub(super) fn bounds_of(
    rules: &Rules,
    bounds: impl Fn(usize) -> RangeInclusive<i64>,
) -> Vec<RangeInclusive<i64>> {
    let of_place = |(place, &of)| if of == Type::Real { (*Bounds::REAL).clone() } else { bounds(place) };
    rules.types.iter().enumerate().map(of_place).collect()
}

// Its outputs.
/// Whether a play broke down, exploded past its places, or goes on in a state outside the bounds. It then
/// counts as finished, and its other outputs mean nothing.
pub(super) const IS_INVALID: usize = 0;
pub(super) const HAS_FINISHED: usize = 1;
pub(super) const ENDING: usize = 2;
/// The first part of the next state. Each is in the frame of its input. The finals follow them.
pub(super) const STATE: usize = 3;

/// For states within `bounds`.
pub(super) fn compile(rules: &Rules, bounds: &[RangeInclusive<i64>]) -> Result<Program, TooLong> {
    if !rules.bags.is_empty() || rules.choosing.is_some() {
        return Err(TooLong);
    }
    let mut compiler = Compiler::new();
    let before = Vec::from_iter(bounds.iter().map(|bounds| compiler.graph.input(bounds.clone())));
    let is_last = compiler.graph.input(0..=1);
    compiler.state.clone_from(&before);
    compiler.bind(&rules.roll)?;

    let (mut goes_on, mut ending) = (Value::YES, Value::constant(rules.unfinished() as i128));
    for rule in &rules.list {
        let applies = compiler.only_if(goes_on, |compiler| apply(compiler, rule))?;
        if let Some(end) = rule.end {
            ending = compiler.graph.select(applies, Value::constant(end as i128), ending);
            goes_on = compiler.graph.select(applies, Value::NO, goes_on);
        }
    }
    if rules.sets_max_turns {
        goes_on = compiler.graph.select(is_last, Value::NO, goes_on);
    } else {
        let has_no_end = compiler.graph.and(is_last, goes_on);
        compiler.has_failed = compiler.graph.or(compiler.has_failed, has_no_end);
    }
    let has_finished = compiler.graph.not(goes_on);
    let mut finals = Vec::new();
    for (index, number) in rules.finals.iter().enumerate() {
        let is_needed = if index < rules.scores.len() { has_finished } else { Value::YES };
        finals.push(compiler.only_if(is_needed, |compiler| compiler.number(number))?);
    }
    let Compiler { mut graph, state, has_failed, goes_further, .. } = compiler;
    let mut fits = Value::YES;
    for (&after, before) in state.iter().zip(&before) {
        let is_within = graph.within(after, before.low..=before.high);
        fits = graph.and(fits, is_within);
    }
    let escapes = graph.select(fits, Value::NO, goes_on);
    let is_unknown = graph.or(has_failed, goes_further);
    let is_invalid = graph.or(is_unknown, escapes);

    let marks = [is_invalid, graph.or(has_finished, is_invalid)].map(|mark| (mark, Frame::narrowest(0, 1)));
    let framed = |number: Value| (number, number.frame());
    let state = state.into_iter().zip(before.iter().map(|before| before.frame()));
    Ok(Program::new(
        graph,
        &Vec::from_iter(
            marks.into_iter().chain([framed(ending)]).chain(state).chain(finals.into_iter().map(framed)),
        ),
    ))
}

/// Changes the state where the rule applies, and says where that is.
fn apply(compiler: &mut Compiler, rule: &Rule) -> Result<Value, TooLong> {
    let holds = rule.when.as_ref().map_or(Ok(Value::YES), |when| compiler.number(when))?;
    compiler.only_if(holds, |compiler| {
        let number = |(_, value): &(_, tree::Value)| {
            if let tree::Value::Number(number) = value { compiler.number(number) } else { Err(TooLong) }
        };
        let values: Vec<_> = rule.set.iter().map(number).collect::<Result<_, _>>()?;
        for (&(part, _), value) in rule.set.iter().zip(values) {
            compiler.state[part] = compiler.graph.select(compiler.needed, value, compiler.state[part]);
        }
        Ok(compiler.needed)
    })
}
