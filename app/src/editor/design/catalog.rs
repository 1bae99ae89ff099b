//! All that can be added to a screen, from a menu, the palette or the asset browser.

use std::sync::Arc;

use egui::{Pos2, Ui};
use quoin_formats::{Element, Fit, Instance, Length, Picture, Project, make};
use serde_json::{Value, json};

use super::Tool;
use crate::editor::{
    action::Actions,
    document::Document,
    edit::data_sets,
    edit::{
        Edit,
        geometry::tidy,
        tree::{self, Slot},
    },
    slices, widgets,
};

/// Each with its title. Most are one element of that kind.
pub const WIDGETS: [(&str, &str); 15] = [
    ("button", "Button"),
    ("checkbox", "Checkbox"),
    ("switch", "Switch"),
    ("radio", "Radio button"),
    ("slider", "Slider"),
    ("dropdown", "Dropdown"),
    ("text_field", "Text field"),
    ("tabs", "Tabs"),
    ("progress", "Progress bar"),
    ("radial", "Radial"),
    ("scroll", "Scroll area"),
    ("list", "List"),
    ("grid", "Item grid"),
    ("modal", "Dialog"),
    ("game_slot", "Game slot"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Shape(Tool),
    Widget(&'static str, &'static str),
    Instance(String),
    Image(String),
}

pub fn pieces(project: &Project) -> impl Iterator<Item = Piece> {
    let shapes = [Tool::Frame, Tool::Box, Tool::Text, Tool::Image].map(Piece::Shape);
    shapes
        .into_iter()
        .chain(WIDGETS.map(|(kind, title)| Piece::Widget(kind, title)))
        .chain(project.components.keys().cloned().map(Piece::Instance))
}

/// A widget that shows at once what it is.
fn widget(kind: &str, title: &str) -> Value {
    let column = json!({ "width": 280, "height": 200, "flow": "column", "gap": 8, "padding": 16 });
    let words = |id: &str, text: &str| json!({ "id": id, "kind": "text", "text": text, "color": "$ink", "font": { "size": "$text_size" } });
    let tab = |id: &str, text: &str| json!({ "id": id, "kind": "tab", "text": text, "value": id == "first", "widget": { "page": format!("{id}_page") } });
    let page = |id: &str, text: &str| {
        let layout = json!({ "width": "fill", "height": "fill", "flow": "column", "gap": 12, "padding": 16 });
        json!({ "id": format!("{id}_page"), "layout": layout, "children": [words(&format!("{id}_text"), text)] })
    };
    let mut fields = match kind {
        "slider" | "progress" | "radial" => json!({ "value": 0.6 }),
        "dropdown" => {
            json!({ "value": "a", "widget": { "options": [{ "value": "a", "text": "First" }, { "value": "b", "text": "Second" }] } })
        }
        "text_field" => json!({ "widget": { "placeholder": "Type here" } }),
        "tabs" => {
            json!({ "kind": null, "style": "@panel", "layout": { "width": 480, "height": 320, "flow": "column", "padding": 8 }, "children": [
            { "id": "tab_bar", "layout": { "flow": "row" }, "children": [tab("first", "First"), tab("second", "Second")] },
            page("first", "The first page"), page("second", "The second page"),
        ] })
        }
        "scroll" => json!({ "layout": column, "style": "@panel" }),
        "list" => json!({ "layout": column, "style": "@panel", "bind": { "items": "items" }, "children": [
            { "id": "row", "kind": "button", "layout": { "width": "fill" }, "style": "@quiet_button", "text": "Row", "bind": { "text": "item.name" } }
        ] }),
        "grid" => json!({
            "kind": "list", "style": "@panel", "bind": { "items": "items" }, "widget": { "key": "id" },
            "layout": { "width": 472, "height": 320, "flow": "grid", "columns": 4, "gap": 8, "padding": 16 },
            "children": [{ "id": "slot", "kind": "button", "layout": { "width": 104, "height": 88 }, "style": "@quiet_button", "text": "Item",
                "tooltip": "Item", "bind": { "text": "item.name", "tooltip": "{item.name} #{item.id}" } }]
        }),
        "modal" => json!({ "visibility": "collapsed", "children": [{
            "id": "panel", "style": "@panel",
            "layout": { "anchors": { "center_x": {}, "center_y": {} }, "flow": "column", "gap": 20, "padding": 28, "align": "center" },
            "children": [words("question", "Are you sure?"), { "id": "answers", "layout": { "flow": "row", "gap": 12 }, "children": [
                { "id": "cancel", "kind": "button", "style": "@quiet_button", "text": "Cancel", "on": { "click": ["close"] } },
                { "id": "confirm", "kind": "button", "text": "Confirm", "on": { "click": ["close"] } }
            ] }]
        }] }),
        "game_slot" => {
            json!({ "kind": null, "texture": "minimap", "layout": { "width": 200, "height": 200 } })
        }
        _ => json!({ "text": title }),
    };
    fields["kind"] = fields.get("kind").cloned().unwrap_or(kind.into());
    fields["id"] = kind.into();
    fields
}

/// Gives a new list something to show, unless the sample data has `items` already.
fn sample_items() -> Edit {
    Edit::project("Add element", |project| {
        if !data_sets::merged(project, Project::SAMPLE_DATA).contains_key("items") {
            data_sets::file_mut(project, Project::SAMPLE_DATA)["items"] = json!({ "$repeat": 30, "of": (["Sword", "Shield", "Rope"].map(|name| json!({ "id": "$number", "name": name }))) });
        }
        Ok(())
    })
}

pub fn file_stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

impl Piece {
    pub fn title(&self) -> &str {
        match self {
            Self::Shape(tool) => tool.name(),
            Self::Widget(_, title) => title,
            Self::Instance(name) => name,
            Self::Image(path) => file_stem(path),
        }
    }

    pub fn element(&self, project: &Project) -> Result<Element, String> {
        Ok(match self {
            Self::Shape(tool) => tool.element(project),
            Self::Widget(kind, title) => {
                Element::from_json(widget(kind, title), project.manifest.tokens_in(None))?
            }
            Self::Instance(name) => {
                // A file's name may start with what marks the ids of a widget's own parts.
                let id = name.replace('@', "_");
                make!(Element { instance: Some(Box::new(Instance::of(name))), ..Element::new(id) })
            }
            Self::Image(path) => {
                let size = Picture::decode_size(path, project.assets.get(path).ok_or("The image is gone")?)
                    .map_err(|error| error.to_string())?;
                let scale = [0, 1]
                    .map(|axis| project.manifest.reference_size[axis] as f32 / size[axis] as f32)
                    .into_iter()
                    .fold(1.0, f32::min);
                let (slice, fit) =
                    slices::in_use(project, path).unwrap_or((Default::default(), Fit::Contain));
                let id = file_stem(path).replace(|letter: char| !letter.is_alphanumeric(), "_");
                let mut element = make!(Element {
                    kind: Some("image".into()),
                    image: Some(path.clone()),
                    slice,
                    fit,
                    ..Element::new(id)
                });
                [element.layout.width, element.layout.height] =
                    size.map(|side| Length::Pixels((side as f32 * scale).round()));
                element
            }
        })
    }

    /// `center` is in the parent's space.
    pub fn add_at(&self, document: &Document, mut slot: Slot, center: Pos2) -> Edit {
        let mut element = match self.element(document.project()) {
            Ok(element) => element,
            Err(cause) => return Edit::new("Add element", |_| Err(cause)),
        };
        if let Some(root) = document.outline().root().filter(|_| element.kind() == "modal") {
            // A dialog covers its parent.
            slot = Slot { parent: root.id.clone(), index: usize::MAX };
        } else {
            let sized = element
                .instance
                .as_ref()
                .and_then(|instance| document.project().components.get(&instance.of))
                .map_or(&element, Arc::as_ref);
            let half =
                |length, guess: f32| if let Length::Pixels(side) = length { side / 2.0 } else { guess };
            let corner = center - egui::vec2(half(sized.layout.width, 60.0), half(sized.layout.height, 16.0));
            [element.layout.x, element.layout.y] =
                [corner.x, corner.y].map(|side| tidy(side.round().max(0.0)));
        }
        let is_list = element.kind() == "list";
        let added = tree::add(slot, element);
        if is_list { added.and(sample_items()) } else { added }
    }
}

/// In the selected frame or group, or else after the selected element.
pub fn slot_by_selection(document: &Document, goes_beside: bool) -> Option<Slot> {
    let outline = document.outline();
    let selected = document.selection().first().and_then(|id| outline.owner(id)).or(outline.root())?;
    let holds = super::viewport::is_frame(selected)
        || selected.instance.is_none() && selected.kind() != "list" && !selected.children.is_empty();
    Some(match outline.parent(&selected.id).zip(outline.row(&selected.id)) {
        Some((parent, row)) if goes_beside || !(holds || document.has_slot(selected)) => {
            Slot { parent: parent.id.clone(), index: row.index + 1 }
        }
        _ => Slot { parent: selected.id.clone(), index: selected.children.len() },
    })
}

/// Adds a piece by the selection, in the middle of its parent.
pub fn add(document: &Document, piece: &Piece) -> Edit {
    let Some(slot) = slot_by_selection(document, false) else {
        return Edit::new("Add element", |_| Err("Add a screen first".into()));
    };
    let size = document.placed(&slot.parent).map(|parent| parent.rect.size).unwrap_or_default();
    piece.add_at(document, slot, Pos2::from(size) / 2.0)
}

pub fn menu(ui: &mut Ui, document: &Document, actions: &mut Actions) {
    widgets::style_menu(ui);
    let (instances, others): (Vec<_>, Vec<_>) =
        pieces(document.project()).partition(|piece| matches!(piece, Piece::Instance(_)));
    let mut list = |ui: &mut Ui, pieces: &[Piece]| {
        pieces.iter().for_each(|piece| {
            actions.extend(ui.button(piece.title()).clicked().then(|| add(document, piece)))
        });
    };
    for group in others.chunk_by(|a, b| std::mem::discriminant(a) == std::mem::discriminant(b)) {
        list(ui, group);
        ui.separator();
    }
    ui.add_enabled_ui(!instances.is_empty(), |ui| {
        ui.menu_button("Instance of", |ui| {
            widgets::style_menu(ui);
            egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| list(ui, &instances));
        })
    });
}
