//! The three documents that are written as they are made: plain text, Markdown and LaTeX.

use std::io::{self, Write};

use super::outline::sections;
use super::words;
use crate::document::Document;
use crate::document::latex::Latex;
use crate::document::markdown::Markdown;
use crate::document::text::PlainText;
use crate::experiment::Results;

/// `report.txt`, with every run in the layout of its assignment.
pub(crate) fn write_text(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let plan = results.plan();
    for line in [&plan.title].into_iter().chain(&plan.author).chain([&words::origin(results)]) {
        writeln!(out, "{line}")?;
    }
    let mut document = PlainText(out);
    sections(results).try_for_each(|section| section.write(plan.author.as_deref(), &mut document))
}

pub(super) fn write_markdown(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    write_below_title(results, &mut Markdown::begin(&results.plan().title, out)?)
}

pub(super) fn write_latex(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut document = Latex::begin(&results.plan().title, out)?;
    write_below_title(results, &mut document)?;
    document.end()
}

fn write_below_title(results: &Results, document: &mut dyn Document) -> io::Result<()> {
    let author = results.plan().author.as_deref();
    author.iter().try_for_each(|author| document.paragraph(&format!("By {author}")))?;
    document.paragraph(&words::origin(results))?;
    sections(results).try_for_each(|section| section.write(author, document))
}
