//! What the reports tell a reader to do.

use std::process::Command;

use crate::support::{BINARY, Finished, Sandbox};

#[test]
#[cfg_attr(not(unix), ignore = "needs a POSIX shell")]
fn the_reports_trace_command_shows_the_record_run_whatever_the_name_and_seed() {
    let plan = r#"
        [roulette]
        name = "-Zoë's \"$(exit 3)\"; `a` \\ * !"
        seeds = ["--x y'", -7]
        spins = 5000
        replicates = 2
        longest = "even"
    "#;
    let sandbox = Sandbox::with_plan("a", plan);
    let report = sandbox.croupier(&["run"]).succeeds().stdout;
    let lengths: Vec<_> = report
        .split("run of evens was ")
        .skip(1)
        .map(|rest| rest.split([' ', '*']).next().unwrap())
        .collect();
    let commands: Vec<_> = report.lines().filter_map(|line| line.strip_prefix("   croupier ")).collect();
    assert_eq!((commands.len(), lengths.len()), (4, 4));

    for (command, length) in commands.into_iter().zip(lengths) {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("\"$0\" {command}"), BINARY]).current_dir(sandbox.path("output/a"));
        let spins = Finished::from(shell.output().unwrap()).succeeds().stdout;
        let pockets: Vec<u8> =
            spins.lines().skip(1).map(|row| row.split(',').nth(1).unwrap().parse().unwrap()).collect();
        assert_eq!(pockets.len().to_string(), length);
        assert!(pockets.iter().all(|&pocket| pocket > 0 && pocket % 2 == 0), "{spins}");
    }
}

#[test]
fn without_theory_no_report_or_plot_speaks_of_it() {
    let plan = "seed = 1\ntheory = false\n[[roulette]]\nspins = [100, 1000]\n\
                [[dice_collection]]\ndice = ['d20 >= n', 'n + 2d6']\nparameters = { n = '1..3' }\nrolls = 100\n\
                [[game]]\nplays = 100\nroll = 'a = d6'\nrules = [{ when = 'a = 1', end = 'x' }, { when = 'a = 2', end = 'y' }]";
    let sandbox = Sandbox::with_plan("a", plan);
    sandbox.croupier(&["run"]).succeeds();
    for (name, text) in
        sandbox.files("output/a").iter().filter(|(name, _)| !name.ends_with(".csv") && name != &"plan.toml")
    {
        let shown = text.rsplit("</style>").next().unwrap().to_lowercase();
        assert!(
            ["theory", "expected", "95% range"].iter().all(|word| !shown.contains(word)),
            "{name}: {shown}"
        );
    }
}
