//! Finds the declared keys of a table, and refuses those that are unknown, repeated or missing.

use std::ops::Range;
use std::slice;

use toml::Spanned;
use toml::de::{DeString, DeValue};

use super::declared::{Declared, Holds, Section};
use super::fault::{Fault, Faults, one_of};
use super::typed::normalised;
use crate::phrases::{nearest, shortened};

pub(super) type Node<'a> = Spanned<DeValue<'a>>;
pub(crate) type Entry<'a> = (&'a Spanned<DeString<'a>>, &'a Node<'a>);

pub(crate) struct PlanTable<'a> {
    pub header: Range<usize>,
    pub(super) section: &'a Section,
    /// Each with the place of its name.
    pub(super) given: Vec<(&'a Declared, Range<usize>, &'a Node<'a>)>,
}

impl<'a> PlanTable<'a> {
    /// A key that belongs to one of the `others` is sent there.
    pub fn open(
        section: &'a Section,
        header: Range<usize>,
        entries: impl IntoIterator<Item = Entry<'a>>,
        others: &[&Section],
        faults: &Faults,
    ) -> Self {
        let mut table = Self { header, section, given: Vec::new() };
        let mut entries = Vec::from_iter(entries);
        entries.sort_by_key(|(typed, _)| typed.span().start);
        // What unknown keys seem to be misspellings of. Those are not reported as missing too.
        let mut meant = Vec::new();
        for (typed, node) in entries.into_iter().take_while(|_| !faults.are_plenty()) {
            match section.key(&normalised(typed.get_ref())) {
                Some(key) => table.add(key, typed.span(), node, faults),
                None => meant.extend(refuse_unknown(typed, section, others, faults)),
            }
        }
        for key in section
            .keys
            .iter()
            .filter(|key| key.is_needed && !(faults.is_for_theory && key.holds == Holds::Size))
        {
            let keys = Vec::from_iter([Some(key), section.alternative(key)].into_iter().flatten());
            if !keys.iter().any(|key| table.place_of(key).is_some() || meant.contains(&key.name)) {
                let needs = format!("this run needs {}", one_of(keys.iter().map(|key| &key.name)));
                let help = format!("add a line such as {}", one_of(keys.iter().map(|key| &key.example)));
                faults.push(Fault::new(table.header.clone(), needs).help(help).absence());
            }
        }
        table
    }

    fn add(&mut self, key: &'a Declared, span: Range<usize>, node: &'a Node<'a>, faults: &Faults) {
        let rival = self.section.alternative(key).and_then(|other| Some((other, self.place_of(other)?)));
        let (message, earlier) = match (self.place_of(key), rival) {
            (Some(earlier), _) => (format!("`{}` is given twice", key.name), earlier),
            (_, Some((other, earlier))) => {
                (format!("give `{}` or `{}`, not both", other.name, key.name), earlier)
            }
            _ => return self.given.push((key, span, node)),
        };
        faults.push(Fault::new(span, message).clashing_with(earlier));
    }

    fn place_of(&self, key: &Declared) -> Option<Range<usize>> {
        self.given.iter().find(|(given, ..)| given.name == key.name).map(|(_, span, _)| span.clone())
    }
}

/// Gives the key that was probably meant.
fn refuse_unknown<'a>(
    typed: &Spanned<DeString>,
    section: &'a Section,
    others: &[&Section],
    faults: &Faults,
) -> Option<&'a str> {
    let name = normalised(typed.get_ref());
    let homes = Vec::from_iter(others.iter().filter_map(|other| Some((other.name, other.key(&name)?))));
    let known = section.keys.iter().map(|key| key.name);
    // Each kind of run has its own word for the sizes of trials.
    let meant = match (homes.first(), section.keys.iter().find(|key| key.holds == Holds::Size)) {
        (Some((_, key)), Some(own)) if key.holds == Holds::Size => Some(own.name),
        (Some(&(home, _)), _) if section.key(&format!("{name}s")).is_none() => {
            let help = match home {
                "" => "move it to the top of the plan, above the first run".to_owned(),
                _ => format!(
                    "it belongs below {}",
                    one_of(homes.iter().map(|(home, _)| format!("[[{home}]]")))
                ),
            };
            faults.push(Fault::new(typed.span(), format!("`{name}` can't be used here")).help(help));
            return None;
        }
        _ => nearest(&name, known.clone()),
    };
    let fault = Fault::new(typed.span(), format!("unknown key `{}`", shortened(typed.get_ref())));
    faults.push(fault.help(guess(meant, format!("a key here is {}", one_of(known)))).offering(meant));
    meant
}

/// The help for an unknown word.
pub(crate) fn guess(meant: Option<&str>, allowed: String) -> String {
    match meant {
        Some(word) => format!("did you mean `{word}`? If not, {allowed}"),
        None => allowed,
    }
}

/// One value stands for a list of one.
pub(crate) fn one_or_many<'a>(node: &'a Node<'a>) -> &'a [Node<'a>] {
    match node.get_ref() {
        DeValue::Array(items) => items,
        _ => slice::from_ref(node),
    }
}
