//! What the history calls each edit.

use quoin_formats::internal::Property;

use crate::Edit;

impl Edit {
    /// What the Undo menu calls it. Edits of one gesture that have the same label make one step.
    pub fn label(&self) -> String {
        let renames = |new: &Option<String>, rename, delete| if new.is_some() { rename } else { delete };
        let label = match self {
            Self::Batch { label: Some(label), .. } => label,
            Self::Batch { edits, .. } => return edits.first().map(Self::label).unwrap_or_default(),
            Self::Set { property, .. } => return change_of(property),
            Self::SetMany { values, .. } => return change_of(shared_start(values.keys())),
            Self::Rename { kind, .. } => return format!("Rename {kind}"),
            Self::DeleteNamed { kind, .. } => return format!("Delete {kind}"),
            Self::Bind { .. } => "Change binding",
            Self::Add { .. } => "Add element",
            Self::Duplicate { .. } => "Duplicate",
            Self::Scale { .. } => "Scale",
            Self::AddVariant { .. } => "Add variant",
            Self::RenameVariant { new, .. } => renames(new, "Rename variant", "Delete variant"),
            Self::ResetChanges { .. } => "Reset changes",
            Self::SetScript { .. } => "Edit script",
            Self::SetPlayTest { test: Some(_), .. } => "Save play test",
            Self::SetPlayTest { test: None, .. } => "Delete play test",
            Self::Delete(_) => "Delete",
            Self::Move { .. } => "Move in tree",
            Self::Group(_) => "Group",
            Self::Stack(_) => "Add auto layout",
            Self::Ungroup(_) => "Ungroup",
            Self::Place { .. } => "Move",
            Self::Anchor { .. } => "Change anchor",
            Self::SetFlow { .. } => "Change layout direction",
            Self::Align { .. } => "Align",
            Self::Distribute { .. } => "Distribute",
            Self::MakeComponent(_) => "Create component",
            Self::Detach(_) => "Detach instance",
            Self::ResetOverrides { .. } | Self::RemoveOverrides { .. } => "Reset overrides",
            Self::SwapComponent { .. } | Self::SetExposedValue { .. } | Self::ResetExposedValue { .. } => {
                "Change instance"
            }
            Self::Expose { .. } | Self::RenameExposed { .. } | Self::SetSlot { .. } => {
                "Change exposed properties"
            }
            Self::SetAnimation { .. } | Self::PlayOn { .. } => "Change animation",
            Self::AddKey { .. } => "Add key",
            Self::RenameAnimation { new, .. } => renames(new, "Rename animation", "Delete animation"),
            Self::AddScreen { .. } => "Add screen",
            Self::SetDraft { is_draft: true, .. } => "Mark as a draft",
            Self::SetDraft { .. } => "Ship in bundles",
            Self::SetSetting { .. } => "Change setting",
            Self::AddToken { .. } => "Add token",
            Self::SetToken { .. } => "Change token",
            Self::RenameTheme { .. } => "Change themes",
            Self::AddStyle { .. } | Self::CustomiseStyle { .. } => "Add style",
            Self::SetTransition { .. } => "Change transition",
            Self::SetSection { .. } => "Change parts",
            Self::SetLayers { .. } => "Change layers",
            Self::SetState { value: None, .. } => "Remove state",
            Self::SetState { .. }
            | Self::SetParentStyle { .. }
            | Self::SetPartField { .. }
            | Self::ResetPartField { .. } => "Change style",
            Self::SetTextStyle { .. } | Self::ChangeTextStyle { .. } | Self::ApplyTextStyle { .. } => {
                "Change text style"
            }
            Self::DefineTextStyle { .. } => "Define text style",
            Self::SetString { .. } => "Edit string",
            Self::MergeStrings { .. } => "Import strings",
            Self::ConfirmTranslation { .. } => "Mark as up to date",
            Self::PutFiles { .. } => "Import",
            Self::ExtractStrings => "Extract strings",
            Self::AddField { .. }
            | Self::SetData { .. }
            | Self::RemoveData { .. }
            | Self::RenameDataSet { .. } => "Change sample data",
            Self::RenameField { new, .. } => renames(new, "Rename field", "Delete field"),
            Self::MoveField { to_start_values: true, .. } => "Make a start value",
            Self::MoveField { .. } => "Make a sample value",
            Self::MovePlainSamples => "Move to the sample data",
            Self::AddDataSet { .. } => "Add sample data",
            Self::PutSounds { .. } => "Import sounds",
            Self::PutImages { .. } => "Import images",
            Self::SetSlices { .. } => "Change nine-slice",
            Self::ImportFonts { .. } => "Import fonts",
            Self::AddFontGroup { .. } => "Add font group",
            Self::OrderFamilies { .. } => "Change fallbacks",
            Self::AddGlyphImages { .. } => "Add image glyphs",
            Self::AddPictureFont { .. } | Self::AddPixelFont { .. } => "Add font",
            Self::SetPixelFont { .. } => "Change pixel font",
            Self::AddCharacters { .. } => "Add characters",
        };
        label.to_owned()
    }
}

fn change_of(path: &str) -> String {
    let label = Property::containing(path).map_or("property", |(property, _)| property.label);
    format!("Change {}", label.to_lowercase())
}

/// The property that holds all of some others, or else the first of them.
fn shared_start<'a>(mut paths: impl Iterator<Item = &'a String>) -> &'a str {
    let first = paths.next().map_or("", String::as_str);
    let holder = first.rsplit_once('.').map_or(first, |(holder, _)| holder);
    let mut others = paths.peekable();
    if others.peek().is_some() && others.all(|other| other.starts_with(holder)) { holder } else { first }
}
