//! The list of files that a plan's results are written to.

use std::io::{self, Write};

use super::{csv, curve, formats, page, plot, watched};
use crate::document::Printable;
use crate::document::csv::{CsvStyle, Rows};
use crate::experiment::{Results, RunResults};
use crate::tally::Role;

type Writer<'a> = Box<dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'a>;

type TableWriter = fn(RunResults, CsvStyle, &mut dyn Write) -> io::Result<()>;

/// A file of the output folder. Its bytes are made when it is written.
pub(crate) struct File<'a> {
    pub name: String,
    writer: Writer<'a>,
}

impl<'a> File<'a> {
    fn new(
        name: impl Into<String>,
        writer: impl Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'a,
    ) -> Self {
        Self { name: name.into(), writer: Box::new(writer) }
    }

    /// Writes in small pieces, so `out` should be buffered.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        (self.writer)(&mut Printable::new(out))
    }
}

/// Every file of the folder but the plan, the tallies and the manifest. `report.txt` is the first.
pub(crate) fn files(results: &Results) -> Vec<File<'_>> {
    let mut files = vec![
        File::new("report.txt", |out| formats::write_text(results, out)),
        File::new("report.html", |out| page::write(results, out)),
        File::new("tables.md", |out| formats::write_markdown(results, out)),
        File::new("tables.tex", |out| formats::write_latex(results, out)),
    ];
    files.extend(csv_files(results));
    let figures = results
        .plan()
        .plots
        .then(|| plot::galleries(results))
        .into_iter()
        .flatten()
        .flat_map(|gallery| gallery.figures);
    files.extend(figures.map(|figure| File::new(figure.file_name.clone(), move |out| figure.write(out))));
    files
}

pub(crate) fn csv_files(results: &Results) -> Vec<File<'_>> {
    let style = results.plan().csv;
    let mut files = Vec::new();
    for run in results.runs() {
        let name = |table| format!("{}.{table}.csv", run.run().file_stem);
        let (has_rows, has) =
            (run.run().histogram, |role| run.all_series().skip(1).any(|series| series.role == role));
        let tables: [(_, _, TableWriter); _] = [
            ("histogram", has_rows, |run, style, out| csv::histograms(&[run], style, out)),
            ("joint", has_rows && run.trials().any(|trial| trial.joint().is_some()), csv::joint),
            ("turns", has_rows && has(Role::Turns), csv::turns),
            ("endings", has(Role::Ending), csv::endings),
            ("visits", has(Role::Visits), watched::write_visits),
            ("by-turn", has(Role::Visits), watched::write_by_turn),
        ];
        for (word, _, write) in tables.into_iter().filter(|&(_, is_wanted, _)| is_wanted) {
            files.push(File::new(name(word), move |out| write(run, style, out)));
        }
        if let Some((word, write)) = run.presentation.own_table() {
            files.push(File::new(name(word), move |out| {
                let mut rows = Rows::new(style, out);
                write(&mut rows).and_then(|()| rows.finish())
            }));
        }
        let write = move |out: &mut dyn Write| csv::statistics(run, style, out);
        files.push(File::new(name("statistics"), write));
        if run.has_summaries() {
            let write = move |out: &mut dyn Write| csv::summary(run, style, out);
            files.push(File::new(name("summary"), write));
        }
    }
    for comparison in results.comparisons() {
        if comparison.has_curve() {
            let (name, comparison) =
                (format!("{}.curve.csv", comparison.sweep.file_stem), comparison.clone());
            files.push(File::new(name, move |out| curve::write_csv(&comparison, style, out)));
        }
        let name = format!("{}.comparison.csv", comparison.sweep.file_stem);
        files.push(File::new(name, move |out| csv::comparison(&comparison, style, out)));
    }
    files
}
