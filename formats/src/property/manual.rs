//! Writes the manual's list of properties from the table.

use std::fmt::Write;

use super::{DefaultValue, Invalidation, Property, PropertyValue, ValueKind};
use crate::Element;

const INTRODUCTION: &str = r#"# Properties

This page lists every property of an element. A binding, an animation, a state, an override, an edit, `ui.set` and a script all name a property by its path.
This command sets the property `layout.width` of the element `play`:

```sh
echo '{ "set": { "screen": "main", "element": "play", "property": "layout.width", "value": 320 } }' | quoin edit my_ui
```

```text
screens/main.json, play: layout.width: 200 → 320
```

A path may continue into a value, as `transform.scale.0`, `fill.stops.1.color` and `data.speed` do. [The schema](../schemas/screen.json) says what each property does.

| Column | Means |
|---|---|
| Label | the property's name in the editor's search box and timeline |
| Tokens | whether the value may be [a token](../designing/styles.md#tokens-and-themes), written `"$name"` |
| A change costs | the work that the next frame does for the element. *Placement* is the cheapest, and only moves or fades what is already drawn. *Painting* draws the element again. *Layout* also measures it, and may move its neighbours. *Sorting* works out the screen's drawing and input order again |

## Every property

| Path | Label | Takes | If absent | Tokens | A change costs |
|---|---|---|---|---|---|
"#;

/// The text of `docs/reference/properties.md`.
pub fn property_manual() -> String {
    let mut page = String::from(INTRODUCTION);
    for property in Property::all() {
        let Property { path, label, .. } = property;
        let takes = takes(property);
        let default = default(property);
        let tokens = if property.takes_tokens { "yes" } else { "" };
        let cost = cost(property.invalidates);
        _ = writeln!(page, "| `{path}` | {label} | {takes} | {default} | {tokens} | {cost} |");
    }
    page
}

/// The values that a property takes, in words.
pub(super) fn takes(property: &Property) -> String {
    let usual = values_of(property.kind);
    match property.also_takes {
        Some(other) => format!("{usual}; or {other}"),
        None => usual,
    }
}

fn values_of(kind: ValueKind) -> String {
    let words = match kind {
        ValueKind::Choice(words) => return format!("`{}`", words.join("`, `")),
        ValueKind::Reference(kind) if kind.is_file() => return format!("the path of a project's {kind}"),
        ValueKind::Reference(kind) => return format!("the name of a {kind}"),
        ValueKind::Switch => "true or false",
        ValueKind::Number(_) => "a number",
        ValueKind::Integer(_) => "a whole number",
        ValueKind::Pair(_) => "two numbers",
        ValueKind::Scale(_) => "one number or two",
        ValueKind::Four(_) => "four numbers",
        ValueKind::Sides(_) => "one number or four",
        ValueKind::Length => "`hug`, `fill`, a percentage such as `\"50%\"`, or pixels",
        ValueKind::Color => "a colour",
        ValueKind::Fill => "a colour, or a gradient with the fields below",
        ValueKind::Text => "a name",
        ValueKind::Message => "a text, or `{ \"key\": KEY }`",
        ValueKind::ElementId => "an element's id",
        ValueKind::Group => "an object with the fields below",
        ValueKind::Structure => "a list or an object",
        ValueKind::Sources => "[bindings](../designing/data.md#bindings)",
        ValueKind::Actions => "[actions](../designing/data.md#actions)",
        ValueKind::Animations => "[animations](../designing/motion.md#animations)",
        ValueKind::Options => "[a dropdown's options](../designing/widgets.md#kinds)",
        ValueKind::ExposedValues | ValueKind::Overrides => {
            "[an instance's values](../designing/styles.md#components)"
        }
        ValueKind::Conditional => {
            "[changes by state and variant](../designing/styles.md#states-and-variants-of-a-component)"
        }
        ValueKind::Any => "any JSON",
    };
    match kind.range() {
        Some(range) => format!("{words}: {range}"),
        None => words.to_owned(),
    }
}

fn default(property: &Property) -> String {
    match property.default {
        DefaultValue::None => match property.read(&Element::default()) {
            PropertyValue::Unset | PropertyValue::Json(_) => String::new(),
            value => format!("`{}`", value.to_json()),
        },
        DefaultValue::Fixed(json) => format!("`{json}`"),
        DefaultValue::FromTextStyle("null") => "the text style's".into(),
        DefaultValue::FromTextStyle(json) => format!("the text style's, or `{json}`"),
    }
}

fn cost(invalidation: Invalidation) -> &'static str {
    match invalidation {
        Invalidation::Transform | Invalidation::Placement => "placement",
        Invalidation::Paint => "painting",
        Invalidation::Compositing => "placement and painting",
        Invalidation::Order | Invalidation::States => "painting, and sorting the screen",
        Invalidation::Content | Invalidation::Layout | Invalidation::Mirror => "layout",
        Invalidation::Visibility => "sorting the screen, and layout if it collapses",
        Invalidation::Bindings => "reading its bindings",
    }
}
