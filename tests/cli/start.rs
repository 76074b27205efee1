//! `init`, `check`, `schema` and `completions`.

use crate::support::{Sandbox, files_in, repository};

#[test]
fn init_writes_the_shipped_plans_and_they_have_no_faults() {
    let sandbox = Sandbox::new();
    sandbox.croupier(&["init"]).succeeds().says("croupier run");
    assert_eq!(sandbox.files("experiments"), files_in(&repository("experiments")));
    sandbox.croupier(&["check"]).succeeds().prints("No faults in 16 plans");
}

#[test]
fn init_puts_the_seed_and_the_author_in_every_plan_as_text() {
    let sandbox = Sandbox::new();
    sandbox.croupier(&["init", "a/b", "--seed", "007", "--author", r#"Zoë "Z" \ O'Neil"#]).succeeds();
    let plans = sandbox.files("a/b/experiments");
    assert_eq!(plans.len(), 16);
    for plan in plans.values() {
        let plan: toml::Table = plan.parse().unwrap();
        assert_eq!(
            (plan["seed"].as_str(), plan["author"].as_str()),
            (Some("007"), Some(r#"Zoë "Z" \ O'Neil"#))
        );
    }
}

#[test]
fn running_the_folder_that_init_was_given_points_to_its_plans() {
    let sandbox = Sandbox::new();
    sandbox.croupier(&["init", "h"]).succeeds();
    sandbox.croupier(&["run", "h"]).exits(2).says(&format!("try h{}experiments", std::path::MAIN_SEPARATOR));
}

#[test]
fn init_overwrites_nothing() {
    let sandbox = Sandbox::with_plan("roulette", "mine");
    sandbox.croupier(&["init"]).succeeds().says("roulette.toml as it is");
    assert_eq!(sandbox.read("experiments/roulette.toml"), "mine");
    assert_eq!(sandbox.files("experiments").len(), 16);

    sandbox.write("file", "");
    sandbox.croupier(&["init", "file"]).exits(1).says("can't write");
}

#[test]
fn check_counts_trials_and_draws_past_64_bits_and_writes_nothing() {
    let plan = "[[dice_collection]]\ndice = '250d6!'\nrolls = [1e15, 1]\nreplicates = 100\n\
                [[roulette]]\nspins = 7\nseeds = [1, 2]";
    let sandbox = Sandbox::with_plan("big", plan);
    let checked = sandbox.croupier(&["check"]).succeeds().prints("a seed will be drawn").prints("250d6!");
    checked.prints("1 plan: 2 runs, 202 trials, 100,000,000,000,000,100,014 draws").prints("takes about");
    assert!(!sandbox.path("output").exists());
}

#[test]
fn check_shows_the_faults_of_all_plans_together() {
    let sandbox = Sandbox::with_plan("a", "[[roulette]]\nspins = 1,000");
    sandbox.write("experiments/b.toml", "[[dice_pair]]\nsides = 0\nsteps = 1");
    let checked = sandbox.croupier(&["check"]).exits(2).says("a.toml:2:9").says("b.toml:2:9");
    assert_eq!(checked.stdout, "");
}

#[test]
fn the_schema_describes_every_key_of_the_shipped_plans() {
    let schema: serde_json::Value =
        serde_json::from_str(&Sandbox::new().croupier(&["schema"]).succeeds().stdout).unwrap();
    let describes =
        |table: &serde_json::Value, key: &str| table["properties"][key]["description"].is_string();
    for (name, plan) in files_in(&repository("experiments")) {
        for (key, value) in plan.parse::<toml::Table>().unwrap() {
            match value.as_array() {
                None => assert!(describes(&schema, &key), "{name}: {key}"),
                Some(runs) => {
                    let mut keys = runs.iter().flat_map(|run| run.as_table().unwrap().keys());
                    assert!(
                        keys.all(|own| describes(&schema["properties"][&key]["items"], own)),
                        "{name}: {key}"
                    );
                }
            }
        }
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        sandbox.croupier(&["completions", shell]).succeeds().prints("judge").prints("explode-depth");
    }
    sandbox.croupier(&["completions", "dos"]).exits(2).says("bash");
}
