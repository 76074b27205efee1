//! The teacher's list of the seeds that were handed out: bare, or a table with a row for each student.

use std::collections::{BTreeSet, HashMap};
use std::io::BufRead;

use super::names::Names;
use super::prefixes::is_number;
use crate::error::{Message, Remedy};
use crate::phrases::{first_few, shortened};
use crate::sheet::{self, Row, Sheet, SheetError};
use crate::stream::Seed;

/// Ours, and those of the course sites.
const NAME_HEADINGS: [&[&str]; 6] = [
    &["name"],
    &["student"],
    &["full name"],
    &["first name", "last name"],
    &["first name", "surname"],
    &["firstname", "lastname"],
];
/// Rows that Canvas adds to a class.
const NO_STUDENTS: [&str; 3] = ["Points Possible", "Student, Test", "Test Student"];
/// Brightspace puts a `#` before each ID in a table with one of these.
const BRIGHTSPACE_HEADINGS: [&str; 2] = ["OrgDefinedId", "End-of-Line Indicator"];

/// The headings that the teacher has chosen.
#[derive(Debug)]
pub(crate) struct RosterColumns {
    pub seed: String,
    /// Empty for those that are known.
    pub name: Vec<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Roster {
    /// Each seed once, in the order of the file.
    pub(super) students: Vec<Student>,
    /// On the lines that were passed over.
    pub notes: Vec<String>,
    pub(super) names: Names,
    seeds: HashMap<Seed, usize>,
    /// The columns and rows that have each text, in lower case.
    cells: HashMap<String, Vec<(usize, usize)>>,
    table: Option<Table>,
}

#[derive(Debug)]
pub(crate) struct Student {
    /// Empty in a bare list of seeds.
    pub name: String,
    pub seed: Seed,
    /// The first, and any that repeat it.
    pub(super) lines: Vec<u64>,
}

#[derive(Debug)]
struct Table {
    bytes: Vec<u8>,
    header: Vec<String>,
    /// None where only spaces separate the cells.
    delimiter: Option<u8>,
    /// Of the names and the seeds.
    places: Vec<usize>,
}

impl Roster {
    /// One to a line. Blank lines and spaces around a seed mean nothing.
    pub fn of_seeds(bytes: &[u8]) -> Result<Self, Message> {
        let mut roster = Self::default();
        let (_, text) = sheet::decode(bytes).map_err(SheetError::message)?;
        for (line, seed) in (1..).zip(text.lines()) {
            let seed = seed.map_err(|why| why.to_string())?;
            if !seed.trim().is_empty() {
                roster.add(&Row { line, cells: Vec::new() }, readable(seed.trim())?, String::new())?;
            }
        }
        Ok(roster.unless_empty()?)
    }

    /// What stands above its header is a title.
    pub fn of_table(bytes: &[u8], columns: &RosterColumns) -> Result<Self, Message> {
        let is_header =
            |row: &Row| columns.name_headings(row).is_some() && row.place_of(&columns.seed).is_some();
        let sheet = Sheet::open(bytes, None, is_header).map_err(|why| match why {
            SheetError::NoHeader(first) => Remedy::RosterColumns.of(format!(
                "no line has the columns `{}` and `{}`; the first is \"{}\"",
                if columns.name.is_empty() { "name".to_owned() } else { columns.name.join("`, `") },
                columns.seed,
                shortened(&first.join(","))
            )),
            why => why.message(),
        })?;
        let (header, delimiter, mut roster) = (sheet.header.clone(), sheet.delimiter(), Self::default());
        let names = columns.name_headings(&header).expect("it is a header");
        let names =
            names.iter().map(|name| only_place(name, &header.cells)).collect::<Result<Vec<_>, _>>()?;
        let seeds = only_place(&columns.seed, &header.cells)?;
        let has_marks = BRIGHTSPACE_HEADINGS.iter().any(|heading| header.place_of(heading).is_some());
        let rows = sheet.collect::<Result<Vec<_>, _>>().map_err(SheetError::message)?;
        // pandas saves a column of IDs that has an empty cell as `1001.0`.
        let has_point = |cell: &str| cell.strip_suffix(".0").is_some_and(is_number);
        let has_points =
            rows.iter().map(|row| row.cell(seeds)).all(|seed| seed.is_empty() || has_point(seed));
        for mut row in rows {
            for cell in &mut row.cells {
                if has_marks && cell.starts_with('#') {
                    cell.remove(0);
                } else if has_points && has_point(cell) {
                    cell.truncate(cell.len() - ".0".len());
                }
            }
            let name =
                Vec::from_iter(names.iter().flat_map(|&place| row.cell(place).split_whitespace())).join(" ");
            let (line, seed) = (row.line, readable(row.cell(seeds))?);
            if row.width() > header.cells.len() {
                return Err(format!(
                    "line {line} has more cells than the header; put a name with a comma in quotes"
                )
                .into());
            } else if row.cells == header.cells
                || name == NO_STUDENTS[0]
                || (name.is_empty() && seed.is_empty())
            {
                continue;
            } else if readable(&name)?.is_empty() {
                return Err(format!("line {line} has no name").into());
            } else if seed.is_empty() {
                let (name, heading) = (shortened(&name), &header.cells[seeds]);
                roster.notes.push(format!("line {line} is passed over, as {name} has no `{heading}`"));
            } else if NO_STUDENTS.contains(&name.as_str()) {
                roster.notes.push(format!("line {line} is passed over, as it is the site's test student"));
            } else {
                roster.add(&row, seed, name)?;
            }
        }
        let places = [&names[..], &[seeds]].concat();
        roster.table = Some(Table { bytes: bytes.to_vec(), header: header.cells, delimiter, places });
        Ok(roster.unless_empty()?)
    }

    /// For a teacher to choose from.
    #[cfg(feature = "screen")]
    pub fn headings(bytes: &[u8]) -> Result<Vec<String>, SheetError> {
        let columns = RosterColumns { seed: String::new(), name: Vec::new() };
        let words = |cells: &[String]| cells.iter().filter(|cell| cell.contains(char::is_alphabetic)).count();
        let sheet =
            match Sheet::open(bytes, None, |row| row.width() > 1 && columns.name_headings(row).is_some()) {
                // A student with no grade yet looks like a header above those who have one.
                Err(SheetError::NoHeader(likely)) => {
                    Sheet::open(bytes, None, |row| words(&row.cells) >= words(&likely))
                }
                sheet => sheet,
            };
        match sheet {
            Err(SheetError::NoHeader(likely)) => Ok(likely),
            sheet => Ok(sheet?.header.headings()),
        }
    }

    /// The file as it was, but with `points` under `heading` in these `rows`.
    pub fn filled(&self, heading: &str, points: &str, rows: &[usize]) -> Result<Vec<u8>, String> {
        let Some(Table { bytes, header, delimiter: Some(delimiter), places }) = &self.table else {
            return Err(
                "only a table with commas, semicolons or tabs between its cells can be filled".to_owned()
            );
        };
        let place = only_place(heading, header)?;
        if places.contains(&place) {
            return Err(format!("`{}` has the names or the seeds", header[place]));
        } else if !points.starts_with(|first: char| first.is_ascii_digit())
            || points.replace(',', ".").parse::<f64>().is_err()
        {
            return Err(format!(
                "the points must be a number, such as 10 or 7.5, and not \"{}\"",
                shortened(points)
            ));
        }
        let lines = BTreeSet::from_iter(rows.iter().flat_map(|&row| &self.students[row].lines).copied());
        Ok(sheet::with_cells(bytes, *delimiter, place, &lines, points))
    }

    pub(super) fn has_names(&self) -> bool {
        self.students.first().is_some_and(|student| !student.name.is_empty())
    }

    pub(super) fn row_of(&self, seed: &Seed) -> Option<usize> {
        self.seeds.get(seed).copied()
    }

    /// The column and the row of each cell that holds this ID or user name.
    pub(super) fn cells_with(&self, id: &str) -> &[(usize, usize)] {
        self.cells.get(&id.to_lowercase()).map_or(&[], Vec::as_slice)
    }

    /// As a message names it, which must tell namesakes apart.
    pub(super) fn describe(&self, row: usize) -> String {
        let Student { name, lines, .. } = &self.students[row];
        match self.names.fit(name).all.len() {
            0 | 1 => name.clone(),
            _ => format!("{name} (line {})", lines[0]),
        }
    }

    fn add(&mut self, Row { line, cells }: &Row, seed: &str, name: String) -> Result<(), String> {
        let seed: Seed = seed.parse().map_err(|why| format!("line {line}: {why}"))?;
        match self.row_of(&seed).map(|row| &mut self.students[row]) {
            Some(student) if student.name == name => {
                student.lines.push(*line);
                self.notes.push(format!("line {line} repeats the seed \"{seed}\""));
            }
            Some(_) => return Err(format!("line {line} gives the seed \"{seed}\" to a second student")),
            None => {
                let row = self.students.len();
                for (column, cell) in cells.iter().enumerate() {
                    // Moodle writes its ID as `Participant 7`, in the teacher's language.
                    let number = &cell[cell.trim_end_matches(|last: char| last.is_ascii_digit()).len()..];
                    let ids = BTreeSet::from([cell.as_str(), if column == 0 { number } else { "" }]);
                    for id in ids.into_iter().filter(|id| !id.is_empty()) {
                        self.cells.entry(id.to_lowercase()).or_default().push((column, row));
                    }
                }
                self.names.add(&name, row);
                self.seeds.insert(seed.clone(), row);
                self.students.push(Student { name, seed, lines: vec![*line] });
            }
        }
        Ok(())
    }

    fn unless_empty(self) -> Result<Self, String> {
        if self.students.is_empty() { Err("it has no seeds".to_owned()) } else { Ok(self) }
    }
}

impl RosterColumns {
    fn name_headings(&self, row: &Row) -> Option<Vec<&str>> {
        let all = match self.name.is_empty() {
            true => Vec::from(NAME_HEADINGS.map(Vec::from)),
            false => vec![self.name.iter().map(String::as_str).collect()],
        };
        all.into_iter().find(|headings| headings.iter().all(|heading| row.place_of(heading).is_some()))
    }
}

fn only_place(heading: &str, header: &[String]) -> Result<usize, String> {
    let sought = heading.trim().to_lowercase();
    let places = |fits: &dyn Fn(&str) -> bool| {
        Vec::from_iter((0..header.len()).filter(|&place| fits(&header[place].to_lowercase())))
    };
    match places(&|own| own == sought)[..] {
        [place] => Ok(place),
        [] => {
            // Sites add a number or the points to the name of an assignment.
            let near = places(&|own| own.contains(&sought));
            let shown = if near.is_empty() { places(&|own| !own.is_empty()) } else { near };
            let shown = Vec::from_iter(shown.into_iter().rev().map(|place| format!("`{}`", header[place])));
            Err(format!("it has no column called `{heading}`, but {}", first_few(&shown)))
        }
        _ => Err(format!("it has two columns called `{heading}`")),
    }
}

fn readable(text: &str) -> Result<&str, &'static str> {
    let advice = "it isn't UTF-8 text; save it as UTF-8, which Excel calls \"CSV UTF-8\"";
    if text.contains(char::REPLACEMENT_CHARACTER) { Err(advice) } else { Ok(text) }
}
