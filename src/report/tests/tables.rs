use super::*;

#[test]
fn markdown_has_human_headings_and_rounded_figures() {
    let text = file(&simulate("[roulette]\nspins = 10_000"), "tables.md");
    assert_holds(&text, "| Statistic | Measured | Theory | Standard error | 95% range |\n| :-- | --: |");
    assert_holds(&text, " | 12.16 | 1.8 | 10 to 16 |\n");
}

#[test]
fn users_text_is_escaped_wherever_it_is_shown() {
    let name = "'<b>|_%'";
    let top = format!("title = {name}\nauthor = {name}\nseeds = [{name}, 1]\n");
    let runs =
        format!("[roulette]\nname = {name}\nspins = 9\n[dice_collection]\ndice = ['d2<2', 'd2']\nrolls = 1");
    let results = simulate(&(top + &runs));
    let (markdown, latex) = (file(&results, "tables.md"), file(&results, "tables.tex"));
    assert_holds(&markdown, r"# &lt;b&gt;\|\_%");
    assert_holds(&latex, r"\section*{\textless{}b\textgreater{}\textbar{}\_\%}");
    assert_lacks(&markdown, "<");
    assert_lacks(&latex, "<");
}

#[test]
fn a_sweep_is_compared_after_its_last_run() {
    let plan = "[dice_collection]\ndice = ['3d6', '4d6kh3']\nrolls = 1\n[roulette]\nspins = 1";
    let text = report(&simulate(plan));
    let (before, after) = text.split_once("exact theory side by side").unwrap();
    assert_holds(before, "4d6kh3, seed 2026");
    assert_says(
        after,
        "Mean 10.50 12.24 Standard deviation 2.96 2.85 At least 3 100% 100% At least 4 99.54% 99.92%",
    );
    assert_holds(after, "roulette, seed 2026");
}

#[test]
fn a_long_comparison_picks_totals_whose_chances_differ_and_says_so() {
    let text = file(&simulate("[dice_collection]\ndice = ['200d6', '201d6']\nrolls = 1"), "tables.md");
    let rows: Vec<&str> = text.lines().filter(|line| line.starts_with("| At least")).collect();
    assert!((30..=60).contains(&rows.len()));
    assert!(rows.iter().all(|row| !row.contains("e-")));
    assert_says(&text, &format!("shows {} of the 1,007 totals", rows.len()));
}

#[test]
fn a_table_too_wide_for_a_page_goes_on_in_parts_that_lose_no_column() {
    let sizes: Vec<u64> = (11..31).collect();
    let text = file(&simulate(&format!("[roulette]\nspins = {sizes:?}")), "tables.tex");
    assert_eq!(text.matches("side by side (continued)").count(), 2);
    assert!(sizes.iter().all(|size| text.contains(&format!("& {size} spins"))));
}
