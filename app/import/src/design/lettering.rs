//! The effects of text that only lettering can draw. Lettering belongs to a text style, so such a text gets its own.

use quoin_formats::internal::{NameKind, limits};
use serde_json::{Value, json};

use super::Node;
use crate::{ProjectBuilder, names::snake_case};

/// Gives a text's node some layers of lettering, from back to front. Texts that look alike share a style.
pub fn give_lettering(node: &mut Node, mut layers: Vec<Value>, size: f32, project: &mut ProjectBuilder) {
    layers.truncate(limits::LETTERING_LAYERS);
    let style = json!({ "font": { "size": super::pixels(size) }, "lettering": layers });
    let known =
        project.manifest["text_styles"].as_object().into_iter().flatten().find(|(_, own)| **own == style);
    let name = known.map(|(name, _)| name.clone()).unwrap_or_else(|| {
        let own = node.fields.get("name").and_then(Value::as_str).unwrap_or_default();
        let name = project.unused_name("text_styles", &snake_case(&format!("{own:.24} lettering")));
        project.manifest["text_styles"][&name] = style;
        project.identify(NameKind::TextStyle, &name, format!("{} lettering", node.id));
        name
    });
    node.set("text_style", name);
}

/// The `position` of a stroke that has none, half or all of its width outside the edge.
pub fn stroke_position(outside: f32) -> &'static str {
    ["inside", "center", "outside"][(2.0 * outside) as usize]
}
