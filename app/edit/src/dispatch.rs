//! Leads each edit to the function that carries it out.

use quoin_formats::internal::TreeName;

use crate::{
    Edit, EditError, Scope, Target, animations, arrange, assets, components, data, data_sets, draft::Draft,
    fonts, geometry, overrides, pixel_fonts, play_tests, properties, rename, scaling, screens, scripts,
    settings, strings, styles, text_styles, tokens, tree, variants,
};

/// What has to be on show while an edit is carried out.
pub(crate) enum Needs<'a> {
    Nothing,
    /// A tree, at any moment.
    Tree(&'a TreeName),
    /// A tree at one moment.
    Scope(&'a Scope),
    /// The same, with these elements in it.
    Elements(&'a Target),
}

impl Edit {
    pub(crate) fn needs(&self) -> Needs<'_> {
        match self {
            Self::Set { target, .. }
            | Self::SetMany { target, .. }
            | Self::Bind { target, .. }
            | Self::Duplicate { target, .. }
            | Self::Scale { target, .. }
            | Self::ResetChanges { target, .. }
            | Self::Delete(target)
            | Self::Move { target, .. }
            | Self::Group(target)
            | Self::Stack(target)
            | Self::Ungroup(target)
            | Self::Anchor { target, .. }
            | Self::SetFlow { target, .. }
            | Self::Align { target, .. }
            | Self::Distribute { target, .. }
            | Self::MakeComponent(target)
            | Self::SwapComponent { target, .. }
            | Self::Detach(target)
            | Self::ResetOverrides { target, .. }
            | Self::RemoveOverrides { target, .. }
            | Self::SetExposedValue { target, .. }
            | Self::ResetExposedValue { target, .. }
            | Self::AddKey { target, .. }
            | Self::ApplyTextStyle { target, .. }
            | Self::DefineTextStyle { target, .. } => Needs::Elements(target),
            Self::Place { scope, .. } => Needs::Scope(scope),
            Self::Add { tree, .. }
            | Self::Expose { tree, .. }
            | Self::RenameExposed { tree, .. }
            | Self::SetSlot { tree, .. }
            | Self::SetAnimation { tree, .. }
            | Self::RenameAnimation { tree, .. }
            | Self::AddVariant { tree, .. }
            | Self::RenameVariant { tree, .. }
            | Self::PlayOn { tree, .. } => Needs::Tree(tree),
            _ => Needs::Nothing,
        }
    }

    /// The draft shows what the edit [needs](Self::needs).
    pub(crate) fn carry_out(self, draft: &mut Draft<'_>) -> Result<(), EditError> {
        match self {
            Self::Set { target, property, value } => {
                properties::set(draft, &target.elements, &[(property, value)])
            }
            Self::SetMany { target, values } => {
                properties::set(draft, &target.elements, &Vec::from_iter(values))
            }
            Self::Bind { target, property, source } => {
                properties::bind(draft, &target.elements, &property, source.as_deref())
            }

            Self::Add { slot, elements, .. } => tree::add(draft, &slot, elements),
            Self::Duplicate { target, by } => tree::duplicate(draft, &target.elements, by),
            Self::Delete(target) => tree::delete(draft, &target.elements),
            Self::Move { target, slot, by } => tree::relocate(draft, &target.elements, slot, by),
            Self::Group(target) => arrange::wrap(draft, &target.elements, false),
            Self::Stack(target) => arrange::wrap(draft, &target.elements, true),
            Self::Ungroup(target) => arrange::ungroup(draft, &target.elements),

            Self::Place { rects, .. } => geometry::put_all(draft, rects),
            Self::Scale { target, factor, origin } => scaling::scale(draft, &target.elements, factor, origin),
            Self::Anchor { target, anchors } => geometry::anchor(draft, &target.elements, &anchors),
            Self::SetFlow { target, flow } => geometry::set_flow(draft, &target.elements, flow),
            Self::Align { target, edge } => arrange::align(draft, &target.elements, edge),
            Self::Distribute { target, is_vertical } => {
                arrange::distribute(draft, &target.elements, is_vertical.into())
            }

            Self::MakeComponent(target) => components::make(draft, &target.elements),
            Self::SwapComponent { target, of } => components::swap(draft, &target.elements, &of),
            Self::Detach(target) => components::detach(draft, &target.elements),
            Self::ResetOverrides { target, property } => {
                overrides::reset(draft, &target.elements, property.as_deref())
            }
            Self::RemoveOverrides { target, inner } => {
                components::change_instances(draft, &target.elements, |instance| {
                    _ = instance.overrides.remove(&inner)
                })
            }
            Self::SetExposedValue { target, name, value } => {
                components::set_exposed(draft, &target.elements, &name, &value)
            }
            Self::ResetExposedValue { target, name } => {
                components::change_instances(draft, &target.elements, |instance| {
                    _ = instance.properties.remove(&name)
                })
            }
            Self::Expose { element, property, .. } => components::expose(draft, &element, &property),
            Self::RenameExposed { old, new, .. } => components::rename_exposed(draft, &old, new.as_deref()),
            Self::SetSlot { element, takes_children, .. } => {
                components::set_slot(draft, element, takes_children)
            }

            Self::AddVariant { variant, value, .. } => variants::add(draft, variant, value),
            Self::RenameVariant { variant, value, new, .. } => variants::rename(
                draft,
                variants::Renaming { variant: &variant, value: value.as_deref(), new: new.as_deref() },
            ),
            Self::ResetChanges { target, property } => {
                variants::reset(draft, &target.elements, property.as_deref())
            }
            Self::SetAnimation { element, name, animation, .. } => {
                animations::set(draft, &element, name, animation)
            }
            Self::AddKey { target, property } => animations::add_keys(draft, &target.elements, &property),
            Self::RenameAnimation { element, old, new, .. } => {
                animations::rename(draft, &element, &old, new.as_deref())
            }
            Self::PlayOn { element, name, trigger, .. } => {
                animations::play_on(draft, &element, name, trigger)
            }

            Self::Rename { kind, old, new } => rename::rename(draft, kind, &old, &new),
            Self::DeleteNamed { kind, name } => rename::delete(draft, kind, &name),

            Self::AddScreen { copy_of } => screens::add(draft, copy_of),
            Self::SetDraft { screen, is_draft } => screens::set_draft(draft, screen, is_draft),
            Self::SetSetting { path, value } => settings::set(draft.project(), &path, value),

            Self::AddToken { name, value } => tokens::add(draft.project(), name, value),
            Self::SetToken { theme, name, value } => tokens::set(draft.project(), theme, name, value),
            Self::RenameTheme { old, new } => {
                play_tests::follow_theme(draft.project(), old.as_deref(), new.as_deref());
                tokens::rename_theme(draft.manifest(), old, new)
            }

            Self::AddStyle { name, style } => styles::add(draft.project(), name, *style),
            Self::CustomiseStyle { name } => styles::customise(draft.project(), &name),
            Self::SetParentStyle { style, extends } => {
                styles::change(draft.project(), &style, |own| own.extends = extends)
            }
            Self::SetTransition { style, transition } => {
                styles::change(draft.project(), &style, |own| own.transition = transition)
            }
            Self::SetSection { style, section, parts } => {
                styles::set_section(draft.project(), &style, section, parts)
            }
            Self::SetState { state, value } => styles::set_state(draft.project(), &state, value),
            Self::SetLayers { state, is_added, layers } => {
                styles::set_layers(draft.project(), &state, is_added, layers)
            }
            Self::SetPartField { state, part, field, value } => {
                styles::set_part_field(draft.project(), &state, &part, &field, Some(value))
            }
            Self::ResetPartField { state, part, field } => {
                styles::set_part_field(draft.project(), &state, &part, &field, None)
            }

            Self::SetTextStyle { name, style } => text_styles::set(draft, name, *style),
            Self::ChangeTextStyle { name, values } => text_styles::change(draft.manifest(), &name, &values),
            Self::ApplyTextStyle { target, name } => {
                text_styles::apply(draft, &target.elements, name.as_deref())
            }
            Self::DefineTextStyle { target, name } => text_styles::define(draft, &target.elements, &name),

            Self::SetString { key, locale, text } => strings::set(draft.project(), &[[key, locale, text]]),
            Self::ConfirmTranslation { key, locale } => strings::confirm(draft.project(), &key, &locale),
            Self::MergeStrings { cells } => strings::merge(draft.project(), &cells),
            Self::ExtractStrings => strings::extract(draft.project()),

            Self::AddField { path, value } => data::add_field(draft.project(), &path, value),
            Self::SetData { set, path, value } => data::set(draft.project(), &set, &path, value),
            Self::RemoveData { set, path } => data::remove(draft.project(), &set, &path),
            Self::RenameField { names, in_item, new } => {
                data::rename_field(draft.project(), &names, in_item, new.as_deref())
            }
            Self::MoveField { path, to_start_values } => {
                data_sets::move_field(draft.project(), &path, to_start_values)
            }
            Self::MovePlainSamples => data_sets::move_plain_samples(draft.project()),
            Self::AddDataSet { name, data } => data_sets::add(draft.project(), name, data),
            Self::RenameDataSet { old, new } => data_sets::rename(draft.project(), &old, new),

            Self::PutSounds { files } => assets::put_sounds(draft.project(), files),
            Self::PutFiles { files, removed } => assets::put_files(draft.project(), files, removed),
            Self::PutImages { files } => assets::put_images(draft.project(), files),
            Self::SetSlices { image, slice, fit } => assets::set_slices(draft.project(), &image, slice, fit),
            Self::ImportFonts { group, fonts } => fonts::import(draft, group, fonts),
            Self::AddFontGroup { name } => fonts::add_group(draft.project(), name),
            Self::OrderFamilies { group, families } => fonts::order_families(draft, &group, &families),
            Self::AddGlyphImages { group, character, images } => {
                fonts::add_glyph_images(draft, &group, character, images)
            }
            Self::AddPictureFont { group, images } => fonts::add_picture_font(draft, group, images),
            Self::AddPixelFont { group, font } => pixel_fonts::add(draft, &group, &font),
            Self::SetPixelFont { file, font } => pixel_fonts::set(draft, file, &font),
            Self::AddCharacters { group, characters } => {
                fonts::add_characters(draft.manifest(), &group, &characters)
            }

            Self::SetScript { path, code } => scripts::set(draft.project(), path, &code),
            Self::SetPlayTest { name, test } => play_tests::set(draft.project(), &name, test.as_deref()),
            Self::Batch { .. } => unreachable!("the document applies a batch one edit at a time"),
        }
    }
}
