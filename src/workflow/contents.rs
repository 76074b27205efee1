//! The files of an output folder. Publishing writes them, and verifying compares with them.

use std::io::{self, Write};

use super::Error;
use crate::experiment::{Plan, Results};
use crate::report;
use crate::store::{Ledger, PLAN, TALLIES};

/// Makes a file's bytes as they are wanted, so that none is ever held whole.
pub(super) type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Shows `visit` every file but the manifest, and gives the results that they hold. The ledger must be complete.
pub(super) fn for_each_file(
    plan: &Plan,
    ledger: Ledger,
    mut visit: impl FnMut(&str, Contents) -> Result<(), Error>,
) -> Result<Results, Error> {
    visit(PLAN, &|out| out.write_all(plan.to_toml().as_bytes()))?;
    visit(TALLIES, &|out| ledger.write(out))?;
    let results = Results::new(plan.clone(), ledger.into_tallies())?;
    report::files(&results).iter().try_for_each(|file| visit(&file.name, &|out| file.write(out)))?;
    Ok(results)
}

/// The whole folder in memory: each file's name and bytes. The ledger must be complete.
#[cfg(any(test, feature = "screen"))]
pub(crate) fn folder_files(plan: &Plan, ledger: Ledger) -> Result<Vec<(String, Vec<u8>)>, Error> {
    use crate::store::{MANIFEST, Manifest};

    let (mut files, mut manifest) = (Vec::new(), Manifest::new(report::LAYOUT));
    for_each_file(plan, ledger, |name, contents| {
        let mut bytes = Vec::new();
        contents(&mut bytes).expect("writing to memory can't fail");
        manifest.add(name, &bytes);
        files.push((name.to_owned(), bytes));
        Ok(())
    })?;
    files.push((MANIFEST.to_owned(), manifest.to_toml().into_bytes()));
    Ok(files)
}
