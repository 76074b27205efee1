//! The keys of `[[game]]`.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::Game;
use super::texts::{self, Locations, MAX_TURNS, Part, RuleTexts, Texts};
use crate::experiment::{Model, Setting};
use crate::keys::{Fault, Faults, Key, Label, List, Named, Size, Text, Whole, keys};
use crate::kinds::declaration::{Keys, Variant};
use crate::kinds::inference::{DataKey, check_inference, read_data, read_marks};
use crate::kinds::parameters::{Parameters, ParametersKey, Taken, check_use};
use crate::language::MAX_EXPLODE_DEPTH;
use crate::wheel::Wheel;

keys! {
    pub(crate) struct GameKeys {
        /// How often to play: one trial for each size. For example: `plays = 100_000`
        plays: Key<List<Size>> => needed(),
        /// The wheel of `spin`. By default, european. For example: `wheel = "american"`
        wheel: Key<Wheel>,
        /// The most extra rolls of a die. By default, no limit. For example: `explode_depth = 5`
        explode_depth: Key<Whole<0, { MAX_EXPLODE_DEPTH as u64 }>>,
        /// A longer play ends as unfinished. By default, a play goes on to its end. For example: `max_turns = 100`
        max_turns: Key<Whole<1, { MAX_TURNS as u64 }>>,
        /// Named numbers or texts. Lists and ranges make a run for each combination. For example: `parameters = { goal = [10, 20] }`
        parameters: ParametersKey,
        /// Named pools of numbers or labels. For example: `data = { heights = [172.5, 168, 181] }`
        data: DataKey,
        /// Those of the results that are wanted. For example: `percentiles = [2.5, 97.5]`
        percentiles: Key<List<Label>>,
        /// A value whose two tails are wanted, as in a test by simulation. For example: `observed = 0.475`
        observed: Key<Label>,
        /// Names, each with its number, label or bag at the start of a play. For example: `state = { point = 0, deck = "{1..10: 4}" }`
        state: Key<Named<Label>>,
        /// Named values, made afresh each turn. For example: `roll = "total = 2d6"`
        roll: Key<String> => needed(),
        /// Tried from the top in each turn. For example: `rules = [{ when = "total = 7", end = "win" }]`
        rules: Key<List<RuleKeys, true>> => needed(),
        /// Of the final state. By default, the number of turns. For example: `score = "10"`
        score: Key<Label>,
        /// What choices aim for: `score`, `turns`, or an ending's chance. For example: `maximise = "win"`
        maximise: Key<Text>,
        /// The same, for as little as can be had. For example: `minimise = "turns"`
        minimise: Key<Text>,
        /// Another spelling of `maximise`. For example: `maximize = "win"`
        maximize: Key<Text>,
        /// Another spelling of `minimise`. For example: `minimize = "turns"`
        minimize: Key<Text>,
        /// Where this holds, the choice is made for the opposite goal. For example: `opponent = "who = 2"`
        opponent: Key<String>,
        /// Numbers or labels of the state, to be looked at after every turn. For example: `watch = "point"`
        watch: Key<List<Text>> => with("uniqueItems", true),
    }
}

keys! {
    struct RuleKeys {
        /// The condition on which the rule applies. By default, always. For example: `when = "total = 7"`
        when: Key<String>,
        /// Parts of the state, each with its new value. For example: `set = { point = "total" }`
        set: Key<Named<Label>>,
        /// The name of the ending with which the play stops. For example: `end = "win"`
        end: Key<Text>,
    }
}

impl Keys for GameKeys {
    const KIND: &str = "game";

    fn sizes(&self) -> &Key<List<Size>> {
        &self.plays
    }

    fn experiments(&mut self, taken: &mut Taken, faults: &Faults) -> Option<Vec<Variant>> {
        let (parameters, texts) = (Parameters::of(&mut self.parameters, taken, faults), self.texts(faults));
        let (parameters, mut texts) = (parameters?, texts?);
        texts.data = read_data(&self.data, &parameters, faults)?;
        texts.marks = read_marks(&self.percentiles, &self.observed, &texts.data, faults)?;
        let spans = Arc::new(self.spans());
        let read = |parameters, setting: &Setting| {
            let locations = Locations { spans: Arc::clone(&spans), setting: setting.clone() };
            let game = Game::new(&Texts { parameters, ..texts.clone() }, locations.clone());
            game.map_err(|all| all.iter().for_each(|fault| faults.push(locate(fault, &locations, faults))))
                .ok()
        };
        let first = read(parameters.first().values, &Setting::default())?;
        check_inference(
            (&self.data, &self.percentiles, &self.observed),
            &first.list_series(),
            |name| first.uses(name),
            faults,
        );
        let used = parameters.used(|parameters| {
            Game::new(&Texts { parameters, ..texts.clone() }, Locations::default())
                .map(|game| move |name: &str| game.uses(name))
        });
        check_use(&mut self.parameters, |name| used.iter().any(|used| used == name), taken, faults);
        let combinations = parameters.combinations(
            &used,
            texts.all().map(str::len).sum::<usize>() + texts.rules.len(),
            taken,
        );
        let (mut variants, mut explodes, mut chooses) = (Vec::new(), false, false);
        for combination in
            faults.note(combinations.map_err(|why| Fault::new(self.parameters.span.clone(), why)))?
        {
            let game = read(combination.values, &combination.setting)?;
            explodes |= game.spelling.explode_depth.is_some();
            chooses |= game.rules.choosing.is_some();
            variants.push(Variant { setting: combination.setting, ..Variant::alone(game) });
        }
        self.explode_depth.value.take_if(|_| !explodes);
        if !chooses {
            for part in
                [texts.goal.map(|_| Part::Goal), texts.opponent.map(|_| Part::Opponent)].iter().flatten()
            {
                faults.warn(Fault::new(
                    spans[part].clone(),
                    "this does nothing, as the game has no `choose` in its `roll`",
                ));
            }
        }
        Some(variants)
    }
}

impl GameKeys {
    /// `None` where a key is at fault, as the rules would then be blamed for what it lacks.
    fn texts(&mut self, faults: &Faults) -> Option<Texts> {
        let goals = Vec::from_iter(self.goals().map(|(key, maximises)| (key.clone(), maximises)));
        if let [(first, _), (second, _), ..] = &goals[..] {
            faults.push(
                Fault::new(second.span.clone(), "a game has one goal").clashing_with(first.span.clone()),
            );
        }
        let pairs = |key: &Key<Named<Label>>| {
            let pairs = key.value.iter().flat_map(|named| &named.0);
            (!key.is_bad)
                .then(|| pairs.map(|(name, text)| (name.to_string(), text.get_ref().0.clone())).collect())
        };
        let rule = |rule: &RuleKeys| {
            let end = rule.end.value.clone().map(|name| name.0);
            let texts = RuleTexts { when: rule.when.value.clone(), set: pairs(&rule.set)?, end };
            (!rule.when.is_bad && !rule.end.is_bad).then_some(texts)
        };
        Some(Texts {
            parameters: Vec::new(),
            data: Default::default(),
            marks: Default::default(),
            wheel: self.wheel.or(Wheel::European),
            is_literal: faults.is_literal,
            explode_depth: self.explode_depth.value.map(|depth| depth.0 as u32),
            max_turns: (!self.max_turns.is_bad).then(|| self.max_turns.value.map(|turns| turns.0 as u32))?,
            state: pairs(&self.state)?,
            roll: self.roll.value.clone()?,
            rules: self.rules.value.as_ref()?.iter().map(rule).collect::<Option<_>>()?,
            score: self.score.value.clone().map(|text| text.0),
            goal: goals.first().and_then(|(key, maximises)| Some((key.value.clone()?.0, *maximises))),
            opponent: self.opponent.value.clone(),
            watch: self
                .watch
                .value
                .iter()
                .flat_map(List::iter)
                .map(|name| name.0.trim().to_lowercase())
                .collect(),
        })
    }

    /// Those that are given, and whether each is to be maximised.
    fn goals(&self) -> impl Iterator<Item = (&Key<Text>, bool)> {
        let all = [
            (&self.maximise, true),
            (&self.maximize, true),
            (&self.minimise, false),
            (&self.minimize, false),
        ];
        all.into_iter().filter(|(key, _)| key.value.is_some())
    }

    fn spans(&self) -> HashMap<Part, Range<usize>> {
        let mut spans = vec![
            (Part::Roll, self.roll.span.clone()),
            (Part::Rules, self.rules.span.clone()),
            (Part::Score, self.score.span.clone()),
            (Part::Opponent, self.opponent.span.clone()),
        ];
        spans.extend(self.goals().map(|(key, _)| (Part::Goal, key.span.clone())));
        let watched = self.watch.value.iter().flat_map(|list| &list.0).enumerate();
        spans.extend(watched.map(|(place, name)| (Part::Watch(place), name.span())));
        for (place, (name, value)) in self.state.value.iter().flat_map(|named| &named.0).enumerate() {
            spans.extend([(Part::StateName(place), name.span()), (Part::State(place), value.span())]);
        }
        for (place, rule) in self.rules.value.iter().flat_map(|list| &list.0).enumerate() {
            let RuleKeys { when, set, end } = rule.get_ref();
            spans.push((Part::Rule(place), rule.span()));
            spans.extend([(Part::When(place), when.span.clone()), (Part::End(place), end.span.clone())]);
            for (index, (name, value)) in set.value.iter().flat_map(|named| &named.0).enumerate() {
                spans.extend([
                    (Part::SetName(place, index), name.span()),
                    (Part::Set(place, index), value.span()),
                ]);
            }
        }
        spans.into_iter().collect()
    }
}

/// Marks the very bytes that are at fault.
fn locate(fault: &texts::Fault, locations: &Locations, faults: &Faults) -> Fault {
    let whole = locations.locate(fault);
    let inside = whole.span.clone().zip(fault.bytes.clone()).map(|(span, bytes)| faults.inside(span, bytes));
    let offers = whole.span.clone().map(|span| faults.offers_inside(span, &fault.offers)).unwrap_or_default();
    Fault { span: inside.or(whole.span.clone()), offers, ..whole }
}
