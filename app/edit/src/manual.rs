//! Describes every edit, from the schema of [`Edit`]: for the manual, for tools, and for checking what they send.

use std::{fmt::Write, sync::LazyLock};

use serde_json::Value;

use crate::Edit;

const INTRODUCTION: &str = r#"# Edits

This page lists every edit that [`quoin edit` and `quoin mcp`](../designing/automation.md) take. They are the edits that the editor itself makes.
Each is a JSON object with one field: the edit's name, and under it the edit's own fields. This one adds a label to the screen `main`:

```sh
echo '{ "add": { "screen": "main", "parent": "root", "elements": [{ "id": "version", "text": "1.0" }] } }' | quoin edit my_ui
```

```text
screens/main.json, version: added
```

A field in brackets is optional. An edit with no fields is written as its name in quotes. [The schema](../schemas/edit.json) has each field's type.

| Common field | Means |
|---|---|
| `screen` or `component` | the name of the tree to edit |
| `element` or `elements` | one id, or a list of ids. An element inside an instance has the id `instance/inner` |
| `parent`, `index` | the id of the new parent, and the position among its children, from 0. With no index it is the last |
| `variation` | makes the change only in a state or a variant: `{ "state": { "control": ID, "name": "Hovered" }, "variants": { "rarity": "Rare" } }` |
| `playhead` | makes the change a keyframe: `{ "owner": ID, "animation": NAME, "seconds": 0.5, "records": true }` |
| a file | `{ "name": NAME, "bytes": BASE64 }` |

Every edit that takes `elements` to act on, and `place`, also takes `variation` and `playhead`.

## Every edit

| Edit | Fields | Does |
|---|---|---|
"#;
/// The introduction says once which edits have these.
const OF_A_SCOPE: [&str; 2] = ["playhead", "variation"];

/// An edit's name and fields.
pub(crate) struct Signature {
    pub name: String,
    pub fields: Vec<Field>,
    description: String,
}

pub(crate) struct Field {
    /// It may be given under any one of these.
    pub names: Vec<String>,
    pub is_required: bool,
}

pub(crate) static SIGNATURES: LazyLock<Vec<Signature>> = LazyLock::new(|| {
    let schema = edit_schema();
    schema["oneOf"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|variant| signature(variant, &schema))
        .collect()
});

/// The JSON Schema of an edit.
pub fn edit_schema() -> Value {
    schemars::schema_for!(Edit).to_value()
}

fn signature(variant: &Value, schema: &Value) -> Option<Signature> {
    let name = variant["const"].as_str().or(variant["required"][0].as_str())?;
    let own = &variant["properties"][name];
    let body = own["$ref"].as_str().and_then(|path| schema.pointer(&path[1..])).unwrap_or(own);
    let mut fields = Vec::new();
    // A tree's name is the one choice that an edit has among its own fields.
    if body.get("oneOf").is_some() {
        fields.push(Field { names: vec!["screen".into(), "component".into()], is_required: true });
    }
    let acts_on_elements = body["properties"].get("variation").is_some();
    for field in body["properties"].as_object().into_iter().flat_map(|properties| properties.keys()) {
        let is_required =
            body["required"].as_array().is_some_and(|required| required.iter().any(|own| own == field));
        let single = (field == "elements" && acts_on_elements).then(|| "element".to_owned());
        fields.push(Field { names: single.into_iter().chain([field.clone()]).collect(), is_required });
    }
    let description = variant["description"].as_str()?.replace('\n', " ");
    Some(Signature { name: name.to_owned(), fields, description })
}

/// The text of `docs/reference/edits.md`.
pub fn edit_manual() -> String {
    let mut page = INTRODUCTION.to_owned();
    for Signature { name, fields, description } in SIGNATURES.iter() {
        let spelled = |field: &Field| {
            let names = Vec::from_iter(field.names.iter().map(|name| format!("`{name}`"))).join(" or ");
            if field.is_required { names } else { format!("[{names}]") }
        };
        let own = fields.iter().filter(|field| !OF_A_SCOPE.contains(&field.names[0].as_str()));
        _ = writeln!(page, "| `{name}` | {} | {description} |", Vec::from_iter(own.map(spelled)).join(", "));
    }
    page
}

#[cfg(test)]
mod tests {
    use quoin_formats::internal::write_json;
    use quoin_test_support::{assert_current, repository};

    use super::*;

    #[test]
    fn the_list_of_edits_and_their_schema_are_current_and_complete() {
        assert_eq!(Some(SIGNATURES.len()), edit_schema()["oneOf"].as_array().map(Vec::len));
        assert_current(&repository().join("docs/reference/edits.md"), edit_manual().as_bytes());
        assert_current(&repository().join("docs/schemas/edit.json"), &write_json(&edit_schema()));
    }
}
