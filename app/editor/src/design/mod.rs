//! The Design workspace: layers, assets, tokens and data at the left, the viewport, and properties at the right.

mod assets;
mod banner;
pub mod catalog;
mod data;
mod grid;
mod inspector;
mod overview;
mod play;
mod problems;
mod properties;
mod screens;
mod script;
mod sounds;
mod states;
mod status;
mod timeline;
mod tokens;
mod tree;
mod viewport;

use std::time::Instant;

use egui::Ui;
use quoin_edit::{Document, Edit, Slot, TreeName, clipboard::Clipping, keys::KeyClipping};
use quoin_formats::Visibility;

pub use self::properties::set_locales;
#[cfg(any(test, feature = "benchmark"))]
pub use self::viewport::Space;
use self::{
    assets::Assets, banner::Banner, data::Data, grid::Grid, inspector::Inspector, overview::Overview,
    properties::Properties, screens::Screens, script::ScriptPanel, status::Status, timeline::Timeline,
    tokens::TokenList, tree::Tree, viewport::Viewport,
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
    banner: Banner,
    pub script: ScriptPanel,
    inspector: Inspector,
    /// Either takes the viewport's place.
    grid: Option<Grid>,
    overview: Option<Overview>,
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
            widgets::dock(ui, Side::Right, "properties", 312.0, 296.0..=480.0, |ui| {
                self.properties.show(ui, document, actions)
            });
        }
        let lit = [
            (Command::Timeline, view.timeline),
            (Command::Scripts, self.script.is_open),
            (Command::Overview, self.overview.is_some()),
            (Command::SizeGrid, self.grid.is_some()),
            (Command::Inspect, self.inspector.is_open),
        ];
        self.status.show(ui, document, lit, actions);
        self.inspector.show(ui, document, actions);
        match &mut self.viewport.play {
            Some(play) => play.show_panel(ui, document, &mut self.viewport.testing, actions),
            None if view.timeline => self.timeline.show(ui, document, actions),
            None => {}
        }
        let failures = self.viewport.play.as_ref().map_or(&[][..], |play| play.script_failures());
        self.script.show(ui, document, failures, actions);
        self.viewport.show_toolbar(
            ui,
            document,
            self.overview.as_mut().map(|overview| &mut overview.camera),
            actions,
        );
        if self.overview.is_none() {
            self.banner.show(ui, document, actions);
            if !self.is_on(Command::Play) && !view.timeline {
                states::strip(ui, document, &mut self.stage, actions);
            }
        }
        states::leave_when_deselected(document, actions);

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
        if self.grid.is_none() && self.overview.is_none() {
            self.viewport.interact(ui, document, view, actions);
        }
    }

    pub fn paint(&mut self, ui: &mut Ui, document: &mut Document, view: View, actions: &mut Actions) {
        if let Some(overview) = &mut self.overview {
            return overview.show(ui, document, actions);
        }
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
        if let Some(overview) = &mut self.overview {
            return overview.draw(stage::Extras { is_simple, ..Default::default() }, draw);
        }
        if let Some(grid) = &mut self.grid {
            let behind = self.viewport.backdrop.behind_cell();
            return grid.draw(stage::Extras { behind, is_simple, diagnostic: None }, draw);
        }
        let start = Instant::now();
        let behind = self.viewport.backdrop.behind_viewport();
        let extras = stage::Extras { diagnostic: self.inspector.diagnostic(), behind, is_simple };
        let engine = self.viewport.play.as_mut().map_or(&mut document.engine, |play| &mut play.engine);
        let uploads = draw(stage::Slot::Viewport, engine.draw_list(), extras);
        let (totals, design_time) = (engine.stats(), document.take_engine_time());
        let time = self.viewport.play.as_ref().map_or(design_time, |play| play.update_time) + start.elapsed();
        self.inspector.note_frame(document.engine.stats(), uploads.unwrap_or_default());
        if self.status.last_frame.is_none_or(|(_, shown)| shown != totals) {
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
            Command::Overview => self.overview.is_some(),
            Command::Scripts => self.script.is_open,
            _ => false,
        }
    }

    pub fn close_overview(&mut self) {
        self.overview = None;
    }

    /// Adds an image under the pointer, if that is over the viewport.
    pub fn drop_image(&self, context: &egui::Context, document: &Document, name: String) -> Option<Action> {
        let pointer =
            context.pointer_latest_pos().filter(|_| self.grid.is_none() && self.overview.is_none())?;
        self.viewport.drop_at(document, &catalog::Piece::Image(name), pointer)
    }

    /// Keys go into the open animation. A copy goes beside its original, and anything else into the selected frame.
    pub fn paste(&mut self, document: &Document, text: &str, actions: &mut Actions) {
        if let Some(keys) = KeyClipping::read(text) {
            return self.timeline.paste(document, &keys, actions);
        }
        let clipping = Clipping::read(text);
        let goes_beside = document.selection().iter().any(|id| clipping.is_of(id));
        actions.extend(
            catalog::slot_by_selection(document, goes_beside).map(|slot| clipping.paste(document, slot)),
        );
    }

    /// Lets the pen, the points or the selected keys have a command in place of the elements. Returns whether they did.
    pub fn takes(
        &mut self,
        context: &egui::Context,
        command: Command,
        document: &Document,
        actions: &mut Actions,
    ) -> bool {
        if let Some(overview) = &mut self.overview {
            overview.camera.run(command);
            self.overview.take_if(|_| command == Command::Deselect);
            return matches!(
                command,
                Command::Deselect
                    | Command::ZoomIn
                    | Command::ZoomOut
                    | Command::ActualSize
                    | Command::ZoomToFit
            );
        }
        self.viewport.takes(command, document, actions)
            || self.timeline.takes(context, command, document, actions)
    }

    /// Makes the play test that is being recorded a part of the project, so that it is saved or asked about.
    pub fn store_recording(&mut self, document: &mut Document) -> Result<(), quoin_edit::EditError> {
        self.viewport.testing.store(document)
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
        if self.takes(context, command, document, actions) {
            return;
        }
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
            Command::Duplicate => {
                actions.push(Edit::Duplicate { target: target(), by: document.duplicate_offset() })
            }
            Command::Delete => actions.push(Edit::Delete(target())),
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
                (self.grid, self.overview, self.viewport.play) =
                    (self.grid.is_none().then(Grid::default), None, None)
            }
            Command::Overview => {
                (self.overview, self.grid, self.viewport.play) =
                    (self.overview.is_none().then(Overview::default), None, None)
            }
            Command::Scripts => self.script.toggle(document),
            Command::FindProperty => (self.properties.wants_search, view.panels) = (true, true),
            Command::ChooseFont => (self.properties.opens, view.panels) = (Some("font".into()), true),
            other => {
                if matches!(other, Command::Play | Command::Record | Command::Expect | Command::Use(_)) {
                    (self.grid, self.overview) = (None, None);
                }
                self.viewport.run(other, document);
            }
        }
    }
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
