//! What keeps a project from shipping as it asks to.

use std::collections::{BTreeMap, BTreeSet};

use quoin_formats::{
    FileError, Project,
    internal::{
        Holder, NameKind, Reference, check_sound, for_each_reference, is_image, is_picture, is_script,
        lies_in, no_such, sound_file, sound_name,
    },
};
use quoin_text::internal::damaged_rules;
use quoin_ui::{Ui, internal::font_groups};

/// What the settings ask for and a bundle cannot hold. `needed` is the part of `project` that ships.
pub(crate) fn mistakes(project: &Project, needed: &Project) -> Vec<FileError> {
    let manifest = &project.manifest;
    let in_manifest = |place: &str, cause: String| FileError::new("quoin.json", cause).at(place);
    let files_in = |kept| project.assets.keys().filter(move |path| lies_in(path, kept));
    let mut errors = Vec::new();
    for kept in &manifest.keep_images {
        let pictures: Vec<_> = files_in(kept).filter(|path| is_picture(path)).collect();
        if pictures.is_empty() {
            let cause = format!("there is no image at {kept:?}, in that letter case");
            errors.push(in_manifest("keep_images", cause));
        }
        let unread = pictures.into_iter().filter(|path| !is_image(path));
        errors.extend(
            unread.map(|path| FileError::new(path, "is kept by keep_images; save it as PNG, JPEG or SVG")),
        );
    }
    for kept in manifest.keep_scripts.iter().filter(|kept| !files_in(kept).any(|path| is_script(path))) {
        errors.push(in_manifest(
            "keep_scripts",
            format!("there is no script at {kept:?}, in that letter case"),
        ));
    }
    // A draft that was renamed by hand would otherwise ship.
    for draft in manifest.drafts.iter().filter(|draft| !project.screens.contains_key(*draft)) {
        errors.push(in_manifest(
            "drafts",
            no_such("screen", draft, project.screens.keys().map(String::as_str)).to_string(),
        ));
    }
    for (name, group) in &manifest.fonts {
        let unknown = group.bundle.scripts.iter().filter_map(|script| super::scripts::parse(script).err());
        errors.extend(
            unknown.map(|error| in_manifest(&format!("fonts.{name}.bundle.scripts"), error.to_string())),
        );
    }
    errors.extend(absent_from_the_bundle(needed));
    errors
        .extend(needed.assets.iter().filter_map(|(path, bytes)| check_sound_file(needed, path, bytes).err()));
    errors
}

/// Fails for a file among the sounds that a game would not be given, or could not play.
fn check_sound_file(project: &Project, path: &str, bytes: &[u8]) -> Result<(), FileError> {
    let Some(name) = sound_name(path) else { return Ok(()) };
    match sound_file(project, name) {
        Some((first, _)) if first != path => {
            Err(FileError::new(path, format!("{first} is the sound {name:?} too; remove one of them")))
        }
        _ => check_sound(path, bytes),
    }
}

/// The drafts that are opened, and the absent files that scripts include, where the name is written out.
fn absent_from_the_bundle(needed: &Project) -> BTreeSet<FileError> {
    let scripts = || needed.assets.keys().map(String::as_str).filter(|path| is_script(path));
    let mut errors = BTreeSet::new();
    if needed.manifest.drafts.is_empty() && scripts().next().is_none() {
        return errors;
    }
    for_each_reference(needed, |holder, reference| {
        let cause = match (reference, holder) {
            (Reference::Name(NameKind::Screen, name), _)
                if needed.manifest.drafts.iter().any(|draft| draft == name) =>
            {
                format!("opens the draft {name:?}, which does not ship; finish it, or do not open it")
            }
            (Reference::Name(NameKind::Script, path), Holder::Script(..))
                if !needed.assets.contains_key(path) =>
            {
                no_such("script", path, scripts()).to_string()
            }
            _ => return,
        };
        let error = FileError::new(holder.file(), cause);
        errors.insert(if let Holder::Script(_, line) = holder {
            error.at(format!("line {line}"))
        } else {
            error
        });
    });
    errors
}

/// The fonts whose makers forbid embedding, in groups that record no licence.
pub(crate) fn unlicensed_fonts(ui: &Ui) -> BTreeSet<FileError> {
    let mut errors = BTreeSet::new();
    for (name, group) in
        font_groups(ui).iter().filter(|(name, _)| !ui.project().manifest.fonts[*name].bundle.licensed)
    {
        let cause = format!(
            "its maker restricts embedding. If your licence lets you ship it, record that in the Fonts workspace, \
             or with \"bundle\": {{ \"licensed\": true }} in the font group {name:?}"
        );
        let restricted = group.styles().filter(|(_, face)| face.is_restricted);
        errors.extend(restricted.map(|(file, _)| FileError::new(file.name(), &cause)));
    }
    errors
}

/// Warnings for the fonts that draw with some of their shaping rules passed over.
pub(crate) fn damaged_fonts(ui: &Ui) -> Vec<FileError> {
    let styles = font_groups(ui).values().flat_map(|group| group.styles());
    let files: BTreeMap<_, _> = styles.map(|(file, _)| (file.name(), file)).collect();
    files.into_values().filter_map(damaged_rules).collect()
}
