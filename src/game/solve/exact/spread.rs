//! The chance of being at each node of a chain, and how a turn moves it.

use std::iter::from_fn;
use std::mem;
use std::ops::Range;
use std::sync::Mutex;

use crate::game::solve::chain::Moves;
use crate::game::solve::graph::Next;
use crate::parallel;
use crate::theory::Chance;

/// Floats add up faster, and keep all their digits down to here.
const FAINT: f64 = 1e-280;
/// So many nodes are moved in two halves at once. That changes the order of the sums, so it doesn't
/// depend on the cores.
const MANY: u32 = 1 << 15;

#[derive(Default)]
pub(super) struct Spread {
    floats: Vec<f64>,
    /// What is too faint for a float. Most games leave it empty.
    faint: Vec<Chance>,
    /// A bit for each node that has any chance, so that the others cost next to nothing.
    held: Vec<u64>,
    /// The words of `held` that may have a bit set.
    words: Range<usize>,
}

/// Where the chances of some nodes go in a turn.
#[derive(Default)]
pub(super) struct Flow {
    pub next: Spread,
    /// Each place of a stop, with a chance that it gets.
    pub stops: Vec<(u32, Chance)>,
    pub dropped: Chance,
    pub moves: usize,
}

impl Spread {
    pub fn at_start() -> Self {
        Self { floats: vec![1.0], faint: Vec::new(), held: vec![1], words: 0..1 }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// How many a walk through its nodes reads.
    pub fn words(&self) -> usize {
        self.words.len()
    }

    #[inline]
    pub fn get(&self, node: usize) -> Chance {
        let float = Chance::new(self.floats[node]);
        self.faint.get(node).map_or(float, |&faint| float + faint)
    }

    pub fn total(&self) -> Chance {
        self.nodes_but(&[]).map(|node| self.get(node)).sum()
    }

    /// Those with a chance, unless their bit is set in `others`.
    pub fn nodes_but(&self, others: &[u64]) -> impl Iterator<Item = usize> {
        self.words.clone().flat_map(|word| bits(word, self.held[word] & !others.get(word).unwrap_or(&0)))
    }

    /// Takes a turn, which adds to the `visits` of each node. Nodes with less than `least` are dropped.
    /// The `flows` are left with all else that comes of it.
    pub fn move_on(&mut self, moves: Moves, least: Chance, visits: &mut [f64], flows: &mut [Flow; 2]) {
        let Range { start, end } = self.words;
        let mut counts = self.held[start..end].iter().map(|word| word.count_ones());
        let (all, mut before) = (counts.clone().sum::<u32>(), 0);
        let is_past_half = |count| {
            before += count;
            2 * before > all
        };
        let middle = counts.position(is_past_half).filter(|_| all >= MANY).map_or(end, |words| start + words);
        let (early, late) = visits.split_at_mut(visits.len().min(64 * middle));
        let [first, second] = flows;
        let halves = [(start..middle, 0, early, &mut *first), (middle..end, 64 * middle, late, &mut *second)];
        let halves = halves.map(Mutex::new);
        parallel::map(&halves[..if middle < end { 2 } else { 1 }], |half| {
            let (words, first_node, visits, flow) = &mut *half.lock().expect("no other job takes it");
            self.send(words.clone(), moves, least, (*first_node, visits), flow);
        });
        self.drain(|_, _, _| ());
        mem::swap(self, &mut first.next);
        if !second.next.is_empty() {
            let more = second.next.words.clone();
            self.words = if self.is_empty() {
                more
            } else {
                more.start.min(self.words.start)..more.end.max(self.words.end)
            };
            self.faint.resize(self.faint.len().max(second.next.faint.len()), Chance::ZERO);
            self.words.clone().for_each(|word| self.held[word] |= second.next.held[word]);
            second.next.drain(|node, float, faint| {
                self.floats[node] += float;
                faint.into_iter().for_each(|faint| self.faint[node] += faint);
            });
        }
    }

    /// Of the nodes in these words. The visits come with the node that they start at.
    #[inline(never)]
    fn send(
        &self,
        words: Range<usize>,
        moves: Moves,
        least: Chance,
        (first_node, visits): (usize, &mut [f64]),
        flow: &mut Flow,
    ) {
        let Flow { next, stops, dropped, .. } = flow;
        next.floats.resize(moves.nodes(), 0.0);
        next.held.resize(moves.nodes().div_ceil(64), 0);
        let (floats, held, mut count) = (&mut next.floats[..], &mut next.held[..], 0);
        let (mut first, mut last) = (usize::MAX, 0);
        for word in words {
            for node in bits(word, self.held[word]) {
                let here = self.get(node);
                if here < least {
                    *dropped += here;
                    continue;
                }
                let (float, own) = (here.to_f64(), moves.of(node));
                visits[node - first_node] += float;
                count += own.len();
                for one in own {
                    let to = match one.to() {
                        Next::State(to) => to as usize,
                        Next::Stop(stop) => {
                            add_stop(stops, stop, here, moves.chance(one));
                            continue;
                        }
                    };
                    match float * moves.factor(one) {
                        sent if sent > FAINT => floats[to] += sent,
                        _ => add_faint(&mut next.faint, to, here, moves.chance(one)),
                    }
                    held[to / 64] |= 1 << (to % 64);
                    (first, last) = (first.min(to), last.max(to));
                }
            }
        }
        (next.words, flow.moves) = (if first <= last { first / 64..last / 64 + 1 } else { 0..0 }, count);
    }

    /// Gives each node with the two parts of its chance, and is left empty.
    fn drain(&mut self, mut visit: impl FnMut(usize, f64, Option<Chance>)) {
        for word in mem::take(&mut self.words) {
            for node in bits(word, mem::take(&mut self.held[word])) {
                visit(node, mem::take(&mut self.floats[node]), self.faint.get_mut(node).map(mem::take));
            }
        }
    }
}

// These two stand apart, so that the loop keeps its values in registers.
#[inline(never)]
fn add_stop(stops: &mut Vec<(u32, Chance)>, stop: u32, here: Chance, weight: Chance) {
    match stops.last_mut() {
        Some((last, chance)) if *last == stop => *chance += here * weight,
        _ => stops.push((stop, here * weight)),
    }
}

#[cold]
fn add_faint(faint: &mut Vec<Chance>, node: usize, here: Chance, weight: Chance) {
    faint.resize(faint.len().max(node + 1), Chance::ZERO);
    faint[node] += here * weight;
}

/// The nodes of one word.
fn bits(word: usize, mut set: u64) -> impl Iterator<Item = usize> {
    from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(64 * word + bit)
    })
}
