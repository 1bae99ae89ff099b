//! The controls that panels are built from. Each fills the width that it is given, takes a value,
//! and returns the new one if the user changed it.

mod arithmetic;
mod buttons;
mod chips;
mod color;
mod dock;
mod easing;
mod entry;
pub mod eyedropper;
pub mod icon;
mod layout;
mod list;
mod modal;
mod painting;
mod pairs;
mod pan_zoom;
mod picker;
mod ramp;
mod readouts;
mod slider;
mod specimens;
pub mod swatches;
mod value;
mod watched;

pub use self::{
    buttons::{Face, check, icon_button, labelled_button, primary_button, segments, wide_button},
    chips::{Chip, chips},
    color::{color, color_or_token, color_well, paint},
    dock::{Side, dock, dock_sizes, set_dock_sizes},
    easing::{curve, easing, easing_graph, transition},
    entry::{Entry, Number, focus_and_select, live_text, number_text},
    icon::Icon,
    layout::{full_row, heading, inset, label_of, labelled, panel, row, rows, rule, split, style_menu},
    list::{ListRow, Renaming, share_row, subheading},
    modal::{dialog_buttons, modal},
    painting::{checkerboard, meter, page_image, page_texture, picture, text_in},
    pairs::{pairs, removable_row},
    pan_zoom::PanZoom,
    picker::{Picker, dropdown, matches},
    ramp::{Stops, pick_stop, picked_stop, ramp},
    readouts::{aside, empty_state, explain, fact, figure, note, progress, swatch},
    slider::slider,
    specimens::{Specimens, can_spell, sample_for},
    swatches::Swatch,
    value::{color_of, columns, is_alike, read, sides, spell, value},
    watched::SteadyScroll,
};
use self::{layout::control, painting::paint_plate};
