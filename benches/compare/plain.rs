//! The loops that a good Rust programmer would write: one `random_range` for each die or spin
//! that is needed, and a select where a branch would be a coin toss. The rules are known at compile
//! time, which favours these loops.

use std::hint::select_unpredictable;

use rand::{Rng, RngExt};

use crate::work::{Statistics, Work, plain_loop};

pub const ROULETTE: &str = "roulette";
const TARGET: u32 = 13;
const BOTH: &[&str] = &["numpy", "numba"];
/// The histograms have room for so many extra rolls of a die, which is more than ever come.
const EXTRA_ROLLS: u32 = 40;

pub fn work() -> Vec<Work> {
    let rolling = |name, text: &str, plain, has_python_peers| {
        let plan = format!("[[dice_collection]]\ndice = '{text}'\nrolls = SIZE");
        Work { name, plan, plain, python_peers: if has_python_peers { BOTH } else { &[] } }
    };
    let sum_of_groups = |text, plain| rolling(text, text, plain, true);
    let text = |text, plain| rolling(text, text, plain, false);
    let attack_text = "a = d20; if a = 20 then 4d6+3 else if a+5 >= 15 then 2d6+3 else 0";
    let poker_text = "hand = rank(draw(5, cards)); matches(hand) = 3 and distinct(hand) = 2";
    let lands_text = r#"count(draw(7, {"land": 24, "spell": 36}) = "land")"#;
    let symbols_text = r#"good = 3d{"", "hit", "hit", "hit hit", "edge", "edge", "hit edge", "edge edge"}; bad = 2d{"", "miss", "miss miss", "risk", "risk", "risk", "risk risk", "miss risk"}; (hits: symbols(good, "hit") - symbols(bad, "miss"), edge: symbols(good, "edge") - symbols(bad, "risk"))"#;
    let wounds_text = "(n, rest) = fold(w in keep(12d6 >= 4), dead = 0, hurt = 0: (x = d3; if hurt + x >= 3 then (dead + 1, 0) else (dead, hurt + x))); n";
    let plan = "[[roulette]]\nspins = SIZE".to_owned();
    vec![
        Work { name: ROULETTE, plan, plain: plain_loop!(roulette), python_peers: BOTH },
        sum_of_groups("2d6", plain_loop!(sum::<2, 6>)),
        sum_of_groups("3d4+d6", plain_loop!(three_d4_and_d6)),
        sum_of_groups("2d8", plain_loop!(sum::<2, 8>)),
        sum_of_groups("2d20", plain_loop!(sum::<2, 20>)),
        sum_of_groups("2d100", plain_loop!(sum::<2, 100>)),
        sum_of_groups("2d1000", plain_loop!(sum::<2, 1000>)),
        sum_of_groups("100d6", plain_loop!(sum::<100, 6>)),
        sum_of_groups("d20+d100+d3", plain_loop!(d20_d100_and_d3)),
        sum_of_groups("4d6kh3", plain_loop!(best_three_of_4d6)),
        sum_of_groups("2d20kh1", plain_loop!(best_of_2d20)),
        sum_of_groups("8d10>=7", plain_loop!(sevens_or_more_in_8d10)),
        rolling("attack", attack_text, plain_loop!(attack), false),
        text("2d6ro<=2", plain_loop!(rerolled_2d6)),
        rolling("full-house", "p = 5d6; matches(p) = 3 and distinct(p) = 2", plain_loop!(full_house), false),
        text("max(d8!, d6!)", plain_loop!(trait_and_wild_die)),
        text("6d10e10>=8", plain_loop!(eights_or_more_with_tens_again)),
        text("1000d6", plain_loop!(sum::<1000, 6>)),
        text("1000d6kh500", plain_loop!(best_half_of_1000d6)),
        rolling("poker", poker_text, plain_loop!(full_house_of_cards), false),
        rolling("lands", lands_text, plain_loop!(lands_in_seven_of_sixty), false),
        text("repeat(100, chance(0.52))", plain_loop!(poll)),
        rolling("symbols", symbols_text, plain_loop!(symbol_dice), false),
        rolling("wounds", wounds_text, plain_loop!(wounds), false),
    ]
}

#[derive(Default)]
struct Streak {
    length: u64,
    longest: u64,
    start: u64,
}

impl Streak {
    #[inline(always)]
    fn count(&mut self, spin: u64, goes_on: bool) {
        self.length = select_unpredictable(goes_on, self.length + 1, 0);
        // Records are rare, so this branch is cheaper than a select.
        if self.length > self.longest {
            (self.longest, self.start) = (self.length, spin + 1 - self.length);
        }
    }
}

fn roulette(rng: &mut impl Rng, spins: u64) -> Statistics {
    let mut counts = [0; 37];
    let (mut previous, mut was_double) = (u32::MAX, false);
    let (mut doubles, mut triples, mut target_doubles) = (0, 0, 0);
    let (mut waits, mut first_wait, mut waited) = (0, 0, 0);
    let (mut even, mut odd) = (Streak::default(), Streak::default());
    for spin in 1..spins + 1 {
        let pocket: u32 = rng.random_range(0..37);
        counts[pocket as usize] += 1;
        let double = pocket == previous;
        doubles += u64::from(double);
        triples += u64::from(double & was_double);
        if (pocket ^ TARGET) | (previous ^ TARGET) == 0 {
            target_doubles += 1;
            if waited != spin - 1 {
                (waits, waited) = (waits + 1, spin);
                first_wait = if waits == 1 { spin } else { first_wait };
            }
        }
        even.count(spin, pocket.is_multiple_of(2) & (pocket != 0));
        odd.count(spin, pocket % 2 == 1);
        (previous, was_double) = (pocket, double);
    }
    let patterns = vec![
        doubles,
        triples,
        target_doubles,
        waits,
        first_wait,
        waited,
        even.longest,
        even.start,
        odd.longest,
        odd.start,
    ];
    Statistics { counts: counts.to_vec(), patterns }
}

/// Counts the outcomes of `roll`, which lie below `outcomes`.
#[inline(always)]
pub fn histogram(rolls: u64, outcomes: u32, mut roll: impl FnMut() -> u32) -> Statistics {
    let mut counts = vec![0; outcomes as usize];
    for _ in 0..rolls {
        counts[roll() as usize] += 1;
    }
    Statistics { counts, patterns: Vec::new() }
}

/// `COUNT` dice of `SIDES` sides, each counted from 0.
#[inline(always)]
fn roll<const COUNT: u32, const SIDES: u32>(rng: &mut impl Rng) -> u32 {
    let mut total = 0;
    for _ in 0..COUNT {
        total += rng.random_range(0..SIDES);
    }
    total
}

fn sum<const COUNT: u32, const SIDES: u32>(rng: &mut impl Rng, rolls: u64) -> Statistics {
    histogram(rolls, COUNT * (SIDES - 1) + 1, || roll::<COUNT, SIDES>(rng))
}

fn three_d4_and_d6(rng: &mut impl Rng, rolls: u64) -> Statistics {
    histogram(rolls, 15, || roll::<3, 4>(rng) + roll::<1, 6>(rng))
}

fn d20_d100_and_d3(rng: &mut impl Rng, rolls: u64) -> Statistics {
    histogram(rolls, 121, || roll::<1, 20>(rng) + roll::<1, 100>(rng) + roll::<1, 3>(rng))
}

fn best_three_of_4d6(rng: &mut impl Rng, rolls: u64) -> Statistics {
    histogram(rolls, 16, || {
        let [a, b, c, d]: [u32; 4] = std::array::from_fn(|_| rng.random_range(0..6));
        a + b + c + d - a.min(b).min(c.min(d))
    })
}

fn best_of_2d20(rng: &mut impl Rng, rolls: u64) -> Statistics {
    histogram(rolls, 20, || u32::max(rng.random_range(0..20), rng.random_range(0..20)))
}

fn sevens_or_more_in_8d10(rng: &mut impl Rng, rolls: u64) -> Statistics {
    histogram(rolls, 9, || (0..8).map(|_| u32::from(rng.random_range(1..11u32) >= 7)).sum())
}

fn attack(rng: &mut impl Rng, rolls: u64) -> Statistics {
    histogram(rolls, 28, || {
        let mut roll = |sides: u32| rng.random_range(0..sides) + 1;
        let (attack, damage) = (roll(20), roll(6) + roll(6) + 3);
        if attack == 20 {
            damage + roll(6) + roll(6)
        } else {
            select_unpredictable(attack + 5 >= 15, damage, 0)
        }
    })
}

fn rerolled_2d6(rng: &mut impl Rng, rolls: u64) -> Statistics {
    histogram(rolls, 11, || {
        let [a, b, c, d]: [u32; 4] = std::array::from_fn(|_| rng.random_range(0..6));
        select_unpredictable(a < 2, b, a) + select_unpredictable(c < 2, d, c)
    })
}

/// Only a full house has four equal pairs.
#[inline(always)]
fn is_full_house([a, b, c, d, e]: [u32; 5]) -> bool {
    let pairs = [a == b, a == c, a == d, a == e, b == c, b == d, b == e, c == d, c == e, d == e];
    pairs.into_iter().map(u32::from).sum::<u32>() == 4
}

fn full_house(rng: &mut impl Rng, rolls: u64) -> Statistics {
    histogram(rolls, 2, || is_full_house(std::array::from_fn(|_| rng.random_range(0..6))).into())
}

/// A partial shuffle. The deck stays as the last one left it, which is as fair as any other order.
#[inline(always)]
fn deal<const HAND: usize, const DECK: usize>(rng: &mut impl Rng, deck: &mut [u32; DECK]) -> [u32; HAND] {
    std::array::from_fn(|card| {
        deck.swap(card, rng.random_range(card as u32..DECK as u32) as usize);
        deck[card]
    })
}

fn full_house_of_cards(rng: &mut impl Rng, rolls: u64) -> Statistics {
    let mut ranks: [u32; 52] = std::array::from_fn(|card| card as u32 / 4);
    histogram(rolls, 2, || is_full_house(deal(rng, &mut ranks)).into())
}

fn lands_in_seven_of_sixty(rng: &mut impl Rng, rolls: u64) -> Statistics {
    let mut lands: [u32; 60] = std::array::from_fn(|card| (card < 24).into());
    histogram(rolls, 8, || deal::<7, 60>(rng, &mut lands).into_iter().sum())
}

fn poll(rng: &mut impl Rng, rolls: u64) -> Statistics {
    histogram(rolls, 101, || (0..100).map(|_| u32::from(rng.random_bool(0.52))).sum())
}

/// Each face is its place in the joint table: 11 for a hit, and 1 for an edge.
fn symbol_dice(rng: &mut impl Rng, rolls: u64) -> Statistics {
    const GOOD: [u32; 8] = [0, 11, 11, 22, 1, 1, 12, 2];
    const BAD: [u32; 8] = [0, 11, 22, 1, 1, 1, 2, 12];
    histogram(rolls, 121, || {
        let mut face = |faces: &[u32; 8]| faces[rng.random_range(0..8u32) as usize];
        48 + face(&GOOD) + face(&GOOD) + face(&GOOD) - face(&BAD) - face(&BAD)
    })
}

fn wounds(rng: &mut impl Rng, rolls: u64) -> Statistics {
    histogram(rolls, 13, || {
        let (mut dead, mut hurt) = (0, 0);
        for _ in 0..(0..12).map(|_| u32::from(rng.random_range(0..6u32) >= 3)).sum() {
            hurt += rng.random_range(1..4u32);
            (dead, hurt) = select_unpredictable(hurt >= 3, (dead + 1, 0), (dead, hurt));
        }
        dead
    })
}

/// Adds up the `score` of a die and of its extra rolls.
#[inline(always)]
fn exploding(rng: &mut impl Rng, sides: u32, score: impl Fn(u32) -> u32) -> u32 {
    let mut total = 0;
    loop {
        let face = rng.random_range(0..sides) + 1;
        total += score(face);
        if face != sides {
            break;
        }
    }
    total
}

fn trait_and_wild_die(rng: &mut impl Rng, rolls: u64) -> Statistics {
    let outcomes = 8 * (EXTRA_ROLLS + 1) + 1;
    histogram(rolls, outcomes, || exploding(rng, 8, |face| face).max(exploding(rng, 6, |face| face)))
}

fn eights_or_more_with_tens_again(rng: &mut impl Rng, rolls: u64) -> Statistics {
    let outcomes = 6 * (EXTRA_ROLLS + 1) + 1;
    histogram(rolls, outcomes, || (0..6).map(|_| exploding(rng, 10, |face| u32::from(face >= 8))).sum())
}

fn best_half_of_1000d6(rng: &mut impl Rng, rolls: u64) -> Statistics {
    histogram(rolls, 2501, || {
        let mut faces = [0; 6];
        for _ in 0..1000 {
            faces[rng.random_range(0..6u32) as usize] += 1;
        }
        let (mut reaching, mut total) = (0, 0);
        for count in faces[1..].iter().rev() {
            reaching += count;
            total += u32::min(reaching, 500);
        }
        total
    })
}
