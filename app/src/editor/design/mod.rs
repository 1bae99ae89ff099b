//! The Design workspace: screens and the tree at the left, the viewport, and properties at the right.

mod inspector;
mod properties;
mod screens;
mod status;
mod tool;
mod tree;
mod viewport;

use std::time::Duration;

use egui::Panel;

pub use self::tool::{Tool, icon_of};
use self::{
    inspector::Inspector, properties::Properties, screens::Screens, status::Status, tree::Tree,
    viewport::Viewport,
};
use super::{
    action::{Action, Actions},
    command::Command,
    document::Document,
    edit::{self, tree::Slot},
    widgets,
};

#[derive(Default)]
pub struct DesignWorkspace {
    screens: Screens,
    tree: Tree,
    properties: Properties,
    status: Status,
    pub inspector: Inspector,
    pub viewport: Viewport,
}

impl DesignWorkspace {
    /// Everything but the viewport, which takes the room that is left.
    pub fn show_panels(&mut self, ui: &mut egui::Ui, document: &Document, actions: &mut Actions) {
        widgets::panel(ui, Panel::left("tree").default_size(240.0).size_range(180.0..=480.0), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            self.screens.show(ui, document, actions);
            widgets::rule(ui);
            self.tree.show(ui, document, actions);
        });
        widgets::panel(ui, Panel::right("properties").default_size(288.0).size_range(272.0..=480.0), |ui| {
            self.properties.show(ui, document, actions);
        });
        self.status.show(ui, document, actions);
        self.inspector.show(ui, document, actions);
        self.viewport.show_toolbar(ui, document, actions);
    }

    /// Returns whether there are new figures to show.
    pub fn note_frame(&mut self, document: &Document, uploads: quoin_wgpu::Uploads, time: Duration) -> bool {
        let is_new = self.inspector.note_frame(document.engine.stats(), uploads);
        if is_new || self.status.last_frame.is_none() {
            self.status.last_frame = Some(time);
        }
        is_new
    }

    pub fn run(&mut self, command: Command, document: &Document, actions: &mut Actions) {
        let (outline, selection) = (document.outline(), document.selection());
        let children = |element: &quoin_formats::Element| {
            element.children.iter().map(|child| child.id.clone()).collect::<Vec<_>>()
        };
        match command {
            Command::Duplicate => actions.push(edit::tree::duplicate(selection)),
            Command::Delete => actions.push(edit::tree::delete(selection)),
            Command::Rename => selection.iter().take(1).for_each(|id| self.tree.rename(id)),
            Command::SelectAll => {
                let parent = selection.first().and_then(|id| outline.parent(id)).or(outline.root());
                actions.push(Action::Select(parent.map(children).unwrap_or_default()));
            }
            Command::SelectChildren => match document.selected() {
                Some(element) if !element.children.is_empty() => {
                    actions.push(Action::Select(children(element)))
                }
                _ => self.properties.edits_text = true,
            },
            Command::SelectParent => {
                let parent = selection.iter().find_map(|id| outline.parent(id));
                actions.push(Action::Select(parent.map(|parent| parent.id.clone()).into_iter().collect()));
            }
            Command::Deselect if self.viewport.is_selecting() => actions.push(Action::Select(Vec::new())),
            Command::BringForward | Command::SendBackward => {
                let ids = outline.outermost(selection);
                let end = if command == Command::BringForward { ids.last() } else { ids.first() };
                let Some((row, parent)) = end.and_then(|id| outline.row(id).zip(outline.parent(id))) else {
                    return;
                };
                let index = if command == Command::BringForward {
                    row.index + 2
                } else {
                    row.index.saturating_sub(1)
                };
                let siblings: Vec<_> = children(parent).into_iter().filter(|id| ids.contains(id)).collect();
                let slot = Slot { parent: parent.id.clone(), index: index.min(parent.children.len()) };
                actions.push(edit::tree::relocate(&siblings, slot));
            }
            Command::Inspect => self.inspector.is_open ^= true,
            Command::ChooseFont => self.properties.chooses_font = true,
            other => self.viewport.run(other, document),
        }
    }
}
