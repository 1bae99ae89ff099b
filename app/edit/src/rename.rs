//! Renaming and deleting the things that a project has by name.

use std::sync::Arc;

use quoin_formats::internal::{
    NameKind, SOUND_FOLDER, TreeName, kit, no_such, rename_references, rename_translated, sound_file,
};

use crate::{
    EditError, assets, draft::Draft, fonts, images, names::check_free, screens, styles, text_styles, tokens,
    uses,
};

fn require_known(draft: &Draft<'_>, kind: NameKind, name: &str) -> Result<(), EditError> {
    let known = uses::names(&draft.state.project, kind);
    let is_in_kit = kind == NameKind::Token && kit::tokens().contains_key(name);
    if is_in_kit || known.contains(&name) { Ok(()) } else { Err(no_such(kind.noun(), name, known).into()) }
}

pub(crate) fn rename(draft: &mut Draft<'_>, kind: NameKind, old: &str, new: &str) -> Result<(), EditError> {
    require_known(draft, kind, old)?;
    if old == new {
        return Ok(());
    }
    uses::require_patterns_follow(draft.project(), kind, old, new)?;
    rename_references(draft.project(), kind, old, new);
    crate::play_tests::follow_name(draft.project(), kind, old, new);
    match kind {
        NameKind::Token => tokens::rename(draft.project(), old, new),
        NameKind::Style => styles::rename(draft.project(), old, new),
        NameKind::TextStyle => text_styles::rename(draft.manifest(), old, new),
        NameKind::FontGroup => fonts::rename_group(draft.project(), old, new),
        NameKind::Image => images::rename(draft.project(), old, new),
        NameKind::Script => assets::rename(draft.project(), old, new),
        NameKind::Sound => {
            let path = sound_path(draft, old);
            let extension = path.rsplit('.').next().unwrap_or_default();
            assets::rename(draft.project(), &path, &format!("{SOUND_FOLDER}/{new}.{extension}"))
        }
        NameKind::Component => {
            screens::rename(draft, TreeName::Component(old.into()), TreeName::Component(new.into()))
        }
        NameKind::Screen => {
            screens::rename(draft, TreeName::Screen(old.into()), TreeName::Screen(new.into()))
        }
        NameKind::String => {
            let is_free = Arc::make_mut(&mut draft.project().strings).rename(old, new);
            check_free(new, !is_free)?;
            crate::strings::check_readable(&draft.project().strings)?;
            Ok(rename_translated(draft.project(), old, new)?)
        }
    }
}

/// The file of a sound that has one.
fn sound_path(draft: &mut Draft<'_>, name: &str) -> String {
    sound_file(draft.project(), name).map(|(path, _)| path.to_owned()).unwrap_or_default()
}

pub(crate) fn delete(draft: &mut Draft<'_>, kind: NameKind, name: &str) -> Result<(), EditError> {
    require_known(draft, kind, name)?;
    // Some uses can be given what they need in another way.
    match kind {
        NameKind::Token if kit::tokens().contains_key(name) => return tokens::delete(draft.project(), name),
        NameKind::Style if styles::give_back_to_kit(draft.project(), name) => return Ok(()),
        // An element cannot hold a lettering of its own.
        NameKind::TextStyle if draft.manifest().text_styles[name].lettering.is_empty() => {
            text_styles::detach_users(draft.project(), name)
        }
        // Its own settings are no use of it.
        NameKind::Image => images::forget_settings(draft.project(), name),
        _ => {}
    }
    uses::require_unused(draft.project(), kind, name)?;
    match kind {
        NameKind::Token => tokens::delete(draft.project(), name)?,
        NameKind::Style => _ = draft.project().styles.remove(name),
        NameKind::TextStyle => _ = draft.manifest().text_styles.remove(name),
        // The files stay in the project's folder, and are no longer exported.
        NameKind::FontGroup => _ = draft.manifest().fonts.remove(name),
        NameKind::Image => images::delete(draft.project(), name),
        NameKind::Script => _ = Arc::make_mut(&mut draft.project().assets).remove(name),
        NameKind::Sound => {
            let path = sound_path(draft, name);
            Arc::make_mut(&mut draft.project().assets).remove(&path);
        }
        NameKind::Component => screens::delete(draft, &TreeName::Component(name.into())),
        NameKind::Screen => screens::delete(draft, &TreeName::Screen(name.into())),
        NameKind::String => Arc::make_mut(&mut draft.project().strings).remove(name),
    }
    Ok(())
}
