//! How course sites name the files of a class's download.

/// The parts of a name that a site has put a prefix on.
pub(super) struct Prefixed<'a> {
    /// The same for all that one student handed in.
    pub student: &'a str,
    /// The same for all the files of one attempt.
    pub attempt: &'a str,
    /// As the student named it.
    pub name: &'a str,
}

impl<'a> Prefixed<'a> {
    pub fn of(name: &'a str) -> Option<Self> {
        blackboard(name).or_else(|| moodle(name)).or_else(|| canvas(name))
    }
}

/// Blackboard's receipt, Gradescope's list, and the text that Moodle lets a student type.
pub(super) fn is_sites_own(name: &str) -> bool {
    name == "submission_metadata.yml"
        || name.contains("_assignsubmission_onlinetext")
        || blackboard(name).is_some_and(|parts| &name[parts.attempt.len()..] == ".txt")
}

/// `TASK_USER_attempt_2026-01-31-23-59-00_NAME`
fn blackboard(name: &str) -> Option<Prefixed<'_>> {
    let (student, rest) = name.split_once("_attempt_")?;
    let (time, rest) = rest.split_at_checked("2026-01-31-23-59-00".len())?;
    let attempt = &name[..name.len() - rest.len()];
    time.split('-').all(is_number).then_some(Prefixed {
        student,
        attempt,
        name: rest.strip_prefix('_').unwrap_or(rest),
    })
}

/// `STUDENT_ID_assignsubmission_file_NAME`, or a folder with no `NAME`.
fn moodle(name: &str) -> Option<Prefixed<'_>> {
    let (student, rest) = name.split_once("_assignsubmission_file")?;
    Some(Prefixed { student, attempt: student, name: rest.strip_prefix('_').unwrap_or(rest) })
}

/// `STUDENT_ID_FILEID_NAME`, with `LATE` after the student where it was.
fn canvas(name: &str) -> Option<Prefixed<'_>> {
    let parts = Vec::from_iter(name.split_inclusive('_'));
    let is_id = |part: &&str| part.strip_suffix('_').is_some_and(is_number);
    let first = 1 + parts.get(1..)?.windows(2).take(2).position(|pair| pair.iter().all(is_id))?;
    let end_of = |count: usize| parts[..count].iter().map(|part| part.len()).sum::<usize>();
    let student = &name[..end_of(first + 1) - 1];
    Some(Prefixed { student, attempt: student, name: &name[end_of(first + 2)..] })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
