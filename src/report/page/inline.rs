//! Reports and answers as parts of a notebook, whose colours and letters they take.

use std::io;

use maud::{Markup, PreEscaped, html};

use super::{table, text};
use crate::document::Table;
use crate::document::plot::Width;
use crate::experiment::Results;
use crate::report::answer::{Headline, Summary};

const STYLE: &str = include_str!("inline.css");
/// A longer table is folded up.
const MOST_ROWS: usize = 12;

/// `opening` stands above it, and its first line is a headline.
pub(crate) fn report(opening: &[String], results: &Results) -> io::Result<String> {
    Ok(framed(html! { (lines(opening)) (super::body(results, true)?) }))
}

pub(crate) fn theory(results: &Results) -> io::Result<String> {
    super::theory(results).map(framed)
}

pub(crate) fn table_after(opening: &[String], own: &Table) -> String {
    framed(html! { (lines(opening)) (table::markup(own)) })
}

/// Of one question: a summary for each of its results.
pub(crate) fn answer(summaries: &[Summary]) -> String {
    framed(html! {
        div.headlines {
            @for Headline { name, label, figure, detail } in &summaries[0].headlines {
                div { (text(name)) @if !name.is_empty() { br; } (label) br; b { (text(figure)) } br; span.note { (detail) } }
            }
        }
        @for (place, own) in summaries.iter().enumerate() {
            @if let Some(result) = own.results.get(place) { h3 { (text(result)) } }
            @for paragraph in &own.paragraphs { p { (text(paragraph)) } }
            figure { (own.chart.svg(Width::Wide)) }
            details open[own.table.rows.len() <= MOST_ROWS] { summary { "Table" } (table::markup(&own.table)) }
        }
    })
}

fn lines(all: &[String]) -> Markup {
    html! { @for (place, line) in all.iter().enumerate() { p.headline[place == 0] { (text(line)) } } }
}

/// The other two classes keep MathJax from taking a user's `$` for a formula.
fn framed(markup: Markup) -> String {
    html! { div.croupier.mathjax_ignore.tex2jax_ignore { style { (PreEscaped(STYLE)) } (markup) } }
        .into_string()
}
