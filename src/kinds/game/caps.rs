//! Finds how many dice have places where a count depends on the state, as in `(left)d6`.

use std::ops::RangeInclusive;

use super::read::{CheckedGame, read_with};
use super::texts::{Fault, Texts};
use crate::budget::Budget;
use crate::game::solve::caps::{Highest, find_highest};
use crate::language::tree::{MAX_VALUE, Value};
use crate::language::{Caps, MAX_DICE, OtherCaps};

/// The operations of going through the states.
const BUDGET: u64 = 300_000_000;
/// A bound that still moves after so many rounds is given up.
const PATIENT_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 12;

pub(super) fn read(texts: &Texts) -> Result<CheckedGame, Vec<Fault>> {
    let guessed = read_with(texts, Caps { of_others: OtherCaps::Guessed, ..Caps::default() }, &[])?;
    if guessed.open_counts.is_empty() {
        return Ok(guessed);
    }
    // A count that has no cap is refused where it stands.
    read_with(
        texts,
        Caps { known: find(texts, guessed).unwrap_or_default(), of_others: OtherCaps::Refused },
        &[],
    )
}

/// Going through the states can stop once each count has reached its bound.
fn find(texts: &Texts, mut game: CheckedGame) -> Option<Highest> {
    let (bounds, mut budget) = (bounds(texts, &game), Budget::new(BUDGET));
    // Continuous values can't be gone through.
    if game.rules.dice_list().is_continuous() {
        return Some(bounds?.into_iter().map(|(key, most)| (key, most.max(1))).collect());
    }
    let (mut caps, mut highest) = (Caps { of_others: OtherCaps::Guessed, ..Caps::default() }, Highest::new());
    loop {
        let is_cut = |highest: &Highest| highest.iter().any(|(key, &most)| Some(most) > caps.of(key, 0));
        let is_enough = |highest: &Highest| bounds.as_ref() == Some(highest) || is_cut(highest);
        find_highest(&game.rules, &game.open_counts, &mut highest, is_enough, &mut budget).ok()?;
        if !is_cut(&highest) || bounds.as_ref() == Some(&highest) {
            return Some(highest.into_iter().map(|(key, most)| (key, most.max(1))).collect());
        }
        // With more dice, it may get further.
        caps.known =
            highest.iter().map(|(key, &most)| (key.clone(), (2 * most).min(MAX_DICE.into()))).collect();
        highest.values().all(|&most| most <= MAX_DICE.into()).then_some(())?;
        game = read_with(texts, caps.clone(), &[]).ok()?;
    }
}

/// Of each count, from bounds that no rule takes the state out of.
fn bounds(texts: &Texts, CheckedGame { rules, .. }: &CheckedGame) -> Option<Highest> {
    let start = |place: usize| match rules.bags.contains(&place) {
        true => 0..=rules.dice(&rules.start, place).len() as i64,
        false => rules.start[place]..=rules.start[place],
    };
    let mut state: Vec<RangeInclusive<i64>> = (0..rules.names.len()).map(start).collect();
    for round in 0..MOST_ROUNDS {
        let game =
            read_with(texts, Caps { of_others: OtherCaps::Bounded, ..Caps::default() }, &state).ok()?;
        let before = state.clone();
        let set = game.rules.list.iter().flat_map(|rule| &rule.set);
        for (place, value) in
            set.filter(|(_, value)| !matches!(value, Value::Number(own) if own.bounds.are_real()))
        {
            let (low, high) = match value {
                Value::Number(number) => number.bounds.possible().clone().into_inner(),
                Value::Pool(bag) => (0, *bag.sizes.end() as i64),
            };
            let (lowest, highest) = state[*place].clone().into_inner();
            let far = if round < PATIENT_ROUNDS { [low, high] } else { [-MAX_VALUE, MAX_VALUE] };
            state[*place] =
                if low < lowest { far[0] } else { lowest }..=if high > highest { far[1] } else { highest };
        }
        if state == before {
            let mut bounds = Highest::new();
            for count in game.open_counts {
                let most = bounds.entry(count.key).or_default();
                *most = count.bound.max(*most);
            }
            return Some(bounds);
        }
    }
    None
}
