use super::*;

const SIXES: &str = "state = { left = 5 }\nrules = [{ set = { left = 'left - count(p = 6)' } }, { when = 'left = 0', end = 'done' }]";

fn places(keys: &str) -> usize {
    game(&game_plan(keys)).sides().len()
}

#[test]
fn a_count_without_min_has_the_rolls_of_its_highest_value() {
    let [found, said] = ["left", "min(left, 5)"].map(|count| {
        let results =
            crate::testing::simulate(&format!("[[game]]\nplays = 500\nroll = 'p = ({count})d6'\n{SIXES}"));
        results.run(0).trials().next().unwrap().tally.clone()
    });
    assert_eq!(found, said);
}

#[test]
fn the_cap_is_the_highest_count_that_can_be_reached() {
    let growing = |end| {
        format!(
            "state = {{ n = 1 }}\nroll = 'p = (n)d2; stop = d2'\nrules = [{{ when = 'n >= {end} or stop = 1', end = 'x' }}, {{ set = {{ n = 'n + 3' }} }}]"
        )
    };
    assert_eq!(places(&growing(8)), 10 + 1);
    assert_eq!(places(&growing(70)), 70 + 1);
    assert_eq!(
        places(
            "max_turns = 4\nstate = { n = 1 }\nroll = 'p = (n)d2'\nrules = [{ set = { n = 'n + 1' } }]\nscore = 'n'"
        ),
        4
    );
    assert_eq!(
        places(
            "state = { left = 3, cup = '{1..9}' }\nroll = 'p = draw(left, cup)'\nrules = [{ set = { cup = 'without(cup, p)', left = 'left - 1' } }, { when = 'left = 0', end = 'x' }]"
        ),
        3
    );
    assert_eq!(
        places(
            "maximise = 'score'\nmax_turns = 2\nstate = { all = 0 }\nroll = 'n = choose({1, 4}); p = (n)d2'\nrules = [{ set = { all = 'all + p' } }]\nscore = 'all'"
        ),
        4
    );
}

#[test]
fn a_count_with_no_highest_value_asks_for_min() {
    let text = "seed = 1\n[[game]]\nplays = 1\nstate = { n = 1 }\nroll = 'stop = d2; p = (n)d1'\nrules = [{ when = 'stop = 1', end = 'x' }, { set = { n = '2 * n' } }]";
    let error = Plan::parse(text).unwrap_err().to_string();
    assert!(error.contains("min(n, 10)"), "{error}");
}
