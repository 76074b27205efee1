//! A die and a collection of dice, as the second assignment asks for them.

use std::fmt;

/// A die with a fixed number of sides, and a face that is showing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Die {
    sides: u32,
    face: u32,
}

/// Dice that are rolled together.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DiceCollection {
    dice: Vec<Die>,
}

impl DiceCollection {
    /// The dice of a plain sum as `roll` left them; None for any other expression.
    pub(crate) fn showing(expression: &super::Expression, roll: &super::Roll) -> Option<Self> {
        let faces = roll.groups.iter().flatten().map(|die| die.total() as u32);
        let dice = expression.sides().zip(faces).map(|(sides, face)| Die { sides, face });
        expression.is_plain().then(|| Self { dice: dice.collect() })
    }
}

/// `d6=4`
impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "d{}={}", self.sides, self.face)
    }
}

/// Two lines, the second with no line end.
impl fmt::Display for DiceCollection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Dice Collection:")?;
        for die in &self.dice {
            write!(f, " {die}")?;
        }
        let highest: u32 = self.dice.iter().map(|die| die.sides).sum();
        let current: u32 = self.dice.iter().map(|die| die.face).sum();
        write!(f, "\nMin={} Max={highest} Current={current}", self.dice.len())
    }
}
