//! Checks a game's texts, and finds all their faults at once.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::texts::{Fault, MAX_TURNS, Part, RuleTexts, Texts};
use crate::game::rules::Goal;
use crate::game::rules::{Choosing, Rule, Rules, UNFINISHED};
use crate::language::tree::{Choice, Number, Value};
use crate::language::{
    Caps, Checked, Context, DiceList, LONGEST_RESULT_NAME, OpenCount, Output, Remark, Scope, Start, Turn,
    Type, check_name,
};
use crate::outcome::OutcomeType;
use crate::phrases::{grouped, listed, shortened};

/// The most rules of a game, and the most names in its state.
const MOST_PARTS: usize = 1000;
const MOST_WATCHED: usize = 8;
const MOST_WIDENINGS: usize = 8;
const LONGEST_ENDING: usize = 60;

/// All that checking a game gives.
#[derive(Debug)]
pub(super) struct CheckedGame {
    pub rules: Rules,
    pub spelling: Spelling,
    /// The parameters that any text uses, in lower case.
    pub used: Vec<String>,
    pub open_counts: Vec<OpenCount>,
}

/// A game's texts in their standard spelling, with parameters as constants.
#[derive(Debug)]
pub(super) struct Spelling {
    /// Such as `money = 63, stake = 1`.
    pub start: String,
    pub roll: String,
    /// Such as `when total = 7: end lose`.
    pub rules: Vec<String>,
    pub score: Option<String>,
    pub opponent: Option<String>,
    /// Where dice explode, and the game has a cap for that.
    pub explode_depth: Option<u32>,
}

struct Reader<'a> {
    texts: &'a Texts,
    bounds: &'a [RangeInclusive<i64>],
    /// Of the state, in lower case.
    names: Vec<String>,
    /// The types that the texts were read with.
    declared: Vec<Type>,
    /// Those that hold all that the rules set, as far as that is known. An empty bag has none at first.
    types: Vec<Type>,
    endings: Vec<String>,
    faults: Vec<Fault>,
    used: Vec<String>,
}

/// The state may be taken to stay within any `bounds`.
pub(super) fn read_with(
    texts: &Texts,
    caps: Caps,
    bounds: &[RangeInclusive<i64>],
) -> Result<CheckedGame, Vec<Fault>> {
    for (part, count, what) in
        [(Part::Game, texts.state.len(), "names in its state"), (Part::Rules, texts.rules.len(), "rules")]
    {
        if count > MOST_PARTS {
            return Err(vec![part.fault(format!("a game may have {} {what} at most", grouped(MOST_PARTS)))]);
        }
    }
    let &Texts { explode_depth, wheel, is_literal, .. } = texts;
    let context = Context {
        explode_depth,
        wheel,
        is_literal,
        parameters: texts.parameters.clone(),
        data: texts.data.clone(),
    };
    let (mut scope, mut types) = (Scope::new(&context, texts.all()), vec![Type::Any; texts.state.len()]);
    scope.caps = caps;
    for round in 0.. {
        let names = texts.state.iter().map(|(name, _)| name.to_lowercase()).collect();
        let (declared, endings, faults, used) = Default::default();
        let mut reader = Reader { texts, bounds, names, declared, types, endings, faults, used };
        let game = reader.game(scope.clone(), &context);
        if reader.declared == reader.types {
            return game.filter(|_| reader.faults.is_empty()).ok_or(reader.faults);
        }
        // Decimals whose places keep growing, as under `money * 1.1`, become reals.
        let grows =
            |before: Type, after: Type| round > MOST_WIDENINGS && before != after && after.has_fractions();
        types = reader
            .declared
            .into_iter()
            .zip(reader.types)
            .map(|(before, after)| if grows(before, after) { Type::Real } else { after })
            .collect();
    }
    unreachable!("types only widen")
}

impl Reader<'_> {
    fn game(&mut self, mut scope: Scope, context: &Context) -> Option<CheckedGame> {
        let mut starts =
            Vec::from_iter((0..self.names.len()).map(|place| self.start(place, &scope, context)));
        for (place, start) in starts.iter_mut().enumerate() {
            let (is_bag, of) =
                start.as_ref().map_or((false, Type::Whole), |(start, _)| (start.is_bag, start.of));
            if of != Type::Any && !self.types[place].has_fractions() {
                self.types[place] = of;
            }
            if let Some((start, _)) = start {
                self.types[place] =
                    start.dice_as(self.types[place]).map_or(Type::Real, |_| self.types[place]);
                start.dice = start.dice_as(self.types[place]).expect("reals hold any number");
            }
            scope.declare(&self.names[place], (is_bag, self.types[place]), self.bounds.get(place));
        }
        self.declared = self.types.clone();
        let types = self.types.iter().map(|of| of.shown()).collect();
        self.check_length();
        let watched = every((0..self.texts.watch.len()).map(|index| self.watched(index, &scope)));

        let roll = scope.read_roll(&self.texts.roll);
        let explode_depth =
            context.explode_depth.filter(|_| roll.as_ref().is_ok_and(|roll| roll.has_explosions));
        let roll = self.take(Part::Roll, roll);
        let outside = scope.between_turns();
        let score = self.texts.score.as_ref().map(|text| self.take(Part::Score, outside.read_score(text)));
        let opponent =
            self.texts.opponent.as_ref().map(|text| self.take(Part::Opponent, outside.read_condition(text)));
        // Without the roll's names, every rule that uses one would seem to be at fault.
        let known = roll.is_some().then_some(&scope);
        let rules =
            every(self.texts.rules.iter().enumerate().map(|(place, rule)| self.rule(place, rule, known)));

        let (Turn { bindings: roll, types: roll_types, choice, open_counts }, spelled_roll) = roll?;
        let places = DiceList::of(&roll).sides().len();
        if places == 0 {
            return self.refuse(Part::Roll, "this rolls no dice, so every play would be the same");
        }
        let most_turns = ((1 << 32) / places as u64).min(MAX_TURNS.into()) as u32;
        let max_turns = self.texts.max_turns.unwrap_or(most_turns);
        if max_turns > most_turns {
            return self.refuse(Part::Roll, "the limit for `max_turns` times the dice of a turn is 2^32");
        }
        let ((starts, spelled_starts), (list, spelled_rules)): ((Vec<_>, Vec<_>), _) =
            (every(starts)?.into_iter().unzip(), rules?.into_iter().unzip());
        let ((score, spelled_score), (opponent, spelled_opponent)) =
            (every(score)?.pop().unzip(), every(opponent)?.pop().unzip());
        let (scores, finals): (Vec<_>, Vec<_>) = score.into_iter().flatten().unzip();
        let (watched, of_watched): (Vec<_>, Vec<_>) = watched?.into_iter().unzip();
        let goal = self.goal(choice.as_ref(), &scores)?;
        let spelling = Spelling {
            start: assignments(self.names.iter().zip(spelled_starts)),
            roll: spelled_roll,
            rules: spelled_rules,
            score: spelled_score,
            opponent: spelled_opponent,
            explode_depth,
        };
        let bags = Vec::from_iter((0..starts.len()).filter(|&place| starts[place].is_bag));
        let rules = Rules {
            names: self.names.clone(),
            types,
            start: Rules::state_of(&bags, &Vec::from_iter(starts.into_iter().map(|start| start.dice))),
            bags,
            labels: Arc::clone(&scope.labels),
            roll,
            roll_types,
            choosing: choice.zip(goal).map(|(choice, (goal, maximises))| Choosing {
                choice,
                goal,
                maximises,
                opponent,
            }),
            list,
            scores,
            watched,
            finals: [finals, of_watched].concat(),
            max_turns,
            sets_max_turns: self.texts.max_turns.is_some(),
            has_parameters: !self.used.is_empty(),
            endings: [&self.endings[..], &[UNFINISHED.to_owned()]].concat(),
        };
        Some(CheckedGame { rules, spelling, used: self.used.clone(), open_counts })
    }

    fn watched(&mut self, index: usize, scope: &Scope) -> Option<(Output, Number)> {
        let (part, name) = (Part::Watch(index), &self.texts.watch[index]);
        if index == MOST_WATCHED {
            return self.refuse(part, format!("a game may watch {MOST_WATCHED} names at most"));
        } else if name.len() > LONGEST_RESULT_NAME {
            return self.refuse(
                part,
                format!(
                    "a watched name has at most {LONGEST_RESULT_NAME} characters, as files are named after it"
                ),
            );
        } else if self.texts.watch[..index].contains(name) {
            return self.refuse(part, format!("`{}` is watched twice", shortened(name)));
        }
        let place = self.place_of(name, part, "watched")?;
        if self.types[place] == Type::Real {
            let advice =
                "and its values are too many to watch: set another name to it, rounded, as by `round`";
            return self.refuse(part, format!("`{name}` holds reals, {advice}"));
        }
        let advice = format!(
            "`{name}` is a bag, and only numbers and labels can be watched: set a number to its `size` or its total"
        );
        scope.watched(place).or_else(|| self.refuse(part, advice))
    }

    /// In the state. `deed` is what can't be done to any other name.
    fn place_of(&mut self, name: &str, part: Part, deed: &str) -> Option<usize> {
        self.names.iter().position(|state| state.eq_ignore_ascii_case(name)).or_else(|| {
            let remedy = match &self.names[..] {
                [] => "this game has no `state`".to_owned(),
                names => format!("it holds {}", listed(names.iter().map(|name| format!("`{name}`")), "and")),
            };
            self.refuse(
                part,
                format!("`{}` can't be {deed}, as it isn't in the state; {remedy}", shortened(name)),
            )
        })
    }

    /// With its spelling.
    fn start(&mut self, place: usize, scope: &Scope, context: &Context) -> Option<(Start, String)> {
        let (name, text) = &self.texts.state[place];
        let is_taken = |other: &String| other.eq_ignore_ascii_case(name);
        let clash = if self.names[..place].iter().any(is_taken) {
            Some(format!("`{name}` is in the state twice, as letter case doesn't matter in names"))
        } else {
            let is_parameter = context.parameters.iter().any(|(other, _)| is_taken(other));
            let is_data = context.data.names().any(|other| other.eq_ignore_ascii_case(name));
            let taken = is_parameter.then_some("a parameter").or(is_data.then_some("in `data`"));
            taken.map(|taken| format!("`{name}` is {taken} already; give the state another name"))
        };
        self.faults
            .extend(check_name(name).err().or(clash).map(|message| Part::StateName(place).fault(message)));
        self.take(Part::State(place), scope.read_start(text))
    }

    /// None once a fault has been noted.
    fn goal(&mut self, choice: Option<&Choice>, scores: &[Output]) -> Option<Option<(Goal, bool)>> {
        let Some((word, maximises)) = &self.texts.goal else {
            let advice =
                "a game with a choice needs a goal, such as `maximise = \"score\"` or `minimise = \"turns\"`";
            return if choice.is_some() { self.refuse(Part::Roll, advice) } else { Some(None) };
        };
        let ending = self.endings.iter().position(|ending| ending.to_lowercase() == word.to_lowercase());
        let mut names =
            Vec::from_iter(scores.iter().map(|score| score.name.as_str()).filter(|name| !name.is_empty()));
        names.extend(names.is_empty().then_some("score").into_iter().chain(["turns"]));
        let goal = match (names.iter().position(|name| name.eq_ignore_ascii_case(word)), ending) {
            (Some(own), Some(_)) => {
                return self.refuse(
                    Part::Goal,
                    format!("`{}` is an ending too: give the ending another name", names[own]),
                );
            }
            (Some(own), None) => match scores.get(own).map(|score| &score.outcome_type) {
                Some(OutcomeType::Label(_)) => {
                    return self.refuse(
                        Part::Goal,
                        "a score of labels has no mean: name an ending, or score a number",
                    );
                }
                Some(_) => Goal::Score(own),
                None => Goal::Turns,
            },
            (None, Some(ending)) => Goal::Ending(ending),
            (None, None) => {
                let all = names.into_iter().chain(self.endings.iter().map(String::as_str));
                return self.refuse(
                    Part::Goal,
                    format!("the goal is {}", listed(all.map(|goal| format!("`{goal}`")), "or")),
                );
            }
        };
        Some(Some((goal, *maximises)))
    }

    fn check_length(&mut self) {
        let Texts { rules, max_turns, .. } = self.texts;
        if rules.is_empty() {
            self.faults.push(Part::Rules.fault("a game needs at least one rule"));
        } else if max_turns.is_none() && rules.iter().all(|rule| rule.end.is_none()) {
            let message = "no rule has an `end`, so the game needs `max_turns` to say how long it is";
            self.faults.push(Part::Game.fault(message));
        }
    }

    /// With its spelling.
    fn rule(&mut self, place: usize, texts: &RuleTexts, scope: Option<&Scope>) -> Option<(Rule, String)> {
        if texts.set.is_empty() && texts.end.is_none() {
            self.faults.push(Part::Rule(place).fault("this rule does nothing; give it `set`, `end` or both"));
        }
        let when =
            (texts.when.as_ref()).map(|text| self.take(Part::When(place), scope?.read_condition(text)));
        let set = every((0..texts.set.len()).map(|index| self.assignment(place, index, scope)));
        let end = texts.end.as_ref().map(|name| self.ending(place, name));

        let (when, spelled_when) = every(when)?.pop().unzip();
        let (set, spelled_set): (Vec<_>, Vec<_>) =
            set?.into_iter().map(|(part, (value, text))| ((part, value), (&self.names[part], text))).unzip();
        let actions = [
            (!set.is_empty()).then(|| format!("set {}", assignments(spelled_set))),
            texts.end.as_ref().map(|name| format!("end as {name:?}")),
        ];
        let condition = spelled_when.map_or("always".to_owned(), |when| format!("when {when}"));
        let spelling =
            format!("{condition}: {}", Vec::from_iter(actions.into_iter().flatten()).join(", and "));
        Some((Rule { when, set, end }, spelling))
    }

    fn assignment(
        &mut self,
        rule: usize,
        index: usize,
        scope: Option<&Scope>,
    ) -> Option<(usize, (Value, String))> {
        let set = &self.texts.rules[rule].set;
        let (name, text) = &set[index];
        let (part, quoted) = (Part::SetName(rule, index), shortened(name));
        let place = self.place_of(name, part, "set")?;
        if set[..index].iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(name)) {
            return self
                .refuse(part, format!("`{quoted}` is set twice, as letter case doesn't matter in names"));
        }
        let ((value, of), spelling) =
            self.take(Part::Set(rule, index), scope?.read_assignment(place, text))?;
        self.types[place] = match self.types[place] {
            Type::Any => of,
            own if of.has_fractions() => own.holding(of).unwrap_or(Type::Real),
            own => own,
        };
        Some((place, (value, spelling)))
    }

    /// Its place among the endings.
    fn ending(&mut self, rule: usize, name: &str) -> usize {
        let is_alike = |other: &&String| *other != name && other.to_lowercase() == name.to_lowercase();
        let fault = if name.trim().eq_ignore_ascii_case(UNFINISHED) {
            Some(format!(
                "`{UNFINISHED}` is kept for plays that reach `max_turns`; give this ending another name"
            ))
        } else if name.is_empty() || name.trim() != name || name.contains(char::is_control) {
            Some("an ending needs a name on one line, with no space around it, such as \"win\"".to_owned())
        } else if name.chars().count() > LONGEST_ENDING {
            Some(format!("an ending's name may have {LONGEST_ENDING} characters at most"))
        } else {
            let alike = self.endings.iter().find(is_alike);
            alike.map(|other| format!("`{name}` differs from the ending `{other}` only in letter case"))
        };
        self.faults.extend(fault.map(|message| Part::End(rule).fault(message)));
        self.endings.iter().position(|other| other == name).unwrap_or_else(|| {
            self.endings.push(name.to_owned());
            self.endings.len() - 1
        })
    }

    /// The tree and its spelling.
    fn take<T>(&mut self, part: Part, read: Result<Checked<T>, Remark>) -> Option<(T, String)> {
        let checked = read.map_err(|remark| self.faults.push(part.remark(remark))).ok()?;
        self.used.extend(checked.parameters);
        Some((checked.tree, checked.spelling))
    }

    fn refuse<T>(&mut self, part: Part, message: impl Into<String>) -> Option<T> {
        self.faults.push(part.fault(message));
        None
    }
}

/// Goes through all the items, even after one that failed.
fn every<T>(items: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    Vec::from_iter(items).into_iter().collect()
}

/// In the order of the names, as the order in which they were written makes no difference.
fn assignments<'a>(pairs: impl IntoIterator<Item = (&'a String, impl ToString)>) -> String {
    let mut pairs =
        Vec::from_iter(pairs.into_iter().map(|(name, value)| format!("{name} = {}", value.to_string())));
    pairs.sort();
    pairs.join(", ")
}
