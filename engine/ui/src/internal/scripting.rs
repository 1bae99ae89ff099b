//! What a script needs to run input and layout of its own. Points are in the screen's layout.

use std::{ops::Range, sync::Arc};

use quoin_draw::Rect;
use quoin_formats::{Element, internal::with_ids_renamed};

use crate::{
    error::Error,
    handle::{ElementId, NodeId},
    tree::Role,
    ui::{LoggedInput, Ui},
    widgets,
};

/// Starts or stops keeping inputs for [`take_inputs`].
pub fn log_inputs(ui: &mut Ui, keeps: bool) {
    ui.input.log = keeps.then(|| ui.input.log.take().unwrap_or_default());
}

/// The inputs since the last call.
pub fn take_inputs(ui: &mut Ui) -> Vec<LoggedInput> {
    ui.input.log.as_mut().map(std::mem::take).unwrap_or_default()
}

/// An element's rectangle after every change so far. Nothing is painted for it, since more changes may follow.
pub fn fresh_rect(ui: &mut Ui, element: ElementId) -> Result<Rect, Error> {
    ui.lay_out(true);
    Ok(ui.tree[ui.node(element)?].layout.world)
}

/// The point that a pixel of the target shows.
pub fn layout_point(ui: &Ui, pixel: [f32; 2]) -> [f32; 2] {
    ui.graphics.view.target_from_layout().inverse().transform_point2(pixel.into()).into()
}

/// The pixels of the screen that one reference pixel comes to, across and down, whatever a tool's camera does.
pub fn scale(ui: &Ui) -> [f32; 2] {
    let view = &ui.graphics.view;
    let down = ui.graphics.size.map_or(1.0, |[_, height]| height.max(1) as f32 / view.root[1]);
    [down * view.stretch, down]
}

/// An element and those inside it that are under a point, front to back, unless another keeps the pointer from them.
pub fn elements_at(ui: &Ui, holder: ElementId, point: [f32; 2]) -> Result<Vec<ElementId>, Error> {
    let pixel = ui.graphics.view.target_from_layout().transform_point2(point.into());
    Ok(ui.elements_under(ui.node(holder)?, pixel).collect())
}

/// The size that a plain text would have in an element's font, in lines that are at most `width` long.
pub fn measure_text(ui: &mut Ui, element: ElementId, text: &str, width: f32) -> Result<[f32; 2], Error> {
    ui.with_context(element, |context, _| {
        let mut look = context.text_look(context.label());
        (look.formatted, look.wrap) = (None, true);
        context.lay_out(text, &look, width).size
    })
}

/// Selects some bytes of a text field's value.
pub fn select_text(ui: &mut Ui, field: ElementId, bytes: Range<usize>) -> Result<(), Error> {
    if ui.role_of(field) != Role::Field {
        return Err(Error::Invalid(format!("{:?} is not a text field", ui.element(field)?.name())));
    }
    widgets::select_text(ui, field, bytes)
}

/// Takes the focus from a field that keys cannot reach, and drops any request for it.
pub fn leave_field(ui: &mut Ui) {
    ui.input.focus.wanted = None;
    ui.leave_field();
}

/// An element and all inside it as they are now. The copy has this id, and those inside get ids as in an instance.
pub fn copy_of(ui: &Ui, element: ElementId, id: &str) -> Result<Element, Error> {
    let original = as_it_is(ui, ui.node(element)?);
    let rename = |old: &str| match old {
        _ if old == original.id => id.to_owned(),
        _ if original.find(old).is_some() => format!("{id}/{old}"),
        _ => old.to_owned(),
    };
    let mut copy = with_ids_renamed(&original, &rename);
    copy.name = None;
    Ok(copy)
}

fn as_it_is(ui: &Ui, node: NodeId) -> Element {
    let mut element = Element::clone(ui.tree[node].element.whole());
    // The copy of a list or a widget makes its own rows and parts.
    if !element.bind.contains_key("items") {
        let is_own = |child: &&NodeId| !ui.tree[**child].element.id.contains("/@");
        element.children = ui.tree[node]
            .children
            .iter()
            .filter(is_own)
            .map(|child| Arc::new(as_it_is(ui, *child)))
            .collect();
    }
    element
}
