//! Texts that are valid, but that have a likelier reading than their literal one. Each is refused with both.

use super::Checker;
use crate::language::Relation;
use crate::language::notation::counting::TO_COMPARE;
use crate::language::notation::pieces::{Piece, pieces, quoted};
use crate::language::notation::syntax::{self, Comparison, Count, Form, Function, Group, Syntax};
use crate::language::remark::{Read, Remark, Span, excerpt};
use crate::language::tree::{Face, Keep, Number, NumberForm, Part, Pool, PoolForm, Question, Test, Value};
use crate::language::typed::{Type, Typed};
use crate::phrases::nearest;

const AS_TOTALS: &str = "for the totals";
const AS_DICE: &str = "for all their dice";

/// A `draw` that the text has made.
pub(super) struct Hand {
    source: Pool,
    span: Span,
}

impl Checker<'_> {
    /// A name that the text and its scope don't have.
    pub(super) fn fresh_name(&self, stem: &str) -> String {
        let is_written = |name: &str| {
            pieces(&self.text)
                .any(|(piece, _)| matches!(piece, Piece::Word(word) if word.eq_ignore_ascii_case(name)))
        };
        let mut names =
            (1..).map(|number| if number == 1 { stem.to_owned() } else { format!("{stem}_{number}") });
        names
            .find(|name| !is_written(name) && self.refuse_known(name, &(0..0)).is_ok())
            .expect("they don't end")
    }

    /// Where the statement `NAME = ...` starts whose value starts at `value`, and that name.
    fn binding_of(&self, value: &Span) -> Option<(usize, &str)> {
        let before = self.text[..value.start].trim_end().strip_suffix('=')?.trim_end();
        let start = before.trim_end_matches(|last: char| last.is_ascii_alphanumeric() || last == '_');
        let is_whole = start.trim_end().chars().next_back().is_none_or(|mark| mark == ';')
            && self.text[value.end..].trim_start().chars().next().is_none_or(|mark| mark == ';');
        is_whole.then(|| (start.len(), &before[start.len()..]))
    }

    /// `highest` and `lowest` are easily taken for `max` and `min`.
    pub(super) fn doubt_selection(
        &self,
        function: Function,
        (syntax, pool): (&Syntax, &Pool),
        count: (Option<&Syntax>, &Number),
        span: &Span,
    ) -> Read<()> {
        let meant = match function {
            Function::Highest => "max",
            Function::Lowest => "min",
            _ => return Ok(()),
        };
        match (&syntax.form, &pool.form, count) {
            (.., (Some(written), count))
                if *count.bounds.end() >= *pool.sizes.end() as i64
                    && count.places > 0
                    && matches!(written.unbracketed().form, Form::Group(_)) =>
            {
                let [first, second] = [syntax, written].map(|part| self.written(part));
                let kept = format!(
                    "{}+{}",
                    &self.text[span.start..written.span.start],
                    &self.text[written.span.start..span.end]
                );
                Err(Remark::new(span.clone(), "the second argument is how many dice are kept")
                    .offering(span.clone(), format!("{meant}({first}, {second})"), "to compare totals")
                    .literally(span.clone(), kept, "to keep so many"))
            }
            (Form::List(members), PoolForm::Joined(pools), (_, count))
                if count.as_constant() == Some(1)
                    && members.iter().zip(pools).all(|(member, pool)| {
                        let keeps_some = matches!(&pool.form, PoolForm::Dice(dice) if dice.keep != Keep::All);
                        is_named_sum(member, pool) || is_sum(member, pool) && keeps_some
                    }) =>
            {
                let totals = Vec::from_iter(members.iter().map(|member| self.written(member))).join(", ");
                let remark = Remark::new(span.clone(), "this picks one die of them all");
                Err(self.totals_or_dice(
                    remark.offering(span.clone(), format!("{meant}({totals})"), AS_TOTALS),
                    members,
                    pools,
                ))
            }
            _ => Ok(()),
        }
    }

    /// `[s, s, s]` takes a name for several dice apart, where it may stand for their total.
    pub(super) fn doubt_list(&self, members: &[Syntax], pools: &[Typed<Pool>], span: &Span) -> Read<()> {
        let all = || members.iter().zip(pools).filter(|(_, pool)| pool.of == Type::Whole);
        let mut sums = all().filter(|(member, pool)| is_named_sum(member, &pool.value)).peekable();
        let has_total = || {
            all().any(|(_, pool)| matches!(&pool.value.form, PoolForm::Single(number) if self.is_from_total(number)))
        };
        let is_doubtful = members.len() > 1
            && sums.peek().is_some()
            && (sums.any(|(_, pool)| pool.value.places > 0) || has_total());
        if !is_doubtful {
            return Ok(());
        }
        let pools = Vec::from_iter(pools.iter().map(|pool| pool.value.clone()));
        Err(self.totals_or_dice(
            Remark::new(span.clone(), "this takes totals apart into their dice"),
            members,
            &pools,
        ))
    }

    /// `count([a, b] = 7)`, where only a total can be 7.
    pub(super) fn doubt_tested_list(&self, syntax: &Syntax, pool: &Pool, test: &Test) -> Read<()> {
        match (&syntax.form, &pool.form) {
            (Form::List(members), PoolForm::Joined(pools))
                if test.verdict(&pool.die_bounds).is_some()
                    && members.iter().zip(pools).any(|(member, pool)| is_sum(member, pool)) =>
            {
                let remark = Remark::new(
                    syntax.span.clone(),
                    "this takes totals apart, and the test is the same for all their dice",
                );
                Err(self.totals_or_dice(remark, members, pools))
            }
            _ => Ok(()),
        }
    }

    fn totals_or_dice(&self, remark: Remark, members: &[Syntax], pools: &[Pool]) -> Remark {
        let span = members[0].span.start..members[members.len() - 1].span.end;
        let [totals, dice] = [('(', ')'), ('[', ']')].map(|(opening, closing)| {
            let each = members.iter().zip(pools).map(|(member, pool)| match is_sum(member, pool) {
                true => format!("{opening}{}{closing}", self.written(member)),
                false => self.written(member).to_owned(),
            });
            format!("[{}]", Vec::from_iter(each).join(", "))
        });
        let list = self.text[..span.start].rfind('[').unwrap_or(0)
            ..span.end + self.text[span.end..].find(']').map_or(0, |at| at + 1);
        remark.offering(list.clone(), totals, AS_TOTALS).literally(list, dice, AS_DICE)
    }

    /// Whether it is worked out from the total of several dice.
    fn is_from_total(&self, number: &Number) -> bool {
        let bindings = self.names.needed_by([Part::Number(number)]);
        let parts = bindings.iter().map(|binding| binding.value.part()).chain([Part::Number(number)]);
        parts.flat_map(Part::descendants).any(|part| {
            matches!(part, Part::Number(Number { form: NumberForm::Of(pool, Question::Total), .. }) if *pool.sizes.start() > 1)
        })
    }

    /// A name is one roll, however often it is repeated.
    pub(super) fn doubt_repeat(&self, [times, body]: [&Syntax; 2], value: &Number, span: &Span) -> Read<()> {
        // Where no dice may stand, copies are all that it can mean.
        if value.places > 0 || self.no_dice.is_some() {
            return Ok(());
        }
        let bindings = self.names.needed_by([Part::Number(value)]);
        let rolled = bindings.iter().rfind(|binding| binding.value.part().places() > 0);
        let Some(rolled) = rolled else { return Ok(()) };
        let name = if rolled.name.is_empty() { self.written(body) } else { &rolled.name };
        let message = format!("`{}` is one roll, and this repeats its value", excerpt(name));
        let mut remark = Remark::new(span.clone(), message);
        let all = Vec::from_iter(pieces(&self.text[..span.start]));
        let bound = all.windows(2).find(|pair| {
            matches!(pair, [(Piece::Word(word), _), (Piece::Mark('='), _)] if word.eq_ignore_ascii_case(&rolled.name))
        });
        if let Some([(_, name), _]) = bound {
            let definition = format!("def {}", &self.text[name.start..span.end]);
            remark = remark.offering(name.start..span.end, definition, "to roll it afresh each time");
        }
        let (times, body, purpose) = (self.written(times), self.written(body), "for copies");
        let factor =
            if times.chars().all(char::is_alphanumeric) { times.to_owned() } else { format!("({times})") };
        let copies = format!("each({} in repeat({times}, 0): {body})", self.fresh_name("i"));
        Err(remark.offering(span.clone(), format!("{factor} * ({body})"), purpose).literally(
            span.clone(),
            copies,
            purpose,
        ))
    }

    /// A label that is only ever compared is probably misspelt. `literal` writes it so that it stands.
    pub(super) fn doubt_label(&self, number: i64, is_in_set: bool, span: &Span) -> Read<()> {
        let labels = &self.scope.labels;
        // Another value of a parameter may bring it.
        if labels.mentions(number) > usize::from(is_in_set) || self.scope.context.texts().next().is_some() {
            return Ok(());
        }
        let (label, written) = (labels.show(Face::Label, number), &self.text[span.clone()]);
        let mut remark =
            Remark::new(span.clone(), format!("nothing can have the label \"{}\"", excerpt(&label)));
        if let Some(near) =
            nearest(&label, labels.written.iter().map(String::as_str).filter(|&other| other != label))
        {
            remark = remark.offering(span.clone(), quoted(near), "");
        }
        let twice = if is_in_set { format!("{written}, {written}") } else { format!("[{written}]") };
        Err(remark.literally(span.clone(), twice, ""))
    }

    /// Each `draw` starts from the whole pool, but two hands are mostly dealt from one.
    pub(super) fn doubt_second_hand(&mut self, source: &Syntax, pool: &Pool, span: &Span) -> Read<()> {
        if pool.places > 0 {
            return Ok(());
        }
        let earlier = self.hands.iter().find(|hand| hand.source == *pool).map(|hand| hand.span.clone());
        self.hands.push(Hand { source: pool.clone(), span: span.clone() });
        let Some(earlier) = earlier else { return Ok(()) };

        let (pack, draw, again) = (self.written(source), &self.text[span.clone()], self.fresh_name("again"));
        let message =
            format!("this draws from all of `{}` again, and can bring what was drawn before", excerpt(pack));
        let mut remark = Remark::new(source.span.clone(), message);
        let (to_deal, to_put_back) = ("to deal from what is left", "to put it back first");
        match self.binding_of(&earlier) {
            Some((_, first)) => {
                remark = remark.offering(source.span.clone(), format!("without({pack}, {first})"), to_deal)
            }
            None => {
                let (first, start) =
                    (self.fresh_name("hand"), self.text[..earlier.start].rfind(';').map_or(0, |at| at + 1));
                let start = self.text.len() - self.text[start..].trim_start().len();
                let dealt = format!(
                    "{first} = {}; {}{first}{}without({pack}, {first}){}",
                    &self.text[earlier.clone()],
                    &self.text[start..earlier.start],
                    self.text.get(earlier.end..source.span.start).unwrap_or_default(),
                    &self.text[source.span.end..span.end],
                );
                remark = remark.offering(start..span.end, dealt, to_deal);
            }
        }
        if let Some((start, name)) = self.binding_of(span) {
            remark = remark.offering(
                start..span.end,
                format!("def {again} = {draw}; {name} = {again}"),
                to_put_back,
            );
        }
        Err(remark.literally(span.clone(), format!("[def {again} = {draw}; {again}]"), to_put_back))
    }

    /// AnyDice repeats dice that stand in the place of sides.
    pub(super) fn doubt_sides(&self, group: &Group, sides: &Syntax, number: &Number) -> Read<()> {
        let is_chosen = matches!(
            sides.unbracketed().form,
            Form::Name(_) | Form::Use(..) | Form::Block(..) | Form::If(_) | Form::Lookup(..)
        );
        if number.places == 0 || is_chosen {
            return Ok(());
        }
        let (span, dice, name) = (&group.dice_span, self.written(sides), self.fresh_name("n"));
        let (before, after) =
            (&self.text[span.start..sides.span.start], &self.text[sides.span.end..span.end]);
        let (to_repeat, to_vary) = ("to repeat that roll, as AnyDice does", "to roll the number of sides");
        let mut remark = Remark::new(sides.span.clone(), "dice in the place of sides have two readings");
        let count = match &group.count {
            Count::Literal(count) => count.to_string(),
            Count::Bracketed(count) => self.written(count).to_owned(),
        };
        remark = remark.offering(span.clone(), format!("repeat({count}, {dice})"), to_repeat);
        if self.text[..span.start].trim().is_empty() {
            remark =
                remark.offering(span.clone(), format!("{name} = {dice}; {before}{name}{after}"), to_vary);
        }
        if count == "1" {
            remark.offers.reverse();
        }
        Err(remark.literally(span.clone(), format!("{before}{name} = {dice}; {name}{after}"), to_vary))
    }

    /// `d20 = {19, 20}` would compare with 39. `tested` is a pool in `count` or `keep` if `is_each`.
    pub(super) fn doubt_set(&self, tested: &Syntax, test: &syntax::Test, is_each: bool) -> Read<()> {
        let syntax::Test::Compare(comparison, right) = test else { return Ok(()) };
        let is_set = match &right.form {
            Form::Listed(items) => {
                items.len() > 1 || items.iter().any(|item| item.values.start() < item.values.end())
            }
            Form::List(members) => {
                members.len() > 1 && members.iter().all(|member| member.as_constant().is_some())
            }
            _ => false,
        };
        if !is_set {
            return Ok(());
        }
        let (whole, left, list) =
            (tested.span.start..right.span.end, self.written(tested), self.written(right));
        let (members, symbol) = (&list[1..list.len() - 1], comparison.symbol());
        let mut remark = Remark::new(right.span.clone(), "this compares with the total of the list");
        remark = match comparison {
            Comparison::Is(Relation::Equal) => {
                remark.offering(whole.clone(), format!("{left} in {{{members}}}"), "for any of them")
            }
            Comparison::Differs if !is_each => {
                remark.offering(whole.clone(), format!("not {left} in {{{members}}}"), "for none of them")
            }
            _ => remark,
        };
        Err(remark.literally(whole, format!("{left} {symbol} ({list})"), TO_COMPARE))
    }

    /// An `if` between pools gives a pool.
    pub(super) fn doubt_member(&self, syntax: &Syntax, value: &Value) -> Read<()> {
        let value = self.names.resolved(value.part());
        if !self.scope.context.is_literal
            || !matches!(value, Part::Pool(Pool { form: PoolForm::If { .. }, .. }))
        {
            return Ok(());
        }
        let remark = Remark::new(syntax.span.clone(), "this `if` could give its dice or their total");
        Err(remark.literally(syntax.span.clone(), format!("({})", self.written(syntax)), AS_TOTALS))
    }
}

fn is_named_sum(syntax: &Syntax, pool: &Pool) -> bool {
    is_sum(syntax, pool) && !matches!(syntax.form, Form::Group(_))
}

/// Whether it is several dice that stand for their total wherever a number is needed.
fn is_sum(syntax: &Syntax, pool: &Pool) -> bool {
    matches!(syntax.form, Form::Name(_) | Form::Use(..) | Form::Group(_))
        && *pool.sizes.start() > 1
        && !matches!(pool.form, PoolForm::Constant(_))
}
