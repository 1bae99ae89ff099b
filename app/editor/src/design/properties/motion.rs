//! The animations that an element holds. The timeline edits them.

use egui::Ui;
use quoin_edit::Playhead;
use quoin_formats::internal::count;

use crate::{
    action::Action,
    form::{Form, section},
    widgets::{ListRow, icon},
};

pub fn show(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let Some(own) = form
        .document
        .outline()
        .owner(&form.first.id)
        .filter(|own| own.id == form.first.id && !own.animations.is_empty())
    else {
        return false;
    };
    section(ui, "Animations", |_| {});
    for (name, animation) in own.animations.iter() {
        let row =
            ListRow { detail: &count(animation.tracks.len(), "track"), ..ListRow::new(name).icon(icon::KEY) };
        if row.show(ui).on_hover_text("Open it in the timeline").clicked() {
            form.actions.push(Action::ShowPlayhead(Some(Playhead {
                owner: own.id.clone(),
                animation: name.clone(),
                seconds: 0.0,
                records: false,
            })));
        }
    }
    true
}
