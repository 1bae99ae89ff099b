//! Everything that has a menu entry or a shortcut, and when each can be run.

mod keys;
mod menus;

use quoin_edit::{Document, overrides, paths::Path};
use quoin_formats::Edge;

pub use self::menus::MENUS;
use super::preferences::{Sidebar, Theme};
use crate::tool::Tool;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Workspace {
    #[default]
    Design,
    Styles,
    Strings,
    Fonts,
    Atlas,
}

impl Workspace {
    pub const ALL: [Self; 5] = [Self::Design, Self::Styles, Self::Strings, Self::Fonts, Self::Atlas];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Welcome,
    New,
    Open,
    Save,
    SaveAs,
    Reload,
    Changes,
    Conflicts,
    SetUpGit,
    ImportFonts,
    ImportImages,
    ImportSounds,
    ImportStrings,
    /// With the importer at this place in the list.
    Import(usize),
    ImportTranslations,
    ExportStrings,
    ExportTranslations,
    Export,
    ExportAs,
    Quit,
    Undo,
    Redo,
    History,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    Rename,
    Find,
    SelectAll,
    SelectChildren,
    SelectParent,
    Deselect,
    ExtractStrings,
    AddScreen,
    Group,
    Ungroup,
    Stack,
    ToFront,
    BringForward,
    SendBackward,
    ToBack,
    Align(Edge),
    /// Along this axis.
    Distribute(usize),
    Hide,
    Lock,
    ChooseFont,
    EditPoints,
    FindProperty,
    MakeComponent,
    EditComponent,
    ResetOverrides,
    Detach,
    Use(Tool),
    Play,
    Record,
    Expect,
    Inspect,
    Timeline,
    SizeGrid,
    Overview,
    Scripts,
    Rulers,
    PixelGrid,
    Snapping,
    SafeArea,
    FocusArrows,
    Problems,
    Backdrop,
    SrgbBackdrop,
    RemoveBackdrop,
    SimpleTriangles,
    ClearGuides,
    ZoomIn,
    ZoomOut,
    ActualSize,
    ZoomToFit,
    ZoomToSelection,
    Palette,
    Show(Workspace),
    Side(Sidebar),
    Panels,
    UseTheme(Theme),
    Larger,
    Smaller,
}

impl Command {
    pub fn is_available(self, document: &Document, workspace: Workspace) -> bool {
        use Command::*;
        let (outline, selection) = (document.outline(), document.selection());
        let is_designing = workspace == Workspace::Design && document.tree().is_some();
        let any = |holds: &dyn Fn(&str) -> bool| is_designing && selection.iter().any(|id| holds(id));
        let is_own = |id: &str| outline.parent(id).is_some() && !outline.is_inner(id);
        let is_free = |id: &&String| outline.parent(id).is_some() && !document.flows(id);
        match self {
            Reload | Changes | SetUpGit => document.folder().is_some(),
            Conflicts => document.dispute().is_some(),
            Record | Expect => is_designing && !document.is_component(),
            Undo => document.history().undo_label().is_some(),
            Redo => document.history().redo_label().is_some(),
            Cut | Copy | Duplicate | MakeComponent | Group | Stack | ToFront | BringForward
            | SendBackward | ToBack => any(&is_own),
            Delete | SelectParent | Hide | Lock => any(&|id| outline.parent(id).is_some()),
            Ungroup => any(&|id| {
                is_own(id)
                    && outline
                        .element(id)
                        .is_some_and(|own| own.instance.is_none() && !own.children.is_empty())
            }),
            Align(_) => is_designing && selection.iter().any(|id| is_free(&id)),
            Distribute(_) => is_designing && selection.iter().filter(is_free).nth(2).is_some(),
            EditComponent | Detach => any(&|id| outline.owner(id).is_some_and(|own| own.instance.is_some())),
            ResetOverrides => any(&|id| {
                let instance = outline.element(id).and_then(|own| own.instance.as_deref());
                instance.is_some_and(|own| !own.overrides.is_empty() || !own.properties.is_empty())
                    || !overrides::of(document, id).is_empty()
            }),
            Rename | SelectChildren | FindProperty | ZoomToSelection => any(&|_| true),
            ChooseFont => any(&|id| document.resolved(id).is_some_and(|element| element.text.is_some())),
            EditPoints => {
                any(&|id| document.resolved(id).is_some_and(|element| Path::of(element, [1.0; 2]).is_some()))
            }
            SrgbBackdrop | RemoveBackdrop => is_designing && document.aids().backdrop.is_some(),
            ClearGuides => is_designing && document.aids().guides.iter().any(|guides| !guides.is_empty()),
            Paste | SelectAll | Deselect | Use(_) | Play | Inspect | Timeline | SizeGrid | Overview
            | Scripts | Rulers | PixelGrid | Snapping | SafeArea | FocusArrows | Problems | Backdrop
            | SimpleTriangles => is_designing,
            Find => is_designing || workspace == Workspace::Strings,
            ZoomIn | ZoomOut | ActualSize | ZoomToFit => is_designing || workspace == Workspace::Atlas,
            _ => true,
        }
    }
}
