//! All that can be added to a screen, from a menu, the palette or the asset browser.

use std::sync::Arc;

use egui::{Pos2, Ui};
use quoin_edit::{Document, Edit, Slot, geometry::tidy, kinds};
use quoin_formats::{
    Anchor, Edge, Element, Fit, Instance, Length, Project,
    internal::{Tokens, element_from_json},
    make,
};
use quoin_ui::{Role, Template};
use serde_json::json;

use crate::{
    action::{Action, Actions},
    notice::Notice,
    slices,
    tool::Tool,
    widgets,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Shape(Tool),
    Widget(Template),
    Instance(String),
    Image(String),
}

/// What the kinds of widget offer, followed by what plain boxes do.
pub fn templates() -> impl Iterator<Item = Template> {
    let (boxes, widgets): (Vec<_>, Vec<_>) = kinds::all().partition(|(kind, _)| *kind == "box");
    widgets.into_iter().chain(boxes).flat_map(|(_, info)| info.templates).copied()
}

pub fn pieces(project: &Project) -> impl Iterator<Item = Piece> {
    let shapes =
        [Tool::Frame, Tool::Box, Tool::Ellipse, Tool::Line, Tool::Text, Tool::Image].map(Piece::Shape);
    let instances = project.components.keys().cloned().map(Piece::Instance);
    shapes.into_iter().chain(templates().map(Piece::Widget)).chain(instances)
}

/// Gives a new list something to show, unless the sample data has that already.
fn sample_items(path: String) -> Edit {
    let lines = [
        ("Scout", "Ready?"),
        ("Healer", "One moment, I am still looking for the way to the gate."),
        ("Scout", "Go"),
    ];
    let items = match path.as_str() {
        "chat" => lines.map(|(who, text)| json!({ "id": "$number", "who": who, "text": text })),
        _ => ["Sword", "Shield", "Rope"].map(|name| json!({ "id": "$number", "name": name })),
    };
    Edit::AddField { path, value: json!({ "$repeat": 30, "of": items }) }
}

pub fn file_stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

impl Piece {
    pub fn title(&self) -> &str {
        match self {
            Self::Shape(tool) => tool.name(),
            Self::Widget(template) => template.title,
            Self::Instance(name) => name,
            Self::Image(path) => file_stem(path),
        }
    }

    /// What tells it from every other piece.
    pub fn key(&self) -> String {
        match self {
            Self::Widget(template) => template.title.to_owned(),
            other => format!("{other:?}"),
        }
    }

    pub fn element(&self, project: &Project) -> anyhow::Result<Element> {
        Ok(match self {
            Self::Shape(tool) => tool.element(project),
            Self::Widget(template) => {
                element_from_json(serde_json::from_str(template.json)?, Tokens::of(&project.manifest, None))?
            }
            Self::Instance(name) => {
                // A file's name may start with what marks the ids of a widget's own parts.
                let id = name.replace('@', "_");
                make!(Element { instance: Some(Box::new(Instance::of(name))), ..Element::new(id) })
            }
            Self::Image(path) => {
                let shown = quoin_edit::images::shown(project, path)?;
                let size = shown.frames[0].cut.whole.map(|side| side as f32 / shown.density);
                let scale = [0, 1]
                    .map(|axis| project.manifest.reference_size[axis] as f32 / size[axis])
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
                    size.map(|side| Length::Pixels((side * scale).round()));
                element
            }
        })
    }

    /// `center` is in the parent's space.
    pub fn add_at(&self, document: &Document, mut slot: Slot, center: Pos2) -> Action {
        let mut element = match self.element(document.project()) {
            Ok(element) => element,
            Err(cause) => return Notice::failure(cause).into(),
        };
        if kinds::role(element.kind()) == Role::Dialog
            && let Some(root) = document.outline().root()
        {
            // A dialog covers its parent.
            slot = Slot { parent: root.id.clone(), index: usize::MAX };
        } else if matches!(self, Self::Image(_))
            && document.outline().element(&slot.parent).is_some_and(|parent| {
                let [width, height] = document.rect(&parent.id).size;
                parent.kind() == "button" && width < 1.5 * height
            })
        {
            // A squarish button is a slot or a skill, and this is its icon.
            for (edge, offset) in
                [(Edge::Left, 6.0), (Edge::Right, -6.0), (Edge::Top, 6.0), (Edge::Bottom, -6.0)]
            {
                element.layout.set_anchor(edge, Some(make!(Anchor { offset, ..Anchor::default() })));
            }
            element.fit = Fit::Contain;
        } else {
            let sized = element
                .instance
                .as_ref()
                .and_then(|instance| document.project().components.get(&instance.of))
                .map_or(&element, Arc::as_ref);
            let half =
                |length, guess: f32| if let Length::Pixels(side) = length { side / 2.0 } else { guess };
            let corner = center - egui::vec2(half(sized.layout.width, 60.0), half(sized.layout.height, 16.0));
            [element.layout.x, element.layout.y] = [corner.x, corner.y].map(|side| tidy(side.round()));
        }
        let added = Edit::Add { tree: document.scope().tree, slot, elements: vec![json!(element)] };
        match element.bind.get("items") {
            Some(path) => added.and(sample_items(path.clone())).into(),
            None => added.into(),
        }
    }
}

/// In the selected frame or group, or else after the selected element.
pub fn slot_by_selection(document: &Document, goes_beside: bool) -> Option<Slot> {
    let outline = document.outline();
    let selected = document.selection().first().and_then(|id| outline.owner(id)).or(outline.root())?;
    let holds = super::viewport::is_frame(selected)
        || selected.instance.is_none()
            && !kinds::info(selected.kind()).makes_rows_in_view
            && !selected.children.is_empty();
    Some(match outline.parent(&selected.id).zip(outline.row(&selected.id)) {
        Some((parent, row)) if goes_beside || !(holds || document.has_slot(selected)) => {
            Slot { parent: parent.id.clone(), index: row.index + 1 }
        }
        _ => Slot { parent: selected.id.clone(), index: selected.children.len() },
    })
}

/// Adds a piece by the selection, in the middle of its parent.
pub fn add(document: &Document, piece: &Piece) -> Action {
    let Some(slot) = slot_by_selection(document, false) else {
        return Notice::failure("Add a screen first").into();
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
