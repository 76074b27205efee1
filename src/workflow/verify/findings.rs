//! What verifying one folder found, and the verdict that follows from it.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};

use crate::phrases::{as_one_line, counted, first_few};
use crate::report::LAYOUT;

/// In one line.
const MAX_REASONS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Verified,
    /// The folder has an older layout, and not every file could be made again.
    PartlyVerified,
    HashesMatch,
    /// Nothing was found wrong, but a person must look.
    Unchecked,
    Failed,
    /// The folder is too new or too large to be checked.
    Refused,
    /// A student of the roster handed nothing in.
    Missing,
}

/// What can be said of a folder's numbers, or of its answers. The gravest is last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Numbers {
    Right,
    /// None was found wrong, but some can't be checked.
    Unchecked,
    Wrong,
}

#[derive(Debug, Clone)]
pub(crate) struct Reason {
    pub summary: String,
    /// The lines of a file that differ.
    pub rows: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Findings {
    /// Each with its file, if it has one.
    faults: Vec<(Option<String>, Reason)>,
    wrong_files: BTreeSet<String>,
    /// Only the first fault of a file is told, as the others follow from it.
    faulty_files: BTreeSet<String>,
    refusal: Option<String>,
    /// What a person must decide.
    doubts: Vec<String>,
    only_hashes: bool,
    /// None until the plan has been simulated.
    numbers: Option<Numbers>,
    /// The folder's, where it isn't this release's.
    layout: Option<u32>,
    not_checked: Vec<String>,
    /// Tables that are right as far as their layout goes.
    partly_checked: Vec<String>,
    /// Whether this release makes a file that the folder's layout hadn't.
    lacks_later_files: bool,
    crlf_files: Vec<String>,
    other_files: Vec<String>,
    /// Whether the plan's theory is the model's. None where they weren't compared.
    answers: Option<Numbers>,
    /// Things to point out, which change no verdict.
    pub remarks: Vec<String>,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Verified => "verified",
            Self::PartlyVerified => "partly verified",
            Self::HashesMatch => "hashes match",
            Self::Unchecked => "unchecked",
            Self::Failed => "failed",
            Self::Refused => "refused",
            Self::Missing => "missing",
        }
    }

    pub fn passes(self) -> bool {
        matches!(self, Self::Verified | Self::PartlyVerified | Self::HashesMatch)
    }
}

impl Numbers {
    /// As the CSV spells it.
    fn cell(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Unchecked => "",
            Self::Wrong => "wrong",
        }
    }
}

impl Findings {
    pub fn verdict(&self) -> Verdict {
        if !self.faults.is_empty() {
            Verdict::Failed
        } else if self.refusal.is_some() || self.layout > Some(LAYOUT) {
            Verdict::Refused
        } else if !self.doubts.is_empty() {
            Verdict::Unchecked
        } else if self.only_hashes {
            Verdict::HashesMatch
        } else if !self.not_checked.is_empty() || !self.partly_checked.is_empty() || self.lacks_later_files {
            Verdict::PartlyVerified
        } else {
            Verdict::Verified
        }
    }

    pub fn numbers_cell(&self) -> &'static str {
        self.numbers.map_or("", Numbers::cell)
    }

    pub fn answers_cell(&self) -> &'static str {
        self.answers.map_or("", Numbers::cell)
    }

    /// Of a student's hand-ins, the one with the least counts.
    pub fn rank(&self) -> impl Ord + use<> {
        use Verdict::*;
        let order = [Verified, PartlyVerified, HashesMatch, Unchecked, Refused];
        let place = order.iter().position(|&verdict| verdict == self.verdict()).unwrap_or(order.len());
        (
            place,
            self.numbers.unwrap_or(Numbers::Wrong),
            self.answers.unwrap_or(Numbers::Wrong),
            self.faults.len(),
        )
    }

    /// What tells an accident from a forgery, where a file is at fault.
    pub fn numbers_in_words(&self) -> Option<&'static str> {
        self.numbers.filter(|_| !self.faulty_files.is_empty()).map(|numbers| match numbers {
            Numbers::Right => "the numbers are right",
            Numbers::Unchecked => "no number was found wrong, but not all can be checked",
            Numbers::Wrong => "numbers are wrong or missing",
        })
    }

    /// What the verdict rests on, the gravest first.
    pub fn reasons(&self) -> Vec<Reason> {
        let mut reasons = Vec::from_iter(self.refusal.iter().chain(&self.doubts).cloned());
        if let Some(found) = self.layout {
            let age = if found < LAYOUT { "an older" } else { "a newer" };
            let mut reason = format!("the folder has {age} layout ({found}, not {LAYOUT})");
            if !self.not_checked.is_empty() {
                let (plots, mut names): (Vec<_>, Vec<_>) =
                    self.not_checked.iter().cloned().partition(|name| name.ends_with(".svg"));
                names.extend((!plots.is_empty()).then(|| counted(plots.len(), "plot")));
                reason += &format!(", so not checked: {}", names.join(", "));
            }
            if !self.partly_checked.is_empty() {
                reason +=
                    &format!("; checked as far as that layout goes: {}", first_few(&self.partly_checked));
            }
            reasons.push(reason);
            reasons.extend((found > LAYOUT).then(|| "install a newer croupier to verify it".to_owned()));
        }
        if !self.crlf_files.is_empty() {
            reasons.push(format!(
                "only the line ends were changed, to CRLF, in {}",
                first_few(&self.crlf_files)
            ));
        }
        if !self.other_files.is_empty() {
            reasons.push(format!("not croupier's, and not checked: {}", first_few(&self.other_files)));
        }
        let others = reasons.into_iter().map(|summary| Reason { summary, rows: Vec::new() });
        let mut faults = self.faults.clone();
        faults.sort_by_key(|(file, _)| file.as_ref().is_some_and(|file| !self.wrong_files.contains(file)));
        faults.into_iter().map(|(_, fault)| fault).chain(others).collect()
    }

    pub fn has_more_than_a_line(&self) -> bool {
        self.reasons().len() > MAX_REASONS
    }

    /// The first few reasons, each with the first of its rows, and every remark.
    pub fn in_one_line(&self) -> String {
        let reasons = self.reasons();
        let short = |Reason { summary, rows }: &Reason| match &rows[..] {
            [] => summary.clone(),
            [only] => format!("{summary} ({only})"),
            [first, rest @ ..] => format!("{summary} ({first}; and {} more)", rest.len()),
        };
        let mut parts = Vec::from_iter(self.numbers_in_words().map(str::to_owned));
        parts.extend(reasons.iter().take(MAX_REASONS).map(short));
        if reasons.len() > MAX_REASONS {
            parts.push(format!("and {} more", reasons.len() - MAX_REASONS));
        }
        parts.extend_from_slice(&self.remarks);
        as_one_line(&parts.join("; "))
    }

    pub(super) fn fault(&mut self, summary: String) {
        self.faults.push((None, Reason { summary, rows: Vec::new() }));
    }

    pub(super) fn doubt(&mut self, why: String) {
        self.doubts.push(why);
    }

    /// Unless another is found that isn't.
    pub(super) fn answer_is_right(&mut self) {
        self.answers.get_or_insert(Numbers::Right);
    }

    pub(super) fn answer_is_unchecked(&mut self, why: String) {
        self.answers = self.answers.max(Some(Numbers::Unchecked));
        self.doubt(why);
    }

    pub(super) fn answer_is_wrong(&mut self, why: String) {
        self.answers = Some(Numbers::Wrong);
        self.fault(why);
    }

    pub(super) fn file_fault(&mut self, name: &str, fault: String) {
        if !self.faulty_files.contains(name) {
            self.add_file_fault(name, &fault, Vec::new());
        }
    }

    pub(super) fn differs(&mut self, name: &str, detail: &str, rows: Vec<String>) {
        self.add_file_fault(name, &format!("differs{detail}"), rows);
    }

    fn add_file_fault(&mut self, name: &str, fault: &str, rows: Vec<String>) {
        self.faulty_files.insert(name.to_owned());
        self.faults.push((Some(name.to_owned()), Reason { summary: format!("{name} {fault}"), rows }));
    }

    pub(super) fn unreadable(&mut self, name: &str, error: &io::Error) {
        match error.kind() {
            ErrorKind::NotFound => self.file_fault(name, "is missing".to_owned()),
            _ => self.file_fault(name, format!("can't be read: {error}")),
        }
    }

    pub(super) fn refuse(&mut self, why: String) {
        self.refusal = Some(why);
    }

    pub(super) fn only_hashes(&mut self) {
        self.only_hashes = true;
    }

    pub(super) fn other_layout(&mut self, layout: u32) {
        self.layout = Some(layout);
    }

    pub(super) fn numbers(&mut self, name: &str, numbers: Numbers) {
        self.numbers = self.numbers.max(Some(numbers));
        if numbers == Numbers::Wrong {
            self.wrong_files.insert(name.to_owned());
        }
    }

    pub(super) fn not_checked(&mut self, name: &str) {
        self.not_checked.push(name.to_owned());
    }

    pub(super) fn partly_checked(&mut self, name: &str) {
        self.partly_checked.push(name.to_owned());
    }

    pub(super) fn lacks_later_file(&mut self) {
        self.lacks_later_files = true;
    }

    pub(super) fn has_crlf(&mut self, name: &str) {
        if !self.faulty_files.contains(name) {
            self.crlf_files.push(name.to_owned());
        }
    }

    pub(super) fn other_files(&mut self, mut names: Vec<String>) {
        names.retain(|name| !self.faulty_files.contains(name));
        self.other_files = names;
    }
}
