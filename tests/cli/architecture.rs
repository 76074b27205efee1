//! docs/architecture.md lists the modules in layers, and the code must keep to them.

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
    let mut faults = Vec::new();
    for entry in fs::read_dir(repository("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if ["lib", "main", "stages", "testing"].contains(&module) {
            continue;
        }
        let place = layers
            .iter()
            .position(|&layer| layer == module)
            .unwrap_or_else(|| panic!("{module} isn't listed"));
        let code = code(&path);
        for rest in code.split("crate::").skip(1) {
            let names = match rest.strip_prefix('{') {
                Some(list) => list.split('}').next().unwrap(),
                None => rest.split([':', ';']).next().unwrap(),
            };
            let is_below = |name: &&str| layers[place + 1..].contains(name);
            faults.extend(
                names.split(',').map(str::trim).filter(is_below).map(|name| format!("{module} uses {name}")),
            );
        }
    }
    // The one exception, which the manual explains.
    assert_eq!(faults, ["language uses theory"]);
}
