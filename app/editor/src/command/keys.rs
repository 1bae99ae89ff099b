//! Each command's label and shortcut, and which one a frame's keys ask for.

use std::sync::LazyLock;

use egui::{Key, KeyboardShortcut, Modifiers};
use quoin_formats::Edge;
use quoin_import::IMPORTERS;

use super::{
    Command::{self, *},
    Workspace,
};
use crate::{
    preferences::{Sidebar, Theme},
    tool::Tool,
};

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;
const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = COMMAND.plus(SHIFT);
const COMMAND_ALT: Modifiers = COMMAND.plus(ALT);

/// Keys that work too, and that no menu shows.
const SECOND_SHORTCUTS: [(Command, Modifiers, Key); 7] = [
    (Redo, COMMAND, Key::Y),
    (Delete, NONE, Key::Backspace),
    (ZoomIn, COMMAND, Key::Equals),
    (ZoomIn, COMMAND_SHIFT, Key::Plus),
    (ActualSize, COMMAND, Key::Num0),
    (Palette, COMMAND, Key::Slash),
    (Larger, COMMAND_ALT, Key::Equals),
];

static IMPORT_LABELS: LazyLock<Vec<String>> =
    LazyLock::new(|| IMPORTERS.iter().map(|importer| format!("Import {}…", importer.title())).collect());

impl Command {
    fn describe(self) -> (&'static str, Option<KeyboardShortcut>) {
        let (label, modifiers, key) = match self {
            Welcome => return ("Start screen", None),
            New => ("New project…", COMMAND, Key::N),
            Open => ("Open…", COMMAND, Key::O),
            Save => ("Save", COMMAND, Key::S),
            SaveAs => ("Save as…", COMMAND_SHIFT, Key::S),
            Reload => ("Reload changed files", COMMAND, Key::R),
            Changes => ("Changes since the last commit…", COMMAND_SHIFT, Key::D),
            Conflicts => return ("Resolve conflicts…", None),
            SetUpGit => return ("Set up merging in git", None),
            ImportFonts => ("Import fonts…", COMMAND, Key::I),
            ImportSounds => return ("Import sounds…", None),
            ImportImages => ("Import images…", COMMAND_SHIFT, Key::K),
            ImportStrings => return ("Import strings from CSV…", None),
            Import(index) => return (&IMPORT_LABELS[index], None),
            ImportTranslations => return ("Import translations from PO or XLIFF…", None),
            ExportTranslations => return ("Export for translators…", None),
            ExportStrings => return ("Export strings as CSV…", None),
            Export => ("Export bundle", COMMAND, Key::E),
            ExportAs => ("Export bundle as…", COMMAND_SHIFT, Key::E),
            Quit => ("Quit", COMMAND, Key::Q),
            Undo => ("Undo", COMMAND, Key::Z),
            Redo => ("Redo", COMMAND_SHIFT, Key::Z),
            History => ("Undo history", COMMAND_ALT, Key::Z),
            Cut => ("Cut", COMMAND, Key::X),
            Copy => ("Copy", COMMAND, Key::C),
            Paste => ("Paste", COMMAND, Key::V),
            Duplicate => ("Duplicate", COMMAND, Key::D),
            Delete => ("Delete", NONE, Key::Delete),
            Rename => ("Rename", NONE, Key::F2),
            Find => ("Find", COMMAND, Key::F),
            SelectAll => ("Select all", COMMAND, Key::A),
            SelectChildren => ("Select children, or edit text", NONE, Key::Enter),
            SelectParent => ("Select parent", SHIFT, Key::Enter),
            Deselect => ("Select none", NONE, Key::Escape),
            ExtractStrings => return ("Extract string keys", None),
            AddScreen => return ("Add a screen", None),
            Group => ("Group", COMMAND, Key::G),
            Ungroup => ("Ungroup", COMMAND_SHIFT, Key::G),
            Stack => ("Add auto layout", SHIFT, Key::A),
            ToFront => ("Bring to front", NONE, Key::CloseBracket),
            BringForward => ("Bring forward", COMMAND, Key::CloseBracket),
            SendBackward => ("Send backward", COMMAND, Key::OpenBracket),
            ToBack => ("Send to back", NONE, Key::OpenBracket),
            Align(Edge::Left) => ("Align left", ALT, Key::A),
            Align(Edge::CenterX) => ("Align horizontal centres", ALT, Key::H),
            Align(Edge::Right) => ("Align right", ALT, Key::D),
            Align(Edge::Top) => ("Align top", ALT, Key::W),
            Align(Edge::CenterY) => ("Align vertical centres", ALT, Key::V),
            Align(Edge::Bottom) => ("Align bottom", ALT, Key::S),
            Distribute(0) => ("Distribute horizontally", ALT.plus(SHIFT), Key::H),
            Distribute(_) => ("Distribute vertically", ALT.plus(SHIFT), Key::V),
            Hide => ("Hide or show", COMMAND_SHIFT, Key::H),
            Lock => ("Lock or unlock", COMMAND_SHIFT, Key::L),
            ChooseFont => ("Choose font…", COMMAND, Key::T),
            EditPoints => return ("Edit points", None),
            FindProperty => ("Search properties", COMMAND_SHIFT, Key::F),
            MakeComponent => ("Create component", COMMAND_ALT, Key::K),
            EditComponent => ("Edit component", COMMAND, Key::Enter),
            ResetOverrides => return ("Reset overrides", None),
            Detach => ("Detach instance", COMMAND_ALT, Key::B),
            Use(Tool::Select) => ("Select", NONE, Key::V),
            Use(Tool::Scale) => ("Scale", NONE, Key::K),
            Use(Tool::Hand) => ("Hand", NONE, Key::H),
            Use(Tool::Ellipse) => ("Draw an ellipse", NONE, Key::O),
            Use(Tool::Line) => ("Draw a line", NONE, Key::L),
            Use(Tool::Pen) => ("Pen", NONE, Key::P),
            Use(Tool::Gradient) => ("Gradient", NONE, Key::G),
            Use(Tool::Frame) => ("Draw a frame", NONE, Key::F),
            Use(Tool::Box) => ("Draw a rectangle", NONE, Key::R),
            Use(Tool::Text) => ("Draw text", NONE, Key::T),
            Use(Tool::Image) => ("Draw an image", NONE, Key::I),
            Use(Tool::Button) => ("Draw a button", NONE, Key::B),
            Play => ("Play", NONE, Key::F5),
            Record => ("Record a play test", SHIFT, Key::F5),
            Expect => ("Add an expectation", NONE, Key::F3),
            Inspect => ("Profiler", NONE, Key::F6),
            Timeline => ("Timeline", NONE, Key::F7),
            SizeGrid => ("Grid of locales and sizes", NONE, Key::F8),
            Overview => ("Screen flow", NONE, Key::F10),
            Scripts => ("Script editor", NONE, Key::F4),
            Rulers => ("Rulers and guides", SHIFT, Key::R),
            PixelGrid => ("Pixel grid", COMMAND, Key::Quote),
            Snapping => return ("Snapping", None),
            SafeArea => return ("Safe area", None),
            FocusArrows => ("Focus arrows", SHIFT, Key::F),
            Problems => ("Problems", NONE, Key::F9),
            Backdrop => return ("Choose a backdrop…", None),
            SimpleTriangles => return ("Draw with simple triangles, as SDL, LÖVE and C# do", None),
            SrgbBackdrop => return ("Blend the backdrop in linear space", None),
            RemoveBackdrop => return ("Remove the backdrop", None),
            ClearGuides => return ("Remove all guides", None),
            ZoomIn => ("Zoom in", COMMAND, Key::Plus),
            ZoomOut => ("Zoom out", COMMAND, Key::Minus),
            ActualSize => ("Zoom to 100%", SHIFT, Key::Num0),
            ZoomToFit => ("Zoom to fit", SHIFT, Key::Num1),
            ZoomToSelection => ("Zoom to selection", SHIFT, Key::Num2),
            Palette => ("Command palette…", COMMAND, Key::K),
            Show(Workspace::Design) => ("Design", COMMAND, Key::Num1),
            Show(Workspace::Styles) => ("Styles", COMMAND, Key::Num2),
            Show(Workspace::Strings) => ("Strings", COMMAND, Key::Num3),
            Show(Workspace::Fonts) => ("Fonts", COMMAND, Key::Num4),
            Show(Workspace::Atlas) => ("Atlas", COMMAND, Key::Num5),
            Side(Sidebar::Layers) => ("Layers", ALT, Key::Num1),
            Side(Sidebar::Assets) => ("Assets", ALT, Key::Num2),
            Side(Sidebar::Tokens) => ("Tokens", ALT, Key::Num3),
            Side(Sidebar::Data) => ("Data", ALT, Key::Num4),
            Panels => ("Side panels", COMMAND, Key::Backslash),
            UseTheme(Theme::System) => return ("System theme", None),
            UseTheme(Theme::Light) => return ("Light theme", None),
            UseTheme(Theme::Dark) => return ("Dark theme", None),
            Larger => ("Larger interface", COMMAND_ALT, Key::Plus),
            Smaller => ("Smaller interface", COMMAND_ALT, Key::Minus),
        };
        (label, Some(KeyboardShortcut::new(modifiers, key)))
    }

    pub fn label(self) -> &'static str {
        self.describe().0
    }

    /// As this system spells it: with Cmd on macOS.
    pub fn shortcut_text(self, context: &egui::Context) -> String {
        let Some(shortcut @ KeyboardShortcut { logical_key: key, .. }) = self.describe().1 else {
            return String::new();
        };
        let text = context.format_shortcut(&shortcut);
        match key {
            Key::OpenBracket | Key::CloseBracket | Key::Backslash => {
                text.replace(key.name(), key.symbol_or_name())
            }
            Key::Quote => text.replace(key.name(), "'"),
            _ => text,
        }
    }

    /// The label with the shortcut.
    pub fn tooltip(self, context: &egui::Context) -> String {
        format!("{}   {}", self.label().trim_end_matches('…'), self.shortcut_text(context))
            .trim_end()
            .to_owned()
    }

    /// Whether its keys mean the same while a field is being typed in.
    fn interrupts_typing(self) -> bool {
        matches!(
            self,
            New | Open
                | Save
                | SaveAs
                | ImportFonts
                | ImportImages
                | Export
                | ExportAs
                | Scripts
                | Overview
                | Quit
                | Show(_)
                | Play
                | Record
                | Expect
                | Changes
                | Palette
                | SizeGrid
                | Timeline
                | Problems
                | Inspect
                | FindProperty
        )
    }

    /// Takes the first shortcut out of this frame's input.
    pub fn pressed(context: &egui::Context, is_typing: bool) -> Option<Self> {
        let listed = Self::all().filter_map(|command| {
            command.describe().1.map(|keys| (command, keys.modifiers, keys.logical_key))
        });
        let shortcuts =
            listed.chain(SECOND_SHORTCUTS).filter(|(command, ..)| !is_typing || command.interrupts_typing());
        let command_of = |event: &egui::Event| match event {
            egui::Event::Cut if !is_typing => Some(Cut),
            egui::Event::Copy if !is_typing => Some(Copy),
            egui::Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                // Shift turns a digit into another character, which differs between layouts.
                let digit = physical_key.filter(|key| (Key::Num0..=Key::Num9).contains(key));
                let matches = |(_, wanted, own): &(Self, Modifiers, Key)| {
                    modifiers.matches_exact(*wanted) && (own == key || Some(*own) == digit)
                };
                shortcuts.clone().find(matches).map(|(command, ..)| command)
            }
            _ => None,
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_keys_and_the_manual_lists_them_all() {
        let (context, manual) =
            (egui::Context::default(), include_str!("../../../../docs/reference/shortcuts.md"));
        context.set_os(egui::os::OperatingSystem::Windows);
        for command in Command::all().filter(|command| command.describe().1.is_some()) {
            let keys = command.shortcut_text(&context);
            assert!(
                manual.contains(&format!("| {} | `{keys}`", command.label().trim_end_matches('…'))),
                "{command:?} {keys}"
            );
        }
        let first = Command::all().filter_map(|command| Some((command, command.describe().1?)));
        let second = SECOND_SHORTCUTS
            .map(|(command, modifiers, key)| (command, KeyboardShortcut::new(modifiers, key)));
        let mut seen = std::collections::HashSet::new();
        for (command, keys) in first.chain(second) {
            assert!(seen.insert(context.format_shortcut(&keys)), "{command:?}");
        }
    }
}
