//! Everything that has a menu entry or a shortcut.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::{action::Actions, design::Tool, document::Document};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Workspace {
    #[default]
    Design,
    Fonts,
    Atlas,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    Open,
    Save,
    SaveAs,
    Reload,
    ImportFonts,
    ImportImages,
    Export,
    Quit,
    Undo,
    Redo,
    Duplicate,
    Delete,
    Rename,
    SelectAll,
    SelectChildren,
    SelectParent,
    Deselect,
    BringForward,
    SendBackward,
    ChooseFont,
    Use(Tool),
    Play,
    Inspect,
    ZoomIn,
    ZoomOut,
    ActualSize,
    ZoomToFit,
    ZoomToSelection,
    Show(Workspace),
    SwitchTheme,
}

use Command::*;

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = COMMAND.plus(SHIFT);

/// The menu bar: each menu's title, and its commands in groups.
pub const MENUS: [(&str, &[&[Command]]); 4] = [
    ("File", &[&[New, Open], &[Save, SaveAs, Reload], &[ImportFonts, ImportImages], &[Export], &[Quit]]),
    (
        "Edit",
        &[&[Undo, Redo], &[Duplicate, Rename, Delete], &[SelectAll, SelectChildren, SelectParent, Deselect]],
    ),
    (
        "Element",
        &[
            &[Use(Tool::Select), Use(Tool::Box), Use(Tool::Text), Use(Tool::Image), Use(Tool::Button)],
            &[BringForward, SendBackward],
            &[ChooseFont],
        ],
    ),
    (
        "View",
        &[
            &[Show(Workspace::Design), Show(Workspace::Fonts), Show(Workspace::Atlas)],
            &[ZoomIn, ZoomOut, ActualSize, ZoomToFit, ZoomToSelection],
            &[Play, Inspect],
            &[SwitchTheme],
        ],
    ),
];

/// Keys that work too, and that no menu shows.
const SECOND_SHORTCUTS: [(Command, Modifiers, Key); 6] = [
    (Redo, COMMAND, Key::Y),
    (Delete, NONE, Key::Backspace),
    (Use(Tool::Box), NONE, Key::F),
    (ZoomIn, COMMAND, Key::Equals),
    (ZoomIn, COMMAND_SHIFT, Key::Plus),
    (ActualSize, COMMAND, Key::Num0),
];

impl Command {
    fn describe(self) -> (&'static str, Modifiers, Option<Key>) {
        let (label, modifiers, key) = match self {
            New => ("New project…", COMMAND, Key::N),
            Open => ("Open…", COMMAND, Key::O),
            Save => ("Save", COMMAND, Key::S),
            SaveAs => ("Save as…", COMMAND_SHIFT, Key::S),
            Reload => ("Reload changed files", COMMAND, Key::R),
            ImportFonts => ("Import fonts…", COMMAND, Key::I),
            ImportImages => ("Import images…", COMMAND_SHIFT, Key::K),
            Export => ("Export bundle…", COMMAND, Key::E),
            Quit => ("Quit", COMMAND, Key::Q),
            Undo => ("Undo", COMMAND, Key::Z),
            Redo => ("Redo", COMMAND_SHIFT, Key::Z),
            Duplicate => ("Duplicate", COMMAND, Key::D),
            Delete => ("Delete", NONE, Key::Delete),
            Rename => ("Rename", NONE, Key::F2),
            SelectAll => ("Select all", COMMAND, Key::A),
            SelectChildren => ("Select children", NONE, Key::Enter),
            SelectParent => ("Select parent", SHIFT, Key::Enter),
            Deselect => ("Select none", NONE, Key::Escape),
            BringForward => ("Bring forward", COMMAND, Key::CloseBracket),
            SendBackward => ("Send backward", COMMAND, Key::OpenBracket),
            ChooseFont => ("Choose font…", COMMAND, Key::T),
            Use(Tool::Select) => ("Select", NONE, Key::V),
            Use(Tool::Box) => ("Draw a box", NONE, Key::R),
            Use(Tool::Text) => ("Draw text", NONE, Key::T),
            Use(Tool::Image) => ("Draw an image", NONE, Key::I),
            Use(Tool::Button) => ("Draw a button", NONE, Key::B),
            Play => ("Play", NONE, Key::F5),
            Inspect => ("Inspect frames", NONE, Key::F6),
            ZoomIn => ("Zoom in", COMMAND, Key::Plus),
            ZoomOut => ("Zoom out", COMMAND, Key::Minus),
            ActualSize => ("Zoom to 100%", SHIFT, Key::Num0),
            ZoomToFit => ("Zoom to fit", SHIFT, Key::Num1),
            ZoomToSelection => ("Zoom to selection", SHIFT, Key::Num2),
            Show(Workspace::Design) => ("Design", COMMAND, Key::Num1),
            Show(Workspace::Fonts) => ("Fonts", COMMAND, Key::Num2),
            Show(Workspace::Atlas) => ("Atlas", COMMAND, Key::Num3),
            SwitchTheme => return ("Switch light and dark", NONE, None),
        };
        (label, modifiers, Some(key))
    }

    pub fn label(self) -> &'static str {
        self.describe().0
    }

    fn shortcut_text(self, context: &egui::Context) -> String {
        let (_, modifiers, key) = self.describe();
        let Some(key) = key else { return String::new() };
        let text = context.format_shortcut(&KeyboardShortcut::new(modifiers, key));
        if matches!(key, Key::OpenBracket | Key::CloseBracket) {
            text.replace(key.name(), key.symbol_or_name())
        } else {
            text
        }
    }

    /// The label with the shortcut.
    pub fn tooltip(self, context: &egui::Context) -> String {
        format!("{}   {}", self.label().trim_end_matches('…'), self.shortcut_text(context))
    }

    /// Whether its keys mean the same while a field is being typed in.
    fn interrupts_typing(self) -> bool {
        matches!(self, New | Open | Save | SaveAs | ImportFonts | ImportImages | Export | Quit | Show(_))
    }

    pub fn is_available(self, document: &Document, workspace: Workspace) -> bool {
        let is_designing = workspace == Workspace::Design && document.screen().is_some();
        match self {
            Reload => document.folder().is_some(),
            Undo => document.history().undo_label().is_some(),
            Redo => document.history().redo_label().is_some(),
            Duplicate | Delete | SelectParent | BringForward | SendBackward => {
                is_designing && document.selection().iter().any(|id| document.outline().parent(id).is_some())
            }
            Rename | SelectChildren | ZoomToSelection => is_designing && document.selected().is_some(),
            ChooseFont => is_designing && document.selected().is_some_and(|element| element.text.is_some()),
            SelectAll | Deselect | Use(_) | Play | Inspect => is_designing,
            ZoomIn | ZoomOut | ActualSize | ZoomToFit => is_designing || workspace == Workspace::Atlas,
            _ => true,
        }
    }

    /// Takes the first shortcut out of this frame's input.
    pub fn pressed(context: &egui::Context, is_typing: bool) -> Option<Self> {
        let listed = MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten());
        let shortcuts = listed.filter_map(|command| {
            let (_, modifiers, key) = command.describe();
            Some((*command, modifiers, key?))
        });
        let shortcuts = shortcuts
            .chain(SECOND_SHORTCUTS)
            .filter(|(command, ..)| !is_typing || command.interrupts_typing());
        let command_of = |event: &egui::Event| {
            let egui::Event::Key { key, physical_key, pressed: true, modifiers, .. } = event else {
                return None;
            };
            // Shift turns a digit into another character, which differs between layouts.
            let digit = physical_key.filter(|key| (Key::Num0..=Key::Num9).contains(key));
            let matches = |(_, wanted, own): &(Self, Modifiers, Key)| {
                modifiers.matches_exact(*wanted) && (own == key || Some(*own) == digit)
            };
            shortcuts.clone().find(matches).map(|(command, ..)| command)
        };
        context.input_mut(|input| {
            let (index, command) = input
                .events
                .iter()
                .enumerate()
                .find_map(|(index, event)| Some((index, command_of(event)?)))?;
            input.events.remove(index);
            Some(command)
        })
    }

    pub fn menu_item(
        self,
        ui: &mut egui::Ui,
        document: &Document,
        workspace: Workspace,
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
        if ui.add_enabled(self.is_available(document, workspace), button).clicked() {
            actions.push(self);
        }
    }
}
