use super::marked;
use crate::language::Expression;
use crate::testing::dice;

/// The texts are separated by ` | ` or by line breaks.
fn each(texts: &str) -> impl Iterator<Item = &str> {
    texts.lines().flat_map(|line| line.split(" | ")).map(str::trim)
}

fn refusals(texts: &str) -> String {
    each(texts).map(|text| marked(text, &Expression::parse(text, 3).expect_err(text))).collect()
}

#[test]
fn slips_of_notation_are_marked() {
    insta::assert_snapshot!(refusals(
        " | 2d6+ | 2d | d | 5 | 2d6 3 | 1 0d6 | 2d6 d4 | d0 | 0d6 | 3d1! | d{2,2}! | 2d6kh3 | 2d6kh0 | 2d6dl2
         4d6kh3! | 4d6kh3kl1 | d{} | d{1 2} | d{6..1} | d{1:-1} | d{1:0} | (2d6 | 2d6) | d6, d8
         d6rr<7 | d6e>0 | d6ro7 | d6e | if d6>3 then 1 | 1 + if d6>3 then 1 else 0 | d6; d6 | spin = 00
         abs(d6, 2) | count(3d6) | lookup(d6, {1..3: 2, 3: 1}, 0) | lookup(d6, {1: 2}) | spin in rde"
    ));
}

#[test]
fn names_and_kinds_of_value_are_checked() {
    insta::assert_snapshot!(refusals(
        "d1 = d6; d1 | max = d6; max | a = d6; A = d8; a | attack = d20; atack | d20 + bonus | higest(2d6) | a = d6;
         highest(d6+d6) | max(2d6) | if 2d6 then 1 else 0 | d6 in even | d6 in red
         repeat(d4, d6) | d6/(d6-1) | mod(d6, 0)"
    ));
}

#[test]
fn what_could_be_a_count_or_a_comparison_is_refused() {
    insta::assert_snapshot!(refusals(
        "2*d6>=4 | 2<d6<5 | a = d6; 2 < a < 5 | if 2d6>=7 then 1 else 0 | if d20+d4>=15 then 1 else 0 | 3d6 > 2d6
         t = 7; 2d6 >= t | 2d6!=4 | d6 != d6 | count(3d6 != 4) | 2d6!!=4 | d20 >= 5*3"
    ));
}

#[test]
fn spellings_of_other_rollers_are_refused_with_ours() {
    insta::assert_snapshot!(refusals(
        "4d6r1 | 4d6r<3 | 3d8x | d6x>4 | 2d6x10 | 2d6!p | 2d6!5 | 6d10cs>7 | 6d10cf1 | 8d10>=7f1 | 4d6mi2 | d6max5
         4d6d1 | 4d6pl1 | 4d6sd | d20 adv | {d8, d6}kh1 | d6^2 | d6 % 2 | d6>3 && d6>3"
    ));
}

#[test]
fn our_spelling_keeps_the_other_rules_of_a_group_or_says_so() {
    insta::assert_snapshot!(refusals(
        "4d6r1kh3 | 3d8xkh2 | 6d10xcs>=8 | 4d6ro1x | 4d6ro1xo | 4d6ro1!5kh3 | 4d6ro1h3 | 4d6ro1p1 | 4d6sdl1 | 6d10s>=8
         6d10e10cf1 | 6d10e10f1 | 3d6!p>4 | 3d6ro1!pkh2 | 4d6mi2kh3 | 4d6ro1ma5 | 4d6mi2 + 1"
    ));
}

#[test]
fn what_a_newcomer_types_leads_to_a_text_that_works() {
    insta::assert_snapshot!(refusals(
        "random() | mean(10d6) | d{H,T} | p = 3d6; p[1] | d6d6 | p = 3d6; count((p+1) >= 5) | output 3d6
         [highest 3 of 4d6] | 1@3d6 | 1d20cs>19 | 4d6p<3 | d6 / 2 + 0.5 | (d6 * 1.5)d6 | chance(1.5)
         d{'H', 'T'} + 1 | d{'H', 1} | def f = f; f | a = d6; a given a > 6 | average((d4)d6)
         draw(2, {red: 3, blue: 5}) | shuffle(cards) | median(5d6) | P(2d6 > 7) | sqrt(d100)
         hand = 3d6; d6 in hand | d{'red', 'blue'} = red | r = d6; rainy | coin | draw(5, deck) | binomial(10, 0.5)
         suit(draw(5, cards)) = 'Hearts' | rank(draw(5, cards)) in {'K', 'A'} | count(draw(5, cards) = ace)
         draw(2, 1..6) | 3d{'H', 'T'} = 'H'"
    ));
}

#[test]
fn what_is_easily_misread_is_warned_of() {
    let texts = "highest(d20, d20) | x = 4d6kh3; highest(repeat(6, x)) | a = 2d6; b = 2d6; highest([a, b])
                 4d6k>3 | (d4!) >= 17 | d6 given d6 > 3 | count(draw(7, {'land': 24, 'spell': 36}) = 'lands')
                 d{'a', 'b'} in {'a', 'zzz'} | a = draw(2, cards); b = draw(2, cards); a > b";
    let warnings = each(texts).map(|text| marked(text, dice(text).warnings().first().expect(text)));
    insta::assert_snapshot!(warnings.collect::<String>());
}

#[test]
fn counts_that_mislead_are_warned_of() {
    let texts = "2d6>=7 | 2d6=12 | 2d6<7 | d6>6 | d20+d4>=15 | 5+d20>=15 | d20>=10+2 | 3d6>=5-2d6>=5 | 6d10!>=8 | 3d6!>5";
    let warnings = each(texts).map(|text| match dice(text).warnings() {
        [warning] => marked(text, warning),
        warnings => panic!("{text}: {warnings:?}"),
    });
    insta::assert_snapshot!(warnings.collect::<String>());
}

#[test]
fn what_is_clear_gets_no_warning() {
    let texts = "(2d6) >= 7 | 2d6+1 >= 7 | a = 2d6; a >= 7 | d20>=15 | d20 > d20 | d20+(d4>=3) | 3d6!>=8 | count(3d6 > 2d6)
                 a = draw(2, cards); b = draw(2, without(cards, a)); a > b | def hand = draw(2, cards); a = hand; a > hand
                 d{'a', 'b'} = 'A' | at(draw(d2 - 1, {'a'}), 1) = 'none'";
    for text in each(texts).map(dice) {
        assert_eq!(text.warnings(), [], "{text}");
    }
    assert_eq!(dice("2d6>=5").advice(), Some("To compare the total, write (2d6) >= 5."));
    assert_eq!(["d6>=5", "2d6>=7", "(2d6) >= 5"].map(|text| dice(text).advice().is_some()), [false; 3]);
}
