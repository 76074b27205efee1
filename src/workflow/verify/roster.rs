//! The teacher's lists of the seeds that were handed out: bare, or with each student's name.

use std::collections::BTreeSet;
use std::io::BufRead;

use crate::phrases::shortened;
use crate::sheet::{self, Row, Sheet, SheetError};
use crate::stream::Seed;

/// Ours, Canvas's, and Moodle's of today and before.
const NAME_HEADINGS: [&[&str]; 5] =
    [&["name"], &["student"], &["full name"], &["first name", "last name"], &["first name", "surname"]];
/// Rows that Canvas adds to a class.
const NO_STUDENTS: [&str; 2] = ["Points Possible", "Student, Test"];

/// Each seed once, in the order of the file.
#[derive(Debug, Default)]
pub(crate) struct Roster {
    pub allotments: Vec<Allotment>,
    /// The lines that repeat an earlier one, with their seeds.
    pub repeats: Vec<(u64, Seed)>,
    seeds: BTreeSet<Seed>,
}

#[derive(Debug)]
pub(crate) struct Allotment {
    pub seed: Seed,
    pub student: Option<String>,
}

impl Roster {
    /// One to a line. Blank lines and spaces around a seed mean nothing.
    pub fn of_seeds(bytes: &[u8]) -> Result<Self, String> {
        let mut roster = Self::default();
        let (_, text) = sheet::decode(bytes).map_err(|why| why.to_string())?;
        for (number, line) in (1..).zip(text.lines()) {
            let line = line.map_err(|why| why.to_string())?;
            if !line.trim().is_empty() {
                roster.add(number, readable(line.trim())?, None)?;
            }
        }
        roster.unless_empty()
    }

    /// A table with the students' names, and their seeds under this heading. What stands above its header is a title.
    pub fn of_table(bytes: &[u8], seed_heading: &str) -> Result<Self, String> {
        let name_headings = |row: &Row| {
            NAME_HEADINGS.into_iter().find(|all| all.iter().all(|one| row.place_of(one).is_some()))
        };
        let is_header = |row: &Row| name_headings(row).is_some() && row.place_of(seed_heading).is_some();
        let sheet = Sheet::open(bytes, None, is_header).map_err(|why| match why {
            SheetError::NoHeader(first) => format!(
                "no line has the columns `name` and `{seed_heading}`; the first is \"{}\". \
                 The seeds may come from another column, which --seed-column names",
                shortened(&first.join(","))
            ),
            why => why.to_string(),
        })?;
        let (header, mut roster) = (sheet.header.cells.clone(), Self::default());
        let only_place = |heading: &str| match places_of(heading, &header)[..] {
            [place] => Ok(place),
            _ => Err(format!("it has two columns called `{heading}`")),
        };
        let names =
            name_headings(&sheet.header).expect("it is a header").iter().map(|heading| only_place(heading));
        let (names, seed) = (names.collect::<Result<Vec<_>, _>>()?, only_place(seed_heading)?);
        for row in sheet {
            let row = row.map_err(|why| why.to_string())?;
            let student =
                Vec::from_iter(names.iter().flat_map(|&name| row.cell(name).split_whitespace())).join(" ");
            let (line, seed) = (row.line, readable(row.cell(seed))?);
            if row.cells.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
                return Err(format!(
                    "line {line} has more cells than the header; put a name with a comma in quotes"
                ));
            } else if row.cells == header
                || NO_STUDENTS.contains(&student.as_str())
                || (student.is_empty() && seed.is_empty())
            {
                continue;
            } else if readable(&student)?.is_empty() {
                return Err(format!("line {line} has no name"));
            }
            roster.add(line, seed, Some(student))?;
        }
        roster.unless_empty()
    }

    pub(super) fn has(&self, seed: &Seed) -> bool {
        self.seeds.contains(seed)
    }

    fn add(&mut self, line: u64, seed: &str, student: Option<String>) -> Result<(), String> {
        let seed: Seed = seed.parse().map_err(|why| format!("line {line}: {why}"))?;
        if self.seeds.insert(seed.clone()) {
            self.allotments.push(Allotment { seed, student });
        } else if self.allotments.iter().any(|given| given.seed == seed && given.student == student) {
            self.repeats.push((line, seed));
        } else {
            return Err(format!("line {line} gives the seed \"{seed}\" to a second student"));
        }
        Ok(())
    }

    fn unless_empty(self) -> Result<Self, String> {
        if self.allotments.is_empty() { Err("it has no seeds".to_owned()) } else { Ok(self) }
    }
}

impl Allotment {
    /// Whatever the letter case, the accents and the order of the words.
    pub(super) fn is_named(&self, author: &str) -> bool {
        let set = |name| BTreeSet::from_iter(words(name));
        self.student.as_deref().is_some_and(|student| set(student) == set(author))
    }

    /// Whether `other` has all the words of this name, and more.
    pub(super) fn is_short_for(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|given| words(given.student.as_deref().unwrap_or_default()));
        own.len() < other.len() && own.iter().all(|word| other.contains(word))
    }

    /// Course sites put the name in the path, as `Ada Lovelace_12` or as `lovelaceada_12`.
    pub(super) fn is_named_in(&self, path: &str) -> bool {
        let (name, path) = (words(self.student.as_deref().unwrap_or_default()), words(path));
        let is_joined = |first| path.contains(&(name[first..].concat() + &name[..first].concat()));
        let is_unspaced = || name.len() > 1 && path.windows(2).any(|pair| pair.concat() == name.concat());
        (0..name.len()).any(is_joined)
            || is_unspaced()
            || (!name.is_empty() && name.iter().all(|word| path.contains(word)))
    }
}

fn words(text: &str) -> Vec<String> {
    let plain = deunicode::deunicode(text).to_lowercase().replace('\'', "");
    plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn places_of(name: &str, header: &[String]) -> Vec<usize> {
    (0..header.len()).filter(|&place| header[place].to_lowercase() == name.trim().to_lowercase()).collect()
}

fn readable(text: &str) -> Result<&str, &'static str> {
    let advice = "it isn't UTF-8 text; save it as UTF-8, which Excel calls \"CSV UTF-8\"";
    if text.contains(char::REPLACEMENT_CHARACTER) { Err(advice) } else { Ok(text) }
}
