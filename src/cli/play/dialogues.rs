//! The three dialogues. The words of the two with dice are fixed by their assignments.

use super::conversation::{Answer, Conversation, Stop, whole};
use super::session::Session;
use crate::cli::Failure;
use crate::cli::quick::simulate;
use crate::document::text::PlainText;
use crate::experiment::{Experiment, Results};
use crate::keys::MAX_SIZE;
use crate::kinds::dice::{Dice, Layout};
use crate::kinds::{dice, roulette};
use crate::language::{Expression, MAX_DICE, MAX_SIDES};
use crate::phrases::{counted, shortened};
use crate::report;
use crate::wheel::{Roulette, Wheel};

const MENU: &str = "1=roll once, 2=roll 100000 times, 3=quit: ";
const MANY_ROLLS: u64 = 100_000;

pub(super) fn pair(talk: &mut Conversation, session: &mut Session) -> Result<(), Stop> {
    until_input_ends(|| {
        let sides =
            talk.ask("Enter the number of sides to the dice\n", |talk| talk.number(1..=MAX_SIDES.into()))?;
        let dice = Expression::sum_of(&[sides as u32; 2]);
        let experiment = Dice::new(dice.clone(), Layout::Pair).into();
        session.keys = format!("[[dice_pair]]\nsides = {sides}\nsteps");
        while let Some(steps) =
            ask_size(talk, "Enter the number of simulation steps\n", session, &experiment)?
        {
            let tally = simulate(session.engine, session.next_trial("Two dice", &experiment, steps))?;
            dice::text::write_pair(&dice, tally.counts(), talk.out)?;
        }
        Ok(())
    })?;
    Ok(dice::text::write_closing(session.author.as_deref(), talk.out)?)
}

pub(super) fn collection(talk: &mut Conversation, session: &mut Session, stars: bool) -> Result<(), Stop> {
    let has_ended = until_input_ends(|| {
        let count = talk.ask("How many dice? ", |talk| talk.number(1..=MAX_DICE.into()))?;
        let dice = talk.ask("Enter the number of sides of each die: ", |talk| read_dice(talk, count))?;
        let (experiment, engine) =
            (Dice::new(dice.clone(), Layout::Collection { stars }).into(), session.engine);
        session.keys = format!("[[dice_collection]]\ndice = \"{dice}\"\nstars = {stars}\nrolls");
        // The dice are rolled once when they are made.
        let mut choice = Some(1);
        while let Some(rolls) = choice {
            let trial = session.next_trial("A collection of dice", &experiment, rolls);
            if rolls > 1 {
                let tally = simulate(engine, trial)?;
                let counts: Vec<_> = dice.totals(0).map(|total| (total, tally.counts().get(total))).collect();
                dice::text::write_counts(&counts, stars, talk.out)?;
            }
            let last_roll = dice.roll(&trial.stream().draws_at(rolls - 1)).expect("plain dice have no fault");
            dice::text::write_collection(&dice, &last_roll, talk.out)?;
            choice = talk.ask(MENU, |talk| Ok(read_choice(&talk.word()?, session.has_room(&experiment))))?;
        }
        Ok(())
    })?;
    // Nobody has pressed Enter after the last prompt.
    let line_end = if has_ended { "\n" } else { "" };
    Ok(writeln!(talk.out, "{line_end}BYE!!!")?)
}

pub(super) fn roulette(talk: &mut Conversation, session: &mut Session) -> Result<(), Stop> {
    let wheel = Roulette::new(Wheel::European);
    session.keys = "[[roulette]]\nspins".to_owned();
    let experiment = Experiment::from(wheel.clone());
    let mut tallies = Vec::new();
    until_input_ends(|| {
        while let Some(spins) =
            ask_size(talk, "Enter the number of spins, or -1 to end\n", session, &experiment)?
        {
            let tally = simulate(session.engine, session.next_trial("Roulette", &experiment, spins))?;
            tallies.push(tally.clone());
            let results = Results::new(session.plan_of(&[spins]).expect("it has a trial"), vec![tally])
                .map_err(Failure::from)?;
            for trial in results.run(0).trials() {
                roulette::report::answers(&wheel, trial, &mut PlainText(talk.out))?;
            }
            writeln!(talk.out)?;
        }
        Ok(())
    })?;
    if let Some(plan) = session.plan() {
        let (results, document) =
            (Results::new(plan, tallies).map_err(Failure::from)?, &mut PlainText(talk.out));
        report::write_answer(results.run(0), document)?;
        results.run(0).presentation.close_report(results.run(0), None, document)?;
    }
    Ok(())
}

/// The end of input is no failure: it tells whether that is what ended `questions`.
fn until_input_ends(questions: impl FnOnce() -> Result<(), Stop>) -> Result<bool, Stop> {
    match questions() {
        Err(Stop::EndOfInput) => Ok(true),
        ending => ending.map(|()| false),
    }
}

/// None for `-1`.
fn ask_size(
    talk: &mut Conversation,
    prompt: &str,
    session: &Session,
    experiment: &Experiment,
) -> Result<Option<u64>, Stop> {
    talk.ask(prompt, |talk| {
        if talk.next_is("-1")? {
            return Ok(Ok(None));
        }
        let size = talk.number(1..=MAX_SIZE)?;
        Ok(session.has_room(experiment).and(size).map(Some).map_err(|reason| format!("{reason} (-1 ends)")))
    })
}

/// The rolls that a choice from the menu asks for, or None to quit.
fn read_choice(word: &str, room: Answer<()>) -> Answer<Option<u64>> {
    match word {
        "1" => room.and(Ok(Some(1))),
        "2" => room.and(Ok(Some(MANY_ROLLS))),
        "3" => Ok(None),
        _ => Err(format!("`{}` won't do; choose 1, 2 or 3", shortened(word))),
    }
}

/// After a bad answer all the sides are asked for again, so the rest of its line is skipped.
fn read_dice(talk: &mut Conversation, count: u64) -> Result<Answer<Expression>, Stop> {
    let mut sides = Vec::new();
    let mut checked = Ok(());
    while checked.is_ok() && (sides.len() as u64) < count {
        checked = add_sides(&talk.word()?, &mut sides);
    }
    if checked.is_ok() && sides.len() as u64 > count {
        checked = Err(format!("expected {}, not {}", counted(count, "number"), sides.len()));
    }
    Ok(checked.and_then(|()| Expression::checked_sum_of(&sides)).inspect_err(|_| talk.skip_line()))
}

fn add_sides(word: &str, sides: &mut Vec<u32>) -> Answer<()> {
    for piece in word.split(',').filter(|piece| !piece.is_empty()) {
        if piece.len() == 3 && piece.starts_with('0') {
            return Err("a comma or a space separates two dice, so write thousands as 1000".to_owned());
        }
        sides.push(whole(piece, 1..=MAX_SIDES.into())? as u32);
    }
    Ok(())
}
