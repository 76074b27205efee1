//! The pieces of TOML that `plan.toml` is made of.

pub(super) fn inline_table(entries: Vec<String>) -> String {
    if entries.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", entries.join(", ")) }
}

pub(super) fn bare_or_quoted(name: &str) -> String {
    let is_bare = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_bare { name.to_owned() } else { quoted(name) }
}

/// Bare, if every TOML reader would take it for an integer with these very digits.
pub(crate) fn number_or_text(text: &str) -> String {
    if text.parse().is_ok_and(|number: i64| number.to_string() == text) {
        text.to_owned()
    } else {
        quoted(text)
    }
}

pub(crate) fn quoted(text: &str) -> String {
    let spell = |character| match character {
        '\\' | '"' => format!("\\{character}"),
        '\n' => "\\n".to_owned(),
        _ if character.is_control() => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    };
    format!("\"{}\"", text.chars().map(spell).collect::<String>())
}
