//! Every roll of a trial, as columns.

use sysinfo::System;

use super::{Attempt, Column, Settings, Source, Whole, engine};
use crate::outcome::OutcomeType;
use crate::parallel;
use crate::phrases::{counted, grouped};
use crate::stream::blocks;
use crate::vector::EachRoll;
use crate::workflow::{Error, Observer};

/// Of the rolls that a thread makes at a time: a few milliseconds, and no more than stay in the cache.
const PIECE_WORK: u64 = 1 << 26;
const MOST_AT_ONCE: u64 = 1 << 16;
const PIECES_PER_THREAD: usize = 8;
/// Less memory than this is taken without asking how much is free.
const SMALL: u64 = 1 << 26;

/// The seed, and a column for each result of the rolls that are kept.
pub(crate) fn roll(
    text: String,
    size: &str,
    settings: &Settings,
    observer: &mut dyn Observer,
) -> Attempt<(String, Vec<(String, Column)>)> {
    let (question, size, seed) =
        (settings.read_texts(&[Source::Text(text)])?, Whole::Size.read(size)?, settings.seed_or_drawn()?);
    let dice = question.only().map_err(Error::bad_input)?;
    let plan = question.plan(Some(seed.clone()), Some(size)).map_err(Error::bad_input)?;
    let (trial, engine) = (plan.trials().next().expect("it has one"), engine()?);
    let (stream, cost) = (trial.stream(), trial.experiment.cost());
    let mut all = room_for(size, dice.outputs().len()).ok_or_else(|| {
        let (rolls, megabytes) =
            (counted(size, "roll"), grouped(size / 125_000 * dice.outputs().len() as u64));
        Error::bad_input(format!(
            "{rolls} take {megabytes} MB, which isn't free; `croupier.run` counts any number in little memory"
        ))
    })?;

    let at_once = (PIECE_WORK / cost.work.max(1)).clamp(1, MOST_AT_ONCE).next_power_of_two() as usize;
    observer.simulation_starts(size.into());
    for batch in blocks(0..size, (at_once * PIECES_PER_THREAD * engine.threads.get()).next_power_of_two()) {
        let pieces = Vec::from_iter(blocks(batch.clone(), at_once));
        for piece in parallel::map(&pieces, |piece| engine.kernel.run(EachRoll(dice, &stream, piece.clone())))
        {
            let piece = piece.map_err(|fault| trial.blame(fault.into()))?;
            for (result, (own, mut more)) in all.iter_mut().zip(piece).enumerate() {
                dice.retain_kept(result, &mut more);
                own.append(&mut more);
            }
        }
        observer.simulation_reaches(batch.end.into());
        if observer.wants_stop() {
            return Err(Error::Interrupted);
        }
    }
    let columns = dice.outputs().iter().zip(all).map(|(output, mut totals)| {
        totals.shrink_to_fit();
        let column = match &output.outcome_type {
            OutcomeType::Whole | OutcomeType::Pocket => Column::Whole(totals),
            OutcomeType::YesOrNo => Column::YesOrNo(totals.into_iter().map(|total| total == 1).collect()),
            OutcomeType::Label(labels) => Column::Label(totals, labels.to_vec()),
            amount => Column::Float(totals.into_iter().map(|total| amount.value(total)).collect()),
        };
        (if output.name.is_empty() { "outcome".to_owned() } else { output.name.clone() }, column)
    });
    Ok((seed.to_string(), columns.collect()))
}

/// A system may promise memory that it lacks, and then ends the process that uses it. So it is asked first.
fn room_for(size: u64, columns: usize) -> Option<Vec<Vec<i64>>> {
    let free = || {
        let mut system = System::new();
        system.refresh_memory();
        let in_container =
            system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
        system.available_memory().min(in_container.unwrap_or(u64::MAX))
    };
    // With some to spare for what is made of it.
    let bytes = 10 * size * columns as u64;
    (bytes < SMALL || bytes <= free()).then_some(())?;
    let column = |_| {
        let mut totals = Vec::new();
        totals.try_reserve_exact(size.try_into().ok()?).ok().map(|()| totals)
    };
    (0..columns).map(column).collect()
}
