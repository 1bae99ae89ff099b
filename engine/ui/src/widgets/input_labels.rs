//! What a key or a button is called in front of a player.

use quoin_formats::Text;

use crate::{Button, GamepadFamily, Key, Ui};

/// Whether a name is that of a key, or of a button of the mouse or a gamepad.
pub(super) fn is_input_name(name: &str) -> bool {
    let mouse = name
        .strip_prefix("mouse_")
        .is_some_and(|button| ["left", "right", "middle"].contains(&button) || button.parse::<u8>().is_ok());
    mouse || Key::named(name).is_some() || Button::named(name).is_some()
}

/// What is printed on a button, for Xbox, PlayStation and Nintendo.
fn printed_on(button: Button) -> Option<[&'static str; 3]> {
    Some(match button {
        Button::South => ["A", "Cross", "B"],
        Button::East => ["B", "Circle", "A"],
        Button::West => ["X", "Square", "Y"],
        Button::North => ["Y", "Triangle", "X"],
        Button::LeftShoulder => ["LB", "L1", "L"],
        Button::RightShoulder => ["RB", "R1", "R"],
        Button::LeftTrigger => ["LT", "L2", "ZL"],
        Button::RightTrigger => ["RT", "R2", "ZR"],
        Button::LeftStick => ["LS", "L3", "LS"],
        Button::RightStick => ["RS", "R3", "RS"],
        Button::Start => ["Menu", "Options", "+"],
        Button::Select => ["View", "Create", "-"],
        _ => return None,
    })
}

/// The names that a string or an icon for an input may have, the most particular first: `xbox_south`, and `south`.
pub(super) fn own_names(name: &str, family: GamepadFamily) -> impl Iterator<Item = String> {
    let name = name.to_lowercase();
    Button::named(&name).map(|_| format!("{}_{name}", family.name())).into_iter().chain([name])
}

/// The project's string for an input, such as `input.space`, or else its English name.
pub(super) fn label(ui: &Ui, name: &str) -> Text {
    let family = ui.gamepad_family();
    let mut keys = own_names(name, family).map(|name| format!("input.{name}"));
    if let Some(key) = keys.find(|key| ui.project().strings.contains(key)) {
        return Text::key(key);
    }
    let column = GamepadFamily::ALL.iter().position(|other| *other == family).unwrap_or(0);
    let titled = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    Text::Literal(match Button::named(name).and_then(printed_on) {
        Some(printed) => printed[column].into(),
        None if name == "escape" => "Esc".into(),
        // One character is the key's own, whatever it is.
        None if name.chars().count() == 1 => {
            if name == "ß" {
                name.into()
            } else {
                name.to_uppercase()
            }
        }
        None => name.split('_').map(titled).collect::<Vec<_>>().join(" "),
    })
}
