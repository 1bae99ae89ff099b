//! What floats over a screen: modal dialogs and tooltips.

use quoin_formats::{AccessRole, Element, Length, make};

use super::{ALL_SIDES, tie};
use crate::{ElementId, Error, Painter, Rect, Role, Signal, Template, Ui, WidgetInfo};

/// Between what floats and its owner, and between that and the screen's edge.
const GAP: f32 = 6.0;
const TOOLTIP_WIDTH: f32 = 320.0;

/// Keeps all input inside while it shows. Unless it has a size of its own, it covers its parent.
pub(super) struct Modal;

impl Painter for Modal {
    fn info(&self) -> &WidgetInfo {
        const TEMPLATES: &[Template] = &[Template::new("Dialog", include_str!("templates/modal.json"))];
        static INFO: WidgetInfo = make!(WidgetInfo { templates: TEMPLATES, ..WidgetInfo::titled("Dialog") });
        &INFO
    }

    fn role(&self) -> Role {
        Role::Dialog
    }

    fn style(&self, _: &Element) -> Option<&str> {
        Some("@modal")
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        match signal {
            Signal::Changed => ui.edit_layout(id, |layout| {
                if !layout.is_anchored() && (layout.width, layout.height) == (Length::Hug, Length::Hug) {
                    tie(layout, &ALL_SIDES);
                }
            }),
            Signal::Close => ui.set_visible(id, false),
            _ => return false,
        }
        .is_ok()
    }
}

/// An element's rectangle as it is seen, in the terms of the layout of another's children.
pub(super) fn seen_from(ui: &Ui, parent: ElementId, element: ElementId) -> Option<Rect> {
    let (parent, bounds) = (ui.placed(parent)?, ui.placed(element)?.bounds());
    let ([left, top], [right, bottom]) =
        (parent.to_local(bounds.origin)?, parent.to_local([bounds.end(0), bounds.end(1)])?);
    Some(Rect::new(
        if parent.is_mirrored { parent.rect.size[0] - right } else { left },
        top,
        right - left,
        bottom - top,
    ))
}

/// Puts an element under its owner, or over it if there is more room there, and inside its parent. `share` is how
/// far along their widths the two line up.
pub(super) fn float(ui: &mut Ui, id: ElementId, owner: Rect, share: f32) -> Result<(), Error> {
    let (room, [width, height]) =
        (ui.local_rect(ui.parent(id).ok_or(Error::Gone)?)?.size, ui.local_rect(id)?.size);
    let goes_under =
        owner.end(1) + height + 2.0 * GAP <= room[1] || room[1] - owner.end(1) >= owner.origin[1];
    let top = if goes_under { owner.end(1) + GAP } else { owner.origin[1] - GAP - height };
    let left = owner.origin[0] + (owner.size[0] - width) * share;
    ui.put(
        id,
        [left.min(room[0] - width - GAP).max(GAP), top.min(room[1] - height - GAP).max(GAP)],
        [None; 2],
    )
}

/// The UI makes one for the element that the pointer or the focus rests on.
pub(super) struct Tooltip;

impl Painter for Tooltip {
    fn info(&self) -> &WidgetInfo {
        static INFO: WidgetInfo =
            make!(WidgetInfo { access_role: Some(AccessRole::Tooltip), ..WidgetInfo::PLAIN });
        &INFO
    }

    /// A component brings its own look.
    fn style(&self, element: &Element) -> Option<&str> {
        element.children.is_empty().then_some("@tooltip")
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        match signal {
            Signal::Changed => {
                ui.follow_layout(id);
                let is_text = ui.children(id).next().is_none();
                !is_text
                    || ui.edit_layout(id, |layout| _ = layout.max_width.get_or_insert(TOOLTIP_WIDTH)).is_ok()
            }
            Signal::LaidOut => {
                let owner = ui
                    .parent(id)
                    .zip(ui.tooltip_owner())
                    .and_then(|(root, owner)| seen_from(ui, root, owner));
                owner.is_some_and(|owner| float(ui, id, owner, 0.5).is_ok())
            }
            _ => false,
        }
    }
}
