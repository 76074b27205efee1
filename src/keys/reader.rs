//! Reads one value of a plan. It forgives spelling, and notes a fault rather than stopping.

use std::fmt::Display;
use std::ops::Range;

use toml::Spanned;
use toml::de::DeValue;

use super::declared::{Declared, Holds, Section};
use super::fault::{Fault, Faults, one_of};
use super::table::{Node, PlanTable, one_or_many};
use super::typed::{items, normalised, parse_size};
use super::writer::quoted;
use crate::phrases::{nearest, shortened};

/// The error is `None` where the faults, of a list's items for example, have been noted already.
pub(crate) type Read<T> = Result<T, Option<Fault>>;

/// What a key may hold.
pub(crate) trait KeyType: Sized {
    /// A nameless key of this type.
    fn declared() -> Declared;

    fn read(reader: Reader) -> Read<Self>;

    /// As `plan.toml` has it, whose bytes must depend on no crate's taste in spelling.
    fn spelling(&self) -> String;
}

/// A value with its place. One that is at fault counts as absent, so that the rest can still be checked.
#[derive(Debug, Clone)]
pub(crate) struct Key<T> {
    pub value: Option<T>,
    pub span: Range<usize>,
    /// Its fault has been noted.
    pub is_bad: bool,
}

impl<T: KeyType> Key<T> {
    /// The value, or else `default`, which `plan.toml` leaves out.
    pub fn or(&mut self, default: T) -> T
    where
        T: Clone + PartialEq,
    {
        self.value.take_if(|value| *value == default);
        self.value.clone().unwrap_or(default)
    }

    pub fn line(&self, name: &str) -> Option<String> {
        self.value.as_ref().map(|value| format!("{name} = {}", value.spelling()))
    }

    pub fn declare(&self, name: &'static str, doc: &'static str) -> Declared {
        let example = doc.rsplit("For example: ").next().unwrap_or_default().trim_matches('`');
        Declared { name, example, ..T::declared() }.with("description", doc.trim())
    }
}

impl<T> Default for Key<T> {
    fn default() -> Self {
        None.into()
    }
}

impl<T> From<Option<T>> for Key<T> {
    fn from(value: Option<T>) -> Self {
        Self { value, span: 0..0, is_bad: false }
    }
}

impl PlanTable<'_> {
    pub fn key<T: KeyType>(&self, name: &str, faults: &Faults) -> Key<T> {
        let Some(&(key, _, node)) = self.given.iter().find(|(key, ..)| key.name == name) else {
            return Key::default();
        };
        let value = Reader { node, key, section: self.section, faults }.read().map(Spanned::into_inner);
        Key { is_bad: value.is_none(), value, span: node.span() }
    }
}

/// The value of `key`, or a part of it.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    node: &'a Node<'a>,
    key: &'a Declared,
    section: &'a Section,
    faults: &'a Faults<'a>,
}

impl<'a> Reader<'a> {
    pub fn value(self) -> &'a DeValue<'a> {
        self.node.get_ref()
    }

    /// Blames this value for an error.
    pub fn check<T>(self, result: Result<T, impl Display>) -> Read<T> {
        result.map_err(|reason| Some(self.bad(reason)))
    }

    pub fn expected(self, what: impl Display) -> Fault {
        self.bad(format_args!("expected {what}")).help(format!("for example, `{}`", self.key.example))
    }

    pub fn text(self, what: &str) -> Result<String, Fault> {
        match self.value() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Array(_) | DeValue::Table(_) => Err(self.expected(what)),
            _ => {
                let typed = self.faults.source.get(self.node.span()).unwrap_or_default();
                Err(self
                    .expected(what)
                    .help(format!("as text, it is `\"{}\"`", shortened(typed)))
                    .offering([quoted(typed)]))
            }
        }
    }

    /// An integer comes in decimal digits, so that none is rounded or too long.
    pub fn integer_or_text(self, what: &str) -> Result<String, Fault> {
        let Some(integer) = self.value().as_integer() else { return self.text(what) };
        match i128::from_str_radix(integer.as_str(), integer.radix()) {
            Ok(number) => Ok(number.to_string()),
            Err(_) if integer.radix() == 10 => Ok(integer.as_str().trim_start_matches('+').to_owned()),
            Err(_) => Err(self.bad("this number is too large")),
        }
    }

    /// What should be a whole number, however it was typed.
    pub fn number(self) -> Result<String, Fault> {
        match self.value() {
            DeValue::Float(float) => Ok(float.as_str().to_owned()),
            DeValue::Integer(_) | DeValue::String(_) => self.integer_or_text("one whole number"),
            _ => Err(self.expected("one whole number")),
        }
    }

    /// Its place among `names`.
    pub fn choice(self, names: &[&str]) -> Result<usize, Fault> {
        let typed = normalised(self.value().as_str().unwrap_or_default());
        names.iter().position(|&name| name == typed).ok_or_else(|| {
            let fault = self.expected(one_of(names.iter().map(|name| quoted(name))));
            match nearest(&typed, names.iter().copied()) {
                Some(meant) => fault.help(format!("did you mean `\"{meant}\"`?")).offering([quoted(meant)]),
                None => fault,
            }
        })
    }

    pub(super) fn list<T: KeyType>(self) -> Read<Vec<Spanned<T>>> {
        let nodes = one_or_many(self.node);
        if nodes.is_empty() {
            return Err(Some(self.expected("at least one value, not an empty list")));
        }
        let alone = (nodes.len() == 1).then(|| Self { node: &nodes[0], ..self });
        if let Some(fault) = alone
            .and_then(Self::list_in_quotes)
            .or_else(|| self.under_wrong_key(nodes))
            .or_else(|| self.split_thousands(nodes))
        {
            return Err(Some(fault));
        }
        all(nodes.iter().map(|node| Self { node, ..self }.read()))
    }

    /// A table's names and values, in the order written.
    pub(super) fn entries<T: KeyType>(self) -> Read<Vec<(Spanned<String>, Spanned<T>)>> {
        let table = self.value().as_table().ok_or_else(|| self.expected("a table of names"))?;
        let mut entries = Vec::from_iter(table);
        entries.sort_by_key(|(name, _)| name.span().start);
        all(entries.into_iter().map(|(name, node)| {
            Some((Spanned::new(name.span(), name.get_ref().to_string()), Self { node, ..self }.read()?))
        }))
    }

    pub(super) fn table(self) -> Read<(PlanTable<'a>, &'a Faults<'a>)> {
        let entries = self.value().as_table().ok_or_else(|| self.expected("a table"))?;
        Ok((PlanTable::open(&self.key.inner, self.node.span(), entries, &[], self.faults), self.faults))
    }

    /// `None` once the fault has been noted.
    fn read<T: KeyType>(self) -> Option<Spanned<T>> {
        let read = if self.faults.are_plenty() { Err(None) } else { T::read(self) };
        let value = read.map_err(|fault| fault.map(|fault| self.faults.push(fault))).ok()?;
        Some(Spanned::new(self.node.span(), value))
    }

    fn bad(self, reason: impl Display) -> Fault {
        Fault::bad(self.key.name, self.node.span(), reason)
    }

    /// Such as `"50, 600"`.
    fn list_in_quotes(self) -> Option<Fault> {
        let text =
            self.node.get_ref().as_str().filter(|text| text.len() <= 300 && parse_size(text).is_err())?;
        let mend = |item| match self.key.holds {
            Holds::Choice => Some(quoted(item)),
            _ => parse_size(item).ok().filter(|_| self.key.holds_numbers()).map(|size| size.to_string()),
        };
        let items =
            items(text).into_iter().map(mend).collect::<Option<Vec<_>>>().filter(|all| all.len() > 1)?;
        let help = format!("write `{} = [{}]`", self.key.name, items.join(", "));
        Some(self.bad("a list can't be one text").help(help).offering([format!("[{}]", items.join(", "))]))
    }

    /// Such as `[1,500, 2,500]`, where spaces show which commas were to separate.
    fn split_thousands(self, nodes: &[Node]) -> Option<Fault> {
        let text = |span| self.faults.source.get(span).unwrap_or_default();
        let (mut numbers, mut before) = (Vec::<String>::new(), None);
        for node in nodes {
            let digits =
                Some(text(node.span())).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
            match before.replace(node.span()).filter(|before| text(before.end..node.span().start) == ",") {
                Some(before) if before.len() <= 3 && digits.len() == 3 => {
                    *numbers.last_mut()? += &format!("_{digits}")
                }
                Some(_) => return None,
                None => numbers.push(digits.to_owned()),
            }
        }
        let (name, joined) = (self.key.name, numbers.join(", "));
        let help = format!("write `{name} = [{joined}]`, or `{name} = [{}]`", joined.replace('_', ", "));
        (2..nodes.len()).contains(&numbers.len()).then(|| {
            self.bad("in a list, every comma separates two numbers")
                .help(help)
                .offering([format!("[{joined}]"), format!("[{}]", joined.replace('_', ", "))])
        })
    }

    /// Words under a key of numbers, or numbers under one of text, where its alternative takes them.
    fn under_wrong_key(self, nodes: &[Node]) -> Option<Fault> {
        let other = self.section.alternative(self.key).filter(|other| other.holds != self.key.holds)?;
        let fits = |node: &Node| match node.get_ref() {
            DeValue::String(text) => other.holds == Holds::Text && text.contains(['d', 'D']),
            value => other.holds_numbers() && value.is_integer(),
        };
        let help =
            format!("write `{}` in place of `{}`, as in `{}`", other.name, self.key.name, other.example);
        nodes
            .iter()
            .all(fits)
            .then(|| self.bad(format_args!("this is a value of `{}`", other.name)).help(help))
    }
}

/// Reads every item, even after one that is at fault.
fn all<T>(items: impl Iterator<Item = Option<T>>) -> Read<Vec<T>> {
    Vec::from_iter(items).into_iter().collect::<Option<_>>().ok_or(None)
}
