//! Choosing an image, or a part of one, from a list with thumbnails.

use egui::{Rect, Ui};
use quoin_edit::images;
use quoin_formats::{
    Project,
    internal::{Tokens, split_name},
};

use super::{short_name, thumbnails};
use crate::{
    values::{Named, token_label},
    widgets::Picker,
};

const THUMBNAIL_WIDTH: f32 = 56.0;

pub struct ImagePicker<'a> {
    pub project: &'a Project,
    /// The label of a first choice that is no image, if there is to be one.
    pub other: Option<&'a str>,
    /// The name that is chosen, which is empty if none is. `None` is for a mixed selection.
    pub current: Option<&'a str>,
}

impl ImagePicker<'_> {
    /// Lists every file, and under the current one its parts. The choice that is no image gives `Some(None)`.
    pub fn show(&self, ui: &mut Ui) -> Option<Option<String>> {
        self.show_after(ui, Vec::new)
    }

    /// The same for a field that takes tokens. Those come first, and are given with their `$`.
    pub fn show_with_tokens(&self, ui: &mut Ui) -> Option<Option<String>> {
        self.show_after(ui, || Named::Image.tokens(self.project).map(|(token, _)| token).collect())
    }

    fn show_after(&self, ui: &mut Ui, tokens: impl FnOnce() -> Vec<String>) -> Option<Option<String>> {
        let shown =
            self.current.map_or("Mixed", |name| if name.is_empty() { "None" } else { short_name(name) });
        let choices = || {
            let open = split_name(self.current.unwrap_or_default()).0;
            let names = images::files(self.project).flat_map(|file| {
                let parts = if file == open { images::parts(self.project, file) } else { Vec::new() };
                [file.clone()].into_iter().chain(parts)
            });
            let named = names.map(|name| (Some(name.clone()), short_name(&name).to_owned()));
            let tokens = tokens().into_iter().map(|token| (Some(token.clone()), token_label(&token)));
            self.other.map(|label| (None, label.to_owned())).into_iter().chain(tokens).chain(named).collect()
        };
        let preview = |ui: &Ui, room: Rect, name: &Option<String>| {
            let frame = room.with_min_x(room.right() - THUMBNAIL_WIDTH).shrink(1.0);
            let mut name = serde_json::json!(name);
            if Tokens::of(&self.project.manifest, None).substitute(&mut name).is_ok()
                && let Some(name) = name.as_str()
            {
                thumbnails::paint(ui, frame, self.project, name);
            }
        };
        let is_implied = self.current.is_none_or(str::is_empty);
        let picker = Picker { shown, is_implied, preview_width: THUMBNAIL_WIDTH + 8.0, ..Picker::default() };
        picker.show(ui, self.current.map(|name| Some(name.to_owned())).as_ref(), choices, preview)
    }
}
