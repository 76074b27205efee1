//! Groups of dice and a whole number, added up. Records have a count for each total between its bounds.

use super::limits::{MAX_FACE, MAX_TOTALS};
use super::tree::{Binding, Dice, Number, NumberForm, Operator, Pool, PoolForm, Question, Test, Tree, Value};
use super::{Faces, Keep, Relation};

/// Each with its sign: the groups in order, and then any constant.
pub(super) type Terms = Vec<(Operator, Number)>;

/// None if `tree` is no such sum, or if its totals are too far apart to be listed.
pub(super) fn terms(tree: &Tree) -> Option<Terms> {
    let sign = |is_minus| if is_minus { Operator::Subtract } else { Operator::Add };
    let (mut terms, mut constant) = (Terms::new(), 0_i128);
    let mut waiting = vec![(&tree.results[0], false)];
    while let Some((term, is_minus)) = waiting.pop() {
        match &term.form {
            NumberForm::Constant(value) => constant += i128::from(if is_minus { -value } else { *value }),
            NumberForm::Negated(term) => waiting.push((term, !is_minus)),
            NumberForm::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => {
                waiting.extend([(&**right, is_minus != (*operator == Operator::Subtract)), (left, is_minus)]);
            }
            _ => push(&mut terms, (sign(is_minus), standard_group(term)?)),
        }
    }
    let width: u64 = terms.iter().map(|(_, term)| term.bounds.end().abs_diff(*term.bounds.start())).sum();
    if !tree.bindings.is_empty()
        || terms.is_empty()
        || constant.abs() > MAX_FACE.into()
        || width >= MAX_TOTALS
    {
        return None;
    }
    terms.extend((constant != 0).then(|| (sign(constant < 0), Number::constant(constant.abs() as i64))));
    Some(terms)
}

/// As [`terms`], and also of `x = 2d6; x`, which is shown like `2d6` but stored differently.
pub(super) fn shown_terms(tree: &Tree) -> Option<Terms> {
    let result = match (&tree.bindings[..], &tree.results[0].form) {
        ([Binding { value: Value::Number(number), .. }], NumberForm::Named(_)) => number.clone(),
        ([Binding { value: Value::Pool(pool), .. }], NumberForm::Of(named, Question::Total))
            if matches!(named.form, PoolForm::Named(_)) =>
        {
            pool.clone().total()
        }
        _ => return terms(tree),
    };
    terms(&Tree { bindings: Vec::new(), results: vec![result] })
}

/// Those of numbered dice with these sides.
pub(super) fn of_sides(sides: &[u32]) -> Terms {
    let groups = sides.chunk_by(u32::eq).map(|like| Dice::plain(like.len() as u32, like[0]));
    groups.map(|dice| (Operator::Add, Pool::new(PoolForm::Dice(dice)).total())).collect()
}

pub(super) fn added_up(mut terms: Terms) -> Number {
    let (sign, first) = terms.remove(0);
    Number::chain(if sign == Operator::Subtract { first.negated() } else { first }, terms)
}

/// Its dice, if it adds numbered dice that have no rules.
pub(super) fn plain_dice((sign, term): &(Operator, Number)) -> Option<&Dice> {
    let (dice, success) = as_group(term)?;
    (*sign == Operator::Add && success.is_none() && *dice == Dice::plain(dice.count, dice.faces.sides()))
        .then_some(dice)
}

/// `d6+d6` is `2d6`.
fn push(terms: &mut Terms, term: (Operator, Number)) {
    match (terms.last().and_then(plain_dice), plain_dice(&term)) {
        (Some(last), Some(next)) if last.faces == next.faces => {
            let joined = Dice { count: last.count + next.count, ..next.clone() };
            *terms.last_mut().expect("there is one") =
                (Operator::Add, Pool::new(PoolForm::Dice(joined)).total());
        }
        _ => terms.push(term),
    }
}

/// Its dice, and the comparison that counts them.
fn as_group(term: &Number) -> Option<(&Dice, Option<(Relation, i64)>)> {
    let NumberForm::Of(pool, question) = &term.form else { return None };
    let PoolForm::Dice(dice @ Dice { count: 1.., reroll_once: None, drops: false, .. }) = &pool.form else {
        return None;
    };
    let success = match question {
        Question::Total => None,
        Question::Count(Test::Compare(relation, number)) => {
            Some((*relation, number.as_constant().filter(|number| number.abs() <= MAX_FACE)?))
        }
        _ => return None,
    };
    dice.has_fixed_size().then_some((dice, success))
}

fn standard_group(term: &Number) -> Option<Number> {
    let (dice, success) = as_group(term)?;
    let kept = dice.kept(dice.count as usize);
    let keep = if kept == dice.count as usize { Keep::All } else { dice.keep };
    let pool = Pool::new(PoolForm::Dice(Dice { keep, ..dice.clone() }));
    let Some((relation, number)) = success else { return Some(pool.total()) };
    let count = pool.asked(Question::Count(Test::Compare(relation, Box::new(Number::constant(number)))));
    let bounds = if relation == Relation::Equal && !can_total(dice, number) {
        (0..=0).into()
    } else {
        count.bounds.clone()
    };
    Some(Number { bounds, is_yes_or_no: term.is_yes_or_no, ..count })
}

/// Whether one die can come to `total`, which its bounds alone don't tell.
fn can_total(Dice { faces, explosion, .. }: &Dice, total: i64) -> bool {
    let Some(depth) = explosion.as_ref().map_or(Some(0), |explosion| explosion.depth) else { return true };
    let top = *faces.range().end();
    (0..=depth).any(|extras| {
        let last = total - i64::from(extras) * top;
        (last < top || extras == depth) && faces.has_any(last..=last)
    })
}

/// None where a group counts its dice or lists its faces.
pub(super) fn spell(terms: &Terms) -> Option<String> {
    let group = |Dice { count, faces, explosion, keep, .. }: &Dice| {
        let dice = if *count == 1 { faces.to_string() } else { format!("{count}{faces}") };
        let keep = match keep {
            Keep::Highest(kept) => format!("kh{kept}"),
            Keep::Lowest(kept) => format!("kl{kept}"),
            Keep::All => String::new(),
        };
        format!("{dice}{}{keep}", if explosion.is_some() { "!" } else { "" })
    };
    let spell = |(sign, term): &(Operator, Number)| {
        let text = match as_group(term) {
            None => term.bounds.start().to_string(),
            Some((dice, None))
                if matches!(dice.faces, Faces::Numbered(_)) || dice.faces == Faces::fudge() =>
            {
                group(dice)
            }
            Some(_) => return None,
        };
        Some(format!("{}{text}", if *sign == Operator::Add { '+' } else { '-' }))
    };
    Some(terms.iter().map(spell).collect::<Option<String>>()?.trim_start_matches('+').to_owned())
}
