//! Every change to a project, as a value.

use std::collections::BTreeMap;

use quoin_formats::{
    Anchor, Animation, Changes, Edge, Fit, Flow, Layer, Part, Project, Sides, State, Style, TextStyle,
    Transition, Trigger,
    internal::{NameKind, PixelFont, TreeName, changed_files},
};
use quoin_play::PlayTest;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Scope, Slot, Target,
    assets::IncomingFile,
    fonts::IncomingFont,
    styles::{PartId, StyleState},
};

/// A change to a project. It names all that it acts on, so it does not depend on what an editor has open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Edit {
    // Properties
    /// Sets a property to a value that is spelled as in a file. Null takes it away.
    Set {
        #[serde(flatten)]
        target: Target,
        property: String,
        value: Value,
    },
    /// Sets several properties at once.
    SetMany {
        #[serde(flatten)]
        target: Target,
        values: Changes,
    },
    /// Binds a property to a path in the data, or to a token. With no source it unbinds it.
    Bind {
        #[serde(flatten)]
        target: Target,
        property: String,
        source: Option<String>,
    },

    // Trees
    /// Adds elements that are spelled as in a file. Each gets an id of its own, and they become the
    /// selection.
    Add {
        #[serde(flatten)]
        tree: TreeName,
        #[serde(flatten)]
        slot: Slot,
        elements: Vec<Value>,
    },
    /// Puts a copy after each element, moved `by` so much unless it is in a flow, and selects the copies. A tab's copy
    /// gets a page of its own.
    Duplicate {
        #[serde(flatten)]
        target: Target,
        #[serde(default)]
        by: [f32; 2],
    },
    /// Deletes elements. One that is part of a component is collapsed in its instance instead.
    Delete(Target),
    /// Reorders or reparents elements. Unless the new parent is a flow, they stay where they are, moved `by`
    /// so much.
    Move {
        #[serde(flatten)]
        target: Target,
        #[serde(flatten)]
        slot: Slot,
        #[serde(default)]
        by: [f32; 2],
    },
    /// Puts elements into a new box, where the frontmost of them was.
    Group(Target),
    /// The same, with the box laying them out in a row or a column.
    Stack(Target),
    /// Replaces boxes by what they hold, which stays where it is.
    Ungroup(Target),

    // Geometry
    /// Gives each element, by its id, a left, top, width and height in the root's space.
    Place {
        #[serde(flatten)]
        scope: Scope,
        rects: BTreeMap<String, [f32; 4]>,
    },
    /// Scales elements and all inside them, about a point of the root's space.
    Scale {
        #[serde(flatten)]
        target: Target,
        factor: f32,
        #[serde(default)]
        origin: [f32; 2],
    },
    /// Ties or frees edges, without moving anything.
    Anchor {
        #[serde(flatten)]
        target: Target,
        anchors: Vec<(Edge, Option<Anchor>)>,
    },
    /// Changes how elements arrange their children. Children that leave a flow stay where they are.
    SetFlow {
        #[serde(flatten)]
        target: Target,
        flow: Flow,
    },
    /// Lines elements up with the rectangle around them, or one element with its parent.
    Align {
        #[serde(flatten)]
        target: Target,
        edge: Edge,
    },
    /// Makes the gaps between elements equal, across or down. The outer two stay.
    Distribute {
        #[serde(flatten)]
        target: Target,
        #[serde(default)]
        is_vertical: bool,
    },

    // Components
    /// Moves each element into a component of its own, and leaves an instance where it was.
    MakeComponent(Target),
    /// Makes instances into instances of another component. They may lie inside an instance.
    SwapComponent {
        #[serde(flatten)]
        target: Target,
        of: String,
    },
    /// Replaces instances by the plain elements that they come to.
    Detach(Target),
    /// Gives elements their components' value for one property again, or for all.
    ResetOverrides {
        #[serde(flatten)]
        target: Target,
        property: Option<String>,
    },
    /// Removes what instances override in one element of their component, which may be gone.
    RemoveOverrides {
        #[serde(flatten)]
        target: Target,
        inner: String,
    },
    /// Gives instances a value for what their component exposes.
    SetExposedValue {
        #[serde(flatten)]
        target: Target,
        name: String,
        value: Value,
    },
    /// Takes such a value away.
    ResetExposedValue {
        #[serde(flatten)]
        target: Target,
        name: String,
    },
    /// Lets instances set a property of an element, under a name that suits it.
    Expose {
        #[serde(flatten)]
        tree: TreeName,
        element: String,
        property: String,
    },
    /// Renames what a component exposes. With no new name it stops exposing it, and instances keep their
    /// values as overrides.
    RenameExposed {
        #[serde(flatten)]
        tree: TreeName,
        old: String,
        new: Option<String>,
    },
    /// Says whether an element of a component takes an instance's children.
    SetSlot {
        #[serde(flatten)]
        tree: TreeName,
        element: String,
        takes_children: bool,
    },

    // States and variants
    /// Gives a component's variant one more value. A variant that is not there starts with it, as its default.
    AddVariant {
        #[serde(flatten)]
        tree: TreeName,
        variant: String,
        value: String,
    },
    /// Renames one value of a variant, or with none the variant itself. With no new name it deletes that. Changes
    /// and instances follow.
    RenameVariant {
        #[serde(flatten)]
        tree: TreeName,
        variant: String,
        value: Option<String>,
        new: Option<String>,
    },
    /// Takes away what elements change in the target's state and variants: one property, or all.
    ResetChanges {
        #[serde(flatten)]
        target: Target,
        property: Option<String>,
    },

    // Animations
    /// Adds an animation to an element, or replaces it. Tracks with no keys are dropped.
    SetAnimation {
        #[serde(flatten)]
        tree: TreeName,
        element: String,
        name: String,
        animation: Animation,
    },
    /// Makes a key at the playhead of what a property is there.
    AddKey {
        #[serde(flatten)]
        target: Target,
        property: String,
    },
    /// Renames an animation, or with no new name deletes it. Actions that play it follow.
    RenameAnimation {
        #[serde(flatten)]
        tree: TreeName,
        element: String,
        old: String,
        new: Option<String>,
    },
    /// Says which trigger of its element plays an animation, if any.
    PlayOn {
        #[serde(flatten)]
        tree: TreeName,
        element: String,
        name: String,
        trigger: Option<Trigger>,
    },

    // Names
    /// Renames something, and all that names it. An image's new name is its whole path.
    Rename { kind: NameKind, old: String, new: String },
    /// Deletes something that nothing uses.
    DeleteNamed { kind: NameKind, name: String },

    // Screens and settings
    /// Adds an empty screen, or a copy of a screen or a component, and opens it.
    AddScreen { copy_of: Option<TreeName> },
    /// Says whether a screen stays out of bundles.
    SetDraft { screen: String, is_draft: bool },
    /// Sets the field of `quoin.json` that some names lead to. Null takes it away.
    SetSetting { path: Vec<String>, value: Value },

    // Tokens
    /// Adds a token under a name that is free.
    AddToken { name: String, value: Value },
    /// Sets a token's value in a theme or outside any. Null takes it out of the theme.
    SetToken { theme: Option<String>, name: String, value: Value },
    /// Renames a theme. With no old name it adds one, and with no new name it deletes it.
    RenameTheme { old: Option<String>, new: Option<String> },

    // Styles
    /// Adds a style.
    AddStyle { name: String, style: Box<Style> },
    /// Gives the project its own style for one of the kit's, such as `@button`, and makes all that had that
    /// one take it.
    CustomiseStyle { name: String },
    /// Sets which style a style extends.
    SetParentStyle { style: String, extends: Option<String> },
    /// Sets how a style's states turn into one another.
    SetTransition { style: String, transition: Option<Transition> },
    /// Replaces the parts of a section. What states set follows each part to its new place.
    SetSection { style: String, section: String, parts: Vec<Part> },
    /// Adds, replaces or removes what a style itself says of a state.
    SetState {
        #[serde(flatten)]
        state: StyleState,
        value: Option<Box<State>>,
    },
    /// Sets the layers that a state draws in place of the others', or those that it adds to them.
    SetLayers {
        #[serde(flatten)]
        state: StyleState,
        #[serde(default)]
        is_added: bool,
        layers: Vec<Layer>,
    },
    /// Sets a field of a part in one state.
    SetPartField {
        #[serde(flatten)]
        state: StyleState,
        part: PartId,
        field: String,
        value: Value,
    },
    /// Makes a state stop changing a field of a part.
    ResetPartField {
        #[serde(flatten)]
        state: StyleState,
        part: PartId,
        field: String,
    },

    // Text styles
    /// Adds a text style, or replaces it.
    SetTextStyle { name: String, style: Box<TextStyle> },
    /// Sets the font's properties or the colour of a text style, each to a value or a token.
    ChangeTextStyle { name: String, values: Changes },
    /// Gives elements a text style in place of all that they set themselves. With none, they keep their look.
    ApplyTextStyle {
        #[serde(flatten)]
        target: Target,
        name: Option<String>,
    },
    /// Makes or updates a text style from the first element's look, and gives it to them all.
    DefineTextStyle {
        #[serde(flatten)]
        target: Target,
        name: String,
    },

    // Strings
    /// Sets a cell of the string table.
    SetString { key: String, locale: String, text: String },
    /// Sets many cells, each given as a key, a column and a text.
    MergeStrings { cells: Vec<[String; 3]> },
    /// Says that a translation is right for its source as that is now.
    ConfirmTranslation { key: String, locale: String },
    /// Gives a key to every text that has none. The same words share one.
    ExtractStrings,

    // Data
    /// Gives the sample data a field at a path such as `player.name`, unless it has one.
    AddField { path: String, value: Value },
    /// Sets the value at a path through a set's file. A field that the set inherits becomes its own.
    SetData { set: String, path: Vec<String>, value: Value },
    /// Removes a field or an item from one set.
    RemoveData { set: String, path: Vec<String> },
    /// Renames a field in every set and every binding, or with no new name deletes it from every set. `names`
    /// lead to it, and those from `in_item` on lie inside an item of a list.
    RenameField { names: Vec<String>, in_item: Option<usize>, new: Option<String> },
    /// Makes a sample value a start value, or the reverse.
    MoveField { path: Vec<String>, to_start_values: bool },
    /// Makes sample values of the start values that are plainly made up.
    MovePlainSamples,
    /// Adds a set of data.
    AddDataSet { name: String, data: Value },
    /// Renames a set of data, or with no new name deletes it.
    RenameDataSet { old: String, new: Option<String> },

    // Images and fonts
    /// Puts images, and the descriptions of sheets, at the paths that their names give. It replaces what is there.
    PutImages { files: Vec<IncomingFile> },
    /// Makes each WAV or Ogg file the sound of its name, in place of any file that this has.
    PutSounds { files: Vec<IncomingFile> },
    /// Slices an image wherever it is used.
    SetSlices { image: String, slice: Sides, fit: Fit },
    /// Copies fonts in, at the end of a group.
    ImportFonts { group: String, fonts: Vec<IncomingFont> },
    /// Adds an empty font group.
    AddFontGroup { name: String },
    /// Keeps only these families in a group, in this order.
    OrderFamilies { group: String, families: Vec<String> },
    /// Makes the first image stand for `character`, if there is one, and the others for unused private ones.
    AddGlyphImages { group: String, character: Option<char>, images: Vec<IncomingFile> },
    /// Adds a group whose glyphs are these images, each named for its character.
    AddPictureFont { group: String, images: Vec<IncomingFile> },
    /// Adds a pixel font at the end of a group, which is made if it is not there.
    AddPixelFont {
        group: String,
        #[schemars(with = "Value")]
        font: Box<PixelFont>,
    },
    /// Replaces what a `.pixelfont` file holds.
    SetPixelFont {
        file: String,
        #[schemars(with = "Value")]
        font: Box<PixelFont>,
    },
    /// Adds to the characters that a group bakes.
    AddCharacters { group: String, characters: String },

    // Scripts
    /// Adds a Lua file, or replaces its text.
    SetScript { path: String, code: String },

    // Play tests
    /// Adds a play test, or replaces it. With no test it deletes the one of that name.
    SetPlayTest { name: String, test: Option<Box<PlayTest>> },

    // Files
    /// Writes and removes files of the project, as an import does. It fails if the project would then not open.
    PutFiles {
        files: Vec<IncomingFile>,
        #[serde(default)]
        removed: Vec<String>,
    },

    // Several
    /// Applies edits in order, all or none, as one step of the history. Each sees the result of those before
    /// it.
    Batch { label: Option<String>, edits: Vec<Edit> },
}

impl Edit {
    /// This edit and then another, as one step that has this one's label.
    #[must_use]
    pub fn and(self, next: Self) -> Self {
        Self::Batch { label: None, edits: vec![self, next] }
    }

    /// The same edit under another label in the history.
    #[must_use]
    pub fn named(self, label: &str) -> Self {
        Self::Batch { label: Some(label.to_owned()), edits: vec![self] }
    }

    /// The edit that makes one project into another.
    pub fn towards(from: &Project, to: &Project) -> Self {
        let (mut files, mut removed) = (Vec::new(), Vec::new());
        for (name, bytes) in changed_files(to, Some(from)) {
            match bytes {
                Some(bytes) => files.push(IncomingFile { name, bytes }),
                None => removed.push(name),
            }
        }
        Self::PutFiles { files, removed }
    }

    /// Sets the field of `quoin.json` that some names lead to.
    pub fn setting(path: &[&str], value: impl Serialize) -> Self {
        let value = serde_json::to_value(value).expect("settings have only string keys");
        Self::SetSetting { path: path.iter().map(|name| (*name).to_owned()).collect(), value }
    }
}
