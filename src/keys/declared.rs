//! What is declared of each key, which is all that messages, hints and the schema know.

use serde_json::{Value, json};

/// The keys of one kind of table.
#[derive(Debug, Default)]
pub(crate) struct Section {
    /// As its header spells it. Empty for the top of a plan, and for a table that is a key's value.
    pub name: &'static str,
    pub keys: Vec<Declared>,
}

#[derive(Debug, Default)]
pub(crate) struct Declared {
    pub name: &'static str,
    /// A whole line of a plan.
    pub example: &'static str,
    /// What it holds, or what each of its items does.
    pub holds: Holds,
    pub is_list: bool,
    /// Whether it or its alternative must be given.
    pub is_needed: bool,
    pub instead_of: Option<&'static str>,
    /// The keys of the tables that it holds.
    pub inner: Section,
    pub schema: Value,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Holds {
    Flag,
    Size,
    Number,
    Choice,
    /// A number or text.
    Label,
    #[default]
    Text,
    Table,
}

impl Section {
    pub fn new(name: &'static str) -> Self {
        Self { name, keys: Vec::new() }
    }

    pub fn key(&self, name: &str) -> Option<&Declared> {
        self.keys.iter().find(|key| key.name == name)
    }

    /// The key that may be given in place of `key`.
    pub fn alternative(&self, key: &Declared) -> Option<&Declared> {
        self.keys
            .iter()
            .find(|other| key.instead_of == Some(other.name) || other.instead_of == Some(key.name))
    }

    /// A JSON Schema of the table, for editors. It knows each key and choice in its usual spelling only.
    ///
    /// It has no `allOf`, beside which Taplo completes no keys.
    pub fn schema(&self) -> Value {
        let mut table = json!({ "type": "object", "additionalProperties": false });
        let mut required = Vec::new();
        for key in &self.keys {
            table["properties"][key.name] = key.schema.clone();
            if let Some(other) = key.instead_of {
                table["dependencies"][key.name] = json!({ "properties": { other: false } });
            }
            match self.alternative(key) {
                Some(other) if key.is_needed => {
                    table["if"] = json!({ "required": [other.name] });
                    table["else"] = json!({ "required": [key.name] });
                }
                _ => required.extend(key.is_needed.then_some(key.name)),
            }
        }
        table["required"] = required.into();
        table
    }
}

impl Declared {
    pub(super) fn new(holds: Holds, schema: Value) -> Self {
        Self { holds, schema, ..Self::default() }
    }

    pub fn needed(self) -> Self {
        Self { is_needed: true, ..self }
    }

    pub fn instead_of(self, other: &'static str) -> Self {
        Self { instead_of: Some(other), ..self }
    }

    /// Adds a keyword to its schema.
    pub fn with(mut self, keyword: &str, value: impl Into<Value>) -> Self {
        self.schema[keyword] = value.into();
        self
    }

    pub fn holds_numbers(&self) -> bool {
        matches!(self.holds, Holds::Size | Holds::Number)
    }
}

/// The schema of one `item` or a list of them. Under an `anyOf`, editors would blame the whole list
/// for a fault anywhere in it. Most keywords apply to one type only, so the two can share a schema.
pub(crate) fn one_or_many_schema(item: Value) -> Value {
    let mut schema = item.clone();
    let types = item["type"].as_array().cloned().unwrap_or_else(|| vec![item["type"].clone()]);
    schema["type"] = [types, vec!["array".into()]].concat().into();
    if let Some(choices) = schema.as_object_mut().and_then(|keywords| keywords.remove("enum")) {
        (schema["if"], schema["then"]) = (json!({ "type": "string" }), json!({ "enum": choices }));
    }
    (schema["items"], schema["minItems"]) = (item, 1.into());
    schema
}
