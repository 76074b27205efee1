//! A plan's theory alone, as HTML.

use std::io;

use maud::{DOCTYPE, Markup, html};

use super::{head, table, text};
use crate::document::{Answer, Document, Table};
use crate::experiment::Results;
use crate::report::quick;

pub(crate) fn html(results: &Results) -> io::Result<String> {
    let (title, mut parts) = (&results.plan().title, Parts(Vec::new()));
    quick::write_theory(results, &mut parts)?;
    let body = html! { header { h1 { (text(title)) } } main { section { @for part in parts.0 { (part) } } } };
    Ok(html! { (DOCTYPE) html lang="en" { (head(title)) body { (body) } } }.into_string())
}

struct Parts(Vec<Markup>);

impl Parts {
    fn add(&mut self, part: Markup) -> io::Result<()> {
        self.0.push(part);
        Ok(())
    }
}

impl Document for Parts {
    fn section(&mut self, name: &str) -> io::Result<()> {
        self.add(html! { h2 { (text(name)) } })
    }

    fn heading(&mut self, heading: &str) -> io::Result<()> {
        self.add(html! { h3 { (text(heading)) } })
    }

    fn paragraph(&mut self, lines: &str) -> io::Result<()> {
        self.add(html! { @for line in lines.lines() { p { (text(line)) } } })
    }

    fn answers(&mut self, _: &str, answers: &[Answer]) -> io::Result<()> {
        answers.iter().try_for_each(|answer| self.paragraph(&answer.sentence))
    }

    fn table(&mut self, own: &Table) -> io::Result<()> {
        self.add(table::markup(own))
    }
}
