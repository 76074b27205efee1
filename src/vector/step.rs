//! The steps that programs are made of. Each fills one column from others, lane by lane.

use super::lane::Width;
use crate::real::{RealOperation, Sampler};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub operation: Operation,
    /// Earlier steps in a graph, and columns in a program.
    pub inputs: Vec<usize>,
    /// Of the column that it fills.
    pub width: Width,
}

/// The inputs are called `a` and `b`, and are as wide as the output unless it says otherwise.
/// Arithmetic wraps, and a yes or no is a byte.
///
/// A lane that no result depends on may hold anything, so no operation may fail on any input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    /// The machine's caller fills it.
    Input,
    /// The draws of a place. An input says which rolls need them.
    Deal {
        place: usize,
    },
    /// The draw that word `a` of a varying place gives, for `b` sides.
    Pick {
        place: usize,
    },
    /// The same as a byte, where the sides are known and at most 256.
    PickByte {
        place: usize,
        sides: u32,
    },
    /// Whether word `a` of a varying place says yes to the chance `part / whole`, as a byte.
    Chance {
        place: usize,
        part: u64,
        whole: u64,
    },
    /// The same for the chance that two more inputs give, which are signed lanes of 64 bits.
    VaryingChance {
        place: usize,
    },
    /// Its lanes are keys or whole numbers, plus 2^63.
    Real(RealOperation),
    /// The same from the words `a` and `b`: a standard value, or a whole number for two more inputs as its arguments.
    Sample(Sampler),
    Fill(u64),
    /// `a + shift`, from any width.
    Shift(u64),
    /// `a * factor + shift`
    Scale {
        factor: u64,
        shift: u64,
    },
    /// `a + b + shift`
    Add(u64),
    /// `a - b + shift`
    Subtract(u64),
    /// `(a + offsets[0]) * (b + offsets[1]) + shift`
    Multiply {
        offsets: [u64; 2],
        shift: u64,
    },
    /// Of signed lanes of 64 bits.
    SaturatingMultiply,
    /// `a / b + shift`, rounded down. The lanes are signed, and exact as floats of their width.
    Divide(u64),
    Min,
    Max,
    Clamp {
        least: u64,
        most: u64,
    },
    /// `a + then` where the last input is `when`. Elsewhere `b + otherwise`, or with no `b` just that.
    Select {
        when: u8,
        then: u64,
        otherwise: u64,
    },
    /// How many inputs are from `least` to `least + span`, as a byte.
    CountWithin {
        least: u64,
        span: u64,
    },
    /// How many of the other inputs are at least the first, as a byte.
    CountAtLeast,
    /// How many of the other inputs equal the first, as a byte.
    CountEqual,
    /// Entry `a` of the program's table with this number, from any width.
    Table(usize),
}

/// [`Operation::Divide`] is exact in 32 bits up to this far from 0.
pub(super) const MAX_NARROW_DIVISION: i128 = (1 << 22) - 1;
/// The most inputs that one step counts.
pub(super) const MAX_COUNTED: usize = 252;
