//! A table so small that shuffles look it up. A lane then costs less than picking out the plays that are
//! still going, so each play stays in its lane, and only whole groups leave.

use std::ops::Range;
use std::rc::Rc;

use super::batch::MOST_PLAYS;
use super::columns::{PART, roll_part};
use super::counter::Counter;
use super::plain::{Unplayed, check_ends};
use crate::budget;
use crate::game::rules::{Rules, Stop, WATCHED_TURNS};
use crate::game::solve::chain::Transitions;
use crate::game::solve::graph::Next;
use crate::simd::{Aligned, MAX_BYTES, Vector};
use crate::stream::{Dealer, Stream, blocks, room_for_groups};
use crate::tally::Tally;
use crate::vector::{self, ByteTable, MAX_SHUFFLED, Machine, Program};

/// A lane holds where its state's row ends, or this plus the place of its stop. Rows run backwards, so
/// that a column is subtracted.
const STOPPED: u8 = 128;

pub(super) struct SmallTable {
    /// Gives each play's column.
    roll: Rc<Program>,
    start: u8,
    moves: ByteTable,
    /// For each lane that isn't stopped, what it holds once its turns have run out.
    last_moves: Vec<u8>,
    stops: Vec<Stop>,
}

impl SmallTable {
    /// None where it isn't small.
    pub fn of(transitions: &Transitions, roll: impl FnOnce() -> Option<Program>) -> Option<Self> {
        let Transitions { width, moves, stops, last_stops } = transitions;
        if moves.len() > MAX_SHUFFLED || stops.len() >= STOPPED.into() {
            return None;
        }
        let lane = |&next: &Next| match next {
            Next::State(state) => ((state as usize + 1) * width - 1) as u8,
            Next::Stop(stop) => STOPPED + stop as u8,
        };
        Some(Self {
            roll: Rc::new(roll()?),
            start: lane(&Next::State(0)),
            moves: ByteTable::new(&Vec::from_iter(
                moves.chunks(*width).flat_map(|row| row.iter().rev()).map(lane),
            )),
            last_moves: (0..moves.len()).map(|lane| STOPPED + last_stops[lane / width] as u8).collect(),
            stops: stops.clone(),
        })
    }

    /// Whether the kernel has shuffles, and each group of these dice has whole words of bits.
    pub fn suits<V: Vector>(dealer: &Dealer<V>) -> bool {
        V::FAST_LOOKUP && dealer.group_len() >= 64
    }

    /// `single` is what it was made of, where the game watches a state.
    pub fn tally<V: Vector>(
        &self,
        rules: &Rules,
        single: Option<&Transitions>,
        stream: &Stream,
        stretch: Range<u64>,
    ) -> Result<Tally, Unplayed> {
        let (mut dealer, mut machine) =
            (Dealer::<V>::new(stream.clone()), Machine::new(Rc::clone(&self.roll), PART));
        let mut lanes = Aligned::zeros(room_for_groups(&stretch, MOST_PLAYS).next_multiple_of(2 * MAX_BYTES));
        // One more stop is for the lanes outside the stretch.
        let (mut counter, mut stopped) =
            (Counter::new(rules), vector::Counter::<V>::new(self.stops.len() + 1));
        let (mut going_bits, size) = (vec![0; lanes.len() / 64], rules.size() as u64);

        let (mut made, mut keys) = (Vec::new(), [0; PART]);
        for positions in blocks(stretch, MOST_PLAYS) {
            let (mut groups, mut turn) = (dealer.groups(positions.clone()), 0);
            let (len, mut going) = (groups.len, positions.end - positions.start);
            let all = (len * groups.numbers.len()).next_multiple_of(2 * MAX_BYTES);
            lanes[..all].fill(STOPPED + self.stops.len() as u8);
            lanes[(positions.start - groups.first) as usize..][..going as usize].fill(self.start);
            while going > 0 && turn < rules.max_turns {
                budget::report(size * going)?;
                let before = std::mem::take(&mut going);
                let parts = lanes[..all].chunks_mut(PART).zip(going_bits.chunks_mut(PART / 64));
                for (part, (lanes, going_bits)) in groups.parts(PART).zip(parts) {
                    let columns = roll_part(&mut machine, &mut dealer, stream, turn, &part);
                    let used = (len * part.numbers.len()).next_multiple_of(2 * MAX_BYTES);
                    if single.is_some() {
                        // All turns past those that are listed share a row.
                        let row = (turn as usize).min(WATCHED_TURNS);
                        made.extend(
                            (row == made.len()).then(|| vector::Counter::<V>::new(self.last_moves.len() + 1)),
                        );
                        made[row].add(moves_made::<V>(&lanes[..used], columns, &mut keys));
                    }
                    going += self.step::<V>(&mut lanes[..used], columns, going_bits);
                }
                turn += 1;
                counter.add_turns(turn, before - going);
                // The lanes of an empty group go behind all others, and are counted at the end.
                for group in (0..groups.numbers.len()).rev() {
                    if going_bits[group * len / 64..][..len / 64].iter().fold(0, |any, bits| any | bits) == 0
                    {
                        groups.numbers.swap_remove(group);
                        let (before, last) = lanes.split_at_mut(groups.numbers.len() * len);
                        before
                            .chunks_mut(len)
                            .nth(group)
                            .into_iter()
                            .for_each(|own| own.swap_with_slice(&mut last[..len]));
                    }
                }
            }
            let left = (0..len * groups.numbers.len()).filter(|&lane| lanes[lane] < STOPPED);
            check_ends(rules, left.map(|lane| groups.position(lane)))?;
            counter.add_turns(turn, going);
            for lane in lanes[..len * groups.numbers.len()].iter_mut().filter(|lane| **lane < STOPPED) {
                *lane = self.last_moves[usize::from(*lane)];
            }
            lanes[..all].iter_mut().for_each(|lane| *lane -= STOPPED);
            stopped.add(&lanes[..all]);
        }
        self.stops.iter().zip(stopped.finish()).for_each(|(stop, plays)| counter.add_stop(stop, plays));
        for ((turn, made), single) in made.into_iter().enumerate().zip(single.iter().cycle()) {
            let mut made = made.finish().split_off(1);
            made.chunks_mut(single.width).for_each(<[u64]>::reverse);
            counter.watch.add_moves(single, (turn, 1), made);
        }
        Ok(counter.into_tally())
    }

    /// Takes a turn in each lane that isn't stopped. Sets a bit for each that goes on, and counts those.
    fn step<V: Vector>(&self, lanes: &mut [u8], columns: &[u8], going_bits: &mut [u64]) -> u64 {
        V::vectorize(
            #[inline(always)]
            move || {
                let (none, mut going) = (V::splat8(0), 0);
                let going_bytes =
                    bytemuck::cast_slice_mut::<u64, u8>(going_bits).chunks_exact_mut(V::BYTES / 4);
                let pairs = lanes.chunks_exact_mut(2 * V::BYTES).zip(columns.chunks_exact(2 * V::BYTES));
                for ((lanes, columns), going_bytes) in pairs.zip(going_bytes) {
                    let before = [V::load(lanes), V::load(&lanes[V::BYTES..])];
                    let keys =
                        [before[0].sub8(V::load(columns)), before[1].sub8(V::load(&columns[V::BYTES..]))];
                    for (half, next) in self.moves.look_up(keys).into_iter().enumerate() {
                        let moves = before[half].lookup8([u8::MAX; 16]);
                        let after = before[half].xor(before[half].xor(next).and(moves));
                        after.store(&mut lanes[half * V::BYTES..]);
                        let bits = after.and(V::splat8(STOPPED)).equal8(none);
                        going_bytes[half * V::BYTES / 8..][..V::BYTES / 8]
                            .copy_from_slice(&bits.to_le_bytes()[..V::BYTES / 8]);
                        going += u64::from(bits.count_ones());
                    }
                }
                going
            },
        )
    }
}

/// For each lane, one more than the place of its move in the table, or 0 if it is stopped.
fn moves_made<'a, V: Vector>(lanes: &[u8], columns: &[u8], keys: &'a mut [u8]) -> &'a [u8] {
    let keys = &mut keys[..lanes.len()];
    V::vectorize(
        #[inline(always)]
        || {
            let vectors = lanes.chunks_exact(V::BYTES).zip(columns.chunks_exact(V::BYTES));
            for (keys, (lanes, columns)) in keys.chunks_exact_mut(V::BYTES).zip(vectors) {
                let goes_on = V::load(lanes).lookup8([u8::MAX; 16]);
                V::load(lanes).sub8(V::load(columns)).sub8(V::splat8(u8::MAX)).and(goes_on).store(keys);
            }
        },
    );
    keys
}
