//! The Python module, within a running interpreter.

use std::path::Path;

use crate::peers::{python_has, python_prints};
use crate::{print_heading, print_row};

pub fn print(python: &Path) {
    if !python_has(python, "croupier._core") {
        return println!("The Python module is left out: {} can't import it.", python.display());
    }
    let [ours, theirs, odds] = python_prints::<[f64; 3]>(python, "croupier", &[]);
    let shown = |seconds: f64| format!("{:.2}", 1e3 * seconds);
    print_heading(&["In Python", "croupier, ms", "NumPy, ms", "Times as fast"].map(String::from));
    let rolls = "A million `4d6kh3` as a DataFrame, on one thread".to_owned();
    print_row(&[rolls, shown(ours), shown(theirs), format!("{:.1}", theirs / ours)]);
    print_row(&["`odds(\"3d6\")`".to_owned(), shown(odds), String::new(), String::new()]);
}
