//! What operators stand between: numbers, names, groups, brackets and functions.

use super::counting::Position;
use super::names::{FUNCTIONS, UNRESERVED_FUNCTIONS, check_name, reads_as_die, reserved_words};
use super::pieces::outermost;
use super::reader::Reader;
use super::syntax::{Count, Form, Literal, Member, Syntax, Test};
use crate::language::Fraction;
use crate::language::limits::MAX_DICE;
use crate::language::remark::{Read, Remark, refuse};
use crate::phrases::grouped;

const LISTED: &str = "a number or a label; dice go in square brackets, as in `highest([d8, d6])`";
const EXPECTED: &str = "dice such as `2d6`, or a whole number";

impl Reader<'_> {
    pub fn atom(&mut self, position: Position) -> Read<Syntax> {
        let start = self.start();
        let is_die = self.tokens.at_die() && { self.tokens }
            .word()
            .is_some_and(|word| word.len() == 1 || reads_as_die(word));
        let form = if is_die {
            self.group(start, Count::Literal(1), position)?
        } else if let Some((number, span)) = self.tokens.scientific() {
            let plain = number.parse::<f64>().ok().and_then(|plain| Fraction::parse(&plain.to_string()));
            let too_long = || {
                Remark::new(
                    span,
                    "a number may have 15 digits at most: write a larger or a smaller one as in `10.0^-20`",
                )
            };
            match plain.ok_or_else(too_long)? {
                Fraction { numerator, denominator: 1 } if !number.contains('.') => Form::Constant(numerator),
                fraction => Form::Decimal(fraction),
            }
        } else if let Some(literal) = self.literal()? {
            match literal {
                Literal::Whole(whole) => Form::Constant(whole),
                Literal::Decimal(fraction) => Form::Decimal(fraction),
                Literal::Label(label) => Form::Label(label),
            }
        } else if let Some(digits) = self.tokens.digits() {
            if { self.tokens }.symbol('d') {
                let count =
                    digits.within(1..=MAX_DICE, || format!("a roll has 1 to {} dice", grouped(MAX_DICE)))?;
                self.group(start, Count::Literal(count), position)?
            } else {
                Form::Constant(self.constant(&digits)?)
            }
        } else if self.tokens.symbol('(') {
            if self.comes_before_bracket(&[',', ':']) {
                let members = self.members()?;
                return Ok(self.node(start, Form::Several(members)));
            }
            let inner = self.bracketed()?;
            if self.tokens.at_die() {
                self.group(start, Count::Bracketed(inner), position)?
            } else {
                Form::Brackets(Box::new(inner))
            }
        } else if self.tokens.symbol('[') {
            if self.tokens.symbol(']') {
                let remark = Remark::new(self.since(start), "a pool with no dice has curly brackets");
                return Err(remark.offering(self.since(start), "{}".to_owned(), ""));
            }
            Form::List(self.list(']')?)
        } else if self.tokens.symbol('{') {
            self.braced()?
        } else {
            self.word()?
        };
        Ok(self.node(start, form))
    }

    /// Whether one of `marks` stands directly in the bracket that was just opened.
    pub fn comes_before_bracket(&self, marks: &[char]) -> bool {
        outermost(self.tokens.rest()).any(|(mark, _)| marks.contains(&mark))
    }

    /// Several values, to their `)`.
    fn members(&mut self) -> Read<Vec<Member>> {
        let mut members = Vec::new();
        while members.is_empty() || self.tokens.symbol(',') {
            let mut ahead = self.tokens;
            let given = ahead.word().filter(|_| ahead.symbol(':'));
            self.tokens = given.map_or(self.tokens, |_| ahead);
            let value = self.nested(Self::block)?;
            let own = Some(&self.text[value.span.clone()]).filter(|word| check_name(word).is_ok());
            let name = given.or(own).map(str::to_ascii_lowercase);
            members.push(Member { name, has_colon: given.is_some(), value });
        }
        self.expect(')').map(|()| members)
    }

    /// What follows a `{`, to its `}`.
    fn braced(&mut self) -> Read<Form> {
        if self.tokens.symbol('}') {
            return Ok(Form::Listed(Vec::new()));
        }
        let (before, parameters) = (self.tokens, self.parameters.len());
        let is_one_range = self.comes_before_bracket(&['.']) && !self.comes_before_bracket(&[',', ':']);
        let fault = match self.items(LISTED, "{1..3, 6: 2}") {
            Err(fault) if is_one_range => fault,
            items => return items.map(Form::Listed),
        };
        self.tokens = before;
        self.parameters.truncate(parameters);
        let from = self.nested(Self::sum)?;
        if !self.tokens.literal("..") {
            return Err(fault);
        }
        let ends = [from, self.nested(Self::sum)?];
        if self.parameters.len() == parameters && ends.iter().all(|end| end.as_constant().is_some()) {
            return Err(fault);
        }
        self.expect('}').map(|()| Form::Range(Box::new(ends)))
    }

    /// What follows a `(`, to its `)`.
    pub fn bracketed(&mut self) -> Read<Syntax> {
        let inner = self.nested(Self::block)?;
        self.expect(')').map(|()| inner)
    }

    fn list(&mut self, closing: char) -> Read<Vec<Syntax>> {
        let mut members = Vec::new();
        while members.is_empty() || self.tokens.symbol(',') {
            let (start, mut ahead) = (self.start(), self.tokens);
            let key = ahead.word().filter(|_| closing == ')' && ahead.symbol(':'));
            self.tokens = key.map_or(self.tokens, |_| ahead);
            let value = self.nested(Self::block)?;
            members.push(match key {
                Some(key) => self.node(start, Form::Keyed(key.to_ascii_lowercase(), Box::new(value))),
                None => value,
            });
        }
        self.expect(closing).map(|()| members)
    }

    fn word(&mut self) -> Read<Form> {
        let start = self.start();
        let Some(word) = self.tokens.word() else { return self.unexpected(EXPECTED) };
        let (word, span) = (word.to_ascii_lowercase(), self.since(start));
        let is_call = self.tokens.rest().starts_with('(');
        let mut functions = FUNCTIONS.into_iter().chain(UNRESERVED_FUNCTIONS.into_iter().filter(|_| is_call));
        if let Some((_, function, arguments, example)) = functions.find(|(name, ..)| *name == word) {
            let given = self.arguments()?;
            if !arguments.contains(&given.len()) {
                return refuse(self.since(start), format!("`{word}` is written as in `{example}`"));
            }
            return Ok(Form::Call(function, given));
        }
        match word.as_str() {
            "spin" => Ok(Form::Spin),
            "count" => self.nested(|reader| reader.tested(&word, Form::Count)),
            "each" | "keep" | "fold" if is_call && (word == "each" || self.at_loop()) => {
                self.nested(|reader| reader.in_loop(&word))
            }
            "keep" if is_call => self.nested(|reader| reader.tested(&word, Form::Keep)),
            "lookup" => self.lookup(),
            "if" | "not" => {
                refuse(span, format!("this `{word}` needs brackets round it, as in `1 + ({word} ...)`"))
            }
            _ if reserved_words().any(|reserved| reserved == word) => {
                refuse(span, format!("expected {EXPECTED}"))
            }
            _ if is_call => Ok(Form::Use(word, self.arguments()?)),
            _ => Ok(Form::Name(word)),
        }
    }

    fn arguments(&mut self) -> Read<Vec<Syntax>> {
        if self.tokens.symbol('(') && !self.tokens.symbol(')') { self.list(')') } else { Ok(Vec::new()) }
    }

    /// What follows `count` or `keep`.
    fn tested(&mut self, word: &str, form: fn(Box<Syntax>, Box<Test>) -> Form) -> Read<Form> {
        self.expect('(')?;
        let pool = self.atom(Position::Tested)?;
        let Some(test) = self.test()? else {
            return self.unexpected(&format!(
                "a test for each die, as in `{word}(5d6 >= 4)` or `{word}(5d6 in {{1, 6}})`"
            ));
        };
        self.check_compared_count(&test)?;
        self.expect(')').map(|()| form(Box::new(pool), Box::new(test)))
    }

    fn lookup(&mut self) -> Read<Form> {
        const EXAMPLE: &str = "lookup(d20, {4: 14, 17..19: 7}, 0)";
        self.expect('(')?;
        let key = self.nested(Self::block)?;
        if !(self.tokens.symbol(',') && self.tokens.symbol('{')) {
            return self.unexpected(&format!("a table, as in `{EXAMPLE}`"));
        }
        let table = self.items("a whole number", EXAMPLE)?;
        if let Some(item) = table.iter().find(|item| item.after_colon.is_none()) {
            return refuse(item.span.clone(), format!("each key needs a value, as in `{EXAMPLE}`"));
        }
        if !self.tokens.symbol(',') {
            return self.unexpected(&format!("the value for every other key, as in `{EXAMPLE}`"));
        }
        Ok(Form::Lookup(Box::new([key, self.bracketed()?]), table))
    }
}
