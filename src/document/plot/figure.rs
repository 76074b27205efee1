//! One figure: the name of its file, and how to draw it when it is wanted.

use std::io::{self, Write};

use super::canvas::Width;
use super::chart::{Chart, Plot};

pub(crate) struct Figure<'a> {
    pub file_name: String,
    /// The part of its section that it goes with, or None for the whole.
    pub part: Option<usize>,
    source: String,
    plot: Box<dyn Fn() -> Box<dyn Plot> + Send + Sync + 'a>,
}

impl<'a> Figure<'a> {
    pub(crate) fn new<P: Plot + 'static>(
        file_stem: &str,
        topic: &str,
        source: String,
        plot: impl Fn() -> P + Send + Sync + 'a,
    ) -> Self {
        let file_name = format!("{file_stem}.{topic}.svg");
        Self { file_name, part: None, source, plot: Box::new(move || Box::new(plot())) }
    }

    pub(crate) fn of_part(self, part: usize) -> Self {
        Self { part: Some(part), ..self }
    }

    /// For one of several things of its run, which has this name. An only one has none.
    pub(crate) fn of_result(mut self, name: &str) -> Self {
        if !name.is_empty() {
            self.file_name.insert_str(self.file_name.len() - "svg".len(), &format!("{name}."));
            self.source = format!("{name}, in {}", self.source);
        }
        self
    }

    pub fn chart(&self) -> Chart {
        Chart { plot: (self.plot)(), source: self.source.clone() }
    }

    /// Writes the SVG file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.chart().svg(Width::Wide).into_string().as_bytes())
    }
}
