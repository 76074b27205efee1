//! `croupier report`

use std::path::PathBuf;

use super::Failure;
use super::narrator::Narrator;
use crate::store::Folder;
use crate::workflow::{self, Observer};

const EXAMPLES: &str = "\
Examples:
  croupier report output/roulette     Bring back a deleted table, or take up a new release's layout";

/// Write a folder's tables and reports again, from its stored tallies alone
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Output folders
    #[arg(value_name = "FOLDER", required = true)]
    folders: Vec<PathBuf>,

    /// Print nothing but errors
    #[arg(long, short)]
    quiet: bool,
}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        for path in &self.folders {
            let mut narrator = Narrator::new(path.display(), self.quiet);
            workflow::report(Folder::at(path), &mut narrator)?;
            narrator.note(format!("{}: written again from the stored tallies", path.display()));
        }
        Ok(())
    }
}
