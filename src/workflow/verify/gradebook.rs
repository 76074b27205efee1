//! One row for each student of the roster, and then one for each hand-in that is nobody's.

use std::io::{self, Write};

use super::{Class, Findings, Verdict};
use crate::document::csv::{CsvStyle, Rows};
use crate::phrases::as_one_line;

const HEADER: [&str; 7] = ["student", "verdict", "reason", "numbers", "answers", "folder", "hand_ins"];

pub(crate) struct Gradebook<'a>(pub Vec<Grade<'a>>);

pub(crate) struct Grade<'a> {
    pub student: &'a str,
    pub verdict: Verdict,
    pub reason: String,
    /// Each with its place in the class. The best comes first, and counts.
    pub hand_ins: Vec<(usize, &'a Findings)>,
    folder: String,
}

impl<'a> Gradebook<'a> {
    /// `findings` are those of each hand-in.
    pub fn of(class: &Class<'a>, findings: &'a [Findings]) -> Self {
        let nobodys = (0..findings.len()).filter(|&place| class.student(place).is_empty());
        let grade = |(student, places): (&'a str, Vec<usize>)| {
            let mut hand_ins = Vec::from_iter(places.into_iter().map(|place| (place, &findings[place])));
            hand_ins.sort_by_key(|(_, found)| found.rank());
            let (verdict, reason, folder) = match hand_ins.first() {
                Some(&(place, best)) => {
                    (best.verdict(), best.in_one_line(), class.hand_ins[place].path.display().to_string())
                }
                None => {
                    let missing =
                        class.missing().find(|(given, _)| given.student.as_deref() == Some(student));
                    (Verdict::Missing, missing.map(|(_, reason)| reason).unwrap_or_default(), String::new())
                }
            };
            Grade { student, verdict, reason, hand_ins, folder }
        };
        Self(class.students().into_iter().chain(nobodys.map(|place| ("", vec![place]))).map(grade).collect())
    }

    pub fn passes(&self) -> bool {
        self.0.iter().all(|grade| grade.verdict.passes() || grade.verdict == Verdict::Missing)
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        write_row(&HEADER, out)?;
        self.0.iter().try_for_each(|Grade { student, verdict, reason, hand_ins, folder }| {
            let (numbers, answers) =
                hand_ins.first().map_or(("", ""), |(_, best)| (best.numbers_cell(), best.answers_cell()));
            write_row(
                &[student, verdict.name(), reason, numbers, answers, folder, &hand_ins.len().to_string()],
                out,
            )
        })
    }
}

pub(crate) fn write_row(cells: &[&str], out: &mut dyn Write) -> io::Result<()> {
    let mut rows = Rows::new(CsvStyle::Comma, out);
    rows.header(cells.iter().map(|cell| as_one_line(cell)))?;
    rows.finish()
}
