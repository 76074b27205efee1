//! A game as a table: for each state and each roll, the next state or how the play stops.
//!
//! Where the rolls of a turn differ in few ways, one look in the table takes several turns.

use std::ops::Range;
use std::rc::Rc;

use super::batch::{Batch, MOST_PLAYS, SLOT, SLOT_BITS};
use super::columns::{Columns, MOST_COLUMNS, PART, roll_part, roll_plays};
use super::counter::Counter;
use super::plain::{Unplayed, check_ends};
use super::small_table::SmallTable;
use crate::budget;
use crate::budget::Budget;
use crate::game::rules::{Rules, Stop, WATCHED_TURNS};
use crate::game::solve::chain::Transitions;
use crate::game::solve::graph::Next;
use crate::simd::Vector;
use crate::stream::{Dealer, Stream, blocks, room_for_groups};
use crate::tally::Tally;
use crate::vector::{Machine, Program};

/// A larger table leaves the second-level cache.
const MOST_MOVES: usize = 1 << 18;
/// The most work of making one, as [`Rules::size`] counts it.
const MOST_WORK: usize = 1 << 24;
/// The most turns of a move. More would mostly be dealt to plays that have stopped.
const MOST_TURNS: u32 = 8;
/// With more lanes than this for each play, only the plays' own words are turned into draws.
const SPARSE: usize = 6;
/// The most counters of how often each move is made in each turn, where a state is watched.
const MOST_WATCHED: usize = 1 << 21;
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
    small: Option<SmallTable>,
    /// Turn by turn, where the game watches a state.
    single: Option<Transitions>,
}

impl TransitionTable {
    /// None where it would be too large, or a play could break down.
    pub fn of(rules: &Rules) -> Option<Self> {
        let columns = Columns::of(rules)?;
        let (width, most_moves) = (columns.answers.len(), MOST_MOVES.min(MOST_WORK / rules.size()));
        let mut transitions =
            Transitions::of(rules, most_moves.min(width * STOPS as usize), &mut Budget::new(u64::MAX))?;
        if transitions.width != width || transitions.stops.len() >= (STOPS / MOST_TURNS) as usize {
            return None;
        }
        // The graph has the rolls in the order of their answers.
        let mut ascending = Vec::from_iter(&columns.answers);
        ascending.sort_unstable();
        let order =
            Vec::from_iter(columns.answers.iter().flat_map(|answers| ascending.binary_search(&answers)));
        transitions.moves = transitions
            .moves
            .chunks(width)
            .flat_map(|row| order.iter().map(|&outcome| row[outcome]))
            .collect();
        let single = (!rules.watched.is_empty()).then(|| transitions.clone());
        let fits = |turns| {
            let rows = (rules.max_turns as usize).min(WATCHED_TURNS).div_ceil(turns as usize);
            let most = if single.is_some() { MOST_MOVES.min(MOST_WATCHED / rows) } else { MOST_MOVES };
            width.saturating_pow(turns) <= MOST_COLUMNS.min(most / transitions.last_stops.len())
        };
        let turns = (1..=MOST_TURNS).rfind(|&turns| rules.max_turns.is_multiple_of(turns) && fits(turns))?;
        // Shuffles take a turn at a time, and gain nothing over moves of the most turns.
        let small = SmallTable::of(&transitions, || columns.program(rules, 1).filter(|_| turns < MOST_TURNS));

        let Transitions { moves, stops, last_stops, .. } = transitions;
        let moves = Vec::from_iter(moves.into_iter().map(|next| match next {
            Next::State(state) => state,
            Next::Stop(stop) => STOPS + stop * MOST_TURNS,
        }));
        let (roll, moves) = (Rc::new(columns.program(rules, turns)?), over_turns(&moves, width, turns));
        Some(Self { roll, turns, width: width.pow(turns), moves, stops, last_stops, small, single })
    }

    pub fn tally<V: Vector>(
        &self,
        rules: &Rules,
        stream: Stream,
        stretch: Range<u64>,
    ) -> Result<Tally, Unplayed> {
        let mut dealer = Dealer::<V>::new(stream.clone());
        if let Some(small) = self.small.as_ref().filter(|_| SmallTable::suits(&dealer)) {
            return small.tally::<V>(rules, self.single.as_ref(), &stream, stretch);
        }
        let room = room_for_groups(&stretch, MOST_PLAYS);
        let mut machine = Machine::new(Rc::clone(&self.roll), PART);
        let (mut counter, mut stopped) = (Counter::new(rules), vec![0; self.stops.len()]);
        let (mut finished, size) = (vec![0; room + 64], u64::from(self.turns) * rules.size() as u64);

        let mut made = Vec::<Vec<u64>>::new();
        for positions in blocks(stretch, MOST_PLAYS) {
            let (mut batch, mut turn) = (Batch::new(&dealer, positions), 0);
            while turn < rules.max_turns && !batch.plays.is_empty() {
                budget::report(size * batch.plays.len() as u64)?;
                // All turns past those that are listed share a row.
                let row =
                    (turn as usize / self.turns as usize).min(WATCHED_TURNS.div_ceil(self.turns as usize));
                made.extend((self.single.is_some() && row == made.len()).then(|| vec![0; self.moves.len()]));
                let mut made = made.get_mut(row);
                if batch.plays.len() <= PART
                    && SPARSE * batch.plays.len() < batch.groups.len * batch.groups.numbers.len()
                {
                    let columns = roll_plays(&mut machine, &mut dealer, &stream, turn, &batch);
                    if let Some(made) = made {
                        batch
                            .plays
                            .iter()
                            .zip(columns)
                            .for_each(|(&play, &column)| made[self.move_of(play, column)] += 1);
                    }
                    batch
                        .plays
                        .iter_mut()
                        .zip(columns)
                        .for_each(|(play, &column)| *play = self.next(*play, column));
                } else {
                    let mut plays = &mut batch.plays[..];
                    for (first, part) in (0..).step_by(PART).zip(batch.groups.parts(PART)) {
                        let columns = roll_part(&mut machine, &mut dealer, &stream, turn, &part);
                        let in_part = plays.partition_point(|play| ((play & SLOT) as usize) < first + PART);
                        let own = plays.split_off_mut(..in_part).expect("they are some of these");
                        made.iter_mut().for_each(|made| self.count_moves(own, columns, made));
                        self.step(own, columns);
                    }
                }
                let in_each_turn = count_stops(batch.split_off::<V>(&mut finished), &mut stopped);
                for plays in &in_each_turn[..self.turns as usize] {
                    turn += 1;
                    counter.add_turns(turn, (*plays).into());
                }
            }
            check_ends(rules, (0..batch.plays.len()).map(|play| batch.position(play)))?;
            for &play in &batch.plays {
                stopped[self.last_stops[(play >> SLOT_BITS) as usize] as usize] += 1;
            }
            counter.add_turns(turn, batch.plays.len() as u64);
        }
        self.stops.iter().zip(stopped).for_each(|(stop, plays)| counter.add_stop(stop, plays));
        for ((turn, made), single) in
            (0..).step_by(self.turns as usize).zip(made).zip(self.single.iter().cycle())
        {
            counter.watch.add_moves(single, (turn, self.turns), made);
        }
        Ok(counter.into_tally())
    }

    #[inline(never)]
    fn step(&self, plays: &mut [u32], columns: &[u8]) {
        let (columns, (fours, rest)) = (&columns[..PART], plays.as_chunks_mut());
        let next = |play: u32| self.next(play, columns[play as usize % PART]);
        fours.iter_mut().for_each(|four: &mut [u32; 4]| {
            *four = [next(four[0]), next(four[1]), next(four[2]), next(four[3])]
        });
        rest.iter_mut().for_each(|play| *play = next(*play));
    }

    #[inline(always)]
    fn next(&self, play: u32, column: u8) -> u32 {
        self.moves[self.move_of(play, column)] | play & SLOT
    }

    #[inline(always)]
    fn move_of(&self, play: u32, column: u8) -> usize {
        (play >> SLOT_BITS) as usize * self.width + usize::from(column)
    }

    #[inline(never)]
    fn count_moves(&self, plays: &[u32], columns: &[u8], made: &mut [u64]) {
        let columns = &columns[..PART];
        plays.iter().for_each(|&play| made[self.move_of(play, columns[play as usize % PART])] += 1);
    }
}

/// Adds plays that have stopped to the counts of their stops. Gives how many did so in each turn of the move.
#[inline(never)]
fn count_stops(plays: &[u32], stopped: &mut [u64]) -> [u32; MOST_TURNS as usize] {
    let mut in_each_turn = [0; _];
    let mut count = |play: u32| {
        let end = play >> SLOT_BITS & !STOPS;
        stopped[(end / MOST_TURNS) as usize] += 1;
        in_each_turn[(end % MOST_TURNS) as usize] += 1;
    };
    // Loads may have to wait until it is known where earlier stores go, so several come first.
    let (fours, rest) = plays.as_chunks::<4>();
    fours.iter().for_each(|&four| four.into_iter().for_each(&mut count));
    rest.iter().copied().for_each(count);
    in_each_turn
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
