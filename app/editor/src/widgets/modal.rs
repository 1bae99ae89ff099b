//! The frame and the buttons of a dialog.

use egui::{Align, Context, Frame, Id, Key, Layout, Modal, Ui, vec2};

use super::primary_button;
use crate::theme;

pub fn modal(context: &Context, name: &str) -> Modal {
    let frame = Frame::window(&context.global_style()).inner_margin(theme::MARGIN + theme::GAP);
    Modal::new(Id::unique(name)).frame(frame)
}

/// A row of buttons from the right. Enter chooses the first, unless Tab has reached another.
pub fn dialog_buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    ui.add_space(theme::GAP);
    let row = ui.allocate_ui_with_layout(
        vec2(ui.available_width(), theme::ROW),
        Layout::right_to_left(Align::Center),
        |ui| {
            let mut add = |index: usize| {
                if index == 0 { primary_button(ui, labels[0]) } else { ui.button(labels[index]) }
            };
            (0..labels.len()).filter(|index| add(*index).clicked()).last()
        },
    );
    row.inner.or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0))
}
