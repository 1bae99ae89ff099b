//! The voyage that the game would load from a save. A bundle has only start values: the rest is the game's to set.

use quoin_ui::{Error, Ui, Value, json};

use crate::names::data;

const LOTS: usize = 5000;

/// A string's key, an image's name, a tint, a rarity, and what one is worth.
const GOODS: [(&str, &str, &str, &str, u32); 7] = [
    ("item_oil", "flame", "#ffcf85", "Common", 4),
    ("item_rope", "anchor", "#c9c3e6", "Common", 35),
    ("item_wind", "wind", "#9fe3ff", "Rare", 120),
    ("item_tonic", "heart", "#ff8f8a", "Common", 18),
    ("item_bell", "bell", "#e5c4ff", "Rare", 260),
    ("item_arrow", "arrow", "#8fe3b0", "Common", 1),
    ("item_compass", "compass", "#e5a8ff", "Legendary", 1500),
];

pub fn load(ui: &mut Ui) -> Result<(), Error> {
    let goal = |key: &str, is_done: bool| json!({ "text": { "key": key }, "done": is_done });
    ui.set_data(data::GOALS, [goal("goal_oil", true), goal("goal_reef", false), goal("goal_stairs", false)])?;
    ui.set_data(data::VOYAGE_BEACONS, 7)?;
    ui.set_data(data::SHIP, json!({ "hull": 82, "oil": 46, "heading": -18, "distance": 1.4 }))?;
    ui.set_data(data::CHOSEN, lot(0))?;
    ui.set_data(data::CARGO, (0..LOTS).map(lot).collect::<Value>())
}

fn lot(index: usize) -> Value {
    let (key, image, tint, rarity, worth) = GOODS[index % GOODS.len()];
    json!({
        "number": index + 1,
        "name": { "key": key },
        "icon": format!("images/{image}.png"),
        "tint": tint,
        "rarity": rarity,
        "count": 1 + index * 11 % 40,
        "worth": worth,
        "condition": 1.0 - (index % 13) as f64 / 20.0,
    })
}
