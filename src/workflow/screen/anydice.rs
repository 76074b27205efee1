//! Turns AnyDice's `output` lines into texts to compare.

use crate::language::{Context, Expression};

/// Each of these is mended by itself, and no line has more.
const MOST_IDIOMS: usize = 20;

/// None if it has more than those and comments, or if one could mean something else here.
pub(crate) fn texts(program: &str) -> Option<Vec<String>> {
    let code = String::from_iter(program.split('\\').step_by(2));
    // Outside of names, each `output` starts a line.
    let parts = code.split('"').zip([true, false].into_iter().cycle());
    let parts = parts
        .map(|(part, is_code)| if is_code { part.replace("output", "\noutput") } else { part.to_owned() });
    let code = Vec::from_iter(parts).join("\"");
    let lines = code.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(text).collect::<Option<Vec<_>>>().filter(|texts| !texts.is_empty())
}

fn text(line: &str) -> Option<String> {
    let rest = line.strip_prefix("output").filter(|rest| rest.starts_with([' ', '\t', '[']))?;
    let (dice, name) = rest.split_once("named").unwrap_or((rest, ""));
    let mut dice = with_spaced_comparisons(dice);
    for _ in 0..MOST_IDIOMS {
        let Err(remark) = Expression::read(&dice, &Context::default()) else { break };
        // Any other offer is a guess, and is left to whoever pasted it.
        let [offer] = &remark.offers[..] else { break };
        if !dice[offer.span.clone()].contains(['[', '@']) {
            break;
        }
        dice = offer.applied(&dice);
    }
    // AnyDice divides in whole numbers, towards 0.
    let is_whole = || {
        Expression::read(&dice, &Context::default()).is_ok_and(|read| read.outcome_type().denominator() == 1)
    };
    if dice.contains('/') && (dice.contains('-') || !is_whole() || dice.contains(['<', '>', '='])) {
        return None;
    }
    Some(match name.trim().trim_matches('"') {
        "" => dice,
        name => format!("# {name}\n{dice}"),
    })
}

/// AnyDice always compares the total, where `8d10>=7` would count dice.
fn with_spaced_comparisons(dice: &str) -> String {
    let (marks, is_sign) = (Vec::from_iter(dice.chars()), |mark: &char| "<>=!".contains(*mark));
    let parts = marks.chunk_by(|a, b| is_sign(a) == is_sign(b)).map(String::from_iter);
    Vec::from_iter(parts.map(|part| part.trim().to_owned())).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_become_named_texts_that_mean_what_they_did() {
        let program = "\\ stats \\\noutput [highest 3 of 4d6] named \"best three\"\r\n\noutput 8d10>=7\n";
        assert_eq!(texts(program).unwrap(), ["# best three\nhighest(4d6, 3)", "8d10 >= 7"]);
        assert_eq!(
            texts("output 3d6 named \"an output\" output 8d6/2").unwrap(),
            ["# an output\n3d6", "8d6/2"]
        );
        assert_eq!([texts("output (d6-4)/2"), texts("output 1/2 + d6")], [None, None]);
        assert_eq!(texts("X: 3d6\noutput X"), None);
        assert_eq!(texts("outputs = 3d6; outputs"), None);
    }
}
