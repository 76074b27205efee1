//! One run or sweep, as a part of the page.

use std::io;

use maud::{Markup, PreEscaped, html};

use super::allowance::{Allowance, DETAIL_BYTES, FIGURE_BYTES};
use super::{table, text};
use crate::document::plot::{Figure, Width};
use crate::document::{Answer, Document, Table};
use crate::report::plot::Gallery;

/// Numbers the figures, and keeps count of the room that is left.
pub(super) struct Page {
    figures_shown: usize,
    figures: Allowance,
    /// Each section gets the same room for its words and tables.
    detail_bytes: usize,
    /// Whether each figure is a file too.
    has_files: bool,
    /// Whether each figure is also laid out for a phone.
    pub has_narrow: bool,
}

struct Section<'a> {
    page: &'a mut Page,
    figures: &'a [Figure<'a>],
    details: Allowance,
    is_full: bool,
    markup: String,
}

impl Page {
    pub fn new(sections: usize, has_files: bool) -> Self {
        Self {
            figures_shown: 0,
            figures: Allowance(FIGURE_BYTES),
            detail_bytes: DETAIL_BYTES / sections,
            has_files,
            has_narrow: true,
        }
    }

    pub fn section(&mut self, gallery: &Gallery<'_>, author: Option<&str>) -> io::Result<Markup> {
        Ok(html! {
            (self.part(&gallery.figures, |section| gallery.section.write(author, section))?)
            @if gallery.lacks_figures {
                p.note { "To keep this page small, only some of this run's figures are drawn." }
            }
        })
    }

    pub fn part(
        &mut self,
        figures: &[Figure],
        write: impl FnOnce(&mut dyn Document) -> io::Result<()>,
    ) -> io::Result<Markup> {
        let details = Allowance(self.detail_bytes);
        let mut section = Section { page: self, figures, details, is_full: false, markup: String::new() };
        write(&mut section)?;
        Ok(html! {
            (PreEscaped(section.markup))
            @if section.is_full {
                p.note {
                    "To keep this page small, some tables are left out here. They are in "
                    code { "tables.md" } "."
                }
            }
        })
    }

    fn figure(&mut self, figure: &Figure<'_>) -> Markup {
        self.figures_shown += 1;
        let chart = figure.chart();
        let pictures = self.figures.admit(html! {
            div.wide { (chart.svg(Width::Wide)) }
            @if self.has_narrow { div.narrow { (chart.svg(Width::Narrow)) } }
        });
        html! {
            figure {
                @if let Some(pictures) = &pictures { (pictures) }
                figcaption {
                    b { "Figure " (self.figures_shown) "." } " " (chart.caption())
                    @match (&pictures, self.has_files) {
                        (Some(_), true) => { " Saved as " code { (figure.file_name) } "." }
                        (Some(_), false) => {}
                        (None, true) => { " To keep this page small, it is only in " code { (figure.file_name) } "." }
                        (None, false) => " To keep this page small, it is left out.",
                    }
                }
            } "\n"
        }
    }
}

impl Section<'_> {
    /// What is too large for the room that is left doesn't keep out the smaller parts that follow it.
    fn add(&mut self, markup: Markup) -> io::Result<()> {
        match self.details.admit(markup) {
            Some(markup) => self.markup.extend([&markup.0, "\n"]),
            None => self.is_full = true,
        }
        Ok(())
    }
}

impl Document for Section<'_> {
    fn section(&mut self, name: &str) -> io::Result<()> {
        self.markup += &html! { h2 { (text(name)) } "\n" }.0;
        Ok(())
    }

    fn heading(&mut self, heading: &str) -> io::Result<()> {
        self.add(html! { h3 { (text(heading)) } })
    }

    fn paragraph(&mut self, paragraph: &str) -> io::Result<()> {
        self.add(html! { div.words { @for line in paragraph.lines() { p { (text(line.trim())) } } } })
    }

    fn answers(&mut self, label: &str, answers: &[Answer]) -> io::Result<()> {
        self.add(html! {
            div.words { @for (place, Answer { sentence, theory }) in answers.iter().enumerate() {
                p {
                    @if place == 0 { b { (label) } @if label.ends_with('.') { " " } @else { br; } }
                    (sentence)
                    @if let Some(theory) = theory { " " span.theory { (theory) } }
                }
            } }
        })
    }

    fn table(&mut self, table: &Table) -> io::Result<()> {
        self.add(table::markup(table))
    }

    fn figures(&mut self, part: Option<usize>, heading: &str) -> io::Result<()> {
        for (place, figure) in self.figures.iter().filter(|figure| figure.part == part).enumerate() {
            let heading = html! { @if place == 0 && !heading.is_empty() { h3 { (text(heading)) } } };
            self.markup.extend([heading.0, self.page.figure(figure).0]);
        }
        Ok(())
    }

    fn lead(&mut self, lines: &dyn Fn() -> io::Result<Vec<u8>>) -> io::Result<()> {
        if let Some(first) = self.figures.split_off_first() {
            self.markup += &self.page.figure(first).0;
        }
        match String::from_utf8_lossy(&lines()?).trim_end() {
            "" => Ok(()),
            lines => self.add(html! { div.scroll { pre { (lines) } } }),
        }
    }

    fn has_room(&self) -> bool {
        !self.is_full
    }
}
