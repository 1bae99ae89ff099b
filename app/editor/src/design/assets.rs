//! The asset browser: images, components and widgets to drag into the viewport, and sounds.

use std::collections::HashSet;

use egui::{Align2, DragAndDrop, Rect, Response, Sense, Ui, vec2};
use quoin_edit::{Document, Edit, NameKind, TreeName, uses};
use quoin_formats::{
    Element, Visibility,
    internal::{References, glyph_images, with_ids_renamed},
    make,
};
use quoin_ui::Interaction;

use super::{
    catalog::{self, Piece},
    sounds::Sounds,
};
use crate::{
    action::{Action, Actions, Request},
    command::Command,
    images::thumbnails,
    memo::Memo,
    stage::Stage,
    styles,
    theme::{self, Palette},
    widgets::{self, Chip, Renaming, icon},
};

/// A tile is at least this wide.
const TILE: f32 = 70.0;
const PICTURE: f32 = 58.0;
const CAPTION: f32 = 22.0;

#[derive(Default)]
pub struct Assets {
    words: String,
    pub wants_search: bool,
    only_unused: bool,
    /// The paths of images and the names of components and sounds.
    used: Memo<u64, HashSet<String>>,
    renaming: Renaming,
    sounds: Sounds,
}

impl Assets {
    pub fn show(&mut self, ui: &mut Ui, document: &Document, stage: &mut Stage, actions: &mut Actions) {
        let project = document.project();
        ui.add_space(theme::GAP);
        let search = widgets::inset(ui, |ui| {
            widgets::live_text(ui, &mut self.words, "Search assets", Some(icon::SEARCH))
        });
        std::mem::take(&mut self.wants_search).then(|| widgets::focus_and_select(ui, search.id, &self.words));
        ui.add_space(theme::GAP);
        let chips = [("All", false), ("Unused", true)].map(|(label, unused)| Chip {
            label,
            tooltip: None,
            is_on: unused == self.only_unused,
        });
        self.only_unused = widgets::chips(ui, &chips).map_or(self.only_unused, |index| index == 1);
        ui.add_space(theme::TIGHT);
        let in_use = || {
            let images = References::new(project)
                .images(project)
                .into_iter()
                .chain(glyph_images(project))
                .map(str::to_owned);
            let named =
                [NameKind::Component, NameKind::Sound].map(|kind| uses::all(project, kind).into_keys());
            images.chain(named.into_iter().flatten()).collect()
        };
        let used = self.only_unused.then(|| self.used.get(document.revision(), in_use));
        let is_listed = |name: &&String| {
            widgets::matches(&self.words, name.trim_start_matches("images/"))
                && used.is_none_or(|used| !used.contains(*name))
        };
        let images: Vec<_> =
            quoin_edit::images::files(project).filter(is_listed).cloned().map(Piece::Image).collect();
        let components: Vec<_> =
            project.components.keys().filter(is_listed).cloned().map(Piece::Instance).collect();
        let mut sounds = uses::names(project, NameKind::Sound);
        sounds.retain(|name| is_listed(&&(*name).to_owned()));
        let is_wanted = |template: &quoin_ui::Template| {
            !self.only_unused && widgets::matches(&self.words, template.title)
        };
        let kit: Vec<_> = catalog::templates().filter(is_wanted).map(Piece::Widget).collect();
        let is_narrowed = self.only_unused || !self.words.is_empty();

        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let hints = [
                "Drop images or a folder of them on the window.".to_owned(),
                format!("{} makes one of the selection.", Command::MakeComponent.shortcut_text(ui)),
                String::new(),
            ];
            for ((title, mut pieces), hint) in
                [("Images", images), ("Components", components), ("Widgets", kit)].into_iter().zip(hints)
            {
                // The widgets are many, and come last.
                if title == "Widgets" {
                    self.sounds.show(ui, &sounds, document, actions);
                }
                widgets::heading(ui, title, |ui| {
                    let imports = title == "Images"
                        && widgets::icon_button(ui, icon::PLUS, &Command::ImportImages.tooltip(ui), false)
                            .clicked();
                    actions.extend(imports.then(|| Request::AskForImages(None)));
                });
                pieces.is_empty().then(|| widgets::note(ui, if is_narrowed { "None" } else { &hint }));
                pieces.sort_by(|a, b| folder_of(a).cmp(folder_of(b)));
                for pieces in pieces.chunk_by(|a, b| folder_of(a) == folder_of(b)) {
                    if !folder_of(&pieces[0]).is_empty() {
                        widgets::subheading(ui, folder_of(&pieces[0]));
                    }
                    self.tiles(ui, pieces, document, stage, actions);
                }
            }
        });
        if let Some((piece, pointer)) = DragAndDrop::payload::<Piece>(ui).zip(ui.pointer_latest_pos()) {
            let ghost = egui::Area::new(egui::Id::unique("dragged asset"))
                .order(egui::Order::Tooltip)
                .interactable(false)
                .fixed_pos(pointer + vec2(14.0, 14.0));
            ghost.show(ui, |ui| {
                egui::Frame::popup(ui.style()).show(ui, |ui| ui.add(egui::Label::new(piece.title()).extend()))
            });
        }
    }

    fn tiles(
        &mut self,
        ui: &mut Ui,
        pieces: &[Piece],
        document: &Document,
        stage: &mut Stage,
        actions: &mut Actions,
    ) {
        let room = ui.available_width() - 2.0 * theme::MARGIN + theme::GAP;
        let columns = (room / (TILE + theme::GAP)).max(1.0) as usize;
        let step = vec2((room / columns as f32).floor(), PICTURE + CAPTION + theme::TIGHT);
        let corner = ui.allocate_space(vec2(room, step.y * pieces.len().div_ceil(columns) as f32)).1.min
            + vec2(theme::MARGIN, 0.0);
        for (index, piece) in pieces.iter().enumerate() {
            let rect = Rect::from_min_size(
                corner + step * vec2((index % columns) as f32, (index / columns) as f32),
                step - vec2(theme::GAP, theme::TIGHT),
            );
            if ui.is_rect_visible(rect) {
                let response = self.tile(ui, rect, piece, document, stage, actions);
                response.dnd_set_drag_payload(piece.clone());
                actions.extend(response.double_clicked().then(|| catalog::add(document, piece)));
                response.context_menu(|ui| self.menu(ui, piece, document, actions));
            }
        }
    }

    fn tile(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        piece: &Piece,
        document: &Document,
        stage: &mut Stage,
        actions: &mut Actions,
    ) -> Response {
        let (key, palette, (picture, caption)) =
            (piece.key(), Palette::of(ui), rect.split_top_bottom_at_y(rect.top() + PICTURE));
        let response = ui.interact(rect, ui.scope_id().with(&key), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::ListItem, true, format!("Asset {}", piece.title()))
        });
        let mut tooltip = piece.title().to_owned();
        if let Piece::Image(path) = piece {
            match thumbnails::paint(ui, picture, document.project(), path) {
                Some(Ok((_, [width, height]))) => tooltip = format!("{path}, {width} × {height}"),
                Some(Err(error)) => tooltip = error.to_string(),
                None => {}
            }
            let renamed = self.renaming.cover(ui, path, piece.title(), caption.expand2(vec2(4.0, 2.0)));
            if let Some(stem) = renamed {
                let extension = path.rsplit('.').next().unwrap_or_default();
                let new = quoin_formats::internal::path_beside(path, &format!("{stem}.{extension}"));
                actions.push(Edit::Rename { kind: NameKind::Image, old: path.clone(), new });
            }
        } else if let Ok(element) = piece.element(document.project()) {
            ui.painter().rect_filled(picture, theme::RADIUS, styles::ground(document));
            stage.fit(ui, picture, 5.0, sample(&element, &key), Interaction::Idle);
        }
        response.hovered().then(|| {
            ui.painter().rect_stroke(picture, theme::RADIUS, (1.5, palette.accent), egui::StrokeKind::Outside)
        });
        if !matches!(piece, Piece::Image(path) if self.renaming.is_on(path)) {
            let label = ui.painter().layout_no_wrap(piece.title().into(), theme::small(), palette.weak);
            let room = Align2::CENTER_CENTER
                .anchor_size(caption.center(), (label.size() + vec2(1.0, 0.0)).min(caption.size()));
            widgets::text_in(ui.painter(), room, piece.title(), theme::small(), palette.weak);
        }
        response.on_hover_text(format!("{tooltip}\nDrag it into the viewport, or double-click."))
    }

    fn menu(&mut self, ui: &mut Ui, piece: &Piece, document: &Document, actions: &mut Actions) {
        widgets::style_menu(ui);
        actions.extend(ui.button("Add to the screen").clicked().then(|| catalog::add(document, piece)));
        match piece {
            Piece::Image(path) => {
                if ui
                    .add_enabled(!document.selection().is_empty(), egui::Button::new("Apply to selection"))
                    .clicked()
                {
                    actions.push(document.selected_target().set("image", path.as_str()));
                }
                actions.extend(ui.button("Settings…").clicked().then(|| Action::EditImage(path.clone())));
                actions.extend(
                    ui.button("Nine-slice…")
                        .clicked()
                        .then(|| crate::slices::of_image(document.project(), path)),
                );
                actions.extend(
                    ui.button("Find uses").clicked().then(|| Action::ShowUses(NameKind::Image, path.clone())),
                );
                ui.button("Rename").clicked().then(|| self.renaming.start(path));
                actions.extend(
                    ui.button("Delete")
                        .clicked()
                        .then(|| Edit::DeleteNamed { kind: NameKind::Image, name: path.clone() }),
                );
            }
            Piece::Instance(name) => {
                actions.extend(
                    ui.button("Edit").clicked().then(|| Action::ShowTree(TreeName::Component(name.clone()))),
                );
                actions.extend(
                    ui.button("Find uses")
                        .clicked()
                        .then(|| Action::ShowUses(NameKind::Component, name.clone())),
                );
                actions.extend(
                    ui.button("Delete")
                        .clicked()
                        .then(|| Edit::DeleteNamed { kind: NameKind::Component, name: name.clone() }),
                );
            }
            _ => {}
        }
    }
}

/// An element as its tile shows it: with ids of its own, a dialog without its scrim, and a list with a few rows.
fn sample(element: &Element, key: &str) -> Element {
    let mut element = match element
        .children
        .first()
        .filter(|_| quoin_edit::kinds::role(element.kind()) == quoin_ui::Role::Dialog)
    {
        Some(panel) => make!(Element {
            layout: make!(quoin_formats::Layout { anchors: None, ..panel.layout.clone() }),
            ..Element::clone(panel)
        }),
        None => element.clone(),
    };
    if let Some(row) = element.bind.remove("items").and(element.children.pop()) {
        let count = if element.layout.flow == quoin_formats::Flow::Grid { 12 } else { 3 };
        element.children = (0..count)
            .map(|index| {
                make!(Element {
                    id: format!("row {index}"),
                    bind: Default::default(),
                    ..Element::clone(&row)
                })
                .into()
            })
            .collect();
        element.kind = None;
    }
    if element.texture.take().is_some() {
        element.style = Some("@panel".into());
    }
    make!(Element {
        visibility: Visibility::Visible,
        ..with_ids_renamed(&element, &|id| format!("{key} {id}"))
    })
}

/// The folder under `images` that a piece lies in.
fn folder_of(piece: &Piece) -> &str {
    let Piece::Image(path) = piece else { return "" };
    let file = quoin_formats::internal::split_name(path).0;
    file.trim_start_matches("images/").rsplit_once('/').map_or("", |(folder, _)| folder)
}
