//! What croupier needs to know of Slurm's `sbatch`.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::cli::Failure;

/// The options that the jobs depend on, by their long and short names.
const RESERVED: [(&str, Option<&str>); 5] = [
    ("--array", Some("-a")),
    ("--chdir", Some("-D")),
    ("--error", Some("-e")),
    ("--output", Some("-o")),
    ("--wrap", None),
];

/// A job in Slurm's queue.
pub(super) struct Job {
    id: u64,
    /// Slurm names it where it was asked to choose one.
    cluster: Option<String>,
}

/// An `sbatch --wait` that has queued its job, and ends when the job does.
pub(super) struct Queued {
    pub job: Job,
    pub sbatch: Child,
}

pub(super) fn check_arguments(arguments: &[OsString]) -> Result<(), Failure> {
    for argument in arguments.iter().map(|argument| argument.to_string_lossy()) {
        let name = argument.split('=').next();
        let is_it = |(long, short): &(&str, Option<&str>)| {
            name == Some(long) || short.is_some_and(|short| argument.starts_with(short))
        };
        if let Some((long, _)) = RESERVED.into_iter().find(is_it) {
            return Err(Failure::bad_input(format_args!(
                "--sbatch-arg can't be {argument}, as croupier's jobs depend on their own {long}"
            )));
        }
    }
    Ok(())
}

/// Starts an `sbatch --parsable`, and returns as soon as it has named its job. What it says of
/// any trouble goes straight to the user.
pub(super) fn queue(sbatch: &mut Command) -> Result<Queued, Failure> {
    let mut sbatch =
        sbatch.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                Failure::bad_input("--slurm needs Slurm's sbatch, which is not on the PATH")
            }
            _ => Failure::working(format_args!("can't start sbatch: {error}")),
        })?;
    // Sites wrap sbatch in scripts that print lines of their own.
    let lines = BufReader::new(sbatch.stdout.as_mut().expect("it is piped")).lines();
    match lines.map_while(Result::ok).find_map(|line| Job::parse(&line)) {
        Some(job) => Ok(Queued { job, sbatch }),
        None => Err(match sbatch.wait() {
            Ok(status) => Failure::working(format_args!("sbatch queued no job ({status})")),
            Err(error) => Failure::working(format_args!("lost track of sbatch: {error}")),
        }),
    }
}

/// `folder`, spelt so that `--output` takes it as it is. Slurm expands `%` codes in the whole path,
/// working directory included, unless there is a backslash, of which it then drops one in two.
pub(super) fn literal(folder: &str) -> String {
    if folder.contains('\\') { folder.replace('\\', r"\\") } else { folder.replace('%', "%%") }
}

/// `--name=value`
pub(super) fn option(name: &str, value: impl AsRef<OsStr>) -> OsString {
    let mut option = OsString::from(format!("--{name}="));
    option.push(value);
    option
}

impl Job {
    /// From `ID` or `ID;CLUSTER`.
    fn parse(line: &str) -> Option<Self> {
        let mut parts = line.trim().split(';');
        Some(Self { id: parts.next()?.parse().ok()?, cluster: parts.next().map(str::to_owned) })
    }

    /// The options for a job that follows this one however it ends. With `afterok`, one failed
    /// shard would leave the follower waiting for ever.
    pub fn followed(&self) -> impl Iterator<Item = OsString> {
        let cluster = self.cluster.iter().map(|cluster| option("clusters", cluster));
        cluster.chain([option("dependency", format!("afterany:{}", self.id))])
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(f)
    }
}
