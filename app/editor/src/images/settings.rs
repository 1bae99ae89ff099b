//! The dialog for what `quoin.json` says of an image or of its folders.

use std::{collections::BTreeMap, sync::Arc};

use egui::{Rect, Ui, UiBuilder, Vec2, vec2};
use quoin_edit::{Document, Edit, images, unused_name};
use quoin_formats::{
    Compression, FileError, Filter, Flipbook, ImageRegion, ImageSettings, Project, Repeat,
    internal::{ImageContents, Svg, image_setting, is_nearest, split_name},
    make,
};

use super::{ImagePicker, sheet::Sheet, short_name};
use crate::{
    action::Actions,
    form::{list, section},
    stage::Stage,
    theme,
    widgets::{self, Entry, Number, icon},
};

const PANE: Vec2 = vec2(440.0, 420.0);
const FIELDS_WIDTH: f32 = 380.0;

pub struct SettingsDialog {
    file: String,
    contents: Arc<ImageContents>,
    /// The file, or the folder of it, whose settings are shown.
    subject: String,
    pub stage: Stage,
}

impl SettingsDialog {
    pub fn new(project: &Project, name: &str) -> Result<Self, FileError> {
        let file = split_name(name).0.to_owned();
        Ok(Self {
            contents: images::contents(project, &file)?,
            subject: file.clone(),
            file,
            stage: Stage::default(),
        })
    }

    /// Returns whether it stays open. Each change is an edit at once.
    pub fn show(&mut self, context: &egui::Context, document: &Document, actions: &mut Actions) -> bool {
        let (project, was_typing) = (document.project(), context.egui_wants_keyboard_input());
        let path = self.subject.clone();
        let before = project.manifest.images.get(&path).cloned().unwrap_or_default();
        let mut settings = before.clone();
        let has_parts = path == self.file && !Svg::is_named(&path);
        let shown = widgets::modal(context, "image settings").show(context, |ui| {
            ui.set_width(PANE.x + FIELDS_WIDTH);
            ui.spacing_mut().item_spacing.y = theme::GAP;
            let [width, height] = self.contents.size;
            ui.heading(short_name(&self.file));
            ui.weak(format!(
                "{width} × {height} texels.{}",
                if has_parts { " Drag over it to mark a region." } else { "" }
            ));
            let both = ui.allocate_space(vec2(ui.available_width(), PANE.y)).1;
            let own = project.manifest.images.get(&self.file).cloned().unwrap_or_default();
            let sheet = Sheet { file: &self.file, contents: &self.contents, settings: &own };
            let marked = sheet.show(ui, Rect::from_min_size(both.min, PANE), &mut self.stage, document);
            if let Some(rect) = marked.filter(|_| has_parts) {
                add_named(&mut settings.regions, "region", make!(ImageRegion { rect, ..Default::default() }));
            }
            let mut fields = ui.new_child(UiBuilder::new().max_rect(both.with_min_x(both.left() + PANE.x)));
            fields.spacing_mut().item_spacing.y = theme::TIGHT;
            egui::ScrollArea::vertical().auto_shrink(false).show(&mut fields, |ui| {
                self.subject_row(ui);
                texel_rows(ui, project, &path, &mut settings);
                if path == self.file {
                    locale_rows(ui, project, &mut settings);
                }
                if has_parts {
                    self.grid_row(ui, &mut settings);
                    self.region_rows(ui, &mut settings.regions);
                    flipbook_rows(ui, &mut settings.flipbooks);
                }
            });
            widgets::dialog_buttons(ui, &["Done"])
                .filter(|_| !was_typing || !ui.input(|input| input.key_pressed(egui::Key::Enter)))
        });
        if settings != before {
            let settings = Some(settings).filter(|settings| *settings != ImageSettings::default());
            actions.push(Edit::setting(&["images", &path], settings).named("Change image settings"));
        }
        let stays = shown.inner.is_none() && !shown.should_close() && project.assets.contains_key(&self.file);
        (!stays).then(|| context.request_repaint());
        stays
    }

    fn subject_row(&mut self, ui: &mut Ui) {
        let folders = self.file.rmatch_indices('/').map(|(at, _)| &self.file[..at]);
        let labelled: Vec<_> = folders.map(|folder| (folder, format!("Everything in {folder}"))).collect();
        let choices = labelled.iter().map(|(folder, label)| (*folder, label.as_str()));
        let choices: Vec<_> = [(&*self.file, "This image")].into_iter().chain(choices).collect();
        let [mut cell] = widgets::row(ui, "Applies to");
        if let Some(subject) = widgets::dropdown(&mut cell, Some(&&*self.subject), &choices) {
            self.subject = subject.to_owned();
        }
    }

    fn grid_row(&self, ui: &mut Ui, settings: &mut ImageSettings) {
        section(ui, "Cells", |_| {});
        for (axis, mut cell) in widgets::row::<2>(ui, "Grid").into_iter().enumerate() {
            let whole = self.contents.size[axis] as f32;
            let number = Number::new(["W", "H"][axis]).range(1.0..=whole).absent("None", whole);
            let Some(side) = number.show_optional(&mut cell, settings.grid.map(|cell| cell[axis] as f32))
            else {
                continue;
            };
            settings.grid = side.map(|side| {
                let mut size =
                    settings.grid.unwrap_or(self.contents.size.map(|whole| whole.min(side as u32)));
                size[axis] = side as u32;
                size
            });
        }
    }

    fn region_rows(&self, ui: &mut Ui, regions: &mut BTreeMap<String, ImageRegion>) {
        let size @ [width, height] = self.contents.size;
        let all = make!(ImageRegion { rect: [0, 0, width, height], ..Default::default() });
        named_rows(ui, "Regions", "region", regions, all, |ui, region| {
            for (index, mut cell) in widgets::row::<4>(ui, "Rectangle").into_iter().enumerate() {
                // A corner leaves room for the size, and a size for the corner.
                let most = size[index % 2].saturating_sub(region.rect[(index + 2) % 4]).max(index as u32 / 2);
                let number = Number::new(["X", "Y", "W", "H"][index]).range((index / 2) as f32..=most as f32);
                let own = &mut region.rect[index];
                *own = number.show(&mut cell, Some(*own as f32)).map_or(*own, |new| new as u32);
            }
            let (slice, _) =
                widgets::sides(ui, "Nine-slice", ["T", "R", "B", "L"], Some(region.slice), Number::size);
            region.slice = slice.unwrap_or(region.slice);
        });
    }
}

/// The settings that a folder can have too. The first choice of each leaves it to the folder above.
fn texel_rows(ui: &mut Ui, project: &Project, path: &str, settings: &mut ImageSettings) {
    let (manifest, above) = (&project.manifest, path.rsplit_once('/').map_or("", |(folder, _)| folder));
    let inherited = if is_nearest(manifest, above) { "Default: nearest" } else { "Default: linear" };
    let filters = [
        (None, inherited),
        (Some(Filter::Linear), "Linear"),
        (Some(Filter::Nearest), "Nearest, for pixel art"),
    ];
    let [mut cell] = widgets::row(ui, "Filter");
    settings.filter =
        widgets::dropdown(&mut cell, Some(&settings.filter), &filters).unwrap_or(settings.filter);

    let inherited = image_setting(manifest, above, |settings| settings.density).unwrap_or(1.0);
    let hint = format!("Default: {inherited}×");
    let number = Number::new("").range(0.25..=16.0).step(0.25).unit("×").absent(&hint, inherited);
    let [mut cell] = widgets::row(ui, "Density");
    settings.density = number.show_optional(&mut cell, settings.density).unwrap_or(settings.density);

    let is_compressed =
        image_setting(manifest, above, |settings| settings.compression) == Some(Compression::Bc7);
    let compressions = [
        (None, if is_compressed { "Default: BC7" } else { "Default: lossless" }),
        (Some(Compression::None), "Lossless"),
        (Some(Compression::Bc7), "BC7, a quarter of the memory"),
    ];
    let [mut cell] = widgets::row(ui, "In bundles");
    let chosen = widgets::dropdown(&mut cell, Some(&settings.compression), &compressions);
    settings.compression = chosen.unwrap_or(settings.compression);
}

fn locale_rows(ui: &mut Ui, project: &Project, settings: &mut ImageSettings) {
    let Some((_, others @ [_, ..])) = project.manifest.locales.split_first() else { return };
    section(ui, "Localized variants", |_| {});
    for locale in others {
        let current = Some(settings.locales.get(locale).map_or("", String::as_str));
        match (ImagePicker { project, other: Some("None"), current })
            .show(&mut widgets::row::<1>(ui, locale)[0])
        {
            Some(Some(image)) => _ = settings.locales.insert(locale.clone(), image),
            Some(None) => _ = settings.locales.remove(locale),
            None => {}
        }
    }
}

fn flipbook_rows(ui: &mut Ui, flipbooks: &mut BTreeMap<String, Flipbook>) {
    named_rows(ui, "Flipbooks", "flipbook", flipbooks, Flipbook::default(), |ui, flipbook| {
        let [mut cell] = widgets::row(ui, "Frames");
        let typed = Entry::new(&flipbook.frames.join(", "), "Every cell, or such as 0-5, 8")
            .show(&mut cell)
            .committed;
        typed.into_iter().for_each(|typed| flipbook.frames = list(&typed));
        let [mut rate, mut repeat] = widgets::row(ui, "Timing");
        let number = Number::new("FPS").range(0.1..=240.0);
        flipbook.fps = number.show(&mut rate, Some(flipbook.fps())).or(flipbook.fps);
        let repeats = [(Repeat::Loop, "Loop"), (Repeat::Once, "Once"), (Repeat::Alternate, "Ping-pong")];
        flipbook.repeat =
            widgets::dropdown(&mut repeat, Some(&flipbook.repeat()), &repeats).or(flipbook.repeat);
    });
}

fn add_named<T>(items: &mut BTreeMap<String, T>, stem: &str, item: T) {
    items.insert(unused_name(stem, |name| items.contains_key(name)), item);
}

/// A section whose items can be added, renamed and removed. `rows` shows the rest of each.
fn named_rows<T>(
    ui: &mut Ui,
    title: &str,
    noun: &str,
    items: &mut BTreeMap<String, T>,
    new: T,
    mut rows: impl FnMut(&mut Ui, &mut T),
) {
    let mut adds = false;
    section(ui, title, |ui| {
        adds = widgets::icon_button(ui, icon::PLUS, &format!("Add a {noun}"), false).clicked()
    });
    let names: Vec<_> = items.keys().cloned().collect();
    for (name, mut item) in std::mem::take(items) {
        ui.push_id((noun, &name), |ui| {
            let (mut cell, is_removed) = widgets::removable_row(ui, true);
            let label = format!("Name of the {noun}");
            let typed = Entry { name: &label, ..Entry::new(&name, "") }.show(&mut cell).committed;
            let renamed = typed
                .map(|typed| typed.trim().to_owned())
                .filter(|new| !new.is_empty() && !names.contains(new));
            rows(ui, &mut item);
            items.extend((!is_removed).then(|| (renamed.unwrap_or_else(|| name.clone()), item)));
        });
    }
    if adds {
        add_named(items, noun, new);
    }
}
