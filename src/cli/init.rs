//! `croupier init`

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{Failure, terminal};
use crate::keys;
use crate::plan::{self, Overrides};
use crate::stream::Seed;

const EXAMPLES: &str = "\
Examples:
  croupier init
  croupier init homework --seed s1234567 --author \"Your Name\"";

/// Write commented example plans, to run and to edit; no file is overwritten
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The plans go to DIR/experiments [default: here]
    dir: Option<PathBuf>,

    /// The seed to write into each plan, in place of its own
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<Seed>,

    /// The author to write into each plan
    #[arg(long, value_name = "NAME", value_parser = keys::parse_text)]
    author: Option<String>,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        let folder = self.dir.clone().unwrap_or_default().join("experiments");
        let cannot_write =
            |path: &Path, error| Failure::working(format!("can't write {}: {error}", path.display()));
        fs::create_dir_all(&folder).map_err(|error| cannot_write(&folder, error))?;

        for (name, text) in
            plan::examples(&Overrides { seed: self.seed, author: self.author, ..Overrides::default() })
        {
            let path = folder.join(name);
            match write_new(&path, &text) {
                Ok(()) => terminal::note(format_args!("Wrote {}", path.display())),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    terminal::note(format_args!("Left {} as it is: it exists", path.display()));
                }
                Err(error) => return Err(cannot_write(&path, error)),
            }
        }
        let place = self.dir.map(|dir| format!(", in {}", dir.display())).unwrap_or_default();
        terminal::note(format_args!("Next{place}: `croupier run` runs them all."));
        Ok(())
    }
}

/// Half a plan is removed, as the next `init` would take it for the user's own.
fn write_new(path: &Path, text: &str) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(text.as_bytes());
    written.inspect_err(|_| _ = fs::remove_file(path))
}
