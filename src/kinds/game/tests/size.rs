//! Large bags, and games whose theory is out of reach.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::*;
use crate::budget;
use crate::theory::testing::assert_close;

const URN: &str = "state = { urn = '{0, 1}' }\nroll = 'ball = draw(1, urn)'\nscore = 'count(urn = 1)'\n\
                   rules = [{ set = { urn = '[urn, ball]' } }]";

/// The operations that some work reports.
fn operations(work: impl FnOnce()) -> u64 {
    let all = Arc::new(AtomicU64::new(0));
    let own = all.clone();
    budget::watch(move |so_far| own.fetch_max(so_far, Relaxed) < u64::MAX, work);
    all.load(Relaxed)
}

#[test]
fn a_turn_costs_by_the_different_dice_of_its_bag() {
    let per_turn = |keys: &str, turns: u64| {
        game(&game_plan(&format!("{keys}\nmax_turns = {turns}"))).costs().0.operations / turns
    };
    assert!(per_turn(URN, 50_000) < per_turn(URN, 50) + 10);
    assert!(per_turn(&URN.replace("{0, 1}", "{1..9000}"), 50) > 9000);
}

#[test]
fn polyas_urn_ends_with_every_share_as_likely() {
    let plan = game_plan(&format!("{URN}\nmax_turns = 200"));
    let chances = game(&plan).exact().unwrap().scores[0].as_ref().unwrap().chances();
    assert_eq!(chances.len(), 201);
    chances.iter().for_each(|chance| assert_close(chance.to_f64(), 1.0 / 201.0, 1e-12, "a share"));
}

#[test]
fn dice_that_are_drawn_from_a_cup_and_kept_have_theory() {
    let plan = game_plan(
        r#"state = { cup = "{'safe': 5, 'even': 4, 'risky': 3}", held = "{}", gold = 0, hurt = 0 }
        roll = """new = draw(min(3 - size(held), 3), cup); hand = [held, new];
        s = (min(count(hand = 'safe'), 3))d{'gold':3, 'again':2, 'trap'};
        m = (min(count(hand = 'even'), 3))d{'gold':2, 'again':2, 'trap':2};
        r = (min(count(hand = 'risky'), 3))d{'gold', 'again':2, 'trap':3}; all = [s, m, r]"""
        rules = [
          { set = { cup = "without(cup, new)", gold = "gold + count(all = 'gold')", hurt = "hurt + count(all = 'trap')", held = "[first({'safe':3}, count(s = 'again')), first({'even':3}, count(m = 'again')), first({'risky':3}, count(r = 'again'))]" } },
          { when = "hurt >= 3", set = { gold = 0 }, end = "trapped" },
          { when = "hurt = 2 or size(cup) + size(held) < 3", end = "home" },
        ]
        score = "gold""#,
    );
    // From a recursion in Python over the same rules.
    let trapped = game(&plan).exact().unwrap().endings.chances()[0];
    assert_close(trapped.to_f64(), 0.262_878_249_549_199, 1e-12, "trapped");
}

#[test]
fn theory_that_cannot_succeed_is_given_up_early() {
    let coupons = "state = { album = '{}' }\nroll = 'sticker = d45'\n\
        rules = [{ set = { album = '[without(album, sticker), sticker]' } }, { when = 'size(album) = 45', end = 'full' }]";
    let hundred_dice = "state = { bag = '{}' }\nroll = 'x = 100d20'\nscore = 'size(bag)'\n\
        rules = [{ set = { bag = '[bag, x]' }, end = 'done' }]";
    let drawdown = "state = { money = 0, peak = 0 }\nroll = 'gain = d100 - 51'\nmax_turns = 1000\nscore = 'peak'\n\
        rules = [{ set = { money = 'money + gain', peak = 'max(peak, money + gain)' } }, \
        { when = 'money >= 2000', end = 'rich' }, { when = 'peak - money >= 500', end = 'scared' }]";
    let heavy_bag = "state = { bag = '{1..9000}' }\nroll = 'x = draw(1, bag); y = d1000000'\nmax_turns = 9\n\
        rules = [{ set = { bag = '[without(bag, x), y]' } }]\nscore = 'mod(bag, 2)'";
    let deck = "state = { deck = 'cards' }\nroll = 'card = draw(1, deck)'\n\
        rules = [{ when = 'rank(card) = 14', end = 'ace' }, { set = { deck = 'without(deck, card)' } }]";
    for keys in [coupons, hundred_dice, drawdown, heavy_bag, deck] {
        let plan = game_plan(keys);
        let spent = operations(|| assert!(game(&plan).exact().is_none()));
        assert!(spent < 300_000_000, "{spent} operations for {keys}");
    }
}

#[test]
fn a_game_that_is_scouted_and_within_reach_keeps_its_theory() {
    let plan = game_plan(
        "state = { album = '{}' }\nroll = 'sticker = d15'\n\
         rules = [{ set = { album = '[without(album, sticker), sticker]' } }, { when = 'size(album) = 15', end = 'full' }]",
    );
    let mean = game(&plan).exact().unwrap().mean_turns;
    assert_close(mean, (1..=15).map(|left| 15.0 / f64::from(left)).sum(), 1e-9, "the mean turns");
}
