//! Godot's focus, which a menu takes when it appears and gives back when it goes.

use godot::{classes::Control, prelude::*};

use super::{QuoinControl, is_in_editor};

fn focus_owner_around(control: &Control) -> Option<Gd<Control>> {
    control.get_viewport()?.gui_get_focus_owner()
}

fn is_showing(control: &Control) -> bool {
    control.is_inside_tree() && control.is_visible_in_tree()
}

impl QuoinControl {
    pub(super) fn take_focus(&mut self) {
        if self.takes_focus && !is_in_editor() && is_showing(&self.base()) && !self.base().has_focus() {
            let owner = focus_owner_around(&self.base());
            self.focus_before = owner.map(|owner| owner.instance_id());
            self.base_mut().grab_focus();
        }
    }

    pub(super) fn give_focus_back(&mut self) {
        let Some(before) = self.focus_before.take() else { return };
        // By the end of the frame that control may have gone too, or the game may have given the focus to another.
        let give = move |_: &[&Variant]| {
            if let Ok(mut control) = Gd::<Control>::try_from_instance_id(before)
                && is_showing(&control)
                && focus_owner_around(&control).is_none()
            {
                control.grab_focus();
            }
        };
        Callable::from_fn("give_focus_back", give).call_deferred(&[]);
    }
}
