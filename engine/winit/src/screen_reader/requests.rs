//! Does what a screen reader asks for.

use accesskit::{Action, ActionData, ActionRequest};
use quoin_ui::{Direction, ElementId, Key, Modifiers, Role, Signal, Ui, formats::make};

/// A request for an element that has gone, is disabled or lies behind a dialog does nothing.
pub(super) fn carry_out(ui: &mut Ui, request: ActionRequest) {
    let element = ElementId::from_bits(request.target_node.0);
    let Some(own) =
        ui.accessible_elements().into_iter().find(|own| own.element == element && !own.is_disabled)
    else {
        return;
    };
    let mut scroll = |axis: usize, sign: f64| {
        let (Some(position), Ok(view)) = (ui.scroll_position(element), ui.local_rect(element)) else {
            return;
        };
        let mut offset = position.offset;
        offset[axis] += sign * f64::from(view.size[axis]);
        _ = ui.set_scroll(element, offset);
    };
    match (request.action, request.data) {
        (Action::ScrollLeft, _) => scroll(0, -1.0),
        (Action::ScrollRight, _) => scroll(0, 1.0),
        (Action::ScrollUp, _) => scroll(1, -1.0),
        (Action::ScrollDown, _) => scroll(1, 1.0),
        (Action::ScrollIntoView, _) => ui.reveal(element),
        (Action::Click, _) => ui.activate(element),
        (Action::Focus, _) => {
            ui.show_focus(true);
            _ = ui.set_focus(element);
        }
        (Action::Increment | Action::Decrement, _) => step(ui, element, request.action == Action::Increment),
        (Action::SetValue, Some(ActionData::NumericValue(value))) if ui.role_of(element) == Role::Control => {
            if let Some([least, most]) = own.range {
                _ = ui.change_value(element, value.max(least).min(most).into());
            }
        }
        // Typed over all of the old text, so that the field's own rules hold.
        (Action::SetValue, Some(ActionData::Value(text))) if ui.role_of(element) == Role::Field => {
            ui.signal(
                element,
                Signal::Key(Key::Character('a'), make!(Modifiers { command: true, ..Modifiers::NONE })),
            );
            ui.signal(
                element,
                if text.is_empty() { Signal::Key(Key::Delete, Modifiers::NONE) } else { Signal::Text(&text) },
            );
        }
        _ => {}
    }
}

/// A slider may be upright, and one that lies flat runs to the left when it is mirrored.
fn step(ui: &mut Ui, slider: ElementId, is_up: bool) {
    let is_mirrored = ui.placed(slider).is_some_and(|placed| placed.is_mirrored);
    let across = if is_up == is_mirrored { Direction::Left } else { Direction::Right };
    if !ui.signal(slider, Signal::Step(across)) {
        ui.signal(slider, Signal::Step(if is_up { Direction::Up } else { Direction::Down }));
    }
}
