//! What each rule has been seen to do, over all the turns that were explored.

use crate::game::rules::Rules;

#[derive(Debug)]
pub(crate) struct Usage {
    /// For each rule.
    pub has_applied: Vec<bool>,
    /// For each rule, the places of the numbers that it sets.
    pub effects: Vec<Vec<(usize, Effect)>>,
    /// How many of those could still get a warning. With none, nothing is left to watch.
    in_doubt: usize,
    /// As the last rule left it.
    state: Vec<i64>,
    /// Of the turn in hand.
    changes: Vec<Change>,
}

/// What becomes of a rule's changes to one place of the state, in turns that the play goes on from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    NeverChanged,
    /// Every time, and the first time by this rule.
    Undone(usize),
    Lasts,
}

#[derive(Debug)]
struct Change {
    rule: usize,
    /// Among the rule's effects.
    index: usize,
    place: usize,
    from: i64,
    to: i64,
}

impl Usage {
    pub fn new(rules: &Rules) -> Self {
        let effects = Vec::from_iter(rules.list.iter().map(|rule| {
            let set = rule.set.iter().filter(|_| rule.end.is_none());
            Vec::from_iter(set.map(|&(place, _)| {
                (place, if rules.bags.contains(&place) { Effect::Lasts } else { Effect::NeverChanged })
            }))
        }));
        let in_doubt = effects.iter().flatten().filter(|(_, effect)| *effect != Effect::Lasts).count();
        let has_applied = vec![false; rules.list.len()];
        Self { has_applied, effects, in_doubt, state: Vec::new(), changes: Vec::new() }
    }

    #[inline]
    pub fn start_turn(&mut self, state: &[i64]) {
        self.changes.clear();
        if self.in_doubt > 0 {
            state.clone_into(&mut self.state);
        }
    }

    /// `rule` has applied, and left this state.
    #[inline]
    pub fn note(&mut self, rule: usize, state: &[i64]) {
        self.has_applied[rule] = true;
        if self.in_doubt == 0 {
            return;
        }
        for (index, &(place, _)) in self.effects[rule].iter().enumerate() {
            let (from, to) = (std::mem::replace(&mut self.state[place], state[place]), state[place]);
            self.changes.extend((from != to).then_some(Change { rule, index, place, from, to }));
        }
    }

    #[inline]
    pub fn end_turn(&mut self) {
        for (position, change) in self.changes.iter().enumerate() {
            let next = self.changes[position + 1..].iter().find(|later| later.place == change.place);
            let effect = &mut self.effects[change.rule][change.index].1;
            match (*effect, next.filter(|later| later.to == change.from)) {
                (Effect::NeverChanged, Some(later)) => *effect = Effect::Undone(later.rule),
                (Effect::Lasts, _) | (_, Some(_)) => {}
                (_, None) => (*effect, self.in_doubt) = (Effect::Lasts, self.in_doubt - 1),
            }
        }
    }
}
