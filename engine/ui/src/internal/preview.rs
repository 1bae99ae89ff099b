//! Shows a UI as an editor or an export asks: in a state, in a variant, or at a moment of an animation.

use std::ops::Range;

use quoin_formats::Animation;
use serde_json::Value;

use crate::{content::Assumed, handle::ElementId, passes::animate, ui::Ui, widgets};

/// Shows these states and variants, in place of any that were assumed before.
pub fn assume(ui: &mut Ui, assumed: Vec<Assumed>) {
    if ui.content.assumed == assumed {
        return;
    }
    let before = std::mem::replace(&mut ui.content.assumed, assumed.clone());
    for Assumed { at, .. } in before.into_iter().chain(assumed) {
        let tops: Vec<_> = match at {
            Some(element) => ui.tree.resolve(element).into_iter().collect(),
            None => ui.tree.layers.iter().map(|layer| layer.root).collect(),
        };
        tops.into_iter().for_each(|top| ui.tree.request_restyle(top));
    }
}

/// Shows what an element's animation comes to after some seconds, or with `None` the design again.
pub fn show_moment(ui: &mut Ui, moment: Option<(ElementId, &Animation, f32)>) {
    let moment =
        moment.and_then(|(owner, animation, seconds)| Some((ui.tree.resolve(owner)?, animation, seconds)));
    animate::seek(&mut ui.tree, &mut ui.animations, &ui.content, moment);
    ui.move_tracks();
}

/// What a binding's source would give an element now, or why it gives nothing.
pub fn evaluate(ui: &Ui, element: Option<ElementId>, source: &str) -> Result<Value, String> {
    let item = element.and_then(|element| ui.tree.item_ref(ui.tree.resolve(element)?));
    let mut reader = ui.content.reader(&ui.data, item, &[]);
    if !source.contains('{') {
        return reader.read(source).map(|value| value.into_owned()).map_err(|error| error.to_string());
    }
    let mut formatter = ui.content.formatter(&mut reader);
    let text = formatter.format_name(source);
    text.map(Value::from).ok_or_else(|| formatter.errors.first().map(ToString::to_string).unwrap_or_default())
}

/// The bytes of a text field's value that are selected.
pub fn text_selection(ui: &mut Ui, field: ElementId) -> Range<usize> {
    widgets::text_selection(ui, field).unwrap_or_default()
}
