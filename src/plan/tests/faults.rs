use insta::assert_snapshot;

use super::{refusal, warnings};
use crate::phrases::shortened;
use crate::plan::MAX_BYTES;

/// The message and help for each line, which as the only mistake in `run` must give one fault, on that line.
#[track_caller]
fn advice(run: &str, lines: &[&str]) -> String {
    let advise = |line: &&str| {
        let key = line.split([' ', ':', '\u{a0}']).next().unwrap();
        let others: Vec<&str> = run.lines().filter(|other| !other.starts_with(&format!("{key} "))).collect();
        let shown = refusal(format!("{}\n{line}\n", others.join("\n")));
        assert!(shown.contains(&format!("plan.toml:{}:", others.len() + 1)), "{shown}");
        assert_eq!(shown.matches("error:").count(), 1, "{shown}");
        let words = shown
            .lines()
            .map(str::trim)
            .filter(|line| line.starts_with("error") || line.starts_with("= help"));
        format!("{}\n    {}\n", shortened(line).replace('\r', "\\r"), Vec::from_iter(words).join("\n    "))
    };
    lines.iter().map(advise).collect()
}

const WHEEL: &str = "[[roulette]]\nspins = 10";
const DICE: &str = "[[dice_collection]]\nrolls = 10\nsides = 6";
const NO_DICE: &str = "[[dice_collection]]\nrolls = 10";
const GAME: &str =
    "[[game]]\nplays = 10\nstate = { n = 0 }\nroll = 'a = d6'\nrules = [{ when = 'a = 6', end = 'six' }]";

#[test]
fn a_fault_shows_its_place_marks_the_value_and_says_what_is_allowed() {
    assert_snapshot!(refusal("[[roulette]]\r\nspins = [10, -5]\r\n"));
}

#[test]
fn an_error_in_an_expression_marks_its_character_however_the_string_is_typed() {
    let strings = [
        r#"['d6', "2d6 + bad"]"#,
        r#""2d\u0036 \u00d7\t\x32 + bad""#,
        "'''\na = d6;\n  a + bad\n'''",
        "\"\"\"\r\na = d6;\r\na + \\\r\n   bad\"\"\"",
    ];
    assert_snapshot!(strings.map(|dice| refusal(format!("{NO_DICE}\ndice = {dice}"))).join("\n"));
}

#[test]
fn common_slips_get_the_right_spelling() {
    let wheel = advice(
        WHEEL,
        &[
            "spins = 1,000,000",
            "spins = 1.000.000",
            "spins = 10 000 # ten thousand",
            "spins = [10,000]",
            "spins = [50, 1,000, 10,000]",
            "spins = [50 600]",
            "spins = 50,600",
            "spins = '50, 600'",
            "spins = 100;",
            "wheel = \"american\";",
            "seeds = 1..10",
            "seeds = [1 2 3]",
            "longest = \"red, black\"",
            "longest = red black",
            "spins = 10^10",
            "spin = 10^10",
            "spins = [10^4, 10**6]",
            "spins = \"10^10\"",
            "spins = 10.000",
            "spins = [\n  1,000, # small\n  10,000,\n]",
            "spins = 1 million",
            "spins = 1\rseed = 2",
            "spins =",
            "seed\u{a0}= 4",
            "spins: 100",
            "seed = 007",
            "seeds = [1, s2]",
            "target = 00",
            "name = “Zoë’s run”",
            "name = ‘mine’",
            "name = my first run",
            "name = \"unclosed",
            "name = 4",
            "wheel = american",
            "longest = red, black",
            "histogram = False",
        ],
    );
    let sides = advice(DICE, &["sides = 4 4 4 6", "sides = 4,6", "sides = \"4 4 4 6\"", "sides = '4d6'"]);
    let dice = advice(NO_DICE, &["dice = 4d6kh3", "dice = [4,4,6]", "dice = d20+5 >= 15"]);
    let game =
        advice(GAME, &["roll = a = d6", "state = { n: 0 }", "state = { n = 0", "state = n", "score = n + 1"]);
    assert_snapshot!([wheel, sides, dice, game, advice("[roulette]\nspins = 1", &["[roulette]"])].concat());
}

#[test]
fn taking_what_is_offered_mends_a_plan() {
    let runs = [
        "[[dice_pair]]\nside = 6\nsteps = 5 // few",
        "[[dice_collection]]\ndice = 2d6 // two\nrolls = [5\n  6]",
        "[[dice_collection]]\ndice = 'd6>3&&d6>3 | d4 x 2 = 4'\nrolls = 5",
        "[[dice_par]]\nsides = 6\nsteps = 10,000",
        "[[roulette]]\nspins = '5, 60'\nwheel = 'amercan'",
        "[[dice_collection]]\nrolls = 5\ndice = \"d{H,T}\"",
        "[[game]]\nplays = 5\nroll = 'a = 4d6d1'\nrules = [\n  { when = 'a = 9' end = 'x' } # one\n  { end = 'y' },\n]",
    ];
    for run in runs {
        let mut text = run.to_owned();
        for _ in 0..4 {
            let Err(faults) = super::read_with(&text, &Default::default()) else { break };
            let offer = faults.shown.iter().find_map(|fault| fault.offers.first());
            let (span, replacement) = offer.unwrap_or_else(|| panic!("{faults}"));
            text.replace_range(span.clone(), replacement);
        }
        assert_ne!(text, run);
        super::plan(text);
    }
    assert!(refusal("[[dice_pair]]\nsides =\nsteps = 5").contains("for example, `sides = 6`"));
    assert!(refusal("seed = 1\nseed = 2\n[[roulette]]\nspins = 5").contains("this key is given twice"));
}

#[test]
fn unknown_words_suggest_the_nearest_known_one() {
    assert_snapshot!(
        [
            advice("[[roulette]]", &["spinz = 10", "rolls = 10"]),
            advice("[[dice_collection]]\nsides = 6", &["roll = 10"]),
            advice(
                WHEEL,
                &[
                    "zzz = 1",
                    "title = 'x'",
                    "stars = true",
                    "wheel = 'amercan'",
                    "[[rulette]]",
                    "[parameters]"
                ]
            ),
            advice("seed = 1", &["[dice]"]),
        ]
        .concat()
    );
}

#[test]
fn values_that_are_not_allowed_are_never_clamped_or_ignored() {
    let wheel = advice(
        WHEEL,
        &[
            "spins = 0",
            "spins = 1e16",
            "spins = 2.5",
            "spins = inf",
            "spins = []",
            "spins = [[1]]",
            "Spins = 5",
            "target = 37",
            "target = '00'",
            "longest = ['red', 'Red']",
            "seed = 1.5",
            "seed = 2026-01-01",
            "seed = ''",
            "seed = ' 1'",
            "seed = \"a\\tb\"",
            "seeds = [1, '1']",
            "replicates = 0",
            "rng = 8",
            "name = ' '",
            "histogram = 'no'",
        ],
    );
    let dice = advice(
        DICE,
        &[
            "sides = [4, -6]",
            "sides = 1_000_001",
            &format!("sides = {:?}", [2; 10_001]),
            "sides = [1e6, 1e6, 3]",
            "dice = 'd6'",
            "explode_depth = 10000",
        ],
    );
    let parameters = advice(
        "[dice_collection]\nrolls = 1\ndice = 'd6 + a + b'",
        &[
            "parameters = 3",
            "parameters = { a = '5..1', b = 1 }",
            "parameters = { a = -1e16, b = 1 }",
            "parameters = { a = [], b = 1 }",
            "parameters = { a = [1, 1], b = 1 }",
            "parameters = { a = 1, A = 2, b = 1 }",
            "parameters = { d6 = 1 }",
        ],
    );
    let others = [
        advice(NO_DICE, &["dice = ['3d6', '3D 6']"]),
        advice("seed = 1", &["dice_pair = []", "dice_pair = { steps = 1 }"]),
        refusal("seed = 1\nseeds = [2]"),
    ];
    assert_snapshot!([wheel, dice, parameters, others.concat()].concat());
}

#[test]
fn a_games_faults_point_into_its_rules() {
    let inline = advice(
        GAME,
        &[
            "rules = [{ wen = 'a = 6', end = 'six' }]",
            "rules = ['a = 6']",
            "rules = [{ when = true, end = 'six' }]",
            "max_turns = 0",
        ],
    );
    let tables = refusal(
        "[[game]]\nplays = 1\nroll = 'a = d6'\nstate = { total = 0 }\n\
         [[game.rules]]\nset = { totl = 1 }\n\
         [[game.rules]]\nwhen = 'a + d4 > 3'\nend = 'done'\n[game.rules.set]\ntotal = 'total + b'",
    );
    assert_snapshot!(inline + &tables);
}

#[test]
fn what_is_probably_not_meant_gets_a_warning_at_its_place() {
    assert_snapshot!(warnings(
        "[[dice_collection]]\nrolls = 1\ndice = ['2d6>=7', 'd6 + a']\nparameters = { a = [1, 2], b = 1 }\n\
         [[game]]\nplays = 1\nroll = 'a = d6'\nrules = [{ when = 'a = n', end = 'never' }, { end = 'once' }]\nparameters = { n = 7 }"
    ));
}

#[test]
fn names_whose_files_would_collide_are_both_shown() {
    assert_snapshot!(refusal("[[roulette]]\nspins = 1\nname = 'A/b'\n[[roulette]]\nspins = 1\nname = 'a:B'"));
}

/// The line and column of each fault.
fn places(plan: &str) -> Vec<String> {
    refusal(plan)
        .lines()
        .filter_map(|line| line.trim_start().strip_prefix("--> plan.toml:"))
        .map(str::to_owned)
        .collect()
}

#[test]
fn all_faults_are_shown_together_in_order_whatever_their_kinds() {
    let plan =
        "titel = 'x'\n[[roulette]]\nspins = 1,000\ntarget = 40\n[[dice_pair]]\nsides = 0\nsteps = [0, 2.5]";
    assert_eq!(places(plan), ["1:1", "3:9", "4:10", "6:9", "7:10", "7:13"]);
}

#[test]
fn a_broken_line_neither_hides_the_faults_below_it_nor_blames_good_lines() {
    assert_eq!(places("stray words\n[[roulette]]\nspins = [\n1,\n2]\ntarget = 40"), ["1:7", "6:10"]);
    assert_eq!(places("[[roulette]]\nspins = [1, 2\nseed = 3\n[[roulette]]\nspins = 0"), ["2:9", "5:9"]);
    assert_eq!(places("seed = 1\n[[roulette]\nspins = 1\nseed = 2\nname = x"), ["2:1", "5:8"]);
    assert_eq!(places("[roulette]\nspins = 1\nspins = 2\ntarget = 40"), ["3:1", "4:10"]);
    let game = "[[game]]\nplays = 1,000\nroll = '''\na = d6;\nb = [d4,\nd4]'''\nstate = {\nn = 0,\n}\n\
                rules = [\n{ end = ']' }, # [\n]\nseed = ''";
    assert_eq!(places(game), ["2:9", "13:8"]);
}

#[test]
fn bytes_that_are_not_text_are_refused_at_their_line() {
    let latin1 = refusal(b"seed = 1\nauthor = 'Zo\xeb'");
    assert!(latin1.contains("as UTF-8") && latin1.contains("plan.toml:2:13"), "{latin1}");
    assert!(refusal(b"s\0e\0e\0d\0").contains("as UTF-8"));
}

#[test]
fn a_plan_cannot_command_the_terminal() {
    let shown = refusal("\"\\u001b[2J\" = 1\nname = '\u{9b}2J\u{1b}[2J'\n");
    assert!(!shown.contains(['\u{1b}', '\u{9b}']), "{shown:?}");
}

#[test]
fn each_limit_of_a_whole_plan_is_named() {
    assert!(refusal("#".repeat(MAX_BYTES + 1)).contains("4 MiB"));
    assert!(refusal("[roulette]\nspins = [1, 2, 3]\nreplicates = 66_667").contains("200,000 trials"));
    let rows = "[dice_collection]\nsides = 1_000_000\nrolls = 1\nreplicates = 21\nhistogram = false";
    assert!(refusal(rows).contains("20,000,000 histogram rows"));
    let far_apart: Vec<String> = (0..200).map(|place| format!("d1000+{}", place * 1000)).collect();
    assert!(refusal(format!("[dice_collection]\nrolls = 1\ndice = {far_apart:?}")).contains("comparison"));
    let long = format!(
        "[dice_collection]\nrolls = 1\nreplicates = 100_000\ndice = 'd{{{}1}}'",
        "1,2,".repeat(9_000)
    );
    assert!(refusal(long).contains("2,000,000,000 bytes of repeated text"));
    let named =
        format!("[dice_collection]\nsides = 1e6\nrolls = 1\nreplicates = 20\nname = '{}'", "n".repeat(300));
    assert!(refusal(named).contains("bytes of repeated text"));
    let values = Vec::from_iter(0..1000);
    let swept = format!(
        "{NO_DICE}\ndice = 'd6+a+b+c'\nparameters = {{ a = {values:?}, b = {values:?}, c = {values:?} }}"
    );
    assert!(refusal(swept).contains("1,000 runs from lists of parameters"));
    let grows = format!("[roulette]\nspins = [{}]", "1e15,".repeat(190_000));
    assert!(refusal(grows).contains("when written out as plan.toml"));
}

#[test]
fn a_flood_of_faults_is_cut_short_and_so_is_its_long_line() {
    let shown = refusal(format!("[roulette]\nspins = [{}{}]", "1,".repeat(500), "0,".repeat(50_000)));
    assert!(shown.ends_with("plan.toml has more faults than these 100"));
    assert!(shown.contains("plan.toml:2:1208") && shown.lines().all(|line| line.len() < 200), "{shown}");
}
