//! Checks a game's texts, and finds all their faults at once.

use super::rules::{Rule, Rules, UNFINISHED};
use super::texts::{DEFAULT_MAX_TURNS, Fault, Part, RuleTexts, Texts};
use crate::language::tree::Number;
use crate::language::{Checked, Context, DiceList, Remark, Scope, check_name};
use crate::phrases::{grouped, listed, shortened};

/// The most rules of a game, and the most names in its state.
const MOST_PARTS: usize = 1000;
const LONGEST_ENDING: usize = 60;

/// All that checking a game gives.
#[derive(Debug)]
pub(super) struct CheckedGame {
    pub rules: Rules,
    pub spelling: Spelling,
    pub warnings: Vec<Fault>,
    /// The parameters that any text uses, in lower case.
    pub used: Vec<String>,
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
}

struct Reader<'a> {
    texts: &'a Texts,
    /// Of the state, in lower case.
    names: Vec<String>,
    endings: Vec<String>,
    faults: Vec<Fault>,
    warnings: Vec<Fault>,
    used: Vec<String>,
}

pub(super) fn read(texts: &Texts) -> Result<CheckedGame, Vec<Fault>> {
    for (part, count, what) in
        [(Part::Game, texts.state.len(), "names in its state"), (Part::Rules, texts.rules.len(), "rules")]
    {
        if count > MOST_PARTS {
            return Err(vec![part.fault(format!("a game may have {} {what} at most", grouped(MOST_PARTS)))]);
        }
    }
    let names = texts.state.iter().map(|(name, _)| name.to_lowercase()).collect();
    let (endings, faults, warnings, used) = Default::default();
    let mut reader = Reader { texts, names, endings, faults, warnings, used };
    match reader.game() {
        Some((rules, spelling)) if reader.faults.is_empty() => {
            Ok(CheckedGame { rules, spelling, warnings: reader.warnings, used: reader.used })
        }
        _ => Err(reader.faults),
    }
}

impl Reader<'_> {
    fn game(&mut self) -> Option<(Rules, Spelling)> {
        let Texts { explode_depth, wheel, parameters, .. } = self.texts;
        let context =
            Context { explode_depth: *explode_depth, wheel: *wheel, parameters: parameters.clone() };
        let start = every((0..self.names.len()).map(|place| self.start(place, &context)));
        self.check_length();

        let mut scope = Scope::new(&context, &self.names);
        let score = self.texts.score.as_ref().map(|text| self.take(Part::Score, scope.read_number(text)));
        let roll = self.take(Part::Roll, scope.read_roll(&self.texts.roll));
        // Without the roll's names, every rule that uses one would seem to be at fault.
        let scope = roll.is_some().then_some(&scope);
        let rules =
            every(self.texts.rules.iter().enumerate().map(|(place, rule)| self.rule(place, rule, scope)));

        let (roll, spelled_roll) = roll?;
        if DiceList::of(&roll).sides().is_empty() {
            return self.refuse(Part::Roll, "this rolls no dice, so every play would be the same");
        }
        let (start, (list, spelled_rules)) = (start?, rules?.into_iter().unzip());
        let (score, spelled_score) = every(score)?.pop().unzip();
        let spelling = Spelling {
            start: assignments(self.names.iter().zip(&start)),
            roll: spelled_roll,
            rules: spelled_rules,
            score: spelled_score,
        };
        let endings = [&self.endings[..], &[UNFINISHED.to_owned()]].concat();
        let max_turns = self.texts.max_turns.unwrap_or(DEFAULT_MAX_TURNS);
        let (names, sets_max_turns) = (self.names.clone(), self.texts.max_turns.is_some());
Some((Rules { names, start, roll, list, score, max_turns, sets_max_turns, endings }, spelling))
    }

    fn start(&mut self, place: usize, context: &Context) -> Option<i64> {
        let (name, text) = &self.texts.state[place];
        let is_taken = |other: &String| other.eq_ignore_ascii_case(name);
        let clash = if self.names[..place].iter().any(is_taken) {
            Some(format!("`{name}` is in the state twice, as letter case doesn't matter in names"))
        } else {
            let is_parameter = context.parameters.iter().any(|(other, _)| is_taken(other));
            is_parameter.then(|| format!("`{name}` is a parameter already; give the state another name"))
        };
        self.faults
            .extend(check_name(name).err().or(clash).map(|message| Part::StateName(place).fault(message)));
        // The constant alone wouldn't tell which parameters it uses.
        self.used
            .extend(Scope::new(context, &[]).read_number(text).into_iter().flat_map(|read| read.parameters));
        context.constant(text).map_err(|remark| self.faults.push(Part::State(place).remark(remark))).ok()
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
    ) -> Option<(usize, (Number, String))> {
        let set = &self.texts.rules[rule].set;
        let (name, text) = &set[index];
        let value = scope.and_then(|scope| self.take(Part::Set(rule, index), scope.read_number(text)));
        let (part, quoted) = (Part::SetName(rule, index), shortened(name));
        let Some(place) = self.names.iter().position(|state| state.eq_ignore_ascii_case(name)) else {
            let remedy = match &self.names[..] {
                [] => "this game has no `state`".to_owned(),
                names => format!("it holds {}", listed(names.iter().map(|name| format!("`{name}`")), "and")),
            };
            return self.refuse(part, format!("`{quoted}` can't be set, as it isn't in the state; {remedy}"));
        };
        if set[..index].iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(name)) {
            return self
                .refuse(part, format!("`{quoted}` is set twice, as letter case doesn't matter in names"));
        }
        Some((place, value?))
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
        self.warnings.extend(checked.warnings.into_iter().map(|remark| part.remark(remark)));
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
