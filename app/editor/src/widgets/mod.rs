//! The controls that panels are built from. Each fills the width that it is given, takes a value,
//! and returns the new one if the user changed it.

mod arithmetic;
mod buttons;
mod chips;
mod color;
mod dock;
mod easing;
mod entry;
pub mod icon;
mod layout;
mod list;
mod modal;
mod painting;
mod pairs;
mod pan_zoom;
mod picker;
mod readouts;
mod slider;
mod specimens;
mod value;

pub use self::{
    buttons::{Face, check, icon_button, labelled_button, primary_button, segments, wide_button},
    chips::{Chip, chips},
    color::{color, paint},
    dock::{Side, dock, dock_sizes, set_dock_sizes},
    easing::{easing, easing_graph},
    entry::{Entry, Number, focus_and_select, live_text, number_text},
    icon::Icon,
    layout::{full_row, heading, inset, label_of, labelled, panel, row, rows, rule, split, style_menu},
    list::{ListRow, Renaming, share_row, subheading},
    modal::{dialog_buttons, modal},
    painting::{checkerboard, meter, page_image, page_texture, picture, text_in},
    pairs::{pairs, removable_row},
    pan_zoom::PanZoom,
    picker::{Picker, dropdown, matches},
    readouts::{aside, empty_state, fact, figure, note, progress, swatch},
    slider::slider,
    specimens::{Specimens, can_spell, sample_for},
    value::{color_of, columns, is_alike, read, sides, spell, value},
};
use self::{layout::control, painting::paint_plate};
