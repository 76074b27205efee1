//! `report.html`: the figures and tables on one page, which needs no script and no other file.

mod allowance;
#[cfg(feature = "python")]
pub(crate) mod inline;
mod section;
mod table;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::outline::Section;
use super::plot::{self, Gallery};
use super::words;
use crate::document::plot::shorten;
use crate::experiment::Results;
use crate::phrases::counted;
use section::Page;

const STYLE: &str = include_str!("style.css");
/// Even if some text were ever to get past the escaping, it could neither run nor fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub(crate) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let page = html! { (DOCTYPE) "\n" html lang="en" { (head(&results.plan().title)) "\n" body { (body(results, false)?) } } "\n" };
    out.write_all(page.into_string().as_bytes())
}

/// One that `is_inline` is a part of another page, and has no folder.
fn body(results: &Results, is_inline: bool) -> io::Result<Markup> {
    let (plan, mut galleries) = (results.plan(), plot::galleries(results));
    galleries.retain(|gallery| !matches!(gallery.section, Section::Folded(_)));
    // Records have no folder.
    let has_folder = !is_inline && plan.runs.iter().any(|run| !run.seeds.is_empty());
    let mut page = Page::new(galleries.len(), plan.plots && has_folder);
    page.has_narrow = !is_inline;
    let sections: Vec<Markup> = galleries
        .iter()
        .map(|gallery| page.section(gallery, plan.author.as_deref()))
        .collect::<io::Result<_>>()?;
    let shown_runs = galleries.iter().map(|gallery| match &gallery.section {
        Section::Comparison(comparison) => usize::from(comparison.is_folded()) * comparison.runs.len(),
        _ => 1,
    });
    let shown_runs: usize = shown_runs.sum();
    Ok(html! {
        header {
            h1 { (text(&plan.title)) }
            @if let Some(author) = &plan.author { p { (text(author)) } }
            @if galleries.len() > 1 && !is_inline { (contents(&galleries)) }
        }
        "\n"
        main {
            @for (number, section) in (1..).zip(sections) {
                section id=[(!is_inline).then(|| format!("part-{number}"))] { (section) } "\n"
            }
        }
        (footer(&words::origin(results), plan.runs.len() - shown_runs, has_folder))
        "\n"
    })
}

/// A plan's theory alone.
#[cfg(feature = "screen")]
pub(crate) fn of_theory(results: &Results) -> io::Result<String> {
    let (title, body) = (&results.plan().title, theory(results)?);
    Ok(html! { (DOCTYPE) html lang="en" { (head(title)) body { (body) } } }.into_string())
}

#[cfg(feature = "screen")]
fn theory(results: &Results) -> io::Result<Markup> {
    let theory = Page::new(1, false).part(&[], |document| super::quick::write_theory(results, document))?;
    Ok(html! { header { h1 { (text(&results.plan().title)) } } main { section { (theory) } } })
}

fn head(title: &str) -> Markup {
    html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            title { (text(title)) } "\n"
            style { (PreEscaped(STYLE)) }
        }
    }
}

fn contents(galleries: &[Gallery<'_>]) -> Markup {
    html! {
        nav { ul {
            @for (number, gallery) in (1..).zip(galleries) {
                li { a href={ "#part-" (number) } { (shorten(gallery.section.name(), 40)) } }
            }
        } }
    }
}

fn footer(origin: &str, runs_left_out: usize, has_folder: bool) -> Markup {
    html! {
        footer {
            @if runs_left_out > 0 {
                @let runs = counted(runs_left_out, "more run");
                p {
                    b { "To keep this page small, it leaves out " (runs) "." }
                    " All are in " code { "report.txt" } " and the CSV files."
                }
            }
            p { (origin) @if has_folder { " " code { "croupier verify" } " checks the folder that this page is in." } }
        }
    }
}

/// Names and seeds fit whole. What describes an expression may be as long as a plan, and is cut.
fn text(text: &str) -> String {
    shorten(text, 1_000)
}
