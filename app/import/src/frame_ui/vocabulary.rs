//! The names of types, renderers and states, and warnings of those that seem misspelt.

use quoin_formats::internal::no_such;

use super::{output::Output, xml::Node};

const LIBRARY_TYPES: &str =
    "Frame Button Thumb ScrollBar TextField ProgressBar ScrollingMessageFrame ComboBox Line";
/// Those that the original game adds and draws. Another game may have more.
const GAME_TYPES: &str = "Cooldown Minimap Model UnitModel World";
const RENDERERS: &str = "DefaultRenderer ButtonRenderer CheckboxRenderer TextFieldRenderer ComboBoxRenderer ModelRenderer WorldRenderer";
const STATES: &str = "Enabled Disabled Normal Hovered Pushed NormalChecked HoveredChecked PushedChecked DisabledChecked \
    Open Caret Progress Overlay OverlayDisabled";

fn lists(list: &str, name: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

pub fn is_library_type(name: &str) -> bool {
    lists(LIBRARY_TYPES, name)
}

fn check(node: &Node, attribute: &str, what: &'static str, known: &str, outcome: &str, output: &mut Output) {
    if let Some(name) = node.name(attribute).filter(|name| !lists(known, name)) {
        output
            .project
            .warn(node.problem(format!("{outcome}, since {}", no_such(what, name, known.split(' ')))));
    }
}

/// `kind` is the type that the frame ends up with.
pub fn check_frame(node: &Node, kind: &str, output: &mut Output) {
    check(node, "renderer", "renderer", RENDERERS, "DefaultRenderer draws this frame", output);
    match node.name("type") {
        Some(own) if !own.eq_ignore_ascii_case(kind) => {
            let cause = format!("a frame has its template's type, as in the game, so {own:?} is ignored");
            output.project.warn(node.problem(cause));
        }
        Some(own) if !lists(GAME_TYPES, own) => {
            check(node, "type", "type", LIBRARY_TYPES, "this frame is left for the game to draw", output);
        }
        _ => {}
    }
}

pub fn check_state(node: &Node, output: &mut Output) {
    check(node, "name", "state", STATES, "this is never drawn", output);
}
