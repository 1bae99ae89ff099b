//! Where each command stands in the menu bar, and its entry there.

use quoin_formats::Edge;

use super::{
    Command::{self, *},
    Workspace,
};
use crate::editor::{
    action::Actions,
    design::Tool,
    document::Document,
    preferences::{Sidebar, Theme},
    widgets::icon,
};

/// The menu bar: each menu's title, and its commands in groups.
pub const MENUS: [(&str, &[&[Command]]); 6] = [
    (
        "File",
        &[
            &[New, Open],
            &[Save, SaveAs, Reload],
            &[ImportFonts, ImportImages, ImportStrings, ImportFrameUi],
            &[ExportStrings, Export],
            &[Quit],
        ],
    ),
    (
        "Edit",
        &[
            &[Undo, Redo, History],
            &[Cut, Copy, Paste, Duplicate, Rename, Delete],
            &[Find, SelectAll, SelectChildren, SelectParent, Deselect],
            &[ExtractStrings],
        ],
    ),
    (
        "Element",
        &[
            &[
                Use(Tool::Select),
                Use(Tool::Hand),
                Use(Tool::Frame),
                Use(Tool::Box),
                Use(Tool::Text),
                Use(Tool::Image),
                Use(Tool::Button),
                AddScreen,
            ],
            &[MakeComponent, EditComponent, ResetOverrides, Detach],
            &[Hide, Lock, ChooseFont],
        ],
    ),
    (
        "Arrange",
        &[
            &[Group, Ungroup, Stack],
            &[ToFront, BringForward, SendBackward, ToBack],
            &[
                Align(Edge::Left),
                Align(Edge::CenterX),
                Align(Edge::Right),
                Align(Edge::Top),
                Align(Edge::CenterY),
                Align(Edge::Bottom),
            ],
            &[Distribute(0), Distribute(1)],
        ],
    ),
    (
        "View",
        &[
            &[ZoomIn, ZoomOut, ActualSize, ZoomToFit, ZoomToSelection],
            &[Rulers, PixelGrid, Snapping, SafeArea, FocusArrows, ClearGuides],
            &[Backdrop, SrgbBackdrop, RemoveBackdrop],
            &[Play, Inspect, Timeline, SizeGrid, Problems],
        ],
    ),
    (
        "Window",
        &[
            &[Palette],
            &[
                Show(Workspace::Design),
                Show(Workspace::Styles),
                Show(Workspace::Strings),
                Show(Workspace::Fonts),
                Show(Workspace::Atlas),
            ],
            &[
                Side(Sidebar::Layers),
                Side(Sidebar::Assets),
                Side(Sidebar::Tokens),
                Side(Sidebar::Data),
                Panels,
            ],
            &[Wear(Theme::System), Wear(Theme::Light), Wear(Theme::Dark), Larger, Smaller],
        ],
    ),
];

impl Command {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten().copied())
    }

    /// `is_on` ticks it.
    pub fn menu_item(
        self,
        ui: &mut egui::Ui,
        document: &Document,
        workspace: Workspace,
        is_on: bool,
        actions: &mut Actions,
    ) {
        let step = match self {
            Undo => document.history().undo_label(),
            Redo => document.history().redo_label(),
            _ => None,
        };
        let label =
            step.map_or(self.label().into(), |step| format!("{} {}", self.label(), step.to_lowercase()));
        let button = egui::Button::new(label).shortcut_text(self.shortcut_text(ui.ctx()));
        let response = ui.add_enabled(self.is_available(document, workspace), button);
        if is_on {
            icon::CHECK.paint(
                ui.painter(),
                response.rect.left_center() + egui::vec2(10.0, 0.0),
                ui.visuals().text_color(),
            );
        }
        if response.clicked() {
            actions.push(self);
        }
    }
}
