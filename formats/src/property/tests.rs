use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::*;

/// Follows a schema past `$ref` and `Option`, to each thing that a value may be.
fn alternatives<'a>(root: &'a Value, schema: &'a Value) -> Vec<&'a Value> {
    if let Some(pointer) = schema["$ref"].as_str() {
        return alternatives(root, root.pointer(&pointer[1..]).unwrap());
    }
    match schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
        Some(choices) => choices.iter().flat_map(|choice| alternatives(root, choice)).collect(),
        None => vec![schema],
    }
}

/// Each field of the schema by its path, with the words that it takes if it is a choice.
fn schema_fields(root: &Value, schema: &Value, start: &str, found: &mut Vec<(String, Vec<String>)>) {
    for object in alternatives(root, schema) {
        for (name, field) in object["properties"].as_object().into_iter().flatten() {
            let path = format!("{start}{name}");
            if ["id", "children"].contains(&path.as_str()) {
                continue;
            }
            // An easing is one value, whether that is a name or a curve.
            if name == "easing" {
                found.push((path, Vec::new()));
                continue;
            }
            let words = alternatives(root, field).into_iter().filter_map(|choice| choice["const"].as_str());
            found.push((path.clone(), words.map(str::to_owned).collect()));
            if !Property::named(&path)
                .is_some_and(|row| matches!(row.kind, ValueKind::Message | ValueKind::Actions))
            {
                schema_fields(root, field, &format!("{path}."), found);
            }
        }
    }
}

#[test]
fn the_table_has_a_row_for_each_field_of_the_schema_with_the_same_choices() {
    let schema = json!(schemars::schema_for!(Element));
    let mut fields = Vec::new();
    schema_fields(&schema, &schema, "", &mut fields);
    let rows = Property::all().iter().map(|row| {
        let words = if let ValueKind::Choice(words) = row.kind { words } else { &[] };
        (row.path.to_owned(), words.iter().map(|word| word.to_string()).collect())
    });
    let [rows, fields] = [rows.collect::<BTreeSet<_>>(), fields.into_iter().collect()];
    assert_eq!(rows.symmetric_difference(&fields).collect::<Vec<_>>(), [] as [&(String, Vec<String>); 0]);
}

#[test]
fn each_default_is_a_value_that_its_property_takes() {
    for property in
        Property::all().iter().filter(|row| !row.default_json().is_null() && !row.path.starts_with("fill."))
    {
        Element::default().set(property.path, &property.default_json()).unwrap();
    }
}

fn some_value(random: &mut fastrand::Rng, kind: ValueKind) -> Value {
    let number = |random: &mut fastrand::Rng| random.choice([0.0, 0.25, 1.0, 2.0, -3.0, 300.0, 1e9]).unwrap();
    match (random.u8(..10), kind) {
        (0..7, ValueKind::Choice(words)) => json!(random.choice(words)),
        (0..5, _) if kind.components() > 0 => (0..kind.components()).map(|_| number(random)).collect(),
        (0..7, _) if kind.range().is_some() => json!(number(random)),
        (0..7, ValueKind::Switch) => json!(random.bool()),
        _ => {
            let others = json!([null, true, 2, 0.5, "#ff8800", "a.png", "../a.png", "50%", [1, 2], [], {},
                { "from": "#000000", "to": "#ffffff" }, { "key": "play" }]);
            random.choice(others.as_array().unwrap()).unwrap().clone()
        }
    }
}

#[test]
fn typed_reads_and_writes_agree_with_json_for_every_path() {
    let components =
        |row: &'static Property| (0..row.kind.components()).map(|index| format!("{}.{index}", row.path));
    let paths: Vec<_> =
        Property::all().iter().flat_map(|row| components(row).chain([row.path.into()])).collect();
    let mut random = fastrand::Rng::with_seed(15);
    let mut element = Element::default();
    let mut written = BTreeSet::new();
    for _ in 0..30_000 {
        let spelled = random.choice(&paths).unwrap();
        let path = PropertyPath::parse(spelled).unwrap();
        let value = path.value_from_json(&some_value(&mut random, path.kind()));
        let mut typed = element.clone();
        let slow = path.write_json(&mut element, &value);
        if let Some(is_change) = path.write_typed(&mut typed, &value) {
            assert_eq!((slow, &typed), (Ok(is_change), &element), "{spelled} = {value:?}");
            written.insert(spelled.as_str());
        }
        let json = element.get(spelled).unwrap();
        if !json.is_null() && path.kind().range().is_some() {
            assert_eq!(
                path.read(&element).to_json().to_string(),
                path.value_from_json(&json).to_json().to_string()
            );
        }
    }
    let numbers = paths.iter().filter(|path| PropertyPath::parse(path).unwrap().kind().range().is_some());
    assert_eq!(
        numbers.filter(|path| !written.contains(path.as_str())).collect::<Vec<_>>(),
        [] as [&String; 0]
    );
}

#[test]
fn a_whole_number_counts_as_one_when_it_is_a_float() {
    let mut element = Element::default();
    for path in ["z", "max_lines", "layout.columns", "layout.span", "widget.max_length", "font.features.ss01"]
    {
        element.set(path, &json!(3.0)).unwrap();
        assert_eq!(element.get(path), Ok(json!(3)), "{path}");
        assert!(element.set(path, &json!(2.5)).is_err(), "{path}");
    }
    for (path, expected) in [("text", json!("2")), ("value", json!(2)), ("data.count", json!(2))] {
        element.set(path, &json!(2.0)).unwrap();
        assert_eq!(element.get(path), Ok(expected));
    }
    let file = json!({ "id": "a", "z": 2.0, "max_lines": 2.0, "layout": { "columns": 2.0, "span": 2.0 },
        "widget": { "max_length": 2.0 }, "font": { "features": { "ss01": 2.0 } } });
    assert_eq!(serde_json::from_value::<Element>(file).unwrap().z, 2);
}

#[test]
fn paths_overlap_where_one_leads_into_the_other() {
    let paths =
        ["transform", "transform.scale", "transform.scale.0", "transform.scale.1", "transform.rotate", "z"];
    for a in paths.into_iter().chain(["data", "data.a", "data.a.b", "data.ab"]) {
        for b in paths.into_iter().chain(["data", "data.a"]) {
            let [parsed_a, parsed_b] = [a, b].map(|path| PropertyPath::parse(path).unwrap());
            assert_eq!(parsed_a.overlaps(&parsed_b), paths_overlap(a, b), "{a} and {b}");
        }
    }
}

#[test]
fn a_mistake_is_told_in_the_manuals_words() {
    let error = |path: &str, value| Element::default().set(path, &value).unwrap_err();
    assert!(error("z", json!(2.5)).ends_with("2.5 is not a whole number: -32768 to 32767"));
    assert!(error("opacity", json!("half")).ends_with(r#""half" is not a number: 0 to 1"#));
    assert!(error("width", json!(1)).ends_with(r#"did you mean "layout.width"?"#));
}
