//! Tallies spins 64 at a time: comparisons give one bit for each, and the rest is done on the bits.

mod marks;
mod sieve;

use std::ops::Range;

use sieve::Sieve;

use crate::simd::{Aligned, Vector};
use crate::stream::{Dealer, Stream, blocks, room_for};
use crate::tally::{Edge, RouletteTally, Streaks};
use crate::vector::{Counter, add_counts, buffer_len};
use crate::wheel::{Bet, Pocket, Roulette};

const BLOCK_SPINS: usize = 16384;

pub(crate) fn simulate<V: Vector>(roulette: &Roulette, stream: Stream, stretch: Range<u64>) -> RouletteTally {
    let mut dealer = Dealer::<V>::new(stream);
    let mut spins = Aligned::zeros(room_for(buffer_len(&stretch, BLOCK_SPINS)));
    let mut scanner = RouletteScanner::<V>::new(roulette);
    for positions in blocks(stretch, BLOCK_SPINS) {
        let len = (positions.end - positions.start) as usize;
        dealer.deal(0, positions, None, &mut spins);
        scanner.add(&spins[..len]);
    }
    scanner.finish()
}

/// Builds a tally from slices of pockets.
pub(crate) struct RouletteScanner<V> {
    /// Its counts lack those that `counter` holds.
    tally: RouletteTally,
    counter: Counter<V>,
    marks: Vec<u64>,
}

impl<V: Vector> RouletteScanner<V> {
    pub fn new(roulette: &Roulette) -> Self {
        let tally = RouletteTally::empty(roulette);
        Self { counter: Counter::new(tally.counts.values().len()), tally, marks: Vec::new() }
    }

    pub fn add(&mut self, spins: &[u8]) {
        let (rows, rest) = spins.as_chunks::<64>();
        if !rows.is_empty() {
            self.counter.add(rows.as_flattened());
            let block = self.scan(rows);
            self.tally.append(&block);
        }
        for &draw in rest {
            self.tally.push(Pocket(draw));
        }
    }

    pub fn finish(mut self) -> RouletteTally {
        add_counts(self.tally.counts.values_mut(), &self.counter.finish());
        self.tally
    }

    /// The tally of `rows`, without counts and without runs that break no record.
    fn scan(&mut self, rows: &[[u8; 64]]) -> RouletteTally {
        let spins = rows.as_flattened();
        self.marks.resize(rows.len(), 0);
        let mut sieve = Sieve::default();
        let streaks_beating = |so_far: &Streaks| {
            if !sieve.may_hold_record::<V>(so_far, rows, &mut self.marks) {
                return at_edges(so_far.bet, spins);
            }
            marks::mark::<V>(so_far.bet, rows, &mut self.marks);
            marks::streaks::<V>(so_far.bet, &self.marks, so_far.longest)
        };
        let mut block = RouletteTally {
            target: self.tally.target,
            spins: spins.len() as u64,
            first: edge(spins.iter()),
            last: edge(spins.iter().rev()),
            streaks: self.tally.streaks.iter().map(streaks_beating).collect(),
            ..RouletteTally::default()
        };
        count_repeats::<V>(&mut block, rows);
        block
    }
}

/// Just the runs that `spins` start and end with.
fn at_edges(bet: Bet, spins: &[u8]) -> Streaks {
    let holds = |&&draw: &&u8| bet.holds(Pocket(draw));
    let (leading, trailing) =
        (spins.iter().take_while(holds).count(), spins.iter().rev().take_while(holds).count());
    Streaks { leading: leading as u64, trailing: trailing as u64, ..Streaks::empty(bet) }
}

fn edge<'a>(mut from_the_edge: impl Iterator<Item = &'a u8>) -> Edge {
    let Some(&draw) = from_the_edge.next() else { return Edge::default() };
    Edge { pocket: Pocket(draw), length: 1 + from_the_edge.take_while(|&&next| next == draw).count() as u64 }
}

/// Counts doubles, triples, the target's doubles and the waits for it.
fn count_repeats<V: Vector>(block: &mut RouletteTally, rows: &[[u8; 64]]) {
    // Each row is compared with the spins just before its own. No pocket comes before the first.
    let mut before_first = [u8::MAX; 64];
    before_first[1..].copy_from_slice(&rows[0][..63]);
    let (before_others, _) = rows.as_flattened()[63..].as_chunks::<64>();

    V::vectorize(
        #[inline(always)]
        move || {
            let mut repeats = Repeats {
                target: V::splat8(block.target.0),
                spins: 0,
                doubles: 0,
                triples: 0,
                last_was_double: 0,
            };
            repeats.add(&rows[0], &before_first, block);
            for (row, before) in rows[1..].iter().zip(before_others) {
                repeats.add(row, before, block);
            }
            (block.doubles, block.triples) = (repeats.doubles, repeats.triples);
        },
    );
}

/// The counts that change with every row, apart from the tally so that they stay in registers.
struct Repeats<V> {
    target: V,
    spins: u64,
    doubles: u64,
    triples: u64,
    last_was_double: u64,
}

impl<V: Vector> Repeats<V> {
    #[inline(always)]
    fn add(&mut self, row: &[u8; 64], before: &[u8; 64], block: &mut RouletteTally) {
        let doubles = marks::bits::<V>(
            #[inline(always)]
            |at| V::load(&row[at..]).equal8(V::load(&before[at..])),
        );
        self.doubles += u64::from(doubles.count_ones());
        self.triples += u64::from((doubles & (doubles << 1)).count_ones()) + (doubles & self.last_was_double);
        self.last_was_double = doubles >> 63;

        let mut target_doubles = doubles
            & marks::bits::<V>(
                #[inline(always)]
                |at| V::load(&row[at..]).equal8(self.target),
            );
        while target_doubles != 0 {
            block.count_target_double(self.spins + u64::from(target_doubles.trailing_zeros()) + 1);
            target_doubles &= target_doubles - 1;
        }
        self.spins += 64;
    }
}
