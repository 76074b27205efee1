//! The columns of a game's table: one for each way in which a roll can answer what the rules ask.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::batch::{Batch, SLOT};
use crate::budget::Budget;
use crate::game::rules::Questions;
use crate::game::rules::{Rules, state_in};
use crate::language::tree::Part;
use crate::language::{Evaluator, StreamDraws};
use crate::simd::Vector;
use crate::stream::{Dealer, Groups, Stream};
use crate::theory::{self, FAULT};
use crate::vector::{Compiler, Frame, MAX_SHUFFLED, Machine, Program, Value, Width};

/// A column's number is a byte.
pub(super) const MOST_COLUMNS: usize = 256;
/// Of finding the possible answers: some hundredths of a second.
const BUDGET: u64 = 1 << 23;
/// The draws that are dealt and used at a time, so that they stay in the first-level cache.
pub(super) const PART: usize = 4096;

pub(super) struct Columns {
    pub questions: Questions,
    /// For each column. They ascend, read in the order of `most_telling`.
    pub answers: Vec<Vec<i64>>,
    /// The questions with the most different answers come first, as they often settle the others.
    most_telling: Vec<usize>,
}

impl Columns {
    /// None where the answers depend on the state or on reals or on draws past the list of dice, or are too many.
    pub fn of(rules: &Rules) -> Option<Self> {
        let questions = Questions::of(rules)?;
        let parts = rules.parts_of_roll().chain(questions.asked.iter().map(Part::Number));
        if parts.clone().any(Part::has_reals)
            || parts.flat_map(state_in).next().is_some()
            || rules.has_endless_rolls()
        {
            return None;
        }
        let asked = Vec::from_iter(&questions.asked);
        let rows = theory::joint(&rules.roll, &asked, &rules.start, &mut Budget::new(BUDGET)).ok()?;
        let mut answers = Vec::from_iter(rows.into_iter().map(|(answers, _)| answers));
        if answers.len() > MOST_COLUMNS || answers.iter().any(|answers| answers.contains(&FAULT)) {
            return None;
        }

        let mut most_telling = Vec::from_iter(0..asked.len());
        most_telling.sort_by_cached_key(|&question| {
            Reverse(BTreeSet::from_iter(answers.iter().map(|answers| answers[question])).len())
        });
        answers
            .sort_by_cached_key(|answers| Vec::from_iter(most_telling.iter().map(|&asked| answers[asked])));
        Some(Self { questions, answers, most_telling })
    }

    /// Rolls so many turns, and gives a byte whose digits are their columns, the first turn's highest.
    pub fn program(&self, rules: &Rules, turns: u32) -> Option<Program> {
        let (mut compiler, mut number) = (Compiler::new(), Value::constant(0));
        for turn in 0..turns {
            let worth = self.answers.len().pow(turns - 1 - turn) as i128;
            let digit = match rules.dice_list().sides()[..] {
                // One look in a table does all that the roll and the questions do.
                [sides] if (1..=MAX_SHUFFLED).contains(&(sides as usize)) => {
                    let draw = compiler.graph.draw(turn as usize, sides, Value::YES);
                    compiler
                        .graph
                        .tabulated(draw, |draw| worth * self.column_of(rules, draw as u32) as i128)?
                }
                _ => {
                    compiler.bind(&rules.roll).ok()?;
                    let column = self.column(&mut compiler)?;
                    compiler.graph.scale(column, worth)
                }
            };
            number = compiler.graph.add(number, digit);
        }
        Some(Program::new(compiler.graph, &[(number, Frame { offset: 0, width: Width::U8 })]))
    }

    /// Of a roll of one die.
    fn column_of(&self, rules: &Rules, draw: u32) -> usize {
        const SAFE: &str = "only the state can cause a fault";
        let mut evaluator = Evaluator::default();
        evaluator.bind(&rules.roll, &[draw], &[]).expect(SAFE);
        let answers = Vec::from_iter(
            self.questions.asked.iter().map(|asked| evaluator.number(asked, &[]).expect(SAFE)),
        );
        self.answers.iter().position(|known| *known == answers).expect("theory finds all answers")
    }

    /// Ranks a roll by one answer after the other.
    fn column(&self, compiler: &mut Compiler) -> Option<Value> {
        let (mut rank, mut ranks) = (Value::constant(0), vec![0; self.answers.len()]);
        for &question in &self.most_telling {
            let answers = self.answers.iter().map(|answers| i128::from(answers[question]));
            let (low, high) = (answers.clone().min()?, answers.clone().max()?);
            let span = high - low + 1;
            let keys = Vec::from_iter(answers.zip(&ranks).map(|(answer, rank)| rank * span + answer - low));
            let mut different = keys.clone();
            different.dedup();
            if different.len() as i128 == rank.high + 1 {
                continue;
            }

            let answer = compiler.number(&self.questions.asked[question]).ok()?;
            let graph = &mut compiler.graph;
            let (earlier, answer) = (graph.scale(rank, span), graph.bounded(answer, (low, high)));
            let key = graph.add(earlier, answer.plus(-low));
            let rank_of = |key| different[1..].partition_point(|&other| other <= key) as i128;
            let has_gaps = key.high >= different.len() as i128;
            rank = if has_gaps { graph.tabulated(key, rank_of)? } else { key };
            ranks = keys.into_iter().map(rank_of).collect();
        }
        Some(rank)
    }
}

/// Gives the column of each lane of some groups.
pub(super) fn roll_part<'a, V: Vector>(
    machine: &'a mut Machine,
    dealer: &mut Dealer<V>,
    stream: &Stream,
    turn: u32,
    part: &Groups<&[u32]>,
) -> &'a [u8] {
    let reference = |lane| Some(StreamDraws { stream, turn: turn as usize, position: part.position(lane) });
    let deal = &mut |place, _: Option<&[u8]>, out: &mut [u8]| dealer.deal_groups(turn, place, part, out);
    machine.run::<V>(part.len * part.numbers.len(), deal, &reference);
    machine.output(0)
}

/// Gives the column of each play.
pub(super) fn roll_plays<'a, V: Vector>(
    machine: &'a mut Machine,
    dealer: &mut Dealer<V>,
    stream: &Stream,
    turn: u32,
    batch: &Batch,
) -> &'a [u8] {
    let reference = |play| Some(StreamDraws { stream, turn: turn as usize, position: batch.position(play) });
    let slots = Vec::from_iter(batch.plays.iter().map(|play| play & SLOT));
    let deal = &mut |place, _: Option<&[u8]>, out: &mut [u8]| {
        dealer.deal_some(turn, place, &batch.groups, &slots, out)
    };
    machine.run::<V>(batch.plays.len(), deal, &reference);
    machine.output(0)
}
