//! Where each command stands in the menu bar, and its entry there.

use std::sync::LazyLock;

use quoin_edit::Document;
use quoin_formats::Edge;
use quoin_import::IMPORTERS;

use super::{
    Command::{self, *},
    Workspace,
};
use crate::{
    action::Actions,
    preferences::{Sidebar, Theme},
    tool::Tool,
    widgets::icon,
};

/// A menu's title, and its commands in groups.
type Menu = (&'static str, Vec<Vec<Command>>);

/// The menu bar.
pub static MENUS: LazyLock<[Menu; 6]> = LazyLock::new(|| {
    [
        (
            "File",
            vec![
                vec![Welcome, New, Open],
                vec![Save, SaveAs, Reload],
                vec![Changes, Conflicts, SetUpGit],
                [ImportFonts, ImportImages, ImportSounds, ImportStrings, ImportTranslations]
                    .into_iter()
                    .chain((0..IMPORTERS.len()).map(Import))
                    .collect(),
                vec![ExportStrings, ExportTranslations, Export, ExportAs],
                vec![Quit],
            ],
        ),
        (
            "Edit",
            vec![
                vec![Undo, Redo, History],
                vec![Cut, Copy, Paste, Duplicate, Rename, Delete],
                vec![Find, FindProperty, SelectAll, SelectChildren, SelectParent, Deselect],
                vec![ExtractStrings],
            ],
        ),
        (
            "Element",
            vec![
                Tool::ALL.map(Use).into_iter().chain([AddScreen]).collect(),
                vec![MakeComponent, EditComponent, ResetOverrides, Detach],
                vec![Hide, Lock, ChooseFont, EditPoints],
            ],
        ),
        (
            "Arrange",
            vec![
                vec![Group, Ungroup, Stack],
                vec![ToFront, BringForward, SendBackward, ToBack],
                vec![
                    Align(Edge::Left),
                    Align(Edge::CenterX),
                    Align(Edge::Right),
                    Align(Edge::Top),
                    Align(Edge::CenterY),
                    Align(Edge::Bottom),
                ],
                vec![Distribute(0), Distribute(1)],
            ],
        ),
        (
            "View",
            vec![
                vec![ZoomIn, ZoomOut, ActualSize, ZoomToFit, ZoomToSelection],
                vec![Rulers, PixelGrid, Snapping, SafeArea, FocusArrows, ClearGuides],
                vec![Backdrop, SrgbBackdrop, RemoveBackdrop],
                vec![SimpleTriangles],
                vec![Play, Record, Expect],
                vec![Inspect, Timeline, Scripts, SizeGrid, Overview, Problems],
            ],
        ),
        (
            "Window",
            vec![
                vec![Palette],
                vec![
                    Show(Workspace::Design),
                    Show(Workspace::Styles),
                    Show(Workspace::Strings),
                    Show(Workspace::Fonts),
                    Show(Workspace::Atlas),
                ],
                vec![
                    Side(Sidebar::Layers),
                    Side(Sidebar::Assets),
                    Side(Sidebar::Tokens),
                    Side(Sidebar::Data),
                    Panels,
                ],
                vec![UseTheme(Theme::System), UseTheme(Theme::Light), UseTheme(Theme::Dark), Larger, Smaller],
            ],
        ),
    ]
});

impl Command {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        MENUS.iter().flat_map(|(_, groups)| groups.iter().flatten().copied())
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
