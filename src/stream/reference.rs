//! The definition of Stream 1, one draw at a time, on `rand_chacha`.

use rand::{Rng, SeedableRng};
use rand_chacha::{ChaCha8Rng, ChaCha12Rng, ChaCha20Rng};
use sha2::{Digest, Sha256};

use super::{Generator, Seed, VERSION};

/// Stands in a list of dice for a varying place, whose sides or chance only the roll knows.
pub(crate) const VARYING: u32 = 0;

/// The draws of one trial.
#[derive(Debug, Clone)]
pub(crate) struct Stream {
    pub(super) key: [u8; 32],
    pub(super) generator: Generator,
    pub(super) sides: Vec<u32>,
}

/// Which further draw of a place is meant, where explosions go past the list of dice. The default is the
/// place's own draw.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Further {
    /// How often a group has used up its places, and started at the first again.
    pub lap: u32,
    /// How many extra rolls come after that of a die's last place.
    pub extra: u32,
}

impl Further {
    /// Turns a trial's key into that of these draws, and back.
    pub(super) fn flip(self, key: &mut [u8; 32]) {
        let bytes = [self.extra, self.lap].map(u32::to_le_bytes);
        key.iter_mut().zip(bytes.as_flattened()).for_each(|(key, byte)| *key ^= byte);
    }
}

/// How one 32-bit word becomes several draws of a die.
#[derive(Debug, Clone, Copy)]
pub(super) struct Packing {
    pub sides: u32,
    pub draws: u32,
    /// `sides ^ draws`: together they are one draw from this many values.
    pub values: u32,
    /// Words whose product with `values` has a lower low half are drawn again. That leaves every
    /// value exactly equally likely (Lemire's method).
    pub least_remainder: u32,
}

impl Packing {
    pub fn of(sides: u32) -> Self {
        if sides == VARYING {
            // The word itself, as only the roll knows what to make of it.
            return Self { sides, draws: 1, values: 0, least_remainder: 0 };
        }
        let fits = |&draws: &u32| sides.checked_pow(draws).is_some_and(|values| values <= 1 << 22);
        Self::new(sides, [8, 4, 2].into_iter().find(fits).unwrap_or(1))
    }

    fn new(sides: u32, draws: u32) -> Self {
        let values = sides.pow(draws);
        Self { sides, draws, values, least_remainder: ((1 << 32) % u64::from(values)) as u32 }
    }

    pub fn is_fair(self, word: u32) -> bool {
        word.wrapping_mul(self.values) >= self.least_remainder
    }

    /// Digit `place` of a fair word's value in base `sides`, the most significant first.
    pub fn draw(self, word: u32, place: u32) -> u32 {
        let value = ((u64::from(word) * u64::from(self.values)) >> 32) as u32;
        value / self.sides.pow(self.draws - 1 - place) % self.sides
    }
}

impl Stream {
    /// Of the trial with this list of dice, size, replicate and seed.
    pub fn new(sides: Vec<u32>, size: u64, replicate: u64, seed: &Seed, generator: Generator) -> Self {
        let list: Vec<String> = sides.iter().map(u32::to_string).collect();
        let text = format!("stream-{VERSION}|{}|{size}|{replicate}|{seed}", list.join(","));
        Self { key: Sha256::digest(text).into(), generator, sides }
    }

    /// The draw of every die at `position`, counted from 0.
    pub fn draws_at(&self, position: u64) -> Vec<u32> {
        self.draws_in_turn(0, position)
    }

    /// The draw of every die in one turn of the play at `position`. Both count from 0.
    pub fn draws_in_turn(&self, turn: usize, position: u64) -> Vec<u32> {
        let dice = self.sides.len();
        (turn * dice..(turn + 1) * dice).map(|place| self.draw(place, position)).collect()
    }

    /// The draw of one place at `position`. All three count from 0. The list of dice repeats, so
    /// that each turn of a game has places of its own. A varying place gives 0.
    pub fn draw(&self, place: usize, position: u64) -> u32 {
        match self.sides[place % self.sides.len()] {
            VARYING => 0,
            sides => self.draw_of(Packing::of(sides), place, position),
        }
    }

    /// The draw of a varying place, for a roll that needs so many sides: at least one.
    pub fn varying_draw(&self, place: usize, position: u64, sides: u32) -> u32 {
        self.draw_of(Packing::new(sides, 1), place, position)
    }

    /// A further draw of any place, which has so many sides in this roll.
    pub fn further_draw(&self, place: usize, further: Further, position: u64, sides: u32) -> u32 {
        let is_varying = self.sides[place % self.sides.len()] == VARYING;
        let mut other = Self { sides: Vec::new(), ..*self };
        further.flip(&mut other.key);
        other.draw_of(if is_varying { Packing::new(sides, 1) } else { Packing::of(sides) }, place, position)
    }

    /// Whether a varying place says yes to the chance `numerator / denominator`, from 0 to 1. The
    /// words of its attempts are the digits of an endless fraction, and yes means that it is less.
    pub fn chance(&self, place: usize, position: u64, numerator: u64, denominator: u64) -> bool {
        let (mut rest, denominator, mut attempt) = (u128::from(numerator), u128::from(denominator), 0);
        loop {
            let (word, digit) = (u128::from(self.word(place, attempt, position)), (rest << 32) / denominator);
            if word != digit {
                return word < digit;
            }
            (rest, attempt) = ((rest << 32) % denominator, attempt + 1);
        }
    }

    /// Of each place of a roll, or of a turn of a game.
    pub fn sides(&self) -> &[u32] {
        &self.sides
    }

    fn draw_of(&self, packing: Packing, place: usize, position: u64) -> u32 {
        let draws = u64::from(packing.draws);
        packing.draw(self.fair_word(place, packing, position / draws, 0), (position % draws) as u32)
    }

    /// Word `index` at the first attempt, from `attempt` on, where it is fair.
    pub(super) fn fair_word(&self, place: usize, packing: Packing, index: u64, mut attempt: u32) -> u32 {
        loop {
            let word = self.word(place, attempt, index);
            if packing.is_fair(word) {
                return word;
            }
            attempt += 1;
        }
    }

    pub fn word(&self, place: usize, attempt: u32, index: u64) -> u32 {
        // The three generators share these methods, but no trait.
        macro_rules! word_of {
            ($generator:ty) => {{
                let mut generator = <$generator>::from_seed(self.key);
                generator.set_stream((place as u64) << 32 | u64::from(attempt));
                generator.set_word_pos(index.into());
                generator.next_u32()
            }};
        }
        match self.generator {
            Generator::ChaCha8 => word_of!(ChaCha8Rng),
            Generator::ChaCha12 => word_of!(ChaCha12Rng),
            Generator::ChaCha20 => word_of!(ChaCha20Rng),
        }
    }
}
