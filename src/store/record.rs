//! The stored record: one line of `key=value` fields, with tabs between them.
//!
//! It holds a trial's identity, the stretch that was tallied, the tally, and a checksum of all that.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::str;

use sha2::{Digest, Sha256};

use super::{FORMAT, consistency};
use crate::combinations::Joint;
use crate::experiment::Trial;
use crate::real::{Bucket, RealCounts};
use crate::stream::{self, Seed};
use crate::tally::{Edge, Role, RouletteTally, Rounds, Series, Tally};
use crate::totals::Counts;
use crate::wheel::Pocket;

/// The first field after the identity. No seed holds a tab, so none can be mistaken for it.
const START: &str = "\tstart=";
const CHECK: &str = "\tcheck=";
/// In the place of a joint table.
const TOO_LARGE: &str = "too_large";
/// Runs of this many zeros or more are written `0*LENGTH`.
const LONG_ZEROS: u64 = 4;

/// Everything that a trial's tally depends on, and nothing else: not the format that it is stored in.
pub(super) fn identity(trial: &Trial) -> String {
    let Trial { experiment, size, replicate, seed, generator, .. } = trial;
    let (stream, rng, experiment) = (stream::VERSION, generator.name(), experiment.stored_identity());
    format!("stream={stream}\trng={rng}\t{experiment}\tsize={size}\treplicate={replicate}\tseed={seed}")
}

/// Enough of a SHA-256 to name a file by, or to notice damage.
pub(super) fn short_hash(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(&Sha256::digest(bytes)[..8])
}

/// Writes the record of the plays that follow the first `start`.
pub(super) fn write(trial: &Trial, start: u64, tally: &Tally, out: &mut dyn Write) -> io::Result<()> {
    let mut line = format!("format={FORMAT}\t{}", identity(trial));
    push_field(&mut line, "start", &[start]);
    push_field(&mut line, "plays", &[tally.plays()]);
    for (series, counts) in trial.experiment.series().iter().zip(tally.all_counts()) {
        if series.stores_every_count {
            push_every_count(&mut line, series.key, series.bounds.clone(), counts.occurring());
        } else {
            line.extend(["\t", series.key, "="]);
            counts.occurring().for_each(|(number, count)| _ = write!(line, "{number}:{count} "));
            line.truncate(line.trim_end_matches(' ').len());
        }
    }
    if let Some(Rounds { reals, joint, by_turn, .. }) = tally.rounds() {
        reals.values().for_each(|own| push_reals(&mut line, own));
        if Series::results(trial.experiment.series()).len() > 1 && reals.is_empty() {
            let rows =
                joint.iter().flatten().map(|(totals, count)| format!("{}:{count}", joined(totals, ",")));
            line.extend(["\tjoint=", &joint.as_ref().map_or(TOO_LARGE.to_owned(), |_| joined(rows, " "))]);
        }
        by_turn.iter().for_each(|sums| line.extend(["\tby_turn=", &joined(sums, " ")]));
    } else if let Tally::Sequence(wheel) = tally {
        let RouletteTally { first, last, .. } = wheel;
        push_field(&mut line, "repeats", &[wheel.doubles, wheel.triples, wheel.target_doubles]);
        push_field(&mut line, "waits", &[wheel.waits, wheel.first_wait, wheel.waited_spins]);
        push_field(
            &mut line,
            "edges",
            &[first.pocket.0.into(), first.length, last.pocket.0.into(), last.length],
        );
        for run in &wheel.streaks {
            push_field(
                &mut line,
                run.bet.name(),
                &[run.leading, run.trailing, run.longest, run.before_longest],
            );
        }
    }
    writeln!(out, "{line}{CHECK}{}", short_hash(&line))
}

fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}

/// The unit and the ends. Then for each bucket, how many units it is past the one before, its count and its excess.
fn push_reals(line: &mut String, RealCounts { unit, buckets, ends: [lowest, highest] }: &RealCounts) {
    let mut last = 0;
    _ = write!(line, "\treals={unit} {lowest} {highest}");
    for Bucket { first, count, excess } in buckets {
        _ = write!(line, " {}:{count}:{excess}", (first - std::mem::replace(&mut last, *first)) / unit);
    }
}

fn push_field(line: &mut String, key: &str, numbers: &[u64]) {
    let occurring = (0..).zip(numbers.iter().copied()).filter(|&(_, number)| number > 0);
    push_every_count(line, key, 0..=numbers.len() as i64 - 1, occurring);
}

/// Puts zeros round the counts that occur.
fn push_every_count(
    line: &mut String,
    key: &str,
    bounds: RangeInclusive<i64>,
    occurring: impl Iterator<Item = (i64, u64)>,
) {
    let push_zeros = |line: &mut String, zeros: u64| match zeros {
        ..LONG_ZEROS => (0..zeros).for_each(|_| line.push_str("0 ")),
        LONG_ZEROS.. => line.extend(["0*", itoa::Buffer::new().format(zeros), " "]),
    };
    line.extend(["\t", key, "="]);
    let mut next = *bounds.start();
    for (number, count) in occurring {
        push_zeros(line, number.abs_diff(next));
        line.extend([itoa::Buffer::new().format(count), " "]);
        next = number + 1;
    }
    push_zeros(line, (bounds.end() + 1).abs_diff(next));
    line.pop();
}

/// A line whose checksum is right, in this format or an earlier one.
pub(super) struct Record<'a> {
    pub format: u32,
    pub identity: &'a str,
    fields: &'a str,
}

impl<'a> Record<'a> {
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let (text, check) = str::from_utf8(line).ok()?.trim_end().rsplit_once(CHECK)?;
        let (format, rest) = text.strip_prefix("format=")?.split_once('\t')?;
        let (identity, fields) = rest.split_at(rest.find(START)?);
        let format = format.parse().ok()?;
        (check == short_hash(text) && (1..=FORMAT).contains(&format)).then_some(Self {
            format,
            identity,
            fields: &fields[1..],
        })
    }

    pub fn seed(&self) -> Option<Seed> {
        self.identity.split_once("\tseed=")?.1.parse().ok()
    }

    /// The start of the stretch and its tally, unless `trial` can't have given these numbers.
    pub fn tally(&self, trial: &Trial) -> Option<(u64, Tally)> {
        let mut fields = Fields { fields: self.fields.split('\t'), most: trial.size };
        let ([start], [plays]) = (fields.array("start")?, fields.array("plays")?);
        let series = trial.experiment.series();
        let read = series.iter().map(|one| {
            fields.most = if one.role == Role::Visits { u64::MAX / 2 } else { trial.size };
            fields.counts(one.key, &one.bounds, one.stores_every_count)
        });
        let mut counts: Vec<Counts> = read.collect::<Option<_>>()?;
        let tally = match trial.experiment.wheel() {
            None => {
                let real = series.iter().enumerate().filter(|(_, one)| one.outcome_type.is_real());
                let reals: BTreeMap<_, _> =
                    real.map(|(index, _)| Some((index, fields.reals()?))).collect::<Option<_>>()?;
                let joint = if Series::results(series).len() > 1 && reals.is_empty() {
                    fields.joint()?
                } else {
                    None
                };
                let watched = series.iter().filter(|one| one.role == Role::Visits);
                Tally::Rounds(Rounds {
                    plays,
                    counts,
                    reals,
                    joint,
                    by_turn: watched.map(|_| fields.sums()).collect::<Option<_>>()?,
                })
            }
            Some(roulette) => {
                let mut wheel = RouletteTally { spins: plays, ..RouletteTally::empty(roulette) };
                wheel.counts.add(&counts.pop()?);
                fields.read_sequences(&mut wheel)?;
                Tally::Sequence(wheel)
            }
        };
        (start + plays <= trial.size && consistency::holds(&tally, series)).then_some((start, tally))
    }
}

struct Fields<'a> {
    fields: str::Split<'a, char>,
    /// The size of the trial. Refusing much larger numbers keeps later sums from overflowing.
    most: u64,
}

impl<'a> Fields<'a> {
    fn next(&mut self, key: &str) -> Option<&'a str> {
        self.fields.next()?.strip_prefix(key)?.strip_prefix('=')
    }

    /// The inner one is None where the table was too large.
    fn joint(&mut self) -> Option<Option<Joint<u64>>> {
        let row = |word: &str| {
            let (totals, count) = word.split_once(':')?;
            Some((
                totals.split(',').map(|total| total.parse().ok()).collect::<Option<_>>()?,
                count.parse().ok()?,
            ))
        };
        match self.next("joint")? {
            TOO_LARGE => Some(None),
            words => words.split_terminator(' ').map(row).collect::<Option<_>>().map(Some),
        }
    }

    fn reals(&mut self) -> Option<RealCounts> {
        let (mut words, mut first) = (self.next("reals")?.split(' '), 0_i64);
        let [unit, lowest, highest] = [(); 3].map(|()| words.next()?.parse::<i64>().ok());
        let bucket = |word: &str| {
            let (gap, rest) = word.split_once(':')?;
            let (count, excess) = rest.split_once(':')?;
            first = first.checked_add(gap.parse::<i64>().ok()?.checked_mul(unit?)?)?;
            Some(Bucket { first, count: count.parse().ok()?, excess: excess.parse().ok()? })
        };
        Some(RealCounts {
            buckets: words.map(bucket).collect::<Option<_>>()?,
            unit: unit?,
            ends: [lowest?, highest?],
        })
    }

    fn sums(&mut self) -> Option<Vec<i128>> {
        self.next("by_turn")?.split(' ').map(|sum| sum.parse().ok()).collect()
    }

    fn counts(
        &mut self,
        key: &str,
        bounds: &RangeInclusive<i64>,
        stores_every_count: bool,
    ) -> Option<Counts> {
        let (mut entries, mut next) = (Vec::new(), *bounds.start());
        let words = self.next(key)?;
        // Another spelling of the same dice may have been stored in the other way.
        let has_every_count = !words.contains(':');
        for word in words.split_terminator(' ') {
            let (number, count) = match (has_every_count, word.strip_prefix("0*")) {
                (true, None) => (next, word),
                (true, Some(zeros)) => {
                    (next.checked_add_unsigned(zeros.parse::<u64>().ok()?.checked_sub(1)?)?, "0")
                }
                (false, _) => {
                    word.split_once(':').and_then(|(number, count)| Some((number.parse().ok()?, count)))?
                }
            };
            let count: u64 = count.parse().ok()?;
            let is_pocket_or_count = count <= self.most.max(u8::MAX.into());
            if !is_pocket_or_count || !(next..=*bounds.end()).contains(&number) {
                return None;
            }
            entries.extend((count > 0).then_some((number, count)));
            next = number + 1;
        }
        (!(has_every_count && stores_every_count) || next > *bounds.end())
            .then(|| entries.into_iter().collect())
    }

    fn array<const N: usize>(&mut self, key: &'static str) -> Option<[u64; N]> {
        let numbers = self.counts(key, &(0..=N as i64 - 1), true)?;
        Some(std::array::from_fn(|place| numbers.get(place as i64)))
    }

    fn read_sequences(&mut self, wheel: &mut RouletteTally) -> Option<()> {
        [wheel.doubles, wheel.triples, wheel.target_doubles] = self.array("repeats")?;
        [wheel.waits, wheel.first_wait, wheel.waited_spins] = self.array("waits")?;
        let [first, first_length, last, last_length] = self.array("edges")?;
        wheel.first = Edge { pocket: Pocket(first.try_into().ok()?), length: first_length };
        wheel.last = Edge { pocket: Pocket(last.try_into().ok()?), length: last_length };
        for run in &mut wheel.streaks {
            [run.leading, run.trailing, run.longest, run.before_longest] = self.array(run.bet.name())?;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests;
