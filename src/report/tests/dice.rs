use std::iter::repeat_n;

use super::*;
use crate::language::Expression;

fn totals(lowest: i64, counts: &[usize]) -> impl Iterator<Item = i64> {
    (lowest..).zip(counts).flat_map(|(total, &count)| repeat_n(total, count))
}

#[test]
fn the_24_step_example_comes_out_character_for_character() {
    let plan = "author = 'Zoë Example'\n[dice_pair]\nsides = 6\nsteps = 24";
    let expected = "
Results of a 24-step simulation with two 6-sided dice:
Sum of 2: ==== (4%)
Sum of 3: ============= (13%)
Sum of 4: (0%)
Sum of 5: ======== (8%)
Sum of 6: ============= (13%)
Sum of 7: ===================== (21%)
Sum of 8: ============= (13%)
Sum of 9: ================= (17%)
Sum of 10: ======== (8%)
Sum of 11: ==== (4%)
Sum of 12: (0%)

Programmed by Zoë Example.
End of Processing.
";
    assert_holds(&report(&chosen(plan, totals(2, &[1, 3, 0, 2, 3, 5, 3, 4, 2, 1, 0]))), expected);
}

#[test]
fn a_collection_shows_its_totals_and_then_its_last_roll() {
    let text = report(&simulate("[dice_collection]\nsides = [4, 4, 4, 6]\nrolls = [1, 100_000]"));
    assert_holds(
        &text,
        ".\n\nDice Collection: d4=1 d4=1 d4=1 d6=2\nMin=4 Max=18 Current=5\n\n4: 260\n5: 1014\n",
    );
    assert_holds(&text, "\n18: 261\nDice Collection: d4=4 d4=3 d4=4 d6=6\nMin=4 Max=18 Current=17\n");
}

#[test]
fn stars_stand_for_one_percent_each_beside_aligned_counts() {
    let text = report(&simulate("[dice_collection]\nsides = [4, 4, 4, 6]\nrolls = 100_000\nstars = true"));
    assert_holds(&text, "\n 4:  260\n 5: 1014 *\n 6: 2544 ***\n");
    assert_holds(&text, "\n11:14467 **************\n");
}

#[test]
fn a_negative_total_can_be_the_widest() {
    let results = chosen("[dice_collection]\ndice = 'dF'\nrolls = 200\nstars = true", totals(-1, &[1, 199]));
    assert_holds(&report(&results), &format!("\n-1:  1 *\n 0:199 {}\n 1:  0\n", "*".repeat(100)));
}

#[test]
fn a_run_of_two_dice_in_every_format() {
    let results = simulate("author = 'Zoë'\n[dice_pair]\nsides = 3\nsteps = [12, 600]");
    for name in ["report.txt", "tables.md", "tables.tex"] {
        assert_snapshot!(format!("two_dice_{name}"), file(&results, name));
    }
}

#[test]
fn a_loaded_die_is_marked_and_called_unusual() {
    assert_snapshot!(report(&chosen("[dice_collection]\nsides = 6\nrolls = 60", [6; 60])));
}

#[test]
fn a_single_roll_has_no_statistics() {
    let results = simulate("[dice_collection]\nsides = [4, 4, 4, 6]\nrolls = 1");
    assert_snapshot!(report(&results) + &file(&results, "tables.md"));
}

#[test]
fn a_fit_that_is_too_good_is_pointed_out_unless_the_trial_is_so_small_that_it_is_common() {
    let even = |sides: i64, each| {
        let plan = format!("[dice_collection]\nsides = {sides}\nrolls = 1");
        report(&recorded(&plan, (1..=sides).flat_map(|face| repeat_n(face, each))))
    };
    assert_says(&even(6, 100), "too good a fit");
    assert_says(&even(2, 10), "no wonder in so small a trial");
}

#[test]
fn many_totals_share_rows_in_the_table_of_counts_and_lose_no_roll() {
    let text = file(&simulate("[dice_collection]\ndice = '100d20'\nrolls = 900"), "tables.md");
    let is_gathered = |label: &str| label.contains(" to ") || label.contains(" or ");
    let rows = text.lines().filter(|line| line.split(" | ").next().is_some_and(is_gathered));
    let counts: Vec<u64> = rows.filter_map(|row| row.split(" | ").nth(1)?.parse().ok()).collect();
    assert!(counts.len() <= 42 && counts.iter().sum::<u64>() == 900, "{text}");
}

#[test]
fn past_ten_replicates_only_each_seeds_first_is_shown_and_the_report_says_so() {
    let with = |replicates| {
        report(&simulate(&format!(
            "seeds = [1, 2]\nreplicates = {replicates}\n[dice_pair]\nsides = 2\nsteps = 9"
        )))
    };
    assert_eq!(with(10).matches("Results of a 9-step").count(), 20);
    assert_holds(&with(10), "9 steps, seed 2, replicate 10\n");
    assert_eq!(with(11).matches("Results of a 9-step").count(), 2);
    assert_says(&with(11), "Only the first of the 11 replicates");
    assert_says(&with(11), "summary of 22 trials of 9 steps");
    let repeated = report(&simulate("replicates = 11\n[dice_pair]\nsides = 2\nsteps = [9, 9]"));
    assert_says(&repeated, "first of each 11 replicates is shown, once for each time that a size is listed");
}

#[test]
fn a_shown_roll_marks_its_dropped_exploded_and_successful_dice() {
    let shown = |notation, draws: &[u32]| {
        let (dice, mut bytes) = (Expression::parse(notation, 1).unwrap(), Vec::new());
        crate::kinds::dice::text::write_collection(&dice, &dice.roll(draws).unwrap(), &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    };
    assert_eq!(
        shown("3d6!kh2-d4+1", &[5, 1, 0, 3, 2, 5, 3]),
        "Dice Collection: d6=6+2(exploded) d6=1(dropped) d6=3 -d4=4 +1\nMin=-1 Max=24 Current=8\n"
    );
    assert_eq!(shown("2d10>=7", &[6, 5]), "Dice Collection: d10=7(success) d10=6\nMin=0 Max=2 Current=1\n");
}

#[test]
fn an_expression_is_said_in_words() {
    let said = |notation| Expression::parse(notation, 1).unwrap().in_words();
    assert_eq!(said("4d6dl1"), "4d6kh3 is the sum of the highest 3 of 4 dice with 6 sides.");
    assert_eq!(said("2d20kl-2"), "2d20kl1-2 is the lowest of 2 dice with 20 sides, minus 2.");
    assert_eq!(said("8d10>=7"), "8d10>=7 is the number of successes (7 or more) from 8 dice with 10 sides.");
    assert_eq!(said("d4-dF"), "d4-dF is 1 die with 4 sides, minus 1 die with the faces -1, 0 and 1.");
    assert_says(&said("2d6!"), "rolled again and added, at most once (explode depth 1).");
}

#[test]
fn recorded_rolls_have_no_seed_and_no_last_roll_and_are_never_proven_fair() {
    assert_snapshot!(report(&recorded("[dice_collection]\nsides = 2\nrolls = 1", totals(1, &[47, 53]))));
    let one_roll = report(&recorded("[dice_collection]\nsides = 2\nrolls = 1", [2]));
    assert_holds(&one_roll, "\n1: 0\n2: 1\n");
    assert_says(&one_roll, "too few to judge");
}

#[test]
fn dice_past_the_budget_say_so_and_list_the_totals_seen() {
    let text = report(&simulate("[dice_collection]\ndice = '1000d2000kh999'\nrolls = 3"));
    assert_says(&text, "past croupier's budget");
    assert_eq!(text.matches(" 1  33.33%\n").count(), 3);
}

#[test]
fn recorded_rolls_past_the_budget_keep_their_measured_statistics() {
    let text = report(&recorded("[dice_collection]\ndice = '1000d2000kh999'\nrolls = 1", [1000, 1001, 1005]));
    assert_snapshot!(text);
}

#[test]
fn recorded_rolls_that_are_pooled_beyond_thin_tails_are_too_few_for_each_outcome() {
    let judged = |dice: &str, outcomes: &[i64], rolls| {
        let plan = format!("[dice_collection]\ndice = '{dice}'\nrolls = 1");
        report(&recorded(&plan, outcomes.iter().copied().cycle().take(rolls)))
    };
    let pooled = "too few to judge each face; about 30 rolls would do. They were pooled into 2 groups, whose";
    assert_says(&judged("d6", &[1, 6], 14), pooled);
    assert_says(&judged("d6", &[1, 6], 29), "about 30 rolls would do");
    assert_says(&judged("d6", &[1, 6], 30), "The fit of the counts: a poor fit");
    assert_says(&judged("2d6", &[7], 89), "each total; about 90 rolls would do");
    assert_lacks(&judged("2d6", &[7], 90), "would do");
    assert_says(&judged("d100=1", &[0], 20), "about 500 rolls would do");
    assert_lacks(&judged("d1", &[1], 2), "would do");
}
