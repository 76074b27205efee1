//! The types of keys. Each reads the ways in which people type it, and is written in one way.

use std::hash::Hash;

use serde_json::json;
use toml::Spanned;
use toml::de::DeValue;

use super::declared::{Declared, Holds, Section, one_or_many_schema};
use super::fault::Faults;
use super::reader::{KeyType, Read, Reader};
use super::table::PlanTable;
use super::typed::{MAX_SIZE, MAX_TEXT, parse_text, parse_whole, plain_number};
use super::writer::{bare_or_quoted, inline_table, number_or_text, quoted};
use crate::document::csv::CsvStyle;
use crate::phrases::grouped;
use crate::stream::{Generator, Seed};
use crate::wheel::{Bet, Wheel};

/// Declares a struct of [`Key`]s, and its [`Fields`].
///
/// A field's doc comment is its description for editors, and ends in the example that messages show.
/// Calls of [`Declared`]'s methods may follow its type, after `=>`.
macro_rules! keys {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident {
        $($(#[doc = $doc:literal])+ $own:vis $field:ident: $type:ty $(=> $($rule:ident $arguments:tt).+)?,)*
    }) => {
        $(#[$meta])*
        #[derive(Default)]
        $visibility struct $name {
            $($own $field: $type,)*
        }

        impl $crate::keys::Fields for $name {
            fn declared() -> Vec<$crate::keys::Declared> {
                let keys = Self::default();
                vec![$(keys.$field.declare(stringify!($field), concat!($($doc),+)) $($(.$rule $arguments)+)?),*]
            }

            fn read(table: &$crate::keys::PlanTable, faults: &$crate::keys::Faults) -> Self {
                Self { $($field: table.key(stringify!($field), faults)),* }
            }

            fn lines(&self) -> Vec<String> {
                [$(self.$field.line(stringify!($field))),*].into_iter().flatten().collect()
            }
        }
    };
}
pub(crate) use keys;

/// A struct of keys, as [`keys!`] declares it.
pub(crate) trait Fields {
    fn declared() -> Vec<Declared>;

    /// Its own keys, which may be only some of the table's.
    fn read(table: &PlanTable, faults: &Faults) -> Self;

    /// A line of `plan.toml` for each key that has a value.
    fn lines(&self) -> Vec<String>;
}

impl Section {
    /// Adds the fields of `K`.
    pub fn with<K: Fields>(mut self) -> Self {
        self.keys.extend(K::declared());
        self
    }
}

/// One value or several, each with its place. Unless it is `BRACKETED`, a single one is written bare.
#[derive(Debug, Clone)]
pub(crate) struct List<T, const BRACKETED: bool = false>(pub Vec<Spanned<T>>);

pub(crate) type Seeds = List<Seed>;

impl<T, const BRACKETED: bool> List<T, BRACKETED> {
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(Spanned::get_ref)
    }

    pub fn refuse_repeats(&self, key: &str, faults: &Faults)
    where
        T: Eq + Hash,
    {
        faults.refuse_repeats(key, self.0.iter().map(|item| (item.span(), item.get_ref())));
    }
}

impl<T: PartialEq, const BRACKETED: bool> PartialEq for List<T, BRACKETED> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T, const BRACKETED: bool> FromIterator<T> for List<T, BRACKETED> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().map(|item| Spanned::new(0..0, item)).collect())
    }
}

impl<T: KeyType, const BRACKETED: bool> KeyType for List<T, BRACKETED> {
    fn declared() -> Declared {
        let item = T::declared();
        Declared { is_list: true, schema: one_or_many_schema(item.schema), ..item }
    }

    fn read(reader: Reader) -> Read<Self> {
        reader.list().map(Self)
    }

    fn spelling(&self) -> String {
        match &Vec::from_iter(self.iter().map(T::spelling))[..] {
            [one] if !BRACKETED => one.clone(),
            tables @ [first, ..] if first.starts_with('{') => format!("[\n  {},\n]", tables.join(",\n  ")),
            items => format!("[{}]", items.join(", ")),
        }
    }
}

/// A table whose keys the user names, in the order written.
#[derive(Debug, Clone)]
pub(crate) struct Named<T>(pub Vec<(Spanned<String>, Spanned<T>)>);

impl<T: KeyType> KeyType for Named<T> {
    fn declared() -> Declared {
        Declared::new(Holds::Table, json!({ "type": "object", "additionalProperties": T::declared().schema }))
    }

    fn read(reader: Reader) -> Read<Self> {
        reader.entries().map(Self)
    }

    fn spelling(&self) -> String {
        let entries = self.0.iter().map(|(name, value)| (bare_or_quoted(name.get_ref()), value.get_ref()));
        inline_table(entries.map(|(name, value)| format!("{name} = {}", value.spelling())).collect())
    }
}

impl<T: Fields> KeyType for T {
    fn declared() -> Declared {
        let inner = Section::default().with::<T>();
        Declared { holds: Holds::Table, schema: inner.schema(), inner, ..Declared::default() }
    }

    fn read(reader: Reader) -> Read<Self> {
        reader.table().map(|(table, faults)| T::read(&table, faults))
    }

    fn spelling(&self) -> String {
        inline_table(self.lines())
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Whole<const LEAST: u64, const MOST: u64>(pub u64);

pub(crate) type Size = Whole<1, MAX_SIZE>;

impl<const LEAST: u64, const MOST: u64> KeyType for Whole<LEAST, MOST> {
    fn declared() -> Declared {
        // `multipleOf` stands in for the type `integer`, which some editors deny to `1e4`.
        let schema = json!({ "type": ["number", "string"], "pattern": "^ *[0-9]", "multipleOf": 1 });
        let holds = if MOST == MAX_SIZE { Holds::Size } else { Holds::Number };
        Declared::new(holds, schema).with("minimum", LEAST).with("maximum", MOST)
    }

    fn read(reader: Reader) -> Read<Self> {
        reader.check(parse_whole(&reader.number()?, LEAST..=MOST)).map(Self)
    }

    fn spelling(&self) -> String {
        match self.0 {
            size @ 10_000.. if MOST == MAX_SIZE => grouped(size).replace(',', "_"),
            number => number.to_string(),
        }
    }
}

/// A title, an author or a name.
#[derive(Debug, Clone)]
pub(crate) struct Text(pub String);

impl KeyType for Text {
    fn declared() -> Declared {
        String::declared().with("minLength", 1).with("maxLength", MAX_TEXT)
    }

    fn read(reader: Reader) -> Read<Self> {
        reader.check(parse_text(&String::read(reader)?)).map(Self)
    }

    fn spelling(&self) -> String {
        quoted(&self.0)
    }
}

/// Text, which needs no quotes where it is a number. A number arrives in plain digits.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Label(pub String);

impl KeyType for Label {
    fn declared() -> Declared {
        Declared::new(Holds::Label, json!({ "type": ["number", "string"], "minLength": 1 }))
    }

    fn read(reader: Reader) -> Read<Self> {
        Ok(Self(match reader.value() {
            DeValue::Float(float) => reader.check(plain_number(float.as_str()))?,
            _ => reader.integer_or_text("a number, or text in quotes")?,
        }))
    }

    fn spelling(&self) -> String {
        number_or_text(&self.0)
    }
}

/// A seed is taken as typed, so `1e3` is not `1000`, and needs quotes.
impl KeyType for Seed {
    fn declared() -> Declared {
        Label::declared().with("type", ["integer", "string"])
    }

    fn read(reader: Reader) -> Read<Self> {
        reader.check(reader.integer_or_text("an integer, or text in quotes")?.parse())
    }

    fn spelling(&self) -> String {
        number_or_text(self.as_str())
    }
}

impl KeyType for String {
    fn declared() -> Declared {
        Declared::new(Holds::Text, json!({ "type": "string" }))
    }

    fn read(reader: Reader) -> Read<Self> {
        Ok(reader.text("text in quotes")?)
    }

    fn spelling(&self) -> String {
        quoted(self)
    }
}

impl KeyType for bool {
    fn declared() -> Declared {
        Declared::new(Holds::Flag, json!({ "type": "boolean" }))
    }

    fn read(reader: Reader) -> Read<Self> {
        Ok(reader.value().as_bool().ok_or_else(|| reader.expected("`true` or `false`, without quotes"))?)
    }

    fn spelling(&self) -> String {
        self.to_string()
    }
}

/// For enums with `ALL` and `name`.
macro_rules! choices {
    ($($type:ty),*) => {$(
        impl KeyType for $type {
            fn declared() -> Declared {
                Declared::new(Holds::Choice, json!({ "type": "string", "enum": Self::ALL.map(Self::name) }))
            }

            fn read(reader: Reader) -> Read<Self> {
                Ok(Self::ALL[reader.choice(&Self::ALL.map(Self::name))?])
            }

            fn spelling(&self) -> String {
                quoted(self.name())
            }
        }
    )*};
}
choices!(Wheel, Bet, Generator, CsvStyle);

impl CsvStyle {
    const ALL: [Self; 2] = [Self::Comma, Self::Semicolon];

    fn name(self) -> &'static str {
        if self == Self::Comma { "comma" } else { "semicolon" }
    }
}
