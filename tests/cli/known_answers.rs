//! Texts and games whose counts and chances were worked out without croupier.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::Sandbox;

const CHOICES: &str = include_str!("../reference/choices.toml");

type Row = BTreeMap<String, String>;

fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn counts(rows: &[Row], key: &str) -> Value {
    let came = rows.iter().filter(|row| row["count"] != "0");
    came.map(|row| (row[key].clone(), row["count"].parse::<u64>().unwrap())).collect()
}

#[track_caller]
fn assert_close(cell: &str, known: &Value, what: &str) {
    let (value, known) = (cell.parse::<f64>().expect(what), known.as_f64().unwrap());
    assert!((value - known).abs() <= 2e-9 * known.abs(), "{what}: {value}, and should be {known}");
}

#[track_caller]
fn assert_chances(rows: &[Row], key: &str, known: &Value, what: &str) {
    for (outcome, chance) in known.as_object().unwrap() {
        let row = rows.iter().find(|row| row[key] == *outcome).unwrap_or_else(|| panic!("{what}: {outcome}"));
        assert_close(&row["probability"], chance, what);
    }
}

#[test]
fn cards_labels_decimals_and_conditions_have_their_counts_and_chances() {
    let known: Vec<Value> = serde_json::from_str(include_str!("../reference/cards.json")).unwrap();
    assert_eq!(known.len(), 25);
    for known in known {
        let (text, rolls) = (known["text"].as_str().unwrap(), known["rolls"].to_string());
        let arguments = ["roll", text, "--rolls", &rolls, "--seed", known["seed"].as_str().unwrap(), "--csv"];
        let rows = rows(&Sandbox::new().croupier(&arguments).succeeds().stdout);
        assert_eq!(counts(&rows, "outcome"), known["counts"], "{text}");
        assert_chances(&rows, "outcome", &known["chances"], text);
    }
}

#[test]
fn games_with_bags_and_choices_have_their_plays_and_theory() {
    let sandbox = Sandbox::with_plan("a", CHOICES);
    sandbox.croupier(&["run"]).succeeds();
    let known: Vec<Value> = serde_json::from_str(include_str!("../reference/choices.json")).unwrap();
    assert_eq!(known.len(), 9);
    for known in known {
        let (name, theory) = (known["name"].as_str().unwrap(), &known["theory"]);
        let [scores, endings, statistics] = ["histogram", "endings", "statistics"]
            .map(|file| rows(&sandbox.read(&format!("output/a/{name}.{file}.csv"))));
        assert_eq!(counts(&scores, "outcome"), known["counts"]["scores"], "{name}");
        assert_eq!(counts(&endings, "outcome"), known["counts"]["endings"], "{name}");
        assert_chances(&endings, "outcome", &theory["endings"], name);
        let in_theory = |figure| &statistics.iter().find(|row| row["statistic"] == figure).unwrap()["theory"];
        assert_close(in_theory("mean_turns"), &theory["mean_turns"], name);
        match theory.get("mean_score") {
            Some(mean) => assert_close(in_theory("mean"), mean, name),
            None => assert_chances(&scores, "outcome", &theory["scores"], name),
        }
    }
    for report in ["report.txt", "report.html", "tables.md", "tables.tex"] {
        assert!(
            sandbox.read(&format!("output/a/{report}")).contains("38 to 99"),
            "{report} lacks the strategy"
        );
    }
    sandbox.croupier(&["verify", "--strict", "output/a"]).succeeds();
}

#[test]
fn advice_gives_each_option_with_its_worth_and_the_best_first() {
    let sandbox = Sandbox::with_plan("a", CHOICES);
    let advice = |face| {
        let arguments = ["advise", "experiments/a.toml", "--run", "three-rolls", "--at", face, "--csv"];
        sandbox.croupier(&arguments).succeeds().stdout
    };
    // Two more rolls are worth 17/4.
    assert_eq!(advice("face=4"), "choice,worth\nroll,4.25\ntake,4\n");
    assert_eq!(advice("face=5"), "choice,worth\ntake,5\nroll,4.25\n");
}

#[test]
fn a_slow_walk_is_solved_where_iteration_would_stop_early() {
    let plan = "[[game]]\nplays = 1\nmaximise = 'top'\nstate = { x = 100 }\n\
                roll = 'step = choose({1, 2}); up = chance(1/2)'\n\
                rules = [{ set = { x = 'if up then x + 1 else x - step' } },\n\
                { when = 'x = 1000', end = 'top' }, { when = 'x <= 0', end = 'bottom' }]";
    let sandbox = Sandbox::with_plan("a", plan);
    let advice = sandbox.croupier(&["advise", "experiments/a.toml", "--csv"]).succeeds().stdout;
    // A fair walk from x reaches the top with the chance x / 1000.
    assert_eq!(advice, "choice,worth\n1,0.1\n2,0.0995\n");
}

#[test]
fn a_game_that_a_choice_can_keep_going_for_ever_is_refused() {
    let plan = "seed = 1\n[[game]]\nplays = 1\nmaximise = 'win'\nroll = 'stop = choose({0, 1}); face = d6'\n\
                rules = [{ when = 'stop = 1 and face > 3', end = 'win' }]";
    Sandbox::with_plan("a", plan).croupier(&["run"]).exits(2).says("for ever");
}
