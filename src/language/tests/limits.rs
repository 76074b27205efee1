use super::marked;
use crate::language::Expression;
use crate::testing::dice;

#[test]
fn what_is_past_a_limit_is_refused() {
    let texts = [
        "d1000001",
        "d99999999999999999999999",
        "d{1..1000001}",
        "d{-1000000001}",
        "10001d6",
        "repeat(10, 2501d6!)",
        "repeat(10, 5001d6ro1)",
        "repeat(50001, 2d6)",
        "(d10001)d6",
        "repeat(100001, 1) + d6",
        "p = repeat(60000, d6); [p, p]",
        "d6 + repeat(9999, repeat(999, 1))",
        "d6+1000000000000001",
        "d6*1000000000000000",
        "d6*999999999*999999999/999999999/999999999",
        "3d1000000",
        "d1000000rr1+d1000000rr1+d1000000rr1",
        "(mod(2*30d6, 4))d6",
    ];
    insta::assert_snapshot!(
        texts.map(|text| marked(text, &Expression::parse(text, 3).expect_err(text))).concat()
    );
}

#[test]
fn nesting_of_every_kind_stops_at_100_levels() {
    let wrappers = [
        ("(", ")"),
        ("[", "]"),
        ("abs(", ")"),
        ("max(1, 2*", ")/2"),
        ("if 1 > 2 then 0 else ", ""),
        ("- ", ""),
    ];
    for (before, after) in wrappers {
        let nested =
            |levels| Expression::parse(&format!("{}d6{}", before.repeat(levels), after.repeat(levels)), 3);
        assert_eq!(nested(100).unwrap().results(&[2]).unwrap()[0], 3, "{before}");
        for levels in [102, 400] {
            assert_eq!(nested(levels).unwrap_err().message, "the limit is 100 levels of nesting");
        }
        assert!(nested(100_000).unwrap_err().message.starts_with("the limit is"));
    }
}

#[test]
fn a_text_may_have_10_000_characters() {
    let text = format!("a = d6; -a{}{:990}", "+a-a+a".repeat(1500), "");
    let expression = dice(&text);
    assert_eq!((text.len(), expression.results(&[2]).unwrap()[0]), (10_000, 3 * 1499));
    assert_eq!(dice(&expression.to_string()).results(&[2]).unwrap()[0], 3 * 1499);
    assert_eq!(Expression::parse(&(text + " "), 3).unwrap_err().span, 10_000..10_001);
    assert!(Expression::parse(&"d6!=".repeat(50_000), 3).is_err());
    let product = Expression::parse(&format!("d6{}", "*1".repeat(4000)), 3);
    assert!(product.unwrap_err().message.starts_with("the limit is 500 operations"));
}
