//! The verdicts of `croupier verify`, for people or as CSV.

use std::fmt::Display;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::cli::{Failure, terminal};
use crate::phrases::{as_one_line, first_few, shortened};
use crate::stream::Seed;
use crate::workflow::verify::{Findings, HandIn, Reason, Verdict, write_row};

/// One long name must not push every line off the screen.
const MAX_WIDTH: usize = 40;

const HEADER: [&str; 8] = ["folder", "author", "seed", "verdict", "reason", "numbers", "student", "answers"];

pub(super) enum Listing {
    Csv {
        has_students: bool,
        has_answers: bool,
    },
    Lines {
        /// Of the folder, the author and the seed.
        widths: [usize; 3],
        /// Whether reasons are given in full, under the folder's line.
        details: bool,
    },
}

impl Listing {
    pub fn lines(hand_ins: &[HandIn], details: bool) -> Self {
        let mut widths = [0; 3];
        for hand_in in hand_ins {
            for (width, cell) in widths.iter_mut().zip(cells(hand_in)) {
                *width = cell.width().clamp(*width, MAX_WIDTH);
            }
        }
        Self::Lines { widths, details }
    }

    pub fn write_header(&self, out: &mut dyn Write) -> io::Result<()> {
        match *self {
            Self::Csv { .. } => self.write_row(HEADER, out),
            Self::Lines { .. } => Ok(()),
        }
    }

    pub fn write_hand_in(
        &self,
        hand_in: &HandIn,
        student: &str,
        findings: &Findings,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let verdict = findings.verdict();
        match *self {
            Self::Csv { .. } => {
                let [folder, author, seed] = cells_with(hand_in, |seeds| seeds.join(", "));
                let reason = findings.in_one_line();
                let row = [
                    &*folder,
                    &author,
                    &seed,
                    verdict.name(),
                    &reason,
                    findings.numbers_cell(),
                    student,
                    findings.answers_cell(),
                ];
                self.write_row(row, out)
            }
            Self::Lines { widths, details: false } => {
                write_line(verdict, cells(hand_in), widths, &findings.in_one_line(), out)
            }
            Self::Lines { widths, details: true } => {
                write_line(
                    verdict,
                    cells(hand_in),
                    widths,
                    findings.numbers_in_words().unwrap_or_default(),
                    out,
                )?;
                for Reason { summary, rows } in findings.reasons() {
                    writeln!(out, "  {}", as_one_line(&summary))?;
                    rows.iter().try_for_each(|row| writeln!(out, "    {}", as_one_line(row)))?;
                }
                findings.remarks.iter().try_for_each(|remark| writeln!(out, "  {}", as_one_line(remark)))
            }
        }
    }

    pub fn write_missing(
        &self,
        student: &str,
        seed: &Seed,
        reason: &str,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match *self {
            Self::Csv { .. } => {
                self.write_row(["", "", seed.as_str(), Verdict::Missing.name(), reason, "", student, ""], out)
            }
            Self::Lines { widths, .. } => {
                let cells = ["", student, seed.as_str()].map(as_one_line);
                write_line(
                    Verdict::Missing,
                    cells,
                    widths.map(|width| width.max(1)),
                    &as_one_line(reason),
                    out,
                )
            }
        }
    }

    /// The last two columns come only with their flags.
    fn write_row(
        &self,
        [always @ .., student, answers]: [&str; HEADER.len()],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut cells = always.to_vec();
        cells.extend(matches!(self, Self::Csv { has_students: true, .. }).then_some(student));
        cells.extend(matches!(self, Self::Csv { has_answers: true, .. }).then_some(answers));
        write_row(&cells, out)
    }

    /// Something about no one folder, which has no place in the CSV.
    pub fn remark(&self, remark: impl Display) -> Result<(), Failure> {
        let remark = crate::phrases::printable(remark);
        if matches!(self, Self::Csv { .. }) {
            terminal::note(remark);
            return Ok(());
        }
        terminal::print(|out| writeln!(out, "{remark}"))
    }
}

fn write_line(
    verdict: Verdict,
    cells: [String; 3],
    widths: [usize; 3],
    reason: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut line = format!("{:1$}", verdict.name(), Verdict::PartlyVerified.name().len());
    for (cell, width) in cells.iter().zip(widths).filter(|&(_, width)| width > 0) {
        line += &format!("  {cell}{}", " ".repeat(width.saturating_sub(cell.width())));
    }
    writeln!(out, "{}", format!("{line}  {reason}").trim_end())
}

/// For people, who have no use for a thousand seeds.
fn cells(hand_in: &HandIn) -> [String; 3] {
    cells_with(hand_in, |seeds| shortened(&first_few(seeds)))
}

fn cells_with(hand_in: &HandIn, seed_cell: fn(&[String]) -> String) -> [String; 3] {
    let HandIn { path, author, seeds, .. } = hand_in;
    let seeds: Vec<String> = seeds.iter().map(Seed::to_string).collect();
    [path.display().to_string(), author.clone().unwrap_or_default(), seed_cell(&seeds)]
        .map(|cell| as_one_line(&cell))
}
