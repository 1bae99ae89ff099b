//! One group: its families in fallback order, each with its styles.

use egui::{Align, Layout, Sense, Ui, vec2};
use quoin_edit::{Document, Edit, fonts};
use quoin_formats::{
    FontSource,
    internal::{
        AtlasFont, changed_source, count,
        limits::{self, SCALES},
    },
};
use quoin_text::{FaceInfo, FontFile, internal::open_face};
use quoin_ui::internal::font_groups;

use crate::{
    action::Actions,
    command::Command,
    notice::Notice,
    text_style,
    theme::{self, Palette},
    widgets::{self, Entry, Face, Specimens, icon},
};

const STYLE_ROW: f32 = 40.0;
const NAME_WIDTH: f32 = 170.0;
pub const SAMPLE: &str = "Ravens vex a hazy fjord at 10:45";

type Style<'a> = (&'a FontFile, &'a FaceInfo);

pub struct View<'a> {
    pub name: &'a str,
    pub document: &'a Document,
    pub sample: &'a str,
    pub specimens: &'a mut Specimens,
}

/// A family that is being dragged to another place in the order.
struct Dragged(usize);

impl View<'_> {
    pub fn show(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let document = self.document;
        let group = font_groups(&document.engine).get(self.name);
        let styles = group.map(text_style::styles_of).unwrap_or_default();
        let sources =
            document.project().manifest.fonts.get(self.name).into_iter().flat_map(|group| &group.files);
        let unread: Vec<_> = sources
            .map(|source| source.file())
            .filter(|path| !group.is_some_and(|group| group.styles().any(|(file, _)| file.name() == *path)))
            .collect();
        if unread.is_empty() && group.is_some_and(|group| group.only_pictures().is_some()) {
            let help = "Glyphs lists them. Import a font to draw the characters that they lack.";
            return widgets::empty_state(ui, "This group is made of pictures", help, |ui| {
                import_button(ui, actions)
            });
        }
        if styles.is_empty() && unread.is_empty() {
            let help =
                "Drop font files on this window, import them, or add an installed family from the right.";
            return widgets::empty_state(ui, "This group has no fonts", help, |ui| {
                import_button(ui, actions)
            });
        }
        let families: Vec<_> =
            styles.chunk_by(|a, b| quoin_text::internal::same_name(&a.1.family, &b.1.family)).collect();
        egui::ScrollArea::vertical().id_salt(self.name).auto_shrink(false).show(ui, |ui| {
            egui::Frame::NONE.inner_margin(theme::MARGIN + theme::GAP).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = theme::MARGIN;
                unread.into_iter().for_each(|path| card(ui, |ui| self.unread(ui, path, actions)));
                (0..families.len())
                    .for_each(|index| card(ui, |ui| self.family(ui, &families, index, actions)));
                card(ui, |ui| self.bundle(ui, actions));
            });
        });
    }

    fn bundle(&self, ui: &mut Ui, actions: &mut Actions) {
        let before = &self.document.project().manifest.fonts[self.name].bundle;
        let mut settings = before.clone();
        widgets::rows(ui, "bundle", |ui| {
            widgets::heading(ui, "In bundles", |_| {});
            let [mut cell, _] = widgets::row(ui, "Fonts");
            let choices = [(false, Face::Text("Full font")), (true, Face::Text("Shaping only"))];
            settings.shaping_only = widgets::segments(&mut cell, Some(&before.shaping_only), &choices)
                .unwrap_or(before.shaping_only);
            if !before.shaping_only {
                let [mut cell, _] = widgets::row(ui, "Scripts");
                let entry =
                    Entry::new(&before.scripts.join(", "), "All, or such as Latin, Japanese").show(&mut cell);
                let known = quoin_bake::internal::script_names().join(", ");
                entry.response.on_hover_text(format!("Cuts the fonts down to these, and to what the project's own text needs.\nUnicode's names work: {known}…"));
                entry.committed.into_iter().for_each(|typed| settings.scripts = crate::form::list(&typed));
            }
            let ([mut cell, _], scales) =
                (widgets::row(ui, "Scales"), before.scales.iter().map(f32::to_string));
            if let Some(typed) =
                Entry::new(&scales.collect::<Vec<_>>().join(", "), "Also bake bitmaps at 1.5, 2")
                    .show(&mut cell)
                    .committed
            {
                let words = typed.split([',', ' ']).filter(|word| !word.is_empty());
                match words
                    .map(|word| {
                        word.trim_end_matches(['x', '×']).parse().ok().filter(|scale| SCALES.contains(scale))
                    })
                    .collect()
                {
                    Some(scales) => settings.scales = scales,
                    None => actions.push(Notice::failure(format!(
                        "Scales are numbers from {} to {}",
                        SCALES.start(),
                        SCALES.end()
                    ))),
                }
            }
            let [mut sets, mut own] = widgets::row(ui, "Also bake");
            let typed =
                Entry { name: "sets", ..Entry::new(&before.characters, "Sets, such as latin1, kana") }
                    .show(&mut sets)
                    .committed;
            match typed.map(|typed| quoin_bake::Characters::parse(&typed).map(|_| typed)) {
                Some(Ok(typed)) => settings.characters = typed,
                Some(Err(cause)) => actions.push(Notice::failure(cause)),
                None => {}
            }
            let typed = Entry { name: "characters", ..Entry::new(&before.text, "Characters, such as €×") }
                .show(&mut own)
                .committed;
            typed.into_iter().for_each(|typed| settings.text = typed);
            let ([mut cell, _], size) = (
                widgets::row(ui, "Field size"),
                self.document.project().manifest.fonts[self.name].field_size,
            );
            let size = widgets::Number::new("")
                .range(8.0..=256.0)
                .absent("48 texels per em", 48.0)
                .show_optional(&mut cell, size);
            actions.extend(size.map(|size| {
                Edit::setting(&["fonts", self.name, "field_size"], size).named("Change field size")
            }));
            widgets::note(
                ui,
                match before.shaping_only {
                    true => {
                        "Outlines are left out. The game draws only what the screens, the strings and these characters need, from the nearest baked size."
                    }
                    false => {
                        "The game makes any other glyph or size when it needs it, as chat and names require."
                    }
                },
            );
            let group = font_groups(&self.document.engine).get(self.name);
            let is_restricted = group.is_some_and(|group| group.styles().any(|(_, face)| face.is_restricted));
            if is_restricted || before.licensed {
                let label = "I hold a licence to ship these fonts";
                settings.licensed = widgets::check(&mut widgets::full_row(ui, ""), label, before.licensed)
                    .unwrap_or(before.licensed);
                widgets::note(
                    ui,
                    "A font whose maker restricts embedding stops the export until this is ticked.",
                );
            }
            true
        });
        if settings != *before {
            actions.push(
                Edit::setting(&["fonts", self.name, "bundle"], settings).named("Change what bundles carry"),
            );
        }
    }

    fn unread(&self, ui: &mut Ui, path: &str, actions: &mut Actions) {
        widgets::heading(ui, path, |ui| {
            if widgets::icon_button(ui, icon::MINUS, "Remove from the group", false).clicked() {
                let remove = |files: &mut Vec<FontSource>| files.retain(|source| source.file() != path);
                actions.push(
                    fonts::changed_files(self.document.project(), self.name, remove).named("Remove font"),
                );
            }
        });
        let problems = self.document.engine.problems();
        let problem = problems.iter().map(ToString::to_string).find(|problem| problem.contains(path));
        widgets::inset(ui, |ui| {
            ui.colored_label(Palette::of(ui).error, problem.unwrap_or("It could not be read.".into()))
        });
        ui.add_space(theme::MARGIN);
    }

    fn family(&mut self, ui: &mut Ui, families: &[&[Style<'_>]], index: usize, actions: &mut Actions) {
        let styles = families[index];
        let mut order: Vec<_> = families.iter().map(|styles| styles[0].1.family.clone()).collect();
        let before = order.clone();
        let bar = egui::Rect::from_min_size(
            ui.cursor().min,
            egui::vec2(ui.available_width(), theme::BAR - theme::TIGHT),
        );
        let grip = ui
            .interact(bar, ui.scope_id().with(("family", index)), egui::Sense::DRAG)
            .on_hover_cursor(egui::CursorIcon::Grab);
        grip.dnd_set_drag_payload(Dragged(index));
        widgets::heading(ui, &styles[0].1.family, |ui| {
            let mut button = |icon, tooltip, is_enabled| {
                ui.add_enabled_ui(is_enabled, |ui| widgets::icon_button(ui, icon, tooltip, false))
                    .inner
                    .clicked()
            };
            if button(icon::MINUS, "Remove from the group", true) {
                order.remove(index);
            }
            if button(icon::LOWER, "Move down", index + 1 < families.len()) {
                order.swap(index, index + 1);
            }
            if button(icon::RAISE, "Move up", index > 0) {
                order.swap(index, index - 1);
            }
            ui.add_space(theme::GAP);
            let role = if index == 0 { "Primary".into() } else { format!("Fallback {index}") };
            ui.weak(format!("{role}  ·  {}", count(styles.len(), "style")));
        });

        let atlases =
            styles.iter().map(|(file, _)| file.name()).filter(|file| AtlasFont::is_description(file));
        atlases
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .for_each(|file| self.atlas(ui, file, actions));
        styles.iter().for_each(|style| self.style(ui, *style));

        let whole = bar.with_max_y(ui.cursor().top());
        let dragged = egui::DragAndDrop::payload::<Dragged>(ui)
            .filter(|dragged| dragged.0 != index && ui.rect_contains_pointer(whole));
        if let Some(Dragged(from)) = dragged.as_deref() {
            ui.painter().hline(
                whole.x_range(),
                if *from > index { whole.top() } else { whole.bottom() },
                (2.0, Palette::of(ui).accent),
            );
            if ui.input(|input| input.pointer.any_released()) && *from < order.len() {
                let family = order.remove(*from);
                order.insert(index, family);
            }
        }
        if order != before {
            actions.push(Edit::OrderFamilies { group: self.name.to_owned(), families: order });
        }
    }

    /// What an atlas's own file may not say.
    fn atlas(&self, ui: &mut Ui, file: &str, actions: &mut Actions) {
        let project = self.document.project();
        let Some(before) =
            project.manifest.fonts[self.name].files.iter().find(|source| source.file() == file)
        else {
            return;
        };
        let (mut is_flipped, mut range) = (before.is_flipped(), before.field_range());
        ui.push_id(file, |ui| {
            let [mut first, mut second, _] = widgets::row(ui, "Atlas");
            // SDFont's files are always fields, and do not record which way up their glyphs are.
            if file.to_lowercase().ends_with(".txt") {
                is_flipped =
                    widgets::check(&mut first, "Flip glyphs vertically", is_flipped).unwrap_or(is_flipped);
                return;
            }
            if let Some(is_field) = widgets::check(&mut first, "Read as a distance field", range.is_some()) {
                range = is_field.then_some(8.0);
            }
            if range.is_some() {
                range = widgets::Number::new("Range")
                    .range(1.0..=2.0 * limits::EFFECT)
                    .show(&mut second, range)
                    .or(range);
            }
        });
        ui.add_space(theme::GAP);
        let source =
            changed_source(before, |options| (options.flipped, options.field_range) = (is_flipped, range));
        if source != *before {
            let change = |files: &mut Vec<FontSource>| {
                files.iter_mut().filter(|own| *own == before).for_each(|own| own.clone_from(&source))
            };
            actions
                .push(fonts::changed_files(project, self.name, change).named("Change how an atlas is read"));
        }
    }

    fn style(&mut self, ui: &mut Ui, (file, info): Style<'_>) {
        widgets::rule(ui);
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), STYLE_ROW), Sense::hover());
        if !ui.is_rect_visible(rect) {
            return;
        }
        let (palette, rect) = (Palette::of(ui), rect.shrink2(vec2(theme::MARGIN, 0.0)));
        let (name, sample) = rect.split_left_right_at_x(rect.left() + NAME_WIDTH);
        widgets::text_in(ui.painter(), name, &info.style, theme::body(), palette.text);
        match open_face(file, info) {
            Ok(face) => self.specimens.paint(
                ui,
                sample,
                &face,
                if self.sample.is_empty() { SAMPLE } else { self.sample },
                22.0,
            ),
            Err(error) => {
                _ = widgets::text_in(ui.painter(), sample, &error.cause, theme::body(), palette.error)
            }
        }
        response.on_hover_text_at_pointer(format!(
            "{}\nWeight {}, width {}%",
            file.name(),
            info.weight,
            info.width
        ));
    }
}

pub fn import_button(ui: &mut Ui, actions: &mut Actions) {
    if ui.button(Command::ImportFonts.label()).on_hover_text(Command::ImportFonts.tooltip(ui)).clicked() {
        actions.push(Command::ImportFonts);
    }
}

fn card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let palette = Palette::of(ui);
    egui::Frame::NONE.fill(palette.panel).stroke((1.0, palette.line)).corner_radius(8).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.with_layout(Layout::top_down(Align::Min), contents);
    });
}
