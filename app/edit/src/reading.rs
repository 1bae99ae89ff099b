//! Reads an edit that a script or a tool has written.

use quoin_formats::internal::{nearest_name, no_such};
use serde::Deserialize;
use serde_json::Value;

use crate::{Edit, TreeName, dispatch::Needs, manual::SIGNATURES};

impl Edit {
    /// Unlike serde's own reading, this refuses a field that the edit does not have, and names what is missing.
    pub fn from_json(value: &Value) -> Result<Self, String> {
        check_names(value)?;
        Self::deserialize(value).map_err(|error| error.to_string())
    }

    /// The screen or the component that it acts on, if it is about one.
    pub fn tree(&self) -> Option<&TreeName> {
        match self.needs() {
            Needs::Nothing => None,
            Needs::Tree(tree) => Some(tree),
            Needs::Scope(scope) => Some(&scope.tree),
            Needs::Elements(target) => Some(&target.scope.tree),
        }
    }
}

fn check_names(value: &Value) -> Result<(), String> {
    let (name, fields) = match value {
        Value::String(name) => (name, None),
        Value::Object(outer) if let (Some((name, fields)), 1) = (outer.iter().next(), outer.len()) => {
            (name, fields.as_object())
        }
        _ => return Err(r#"an edit is an object with one field, such as { "set": { … } }"#.into()),
    };
    let signature = SIGNATURES.iter().find(|signature| signature.name == *name);
    let signature = signature.ok_or_else(|| {
        no_such("edit", name, SIGNATURES.iter().map(|known| known.name.as_str())).to_string()
    })?;
    let Some(fields) = fields else { return Ok(()) };
    let known: Vec<_> = signature.fields.iter().flat_map(|field| &field.names).map(String::as_str).collect();
    if let Some(unknown) = fields.keys().find(|field| !known.contains(&field.as_str())) {
        let hint =
            nearest_name(unknown, known.iter().copied()).map(|nearest| format!("did you mean {nearest:?}?"));
        let hint = hint.unwrap_or_else(|| format!("it has {}", known.join(", ")));
        return Err(format!("{name} has no field {unknown:?}; {hint}"));
    }
    for field in &signature.fields {
        let spelled = Vec::from_iter(field.names.iter().map(|name| format!("{name:?}"))).join(" or ");
        match field.names.iter().filter(|name| fields.contains_key(*name)).count() {
            0 if field.is_required => return Err(format!("{name} needs {spelled}")),
            0 | 1 => {}
            _ => return Err(format!("{name} takes either {spelled}, and not both")),
        }
    }
    let inner = fields.get("edits").and_then(Value::as_array).filter(|_| name == "batch");
    inner.into_iter().flatten().try_for_each(check_names)
}
