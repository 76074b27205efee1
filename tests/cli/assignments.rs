//! docs/assignments.md points at the code, and must go on doing so.

use std::fs;

use crate::support::repository;

#[test]
fn every_function_that_is_said_to_meet_a_requirement_is_in_the_file_named() {
    let page = fs::read_to_string(repository("docs/assignments.md")).unwrap();
    let links: Vec<_> =
        page.split("[`").filter_map(|rest| rest.split_once(')')?.0.split_once("`](../")).collect();
    assert!(links.len() > 20, "{links:?}");
    for (item, path) in links {
        let code = fs::read_to_string(repository(path)).unwrap();
        let (owner, function) = item.rsplit_once("::").unwrap_or(("", item));
        let is_defined = ['(', '<'].iter().any(|next| code.contains(&format!("fn {function}{next}")));
        assert!(is_defined && code.contains(owner), "{item} is not in {path}");
    }
}
