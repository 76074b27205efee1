//! `croupier schema`

use super::{Failure, terminal};
use crate::plan;

const EXAMPLES: &str = "\
Examples:
  croupier schema > plan.schema.json

  With Taplo or Even Better TOML, then start a plan in experiments/ with the line
  #:schema ../plan.schema.json";

/// Print a JSON Schema with which editors complete and check plans
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {}

impl Args {
    pub fn execute(self) -> Result<(), Failure> {
        terminal::print(|out| writeln!(out, "{:#}", plan::schema()))
    }
}
