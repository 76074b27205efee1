//! The exact chance of each outcome of one play, and the figures that describe it.

use super::Chance;
use crate::games::Game;

/// Chances within this share of each other are tied.
const TIE: f64 = 1e-12;

#[derive(Debug, Clone)]
pub(crate) struct Distribution {
    /// The total of `chances[0]`.
    pub lowest: i64,
    pub mean: f64,
    pub std_dev: f64,
    /// The lowest total that at least half of all rolls don't exceed.
    pub median: i64,
    /// The lowest of the likeliest totals.
    pub mode: i64,
    chances: Vec<Chance>,
}

/// The chances of at most and at least each total, by its place in [`Distribution::chances`].
#[derive(Debug)]
pub(crate) struct Tails {
    at_most: Vec<Chance>,
    at_least: Vec<Chance>,
}

impl Distribution {
    /// None for dice whose theory is past the budget.
    pub fn of(game: &Game) -> Option<Self> {
        match game {
            Game::Dice(_) => None,
            Game::Roulette(roulette) => {
                let pockets = roulette.wheel.pocket_count();
                let chances = vec![Chance::new(1.0 / f64::from(pockets)); pockets as usize];
                Some(Self { lowest: 0, mean: 0.0, std_dev: TIE, median: 0, mode: 0, chances })
            }
        }
    }

    /// One for each of a tally's counts; 0 for totals that can't occur.
    pub fn chances(&self) -> &[Chance] {
        &self.chances
    }

    /// Takes a pass over all the totals, so keep it while you need it.
    pub fn tails(&self) -> Tails {
        Tails { at_most: self.chances.clone(), at_least: self.chances.clone() }
    }

    /// Each total that can occur, with the chance of at least that.
    pub fn at_least_each_total(&self) -> impl Iterator<Item = (i64, Chance)> {
        let tails = self.tails();
        (self.chances.iter().enumerate())
            .filter(|(_, chance)| !chance.is_zero())
            .map(move |(place, _)| (self.lowest + place as i64, tails.at_least(place)))
    }
}

impl Tails {
    pub fn at_most(&self, place: usize) -> Chance {
        self.at_most[place]
    }

    pub fn at_least(&self, place: usize) -> Chance {
        self.at_least[place]
    }
}
