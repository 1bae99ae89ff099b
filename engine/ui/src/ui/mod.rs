//! The parts that a running UI is made of. Its methods are in `input` and `api`.

mod input_state;

pub use self::input_state::LoggedInput;
pub(crate) use self::input_state::{
    Carry, Gesture, HeldInput, InputState, LastPress, MOUSE, Pointer, PointerId, Press, Waiting,
};
use crate::{
    content::Content,
    data::DataStore,
    event::Event,
    graphics::Graphics,
    passes::{animate::Animations, layout::Solver, style::StyleCache},
    problem::Problems,
    tree::Tree,
};

/// A running user interface: a stack of screens from a project, a bundle or code.
///
/// Each frame, give it [`Ui::input`], call [`Ui::advance`] and [`Ui::update`], and hand [`Ui::draw_list`] to a renderer.
///
/// ```
/// use quoin_ui::{Ui, formats::{Bytes, Element}};
///
/// # let font = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/showcase/fonts/Inter-Regular.otf"))?;
/// // With no project, screens are made in code.
/// let mut ui = Ui::default();
/// ui.load_font("body", [("Inter.otf", Bytes::new(font))])?;
/// let root = ui.push_tree(Element::new("root"))?;
/// let hull = ui.add(root, Element::new("hull"))?;
/// ui.set(hull, "bind.text", "Hull: {ship.hull}")?;
///
/// ui.set_data("ship.hull", 82)?;
/// ui.update([640, 360]);
/// assert!(ui.placed(hull).and_then(|placed| placed.text).is_some_and(|text| text.contains("82")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Ui {
    pub(crate) content: Content,
    pub(crate) tree: Tree,
    pub(crate) data: DataStore,
    pub(crate) styles: StyleCache,
    pub(crate) animations: Animations,
    pub(crate) input: InputState,
    pub(crate) layout: Solver,
    pub(crate) graphics: Graphics,
    pub(crate) problems: Problems,
    /// What the next update hands to the game.
    pub(crate) events: Vec<Event>,
}
