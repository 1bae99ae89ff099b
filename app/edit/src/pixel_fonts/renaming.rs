//! Keeps text in a pixel font whose family or style gets another name.

use std::sync::Arc;

use quoin_formats::{Font, Part, Project, internal::PixelFont};
use quoin_text::{FaceInfo, internal::same_name};
use quoin_ui::internal::font_groups;

use crate::draft::{Draft, change_everywhere};

/// A face of a group, and the font that it is about to be.
struct Renaming<'a> {
    group: &'a str,
    is_default_group: bool,
    old: &'a FaceInfo,
    /// Whether its style's name alone finds it.
    is_first_of_style: bool,
    /// Whether its family goes on under the old name, with other styles.
    has_relatives: bool,
    new: &'a PixelFont,
}

pub(super) fn follow(draft: &mut Draft<'_>, file: &str, new: &PixelFont) {
    for (index, (group, faces)) in font_groups(&draft.before.engine).iter().enumerate() {
        let Some((_, old)) = faces.styles().find(|(own, _)| own.name() == file) else { continue };
        if (&old.family, &old.style) != (&new.family, &new.style) {
            let first = faces.styles().find(|(_, info)| same_name(&info.style, &old.style));
            let renaming = Renaming {
                group,
                is_default_group: index == 0,
                old,
                is_first_of_style: first.is_some_and(|(own, _)| own.name() == file),
                has_relatives: faces
                    .styles()
                    .any(|(own, info)| own.name() != file && same_name(&info.family, &old.family)),
                new,
            };
            renaming.apply(draft.project());
        }
    }
}

impl Renaming<'_> {
    fn is_named_by(&self, font: &Font, inherited_group: Option<&str>) -> bool {
        let is = |name: &Option<String>, own: &str| name.as_ref().map(|name| same_name(name, own));
        let is_in_group = font
            .group
            .as_deref()
            .or(inherited_group)
            .map_or(self.is_default_group, |group| group == self.group);
        is_in_group
            && match (is(&font.family, &self.old.family), is(&font.style, &self.old.style)) {
                (Some(true), Some(true)) => true,
                (Some(true), None) => !self.has_relatives,
                (None, Some(true)) => self.is_first_of_style,
                _ => false,
            }
    }

    fn rename(&self, font: &mut Font) {
        font.family.iter_mut().for_each(|family| family.clone_from(&self.new.family));
        font.style.iter_mut().for_each(|style| style.clone_from(&self.new.style));
    }

    fn apply(&self, project: &mut Project) {
        let before = project.manifest.clone();
        let is_user = |font: &Font, text_style: &Option<String>| {
            let text_style = text_style.as_ref().and_then(|name| before.text_styles.get(name));
            self.is_named_by(font, text_style.and_then(|style| style.font.group.as_deref()))
        };
        change_everywhere(project, &|element| is_user(&element.font, &element.text_style), &mut |element| {
            self.rename(&mut element.font)
        });
        let uses_it = |part: &Part| matches!(part, Part::Text(text) if is_user(&text.font, &text.text_style));
        for style in
            project.styles.values_mut().filter(|style| style.sections.values().flatten().any(uses_it))
        {
            for part in Arc::make_mut(style).sections.values_mut().flatten().filter(|part| uses_it(part)) {
                if let Part::Text(text) = part {
                    self.rename(&mut text.font);
                }
            }
        }
        let manifest = Arc::make_mut(&mut project.manifest);
        let fonts = manifest.text_styles.values_mut().map(|style| &mut style.font);
        fonts.filter(|font| self.is_named_by(font, None)).for_each(|font| self.rename(font));
        if let Some(group) = manifest.fonts.get_mut(self.group) {
            let baked = group.bake.others.iter_mut().chain([&mut group.bake.look.font]);
            baked.filter(|font| self.is_named_by(font, Some(self.group))).for_each(|font| self.rename(font));
            let ordered = group
                .locales
                .values_mut()
                .flatten()
                .filter(|family| same_name(family, &self.old.family) && !self.has_relatives);
            ordered.for_each(|family| family.clone_from(&self.new.family));
        }
    }
}
