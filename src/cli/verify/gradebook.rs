//! One row for each student of the roster.

use super::listing::{in_one_line, write_row};
use crate::cli::{Failure, terminal};
use crate::workflow::verify::{Class, Findings, Verdict};

const HEADER: [&str; 7] = ["student", "verdict", "reason", "numbers", "answers", "folder", "hand_ins"];

/// `findings` are those of each hand-in. It fails if one that counts does.
pub(super) fn print(class: &Class, findings: &[Findings]) -> Result<(), Failure> {
    let mut rows = class.students();
    rows.extend(
        (0..findings.len()).filter(|&place| class.student(place).is_empty()).map(|place| ("", vec![place])),
    );
    let best = |places: &[usize]| places.iter().copied().min_by_key(|&place| findings[place].rank());
    terminal::print(|out| {
        write_row(&HEADER, out)?;
        for (student, places) in &rows {
            let Some(place) = best(places) else {
                let missing = class.missing().find(|(given, _)| given.student.as_deref() == Some(student));
                let reason = missing.map(|(_, reason)| reason).unwrap_or_default();
                write_row(&[student, Verdict::Missing.name(), &reason, "", "", "", "0"], out)?;
                continue;
            };
            let (found, folder) = (&findings[place], class.hand_ins[place].path.display().to_string());
            let (reason, count) = (in_one_line(found), places.len().to_string());
            write_row(
                &[
                    student,
                    found.verdict().name(),
                    &reason,
                    found.numbers_cell(),
                    found.answers_cell(),
                    &folder,
                    &count,
                ],
                out,
            )?;
        }
        Ok(())
    })?;
    let all_pass =
        rows.iter().filter_map(|(_, places)| best(places)).all(|place| findings[place].verdict().passes());
    if all_pass { Ok(()) } else { Err(Failure::Reported) }
}
