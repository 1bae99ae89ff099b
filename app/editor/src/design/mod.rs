//! The Design workspace: layers, assets, tokens and data at the left, the viewport, and properties at the right.

mod assets;
pub mod catalog;
mod component_bar;
mod data;
mod grid;
mod inspector;
mod play;
mod problems;
mod properties;
mod screens;
mod sounds;
mod status;
mod timeline;
mod tokens;
mod tree;
mod viewport;

use std::time::Instant;

use egui::Ui;
use quoin_edit::{Document, Edit, Slot, TreeName, clipboard::Clipping};
use quoin_formats::Visibility;

pub use self::properties::set_locales;
#[cfg(any(test, feature = "benchmark"))]
pub use self::viewport::Space;
use self::{
    assets::Assets, component_bar::ComponentBar, data::Data, grid::Grid, inspector::Inspector,
    properties::Properties, screens::Screens, status::Status, timeline::Timeline, tokens::TokenList,
    tree::Tree, viewport::Viewport,
};
use super::{
    action::{Action, Actions},
    command::Command,
    preferences::{Sidebar, View},
    stage::{self, Draw, Stage},
    theme,
    widgets::{self, Face, Side},
};

#[derive(Default)]
pub struct DesignWorkspace {
    screens: Screens,
    tree: Tree,
    assets: Assets,
    tokens: TokenList,
    data: Data,
    properties: Properties,
    status: Status,
    timeline: Timeline,
    component_bar: ComponentBar,
    inspector: Inspector,
    /// It takes the viewport's place.
    grid: Option<Grid>,
    /// For what the panels show of components and widgets.
    stage: Stage,
    pub viewport: Viewport,
}

impl DesignWorkspace {
    /// Everything but the viewport, which takes the room that is left.
    pub fn show_panels(&mut self, ui: &mut Ui, document: &Document, view: View, actions: &mut Actions) {
        if view.panels {
            widgets::dock(ui, Side::Left, "sidebar", 256.0, 232.0..=480.0, |ui| {
                self.sidebar(ui, document, view.sidebar, actions)
            });
            widgets::dock(ui, Side::Right, "properties", 288.0, 272.0..=480.0, |ui| {
                self.properties.show(ui, document, actions)
            });
        }
        let lit = [
            (Command::Timeline, view.timeline),
            (Command::SizeGrid, self.grid.is_some()),
            (Command::Inspect, self.inspector.is_open),
        ];
        self.status.show(ui, document, lit, actions);
        self.inspector.show(ui, document, actions);
        match &mut self.viewport.play {
            Some(play) => play.show_log(ui, actions),
            None if view.timeline => self.timeline.show(ui, document, actions),
            None => {}
        }
        self.viewport.show_toolbar(ui, document, actions);
        self.component_bar.show(
            ui,
            document,
            self.is_on(Command::Play) || view.timeline,
            &mut self.stage,
            actions,
        );
        self.stage.finish(ui, document, stage::Slot::Panels);
    }

    fn sidebar(&mut self, ui: &mut Ui, document: &Document, current: Sidebar, actions: &mut Actions) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let tabs = [Sidebar::Layers, Sidebar::Assets, Sidebar::Tokens, Sidebar::Data]
            .map(|tab| (tab, Face::Text(Command::Side(tab).label())));
        let frame = egui::Frame::NONE.inner_margin(egui::vec2(theme::GAP, 5.0));
        actions.extend(
            frame.show(ui, |ui| widgets::segments(ui, Some(&current), &tabs)).inner.map(Command::Side),
        );
        widgets::rule(ui);
        match current {
            Sidebar::Layers => {
                self.screens.show(ui, document, actions);
                widgets::rule(ui);
                self.tree.show(ui, document, actions);
            }
            Sidebar::Assets => self.assets.show(ui, document, &mut self.stage, actions),
            Sidebar::Tokens => self.tokens.show(ui, document, actions),
            Sidebar::Data => self.data.show(ui, document, actions),
        }
    }

    pub fn interact(&mut self, ui: &mut Ui, document: &mut Document, view: View, actions: &mut Actions) {
        self.viewport.backdrop.follow(ui, document.aids().backdrop.as_deref(), view.srgb_backdrop, actions);
        if self.grid.is_none() {
            self.viewport.interact(ui, document, view, actions);
        }
    }

    pub fn paint(&mut self, ui: &mut Ui, document: &mut Document, view: View, actions: &mut Actions) {
        match &mut self.grid {
            Some(grid) => grid.show(ui, document, self.status.problems.checked(), view, actions),
            None => self.viewport.paint(ui, document, view, self.inspector.shows_rebuilt(), actions),
        }
    }

    pub fn draw(
        &mut self,
        context: &egui::Context,
        document: &mut Document,
        is_simple: bool,
        draw: &mut Draw<'_>,
    ) {
        self.stage.draw(stage::Slot::Panels, draw);
        if let Some(grid) = &mut self.grid {
            let behind = self.viewport.backdrop.behind_cell();
            return grid.draw(stage::Extras { behind, is_simple, diagnostic: None }, draw);
        }
        let start = Instant::now();
        let behind = self.viewport.backdrop.behind_viewport();
        let extras = stage::Extras { diagnostic: self.inspector.diagnostic(), behind, is_simple };
        let engine = self.viewport.play.as_mut().map_or(&mut document.engine, |play| &mut play.engine);
        let uploads = draw(stage::Slot::Viewport, engine.draw_list(), extras);
        let (time, totals) = (document.take_engine_time() + start.elapsed(), document.engine.stats());
        if self.inspector.note_frame(totals, uploads.unwrap_or_default()) || self.status.last_frame.is_none()
        {
            self.status.last_frame = Some((time, totals));
            context.request_repaint();
        }
        self.viewport.draw_typing(draw);
    }

    pub fn is_on(&self, command: Command) -> bool {
        match command {
            Command::Play => self.viewport.play.is_some(),
            Command::Inspect => self.inspector.is_open,
            Command::Problems => self.status.problems.is_open,
            Command::SizeGrid => self.grid.is_some(),
            _ => false,
        }
    }

    pub fn add_screen(&mut self, actions: &mut Actions) {
        self.screens.add(actions);
    }

    pub fn run(
        &mut self,
        context: &egui::Context,
        command: Command,
        document: &Document,
        view: &mut View,
        actions: &mut Actions,
    ) {
        let (outline, selection) = (document.outline(), document.selection());
        let children = |id: &str| {
            outline
                .children(id)
                .map(|row| row.id.clone())
                .filter(|id| !document.is_locked(id))
                .collect::<Vec<_>>()
        };
        let target = || document.selected_target();
        let first = selection.first().map_or("", String::as_str);
        match command {
            Command::Cut | Command::Copy => {
                context.copy_text(Clipping::of(document, selection).spelled());
                actions.extend(
                    (command == Command::Cut)
                        .then(|| Edit::Delete(document.target(&outline.removable(selection))).named("Cut")),
                );
            }
            Command::Duplicate => actions.push(Edit::Duplicate(target())),
            Command::Delete => {
                actions.push(self.timeline.delete_key(document).unwrap_or_else(|| Edit::Delete(target())))
            }
            Command::Rename => {
                (view.sidebar, view.panels) = (Sidebar::Layers, true);
                self.tree.rename(first);
            }
            Command::Find if view.sidebar == Sidebar::Assets => {
                (self.assets.wants_search, view.panels) = (true, true)
            }
            Command::Find => {
                (self.tree.wants_search, view.sidebar, view.panels) = (true, Sidebar::Layers, true)
            }
            Command::SelectAll => actions.extend(
                outline.parent(first).or(outline.root()).map(|parent| Action::Select(children(&parent.id))),
            ),
            Command::SelectChildren if children(first).is_empty() => {
                self.viewport.edit_text(document, first, actions)
            }
            Command::SelectChildren => actions.push(Action::Select(children(first))),
            Command::SelectParent => {
                actions.extend(outline.parent(first).map(|parent| Action::Select(vec![parent.id.clone()])))
            }
            Command::Deselect if self.viewport.is_selecting() => actions.push(Action::Select(Vec::new())),
            Command::ToFront | Command::BringForward | Command::SendBackward | Command::ToBack => {
                actions.extend(restack(document, command))
            }
            Command::Group => actions.push(Edit::Group(target())),
            Command::Stack => actions.push(Edit::Stack(target())),
            Command::Ungroup => actions.push(Edit::Ungroup(target())),
            Command::Align(edge) => actions.push(Edit::Align { target: target(), edge }),
            Command::Distribute(axis) => {
                actions.push(Edit::Distribute { target: target(), is_vertical: axis == 1 })
            }
            Command::Hide => {
                let is_shown =
                    document.resolved(first).is_some_and(|element| element.visibility == Visibility::Visible);
                actions.push(tree::show_or_hide(target(), !is_shown));
            }
            Command::Lock => {
                actions.push(tree::lock(selection.to_vec(), !document.aids().locked.contains(first)))
            }
            Command::MakeComponent => actions.push(Edit::MakeComponent(target())),
            Command::EditComponent => {
                let instance = selection.iter().find_map(|id| outline.owner(id)?.instance.as_ref());
                actions.extend(
                    instance.map(|instance| Action::ShowTree(TreeName::Component(instance.of.clone()))),
                );
            }
            Command::ResetOverrides => {
                actions.push(Edit::ResetOverrides { target: target(), property: None })
            }
            Command::Detach => actions.push(Edit::Detach(target())),
            Command::RemoveBackdrop => actions.push(Action::aid(|aids| aids.backdrop = None)),
            Command::ClearGuides => actions.push(Action::aid(|aids| aids.guides = Default::default())),
            Command::Inspect => self.inspector.is_open ^= true,
            Command::Problems => self.status.problems.is_open ^= true,
            Command::SizeGrid => {
                (self.grid, self.viewport.play) = (self.grid.is_none().then(Grid::default), None)
            }
            Command::ChooseFont => (self.properties.chooses_font, view.panels) = (true, true),
            other => {
                self.grid.take_if(|_| matches!(other, Command::Play | Command::Use(_)));
                self.viewport.run(other, document);
            }
        }
    }
}

/// A copy goes beside its original, and anything else into the selected frame.
pub fn paste(document: &Document, text: &str) -> Option<Edit> {
    let clipping = Clipping::read(text);
    let slot =
        catalog::slot_by_selection(document, document.selection().iter().any(|id| clipping.is_of(id)))?;
    Some(clipping.paste(document, slot))
}

fn restack(document: &Document, command: Command) -> Option<Edit> {
    let (outline, ids) = (document.outline(), document.outline().removable(document.selection()));
    let end = if command == Command::BringForward { ids.last() } else { ids.first() }?;
    let (row, parent) = outline.row(end).zip(outline.parent(end))?;
    let index = match command {
        Command::ToBack => 0,
        Command::SendBackward => row.index.saturating_sub(1),
        Command::BringForward => row.index + 2,
        _ => usize::MAX,
    };
    let siblings: Vec<_> = ids
        .iter()
        .filter(|id| outline.row(id).is_some_and(|other| other.parent == row.parent))
        .cloned()
        .collect();
    let slot = Slot { parent: parent.id.clone(), index: index.min(parent.children.len()) };
    Some(Edit::Move { target: document.target(&siblings), slot, by: [0.0; 2] })
}
