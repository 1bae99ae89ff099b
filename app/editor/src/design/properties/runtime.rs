//! Sections that most elements leave empty: drag and drop, entrances, following a point, and screen readers.

use egui::Ui;
use quoin_edit::Edit;
use quoin_formats::Entrance;
use quoin_formats::{Motion, make};
use serde_json::Value;

use crate::{
    form::{Form, section},
    widgets::{self, Number, icon},
};

/// A section that is folded away while nothing in its group of properties is set. Returns whether it is open.
fn folding_section(ui: &mut Ui, form: &mut Form<'_>, title: &str, path: &str, is_set: bool) -> bool {
    let id = ui.scope_id().with("unfolded");
    let is_inside = |bound: &&String| bound.split('.').next() == Some(path);
    let bound: Vec<_> = form.first.bind.keys().filter(is_inside).collect();
    let is_set = is_set || !bound.is_empty();
    let is_open = is_set || ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let (icon, verb) = if is_open { (icon::MINUS, "Remove") } else { (icon::PLUS, "Add") };
    section(ui, title, |ui| {
        if widgets::icon_button(ui, icon, &format!("{verb}: {title}"), false).clicked() {
            ui.data_mut(|data| data.insert_temp(id, !is_open));
            if is_set {
                let unbound = bound.iter().map(|bound| form.target().bind(bound, None));
                // The transition between states lies in `motion`, and has its control elsewhere.
                let kept = form.first.motion.transition.as_ref().filter(|_| path == "motion");
                let rest =
                    kept.map_or(Value::Null, |transition| serde_json::json!({ "transition": transition }));
                form.actions.push(unbound.fold(form.target().set(path, rest), Edit::and));
            }
        }
    });
    is_open
}

fn control(ui: &mut Ui, form: &mut Form<'_>, label: &str, path: &str, hint: &str) {
    form.control(&mut widgets::row::<1>(ui, label)[0], path, hint);
}

pub fn drag(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    if !folding_section(ui, form, "Drag and drop", "drag", *form.first.drag != Default::default()) {
        return false;
    }
    control(ui, form, "Item type", "drag.kind", "Such as weapon");
    control(ui, form, "Drag preview", "drag.ghost", "Same as element");
    form.words(&mut widgets::row::<1>(ui, "Accepts")[0], "drag.accepts", "Types, or * for all");
    control(ui, form, "On drop", "drag.effect", "");
    form.data_path(&mut widgets::row::<1>(ui, "Data field")[0], "drag.path", "Row item");
    true
}

pub fn entrance(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    if !folding_section(
        ui,
        form,
        "Motion",
        "motion",
        make!(Motion { transition: None, ..Motion::clone(&form.first.motion) }) != Motion::default(),
    ) {
        return false;
    }
    enter_row(ui, form);
    for path in ["motion.exit", "motion.glide", "motion.seconds"] {
        form.row(ui, path);
    }
    let speed = Number::new("Letters/s").absent("Off", 30.0);
    form.optional_number(&mut widgets::row::<1>(ui, "Typewriter")[0], speed, "motion.typing_speed");
    control(ui, form, "Time source", "motion.clock", "Inherit");
    form.skip("motion.transition");
    true
}

pub fn follow(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let is_open =
        folding_section(ui, form, "Follow a world point", "follow", *form.first.follow != Default::default());
    if is_open {
        widgets::note(ui, "The game gives it a point in each frame, as for a nameplate.");
    }
    is_open
}

pub fn access(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    if !folding_section(ui, form, "Screen reader", "access", *form.first.access != Default::default()) {
        return false;
    }
    let document = form.document;
    let heard = document.placed(&form.first.id).and_then(|placed| document.engine.accessible(placed.id));
    let label = heard.map(|heard| heard.label).unwrap_or_default();
    control(ui, form, "Label", "access.label", &label);
    control(ui, form, "Role", "access.role", "Automatic");
    true
}

/// An exit that mirrors the entrance goes on doing so, so that Back plays a transition in reverse.
fn enter_row(ui: &mut Ui, form: &mut Form<'_>) {
    let ways = [
        (Entrance::None, "None"),
        (Entrance::Fade, "Fade"),
        (Entrance::Zoom, "Zoom"),
        (Entrance::Left, "From the left"),
        (Entrance::Right, "From the right"),
        (Entrance::Top, "From the top"),
        (Entrance::Bottom, "From the bottom"),
    ];
    form.skip("motion.enter");
    let current = form.shared(|element| element.motion.enter);
    if let Some(way) = widgets::dropdown(&mut widgets::row::<1>(ui, "Enter")[0], current.as_ref(), &ways) {
        let mirrors = form.shared(|element| element.motion.exit == element.motion.enter) == Some(true);
        let paths = ["motion.enter"].into_iter().chain(mirrors.then_some("motion.exit"));
        form.set_many(paths.map(|path| (path, serde_json::json!(way))));
    }
}
