//! A game as a table: for each state and each roll, the next state or how the play stops.
//!
//! Where the rolls of a turn differ in few ways, one look in the table takes several turns.

use std::ops::Range;
use std::rc::Rc;

use super::MOST_PLAYS;
use super::batch::{Batch, SLOT, SLOT_BITS};
use super::columns::{Columns, MOST_COLUMNS};
use crate::experiment::PlayFault;
use crate::kinds::game::graph::{Next, Transitions};
use crate::kinds::game::rules::{Rules, Stop};
use crate::kinds::game::tally::Counter;
use crate::language::StreamDraws;
use crate::meter;
use crate::simd::Vector;
use crate::stream::{Dealer, Stream, blocks, room_for_groups};
use crate::tally::Tally;
use crate::theory::Budget;
use crate::vector::{Machine, Program};

/// A larger table leaves the second-level cache.
const MOST_MOVES: usize = 1 << 18;
/// The most work of making one, as [`Rules::size`] counts it.
const MOST_WORK: usize = 1 << 24;
/// The most turns of a move. More would mostly be dealt to plays that have stopped.
const MOST_TURNS: u32 = 4;
/// The draws that are dealt and used at a time, so that they stay in the first-level cache.
const PART: usize = 4096;
/// Marks a move that ends the play. The rest is a place among the stops times [`MOST_TURNS`], and the
/// turns of the move before its last.
const STOPS: u32 = 1 << (31 - SLOT_BITS);

pub(super) struct TransitionTable {
    /// Gives each play's column.
    roll: Rc<Program>,
    /// Of a move. They divide `max_turns`.
    turns: u32,
    width: usize,
    /// A row for each state, the start first. A move is the next state or has [`STOPS`], and stands
    /// where a play keeps it: above its slot.
    moves: Vec<u32>,
    stops: Vec<Stop>,
    /// For each state, the place of the stop of a play whose turns run out there.
    last_stops: Vec<u32>,
}

impl TransitionTable {
    /// None where it would be too large, or a play could break down.
    pub fn of(rules: &Rules) -> Option<Self> {
        let columns = Columns::of(rules)?;
        let (width, most_moves) = (columns.answers.len(), MOST_MOVES.min(MOST_WORK / rules.size()));
        let Transitions { width: outcomes, moves, stops, last_stops } =
            Transitions::of(rules, most_moves.min(width * STOPS as usize), &mut Budget::new(u64::MAX))?;
        if outcomes != width || stops.len() >= (STOPS / MOST_TURNS) as usize {
            return None;
        }
        // The graph has the rolls in the order of their answers.
        let mut ascending = Vec::from_iter(&columns.answers);
        ascending.sort_unstable();
        let order =
            Vec::from_iter(columns.answers.iter().flat_map(|answers| ascending.binary_search(&answers)));
        let moves = moves.chunks(width).flat_map(|row| order.iter().map(|&outcome| row[outcome]));
        let moves = Vec::from_iter(moves.map(|next| match next {
            Next::State(state) => state,
            Next::Stop(stop) => STOPS + stop * MOST_TURNS,
        }));

        let fits = |turns| width.pow(turns) <= MOST_COLUMNS.min(MOST_MOVES / last_stops.len());
        let turns = (1..=MOST_TURNS).rfind(|&turns| rules.max_turns.is_multiple_of(turns) && fits(turns))?;
        let (roll, moves) = (Rc::new(columns.program(rules, turns)?), over_turns(&moves, width, turns));
        Some(Self { roll, turns, width: width.pow(turns), moves, stops, last_stops })
    }

    pub fn tally<V: Vector>(
        &self,
        rules: &Rules,
        stream: Stream,
        stretch: Range<u64>,
    ) -> Result<Tally, PlayFault> {
        let mut dealer = Dealer::<V>::new(stream.clone());
        let room = room_for_groups(&stretch, MOST_PLAYS);
        let mut machine = Machine::new(Rc::clone(&self.roll), PART);
        let (mut counter, mut stopped) = (Counter::default(), vec![0; self.stops.len()]);
        let (mut finished, size) = (vec![0; room + 64], u64::from(self.turns) * rules.size() as u64);

        for positions in blocks(stretch, MOST_PLAYS) {
            let (mut batch, mut turn) = (Batch::new(&dealer, positions), 0);
            while turn < rules.max_turns && !batch.plays.is_empty() {
                meter::spend(size * batch.plays.len() as u64)?;
                let (groups, mut plays) = batch.groups_and_plays();
                for (first, part) in (0..).step_by(PART).zip(groups.parts(PART)) {
                    let reference = |lane| {
                        Some(StreamDraws {
                            stream: &stream,
                            turn: turn as usize,
                            position: part.position(lane),
                        })
                    };
                    machine.run::<V>(
                        part.len * part.numbers.len(),
                        &mut |place, _, out| _ = dealer.deal_groups(turn, place, &part, out),
                        &reference,
                    );
                    let in_part = plays.partition_point(|play| ((play & SLOT) as usize) < first + PART);
                    self.step(
                        plays.split_off_mut(..in_part).expect("they are some of these"),
                        machine.output(0),
                    );
                }
                let in_each_turn = count_stops(batch.split_off::<V>(&mut finished), &mut stopped);
                for plays in &in_each_turn[..self.turns as usize] {
                    turn += 1;
                    counter.add_turns(turn, (*plays).into());
                }
            }
            for &play in &batch.plays {
                stopped[self.last_stops[(play >> SLOT_BITS) as usize] as usize] += 1;
            }
            counter.add_turns(turn, batch.plays.len() as u64);
        }
        self.stops.iter().zip(stopped).for_each(|(&stop, plays)| counter.add_stop(stop, plays));
        Ok(counter.into_tally())
    }

    #[inline(never)]
    fn step(&self, plays: &mut [u32], columns: &[u8]) {
        let (moves, width, columns) = (&self.moves[..], self.width, &columns[..PART]);
        for play in plays {
            let (state, slot) = (*play >> SLOT_BITS, *play & SLOT);
            *play = moves[state as usize * width + usize::from(columns[slot as usize % PART])] | slot;
        }
    }
}

/// Adds plays that have stopped to the counts of their stops. Gives how many did so in each turn of the move.
#[inline(never)]
fn count_stops(plays: &[u32], stopped: &mut [u64]) -> [u16; MOST_TURNS as usize] {
    let mut in_each_turn = 0_u64;
    let mut count = |play: u32| {
        let end = play >> SLOT_BITS & !STOPS;
        stopped[(end / MOST_TURNS) as usize] += 1;
        in_each_turn += 1 << (end % MOST_TURNS * u16::BITS);
    };
    // Loads may have to wait until it is known where earlier stores go, so several come first.
    let (fours, rest) = plays.as_chunks::<4>();
    fours.iter().for_each(|&four| four.into_iter().for_each(&mut count));
    rest.iter().copied().for_each(count);
    bytemuck::cast(in_each_turn)
}

/// Joins moves of one turn, which name states, into the moves of a [`TransitionTable`].
fn over_turns(single: &[u32], width: usize, turns: u32) -> Vec<u32> {
    let mut moves = Vec::from_iter(0..(single.len() / width) as u32);
    for turn in 0..turns {
        let then = |so_far: u32, column: usize| {
            if so_far >= STOPS {
                return so_far;
            }
            let next = single[so_far as usize * width + column];
            if next >= STOPS { next + turn } else { next }
        };
        moves =
            moves.into_iter().flat_map(|so_far| (0..width).map(move |column| then(so_far, column))).collect();
    }
    moves.into_iter().map(|next| next << SLOT_BITS).collect()
}
