//! Games, each beside its plain loop. The loops count scores, endings and turns, as croupier does.

use std::hint::select_unpredictable;

use rand::{Rng, RngExt};

use crate::work::{Statistics, Work, plain_loop};

const MAX_TURNS: usize = 1000;

pub fn work() -> Vec<Work> {
    let plans: toml::Table = include_str!("games.toml").parse().expect("it is TOML");
    let game = |name, plain| {
        let plan = format!("[[game]]\nplays = SIZE\nmax_turns = {MAX_TURNS}\n{}", keys(&plans, name));
        Work { name, plan, plain, python_peers: &[] }
    };
    let watching = |name, of, state, plain| {
        let work = game(of, plain);
        Work { name, plan: format!("{}watch = '{state}'", work.plan), ..work }
    };
    vec![
        game("craps", plain_loop!(craps)),
        game("pig-turn", plain_loop!(pig_turn)),
        game("martingale", plain_loop!(martingale)),
        game("ruin", plain_loop!(ruin)),
        game("yahtzee", plain_loop!(yahtzee)),
        game("pig-for-two", plain_loop!(pig_for_two)),
        game("drawdown", plain_loop!(drawdown)),
        game("first-ace", plain_loop!(first_ace)),
        // Their loops watch nothing.
        watching("craps-watched", "craps", "point", plain_loop!(craps)),
        watching("ruin-watched", "ruin", "money", plain_loop!(ruin)),
    ]
}

fn keys(plans: &toml::Table, name: &str) -> String {
    plans[name]
        .as_table()
        .expect("a game is a table")
        .iter()
        .map(|(key, value)| format!("{key} = {value}\n"))
        .collect()
}

/// Counts what `play` gives: a score below `scores`, an ending, and the turns.
#[inline(always)]
fn plays(plays: u64, scores: usize, mut play: impl FnMut() -> (usize, usize, usize)) -> Statistics {
    let (mut counts, mut endings, mut turns) = (vec![0; scores], [0; 3], [0; MAX_TURNS + 1]);
    for _ in 0..plays {
        let (score, ending, taken) = play();
        counts[score] += 1;
        endings[ending] += 1;
        turns[taken] += 1;
    }
    Statistics { counts, patterns: [&endings[..], &turns].concat() }
}

#[inline(always)]
fn die(rng: &mut impl Rng, sides: u32) -> usize {
    rng.random_range(0..sides) as usize + 1
}

/// Red is as likely as the first 18 pockets, and a loop can do with those.
#[inline(always)]
fn wins_even_bet(rng: &mut impl Rng, pockets: u32) -> bool {
    rng.random_range(0..pockets) < 18
}

fn craps(rng: &mut impl Rng, size: u64) -> Statistics {
    plays(size, 1, || {
        let point = die(rng, 6) + die(rng, 6);
        if matches!(point, 2 | 3 | 7 | 11 | 12) {
            return (0, usize::from(point == 7 || point == 11), 1);
        }
        for turn in 2..=MAX_TURNS {
            let total = die(rng, 6) + die(rng, 6);
            if (total == point) | (total == 7) {
                return (0, usize::from(total == point), turn);
            }
        }
        (0, 2, MAX_TURNS)
    })
}

fn pig_turn(rng: &mut impl Rng, size: u64) -> Statistics {
    plays(size, 26, || {
        let (mut points, mut turns) = (0, 0);
        loop {
            let face = die(rng, 6);
            (points, turns) = (points + face, turns + 1);
            if (face == 1) | (points >= 20) {
                return (select_unpredictable(face == 1, 0, points), usize::from(face == 1), turns);
            }
        }
    })
}

fn martingale(rng: &mut impl Rng, size: u64) -> Statistics {
    plays(size, 2 * 336, || {
        let (mut money, mut stake) = (256, 1);
        for turn in 1..=MAX_TURNS {
            let won = wins_even_bet(rng, 38);
            money = select_unpredictable(won, money + stake, money - stake);
            stake = select_unpredictable(won, 1, 2 * stake).min(money);
            if money >= 336 || money == 0 {
                return (money, usize::from(money == 0), turn);
            }
        }
        (money, 2, MAX_TURNS)
    })
}

fn ruin(rng: &mut impl Rng, size: u64) -> Statistics {
    plays(size, 1, || {
        let mut money = 10;
        for turn in 1..=MAX_TURNS {
            money = money + 2 * usize::from(wins_even_bet(rng, 37)) - 1;
            if money == 20 || money == 0 {
                return (0, usize::from(money == 0), turn);
            }
        }
        (0, 2, MAX_TURNS)
    })
}

fn yahtzee(rng: &mut impl Rng, size: u64) -> Statistics {
    plays(size, 6, || {
        let mut kept = 0;
        for turn in 1..=3 {
            let mut faces = [kept, 0, 0, 0, 0, 0];
            for _ in kept..5 {
                faces[die(rng, 6) - 1] += 1;
            }
            kept = faces.into_iter().fold(0, usize::max);
            if kept == 5 || turn == 3 {
                return (kept, usize::from(kept == 5), turn);
            }
        }
        unreachable!("the third turn is the last")
    })
}

fn pig_for_two(rng: &mut impl Rng, size: u64) -> Statistics {
    plays(size, 1, || {
        let (mut mine, mut theirs, mut points, mut who) = (0, 0, 0, 0);
        for turn in 1..=MAX_TURNS {
            let face = die(rng, 6);
            points = select_unpredictable(face == 1, 0, points + face);
            if mine + points >= 100 {
                return (0, who, turn);
            }
            let passes = (face == 1) | (points >= 20);
            let banked = mine + points;
            mine = select_unpredictable(passes, theirs, mine);
            theirs = select_unpredictable(passes, banked, theirs);
            points = select_unpredictable(passes, 0, points);
            who ^= usize::from(passes);
        }
        (0, 2, MAX_TURNS)
    })
}

fn drawdown(rng: &mut impl Rng, size: u64) -> Statistics {
    plays(size, 2100, || {
        let (mut money, mut peak) = (0_i64, 0);
        for turn in 1..=MAX_TURNS {
            money += die(rng, 100) as i64 - 51;
            peak = peak.max(money);
            if peak - money >= 500 || money >= 2000 {
                return (peak as usize, usize::from(money >= 2000), turn);
            }
        }
        (peak as usize, 2, MAX_TURNS)
    })
}

/// Only the number of cards left matters, so it needs no deck.
fn first_ace(rng: &mut impl Rng, size: u64) -> Statistics {
    plays(size, 1, || {
        let mut left = 52_u32;
        while rng.random_range(0..left) >= 4 {
            left -= 1;
        }
        (0, 0, 53 - left as usize)
    })
}
