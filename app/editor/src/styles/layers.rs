//! The layers that a state draws, with their sections and parts.

use egui::{Popup, Rect, Ui, UiBuilder, vec2};
use quoin_edit::{Edit, images, styles::PartId, unused_name};
use quoin_formats::{Layer, Part, Project, make};
use serde_json::json;

use super::Sheet;
use crate::{
    theme,
    widgets::{self, Icon, ListRow, icon},
};

const KINDS: [(&str, &str, Icon); 6] = [
    ("fill", "Fill", icon::SOLID),
    ("image", "Image", icon::IMAGE),
    ("text", "Text", icon::TEXT),
    ("shadow", "Shadow", icon::BOX),
    ("line", "Line", icon::LINE),
    ("arc", "Ring", icon::RECORD),
];
/// Where a layer can be drawn. Widgets have the last seven.
const AREAS: [&str; 13] = [
    "start",
    "center",
    "end",
    "top",
    "bottom",
    "corner",
    "track",
    "level",
    "thumb",
    "placeholder",
    "selection",
    "composition",
    "caret",
];

/// One that can be seen at once. There is no image part without an image.
fn new_part(project: &Project, kind: &str) -> Option<Part> {
    let fields = match kind {
        "fill" => json!({ "color": "#ffffff33", "radius": 8 }),
        "image" => json!({ "file": images::files(project).next()? }),
        "shadow" => json!({ "color": "#00000099", "blur": 12, "offset": [0, 4], "radius": 8 }),
        "line" => json!({ "points": [[0, 1], [1, 1]], "width": 2, "color": "#ffffff" }),
        "arc" => json!({ "width": 3, "color": "#ffffff" }),
        _ => json!({}),
    };
    serde_json::from_value(json!({ kind: fields })).ok()
}

/// Where this state has a layer: among those that it adds or not, and at which index.
type Place = (bool, usize);

fn shift<T>(items: &mut Vec<T>, index: usize, to: Option<usize>) {
    let item = (index < items.len()).then(|| items.remove(index));
    item.zip(to).into_iter().for_each(|(item, to)| items.insert(to.min(items.len()), item));
}

/// Buttons that move an item of a list. Returns the place that it goes to, or none if it is removed.
fn order_items(ui: &mut Ui, index: usize, count: usize, thing: &str) -> Option<Option<usize>> {
    let moves = [
        ("Bring forward", Some(index + 1), index + 1 < count),
        ("Send backward", index.checked_sub(1), index > 0),
        (&format!("Remove the {thing}"), None, true),
    ];
    moves
        .into_iter()
        .filter(|(label, _, is_enabled)| ui.add_enabled(*is_enabled, egui::Button::new(*label)).clicked())
        .last()
        .map(|(_, to, _)| to)
}

impl Sheet<'_> {
    /// Back to front, each with its place if this state can change it.
    fn drawn(&self) -> Vec<(Layer, Option<Place>)> {
        let states: Vec<_> = self
            .focus
            .states()
            .into_iter()
            .filter_map(|name| Some((name, self.whole.state(name)?)))
            .collect();
        let base = states.iter().rev().find_map(|(name, state)| Some((*name, state.layers.as_ref()?)));
        let is_own = self.focus.is_normal() || base.is_some_and(|(name, _)| name == self.focus.state);
        let mut all: Vec<_> = base
            .into_iter()
            .flat_map(|(_, layers)| layers)
            .zip(0..)
            .map(|(layer, index)| (layer.clone(), is_own.then_some((false, index))))
            .collect();
        for (name, state) in states {
            let own =
                self.own.state(name).filter(|_| name == self.focus.state).map_or(0, |own| own.add.len());
            all.extend(state.add.iter().zip(0_usize..).map(|(layer, index)| {
                (layer.clone(), (index + own).checked_sub(state.add.len()).map(|index| (true, index)))
            }));
        }
        all
    }

    fn part_menu(&self, ui: &mut Ui) -> Option<(&'static str, Part)> {
        let parts = KINDS.map(|(kind, label, _)| (kind, label, new_part(self.document.project(), kind)));
        let chosen = parts.into_iter().filter(|(_, label, part)| {
            ui.add_enabled(part.is_some(), egui::Button::new(*label))
                .on_disabled_hover_text("Import an image first")
                .clicked()
        });
        chosen.last().and_then(|(kind, _, part)| Some((kind, part?)))
    }

    /// A new section with one part.
    fn add_section(&self, kind: &str, part: Part, selected: &mut Option<PartId>) -> (String, Edit) {
        let name = unused_name(kind, |name| self.whole.section(name).is_some());
        *selected = Some(PartId(name.clone(), 0));
        (name.clone(), self.focus.changed_section(self.document.project(), &name, |parts| parts.push(part)))
    }

    pub(super) fn layers(&mut self, ui: &mut Ui, selected: &mut Option<PartId>) -> bool {
        let drawn = self.drawn();
        let sections = || drawn.iter().flat_map(|(layer, _)| &layer.sections);
        let exists = |part: &PartId| {
            sections().any(|name| *name == part.0)
                && self.whole.section(&part.0).is_some_and(|parts| part.1 < parts.len())
        };
        *selected = selected
            .take()
            .filter(exists)
            .or_else(|| sections().map(|name| PartId(name.clone(), 0)).find(exists));
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::heading(ui, "Layers, back to front", |ui| {
            Popup::menu(&widgets::icon_button(ui, icon::PLUS, "Add a layer", false)).show(|ui| {
                widgets::style_menu(ui);
                let is_added = !self.focus.is_normal();
                if let Some((kind, part)) = self.part_menu(ui) {
                    let (name, section) = self.add_section(kind, part, selected);
                    let layer = make!(Layer { sections: vec![name], ..Layer::default() });
                    // A shadow goes behind, and a fill or an image under the text.
                    let text = drawn.iter().position(|(layer, _)| {
                        layer
                            .sections
                            .iter()
                            .all(|name| matches!(self.whole.section(name), Some([Part::Text(_)])))
                    });
                    let index = if kind == "shadow" {
                        0
                    } else {
                        text.filter(|_| !is_added && kind != "text").unwrap_or(usize::MAX)
                    };
                    self.actions.push(section.and(self.focus.changed_layers(
                        self.document.project(),
                        is_added,
                        move |layers| layers.insert(index.min(layers.len()), layer),
                    )));
                }
                if is_added && self.whole.state(&self.focus.state).is_none_or(|state| state.layers.is_none())
                {
                    ui.separator();
                    self.actions.extend(
                        ui.button("Override layers in this state")
                            .clicked()
                            .then(|| self.focus.changed_layers(self.document.project(), false, |_| {})),
                    );
                }
            });
        });
        for (number, (layer, place)) in drawn.iter().enumerate() {
            let count = drawn
                .iter()
                .filter(|(_, other)| other.map(|other| other.0) == place.map(|place| place.0))
                .count();
            ui.push_id(number, |ui| {
                self.layer(ui, number, layer, place.map(|place| (place, count)), selected)
            });
        }
        true
    }

    fn change_layer(&self, (is_added, index): Place, change: impl FnOnce(&mut Layer)) -> Edit {
        self.focus.changed_layers(self.document.project(), is_added, move |layers| {
            layers.get_mut(index).map(change).unwrap_or_default()
        })
    }

    fn layer(
        &mut self,
        ui: &mut Ui,
        number: usize,
        layer: &Layer,
        place: Option<(Place, usize)>,
        selected: &mut Option<PartId>,
    ) {
        let detail = [layer.area.as_deref(), place.is_none().then_some("inherited")]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", ");
        let title = format!("Layer {}", number + 1);
        let row =
            ListRow { detail: &detail, reserved: 20.0, is_faded: true, ..ListRow::new(&title) }.show(ui);
        if let Some((place @ (is_added, index), count)) = place {
            more(ui, &row, &title, |ui| {
                ui.menu_button("Add a section", |ui| {
                    widgets::style_menu(ui);
                    if let Some((name, section)) =
                        self.part_menu(ui).map(|(kind, part)| self.add_section(kind, part, selected))
                    {
                        self.actions
                            .push(section.and(self.change_layer(place, |layer| layer.sections.push(name))));
                    }
                    ui.separator();
                    for name in self
                        .whole
                        .sections
                        .keys()
                        .filter(|name| !layer.sections.contains(name) && ui.button(*name).clicked())
                        .cloned()
                    {
                        self.actions.push(self.change_layer(place, |layer| layer.sections.push(name)));
                    }
                });
                ui.menu_button("Area", |ui| {
                    widgets::style_menu(ui);
                    for area in [None]
                        .into_iter()
                        .chain(AREAS.map(Some))
                        .filter(|area| ui.button(area.unwrap_or("The whole element")).clicked())
                    {
                        self.actions.push(
                            self.change_layer(place, move |layer| layer.area = area.map(str::to_owned)),
                        );
                    }
                });
                self.actions.extend(order_items(ui, index, count, "layer").map(|to| {
                    self.focus.changed_layers(self.document.project(), is_added, move |layers| {
                        shift(layers, index, to)
                    })
                }));
            });
        }
        for (position, section) in layer.sections.iter().enumerate() {
            let parts = self.whole.section(section).unwrap_or_default();
            parts.is_empty().then(|| {
                ListRow { indent: 12.0, detail: "no parts", ..ListRow::new(section).icon(icon::WARNING) }
                    .show(ui)
            });
            for (index, part) in parts.iter().enumerate() {
                let (id, (_, kind, icon)) = (
                    PartId(section.clone(), index),
                    KINDS.into_iter().find(|(kind, ..)| *kind == part.kind()).unwrap_or(KINDS[0]),
                );
                let name =
                    if parts.len() == 1 { section.clone() } else { format!("{section} {}", index + 1) };
                let row = ListRow {
                    indent: 12.0,
                    reserved: 20.0,
                    detail: kind,
                    is_selected: selected.as_ref() == Some(&id),
                    ..ListRow::new(&name).icon(icon)
                }
                .show(ui);
                row.clicked().then(|| *selected = Some(id));
                more(ui, &row, &name, |ui| {
                    ui.menu_button("Add a part to this section", |ui| {
                        widgets::style_menu(ui);
                        self.actions.extend(self.part_menu(ui).map(|(_, part)| {
                            self.focus
                                .changed_section(self.document.project(), section, |parts| parts.push(part))
                        }));
                    });
                    if parts.len() > 1 {
                        self.actions.extend(order_items(ui, index, parts.len(), "part").map(|to| {
                            self.focus.changed_section(self.document.project(), section, move |parts| {
                                shift(parts, index, to)
                            })
                        }));
                    } else if let Some((place, _)) = place {
                        let moved = order_items(ui, position, layer.sections.len(), "section");
                        self.actions.extend(moved.map(|to| {
                            self.focus.changed_layers(self.document.project(), place.0, move |layers| {
                                layers
                                    .get_mut(place.1)
                                    .into_iter()
                                    .for_each(|layer| shift(&mut layer.sections, position, to));
                                layers.retain(|layer| !layer.sections.is_empty());
                            })
                        }));
                    }
                });
            }
        }
    }
}

/// A row's menu, under a button at its right and on a right click.
fn more(ui: &mut Ui, row: &egui::Response, name: &str, mut menu: impl FnMut(&mut Ui)) {
    let rect = Rect::from_min_size(
        row.rect.right_top() - vec2(theme::ROW + theme::GAP, 0.0),
        vec2(theme::ROW, theme::ROW),
    );
    let button = widgets::icon_button(
        &mut ui.new_child(UiBuilder::new().id_salt(row.id).max_rect(rect)),
        icon::MORE,
        &format!("More for {name}"),
        false,
    );
    let mut styled = |ui: &mut Ui| {
        widgets::style_menu(ui);
        menu(ui);
    };
    Popup::menu(&button).show(&mut styled);
    row.context_menu(styled);
}
