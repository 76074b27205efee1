//! `croupier run --watch`: runs each plan again when it is saved.
//!
//! It looks at the files by name a few times a second. Unlike the system's notices, that also works
//! on network drives, and whichever way an editor saves.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{slice, thread};

use super::running::RunFlags;
use super::save::Save;
use super::{Failure, plans, signals, terminal};
use crate::engine::Engine;

const PAUSE: Duration = Duration::from_millis(100);

/// Ends only by a signal, or at once if something to watch isn't there.
pub(super) fn watch(flags: &RunFlags, engine: &Engine) -> Result<(), Failure> {
    let default = [PathBuf::from(plans::DEFAULT_FOLDER)];
    let places = if flags.job.plans.is_empty() { &default } else { &flags.job.plans[..] };
    if !places.iter().all(|place| place.exists()) {
        flags.job.read_plans()?;
    }
    let (mut saves, mut done) = (look(places), Vec::new());
    loop {
        match run_saved(flags, engine, &saves, &done) {
            Ok(()) => done.clone_from(&saves),
            Err(Failure::Interrupted) => return Err(Failure::Interrupted),
            Err(failure) => failure.show(),
        }
        if !flags.job.quiet {
            terminal::note("Watching for saved plans. Ctrl-C stops.");
        }
        saves = next_saves(places, &saves)?;
    }
}

fn look(places: &[PathBuf]) -> Vec<Save> {
    let files = places.iter().flat_map(|place| plans::find(slice::from_ref(place)).unwrap_or_default());
    files.map(|file| Save::of(&file)).filter(Save::exists).collect()
}

/// Waits until the files have changed and then come to rest, as one save may take several steps.
fn next_saves(places: &[PathBuf], old: &[Save]) -> Result<Vec<Save>, Failure> {
    let mut before = old.to_vec();
    while !signals::received() {
        thread::sleep(PAUSE);
        let now = look(places);
        if now != old && now == before {
            return Ok(now);
        }
        before = now;
    }
    Err(Failure::Interrupted)
}

/// Runs the plans that are not `done`. One that fails says why, and doesn't hold up the others.
fn run_saved(flags: &RunFlags, engine: &Engine, saves: &[Save], done: &[Save]) -> Result<(), Failure> {
    let unrun = |path: &Path| saves.iter().find(|save| save.path == path && !done.contains(save));
    let mut sound = Vec::new();
    for Save { path, .. } in saves {
        match plans::read_one(path, &flags.job.plan.overrides()) {
            Ok(plan) => sound.push(plan),
            Err(failure) if unrun(path).is_some() => failure.show(),
            Err(_) => {}
        }
    }
    plans::check_names(&sound)?;
    for plan in &sound {
        let Some(save) = unrun(&plan.path) else { continue };
        match flags.run(slice::from_ref(plan), engine, Some(save)) {
            Err(Failure::Interrupted) if signals::received() => return Err(Failure::Interrupted),
            // A newer save has stopped it.
            Ok(()) | Err(Failure::Interrupted) => {}
            Err(failure) => failure.show(),
        }
    }
    Ok(())
}
