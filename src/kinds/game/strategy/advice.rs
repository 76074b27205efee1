//! What each option of one situation is worth.

use super::{Strategy, option_names};
use crate::experiment::Advice;
use crate::kinds::game::rules::{Choosing, Rules};
use crate::language::Type;
use crate::language::tree::Value;
use crate::phrases::{listed, shortened};

impl Strategy {
    /// `at` has names of the state and of the roll, each with its value as typed.
    pub fn advise(
        &self,
        rules: &Rules,
        choosing: &Choosing,
        at: &[(String, String)],
    ) -> Result<Advice, String> {
        let seen = &rules.roll[..rules.seen()];
        let names = Vec::from_iter(rules.names.iter().chain(seen.iter().map(|binding| &binding.name)));
        let mut values = Vec::from_iter(
            (0..rules.names.len()).map(|place| Some(rules.dice(&rules.start, place).to_vec())),
        );
        values.resize(names.len(), None);
        for (name, text) in at {
            let Some(place) = names.iter().position(|known| known.eq_ignore_ascii_case(name)) else {
                let known = listed(names.iter().map(|name| format!("`{name}`")), "and");
                return Err(format!("`{}` is no part of a situation, which has {known}", shortened(name)));
            };
            let (of, is_pool) = match place.checked_sub(rules.names.len()) {
                Some(rolled) => (rules.roll_types[rolled], matches!(seen[rolled].value, Value::Pool(_))),
                None => (rules.types[place], false),
            };
            let dice = match of {
                Type::Decimal(denominator) => text
                    .trim()
                    .parse()
                    .ok()
                    .map(|value: f64| vec![(value * denominator as f64).round() as i64]),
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
        let (state, situation) = (self.find(rules, Rules::state_of(&rules.bags, state), seen))
            .ok_or_else(|| self.out_of_reach(rules, at))?;
        let (pick, maximises) = (usize::from(self.picks[situation]), self.maximises[state as usize]);
        let mut options = Vec::from_iter(
            option_names(rules, &self.graph, state, situation).into_iter().zip(self.worths(situation)),
        );
        let best = options.remove(pick);
        options.sort_by(|a, b| if maximises { b.1.total_cmp(&a.1) } else { a.1.total_cmp(&b.1) });
        let words = self.graph.in_words(rules, state, Some(self.graph.situations[situation].seen));
        let whose = if maximises == choosing.maximises { "" } else { " for the opponent" };
        Ok(Advice {
            sentence: format!(
                "The best choice{whose} {words} is {}.",
                if best.0.is_empty() { "no dice" } else { &best.0 }
            ),
            worth: choosing.goal_in_words(rules),
            options: [best]
                .into_iter()
                .chain(options)
                .map(|(name, worth)| (name, worth, choosing.show_worth(worth)))
                .collect(),
        })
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
        format!(
            "no play can come to this situation, however the choices are made{}",
            String::from_iter(left_out)
        )
    }
}
