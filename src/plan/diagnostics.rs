//! How a plan's faults are shown.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::keys::{Fault, MAX_SHOWN};
use crate::phrases::{printable, shortened};

/// The most characters of a line that the renderer is given before a value. It trims them further.
const MAX_BEFORE: usize = 500;

/// A plan's text, and the name that messages give it.
#[derive(Debug, Clone, Default)]
pub(super) struct Source {
    path: String,
    text: Arc<str>,
}

/// Everything that is wrong with a plan, in the order of its lines.
#[derive(Debug, Clone)]
pub(crate) struct Diagnostics {
    source: Source,
    pub shown: Vec<Fault>,
    has_more: bool,
    are_warnings: bool,
}

impl Source {
    pub fn new(path: &str, text: &str) -> Self {
        Self { path: printable(path), text: text.into() }
    }

    pub fn faults(&self, mut faults: Vec<Fault>) -> Diagnostics {
        let has_more = faults.len() > MAX_SHOWN;
        faults.sort_by_key(Fault::start);
        faults.truncate(MAX_SHOWN);
        Diagnostics { source: self.clone(), shown: faults, has_more, are_warnings: false }
    }

    pub fn warnings(&self, warnings: Vec<Fault>) -> Option<Diagnostics> {
        (!warnings.is_empty()).then(|| Diagnostics { are_warnings: true, ..self.faults(warnings) })
    }
}

impl Diagnostics {
    /// Each fault under its own heading; `styled` adds a terminal's colours.
    pub fn render(&self, styled: bool) -> String {
        self.each(styled).join("\n\n")
    }

    pub fn each(&self, styled: bool) -> Vec<String> {
        let renderer = if styled { Renderer::styled() } else { Renderer::plain() };
        let mut parts: Vec<String> =
            self.shown.iter().map(|fault| renderer.render(&self.groups(fault))).collect();
        if self.has_more {
            let what = if self.are_warnings { "warnings" } else { "faults" };
            parts.push(format!("{} has more {what} than these {MAX_SHOWN}", self.source.path));
        }
        parts
    }

    fn groups<'a>(&'a self, fault: &'a Fault) -> Vec<Group<'a>> {
        let level = if self.are_warnings { Level::WARNING } else { Level::ERROR };
        let title = Group::with_title(level.primary_title(printable(&fault.message)));
        let marked = match &fault.span {
            Some(span) => self.mark(title, span),
            None => title.element(Origin::path(&self.source.path)),
        };
        let mut groups =
            vec![marked.elements(fault.help.iter().map(|help| Level::HELP.message(printable(help))))];
        if let Some(earlier) = &fault.earlier {
            groups.push(
                self.mark(Group::with_title(Level::NOTE.secondary_title("the other is here")), earlier),
            );
        }
        groups
    }

    /// Adds the place of `span`, and the part of its line that is near it.
    fn mark<'a>(&'a self, group: Group<'a>, span: &Range<usize>) -> Group<'a> {
        let (above, rest) = self.source.text.split_at_checked(span.start).unwrap_or((&self.source.text, ""));
        let line = above.bytes().filter(|&byte| byte == b'\n').count() + 1;
        let before = above.rsplit('\n').next().unwrap_or_default();
        let rest = rest.lines().next().unwrap_or_default();
        let (marked, after) = rest.split_at_checked(span.len()).unwrap_or((rest, ""));

        let column = before.chars().count() + 1;
        let is_cut = column > MAX_BEFORE;
        let before =
            before.char_indices().nth_back(MAX_BEFORE).map_or(before, |(cut, _)| &before[cut..]).to_owned();
        let [before, marked, after] =
            [before, shortened(marked), shortened(after)].map(|part| printable(part.replace('\t', "    ")));
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        let snippet = Snippet::source(format!("{before}{marked}{after}")).line_start(line).annotation(mark);
        if is_cut {
            // The snippet would count its columns from the cut.
            group.element(Origin::path(&self.source.path).line(line).char_column(column)).element(snippet)
        } else {
            group.element(snippet.path(&self.source.path))
        }
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostics {}
