use super::marked;
use crate::language::{Cause, Context, Expression, Parameter};
use crate::testing::dice;

/// The texts are separated by ` | ` or by line breaks.
fn each(texts: &str) -> impl Iterator<Item = &str> {
    texts.lines().flat_map(|line| line.split(" | ")).map(str::trim)
}

/// Each offer must get an answer, with a value for a name that the text leaves open.
fn refusals(texts: &str) -> String {
    let refusal = |text| {
        let remark = Expression::parse(text, None).expect_err(text);
        for offered in remark.offers.iter().map(|offer| offer.applied(text)) {
            let open =
                Expression::parse(&offered, None).err().filter(|next| next.cause == Cause::UnknownName);
            let parameters =
                Vec::from_iter(open.map(|next| (offered[next.span].to_owned(), Parameter::Whole(3))));
            let answer = Expression::read(&offered, &Context { parameters, ..Context::default() });
            assert!(answer.is_ok(), "{text} is offered {offered}: {answer:?}");
        }
        marked(text, &remark)
    };
    each(texts).map(refusal).collect()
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
        "2<d6<5 | a = d6; 2 < a < 5 | if 2d6>=5 then 1 else 0 | if 2d6 >= 5 then 1 else 0 | 3d6 > 2d6 | t = 7; 2d6 >= t
         2d6!=4 | count(3d6!=4) | 2d6!!=4 | 2d12 > 8 | 3d6 >= 5 | 2d6 != 4 | d20+2d6>=5 | 3d6>=5-2d6>=5 | d6>=4 + d6>=4 | 8d10>=7+1
         6d10!>=8 | 3d6!>5 | d6!>5 | n = d4; 2d(n)>=7 | 2d12 > 8 and 2d10 > 8"
    ));
}

#[test]
fn spellings_of_other_rollers_are_refused_with_ours() {
    insta::assert_snapshot!(refusals(
        "4d6r1 | 4d6r<3 | 3d8x | d6x>4 | 2d6x10 | 2d6!p | 2d6!5 | 6d10cs>7 | 6d10cf1 | 8d10>=7f1 | 4d6mi2 | d6max5
         4d6>4f1 | 4d6p1 | 1d20cs>19+5 | 6d10cs>=8df=1 | 8d6r2r4r6 | 2d6ro<2 | d6e>5 | d6ro<1 | 4d6>4f<2 + 1
         4d6d1 | 4d6pl1 | 4d6sd | d20 adv | {d8, d6}kh1 | d6**2 | d6 % 2 | d6>3 && d6>3"
    ));
}

#[test]
fn our_spelling_keeps_the_other_rules_of_a_group() {
    insta::assert_snapshot!(refusals(
        "4d6r1kh3 | 3d8xkh2 | 6d10xcs>=8 | 4d6ro1x | 4d6ro1xo | 4d6ro1!5kh3 | 4d6ro1h3 | 4d6ro1p1 | 4d6sdl1 | 6d10s>=8
         6d10e10cf1 | 6d10e10f1 | 3d6!p>4 | 3d6ro1!pkh2 | 4d6mi2kh3 | 4d6ro1ma5 | 4d6mi2 + 1"
    ));
}

#[test]
fn what_a_newcomer_types_leads_to_a_text_that_works() {
    insta::assert_snapshot!(refusals(
        "random() | d{H,T} | p = 3d6; p[1] | d6d6 | p = 3d6; count((p+1) >= 5) | output 3d6
         [highest 3 of 4d6] | 1@3d6 | 1d20cs>19 | 4d6p<3 | d6 / 2 + 0.5 | (d6 * 1.5)d6 | chance(1.5)
         d{'H', 'T'} + 1 | d{'H', 1} | def f = f; f | a = d6; a given a > 6
         draw(2, {red: 3, blue: 5}) | shuffle(cards) | P(2d6 > 7)
         d{'red', 'blue'} = red | r = d6; rainy | coin | draw(5, deck) | exponential(5) | normal(0, 1) = 0
         suit(draw(5, cards)) = 'Hearts' | rank(draw(5, cards)) in {'K', 'A'} | count(draw(5, cards) = ace)
         draw(2, 1..6) | 3d{'H', 'T'} = 'H'"
    ));
}

#[test]
fn what_rule_books_and_anydice_write_is_offered_in_this_language() {
    insta::assert_snapshot!(refusals(
        "highest(3, 4d6) | draw(cards, 5) | nd6 | n d6 | n = d4; nd6 | 2@3d{0..99} | d6/d6+0.5 | d20+5 with advantage | adv(d20)
         disadvantage(d20+5) >= 10 | d20+5 vs 15 | d20+5 adv vs. DC 15 | 4d6 drop lowest | 4d6 keep the best 3 | 4d6-L | [explode d6]
         3d[explode d6] | [count 6 in 4d6] | [count {5, 6} in 4d6] | [highest of d6 and [absolute d4-d4]] | frobnicate(d6)
         a = d6; a(2) | output [highest 3 of 4d6] named \"strength\""
    ));
}

#[test]
fn what_has_two_readings_is_refused_with_both() {
    insta::assert_snapshot!(refusals(
        "k = count(10d2 = 1); k/10 >= 1/2 | 10d6 / 10 | (d6 + d6) / 2 | d6 + 3/2 | d6 * 3/2 | p = (d4)d6; p / max(size(p), 1)
         n = d6; k = count((n)d2 = 1); k / n | n = d6; (n)d6 / n | p = 10d6; p / size(p) | d6 >= (1 + 6) / 2
         highest([4d6kh3, 4d6kh3]) >= 15 | count([2d6, 2d6] = 7)
         a = d6; b = d6; a / (a + b) | 6d(4d6kh3) | d(d6) | 1 + 2d(d6) | d20 = {19, 20} | 2d6 != {7, 11} | count(4d6 = {5, 6})
         def s = 4d6kh3; highest([s, s, s]) | a = 2d6; b = a + 2d6; count([a, b] = 7) | a = 2d6; b = 2d6; count([a, b] = 7)
         a = 2d6; b = 2d6; highest([a, b]) | a = d6; repeat(3, a = 6) | x = 4d6kh3; highest(repeat(6, x)) | highest(d20, d20)
         matches(draw(5, cards)) | r = rank(draw(1, cards)); size(without(cards, r)) | draw(1, cards) = 14 | draw(2, cards) = 21
         count(draw(5, cards) in {11..14}) | a = draw(1, {1..4}); b = draw(1, {1..4}); a = b | draw(1, cards) > draw(1, cards)
         a = rank(draw(2, cards)); b = rank(draw(2, cards)); a > b | 4d6k>3 | d6 given d6 > 3 | d{'a', 'b'} in {'a', 'zzz'}
         h = draw(7, {'land': 24, 'spell': 36}); count(h = 'lands') > 1 and count(h = 'lands') < 5"
    ));
}

#[test]
fn slips_with_loops_and_several_results_are_pointed_the_right_way() {
    insta::assert_snapshot!(refusals(
"def f(n) = if n = 0 then 0 else d6 + f(n - 1); f(3) | party = repeat(4, 3d6); each(pc in party: lowest(pc))
         (d6, d8) | a = d6; (a, a) | (a: d6) | (x, y) = d6; x | (x, y) = (d6, d6, d6); x | (a: d6, b: d6) + 1 | fold(x in 3d6: x)
         fold(x in 3d6, a = 0, b = 0: a + x) | fold(i in {1..2000}, t = 0: t + d6) | symbols(3d6, 'hit') | symbols(2d{'hit', ''}, 'hits')"
));
}

#[test]
fn a_count_says_how_to_compare_the_total() {
    assert_eq!(
        dice("2d6>=5").advice().map(|advice| advice.message.as_str()),
        Some("To compare the total, write (2d6) >= 5.")
    );
    assert_eq!(["d6>=5", "2d6>=7", "(2d6) >= 5"].map(|text| dice(text).advice().is_some()), [false; 3]);
}
