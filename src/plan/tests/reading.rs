use super::{plan, read_with};
use crate::document::csv::CsvStyle;
use crate::experiment::{Experiment, Plan};
use crate::keys::Declared;
use crate::kinds::dice::{Dice, Layout};
use crate::language::Expression;
use crate::plan::Overrides;
use crate::plan::top::{KINDS, TOP};
use crate::stream::{Generator, Seed};
use crate::wheel::{Bet, Pocket, Roulette, Wheel};

const CLEAN: &str = r#"title = "Zoë"
seed = 2026
csv = "semicolon"
[[dice_pair]]
sides = 8
steps = [10000]
[[roulette]]
spins = [5]
longest = ["red"]
"#;

fn names(plan: &Plan) -> Vec<&str> {
    plan.runs.iter().map(|run| run.name.as_str()).collect()
}

fn seeds(plan: &Plan) -> Vec<Vec<&str>> {
    plan.runs.iter().map(|run| run.seeds.iter().map(Seed::as_str).collect()).collect()
}

#[test]
fn every_key_arrives_in_the_plan() {
    let plan = plan(
        r#"author = "A. Student"
        theory = false
        plots = false
        csv = "semicolon"
        replicates = 3
        rng = "chacha20"
        [[dice_collection]]
        dice = "2d6!"
        explode_depth = 5
        rolls = [1, 2]
        stars = true
        histogram = false
        [[roulette]]
        wheel = "american"
        target = "00"
        longest = ["high", "red"]
        spins = 1e15
        replicates = 1"#,
    );
    assert_eq!((plan.title.as_str(), plan.author.as_deref()), ("plan", Some("A. Student")));
    assert_eq!((plan.theory, plan.plots, plan.csv), (false, false, CsvStyle::Semicolon));
    let [dice, wheel] = &plan.runs[..] else { panic!("{plan:?}") };
    assert_eq!(
        dice.experiment,
        Dice::new(Expression::parse("2d6!", 5).unwrap(), Layout::Collection { stars: true }).into()
    );
    assert_eq!((dice.histogram, dice.replicates), (false, 3));
    let longest = vec![Bet::High, Bet::Red];
    assert_eq!(
        wheel.experiment,
        Experiment::from(Roulette { wheel: Wheel::American, target: Pocket(37), longest })
    );
    assert_eq!((wheel.generator, wheel.histogram, wheel.replicates), (Generator::ChaCha20, true, 1));
    assert_eq!((&dice.sizes[..], &wheel.sizes[..]), (&[1, 2][..], &[10u64.pow(15)][..]));
}

#[test]
fn the_example_of_every_key_is_valid_wherever_the_key_may_stand() {
    for section in KINDS.iter().map(|kind| &kind.section) {
        let run = |tried: &str| -> String {
            let replaced = section
                .key(if ["parameters", "names"].contains(&tried) { "dice" } else { tried })
                .and_then(|key| key.instead_of);
            let is_given = |key: &&Declared| key.name == tried || key.is_needed && replaced != Some(key.name);
            let lines = section.keys.iter().filter(is_given).map(|key| format!("{}\n", key.example));
            let needed = match (tried, section.name) {
                ("opponent", _) => "state = { who = 1 }",
                ("watch", _) => "state = { point = 0 }",
                ("names", "game") => "parameters = { goal = [1, 2] }\nscore = 'goal'",
                ("names", _) => "dice = ['d6', 'd8']",
                ("parameters", "game") => "score = 'goal'",
                ("parameters", _) => "dice = 'd6 + bonus'",
                _ => "",
            };
            format!("[{}]\n{}{needed}", section.name, lines.collect::<String>())
        };
        let on_top = TOP.keys.iter().map(|key| (key, format!("{}\n{}", key.example, run(""))));
        for (key, text) in section.keys.iter().map(|key| (key, run(key.name))).chain(on_top) {
            assert!(key.example.starts_with(&format!("{} = ", key.name)), "{key:?}");
            assert_eq!(plan(plan(&text).to_toml()), plan(&text));
        }
    }
}

#[test]
fn plans_as_people_type_them_equal_the_clean_one() {
    let sizes = ["10000", "10_000", "1e4", "10000.0", "0x2710", r#""10000""#, r#""10,000""#, r#"["10 000"]"#];
    let others = [
        ("[[roulette]]", "[roulette]"),
        ("[[dice_pair]]", "[[Dice-Pair]]"),
        ("sides = 8", "SIDES = \"8\""),
        ("seed = 2026", "seeds = [\"2026\"]"),
        ("seed = 2026", "seed = +2_026"),
        ("\"semicolon\"", "' Semicolon '"),
        ("[\"red\"]", "\"RED\""),
        ("spins", "target = \" 13\"\nspins"),
        ("spins", "target = 13.0\nspins"),
        ("\n", "\r\n"),
        ("title", "\u{feff}title"),
    ];
    for (clean, typed) in sizes.map(|size| ("[10000]", size)).into_iter().chain(others) {
        assert!(CLEAN.contains(clean));
        assert_eq!(plan(CLEAN.replace(clean, typed)), plan(CLEAN), "{typed}");
    }
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(plan(utf16), plan(CLEAN));
    }
}

#[test]
fn runs_keep_their_order_and_take_the_next_free_name_of_their_kind() {
    let plan = plan(
        "[[roulette]]\nspins = 1\n[[dice_pair]]\nsides = 6\nsteps = 1\n[[Roulette]]\nspins = 1\n\
         [[roulette]]\nspins = 1\n[[roulette]]\nspins = 1\nname = 'Roulette 3'",
    );
    assert_eq!(names(&plan), ["roulette", "dice_pair", "roulette-2", "roulette-4", "Roulette 3"]);
}

#[test]
fn seeds_are_taken_as_typed_and_a_runs_own_win() {
    let text = "seed = 1\n[[roulette]]\nspins = 1\n[[roulette]]\nspins = 1\n\
                seeds = [18446744073709551616, '007', 7, -3, '1,000', 'S1', 's1']";
    assert_eq!(
        seeds(&plan(text)),
        [vec!["1"], vec!["18446744073709551616", "007", "7", "-3", "1,000", "S1", "s1"]]
    );

    let overrides = Overrides { seed: "x".parse().ok(), author: Some("B".into()), ..Overrides::default() };
    let overridden = read_with(format!("author = 'A'\n{text}"), &overrides).unwrap().seeded().unwrap();
    assert_eq!((seeds(&overridden), overridden.author.as_deref()), (vec![vec!["x"]; 2], Some("B")));
}

#[test]
fn only_runs_without_a_seed_get_the_drawn_one() {
    let text = "[[roulette]]\nspins = 1\n[[roulette]]\nspins = 1\nseed = 5";
    assert!(read_with(text, &Overrides::default()).unwrap().seeded().is_none());
    assert_eq!(seeds(&plan(text)), [["drawn"], ["5"]]);
}

#[test]
fn a_size_listed_twice_goes_on_with_its_replicates() {
    let plan = plan("[roulette]\nspins = [5, 9, 5]\nreplicates = 2");
    let trials: Vec<(u64, u64)> = plan.trials().map(|trial| (trial.size, trial.replicate)).collect();
    assert_eq!(trials, [(5, 1), (5, 2), (9, 1), (9, 2), (5, 3), (5, 4)]);
}

#[test]
fn a_sweeps_runs_are_named_by_their_notation_even_where_sweeps_share_one() {
    let plan = plan(
        "[[dice_collection]]\nrolls = 1\ndice = ['3D6', '4d6 dl1', 'd6-2', '-d6-2']\n\
         [[dice_collection]]\nrolls = 1\ndice = ['3d6', '4df']\nname = 'second'\n\
         [[dice_collection]]\nrolls = 1\ndice = ['3d6']",
    );
    assert_eq!(names(&plan), ["3d6", "4d6dl1", "d6-2", "-d6-2", "3d6 (second)", "4dF", "dice_collection-2"]);
    assert_ne!(plan.runs[2].file_stem, plan.runs[3].file_stem);
    let sweeps: Vec<_> = plan.sweeps.iter().map(|sweep| (sweep.name.as_str(), sweep.runs.clone())).collect();
    assert_eq!(sweeps, [("dice_collection", 0..4), ("second", 4..6)]);
}

#[test]
fn lists_of_parameters_make_a_run_for_each_combination_that_a_text_uses() {
    let plan = plan(
        "[[dice_collection]]\nname = 'attack'\nrolls = 1\ndice = 'd20 + bonus >= armour'\n\
         parameters = { armour = 15, bonus = [3, -5] }\n\
         [[dice_collection]]\nrolls = 1\ndice = ['(n)d(s)', 'd6  +  s', 'd4']\nparameters = { n = [1, 2], s = [4, 6] }",
    );
    let swept = ["(n)d(s) (n=1, s=4)", "(n)d(s) (n=1, s=6)", "(n)d(s) (n=2, s=4)", "(n)d(s) (n=2, s=6)"];
    let others = ["d6 + s (s=4)", "d6 + s (s=6)", "d4"];
    assert_eq!(names(&plan), [&["attack (bonus=3)", "attack (bonus=-5)"][..], &swept, &others].concat());
    assert_eq!(plan.runs[0].file_stem, "attack-bonus-eq-3");
    assert_eq!(plan.runs[4].experiment.sides(), [4, 4]);
    assert_eq!(plan.sweeps.iter().map(|sweep| sweep.runs.clone()).collect::<Vec<_>>(), [0..2, 2..9]);
    assert_eq!(super::plan(plan.to_toml()), plan);
}

#[test]
fn plans_at_each_limit_are_accepted() {
    assert_eq!(plan("[roulette]\nspins = [1, 2]\nreplicates = 100_000").trials().count(), 200_000);
    assert_eq!(plan("[dice_collection]\nsides = 1_000_000\nrolls = 1\nreplicates = 20").trials().count(), 20);
    let run = "\n[roulette]\nspins = 1";
    assert_eq!(plan("#".repeat(crate::plan::MAX_BYTES - run.len()) + run).runs.len(), 1);
}
