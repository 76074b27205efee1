//! docs/architecture.md lists the modules in layers, and the code must keep to them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::support::repository;

/// The code of a module without its tests and comments, which may name anything.
fn code(path: &Path) -> String {
    if path.file_stem().is_some_and(|name| name == "tests" || name == "testing") {
        String::new()
    } else if path.is_dir() {
        fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect()
    } else {
        let text = fs::read_to_string(path).unwrap();
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        lines.filter(|line| !line.trim_start().starts_with("//")).collect()
    }
}

#[test]
fn a_module_uses_only_those_that_the_manual_lists_above_it() {
    let page = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let layers: Vec<&str> =
        page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let names = fs::read_dir(repository("src")).unwrap().map(|entry| entry.unwrap().path());
    for name in names.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()) {
        let is_listed = layers.iter().any(|layer| layer.split('/').next() == Some(&name));
        assert!(is_listed || ["lib", "main", "stages", "testing"].contains(&&*name), "{name} isn't listed");
    }
    let mut faults = Vec::new();
    for (place, layer) in layers.iter().enumerate() {
        let path = repository("src").join(layer);
        let used = used_modules(&code(&if path.is_dir() { path } else { path.with_extension("rs") }));
        let is_wording = |name: &str| layer.starts_with("game/") && name == "phrases";
        let is_barred = |name: &&String| layers[place + 1..].contains(&name.as_str()) || is_wording(name);
        faults.extend(used.iter().filter(is_barred).map(|name| format!("{layer} uses {name}")));
    }
    // The one exception, which the manual explains.
    assert_eq!(faults, ["language uses theory"]);
}

#[test]
fn the_page_and_python_meet_the_core_at_workflow_alone() {
    assert_eq!(used_modules(&code(&repository("src/page"))), BTreeSet::from(["workflow".to_owned()]));
    // Python also installs the command.
    assert_eq!(used_modules(&code(&repository("src/python"))), ["cli", "workflow"].map(str::to_owned).into());
}

/// As the manual names them, with a floor of `game` as `game/rules`.
fn used_modules(code: &str) -> BTreeSet<String> {
    let code = ["rules", "solve", "play"].iter().fold(code.to_owned(), |code, floor| {
        code.replace(&format!("crate::game::{floor}"), &format!("crate::game/{floor}"))
    });
    let names = code.split("crate::").skip(1).map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap(),
        None => rest.split([':', ';']).next().unwrap(),
    });
    names.flat_map(|names| names.split(',')).map(|name| name.trim().to_owned()).collect()
}
