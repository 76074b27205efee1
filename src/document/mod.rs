//! What reports are made of: numbers, tables, rows and figures. Nothing here knows of dice.

pub(crate) mod csv;
pub(crate) mod latex;
pub(crate) mod markdown;
pub(crate) mod number;
pub(crate) mod plot;
mod printable;
mod table;
pub(crate) mod text;

use std::io::{self, Write};

pub(crate) use printable::Printable;
pub(crate) use table::{Align, Cell, Column, MARK, Table};

/// One format's way to set down the parts of a report. All the text that it is given is plain.
pub(crate) trait Document {
    fn section(&mut self, name: &str) -> io::Result<()>;

    fn heading(&mut self, text: &str) -> io::Result<()>;

    /// Lines of prose that belong together.
    fn paragraph(&mut self, text: &str) -> io::Result<()>;

    /// The answers to one question, whose `label` may be as short as `A.`
    fn answers(&mut self, label: &str, answers: &[Answer]) -> io::Result<()>;

    fn table(&mut self, table: &Table) -> io::Result<()>;

    /// The place for the figures of the whole section, or of one of its parts, with their heading.
    fn figures(&mut self, _part: Option<usize>, _heading: &str) -> io::Result<()> {
        Ok(())
    }

    /// The place right after an answer: for the figure that matters most, and for lines in a fixed layout.
    fn lead(&mut self, _lines: &dyn Fn() -> io::Result<Vec<u8>>) -> io::Result<()> {
        Ok(())
    }

    /// False once further parts would be left out anyway.
    fn has_room(&self) -> bool {
        true
    }

    /// Only plain text has a place for lines that are fixed character for character.
    fn plain_text(&mut self) -> Option<&mut dyn Write> {
        None
    }
}

pub(crate) struct Answer {
    pub sentence: String,
    /// A second sentence, which says what theory expects.
    pub theory: Option<String>,
}
