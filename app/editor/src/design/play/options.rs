//! What a player or the game might have chosen, to try in Play.

use egui::{Ui, vec2};
use quoin_ui::Input;

use crate::{theme, widgets};

const SCALES: [(f32, &str); 5] = [
    (0.75, "Scale 75%"),
    (1.0, "Scale 100%"),
    (1.25, "Scale 125%"),
    (1.5, "Scale 150%"),
    (2.0, "Scale 200%"),
];

/// From right to left. The engine holds all but `is_finger`, since the screen itself may change them too.
pub fn show(ui: &mut Ui, is_finger: &mut bool, engine: &mut quoin_ui::Ui) {
    ui.spacing_mut().item_spacing.x = theme::TIGHT;
    let current = engine.player_scale();
    if let Some(scale) =
        ui.allocate_ui(vec2(110.0, theme::ROW), |ui| widgets::dropdown(ui, Some(&current), &SCALES)).inner
    {
        _ = engine.set_player_scale(scale);
    }
    let mut toggle = |label: &str, tooltip: &str, is_on: bool| {
        ui.selectable_label(is_on, label).on_hover_text(tooltip).clicked().then_some(!is_on)
    };
    if let Some(is_reduced) =
        toggle("Reduced motion", "As for a player who has asked for less movement", engine.reduces_motion())
    {
        engine.set_reduced_motion(is_reduced);
    }
    if let Some(is_paused) =
        toggle("Pause game", "Stops what follows the game's clock", engine.game_speed() == 0.0)
    {
        _ = engine.set_game_speed(if is_paused { 0.0 } else { 1.0 });
    }
    if let Some(is_on) = toggle("Touch", "The mouse acts as a finger", *is_finger) {
        *is_finger = is_on;
        engine.input(Input::Interrupted);
        engine.input(Input::PointerLeft);
    }
}

/// Keeps the choices when Play starts again.
pub fn carry_over(old: &quoin_ui::Ui, new: &mut quoin_ui::Ui) {
    // The old engine has taken both numbers.
    _ = new.set_player_scale(old.player_scale());
    _ = new.set_game_speed(old.game_speed());
    new.set_reduced_motion(old.reduces_motion());
}
