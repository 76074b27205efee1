//! Through the public names only, as a program that uses the library would.

use crate::{Control, DiceCollection, Die, Measure, Odds, Outcome, Plan, Results, Source};

fn run(plan: &str) -> Results {
    Plan::parse(plan).unwrap().run().unwrap()
}

fn source() -> Source {
    Source::new("2026").unwrap()
}

#[test]
fn a_collection_shows_the_faces_of_the_equal_plan_roll_after_roll() {
    let mut report = Vec::new();
    let results = run("seed = 2026\n[[dice_collection]]\nsides = [20, 3, 3, 1000]\nrolls = [1, 1, 1]");
    results.write_report(&mut report).unwrap();
    let report = String::from_utf8(report).unwrap();

    let mut source = source();
    let mut dice = DiceCollection::new(&[20, 3, 3, 1000], &mut source).unwrap();
    for trial in results.trials() {
        assert_eq!(trial.statistic(Measure::MEAN).value, Some(dice.current_sum().into()));
        assert!(report.contains(&format!("{dice}\n")), "{dice}\n{report}");
        dice.roll(&mut source);
    }
}

#[test]
fn a_die_shows_all_of_its_faces_and_no_others() {
    let mut source = source();
    let mut die = Die::new(6, &mut source).unwrap();
    let mut counts = [0; 6];
    for _ in 0..600 {
        die.roll(&mut source);
        counts[die.face() as usize - 1] += 1;
    }
    assert!(counts.iter().all(|count| (70..=130).contains(count)), "{counts:?}");
}

#[test]
fn dice_past_a_limit_are_refused_by_name_and_use_up_no_roll() {
    let mut source = source();
    let mut refusal = |sides: &[u32]| DiceCollection::new(sides, &mut source).unwrap_err().to_string();
    assert_eq!(refusal(&[]), "a collection needs at least one die");
    assert_eq!(refusal(&[6, 0]), "a die has from 1 to 1,000,000 sides, not 0");
    assert!(refusal(&[6; 10_001]).contains("10,000 dice"));
    assert!(refusal(&[1_000_000; 3]).contains("2,000,000 different totals"));
    assert!(Die::new(1_000_001, &mut source).unwrap_err().to_string().ends_with("not 1,000,001"));
    assert_eq!(DiceCollection::new(&[4, 4, 4, 6], &mut source).unwrap().current_sum(), 5);
}

#[test]
fn a_plan_without_a_seed_is_refused_unless_it_is_given_one() {
    let plan = "[[dice_pair]]\nsides = 8\nsteps = 50";
    assert!(Plan::parse(plan).unwrap_err().to_string().contains("no seed"));
    assert!(Plan::parse_with_seed(plan, " 7").unwrap_err().to_string().contains("space"));
    let seeded = |seed| Plan::parse(&format!("seed = {seed}\n{plan}")).unwrap();
    assert_eq!(Plan::parse_with_seed(plan, "7").unwrap(), seeded(7));
    assert_eq!(Plan::parse_with_seed(&format!("seed = 8\n{plan}"), "7").unwrap(), seeded(7));
}

#[test]
fn trials_come_by_seed_then_size_then_replicate() {
    let results = run("seeds = [1, 'b']\n[[roulette]]\nname = 'w'\nspins = [5, 9, 5]");
    let trials: Vec<_> = results
        .trials()
        .map(|trial| (trial.run_name(), trial.seed(), trial.size(), trial.replicate()))
        .collect();
    let expected = ["1", "b"].map(|seed| [("w", seed, 5, 1), ("w", seed, 9, 1), ("w", seed, 5, 2)]);
    assert_eq!(trials, expected.concat());
}

#[test]
fn an_american_histogram_ends_with_the_double_zero() {
    let results = run("seed = 1\n[[roulette]]\nwheel = 'american'\nspins = 1000");
    let rows: Vec<_> = results.trials().flat_map(|trial| trial.histogram()).collect();
    assert_eq!((rows[0].outcome, rows[37].outcome), (Outcome::Pocket(0), Outcome::DoubleZero));
    assert_eq!((rows[37].outcome.to_string(), rows[37].probability), ("00".to_owned(), Some(1.0 / 38.0)));
    assert_eq!(rows.iter().map(|row| row.count).sum::<u64>(), 1000);
}

#[test]
fn what_a_trial_does_not_measure_has_no_figures() {
    let results = run("seed = 1\n[[roulette]]\nspins = 100");
    let trial = results.trials().next().unwrap();
    for measure in [Measure::MEAN, Measure::LONGEST_RED] {
        let statistic = trial.statistic(measure);
        assert_eq!((statistic.value, statistic.theory, statistic.in_range()), (None, None, None));
    }
}

#[test]
fn theory_alone_and_warnings_need_no_simulation() {
    let [total, is_high] = &Odds::of("a = d4; (a, high: a > 3)").unwrap()[..] else { panic!() };
    assert_eq!((total.mean, total.chance, total.histogram.len()), (Some(2.5), None, 4));
    assert_eq!(
        (is_high.result_name.as_deref(), is_high.mean, is_high.chance),
        (Some("high"), None, Some(0.25))
    );
    assert!(Odds::of("sin(normal(0, 1))").unwrap()[0].histogram.is_empty());
    assert!(Odds::of("2d12 > 8").unwrap_err().to_string().contains("count(2d12 > 8)"));

    let game = "seed = 1\n[[game]]\nplays = 1e15\nroll = 'a = d4'\nrules = [{ when = 'a = 1', end = 'x' }, { end = 'y' }]";
    assert_eq!(
        Plan::parse(game).unwrap().odds().unwrap()[0].endings,
        [("x".into(), 0.25), ("y".into(), 0.75)]
    );
    assert_eq!(Plan::warnings(game).unwrap(), [""; 0]);
    assert!(
        Plan::warnings(&format!("{game}\ndata = {{ h = 1 }}")).unwrap()[0]
            .contains("nothing uses the data `h`")
    );
}

#[test]
fn a_control_stops_simulation_and_theory_and_changes_no_result() {
    let plan = Plan::parse("seed = 1\n[[dice_collection]]\ndice = '60d50kh30'\nrolls = 1e4").unwrap();
    let control = Control::with_threads(1);
    control.stop();
    assert!(control.oversee(|| plan.run()).is_err() && control.oversee(|| plan.odds()).is_err());
    let mean = |results: Results| results.trials().next().unwrap().statistic(Measure::MEAN);
    assert_eq!(mean(Control::with_threads(1).oversee(|| plan.run()).unwrap()), mean(plan.run().unwrap()));
}
