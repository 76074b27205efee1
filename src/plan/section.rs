//! Sorts a TOML document into the top of a plan and its runs, and refuses unknown keys.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::diagnostics::{Fault, Faults, one_of};
use super::keys::{Holds, KEYS, Key, Place, nearest, normalised};
use super::value::Value;
use crate::phrases::shortened;

/// The known keys of one table.
pub(super) struct Section<'a> {
    pub place: Place,
    pub header: Range<usize>,
    /// The runs of the top section, in the order written.
    pub runs: Vec<Section<'a>>,
    entries: Vec<(Range<usize>, Value<'a>)>,
    /// What its unknown keys seem to be slips for. Those are not reported as missing too.
    meant: Vec<&'static str>,
}

impl<'a> Section<'a> {
    pub fn top(table: &'a DeTable<'a>, source: &'a str, faults: &mut Faults) -> Self {
        let mut top = Self::read(Place::Top, 0..0, table, source, faults);
        top.runs.sort_by_key(|run| run.header.start);
        if top.runs.is_empty() && !Place::KINDS.iter().any(|kind| top.meant.contains(&kind.name())) {
            let help = format!("start a run with {}", one_of(Place::KINDS.map(header)));
            faults.push(Fault::of_file("this plan has no runs").help(help).absence());
        }
        top
    }

    fn read(
        place: Place,
        header: Range<usize>,
        table: &'a DeTable<'a>,
        source: &'a str,
        faults: &mut Faults,
    ) -> Self {
        let mut section = Self { place, header, runs: Vec::new(), entries: Vec::new(), meant: Vec::new() };
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        for (typed, node) in entries {
            if faults.are_plenty() {
                break;
            }
            let name = normalised(typed.get_ref());
            let kind = Place::KINDS.into_iter().find(|kind| place == Place::Top && kind.name() == name);
            if let Some(kind) = kind {
                section.add_runs(kind, node, source, faults);
            } else if let Some(key) = place.keys().find(|key| key.name == name) {
                faults.note(section.add(typed.span(), Value { key, node, source }));
            } else if place == Place::Top && is_table(node) {
                faults.push(section.unknown_kind(typed.span(), typed.get_ref()));
            } else {
                faults.push(section.unknown_key(typed.span(), typed.get_ref()));
            }
        }
        section
    }

    fn add_runs(
        &mut self,
        kind: Place,
        node: &'a Spanned<DeValue<'a>>,
        source: &'a str,
        faults: &mut Faults,
    ) {
        // An empty list is no run either.
        let runs = Value::one_or_many(node);
        for run in runs.iter().chain(runs.is_empty().then_some(node)) {
            match run.get_ref() {
                DeValue::Table(table) => self.runs.push(Self::read(kind, run.span(), table, source, faults)),
                _ => {
                    self.meant.push(kind.name());
                    let help = format!("write `{}` on a line of its own, and its keys below", header(kind));
                    faults.push(
                        Fault::new(run.span(), format!("`{}` is a kind of run", kind.name())).help(help),
                    );
                }
            }
        }
    }

    fn add(&mut self, span: Range<usize>, value: Value<'a>) -> Result<(), Fault> {
        if let Some((earlier, _)) = self.entry(value.key.name) {
            let message = format!("`{}` is given twice", value.key.name);
            return Err(Fault::new(span, message).clashing_with(earlier.clone()));
        }
        self.entries.push((span, value));
        Ok(())
    }

    fn unknown_kind(&mut self, span: Range<usize>, typed: &str) -> Fault {
        let meant = nearest(&normalised(typed), Place::KINDS.into_iter().map(Place::name));
        self.meant.extend(meant);
        Fault::new(span, format!("unknown kind of run `{}`", shortened(typed)))
            .help(guess(meant, format!("a run starts with {}", one_of(Place::KINDS.map(header)))))
    }

    fn unknown_key(&mut self, span: Range<usize>, typed: &str) -> Fault {
        let name = normalised(typed);
        let known = self.place.keys().map(|key| key.name);
        let meant = match KEYS.iter().find(|key| key.name == name) {
            Some(key) if key.holds == Holds::Sizes && self.place != Place::Top => Some(self.place.size_key()),
            Some(key) => return misplaced(span, key),
            None => nearest(&name, known.clone()),
        };
        self.meant.extend(meant);
        Fault::new(span, format!("unknown key `{}`", shortened(typed)))
            .help(guess(meant, format!("a key here is {}", one_of(known))))
    }

    fn entry(&self, name: &str) -> Option<&(Range<usize>, Value<'a>)> {
        self.entries.iter().find(|(_, value)| value.key.name == name)
    }

    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        self.entry(name).map(|&(_, value)| value)
    }

    /// What `read` makes of a key's value; `None` where there is no such key, or it is at fault.
    pub fn optional<T>(
        &self,
        name: &str,
        faults: &mut Faults,
        read: impl FnOnce(Value<'a>) -> Result<T, Fault>,
    ) -> Option<T> {
        faults.note(read(self.get(name)?))
    }

    /// The value of whichever of two keys is given.
    pub fn either(&self, [first, second]: [&str; 2], faults: &mut Faults) -> Option<Value<'a>> {
        if let (Some((one, _)), Some((other, _))) = (self.entry(first), self.entry(second)) {
            let message = format!("give `{first}` or `{second}`, not both");
            faults.push(Fault::new(other.clone(), message).clashing_with(one.clone()));
        }
        self.get(first).or(self.get(second))
    }

    /// Notes a fault unless one of these keys is given.
    pub fn require(&self, names: &[&str], faults: &mut Faults) {
        if names.iter().any(|name| self.get(name).is_some() || self.meant.contains(name)) {
            return;
        }
        let keys = self.place.keys().filter(|key| names.contains(&key.name));
        let examples = one_of(keys.map(|key| format!("{} = {}", key.name, key.example)));
        let fault = Fault::new(self.header.clone(), format!("this run needs {}", one_of(names)));
        faults.push(fault.help(format!("add a line such as {examples}")).absence());
    }
}

fn guess(meant: Option<&str>, allowed: String) -> String {
    match meant {
        Some(word) => format!("did you mean `{word}`? If not, {allowed}"),
        None => allowed,
    }
}

fn misplaced(span: Range<usize>, key: &Key) -> Fault {
    let help = if key.places == [Place::Top] {
        "move it to the top of the plan, above the first run".to_owned()
    } else {
        let homes = Place::KINDS.into_iter().filter(|kind| kind.keys().any(|own| own.name == key.name));
        format!("it belongs below {}", one_of(homes.map(header)))
    };
    Fault::new(span, format!("`{}` can't be used here", key.name)).help(help)
}

fn header(kind: Place) -> String {
    format!("[[{}]]", kind.name())
}

fn is_table(node: &Spanned<DeValue>) -> bool {
    Value::one_or_many(node).iter().any(|item| item.get_ref().is_table())
}
