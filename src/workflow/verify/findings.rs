//! What verifying one folder found, and the verdict that follows from it.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};

use crate::phrases::first_few;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Verified,
    /// The folder has an older layout, and not every file could be made again.
    PartlyVerified,
    HashesMatch,
    Failed,
    /// The folder is too new or too large to be checked.
    Refused,
}

#[derive(Debug, Clone)]
pub(crate) struct Reason {
    pub summary: String,
    /// The lines of a file that differ.
    pub rows: Vec<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Findings {
    faults: Vec<Reason>,
    /// Only the first fault of a file is told, as the others follow from it.
    faulty_files: BTreeSet<String>,
    refusal: Option<String>,
    only_hashes: bool,
    /// The folder's layout and this release's, where they differ.
    layouts: Option<(u32, u32)>,
    not_checked: Vec<String>,
    crlf_files: Vec<String>,
    other_files: Vec<String>,
    remarks: Vec<String>,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Verified => "verified",
            Self::PartlyVerified => "partly verified",
            Self::HashesMatch => "hashes match",
            Self::Failed => "failed",
            Self::Refused => "refused",
        }
    }

    pub fn passes(self) -> bool {
        !matches!(self, Self::Failed | Self::Refused)
    }
}

impl Findings {
    pub fn verdict(&self) -> Verdict {
        if !self.faults.is_empty() {
            Verdict::Failed
        } else if self.refusal.is_some() || self.layouts.is_some_and(|(found, known)| found > known) {
            Verdict::Refused
        } else if self.only_hashes {
            Verdict::HashesMatch
        } else if !self.not_checked.is_empty() {
            Verdict::PartlyVerified
        } else {
            Verdict::Verified
        }
    }

    /// Everything that there is to say, the gravest first.
    pub fn reasons(&self) -> Vec<Reason> {
        let mut reasons = Vec::from_iter(self.refusal.clone());
        if let Some((found, known)) = self.layouts {
            let age = if found < known { "an older" } else { "a newer" };
            let mut reason = format!("the folder has {age} layout ({found}, not {known})");
            if !self.not_checked.is_empty() {
                reason += &format!(", so not checked: {}", self.not_checked.join(", "));
            }
            reasons.push(reason);
            reasons.extend((found > known).then(|| "install a newer croupier to verify it".to_owned()));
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
        reasons.extend_from_slice(&self.remarks);
        let others = reasons.into_iter().map(|summary| Reason { summary, rows: Vec::new() });
        self.faults.iter().cloned().chain(others).collect()
    }

    /// Something to point out, which changes no verdict.
    pub fn remark(&mut self, remark: String) {
        self.remarks.push(remark);
    }

    pub(super) fn fault(&mut self, summary: String) {
        self.faults.push(Reason { summary, rows: Vec::new() });
    }

    pub(super) fn file_fault(&mut self, name: &str, fault: String) {
        if self.faulty_files.insert(name.to_owned()) {
            self.fault(format!("{name} {fault}"));
        }
    }

    pub(super) fn differs(&mut self, name: &str, rows: Vec<String>) {
        self.faulty_files.insert(name.to_owned());
        self.faults.push(Reason { summary: format!("{name} differs"), rows });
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

    pub(super) fn other_layout(&mut self, found: u32, known: u32) {
        self.layouts = Some((found, known));
    }

    pub(super) fn not_checked(&mut self, what: String) {
        self.not_checked.push(what);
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
