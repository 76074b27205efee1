//! What each option of one situation is worth.

use std::io::{self, Write};

use crate::document::Table;
use crate::document::csv::{CsvStyle, Rows};
use crate::game::rules::Goal;
use crate::game::rules::{Choosing, Rules};
use crate::game::solve::strategy::Strategy;
use crate::keys::parse_whole;
use crate::language::Type;
use crate::language::tree::Value;
use crate::phrases::{capitalised, counted, grouped, listed, shortened};
use crate::report::csv::ResultCells;

/// What each option of a choice is worth.
#[derive(Debug)]
pub(crate) struct Advice {
    pub sentence: String,
    /// What the worths are, such as `the mean score`.
    worth: String,
    /// The best first, each with its worth as a number and as people read it.
    pub options: Vec<(String, f64, String)>,
}

impl Advice {
    pub fn table(&self) -> Table {
        let mut table =
            Table::new(String::new(), &["Choice"], [capitalised(self.worth.trim_start_matches("the "))]);
        let row = |(name, _, worth): &(String, _, String)| {
            vec![if name.is_empty() { "no dice" } else { name }.into(), worth.as_str().into()]
        };
        table.rows = self.options.iter().map(row).collect();
        table
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut rows = Rows::new(CsvStyle::Comma, out);
        rows.header(["choice", "worth"])?;
        self.options.iter().try_for_each(|(name, worth, _)| rows.option(name).real(*worth).end())?;
        rows.finish()
    }
}

/// A situation as it was asked about.
struct Asked {
    state: Vec<i64>,
    seen: Vec<Vec<i64>>,
    turns_left: Option<u32>,
}

impl Strategy {
    /// `at` has names of the state and of the roll, each with its value as typed.
    pub fn advise(
        &self,
        rules: &Rules,
        choosing: &Choosing,
        at: &[(String, String)],
    ) -> Result<Advice, String> {
        let Asked { state, seen, turns_left } = self.read(rules, at)?;
        let gains = matches!(self.goal, Goal::Score(score) if self.graph.counters.add_to(score));
        let counters = self.graph.counters.places.iter().filter(|_| gains);
        let so_far: f64 = counters
            .map(|&(place, factor)| (state[place] as f64 - rules.start[place] as f64) * factor as f64)
            .sum();
        let turns_left = turns_left.or(self.has_stages().then_some(rules.max_turns));
        let is_known = |&(state, _): &_| turns_left.is_none_or(|left| state < self.states_with(left));
        let (state, situation) =
            self.find(rules, state, &seen).filter(is_known).ok_or_else(|| self.out_of_reach(rules, at))?;
        let own = turns_left.filter(|_| !self.has_stages()).map(|left| self.stage_with(rules, left));
        let own = own.transpose().map_err(|_| "the worths with so many turns left are too much work")?;
        let stage = own.as_ref().unwrap_or(&self.stages[self.place_of_stage(turns_left.unwrap_or(1))]);

        let worths = self.worths(&stage.after, situation).map(|worth| match (worth + so_far) / self.scale {
            // That is what rounding makes of a mean of 0.
            mean if mean.abs() < 1e-12 && !matches!(self.goal, Goal::Ending(_)) => 0.0,
            worth => worth,
        });
        let names = rules.option_names(self, state, situation);
        let mut options = Vec::from_iter(
            names.into_iter().zip(worths).map(|(name, worth)| (name, worth, choosing.show_worth(worth))),
        );
        if options.iter().any(|option| option.1.is_nan()) {
            return Err("`score` breaks down for some plays that reach `max_turns` from here".to_owned());
        }
        let (taken, sign) = (options.remove(stage.picks[situation].into()), self.sign(state));
        options.sort_by(|a, b| (sign * b.1).total_cmp(&(sign * a.1)));
        // Plays take the first option within the tolerance, which the printed digits may tell from the best.
        let digits =
            |(_, worth, shown): &(_, f64, String)| (format!("{worth:.9e}"), worth.round(), shown.clone());
        let place = options
            .partition_point(|other| sign * other.1 > sign * taken.1 && digits(other) != digits(&taken));
        let name = |option: &(String, _, _)| {
            if option.0.is_empty() { "no dice".to_owned() } else { option.0.clone() }
        };
        let played = if place > 0 {
            format!(" Plays take {}, which is within one part in 10^9 of it.", name(&taken))
        } else {
            String::new()
        };
        options.insert(place, taken);

        let mut words = rules.situation_in_words(&self.graph.snapshot(
            rules,
            state,
            Some(self.graph.situations[situation].seen),
        ));
        words.extend(turns_left.map(|left| format!(", with {} left,", counted(left, "turn"))));
        let whose =
            if self.maximises[state as usize] == choosing.maximises { "" } else { " for the opponent" };
        let sentence = format!("The best choice{whose} {words} is {}.{played}", name(&options[0]));
        Ok(Advice { sentence, worth: choosing.goal_in_words(rules), options })
    }

    fn read(&self, rules: &Rules, at: &[(String, String)]) -> Result<Asked, String> {
        let (seen, mut turns_left) = (Vec::from_iter(rules.named(rules.seen())), None);
        let names =
            Vec::from_iter(rules.names.iter().chain(seen.iter().map(|&binding| &rules.roll[binding].name)));
        let mut values =
            Vec::from_iter((0..rules.names.len()).map(|place| Some(rules.dice(&rules.start, place))));
        values.resize(names.len(), None);
        for (name, text) in at {
            if rules.name_of_turns_left().is_some_and(|own| own.eq_ignore_ascii_case(name)) {
                let left = parse_whole(text.trim(), 1..=rules.max_turns.into()).map_err(|_| {
                    format!("`{name}` counts this turn too, so it is from 1 to {}", grouped(rules.max_turns))
                })?;
                turns_left = Some(left as u32);
                continue;
            }
            let Some(place) = names.iter().position(|known| known.eq_ignore_ascii_case(name)) else {
                let known = names.iter().map(|name| name.as_str()).chain(rules.name_of_turns_left());
                let known = listed(known.map(|name| format!("`{name}`")), "and");
                return Err(format!("`{}` is no part of a situation, which has {known}", shortened(name)));
            };
            let (of, is_pool) = match place.checked_sub(rules.names.len()) {
                Some(rolled) => {
                    (rules.roll_types[seen[rolled]], matches!(rules.roll[seen[rolled]].value, Value::Pool(_)))
                }
                None => (rules.types[place], false),
            };
            let dice = match of {
                Type::Decimal(denominator) if !is_pool && !rules.bags.contains(&place) => {
                    text.trim().parse().ok().and_then(|value: f64| {
                        let dice = vec![(value * denominator as f64).round() as i64];
                        // A third can only be typed as it is shown.
                        (dice[0] as f64 / denominator as f64 == value
                            || rules.show(of, &dice).parse() == Ok(value))
                        .then_some(dice)
                    })
                }
                _ if rules.bags.contains(&place) => rules.read_bag(place, text),
                _ => rules.labels.read_dice(of.face(), text).filter(|dice| is_pool || dice.len() == 1),
            };
            let dice = values[place].insert(
                dice.ok_or_else(|| format!("`{}` is no value that `{name}` can have", shortened(text)))?,
            );
            if !self.needs_order || place < rules.names.len() {
                dice.sort_unstable();
            }
        }
        let missing = Vec::from_iter(
            names
                .iter()
                .zip(&values)
                .filter(|(_, value)| value.is_none())
                .map(|(name, _)| format!("`{name}`")),
        );
        if !missing.is_empty() {
            return Err(format!(
                "the choice is made after seeing {}, so say what came",
                listed(missing, "and")
            ));
        }

        let values = Vec::from_iter(values.into_iter().flatten());
        let (state, seen) = values.split_at(rules.names.len());
        Ok(Asked { state: Rules::state_of(&rules.bags, state), seen: rules.with_unnamed(seen), turns_left })
    }

    /// The usual cause is a part of the state that wasn't given.
    fn out_of_reach(&self, rules: &Rules, at: &[(String, String)]) -> String {
        let is_given =
            |place: usize| at.iter().any(|(name, _)| rules.names[place].eq_ignore_ascii_case(name));
        let left_out = self.graph.followed(rules).filter(|&place| !is_given(place)).map(|place| {
            let (name, start) = (&rules.names[place], rules.dice(&rules.start, place));
            let example = start.last().filter(|_| rules.bags.contains(&place)).map(|&die| {
                format!(
                    " (say what it lacks, as in `{name}=all but {}`)",
                    rules.show(rules.types[place], &[die])
                )
            });
            format!("; `{name}` isn't given, so it is as at the start{}", example.unwrap_or_default())
        });
        let is_left_out = |name: &&str| !at.iter().any(|(given, _)| given.eq_ignore_ascii_case(name));
        let turns_left = rules.name_of_turns_left().filter(is_left_out).filter(|_| !self.graph.is_complete());
        let turns_left = turns_left.map(|name| format!("; `{name}` isn't given, so it is as at the start"));
        format!(
            "no play can come to this situation, however the choices are made{}",
            String::from_iter(left_out.chain(turns_left))
        )
    }
}
