//! Panels that can be resized, and whose sizes are remembered.

use std::{collections::BTreeMap, ops::RangeInclusive};

use egui::{Context, Id, Panel, Ui};

type Sizes = BTreeMap<String, f32>;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
    Bottom,
}

fn with_sizes<T>(context: &Context, read: impl FnOnce(&mut Sizes) -> T) -> T {
    context.data_mut(|data| read(data.get_temp_mut_or_default(Id::unique("dock sizes"))))
}

pub fn dock_sizes(context: &Context) -> Sizes {
    with_sizes(context, |sizes| sizes.clone())
}

pub fn set_dock_sizes(context: &Context, sizes: &Sizes) {
    with_sizes(context, |kept| kept.clone_from(sizes));
}

pub fn dock(
    ui: &mut Ui,
    side: Side,
    name: &'static str,
    usual: f32,
    range: RangeInclusive<f32>,
    contents: impl FnOnce(&mut Ui),
) {
    let panel = match side {
        Side::Left => Panel::left(name),
        Side::Right => Panel::right(name),
        Side::Bottom => Panel::bottom(name),
    };
    let (size, axis) = (
        with_sizes(ui, |sizes| sizes.get(name).copied()).unwrap_or(usual),
        usize::from(side == Side::Bottom),
    );
    let room = ui.available_size()[axis];
    super::panel(ui, panel.default_size(size).size_range(range).resizable(true), contents);
    let taken = room - ui.available_size()[axis];
    if ui.input(|input| input.pointer.any_released()) {
        with_sizes(ui, |sizes| sizes.insert(name.to_owned(), taken));
    }
}
