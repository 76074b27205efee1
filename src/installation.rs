//! Where this croupier is: a program of its own, or a module of Python.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, io};

#[derive(Clone)]
pub(crate) struct Installation {
    /// The words that start the command.
    pub command: Vec<OsString>,
    /// What holds the compiled code.
    pub file: PathBuf,
}

/// Python sets this, as the process is then that of its interpreter.
pub(crate) static AS_MODULE: OnceLock<Installation> = OnceLock::new();

pub(crate) fn current() -> io::Result<Installation> {
    let own = || env::current_exe().map(|file| Installation { command: vec![file.clone().into()], file });
    AS_MODULE.get().cloned().map_or_else(own, Ok)
}
